"""A player's heartbeat: regeneration, expiry of enchantments, and visibility updates."""

from client.net import messages as m
from client.sandbox import containers
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Script

HEARTBEAT_SECONDS = 5.0
PORTAL_SPACE_LIMIT = 300.0
_RECOVERY = {m.Vital.HEALTH: 1, m.Vital.STAMINA: 3, m.Vital.MANA: 2}


def heartbeat(player: SandboxPlayer) -> Script:
    """Ends only if the player stays too long in portal space."""
    world, visit = player.world, player.visit
    adrift = 0.0
    while adrift < PORTAL_SPACE_LIMIT:
        yield HEARTBEAT_SECONDS
        adrift = adrift + HEARTBEAT_SECONDS if visit.in_portal_space else 0.0
        if player.vital(m.Vital.HEALTH).current:
            for vital, amount in _RECOVERY.items():
                player.change_vital(vital, amount)
        for enchantment in list(player.sheet.enchantments.additive):
            enchantment.start -= HEARTBEAT_SECONDS
            if enchantment.start + enchantment.duration <= 0:
                player.sheet.enchantments.additive.remove(enchantment)
                player.send(m.RemoveEnchantment(enchantment.spell, enchantment.layer))
        if visit.watched and visit.watched.position:
            player.send(m.UpdateHealth(visit.watched.guid, visit.watched.health_fraction))
        container = visit.open_container
        if container and world.rules.gap(player, container) > container.weenie.use_radius + 1:
            containers.close_container(player)
        world.update_visibility(player)


def revive(player: SandboxPlayer) -> None:
    for vital in m.Vital:
        player.change_vital(vital, round(0.75 * player.maximum(vital)) - player.vital(vital).current)
