"""What a player has only while in the world: the objects in view, open questions, a fellowship and a trade."""

from collections.abc import Callable
from dataclasses import dataclass, field

from client.net import messages as m
from client.sandbox.world.entity import WorldObject


@dataclass(eq=False, slots=True)
class Confirmation:
    context: int
    asker: WorldObject
    on_yes: Callable[[], None]


@dataclass(eq=False, slots=True)
class SandboxFellowship:
    name: str
    leader: WorldObject
    members: list[WorldObject]
    shares: bool = True
    open: bool = False


@dataclass(eq=False, slots=True)
class TradeSession:
    owner: WorldObject
    other: "TradeSession" = field(init=False)
    items: list[WorldObject] = field(default_factory=list)
    accepted: bool = False
    is_transferring: bool = False
    is_open: bool = True

    @property
    def both(self) -> "tuple[TradeSession, TradeSession]":
        return self, self.other


@dataclass(eq=False, slots=True)
class Visit:
    """What lasts only from entering the world to leaving it."""

    send: Callable[..., None] | None = None  # Takes messages for the client. None once the visit is over.
    last_seen: dict[WorldObject, float] = field(default_factory=dict)  # The objects that the client has been sent.
    in_portal_space: bool = True
    loaded_at: float = 0.0  # When the landblock that the player is arriving in will have loaded.
    leaving: bool = False
    approaches: int = 0  # Incrementing it cancels the current MoveTo.
    last_ground: m.Position | None = None
    last_jump: float = float("-inf")
    open_container: WorldObject | None = None
    combat_mode: int = m.CombatMode.PEACE
    attack: m.MeleeAttack | m.MissileAttack | None = None
    attack_cancelled: bool = False
    watched: WorldObject | None = None
    confirmations: dict[int, Confirmation] = field(default_factory=dict)  # By ConfirmationType.
    fellowship: SandboxFellowship | None = None
    watches_fellows: bool = False
    at_barber: bool = False
    trade: TradeSession | None = None


class Observer(WorldObject):
    """The part of a player that the world needs, to tell it what it sees."""

    visit: Visit

    def send(self, *messages: m.Message) -> None:
        if self.visit.send:
            self.visit.send(*messages)
