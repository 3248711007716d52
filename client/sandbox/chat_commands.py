"""The requests behind the client's chat commands, answered as ACE answers them."""

from datetime import datetime

from client.net import messages as m
from client.sandbox.routing import Refusal, in_world
from client.sandbox.world.player import SandboxPlayer

_AFK = 110  # A PropertyBool.
_ALL_TYPES, _EVERY_TYPE_MASK = 1, 0xFFFFFFFF
_MONARCH_HAS_NO_MANSION, _NO_HOMETOWN, _ONLY_PK, _ONLY_PK_LITE = 0x480, 0x54C, 0x55F, 0x560
_NO_ALLEGIANCE = 0x414
_AGE_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


@in_world(m.QueryAge)
def _age(player: SandboxPlayer, _: m.QueryAge) -> None:
    seconds, parts = int(player.realm.now - player.created_at), []
    for unit, length in _AGE_UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [f"{count}{unit}"] * (count > 0)
    player.send(m.QueryAgeResponse("", " ".join(parts)))


@in_world(m.QueryBirth)
def _birth(player: SandboxPlayer, _: m.QueryBirth) -> None:
    born = datetime.fromtimestamp(datetime.now().timestamp() - (player.realm.now - player.created_at))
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


@in_world(m.SquelchCharacter, m.SquelchAccount)
def _squelch(player: SandboxPlayer, request: m.SquelchCharacter | m.SquelchAccount) -> None:
    other, entries = player.realm.named(request.name), player.squelches.characters
    if other is None or other is player:
        raise Refusal(m.ServerMessage(f"{request.name} not found."))
    mask = _changed_mask(entries.pop(other.guid, m.Squelch([])), request.on, getattr(request, "chat_type", _ALL_TYPES))
    if mask:
        entries[other.guid] = m.Squelch([mask] * 4, other.name, isinstance(request, m.SquelchAccount))
    player.inform(f"{other.name} has been {'squelched' if request.on else 'unsquelched'}.")
    player.send(player.squelches)


@in_world(m.SquelchChatType)
def _filter(player: SandboxPlayer, request: m.SquelchChatType) -> None:
    player.squelches.everyone = m.Squelch([_changed_mask(player.squelches.everyone, request.on, request.chat_type)])
    player.inform(f"That message type has been {'squelched' if request.on else 'unsquelched'}.")
    player.send(player.squelches)


def _changed_mask(entry: m.Squelch, on: bool, chat_type: int) -> int:
    mask, bits = sum(entry.masks[:1]), _EVERY_TYPE_MASK if chat_type == _ALL_TYPES else 1 << chat_type % 32
    return mask | bits if on else mask & ~bits
