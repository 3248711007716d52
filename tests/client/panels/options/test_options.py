"""The options panel and the key screen, from clicks and keys to the server, the settings file and the real window."""

from types import SimpleNamespace

import pytest

from client.app.input_handler import InputHandler
from client.game.login import Phase
from client.input.actions import ACTIONS
from client.net import messages as m
from client.settings import Settings, load_settings
from tests.support.ui.panels import SandboxPanelPlayer
from tests.support.ui.window import run_in_window

TABS = {"character_options": 0x1000020E, "client_options": 0x1000020F}
INTERFACE_TAB = 0x100004A2


@pytest.fixture
def player(sample, tmp_path):
    return SandboxPanelPlayer(sample, settings=load_settings(tmp_path / "settings.json"))


def saved(player):
    return load_settings(player.ui.settings.path)


def turn_to(player, name):
    player.click(player.open("options").root.find(TABS[name]))
    return player.panel(name)


def open_keys(player):
    player.click(player.open("options").keys)
    return player.panel("keyboard")


def reveal(button):
    row = button.parent
    row.parent.reveal(row.parent.rows.index(row))


def tap(player, key, *modifiers):
    handler = InputHandler(player.ui, player.session.world)
    handler.key_down(key, modifiers)
    handler.key_up(key)
    player.frame()


def test_logging_off_and_exiting_ask_first(player):
    quits = []
    player.ui.on_quit = lambda: quits.append(True)
    panel = player.open("options")
    player.check_golden("options", "options")
    player.click(panel.exit)
    player.click(player.panel("dialogs").box.no)
    assert not quits
    player.click(panel.exit)
    player.click(player.panel("dialogs").box.yes)
    assert quits
    player.click(panel.log_off)
    player.click(player.panel("dialogs").box.yes)
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)


def test_every_character_option_has_a_box_that_tells_the_server(player):
    page = turn_to(player, "character_options")
    player.check_golden("options_character", "options")
    expected = [m.SetOption(option, not player.game.options.get(option)) for option in page.boxes]
    for box in page.boxes.values():
        page.rows.reveal(page.rows.rows.index(box.parent))
        player.click(box)
    player.wait(0.1)
    assert set(page.boxes) == set(m.Option)
    assert player.box.sent(m.SetOption) == expected
    assert [box.highlighted for box in page.boxes.values()] == [request.on for request in expected]
    ignoring = m.Option.IGNORE_ALLEGIANCE_REQUESTS
    assert player.panel("allegiance").ignore_requests.highlighted == player.box.player.option(ignoring)


def test_the_clients_settings_are_saved_as_they_change(player):
    page = turn_to(player, "client_options")
    player.drag(page.sliders["view_distance"].thumb, (799, 300))
    player.wheel(page.sliders["volume"], -2)
    player.click(page.menus["ui_scale"])
    player.click(page.menus["ui_scale"].popup_list.rows[4])
    assert saved(player) == player.ui.settings == Settings(ui_scale=1.5, view_distance=12, volume=0.7)
    player.check_golden("options_client", "options")
    player.click(page.defaults)
    assert saved(player) == Settings()


def test_full_screen_sensitivity_and_chat_font_apply_at_once_and_are_kept(player):
    page, transcript = turn_to(player, "client_options"), player.panel("chat").transcript
    player.game.chat.add("Hello")
    before, height = player.screenshot(), transcript.typeface.line_height
    player.click(page.full_screen)
    player.wheel(page.sliders["field_of_view"], 3)
    player.wheel(page.sliders["mouse_sensitivity"], 10)
    player.click(menu := page.menus["chat_font"])
    player.click(next(row for row in menu.popup_list.rows if row.text == "Serif 20"))
    assert saved(player) == Settings(full_screen=True, field_of_view=75, mouse_sensitivity=2.0, chat_font=0x40000004)
    x, y, width, tall = transcript.screen_rect
    box = x, y, x + width, y + tall
    assert transcript.typeface.line_height == 20 and player.screenshot().crop(box) != before.crop(box)

    handler = InputHandler(player.ui, player.session.world)
    handler.mouse_down("MouseRight", 200, 250, (), 0.0)
    handler.mouse_moved(250, 250)
    assert player.session.world.chase.yaw == pytest.approx(30)
    player.click(page.defaults)
    assert (saved(player), transcript.typeface.line_height) == (Settings(), height)


def test_a_rebound_key_is_taken_from_its_old_action_and_works_at_once(player):
    screen = open_keys(player)
    assert {action for action, _ in screen.buttons} == set(ACTIONS)
    player.click(screen.buttons["jump", 1])
    tap(player, "F12")
    assert not player.panel("inventory").is_open
    assert screen.status.text == "F12 was taken from: Inventory."
    player.click(screen.buttons["walk", 1])
    player.check_golden("keyboard", "keyboard")
    tap(player, "Escape")
    assert screen.is_open

    player.click(screen.root.find(INTERFACE_TAB))
    button = screen.buttons["toggle_inventory", 0]
    reveal(button)
    assert button.text == "I"
    player.click(button)
    tap(player, "I", "Ctrl")
    player.click(screen.ok)
    assert saved(player).keys == {"jump": ["Space", "F12"], "toggle_inventory": ["Ctrl+I"]}
    tap(player, "I", "Ctrl")
    assert player.panel("inventory").is_open


def test_clearing_mouse_buttons_cancelling_and_defaults(player):
    screen = open_keys(player)
    player.click(screen.buttons["move_backward", 1], "right")
    player.click(screen.buttons["jump", 0])
    player.click(screen.buttons["jump", 0], "middle")
    player.click(screen.ok)
    changed = {"move_backward": ["S", "Down"], "jump": ["MouseMiddle"]}
    assert saved(player).keys == changed

    open_keys(player)
    player.click(screen.defaults)
    assert (saved(player).keys, screen.buttons["jump", 0].text) == ({}, "Space")
    player.click(screen.buttons["jump", 0])
    player.click(screen.cancel)
    assert (saved(player).keys, screen.is_open, player.ui.capture_chord) == (changed, False, None)


def rebinding_and_rescaling(driver):
    driver.key("F11")
    options = driver.ui.panel("options")
    driver.click(options.keys)
    screen = driver.ui.panel("keyboard")
    driver.click(screen.root.find(INTERFACE_TAB))
    reveal(screen.buttons["toggle_map", 0])
    driver.click(screen.buttons["toggle_map", 0])
    driver.key("m")
    driver.click(screen.ok)

    driver.click(options.root.find(TABS["client_options"]))
    view = SimpleNamespace(screen_rect=(0, 150, 300, 200))
    narrow = driver.pixels(view)
    driver.click(driver.ui.panel("client_options").sliders["field_of_view"], button=4, times=10)
    assert driver.world.camera().field_of_view == 110 and driver.pixels(view) != narrow
    menu = driver.ui.panel("client_options").menus["ui_scale"]
    driver.click(menu)
    driver.click(menu.popup_list.rows[1])
    assert driver.ui.desktop.size == (1280, 800)
    driver.key("m")
    assert driver.ui.panel("map").is_open
    assert (load_settings().ui_scale, load_settings().keys) == (0.75, {"toggle_map": ["M"]})


def test_rebinding_and_rescaling_in_the_real_window():
    run_in_window(rebinding_and_rescaling)
