"""The rules of chess, for the game and the sandbox. A pawn always promotes to a queen: the protocol has no choice.

A square is `8 * rank + file`, with a1 as 0. A piece is its FEN letter, upper case for white.
"""

from collections.abc import Iterator
from typing import NamedTuple

WHITE, BLACK = 0, 1
EMPTY = "."
PIECE_NAMES = {"p": "pawn", "r": "rook", "n": "knight", "b": "bishop", "q": "queen", "k": "king"}

_STRAIGHT = (1, 0), (-1, 0), (0, 1), (0, -1)
_DIAGONAL = (1, 1), (1, -1), (-1, 1), (-1, -1)
_LEAPS = (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)
_DIRECTIONS = {"r": _STRAIGHT, "b": _DIAGONAL, "n": _LEAPS, "q": _STRAIGHT + _DIAGONAL, "k": _STRAIGHT + _DIAGONAL}


def square_name(square: int) -> str:
    return f"{'abcdefgh'[square % 8]}{square // 8 + 1}"


def square_at(file: int, rank: int) -> int | None:
    return 8 * rank + file if 0 <= file < 8 and 0 <= rank < 8 else None


class ChessPosition(NamedTuple):
    squares: str = "RNBQKBNR" + "P" * 8 + EMPTY * 32 + "p" * 8 + "rnbqkbnr"
    turn: int = WHITE
    castling_rooks: frozenset[int] = frozenset((0, 7, 56, 63))
    en_passant: int | None = None

    def color_at(self, square: int) -> int | None:
        piece = self.squares[square]
        return None if piece == EMPTY else int(piece.islower())

    def destinations(self, start: int) -> list[int]:
        """Where the piece on a square may go. Empty unless it is that side's turn."""
        if self.color_at(start) != self.turn:
            return []
        return [end for end in self.reach(start) if not self.after(start, end).in_check(self.turn)]

    def legal_moves(self) -> Iterator[tuple[int, int]]:
        return ((start, end) for start in range(64) for end in self.destinations(start))

    @property
    def has_move(self) -> bool:
        return any(self.legal_moves())

    def in_check(self, color: int) -> bool:
        king = self.squares.find("Kk"[color])
        return king >= 0 and self._is_attacked(king, color)

    def reach(self, start: int) -> Iterator[int]:
        """Where a piece could go if leaving its king in check were allowed."""
        kind, color = self.squares[start].lower(), int(self.squares[start].islower())
        if kind == "p":
            ahead = start + (-8 if color else 8)
            if 0 <= ahead < 64 and self.squares[ahead] == EMPTY:
                yield ahead
                if start // 8 == (6 if color else 1) and self.squares[2 * ahead - start] == EMPTY:
                    yield 2 * ahead - start
            attacked = self._attacks(start, kind, color)
            yield from (end for end in attacked if self.color_at(end) == 1 - color or end == self.en_passant)
        elif kind != EMPTY:
            yield from (end for end in self._attacks(start, kind, color) if self.color_at(end) != color)
        if kind == "k":
            yield from self._castlings(start, color)

    def steps(self, start: int, end: int) -> list[tuple[int, int | None]]:
        """Each piece that a move affects, by its square, and where it goes. A captured piece is first, to None."""
        kind = self.squares[start].lower()
        if self.squares[end] != EMPTY:
            return [(end, None), (start, end)]
        if kind == "p" and end == self.en_passant:
            return [(start // 8 * 8 + end % 8, None), (start, end)]
        if kind == "k" and abs(end - start) == 2:
            return [(start, end), (start // 8 * 8 + 7 * (end > start), (start + end) // 2)]
        return [(start, end)]

    def after(self, start: int, end: int) -> "ChessPosition":
        """The position after a move, legal or not: ACE lets other clients leave their king in check."""
        squares, piece = list(self.squares), self.squares[start]
        for source, target in self.steps(start, end):
            squares[source] = EMPTY
            if target is not None:
                squares[target] = self.squares[source]
        is_pawn = piece in "Pp"
        if is_pawn and end // 8 in (0, 7):
            squares[end] = "Q" if piece == "P" else "q"
        lost = {start, end, *{"K": (0, 7), "k": (56, 63)}.get(piece, ())}
        passed = (start + end) // 2 if is_pawn and abs(end - start) == 16 else None
        return ChessPosition("".join(squares), 1 - self.turn, self.castling_rooks - lost, passed)

    def _attacks(self, start: int, kind: str, color: int) -> Iterator[int]:
        """Each ray includes the first piece in its way, of either colour."""
        forward = -1 if color else 1
        for across, up in _DIRECTIONS.get(kind) or ((-1, forward), (1, forward)):
            square = square_at(start % 8 + across, start // 8 + up)
            while square is not None:
                yield square
                if kind in "pnk" or self.squares[square] != EMPTY:
                    break
                square = square_at(square % 8 + across, square // 8 + up)

    def _is_attacked(self, square: int, defender: int) -> bool:
        """A piece attacks a square if the same piece of the defender's, on that square, would attack it."""
        return any(
            self.squares[other] == (kind.upper() if defender else kind)
            for kind in PIECE_NAMES
            for other in self._attacks(square, kind, defender)
        )

    def _castlings(self, king: int, color: int) -> Iterator[int]:
        for rook in self.castling_rooks & {56 * color, 56 * color + 7}:
            way = 1 if rook > king else -1
            is_clear = all(self.squares[between] == EMPTY for between in range(king + way, rook, way))
            if is_clear and not (self._is_attacked(king, color) or self._is_attacked(king + way, color)):
                yield king + 2 * way
