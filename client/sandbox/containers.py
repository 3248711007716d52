"""Opening and closing chests, corpses, storage and hooks."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.describe import create_object
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from importer.scene.animation.motion_table import OFF, ON


def broadcast_open_state(world: SandboxWorld, entity: WorldObject) -> float:
    command, since = (ON, OFF) if entity.is_open else (OFF, ON)
    entity.motion = world.pose(entity, command)
    return world.gesture(entity, command, since)


def open_or_close(player: SandboxPlayer, container: WorldObject) -> None:
    was_open = player.visit.open_container is container
    close_container(player)
    if was_open:
        return
    if container.is_open:
        player.send(m.TransientText(f"The {container.name} is already in use by someone else!"))
        return
    container.is_open, player.visit.open_container = True, container
    if container.weenie.role in ("chest", "storage"):
        broadcast_open_state(player.world, container)
    player.send(container.contents_event(), *map(create_object, container.belongings()))


def close_container(player: SandboxPlayer) -> None:
    container, player.visit.open_container = player.visit.open_container, None
    if container:
        container.is_open = False
        if container.weenie.role in ("chest", "storage"):
            broadcast_open_state(player.world, container)
        player.send(m.ContainerClosed(container.guid))


@in_world(m.CloseContainer)
def _close(player: SandboxPlayer, request: m.CloseContainer) -> None:
    if player.visit.open_container and player.visit.open_container.guid == request.guid:
        close_container(player)
