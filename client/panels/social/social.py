"""The social panel, which holds the fellowship, allegiance, friends and squelch pages."""

from client.panels.common.tabbed import TabbedPanel
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button

FELLOWSHIP_PAGE = 0x10000292


class SocialPanel(TabbedPanel):
    name = "social"
    places = (Page(PANEL_HOST, 0x1000018F),)
    first_page = FELLOWSHIP_PAGE

    close_button = Needed(0x10000290, Button)
