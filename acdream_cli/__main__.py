"""The `acdream` process, which `python -m acdream_cli` also starts."""

import gc
import io
import os
import sys


def main() -> None:
    # Importing and decoding make many objects and few cycles; at its default threshold the collector rescans them.
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    from acdream_cli.main import run

    if sys.argv[1:2] in (["play"], ["sandbox"]):  # These run for hours, so their garbage must not wait.
        gc.set_threshold(*usual)
    else:  # Our matrices are too small to gain from the threads that numpy would start, a fifth of its import time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    for name in "stdout", "stderr":
        # A launcher, or pythonw, may start us with neither.
        stream = getattr(sys, name) or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # Spares the interpreter a last collection.
    sys.exit(status)


def play() -> None:
    """`acdream-play`, for launchers, which pass no subcommand."""
    sys.argv.insert(1, "play")
    main()


if __name__ == "__main__":
    main()
