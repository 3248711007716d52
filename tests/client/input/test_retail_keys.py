"""Default keys from the dats, keymap files, and what retail's keys do."""

import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.app.input_handler import InputHandler
from client.input.actions import ACTIONS
from client.input.bindings import Bindings
from client.input.dat_keys import describe_action, load_bindings
from client.input.keymap_file import load_keymap
from client.net import messages as m
from client.settings import load_settings
from importer.dat import DatSet
from importer.dat.writer import write_dat
from importer.errors import AcdreamError
from importer.records.binary import encode
from importer.records.input_maps import Action, ActionMap
from importer.records.strings import StringEntry, StringTable
from tests.support.ui.panels import SandboxPanelPlayer

DEFAULTS = Bindings({}).defaults
KEYMAP = """# Written for this test, in the form of retail's files.
"User Defined Keymap" [ 00000000-0000-0000-0000-000000000000 ]
Devices [ Keyboard [ GUID_SysKeyboard ] Mouse [ GUID_SysMouse ] Joystick [ Unused ] ]
MetaKeys [ 1 [ 0 DIK_LSHIFT ] 2 [ 0 DIK_LCONTROL ] 2 [ 0 DIK_RCONTROL ] 3 [ 0 DIK_LMENU ] 4 [ 0 DIK_LWIN ] ]
Bindings
[
  EditControls [ CursorEndOfLine [ "" [ 0 DIK_END ] ] ]
  CameraAlternateControls [ DoNothing [ "" [ 0 DIK_END ] ] ]
  MovementCommands
  [
    MovementJump [ "" [ 0 DIK_J ] ]
    MovementForward [ "" [ 0 DIK_PGUP ] 0x00000006 ]
    MovementForward [ "" [ 2 "DIJOFS_BUTTON(7)" ] ]
    MovementBackup [ "" [ 0 DIK_V ] 0x00000008 ]
    MovementStop [ "" [ 0 DIK_S ] ]
    DoNothing [ "" [ 0 DIK_Q ] ]
  ]
  UICommands [ ToggleVitaePanel [ "" [ 0 DIK_I ] ] USE [ "" [ 1 DIMOFS_BUTTON1 ] 0x00000000 MouseDblClick ] ]
]
"""


def tap(player, key, *modifiers):
    handler = InputHandler(player.ui, player.session.world)
    handler.key_down(key, modifiers)
    handler.key_up(key)
    player.frame()


def test_the_sample_and_dats_with_no_key_map_have_the_documented_keys(sample, conformance):
    for dats in sample, conformance:
        assert load_bindings(dats, {}).defaults == {name: list(action.chords) for name, action in ACTIONS.items()}


def dats_with(folder, key_map):
    action_map = ActionMap(0x26000000, {4: {0x29: Action(0, 0, 1, [], 0, 7, 8)}}, 0x23000005, {})
    strings = StringTable(0x23000005, {7: StringEntry.from_template("Onward"), 8: StringEntry.from_template("Go on")})
    write_dat(folder / "client_portal.dat", "portal", [(0x14000000, key_map), (0x26000000, encode(action_map))])
    write_dat(folder / "client_local_English.dat", "local", [(0x23000005, encode(strings))])
    return DatSet(folder)


def test_the_dats_decide_the_defaults_and_the_names(tmp_path):
    head = struct.pack("<I", 0x14000000) + b"\1k" + bytes(16) + b"\2\0\0\0" + b"\2" + bytes(16) + b"\1" + bytes(16)
    control_is_meta = 1, 0x001D0001, 0x40000000
    forward = 4, 2, 0x00140001, 0x40000000, 3, 0x29, 0x000E0000, 0, 3, 0x29
    laugh = 0x10000006, 1, 0x00170001, 0, 3, 0x100000B2
    words = *control_is_meta, 2, *forward, *laugh
    with dats_with(tmp_path, head + struct.pack(f"<{len(words)}I", *words)) as dats:
        chords = load_bindings(dats, {}).chords
        assert chords("move_forward") == ["Ctrl+T", "MouseMiddle"] and chords("orbit_camera") == ["MouseRight"]
        assert (chords("laugh"), chords("toggle_inventory"), chords("jump")) == (["I"], ["F12"], ["Space"])
        assert describe_action(dats, ACTIONS["move_forward"]) == ("Onward", "Go on")
        assert describe_action(dats, ACTIONS["jump"]) == (ACTIONS["jump"].label, "")


def test_a_damaged_key_map_is_reported_and_the_built_in_keys_work(tmp_path, caplog):
    with dats_with(tmp_path, b"\0\0\0\x14\x7f") as dats:
        assert load_bindings(dats, {}).chords("move_forward") == ["W", "Up"]
    assert "default keys cannot be read" in caplog.text


@pytest.mark.parametrize("text", [KEYMAP, "\ufeff" + KEYMAP.lower().replace("\n", "\r\n")], ids=["clean", "as kept"])
def test_a_keymap_file_is_laid_over_the_defaults(tmp_path, text):
    (path := tmp_path / "me.keymap").write_bytes(text.encode())
    keymap = load_keymap(path, DEFAULTS)
    assert {name: chords for name, chords in keymap.chords.items() if tuple(chords) != DEFAULTS[name]} == {
        "jump": ["J", "Space"],
        "wave": [],
        "move_forward": ["Ctrl+Alt+PageUp", "W", "Up"],
        "toggle_autorun": ["NumLock"],
        "toggle_vitae": ["I"],
        "toggle_inventory": ["F12"],
        "use_selected": ["Double+MouseRight", "R"],
    }
    assert [each.lower() for each in keymap.unused] == [
        "movementforward (dijofs_button(7))",
        "movementbackup (dik_v)",
        "movementstop (dik_s)",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no Bindings"), (KEYMAP[:-3], "ends inside"), ("a\n[ )", "on line 2"), ("[" * 17, "more than 16 deep")],
    ids=range(4),
)
def test_a_bad_keymap_is_refused(tmp_path, text, cause):
    (path := tmp_path / "me.keymap").write_text(text)
    with pytest.raises(AcdreamError, match=f"me.keymap is not a keymap file: .*{cause}"):
        load_keymap(path, DEFAULTS)


@given(st.integers(0, len(KEYMAP)), st.integers(0, 30), st.text('[]" 0x#\\é', max_size=4))
def test_any_edit_of_a_keymap_loads_or_is_refused(tmp_path_factory, start, length, inserted):
    path = tmp_path_factory.getbasetemp() / "edited.keymap"
    path.write_text(KEYMAP[:start] + inserted + KEYMAP[start + length :], "utf-8")
    try:
        chords = [chord for chords in load_keymap(path, DEFAULTS).chords.values() for chord in chords]
    except AcdreamError as error:
        assert "is not a keymap file" in str(error)
    else:
        assert len(chords) == len(set(chords))


def test_loading_a_keymap_in_the_game_changes_what_goes_on_the_wire(sample, tmp_path):
    settings = load_settings(tmp_path / "settings.json")
    settings.keys["reply"] = ["F2"]
    player = SandboxPanelPlayer(sample, settings=settings)
    player.box.sandbox.on_message = (wire := []).append
    (path := tmp_path / "me.keymap").write_text(KEYMAP)
    keyboard = player.open("keyboard")
    player.click(keyboard.load)
    player.type(str(path))
    player.key("enter")
    assert "MovementStop (DIK_S)" in player.game.chat.lines[-1].text
    player.click(keyboard.ok)
    stored = load_settings(settings.path).keys
    assert (stored["jump"], stored["reply"]) == (["J", "Space"], ["F2"])
    handler = InputHandler(player.ui, player.session.world)
    handler.key_down("J", ())
    player.wait(0.3)
    handler.key_up("J")
    player.until(lambda: any(isinstance(message, m.Jump) for message in wire), 2)


def test_retails_keys_open_their_tabs_and_close_them(sample):
    player = SandboxPanelPlayer(sample)
    keys = {
        "F3": "allegiance", "F4": "fellowship", "F5": "spellbook", "F6": "components", "F8": "attributes",
        "F9": "skill_list", "F10": "map", "F11": "options", "F12": "inventory",
    }  # fmt: skip
    for key, name in keys.items():
        tap(player, key)
        assert [each for each in keys.values() if player.panel(each).is_open] == [name]
    tap(player, "I")
    assert not player.panel("inventory").is_open
    for action in ACTIONS.values():
        if any(each.name.endswith("Panel") for each in action.retail):
            assert player.perform(action.name) and player.panel(action.name.removeprefix("toggle_")).is_open


def test_emote_selection_and_camera_keys(sample):
    player = SandboxPanelPlayer(sample)
    player.wait(1)
    player.box.sandbox.on_message = (wire := []).append
    tap(player, "J")
    tap(player, "G")
    player.wait(0.2)
    wave, sit = [message.keys for message in wire if isinstance(message, m.MoveToState)]
    assert (wave.commands[0].command, sit.forward_command) == (0x87, 0x41000013)
    tap(player, "Backslash")
    closest = player.game.selected
    tap(player, "Bracketright")
    assert closest and player.game.selected not in (None, closest)
    handler, chase = InputHandler(player.ui, player.session.world), player.session.world.chase
    handler.key_down("Num4", ())
    handler.update(0.1)
    tap(player, "NumDecimal")
    assert (chase.yaw, chase.distance) == (pytest.approx(9), 0)


def test_keys_saved_by_the_first_release_come_before_the_new_defaults(sample, tmp_path):
    keys = {"toggle_skills": ["K"], "toggle_social": ["F8"], "jump": ["F3", "I"], "toggle_magic": []}
    document = {
        "version": 1, "ui_scale": 1.5, "view_distance": 6, "volume": 0.25, "show_figure": True,
        "window_size": [1000, 700], "windows": {"100005FF": [1, 2, 310, 400]}, "keys": keys,
    }  # fmt: skip
    (path := tmp_path / "settings.json").write_text(json.dumps(document))
    player = SandboxPanelPlayer(sample, settings=load_settings(path))
    for key, name in ("K", "skills"), ("F8", "social"):
        tap(player, key)
        assert player.panel(name).is_open
    assert player.ui.keys.bindings.chords("toggle_allegiance") == []
    player.ui.settings.change("field_of_view", 75)
    assert document.items() <= json.loads(path.read_bytes()).items()
