import pytest

from client.game.magic.spell_formulas import focus_formula, personal_formula
from client.net import messages as m
from importer.layout.equip import EquipMask
from importer.records.spells import Spell
from tests.support.game import PLAYER, ScriptedGame, mode

HEAL_SELF, FLAME_BOLT = 6, 27


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample, m.PlayerDescription(spells={HEAL_SELF: 2.0, FLAME_BOLT: 2.0}))
    scripted.drudge = scripted.create("Drudge", item_type=m.ItemType.CREATURE, object_flags=0x14)
    return scripted


def test_casting_needs_a_wand_and_the_right_target(scripted):
    magic = scripted.game.magic
    assert not magic.cast(HEAL_SELF)
    scripted.wear("Wand", EquipMask.HELD, item_type=m.ItemType.CASTER)
    scripted.serve(mode(m.CombatMode.MAGIC))
    assert not magic.cast(FLAME_BOLT)
    assert not magic.cast(28, scripted.drudge)
    assert magic.cast(HEAL_SELF, scripted.drudge)
    assert magic.cast(FLAME_BOLT, scripted.drudge)
    assert scripted.take() == [m.CastTargeted(PLAYER, HEAL_SELF), m.CastTargeted(scripted.drudge, FLAME_BOLT)]


def test_spell_bars(scripted):
    magic = scripted.game.magic
    for spell, index in (HEAL_SELF, None), (FLAME_BOLT, None), (FLAME_BOLT, 0):
        magic.add_to_bar(spell, 2, index)
    assert magic.bars[2] == [FLAME_BOLT, HEAL_SELF]
    assert scripted.take()[-2:] == [m.RemoveSpellFromBar(FLAME_BOLT, 2), m.AddSpellToBar(FLAME_BOLT, 0, 2)]
    scripted.serve(m.SpellForgotten(FLAME_BOLT))
    assert (magic.bars[2], [spell.name for _, spell in magic.spellbook()]) == ([HEAL_SELF], ["Heal Self I"])


def test_a_focus_shortens_the_formula(scripted):
    scripted.give("Lead Scarab", wcid=691, stack_size=4)
    assert len(scripted.game.magic.components(FLAME_BOLT)) == 5
    scripted.give("Foci of Strife", wcid=15271)
    needs = [(need.component.name, need.needed, need.carried) for need in scripted.game.magic.components(FLAME_BOLT)]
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


@pytest.mark.parametrize("passing", [m.CombatMode.PEACE, m.CombatMode.MELEE])
def test_a_spell_outlasts_the_modes_that_a_change_of_weapons_passes_through(scripted, passing):
    scripted.wear("Wand", EquipMask.HELD, item_type=m.ItemType.CASTER)
    scripted.game.magic.cast(HEAL_SELF)
    scripted.serve(m.AttackDone(m.ErrorCode.CANCELLED), mode(passing))
    assert scripted.take() == [m.ChangeCombatMode(m.CombatMode.MAGIC)]
    scripted.serve(mode(m.CombatMode.MAGIC))
    assert scripted.take() == [m.CastTargeted(PLAYER, HEAL_SELF)]


def test_each_fizzle_is_told_once(scripted):
    scripted.serve(*[m.WeenieError(m.ErrorCode.FIZZLED), m.UseDone(m.ErrorCode.FIZZLED)] * 2)
    assert [line.text for line in scripted.game.chat.lines] == ["Your spell fizzled."] * 2
