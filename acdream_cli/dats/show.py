"""`acdream show`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from acdream_cli.common.dat_options import DatOption, RecordArgument
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, note, print_json, print_lines, tree_glyphs
from importer.codec.json_data import TYPE_KEY
from importer.errors import RecordError
from importer.ids import format_id
from importer.toolkit.lookup import locate
from importer.toolkit.plain import hex_rows, record_json, to_plain

_LINE_WIDTH = 100
_BYTES_SHOWN = 32


def command(
    record: RecordArgument,
    dat: DatOption = None,
    as_hex: Annotated[bool, typer.Option("--hex", help="Print the bytes, undecoded.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show one record as a tree, as JSON or as hex.

    A type that has no decoder is shown as hex. Cell ids overlap the others: if two dats have the id, choose with --dat.

    \b
    Example:
      acdream show 0x02000001
      acdream show A9B4FFFE --dat cell --json
    """
    with choose_dats(dats, sample, mods) as dat_set:
        stored = locate(dat_set, record, dat)
        data = stored.read()
        try:
            decoded = None if as_hex else stored.decode(dat_set, data)
        except RecordError:
            note("The record does not decode; --hex shows its bytes")
            raise
        if as_json:
            print_json(record_json(stored, decoded))
            return
        where = f"  {stored.file.path.name}, {len(data):,} bytes, iteration {stored.entry.iteration}"
        print_lines([[(f"{stored.type_name} {format_id(stored.id)}", "bold"), (where, "dim")]])
        print_lines(_hex_lines(data) if decoded is None else _tree_lines(to_plain(decoded, storage=False), ""))


def _hex_lines(data: bytes) -> Iterator[list[Span]]:
    return ([(offset, "dim"), *rest] for offset, *rest in hex_rows(data))


def _is_id(value: object) -> bool:
    return isinstance(value, str) and len(value) == 10 and value.startswith("0x")


def _inline(value: Any, room: int = _LINE_WIDTH) -> str | None:
    """A value on one line, if it fits."""
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, str):
        return value if _is_id(value) else f'"{value}"'
    if not isinstance(value, dict | list):
        return str(value).lower()
    parts = []
    for key, item in value.items() if isinstance(value, dict) else (("", item) for item in value):
        part = _inline(item, room - 2) if room > 0 else None
        if part is None or (room := room - len(key) - len(part) - 4) < 0:
            return None
        parts.append(item if key == TYPE_KEY else f"{key}: {part}" if key else part)
    return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(parts)


def _tree_lines(value: dict[str, Any] | list[Any], indent: str) -> Iterator[list[Span]]:
    branch, last_branch, trunk = tree_glyphs()
    for index, (key, item) in enumerate(rows := _rows(value), 1):
        label: list[Span] = [(indent + (last_branch if index == len(rows) else branch), "dim"), (key, "cyan")]
        if key == "data" and isinstance(item, str) and len(item) > 2 * _BYTES_SHOWN:
            yield [*label, f": {item[: 2 * _BYTES_SHOWN]}... ({len(item) // 2:,} bytes)"]
        elif (text := _inline(item)) is not None:
            yield [*label, f": {text}"]
        else:
            yield [*label, (f" ({len(item):,})" if isinstance(item, list) else "", "dim")]
            yield from _tree_lines(item, indent + ("   " if index == len(rows) else trunk))


def _rows(value: dict[str, Any] | list[Any]) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return list(value.items())
    if len(value) > 6 and all(isinstance(item, int | float) or _is_id(item) for item in value):
        return [(f"[{start}...]", value[start : start + 6]) for start in range(0, len(value), 6)]
    return [(f"[{index}]", item) for index, item in enumerate(value)]
