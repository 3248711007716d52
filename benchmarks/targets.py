"""`verify`, `export`, `find`, `refs`, `pack` and start-up, each against its yardstick, on a retail-sized set.

    python -m benchmarks.targets [FOLDER] [--ace COMMAND] [--images N] [--seed N] [--only JOB...]

`--ace` is a program that unpacks every record of the folder named after it with ACE.DatLoader. The ids and words that
are searched for are drawn afresh on each run, and the most-used record of each type follows. Verdicts go by the clock,
so they need a quiet machine.
"""

import argparse
import random
import shlex
import shutil
import time
from collections import Counter
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from benchmarks.mods import compare_pack, mirrored_images
from benchmarks.support.processes import (
    ACDREAM,
    EMPTY,
    Seconds,
    best,
    compile_packages,
    peak_memory,
    report_ratio,
    scratch_folder,
)
from benchmarks.support.retail_sized import ensure
from importer.dat import DatSet, open_dats
from importer.records.image import RenderSurface
from importer.records.palette import Palette
from importer.records.registry import TYPES_BY_NAME, type_outside_cells
from importer.toolkit.index_builder import build_index
from importer.toolkit.lookup import Selection
from importer.toolkit.search import find

_SEARCHED_TYPES = (
    *("Environment", "Surface", "Setup", "GfxObj", "RenderSurface", "SurfaceTexture", "Palette", "Animation", "Wave"),
    "LayoutDesc",
)
# The set's records refer to the first of each type, so a later one would have no users to list.
_USED_RECORDS = 399


def _most_used(dats: DatSet) -> list[tuple[str, int]]:
    """Of each type, the dat and id of the record for which the indexes have the most rows, false ones included."""
    rows: Counter[int] = Counter()
    for file in Selection().files(dats):
        parts = build_index(file)
        for low_byte in range(256):
            ids, counts = np.unique(np.frombuffer(parts[str(low_byte)], "<u4")[::2] >> 8, return_counts=True)
            rows.update(dict(zip((ids << 8 | low_byte).tolist(), counts.tolist(), strict=True)))
    most = {}
    for record_id, _ in rows.most_common():
        if (record_type := type_outside_cells(record_id)) not in most and (file := dats.holder(record_id)):
            most[record_type] = file.kind, record_id
    return sorted(most.values())


class Targets:
    def __init__(self, folder: Path, scratch: Path, arguments: argparse.Namespace) -> None:
        self.folder, self.scratch, self.arguments = folder, scratch, arguments
        self.dats, self.random = open_dats(folder), random.Random(arguments.seed)

    def command(self, *words: str | Path) -> list[str | Path]:
        return [*ACDREAM, *words, "--dats", self.folder]

    @cached_property
    def empty(self) -> Seconds:
        return best(EMPTY, 15)

    @cached_property
    def verifying(self) -> Seconds:
        return best(self.command("verify"), 2)

    def start(self) -> None:
        for words in ("dump-layout", "0x21000024"), ("show", "0x02000001"):
            report_ratio(f"{' '.join(words)} / empty", best(self.command(*words), 15), self.empty, 1.5)

    def verify(self) -> None:
        ours = peak_memory(self.command("verify")) / 1e6
        if not self.arguments.ace:
            print(f"verify: {self.verifying.clock:.2f} s in {ours:.0f} MB; give --ace for the ratio")
            return
        ace = [*shlex.split(self.arguments.ace), self.folder]
        theirs = peak_memory(ace) / 1e6
        report_ratio("verify / ACE.DatLoader", self.verifying, best(ace, 1), 0.5)
        print(f"{'  memory':<54}{ours:.0f} MB / {theirs:.0f} MB  ({'meets' if ours <= theirs else 'MISSES'} 1)")

    def export(self) -> None:
        """Pillow's side is timed only while it decodes and saves, not while records are read."""
        ids, ours, theirs = self.dats.ids(RenderSurface), self.scratch / "exported", self.scratch / "saved"
        ids = ids[-self.arguments.images :]
        theirs.mkdir()
        clock = cpu = 0.0
        for image_id in ids:
            surface = self.dats.load(RenderSurface, image_id)
            palette = self.dats.load(Palette, surface.palette_id).bgra() if surface.is_indexed else None
            clock, cpu = clock - time.perf_counter(), cpu - time.process_time()
            surface.to_image(palette).save(theirs / f"{image_id:08X}.png")
            clock, cpu = clock + time.perf_counter(), cpu + time.process_time()
        export = self.command("export", "--type", "RenderSurface", "--range", f"{ids[0]:08X}-{ids[-1]:08X}", "-o", ours)
        report_ratio(f"export of {len(ids):,} images / Pillow on one core", best(export, 1), Seconds(clock, cpu), 0.6)
        sizes = [sum(path.stat().st_size for path in folder.iterdir()) / 1e6 for folder in (ours, theirs)]
        print(f"{'  size of the files':<54}{sizes[0]:.0f} MB / {sizes[1]:.0f} MB")
        for folder in ours, theirs:
            shutil.rmtree(folder)

    def search(self) -> None:
        words = {word for match in find(self.dats, "e", print) for word in match.text.split() if word.isalpha()}
        finds = [("find", word) for word in self.random.sample(sorted(w for w in words if len(w) > 3), 4)]
        refs = []
        for record_type in map(TYPES_BY_NAME.get, _SEARCHED_TYPES):
            ids = self.dats.file(record_type.dat).ids(record_type.first, record_type.last)[:_USED_RECORDS]
            refs.append(("refs", f"0x{self.random.choice(ids):08X}", "--dat", record_type.dat))
        refs += [("refs", f"0x{record_id:08X}", "--dat", dat) for dat, record_id in _most_used(self.dats)]
        forget = partial(shutil.rmtree, self.scratch / "cache", ignore_errors=True)
        for first, *later in finds, [refs[0], *refs]:
            seconds = best(self.command(*first), 2, forget)
            report_ratio(f"{' '.join(first[:2])}, the first time / verify", seconds, self.verifying, 0.5)
            for words in later:
                report_ratio(f"  then {' '.join(words[:2])} / empty", best(self.command(*words), 3), self.empty, 3)

    def pack(self) -> None:
        mirrored_images(self.dats, self.scratch / "mod", 10)
        compare_pack(self.folder, self.scratch / "mod", ["portal"], self.scratch / "packed")


def main() -> None:
    jobs = "start", "verify", "search", "pack", "export"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="where the set is, or is to be built")
    parser.add_argument("--ace", metavar="COMMAND")
    parser.add_argument("--images", type=int, default=9_000, metavar="N", help="how many to export; 0 for all 27,000")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--only", nargs="+", choices=jobs, default=jobs)
    arguments = parser.parse_args()
    folder = ensure(arguments.folder)
    compile_packages()
    with scratch_folder(folder) as scratch:
        targets = Targets(folder, scratch, arguments)
        for job in arguments.only:
            getattr(targets, job)()
        targets.dats.close()


if __name__ == "__main__":
    main()
