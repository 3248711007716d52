"""Entities as CreateObject describes them."""

from dataclasses import replace

from client.net import messages as m
from client.sandbox.world.catalog import HUMAN_PALETTE
from client.sandbox.world.dwelling import Dwelling
from client.sandbox.world.entity import WorldObject, grip
from client.sandbox.world.ids import PlacementId
from client.sandbox.world.weenies import Weenie
from importer.layout.equip import EquipMask

_RADAR_COLORS = {
    "person": m.RadarColor.YELLOW,
    "barber": m.RadarColor.YELLOW,
    "vendor": m.RadarColor.YELLOW,
    "monster": m.RadarColor.GOLD,
    "portal": m.RadarColor.PURPLE,
    "lifestone": m.RadarColor.BLUE,
    "player": m.RadarColor.DEFAULT,
}


def create_object(entity: WorldObject) -> m.CreateObject:
    return m.CreateObject(entity.guid, model_desc(entity), _physics_desc(entity), game_desc(entity))


def update_object(entity: WorldObject) -> m.UpdateObject:
    return m.UpdateObject(entity.guid, model_desc(entity), _physics_desc(entity), game_desc(entity))


def _shown(entity: WorldObject) -> Weenie:
    """A hook takes the name and the model of what it holds."""
    if entity.weenie.role != "hook" or not entity.contents:
        return entity.weenie
    item = entity.contents[0].weenie
    return replace(entity.weenie, name=item.name, setup=item.setup, scale=item.scale)


def model_desc(entity: WorldObject) -> m.ModelDesc:
    layers = sorted(entity.worn, key=_layer)
    looks = [entity.weenie.face, *filter(None, (item.weenie.worn.get(entity.weenie.setup) for item in layers))]
    parts = {part: model for look in looks for part, model in look.parts}
    return m.ModelDesc(
        HUMAN_PALETTE,
        [m.PaletteSwap(*swap) for look in looks for swap in look.palettes],
        [m.TextureSwap(*swap) for look in looks for swap in look.textures],
        [m.PartSwap(*swap) for swap in parts.items()],
    )


def _layer(item: WorldObject) -> tuple[bool, int]:
    """Clothes go on before armour, and among them a shirt before trousers."""
    return item.weenie.item_type == m.ItemType.ARMOR, item.location & ~EquipMask.HEAD_WEAR or EquipMask.CLOAK


def _physics_desc(entity: WorldObject) -> m.PhysicsDesc:
    weenie = _shown(entity)
    physics = m.PhysicsDesc(
        entity.state,
        motion=entity.motion,
        placement=PlacementId.IN_FLIGHT if entity.velocity else PlacementId.RESTING,
        position=entity.position,
        motion_table=weenie.motion_table or None,
        sound_table=weenie.sound_table or None,
        effect_table=weenie.effect_table or None,
        setup=weenie.setup,
        children=[
            m.Attachment(item.guid, held[0]) for item in entity.worn if (held := grip(item.weenie, item.location))
        ],
        scale=None if weenie.scale == 1 else weenie.scale,
        velocity=entity.velocity,
        sequences=replace(entity.sequences),
    )
    if entity.motion:
        physics.placement = None
    if entity.holder and (held := grip(weenie, entity.location)):
        physics.parent = m.Attachment(entity.holder.guid, held[0])
        physics.placement = held[1]
        physics.position = entity.where  # ACE gives a held item its holder's position as well as a parent.
    return physics


def game_desc(entity: WorldObject) -> m.GameDesc:
    weenie = _shown(entity)
    house = entity if isinstance(entity, Dwelling) else None
    holder = entity.holder.guid if entity.holder else None
    is_creature = weenie.item_type == m.ItemType.CREATURE
    return m.GameDesc(
        weenie.name,
        weenie.weenie_class,
        weenie.icon,
        weenie.item_type,
        weenie.object_flags,
        plural_name=weenie.plural,
        item_capacity=weenie.item_slots or None,
        container_capacity=weenie.pack_slots or None,
        ammo_type=weenie.ammo_type or None,
        value=entity.value or None,
        usable=weenie.usable,
        use_radius=weenie.use_radius or None,
        target_type=weenie.target_type or None,
        combat_use=weenie.combat_use or None,
        stack_size=entity.amount if weenie.max_stack else None,
        max_stack_size=weenie.max_stack or None,
        container=None if entity.location else holder,
        wielder=holder if entity.location else None,
        valid_locations=weenie.valid_locations or None,
        wielded_location=entity.location or None,
        coverage=weenie.coverage or None,
        radar_color=_RADAR_COLORS.get(weenie.role) or None,
        radar_behavior=m.RadarBehavior.ALWAYS if weenie.role in _RADAR_COLORS else None,
        material=weenie.material or None,
        workmanship=weenie.workmanship or None,
        structure=weenie.structure or None,
        max_structure=weenie.max_structure or None,
        hook_type=weenie.hook_type or None,
        hook_item_types=weenie.hook_item_types or None,
        house_owner=house.owner.guid if house and house.owner else None,
        house_restrictions=house.restrictions if house else None,
        monarch=entity.monarch.guid if entity.monarch else None,
        burden=None if is_creature else min(entity.burden, 0xFFFF) or None,
    )
