"""Runs benchmarks by name, or all of them: `python -m benchmarks [NAME...] [--dats FOLDER]`.

Each runs in a process of its own. `python -m benchmarks.NAME` takes that benchmark's further options.
"""

import argparse
import ast
import subprocess
import sys
from pathlib import Path

_TAKE_DATS = "browse", "commands", "diff", "library", "map", "mods", "targets"


def main() -> None:
    sources = {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}
    summaries = [f"{name:<10}{ast.get_docstring(ast.parse(text)).splitlines()[0]}" for name, text in sources.items()]
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="\n".join(summaries), formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--dats", metavar="FOLDER", help="where the retail-sized set is, or is to be built")
    parser.add_argument("--recording", metavar="FILE", help="for replay, which is otherwise left out")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(sources):
        parser.error(f"there is no benchmark called {min(unknown)}")
    inputs = dict.fromkeys(_TAKE_DATS, arguments.dats) | dict.fromkeys(("capture", "replay"), arguments.recording)
    failed = []
    for name in arguments.names or [name for name in sources if name != "replay" or arguments.recording]:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *filter(None, [inputs.get(name)])]).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
