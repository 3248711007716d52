"""Every command, on the sample and on a retail-sized set.

    python -m benchmarks.commands [FOLDER] [--runs N] [--only TEXT] [--small]

Each runs as a new process into a pipe, with the files in the system's cache and the search cache filled. Times are the
best of the runs.
"""

import argparse
import shutil
from pathlib import Path

from benchmarks.mods import mirrored_images
from benchmarks.support.processes import ACDREAM, EMPTY, ROOT, best, compile_packages, peak_memory, scratch_folder
from benchmarks.support.retail_sized import BIG_LAYOUT, ensure
from importer.dat import open_dats
from importer.sample import SAMPLE_FOLDER

CAPTURE = ROOT / "fixtures" / "captures" / "asheron-rs" / "wield_unwield.pcap"
LOGIN = ROOT / "fixtures" / "captures" / "gromnie" / "public_enter_world.pcap"
# Words in capitals stand for paths. OUT is emptied before each run. MOD has ten edited images.
COMMAND_LINES = (
    "dump-layout --dats DATS",
    "dump-layout 0x21000024 --dats DATS",
    "dump-layout 0x21000005 --states --explain --dats DATS",
    "dump-layout 0x21000005 --json --dats DATS",
    "dump-layout BIG_LAYOUT --dats DATS",
    "resolve-type 0x21000024 --dats DATS",
    "probe-slots --dats DATS",
    "render 0x21000024 -o OUT/a.png --dats DATS",
    "render 0x21000005 --boxes -o OUT/a.png --dats DATS",
    "render 0x02000001 -o OUT/a.png --dats DATS",
    "render 0x02000001 --motion Wave -o OUT/a.gif --dats DATS",
    "render 0xA9B4FFFF -o OUT/a.png --dats DATS",
    "render --range 06000000-060003FF --dat portal -o OUT/a.png --dats DATS",
    "render --range 02000000-0200003F --dat portal -o OUT/a.png --dats DATS",
    "render --at 42.1N,33.6E -o OUT/a.png --sample",
    "render --capture LOGIN --icon -o OUT/a.png --dats DATS",
    "render-golden --update --dir OUT --dats DATS",
    "render-golden --check --dir GOLDEN --sample",
    "inspect 0x21000024 -o OUT/a.html --dats DATS",
    "inspect 0x21000005 -o OUT/a.html --dats DATS",
    "diff DATS DATS",
    "diff DATS DATS --mod MOD -o OUT",
    "diff DATS DATS --mod MOD --as-mod OUT",
    "diff GOLDEN/sample GOLDEN/sample",
    "info --dats DATS",
    "verify --dats DATS",
    "ls --dats DATS",
    "ls --json --dats DATS",
    "ls --ids --dats DATS",
    "ls --type LandBlockInfo --dats DATS",
    "show 0x02000001 --dats DATS",
    "show 0x21000024 --dats DATS",
    "show 0x0E00000E --dats DATS",
    "find slot --dats DATS",
    "find e --dats DATS",
    "refs 0x02000001 --dats DATS",
    "refs 0x2100003D --dats DATS",
    "refs 0x100005AB --dat local --dats DATS",
    "export --type Wave -o OUT --dats DATS",
    "export --type Surface -o OUT --dats DATS",
    "export --type LayoutDesc -o OUT --dats DATS",
    "export --range 02000000-020000FF --dat portal -o OUT --dats DATS",
    "export --range 01000000-010003FF --dat portal --json -o OUT --dats DATS",
    "export --dat local --raw -o OUT --dats DATS",
    "export --csv -o OUT --dats DATS",
    "export 0x02000001 0xA9B4FFFF --gltf -o OUT --dats DATS",
    "export 0x21000005 --textures -o OUT --dats DATS",
    "map -o OUT/a.png --dats DATS",
    "map A9B4 --radius 2 -o OUT/a.png --dats DATS",
    "map 019E --plan -o OUT/a.png --dats DATS",
    "pack MOD -o OUT --dats DATS",
    "schema -o OUT --dats DATS",
    "play --sandbox --headless --seconds 0.1 --dats DATS",
    "play --replay CAPTURE --headless --dats DATS",
    "dump-capture CAPTURE",
    "dump-capture CAPTURE --json",
    "dump-capture CAPTURE --summary",
    "dump-capture CAPTURE --packets",
    "dump-capture LOGIN --objects",
    "plugins",
    "completion bash",
)
SERVERS = {"browse": "benchmarks.browse", "sandbox": "play --sandbox"}
"""Commands that run until they are stopped, and what times them instead."""


def expand(line: str, dats: Path, scratch: Path) -> list[str]:
    if "MOD" in line and not (scratch / f"mod-{dats.name}").exists():
        with open_dats(dats) as opened:
            mirrored_images(opened, scratch / f"mod-{dats.name}", 10)
    paths = {"DATS": dats, "OUT": scratch / "out", "MOD": scratch / f"mod-{dats.name}", "CAPTURE": CAPTURE}
    names = paths | {"LOGIN": LOGIN, "GOLDEN": ROOT / "fixtures" / "golden", "BIG_LAYOUT": f"{BIG_LAYOUT:08X}"}
    words = (word.partition("/") for word in line.split())
    return [*ACDREAM, *(f"{names.get(first, first)}{slash}{rest}" for first, slash, rest in words)]


def measure(command: list[str], scratch: Path, runs: int) -> tuple[float, float, float]:
    """Seconds on the clock and of CPU, and megabytes. Short commands are run more often, to even out the noise."""

    def clear() -> None:
        shutil.rmtree(scratch / "out", ignore_errors=True)

    clear()
    status = int("diff" in command and "--mod" in command)
    if "find" in command or "refs" in command:
        best(command, 1)  # Fills the search cache.
    memory, first = peak_memory(command), best(command, 1, clear, status)
    more = runs * (3 if first.clock < 0.3 else 1) - 1
    return *map(min, first, best(command, more, clear, status) if more else first), memory / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="where the set is, or is to be built")
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--only", default="", metavar="TEXT", help="only command lines that contain this")
    parser.add_argument("--small", action="store_true", help="only the sample")
    arguments = parser.parse_args()
    sets = [SAMPLE_FOLDER, *([] if arguments.small else [ensure(arguments.folder)])]
    compile_packages()
    print(f"{'':<66}{'The sample':>22}{'Retail-sized':>22}\n{'':<66}" + f"{'clock s':>8}{'CPU s':>8}{'MB':>6}" * 2)
    with scratch_folder() as scratch:
        rows = {"An empty Typer command": [EMPTY]}
        for line in filter(lambda line: arguments.only in line, COMMAND_LINES):
            rows[line.removesuffix(" --dats DATS")] = [
                None if dats == SAMPLE_FOLDER and "BIG_LAYOUT" in line else expand(line, dats, scratch)
                for dats in (sets if "DATS" in line else sets[:1])
            ]
        for label, commands in rows.items():
            figures = [command and measure(command, scratch, arguments.runs) for command in commands]
            cells = ["{:>8.3f}{:>8.3f}{:>6.0f}".format(*each) if each else " " * 22 for each in figures]
            print(f"{label:<66}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
