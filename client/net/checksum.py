"""The packet hash, and the ISAAC key streams that are folded into checksums."""

import struct
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from importer.caching import Memo

WORD = 0xFFFFFFFF
_SHIFTS = (13, 6, 2, 16) * 64

_WORDS = Memo(lambda count: struct.Struct(f"<{count}I").unpack_from, 256)


def hash32(data: bytes) -> int:
    """The length shifted up, plus every whole word, plus the leftover bytes taken big end first."""
    size = len(data)
    total: int = sum(_WORDS[size >> 2](data), size << 16)
    if leftover := size & 3:
        total += int.from_bytes(data[-leftover:], "big") << 32 - 8 * leftover
    return total & WORD


def _mix(x: list[int]) -> None:
    for i, shift in enumerate((11, 2, 8, 16, 10, 4, 8, 9)):
        b, c, d = (i + 1) % 8, (i + 2) % 8, (i + 3) % 8
        x[i] ^= x[b] >> shift if i % 2 else (x[b] << shift) & WORD
        x[d] = (x[d] + x[i]) & WORD
        x[b] = (x[b] + x[c]) & WORD


@cache
def _initial_memory() -> tuple[int, ...]:
    """ISAAC's usual two passes, but over an all-zero seed array: the same for every connection."""
    x = [0x9E3779B9] * 8
    for _ in range(4):
        _mix(x)
    memory = [0] * 256
    for start in [*range(0, 256, 8)] * 2:
        x = [(a + b) & WORD for a, b in zip(x, memory[start : start + 8], strict=True)]
        _mix(x)
        memory[start : start + 8] = x
    return tuple(memory)


def key_stream(seed: int) -> Iterator[int]:
    """The endless keys of one direction. The seed enters as a, b and c, and each round is used backwards."""
    memory = list(_initial_memory())
    a = b = c = seed
    while True:
        c += 1
        b += c
        results = []
        for i, x in enumerate(memory):
            a = ((a ^ (a >> _SHIFTS[i] if i & 1 else a << _SHIFTS[i])) + memory[i ^ 128]) & WORD
            memory[i] = y = (memory[(x >> 2) & 255] + a + b) & WORD
            b = (memory[(y >> 10) & 255] + x) & WORD
            results.append(b)
        yield from reversed(results)


class KeyWindow:
    """Accepts each of a peer's next `size` unused keys once.

    A key cannot be worked out from a sequence number, because some packets take a number and no key.
    """

    def __init__(self, seed: int, size: int) -> None:
        self._stream = key_stream(seed)
        self._unused = Counter(islice(self._stream, size))  # Counted: a long stream does repeat a value.

    def claim(self, key: int) -> bool:
        count = self._unused.pop(key, 0)
        if count == 0:
            return False
        if count > 1:
            self._unused[key] = count - 1
        self._unused[next(self._stream)] += 1
        return True
