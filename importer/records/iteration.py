"""Record 0xFFFF0001 of every dat: the iterations, or game updates, that it holds."""

from typing import Annotated, NamedTuple, Self

from importer.codec import I32, Codec, number

_WORD = number("i")


def _read_runs(data: bytes, at: int) -> tuple[list[tuple[int, int]], int]:
    """A negative word is a run's length, followed by its start; any other is an iteration on its own."""
    runs = []
    while at < len(data):
        word, at = _WORD.read(data, at)
        first, at = _WORD.read(data, at) if word < 0 else (word, at)
        runs.append((first, -word if word < 0 else 1))
    return runs, at


def _write_runs(out: bytearray, runs: list[tuple[int, int]]) -> None:
    for first, length in runs:
        # A dat's only run is always a pair, which is all that ACE reads.
        if length != 1 or len(runs) == 1:
            _WORD.write(out, -length)
        _WORD.write(out, first)


class Iteration(NamedTuple):
    total: I32
    runs: Annotated[list[tuple[I32, I32]], Codec(_read_runs, _write_runs)]
    """The first iteration and the length of each unbroken run. A complete dat has one."""

    @classmethod
    def complete(cls, total: int) -> Self:
        return cls(total, [(1, total)])

    def with_next(self) -> Self:
        """With one more iteration, after the last."""
        *earlier, (first, length) = self.runs or [(1, 0)]
        return type(self)(self.total + 1, [*earlier, (first, length + 1)])
