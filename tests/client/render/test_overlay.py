import ctypes
import random
import subprocess
import sys

import pytest
from PIL import Image

from client.render import gl
from client.render.context import GraphicsError, ensure_context
from client.render.offscreen import Offscreen, clear
from client.render.overlay import Overlay, OverlayImage


def noise(width, height):
    return Image.frombytes("RGB", (width, height), random.Random(1).randbytes(width * height * 3)).convert("RGBA")


def drawn(overlay, target, sprites, scale=1.0):
    with target.bound():
        clear((0, 0, 1, 1))
        overlay.draw(sprites, target.size, scale)
    return target.read()


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_whole_scales_reproduce_every_pixel(scale):
    target, image = Offscreen(201, 151), noise(37, 23)
    expected = Image.new("RGB", target.size, (0, 0, 255))
    expected.paste(image.resize((37 * scale, 23 * scale), Image.Resampling.NEAREST), (5 * scale, 9 * scale))
    assert drawn(Overlay(), target, [OverlayImage("a", 0, image, 5, 9)], scale).tobytes() == expected.tobytes()


def test_alpha_blends_with_what_lies_beneath():
    target = Offscreen(4, 4)
    sprite = OverlayImage("a", 0, Image.new("RGBA", (4, 4), (255, 0, 0, 128)), 0, 0)
    assert drawn(Overlay(), target, [sprite]).getpixel((1, 1)) == pytest.approx((128, 0, 127), abs=1)


def test_an_image_is_uploaded_only_when_its_version_moves():
    target, overlay = Offscreen(4, 4), Overlay()
    red, green = (Image.new("RGBA", (4, 4), name) for name in ("red", "lime"))
    seen = [
        drawn(overlay, target, [OverlayImage("a", version, image, 0, 0)]).getpixel((0, 0))
        for version, image in [(0, red), (0, green), (1, green)]
    ]
    assert seen == [(255, 0, 0), (255, 0, 0), (0, 255, 0)]
    assert overlay.uploads == 2


def test_an_absurd_size_is_refused():
    with pytest.raises(GraphicsError, match="pixels each way"):
        Offscreen(100_000, 10)


@pytest.mark.skipif(sys.platform != "linux", reason="gives Linux's advice")
def test_an_old_driver_is_explained(monkeypatch):
    ensure_context()
    if b"Mesa" not in ctypes.string_at(gl.glGetString(gl.GL_VERSION)):
        pytest.skip("uses Mesa's version override")
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    code = "from client.render.context import ensure_context; ensure_context()"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "GraphicsError: Drawing needs OpenGL 3.3" in result.stderr
    assert "apt install" in result.stderr
