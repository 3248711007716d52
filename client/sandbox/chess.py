"""Chess against another client or, if none joins, against the sandbox.

As on ACE, a move is answered when its piece has arrived, a move into check is accepted, and a player who is checkmated
has to resign.
"""

import math

from client.chess_rules import BLACK, ChessPosition, square_at
from client.net import messages as m
from client.sandbox.movement import approach
from client.sandbox.routing import in_world, on_use
from client.sandbox.world import amenities
from client.sandbox.world.chess_board import ChessMatch
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.rules import offset
from client.sandbox.world.scripts import Refusal, Script
from importer.scene.coordinates import outdoor_position
from importer.scene.vectors import from_heading

OPPONENT_SECONDS = 5.0  # How long a second client has to join.
_MOVE_SECONDS = 0.6
_RANGE = 40.0
_NO_COLOR, _DRAWN, _ABANDONED = -1, -1, -2
_FROM_TO = 5
_MOVED, _CAPTURED, _CHECK, _PROMOTED, _INVALID = 0x1, 0x2, 0x400, 0x1000, -1
_VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 100}


def _seat(player: SandboxPlayer) -> tuple[ChessMatch[SandboxPlayer], int]:
    match = player.world.chess_board.match
    if match is None or player not in match.sides:
        raise Refusal()
    return match, match.sides.index(player)


def _send(match: ChessMatch[SandboxPlayer], color: int, message: m.Message) -> None:
    if side := match.sides[color]:
        side.send(message)


@in_world(m.ChessJoin)
def _walk_up(player: SandboxPlayer, request: m.ChessJoin) -> Script:
    board = player.world.chess_board
    if player.find(request.board) is board and (yield from approach(player, board)):
        _join(player, board)


@on_use("chess_board")
def _join(player: SandboxPlayer, _: WorldObject) -> None:
    world, board = player.world, player.world.chess_board
    match = board.match = board.match or ChessMatch()
    if len(match.sides) == 2 or player in match.sides:
        player.send(m.ChessJoinResponse(board.guid, _NO_COLOR))
        return
    player.send(m.ChessJoinResponse(board.guid, len(match.sides)))
    _add_side(world, match, player)
    if len(match.sides) == 1:
        player.inform(f"If no one joins within {OPPONENT_SECONDS:.0f} seconds, the sandbox will play black.")
        world.run(_referee(world, match))


def _add_side(world: SandboxWorld, match: ChessMatch[SandboxPlayer], player: SandboxPlayer | None) -> None:
    for square in range(64):
        if match.position.color_at(square) == len(match.sides):
            _add_piece(world, match, square)
    match.sides.append(player)
    for color in range(2) if len(match.sides) == 2 else ():
        _send(match, color, m.ChessStart(world.chess_board.guid, match.position.turn))


def _place_of(world: SandboxWorld, match: ChessMatch[SandboxPlayer], square: int) -> m.Position:
    cell, (x, y, z), _ = world.chess_board.where
    point = x + square % 8 - 3.5, y + square // 8 - 3.5, z
    return m.Position(*outdoor_position(cell, point), from_heading(180 * (match.position.color_at(square) == BLACK)))


def _add_piece(world: SandboxWorld, match: ChessMatch[SandboxPlayer], square: int) -> None:
    piece = match.pieces[square] = world.make(amenities.CHESS_PIECES[match.position.squares[square]])
    piece.motion = world.pose(piece)
    world.place(piece, _place_of(world, match, square))


def _referee(world: SandboxWorld, match: ChessMatch[SandboxPlayer]) -> Script:
    """Seats the sandbox's player, and ends the game of anyone who logs off or goes far away."""
    while True:
        yield OPPONENT_SECONDS
        for color, side in enumerate(match.sides):
            if side and (side not in world.online or math.hypot(*offset(side, world.chess_board)) > _RANGE):
                _concede(world, match, color)
        if world.chess_board.match is not match:
            return
        if len(match.sides) == 1:
            _add_side(world, match, None)


def _concede(world: SandboxWorld, match: ChessMatch[SandboxPlayer], color: int) -> None:
    _finish(world, match, 1 - color if len(match.sides) == 2 else _ABANDONED)


def _finish(world: SandboxWorld, match: ChessMatch[SandboxPlayer], winner: int) -> None:
    if world.chess_board.match is not match:
        return
    world.chess_board.match = None
    for color in range(len(match.sides)):
        _send(match, color, m.ChessGameOver(world.chess_board.guid, winner))
    for piece in match.pieces.values():
        world.destroy(piece)


@in_world(m.ChessQuit)
def _quit(player: SandboxPlayer, _: m.ChessQuit) -> None:
    _concede(player.world, *_seat(player))


@in_world(m.ChessStalemate)
def _offer(player: SandboxPlayer, request: m.ChessStalemate) -> None:
    """The sandbox's player accepts a draw unless it is ahead."""
    match, color = _seat(player)
    if len(match.sides) < 2:
        return
    if request.on and match.sides[1 - color] is None and _material(match.position, color) >= 0:
        match.stalemate_offers.add(1 - color)
    _set_offer(player.world, match, color, request.on)


def _set_offer(world: SandboxWorld, match: ChessMatch[SandboxPlayer], color: int, on: bool) -> None:
    (match.stalemate_offers.add if on else match.stalemate_offers.discard)(color)
    if len(match.stalemate_offers) == 2:
        _finish(world, match, _DRAWN)
    else:
        _send(match, 1 - color, m.ChessOpponentStalemate(world.chess_board.guid, color, on))


@in_world(m.ChessMove)
def _move(player: SandboxPlayer, request: m.ChessMove) -> None:
    """ACE does not answer a move that is out of turn."""
    match, color = _seat(player)
    position, start, end = match.position, square_at(*request.start), square_at(*request.end)
    if len(match.sides) < 2 or match.moving or position.turn != color:
        return
    if start is None or end is None or position.color_at(start) != color or end not in position.reach(start):
        raise Refusal(m.ChessMoveResponse(player.world.chess_board.guid, _INVALID))
    player.world.run(_play(player.world, match, start, end))


def _play(world: SandboxWorld, match: ChessMatch[SandboxPlayer], start: int, end: int) -> Script:
    board, before, color = world.chess_board, match.position, match.position.turn
    match.position = after = before.after(start, end)
    result, match.moving = _MOVED, True
    for source, target in before.steps(start, end):
        piece = match.pieces.pop(source)
        if target is None:
            result = _CAPTURED
            world.destroy(piece)
        else:
            match.pieces[target], piece.position = piece, _place_of(world, match, target)
            world.broadcast(piece, piece.position_update())
    if after.squares[end] != before.squares[start]:
        result |= _PROMOTED
        world.destroy(match.pieces[end])
        _add_piece(world, match, end)
    yield _MOVE_SECONDS
    if board.match is not match:
        return
    match.moving, mover = False, match.sides[color]
    squares = m.ChessSquare(start % 8, start // 8), m.ChessSquare(end % 8, end // 8)
    _send(match, color, m.ChessMoveResponse(board.guid, result | _CHECK * after.in_check(after.turn)))
    _send(match, 1 - color, m.ChessOpponentTurn(board.guid, color, _FROM_TO, mover.guid if mover else 0, *squares))
    if match.sides[1 - color] is None:
        yield from _reply(world, match)


def _reply(world: SandboxWorld, match: ChessMatch[SandboxPlayer]) -> Script:
    position, moves = match.position, list(match.position.legal_moves())
    if moves:
        world.rng.shuffle(moves)
        yield from _play(world, match, *max(moves, key=lambda move: _worst_case(position.after(*move))))
    elif position.in_check(position.turn):
        _concede(world, match, position.turn)
    else:
        _set_offer(world, match, position.turn, True)


def _material(position: ChessPosition, color: int) -> int:
    white = sum(
        value * (position.squares.count(kind.upper()) - position.squares.count(kind)) for kind, value in _VALUES.items()
    )
    return -white if color else white


def _worst_case(position: ChessPosition) -> int:
    """For the side that has just moved: its material after the best capture in reply, or a win."""
    replier = position.turn
    if position.in_check(replier) and not position.has_move:
        return _VALUES["k"]
    reached = (end for start in range(64) if position.color_at(start) == replier for end in position.reach(start))
    return _material(position, 1 - replier) - max(
        (_VALUES.get(position.squares[end].lower(), 0) for end in reached), default=0
    )
