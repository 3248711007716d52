"""Events as pyglet's source for each system sends them, through to the game."""

import pytest

from client.app.events import EventQueue
from client.app.input_handler import InputHandler
from client.render.context import ensure_context
from client.world.controls import MovementKey
from tests.support.ui.panels import SandboxPanelPlayer


@pytest.fixture(scope="module")
def key():
    ensure_context()
    from pyglet.window import key

    return key


class RecordingTarget:
    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))


def deliver(events, handler):
    while events.waiting:
        events.waiting.popleft()(handler)
    return handler


def tap(events, symbol, modifiers=0, text=""):
    events.on_key_press(symbol, modifiers)
    if text:
        events.on_text(text)
    events.on_key_release(symbol, modifiers)


@pytest.fixture
def player(sample, key):
    player = SandboxPanelPlayer(sample)
    player.input = InputHandler(player.ui, player.session.world)
    return player


@pytest.mark.parametrize(("platform", "top", "bottom"), [("linux", 599, 0), ("darwin", 599, 0), ("win32", 600, 1)])
def test_the_first_and_last_rows_are_the_same_everywhere(key, platform, top, bottom):
    events = EventQueue(platform)
    events.frame_height = 600
    events.on_mouse_motion(0, top, 0, 0)
    events.on_mouse_motion(0, bottom, 0, 0)
    assert deliver(events, RecordingTarget()).calls == [("mouse_moved", 0, 0), ("mouse_moved", 0, 599)]


@pytest.mark.parametrize(("platform", "up"), [("linux", 0.5), ("win32", 0.5), ("darwin", -0.5)])
def test_half_steps_of_the_wheel_add_up_in_one_direction(key, platform, up):
    events = EventQueue(platform)
    for _ in range(3):
        events.on_mouse_scroll(0, 0, 0, up)
    assert [call[-1] for call in deliver(events, RecordingTarget()).calls] == [1]


def test_the_keypad_is_the_same_with_num_lock_off(key):
    events = EventQueue("linux")
    for symbol in key.NUM_0, key.NUM_INSERT, key.NUM_9, key.NUM_PRIOR, key.NUM_NEXT:
        events.on_key_press(symbol, 0)
    assert [call[1] for call in deliver(events, RecordingTarget()).calls] == ["Num0", "Num0", "Num9", "Num9", "Num3"]


def test_a_key_that_macos_has_no_symbol_for_still_types(player):
    events = EventQueue("darwin")
    player.perform("open_chat")
    tap(events, None, text="é")
    deliver(events, player.input)
    assert player.desktop.focus.text == "é"


def test_altgr_on_windows_types_and_is_no_shortcut(player, key):
    events = EventQueue("win32")
    player.perform("open_chat")
    tap(events, key.S, text="s")
    events.on_key_press(key.LCTRL, key.MOD_CTRL)
    events.on_key_press(key.RALT, key.MOD_CTRL)
    tap(events, key.A, key.MOD_CTRL, "ą")
    deliver(events, player.input)
    assert player.desktop.focus.text == "są"


def test_a_key_let_go_under_command_on_macos_does_not_stick(player, key, monkeypatch):
    events, held = EventQueue("darwin"), []
    monkeypatch.setattr(player.session.world, "hold", lambda *change: held.append(change))
    events.on_key_press(key.W, 0)
    tap(events, key.LCOMMAND)
    deliver(events, player.input)
    assert held == [(MovementKey.FORWARD, True), (MovementKey.FORWARD, False)]


@pytest.mark.parametrize(("away", "clicks"), [(3, [1, 2]), (50, [1, 1])])
def test_a_quick_drag_and_a_press_where_it_began_are_no_double_click(player, monkeypatch, away, clicks):
    seen = []
    monkeypatch.setattr(player.desktop, "pointer_down", lambda pointer: seen.append(pointer.clicks))
    for now in 0.0, 0.3:
        player.input.mouse_down("MouseLeft", 300, 200, (), now)
        player.input.mouse_moved(300 + away, 200)
        player.input.mouse_up("MouseLeft", 300 + away, 200, ())
    assert seen == clicks


def test_shift_can_be_bound_alone_or_in_a_chord(player, key):
    events, chords = EventQueue(), []
    for others in [], [key.K]:
        player.ui.capture_chord = chords.append
        events.on_key_press(key.LSHIFT, key.MOD_SHIFT)
        for symbol in others:
            tap(events, symbol, key.MOD_SHIFT)
        events.on_key_release(key.LSHIFT, 0)
        deliver(events, player.input)
    assert chords == ["Shift", "Shift+K"]
