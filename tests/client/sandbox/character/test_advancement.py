from client.net import messages as m
from importer.records.skills import ExperienceTable, SkillTable


def test_spending_experience_and_credits(sample, probe):
    costs = sample.load(ExperienceTable, ExperienceTable.ID)
    probe.ask(m.RaiseAttribute(1, costs.attributes[2]), m.RaiseVital(5, costs.vitals[1]))
    probe.ask(m.RaiseSkill(m.Skill.RUN, costs.trained_skills[3] - 1))
    assert [probe.last(kind).record.ranks for kind in (m.UpdateAttribute, m.UpdateVital, m.UpdateSkill)] == [2, 1, 2]
    price = sample.load(SkillTable, SkillTable.ID).skills[m.Skill.HEALING].trained_cost
    ignored = m.RaiseAttribute(1, 10**6), m.RaiseSkill(m.Skill.HEALING, 100), m.TrainSkill(m.Skill.HEALING, price - 1)
    assert probe.ask(*ignored) == []
    assert probe.ask(m.TrainSkill(m.Skill.HEALING, price))[0].record.training == 2
