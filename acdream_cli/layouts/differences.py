"""Reporting differences, in the same way for `render-golden` and `diff`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from acdream_cli.common.output import Span, print_json, print_lines
from importer.ids import format_id

if TYPE_CHECKING:
    from importer.golden.store import Outcome

_STYLES = {
    "ok": "green",
    "written": "cyan",
    "updated": "cyan",
    "added": "green",
    "moved": "yellow",
    "changed": "yellow",
}


def print_outcomes(outcomes: Sequence["Outcome"], as_json: bool, most_changes: int | None = None) -> None:
    if as_json:
        print_json({"ok": all(outcome.ok for outcome in outcomes), "results": [_as_json(each) for each in outcomes]})
    else:
        print_lines(line for outcome in outcomes for line in _as_lines(outcome, most_changes))


def _as_json(outcome: "Outcome") -> dict[str, object]:
    return {
        "name": outcome.name,
        "status": outcome.status,
        "changes": [change._asdict() for change in outcome.changes],
        "differing_pixels": outcome.pixels.pixel_count if outcome.pixels else 0,
        "picture": outcome.picture and str(outcome.picture),
        "missing": [*map(format_id, outcome.missing_art)],
        "iterations": {kind: {"before": was, "after": now} for kind, (was, now) in outcome.iterations.items()},
    }


def _as_lines(outcome: "Outcome", most_changes: int | None) -> Iterator[list[Span]]:
    yield [(f"{outcome.status:8}", _STYLES.get(outcome.status, "bold red")), " ", outcome.name]
    for kind, (was, now) in outcome.iterations.items():
        yield [f"  the {kind} dat's iteration differs: {was} -> {now}"]
    for reason in outcome.missing_art.values():
        yield [("  missing art: ", "red"), reason]
    shown = outcome.changes[:most_changes]
    for change in shown:
        yield [
            (f"  {change.kind:8}", _STYLES.get(change.kind, "red")),
            (change.path, "cyan"),
            (f" {change.name}" if change.name else "", "bold"),
            f"  {change.detail()}".rstrip(),
        ]
    if len(shown) < len(outcome.changes):
        yield [f"  and {len(outcome.changes) - len(shown)} more, which --json lists"]
    if outcome.pixels:
        yield [f"  {outcome.pixels}"]
    if outcome.picture:
        yield [f"  before, after and difference: {outcome.picture}"]
