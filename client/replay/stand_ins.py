"""Stand-ins for the player and the creatures that were created before a recording began."""

from collections.abc import Iterable

from client.game import Game
from client.game.login import Phase
from client.net import messages as m
from client.replay.recording import RecordedMessage
from client.world.entity import HUMAN_MOTION_TABLE, HUMAN_SETUP
from importer.ids import format_id

_LOGIN_OPCODES = {m.CharacterList.opcode, m.EnterWorldReady.opcode, m.PlayerCreate.opcode}
_PLAYER_GUIDS = range(0x50000001, 0x60000000)
_WALKER = (m.PhysicsState.GRAVITY | m.PhysicsState.REPORT_COLLISIONS).value
_COUNTERS = {m.UpdateMotion: "movement", m.SetState: "state", m.VectorUpdate: "vector", m.ObjDescEvent: "appearance"}


class StandIns:
    """Call `prepare` before each message is applied. It does nothing once a login has been seen."""

    def __init__(self, game: Game, first_player: int) -> None:
        """`first_player` is the guid of a player who is in the world from the start, or 0."""
        self._game = game
        self._first_player = first_player
        #: The objects that the recording has not described.
        self.guids: set[int] = set()

    def prepare(self, message: m.Message) -> None:
        game, player = self._game, self._first_player
        if isinstance(message, m.CreateObject):
            self.guids.discard(message.guid)
        elif isinstance(message, m.CharacterList | m.PlayerCreate):
            self._first_player = 0
        elif player and game.login.phase is Phase.CONNECTING:
            game.handle(m.PlayerCreate(player))
            self._create(player, None, m.Sequences())
        if not self._first_player:
            return
        has_place = game.player is not None and game.player.physics.position is not None
        if isinstance(message, m.MoveToState | m.AutonomousPosition) and not has_place:
            instance, control, teleport, force = message.stamps
            counters = m.Sequences(teleport=teleport, server_control=control, force_position=force, instance=instance)
            self._create(player, message.position, counters)
        elif isinstance(message, m.UpdatePosition):
            if message.guid not in game.objects or (message.guid == player and not has_place):
                counters = m.Sequences(message.position_seq, instance=message.instance_seq)
                counters.teleport, counters.force_position = message.teleport_seq, message.force_position_seq
                self._create(message.guid, message.position, counters)
        elif isinstance(message, m.UpdateMotion | m.SetState | m.VectorUpdate | m.ObjDescEvent):
            # A stand-in's counters are unknown, and 0 would count as newer than any value past 0x8000.
            weenie = game.objects.get(message.guid)
            if weenie and message.guid in self.guids:
                name = _COUNTERS[type(message)]
                setattr(weenie.physics.sequences, name, getattr(message, f"{name}_seq"))

    def _create(self, guid: int, position: m.Position | None, counters: m.Sequences) -> None:
        physics = m.PhysicsDesc(position=position, state=_WALKER, sequences=counters)
        desc = m.GameDesc(name=f"Unknown {format_id(guid)}", item_type=m.ItemType.CREATURE)
        if guid in _PLAYER_GUIDS:
            physics.setup, physics.motion_table = HUMAN_SETUP, HUMAN_MOTION_TABLE
            desc.object_flags = m.ObjectFlag.PLAYER
        self._game.handle(m.CreateObject(guid, m.ModelDesc(), physics, desc))
        self.guids.add(guid)


def player_at_start(messages: Iterable[RecordedMessage]) -> int:
    """The player's guid if the recording begins after the login, else 0. Every event is addressed to the player."""
    player = 0
    for _, from_client, data in messages:
        header = m.read_header(data)
        if from_client:
            continue
        if header.opcode in _LOGIN_OPCODES:
            return player if header.opcode == m.CharacterList.opcode else 0
        player = player or header.recipient
    return player
