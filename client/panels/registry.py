"""Every controller. To add a panel, write its controller and list it here."""

from client.panels.appraisal.book import Book
from client.panels.appraisal.examine import Examine
from client.panels.appraisal.examine_spell import SpellSide
from client.panels.barber import BarberPanel
from client.panels.character.character_sheet import AttributesTab, CharacterSheet, SkillsTab
from client.panels.character.indicators import CharacterInfo, Indicators, LinkStatus, Vitae
from client.panels.character.titles import TitlesTab
from client.panels.character.vitals import SideVitals, Vitals
from client.panels.chat.chat import ChatPanel
from client.panels.chat.floating_chat import FLOATING_CHATS
from client.panels.chat.notices import Notices
from client.panels.chat.reports import AbuseReport, UrgentAssistance
from client.panels.chat.squelches import SquelchesPage
from client.panels.chess import ChessPanel
from client.panels.combat import CombatPanel, CombatStatus
from client.panels.commerce.trade import TradePanel
from client.panels.commerce.vendor import VendorPanel
from client.panels.context_menu import ObjectMenu
from client.panels.controller import Controller
from client.panels.creation.screen import Creation
from client.panels.dialogs import DialogPanel
from client.panels.housing import HousePage, SlumlordPanel
from client.panels.hud.item_mana import ItemManaMeter
from client.panels.hud.jump_bar import JumpBar, JumpWatcher
from client.panels.hud.portal_storm import PortalStormIndicator
from client.panels.hud.radar import Radar
from client.panels.hud.shortcuts import ShortcutBar
from client.panels.hud.toolbar import Toolbar
from client.panels.hud.world_map import WorldMap
from client.panels.inventory.external_container import Loot
from client.panels.inventory.inventory import InventoryPanel
from client.panels.inventory.paperdoll import Paperdoll
from client.panels.inventory.salvage import SalvagePanel
from client.panels.login.character_select import CharacterSelect
from client.panels.login.connecting import Connecting, DisconnectedScreen
from client.panels.login.credits import Credits
from client.panels.magic.effects import HarmfulEffects, HelpfulEffects
from client.panels.magic.spell_bar import SpellBar
from client.panels.magic.spellbook import Components, MagicPanel, Spellbook
from client.panels.options.chat_options import ChatOptions
from client.panels.options.help import Help
from client.panels.options.keyboard import Keyboard
from client.panels.options.options import CharacterOptions, ClientOptions, OptionsPanel
from client.panels.quests.contracts import ContractsPage
from client.panels.quests.journal import JournalPageList, JournalTab
from client.panels.quests.quests import QuestsPanel
from client.panels.social.allegiance import AllegiancePage
from client.panels.social.fellowship import FellowshipPage
from client.panels.social.friends import FriendsPage
from client.panels.social.social import SocialPanel
from client.panels.window_commands import WindowCommands

# An action goes to the first controller that takes it.
CONTROLLERS: tuple[type[Controller], ...] = (
    Connecting,
    DisconnectedScreen,
    CharacterSelect,
    Credits,
    Vitals,
    SideVitals,
    ChatPanel,
    *FLOATING_CHATS,
    WindowCommands,
    Toolbar,
    InventoryPanel,
    Paperdoll,
    Help,
    DialogPanel,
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
    SalvagePanel,
    SlumlordPanel,
    HousePage,
    ChessPanel,
    BarberPanel,
    Radar,
    WorldMap,
    SocialPanel,
    FellowshipPage,
    AllegiancePage,
    FriendsPage,
    SquelchesPage,
    OptionsPanel,
    CharacterOptions,
    ChatOptions,
    ClientOptions,
    Keyboard,
    Creation,
    CharacterSheet,
    AttributesTab,
    SkillsTab,
    TitlesTab,
    QuestsPanel,
    ContractsPage,
    JournalTab,
    JournalPageList,
    AbuseReport,
    UrgentAssistance,
    ObjectMenu,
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
    ItemManaMeter,
    PortalStormIndicator,
)
