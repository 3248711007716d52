"""Plain data as an HTML tree in which ids are links. What is past a page's share of rows is folded, to load later."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from flask import abort
from markupsafe import Markup, escape

from importer.codec.json_data import TYPE_KEY

Path = tuple[str, ...]
_ROWS_A_PAGE, _ROWS_A_LEVEL, _ROWS_OPEN = 600, 100, 12
_LINE_WIDTH, _BYTES_SHOWN = 110, 32
_LEADING_ID = re.compile(r"0x[0-9A-F]{8}(?= \(|$)")
_HEX_BYTES = re.compile(r"[0-9a-f]{256}")


class FieldTree:
    """All text passes through `escape`."""

    def __init__(self, link: Callable[[str, Any], str | None], more: Callable[[Path, int], str] | None = None) -> None:
        """`link` gives the URL, if any, for a field's name and its id or number.

        `more` gives the URL of the rows at a path, from an index on. Without it, nothing is left for later.
        """
        self._link = link
        self._more = more
        self._rows_left = _ROWS_A_PAGE

    def html(self, plain: Any, path: Sequence[str] = (), start: int = 0) -> Markup:
        """The part of `plain` at `path`, from its row `start`."""
        try:
            for key in path:
                plain = plain[int(key) if isinstance(plain, list) else key]
        except (LookupError, TypeError, ValueError):
            abort(404, f"There is no field {'.'.join(path)}")
        name = path[-1] if path else ""
        is_leaf = not isinstance(plain, dict | list)
        return Markup(self._scalar(name, plain) if is_leaf else self._rows(plain, tuple(path), start))

    def line(self, plain: Any, room: int) -> Markup:
        """As many of a dict's fields as fit in about `room` characters."""
        parts = []
        for name, value in plain.items():
            if not name.startswith("$") and (part := self._inline(name, value, room)):
                parts.append(f"<i>{escape(name)}</i> {part[0]}")
                room -= len(name) + part[1]
        return Markup(" ".join(parts))

    def _rows(self, value: dict[str, Any] | list[Any], path: Path, start: int) -> str:
        items = value.items() if isinstance(value, dict) else enumerate(value)
        stop = start + _ROWS_A_LEVEL if self._more else len(value)
        self._rows_left -= min(stop, len(value)) - start
        rows = [self._row(str(key), item, path) for key, item in islice(items, start, stop)]
        if self._more and stop < len(value):
            rows.append(f'<li><a class="more" href="{escape(self._more(path, stop))}">{len(value) - stop:,} more</a>')
        return f'<ul class="fields">{"".join(rows)}</ul>'

    def _row(self, key: str, value: Any, path: Path) -> str:
        if key.startswith("$") and key != TYPE_KEY:
            return ""
        label = f"<b>{self._linked('', key)}</b>"
        name = path[-1] if path and key.isdecimal() else key
        if not isinstance(value, dict | list):
            return f"<li>{label} {self._scalar(name, value)}"
        if line := self._inline(name, value, _LINE_WIDTH):
            return f"<li>{label} {line[0]}"
        title = value.get("name") or value.get(TYPE_KEY) if isinstance(value, dict) else None
        summary = (
            f"<summary>{label} <i>{escape(title if isinstance(title, str) else f'({len(value):,})')}</i></summary>"
        )
        is_small = len(value) <= _ROWS_OPEN
        if self._more and self._rows_left <= 0:
            inside = f'<a class="later" href="{escape(self._more((*path, key), 0))}">Open</a>'
            return f"<li><details>{summary}{inside}</details>"
        is_open = is_small and len(path) < 2
        return f"<li><details{' open' * is_open}>{summary}{self._rows(value, (*path, key), 0)}</details>"

    def _inline(self, name: str, value: Any, room: int) -> tuple[str, int] | None:
        """A value's HTML and its length as text, if it fits."""
        if not isinstance(value, dict | list):
            length = 8 if isinstance(value, float) else len(str(value))
            return (self._scalar(name, value), length) if length <= room else None
        parts, length = [], 2
        for key, item in value.items() if isinstance(value, dict) else (("", item) for item in value):
            if key.startswith("$") and key != TYPE_KEY:
                continue
            if length > room or not (part := self._inline(key or name, item, room - length - len(key))):
                return None
            parts.append(f"<i>{self._linked('', key)}</i> {part[0]}" if key and key != TYPE_KEY else part[0])
            length += len(key) + part[1] + 2
        return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(parts), length

    def _scalar(self, name: str, value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.7g}"
        if value is None or isinstance(value, bool):
            return "null" if value is None else str(value).lower()
        if isinstance(value, int):
            return _anchor(self._link(name, value), str(value))
        if name == "data" and _HEX_BYTES.match(value):
            return f"{value[: 2 * _BYTES_SHOWN]}… <i>({len(value) // 2:,} bytes)</i>"
        return self._linked(name, value) if value.startswith("0x") else f"<q>{escape(value)}</q>"

    def _linked(self, name: str, text: str) -> str:
        found = _LEADING_ID.match(text)
        return _anchor(found and self._link(name, found[0]), text)


def _anchor(url: str | None, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else str(escape(text))
