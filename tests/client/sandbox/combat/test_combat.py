import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import names, only
from tests.support.sandbox_steps import arm

DRUDGE, LIFESTONE = catalog.MONSTER.guid, 0x7A9B404F


@pytest.mark.parametrize(("mode", "weenies"), [(8, []), (4, [catalog.BOW]), (2, [catalog.WAND])])
def test_a_mode_that_does_not_suit_the_weapon_ends_in_peace(probe, mode, weenies):
    assert arm(probe, mode, *weenies) == 1
    assert probe.ask(m.MeleeAttack(DRUDGE, 2, 0.5)) == [m.AttackDone(0x36)]


def test_a_melee_kill_leaves_a_corpse_to_loot_and_the_monster_comes_back(probe):
    assert arm(probe, 2, catalog.SWORD, catalog.SHIELD) == 2
    assert probe.ask(m.MeleeAttack(DRUDGE, 2, 0.5))[0].motion.movement_type == 6
    probe.stand_by(DRUDGE)
    fight = probe.ask(m.QueryHealth(DRUDGE), seconds=25)
    assert {"DamageDealt", "DamageTaken", "KilledTarget", "DeleteObject"} <= set(names(fight).split())
    assert [done.error for done in only(fight, m.AttackDone)][-2:] == [0, 0x36]
    assert only(fight, m.UpdateHealth)[-1].fraction == 0
    corpse = probe.last(m.CreateObject)
    assert (corpse.game.name, corpse.physics.setup) == (f"Corpse of {catalog.DRUDGE.name}", catalog.DRUDGE.setup)
    assert len(only(probe.ask(m.Use(corpse.guid), seconds=1), m.ViewContents)[0].items) == 3
    (again,) = only(probe.ask(seconds=30), m.CreateObject)
    assert (again.game.name, again.guid == DRUDGE) == (catalog.DRUDGE.name, False)


def test_arrows_are_spent_and_the_monster_gives_chase(probe):
    arm(probe, 4, catalog.BOW, catalog.ARROW)
    probe.stand_by(DRUDGE, east=-12)
    probe.ask(m.SetOption(m.Option.AUTO_REPEAT_ATTACKS, False))
    shot = probe.ask(m.MissileAttack(DRUDGE, 2, 0.0), seconds=12)
    assert only(shot, m.SetStackSize)[0].stack_size == 39
    assert only(shot, m.CreateObject)[0].physics.velocity[0] > 15
    assert probe.box.world.rules.gap(probe.me, probe.box.world.entities[DRUDGE]) < 2


def test_death_sends_the_player_to_the_lifestone(probe):
    probe.stand_by(LIFESTONE)
    probe.ask(m.Use(LIFESTONE), seconds=8)
    stone = probe.me.where
    probe.stand_by(DRUDGE)
    probe.me.vital(m.Vital.HEALTH).current = 1
    arm(probe, 2)
    heard = probe.ask(m.MeleeAttack(DRUDGE, 1, 0.0), seconds=25)
    assert {"Died", "PlayerKilled", "PlayerTeleport"} <= set(names(heard).split())
    assert probe.me.where == stone
    assert probe.me.vital(m.Vital.HEALTH).current >= 38
