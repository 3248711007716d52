"""New characters: the one that every account is given, and those built from a CharacterCreate and the CharGen table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from client.net import messages as m
from client.sandbox.routing import in_lobby
from client.sandbox.world import catalog
from client.sandbox.world.player import SandboxPlayer, SandboxSession, SandboxWorld
from client.sandbox.world.scripts import Refusal
from client.sandbox.world.weenies import Outfit, Weenie
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.records.chargen import CharGen, Gender, Heritage
from importer.records.clothing import ClothingTable
from importer.records.objdesc import ObjDesc
from importer.scene.models import chargen_appearance

CHARACTER_SLOTS = 11
_SKILL_COUNT = 55
_NONE_CHOSEN = 0xFFFFFFFF
_SPARE_EXPERIENCE = 5000  # So that there is something to spend at once.
_READY_MADE_ATTRIBUTES = 70, 100, 60, 50, 40, 60
_READY_MADE_SKILLS = (
    m.Skill.RUN, m.Skill.JUMP, m.Skill.MELEE_DEFENSE, m.Skill.HEAVY_WEAPONS, m.Skill.MISSILE_WEAPONS,
    m.Skill.LIFE_MAGIC, m.Skill.WAR_MAGIC, m.Skill.CREATURE_ENCHANTMENT,
)  # fmt: skip
# With these, as with foci, a spell needs only a scarab and prismatic tapers.
_INFUSIONS = m.IntProperty.INFUSED_CREATURE_MAGIC, m.IntProperty.INFUSED_LIFE_MAGIC, m.IntProperty.INFUSED_WAR_MAGIC


def default_character(world: SandboxWorld) -> SandboxPlayer:
    names = (catalog.MAN.name + f" {n}" * (n > 1) for n in count(1))
    body = replace(catalog.MAN, name=next(name for name in names if not world.named(name)))
    training = dict.fromkeys(world.rules.skills.skills, m.Training.UNTRAINED)
    training |= dict.fromkeys(_READY_MADE_SKILLS, m.Training.TRAINED)
    return _build(world, body, _READY_MADE_ATTRIBUTES, training, catalog.STARTING_WORN, credits=8)


def _build(
    world: SandboxWorld,
    body: Weenie,
    attributes: Sequence[int],
    training: Mapping[int, int],
    wears: Sequence[Weenie],
    credits: int,
) -> SandboxPlayer:
    levels = world.rules.experience.levels
    earned = levels[min(body.level, len(levels) - 1)]
    sheet = m.PlayerDescription(
        ints={
            m.IntProperty.LEVEL: body.level,
            m.IntProperty.SKILL_CREDITS: credits,
            m.IntProperty.GENDER: 1,
            m.IntProperty.HERITAGE: 1,
            m.IntProperty.CONTAINER_CAPACITY: body.pack_slots,
            m.IntProperty.DEATHS: 0,
            **dict.fromkeys(_INFUSIONS, 1),
        },
        int64s={m.Int64Property.TOTAL_EXPERIENCE: earned, m.Int64Property.AVAILABLE_EXPERIENCE: _SPARE_EXPERIENCE},
        strings={m.StringProperty.NAME: body.name, m.StringProperty.TEMPLATE: "Adventurer"},
        attributes=[m.AttributeRecord(base=base) for base in attributes],
        skills={
            skill: m.SkillRecord(training=level, bonus=10 * (level == m.Training.SPECIALIZED))
            for skill, level in training.items()
        },
        spells={spell.id: 2.0 for spell in catalog.SPELLS},
    )
    sheet.spell_bars[0] = list(sheet.spells)
    player = SandboxPlayer(world, next(world.player_guids), body, sheet)
    world.entities[player.guid] = player
    world.add_contents(player, tuple(wears), catalog.STARTING_PACK)
    world.add_contents(player.stacks(catalog.PACK)[0], (), catalog.STARTING_SIDE_PACK)
    for vital in m.Vital:
        player.vital(vital).current = player.maximum(vital)
    return player


@in_lobby(m.CharacterCreate)
def _create(session: SandboxSession, order: m.CharacterCreate) -> None:
    world = session.world
    assert session.account
    if order.account != session.account.name:
        return
    if world.named(order.name):
        raise Refusal(*[m.CharacterCreateResponse(m.CreateResult.NAME_IN_USE)] * 2)  # ACE checks, and answers, twice.
    if len(order.skills) != _SKILL_COUNT:
        session.reject(m.AccountBoot(" because your client is not the correct version for this server"))
        return
    try:
        player = _from_request(world, order)
    except (LookupError, AcdreamError):
        return  # An index outside the table makes ACE's handler throw, and the client hears nothing.
    session.account.characters.append(player)
    session.send(m.CharacterCreateResponse(m.CreateResult.OK, player.guid, player.name))


def _from_request(world: SandboxWorld, order: m.CharacterCreate) -> SandboxPlayer:
    dats = world.rules.dats
    heritage = dats.load(CharGen, CharGen.ID).heritages[order.heritage]
    gender, template = heritage.genders[order.gender], dict(enumerate(heritage.templates))[order.template]
    attributes = order.strength, order.endurance, order.quickness, order.coordination, order.focus, order.willpower
    training = {skill: level for skill, level in enumerate(order.skills) if level != m.Training.INACTIVE}
    if (
        not all(10 <= value <= 100 for value in attributes)
        or sum(attributes) > heritage.attribute_credits
        or training.keys() - world.rules.skills.skills.keys()
        or (credits := heritage.skill_credits - _cost(world, heritage, training)) < 0
    ):
        raise Refusal(m.CharacterCreateResponse(m.CreateResult.CORRUPT))
    body = replace(
        catalog.MAN,
        name=order.name,
        level=1,
        setup=chargen_appearance.body_setup(gender, order.appearance),
        motion_table=gender.motion_table_id,
        sound_table=gender.sound_table_id,
        scale=gender.scale / 100,
        face=_look(chargen_appearance.bare_body(dats, gender, order.appearance)),
    )
    player = _build(world, body, attributes, training, _clothes(dats, gender, order.appearance), credits)
    player.sheet.ints |= {m.IntProperty.GENDER: order.gender, m.IntProperty.HERITAGE: order.heritage}
    player.sheet.strings[m.StringProperty.TEMPLATE] = template.name
    player.welcome = f"Welcome, {order.name}! The town's people will talk to you if you double-click them."
    return player


def _cost(world: SandboxWorld, heritage: Heritage, training: Mapping[int, int]) -> int:
    skills = world.rules.skills.skills
    costs = {
        number: (skill.trained_cost, skill.specialized_cost - skill.trained_cost) for number, skill in skills.items()
    }
    costs |= {cost.skill: (cost.trained_cost, cost.specialized_cost) for cost in heritage.skill_costs}
    return sum(sum(costs[skill][: level - m.Training.UNTRAINED]) for skill, level in training.items())


def _look(changes: ObjDesc) -> Outfit:
    return Outfit(tuple(changes.part_changes), tuple(changes.texture_changes), tuple(changes.sub_palettes))


def _clothes(dats: DatSet, gender: Gender, chosen: m.Appearance) -> list[Weenie]:
    """The catalog's garments, in the requested styles and colours."""
    orders = (
        (catalog.SHIRT, gender.shirts, chosen.shirt_style, chosen.shirt_color, chosen.shirt_hue),
        (catalog.TROUSERS, gender.pants, chosen.pants_style, chosen.pants_color, chosen.pants_hue),
        (catalog.BOOTS, gender.footwear, chosen.footwear_style, chosen.footwear_color, chosen.footwear_hue),
        (catalog.CAP, gender.headgear, chosen.headgear_style, chosen.headgear_color, chosen.headgear_hue),
    )
    setup = chargen_appearance.body_setup(gender, chosen)
    clothes = []
    for weenie, styles, style, color, hue in orders:
        if styles and style != _NONE_CHOSEN:
            table = dats.load(ClothingTable, styles[style].clothing_table_id)
            look = _look(chargen_appearance.garment(dats, table, (setup, gender.setup_id), color, hue))
            icon = table.palettes[color].icon_id if color in table.palettes else 0
            clothes.append(replace(weenie, icon=icon or weenie.icon, worn={setup: look}))
    return clothes
