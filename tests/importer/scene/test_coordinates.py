"""Cell ids, map coordinates and places as users type them."""

import pytest

from importer.errors import AcdreamError
from importer.scene import coordinates
from importer.scene.places import locate
from importer.scene.terrain.landscape import Landscape
from tests.support.world.toy_world import ROOM, ToyWorld


def test_cell_ids():
    assert coordinates.outdoor_position(0xA9B40100, (84, 7.1, 0))[0] == 0xA9B40019
    assert coordinates.outdoor_position(0xA9B40001, (191.9, 191.9, 0))[0] == 0xA9B40040
    assert coordinates.outdoor_position(0xA9B40001, (193, -1, 5)) == (0xAAB30008, (1, 191, 5))
    assert coordinates.outdoor_position(0x00FE0001, (-5, 200, 0))[0] == 0x00FE0008


def test_map_coordinates():
    assert coordinates.format_map_coordinates(0xA9B40019, (84, 7.1, 94)) == "42.1N, 33.6E"
    assert coordinates.parse_map_coordinates("42.1n 33.6e")[0] == 0xA9B40019
    assert coordinates.format_map_coordinates(*coordinates.parse_map_coordinates("3.5S, 90W")) == "3.5S, 90.0W"
    with pytest.raises(AcdreamError, match="off the map"):
        coordinates.parse_map_coordinates("200N,1E")


def test_places_as_people_type_them(tmp_path):
    with ToyWorld().open(tmp_path) as dats:
        landscape = Landscape(dats)
        assert locate(landscape, "1020") == (0x10200025, (96, 96, 10), None)
        assert locate(landscape, "0x10200002") == (0x10200002, (12, 36, 10), None)
        assert locate(landscape, "0x10200101").point == (95, 95, 7)
        assert locate(landscape, "0x10200100 [91 92 10] 0 0 0 1") == (ROOM, (91, 92, 10), 180)
        assert locate(landscape, "0x10200001 30 5 0").point == (30, 5, 10)
        complaints = {
            "": "not a place",
            "1020 1 2": "not a place",
            "1020 1 2 nan": "not a place",
            "10200050": "no cell",
        }
        for text, complaint in (complaints | {"10200105": "no indoor cell", "1N,1E": "no landblock"}).items():
            with pytest.raises(AcdreamError, match=complaint):
                locate(landscape, text)
