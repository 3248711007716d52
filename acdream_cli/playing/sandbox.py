"""`acdream sandbox`: the stand-in server on its own."""

from contextlib import suppress
from typing import Annotated

import typer

from acdream_cli.common.options import DatsOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note


def _chance(what: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        min=0, max=1, metavar="CHANCE", help=f"{what} this share of packets."
    )
    return option


def command(
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    patch: Annotated[
        bool, typer.Option("--patch", help="Patch clients whose dats are older, as ACE can. Each --mod is sent too.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65534, help="It and the next are used; 0 picks a free pair.")] = 9000,
    at: Annotated[str | None, typer.Option(metavar="PLACE", help="Start at a cell or map coordinates.")] = None,
    drop: Annotated[float, _chance("Drop")] = 0.0,
    repeat: Annotated[float, _chance("Repeat")] = 0.0,
    reorder: Annotated[float, _chance("Delay")] = 0.0,
    seed: Annotated[int, typer.Option(help="Seeds the mishaps and the dice.")] = 0,
) -> None:
    """Run a small server on this machine only, until Ctrl+C. It makes any account on the spot and saves nothing.

    Example: acdream sandbox --sample --port 9000 --drop 0.1
    """
    from client.sandbox.faults import Faults
    from client.sandbox.server import SandboxServer

    with choose_dats(dats, sample, mods) as chosen:
        server = SandboxServer(chosen, port, start=at, faults=Faults(drop, repeat, reorder), seed=seed)
        server.sandbox.world.patches_dats = patch
        address = f"{server.host}:{server.port}"
        with suppress(KeyboardInterrupt):
            print(address, flush=True)
            note(f"The sandbox is running. Join it, with the same dats: acdream play --server {address} --account NAME")
            server.serve()
