"""The character's options, which the server keeps and acts on."""

from client.game.events import ChannelsChanged, OptionsChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Options(Subsystem):
    def reset(self) -> None:
        self._bits = 0

    @property
    def bits(self) -> int:
        """CharacterOptions1, with CharacterOptions2 above it."""
        return self._bits

    def get(self, option: m.Option) -> bool:
        return bool(self._bits & m.OPTION_BITS[option])

    def set(self, option: m.Option, on: bool) -> bool:
        self.bus.send(m.SetOption(option, on))
        self._change(self._bits & ~m.OPTION_BITS[option] | on * m.OPTION_BITS[option])
        return True

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self._change(message.options1 | message.options2 << 32)

    def _change(self, bits: int) -> None:
        self._bits = bits
        self.bus.publish(OptionsChanged())
        self.bus.publish(ChannelsChanged())
