"""The friends list."""

from client.game.events import FriendsChanged
from client.game.names import is_same_character
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_WHOLE_LIST, _REMOVED = 0, 2


class Friends(Subsystem):
    def reset(self) -> None:
        self._friends: dict[int, m.Friend] = {}

    def all(self) -> list[m.Friend]:
        """Those online first, then by name."""
        return sorted(self._friends.values(), key=lambda friend: (not friend.online, friend.name.casefold()))

    def named(self, name: str) -> m.Friend | None:
        """In any letter case, with or without a staff member's plus."""
        return next((friend for friend in self._friends.values() if is_same_character(friend.name, name)), None)

    def clear(self) -> bool:
        self.reset()  # ACE does not answer.
        self.bus.publish(FriendsChanged())
        self.bus.show("Your friends list is now empty.")
        return self.bus.send(m.RemoveAllFriends())

    def add(self, name: str) -> bool:
        return bool(name.strip()) and self.bus.send(m.AddFriend(name.strip()))

    def remove(self, guid: int) -> bool:
        return guid in self._friends and self.bus.send(m.RemoveFriend(guid))

    @handles(m.FriendsUpdate)
    def _on_update(self, message: m.FriendsUpdate) -> None:
        if message.update_type == _WHOLE_LIST:
            self.reset()
        for friend in message.friends:
            if message.update_type == _REMOVED:
                self._friends.pop(friend.guid, None)
            else:
                self._set_entry(self._friends, friend.guid, friend)
        self.bus.publish(FriendsChanged())
