"""The spellbook, the spell bar, components and effects, played against the sandbox."""

from dataclasses import replace

import pytest
from PIL import Image

from client.net import messages as m
from client.panels.common.list_rows import LABEL, VALUE
from client.panels.common.spell_display import SpellIcon
from client.sandbox.world import catalog
from importer.layout.equip import EquipMask
from importer.records.spells import Spell, SpellTable
from importer.widgets.canvas import Sprite
from tests.support.ui.panel_steps import enchant, sent
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

STRENGTH, HEAL, FLAME, FROST, VITAE = 2, 6, 27, 28, 666
TAPER = catalog.TAPER.weenie_class
OUTSIDE = 300, 200


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=(1024, 600))


@pytest.fixture
def mage(player):
    player.game.inventory.wield(next(item.guid for item in player.game.inventory.items() if item.name == "Hazel Wand"))
    player.wait(1)
    assert not player.panel("spell_bar").is_open
    player.perform("toggle_combat")
    player.until(lambda: player.panel("spell_bar").is_open)
    player.wait(1)
    return player


def entry(book, spell):
    return book.spell_list.cells[book.spells.index(spell)]


def test_filters_narrow_the_spellbook_and_the_server_remembers_them(player):
    book = player.open("spellbook")
    assert book.spells == [STRENGTH, HEAL, FLAME]
    player.click(entry(book, HEAL))
    player.check_golden("spellbook", "magic")
    player.click(book.filter_boxes[0x8])
    assert book.spells == [STRENGTH, HEAL] and not book.filter_boxes[0x8].highlighted
    player.click(book.filter_boxes[0x10])
    assert book.spells == [] and not book.forget.enabled
    player.wait(0.2)
    assert player.box.player.sheet.spellbook_filter == 0x3FFF - 0x18


def test_a_spell_is_described_and_is_forgotten_only_after_asking(player):
    book = player.open("spellbook")
    player.click(entry(book, FLAME), "right")
    window, side = player.panel("examine"), player.panel("examine_spell")
    assert (window.title.text, side.school.text, side.mana.text) == ("Flame Bolt I", "War Magic", "Mana: 5")
    assert side.is_open and not (window.item_side.showing or window.creature_side.showing)
    player.check_golden("examine_spell", "examine")
    player.game.select(player.game.player_guid)
    player.wait(0.2)
    assert window.creature_side.showing and not side.is_open
    player.click(book.forget)
    assert not sent(player, m.ForgetSpell)
    player.click(player.panel("dialogs").box.yes)
    player.until(lambda: book.spells == [STRENGTH, HEAL])


def test_spells_are_dragged_onto_along_and_off_the_bar(mage):
    bar, book = mage.panel("spell_bar"), mage.open("spellbook")
    mage.check_golden("spell_bar", "spell_bar")
    first = bar.lists[0]
    mage.drag(first.cells[0], first.cells[2])
    assert mage.game.magic.bars[0] == [STRENGTH, HEAL, FLAME]
    mage.drag(first.cells[0], OUTSIDE)
    mage.click(bar.root.find(0x100005C2))
    mage.drag(entry(book, FLAME), bar.lists[7].cells[5])
    mage.drag(entry(book, HEAL), bar.lists[7].cells[0])
    mage.double_click(entry(book, STRENGTH))
    mage.wait(0.2)
    assert mage.box.player.sheet.spell_bars == [[HEAL, FLAME], *[[]] * 6, [HEAL, FLAME, STRENGTH]]
    assert mage.box.player.sheet.spell_bars == mage.game.magic.bars


def test_casting_by_click_and_by_key(mage):
    bar = mage.panel("spell_bar")
    mage.click(bar.lists[0].cells[2])
    assert bar.spell_name.text == "Flame Bolt I" and not sent(mage, m.CastTargeted)
    mage.click(bar.cast_button)
    assert mage.game.chat.lines[-1].text == "Select a target for Flame Bolt I."
    mage.game.select(catalog.MONSTER.guid)
    mage.perform("attack_middle")
    mage.perform("attack_high")
    mage.perform("attack_middle")
    mage.perform("shortcut_2")
    mage.perform("shortcut_9")
    mage.double_click(bar.lists[0].cells[0])
    me = mage.game.player_guid
    casts = [(cast.spell, cast.target) for cast in sent(mage, m.CastTargeted)]
    assert casts == [(FLAME, catalog.MONSTER.guid), (HEAL, me), (STRENGTH, me), (HEAL, me)]
    mage.perform("power_down")
    assert bar.bar == 7 and bar.lists[7].showing and not bar.cast_button.enabled
    mage.perform("cancel")
    assert bar.is_open
    mage.perform("toggle_combat")
    mage.until(lambda: not bar.is_open)


def test_a_casters_own_spell_is_cast_by_using_it(sample):
    player = ScriptedPanelPlayer(sample)
    wand = player.scripted.wear("Frost Wand", EquipMask.HELD, item_type=0x8000, spell=FROST)
    drudge = player.scripted.create("Drudge", item_type=0x10, object_flags=0x14)
    player.scripted.serve(m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MAGIC))
    player.game.select(drudge)
    player.scripted.take()
    bar = player.panel("spell_bar")
    player.double_click(bar.built_in)
    assert bar.spell_name.text == "Frost Bolt I" and player.scripted.take() == [m.UseWithTarget(wand, drudge)]


def test_a_casting_burns_a_component_and_shows_among_the_effects(mage):
    pouch, lamp = mage.open("components"), mage.panel("indicators").lamps["helpful_spells"]
    tapers, unlit = pouch.rows.row(TAPER), lamp.state
    mage.click(tapers.find(0x1000046B))
    mage.type("75")
    mage.key("enter")
    assert sent(mage, m.SetDesiredComponents) == [m.SetDesiredComponents(TAPER, 75)]
    assert mage.game.objects[mage.game.selected].name == "Prismatic Taper"
    mage.check_golden("components", "magic")
    mage.perform("shortcut_2")
    mage.until(lambda: lamp.state != unlit)
    assert tapers.find(0x1000046A).text == "49"
    mage.click(lamp)
    effects = mage.panel("helpful_spells")
    assert effects.is_open and effects.rows.row(STRENGTH).find(LABEL).text == "Strength Self I"


def test_effects_count_down_and_are_sorted_into_helpful_and_harmful(sample):
    player = ScriptedPanelPlayer(sample)
    enchant(player, STRENGTH, duration=3725.0)
    enchant(player, HEAL, duration=-1.0)
    enchant(player, FROST, duration=20.0)
    enchant(player, VITAE, stat_type=m.EnchantmentType.VITAE.value, stat_value=0.95)
    player.check_golden("indicators", "indicators")
    helpful = player.open("helpful_spells")
    player.click(helpful.rows.row(STRENGTH))
    player.check_golden("effects", "helpful_spells")
    assert [row.find(VALUE).text for row in helpful.list_box.rows] == ["", "1:02:05"]
    player.game.tick(player.game.now + 130)
    player.frame()
    assert helpful.rows.row(STRENGTH).find(VALUE).text == "59:55" and "Adds 10" in helpful.description.text
    player.scripted.serve(m.RemoveEnchantment(STRENGTH, 1))
    player.frame()
    assert "Adds 10" not in helpful.description.text
    assert [row.find(LABEL).text for row in player.open("harmful_spells").list_box.rows] == ["Frost Bolt I"]
    player.check_golden("effects_harmful", "harmful_spells")
    player.click(player.panel("indicators").lamps["vitae"])
    assert "cost you 5%" in player.panel("vitae").text.text
    player.check_golden("vitae", "vitae")


def test_a_spellbook_of_thousands_can_be_scrolled_to_its_end(sample, monkeypatch):
    table = sample.load(SpellTable, SpellTable.ID)
    spells = {key: replace(table.spells[HEAL], name=f"Spell {key}", display_order=key) for key in range(1, 2501)}
    monkeypatch.setattr(table, "spells", spells)
    player = ScriptedPanelPlayer(sample, m.PlayerDescription(spells=dict.fromkeys(spells, 2.0)))
    book = player.open("spellbook")
    player.wheel(book.spell_list, -3000)
    x, y, _, height = book.spell_list.screen_rect
    player.click((x + 100, y + height - 10))
    assert book.chosen == 2500


def test_a_spells_icon_is_layered_by_its_scarab_and_its_flags(sample, monkeypatch):
    assets = ScriptedPanelPlayer(sample).ui.factory.assets

    def patch(color, box=(0, 0, 32, 32)):
        image = Image.new("RGBA", (32, 32))
        image.paste(color, box)
        return Sprite(image)

    layers = {
        (0x10000006, 8): patch("blue"),
        (0x10000007, 1): patch("red"),
        (0x10000007, 4): patch("lime", (0, 0, 1, 1)),
    }
    monkeypatch.setattr(assets, "mapped_sprite", lambda *key: layers.get(key))
    monkeypatch.setattr(assets, "sprite", lambda _: patch("white", (0, 0, 2, 1)))
    spell = Spell("Curse", icon_id=1, flags=0x2018)
    spell.components = [112, 7]
    image = SpellIcon.of(spell).whole(assets).image
    assert [image.getpixel((x, 0))[:3] for x in range(3)] == [(0, 255, 0), (255, 0, 0), (0, 0, 255)]


def test_an_item_that_is_cooling_down_is_veiled_less_and_less(sample):
    player = ScriptedPanelPlayer(sample)
    player.scripted.give("Gem", cooldown_id=7, cooldown_duration=30.0)
    cell = player.cell_of(player.open("inventory").grid, "Gem")
    enchant(player, 0x8007, duration=30.0, stat_type=m.EnchantmentType.COOLDOWN.value)
    tenths = []
    for seconds in 0, 2, 2, 25, 2:
        player.game.tick(player.game.now + seconds)
        player.frame()
        tenths.append(cell.content.cooldown_tenths)
    assert tenths == [10, 10, 9, 1, 0]


def test_the_digits_show_that_the_spell_bar_has_the_number_keys(mage):
    mage.game.shortcuts.set(0, mage.game.inventory.items()[0].guid)
    bar, toolbar = mage.panel("spell_bar"), mage.panel("shortcuts").slots[0].widget
    digits = [bar.lists[0].cells[index].find(0x1000034A) for index in (8, 9)]
    assert [digit.showing for digit in digits] == [True, False] and toolbar.cells[0].content.shortcut_ghosted
    mage.perform("toggle_combat")
    mage.until(lambda: not toolbar.cells[0].content.shortcut_ghosted)
