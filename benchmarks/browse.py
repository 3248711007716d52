"""Times `acdream browse` on a retail-sized set: `python -m benchmarks.browse [FOLDER] [--records N]`.

The server is a new process, asked over loopback, with the files in the system's cache. Each record is asked for once
and the search cache starts empty. CPU time is the server's, on Linux only; other work hardly changes it.
"""

import argparse
import http.client
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.support.processes import compile_packages, scratch_folder
from benchmarks.support.retail_sized import ensure
from importer.dat import open_dats
from importer.ids import format_id
from importer.records.registry import RECORD_TYPES
from importer.toolkit.lookup import Selection

_OTHER_PAGES = (
    "/gallery?type=RenderSurface",
    "/gallery?dat=portal",
    "/gallery?type=EnvCell",
    "/gallery/tiles?dat=portal&start=70000",
    "/search?q=slot",
    "/record/0x06000010/used-by",
    "/record/0x08000010/used-by",
    "/map",
    "/map/1/0/0.png",
    "/map/2/1/1.png",
)


def _cpu_seconds(pid: int) -> float:
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def _timed(connection: http.client.HTTPConnection, pid: int, path: str) -> tuple[float, float]:
    start, cpu = time.perf_counter(), _cpu_seconds(pid)
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise SystemExit(f"{path} gave status {response.status}")
    return time.perf_counter() - start, _cpu_seconds(pid) - cpu


def _report(label: str, timings: list[tuple[float, float]]) -> None:
    figures = [1000 * summary(column) for column in zip(*timings, strict=True) for summary in (median, max)]
    print(f"{label:<44}" + "".join(f"{figure:>12.0f}" for figure in figures), flush=True)


def _record_urls(folder: Path, count: int) -> dict[str, list[str]]:
    """For each type, seeded random records and the largest."""
    chance, urls = random.Random(1), {}
    with open_dats(folder) as dats:
        for record_type in RECORD_TYPES:
            first, last = (0xA0000000, 0xAFFFFFFF) if record_type.dat == "cell" else (0, 0xFFFFFFFF)
            if records := list(Selection(record_type.dat, record_type, first, last).records(dats)):
                largest = max(records, key=lambda stored: stored.entry.size)
                chosen = dict.fromkeys([*chance.sample(records, min(count, len(records))), largest])
                urls[record_type.name] = [f"/record/{format_id(each.id)}?dat={each.file.kind}" for each in chosen]
    return urls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where the set is, or is to be built")
    parser.add_argument("--records", type=int, default=20, help="how many of each type")
    arguments = parser.parse_args()
    folder = ensure(arguments.folder)
    compile_packages()
    urls = _record_urls(folder, arguments.records)
    print(f"{'ms':<44}{'wall median':>12}{'wall worst':>12}{'CPU median':>12}{'CPU worst':>12}")
    command = [sys.executable, "-m", "acdream_cli", "browse", "--no-open", "--port", "0", "--dats", str(folder)]
    start = time.perf_counter()
    with (
        scratch_folder(),
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
    ):
        try:
            assert server.stdout
            connection = http.client.HTTPConnection(urlsplit(server.stdout.readline()).netloc)
            _timed(connection, server.pid, "/")
            _report("start to first page (target 1000)", [(time.perf_counter() - start, _cpu_seconds(server.pid))])
            every = []
            for name, paths in urls.items():
                every += (timings := [_timed(connection, server.pid, path) for path in paths])
                _report(f"  {name}", timings)
            _report(f"{len(every)} record pages (target 100)", every)
            for path in _OTHER_PAGES:
                _report(path, [_timed(connection, server.pid, path)])
            for name in "RenderSurface", "Setup":
                paths = [url.replace("?", "/thumbnail.png?") for url in urls[name]]
                _report(f"{name} thumbnails", [_timed(connection, server.pid, path) for path in paths])
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
