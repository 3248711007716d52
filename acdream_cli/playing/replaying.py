"""`acdream play --replay`: a recording in the window, or run through without one."""

import math
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from acdream_cli.common.output import note, print_json
from acdream_cli.common.saving import note_missing
from acdream_cli.playing import session_run
from client.app import Quit
from client.replay.recording import Recording
from client.replay.session import ReplaySession
from importer.dat import DatSet
from importer.files import write_atomically
from importer.missing import listing_missing

if TYPE_CHECKING:
    from client.app.frontend import Frontend


def run_replay(
    dats: DatSet,
    path: Path,
    speed: float,
    seconds: float | None,
    screenshot: Path | None,
    size: tuple[int, int] | None,
    headless: bool,
    as_json: bool,
) -> int:
    """Gives the exit status, which is 1 if the file is damaged. `seconds` count from entering the world."""
    recording = Recording(path)
    for loss in recording.losses:
        note(loss)
    session = ReplaySession(dats, recording)
    session.speed = speed
    with ExitStack() as stack:
        frontend, missing = None, stack.enter_context(listing_missing()) if screenshot else {}
        if screenshot or not headless:
            from client.app.frontend import open_frontend

            frontend = stack.enter_context(open_frontend(dats, session, size, windowed=not headless))
        if headless and not as_json:
            session_run.print_chat(session)
        if frontend and not headless:
            frontend.outlive_faults()
        session.seek_world()
        if session.game.player is None:
            note(f"{path} has nothing to watch: no character is in the world in it.")
        end = session.position + (math.inf if seconds is None else seconds)
        if frontend and not headless:
            frontend.run(partial(_watch, frontend, session, end))
        else:
            session.seek(end)
        if frontend and screenshot:
            from importer.golden.pictures import png_bytes

            write_atomically(screenshot, png_bytes(frontend.screenshot()))
            note_missing(missing)
    if as_json:
        print_json(session.summary())
    return int(recording.damaged)


def _watch(frontend: "Frontend", session: ReplaySession, end: float) -> None:
    """With no `end` the window stays open after the last message, so that the viewer can go back."""
    with suppress(Quit, KeyboardInterrupt):
        while math.isinf(end) or not (session.position >= end or session.has_ended):
            frontend.pump()
