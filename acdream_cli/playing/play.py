"""`acdream play`: the game, on a server or on the sandbox."""

import math
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.options import (
    DatsOption,
    ModOption,
    SampleOption,
    choose_dats,
    is_sample,
    parse_size,
    require_png,
)
from acdream_cli.common.output import note
from acdream_cli.common.saving import check_not_exported, note_missing
from acdream_cli.playing.option_checks import check_destination, check_replay_options, first_given, refuse_stray_words
from importer.errors import AcdreamError
from importer.files import growing, protect, write_atomically
from importer.missing import listing_missing

# Here -h is the server, as launchers have it. Unknown words are left to `refuse_stray_words`.
CONTEXT_SETTINGS = {"help_option_names": ["--help"], "allow_extra_args": True, "ignore_unknown_options": True}


def command(
    context: typer.Context,
    server: Annotated[
        str | None,
        typer.Option("--server", "-h", metavar="HOST[:PORT]", help="Go straight to this ACE server."),
    ] = None,
    sandbox: Annotated[bool, typer.Option("--sandbox", help="Go straight to the built-in sandbox.")] = False,
    connect: Annotated[bool, typer.Option("--connect", help="Show the connect screen, even with the sample.")] = False,
    port: Annotated[str | None, typer.Option("-p", metavar="PORT", help="For launchers. The server's port.")] = None,
    account: Annotated[
        str | None,
        typer.Option("--account", "-a", metavar="NAME", help="The account there. Launchers may give NAME:PASSWORD."),
    ] = None,
    character: Annotated[str | None, typer.Option(metavar="NAME", help="Enter the world as this character.")] = None,
    password: Annotated[
        str | None, typer.Option("-v", metavar="PASSWORD", help="For launchers. Others can see it: prefer the prompt.")
    ] = None,
    read_only: Annotated[
        str | None, typer.Option("-rodat", metavar="on|off", help="For launchers. The dats are never written to.")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Where to start on the sandbox: a cell or map coordinates.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Open no window, and print the chat.")] = False,
    script: Annotated[Path | None, typer.Option(metavar="FILE.py", help="Play by this script, then quit.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0, metavar="N", help="Quit after this long in the game.")] = None,
    screenshot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Save a picture on quitting.")] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The window's or picture's size. At first it is 1280x720.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE.pcap", help="Save the traffic, password masked.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --record replace a file, if the run ends well.")] = False,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE.pcap", help="Watch a recording. Nothing is sent anywhere.")
    ] = None,
    speed: Annotated[float | None, typer.Option(metavar="X", help="How fast --replay starts: 0.1 to 64.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="With --replay --headless: print the final state, not the chat.")
    ] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Log input, picks, uses and their results.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
) -> None:
    """Play on an ACE server, or on a small built-in sandbox; or watch a recording.

    With your own dats it starts at the connect screen. With the sample, or with --headless, --script, --seconds,
    --screenshot or --at, it starts on the sandbox. With --server, the password is taken from ACDREAM_PASSWORD or the
    system keyring, or asked for.

    \b
    Example:
      acdream play
      acdream play --server play.example.org:9000 --account me
      acdream play --headless --seconds 3 --screenshot town.png
      acdream play --headless --script docs/examples/wield.py
      acdream play --replay evening.pcap --speed 2
    """
    from acdream_cli.playing import session_run
    from acdream_cli.playing.connecting import GDLE_NOTE, join_port, sandbox_session, server_session, split_account
    from client.scripting.runner import load_script

    gdle_form = password is None and ":" in (account or "")
    refuse_stray_words(context, gdle_form or password is not None)
    live_options = {
        "--server": server, "-p": port, "--account": account, "--character": character, "-v": password,
        "-rodat": read_only, "--at": at, "--script": script, "--record": record, "--sandbox": sandbox,
    }  # fmt: skip
    check_replay_options(replay, speed, as_json, headless, live_options)
    direct = first_given({
        "--server": server, "--sandbox": sandbox, "--replay": replay, "--headless": headless, "--script": script,
        "--seconds": seconds, "--screenshot": screenshot, "--at": at,
    })  # fmt: skip
    check_destination(connect, sandbox, server, direct)
    if account and gdle_form:
        account, password = split_account(account)
    server = join_port(server, port)
    if read_only is not None and read_only.lower() not in ("on", "off"):
        raise AcdreamError("-rodat is followed by on or off")
    if force and record is None:
        raise AcdreamError("--force is only for --record")
    if size is not None and headless and screenshot is None:
        raise AcdreamError("With --headless, --size is that of the picture: add --screenshot")
    if seconds is not None and math.isnan(seconds):
        raise AcdreamError("--seconds must be an ordinary number")
    if server is not None and at is not None:
        raise AcdreamError("--at works only on the sandbox: a server decides where a character is")
    if server is None and password is not None:
        raise AcdreamError("A password was given but no server; name one with --server")
    code = load_script(protect(script)) if script else None
    replay = replay and protect(replay)
    frame_size = None if size is None else parse_size(size)
    if screenshot:
        require_png(screenshot)
        check_not_exported(screenshot)
        if record and record.resolve() == screenshot.resolve():
            raise AcdreamError(f"--record and --screenshot both name {record}")
        # A character arrives hidden, and the server shows it a moment later.
        seconds = 0.5 if headless and seconds is None and not (code or replay) else seconds
    with ExitStack() as stack:
        stack.enter_context(session_run.logging_to_stderr(trace))
        stack.enter_context(session_run.terminating_like_ctrl_c())
        dat_set = stack.enter_context(
            choose_dats(dats, sample, mods, sample_as_last_resort=server is None, watched=True)
        )
        if replay:
            from acdream_cli.playing.replaying import run_replay

            raise typer.Exit(
                run_replay(dat_set, replay, speed or 1.0, seconds, screenshot, frame_size, headless, as_json)
            )
        record = record and stack.enter_context(growing(record, force=force))
        if connect or not (direct or is_sample(dat_set)):
            from acdream_cli.playing.lobby import run_lobby

            return run_lobby(dat_set, frame_size, account, character, record)
        if gdle_form:
            note(GDLE_NOTE)
        if server is None:
            session = stack.enter_context(sandbox_session(dat_set, account, at, record))
        else:
            session = stack.enter_context(server_session(dat_set, server, account, password, record))
            stack.callback(session_run.announce_log_off, session)
        frontend = None
        missing = stack.enter_context(listing_missing()) if screenshot else {}
        if screenshot or not headless:
            from client.app.frontend import open_frontend

            frontend = stack.enter_context(open_frontend(dat_set, session, frame_size, windowed=not headless))
        run = session_run.SessionRun(session, frontend.pump if frontend else session.pump, seconds)
        if headless:
            session_run.print_chat(session)
        if headless or code:
            main = partial(run.unattended, character, code)
        else:
            assert frontend
            frontend.outlive_faults()
            main = partial(run.attended, character, enter_only_character=server is None)
        status = frontend.run(main) if frontend else main()
        if frontend and screenshot:
            from importer.golden.pictures import png_bytes

            write_atomically(screenshot, png_bytes(frontend.screenshot()))
            note_missing(missing)
    raise typer.Exit(status)
