"""The sample UI is whole: it is stored as retail stores it, and everything that it refers to exists."""

import numpy as np
import pytest

from client.sandbox.world import catalog
from client.sandbox.world.weenies import Weenie
from importer.dat.images import load_image
from importer.dat.strings import resolve_string
from importer.layout import Layouts
from importer.records.font import Font
from importer.records.image import RenderSurface
from importer.records.layout import LayoutDesc
from importer.records.properties import PropertyKind
from importer.records.skills import SkillTable
from importer.records.spells import SpellTable
from importer.sample.ui.assemble import Assembler
from importer.sample.ui.vocabulary import FIELD, LayoutSource


@pytest.mark.parametrize(
    ("element_id", "chain", "resolved_type"),
    [
        (0x10000014, [], 6),
        (0x10000012, [(0x2100003E, 0x10000367)], 11),
        (0x10000011, [(0x2100003F, 0x10000372)], 12),
        (0x10000016, [(0x2100003F, 0x10000372)], 12),
        (0x10000019, [(0x21000040, 0x1000047F)], 1),
        (0x1000046F, [(0x21000040, 0x1000047F)], 1),
    ],
)
def test_the_docked_chat_reaches_its_classes_through_retails_bases(sample, element_id, chain, resolved_type):
    element = Layouts(sample).element(0x21000006, 0x1000000E).find(element_id)
    assert [(layer.layout, layer.stored.id) for layer in element.layers[1:]] == chain
    assert (element.raw_type, element.type) == (0 if chain else resolved_type, resolved_type)


def values(properties):
    for item in properties:
        if item.kind in (PropertyKind.ARRAY, PropertyKind.STRUCT):
            yield from values(item.value if item.kind == PropertyKind.ARRAY else item.value.values())
        else:
            yield item


def test_every_base_image_font_and_string_that_a_layout_names_exists(sample):
    layouts = Layouts(sample)
    for layout_id in sample.ids(LayoutDesc):
        layout = layouts.resolve(layout_id)
        assert not layout.problems
        for _, element in (found for root in layout.elements for found in root.walk()):
            for image_ids in element.sprites().values():
                assert all(sample.get(RenderSurface, image_id) for image_id in image_ids if image_id)
            for item in values(item for _, state in element.all_states() for item in state.properties.values()):
                if item.kind == PropertyKind.STRING_INFO:
                    assert resolve_string(sample, item.value)
                elif item.kind == PropertyKind.DATA_ID:
                    assert sample.holder(item.value)


def test_every_item_spell_and_skill_has_an_icon(sample):
    wanted = {thing.icon for thing in vars(catalog).values() if isinstance(thing, Weenie)}
    wanted |= {spell.icon_id for spell in sample.load(SpellTable, SpellTable.ID).spells.values()}
    wanted |= {skill.icon_id for skill in sample.load(SkillTable, SkillTable.ID).skills.values()}
    assert {load_image(sample, icon_id).size for icon_id in wanted} == {(32, 32)}


def test_pure_white_in_an_items_icon_is_only_its_rim(sample):
    pixels = np.pad(load_image(sample, catalog.HELM.icon), ((1, 1), (1, 1), (0, 0)))
    white, clear = (pixels == 255).all(axis=2), pixels[..., 3] == 0
    touches_outside = sum(np.roll(clear, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) > 0
    assert (white & touches_outside).sum() > 0.9 * white.sum() > 50


def test_fonts_cover_latin_1_within_their_line_height(sample):
    printable = {code for code in range(256) if chr(code).isprintable()}
    for font_id in sample.ids(Font):
        font = sample.load(Font, font_id)
        assert {glyph.code for glyph in font.glyphs} >= printable - {ord("µ")}, hex(font_id)
        assert all(0 <= glyph.top <= font.line_height - glyph.height for glyph in font.glyphs)
        assert load_image(sample, font.background).size == load_image(sample, font.foreground).size


def test_two_names_for_one_element_id_are_refused():
    layout = LayoutSource(0x21000099)
    layout.add(FIELD(0x10000001, "One", (0, 0, 1, 1), FIELD(0x10000001, "Another")))
    with pytest.raises(ValueError, match="0x10000001 stands for both"):
        Assembler().layout(layout)
