"""On dats that lack any one layout or element, or give an element another class, everything else still plays.

A seeded few are tried by default, and all of them with ACDREAM_EXHAUSTIVE=1.
"""

import os
import random
from functools import cache

import pytest

from client.net import messages as m
from client.panels import interface
from client.panels.creation.screen import Creation
from client.panels.registry import CONTROLLERS
from importer.layout import Layouts
from importer.sample import open_sample
from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu
from tests.support.game import PLAYER, Table
from tests.support.panels import Player

FIELD = 3
HEAL = 6


@cache
def whole_layouts():
    return Layouts(open_sample())


def damaged(layout_id=None, element_id=None, becomes=None):
    """A class to use for `Layouts`. Without `becomes`, a Type, the element is missing."""

    def change(element):
        if element.id == element_id:
            return element._replace(type=becomes) if becomes else None
        return element._replace(children=tuple(filter(None, map(change, element.children))))

    @cache
    def top_level(layout, root):
        element = whole_layouts().top_level(layout, root) if layout != layout_id else None
        return change(element) if element else None

    class Damaged(Layouts):
        def top_level(self, layout, root):
            return top_level(layout, root)

        def element(self, layout, root=None):
            return top_level(layout, root)

    return Damaged


def furnish(table):
    """Something for every panel to show."""
    game, friend = table.game, table.create("Wren", 0x50000002, item_type=0x10, object_flags=0x1C)
    table.wear("Helm", 1)
    table.give("Pack", item_type=0x200, item_capacity=24, object_flags=0x13)
    stack = table.give("Apple", stack_size=5, max_stack_size=9, value=5, item_type=0x20)
    game.magic.known, game.magic.bars[0] = {HEAL}, [HEAL]
    game.shortcuts.set(0, stack)
    game.select(stack)
    game.chat.add("Hello")
    chest = table.create("Chest", item_type=0x200, item_capacity=9, object_flags=0x15)
    ware = m.Ware(guid=0x90000001, game=m.GameDesc("Bread", value=1, max_stack_size=9))
    fellows = {PLAYER: m.Fellow(name="Tester"), friend: m.Fellow(name="Wren")}
    table.serve(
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
    player.screenshot()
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
    player.screenshot()


def tour(sample, monkeypatch, layouts, is_affected):
    monkeypatch.setattr(interface, "Layouts", layouts)
    wanted = [cls for cls in CONTROLLERS if not cls.places or is_affected(cls)]
    table = Table(sample, enter=False)
    player = Player(sample, table.game, None, controllers=wanted)
    table.serve(m.CharacterList(characters=[m.CharacterEntry(1, "Abe")], slots=5, account="me"))
    player.frame()
    for screen in "connecting", "disconnected", "character_select", "creation":
        player.ui.show_screen(screen)
        if isinstance(panel := player.ui.panel(screen), Creation):
            for page in panel.pages:
                try_everything(player, page, lambda page=page, panel=panel: panel.tabs[page].click())
        elif panel:
            player.screenshot()
    table.enter()
    player.frame()
    openers = furnish(table)
    for panel in player.ui.screen_windows.controllers:

        def reopen(panel=panel):
            if not panel.is_open:
                table.serve(*filter(None, [openers.get(panel.name)]))
                panel.open()
            player.frame()

        try_everything(player, panel, reopen)
    player.game.dialogs.ask("Well?", bool)
    player.perform("help")
    player.game.refuse("No.")
    player.screenshot()
    assert player.ui.shows_world and table.last_line == "No."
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


def test_any_layout_may_be_missing(sample, monkeypatch):
    for layout_id in some(whole_layouts().ids(), 1):
        print(f"without layout {layout_id:#x}")
        tour(sample, monkeypatch, damaged(layout_id), lambda _: True)


@pytest.mark.parametrize("becomes", [None, FIELD])
def test_any_element_may_be_missing_or_of_another_class(sample, monkeypatch, becomes):
    elements = (
        element for layout_id in whole_layouts().ids() for _, element in whole_layouts().resolve(layout_id).walk()
    )
    for element_id in some({element.id for element in elements if element.type != becomes}, 4):
        print(f"with element {element_id:#x} as {becomes}")
        tour(sample, monkeypatch, damaged(None, element_id, becomes), users_of(element_id))
