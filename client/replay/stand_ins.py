"""Stand-ins for the player and the creatures that a recording does not create."""

from collections.abc import Iterable
from math import dist

from client.game import Game
from client.game.login import Phase
from client.net import messages as m
from client.replay.recording import RecordedMessage
from client.world.entity import HUMAN_MOTION_TABLE, HUMAN_SETUP
from importer.ids import format_id

_LOGIN_OPCODES = {m.CharacterList.opcode, m.EnterWorldReady.opcode, m.PlayerCreate.opcode}
_PLAYER_GUIDS = range(0x50000001, 0x60000000)
_WALKER = (m.PhysicsState.GRAVITY | m.PhysicsState.REPORT_COLLISIONS).value
_COUNTERS = {
    m.UpdatePosition: "position", m.UpdateMotion: "movement", m.SetState: "state", m.VectorUpdate: "vector",
    m.ObjDescEvent: "appearance",
}  # fmt: skip
_REPORTS = m.MoveToState.subtype, m.AutonomousPosition.subtype
_ECHO_REACH = 0.05

PositionReport = m.MoveToState | m.AutonomousPosition


class StandIns:
    """Call `prepare` before each message is applied. After a login, only the player can need a stand-in."""

    def __init__(self, game: Game, first_player: int, first_report: PositionReport | None) -> None:
        """The last two are from `player_at_start`."""
        self._game = game
        self._first_player, self._first_report = first_player, first_report
        #: The objects that the recording has not described.
        self.guids: set[int] = set()

    def prepare(self, message: m.Message) -> None:
        game, player = self._game, self._first_player
        if isinstance(message, m.CreateObject):
            self.guids.discard(message.guid)
            if message.guid == player and game.login.phase is Phase.CONNECTING:
                game.handle(m.PlayerCreate(player))
        elif isinstance(message, m.CharacterList | m.EnterWorldReady | m.PlayerCreate):
            self._first_player = 0
        elif player and game.login.phase is Phase.CONNECTING:
            game.handle(m.PlayerCreate(player))
            self._create_player(self._first_report)
        elif isinstance(message, PositionReport) and game.player_guid and game.player is None:
            self._create_player(message)  # The packet with the player's CreateObject was not recorded.
        if self._first_player and isinstance(message, m.UpdatePosition):
            weenie = game.objects.get(message.guid)
            if weenie is None or (weenie is game.player and weenie.physics.position is None):
                counters = m.Sequences(instance=message.instance_seq)
                counters.teleport, counters.force_position = message.teleport_seq, message.force_position_seq
                self._create(message.guid, message.position, counters)
        if isinstance(message, m.UpdatePosition | m.UpdateMotion | m.SetState | m.VectorUpdate | m.ObjDescEvent):
            # A stand-in's counters are unknown, and 0 would count as newer than any value past 0x8000.
            weenie = game.objects.get(message.guid)
            if weenie and message.guid in self.guids:
                name = _COUNTERS[type(message)]
                setattr(weenie.physics.sequences, name, getattr(message, f"{name}_seq"))

    def _create_player(self, report: PositionReport | None) -> None:
        instance, control, teleport, force = report.stamps if report else m.Stamps()
        counters = m.Sequences(teleport=teleport, server_control=control, force_position=force, instance=instance)
        self._create(self._game.player_guid, report.position if report else None, counters)

    def _create(self, guid: int, position: m.Position | None, counters: m.Sequences) -> None:
        physics = m.PhysicsDesc(position=position, state=_WALKER, sequences=counters)
        desc = m.GameDesc(name=f"Unknown {format_id(guid)}", item_type=m.ItemType.CREATURE)
        if guid in _PLAYER_GUIDS:
            physics.setup, physics.motion_table = HUMAN_SETUP, HUMAN_MOTION_TABLE
            desc.object_flags = m.ObjectFlag.PLAYER
        self._game.handle(m.CreateObject(guid, m.ModelDesc(), physics, desc))
        self.guids.add(guid)


def player_at_start(messages: Iterable[RecordedMessage]) -> tuple[int, PositionReport | None]:
    """If the recording begins after the login: the player's guid, and the client's first report. Else 0 and None.

    Every event is addressed to the player. Failing those, the player is whoever the server puts where the client said.
    """
    player, first, latest = 0, None, None
    for _, from_client, data in messages:
        header = m.read_header(data)
        if from_client and header.subtype in _REPORTS:
            message = m.decode_message(data, from_client=True)
            latest = message if isinstance(message, PositionReport) else latest
            first = first or latest
        elif not from_client and header.opcode in _LOGIN_OPCODES:
            if header.opcode != m.CharacterList.opcode:
                return 0, None
            break
        elif header.recipient:
            player = header.recipient
        elif latest and not player and header.opcode == m.UpdatePosition.opcode:
            message = m.decode_message(data)
            if isinstance(message, m.UpdatePosition) and dist(message.origin, latest.position.origin) < _ECHO_REACH:
                player = message.guid
        if player and first:
            break
    return player or (_PLAYER_GUIDS[-1] if first else 0), first
