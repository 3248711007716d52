"""What watching a mod of 1,000 files costs a frame, and how many frames pass before a save is taken in."""

import tempfile
import time
from pathlib import Path
from statistics import mean

from importer.dat import open_dats
from importer.mods import Mod
from importer.mods.watch import ModWatcher
from importer.sample import SAMPLE_FOLDER


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{0x0A00F000 + number:08X}.bin") for number in range(1000)]
        with open_dats(SAMPLE_FOLDER) as dats:
            wave = dats.raw(dats.file("portal").ids(0x0A000000, 0x0AFFFFFF)[0])[4:]
        for file in files:
            file.write_bytes(int(file.stem, 16).to_bytes(4, "little") + wave)
        watcher, costs = ModWatcher(open_dats(SAMPLE_FOLDER, [Mod(folder)])), []
        for frame in range(720):
            began = time.process_time()
            watcher.poll(frame / 60)
            costs.append(1000 * (time.process_time() - began))
        print(f"idle: {mean(costs[120:]):.2f} ms of CPU a frame, {max(costs[120:]):.2f} ms at most")
        files[0].unlink()
        frames = next(number for number in range(1, 600) if watcher.poll((719 + number) / 60))
        print(f"a change is taken in after {frames} frames at 60 a second")


if __name__ == "__main__":
    main()
