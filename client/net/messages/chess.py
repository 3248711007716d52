"""Chess. A game is known by the guid of its board."""

from dataclasses import field
from typing import Annotated, NamedTuple

from importer.codec import I32, If

from .envelope import Message, action, event
from .fields import Guid, Named

_Color = Annotated[I32, Named("ChessColor")]  # 0 white, 1 black, -1 neither.


class ChessSquare(NamedTuple):
    """File and rank, each from 0 to 7."""

    x: I32
    y: I32


@action(0x0269)
class ChessJoin(Message):
    board: Guid
    color: _Color = -1


@action(0x026A)
class ChessQuit(Message):
    pass


@action(0x026B)
class ChessMove(Message):
    start: ChessSquare
    end: ChessSquare


@action(0x026D)
class ChessMovePass(Message):
    pass


@action(0x026E)
class ChessStalemate(Message):
    """Offers a draw, or takes the offer back."""

    on: bool


@event(0x0281)
class ChessJoinResponse(Message):
    board: Guid
    color: _Color


@event(0x0282)
class ChessStart(Message):
    board: Guid
    color: _Color  # Who moves first.


@event(0x0283)
class ChessMoveResponse(Message):
    board: Guid
    result: Annotated[I32, Named("ChessMoveResult")]


@event(0x0284)
class ChessOpponentTurn(Message):
    board: Guid
    color: _Color
    move_type: Annotated[int, Named("ChessMoveType")]
    player: Guid
    start: Annotated[ChessSquare, If("move_type == 5")] = field(default=ChessSquare(0, 0))
    end: Annotated[ChessSquare, If("move_type in (4, 5)")] = field(default=ChessSquare(0, 0))
    piece: Annotated[Guid, If("move_type == 6")] = 0


@event(0x0285)
class ChessOpponentStalemate(Message):
    board: Guid
    color: _Color
    on: bool


@event(0x028C)
class ChessGameOver(Message):
    board: Guid
    winner: _Color
