"""The warden's two contracts: a repeatable kill task that gives a title and luminance, and a timed one."""

from client.net import messages as m
from client.sandbox.character import advancement, titles
from client.sandbox.routing import in_world, on_use
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxContract, SandboxPlayer
from importer.scene.coordinates import is_indoors

TURNIPS, VAULTS = 1, 2
REPEAT_SECONDS, VAULTS_SECONDS = 600.0, 1800.0
_ANNIHILATOR, _LUMINANCE = 17, 1000
_ONE_KILL = m.ContractStage.PROGRESS_COUNTER + 1


def _tracker(player: SandboxPlayer, contract_id: int) -> m.ContractTracker:
    """As on ACE, a timer that has run out is sent as zero or less, and no update is sent when it does."""
    contract, now = player.contracts[contract_id], player.world.now
    if contract.stage != m.ContractStage.DONE_OR_PENDING_REPEAT:
        return m.ContractTracker(1, contract_id, contract.stage, contract.ends - now if contract.ends else 0.0)
    if contract_id == VAULTS:
        return m.ContractTracker(1, contract_id, contract.stage)
    stage = contract.stage if contract.ends > now else m.ContractStage.AVAILABLE
    return m.ContractTracker(1, contract_id, stage, 0.0, contract.ends - now)


def send_table(player: SandboxPlayer) -> None:
    """At login. ACE sends nothing to a character who has no contracts."""
    if tracked := {key: _tracker(player, key) for key, contract in player.contracts.items() if contract.is_tracked}:
        player.send(m.ContractTrackerTable(tracked))


def _advance(player: SandboxPlayer, contract_id: int, stage: int, seconds: float = 0.0) -> None:
    contract = player.contracts.setdefault(contract_id, SandboxContract())
    contract.stage, contract.ends = stage, player.world.now + seconds if seconds else 0.0
    if contract.is_tracked:
        player.send(m.ContractTrackerUpdate(_tracker(player, contract_id)))


@on_use("warden")
def _talk(player: SandboxPlayer, warden: WorldObject) -> None:
    for contract_id, contract in player.contracts.items():
        if not contract.is_tracked:
            contract.is_tracked = True
            player.send(m.ContractTrackerUpdate(_tracker(player, contract_id)))
    stage = _tracker(player, TURNIPS).stage if TURNIPS in player.contracts else m.ContractStage.AVAILABLE
    if stage == m.ContractStage.AVAILABLE:
        player.hear_tell(warden, "Kill a drudge and come back to me. The details are in your quest panel.")
        _advance(player, TURNIPS, m.ContractStage.IN_PROGRESS)
    elif stage == _ONE_KILL:
        player.hear_tell(warden, "The turnips thank you.")
        _advance(player, TURNIPS, m.ContractStage.DONE_OR_PENDING_REPEAT, REPEAT_SECONDS)
        titles.grant(player, _ANNIHILATOR)
        advancement.earn_luminance(player, _LUMINANCE)
    else:
        player.hear_tell(warden, "The drudge lives." if stage == m.ContractStage.IN_PROGRESS else "Come back later.")
    vaults = player.contracts.get(VAULTS)
    if vaults is None or 0 < vaults.ends < player.world.now:
        _advance(player, VAULTS, m.ContractStage.IN_PROGRESS, VAULTS_SECONDS)


def count_kill(player: SandboxPlayer, monster: WorldObject) -> None:
    turnips, vaults = player.contracts.get(TURNIPS), player.contracts.get(VAULTS)
    if turnips and turnips.stage == m.ContractStage.IN_PROGRESS:
        _advance(player, TURNIPS, _ONE_KILL)
    if vaults and vaults.ends > player.world.now and is_indoors(monster.where.cell):
        _advance(player, VAULTS, m.ContractStage.DONE_OR_PENDING_REPEAT)
        advancement.earn_luminance(player, _LUMINANCE)


@in_world(m.AbandonContract)
def _abandon(player: SandboxPlayer, request: m.AbandonContract) -> None:
    """As on ACE, only the tracking ends: progress and timers are kept."""
    if (contract := player.contracts.get(request.contract)) and contract.is_tracked:
        contract.is_tracked = False
        player.send(m.ContractTrackerUpdate(_tracker(player, request.contract), delete=True))
