"""Gathers the records of the sample's world."""

from collections.abc import Iterable
from typing import Any

from importer.sample.world.chess import add_chess_board
from importer.sample.world.clothing import add_clothing
from importer.sample.world.creatures import add_creatures
from importer.sample.world.dungeon import add_dungeon
from importer.sample.world.effects import add_effect_tables
from importer.sample.world.fixtures import add_fixtures
from importer.sample.world.house_objects import add_housing
from importer.sample.world.items import add_items
from importer.sample.world.kit.library import Library
from importer.sample.world.region import add_region
from importer.sample.world.sounds import add_sound_tables
from importer.sample.world.terrain import add_land
from importer.sample.world.town import add_town


def records() -> Iterable[tuple[int, Any]]:
    library = Library()
    add_region(library)
    add_land(library, built_on=add_town(library))
    for add in add_dungeon, add_fixtures, add_items, add_clothing, add_creatures, add_sound_tables, add_effect_tables:
        add(library)
    with library.since_release(2):
        add_housing(library)
        add_chess_board(library)
    return library.records
