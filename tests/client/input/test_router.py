import pytest

from client.input.actions import ACTIONS
from client.input.bindings import Bindings, Chord
from client.input.router import ClickCounter, InputRouter


@pytest.mark.parametrize(
    ("presses", "counts"),
    [
        ([("L", 0), ("L", 0.5)], [1, 2]),
        ([("L", 0), ("L", 0.501)], [1, 1]),
        ([("L", 0), ("L", 0.1), ("L", 0.2), ("L", 0.3)], [1, 2, 1, 2]),
        ([("L", 0), ("R", 0.1), ("L", 0.2)], [1, 1, 1]),
    ],
)
def test_double_clicks(presses, counts):
    counter = ClickCounter()
    assert [counter.press(*press) for press in presses] == counts


def test_a_double_click_reaches_its_own_action_and_other_buttons_act_again():
    router = InputRouter(Bindings({}))
    assert router.press("MouseLeft") == "select_at_pointer"
    router.release("MouseLeft")
    assert router.press("MouseLeft", clicks=2) == "use_at_pointer"
    assert router.press("F12", clicks=2) == "toggle_inventory"


def test_holding_does_not_repeat_a_one_shot():
    router = InputRouter(Bindings({}))
    assert [router.press("F12"), router.press("F12"), router.held] == ["toggle_inventory", None, set()]


def test_a_hold_lasts_until_its_last_button_is_up_whatever_shift_does():
    router = InputRouter(Bindings({}))
    for button in "Shift", "W", "Up":
        router.press(button, ["Shift"])
    router.release("W")
    assert router.held == {"walk", "move_forward"}
    router.release("Up")
    router.press("C", ["Ctrl"])
    assert router.held == {"walk"}


def test_rebinding_takes_a_chord_from_its_old_action():
    changes = {"dropped_in_a_later_version": ["K"]}
    router, bindings = InputRouter(Bindings(changes)), Bindings(changes)
    bindings.rebind("toggle_map", ["w", "ctrl + I"])
    bindings.rebind("toggle_inventory", ["Ctrl+I"])
    assert (router.press("W"), router.press("I", ["Ctrl"]), router.press("F12")) == (
        "toggle_map",
        "toggle_inventory",
        None,
    )
    assert bindings.chords("move_forward") == ["Up"]


def test_no_default_chord_does_two_things():
    chords = [Chord.parse(text) for action in ACTIONS.values() for text in action.chords]
    assert len(chords) == len(set(chords))
