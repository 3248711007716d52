"""Breaking coloured text into rows.

A long transcript is wrapped lazily. A paragraph's number of rows is only an estimate until it comes into view, so
that resizing a window costs only the rows that show.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from importer.widgets.typeface import Typeface

_ALWAYS_WRAPPED = 200
_NO_BREAKS = (0,)


class Span(NamedTuple):
    text: str
    color: int | None = None
    """0xAARRGGBB, or None for the widget's own."""
    tag: str | None = None
    """Makes the span a link, in the widget's tag colour. `Text.on_tag` hears this value."""


class Row(NamedTuple):
    start: int
    """The index of its first character in the whole text."""
    text: str
    spans: tuple[Span, ...]
    width: int


class _Paragraph:
    __slots__ = ("spans", "starts", "text", "width", "wrapped_at")

    def __init__(self, spans: list[Span], face: Typeface) -> None:
        self.spans = spans
        self.text = "".join(span.text for span in spans)
        self.width = face.width(self.text)
        self.starts: tuple[int, ...] = _NO_BREAKS
        self.wrapped_at: int | None = None

    def spans_between(self, start: int, end: int) -> Iterator[Span]:
        for text, color, tag in self.spans:
            if piece := text[max(start, 0) : max(end, 0)]:
                yield Span(piece, color, tag)
            start, end = start - len(text), end - len(text)


def wrap(text: str, face: Typeface, limit: int) -> tuple[int, ...]:
    """Where each row starts. Rows break after spaces, which may overhang; a word wider than a row is split."""
    edges = list(accumulate(map(face.advances.__getitem__, text), initial=0))
    starts = [0]
    while (end := bisect_right(edges, edges[starts[-1]] + limit) - 1) < len(text):
        if text[end] != " ":
            end = text.rfind(" ", starts[-1], end) + 1 or max(end, starts[-1] + 1)
        while text[end : end + 1] == " ":
            end += 1
        if end == len(text):
            break
        starts.append(end)
    return tuple(starts)


class TextFlow:
    def __init__(self, face: Typeface, limit: int | None) -> None:
        """`limit` is the width to wrap at, or None not to wrap."""
        self.face = face
        self.limit = limit
        self._paragraphs: list[_Paragraph] = []
        self._row_counts: list[int] = []
        self._first_rows = [0]
        self._first_characters = [0]
        """These two count from the first paragraph that there ever was, so that dropping one renumbers nothing."""

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self._paragraphs)

    @property
    def length(self) -> int:
        return max(self._first_characters[-1] - self._first_characters[0] - 1, 0)

    @property
    def paragraph_count(self) -> int:
        return len(self._paragraphs)

    @property
    def row_count(self) -> int:
        return self._first_rows[-1] - self._first_rows[0]

    @property
    def widest_paragraph(self) -> int:
        return max((paragraph.width for paragraph in self._paragraphs), default=0)

    def configure(self, face: Typeface, limit: int | None) -> None:
        if (face, limit) == (self.face, self.limit):
            return
        if face is not self.face:
            self._paragraphs = [_Paragraph(paragraph.spans, face) for paragraph in self._paragraphs]
        self.face, self.limit = face, limit
        # For a long text, the old counts will do as estimates.
        if limit is None or len(self._paragraphs) <= _ALWAYS_WRAPPED:
            self._row_counts = self._count_rows(self._paragraphs)
            self._renumber(0)

    def _renumber(self, first: int) -> None:
        self._first_rows[first:] = accumulate(self._row_counts[first:], initial=self._first_rows[first])

    def append(self, spans: Iterable[Span]) -> None:
        """Adds a paragraph, or several if the text has line breaks."""
        lines: list[list[Span]] = [[]]
        for text, color, tag in spans:
            first, *others = text.replace("\r", "").replace("\t", " ").split("\n")
            lines[-1].append(Span(first, color, tag))
            lines += [[Span(line, color, tag)] for line in others]
        added = [_Paragraph(line, self.face) for line in lines]
        for paragraph, count in zip(added, self._count_rows(added), strict=True):
            self._paragraphs.append(paragraph)
            self._row_counts.append(count)
            self._first_rows.append(self._first_rows[-1] + count)
            self._first_characters.append(self._first_characters[-1] + len(paragraph.text) + 1)

    def drop_first(self, count: int) -> tuple[int, int]:
        """Removes paragraphs from the start. Returns the rows and the characters that went with them."""
        rows, characters = (firsts[count] - firsts[0] for firsts in (self._first_rows, self._first_characters))
        del self._paragraphs[:count], self._row_counts[:count], self._first_rows[:count], self._first_characters[:count]
        return rows, characters

    def _count_rows(self, paragraphs: list[_Paragraph]) -> list[int]:
        if self.limit is None or len(paragraphs) <= _ALWAYS_WRAPPED:
            return [len(self._starts(paragraph)) for paragraph in paragraphs]
        return [-(-paragraph.width // self.limit) or 1 for paragraph in paragraphs]

    def _starts(self, paragraph: _Paragraph) -> tuple[int, ...]:
        if self.limit is None or paragraph.width <= self.limit:
            return _NO_BREAKS
        if paragraph.wrapped_at != self.limit:
            paragraph.starts, paragraph.wrapped_at = wrap(paragraph.text, self.face, self.limit), self.limit
        return paragraph.starts

    def settle(self, first_row: int, count: int) -> bool:
        """Replaces the estimates for some rows with the truth. Returns whether that changed anything."""
        first_row += self._first_rows[0]
        first = index = max(bisect_right(self._first_rows, first_row) - 1, 0)
        row, changed = self._first_rows[index], False
        while index < len(self._paragraphs) and row < first_row + count:
            exact = len(self._starts(self._paragraphs[index]))
            changed |= exact != self._row_counts[index]
            self._row_counts[index] = exact
            index, row = index + 1, row + exact
        if changed:
            self._renumber(first)
        return changed

    def row(self, number: int) -> Row:
        number += self._first_rows[0]
        index = bisect_right(self._first_rows, number) - 1
        paragraph = self._paragraphs[index]
        starts = self._starts(paragraph)
        within = min(number - self._first_rows[index], len(starts) - 1)
        start, is_last = starts[within], within + 1 == len(starts)
        end = len(paragraph.text) if is_last else starts[within + 1]
        text = paragraph.text[start:end]
        width = paragraph.width if len(starts) == 1 else self.face.width(text if is_last else text.rstrip(" "))
        character = self._first_characters[index] - self._first_characters[0] + start
        return Row(character, text, tuple(paragraph.spans_between(start, end)), width)

    def row_number_of(self, character: int) -> int:
        character = min(character, self.length) + self._first_characters[0]
        index = bisect_right(self._first_characters, character) - 1
        within = bisect_right(self._starts(self._paragraphs[index]), character - self._first_characters[index]) - 1
        return self._first_rows[index] - self._first_rows[0] + min(within, self._row_counts[index] - 1)
