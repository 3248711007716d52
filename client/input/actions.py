"""Everything that a key or button can do, with its default chords. Most follow retail's."""

from typing import NamedTuple


class InputAction(NamedTuple):
    name: str
    label: str
    chords: tuple[str, ...]
    held: bool = False
    """A held action lasts until its button is released; any other happens once per press."""


GROUPS = {
    "movement": (
        InputAction("move_forward", "Move forward", ("W", "Up"), held=True),
        InputAction("move_backward", "Move backward", ("S", "X", "Down"), held=True),
        InputAction("turn_left", "Turn left", ("A", "Left"), held=True),
        InputAction("turn_right", "Turn right", ("D", "Right"), held=True),
        InputAction("sidestep_left", "Sidestep left", ("Z",), held=True),
        InputAction("sidestep_right", "Sidestep right", ("C",), held=True),
        InputAction("walk", "Walk instead of running", ("Shift",), held=True),
        InputAction("jump", "Jump (hold for height)", ("Space",), held=True),
        InputAction("toggle_autorun", "Keep running", ("Q", "NumLock")),
    ),
    "camera": (
        InputAction("orbit_camera", "Swing the camera", ("MouseRight", "MouseMiddle"), held=True),
        InputAction("reset_camera", "Camera behind you", ("Num0", "Home")),
    ),
    "combat": (
        InputAction("select_next", "Select next creature", ("Tab",)),
        InputAction("toggle_combat", "Combat or peace", ("Grave",)),
        InputAction("attack_low", "Attack low, or previous spell", ("Delete",)),
        InputAction("attack_middle", "Attack middle, or cast", ("End",)),
        InputAction("attack_high", "Attack high, or next spell", ("PageDown",)),
        InputAction("power_down", "Less power, or previous spell tab", ("Insert",)),
        InputAction("power_up", "More power, or next spell tab", ("PageUp",)),
    ),
    "interface": (
        InputAction("select_at_pointer", "Select under the pointer", ("MouseLeft",)),
        InputAction("use_at_pointer", "Use under the pointer", ("Double+MouseLeft",)),
        InputAction("use_selected", "Use selection", ("R",)),
        InputAction("examine_selected", "Examine selection", ("E",)),
        InputAction("pick_up_selected", "Pick up selection", ("F",)),
        InputAction("cancel", "Close or deselect", ("Escape",)),
        InputAction("open_chat", "Type in chat", ("Enter",)),
        InputAction("open_command", "Type a command", ("Slash",)),
        InputAction("reply", "Reply to a tell", ("Backspace",)),
        *(InputAction(f"shortcut_{number}", f"Shortcut {number}", (str(number),)) for number in range(1, 10)),
        InputAction("help", "Help", ("F1",)),
        InputAction("toggle_social", "Social panel", ("F4",)),
        InputAction("toggle_magic", "Spellbook", ("F5",)),
        InputAction("toggle_skills", "Character sheet", ("F9",)),
        InputAction("toggle_map", "Map", ("F10",)),
        InputAction("toggle_options", "Options", ("F11",)),
        InputAction("toggle_inventory", "Inventory", ("F12",)),
    ),
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
