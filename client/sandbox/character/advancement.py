"""Earning experience, and spending it and skill credits. A request that cannot be met is mostly ignored, as on ACE."""

from bisect import bisect_right

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.ids import PlayScript, SoundId
from client.sandbox.world.player import SandboxPlayer

_MAXIMUM_LUMINANCE = 1_000_000


def earn(player: SandboxPlayer, experience: int) -> None:
    table = player.world.rules.experience
    player.add_experience(m.Int64Property.TOTAL_EXPERIENCE, experience)
    player.add_experience(m.Int64Property.AVAILABLE_EXPERIENCE, experience)
    level = bisect_right(table.levels, player.sheet.int64s[m.Int64Property.TOTAL_EXPERIENCE]) - 1
    if level > player.level:
        _add_credits(player, sum(table.skill_credits[player.level + 1 : level + 1]))
        player.set_int(m.IntProperty.LEVEL, level)
        player.inform(f"You are now level {level}!", m.ChatType.ADVANCEMENT)
        player.world.broadcast(player, m.PlayEffect(player.guid, PlayScript.LEVEL_UP))


def earn_luminance(player: SandboxPlayer, amount: int) -> None:
    """The first reward also sets the limit, which on ACE a quest of its own does."""
    values, key = player.sheet.int64s, m.Int64Property.AVAILABLE_LUMINANCE
    if not values.setdefault(m.Int64Property.MAXIMUM_LUMINANCE, 0):
        player.add_experience(m.Int64Property.MAXIMUM_LUMINANCE, _MAXIMUM_LUMINANCE)
    if room := values[m.Int64Property.MAXIMUM_LUMINANCE] - values.setdefault(key, 0):
        player.inform(f"You've earned {amount:,} Luminance.")
        player.add_experience(key, min(amount, room))


def _add_credits(player: SandboxPlayer, credits: int) -> None:
    player.set_int(m.IntProperty.SKILL_CREDITS, player.sheet.ints[m.IntProperty.SKILL_CREDITS] + credits)


def _spend(
    player: SandboxPlayer,
    name: str,
    record: m.AttributeRecord | m.VitalRecord | m.SkillRecord,
    costs: list[int],
    amount: int,
) -> bool:
    if amount > min(player.sheet.int64s[m.Int64Property.AVAILABLE_EXPERIENCE], costs[-1] - record.experience):
        return False
    player.add_experience(m.Int64Property.AVAILABLE_EXPERIENCE, -amount)
    record.experience += amount
    ranks = bisect_right(costs, record.experience) - 1
    if ranks > record.ranks:
        record.ranks = ranks
        player.send(m.Sound(player.guid, SoundId.RAISE_TRAIT))
        player.inform(f"Your {name} has risen to rank {ranks}!", m.ChatType.ADVANCEMENT)
    return True


@in_world(m.RaiseAttribute)
def _raise_attribute(player: SandboxPlayer, request: m.RaiseAttribute) -> None:
    if request.attribute in list(m.Attribute):
        attribute = m.Attribute(request.attribute)
        record = player.sheet.attributes[attribute - 1]
        if _spend(player, attribute.name.title(), record, player.world.rules.experience.attributes, request.experience):
            player.send(m.UpdateAttribute(player.count("attribute", attribute), attribute, record))


@in_world(m.RaiseVital)
def _raise_vital(player: SandboxPlayer, request: m.RaiseVital) -> None:
    if request.vital in list(m.Vital):
        vital = m.Vital(request.vital)
        record = player.vital(vital)
        if _spend(player, vital.name.title(), record, player.world.rules.experience.vitals, request.experience):
            player.send(m.UpdateVital(player.count("vital", vital), vital, record))


@in_world(m.RaiseSkill)
def _raise_skill(player: SandboxPlayer, request: m.RaiseSkill) -> None:
    rules = player.world.rules
    record, skill = player.sheet.skills.get(request.skill), rules.skills.skills.get(request.skill)
    if record and skill and record.training >= m.Training.TRAINED:
        table = rules.experience
        costs = table.trained_skills if record.training == m.Training.TRAINED else table.specialized_skills
        if _spend(player, skill.name, record, costs, request.experience):
            player.send(m.UpdateSkill(player.count("skill", request.skill), request.skill, record))


@in_world(m.TrainSkill)
def _train_skill(player: SandboxPlayer, request: m.TrainSkill) -> None:
    skill = player.world.rules.skills.skills.get(request.skill)
    if not (skill and skill.trained_cost == request.credits <= player.sheet.ints[m.IntProperty.SKILL_CREDITS]):
        return
    record = player.sheet.skills.setdefault(request.skill, m.SkillRecord())
    if record.training < m.Training.TRAINED:
        record.training = m.Training.TRAINED
        player.send(m.UpdateSkill(player.count("skill", request.skill), request.skill, record))
        _add_credits(player, -request.credits)
        player.inform(f"{skill.name} trained.", m.ChatType.ADVANCEMENT)
