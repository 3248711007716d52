"""On dats that lack any one layout or element, or give an element another class, everything else still plays.

Every layout is tried. Of the elements a seeded few are, or all with ACDREAM_EXHAUSTIVE=1.
"""

import os
import random
from functools import cache

import pytest

from client.net import messages as m
from client.panels import interface
from client.panels.creation.screen import Creation
from client.panels.places import GAME_LAYOUT
from client.panels.registry import CONTROLLERS
from importer.layout import Layouts
from importer.sample import open_sample
from importer.widgets import factory
from importer.widgets.assets import Assets
from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu
from tests.support.game import PLAYER, ScriptedGame
from tests.support.ui.panels import PanelPlayer

FIELD = 3
HEAL = 6


@cache
def whole_layouts():
    return Layouts(open_sample())


def layouts_in(element):
    """The layouts that an element and its descendants are stored in or inherit from."""
    return {layer.layout for _, part in element.walk() for layer in part.layers} if element else set()


def lacking(layout_id):
    """A class to use for `Layouts`, on dats without one layout. What inherits from that layout goes too."""

    class Dats:
        def get(self, record_class, record_id):
            return None if record_id == layout_id else whole_layouts().dats.get(record_class, record_id)

    return layouts_class(Layouts(Dats()).top_level)


def damaged(element_id, becomes):
    """A class to use for `Layouts`. Without `becomes`, a Type, the element is missing."""

    def change(element):
        if element.id == element_id:
            return element._replace(type=becomes) if becomes else None
        return element._replace(children=tuple(filter(None, map(change, element.children))))

    @cache
    def top_level(layout, root):
        element = whole_layouts().top_level(layout, root)
        return change(element) if element else None

    return layouts_class(top_level)


def layouts_class(top_level):
    class Replaced(Layouts):
        def top_level(self, layout, root):
            return top_level(layout, root)

        element = top_level

    return Replaced


@cache
def shared_assets():
    return Assets(whole_layouts())


def furnish(scripted):
    """Something for every panel to show."""
    game, friend = scripted.game, scripted.create("Wren", 0x50000002, item_type=0x10, object_flags=0x1C)
    scripted.wear("Helm", 1)
    scripted.give("Pack", item_type=0x200, item_capacity=24, object_flags=0x13)
    stack = scripted.give("Apple", stack_size=5, max_stack_size=9, value=5, item_type=0x20)
    game.magic.known, game.magic.bars[0] = {HEAL}, [HEAL]
    game.shortcuts.set(0, stack)
    game.select(stack)
    game.chat.add("Hello")
    chest = scripted.create("Chest", item_type=0x200, item_capacity=9, object_flags=0x15)
    ware = m.Ware(guid=0x90000001, game=m.GameDesc("Bread", value=1, max_stack_size=9))
    fellows = {PLAYER: m.Fellow(name="Tester"), friend: m.Fellow(name="Wren")}
    scripted.serve(
        m.FriendsUpdate([m.Friend(friend, name="Wren")]),
        m.FellowshipUpdate(fellows=fellows, name="Us", leader=PLAYER),
    )
    return {
        "book": m.BookData(stack, 2, 99, [m.Page(text="Once"), m.Page(text="upon")]),
        "loot": m.ViewContents(chest, []),
        "vendor": m.VendorInfo(friend, 0xFFFF, 0, 99, True, 1.0, 1.0, wares=[ware]),
        "examine": m.Appraisal(stack),
        "attack": m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MELEE),
        "spell_bar": m.PrivateUpdateInt(seq=1, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MAGIC),
    }


def try_everything(player, panel, reopen):
    """Clicks each control that shows, and the first rows of each list."""
    reopen()
    player.ui.windows()
    later_rows = {
        part for box in panel.root.walk() if isinstance(box, ListBox) for row in box.rows[3:] for part in row.walk()
    }
    controls = [each for each in panel.root.walk() if each.takes_pointer() and each.showing and each not in later_rows]
    for control in controls:
        if control.desktop and control.showing:
            player.click(control, "right")
        if control.desktop and control.showing:
            player.click(control)
        if isinstance(control, Menu) and control.popup_list and control.popup_list.rows:
            player.click(control.popup_list.rows[0])
        player.type("2")
        player.desktop.set_focus(None)
        player.desktop.close_popup()
        player.game.dialogs.answer(yes=False)
        reopen()
    player.ui.windows()


def tour(sample, monkeypatch, layouts, is_affected):
    monkeypatch.setattr(interface, "Layouts", layouts)
    monkeypatch.setattr(factory, "Assets", lambda _: shared_assets())
    wanted = [cls for cls in CONTROLLERS if not cls.places or is_affected(cls)]
    scripted = ScriptedGame(sample, enter=False)
    player = PanelPlayer(sample, scripted.game, None, controllers=wanted)
    scripted.serve(m.CharacterList(characters=[m.CharacterEntry(1, "Abe")], slots=5, account="me"))
    player.frame()
    for screen in "connecting", "disconnected", "character_select", "creation":
        player.ui.show_screen(screen)
        if isinstance(panel := player.ui.panel(screen), Creation):
            for page in panel.pages:
                try_everything(player, page, lambda page=page, panel=panel: panel.tabs[page].click())
        elif panel:
            player.ui.windows()
    scripted.enter()
    player.frame()
    openers = furnish(scripted)
    for panel in player.ui.screen_windows.controllers:

        def reopen(panel=panel):
            if not panel.is_open:
                scripted.serve(*filter(None, [openers.get(panel.name)]))
                panel.open()
            player.frame()

        try_everything(player, panel, reopen)
    player.game.dialogs.ask("Well?", bool)
    player.perform("help")
    player.game.refuse("No.")
    player.ui.windows()
    assert player.ui.shows_world and scripted.last_line == "No."
    assert any(window.image.getbbox() for window in player.ui.windows()) or not player.ui.screen_windows.controllers


def users_of(element_id):
    """Which controllers to try: those whose widgets hold the element, or all for one that is in a template."""

    def holds(cls):
        root = cls.places[0].element(whole_layouts())
        return root.id == element_id or root.find(element_id) is not None

    holders = {cls for cls in CONTROLLERS if cls.places and holds(cls)}
    return lambda cls: not holders or cls in holders


def some(cases, count):
    cases = sorted(cases)
    return cases if os.environ.get("ACDREAM_EXHAUSTIVE") else random.Random(7).sample(cases, count)


def layouts_used_by(controller, sample, monkeypatch):
    """Those that its own elements come from, and those of the rows, cells and popups that it makes on a tour."""
    used = set().union(*(layouts_in(place.element(whole_layouts())) for place in controller.places), {GAME_LAYOUT})

    def top_level(layout, root):
        element = whole_layouts().top_level(layout, root)
        used.update(layouts_in(element) if layout != GAME_LAYOUT else ())
        return element

    tour(sample, monkeypatch, layouts_class(top_level), lambda cls: cls is controller)
    return used


def test_any_layout_may_be_missing(sample, monkeypatch):
    used = {cls: layouts_used_by(cls, sample, monkeypatch) for cls in CONTROLLERS if cls.places}
    for layout_id in whole_layouts().ids():
        print(f"without layout {layout_id:#x}")
        tour(sample, monkeypatch, lacking(layout_id), {cls for cls in used if layout_id in used[cls]}.__contains__)


@pytest.mark.parametrize("becomes", [None, FIELD])
def test_any_element_may_be_missing_or_of_another_class(sample, monkeypatch, becomes):
    elements = (
        element for layout_id in whole_layouts().ids() for _, element in whole_layouts().resolve(layout_id).walk()
    )
    for element_id in some({element.id for element in elements if element.type != becomes}, 4):
        print(f"with element {element_id:#x} as {becomes}")
        tour(sample, monkeypatch, damaged(element_id, becomes), users_of(element_id))
