"""Windows that outlive the screen when a mod's file is saved: dialogs, the help page and plugins' windows."""

from PIL import Image

from client.net import messages as m
from client.plugins.window import PluginWindow
from importer.records.font import Font
from importer.records.layout import LayoutDesc
from importer.records.surface import SurfaceTexture
from tests.client.app.test_live_reload import MAGENTA, Modder, magenta_pixels
from tests.support.dats.mods import write_mod


def images_of(root):
    return {widget.image for widget in root.walk() if widget.image and isinstance(widget.image, int)}


def plugin_window(modder):
    window = PluginWindow(modder.ui, "plugin test", "Test", 200, lambda callback: callback)
    window.label("Some words")
    window.list_box(2)(["one", "two", "three"])
    window.open()
    return window


def test_open_dialogs_and_plugin_windows_take_repainted_images(sample, tmp_path):
    modder = Modder(sample, tmp_path)
    plugin = plugin_window(modder)
    modder.game.handle(m.Popup("Mind the gap."))
    modder.perform("help")
    modder.screenshot()

    def roots():
        return plugin.root, modder.panel("dialogs").box.root, modder.panel("help").box.root

    assert [magenta_pixels(root.window.image) for root in roots()] == [0, 0, 0]
    images = set().union(*map(images_of, roots()))
    write_mod(modder.folder, {f"{each:08X}.png": Image.new("RGBA", (8, 8), MAGENTA) for each in images})
    modder.wait(0.8)
    plugin.update()
    modder.screenshot()
    assert all(magenta_pixels(root.window.image) > 1000 for root in roots())
    assert modder.panel("dialogs").box.text.text == "Mind the gap."


def test_a_plugin_window_looks_as_a_new_one_after_its_layout_and_font_change(sample, tmp_path):
    modder = Modder(sample, tmp_path)
    plugin, fonts = plugin_window(modder), sample.ids(Font)
    modder.screenshot()
    before, (old, *_, new) = plugin.root.window.image.tobytes(), sorted(images_of(plugin.root))
    old_bytes, new_bytes = old.to_bytes(4, "little"), new.to_bytes(4, "little")
    layouts = {each: data for each in sample.ids(LayoutDesc) if old_bytes in (data := sample.raw(each))}
    write_mod(modder.folder, {f"{each:08X}.bin": data.replace(old_bytes, new_bytes) for each, data in layouts.items()})
    largest = sample.raw(max(fonts, key=lambda each: sample.raw(each)[4]))
    write_mod(modder.folder, {f"{each:08X}.bin": each.to_bytes(4, "little") + largest[4:] for each in fonts})
    modder.wait(0.8)
    plugin.update()
    fresh = plugin_window(modder)
    modder.screenshot()
    assert old not in images_of(plugin.root)
    assert plugin.root.window.image.tobytes() == fresh.root.window.image.tobytes() != before


def test_an_image_that_no_window_uses_leaves_the_screen_alone(sample, tmp_path):
    modder = Modder(sample, tmp_path)
    modder.screenshot()
    chat, image = modder.panel("chat"), sample.load(SurfaceTexture, sample.ids(SurfaceTexture)[0]).image_ids[-1]
    write_mod(modder.folder, {f"{image:08X}.bin": sample.raw(image)})
    modder.wait(0.8)
    assert modder.panel("chat") is chat and not modder.notices
