"""The rows of retail's option pages, each of which is a generic widget under another Type."""

from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text


class KeyRow(Text):
    retail_class = "UIOption_ActionKeyMap"


class OptionSlider(Scrollbar):
    retail_class = "UIOption_Slider"


class OptionBitfield(ListBox):
    retail_class = "UIOption_CheckboxBitfield64"


class OptionMenu(Menu):
    retail_class = "UIOption_Menu"
