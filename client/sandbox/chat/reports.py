"""Abuse reports. ACE ignores them; the sandbox answers with the codes that retail had for them."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.player import SandboxPlayer


@in_world(m.AbuseLogRequest)
def _report_abuse(player: SandboxPlayer, request: m.AbuseLogRequest) -> None:
    accused = player.world.named(request.name)
    if accused is None:
        player.send(m.WeenieError(m.ErrorCode.ABUSE_NO_SUCH_CHARACTER))
    elif accused is player:
        player.send(m.WeenieError(m.ErrorCode.ABUSE_REPORTED_SELF))
    else:
        player.send(m.WeenieError(m.ErrorCode.ABUSE_COMPLAINT_HANDLED))
