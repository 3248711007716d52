import pytest

from client.net import messages as m
from importer.layout.equip import EquipMask
from tests.support.game import PLAYER, ScriptedGame, mode


@pytest.fixture
def table(sample):
    table = ScriptedGame(sample)
    table.drudge = table.create("Drudge", item_type=m.ItemType.CREATURE, object_flags=0x14)
    return table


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


def test_a_new_target_is_attacked_once_the_old_attack_is_over(table):
    combat, other = table.game.combat, table.create("Rat", item_type=m.ItemType.CREATURE, object_flags=0x14)
    table.serve(mode(m.CombatMode.MELEE))
    combat.attack(table.drudge)
    table.take()
    combat.attack(other)
    assert table.take() == [m.QueryHealth(other), m.CancelAttack()]
    table.serve(m.AttackDone(m.ErrorCode.CANCELLED))
    assert (table.take(), combat.attacking) == ([m.MeleeAttack(other, m.AttackHeight.MEDIUM, 0.5)], other)
