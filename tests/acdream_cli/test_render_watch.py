"""`render --watch`, from the saved file to the picture."""

from itertools import count
from types import SimpleNamespace

from PIL import Image

from importer.records.image import RenderSurface
from tests.support.dats.mods import write_mod


def test_each_save_is_drawn_and_a_broken_one_leaves_the_picture(acdream, sample, tmp_path, monkeypatch):
    image_id = next(each for each in sample.ids(RenderSurface) if not sample.load(RenderSurface, each).is_indexed)
    mod, picture, seen = write_mod(tmp_path / "mod", {}), tmp_path / "out.png", []
    saves = [Image.new("RGBA", (8, 8), "red"), b"\x89PNG half", Image.new("RGBA", (8, 8), "blue")]
    polls, clock = count(1), count()

    def sleep(_):
        if next(polls) % 10 == 0:
            with Image.open(picture) as image:
                seen.append(image.convert("RGB").getpixel((1, 1)))
            if not saves:
                raise KeyboardInterrupt
            write_mod(mod, {f"{image_id:08X}.png": saves.pop(0)})

    monkeypatch.setattr(
        "acdream_cli.rendering.watch.time", SimpleNamespace(sleep=sleep, monotonic=lambda: next(clock) / 10)
    )
    run = acdream("render", "--sample", hex(image_id), "--mod", mod, "--watch", "-o", picture)
    assert (run.status, seen[1:], run.err.count("Error: ")) == (0, [(255, 0, 0), (255, 0, 0), (0, 0, 255)], 1)


def test_it_needs_a_mod_and_never_draws_into_one(acdream, tmp_path):
    command = "render", "--sample", "0x21000024", "--watch"
    assert "name one with --mod" in acdream(*command).err
    assert "would become a file of the mod" in acdream(*command, "--mod", tmp_path, "-o", tmp_path / "a.png").err
