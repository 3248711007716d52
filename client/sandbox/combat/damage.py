"""Damage, monster counter-attacks, death, corpses and respawning."""

import math
from dataclasses import replace

from client.net import messages as m
from client.sandbox.character import advancement, vitals
from client.sandbox.character.combat_modes import change_mode
from client.sandbox.movement import order_to, teleport
from client.sandbox.quests import contracts
from client.sandbox.routing import in_world
from client.sandbox.world.catalog import CORPSE
from client.sandbox.world.describe import model_desc
from client.sandbox.world.entity import WorldObject, position_of
from client.sandbox.world.ids import Gesture, PlayScript, SoundId, Stance
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.rules import offset
from client.sandbox.world.scripts import Script
from client.sandbox.world.weenies import Outfit
from importer.scene import vectors
from importer.scene.animation.motion_table import DEAD
from importer.scene.coordinates import is_indoors, outdoor_position

RESPAWN_SECONDS = 30.0
CORPSE_SECONDS = 300.0
_EXPERIENCE_PER_LEVEL = 300
_REACH = 1.5
_GIVE_UP_DISTANCE = 70.0  # Past the range of a bow, or a monster would heal between arrows.
_STRIDE, _STRIDE_SECONDS = 1.5, 0.5
_EVADE_CHANCE = 0.25
_KILLED_YOURSELF = 0x4A


def is_attackable(entity: WorldObject) -> bool:
    return entity.weenie.role == "monster" and entity.health > 0 and entity.position is not None


def apply_damage(player: SandboxPlayer, monster: WorldObject, damage: int, report: m.Message) -> None:
    """`report` is sent for a hit that does not kill. A fatal hit sends only the kill message."""
    world = player.world
    monster.health = max(0, monster.health - damage)
    world.sound(monster, SoundId.HIT_FLESH)
    world.broadcast(monster, m.PlayEffect(monster.guid, PlayScript.SPLATTER))
    player.send(report if monster.health else m.KilledTarget(f"You strike down {monster.name}!"))
    for watcher in world.online:
        if watcher.visit.watched is monster:
            watcher.send(m.UpdateHealth(monster.guid, monster.health_fraction))
    if not monster.health:
        advancement.earn(player, _EXPERIENCE_PER_LEVEL * monster.weenie.level)
        contracts.count_kill(player, monster)
        world.run(_monster_dies(world, monster))
    elif not monster.busy:
        world.run(_fight_back(world, monster, player))


def _fight_back(world: SandboxWorld, monster: WorldObject, player: SandboxPlayer) -> Script:
    monster.busy, monster.stance = True, Stance.HAND
    world.stand(monster)
    yield 1.0
    while is_attackable(monster) and _is_target(monster, player):
        if world.rules.gap(monster, player) > _REACH:
            _chase(world, monster, player)
            yield _STRIDE_SECONDS
            continue
        _chase(world, monster, player, distance=0.0)
        yield world.gesture(monster, Gesture.PUNCH_HIGH + world.rng.randrange(3))
        if is_attackable(monster) and _is_target(monster, player):
            _strike(world, monster, player)
        yield 1.5
    if is_attackable(monster) and monster.placement:
        monster.busy, monster.stance, monster.health = False, Stance.PEACE, monster.weenie.health
        monster.position = position_of(monster.placement.place)
        world.stand(monster)
        world.broadcast(monster, monster.position_update())


def _is_target(monster: WorldObject, player: SandboxPlayer) -> bool:
    present = player.position and not player.visit.in_portal_space and player.vital(m.Vital.HEALTH).current
    return bool(present) and math.hypot(*offset(monster, player)) < _GIVE_UP_DISTANCE


def _chase(world: SandboxWorld, monster: WorldObject, player: SandboxPlayer, distance: float = _STRIDE) -> None:
    """Face the player and step nearer. It knows nothing of walls, so indoors it stays where it is."""
    cell, origin, _ = monster.where
    apart = offset(monster, player)
    if distance and not (is_indoors(cell) or is_indoors(player.where.cell)):
        world.move(monster, order_to(player, monster, _REACH / 2))
        cell, origin = outdoor_position(cell, vectors.add(origin, vectors.scaled(vectors.normalized(apart), distance)))
    monster.position = m.Position(cell, origin, vectors.from_heading(vectors.vector_heading(apart)))
    world.broadcast(monster, monster.position_update())


def _strike(world: SandboxWorld, monster: WorldObject, player: SandboxPlayer) -> None:
    if world.rng.random() < _EVADE_CHANCE:
        player.send(m.AttackEvaded(monster.name))
        return
    damage = -player.change_vital(m.Vital.HEALTH, -monster.weenie.damage)
    if not player.vital(m.Vital.HEALTH).current:
        world.run(_player_dies(player, monster), player.visit)
        return
    share, part = damage / player.maximum(m.Vital.HEALTH), world.rng.choice(list(m.BodyPart))
    player.send(m.DamageTaken(monster.name, m.DamageType.BLUDGEONING, share, damage, part))
    world.sound(player, SoundId.WOUND)


def _monster_dies(world: SandboxWorld, monster: WorldObject) -> Script:
    monster.stance = Stance.PEACE
    yield world.gesture(monster, DEAD)
    world.run(_leave_corpse(world, monster, list(monster.contents)))
    world.destroy(monster)
    yield RESPAWN_SECONDS
    if monster.placement:
        world.spawn(replace(monster.placement, guid=0))  # As on ACE, a respawned monster has a new guid.


def _leave_corpse(world: SandboxWorld, dead: WorldObject, loot: list[WorldObject]) -> Script:
    body, model = dead.weenie, model_desc(dead)
    corpse = world.make(
        replace(
            CORPSE,
            name=f"Corpse of {dead.name}",
            setup=body.setup,
            motion_table=body.motion_table,
            scale=body.scale,
            face=Outfit(tuple(model.parts), tuple(model.textures), tuple(model.palettes)),
        )
    )
    corpse.motion = world.pose(corpse, DEAD)
    for item in loot:
        corpse.put(item)
    world.place(corpse, dead.where)
    yield CORPSE_SECONDS
    while corpse.is_open:
        yield 5.0
    world.destroy(corpse)


@in_world(m.Suicide)
def _suicide(player: SandboxPlayer, _: m.Suicide) -> Script:
    if player.change_vital(m.Vital.HEALTH, -player.maximum(m.Vital.HEALTH)):
        player.send(m.WeenieError(_KILLED_YOURSELF))
        yield from _player_dies(player, player)


def _player_dies(player: SandboxPlayer, killer: WorldObject) -> Script:
    """Death costs nothing here: there is no vitae, and the corpse is empty."""
    world = player.world
    player.send(m.Died(f"You were laid low by {killer.name}!"))
    world.broadcast(player, m.PlayerKilled(f"{player.name} was laid low by {killer.name}!", player.guid, killer.guid))
    player.set_int(m.IntProperty.DEATHS, player.sheet.ints[m.IntProperty.DEATHS] + 1)
    player.sheet.enchantments.additive.clear()
    player.send(m.PurgeEnchantments())
    player.stance, player.visit.attack_cancelled = Stance.PEACE, True
    with player.occupied():
        yield world.gesture(player, DEAD) + 1.0
    world.run(_leave_corpse(world, player, []))
    teleport(player, player.sanctuary)
    change_mode(player, m.CombatMode.PEACE)
    yield 3.0
    vitals.revive(player)
