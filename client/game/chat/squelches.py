"""Squelched players and filtered message types. The server keeps both lists, and withholds the messages."""

from client.game.subsystem import Subsystem, handles
from client.net import messages as m

ALL_TYPES = 1  # ACE's ChatMessageType.AllChannels.
MESSAGE_TYPES: dict[str, int] = {
    name: m.ChatType[name.upper()]
    for name in (
        "speech", "tell", "combat", "magic", "emote", "appraisal", "spellcasting", "allegiance", "fellowship",
        "combat_enemy", "combat_self", "recall", "craft", "salvaging",
    )
}  # fmt: skip


def type_names(entry: m.Squelch) -> str:
    mask = entry.masks[0] if entry.masks else 0
    names = [name for name, chat_type in MESSAGE_TYPES.items() if mask >> chat_type & 1]
    return "all" if len(names) == len(MESSAGE_TYPES) else ", ".join(names)


class Squelches(Subsystem):
    def reset(self) -> None:
        self.filters = m.Squelch([])  # The message types that are withheld whoever sends them.
        self._squelched: list[m.Squelch] = []

    def all(self) -> list[m.Squelch]:
        return sorted(self._squelched, key=lambda entry: entry.name.casefold())

    def add(self, name: str, *, account: bool = False, chat_type: int = ALL_TYPES) -> bool:
        """With `account`, every character of that player's."""
        return self._request(True, name.strip(), account, chat_type)

    def remove(self, name: str, *, account: bool = False, chat_type: int = ALL_TYPES) -> bool:
        """An account squelch is lifted as one, with or without `account`."""
        name = name.strip()
        listed = any(entry.account for entry in self._squelched if entry.name.casefold() == name.casefold())
        return self._request(False, name, account or (listed and chat_type == ALL_TYPES), chat_type)

    def _request(self, on: bool, name: str, account: bool, chat_type: int) -> bool:
        if not name:
            return self.bus.refuse("Name a character.")
        return self.bus.send(m.SquelchAccount(on, name) if account else m.SquelchCharacter(on, 0, name, chat_type))

    @handles(m.SquelchList)
    def _on_list(self, message: m.SquelchList) -> None:
        self._squelched, self.filters = list(message.characters.values()), message.everyone
