"""The friends page."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.check_boxes import OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, divider, row_background
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_18,
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    GREEN,
    GREY,
    WHITE,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP, SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    TOP_LEFT,
    Keywords,
    LayoutSource,
    game_class,
    selectable_rows,
    style,
    toggled_by,
)

FRIENDS = LayoutSource(0x2100005D, "classic_friends")
_ROW = (0, 0, 270, 24)
_BUTTON: Keywords = {"edges": BOTTOM_LEFT, "default": "Ghosted"}

# fmt: off
_FRIEND = FRIENDS.add(
    FIELD(0x10000519, "FriendsEntryTemplate", _ROW,
        BASEFONT_18(0x1000051A, "FriendName", _ROW,
            BASEFONT_18(0x1000051F, "OnlineStatus", _ROW, one_line=True,
                        states={"Online": style(entry="Online", font_colors=[GREEN]),
                                "Offline": style(entry="Offline", font_colors=[GREY])},
                        **side_margins(6), **FLUSH_RIGHT, **NAME_TOOLTIP),
            states={"Online": style(passes=True, font_colors=[WHITE]),
                    "Offline": style(passes=True, font_colors=[GREY])},
            **side_margins(6), **FLUSH_LEFT, **SHORTENED),
        image=row_background(24), states={"Highlight": SELECTED_ROW}))

FRIENDS_PAGE = FRIENDS.add(
    game_class(0x45)(0x10000511, "RootFriends_Field", TALL_PAGE,
        BASEFONT_18(0x1000051D, "FriendsLabel", (8, 20, 270, 18), edges=TOP_LEFT, entry="Friend", left_margin=6,
                    **FLUSH_LEFT),
        BASEFONT_18(0x1000051E, "OnlineLabel", (8, 20, 270, 18), edges=TOP_LEFT, entry="Status", right_margin=6,
                    **FLUSH_RIGHT),
        LIST_BOX(0x10000517, "FriendsListBox", (8, 40, 270, 400), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x10000518, **selectable_rows(_FRIEND)),
        V_SCROLLBAR(0x10000518, "FreindsListBoxScrollbar", (280, 40, 16, 400), edges=ALONG_LEFT),
        FIELD(0x10000254, "Spacer1", (0, 445, 300, 9), edges=BOTTOM_LEFT, image=divider(9)),
        OPTION_CHECK_BOX(0x1000052C, "AppearOffline_Checkbox", (82, 460, 120, 14), edges=BOTTOM_LEFT,
                         entry="Appear offline", tooltip_entry="Your friends will not see that you are playing."),
        RED_BUTTON(0x10000516, "TellButton", (53, 480, 88, 32), entry="Send Tell", **_BUTTON),
        RED_BUTTON(0x10000515, "RemoveButton", (150, 480, 88, 33), entry="Remove", **_BUTTON),
        FIELD(0x1000025D, "Spacer2", (0, 520, 300, 9), edges=BOTTOM_LEFT, image=divider(9)),
        BASEFONT_18(0x1000051C, "FriendNameLabel", (0, 536, 100, 18), edges=BOTTOM_LEFT, entry="Name", right_margin=6,
                    **FLUSH_RIGHT),
        BASEFONT_18(0x1000051B, "FriendNameEntryBox", (100, 536, 184, 18), edges=BOTTOM_LEFT, one_line=True,
                    max_chars=34,
                    image=chrome.recess((184, 18)), **side_margins(6), **FLUSH_LEFT, **EDITABLE),
        RED_BUTTON(0x10000514, "AddButton", (106, 562, 88, 33), entry="Add", **_BUTTON),
        image=SLATE_TILE, **toggled_by(0x10000118)))
