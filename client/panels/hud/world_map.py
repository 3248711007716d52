"""The map, with the player's coordinates and markers for the player and the house."""

from client.game.housing import APARTMENT
from client.panels.common.tabbed import TabbedPanel
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Page
from importer.scene.coordinates import format_map_coordinates, is_indoors, map_coordinates
from importer.scene.vectors import Vec3
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.text import Text

# The pixels of the picture at which the world's edges lie.
_WEST, _EAST, _NORTH, _SOUTH = range(0x1000004E, 0x10000052)
_TENTHS_ACROSS = 2048


class WorldMap(TabbedPanel):
    name = "map"
    places = (Page(PANEL_HOST, 0x1000018C),)
    first_page = 0x100001F6

    close_button = Needed(0x100001F5, Button)
    picture = Needed(0x100001EC, Widget)
    marker = Needed(0x100001ED, Widget)
    house_marker = Needed(0x100001EE, Widget)
    coordinates = Needed(0x100001EF, Text)

    def open(self) -> None:
        super().open()
        if not self.game.housing.is_known:
            self.game.housing.query()

    def update(self, now: float) -> None:
        house = self.game.housing.house
        self.house_marker.visible = house is not None and house.house_type != APARTMENT
        if house:
            self._put(self.house_marker, house.position.cell, house.position.origin)
        position = self.ui.world.position if self.ui.world else None
        # A dungeon's landblock says nothing of where its entrance is.
        if position is None or is_indoors(position.cell):
            self.marker.visible, self.coordinates.text = False, "Indoors" if position else ""
            return
        self.coordinates.text = format_map_coordinates(position.cell, position.origin)
        self._put(self.marker, position.cell, position.origin)
        self.marker.visible = True

    def _put(self, marker: Widget, cell: int, origin: Vec3) -> None:
        north, east = map_coordinates(cell, origin)
        x, y = self._pixel(_WEST, _EAST, 1024 + 10 * east), self._pixel(_NORTH, _SOUTH, 1023 - 10 * north)
        marker.move(x - marker.width // 2, y - marker.height // 2)

    def _pixel(self, near_edge: int, far_edge: int, tenths: float) -> int:
        near: int = self.picture.get(near_edge, 0)
        return near + int((self.picture.get(far_edge, 0) - near + 1) * tenths / _TENTHS_ACROSS)
