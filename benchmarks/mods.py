"""`pack` against a plain copy, and the cost of `--mod`, on a retail-sized set. It needs 1.2 GB more disk.

    python -m benchmarks.mods [FOLDER]

The two sides of each ratio take turns, and the figures are medians. Memory is the peak of private pages, on Linux only.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.support.processes import ACDREAM, Command, Seconds, compile_packages, peak_memory, report_ratio, times
from benchmarks.support.retail_sized import ensure
from importer.dat import DatSet, open_dats
from importer.dat.header import DAT_KINDS
from importer.records.image import RenderSurface
from importer.toolkit.export import Form, convert
from importer.toolkit.lookup import Stored, holders

_LAYOUT = 0x21000024


def _write(folder: Path, stored: Stored, suffix: str, data: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{stored.id:08X}{suffix}").write_bytes(data)


def mirrored_images(dats: DatSet, folder: Path, count: int) -> None:
    from PIL import Image, ImageOps

    images = dats.ids(RenderSurface)
    for image_id in images[:: len(images) // count + 1]:
        _write(folder, stored := holders(dats, image_id, "portal")[0], *convert(dats, stored))
        ImageOps.mirror(Image.open(path := folder / f"{image_id:08X}.png")).save(path)


def _ten_records(dats: DatSet, folder: Path) -> None:
    """Six PNGs, three landblocks and a layout, so that each dat is touched."""
    mirrored_images(dats, folder, 6)
    for block in 0x1010FFFF, 0x8080FFFF, 0xF0F0FFFF:
        data = (stored := holders(dats, block, "cell")[0]).read()
        _write(folder / "cell", stored, ".bin", data[:200] + bytes([data[200] ^ 1]) + data[201:])
    suffix, data = convert(dats, stored := holders(dats, _LAYOUT, "local")[0])
    _write(folder, stored, suffix, data.replace(b'"width": 800', b'"width": 801'))


def _thousand_files(dats: DatSet, folder: Path) -> None:
    for image_id in dats.ids(RenderSurface)[:1000]:
        _write(folder, stored := holders(dats, image_id, "portal")[0], *convert(dats, stored, Form.RAW))


def _compare(label: str, floor: Command, ours: Command, runs: int, output: Path, target: float) -> None:
    timings = []
    for command in [floor, ours] * runs:
        output.mkdir()
        timings.append(times(command))
        shutil.rmtree(output)
    base, own = (Seconds(*map(median, zip(*timings[side::2], strict=True))) for side in (0, 1))
    report_ratio(label, own, base, target)


def compare_pack(original: Path, mod: Path, touched: list[str], output: Path) -> None:
    """`cp` copies only the dats that the mod touches, where `pack` writes them all."""
    copy = ["cp", *(original / DAT_KINDS[kind].file_name for kind in touched), output]
    pack = [*ACDREAM, "pack", mod, "--dats", original, "-o", output]
    _compare(f"pack of ten records / cp of {', '.join(touched)}", copy, pack, 5, output, 1.5)
    print(f"{'  memory':<54}{peak_memory(pack) / 1e6:.0f} MB")
    shutil.rmtree(output)


def main() -> None:
    original = ensure(Path(sys.argv[1]) if sys.argv[1:] else None)
    compile_packages()
    with tempfile.TemporaryDirectory(dir=original.parent) as scratch, open_dats(original) as dats:
        small, large, output = (Path(scratch, name) for name in ("small", "large", "output"))
        _ten_records(dats, small)
        _thousand_files(dats, large)
        dump = [*ACDREAM, "dump-layout", f"{_LAYOUT:08X}", "--dats", str(original)]
        _compare("dump-layout with 1,000 files / without", dump, [*dump, "--mod", large], 31, output, 1.1)
        compare_pack(original, small, ["portal", "cell", "local"], output)


if __name__ == "__main__":
    main()
