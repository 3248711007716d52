"""Every controller. To add a panel, write its controller and list it here."""

from client.panels.character_select import CharacterSelect
from client.panels.chat import ChatPanel
from client.panels.connecting import Connecting, Disconnected
from client.panels.controller import Controller
from client.panels.inventory import InventoryPanel
from client.panels.paperdoll import Paperdoll
from client.panels.toolbar import Toolbar
from client.panels.vitals import Vitals

CONTROLLERS: tuple[type[Controller], ...] = (
    Connecting,
    Disconnected,
    CharacterSelect,
    Vitals,
    ChatPanel,
    Toolbar,
    InventoryPanel,
    Paperdoll,
)
