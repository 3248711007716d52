"""The command line: picks a command, imports only that one, and turns errors into exit statuses."""

import errno
import os
import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand

from acdream_cli.common.output import note
from importer.errors import AcdreamError
from importer.files import guarding_inputs

# By heading in the manual, each command and the module that has its `command` function.
COMMANDS = {
    "Layouts": {
        "dump-layout": "layouts.dump_layout",
        "resolve-type": "layouts.resolve_type",
        "probe-slots": "layouts.probe_slots",
        "render": "rendering.render",
        "render-golden": "layouts.render_golden",
        "diff": "layouts.diff",
        "inspect": "layouts.inspect",
    },
    "Dats": {
        name: f"dats.{name}" for name in ("browse", "info", "verify", "ls", "show", "find", "refs", "export", "map")
    },
    "Mods": {"pack": "mods.pack", "schema": "mods.schema"},
    "Playing": {
        "play": "playing.play",
        "sandbox": "playing.sandbox",
        "plugins": "playing.plugins",
        "dump-capture": "captures.dump_capture",
    },
    "Shell": {"completion": "completion"},
}
_MODULES = {name: module for group in COMMANDS.values() for name, module in group.items()}
_ABOUT = "Inspect Asheron's Call dat files and UI layouts, and play on ACE servers."
# Given twice, these read as "both", but the parser would keep only the last.
_SELECTORS = {"--type", "--range", "--dat", "--kind", "--grep", "--element", "--direction", "--on", "--off"}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            if args == ["-h"]:  # `play` takes -h for the server, but alone it can only ask for help.
                args = ["--help"]
            values, _, given = self.make_parser(ctx).parse_args(list(args))
            # An empty path, as an unset shell variable gives, would be read as the current folder.
            for each in given:
                value = values.get(each.name or "")
                if each.type.name == "path" and "" in (value if isinstance(value, list | tuple) else [value]):
                    label = each.metavar if isinstance(each, TyperArgument) else each.opts[0]
                    ctx.fail(f"{label} was given an empty path. For the current folder, write a dot")
            names = [name for option in given if not option.multiple for name in _SELECTORS.intersection(option.opts)]
            if repeated := next((name for name in names if names.count(name) > 1), None):
                ctx.fail(f"{repeated} takes one value. Run the command once for each")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: object) -> list[str]:
        """Our metavars have their own brackets, which newer versions of typer would double."""
        return ["[OPTIONS]", *(str(each.metavar) for each in self.params if isinstance(each, TyperArgument))]


def build_app(wanted: str | None = None) -> typer.Typer:
    """The command line, with just the command `wanted` if there is one by that name, since start-up time counts."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help=_ABOUT, context_settings={"help_option_names": ["-h", "--help"]})(_top_level)
    for name in [wanted] if wanted in _MODULES else _MODULES:
        module = import_module(f"acdream_cli.{_MODULES[name]}")
        app.command(name, cls=_Command, context_settings=getattr(module, "CONTEXT_SETTINGS", None))(module.command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"acdream {version('acdream')}")
        raise typer.Exit


def _top_level(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    """Exists so that Typer keeps subcommands even when only one is loaded."""


def run(arguments: list[str]) -> int:
    """Runs one command line and gives its exit status."""
    try:
        try:
            if os.environ.get("_ACDREAM_COMPLETE"):
                import_module("acdream_cli.completion").answer(build_app)
            with guarding_inputs():
                build_app(arguments[0] if arguments else None)(arguments, prog_name="acdream")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # Typer ends a broken pipe with status 1, which for us would mean that a check failed.
        if not _is_closed_pipe(stop.__context__):
            return int(stop.code or 0)
        _discard_output()
    except AcdreamError as error:
        note("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]))
        return 2
    except OSError as error:
        if not _is_closed_pipe(error):
            note(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
            return 2
        _discard_output()
    return 0


def _is_closed_pipe(error: BaseException | None) -> bool:
    # Windows reports one as an invalid argument.
    codes = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


def _discard_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
