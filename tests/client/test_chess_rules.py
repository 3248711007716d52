"""The rules of chess, against the published move counts ("perft") of the Chess Programming Wiki."""

import pytest

from client.chess_rules import ChessPosition


def position(placement, rooks=()):
    rows = ("".join("." * int(c) if c.isdigit() else c for c in row) for row in reversed(placement.split("/")))
    return ChessPosition("".join(rows), castling_rooks=frozenset(rooks))


def perft(start, depth):
    return sum(perft(start.after(*move), depth - 1) if depth > 1 else 1 for move in start.legal_moves())


@pytest.mark.parametrize(
    ("start", "depth", "count"),
    [
        (ChessPosition(), 3, 8902),
        (position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", (0, 7, 56, 63)), 2, 2039),
        (position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8"), 3, 2812),
    ],
)
def test_the_number_of_legal_games_is_the_published_one(start, depth, count):
    assert perft(start, depth) == count


def test_a_pawn_becomes_a_queen_and_castling_moves_the_rook():
    start = position("7k/P7/8/8/8/8/8/R3K2R", (0, 7))
    assert start.after(48, 56).squares[56] == "Q" and start.after(48, 56).in_check(1)
    assert start.after(4, 6).squares[:8] == "R....RK." and start.after(4, 2).squares[:8] == "..KR...R"
    assert not start.after(4, 6).castling_rooks
