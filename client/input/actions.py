"""Everything that a key or button can do, with retail's names and ids for it."""

from enum import IntEnum
from typing import NamedTuple


class InputMap(IntEnum):
    """Retail's sets of bindings, named as in its keymap files. Those that acdream has no action for are left out."""

    MovementCommands = 4
    CameraControls = 5
    Combat = 0x10000002
    MeleeCombat = 0x10000003
    MissileCombat = 0x10000004
    MagicCombat = 0x10000005
    Emotes = 0x10000006
    ItemSelectionCommands = 0x10000007
    UICommands = 0x10000009
    ChatCommands = 0x1000000A
    QuickslotCommands = 0x1000000C


class RetailAction(NamedTuple):
    input_map: InputMap
    name: str
    """In keymap files."""
    id: int
    """In the dats."""


class InputAction(NamedTuple):
    name: str
    label: str
    chords: tuple[str, ...] = ()
    """The defaults where the dats give none."""
    retail: tuple[RetailAction, ...] = ()
    """Retail has an action for each combat mode where acdream has one for all."""
    extra_chords: tuple[str, ...] = ()
    """Those of `chords` that are acdream's own. Each holds unless the dats or a keymap give it to another action."""
    held: bool = False
    """A held action lasts until its button is released; any other happens once per press."""


def _action(
    name: str, label: str, chords: str, *retail: tuple[InputMap, str, int], extra: str = "", held: bool = False
) -> InputAction:
    actions = tuple(RetailAction(*each) for each in retail)
    return InputAction(
        name, label, tuple(dict.fromkeys(f"{chords} {extra}".split())), actions, tuple(extra.split()), held
    )


_MOVE, _CAMERA, _COMBAT, _MELEE, _MISSILE, _MAGIC, _EMOTE, _SELECT, _UI, _CHAT, _QUICKSLOT = InputMap


def _panel(name: str, label: str, chords: str, retail_name: str, action_id: int, extra: str = "") -> InputAction:
    """`name` is that of the panel's controller."""
    return _action(f"toggle_{name}", label, chords, (_UI, f"Toggle{retail_name}Panel", action_id), extra=extra)


def _shortcut(number: int) -> InputAction:
    item = _QUICKSLOT, f"UseQuickSlot_{number}", 0x10000041 + number
    spell = _MAGIC, f"UseSpellSlot_{number}", 0x10000064 + number
    return _action(f"shortcut_{number}", f"Shortcut {number}", f"{number} Ctrl+{number}", item, spell)


# fmt: off
GROUPS = {
    "movement": (
        _action("move_forward", "Move forward", "W Up", (_MOVE, "MovementForward", 0x29), held=True),
        _action("move_backward", "Move backward", "S X Down", (_MOVE, "MovementBackup", 0x2A), extra="S", held=True),
        _action("turn_left", "Turn left", "A Left", (_MOVE, "MovementTurnLeft", 0x2F), held=True),
        _action("turn_right", "Turn right", "D Right", (_MOVE, "MovementTurnRight", 0x2E), held=True),
        _action("sidestep_left", "Sidestep left", "Z Alt+A Alt+Left", (_MOVE, "MovementStrafeLeft", 0x2D), held=True),
        _action("sidestep_right", "Sidestep right", "C Alt+D Alt+Right", (_MOVE, "MovementStrafeRight", 0x2C),
                held=True),
        _action("walk", "Walk instead of running", "Shift", (_MOVE, "MovementWalkMode", 0x32), held=True),
        _action("jump", "Jump (hold for height)", "Space", (_MOVE, "MovementJump", 0x31), held=True),
        _action("toggle_autorun", "Keep running", "Q", (_MOVE, "MovementRunLock", 0x30), extra="NumLock"),
        _action("stand", "Stand", "Y", (_MOVE, "Ready", 0x10000094)),
        _action("crouch", "Crouch", "H", (_MOVE, "Crouch", 0x10000095)),
        _action("sit", "Sit", "G", (_MOVE, "Sitting", 0x10000096)),
        _action("lie_down", "Lie down", "B", (_MOVE, "Sleeping", 0x10000097)),
    ),
    "camera": (
        _action("orbit_camera", "Swing the camera", "", (_CAMERA, "CameraInstantMouseLook", 0x3D),
                extra="MouseRight MouseMiddle", held=True),
        _action("reset_camera", "Camera behind you", "Num0", (_CAMERA, "CameraViewDefault", 0x39), extra="Home"),
        _action("camera_left", "Camera left", "Num4", (_CAMERA, "CameraRotateLeft", 0x35), held=True),
        _action("camera_right", "Camera right", "Num6", (_CAMERA, "CameraRotateRight", 0x36), held=True),
        _action("camera_up", "Camera up", "Num8", (_CAMERA, "CameraRotateUp", 0x37), held=True),
        _action("camera_down", "Camera down", "Num2", (_CAMERA, "CameraRotateDown", 0x38), held=True),
        _action("zoom_in", "Zoom in", "NumSubtract", (_CAMERA, "CameraMoveToward", 0x33)),
        _action("zoom_out", "Zoom out", "NumAdd", (_CAMERA, "CameraMoveAway", 0x34)),
        _action("first_person", "First person", "NumDecimal", (_CAMERA, "CameraViewFirstPerson", 0x3A)),
        _action("toggle_full_screen", "Full screen", "", extra="Alt+Enter"),
    ),
    "combat": (
        _action("select_next", "Select next creature", "", extra="Tab"),
        _action("closest_monster", "Closest monster", "Apostrophe", (_SELECT, "SelectionClosestMonster", 0x10000035)),
        _action("previous_monster", "Previous monster", "L", (_SELECT, "SelectionPreviousMonster", 0x10000036)),
        _action("next_monster", "Next monster", "Semicolon", (_SELECT, "SelectionNextMonster", 0x10000037)),
        _action("toggle_combat", "Combat or peace", "Grave", (_COMBAT, "CombatToggleCombat", 0x1000005A)),
        _action("attack_low", "Attack low, or previous spell", "Delete", (_MELEE, "CombatLowAttack", 0x1000005D),
                (_MISSILE, "CombatAimLow", 0x100000F1), (_MAGIC, "CombatPrevSpell", 0x10000061)),
        _action("attack_middle", "Attack middle, or cast", "End", (_MELEE, "CombatMediumAttack", 0x1000005E),
                (_MISSILE, "CombatAimMedium", 0x100000F2), (_MAGIC, "CombatCastCurrentSpell", 0x10000060)),
        _action("attack_high", "Attack high, or next spell", "PageDown", (_MELEE, "CombatHighAttack", 0x1000005F),
                (_MISSILE, "CombatAimHigh", 0x100000F3), (_MAGIC, "CombatNextSpell", 0x10000062)),
        _action("power_down", "Less power, or previous spell tab", "Insert",
                (_MELEE, "CombatDecreaseAttackPower", 0x1000005B),
                (_MISSILE, "CombatDecreaseMissileAccuracy", 0x100000EF), (_MAGIC, "CombatPrevSpellTab", 0x10000063)),
        _action("power_up", "More power, or next spell tab", "PageUp",
                (_MELEE, "CombatIncreaseAttackPower", 0x1000005C),
                (_MISSILE, "CombatIncreaseMissileAccuracy", 0x100000F0), (_MAGIC, "CombatNextSpellTab", 0x10000064)),
    ),
    "interface": (
        _action("select_at_pointer", "Select under the pointer", "", extra="MouseLeft"),
        _action("use_at_pointer", "Use under the pointer", "", extra="Double+MouseLeft"),
        _action("menu_at_pointer", "Menu under the pointer", "", extra="Ctrl+MouseRight"),
        _action("use_selected", "Use selection", "R", (_UI, "USE", 0x10000025)),
        _action("examine_selected", "Examine selection", "E", (_UI, "SelectionExamine", 0x1000002B)),
        _action("pick_up_selected", "Pick up selection", "F", (_SELECT, "SelectionPickUp", 0x1000002C)),
        _action("select_self", "Select yourself", "", (_SELECT, "SelectionSelf", 0x1000002A)),
        _action("closest_item", "Closest item", "Backslash", (_SELECT, "SelectionClosestItem", 0x10000032)),
        _action("previous_item", "Previous item", "Bracketleft", (_SELECT, "SelectionPreviousItem", 0x10000033)),
        _action("next_item", "Next item", "Bracketright", (_SELECT, "SelectionNextItem", 0x10000034)),
        _action("previous_player", "Previous player", "Comma", (_SELECT, "SelectionPreviousPlayer", 0x1000003A)),
        _action("next_player", "Next player", "Period", (_SELECT, "SelectionNextPlayer", 0x1000003B)),
        _action("cancel", "Close or deselect", "", extra="Escape"),
        _action("open_chat", "Type in chat", "", (_CHAT, "EnterChatMode", 0x10000023), extra="Enter"),
        _action("open_command", "Type a command", "", extra="Slash"),
        _action("reply", "Reply to a tell", "", extra="Backspace"),
        *(_action(f"toggle_chat_{n}", f"Chat window {n}", f"Alt+{n}",
                  (_UI, f"ToggleFloatingChatWindow{n}", 0x10000113 + n)) for n in range(1, 5)),
        *map(_shortcut, range(1, 10)),
        _action("help", "Help", "F1", (_UI, "ToggleHelp", 0x7B)),
        _panel("allegiance", "Allegiance", "F3", "Allegiance", 0x1000000E),
        _panel("fellowship", "Fellowship", "F4", "Fellowship", 0x1000000F),
        _panel("spellbook", "Spellbook", "F5", "Spellbook", 0x10000011),
        _panel("components", "Spell components", "F6", "SpellComponents", 0x10000012),
        _panel("attributes", "Attributes", "F8", "Attributes", 0x10000014),
        _panel("skill_list", "Skills", "F9", "Skills", 0x10000015),
        _panel("map", "Map", "F10", "World", 0x10000016),
        _panel("options", "Options", "F11", "Options", 0x1000001A),
        _panel("inventory", "Inventory", "F12", "Inventory", 0x10000019, extra="I"),
        _panel("social", "Social panel", "", "Social", 0x1000000D),
        _panel("friends", "Friends", "", "Friends", 0x10000118),
        _panel("quests", "Quest panel", "", "QuestManagement", 0x10000127),
        _panel("journal", "Journal", "", "Journal", 0x10000128),
        _panel("contracts", "Contracts", "", "Contracts", 0x1000012E),
        _panel("page_list", "Journal's page list", "", "PageList", 0x10000129),
        _panel("magic", "Magic panel", "", "SpellManagement", 0x10000010),
        _panel("skills", "Character sheet", "", "SkillManagement", 0x10000013),
        _panel("character_info", "Character information", "", "CharacterInfo", 0x10000005),
        _panel("helpful_spells", "Helpful spells", "", "PositiveEffects", 0x10000006),
        _panel("harmful_spells", "Harmful spells", "", "NegativeEffects", 0x10000007),
        _panel("vitae", "Vitae", "", "Vitae", 0x1000000C),
        _panel("link_status", "Link status", "", "LinkStatus", 0x10000009),
        _panel("house", "House", "", "House", 0x10000018),
        _panel("chess", "Chess", "", "MiniGame", 0x1000000A),
        _panel("client_options", "Client options", "", "ConfigOptions", 0x1000001D),
        _panel("keyboard", "Key bindings", "", "Keyboard", 0x1000001F),
    ),
    "emotes": (
        _action("wave", "Wave", "J", (_EMOTE, "Wave", 0x100000E5)),
        _action("point", "Point", "K", (_EMOTE, "PointState", 0x100000BE)),
        _action("cheer", "Cheer", "O", (_EMOTE, "Cheer", 0x100000A2)),
        _action("cry", "Cry", "U", (_EMOTE, "Cry", 0x100000A7)),
        _action("laugh", "Laugh", "", (_EMOTE, "Laugh", 0x100000B2)),
    ),
}
# fmt: on
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
