"""The game screen: one tree that mounts every window, and the host that shows one panel page at a time."""

from typing import Any

from importer.sample.ui.layouts.book import BOOK_PAGE
from importer.sample.ui.layouts.character_sheet import SHEET_PAGE
from importer.sample.ui.layouts.chat import CHAT_WINDOW
from importer.sample.ui.layouts.combat import COMBAT_PAGE, POWER_BAR_WINDOW
from importer.sample.ui.layouts.container import CONTAINER_PAGE
from importer.sample.ui.layouts.examine import EXAMINE_WINDOW
from importer.sample.ui.layouts.frames import SLATE_TILE, STONE_TILE, window_border
from importer.sample.ui.layouts.indicators import (
    HARMFUL_PAGE,
    HELPFUL_PAGE,
    INDICATORS_WINDOW,
    INFO_PAGE,
    LINK_PAGE,
    VITAE_PAGE,
)
from importer.sample.ui.layouts.inventory import INVENTORY_PAGE
from importer.sample.ui.layouts.magic import MAGIC_PAGE, SPELL_BAR_PAGE
from importer.sample.ui.layouts.options import OPTIONS_PAGE
from importer.sample.ui.layouts.radar import RADAR_WINDOW
from importer.sample.ui.layouts.social import SOCIAL_PAGE
from importer.sample.ui.layouts.toolbar import TOOLBAR_WINDOW
from importer.sample.ui.layouts.trade import TRADE_PAGE
from importer.sample.ui.layouts.vendor import VENDOR_PAGE
from importer.sample.ui.layouts.vitals import VITALS_WINDOW
from importer.sample.ui.layouts.world_map import WORLD_PAGE
from importer.sample.ui.vocabulary import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    FIELD,
    OWN_SURFACE,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    VIEWPORT,
    Art,
    Edges,
    ElementSource,
    LayoutSource,
    Maker,
    Rect,
    game_class,
)

GAME_SCREEN = LayoutSource(0x21000005, "classic_gameplay")
SMART_BOX = LayoutSource(0x2100000F, "classic_smartbox")
PANEL_HOST = LayoutSource(0x2100006E, "classic_floatypanel")
ENV_HOST = LayoutSource(0x2100006D, "classic_floatyenvpanel")
COMBAT_HOST = LayoutSource(0x21000073, "classic_floatycombatpanel")
_SCREEN = (0, 0, 800, 600)
_TOP_CENTRE: Edges = (3, 1, 3, 2)


def _page(root: Maker, element_id: int, name: str, panel_id: int, **more: Any) -> ElementSource:
    return root(element_id, f"{name}Panel_Field", (0, 0, 300, 362), edges=STRETCH, z=0, panel_id=panel_id, **more)


def _window(root: Maker, element_id: int, name: str, rect: Rect, edges: Edges, **more: Any) -> ElementSource:
    return root(element_id, f"RootGameplay_{name}_Field", rect, edges=edges, z=0, object_mode=OWN_SURFACE, **more)


# fmt: off
# As in retail, all the pages are stored visible. The last is in front.
_PAGES = (
    _page(BOOK_PAGE, 0x10000182, "Book", 2),
    _page(WORLD_PAGE, 0x1000018C, "World", 16),
    _page(OPTIONS_PAGE, 0x1000018D, "Options", 10),
    _page(SOCIAL_PAGE, 0x1000018F, "Social", 12),
    _page(INFO_PAGE, 0x10000183, "CharacterInfo", 3),
    _page(HELPFUL_PAGE, 0x10000184, "PositiveEffects", 4),
    _page(HARMFUL_PAGE, 0x10000185, "NegativeEffects", 5),
    _page(LINK_PAGE, 0x10000187, "LinkStatus", 8),
    _page(VITAE_PAGE, 0x1000018A, "Vitae", 15),
    _page(SHEET_PAGE, 0x1000018E, "SkillManagement", 11),
    _page(MAGIC_PAGE, 0x10000190, "SpellManagement", 13),
    _page(INVENTORY_PAGE, 0x1000018B, "Inventory", 7),
)

_HOST = PANEL_HOST.add(
    game_class(0x4F)(0x100005FE, "RootFloatyPanel_Field", (0, 0, 310, 372),
        *window_border(0x10000653, "Panel", (310, 372), resizes="top bottom"),
        FIELD(0x10000180, "PanelPages", (5, 5, 300, 362), *_PAGES, edges=STRETCH),
        image=SLATE_TILE, edges=STRETCH, min_width=310, max_width=310, min_height=372, max_height=1000))

_ENV_PAGES = (
    CONTAINER_PAGE(0x1000005D, "ExternalContainer", (5, 5, 600, 110), edges=STRETCH, panel_id=0x12),
    TRADE_PAGE(0x1000005F, "SecureTrade", (5, 5, 600, 110), edges=STRETCH),
    VENDOR_PAGE(0x10000062, "Vendor", (5, 5, 600, 110), edges=STRETCH),
)
_ENV = ENV_HOST.add(
    game_class(0x4E)(0x100005FB, "RootFloatyEnvPanel_Field", (0, 0, 610, 120),
        *window_border(0x10000663, "EnvPanel", (610, 120)), *_ENV_PAGES, image=SLATE_TILE, edges=STRETCH))

_COMBAT_PAGES = (
    SPELL_BAR_PAGE(0x10000061, "Spellcasting", (5, 5, 600, 80), edges=STRETCH),
    COMBAT_PAGE(0x1000005C, "CombatPanel", (5, 5, 600, 80), edges=STRETCH),
)
_COMBAT = COMBAT_HOST.add(
    game_class(0x54)(0x100006A4, "RootFloatyCombatPanel_Field", (0, 0, 610, 90),
        *window_border(0x100006A5, "CombatPanel", (610, 90)), *_COMBAT_PAGES, image=SLATE_TILE, edges=STRETCH))

_WINDOWS = (
    _window(INDICATORS_WINDOW, 0x10000611, "FloatyIndicators", (0, 0, 150, 30), TOP_LEFT),
    _window(RADAR_WINDOW, 0x100006D2, "Radar", (680, 0, 120, 140), TOP_RIGHT),
    _window(VITALS_WINDOW, 0x100005FA, "FloatyVitals", (0, 0, 160, 58), _TOP_CENTRE),
    _window(CHAT_WINDOW, 0x10000601, "FloatyMainChat", (0, 500, 410, 100), BOTTOM_LEFT),
    _window(TOOLBAR_WINDOW, 0x10000603, "FloatyToolbar", (490, 500, 310, 100), BOTTOM_RIGHT),
    _window(_HOST, 0x100005FF, "FloatyPanel", (490, 128, 310, 372), BOTTOM_RIGHT, hide=True),
    _window(_COMBAT, 0x100006B5, "FloatyCombatPanel", (0, 410, 610, 90), BOTTOM_LEFT, hide=True),
    _window(_ENV, 0x100005FD, "FloatyEnvPanel", (0, 380, 610, 120), BOTTOM_LEFT, hide=True),
    _window(POWER_BAR_WINDOW, 0x10000613, "PowerBar", (250, 350, 300, 26), (3, 2, 3, 1), hide=True),
    _window(EXAMINE_WINDOW, 0x100005F7, "FloatyExamination", (0, 32, 310, 400), TOP_LEFT, hide=True),
)

_WORLD_VIEW = SMART_BOX.add(
    game_class(0x14)(0x10000037, "RootSmartBox_Field", _SCREEN,
        VIEWPORT(0x10000436, "PortalSpace", _SCREEN, edges=STRETCH), edges=STRETCH))

# The root has no surface of its own, so its image must not be drawn over the world.
GAME_SCREEN.add(
    FIELD(0x10000495, "RootGameplay_Field", _SCREEN,
        _WORLD_VIEW(0x1000049A, "RootGameplay_SmartBox_Field", _SCREEN, edges=STRETCH, z=1000),
        *_WINDOWS,
        image=Art(0x060022BA, STONE_TILE), edges=STRETCH, object_mode=0))
