"""What `Game` publishes once its state has changed. Subscribe with `game.on(EventClass, callback)`."""

from dataclasses import dataclass
from typing import NamedTuple

from client.game.objects import GameObject
from importer.records.registry import type_name


class Event:
    """Most events carry nothing: the new state is in the game."""


class LoginChanged(Event):
    """The phase, the character list or the problem in `game.login`."""


@dataclass
class PatchProgress(Event):
    """A server's patch has begun, or more of it has come. Sizes are in bytes."""

    received: int
    size: int
    is_complete: bool


@dataclass
class DatsChanged(Event):
    """A server's patch or a mod's saved file has changed records. Whatever was derived from them is stale."""

    records: set[tuple[str, int]]
    """The kind of dat and the id of each."""

    def ids(self) -> set[int]:
        return {record_id for _, record_id in self.records}

    def types(self) -> set[str]:
        return {type_name(kind, record_id) for kind, record_id in self.records}


class EnteredWorld(Event):
    """The player's own object has arrived."""


class LeftWorld(Event):
    """After a log-off or a lost connection. Everything about the character has been forgotten."""


@dataclass
class ObjectAdded(Event):
    thing: GameObject


@dataclass
class ObjectChanged(Event):
    """Its description, a property or its appearance; not its motion or position."""

    thing: GameObject


@dataclass
class ObjectRemoved(Event):
    thing: GameObject


class SelectionChanged(Event):
    pass


class InventoryChanged(Event):
    """Something carried, worn or in the open container has moved or changed."""


class ContainerChanged(Event):
    """A chest or corpse has opened or closed: `game.inventory.opened`."""


@dataclass
class MoveFinished(Event):
    """The server has answered a request to move an item, or has taken too long to."""

    guid: int
    accepted: bool


class VitalsChanged(Event):
    pass


class StatsChanged(Event):
    """An attribute, a skill, or one of the player's properties such as level, experience, burden or coins."""


class EnchantmentsChanged(Event):
    pass


class ChatLine(NamedTuple):
    text: str  # As it is shown, the speaker included.
    chat_type: int
    sender_name: str = ""
    sender: int = 0


@dataclass
class Notice(Event):
    """A transient message or an error. It is also added to the transcript."""

    text: str
    is_error: bool = True
    shown: bool = True  # False for a code that retail keeps from the player; scripts still get the reason.


@dataclass
class Posed(Event):
    """The player has asked for a gesture, such as a wave. The command is a whole motion id."""

    command: int


class ContractsChanged(Event):
    """A contract has been added, advanced or abandoned."""


class JournalChanged(Event):
    """A page of the journal has been added, edited or deleted."""


class TitlesChanged(Event):
    """The earned titles, or the one that is displayed."""


@dataclass
class ReportAnswered(Event):
    """The outcome of an abuse report."""

    text: str


class ChatCleared(Event):
    """The transcript has been emptied."""


class ChannelsChanged(Event):
    """Which channels and rooms can be spoken in may have changed."""


class OptionsChanged(Event):
    pass


@dataclass
class Appraised(Event):
    guid: int


class DialogsChanged(Event):
    pass


class BookChanged(Event):
    pass


class CombatChanged(Event):
    """The mode, the height or power, whether an attack is under way, or the target's health."""


class SpellsChanged(Event):
    """The spellbook or a spell bar."""


class VendorChanged(Event):
    pass


@dataclass
class BuyListFilled(Event):
    """/fillcomps has chosen amounts of wares, by guid. `game.vendor.buy` takes them."""

    amounts: dict[int, int]


class TradeChanged(Event):
    pass


class HouseChanged(Event):
    """The player's own house, `game.housing.house`."""


class SlumlordChanged(Event):
    """`game.housing.profile`."""


class ChessChanged(Event):
    pass


class BarberChanged(Event):
    pass


class SalvageToolUsed(Event):
    """The player has used an Ust. Nothing is sent until `game.salvaging.salvage` is called."""


class ShortcutsChanged(Event):
    pass


class FellowshipChanged(Event):
    pass


class AllegianceChanged(Event):
    pass


class FriendsChanged(Event):
    pass
