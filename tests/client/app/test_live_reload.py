"""From a mod's saved file to the running client's pixels."""

from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from client.app.frontend import open_frontend
from client.app.live_reload import LiveReload
from client.game.events import DatsChanged, Notice
from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot
from client.session import Session
from importer.dat.images import load_image
from importer.mods.watch import ModWatcher
from importer.records.font import Font
from importer.records.image import RenderSurface
from importer.records.surface import SurfaceTexture
from tests.support.dats.mods import edit_json, modded, write_mod
from tests.support.sandbox import MemorySandbox
from tests.support.ui.panels import SandboxPanelPlayer

PAPERDOLL, SPELLS = 0x21000024, 0x0E00000E
MAGENTA = 255, 0, 255, 255


class Modder(SandboxPanelPlayer):
    def __init__(self, sample, folder):
        self.folder = write_mod(folder / "mod", {})
        dats = modded(sample, self.folder)
        self.reload = None
        super().__init__(dats, box=MemorySandbox(sample))
        self.reload, self.bot = LiveReload(self.game), Bot(self.session, lambda: self.frame(0.1))
        self.notices = []
        self.game.on(Notice, lambda notice: self.notices.append(notice.text))

    def frame(self, seconds=0.0):
        super().frame(seconds)
        if self.reload:
            self.reload.update(self.box.now)


@pytest.fixture
def modder(sample, tmp_path):
    return Modder(sample, tmp_path)


def export(acdream, folder, record_id):
    assert acdream("export", "--sample", "--json", hex(record_id), "-o", folder).status == 0
    return folder / f"{record_id:08X}.json"


def differs(before, after):
    return ImageChops.difference(before.convert("RGB"), after.convert("RGB")).getbbox()


def magenta_pixels(image):
    colors = image.convert("RGB").getcolors(1 << 24)
    return sum(count for count, (red, green, blue) in colors if min(red, blue) > 4 * green + 40)


def _move_slot(node, slot_id):
    if isinstance(node, dict):
        if node.get("id") == slot_id and "x" in node:
            node["x"] += 9
        for child in node.values():
            _move_slot(child, slot_id)


def test_a_moved_slot_shows_and_a_broken_file_is_told_once_and_changes_nothing(acdream, modder):
    def slot():
        return next(iter(modder.panel("paperdoll").slots.values())).widget

    modder.open("inventory")
    modder.click(modder.panel("paperdoll").slots_checkbox)
    modder.perform("open_chat")
    modder.type("half a li")
    before, x, place = modder.screenshot(), slot().x, modder.session.world.position
    path = export(acdream, modder.folder, PAPERDOLL)
    edit_json(path, lambda fields: _move_slot(fields, f"0x{slot().id:08X}"))
    modder.wait(0.8)
    assert slot().x == x + 9 and slot().showing and differs(before, modder.screenshot())
    modder.type("ne")
    assert (modder.panel("chat").entry.text, modder.session.world.position) == ("half a line", place)

    path.write_bytes(path.read_bytes()[:500])
    modder.wait(3)
    assert [text.split(":")[:2] for text in modder.notices] == [["Not reloaded", " 21000024.json"]]
    assert slot().x == x + 9
    path.unlink()
    modder.wait(0.8)
    assert slot().x == x


def test_a_layout_that_cannot_be_built_leaves_the_screen_until_it_is_mended(acdream, modder):
    paperdoll, path = modder.panel("paperdoll"), export(acdream, modder.folder, PAPERDOLL)
    good = path.read_text("utf-8")
    path.write_text(good.replace('"base_layout": "0x2100003D"', '"base_layout": "0x21000FFF"'), "utf-8")
    modder.wait(0.8)
    assert len(modder.notices) == 1 and "were not reloaded" in modder.notices[0]
    export(acdream, modder.folder, SPELLS)
    modder.wait(0.8)
    assert modder.panel("paperdoll") is paperdoll
    path.write_text(good, "utf-8")
    modder.wait(0.8)
    assert modder.panel("paperdoll") is not paperdoll


def test_a_swapped_font_shows(sample, modder):
    before, fonts = modder.screenshot(), sample.ids(Font)
    largest = sample.raw(max(fonts, key=lambda each: sample.raw(each)[4]))
    write_mod(modder.folder, {f"{each:08X}.bin": each.to_bytes(4, "little") + largest[4:] for each in fonts})
    modder.wait(0.8)
    assert differs(before, modder.screenshot()) and not modder.notices
    assert len({modder.ui.factory.assets.typeface(each).line_height for each in fonts}) == 1


def test_a_changed_spell_and_a_repainted_icon_show(acdream, modder):
    modder.open("magic")
    spell_id = modder.panel("spellbook").spells[0]
    name, icon = modder.game.magic.name_of(spell_id), modder.game.inventory.items(modder.game.player_guid)[0].desc.icon
    before, path = modder.screenshot(), export(acdream, modder.folder, SPELLS)
    path.write_text(path.read_text("utf-8").replace(f'"{name}"', '"Zap"'), "utf-8")
    modder.wait(0.8)
    assert modder.game.magic.name_of(spell_id) == "Zap" and differs(before, modder.screenshot())
    modder.open("inventory")
    before = magenta_pixels(modder.screenshot())
    write_mod(modder.folder, {f"{icon:08X}.png": Image.new("RGBA", (32, 32), MAGENTA)})
    modder.wait(0.8)
    assert magenta_pixels(modder.screenshot()) > before + 500


def test_rebuilding_the_screen_changes_no_pixel_and_sends_nothing(modder):
    def check():
        modder.wait(12)  # For notices to fade.
        before, sent = modder.screenshot(), len(modder.box.received)
        modder.game.publish(DatsChanged({("local", PAPERDOLL)}))
        modder.wait(3)  # The selection's name flashes.
        assert not differs(before, modder.screenshot())
        modder.session.link.flush()
        modder.box.advance()
        assert modder.box.received[sent:] == []

    modder.open("skills")
    modder.bot.use("Osric the Pedlar")
    modder.panel("vendor").buying[modder.game.vendor.wares[0].guid] = 2
    modder.ui.mark_stale()
    check()
    modder.game.select(modder.game.inventory.items(modder.game.player_guid)[0].guid)
    modder.perform("examine_selected")
    modder.open("inventory")
    check()
    modder.perform("cancel")
    assert not modder.panel("inventory").is_open
    modder.open("keyboard")
    check()


def test_collision_follows_a_changed_landblock(sample, modder):
    world = modder.session.world
    land, (x, y, _) = world.position.cell | 0xFFFF, world.player.entity.body.point
    data, height = sample.raw(land, "cell"), world.space.ground(x, y)[0]
    write_mod(modder.folder, {f"cell/{land:08X}.bin": data[:170] + bytes(b - 1 for b in data[170:251]) + data[251:]})
    modder.wait(0.8)
    assert world.space.ground(x, y)[0] == height - 2


def test_repainted_textures_and_a_swapped_model_show_in_the_world(sample, tmp_path):
    box, dats = MemorySandbox(sample), modded(sample, write_mod(tmp_path, {}))
    session = Session(dats, box.port(), ACCOUNT, PASSWORD)
    with open_frontend(dats, session, (400, 300), windowed=False) as frontend:
        bot = Bot(session, lambda: (box.advance(0.2), frontend.pump()))
        bot.enter("Wanderer")
        frontend.ui.settings.view_distance = 1
        before = magenta_pixels(frontend.screenshot())
        images = {image for each in sample.ids(SurfaceTexture) for image in sample.load(SurfaceTexture, each).image_ids}
        plain = [each for each in images if sample.holder(each) and not sample.load(RenderSurface, each).is_indexed]
        renderer, sizes = frontend.display.world_renderer, {each: load_image(sample, each).size for each in plain[::2]}
        write_mod(tmp_path, {f"{each:08X}.png": Image.new("RGBA", size, MAGENTA) for each, size in sizes.items()})
        bot.wait(0.8)
        assert (repainted := magenta_pixels(frontend.screenshot())) > before + 1000
        assert frontend.display.world_renderer is renderer
        write_mod(tmp_path, {f"{each:08X}.png": Image.new("RGBA", (8, 8), MAGENTA) for each in plain[1::2]})
        bot.wait(0.8)
        assert magenta_pixels(frontend.screenshot()) > repainted + 1000

        door = next(e for e in session.world.entity_table.entities.values() if "Door" in e.weenie.name)
        player = session.world.player.entity
        write_mod(
            tmp_path,
            {f"{player.setup.id:08X}.bin": player.setup.id.to_bytes(4, "little") + sample.raw(door.setup.id)[4:]},
        )
        bot.wait(0.8)
        frontend.screenshot()
        assert player.setup.part_ids == door.setup.part_ids and session.world.ready


def test_idle_watching_reloads_nothing_and_spreads_its_work(sample, tmp_path, monkeypatch):
    write_mod(tmp_path, {f"{0x0A00F000 + number:08X}.bin": b"" for number in range(300)})
    watcher, clock = ModWatcher(modded(sample, tmp_path)), iter(range(10**9))
    monkeypatch.setattr("importer.mods.watch.time", SimpleNamespace(perf_counter=lambda: next(clock) * 1e-5))
    results = [watcher.poll(frame / 60) for frame in range(120)]
    (first,) = (frame for frame, result in enumerate(results) if result)
    assert first > 10 and not results[first].changed
