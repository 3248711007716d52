"""Fighting, casting, dying and training, and a storm of random requests."""

import random
from dataclasses import fields

import pytest

from client.net import messages as m
from client.sandbox.routing import WORLD_HANDLERS
from client.sandbox.world import catalog
from importer.records.skills import ExperienceTable, SkillTable
from tests.support.sandbox import MemorySandbox, Probe, names, only

DRUDGE, LIFESTONE = catalog.MONSTER.guid, 0x7A9B404F
HEAL, STRENGTH, BOLT = (spell.id for spell in catalog.SPELLS)


def arm(probe, mode, *things):
    probe.ask(*(m.GetAndWieldItem(probe.guid(thing), thing.valid_locations) for thing in things))
    return only(probe.ask(m.ChangeCombatMode(mode)), m.PrivateUpdateInt)[0].value


@pytest.mark.parametrize(("mode", "things"), [(8, []), (4, [catalog.BOW]), (2, [catalog.WAND])])
def test_a_mode_that_does_not_suit_the_weapon_ends_in_peace(probe, mode, things):
    assert arm(probe, mode, *things) == 1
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
    assert probe.box.realm.rules.gap(probe.me, probe.box.realm.entities[DRUDGE]) < 2


def test_spells(probe):
    assert probe.ask(m.CastUntargeted(HEAL)) == [m.UseDone(0)]
    arm(probe, 8, catalog.WAND)
    assert probe.ask(m.CastUntargeted(9999), m.CastTargeted(1, BOLT)) == [m.UseDone(0x3FC), m.UseDone(0x42C)]
    buff = probe.ask(m.CastTargeted(probe.me.guid, STRENGTH), m.CastUntargeted(HEAL), seconds=4)
    assert [done.error for done in only(buff, m.UseDone)] == [0x1D, 0]
    assert (probe.last(m.UpdateEnchantment).enchantment.stat_value, probe.me.attribute(1)) == (10, 80)
    assert (probe.last(m.HearSpeech).chat_type, probe.me.stacks(catalog.TAPER)[0].amount) == (0x11, 49)
    probe.ask(m.CastTargeted(DRUDGE, BOLT), seconds=5)
    assert probe.last(m.CreateObject).physics.setup == catalog.FLAME_BOLT.setup
    probe.me.vital(m.Vital.MANA).current = 0
    assert m.UseDone(0x401) in probe.ask(m.CastUntargeted(HEAL))
    probe.box.realm.destroy(probe.me.stacks(catalog.SCARAB)[0])
    assert m.UseDone(0x400) in probe.ask(m.CastUntargeted(HEAL))
    probe.me.sheet.enchantments.additive[0].duration = 1
    assert m.RemoveEnchantment(STRENGTH, 1) in probe.ask(seconds=5)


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


def test_spending_experience_and_credits(sample, probe):
    costs = sample.load(ExperienceTable, ExperienceTable.ID)
    probe.ask(m.RaiseAttribute(1, costs.attributes[2]), m.RaiseVital(5, costs.vitals[1]))
    probe.ask(m.RaiseSkill(m.Skill.RUN, costs.trained_skills[3] - 1))
    assert [probe.last(kind).record.ranks for kind in (m.UpdateAttribute, m.UpdateVital, m.UpdateSkill)] == [2, 1, 2]
    price = sample.load(SkillTable, SkillTable.ID).skills[m.Skill.HEALING].trained_cost
    ignored = m.RaiseAttribute(1, 10**6), m.RaiseSkill(m.Skill.HEALING, 100), m.TrainSkill(m.Skill.HEALING, price - 1)
    assert probe.ask(*ignored) == []
    assert probe.ask(m.TrainSkill(m.Skill.HEALING, price))[0].record.training == 2


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_requests_leaves_the_world_consistent(sample, seed):
    rng = random.Random(seed)
    probe = Probe(MemorySandbox(sample, seed=seed)).enter()
    realm = probe.box.realm

    def guid():
        mine = [probe.me, *probe.me.belongings()]
        return rng.choice(rng.choice([mine, [probe.me], list(realm.entities.values())])).guid

    makers = dict.fromkeys(("guid", "target", "container", "receiver", "vendor", "partner"), guid) | {
        "location": lambda: 1 << rng.randrange(26),
        "lots": lambda: [m.Lot(rng.randrange(3), guid())],
        "spell": lambda: rng.choice([HEAL, STRENGTH, BOLT]),
        "text": lambda: rng.choice(["invite", "swear", "@tele", "@heal"]),
        "shortcut": lambda: m.Shortcut(1, guid()),
        **dict.fromkeys(("name", "target_name"), lambda: "Wren"),
    }
    unsuited = m.LogOff, m.MoveToState, m.AutonomousPosition, m.Jump
    kinds = [kind for kind in WORLD_HANDLERS if kind not in unsuited]
    for _ in range(1200):
        kind = rng.choice(kinds)
        message = kind(*(makers.get(field.name, lambda: rng.randrange(9))() for field in fields(kind)))
        if rng.random() < 0.5 and not probe.me.busy:
            probe.stand_by(getattr(message, "target", 0) or guid(), north=-0.4)
        probe.ask(message, m.LoginComplete(), seconds=rng.choice([0.05, 0.05, 0.5]))
    held = [item for entity in realm.entities.values() for item in (*entity.contents, *entity.worn)]
    assert len(held) == len(set(held)) == sum(entity.holder is not None for entity in realm.entities.values())
    assert all(entity.amount > 0 and bool(entity.holder) != bool(entity.position) for entity in realm.entities.values())
    assert probe.me.sheet.ints[m.IntProperty.BURDEN] == probe.me.burden
