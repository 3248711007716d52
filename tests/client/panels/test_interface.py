"""Screens, windows and the controller base, including on dats that lack what the controllers want."""

from client.panels.character.vitals import Vitals
from client.panels.controller import Controller
from client.panels.places import PANEL_HOST, Page
from client.panels.screens.required_elements import missing_elements
from client.settings import Settings, load_settings
from importer.dat import open_dats
from importer.layout import Layouts
from tests.support.dats.layouts import modded
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer


def test_windows_follow_any_screen_size_as_in_retail(sample):
    player = ScriptedPanelPlayer(sample, size=(1920, 1080))
    corners = [player.panel(name).window.rect[:2] for name in ("chat", "toolbar", "vitals")]
    assert corners == [(0, 980), (1610, 980), (880, 0)]
    player.open("inventory")
    for size in (1, 1), (320, 5000), (1920, 1080):
        player.ui.resize(size)
        assert all(0 <= window.rect[0] < size[0] and 0 <= window.rect[1] < size[1] for window in player.ui.windows())
    assert [player.panel(name).window.rect[:2] for name in ("chat", "toolbar", "vitals")] == corners


def test_a_moved_window_is_in_the_same_place_in_the_next_run(sample, tmp_path):
    path = tmp_path / "settings.json"
    first = ScriptedPanelPlayer(sample, settings=Settings(path=path))
    first.drag(first.panel("vitals").root.find(0x1000063C), (600, 202))
    second = ScriptedPanelPlayer(sample, settings=load_settings(path))
    assert second.panel("vitals").window.rect == first.panel("vitals").window.rect == (520, 200, 160, 58)


def test_an_idle_interface_repaints_nothing(sample):
    player = SandboxPanelPlayer(sample)
    player.open("inventory")
    player.wait(1)
    versions = [(window, window.version) for window in player.ui.windows()]
    player.ui.mark_stale()
    player.wait(1)
    assert [(window, window.version) for window in player.ui.windows()] == versions


def test_what_has_no_controller_is_never_shown(sample):
    class Bare(Controller):
        name, places = "bare", (Page(PANEL_HOST, 0x1000018B),)

    player = ScriptedPanelPlayer(sample, controllers=[Vitals, Bare])
    assert [window.root.id for window in player.ui.windows()] == [0x100005FA]
    pages = player.open("bare").root.parent
    assert [page.id for page in pages.children] == [0x1000018B]
    assert len(pages.element.children) > 1


def test_the_sample_has_all_that_the_controllers_need(sample):
    assert missing_elements(Layouts(sample)) == []


def test_a_missing_or_changed_element_is_reported_and_costs_only_itself(sample, tmp_path):
    for folder, change, lack in (
        (tmp_path / "missing", {"type": 0, "base_element": 0x1FFFFFFF}, "but it is missing"),
        (tmp_path / "changed", {"type": 3}, "to be a UIElement_ItemList, but it is a UIElement_Field"),
    ):
        folder.mkdir()
        with open_dats(modded(sample, folder, 0x21000024, 0x100005AB, **change)) as dats:
            (report,) = missing_elements(Layouts(dats))
            assert report.startswith("The paperdoll panel needs element 0x100005AB") and report.endswith(lack)
            player = ScriptedPanelPlayer(dats)
            player.scripted.wear("Helm", 1)
            player.scripted.wear("Boots", 0x100)
            player.open("inventory")
            assert player.panel("paperdoll").root.find(0x100005B3).cells[0].content.name == "Boots"


def test_dats_with_none_of_the_screens_still_play(conformance):
    assert all("is unavailable" in lack for lack in missing_elements(Layouts(conformance)))
    player = ScriptedPanelPlayer(conformance)
    assert (player.ui.windows(), player.perform("toggle_inventory"), player.click((5, 5))) == ([], False, False)
