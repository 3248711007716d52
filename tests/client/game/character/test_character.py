"""Figures, enchantments and spending experience."""

import pytest

from client.net import messages as m
from importer.records.skills import ExperienceTable
from tests.support.game import ScriptedGame

KIND = m.EnchantmentType
STRENGTH, ENDURANCE, HEALTH = m.Attribute.STRENGTH, m.Attribute.ENDURANCE, m.Vital.HEALTH


@pytest.fixture
def scripted(sample):
    description = m.PlayerDescription(
        ints={m.IntProperty.BURDEN: 7500, m.IntProperty.SKILL_CREDITS: 1},
        int64s={m.Int64Property.AVAILABLE_EXPERIENCE: 5000},
        attributes=[m.AttributeRecord(0, base) for base in (50, 45, 60, 10, 10, 10)],
        vitals=[m.VitalRecord(2, 0, 0, 20), m.VitalRecord(), m.VitalRecord()],
        skills={m.Skill.RUN: m.SkillRecord(1, m.Training.TRAINED, 0, 5), m.Skill.WAR_MAGIC: m.SkillRecord()},
    )
    return ScriptedGame(sample, description)


def buff(spell, key, value, *, kind=KIND.ATTRIBUTE | KIND.SINGLE_STAT | KIND.ADDITIVE, **more):
    return m.UpdateEnchantment(m.Enchantment(spell, stat_type=kind, stat_key=key, stat_value=value, **more))


def test_maximums_round_halves_up_and_follow_enchanted_attributes(scripted):
    character = scripted.game.character
    assert character.vital(HEALTH).maximum == 2 + 23
    scripted.serve(buff(1, ENDURANCE, 10), m.UpdateVitalLevel(0, 2, 15))
    health = character.vital(HEALTH)
    assert (health.current, health.maximum, health.base_maximum, health.fraction) == (15, 30, 25, 0.5)


def test_only_the_strongest_of_a_category_counts(scripted):
    scripted.serve(buff(1, STRENGTH, 25, category=1, power=50), buff(2, STRENGTH, 10, category=1, power=1))
    scripted.serve(buff(3, 0, 1, category=2, kind=KIND.ATTRIBUTE | KIND.MULTIPLE_STAT | KIND.ADDITIVE))
    assert scripted.game.character.attribute(STRENGTH).current == 76
    scripted.serve(m.DispelEnchantment(1, 1))
    assert scripted.game.character.attribute(STRENGTH).current == 61
    assert {effect.spell for effect in scripted.game.enchantments.active()} == {2, 3}


def test_death_brings_vitae_and_ends_only_what_was_cast(scripted):
    game = scripted.game
    vitae = KIND.VITAE | KIND.MULTIPLICATIVE | KIND.MULTIPLE_STAT | KIND.VITAL | KIND.SKILL
    scripted.serve(buff(1, STRENGTH, 10, category=1, duration=60, start=-5), buff(2, STRENGTH, 3, category=2))
    scripted.serve(buff(666, 0, 0.5, kind=vitae, category=204), buff(0x8005, 0, 0, kind=KIND.COOLDOWN, duration=30))
    game.tick(10.0)
    assert [effect.remaining(game.now) for effect in game.enchantments.all()] == [45, None, None]
    scripted.serve(m.PurgeEnchantments())
    assert game.character.attribute(STRENGTH).current == 53
    assert (game.character.skill(m.Skill.RUN).base, game.character.skill(m.Skill.RUN).current) == (66, 33)
    assert (game.character.vital(HEALTH).maximum, game.enchantments.cooldown(5)) == (13, 20)


def test_an_untrained_school_of_magic_is_nothing_and_load_goes_by_strength(scripted):
    assert scripted.game.character.skill(m.Skill.WAR_MAGIC).current == 0
    assert scripted.game.character.load == 1.0


def test_costs_count_experience_already_put_in(scripted, sample):
    totals, advancement = sample.load(ExperienceTable, ExperienceTable.ID), scripted.game.advancement
    scripted.serve(m.UpdateSkill(0, m.Skill.RUN, m.SkillRecord(1, m.Training.TRAINED, totals.trained_skills[1] + 7)))
    assert advancement.raise_skill(m.Skill.RUN)
    assert advancement.raise_attribute(STRENGTH, 2)
    assert scripted.take() == [
        m.RaiseSkill(m.Skill.RUN, totals.trained_skills[2] - totals.trained_skills[1] - 7),
        m.RaiseAttribute(STRENGTH, totals.attributes[2]),
    ]


def test_what_cannot_be_afforded_or_raised_is_not_sent(scripted, sample):
    advancement, top = scripted.game.advancement, len(sample.load(ExperienceTable, ExperienceTable.ID).attributes) - 1
    scripted.serve(m.UpdateAttribute(0, STRENGTH, m.AttributeRecord(top)))
    assert advancement.attribute_cost(STRENGTH) is None
    assert not advancement.raise_attribute(STRENGTH)
    assert not advancement.raise_vital(HEALTH, 100)
    assert not advancement.raise_skill(m.Skill.WAR_MAGIC)
    assert not advancement.train(m.Skill.WAR_MAGIC)
    assert "skill credits, and you have 1" in scripted.last_line
    assert scripted.take() == []
