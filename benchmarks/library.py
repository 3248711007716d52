"""The library's documented entry points, on the sample and on a retail-sized set.

    python -m benchmarks.library [FOLDER]

Each call gets a newly opened set, so no decoded record is cached. Figures are CPU time: the first call, which also
imports modules, builds decoders and fills the search cache, and the best of the later ones. `verify`, `export`, `pack`
and `diff` are thin commands over the library, and are left to `benchmarks.commands`.
"""

import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from benchmarks.commands import CAPTURE
from benchmarks.support.processes import scratch_folder
from benchmarks.support.retail_sized import ensure
from client.capture.filters import Filter
from client.capture.objects import describe_objects
from client.capture.timeline import Timeline
from importer.dat import DatSet, open_dats
from importer.dat.images import load_image
from importer.dat.writer import write_dat
from importer.layout import Layouts
from importer.pictures.records import picture, thumbnail
from importer.pictures.world_map import DerethMap, MapArea
from importer.records.binary import encode
from importer.records.cell import EnvCell
from importer.records.gfxobj import GfxObj
from importer.records.image import RenderSurface
from importer.records.setup import Setup
from importer.records.spells import SpellTable
from importer.sample import SAMPLE_FOLDER
from importer.toolkit.lookup import locate
from importer.toolkit.plain import from_plain, to_plain
from importer.toolkit.references import used_by, uses
from importer.toolkit.search import find
from importer.widgets import WidgetFactory, paint

_HUMAN, _PAPERDOLL = 0x02000001, 0x21000024


def _spread(dats: DatSet, record_class: type) -> list[int]:
    ids = dats.ids(record_class)
    return [ids[len(ids) * number // 100] for number in range(100)]


def _calls(scratch: Path) -> dict[str, Callable[[DatSet], object]]:
    return {
        "open_dats, and one load": lambda dats: dats.load(Setup, _HUMAN),
        "ids of every EnvCell": lambda dats: dats.ids(EnvCell),
        "load, 100 GfxObjs": lambda dats: [dats.load(GfxObj, each) for each in _spread(dats, GfxObj)],
        "load_image, 100 images": lambda dats: [load_image(dats, each) for each in _spread(dats, RenderSurface)],
        "load and encode the SpellTable": lambda dats: encode(dats.load(SpellTable, SpellTable.ID)),
        "to_plain and from_plain, a Setup": lambda dats: from_plain(Setup, to_plain(dats.load(Setup, _HUMAN))),
        "write_dat, the local dat": lambda dats: write_dat(scratch / "a.dat", "local", dats.file("local").records()),
        "uses": lambda dats: uses(dats, locate(dats, f"{_HUMAN:#x}", "portal")),
        "used_by": lambda dats: used_by(dats, locate(dats, f"{_HUMAN:#x}", "portal"), print),
        "find": lambda dats: find(dats, "slot", print),
        "Layouts.resolve": lambda dats: Layouts(dats).resolve(_PAPERDOLL),
        "WidgetFactory.build and paint": lambda dats: paint(WidgetFactory(Layouts(dats)).build(_PAPERDOLL)),
        "picture, a Setup": lambda dats: picture(dats, locate(dats, f"{_HUMAN:#x}", "portal")),
        "thumbnail, a Setup": lambda dats: thumbnail(dats, locate(dats, f"{_HUMAN:#x}", "portal"), 64),
        "DerethMap, every landblock": lambda dats: DerethMap(dats).draw(MapArea.world()),
        "Timeline, as rows": lambda _: deque(Filter().messages(Timeline(CAPTURE)), 0),
        "describe_objects": lambda _: deque(describe_objects(Timeline(CAPTURE), Filter()), 0),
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
        for label, call in _calls(scratch).items():
            timings = [[_milliseconds(call, folder) for _ in range(3)] for folder in sets]
            print(f"{label:<36}" + "".join(f"{first:>10.1f}{min(later):>10.1f}" for first, *later in timings))


if __name__ == "__main__":
    main()
