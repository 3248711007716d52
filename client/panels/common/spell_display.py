"""How a spell is shown wherever it appears: its icon, how long it lasts, and what dragging it carries."""

from typing import NamedTuple

from PIL import Image

from client.game import Game
from importer.records.spells import Spell
from importer.widgets.assets import Assets
from importer.widgets.canvas import Sprite
from importer.widgets.icons import Icon, icon_image, replace_white
from importer.widgets.items import CellContent

_BACKGROUNDS, _OVERLAYS = 0x10000006, 0x10000007
_SELF_TARGETED, _REVERSED, _FELLOWSHIP = 0x8, 0x10, 0x2000
# A formula's first component, its scarab, picks the background. The first six are their own keys.
_HIGHER_SCARABS = {110: 7, 112: 8, 192: 9, 193: 10}
_BOX = 0, 0, 32, 32


class DraggedSpell(NamedTuple):
    spell: int
    bar: int | None = None
    """The spell bar that it was lifted from; None for the spellbook."""


class SpellIcon(Icon):
    """`underlay` is a key of the spell backgrounds, and `effects` and `overlay` are keys of the spell overlays."""

    @classmethod
    def of(cls, spell: Spell | None) -> "SpellIcon":
        if spell is None:
            return cls(0)
        scarab = next(iter(spell.components), 0)
        badge = 4 if spell.flags & _FELLOWSHIP else 3 if spell.flags & _SELF_TARGETED else 0
        tint = 1 if spell.flags & _REVERSED else 2
        return cls(spell.icon_id, badge, _HIGHER_SCARABS.get(scarab, scarab), effects=tint)

    @property
    def is_spell(self) -> bool:
        return True

    def whole(self, assets: Assets) -> Sprite:
        return assets.cached(("spell icon", self), lambda: self._compose(assets))

    bare = whole

    def _compose(self, assets: Assets) -> Image.Image:
        image = Image.new("RGBA", _BOX[2:])
        if background := assets.mapped_sprite(_BACKGROUNDS, self.underlay):
            image.alpha_composite(background.tiled(*_BOX))
        image.alpha_composite(icon_image(assets, self.image))
        if tint := assets.mapped_sprite(_OVERLAYS, self.effects):
            replace_white(image, tint)
        if self.overlay and (badge := assets.mapped_sprite(_OVERLAYS, self.overlay)):
            image.alpha_composite(badge.tiled(*_BOX))
        return image


def spell_cell(game: Game, spell_id: int, bar: int | None, selected: bool) -> CellContent:
    icon = SpellIcon.of(game.magic.spell(spell_id))
    return CellContent(icon, game.magic.name_of(spell_id), DraggedSpell(spell_id, bar), selected)


def countdown(seconds: float | None) -> str:
    if seconds is None or not seconds < 1e9:
        return ""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
