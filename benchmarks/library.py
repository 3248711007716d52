"""The library's documented entry points, on the sample and on a retail-sized set.

    python -m benchmarks.library [FOLDER]

Each call gets a newly opened set, so no decoded record is cached. Figures are CPU time: the first call, which also
imports modules, builds decoders and fills the search cache, and the best of the later ones. `render_place`, `Session`
and `Bot` need OpenGL or a server, and are timed by `benchmarks.commands` as `render --at` and `play`.
"""

import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from benchmarks.commands import CAPTURE, LOGIN
from benchmarks.mods import mirrored_images
from benchmarks.support.processes import scratch_folder
from benchmarks.support.retail_sized import ensure
from client.capture.filters import Filter
from client.capture.objects import describe_objects
from client.capture.reader import Capture
from client.capture.timeline import Timeline
from client.net.messages import decode_message, message_fields, named_fields
from importer.codec.json_data import json_schema
from importer.dat import DatSet, open_dats
from importer.dat.images import load_image
from importer.dat.writer import write_dat
from importer.layout import Layouts
from importer.mods import Mod
from importer.mods.pack import pack
from importer.pictures.floor_plan import FloorPlan
from importer.pictures.records import picture, thumbnail
from importer.pictures.world_map import DerethMap, MapArea
from importer.records.binary import encode
from importer.records.cell import EnvCell
from importer.records.gfxobj import GfxObj
from importer.records.image import RenderSurface
from importer.records.setup import Setup
from importer.records.spells import SpellTable
from importer.sample import SAMPLE_FOLDER
from importer.scene.gltf import model_to_glb, record_to_glb
from importer.toolkit.change_pictures import change_pictures
from importer.toolkit.compare import compare_dats
from importer.toolkit.csv_tables import table_csv
from importer.toolkit.export import convert, export
from importer.toolkit.inventory import describe_dats, is_end_of_retail
from importer.toolkit.lookup import Selection, Stored, locate, type_named
from importer.toolkit.plain import from_plain, leaves, to_plain
from importer.toolkit.references import element_links, used_by, uses
from importer.toolkit.search import find
from importer.toolkit.uses import used_ids
from importer.toolkit.verify import verify
from importer.widgets import Widget, WidgetFactory, paint, pose

_HUMAN, _PAPERDOLL, _HEAD_SLOT, _TOWN, _DUNGEON = 0x02000001, 0x21000024, 0x100005AB, 0xA9B4, 0x019E
Calls = dict[str, Callable[[DatSet], object]]


def _spread(dats: DatSet, record_class: type) -> list[int]:
    ids = dats.ids(record_class)
    return [ids[len(ids) * number // 100] for number in range(100)]


def _stored(dats: DatSet, record_id: int = _HUMAN) -> Stored:
    return locate(dats, f"{record_id:#x}", "portal")


def _records(scratch: Path) -> Calls:
    def spells(dats: DatSet) -> SpellTable:
        return dats.load(SpellTable, SpellTable.ID)

    return {
        "open_dats, and one load": lambda dats: dats.load(Setup, _HUMAN),
        "ids of every EnvCell": lambda dats: dats.ids(EnvCell),
        "load, 100 GfxObjs": lambda dats: [dats.load(GfxObj, each) for each in _spread(dats, GfxObj)],
        "load_image, 100 images": lambda dats: [load_image(dats, each) for each in _spread(dats, RenderSurface)],
        "load and encode the SpellTable": lambda dats: encode(spells(dats)),
        "to_plain and from_plain, the same": lambda dats: from_plain(SpellTable, to_plain(spells(dats))),
        "to_plain and leaves, the same": lambda dats: deque(leaves(to_plain(spells(dats))), 0),
        "json_schema of a Setup": lambda _: json_schema(Setup),
        "write_dat, the local dat": lambda dats: write_dat(scratch / "a.dat", "local", dats.file("local").records()),
    }


def _toolkit(scratch: Path) -> Calls:
    def modded(dats: DatSet) -> DatSet:
        return open_dats(dats.path, [Mod(scratch / f"mod-{dats.path.name}")])

    def changes(dats: DatSet) -> object:
        return list(change_pictures(dats, after := modded(dats), list(compare_dats(dats, after))))

    def exported(dats: DatSet) -> object:
        records = islice(Selection(None, type_named("image")).records(dats), 100)
        return list(export(dats, records, scratch / "exported", force=True))

    return {
        "locate, by name": lambda dats: locate(dats, "paperdoll"),
        "Selection, every Setup": lambda dats: list(Selection(None, type_named("Setup")).records(dats)),
        "describe_dats, is_end_of_retail": lambda dats: is_end_of_retail(describe_dats(dats)),
        "find": lambda dats: find(dats, "slot", print),
        "used_ids": lambda dats: used_ids(dats.load(Setup, _HUMAN)),
        "uses": lambda dats: uses(dats, _stored(dats)),
        "used_by": lambda dats: used_by(dats, _stored(dats), print),
        "element_links": lambda dats: element_links(dats, f"{_HEAD_SLOT:#x}", print),
        "convert, a Setup": lambda dats: convert(dats, _stored(dats)),
        "export, 100 images": exported,
        "table_csv, the SpellTable": lambda dats: table_csv(dats, _stored(dats, SpellTable.ID)),
        "verify, in this process": verify,
        "compare_dats and change_pictures": changes,
        "Mod, opened and reloaded": lambda dats: modded(dats).reload(),
        "pack": lambda dats: pack(modded(dats), scratch / "packed"),
    }


def _pictures() -> Calls:
    def paperdoll(dats: DatSet) -> Widget:
        return WidgetFactory(Layouts(dats)).build(_PAPERDOLL)

    return {
        "Layouts.resolve": lambda dats: Layouts(dats).resolve(_PAPERDOLL),
        "Layouts.element and find": lambda dats: Layouts(dats).element(_PAPERDOLL).find(_HEAD_SLOT),
        "WidgetFactory.build": paperdoll,
        "The same, with pose and paint": lambda dats: paint(pose(paperdoll(dats), size=(400, 400), level=0.5)),
        "picture, a Setup": lambda dats: picture(dats, _stored(dats)),
        "thumbnail, a Setup": lambda dats: thumbnail(dats, _stored(dats), 64),
        "model_to_glb": lambda dats: model_to_glb(dats, _HUMAN),
        "record_to_glb, a town": lambda dats: record_to_glb(dats, "LandBlock", _TOWN << 16 | 0xFFFF),
        "DerethMap, every landblock": lambda dats: DerethMap(dats).draw(MapArea.world()),
        "DerethMap.tile, of a town": lambda dats: DerethMap(dats).tile(8, _TOWN >> 8, 255 - (_TOWN & 0xFF)),
        "FloorPlan": lambda dats: FloorPlan(dats, _DUNGEON).draw((640, 480)),
    }


def _captures() -> Calls:
    bodies = [message.data for message in Capture(CAPTURE).messages()]

    def fields(_: DatSet) -> None:
        for message in map(decode_message, bodies):
            message_fields(message), named_fields(message)

    return {
        "Capture.packets": lambda _: deque(Capture(CAPTURE).packets(), 0),
        "decode_message and its fields": fields,
        "Timeline, as rows": lambda _: deque(Filter().messages(Timeline(CAPTURE)), 0),
        "describe_objects": lambda _: deque(describe_objects(Timeline(LOGIN), Filter()), 0),
    }


def _milliseconds(call: Callable[[DatSet], object], folder: Path) -> float:
    start = time.process_time()
    with open_dats(folder) as dats:
        call(dats)
    return 1000 * (time.process_time() - start)


def main() -> None:
    sets = SAMPLE_FOLDER, ensure(Path(sys.argv[1]) if sys.argv[1:] else None)
    print(f"{'ms of CPU':<36}{'The sample':>20}{'Retail-sized':>20}\n{'':<36}" + f"{'first':>10}{'later':>10}" * 2)
    with scratch_folder() as scratch:
        for folder in sets:
            with open_dats(folder) as dats:
                mirrored_images(dats, scratch / f"mod-{folder.name}", 10)
        for label, call in (_records(scratch) | _toolkit(scratch) | _pictures() | _captures()).items():
            timings = [[_milliseconds(call, folder) for _ in range(3)] for folder in sets]
            figures = "".join(f"{first:>10.1f}{min(later):>10.1f}" for first, *later in timings)
            print(f"{label:<36}{figures}", flush=True)


if __name__ == "__main__":
    main()
