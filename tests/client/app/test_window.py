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
from tests.support.ui.window import run_in_window, virtual_screen

PLAY = [sys.executable, "-m", "acdream_cli", "play", "--sample"]
ACCEPT, REJECT = 0x060011F9, 0x060011F8


def slot(driver, name):
    return driver.ui.panel("paperdoll").slots[next(slot for slot in EQUIP_SLOTS if slot.name == name)].widget


def in_pack(driver, name):
    return driver.cell_of(driver.ui.panel("inventory").grid, name)


def possessions(inventory):
    return {thing.guid for thing in (*inventory.carried(), *inventory.equipment())}


def settled(driver, thing):
    driver.until(lambda: not driver.game.inventory.outstanding(thing.guid))


def dressing(driver):
    inventory = driver.game.inventory
    (helm,), (axe,) = driver.game.objects.named("Iron Helm"), driver.game.objects.named("Hero's Axe")
    driver.key("F12")
    driver.click(driver.ui.panel("paperdoll").slots_checkbox)
    owned = possessions(inventory)
    empty_head, empty_hand = driver.pixels(slot(driver, "head")), driver.pixels(slot(driver, "weapon"))

    driver.carry(in_pack(driver, "Iron Helm"), slot(driver, "feet"))
    assert slot(driver, "feet").cells[0].drop_feedback.image == REJECT
    driver.let_go()
    driver.drag(in_pack(driver, "Iron Helm"), driver.ui.panel("vitals").root)
    assert helm in inventory.items()

    driver.carry(in_pack(driver, "Iron Helm"), slot(driver, "head"))
    assert slot(driver, "head").cells[0].drop_feedback.image == ACCEPT
    assert not driver.sent(m.GetAndWieldItem)
    driver.let_go()
    settled(driver, helm)
    (wield,) = driver.sent(m.GetAndWieldItem)
    assert m.encode_message(wield)[8:] == bytes.fromhex("1a000000") + helm.guid.to_bytes(4, "little") + b"\1\0\0\0"
    driver.hover((5, 300))
    driver.game.select(None)
    icon = slot(driver, "head").cells[0].content.icon.bare(driver.ui.factory.assets).image
    shown = driver.pixels(slot(driver, "head")).convert("RGBA")
    opaque = [(x, y) for x in range(32) for y in range(32) if icon.getpixel((x, y))[3] == 255]
    assert len(opaque) > 100
    assert all(shown.getpixel(point) == icon.getpixel(point) for point in opaque)

    place = inventory.place_of(axe.guid)
    driver.drag(in_pack(driver, "Hero's Axe"), slot(driver, "weapon"))
    settled(driver, axe)
    assert (len(driver.sent(m.GetAndWieldItem)), inventory.place_of(axe.guid)) == (2, place)
    driver.hover((5, 300))
    assert driver.pixels(slot(driver, "weapon")) == empty_hand

    driver.key("Return")
    driver.type("/logout")
    driver.key("Return")
    driver.until(lambda: driver.game.login.phase is Phase.CHARACTERS and driver.ui.panel("character_select"))
    driver.click(driver.ui.panel("character_select").enter)
    driver.arrive()
    assert possessions(inventory) == owned
    assert inventory.location_of(helm.guid) == 1

    if not driver.ui.panel("inventory").is_open:
        driver.key("F12")
    driver.drag(slot(driver, "head"), in_pack(driver, "Hero's Axe"))
    settled(driver, helm)
    assert [message.guid for message in driver.sent(m.PutItemInContainer)] == [helm.guid]
    driver.hover((5, 300))
    assert driver.pixels(slot(driver, "head")) == empty_head


def test_wielding_by_drag_and_drop():
    run_in_window(dressing)


def talking_and_walking(driver):
    start = driver.world.position
    driver.key("Return")
    driver.type("ww sad Words")
    driver.key("ctrl+a")
    driver.key("ctrl+c")
    driver.key("End")
    driver.key("ctrl+v")
    driver.key("Return")
    driver.until(lambda: any(line.text.endswith('"ww sad Wordsww sad Words"') for line in driver.game.chat.lines))
    assert (driver.world.position.origin[:2], driver.world.position.heading) == (start.origin[:2], start.heading)

    driver.xdotool("keydown", "w", "keydown", "F12")
    driver.wait(1.0)
    driver.xdotool("keyup", "w", "keyup", "F12")
    assert driver.world.position.origin[:2] != start.origin[:2]
    assert driver.ui.panel("inventory").is_open
    driver.until(lambda: driver.sent(m.MoveToState))

    driver.key("Escape")
    assert not driver.ui.panel("inventory").is_open
    for width, height in (1400, 900), (330, 250), (1000, 700):
        driver.xdotool("windowsize", driver.window_id, width, height)
        driver.until(lambda size=(width, height): driver.frontend.frame_size == size)
        driver.frontend.pump()
        x, y, w, h = driver.ui.panel("toolbar").root.screen_rect
        assert (x + w, y + h) == driver.ui.desktop.size
    vitals = driver.ui.panel("vitals").root
    driver.drag((vitals.x + 40, vitals.y + 2), (140, 202))
    assert vitals.rect[:2] == (100, 200)


def test_chat_keys_resizing_and_remembered_places():
    run_in_window(talking_and_walking)
    assert [100, 200, 160, 58] in load_settings().windows.values()


PASTE = """from client.render.context import open_window
window = open_window(1, 1, visible=False)
print(window.get_clipboard_text())"""


def among_other_programs(driver):
    import pyglet

    driver.key("Return")
    driver.type("for you")
    driver.xdotool("key", "ctrl+a", "ctrl+c", "Escape")
    with subprocess.Popen([sys.executable, "-c", PASTE], stdout=subprocess.PIPE) as other:
        try:
            driver.until(lambda: other.poll() is not None)
        finally:
            other.kill()
        assert other.stdout.read().strip() == b"for you"

    # A key that is let go while another program has the keyboard works at its next press.
    (system_window,) = pyglet.app.windows
    driver.xdotool("keydown", "Shift_L")
    assert system_window.pressed_keys
    system_window.dispatch_event("on_deactivate")
    driver.frontend.pump()
    assert not system_window.pressed_keys
    driver.xdotool("keyup", "Shift_L")

    # Windows and macOS keep the thread while the frame is dragged, and only run pyglet's clock.
    def drag_until_released(_):
        while not released:
            time.sleep(pyglet.app.event_loop.idle() or 0)

    released = []
    pyglet.app.platform_event_loop.step = drag_until_released
    driver.game.chat.say("held")
    driver.until(lambda: any("held" in line.text for line in driver.game.chat.lines))
    assert pyglet.app.event_loop.is_running

    # A Ctrl+C that comes while pyglet has control reaches the game, once.
    pyglet.clock.schedule_once(lambda _: signal.raise_signal(signal.SIGINT), 0)
    with pytest.raises(KeyboardInterrupt):
        driver.wait(5)
    driver.wait(0.05)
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
