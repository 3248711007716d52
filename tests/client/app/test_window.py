"""The real window, from X events to the wire to the screen's pixels."""

import signal
import subprocess
import sys
import time

import pytest
from PIL import Image

from client.game.login import Phase
from client.net import messages as m
from client.settings import load_settings, settings_path
from importer.layout.equip import EQUIP_SLOTS
from tests.support.window import run_in_window, virtual_screen

PLAY = [sys.executable, "-m", "acdream_cli", "play", "--sample"]
ACCEPT, REJECT = 0x060011F9, 0x060011F8


def slot(seat, name):
    return seat.ui.panel("paperdoll").slots[next(slot for slot in EQUIP_SLOTS if slot.name == name)].widget


def in_pack(seat, name):
    return seat.cell_of(seat.ui.panel("inventory").grid, name)


def possessions(inventory):
    return {thing.guid for thing in (*inventory.carried(), *inventory.equipment())}


def settled(seat, thing):
    seat.until(lambda: not seat.game.inventory.outstanding(thing.guid))


def dressing(seat):
    inventory = seat.game.inventory
    (helm,), (axe,) = seat.game.objects.named("Iron Helm"), seat.game.objects.named("Hero's Axe")
    seat.key("F12")
    seat.click(seat.ui.panel("paperdoll").slots_checkbox)
    owned = possessions(inventory)
    empty_head, empty_hand = seat.pixels(slot(seat, "head")), seat.pixels(slot(seat, "weapon"))

    seat.carry(in_pack(seat, "Iron Helm"), slot(seat, "feet"))
    assert slot(seat, "feet").cells[0].drop_feedback.image == REJECT
    seat.let_go()
    seat.drag(in_pack(seat, "Iron Helm"), seat.ui.panel("vitals").root)
    assert helm in inventory.items()

    seat.carry(in_pack(seat, "Iron Helm"), slot(seat, "head"))
    assert slot(seat, "head").cells[0].drop_feedback.image == ACCEPT
    assert not seat.sent(m.GetAndWieldItem)
    seat.let_go()
    settled(seat, helm)
    (wield,) = seat.sent(m.GetAndWieldItem)
    assert m.encode_message(wield)[8:] == bytes.fromhex("1a000000") + helm.guid.to_bytes(4, "little") + b"\1\0\0\0"
    seat.hover((5, 300))
    seat.game.select(None)
    icon = slot(seat, "head").cells[0].content.icon.bare(seat.ui.factory.assets).image
    shown = seat.pixels(slot(seat, "head")).convert("RGBA")
    opaque = [(x, y) for x in range(32) for y in range(32) if icon.getpixel((x, y))[3] == 255]
    assert len(opaque) > 100
    assert all(shown.getpixel(point) == icon.getpixel(point) for point in opaque)

    place = inventory.place_of(axe.guid)
    seat.drag(in_pack(seat, "Hero's Axe"), slot(seat, "weapon"))
    settled(seat, axe)
    assert (len(seat.sent(m.GetAndWieldItem)), inventory.place_of(axe.guid)) == (2, place)
    seat.hover((5, 300))
    assert seat.pixels(slot(seat, "weapon")) == empty_hand

    seat.key("Return")
    seat.type("/logout")
    seat.key("Return")
    seat.until(lambda: seat.game.login.phase is Phase.CHARACTERS and seat.ui.panel("character_select"))
    seat.click(seat.ui.panel("character_select").enter)
    seat.arrive()
    assert possessions(inventory) == owned
    assert inventory.location_of(helm.guid) == 1

    if not seat.ui.panel("inventory").is_open:
        seat.key("F12")
    seat.drag(slot(seat, "head"), in_pack(seat, "Hero's Axe"))
    settled(seat, helm)
    assert [message.guid for message in seat.sent(m.PutItemInContainer)] == [helm.guid]
    seat.hover((5, 300))
    assert seat.pixels(slot(seat, "head")) == empty_head


def test_wielding_by_drag_and_drop():
    run_in_window(dressing)


def talking_and_walking(seat):
    start = seat.world.position
    seat.key("Return")
    seat.type("ww sad Words")
    seat.key("ctrl+a")
    seat.key("ctrl+c")
    seat.key("End")
    seat.key("ctrl+v")
    seat.key("Return")
    seat.until(lambda: any(line.text.endswith('"ww sad Wordsww sad Words"') for line in seat.game.chat.lines))
    assert (seat.world.position.origin[:2], seat.world.position.heading) == (start.origin[:2], start.heading)

    seat.xdotool("keydown", "w", "keydown", "F12")
    seat.wait(1.0)
    seat.xdotool("keyup", "w", "keyup", "F12")
    assert seat.world.position.origin[:2] != start.origin[:2]
    assert seat.ui.panel("inventory").is_open
    seat.until(lambda: seat.sent(m.MoveToState))

    seat.key("Escape")
    assert not seat.ui.panel("inventory").is_open
    for width, height in (1400, 900), (330, 250), (1000, 700):
        seat.xdotool("windowsize", seat.window_id, width, height)
        seat.until(lambda size=(width, height): seat.frontend.frame_size == size)
        seat.frontend.pump()
        x, y, w, h = seat.ui.panel("toolbar").root.screen_rect
        assert (x + w, y + h) == seat.ui.desktop.size
    vitals = seat.ui.panel("vitals").root
    seat.drag((vitals.x + 40, vitals.y + 2), (140, 202))
    assert vitals.rect[:2] == (100, 200)


def test_chat_keys_resizing_and_remembered_places():
    run_in_window(talking_and_walking)
    assert [100, 200, 160, 58] in load_settings().windows.values()


PASTE = """from client.render.context import open_window
window = open_window(1, 1, visible=False)
print(window.get_clipboard_text())"""


def among_other_programs(seat):
    import pyglet

    seat.key("Return")
    seat.type("for you")
    seat.xdotool("key", "ctrl+a", "ctrl+c", "Escape")
    with subprocess.Popen([sys.executable, "-c", PASTE], stdout=subprocess.PIPE) as other:
        try:
            seat.until(lambda: other.poll() is not None)
        finally:
            other.kill()
        assert other.stdout.read().strip() == b"for you"

    # A key that is let go while another program has the keyboard works at its next press.
    (system_window,) = pyglet.app.windows
    seat.xdotool("keydown", "Shift_L")
    assert system_window.pressed_keys
    system_window.dispatch_event("on_deactivate")
    seat.frontend.pump()
    assert not system_window.pressed_keys
    seat.xdotool("keyup", "Shift_L")

    # Windows and macOS keep the thread while the frame is dragged, and only run pyglet's clock.
    def drag_until_released(_):
        while not released:
            time.sleep(pyglet.app.event_loop.idle() or 0)

    released = []
    pyglet.app.platform_event_loop.step = drag_until_released
    seat.game.chat.say("held")
    seat.until(lambda: any("held" in line.text for line in seat.game.chat.lines))
    assert pyglet.app.event_loop.is_running

    # A Ctrl+C that comes while pyglet has control reaches the game, once.
    pyglet.clock.schedule_once(lambda _: signal.raise_signal(signal.SIGINT), 0)
    with pytest.raises(KeyboardInterrupt):
        seat.wait(5)
    seat.wait(0.05)
    released.append(True)


def test_the_clipboard_the_focus_and_a_dragged_frame():
    run_in_window(among_other_programs)


def is_a_scene(path, size):
    picture = Image.open(path)
    return picture.size == size and len(picture.getcolors(1 << 24)) > 5000


def test_play_with_no_arguments_opens_a_window_on_the_sandbox(tmp_path):
    with virtual_screen() as environment:
        subprocess.run([*PLAY, "--seconds", "0.5", "--screenshot", tmp_path / "a.png"], env=environment, check=True)
    assert is_a_scene(tmp_path / "a.png", (1280, 720))


def test_a_window_too_big_for_the_screen_is_reduced():
    with virtual_screen("800x500") as environment:
        subprocess.run([*PLAY, "--seconds", "0"], env=environment, check=True)
    assert load_settings().window_size == [780, 390]


def test_ctrl_c_stays_ours_though_pyglet_takes_it_as_on_macos():
    code = """import signal, sys
def take_it(event, arguments):
    if event == "import" and arguments[0] == "pyglet.app.base":
        print(signal.signal(signal.SIGTERM, print).name)
sys.addaudithook(take_it)
from client.render.context import ensure_context
ensure_context()
print(signal.getsignal(signal.SIGTERM).name)"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"SIG_DFL", b"SIG_DFL"]


@pytest.fixture
def no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)


def test_a_screenshot_needs_no_display(tmp_path, no_display):
    subprocess.run([*PLAY, "--headless", "--size", "800x600", "--screenshot", tmp_path / "a.png"], check=True)
    assert is_a_scene(tmp_path / "a.png", (800, 600))
    assert not settings_path().exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_play_says_what_to_do(no_display):
    result = subprocess.run(PLAY, capture_output=True, text=True)
    assert (result.returncode, "use --headless" in result.stderr, "Traceback" in result.stderr) == (2, True, False)
