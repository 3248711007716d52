"""`acdream probe-slots`."""

from typing import Annotated

import typer

from acdream_cli.common.layout_options import LAYOUT_HELP, resolve_layout
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, print_json, print_lines, print_table
from importer.ids import format_id
from importer.layout import Layouts
from importer.layout.probe import ProbedSlot, probe_slots
from importer.layout.roots import PAPERDOLL_LAYOUT


def command(
    layout: Annotated[str, typer.Argument(metavar="[LAYOUT]", help=LAYOUT_HELP)] = format_id(PAPERDOLL_LAYOUT),
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check that the equip slots resolve to ItemLists.

    Exits with 1 unless all 21 equip slots and 3 sigil slots do. The default layout is the paperdoll; one that mounts
    it works too.

    \b
    Example:
      acdream probe-slots 0x21000023
    """
    with choose_dats(dats, sample, mods) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, layout)
        slots = probe_slots(tree)
        good = sum(probed.ok for probed in slots)
        if as_json:
            described = [_as_json(probed) | {"element_name": layouts.names.element(probed.slot.id)} for probed in slots]
            print_json({"layout": format_id(tree.id), "ok": good == len(slots), "slots": described})
        else:
            print_table(("element", "slot", "mask", "rect", "class", "result"), map(_as_row, slots))
            print_lines([[f"{good} of {len(slots)} slots resolve to UIElement_ItemList"]])
    raise typer.Exit(good < len(slots))


def _as_json(probed: ProbedSlot) -> dict[str, object]:
    slot, element = probed
    return {
        "id": format_id(slot.id),
        "name": slot.name,
        "mask": format_id(slot.mask),
        "type": element and format_id(element.type),
        "class": element and element.class_name,
        "rect": element and list(element.rect),
        "ok": probed.ok,
    }


def _as_row(probed: ProbedSlot) -> list[Span]:
    slot, element = probed
    found = ["{},{} {}x{}".format(*element.rect), element.class_name] if element else ["-", "-"]
    result = ("ok", "green") if probed.ok else ("wrong class" if element else "missing", "bold red")
    return [(format_id(slot.id), "cyan"), slot.name, format_id(slot.mask), *found, result]
