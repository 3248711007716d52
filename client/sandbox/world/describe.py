"""Entities as CreateObject describes them."""

from dataclasses import replace

from client.net import messages as m
from client.sandbox.world.catalog import HUMAN_PALETTE
from client.sandbox.world.entity import WorldObject, grip
from client.sandbox.world.ids import PlacementId
from importer.layout.equip import EquipMask

_RADAR_COLORS = {
    "person": m.RadarColor.YELLOW,
    "vendor": m.RadarColor.YELLOW,
    "monster": m.RadarColor.GOLD,
    "portal": m.RadarColor.PURPLE,
    "lifestone": m.RadarColor.BLUE,
    "player": m.RadarColor.DEFAULT,
}


def create_object(entity: WorldObject) -> m.CreateObject:
    return m.CreateObject(entity.guid, model_desc(entity), _physics_desc(entity), game_desc(entity))


def model_desc(entity: WorldObject) -> m.ModelDesc:
    layers = sorted(entity.worn, key=_layer)
    looks = [entity.thing.face, *filter(None, (item.thing.worn.get(entity.thing.setup) for item in layers))]
    parts = {part: model for look in looks for part, model in look.parts}
    return m.ModelDesc(
        HUMAN_PALETTE,
        [m.PaletteSwap(*swap) for look in looks for swap in look.palettes],
        [m.TextureSwap(*swap) for look in looks for swap in look.textures],
        [m.PartSwap(*swap) for swap in parts.items()],
    )


def _layer(item: WorldObject) -> tuple[bool, int]:
    """Clothes go on before armour, and among them a shirt before trousers."""
    return item.thing.item_type == m.ItemType.ARMOR, item.location & ~EquipMask.HEAD_WEAR or EquipMask.CLOAK


def _physics_desc(entity: WorldObject) -> m.PhysicsDesc:
    thing = entity.thing
    physics = m.PhysicsDesc(
        entity.state,
        motion=entity.motion,
        placement=PlacementId.IN_FLIGHT if entity.velocity else PlacementId.RESTING,
        position=entity.position,
        motion_table=thing.motion_table or None,
        sound_table=thing.sound_table or None,
        effect_table=thing.effect_table or None,
        setup=thing.setup,
        children=[
            m.Attachment(item.guid, held[0]) for item in entity.worn if (held := grip(item.thing, item.location))
        ],
        scale=None if thing.scale == 1 else thing.scale,
        velocity=entity.velocity,
        sequences=replace(entity.sequences),
    )
    if entity.motion:
        physics.placement = None
    if entity.holder and (held := grip(thing, entity.location)):
        physics.parent = m.Attachment(entity.holder.guid, held[0])
        physics.placement = held[1]
        physics.position = entity.where  # ACE gives a held thing its holder's position as well as a parent.
    return physics


def game_desc(entity: WorldObject) -> m.GameDesc:
    thing = entity.thing
    holder = entity.holder.guid if entity.holder else None
    is_creature = thing.item_type == m.ItemType.CREATURE
    return m.GameDesc(
        thing.name,
        thing.weenie_class,
        thing.icon,
        thing.item_type,
        thing.object_flags,
        plural_name=thing.plural,
        item_capacity=thing.item_slots or None,
        container_capacity=thing.pack_slots or None,
        ammo_type=thing.ammo_type or None,
        value=entity.value or None,
        usable=thing.usable,
        use_radius=thing.use_radius or None,
        target_type=thing.target_type or None,
        combat_use=thing.combat_use or None,
        stack_size=entity.amount if thing.max_stack else None,
        max_stack_size=thing.max_stack or None,
        container=None if entity.location else holder,
        wielder=holder if entity.location else None,
        valid_locations=thing.valid_locations or None,
        wielded_location=entity.location or None,
        coverage=thing.coverage or None,
        radar_color=_RADAR_COLORS.get(thing.role) or None,
        radar_behavior=m.RadarBehavior.ALWAYS if thing.role in _RADAR_COLORS else None,
        burden=None if is_creature else min(entity.burden, 0xFFFF) or None,
    )
