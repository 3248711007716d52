"""Printing. Text from dats and servers passes through here, and cannot restyle or control the terminal."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

Span = str | tuple[str, str]
"""Text, or text and a rich style."""

_SPANS_AT_ONCE = 2000
_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029)}


def printable(text: str) -> str:
    """`text` with its control characters, line breaks included, spelled out as escapes."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def note(message: str) -> None:
    """Says something that is not a result, on stderr."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def print_json(value: object) -> None:
    """Indented for a person, and on one line, which is several times quicker, for a pipe."""
    import json

    print(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def print_lines(lines: Iterable[Sequence[Span]]) -> None:
    """Prints lines of spans: styled on a terminal, and plain, without loading rich, anywhere else."""
    if not sys.stdout.isatty():
        texts = (printable("".join([s if isinstance(s, str) else s[0] for s in line])) + "\n" for line in lines)
        sys.stdout.writelines(texts)
        return
    from rich.console import Console
    from rich.segment import Segment, Segments

    console = Console()
    style = cache(console.get_style)
    spans = (span for line in lines for span in (*line, None))
    segments = (
        Segment.line() if s is None else Segment(printable(_text(s)), None if isinstance(s, str) else style(s[1]))
        for s in spans
    )
    while batch := list(islice(segments, _SPANS_AT_ONCE)):
        console.print(Segments(batch), crop=False, end="")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Span]]) -> None:
    """Aligned columns, one row a line, so that grep works on them."""
    table: list[Sequence[Span]] = [[(heading, "bold") for heading in headings], *rows]
    columns = [[cell if isinstance(cell, str) else cell[0] for cell in column] for column in zip(*table, strict=True)]
    columns = [column if "".join(column).isprintable() else [*map(printable, column)] for column in columns]
    widths = [max(map(len, column)) + 2 for column in columns[:-1]]
    texts = zip(*columns, strict=True)
    if not sys.stdout.isatty():
        template = "".join(f"%-{width}s" for width in widths) + "%s\n"
        sys.stdout.write("".join(map(template.__mod__, texts)))
        return

    def padded(row: Sequence[Span], row_texts: Sequence[str]) -> list[Span]:
        gaps = [" " * (width - len(text)) for text, width in zip(row_texts, widths, strict=False)]
        return [*(span for pair in zip(row, gaps, strict=False) for span in pair), row[-1]]

    print_lines(map(padded, table, texts))


def _text(span: Span) -> str:
    return span if isinstance(span, str) else span[0]


def tree_glyphs() -> tuple[str, str, str]:
    """A branch, a last branch and a trunk, in characters that stdout can carry."""
    return ("├─ ", "└─ ", "│  ") if sys.stdout.encoding.lower().startswith("utf") else ("|- ", "`- ", "|  ")
