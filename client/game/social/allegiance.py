"""The player's monarch, patron and vassals."""

from client.game.events import AllegianceChanged, ChannelsChanged, EnteredWorld
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Allegiance(Subsystem):
    def reset(self) -> None:
        self.rank = 0
        self.profile = m.AllegianceProfile()

    @property
    def monarch(self) -> m.AllegianceMember | None:
        return self.profile.monarch

    @property
    def patron(self) -> m.AllegianceMember | None:
        links = self.profile.members
        return self._member(next((link.patron for link in links if link.member.guid == self.bus.player_guid), 0))

    @property
    def vassals(self) -> list[m.AllegianceMember]:
        return [link.member for link in self.profile.members if link.patron == self.bus.player_guid]

    def swear(self, guid: int) -> bool:
        if self.patron:
            return self.bus.refuse(f"You are already sworn to {self.patron.name}.")
        return self.bus.send(m.SwearAllegiance(guid))

    def break_with(self, guid: int) -> bool:
        """Leave one's patron, or dismiss a vassal."""
        return self.bus.send(m.BreakAllegiance(guid))

    @handles(EnteredWorld)
    def refresh(self, _: object = None) -> bool:
        """Ask for the allegiance, which the server does not send at login unasked."""
        return self.bus.send(m.AllegianceUpdateRequest())

    def _member(self, guid: int) -> m.AllegianceMember | None:
        members = (self.monarch, *(link.member for link in self.profile.members))
        return next((member for member in members if member and member.guid == guid), None)

    @handles(m.AllegianceUpdate)
    def _on_update(self, message: m.AllegianceUpdate) -> None:
        self.rank, self.profile = message.rank, message.profile
        self.bus.publish(AllegianceChanged())
        self.bus.publish(ChannelsChanged())

    @handles(m.ServerMessage)
    def _on_text(self, message: m.ServerMessage) -> None:
        """ACE sends the new tree only to the one who swears or breaks. The other is told in chat alone."""
        if message.text.endswith((" has sworn Allegiance to you.", " has broken their Allegiance to you!")):
            self.refresh()

    @handles(m.AllegianceLogin)
    def _on_login(self, message: m.AllegianceLogin) -> None:
        if member := self._member(message.guid):
            member.flags = member.flags & ~1 | message.online
            self.bus.show(f"{member.name} has logged {'in' if message.online else 'out'}.", m.ChatType.ALLEGIANCE)
            self.bus.publish(AllegianceChanged())
