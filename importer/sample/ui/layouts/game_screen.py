"""The game screen: one tree that mounts every window, and the three windows that show one page at a time."""

from typing import Any

from importer.sample.ui.layouts.book import BOOK_PAGE
from importer.sample.ui.layouts.character_sheet import SHEET_PAGE
from importer.sample.ui.layouts.chat import CHAT_WINDOW
from importer.sample.ui.layouts.chess import CHESS_PAGE
from importer.sample.ui.layouts.combat import COMBAT_PAGE, POWER_BAR_WINDOW
from importer.sample.ui.layouts.container import CONTAINER_PAGE
from importer.sample.ui.layouts.effects import HARMFUL_PAGE, HELPFUL_PAGE
from importer.sample.ui.layouts.examine import EXAMINE_WINDOW
from importer.sample.ui.layouts.floating_chat import FLOATING_CHAT_WINDOW
from importer.sample.ui.layouts.frames import SLATE_TILE, STONE_TILE, window_border
from importer.sample.ui.layouts.indicators import INDICATORS_WINDOW, INFO_PAGE, LINK_PAGE, VITAE_PAGE
from importer.sample.ui.layouts.inventory import INVENTORY_PAGE
from importer.sample.ui.layouts.keyboard import KEYBOARD_SCREEN
from importer.sample.ui.layouts.magic import MAGIC_PAGE
from importer.sample.ui.layouts.options import OPTIONS_PAGE
from importer.sample.ui.layouts.quests import QUESTS_PAGE
from importer.sample.ui.layouts.radar import RADAR_WINDOW
from importer.sample.ui.layouts.reports import ABUSE_PAGE, URGENT_ASSISTANCE_PAGE
from importer.sample.ui.layouts.salvage import SALVAGE_PAGE
from importer.sample.ui.layouts.slumlord import SLUMLORD_PAGE
from importer.sample.ui.layouts.smart_box import WORLD_VIEW
from importer.sample.ui.layouts.social import SOCIAL_PAGE
from importer.sample.ui.layouts.spell_bar import SPELL_BAR_PAGE
from importer.sample.ui.layouts.toolbar import TOOLBAR_WINDOW
from importer.sample.ui.layouts.trade import TRADE_PAGE
from importer.sample.ui.layouts.vendor import VENDOR_PAGE
from importer.sample.ui.layouts.vitals import DETAIL_STATES, SIDE_VITALS_WINDOW, VITALS_WINDOW
from importer.sample.ui.layouts.world_map import WORLD_PAGE
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    BOTTOM_CENTRE,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    FIELD,
    FREE,
    OWN_SURFACE,
    SCREEN,
    STRETCH,
    TOP_CENTRE,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Base,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    toggled_by,
)

GAME_SCREEN = LayoutSource(0x21000005, "classic_gameplay")
PANEL_HOST = LayoutSource(0x2100006E, "classic_floatypanel")
ENV_HOST = LayoutSource(0x2100006D, "classic_floatyenvpanel")
COMBAT_HOST = LayoutSource(0x21000073, "classic_floatycombatpanel")
_HOST: Keywords = {"edges": STRETCH, "passes": True, "states": DETAIL_STATES, "hide": True, "notify_on_resize": True}


def _page(root: Base, element_id: int, name: str, panel_id: int) -> ElementSource:
    return root(element_id, f"{name}Panel_Field", (0, 0, 300, 362), edges=STRETCH, panel_id=panel_id)


def _window(root: Base, element_id: int, name: str, rect: Box, edges: Edges, **more: Any) -> ElementSource:
    return root(element_id, f"RootGameplay_{name}_Field", rect, edges=edges, object_mode=OWN_SURFACE, **more)


# fmt: off
# As in retail, all the pages are stored visible.
_PANEL_PAGES = (
    _page(ABUSE_PAGE, 0x10000181, "Abuse", 1),
    _page(HELPFUL_PAGE, 0x10000184, "PositiveEffects", 4),
    _page(HARMFUL_PAGE, 0x10000185, "NegativeEffects", 5),
    _page(LINK_PAGE, 0x10000187, "LinkStatus", 8),
    _page(URGENT_ASSISTANCE_PAGE, 0x10000189, "UrgentAssistance", 14),
    _page(VITAE_PAGE, 0x1000018A, "Vitae", 15),
    _page(WORLD_PAGE, 0x1000018C, "World", 16),
    _page(OPTIONS_PAGE, 0x1000018D, "Options", 10),
    _page(SHEET_PAGE, 0x1000018E, "SkillManagement", 11),
    _page(QUESTS_PAGE, 0x10000559, "QuestManagement", 25),
    _page(SOCIAL_PAGE, 0x1000018F, "Social", 12),
    _page(MAGIC_PAGE, 0x10000190, "SpellManagement", 13),
    _page(BOOK_PAGE, 0x10000182, "Book", 2),
    _page(INFO_PAGE, 0x10000183, "CharacterInfo", 3),
    _page(INVENTORY_PAGE, 0x1000018B, "Inventory", 7),
    _page(CHESS_PAGE, 0x10000188, "MiniGame", 9),
)
_PANEL_WINDOW = PANEL_HOST.add(
    game_class(0x4F)(0x100005FE, "RootFloatyPanel_Field", (0, 0, 310, 372),
        *window_border(0x10000653, "Panel", (310, 372), "top bottom"),
        FIELD(0x10000180, "PanelPages", (5, 5, 300, 362), *_PANEL_PAGES, edges=STRETCH),
        image=SLATE_TILE, should_erase_background=True, min_width=310, max_width=310, min_height=372, max_height=1000,
        **_HOST))

_ENV_WINDOW = ENV_HOST.add(
    game_class(0x4E)(0x100005FB, "RootFloatyEnvPanel_Field", (0, 0, 610, 120),
        *window_border(0x10000663, "EnvPanel", (610, 120), "left right"),
        SALVAGE_PAGE(0x1000005E, "SalvagePanel", (5, 5, 600, 110), edges=ALONG_TOP, panel_id=19),
        TRADE_PAGE(0x1000005F, "SecureTrade", (5, 5, 600, 110), edges=ALONG_TOP, panel_id=20),
        SLUMLORD_PAGE(0x10000060, "Slumlord", (5, 5, 600, 110), edges=ALONG_TOP, panel_id=21),
        VENDOR_PAGE(0x10000062, "Vendor", (5, 5, 600, 110), edges=ALONG_TOP, panel_id=23),
        CONTAINER_PAGE(0x1000005D, "ExternalContainer", (5, 5, 600, 110), edges=ALONG_TOP, panel_id=18),
        min_width=410, max_width=1000, min_height=120, max_height=120, **_HOST))

_COMBAT_WINDOW = COMBAT_HOST.add(
    game_class(0x54)(0x100006A4, "RootFloatyCombatPanel_Field", (0, 0, 610, 90),
        *window_border(0x100006A5, "CombatPanel", (610, 90), "left top right bottom", TopRightCorner="right"),
        COMBAT_PAGE(0x1000005C, "CombatPanel", (5, 5, 600, 80), edges=STRETCH, panel_id=17),
        SPELL_BAR_PAGE(0x10000061, "Spellcasting", (5, 5, 600, 80), edges=STRETCH, panel_id=22),
        min_width=410, max_width=3000, min_height=70, max_height=90, **_HOST))

# The power bar, combat and environment windows all start at y = 400, over one another, the chat and the panel.
# The root has no surface of its own, so its image must not be drawn over the world.
GAME_SCREEN.add(
    FIELD(0x10000495, "RootGameplay_Field", SCREEN,
        _window(RADAR_WINDOW, 0x100006D2, "Radar", (680, 0, 120, 140), TOP_RIGHT),
        _window(POWER_BAR_WINDOW, 0x10000613, "PowerBar", (95, 400, 610, 25), ALONG_TOP, window_id=13),
        _window(INDICATORS_WINDOW, 0x10000611, "FloatyIndicators", (0, 0, 150, 30), TOP_LEFT, window_id=12),
        _window(_COMBAT_WINDOW, 0x100006B5, "FloatyCombatPanel", (0, 400, 610, 90), BOTTOM_CENTRE, window_id=15),
        _window(VITALS_WINDOW, 0x100005FA, "FloatyVitals", (0, 0, 160, 58), TOP_CENTRE, window_id=11),
        _window(SIDE_VITALS_WINDOW, 0x100006D5, "FloatySideVitals", (0, 0, 460, 26), TOP_CENTRE, window_id=17),
        _window(TOOLBAR_WINDOW, 0x10000603, "FloatyToolbar", (490, 500, 310, 100), BOTTOM_RIGHT, window_id=10),
        _window(KEYBOARD_SCREEN, 0x100004A8, "Keyboard", SCREEN, STRETCH),
        *(_window(FLOATING_CHAT_WINDOW, element_id, f"FloatyChat{n + 1}", (0, 35 + 110 * n, 250, 104), FREE,
                  window_id=2 + n, hide=True, **toggled_by(0x10000114 + n))
          for n, element_id in enumerate((0x10000505, 0x1000050E, 0x1000050F, 0x10000510))),
        _window(_PANEL_WINDOW, 0x100005FF, "FloatyPanel", (490, 128, 310, 372), BOTTOM_RIGHT, window_id=9, hide=False),
        _window(_ENV_WINDOW, 0x100005FD, "FloatyEnvPanel", (0, 400, 610, 120), BOTTOM_CENTRE, window_id=6),
        _window(EXAMINE_WINDOW, 0x100005F7, "FloatyExamination", (180, 128, 310, 400), BOTTOM_RIGHT, window_id=7,
                hide=True, **toggled_by(0x10000130)),
        _window(CHAT_WINDOW, 0x10000601, "FloatyMainChat", (0, 500, 410, 100), BOTTOM_LEFT, window_id=8, hide=False),
        _window(WORLD_VIEW, 0x1000049A, "SmartBox", SCREEN, STRETCH, window_id=16, should_erase_background=True),
        image=Art(0x060022BA, STONE_TILE), edges=STRETCH, z=1, object_mode=0, activatable=True,
        states=passing("LockedUI", "UnlockedUI")))
