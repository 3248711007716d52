"""Everything that a key or button can do, with its default chords. Most follow retail's."""

from typing import NamedTuple


class Action(NamedTuple):
    name: str
    label: str
    chords: tuple[str, ...]
    held: bool = False
    """A held action lasts until its button is released; any other happens once per press."""


GROUPS = {
    "movement": (
        Action("move_forward", "Move forward", ("W", "Up"), held=True),
        Action("move_backward", "Move backward", ("S", "X", "Down"), held=True),
        Action("turn_left", "Turn left", ("A", "Left"), held=True),
        Action("turn_right", "Turn right", ("D", "Right"), held=True),
        Action("sidestep_left", "Sidestep left", ("Z",), held=True),
        Action("sidestep_right", "Sidestep right", ("C",), held=True),
        Action("walk", "Walk instead of running", ("Shift",), held=True),
        Action("jump", "Jump (hold for height)", ("Space",), held=True),
        Action("toggle_autorun", "Keep running", ("Q", "NumLock")),
    ),
    "camera": (
        Action("orbit_camera", "Swing the camera", ("MouseRight", "MouseMiddle"), held=True),
        Action("reset_camera", "Camera behind you", ("Num0", "Home")),
    ),
    "combat": (
        Action("select_next", "Select next creature", ("Tab",)),
        Action("toggle_combat", "Combat or peace", ("Grave",)),
        Action("attack_low", "Attack low, or previous spell", ("Delete",)),
        Action("attack_middle", "Attack middle, or cast", ("End",)),
        Action("attack_high", "Attack high, or next spell", ("PageDown",)),
        Action("power_down", "Less power, or previous spell tab", ("Insert",)),
        Action("power_up", "More power, or next spell tab", ("PageUp",)),
    ),
    "interface": (
        Action("select_at_pointer", "Select under the pointer", ("MouseLeft",)),
        Action("use_at_pointer", "Use under the pointer", ("Double+MouseLeft",)),
        Action("use_selected", "Use selection", ("R",)),
        Action("examine_selected", "Examine selection", ("E",)),
        Action("pick_up_selected", "Pick up selection", ("F",)),
        Action("cancel", "Close or deselect", ("Escape",)),
        Action("open_chat", "Type in chat", ("Enter",)),
        Action("open_command", "Type a command", ("Slash",)),
        Action("reply", "Reply to a tell", ("Backspace",)),
        *(Action(f"shortcut_{number}", f"Shortcut {number}", (str(number),)) for number in range(1, 10)),
        Action("help", "Help", ("F1",)),
        Action("toggle_social", "Social panel", ("F4",)),
        Action("toggle_magic", "Spellbook", ("F5",)),
        Action("toggle_skills", "Character sheet", ("F9",)),
        Action("toggle_map", "Map", ("F10",)),
        Action("toggle_options", "Options", ("F11",)),
        Action("toggle_inventory", "Inventory", ("F12",)),
    ),
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
