"""The default keys and the bindable actions, in retail's records and with its ids."""

from collections.abc import Iterator
from typing import Any

from importer.records.input_maps import Action, ActionMap, Binding, Conflicts, Control, Device, MasterInputMap
from importer.records.strings import StringEntry, StringTable, string_key

_STRINGS = 0x23000005
_SHIFT, _CTRL, _ALT = 0x80000000, 0x40000000, 0x20000000
_CLICK = 3
_MOMENTARY, _IMPULSE = 1, 3
_MOVEMENT, _CAMERA, _ALTERNATE_CAMERA = 4, 5, 6
_META_KEYS = {0x2A: _SHIFT, 0x1D: _CTRL, 0x9D: _CTRL, 0x38: _ALT, 0xB8: _ALT}
_DEVICES = [
    Device(1, bytes.fromhex("612b1d6fa0d5cf11bfc7444553540000")),  # GUID_SysKeyboard
    Device(2, bytes.fromhex("602b1d6fa0d5cf11bfc7444553540000")),  # GUID_SysMouse
]
_INSERT, _DELETE, _END, _PAGE_UP, _PAGE_DOWN = 0xD2, 0xD3, 0xCF, 0xC9, 0xD1

# By input map: an action's id, its name, and its scan codes with any modifier's bit. As in retail, several maps use the
# same keys, and some keys belong to actions that acdream lacks.
# fmt: off
_MAPS: dict[int, list[tuple[int, str, *tuple[int, ...]]]] = {
    _MOVEMENT: [
        (0x29, "Move forward", 0x11, 0xC8), (0x2A, "Move backward", 0x2D, 0xD0), (0x2B, "Stop", 0x1F),
        (0x2F, "Turn left", 0x1E, 0xCB), (0x2E, "Turn right", 0x20, 0xCD),
        (0x2D, "Sidestep left", 0x2C, _ALT | 0x1E, _ALT | 0xCB),
        (0x2C, "Sidestep right", 0x2E, _ALT | 0x20, _ALT | 0xCD),
        (0x30, "Keep running", 0x10), (0x31, "Jump (hold for height)", 0x39), (0x32, "Walk instead of running", 0x2A),
        (0x10000094, "Stand", 0x15), (0x10000095, "Crouch", 0x23), (0x10000096, "Sit", 0x22),
        (0x10000097, "Lie down", 0x30)],
    _CAMERA: [
        (0x33, "Zoom in", 0x4A), (0x34, "Zoom out", 0x4E), (0x35, "Camera left", 0x4B), (0x36, "Camera right", 0x4D),
        (0x37, "Camera up", 0x48), (0x38, "Camera down", 0x50), (0x39, "Camera behind you", 0x52),
        (0x3A, "First person", 0x53), (0x3B, "Look down", 0x4C), (0x3C, "Map view", 0x9C)],
    _ALTERNATE_CAMERA: [(0x35, "Camera left", 0xCB), (0x36, "Camera right", 0xCD)],
    0x10000002: [(0x1000005A, "Combat or peace", 0x29)],
    0x10000003: [
        (0x1000005B, "Less power", _INSERT), (0x1000005C, "More power", _PAGE_UP), (0x1000005D, "Attack low", _DELETE),
        (0x1000005E, "Attack middle", _END), (0x1000005F, "Attack high", _PAGE_DOWN)],
    0x10000004: [
        (0x100000EF, "Less accuracy", _INSERT), (0x100000F0, "More accuracy", _PAGE_UP),
        (0x100000F1, "Aim low", _DELETE), (0x100000F2, "Aim middle", _END), (0x100000F3, "Aim high", _PAGE_DOWN)],
    0x10000005: [
        (0x10000060, "Cast", _END), (0x10000061, "Previous spell", _DELETE), (0x10000062, "Next spell", _PAGE_DOWN),
        (0x10000063, "Previous spell tab", _INSERT), (0x10000064, "Next spell tab", _PAGE_UP),
        (0x10000102, "First spell", _CTRL | _DELETE),
        *((0x10000064 + n, f"Spell {n}", 1 + n) for n in range(1, 10))],
    0x10000006: [
        (0x100000A2, "Cheer", 0x18), (0x100000A7, "Cry", 0x16), (0x100000B2, "Laugh"), (0x100000BE, "Point", 0x25),
        (0x100000E5, "Wave", 0x24)],
    0x10000007: [
        (0x1000002A, "Select yourself"), (0x1000002C, "Pick up selection", 0x21),
        (0x1000002F, "Closest on the radar", 0x0E), (0x10000032, "Closest item", 0x2B),
        (0x10000033, "Previous item", 0x1A), (0x10000034, "Next item", 0x1B), (0x10000035, "Closest monster", 0x28),
        (0x10000036, "Previous monster", 0x26), (0x10000037, "Next monster", 0x27),
        (0x10000039, "Closest player", 0x35), (0x1000003A, "Previous player", 0x33), (0x1000003B, "Next player", 0x34)],
    0x10000009: [
        (0x7B, "Help", 0x3B), (0x1000000E, "Allegiance", 0x3D), (0x1000000F, "Fellowship", 0x3E),
        (0x10000011, "Spellbook", 0x3F), (0x10000012, "Spell components", 0x40), (0x10000014, "Attributes", 0x42),
        (0x10000015, "Skills", 0x43), (0x10000016, "Map", 0x44), (0x1000001A, "Options", 0x57),
        (0x10000019, "Inventory", 0x58), (0x10000025, "Use selection", 0x13), (0x1000002B, "Examine selection", 0x12),
        *((0x10000113 + n, f"Chat window {n}", _ALT | 1 + n) for n in range(1, 5))],
    0x1000000A: [(0x10000023, "Type in chat", 0x1C)],
    0x1000000C: [(0x10000041 + n, f"Shortcut {n}", 1 + n, _CTRL | 1 + n) for n in range(1, 10)],
}
# fmt: on


def records() -> Iterator[Any]:
    cameras = _CAMERA, _ALTERNATE_CAMERA
    yield _key_map(0x14000000, "gmDefaultMap", [each for each in _MAPS if each not in cameras])
    yield _key_map(0x14000002, "DefaultMap", list(cameras))
    actions = {
        input_map: {action_id: _action(input_map, name) for action_id, name, *_ in rows}
        for input_map, rows in _MAPS.items()
    }
    yield ActionMap(0x26000000, actions, _STRINGS, {_MOVEMENT: Conflicts(_MOVEMENT, [_CAMERA])})
    names = {name for rows in _MAPS.values() for _, name, *_ in rows}
    yield StringTable(_STRINGS, {string_key(f"ID_{name}"): StringEntry.from_template(name) for name in sorted(names)})


def _action(input_map: int, name: str) -> Action:
    toggle_type = _MOMENTARY if input_map <= _ALTERNATE_CAMERA else _IMPULSE
    return Action(0, 0, toggle_type, [], 0, string_key(f"ID_{name}"), 0)


def _key_map(record_id: int, name: str, input_maps: list[int]) -> MasterInputMap:
    bindings = {
        input_map: [
            Binding(Control((key & 0xFF) << 16, key & ~0xFF), _CLICK, action_id)
            for action_id, _, *keys in _MAPS[input_map]
            for key in keys
        ]
        for input_map in input_maps
    }
    meta_keys = [Control(scan_code << 16, bit) for scan_code, bit in _META_KEYS.items()]
    return MasterInputMap(record_id, name, bytes(16), _DEVICES, meta_keys, bindings)
