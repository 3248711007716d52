"""The map, with the player's marker and coordinates."""

from client.panels.common.tabbed import TabbedPanel
from client.panels.controller import Needed
from client.panels.placement import PANEL_HOST, Page
from importer.scene.coordinates import format_map_coordinates, is_indoors, map_coordinates
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.text import Text

# The pixels of the picture at which the world's edges lie.
_WEST, _EAST, _NORTH, _SOUTH = range(0x1000004E, 0x10000052)
_TENTHS_ACROSS = 2048
_HOUSE_TAB = 0x100001F4


class WorldMap(TabbedPanel):
    name = "map"
    places = (Page(PANEL_HOST, 0x1000018C),)
    first_page = 0x100001F6
    unused = (_HOUSE_TAB,)

    close_button = Needed(0x100001F5, Button)
    picture = Needed(0x100001EC, Widget)
    marker = Needed(0x100001ED, Widget)
    coordinates = Needed(0x100001EF, Text)

    def update(self, now: float) -> None:
        position = self.ui.world.position if self.ui.world else None
        # A dungeon's landblock says nothing of where its entrance is.
        if position is None or is_indoors(position.cell):
            self.marker.visible, self.coordinates.text = False, "Indoors" if position else ""
            return
        self.coordinates.text = format_map_coordinates(position.cell, position.origin)
        north, east = map_coordinates(position.cell, position.origin)
        x, y = self._pixel(_WEST, _EAST, 1024 + 10 * east), self._pixel(_NORTH, _SOUTH, 1023 - 10 * north)
        self.marker.move(x - self.marker.width // 2, y - self.marker.height // 2)
        self.marker.visible = True

    def _pixel(self, near_edge: int, far_edge: int, tenths: float) -> int:
        near: int = self.picture.get(near_edge, 0)
        return near + int((self.picture.get(far_edge, 0) - near + 1) * tenths / _TENTHS_ACROSS)
