"""The selection bracket: four corners round the selected object, with its name above."""

from functools import cached_property

from PIL import Image, ImageDraw

from client.render.overlay import OverlayImage
from client.world.picking import Bracket
from importer.widgets.assets import Assets
from importer.widgets.canvas import text_plate

_GOLD = 0xFFFFDC78
_PADDING = 6, 2
_ARM = 12


class BracketPainter:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._label: tuple[str, Image.Image] | None = None

    def sprites(self, bracket: Bracket, screen: tuple[int, int]) -> list[OverlayImage]:
        """Kept on the screen, so that an object close by, or half out of view, still shows its name."""
        label = self._label_for(bracket.name)
        left, right = (min(max(x, 0), screen[0] - _ARM) for x in (bracket.left - _ARM / 2, bracket.right - _ARM / 2))
        top, bottom = (
            min(max(y, label.height), screen[1] - _ARM) for y in (bracket.top - _ARM / 2, bracket.bottom - _ARM / 2)
        )
        places = (left, top), (left, bottom), (right, bottom), (right, top)
        corners = [OverlayImage(("corner", turn), 0, self._corners[turn], *place) for turn, place in enumerate(places)]
        label_x = min(max((left + right + _ARM - label.width) // 2, 0), screen[0] - label.width)
        return [*corners, OverlayImage(("name", bracket.name), 0, label, label_x, top - label.height)]

    @cached_property
    def _corners(self) -> list[Image.Image]:
        corner = Image.new("RGBA", (_ARM, _ARM))
        end = _ARM - 1
        outline = [(0, 0), (end, 0), (end, 3), (3, 3), (3, end), (0, end)]
        ImageDraw.Draw(corner).polygon(outline, fill=f"#{_GOLD & 0xFFFFFF:06X}", outline="black")
        return [corner.rotate(90 * turn) for turn in range(4)]

    def _label_for(self, name: str) -> Image.Image:
        if self._label is None or self._label[0] != name:
            typeface = self._assets.typeface()
            text = typeface.draw(name[:100], _GOLD)
            image = text_plate((text.width + 2 * _PADDING[0], text.height + 2 * _PADDING[1]))
            image.alpha_composite(text, _PADDING)
            self._label = name, image
        return self._label[1]
