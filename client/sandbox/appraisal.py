"""Appraising objects, and reading books."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.catalog import FEMALE
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from importer.layout.equip import EquipMask

_LEVEL_REQUIREMENT = 7
_DRUDGE, _HUMAN = 3, 31  # Creature types.
_MOST_PAGES, _PAGE_LENGTH = 8, 1000


@in_world(m.IdentifyObject)
def _identify(player: SandboxPlayer, request: m.IdentifyObject) -> None:
    entity = player.world.entities.get(request.guid)
    if entity and entity.root in player.visit.last_seen:
        player.send(_appraise(entity))
    elif request.guid:
        player.send(m.Appraisal(request.guid, success=False))


def _appraise(entity: WorldObject) -> m.Appraisal:
    weenie = entity.weenie
    result = m.Appraisal(entity.guid)
    if weenie.description:
        result.strings[m.StringProperty.LONG_DESCRIPTION] = weenie.description
    if weenie.item_type == m.ItemType.CREATURE:
        result.ints[m.IntProperty.LEVEL] = entity.level if isinstance(entity, SandboxPlayer) else weenie.level
        result.ints[m.IntProperty.CREATURE_TYPE] = _DRUDGE if weenie.role == "monster" else _HUMAN
        if weenie.role == "player":
            known = entity.sheet.ints if isinstance(entity, SandboxPlayer) else {}
            result.ints[m.IntProperty.GENDER] = known.get(m.IntProperty.GENDER, 1 + (weenie.setup == FEMALE))
            result.ints[m.IntProperty.HERITAGE] = known.get(m.IntProperty.HERITAGE, 1)
            if isinstance(entity, SandboxPlayer):
                result.ints[m.IntProperty.CHARACTER_TITLE] = entity.titles.title
        result.creature = _creature_profile(entity)
        return result
    result.ints = {m.IntProperty.VALUE: entity.value, m.IntProperty.BURDEN: entity.burden}
    if weenie.required_level:
        result.ints |= {
            m.IntProperty.WIELD_REQUIREMENT: _LEVEL_REQUIREMENT,
            m.IntProperty.WIELD_DIFFICULTY: weenie.required_level,
        }
    if weenie.mana:
        result.ints[m.IntProperty.MANA], result.ints[m.IntProperty.MAX_MANA] = weenie.mana
    if weenie.armor_level:
        result.ints[m.IntProperty.ARMOR_LEVEL] = weenie.armor_level
        result.armor = m.ArmorProfile(1.3, 1.0, 1.0, 0.4, 0.4, 0.6, 1.0, 0.4)
    if weenie.valid_locations == EquipMask.MELEE_WEAPON:
        result.weapon = m.WeaponProfile(m.DamageType.SLASHING, 40, m.Skill.HEAVY_WEAPONS, weenie.damage, 0.5)
    elif weenie.ammo_type:
        result.weapon = m.WeaponProfile(m.DamageType.PIERCING, 45, m.Skill.MISSILE_WEAPONS, weenie.damage, 0.5)
    if weenie.role in ("door", "chest"):
        result.bools = {m.BoolProperty.OPEN: entity.is_open, m.BoolProperty.LOCKED: entity.locked}
    return result


@in_world(m.QueryItemMana)
def _item_mana(player: SandboxPlayer, request: m.QueryItemMana) -> None:
    if item := player.own(request.guid):
        left, most = item.weenie.mana or (0, 1)
        player.send(m.ItemMana(item.guid, left / most, item.weenie.mana is not None))


def _creature_profile(entity: WorldObject) -> m.CreatureProfile:
    if not isinstance(entity, SandboxPlayer):
        stats = m.CreatureStats._make([entity.weenie.health] * len(m.CreatureStats._fields))
        return m.CreatureProfile(entity.health, entity.weenie.health, stats)
    health, *others = ((entity.vital(vital).current, entity.maximum(vital)) for vital in m.Vital)
    currents, maximums = zip(*others, strict=True)
    return m.CreatureProfile(
        *health, m.CreatureStats._make([*map(entity.attribute, m.Attribute), *currents, *maximums])
    )


def _pages(book: WorldObject) -> tuple[str, ...]:
    return book.placement.words if book.placement and book.weenie.role == "book" else ()


def book_data(book: WorldObject) -> m.BookData:
    """The pages come without their text, which is asked for one page at a time."""
    return m.BookData(book.guid, _MOST_PAGES, _PAGE_LENGTH, [m.Page() for _ in _pages(book)])


@in_world(m.ReadBook)
def _read_book(player: SandboxPlayer, request: m.ReadBook) -> None:
    if (book := player.find(request.guid)) and _pages(book):
        player.send(book_data(book))


@in_world(m.ReadPage)
def _read_page(player: SandboxPlayer, request: m.ReadPage) -> None:
    if (book := player.find(request.guid)) and 0 <= request.index < len(_pages(book)):
        player.send(m.PageData(book.guid, request.index, m.Page(text=_pages(book)[request.index])))
