"""Examining, questions, books, combat, magic and shortcuts."""

import pytest

from client.game.magic.spell_formulas import focus_formula, personal_formula
from client.net import messages as m
from importer.layout.equip import EquipMask
from importer.records.spells import Spell
from tests.support.captures import captured
from tests.support.game import PLAYER, Table

HEAL_SELF, FLAME_BOLT = 6, 27


@pytest.fixture
def table(sample):
    table = Table(sample, m.PlayerDescription(spells={HEAL_SELF: 2.0, FLAME_BOLT: 2.0}))
    table.drudge = table.create("Drudge", item_type=m.ItemType.CREATURE, object_flags=0x14)
    return table


def mode(value):
    return m.PrivateUpdateInt(0, m.IntProperty.COMBAT_MODE, value)


def test_a_real_appraisal_in_words(table):
    data = next(data for entry, data in captured("asheron-rs/wield_unwield") if entry.get("event") == "0x00C9")
    table.game.receive(data)
    lines = table.game.appraisals.describe(0x80414B6A)
    assert {"Value: 19,566", "Burden: 75", "Workmanship: 9", "To wield: level 180"} <= set(lines)
    assert "Against slashing: below average (0)" in lines


def test_a_creature_that_resists_appraisal_shows_only_its_health(table):
    table.serve(m.Appraisal(table.drudge, False, creature=m.CreatureProfile(5, 20)))
    assert table.game.appraisals.describe(table.drudge) == ["Health: 25%", "You can tell nothing more about it."]


def test_questions_come_before_pop_ups_and_expire_as_the_server_expects(table):
    dialogs, kind = table.game.dialogs, m.ConfirmationType
    table.serve(m.Popup("Welcome"), m.ConfirmationRequest(kind.FELLOWSHIP, 1, "Wren"))
    table.serve(m.ConfirmationRequest(kind.CRAFT, 2, "Go on?"))
    assert dialogs.current.text.startswith("Wren invites you")
    table.serve(m.ConfirmationDone(kind.FELLOWSHIP, 1), m.ConfirmationDone(kind.CRAFT, 2))
    assert table.take() == [m.ConfirmationResponse(kind.CRAFT, 2, False)]
    assert dialogs.current.text == "Welcome"


def test_a_books_pages_are_fetched_as_they_are_turned_to(table):
    books = table.game.books
    table.serve(m.BookData(9, 2, 100, [m.Page(text="One"), m.Page()]))
    assert (books.text, books.turn_to(1), books.turn_to(2), books.text) == ("One", True, False, "")
    assert table.take() == [m.ReadPage(9, 1)]
    table.serve(m.PageData(9, 1, m.Page(text="Two")))
    assert books.text == "Two"


def test_a_book_is_read_again_once_a_page_is_deleted(table):
    books = table.game.books
    table.serve(m.BookData(9, 2, 100, [m.Page(text="One"), m.Page(text="Two")]))
    assert books.turn_to(1) and books.delete_page()
    table.serve(m.PageDeleted(9, 1, True), m.BookData(9, 2, 100, [m.Page(text="One")]))
    assert (table.take(), books.text) == ([m.DeletePage(9, 1), m.ReadBook(9)], "One")


def test_an_attack_from_peace_waits_for_the_stance(table):
    combat, drudge = table.game.combat, table.drudge
    table.wear("Bow", EquipMask.MISSILE_WEAPON)
    assert combat.attack(drudge, m.AttackHeight.HIGH, 7.0)
    assert table.take() == [m.QueryHealth(drudge), m.ChangeCombatMode(m.CombatMode.MISSILE)]
    table.serve(mode(m.CombatMode.MISSILE), m.UpdateHealth(drudge, 0.25), m.AttackDone(0))
    assert table.take() == [m.MissileAttack(drudge, m.AttackHeight.HIGH, 1.0)]
    assert (combat.attacking, combat.health_of(drudge)) == (drudge, 0.25)
    table.serve(m.AttackDone(m.ErrorCode.CANCELLED), m.DeleteObject(drudge, 0))
    assert (combat.attacking, table.take(), list(table.game.chat.lines)) == (None, [m.QueryHealth(0)], [])


def test_a_stance_that_is_denied_drops_the_attack(table):
    table.game.combat.attack(table.drudge)
    table.take()
    table.serve(mode(m.CombatMode.PEACE))
    table.game.tick(6)
    table.serve(mode(m.CombatMode.MELEE))
    assert (table.take(), table.game.combat.attacking) == ([], None)


def test_blows_and_death_in_words(table):
    table.serve(m.DamageDealt("Drudge", m.DamageType.SLASHING, 0.3, 6, True), m.DamageTaken("Drudge", 4, 0.2, 1, 3))
    table.serve(m.Died("You died."), m.PlayerKilled("Tester died.", PLAYER, table.drudge))
    assert [line.text for line in table.game.chat.lines] == [
        "Critical hit! You slash Drudge for 6 points of slashing damage!",
        "Drudge bashes your upper arm for 1 point of bludgeoning damage!",
        "You died.",
    ]
    assert table.game.combat.is_dead
    table.serve(m.PlayerTeleport(1))
    assert not table.game.combat.is_dead


def test_casting_needs_a_wand_and_the_right_target(table):
    magic = table.game.magic
    assert not magic.cast(HEAL_SELF)
    table.wear("Wand", EquipMask.HELD, item_type=m.ItemType.CASTER)
    table.serve(mode(m.CombatMode.MAGIC))
    assert not magic.cast(FLAME_BOLT)
    assert not magic.cast(28, table.drudge)
    assert magic.cast(HEAL_SELF, table.drudge)
    assert magic.cast(FLAME_BOLT, table.drudge)
    assert table.take() == [m.CastTargeted(PLAYER, HEAL_SELF), m.CastTargeted(table.drudge, FLAME_BOLT)]


def test_spell_bars(table):
    magic = table.game.magic
    for spell, index in (HEAL_SELF, None), (FLAME_BOLT, None), (FLAME_BOLT, 0):
        magic.add_to_bar(spell, 2, index)
    assert magic.bars[2] == [FLAME_BOLT, HEAL_SELF]
    assert table.take()[-2:] == [m.RemoveSpellFromBar(FLAME_BOLT, 2), m.AddSpellToBar(FLAME_BOLT, 0, 2)]
    table.serve(m.SpellForgotten(FLAME_BOLT))
    assert (magic.bars[2], [spell.name for _, spell in magic.spellbook()]) == ([HEAL_SELF], ["Heal Self I"])


def test_a_focus_shortens_the_formula(table):
    table.give("Lead Scarab", wcid=691, stack_size=4)
    assert len(table.game.magic.components(FLAME_BOLT)) == 5
    table.give("Foci of Strife", wcid=15271)
    needs = [(need.component.name, need.needed, need.carried) for need in table.game.magic.components(FLAME_BOLT)]
    assert needs == [("Lead Scarab", 1, 4), ("Prismatic Taper", 1, 0)]


# The right-hand sides come from running ACE's SpellTable.GetSpellFormula for the account "tester".
@pytest.mark.parametrize(
    ("version", "components", "personal"),
    [
        (1, [1, 7, 26, 38, 51], [1, 7, 26, 38, 51]),
        (1, [2, 63, 7, 26, 38, 51], [2, 74, 7, 26, 38, 51]),
        (1, [4, 63, 7, 64, 26, 38, 65, 51], [4, 64, 7, 73, 26, 38, 72, 51]),
        (2, [5, 66, 9, 64, 27, 40, 65, 55], [5, 66, 9, 64, 27, 40, 66, 55]),
        (3, [6, 70, 12, 64, 30, 44, 65, 58], [6, 70, 12, 63, 30, 44, 74, 58]),
    ],
)
def test_personal_tapers(version, components, personal):
    spell = Spell("Any", formula_version=version)
    spell.components = components
    assert personal_formula(spell, "tester") == personal
    assert set(focus_formula(spell)) == {components[0], 188}


def test_an_item_has_one_shortcut(table):
    shortcuts, bread = table.game.shortcuts, table.give("Bread")
    shortcuts.set(0, bread)
    shortcuts.set(4, bread)
    assert (shortcuts.use(0), shortcuts.use(4)) == (False, True)
    assert table.take()[1:] == [m.RemoveShortcut(0), m.AddShortcut(m.Shortcut(4, bread)), m.Use(bread)]


def test_a_new_target_is_attacked_once_the_old_attack_is_over(table):
    combat, other = table.game.combat, table.create("Rat", item_type=m.ItemType.CREATURE, object_flags=0x14)
    table.serve(mode(m.CombatMode.MELEE))
    combat.attack(table.drudge)
    table.take()
    combat.attack(other)
    assert table.take() == [m.QueryHealth(other), m.CancelAttack()]
    table.serve(m.AttackDone(m.ErrorCode.CANCELLED))
    assert (table.take(), combat.attacking) == ([m.MeleeAttack(other, m.AttackHeight.MEDIUM, 0.5)], other)


@pytest.mark.parametrize("passing", [m.CombatMode.PEACE, m.CombatMode.MELEE])
def test_a_spell_outlasts_the_modes_that_a_change_of_weapons_passes_through(table, passing):
    table.wear("Wand", EquipMask.HELD, item_type=m.ItemType.CASTER)
    table.game.magic.cast(HEAL_SELF)
    table.serve(m.AttackDone(m.ErrorCode.CANCELLED), mode(passing))
    assert table.take() == [m.ChangeCombatMode(m.CombatMode.MAGIC)]
    table.serve(mode(m.CombatMode.MAGIC))
    assert table.take() == [m.CastTargeted(PLAYER, HEAL_SELF)]


def test_each_fizzle_is_told_once(table):
    table.serve(*[m.WeenieError(m.ErrorCode.FIZZLED), m.UseDone(m.ErrorCode.FIZZLED)] * 2)
    assert [line.text for line in table.game.chat.lines] == ["Your spell fizzled."] * 2
