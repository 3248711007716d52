"""Record 0xFFFF0001 of every dat: which of the game's updates it holds."""

from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer


class Iteration(NamedTuple):
    total: int
    runs: list[tuple[int, int]]
    """The first iteration and the length of each unbroken run. A complete dat has one."""

    @classmethod
    def complete(cls, total: int) -> Self:
        return cls(total, [(1, total)])

    @classmethod
    def read(cls, reader: Reader) -> Self:
        total = reader.i32()
        runs = []
        while reader.remaining:
            word = reader.i32()
            # A negative word is a run's length, followed by its start; any other is an iteration on its own.
            runs.append((reader.i32(), -word) if word < 0 else (word, 1))
        return cls(total, runs)

    def write(self, writer: Writer) -> None:
        writer.i32(self.total)
        for first, length in self.runs:
            writer.i32(-length)
            writer.i32(first)
