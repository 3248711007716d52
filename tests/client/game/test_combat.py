import pytest

from client.net import messages as m
from importer.layout.equip import EquipMask
from tests.support.game import PLAYER, ScriptedGame, mode


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample)
    scripted.drudge = scripted.create("Drudge", item_type=m.ItemType.CREATURE, object_flags=0x14)
    return scripted


def test_an_attack_from_peace_waits_for_the_stance(scripted):
    combat, drudge = scripted.game.combat, scripted.drudge
    scripted.wear("Bow", EquipMask.MISSILE_WEAPON)
    assert combat.attack(drudge, m.AttackHeight.HIGH, 7.0)
    assert scripted.take() == [m.QueryHealth(drudge), m.ChangeCombatMode(m.CombatMode.MISSILE)]
    scripted.serve(mode(m.CombatMode.MISSILE), m.UpdateHealth(drudge, 0.25), m.AttackDone(0))
    assert scripted.take() == [m.MissileAttack(drudge, m.AttackHeight.HIGH, 1.0)]
    assert (combat.attacking, combat.health_of(drudge)) == (drudge, 0.25)
    scripted.serve(m.AttackDone(m.ErrorCode.CANCELLED), m.DeleteObject(drudge, 0))
    assert (combat.attacking, scripted.take(), list(scripted.game.chat.lines)) == (None, [m.QueryHealth(0)], [])


def test_a_stance_that_is_denied_drops_the_attack(scripted):
    scripted.game.combat.attack(scripted.drudge)
    scripted.take()
    scripted.serve(mode(m.CombatMode.PEACE))
    scripted.game.tick(6)
    scripted.serve(mode(m.CombatMode.MELEE))
    assert (scripted.take(), scripted.game.combat.attacking) == ([], None)


def test_blows_and_death_in_words(scripted):
    scripted.serve(m.DamageDealt("Drudge", m.DamageType.SLASHING, 0.3, 6, True), m.DamageTaken("Drudge", 4, 0.2, 1, 3))
    scripted.serve(m.Died("You died."), m.PlayerKilled("Tester died.", PLAYER, scripted.drudge))
    assert [line.text for line in scripted.game.chat.lines] == [
        "Critical hit! You slash Drudge for 6 points of slashing damage!",
        "Drudge bashes your upper arm for 1 point of bludgeoning damage!",
        "You died.",
    ]
    assert scripted.game.combat.is_dead
    scripted.serve(m.PlayerTeleport(1))
    assert not scripted.game.combat.is_dead


def test_a_new_target_is_attacked_once_the_old_attack_is_over(scripted):
    combat, other = scripted.game.combat, scripted.create("Rat", item_type=m.ItemType.CREATURE, object_flags=0x14)
    scripted.serve(mode(m.CombatMode.MELEE))
    combat.attack(scripted.drudge)
    scripted.take()
    combat.attack(other)
    assert scripted.take() == [m.QueryHealth(other), m.CancelAttack()]
    scripted.serve(m.AttackDone(m.ErrorCode.CANCELLED))
    assert (scripted.take(), combat.attacking) == ([m.MeleeAttack(other, m.AttackHeight.MEDIUM, 0.5)], other)
