"""`acdream map`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from acdream_cli.common.options import (
    DatsOption,
    JsonOption,
    ModOption,
    SampleOption,
    choose_dats,
    parse_size,
    require_png,
)
from acdream_cli.common.output import print_json, print_lines
from acdream_cli.common.saving import note_missing, save_picture
from importer.dat import DatSet
from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id, parse_id
from importer.missing import listing_missing

if TYPE_CHECKING:
    from PIL.Image import Image

_REGION_SIZE = 1024, 1024


def command(
    place: Annotated[
        str | None, typer.Argument(metavar="[LANDBLOCK]", help="A9B4, any id in that landblock, or 42.1N,33.6E.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.png", help="The default is map.png or map-A9B4.png.")
    ] = None,
    radius: Annotated[
        int | None, typer.Option("--radius", min=0, max=254, metavar="N", help="Take in N landblocks on each side.")
    ] = None,
    plan: Annotated[bool, typer.Option("--plan", help="Draw the indoor cells, even if it is no dungeon.")] = False,
    below: Annotated[
        float | None, typer.Option("--below", metavar="METRES", help="Leave out of a plan the floors from this z up.")
    ] = None,
    size: Annotated[str | None, typer.Option("--size", metavar="WxH", help="Of the picture.")] = None,
    bare: Annotated[bool, typer.Option("--bare", help="Leave out the grid and the labels.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an exported or edited picture.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw all Dereth, a region or a dungeon's floor plan, north up.

    The whole world has a pixel for every 24 metres. Close up, the map shows the ground's textures, buildings and
    trees. Landblocks that the dats lack are dark. Needs no OpenGL.

    \b
    Example:
      acdream map -o dereth.png
      acdream map 42.1N,33.6E --radius 2 -o holtburg.png
      acdream map 019E --below 0 -o cellars.png
    """
    if output is not None:
        require_png(output)
    plan = plan or below is not None
    if place is None and (plan or radius is not None):
        raise AcdreamError("--radius, --plan and --below need a landblock")
    if plan and radius is not None:
        raise AcdreamError("A floor plan is of one landblock, so give --radius, or else --plan or --below")
    if below is not None and math.isnan(below):
        raise AcdreamError("--below must be an ordinary number")
    pixels, block = None if size is None else parse_size(size), None if place is None else _block_of(place)
    with choose_dats(dats, sample, mods) as dat_set, listing_missing() as missing:
        if block is not None and (plan or (radius is None and _is_dungeon(dat_set, block))):
            image, facts = _floor_plan(dat_set, block, below, pixels, bare)
        else:
            image, facts = _outdoors(dat_set, block, radius or 0, pixels, bare)
    path = output or Path("map.png" if block is None else f"map-{block:04X}.png")
    save_picture(path, image, force=force, chosen=output is not None)
    note_missing(missing)
    if as_json:
        print_json({"file": str(path), "size": image.size, "missing": list(map(format_id, missing))} | facts)
    else:
        print_lines([[f"{path}  {image.width}x{image.height}, {facts['metres_per_pixel']:.3g} m a pixel"]])


def _block_of(text: str) -> int:
    from importer.scene.coordinates import BLOCKS_PER_SIDE, parse_map_coordinates

    if on_map := parse_map_coordinates(text):
        return on_map[0] >> 16
    if (number := parse_id(text)) is None:
        raise AcdreamError(f"{text!r} is not a landblock. Give one such as A9B4, a cell in it, or 42.1N,33.6E")
    block = number if len(text.strip().lower().removeprefix("0x")) <= 4 else number >> 16
    if max(divmod(block, 256)) >= BLOCKS_PER_SIDE:
        raise AcdreamError(f"0x{block:04X} is off the map, whose last landblock is 0xFEFE")
    return block


def _is_dungeon(dats: DatSet, block: int) -> bool:
    """Whether it has cells but no building, as ACE tells a dungeon that may have open land above it."""
    from importer.records.cell import LandBlock, LandBlockInfo

    if dats.file("cell").ids(block << 16 | 0x100, block << 16 | 0xFFFD):
        info = dats.get(LandBlockInfo, block << 16 | 0xFFFE)
        return not (info and info.buildings)
    if dats.get(LandBlock, block << 16 | 0xFFFF) is None:
        raise MissingRecordError(f"The dats in {dats.folder} have no landblock 0x{block:04X}")
    return False


def _floor_plan(
    dats: DatSet, block: int, below: float | None, size: tuple[int, int] | None, bare: bool
) -> "tuple[Image, dict[str, Any]]":
    from importer.pictures.floor_plan import FloorPlan

    plan = FloorPlan(dats, block, math.inf if below is None else below)
    area = plan.area(size)
    facts = {"kind": "plan", "west": area.west, "north": area.north, "metres_per_pixel": area.metres_per_pixel}
    return plan.draw(size, labelled=not bare), facts | {"cells": len(plan.cells)}


def _outdoors(
    dats: DatSet, block: int | None, radius: int, size: tuple[int, int] | None, bare: bool
) -> "tuple[Image, dict[str, Any]]":
    from importer.pictures.world_map import DerethMap, MapArea, add_coordinates

    area = MapArea.world(size) if block is None else MapArea.around_block(block, radius, size or _REGION_SIZE)
    image = DerethMap(dats).draw(area)
    if not bare:
        add_coordinates(image, area)
    kind = "world" if block is None else "region"
    return image, {"kind": kind, "west": area.west, "north": area.north, "metres_per_pixel": area.metres_per_pixel}
