"""The character's options, which the server keeps and acts on."""

from client.game.events import ChannelsChanged, OptionsChanged
from client.game.part import Part, handles
from client.net import messages as m

# Each option's bit, counting on through the second word.
_BITS = {
    m.Option.AUTO_REPEAT_ATTACKS: 1,
    m.Option.IGNORE_ALLEGIANCE_REQUESTS: 2,
    m.Option.IGNORE_FELLOWSHIP_REQUESTS: 3,
    m.Option.ACCEPT_GIFTS: 6,
    m.Option.AUTO_TARGET: 13,
    m.Option.IGNORE_TRADE_REQUESTS: 17,
    m.Option.SHARE_FELLOWSHIP_EXPERIENCE: 18,
    m.Option.SHARE_FELLOWSHIP_LOOT: 20,
    m.Option.CHARGE_ATTACK: 28,
    m.Option.AUTO_ACCEPT_FELLOWSHIP: 29,
    m.Option.HEAR_ALLEGIANCE: 30,
    m.Option.HEAR_GENERAL: 40,
    m.Option.HEAR_TRADE: 41,
    m.Option.HEAR_LFG: 42,
    m.Option.HEAR_ROLEPLAY: 43,
    m.Option.APPEAR_OFFLINE: 44,
    m.Option.HEAR_SOCIETY: 51,
    m.Option.SHOW_HELM: 52,
    m.Option.SHOW_CLOAK: 55,
}


class Options(Part):
    def reset(self) -> None:
        self._bits = 0

    def get(self, option: m.Option) -> bool:
        return bool(self._bits >> _BITS[option] & 1)

    def set(self, option: m.Option, on: bool) -> bool:
        self.game.send(m.SetOption(option, on))
        self._change(self._bits & ~(1 << _BITS[option]) | on << _BITS[option])
        return True

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self._change(message.options1 | message.options2 << 32)

    def _change(self, bits: int) -> None:
        self._bits = bits
        self.game.publish(OptionsChanged())
        self.game.publish(ChannelsChanged())
