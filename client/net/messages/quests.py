"""Contracts: the quests in the player's tracker. Their text is in the dats' contract table."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from importer.codec import F64, Rest

from .envelope import Message, action, event
from .fields import Named

_ContractId = Annotated[int, Named("ContractId")]


class ContractStage(IntEnum):
    AVAILABLE = 1
    IN_PROGRESS = 2
    DONE_OR_PENDING_REPEAT = 3
    PROGRESS_COUNTER = 4


@dataclass(slots=True)
class ContractTracker:
    version: int
    contract: _ContractId
    stage: Annotated[int, Named("ContractStage")]  # From 4 up, 4 plus the progress made.
    time_when_done: F64 = 0.0  # This and the next are in seconds from now.
    time_when_repeats: F64 = 0.0


@event(0x0314)
class ContractTrackerTable(Message):
    contracts: dict[_ContractId, ContractTracker]


@event(0x0315)
class ContractTrackerUpdate(Message):
    tracker: ContractTracker
    delete: bool = False
    display: bool = False
    padding: Rest = b""  # Retail sends 12 bytes of uninitialised memory.


@action(0x0316)
class AbandonContract(Message):
    contract: _ContractId
