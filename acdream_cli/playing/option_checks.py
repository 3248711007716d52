"""Which of `acdream play`'s options go together."""

from collections.abc import Mapping
from pathlib import Path

import typer

from importer.errors import AcdreamError


def refuse_stray_words(context: typer.Context, has_password: bool) -> None:
    """Typer's own complaint would repeat them, and they may be the rest of a password."""
    if not context.args:
        return
    if has_password or not context.args[0].startswith("-"):
        context.fail("play takes only the options in its help; put quotes round a name or password that has spaces")
    from difflib import get_close_matches

    unknown = context.args[0].partition("=")[0]
    close = get_close_matches(unknown, [name for option in context.command.params for name in option.opts], 1)
    context.fail(f"No such option: {unknown}" + "".join(f". Did you mean {name}?" for name in close))


def check_replay_options(
    replay: Path | None, speed: float | None, as_json: bool, headless: bool, live_options: Mapping[str, object]
) -> None:
    if replay is not None and (given := first_given(live_options)):
        raise AcdreamError(f"{given} cannot be used with --replay, which only watches a recording")
    if as_json and (replay is None or not headless):
        raise AcdreamError("--json is only for --replay with --headless")
    if speed is not None and (replay is None or headless):
        raise AcdreamError("--speed is only for --replay in a window; with --headless a replay runs as fast as it can")
    if speed is not None and not 0.1 <= speed <= 64:
        raise AcdreamError("--speed must be from 0.1 to 64")


def first_given(options: Mapping[str, object]) -> str | None:
    return next((name for name, value in options.items() if value is not None and value is not False), None)


def check_destination(connect: bool, sandbox: bool, server: str | None, direct: str | None) -> None:
    """`direct` is an option that skips the connect screen, if one was given."""
    if connect and direct:
        raise AcdreamError(f"--connect cannot be used with {direct}, which skips the connect screen")
    if sandbox and server is not None:
        raise AcdreamError("Give --sandbox or --server, not both")
