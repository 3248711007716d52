"""Allocators for ranges of rows in shared arrays."""

from bisect import bisect_left
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Spans:
    """A first-fit range allocator. Adjacent free ranges are merged, which limits fragmentation."""

    def __init__(self) -> None:
        self.end = 0
        self._gaps: list[tuple[int, int]] = []

    def take(self, count: int) -> slice:
        for index, (start, stop) in enumerate(self._gaps):
            if stop - start >= count:
                self._gaps[index : index + 1] = [(start + count, stop)] if stop - start > count else []
                return slice(start, start + count)
        self.end += count
        return slice(self.end - count, self.end)

    def free(self, span: slice) -> None:
        start, stop = span.start, span.stop
        if start == stop:
            return
        index = bisect_left(self._gaps, (start, stop))
        if index < len(self._gaps) and self._gaps[index][0] == stop:
            stop = self._gaps.pop(index)[1]
        if index and self._gaps[index - 1][1] == start:
            index -= 1
            start = self._gaps.pop(index)[0]
        if stop == self.end:
            self.end = start
        else:
            self._gaps.insert(index, (start, stop))


class ColumnTable:
    """Columns, each a numpy array, that grow together. Rows not in use are zero."""

    def __init__(self, **columns: Any) -> None:
        self._spans = Spans()
        self._columns = {name: np.zeros(256, dtype) for name, dtype in columns.items()}

    def __getitem__(self, column: str) -> NDArray[Any]:
        """A view of a column, good until the next `take`."""
        return self._columns[column][: self._spans.end]

    def __len__(self) -> int:
        return self._spans.end

    def take(self, count: int, /, **values: Any) -> slice:
        span = self._spans.take(count)
        for name, column in self._columns.items():
            if len(column) < span.stop:
                self._columns[name] = np.zeros((span.stop * 2, *column.shape[1:]), column.dtype)
                self._columns[name][: len(column)] = column
        for name, value in values.items():
            self._columns[name][span] = value
        return span

    def free(self, span: slice) -> None:
        for column in self._columns.values():
            column[span] = 0
        self._spans.free(span)
