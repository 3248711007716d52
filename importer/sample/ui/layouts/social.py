"""The social panel, which mounts the allegiance, fellowship, friends and squelch pages."""

from importer.sample.ui.layouts.allegiance import ALLEGIANCE_PAGE
from importer.sample.ui.layouts.buttons import close_button
from importer.sample.ui.layouts.fellowship import FELLOWSHIP_PAGE
from importer.sample.ui.layouts.friends import FRIENDS_PAGE
from importer.sample.ui.layouts.squelches import SQUELCHES_PAGE
from importer.sample.ui.layouts.tabbed import TabSource, tab_page, tabbed
from importer.sample.ui.vocabulary import ALONG_RIGHT, TOP_LEFT, LayoutSource

SOCIAL = LayoutSource(0x21000031, "classic_social")
_TOGGLE = 0x1000000D

# fmt: off
_TABS = (
    TabSource("Allegiance", (0x1000028C, "AllegianceTab"), (0, 72), tab_page(ALLEGIANCE_PAGE, 0x10000291,
                                                                             "AllegiancePage")),
    TabSource("Fellowship", (0x1000028E, "FellowshipTab"), (72, 72),
              tab_page(FELLOWSHIP_PAGE, 0x10000292, "FellowshipPage")),
    TabSource("Friends", (0x10000512, "FriendsTab"), (144, 62), tab_page(FRIENDS_PAGE, 0x10000513, "FriendsPage")),
    TabSource("Squelch", (0x1000053B, "SquelchTab"), (206, 70), tab_page(SQUELCHES_PAGE, 0x1000054A, "SquelchPage")),
)
SOCIAL_PAGE = SOCIAL.add(
    tabbed((0x1000028B, "RootSocial_Field"), _TOGGLE, _TABS,
           close_button(0x10000290, "CloseSocialPanelButton", click_action=_TOGGLE),
           edges=ALONG_RIGHT, tab_edges=TOP_LEFT, omit_closed=True))
