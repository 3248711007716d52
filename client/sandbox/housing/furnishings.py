"""Storage chests and hooks. A hook is a container with one slot, and looks like what it holds."""

from client.net import messages as m
from client.sandbox.containers import open_or_close
from client.sandbox.housing.access import own_house
from client.sandbox.routing import in_world, on_use
from client.sandbox.world.describe import update_object
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import SoundId
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.scripts import Script

_NOT_YOUR_HOOK = 0x516
_WATCH_SECONDS = 0.1


@on_use("storage")
def _use_storage(player: SandboxPlayer, chest: WorldObject) -> None:
    if chest is player.visit.open_container or player.world.dwelling.permits(player, storage=True):
        open_or_close(player, chest)
    else:
        player.send(m.TransientText(f"You may not open the {chest.name}."))
        player.world.sound(chest, SoundId.LOCKED)


@on_use("hook")
def _use_hook(player: SandboxPlayer, hook: WorldObject) -> None:
    house = player.world.dwelling
    if not house.is_home_of(player):
        player.send(m.WeenieError(_NOT_YOUR_HOOK))
    elif not house.hooks_visible:
        player.send(m.TransientText("To open a hook, first type /house hooks on."))
    else:
        open_or_close(player, hook)
        player.world.run(_watch(player.world, hook))


def _watch(world: SandboxWorld, hook: WorldObject) -> Script:
    """Many requests can fill or empty an open hook, so its contents are watched instead of each of those."""
    shown = list(hook.contents)
    while hook.is_open:
        yield _WATCH_SECONDS
        if shown != hook.contents:
            shown = list(hook.contents)
            world.broadcast(hook, update_object(hook))


@in_world(m.SetHooksVisibility)
def _show_hooks(player: SandboxPlayer, request: m.SetHooksVisibility) -> None:
    own_house(player).hooks_visible = request.visible
    player.inform(f"Your empty hooks are {'shown' if request.visible else 'hidden'}.")
    for hook in player.world.entities.values():
        if hook.weenie.role == "hook" and not hook.contents:
            player.world.set_state(hook, hook.weenie.physics_state | m.PhysicsState.NO_DRAW * (not request.visible))
