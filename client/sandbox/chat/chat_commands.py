"""The requests behind the client's chat commands, answered as ACE answers them."""

from datetime import datetime

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal

_AFK = 110  # A PropertyBool.
_MONARCH_HAS_NO_MANSION, _NO_HOMETOWN, _ONLY_PK, _ONLY_PK_LITE = 0x480, 0x54C, 0x55F, 0x560
_NO_ALLEGIANCE = 0x414
_AGE_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


@in_world(m.QueryAge)
def _age(player: SandboxPlayer, _: m.QueryAge) -> None:
    seconds, parts = int(player.world.now - player.created_at), []
    for unit, length in _AGE_UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [f"{count}{unit}"] * (count > 0)
    player.send(m.QueryAgeResponse("", " ".join(parts)))


@in_world(m.QueryBirth)
def _birth(player: SandboxPlayer, _: m.QueryBirth) -> None:
    born = datetime.fromtimestamp(datetime.now().timestamp() - (player.world.now - player.created_at))
    player.inform(f"You were born on {born:%m/%d/%Y %I:%M:%S %p}.")


@in_world(m.SetAfk)
def _afk(player: SandboxPlayer, request: m.SetAfk) -> None:
    player.send(m.PrivateUpdateBool(player.count("afk"), _AFK, request.away))


@in_world(m.DisplayConsentList, m.ClearConsentList, m.RemoveFromConsentList)
def _consent(player: SandboxPlayer, _: m.Message) -> None:
    player.inform("No one has given you permission to loot a corpse.")


@in_world(m.AddPlayerPermission, m.RemovePlayerPermission)
def _permit(player: SandboxPlayer, _: m.Message) -> None:
    player.inform("Corpses in the sandbox hold none of your items, so there is nothing to permit.")


@in_world(m.EnterPkLite)
def _pk_lite(player: SandboxPlayer, _: m.EnterPkLite) -> None:
    player.inform("Players cannot fight each other in the sandbox.")


@in_world(m.RecallToPkArena, m.RecallToPkLiteArena)
def _arena(_: SandboxPlayer, request: m.Message) -> None:
    raise Refusal(m.WeenieError(_ONLY_PK if isinstance(request, m.RecallToPkArena) else _ONLY_PK_LITE))


@in_world(m.RecallToMansion, m.RecallToHometown)
def _allegiance_recall(player: SandboxPlayer, request: m.Message) -> None:
    error = _NO_HOMETOWN if isinstance(request, m.RecallToHometown) else _MONARCH_HAS_NO_MANSION
    raise Refusal(m.WeenieError(error if player.monarch else _NO_ALLEGIANCE))


@in_world(
    m.QueryMotd, m.SetMotd, m.ClearMotd, m.QueryAllegianceName, m.SetAllegianceName, m.ClearAllegianceName,
    m.SetAllegianceOfficer, m.RemoveAllegianceOfficer, m.ListAllegianceOfficers, m.ClearAllegianceOfficers,
    m.SetAllegianceOfficerTitle, m.ListAllegianceOfficerTitles, m.ClearAllegianceOfficerTitles,
    m.DoAllegianceLockAction, m.SetAllegianceApprovedVassal, m.DoAllegianceHouseAction, m.AllegianceChatGag,
    m.AllegianceChatBoot, m.BreakAllegianceBoot, m.AddAllegianceBan, m.RemoveAllegianceBan, m.ListAllegianceBans,
)  # fmt: skip
def _manage_allegiance(player: SandboxPlayer, _: m.Message) -> None:
    if player.monarch is None:
        raise Refusal(m.WeenieError(_NO_ALLEGIANCE))
    player.inform("The sandbox does not keep an allegiance's officers, bans or settings.")
