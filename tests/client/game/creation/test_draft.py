import random

import pytest

from client.game.creation.draft import BAREHEADED, FEATURES, CreationError, Draft
from client.game.creation.preview import preview
from client.net import messages as m
from importer.records.gfxobj import GfxObj
from importer.records.palette import Palette


def test_whatever_is_chosen_the_draft_passes_the_servers_checks(sample):
    chance, draft = random.Random(4), Draft(sample)
    draft.name = "ada o'Lin"
    changes = (
        lambda: draft.set_heritage(chance.choice(list(draft.table.heritages))),
        lambda: draft.set_gender(chance.choice(list(draft.heritage.genders))),
        lambda: draft.set_template(chance.randrange(len(draft.heritage.templates))),
        lambda: draft.set_attribute(chance.choice(list(m.Attribute)), chance.randint(-20, 150)),
        lambda: draft.set_training(chance.randrange(56), chance.randrange(5)),
        lambda: draft.step(chance.choice(FEATURES), chance.choice((-1, 1))),
        lambda: draft.randomize_appearance(chance),
    )
    for change in chance.choices(changes, (1, 1, 1, 10, 30, 5, 1), k=600):
        change()
        sent = draft.request("acct")
        attributes = sent.strength, sent.endurance, sent.coordination, sent.quickness, sent.focus, sent.willpower
        assert all(10 <= value <= 100 for value in attributes)
        assert sum(attributes) <= draft.heritage.attribute_credits
        assert len(sent.skills) == 55
        assert {skill for skill, training in enumerate(sent.skills) if training} == set(draft.skill_table)
        assert draft.skill_credits >= 0
        assert sent.appearance.hair_style < len(draft.gender.hair_styles)
        assert sent.appearance.shirt_color in draft.clothing("shirt").palettes
    assert sent.name == "Ada o'Lin"


def test_specialising_costs_its_whole_price_once_and_free_skills_stay_trained(sample):
    draft, skill = Draft(sample), m.Skill.MELEE_DEFENSE
    for each in draft.skills:
        draft.set_training(each, m.Training.UNTRAINED)
    assert draft.skills[m.Skill.RUN] == m.Training.TRAINED
    untrained = draft.skill_level(skill)
    assert draft.set_training(skill, m.Training.TRAINED)
    assert draft.set_training(skill, m.Training.SPECIALIZED)
    assert draft.skill_credits == draft.heritage.skill_credits - draft.skill_table[skill].specialized_cost
    assert draft.skill_level(skill) == untrained + 10


@pytest.mark.parametrize("name", ["", "  ", "R2D2", "Zoë", "a  b", "-x", "x" * 33])
def test_bad_names_are_not_sent(sample, name):
    draft = Draft(sample)
    draft.name = name
    with pytest.raises(CreationError, match="name"):
        draft.request("acct")


def test_the_preview_follows_the_choices_and_names_what_the_dats_have(sample):
    draft = Draft(sample)
    assert draft.appearance.headgear_style == BAREHEADED
    before = preview(draft)
    for feature in "hair_style", "hair_color", "eyes", "nose", "mouth", "eye_color", "shirt_color", "headgear_style":
        draft.step(feature)
        after = preview(draft)
        assert after.model != before.model, feature
        before = after
    assert after.physics.setup == draft.gender.setup_id
    assert all(sample.get(GfxObj, swap.model) for swap in after.model.parts)
    assert all(sample.get(Palette, swap.palette) for swap in after.model.palettes)
    assert len(preview(draft, dressed=False).model.parts) < len(after.model.parts)
