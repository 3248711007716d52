"""Chat lines for the replies to commands that the server answers with data instead of text."""

from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.scene.coordinates import format_map_coordinates, is_indoors, land_cell_centre

HOUSE_TYPES = {"cottage": 1, "villa": 2, "mansion": 3, "apartment": 4}
_AFK = 110  # A PropertyBool.
_OPEN_HOUSE, _ALLEGIANCE_GUESTS, _ALLEGIANCE_STORAGE = 0x1, 0x2, 0x4


def _member(member: m.AllegianceMember) -> str:
    return member.name + " (online)" * member.online


def _coordinates(cell: int) -> str:
    point = (96.0, 96.0) if is_indoors(cell) else land_cell_centre(cell)
    return format_map_coordinates(cell, (*point, 0.0))


class CommandReplies(Subsystem):
    @handles(m.QueryAgeResponse)
    def _on_age(self, message: m.QueryAgeResponse) -> None:
        self.bus.show(f"{message.name + ' has' if message.name else 'You have'} played for {message.age or '0s'}.")

    @handles(m.PrivateUpdateBool)
    def _on_afk(self, message: m.PrivateUpdateBool) -> None:
        if message.key == _AFK:
            self.bus.show(f"You are {'now' if message.value else 'no longer'} away from the keyboard.")

    @handles(m.AllegianceInfoResponse)
    def _on_allegiance_info(self, message: m.AllegianceInfoResponse) -> None:
        profile = message.profile
        members = {each.guid: each for each in (profile.monarch, *(link.member for link in profile.members)) if each}
        if message.guid not in members:
            self.bus.show("That character is not in an allegiance.")
            return
        patron = members.get(next((link.patron for link in profile.members if link.member.guid == message.guid), 0))
        vassals = [_member(link.member) for link in profile.members if link.patron == message.guid]
        self.bus.show(
            f"Allegiance of {_member(members[message.guid])}:\n"
            f"Patron: {_member(patron) if patron else 'none'}\nVassals: {', '.join(vassals) or 'none'}"
        )

    @handles(m.HouseAccess)
    def _on_guests(self, message: m.HouseAccess) -> None:
        guests = sorted(guest.name + " (storage)" * guest.storage for guest in message.guests.values())
        if message.flags & (_ALLEGIANCE_GUESTS | _ALLEGIANCE_STORAGE):
            guests.append("your allegiance" + " (storage)" * bool(message.flags & _ALLEGIANCE_STORAGE))
        state = "open to everyone" if message.flags & _OPEN_HOUSE else "closed"
        self.bus.show(f"Your house is {state}. Guests: {', '.join(guests) or 'none'}.")

    @handles(m.AvailableHouses)
    def _on_houses(self, message: m.AvailableHouses) -> None:
        kind = next((name for name, key in HOUSE_TYPES.items() if key == message.house_type), "house")
        lines = [f"{kind.title()}s for sale: {message.total:,}."]
        if kind != "apartment":  # Apartments are in dungeons, which have no map coordinates.
            lines += map(_coordinates, message.cells)
        self.bus.show("\n".join(lines))

    @handles(m.ChannelList)
    def _on_listeners(self, message: m.ChannelList) -> None:
        self.bus.show(f"Listening: {', '.join(message.names) or 'no one'}.")

    @handles(m.ChannelIndex)
    def _on_channels(self, message: m.ChannelIndex) -> None:
        self.bus.show(f"Channels: {', '.join(message.channels) or 'none'}.")
