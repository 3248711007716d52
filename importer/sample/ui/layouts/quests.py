"""The quest panel, which mounts the contracts, the journal and the journal's page list."""

from importer.sample.ui.layouts.buttons import close_button
from importer.sample.ui.layouts.contracts import CONTRACTS_PAGE
from importer.sample.ui.layouts.journal import JOURNAL_PAGE, PAGE_LIST_PAGE
from importer.sample.ui.layouts.tabbed import TabSource, tab_page, tabbed
from importer.sample.ui.vocabulary import STRETCH, LayoutSource

QUESTS = LayoutSource(0x21000063, "classic_questmanagement")
_TOGGLE = 0x10000127

# fmt: off
_TABS = (
    TabSource("Contracts", (0x100005D3, "ContractsTab"), (0, 92),
              tab_page(CONTRACTS_PAGE, 0x100005D4, "ContractsPage")),
    TabSource("Journal", (0x10000560, "JournalTab"), (92, 92), tab_page(JOURNAL_PAGE, 0x10000563, "JournalPage")),
    TabSource("Page List", (0x10000561, "PageListTab"), (184, 92),
              tab_page(PAGE_LIST_PAGE, 0x10000564, "PageListPage")),
)
QUESTS_PAGE = QUESTS.add(
    tabbed((0x1000055F, "RootQuestManagement_Field"), _TOGGLE, _TABS,
           close_button(0x10000562, "CloseQuestPanelButton", click_action=_TOGGLE), edges=STRETCH))
