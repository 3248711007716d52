"""The players who are being ignored. The server keeps the list, and withholds what they say."""

from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Squelches(Subsystem):
    def reset(self) -> None:
        self._squelched: list[m.Squelch] = []

    def all(self) -> list[m.Squelch]:
        return sorted(self._squelched, key=lambda entry: entry.name.casefold())

    def add(self, name: str, *, account: bool = False) -> bool:
        """With `account`, every character of that player's."""
        return self._request(True, name.strip(), account)

    def remove(self, name: str) -> bool:
        name = name.strip()
        account = any(entry.account for entry in self._squelched if entry.name.casefold() == name.casefold())
        return self._request(False, name, account)

    def _request(self, on: bool, name: str, account: bool) -> bool:
        if not name:
            return self.bus.refuse("Name a character.")
        return self.bus.send(m.SquelchAccount(on, name) if account else m.SquelchCharacter(on, 0, name))

    @handles(m.SquelchList)
    def _on_list(self, message: m.SquelchList) -> None:
        self._squelched = list(message.characters.values())
