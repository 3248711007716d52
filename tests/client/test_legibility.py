"""What a new player must be able to read, recognise and find."""

import numpy as np
import pytest
from PIL import Image

from client.app.bracket import BracketPainter
from client.panels.chat.channels import color_of
from client.sandbox.world import catalog
from importer.dat.images import load_image
from importer.layout import Layouts
from importer.records.clothing import ClothingTable
from importer.records.palette import Palette
from importer.records.surface import PalSet
from importer.widgets.assets import Assets
from tests.support.ui.panel_steps import visit

CHAT_BACKGROUND = 0x20, 0x20, 0x24


def contrast(light, dark):
    """As WCAG defines it."""
    levels = np.array([light, dark]) / 255
    high, low = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)
    return (high + 0.05) / (low + 0.05)


def rgb(color):
    return np.array(list(color.to_bytes(4)[1:]))


def test_every_kind_of_chat_stands_out():
    assert min(contrast(rgb(color_of(kind)), CHAT_BACKGROUND) for kind in range(40)) > 5.5


def test_a_name_label_stands_out_against_white(sample):
    label = BracketPainter(Assets(Layouts(sample)))._label_for("Wren")
    pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", label.size, "white"), label))[2:-2, 4:-4, :3]
    assert contrast(pixels.max(axis=(0, 1)), np.median(pixels, axis=(0, 1))) > 7


def assert_icon_shows(dats, icon_id, palette_id, start, length):
    """The icon's median colour and the dye, with brightness taken out."""
    pixels = np.asarray(load_image(dats, icon_id).convert("RGBA")).reshape(-1, 4)
    drawn = np.median(pixels[(pixels[:, 3] == 255) & (pixels[:, :3].min(axis=1) < 255)][:, :3], axis=0)
    dye = rgb(dats.load(Palette, palette_id).colors[start + length * 2 // 3])
    assert drawn / drawn.sum() == pytest.approx(dye / dye.sum(), abs=0.07), hex(icon_id)


def test_the_sandboxs_clothes_have_the_colours_of_their_icons(sample):
    for garment in *catalog.STARTING_WORN, catalog.CAP:
        for outfit in garment.worn.values():
            palette_id, start, length = outfit.palettes[0]
            assert_icon_shows(sample, garment.icon, palette_id, start * 8, length * 8)


def test_every_dye_of_a_new_characters_clothes_has_its_icon(sample):
    for table_id in sample.ids(ClothingTable):
        for dye in sample.load(ClothingTable, table_id).palettes.values():
            (tint,) = dye.sub_palettes
            assert_icon_shows(sample, dye.icon_id, sample.load(PalSet, tint.pal_set_id).palette_ids[0], *tint.ranges[0])


def test_the_grocer_sells_food(sample):
    _, shop = visit(sample, 0x7A9B405C, "vendor")
    assert {"Bread", "Apple"} <= {ware.name for ware in shop.wares.objects if ware}
