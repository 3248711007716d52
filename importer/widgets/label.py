"""Showing text in a box: font, colours, margins, wrapping, justification, outline and scrolling."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate

from importer.layout.anchoring import Size
from importer.records.properties import StringInfo
from importer.widgets.canvas import Box, Canvas
from importer.widgets.ids import Prop
from importer.widgets.scrollable import Scrollable, X, Y
from importer.widgets.text_flow import Row, Span, TextFlow
from importer.widgets.typeface import Typeface

WHITE, BLACK = 0xFFFFFFFF, 0xFF000000
_CENTRE, _FAR_SIDE = 1, (3, 5)
_CHARACTERS_PER_PIECE = 256

Content = str | Iterable[Span]


def _spans(content: Content, color: int | None = None) -> tuple[Span, ...]:
    return (Span(content, color),) if isinstance(content, str) else tuple(content)


class Label(Scrollable):
    """The display half of Text. No element Type maps to it."""

    max_lines: int | None = None
    """The most lines that `append` keeps."""
    _flow: TextFlow | None = None
    _content: tuple[Span, ...] | None = None
    _caption: StringInfo | None = None
    _color: int | None = None
    _is_transcript = False
    _was_at_end = True

    def start(self) -> None:
        super().start()
        self.restyled()

    # The text

    @property
    def text(self) -> str:
        return self._flow.text if self._flow else ""

    @text.setter
    def text(self, text: str) -> None:
        self.show(text)

    def show(self, content: Content, color: int | None = None) -> None:
        """Replaces the text with a string, or with spans of several colours."""
        spans = _spans(content, color)
        if spans != self._content:
            self._content, self._is_transcript = spans, False
            self._flow = TextFlow(self.typeface, self._wrap_width)
            self._flow.append(spans)
            self._reflow(to_end=False)
            self.replaced()

    def append(self, content: Content, color: int | None = None) -> None:
        """Adds a line, and keeps the end in view if it was."""
        if self._flow is None or not (self._is_transcript or self._flow.length):
            self._flow = TextFlow(self.typeface, self._wrap_width)
        self._content, self._is_transcript = None, True
        to_end = self.at_end
        self._flow.append(_spans(content, color))
        if self.max_lines and self._flow.paragraph_count > self.max_lines:
            rows, characters = self._flow.drop_first(self._flow.paragraph_count - self.max_lines)
            self.scroll[Y] -= rows * self.typeface.line_height
            self.trimmed(characters)
        self._reflow(to_end)

    def replaced(self) -> None:
        """Called when all the text has been replaced."""

    def trimmed(self, characters: int) -> None:
        """Called when text has been dropped from the start."""

    # Its style

    @property
    def typeface(self) -> Typeface:
        return self.factory.assets.typeface(next(iter(self.get(Prop.FONTS, ())), 0))

    @property
    def color(self) -> int:
        return self._color or next(iter(self.get(Prop.FONT_COLORS, ())), WHITE)

    @color.setter
    def color(self, color: int | None) -> None:
        """None goes back to the colour of the element's state."""
        if color != self._color:
            self._color = color
            self.invalidate()

    def _margins(self, axis: int) -> tuple[int, int]:
        near, far = (Prop.MARGIN_TOP, Prop.MARGIN_BOTTOM) if axis else (Prop.MARGIN_LEFT, Prop.MARGIN_RIGHT)
        return self.get(near, 0), self.get(far, 0)

    @property
    def _inner_width(self) -> int:
        return max(self.width - sum(self._margins(X)), 1)

    @property
    def _wrap_width(self) -> int | None:
        return None if self.get(Prop.ONE_LINE) else self._inner_width

    def natural_size(self, max_width: int | None = None) -> Size:
        """The box that the text would just fill, margins included, wrapping only to stay within `max_width`."""
        margins = sum(self._margins(X))
        flow = TextFlow(self.typeface, None if max_width is None else max(max_width - margins, 1))
        flow.append([Span(self.text)])
        width = max(flow.row(number).width for number in range(flow.row_count))
        return width + margins, flow.row_count * flow.face.line_height + sum(self._margins(Y))

    def restyled(self) -> None:
        caption = self.get(Prop.CAPTION)
        if caption != self._caption:
            self._caption = caption
            self.show(self.factory.assets.string(caption))
        self.resized()

    # Where it goes

    def step_size(self, axis: int) -> int:
        return self.typeface.line_height

    def resized(self) -> None:
        self._reflow(self._is_transcript and self._was_at_end)

    def scrolled(self) -> None:
        self._reflow(self._is_transcript and self.at_end)

    def _reflow(self, to_end: bool) -> None:
        if flow := self._flow:
            flow.configure(self.typeface, self._wrap_width)
            width = flow.widest_paragraph + sum(self._margins(X)) if flow.limit is None else 0
            if self._is_truncating:
                width = min(width, self.width)
            while True:
                self._set_content_size(width, flow.row_count * flow.face.line_height + sum(self._margins(Y)), to_end)
                shown = self._rows_between(flow, 0, self.height)
                if not flow.settle(shown.start, len(shown)):
                    break
            self._was_at_end = self.at_end
            self._update_bars()
            self.invalidate()

    def _start_of(self, size: int, axis: int) -> int:
        """Where justification and scrolling put something of this size, in the widget's coordinates."""
        near, far = self._margins(axis)
        room = max(self.rect[2 + axis], self._content_size[axis]) - near - far
        justification = self.get(Prop.JUSTIFY_Y if axis else Prop.JUSTIFY_X)
        offset = room // 2 - size // 2 if justification == _CENTRE else room - size if justification in _FAR_SIDE else 0
        return near + offset - self.scroll[axis]

    def _top(self, flow: TextFlow) -> int:
        return self._start_of(flow.row_count * flow.face.line_height, Y)

    def _rows_between(self, flow: TextFlow, top: int, bottom: int) -> range:
        """One row more at each end than the band holds, since glyphs and outlines overhang their line."""
        first, line_height = self._top(flow), flow.face.line_height
        return range(max((top - first) // line_height - 1, 0), min((bottom - first) // line_height + 2, flow.row_count))

    def placed_rows(self, top: int, bottom: int) -> Iterator[tuple[int, int, Row]]:
        """The rows in a band of the widget, each with its x and y."""
        if flow := self._flow:
            first = self._top(flow)
            for number in self._rows_between(flow, top, bottom):
                row = self._truncated(flow.row(number), flow.face)
                yield self._start_of(row.width, X), first + number * flow.face.line_height, row

    def index_at(self, x: int, y: int) -> int:
        """The gap between characters that is nearest to a point in the widget."""
        if not (flow := self._flow):
            return 0
        number = max(min((y - self._top(flow)) // flow.face.line_height, flow.row_count - 1), 0)
        row = flow.row(number)
        advances = [flow.face.advances[character] for character in row.text]
        middles = [end - advance / 2 for end, advance in zip(accumulate(advances), advances, strict=True)]
        return row.start + bisect_left(middles, x - self._start_of(row.width, X))

    def tag_at(self, x: int, y: int) -> str | None:
        """The tag of the span under a point in the widget."""
        for left, top, row in self.placed_rows(y, y):
            for span in row.spans if top <= y < top + self.typeface.line_height else ():
                start, left = left, left + self.typeface.width(span.text)
                if start <= x < left:
                    return span.tag
        return None

    def point_of(self, index: int) -> tuple[int, int]:
        """The top of the gap before a character, in the widget's coordinates."""
        if not (flow := self._flow):
            return self._start_of(0, X), self._start_of(self.typeface.line_height, Y)
        number = flow.row_number_of(index)
        row = flow.row(number)
        x = self._start_of(row.width, X) + flow.face.width(row.text[: index - row.start])
        return x, self._top(flow) + number * flow.face.line_height

    @property
    def _is_truncating(self) -> bool:
        return bool(self.get(Prop.ELLIPSIS) and self.get(Prop.ONE_LINE) and not self.get(Prop.EDITABLE))

    def _truncated(self, row: Row, face: Typeface) -> Row:
        if row.width <= self._inner_width or not self._is_truncating:
            return row
        ellipsis = self.factory.assets.string(self.get(Prop.ELLIPSIS)) or "..."
        room = self._inner_width - face.width(ellipsis)
        kept = bisect_left(list(accumulate(face.advances[character] for character in row.text)), room + 1)
        text = row.text[:kept] + ellipsis
        return Row(row.start, text, (Span(text, row.spans[0].color),), face.width(text))

    def tooltip_text(self) -> str:
        cut_short = self._flow and self._is_truncating and self._flow.widest_paragraph > self._inner_width
        return self.text if cut_short and self.get(Prop.TOOLTIP_WHEN_TRUNCATED) else super().tooltip_text()

    # Drawing

    def draw(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        super().draw(canvas, x, y, clip)
        self.draw_under_text(canvas, x, y, clip)
        if not self._flow or not self._flow.length:
            return
        rows = [(x + left, y + top, row) for left, top, row in self.placed_rows(clip[1] - y, clip[3] - y)]
        if self.get(Prop.OUTLINE):
            for left, top, row in rows:
                self._draw_run(canvas, row.text, self.get(Prop.OUTLINE_COLOR, BLACK), True, left, top, clip)
        own_color, tag_color = self.color, next(iter(self.get(Prop.TAG_FONT_COLORS, ())), None)
        for left, top, row in rows:
            for text, color, tag in row.spans:
                color = tag_color if tag and tag_color else color
                left = self._draw_run(canvas, text, color or own_color, False, left, top, clip)

    def draw_under_text(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        pass

    def _draw_run(self, canvas: Canvas, text: str, color: int, outline: bool, x: int, y: int, clip: Box) -> int:
        """Returns where the pen ends up. An unwrapped line of any length is drawn in pieces of a bounded size."""
        face = self.typeface
        origin_x, origin_y = face.origin
        for start in range(0, len(text), _CHARACTERS_PER_PIECE):
            piece = text[start : start + _CHARACTERS_PER_PIECE]
            if x - origin_x < clip[2]:
                make = partial(face.draw, piece, color, outline)
                sprite = self.factory.assets.cached((face, piece, color, outline), make)
                canvas.blend(sprite.image, x - origin_x, y - origin_y, clip)
            x += face.width(piece)
        return x
