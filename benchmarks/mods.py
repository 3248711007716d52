"""`pack` against a plain copy, and the cost of `--mod`, on a retail-sized set. It needs 1.2 GB more disk.

    python -m benchmarks.mods [FOLDER]

The two sides of each ratio take turns, and the figures are medians. Memory is the peak of private pages, on Linux only.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.dats import ACDREAM, peak_memory, times
from benchmarks.support.retail_sized import ensure
from importer.dat import DatSet, open_dats
from importer.records.image import RenderSurface
from importer.toolkit.export import Form, convert
from importer.toolkit.lookup import Stored, holders

_COPY = "import shutil, sys; shutil.copytree(*sys.argv[1:])"
_LAYOUT = 0x21000024


def _write(folder: Path, stored: Stored, suffix: str, data: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{stored.id:08X}{suffix}").write_bytes(data)


def _ten_records(dats: DatSet, folder: Path) -> None:
    """Six mirrored PNGs, three landblocks and a layout, so that each dat is touched."""
    from PIL import Image, ImageOps

    images = dats.ids(RenderSurface)
    for image_id in images[:: len(images) // 6 + 1]:
        _write(folder, stored := holders(dats, image_id, "portal")[0], *convert(dats, stored))
        ImageOps.mirror(Image.open(path := folder / f"{image_id:08X}.png")).save(path)
    for block in 0x1010FFFF, 0x8080FFFF, 0xF0F0FFFF:
        data = (stored := holders(dats, block, "cell")[0]).read()
        _write(folder / "cell", stored, ".bin", data[:200] + bytes([data[200] ^ 1]) + data[201:])
    suffix, data = convert(dats, stored := holders(dats, _LAYOUT, "local")[0])
    _write(folder, stored, suffix, data.replace(b'"width": 800', b'"width": 801'))


def _thousand_files(dats: DatSet, folder: Path) -> None:
    for image_id in dats.ids(RenderSurface)[:1000]:
        _write(folder, stored := holders(dats, image_id, "portal")[0], *convert(dats, stored, Form.RAW))


def _compare(label: str, floor: list[str], ours: list[str], runs: int, output: Path) -> None:
    timings = []
    for command in [floor, ours] * runs:
        timings.append(times(command))
        shutil.rmtree(output, ignore_errors=True)
    for column, name in enumerate(("clock", "CPU")):
        base, own = (median(timing[column] for timing in timings[side::2]) for side in (0, 1))
        print(f"{label}, {name}: {own:.3f} s against {base:.3f} s: {own / base:.2f} times")


def main() -> None:
    original = ensure(Path(sys.argv[1]) if sys.argv[1:] else None)
    for package in "acdream_cli", "client", "importer":
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory(dir=original.parent) as scratch, open_dats(original) as dats:
        small, large, output = (Path(scratch, name) for name in ("small", "large", "output"))
        _ten_records(dats, small)
        _thousand_files(dats, large)
        dump = [*ACDREAM, "dump-layout", f"{_LAYOUT:08X}", "--dats", str(original)]
        _compare("dump-layout with 1,000 files", dump, [*dump, "--mod", str(large)], 31, output)
        pack = [*ACDREAM, "pack", str(small), "--dats", str(original), "-o", str(output)]
        subprocess.run(pack, check=True)
        shutil.rmtree(output)
        _compare("pack", [sys.executable, "-c", _COPY, str(original), str(output)], pack, 5, output)
        print(f"pack, memory: {peak_memory(pack) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
