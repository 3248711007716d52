"""The social panel, with its pages for the fellowship, the allegiance and friends."""

from typing import Any

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.layouts.buttons import BUTTON_18, BUTTON_24, OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import THIN_BOX
from importer.sample.ui.layouts.tabbed import PAGE, Named, scrolling_list, tabbed
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_16,
    BASEFONT_20,
    CREAM,
    DIM,
    FLUSH_LEFT,
    HEADING,
    WHITE,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    FIELD,
    METER,
    RIGHT,
    STRETCH,
    ElementSource,
    LayoutSource,
    Maker,
    States,
    game_class,
    look,
)

ALLEGIANCE = LayoutSource(0x2100002F, "classic_allegiance")
FELLOWSHIP = LayoutSource(0x21000030, "classic_fellowship")
SOCIAL = LayoutSource(0x21000031, "classic_social")
FRIENDS = LayoutSource(0x2100005D, "classic_friends")

_NAME: dict[str, Any] = {"font_colors": [CREAM], **FLUSH_LEFT, **SHORTENED}
_FIGURE: dict[str, Any] = {"font_colors": [CREAM], "horizontal_justification": RIGHT}
_ROW: States = {"Highlight": solid((4, 4), "#5a1a17")}

# fmt: off


def _entry(element_id: int, name: str, x: int, y: int, width: int, **more: Any) -> ElementSource:
    return BASEFONT_16(element_id, name, (x, y, width, 22), image=chrome.well((width, 22)), editable=True,
                       selectable=True, one_line=True, max_chars=32, lose_focus_on_escape=True, left_margin=5,
                       right_margin=5, **FLUSH_LEFT, **more)


def _roster(box: Named, bar: Named, top: int, bottom: int, row: Maker) -> list[ElementSource]:
    return [THIN_BOX(0x100001E9, "Background", (8, top, 284, bottom - top), edges=STRETCH),
            *scrolling_list(box, bar, (9, top + 1, 282, bottom - top - 2), row)]


def _three(base: Maker, y: int, *buttons: tuple[int, str, str]) -> list[ElementSource]:
    return [base(element_id, name, (8 + 96 * n, y, 92, None), entry=caption, edges=ALONG_BOTTOM)
            for n, (element_id, name, caption) in enumerate(buttons)]


def _vital(place: int, name: str, paint: paints.Paint) -> ElementSource:
    whole, element_id = (0, 0, 84, 14), 0x10000285 + 2 * place
    return METER(element_id, f"Fellow{name}", (4 + 87 * place, 19, 84, 14),
        FIELD(2, "", whole, image=chrome.tube(whole[2:], paint)),
        BASEFONT_14(element_id + 1, f"Fellow{name}Stats", whole, outline=True),
        image=chrome.tube(whole[2:], paint, full=False))


_FELLOW = FELLOWSHIP.add(
    FIELD(0x10000281, "FellowshipListBoxEntryTemplate", (0, 0, 266, 37),
        FIELD(0x10000282, "FellowInfo", (0, 0, 266, 18),
            BASEFONT_16(0x10000283, "FellowName", (6, 0, 210, 18), **_NAME),
            BASEFONT_16(0x10000284, "FellowStats", (216, 0, 44, 18), **_FIGURE),
            states=_ROW),
        _vital(0, "Health", paints.RED), _vital(1, "Stamina", paints.YELLOW), _vital(2, "Mana", paints.BLUE)))

_FELLOWSHIP_OPTIONS = "IgnoreFellowshipRequests FellowshipAutoAcceptRequests FellowshipShareXP FellowshipShareLoot"
_FELLOWSHIP_PAGE = FELLOWSHIP.add(
    game_class(0x2D)(0x1000026A, "RootFellowship_Field", PAGE,
        FIELD(0x1000026B, "NotInAFellowshipFrame", PAGE,
            BASEFONT_16(0x1000026C, "FellowshipInstructions", (20, 14, 260, 72), font_colors=[CREAM],
                        entry="You hunt alone. Found a fellowship, and up to nine of you can share experience and "
                              "watch one another's health."),
            FIELD(0x1000026D, "Spacer", (40, 94, 220, 9), image=marks.flourish(220)),
            HEADING(0x1000026E, "FellowshipNameLabel", (30, 116, 240, 18), entry="Fellowship name", **FLUSH_LEFT),
            _entry(0x1000026F, "FellowshipNameEntryBox", 30, 136, 240),
            *(OPTION_CHECK_BOX(0x10000270 + n, name, (32, 176 + 22 * n, 238, 14))
              for n, name in enumerate(_FELLOWSHIP_OPTIONS.split())),
            BUTTON_24(0x10000274, "CreateFellowshipButton", (65, 282, 170, 24), entry="Create Fellowship"),
            edges=STRETCH),
        FIELD(0x10000275, "FellowshipFrame", PAGE,
            BASEFONT_20(0x10000276, "FellowshipName", (8, 5, 284, 24), **SHORTENED),
            HEADING(0x10000277, "FellowNameLabel", (15, 31, 150, 18), entry="Fellow", **FLUSH_LEFT),
            HEADING(0x10000278, "FellowStatsLabel", (189, 31, 80, 18), entry="Level", horizontal_justification=RIGHT),
            *_roster((0x10000279, "FellowsListBox"), (0x1000027A, "FellowsListBoxScrollbar"), 50, 275, _FELLOW),
            *_three(BUTTON_24, 282, (0x1000027E, "FellowRecruitButton", "Recruit"),
                    (0x1000027F, "FellowDismissButton", "Dismiss"), (0x1000027C, "FellowQuitButton", "Leave")),
            *_three(BUTTON_18, 311, (0x1000027D, "FellowOpenButton", "Open"),
                    (0x1000027B, "FellowLeaderButton", "Make Leader"), (0x10000280, "FellowDisbandButton", "Disband")),
            edges=STRETCH, hide=True),
        edges=STRETCH))


def _passed_up(y: int) -> ElementSource:
    return FIELD(0x10000490, "XPProducedFrame", (8, y, 268, 15),
        BASEFONT_14(0x10000491, "XPProducedLabel", (0, 0, 160, 15), entry="Experience passed up", font_colors=[DIM],
                    **FLUSH_LEFT),
        BASEFONT_14(0x10000492, "XPProduced", (160, 0, 108, 15), **_FIGURE))


_VASSAL = ALLEGIANCE.add(
    FIELD(0x10000266, "VassalEntryTemplate", (0, 0, 266, 20),
        FIELD(0x10000267, "VassalNameWrapperField", (6, 0, 126, 20),
            BASEFONT_16(0x10000268, "VassalName", (0, 0, 126, 20), **_NAME)),
        BASEFONT_14(0x100004AA, "VassalOffline", (132, 0, 40, 20), entry="Offline", font_colors=[DIM]),
        BASEFONT_14(0x10000269, "VassalExperience", (172, 0, 88, 20), **_FIGURE),
        states=_ROW))

_ALLEGIANCE_PAGE = ALLEGIANCE.add(
    game_class(0x2C)(0x1000024F, "RootAllegiance_Field", PAGE,
        FIELD(0x10000250, "PlayerField", (8, 5, 284, 42),
            BASEFONT_20(0x10000251, "PlayerName", (0, 0, 284, 24), **SHORTENED),
            BASEFONT_14(0x10000253, "PlayerRank", (8, 24, 134, 16), **_NAME),
            BASEFONT_14(0x10000252, "PlayerFollowers", (142, 24, 134, 16), **_FIGURE)),
        FIELD(0x10000254, "Spacer1", (8, 46, 284, 9), image=marks.flourish(284)),
        FIELD(0x10000255, "MonarchField", (8, 56, 284, 52),
            HEADING(0x10000256, "MonarchLabel", (8, 0, 160, 18), entry="Monarch", **FLUSH_LEFT),
            BASEFONT_14(0x10000258, "MonarchFollowers", (168, 1, 108, 17), **_FIGURE),
            BASEFONT_16(0x10000257, "MonarchName", (8, 18, 268, 18), **_NAME),
            _passed_up(36)),
        FIELD(0x1000025A, "PatronField", (8, 110, 284, 52),
            HEADING(0x1000025B, "PatronLabel", (8, 0, 160, 18), entry="Patron", **FLUSH_LEFT),
            BASEFONT_16(0x1000025C, "PatronName", (8, 18, 268, 18), **_NAME),
            _passed_up(36)),
        HEADING(0x1000025E, "VassalsListBoxLabel", (16, 165, 120, 18), entry="Vassals", **FLUSH_LEFT),
        HEADING(0x1000025F, "VassalsXPProducedLabel", (139, 165, 130, 18), entry="Experience",
                horizontal_justification=RIGHT),
        *_roster((0x10000260, "VassalsListBox"), (0x10000261, "VassalsListBoxScrollbar"), 184, 280, _VASSAL),
        OPTION_CHECK_BOX(0x10000262, "IgnoreAllegianceRequests", (10, 285, 280, 14), edges=ALONG_BOTTOM),
        *_three(BUTTON_24, 305, (0x10000263, "SwearButton", "Swear"), (0x10000264, "BreakButton", "Break"),
                (0x10000265, "KickButton", "Dismiss")),
        edges=STRETCH))

_FRIEND = FRIENDS.add(
    FIELD(0x10000519, "FriendsEntryTemplate", (0, 0, 266, 20),
        BASEFONT_16(0x1000051A, "FriendName", (6, 0, 254, 20),
            BASEFONT_14(0x1000051F, "OnlineStatus", (204, 0, 50, 20), horizontal_justification=RIGHT,
                        states={"Online": look(entry="Online", font_colors=["#7fd673"]),
                                "Offline": look(entry="Offline", font_colors=[DIM])}),
            right_margin=52, **_NAME,
            states={"Online": look(passes=True, font_colors=[WHITE]), "Offline": look(passes=True, font_colors=[DIM])}),
        states=_ROW))

_FRIENDS_PAGE = FRIENDS.add(
    game_class(0x45)(0x10000511, "RootFriends_Field", PAGE,
        HEADING(0x1000051D, "FriendsLabel", (15, 7, 150, 18), entry="Friend", **FLUSH_LEFT),
        HEADING(0x1000051E, "OnlineLabel", (189, 7, 80, 18), entry="Status", horizontal_justification=RIGHT),
        *_roster((0x10000517, "FriendsListBox"), (0x10000518, "FreindsListBoxScrollbar"), 26, 250, _FRIEND),
        OPTION_CHECK_BOX(0x1000052C, "AppearOffline_Checkbox", (10, 255, 280, 14), edges=ALONG_BOTTOM),
        HEADING(0x1000051C, "FriendNameLabel", (10, 276, 46, 22), entry="Name", edges=ALONG_BOTTOM, **FLUSH_LEFT),
        _entry(0x1000051B, "FriendNameEntryBox", 56, 276, 236, edges=ALONG_BOTTOM),
        *_three(BUTTON_24, 305, (0x10000514, "AddButton", "Add"), (0x10000515, "RemoveButton", "Remove"),
                (0x10000516, "TellButton", "Send Tell")),
        edges=STRETCH))

SOCIAL_PAGE = SOCIAL.add(
    tabbed((0x1000028B, "RootSocial_Field"), (0x10000290, "CloseSocialPanelButton"), 0x1000000D,
        ("Fellowship", (0x1000028E, "FellowshipTab"), _FELLOWSHIP_PAGE, (0x10000292, "FellowshipPage")),
        ("Allegiance", (0x1000028C, "AllegianceTab"), _ALLEGIANCE_PAGE, (0x10000291, "AllegiancePage")),
        ("Friends", (0x10000512, "FriendsTab"), _FRIENDS_PAGE, (0x10000513, "FriendsPage"))))
