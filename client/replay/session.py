"""A session whose messages come from a recording. It has no socket, and sends nothing."""

import time
from collections.abc import Callable
from math import inf

from client.game.events import BookChanged, DialogsChanged, Notice
from client.game.login import Phase
from client.net import messages as m
from client.replay.actions import apply_action
from client.replay.recording import Recording
from client.replay.stand_ins import StandIns, player_at_start
from client.session import GameSession
from client.world.entity_table import FORGET_AFTER
from client.world.recorded_player import RecordedPlayer
from importer.dat import DatSet

SPEEDS = 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0
_FINE_STEP, _COARSE_STEP = 0.1, 1.0
_RUN_UP = 2.0  # A seek simulates this much in full. Moving objects are reported every second.
_LONGEST_FRAME = 0.25  # Seconds. The recording waits for a slower frame.
_POP_UP_SECONDS = 10.0
_PAST_THE_LIST = Phase.IN_WORLD, Phase.LOGGING_OFF, Phase.FAILED
# What panels ask for by themselves, so that the viewer need not be told that it was not sent.
_QUERIES = (
    m.QueryHealth, m.QueryItemMana, m.IdentifyObject, m.PingRequest, m.ReadPage, m.CloseContainer,
    m.AllegianceUpdateRequest, m.FellowshipUpdateRequest, m.SetSpellbookFilter, m.ConfirmationResponse, m.HouseQuery,
)  # fmt: skip


class ReplaySession(GameSession):
    """`position` is in seconds of the recording. It starts at 0; `seek_world` skips the character list.

    `tick` plays on by `clock`, unless `paused`. The game's own clock never goes back, even when `position` does.
    """

    def __init__(self, dats: DatSet, recording: Recording, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(dats, self._drop, RecordedPlayer)
        assert isinstance(self.world.player, RecordedPlayer)
        self.recording = recording
        self.speed = 1.0
        self.paused = False
        self._player = self.world.player
        self._clock = clock
        self._ticked_at: float | None = None
        self._first_player, self._first_report = player_at_start(recording.messages)
        self._unsent: list[m.Message] = []
        self._dismiss_at = self._close_book_at = inf
        self._rewind()
        self.game.on(m.Popup, self._on_pop_up)
        self.game.on(BookChanged, self._on_book)

    def now(self) -> float:
        return self._clock()

    def server_time(self) -> float:
        return self.recording.server_time + self.position

    @property
    def has_ended(self) -> bool:
        return self._next == len(self.recording.messages)

    def summary(self) -> dict[str, object]:
        """The player and the number of objects, as far as the recording has described them."""
        game, stand_ins = self.game, self._stand_ins.guids
        character = game.character
        player = {"name": character.name, "level": character.level, "coins": character.coins}
        objects = sum(weenie.guid not in stand_ins for weenie in game.objects)
        return {"player": player if character.is_described else None, "objects": objects}

    def tick(self) -> None:
        now = self.now()
        seconds = min(now - (self._ticked_at or now), _LONGEST_FRAME)
        self._ticked_at = now
        self._refuse_unsent()
        self.world.fly(seconds)
        if self.paused or self.has_ended:
            self._play(self.position, _FINE_STEP)
        else:
            self._advance(self.position + seconds * self.speed, run_up=_LONGEST_FRAME)

    def seek(self, position: float) -> None:
        """Going back plays the recording again from its start, since messages cannot be undone."""
        self.is_seeking = True
        try:
            if position < self.position:
                self._rewind()
            self._advance(max(position, 0.0), _RUN_UP)
        finally:
            self.is_seeking = False

    def seek_world(self) -> None:
        """Play on until the player is in the world and can be seen, or to the end if that never happens."""
        while not self.has_ended and self.game.login.phase is not Phase.IN_WORLD:
            self.seek(self.recording.messages[self._next].time)

    def reconnect(self) -> None:
        self._rewind()
        self.seek_world()

    def change_speed(self, steps: int) -> None:
        """To the next faster of `SPEEDS`, or with -1 the next slower."""
        choices = [speed for speed in SPEEDS[::steps] if (speed - self.speed) * steps > 0]
        self.speed = choices[0] if choices else self.speed

    def _rewind(self) -> None:
        self.game.login.restart()
        self.position, self._next = 0.0, 0
        self._stand_ins = StandIns(self.game, self._first_player, self._first_report)

    def _advance(self, position: float, run_up: float) -> None:
        """Only the last `run_up` seconds are simulated. Before them, objects stay where they were reported."""
        self._refuse_unsent()
        position = min(position, self.recording.duration)
        if self.position < position - run_up:
            self._play(position - run_up, _COARSE_STEP, simulate=False)
            self.world.drop_animations()
        self._play(position, _FINE_STEP)

    def _play(self, until: float, step: float, *, simulate: bool = True) -> None:
        game, messages = self.game, self.recording.messages
        while True:
            position = min(until, self.position + step)
            if self._next and not self.has_ended and self.position - messages[self._next - 1].time > 2 * FORGET_AFTER:
                position = max(position, min(until, messages[self._next].time))  # Every timer has run out.
            game.now += position - self.position
            self.position = position
            # The world moves first, so that a position reported in this step is not carried further.
            with game.shield("the world"):
                self.world.update(game.now, simulate=simulate)
            while self._next < len(messages) and messages[self._next].time <= position:
                self._next += 1
                with game.shield("the recording"):
                    self._apply(*messages[self._next - 1][1:])
            with game.shield("the game"):
                game.login.waiting_for = None  # A recording cannot be late with an answer.
                game.tick(game.now)
                self._dismiss_pop_ups()
            self._unsent.clear()
            if position >= until:
                return

    def _apply(self, from_client: bool, data: bytes) -> None:
        game, message = self.game, m.decode_message(data, from_client=from_client)
        if isinstance(message, m.CharacterList | m.EnterWorldReady) and game.login.phase in _PAST_THE_LIST:
            game.login.restart()  # The recording goes on after a failure, or lacks the log-off.
        self._stand_ins.prepare(message)
        if from_client:
            apply_action(game, self._player, message)
        elif self._applies(message):
            game.player_guid = game.player_guid or m.read_header(data).recipient
            game.handle(message)

    def _applies(self, message: m.Message) -> bool:
        if isinstance(message, m.PrivateUpdateInt) and message.key == m.IntProperty.BURDEN:
            return self.game.character.is_described  # Without Strength, the load would be false.
        return not isinstance(message, m.DddBegin)  # The recorded client's dats were patched, not ours.

    def _on_pop_up(self, _: m.Popup) -> None:
        """The recorded player closed them without a message, so each lasts until the next, or for a few seconds."""
        self._dismiss_at = self.game.now + _POP_UP_SECONDS
        self._keep_dialogs(self.game.dialogs.waiting[-1])

    def _on_book(self, _: BookChanged) -> None:
        """Closing a book sends no message either, so it closes a few seconds after the last page was turned."""
        self._close_book_at = self.game.now + _POP_UP_SECONDS if self.game.books.opened else inf

    def _dismiss_pop_ups(self) -> None:
        if self.game.now >= self._close_book_at:
            self.game.books.close()
        if self.game.now >= self._dismiss_at:
            self._dismiss_at = inf
            self._keep_dialogs(None)

    def _keep_dialogs(self, pop_up: object) -> None:
        dialogs = self.game.dialogs
        dialogs.waiting = [dialog for dialog in dialogs.waiting if dialog.is_question or dialog is pop_up]
        self.game.publish(DialogsChanged())

    def _drop(self, data: bytes, _queue: int) -> None:
        self._unsent.append(m.decode_message(data, from_client=True))

    def _refuse_unsent(self) -> None:
        """Take back what the viewer has asked for between ticks, so that the game stays as it was recorded."""
        game = self.game
        requests = [message for message in self._unsent if not isinstance(message, _QUERIES)]
        self._unsent.clear()
        for request in requests:
            if game.inventory.outstanding(guid := getattr(request, "guid", 0)):
                game.handle(m.ItemRefused(guid))
            elif isinstance(request, m.LogOff):
                game.login.phase = Phase.IN_WORLD
        if requests:
            game.publish(Notice("This is a recording: nothing can be sent.", is_error=False))
