"""`acdream browse`."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.options import DatsOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note
from importer.errors import AcdreamError

# While one thread searches, another that serves a page waits this long for the GIL after each read or write.
_SWITCH_SECONDS = 0.0005


def command(
    capture: Annotated[
        Path | None, typer.Argument(metavar="[CAPTURE]", help="A pcap or pcapng file to show as a timeline.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port. The default is 9080, if it is free."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the URL.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
) -> None:
    """Explore the dats, and a capture, in your browser.

    Search, galleries, a page for every record, 3D models, the world map and the layout inspector. It is read-only,
    and only this machine can reach it. Ctrl+C stops it.

    \b
    Example:
      acdream browse
      acdream browse session.pcap --mod my-mod
    """
    from client.explorer.server import LOOPBACK, listen, serve
    from client.explorer.site import Site
    from importer.toolkit.lookup import Selection

    if capture:
        _check_capture(capture)
    with choose_dats(dats, sample, mods, watched=True) as dat_set, listen(port) as listener:
        Selection().files(dat_set, lambda error: note(f"Note: {error}"))  # Refuses a folder with no dats.
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"

        def announce() -> None:
            print(url, flush=True)
            note("Press Ctrl+C to stop")
            if not no_open:
                # A browser that runs in the terminal does not return until it is closed.
                threading.Thread(target=_open, args=[url + "capture" * bool(capture)], daemon=True).start()

        sys.setswitchinterval(_SWITCH_SECONDS)
        with suppress(KeyboardInterrupt):
            serve(Site(dat_set, capture), listener, announce)


def _check_capture(path: Path) -> None:
    from client.capture.reader import Capture

    path.stat()
    if not path.is_file():
        raise AcdreamError(f"{path} is not a file. Give one capture here, and a folder of dats with --dats")
    next(iter(Capture(path).packets()), None)


def _open(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        note("No browser could be started; open the URL yourself")
