"""A house object: its owner, its maintenance, and who may enter it or open its storage."""

from collections import Counter
from dataclasses import dataclass, field

from client.net import messages as m
from client.sandbox.world.entity import WorldObject

ACCESS_VERSION = 0x10000002


@dataclass(eq=False, repr=False)
class Dwelling(WorldObject):
    owner: WorldObject | None = None
    roommates: list[WorldObject] = field(default_factory=list)  # The other characters of the owner's account.
    bought_at: int = 0
    paid: Counter[int] = field(default_factory=Counter)  # By weenie class.
    guests: dict[WorldObject, bool] = field(default_factory=dict)  # Whether each may open the storage.
    open_to_all: bool = False
    allegiance: int = 0  # The monarch whose followers are guests.
    allegiance_storage: bool = False
    hooks_visible: bool = True

    def is_home_of(self, who: WorldObject) -> bool:
        return who is self.owner or who in self.roommates

    def permits(self, who: WorldObject, *, storage: bool = False) -> bool:
        if self.is_home_of(who) or (who in self.guests and (self.guests[who] or not storage)):
            return True
        is_follower = who.monarch is not None and who.monarch.guid == self.allegiance
        return is_follower and (self.allegiance_storage or not storage)

    def admits(self, who: WorldObject) -> bool:
        return self.owner is None or self.open_to_all or self.permits(who)

    @property
    def restrictions(self) -> m.HouseRestrictions:
        table = {who.guid: int(storage) for who, storage in (self.guests | dict.fromkeys(self.roommates, True)).items()}
        return m.HouseRestrictions(ACCESS_VERSION, self.open_to_all, self.allegiance, table)

    def vacate(self) -> None:
        self.owner, self.roommates, self.guests, self.paid = None, [], {}, Counter()
        self.open_to_all, self.allegiance, self.allegiance_storage = False, 0, False
