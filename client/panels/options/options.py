"""The options panel: leaving the game, the character's options and the client's own. Every change applies at once."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from client.panels.common.option_boxes import SECTIONS, bind_option_boxes
from client.panels.common.tabbed import Tab, TabbedPanel
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted, Page
from client.settings import FIELDS_OF_VIEW, VIEW_DISTANCES, Settings
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text

LOG_OFF_QUESTION = "Log off and choose a character?"

# The places of retail's row templates in an option list, and the elements of those rows.
_HEADER_ROW, _RULE_ROW, _TOGGLE_ROW, _SLIDER_ROW, _MENU_ROW = range(5)
TOGGLE, _SLIDER_LABEL, _SLIDER, _MENU_LABEL, _MENU = 0x10000219, 0x1000021B, 0x1000021C, 0x10000223, 0x10000224
_APPLY, _RESET, DEFAULTS_BUTTON = 0x100001FC, 0x100001FD, 0x100001FE


class OptionsPanel(TabbedPanel):
    name = "options"
    places = (Page(PANEL_HOST, 0x1000018D),)
    first_page = 0x10000212
    # The button for mouse turning.
    unused = (0x100005CC,)

    close_button = Needed(0x10000210, Button)
    log_off = Needed(0x10000203, Button)
    keys = Needed(0x10000204, Button)
    help = Needed(0x10000205, Button)
    urgent_assistance = Needed(0x10000206, Button)
    report_abuse = Needed(0x10000207, Button)
    exit = Needed(0x10000617, Button)

    def bind(self) -> None:
        super().bind()
        self.on_click(self.log_off, partial(self.confirm, LOG_OFF_QUESTION, self.game.login.log_off))
        self.on_click(self.exit, partial(self.confirm, "Log off and exit the game?", self.ui.quit))
        self.on_click(self.keys, partial(self.ui.perform, "toggle_keyboard"))
        self.on_click(self.help, partial(self.ui.perform, "help"))
        self.on_click(self.urgent_assistance, partial(self.ui.perform, "toggle_urgent_assistance"))
        self.on_click(self.report_abuse, partial(self.ui.perform, "toggle_abuse_report"))
        self.keys.enabled = self.ui.panel("keyboard") is not None


class OptionList(Tab):
    """A page whose rows are made from its list's templates when it is first shown."""

    rows: Needed[ListBox]
    unused: tuple[int, ...] = (_APPLY, _RESET)

    def bind(self) -> None:
        self._made: list[Widget] = []
        self.hide(*self.unused)

    def refresh(self) -> None:
        if not self._made:
            self.make_rows()
            self.rows.set_rows(self._made)

    def make_rows(self) -> None:
        raise NotImplementedError

    def add_row(self, template: int) -> Widget | None:
        if row := self.rows.make_row(template):
            self._made.append(row)
        return row

    def add_header(self, caption: str) -> Text | None:
        if self._made:
            self.add_row(_RULE_ROW)
        if not isinstance(header := self.add_row(_HEADER_ROW), Text):
            return None
        header.text = caption
        return header

    def add_slider_row(self) -> tuple[Text, Scrollbar] | None:
        row = self.add_row(_SLIDER_ROW)
        if row and (label := row.find_as(_SLIDER_LABEL, Text)) and (slider := row.find_as(_SLIDER, Scrollbar)):
            return label, slider
        return None


class CharacterOptions(OptionList):
    name = "character_options"
    places = (Mounted(PANEL_HOST, 0x10000211),)
    unused = (_APPLY, _RESET, DEFAULTS_BUTTON)

    rows = Needed(0x100001FA, ListBox)

    def make_rows(self) -> None:
        self.boxes = {}
        for caption, options in SECTIONS.items():
            self.add_header(caption)
            for option in options:
                if (row := self.add_row(_TOGGLE_ROW)) and (box := row.find_as(TOGGLE, Button)):
                    self.boxes[option] = box
        bind_option_boxes(self, self.boxes)


class Scale(NamedTuple):
    """A setting that a slider moves through its `stops`."""

    field: str
    caption: str
    stops: Sequence[float]


_VIEW_DISTANCE = Scale("view_distance", "View distance: {}", range(VIEW_DISTANCES[0], VIEW_DISTANCES[1] + 1))
_VOLUME = Scale("volume", "Volume: {:.0%}", [step / 20 for step in range(21)])
_FIELD_OF_VIEW = Scale("field_of_view", "Field of view: {:g}", range(FIELDS_OF_VIEW[0], FIELDS_OF_VIEW[1] + 1, 5))
_SENSITIVITY = Scale("mouse_sensitivity", "Sensitivity: {:.0%}", [step / 10 for step in range(1, 41)])
_UI_SCALES = None, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0
# Retail's text faces, each in several sizes. Its other fonts are for titles, maps and symbols.
_CHAT_FONTS = {
    "Serif": (0x40000025, 0x40000002, 0x40000000, 0x40000001, 0x40000004, 0x40000006),
    "Sans": range(0x40000008, 0x4000000E),
}


def _scale_item(scale: float | None) -> MenuItem:
    return MenuItem("Automatic" if scale is None else f"{scale:.0%}", scale)


class ClientOptions(OptionList):
    name = "client_options"
    places = (Mounted(PANEL_HOST, 0x10000213),)

    rows = Needed(0x10000200, ListBox)
    defaults = Needed(DEFAULTS_BUTTON, Button)

    def bind(self) -> None:
        super().bind()
        self.sliders: dict[str, Scrollbar] = {}
        self.menus: dict[str, Menu] = {}
        self.full_screen: Button | None = None
        self._labels: list[tuple[Scale, Text]] = []
        self.on_click(self.defaults, self._restore_defaults)

    def make_rows(self) -> None:
        self.add_header("Display")
        if (row := self.add_row(_TOGGLE_ROW)) and (box := row.find_as(TOGGLE, Button)):
            box.text, self.full_screen = "Full screen", box
            self.on_click(box, lambda: self._change("full_screen", not self.ui.settings.full_screen))
        # A menu, since a slider would be rescaled away from under the pointer.
        self._add_menu(
            "ui_scale", "Interface size", list(map(_scale_item, _UI_SCALES)), "Limited to what fits the window"
        )
        self._add_menu("chat_font", "Chat font", self._chat_fonts())
        self._add_slider(_VIEW_DISTANCE)
        self._add_slider(_FIELD_OF_VIEW)
        self.add_header("Mouse")
        self._add_slider(_SENSITIVITY)
        self.add_header("Sound")
        self._add_slider(_VOLUME)

    def refresh(self) -> None:
        super().refresh()
        settings = self.ui.settings
        for (field, caption, stops), label in self._labels:
            value = getattr(settings, field)
            label.text = caption.format(value)
            self.sliders[field].position = (value - stops[0]) / (stops[-1] - stops[0])
        if self.full_screen:
            self.full_screen.highlighted = settings.full_screen
        if menu := self.menus.get("ui_scale"):
            menu.choose(_scale_item(settings.ui_scale))
        if menu := self.menus.get("chat_font"):
            listed = (item for item in self._chat_fonts() if item.payload == settings.chat_font)
            menu.choose(next(listed, MenuItem("Other", settings.chat_font)))

    def _chat_fonts(self) -> list[MenuItem]:
        assets, items = self.ui.factory.assets, [MenuItem("Default", None)]
        for face, font_ids in _CHAT_FONTS.items():
            for font_id in filter(self.ui.dats.holder, font_ids):
                items.append(MenuItem(f"{face} {assets.typeface(font_id).line_height}", font_id))
        return items

    def _add_menu(self, field: str, caption: str, items: list[MenuItem], tooltip: str | None = None) -> None:
        row = self.add_row(_MENU_ROW)
        if row and (label := row.find_as(_MENU_LABEL, Text)) and (menu := row.find_as(_MENU, Menu)):
            label.text, label.tooltip, self.menus[field] = caption, tooltip, menu
            menu.entries = list(items)
            menu.on_choose = lambda item: self._change(field, item.payload)

    def _add_slider(self, scale: Scale) -> None:
        if parts := self.add_slider_row():
            (label, slider), last = parts, len(scale.stops) - 1
            self._labels.append((scale, label))
            self.sliders[scale.field] = slider
            slider.step = 1 / last
            slider.on_move = lambda position: self._change(scale.field, scale.stops[round(position * last)])

    def _restore_defaults(self) -> None:
        for field in "full_screen", *self.menus, *self.sliders:
            self._change(field, getattr(Settings(), field))

    def _change(self, field: str, value: object) -> None:
        self.ui.settings.change(field, value)
        self.mark_stale()
