"""A chess board, and the match that is being played on it."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from client.chess_rules import ChessPosition
from client.sandbox.world.entity import WorldObject

P = TypeVar("P")  # The players' class.


@dataclass(eq=False)
class ChessMatch(Generic[P]):
    sides: list[P | None] = field(default_factory=list)  # By colour. None is the sandbox's own player.
    position: ChessPosition = field(default_factory=ChessPosition)
    pieces: dict[int, WorldObject] = field(default_factory=dict)  # By square.
    stalemate_offers: set[int] = field(default_factory=set)
    moving: bool = False


@dataclass(eq=False, repr=False)
class ChessBoard(WorldObject, Generic[P]):
    match: ChessMatch[P] | None = None
