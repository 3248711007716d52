"""Melee and missile attacks, and reports of a target's health."""

import math

from client.net import messages as m
from client.sandbox.combat.damage import apply_damage, is_attackable
from client.sandbox.inventory import possessions
from client.sandbox.movement import approach, face
from client.sandbox.routing import in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import Gesture, PlayScript, SoundId, Stance
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.rules import offset
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.weenies import Weenie
from importer.layout.equip import ANY_WEAPON, EquipMask
from importer.scene import vectors

MISSILE_RANGE = 60.0
_STICKY_DISTANCE = 4.0
_MISSILE_SPEED = 20.0
_IN_FLIGHT = m.PhysicsState.MISSILE | m.PhysicsState.ALIGN_PATH | m.PhysicsState.ETHEREAL
_BLAST_SECONDS = 5.0
_FIST_DAMAGE = 2
_MISS_CHANCE, _CRITICAL_CHANCE = 0.15, 0.1
_OUT_OF_RANGE = 0x550

_ENDED = m.AttackDone(m.ErrorCode.CANCELLED)  # ACE ends every attack with this, even a successful one.


@in_world(m.QueryHealth)
def _watch(player: SandboxPlayer, request: m.QueryHealth) -> None:
    target = player.find(request.guid)
    player.visit.watched = target if target and target.weenie.item_type == m.ItemType.CREATURE else None
    if player.visit.watched:
        player.send(m.UpdateHealth(request.guid, player.visit.watched.health_fraction))


@in_world(m.CancelAttack)
def _cancel(player: SandboxPlayer, _: m.CancelAttack) -> None:
    if player.visit.attack:
        player.visit.attack_cancelled = True


@in_world(m.MeleeAttack, m.MissileAttack)
def _attack(player: SandboxPlayer, request: m.MeleeAttack | m.MissileAttack) -> Script:
    visit, melee = player.visit, isinstance(request, m.MeleeAttack)
    if visit.combat_mode != (m.CombatMode.MELEE if melee else m.CombatMode.MISSILE):
        raise Refusal(_ENDED)
    if player.busy or visit.in_portal_space:
        raise Refusal(m.WeenieError(m.ErrorCode.BUSY), _ENDED)
    if visit.attack:
        visit.attack = request  # Only the height and power of the next attack change.
        return
    target = player.find(request.target)
    if target is None or not is_attackable(target):
        raise Refusal(*([m.TransientText(f"You cannot attack {target.name}")] if target else []), _ENDED)
    if not melee and math.hypot(*offset(player, target)) > MISSILE_RANGE:
        raise Refusal(m.WeenieError(_OUT_OF_RANGE), _ENDED)
    visit.attack, visit.attack_cancelled = request, False
    if melee and player.world.rules.gap(player, target) > _STICKY_DISTANCE:
        visit.attack_cancelled |= not (yield from approach(player, target, charge=True))
    else:
        yield from face(player, target)
    while is_attackable(target) and not visit.attack_cancelled:
        power = min(1.0, max(0.0, visit.attack.power))
        yield from _swing(player, target, visit.attack.height, power) if melee else _shoot(player, target, power)
        in_reach = not melee or player.world.rules.gap(player, target) <= _STICKY_DISTANCE
        if visit.attack_cancelled or not (
            is_attackable(target) and in_reach and player.option(m.Option.AUTO_REPEAT_ATTACKS)
        ):
            break
        player.send(m.AttackDone())
        yield power + 0.1
        player.send(m.AttackStarted())
    visit.attack = None
    player.send(_ENDED)


def _swing(player: SandboxPlayer, target: WorldObject, height: int, power: float) -> Script:
    weapon = player.wielding(ANY_WEAPON)
    highest = Gesture.PUNCH_HIGH if player.stance == Stance.HAND else Gesture.SLASH_HIGH
    command = highest + (height - m.AttackHeight.HIGH) % 3
    motion = player.world.pose(player, command)
    motion.sticky = target.guid
    player.world.move(player, motion)
    player.change_vital(m.Vital.STAMINA, -1)
    half = player.world.rules.duration(player, command) / 2
    yield half
    damage = weapon.weenie.damage if weapon else _FIST_DAMAGE
    _land(player, target, damage * (0.5 + power), m.DamageType.SLASHING if weapon else m.DamageType.BLUDGEONING)
    yield half


def _shoot(player: SandboxPlayer, target: WorldObject, power: float) -> Script:
    world = player.world
    yield world.gesture(player, Gesture.AIM)
    arrows = player.wielding(EquipMask.MISSILE_AMMO)
    if arrows is None:
        return
    world.sound(player, SoundId.BOW_RELEASE)
    possessions.consume(player, arrows, 1)
    world.stand(player)
    yield from launch(player, target, arrows.weenie)
    _land(player, target, arrows.weenie.damage * (0.75 + power / 2), m.DamageType.PIERCING)


def launch(player: SandboxPlayer, target: WorldObject, weenie: Weenie, *, explodes: bool = False) -> Script:
    """Send a projectile, an ordinary object with a velocity, and wait for it to arrive."""
    world, apart = player.world, offset(player, target)
    seconds = max(math.hypot(*apart) / _MISSILE_SPEED, 0.1)
    projectile = world.make(weenie)
    projectile.state, projectile.velocity = _IN_FLIGHT, vectors.scaled(apart, 1 / seconds)
    hand = vectors.add(player.where.origin, (0.0, 0.0, 1.2))
    world.place(projectile, m.Position(player.where.cell, hand, vectors.from_heading(vectors.vector_heading(apart))))
    world.broadcast(projectile, m.PlayEffect(projectile.guid, PlayScript.LAUNCH))
    try:
        yield seconds
    finally:
        if explodes:
            world.run(_explode(world, projectile))
        else:
            world.destroy(projectile)


def _explode(world: SandboxWorld, projectile: WorldObject) -> Script:
    """ACE hides and stops a spell's projectile, and keeps it for as long as its blast may last."""
    world.set_state(projectile, projectile.state | m.PhysicsState.NO_DRAW)
    still, counters = (0.0, 0.0, 0.0), (projectile.sequences.instance, projectile.advance("vector"))
    world.broadcast(projectile, m.PlayEffect(projectile.guid, PlayScript.EXPLODE))
    world.broadcast(projectile, m.VectorUpdate(projectile.guid, still, still, *counters))
    yield _BLAST_SECONDS
    world.destroy(projectile)


def _land(player: SandboxPlayer, target: WorldObject, most: float, damage_type: m.DamageType) -> None:
    if not is_attackable(target):
        return
    rng = player.world.rng
    if rng.random() < _MISS_CHANCE:
        player.send(m.TargetEvaded(target.name))
        return
    critical = rng.random() < _CRITICAL_CHANCE
    damage = math.ceil(most * (2 if critical else rng.uniform(0.5, 1.0)))
    apply_damage(
        player, target, damage, m.DamageDealt(target.name, damage_type, damage / target.weenie.health, damage, critical)
    )
