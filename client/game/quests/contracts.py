"""The contracts in the player's tracker. The server sends their stages and timers, and the dats hold their text."""

import math
from functools import cached_property
from typing import NamedTuple

from client.game.events import ContractsChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.records.tables import Contract, ContractTable

_NEVER = 1e9  # ACE sends TimeSpan.MaxValue, in seconds, for a quest that cannot be repeated.
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def duration_text(seconds: float) -> str:
    """The two largest units, such as `2h 5m`. A part of a second counts as a whole one."""
    left = math.ceil(seconds)
    parts: list[str] = []
    for unit, length in _UNITS.items():
        count, left = divmod(left, length)
        if count or parts:
            parts.append(f"{count}{unit}")
    return " ".join(parts[:2]) or "0s"


class TrackedContract(NamedTuple):
    id: int
    stage: int
    done_at: float
    """This and the next are on the game's clock."""
    repeats_at: float
    record: Contract | None
    """None if the dats lack it."""

    @property
    def name(self) -> str:
        return self.record.name if self.record else f"Contract {self.id}"

    @property
    def is_under_way(self) -> bool:
        return self.stage == m.ContractStage.IN_PROGRESS or self.stage >= m.ContractStage.PROGRESS_COUNTER

    def status(self, now: float) -> str:
        if self.is_under_way:
            pattern = self.record.progress_description if self.record else ""
            count = max(self.stage - m.ContractStage.PROGRESS_COUNTER, 0)
            return pattern.replace("%d", str(count)) if pattern and (count or "%d" in pattern) else "In progress"
        if self.stage != m.ContractStage.DONE_OR_PENDING_REPEAT:
            return "Available"
        wait = self.repeats_at - now
        if 0 < wait < _NEVER:
            return f"Again in {duration_text(wait)}"
        return "Available" if wait <= 0 and self.record and self.record.repeat_time_flag else "Done"

    def time_left(self, now: float) -> str:
        """Empty unless the quest's timer is running, or has run out."""
        left = self.done_at - now
        if 0 < left < _NEVER:
            return duration_text(left)
        return "Expired" if left <= 0 and self.is_under_way and self.record and self.record.timer_flag else ""


class Contracts(Subsystem):
    def reset(self) -> None:
        self._trackers: dict[int, tuple[m.ContractTracker, float]] = {}  # Each with the time at which it came.

    @cached_property
    def _records(self) -> dict[int, Contract]:
        table = self.bus.dats.get(ContractTable, ContractTable.ID)
        return table.contracts if table else {}

    def all(self) -> list[TrackedContract]:
        """By name."""
        return sorted(filter(None, map(self.get, self._trackers)), key=lambda each: each.name.casefold())

    def get(self, contract_id: int | None) -> TrackedContract | None:
        if contract_id is None or contract_id not in self._trackers:
            return None
        tracker, came = self._trackers[contract_id]
        ends = came + tracker.time_when_done, came + tracker.time_when_repeats
        return TrackedContract(contract_id, tracker.stage, *ends, self._records.get(contract_id))

    def abandon(self, contract_id: int) -> bool:
        if contract_id not in self._trackers:
            return self.bus.refuse("You do not have that contract.")
        return self.bus.send(m.AbandonContract(contract_id))

    @handles(m.ContractTrackerTable)
    def _on_table(self, message: m.ContractTrackerTable) -> None:
        self.reset()
        for contract_id, tracker in message.contracts.items():
            self._set_entry(self._trackers, contract_id, (tracker, self.bus.now))
        self.bus.publish(ContractsChanged())

    @handles(m.ContractTrackerUpdate)
    def _on_update(self, message: m.ContractTrackerUpdate) -> None:
        if message.delete:
            self._trackers.pop(message.tracker.contract, None)
        else:
            self._set_entry(self._trackers, message.tracker.contract, (message.tracker, self.bus.now))
        self.bus.publish(ContractsChanged())
