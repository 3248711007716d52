"""ACE's @setglobalenviron and @portalstorm commands."""

from client.net import messages as m
from client.sandbox.movement import teleport
from client.sandbox.world.catalog import ARRIVAL
from client.sandbox.world.entity import position_of
from client.sandbox.world.player import SandboxPlayer
from importer.enum_names import name_table

_STORM_LEVELS = {
    "0": m.PortalStormBrewing(0.4),
    "1": m.PortalStormImminent(0.6),
    "2": m.PortalStorm(),
    "3": m.PortalStormSubsided(),
}


def set_environ(player: SandboxPlayer, argument: str) -> None:
    """By name or number; nothing clears the fog. It reaches those who are in the world now."""
    names = name_table("EnvironChangeType")
    wanted = argument.strip().lower() or "clear"
    change = next((number for number, name in names.items() if wanted in (name.lower(), str(number))), None)
    if change is None:
        player.inform(f"Choose from: {', '.join(names.values())}.")
        return
    for listener in player.world.online:
        listener.send(m.AdminEnvirons(change))


def portal_storm(player: SandboxPlayer, argument: str) -> None:
    message = _STORM_LEVELS.get(argument.strip())
    if message is None:
        player.inform("Give a storm level: 0 brewing, 1 imminent, 2 striking, 3 subsided.")
        return
    player.send(message)
    if isinstance(message, m.PortalStorm):
        teleport(player, position_of(ARRIVAL))
