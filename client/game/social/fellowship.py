"""The player's fellowship. An invitation to one arrives as a question in `game.dialogs`."""

from client.game.events import ChannelsChanged, FellowshipChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Fellowship(Subsystem):
    def reset(self) -> None:
        self.current: m.FellowshipUpdate | None = None

    @property
    def fellows(self) -> dict[int, m.Fellow]:
        """By guid, the player included."""
        return self.current.fellows if self.current else {}

    @property
    def is_leader(self) -> bool:
        return self.current is not None and self.current.leader == self.bus.player_guid

    def create(self, name: str, share_experience: bool = True) -> bool:
        if self.current:
            return self.bus.refuse("You are already in a fellowship.")
        if not name.strip():
            return self.bus.refuse("A fellowship needs a name.")
        return self.bus.send(m.FellowshipCreate(name.strip(), share_experience))

    def recruit(self, guid: int) -> bool:
        return self._request(m.FellowshipRecruit(guid))

    def dismiss(self, guid: int) -> bool:
        return self._request(m.FellowshipDismiss(guid))

    def quit(self, disband: bool = False) -> bool:
        return self._request(m.FellowshipQuit(disband))

    def set_leader(self, guid: int) -> bool:
        return self._request(m.FellowshipSetLeader(guid))

    def set_open(self, is_open: bool) -> bool:
        """In an open fellowship anyone may recruit."""
        return self._request(m.FellowshipSetOpen(is_open))

    def watch(self, on: bool = True) -> bool:
        """Have the server send the fellows' vitals as they change, which it does only for an open panel."""
        return self.bus.send(m.FellowshipUpdateRequest(on))

    def _request(self, message: m.Message) -> bool:
        return self.bus.send(message) if self.current else self.bus.refuse(m.describe_error(m.ErrorCode.NO_FELLOWSHIP))

    def _set(self, fellowship: m.FellowshipUpdate | None) -> None:
        self.current = fellowship
        self.bus.publish(FellowshipChanged())
        self.bus.publish(ChannelsChanged())

    @handles(m.FellowshipUpdate)
    def _on_update(self, message: m.FellowshipUpdate) -> None:
        self._set(message)

    @handles(m.FellowUpdate)
    def _on_fellow(self, message: m.FellowUpdate) -> None:
        self._set_entry(self.fellows, message.guid, message.fellow)
        self.bus.publish(FellowshipChanged())

    @handles(m.FellowQuit, m.FellowDismissed)
    def _on_left(self, message: m.FellowQuit | m.FellowDismissed) -> None:
        if fellow := self.fellows.pop(message.guid, None):
            is_player = message.guid == self.bus.player_guid
            self.bus.show(f"{'You are' if is_player else fellow.name + ' is'} no longer in the fellowship.")
            self._set(None if is_player else self.current)

    @handles(m.FellowshipDisbanded)
    def _on_disbanded(self, _: m.FellowshipDisbanded) -> None:
        self.bus.show("The fellowship is disbanded.")
        self._set(None)
