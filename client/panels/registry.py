"""Every controller. To add a panel, write its controller and list it here."""

from client.panels.allegiance import AllegiancePage
from client.panels.book import Book
from client.panels.character_select import CharacterSelect
from client.panels.character_sheet import AttributesTab, CharacterSheet, SkillsTab
from client.panels.chat import ChatPanel
from client.panels.combat import CombatPanel, CombatStatus
from client.panels.connecting import Connecting, Disconnected
from client.panels.controller import Controller
from client.panels.creation.screen import Creation
from client.panels.dialogs import Dialogs
from client.panels.effects import HarmfulEffects, HelpfulEffects
from client.panels.examine import Examine
from client.panels.examine_spell import SpellSide
from client.panels.fellowship import FellowshipPage
from client.panels.friends import FriendsPage
from client.panels.help import Help
from client.panels.indicators import CharacterInfo, Indicators, LinkStatus, Vitae
from client.panels.inventory import InventoryPanel
from client.panels.jump_bar import JumpBar, JumpWatcher
from client.panels.keyboard import Keyboard
from client.panels.loot import Loot
from client.panels.notices import Notices
from client.panels.options import CharacterOptions, ClientOptions, OptionsPanel
from client.panels.paperdoll import Paperdoll
from client.panels.radar import Radar
from client.panels.shortcuts import ShortcutBar
from client.panels.social import SocialPanel
from client.panels.spell_bar import SpellBar
from client.panels.spellbook import Components, MagicPanel, Spellbook
from client.panels.toolbar import Toolbar
from client.panels.trade import TradePanel
from client.panels.vendor import VendorPanel
from client.panels.vitals import Vitals
from client.panels.world_map import WorldMap

# An action goes to the first controller that takes it.
CONTROLLERS: tuple[type[Controller], ...] = (
    Connecting,
    Disconnected,
    CharacterSelect,
    Vitals,
    ChatPanel,
    Toolbar,
    InventoryPanel,
    Paperdoll,
    Help,
    Dialogs,
    Notices,
    Examine,
    SpellSide,
    Book,
    CombatPanel,
    CombatStatus,
    JumpBar,
    JumpWatcher,
    Loot,
    VendorPanel,
    TradePanel,
    Radar,
    WorldMap,
    SocialPanel,
    FellowshipPage,
    AllegiancePage,
    FriendsPage,
    OptionsPanel,
    CharacterOptions,
    ClientOptions,
    Keyboard,
    Creation,
    CharacterSheet,
    AttributesTab,
    SkillsTab,
    MagicPanel,
    Spellbook,
    Components,
    SpellBar,
    Indicators,
    HelpfulEffects,
    HarmfulEffects,
    CharacterInfo,
    Vitae,
    LinkStatus,
    ShortcutBar,
)
