import json

import pytest
from PIL import Image, ImageStat

from importer.records.image import RenderSurface
from tests.support.dats.copies import modified_copy


def test_a_model_is_drawn_whole_on_a_plain_ground(acdream, tmp_path):
    file = tmp_path / "door.png"
    result = acdream("render", "0x020019FF", "--sample", "--size", "90x120", "-o", file, "--json")
    assert json.loads(result.out)["size"] == [90, 120]
    with Image.open(file) as picture:
        assert len({picture.getpixel(corner) for corner in ((0, 0), (89, 0), (0, 119), (89, 119))}) == 1
        assert picture.getpixel((45, 60)) != picture.getpixel((0, 0))


def test_the_town_is_darker_at_midnight(acdream, tmp_path):
    def brightness(time):
        file = tmp_path / "town.png"
        assert (
            acdream("render", "--sample", "--at", "42.1N,33.6E", "--time", time, "--size", "96x54", "-o", file).status
            == 0
        )
        with Image.open(file) as picture:
            return ImageStat.Stat(picture.convert("L")).mean[0]

    assert brightness("12:00") > 2 * brightness("0:00") > 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "either what to draw"),
        (["0x02000001", "--at", "A9B4"], "either what to draw"),
        (["0x02777777"], "no record 0x02777777"),
        (["0x02000001", "--boxes"], "only for layouts"),
        (["0x02000001", "--heading", "nan"], "ordinary numbers"),
        (["0x02000001", "--size", "99999x1"], "pixels each way"),
        (["--at", "the inn"], "not a place"),
        (["--at", "A9B4", "--time", "25:00"], "not a time of day"),
    ],
)
def test_bad_requests_are_explained_and_write_nothing(acdream, tmp_path, arguments, complaint):
    result = acdream("render", "--sample", "-o", tmp_path / "out.png", *arguments)
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert complaint in result.err


@pytest.mark.parametrize("subject", [["0x020019FF"], ["--at", "42.1N,33.6E"]])
def test_a_picture_lists_the_images_that_it_lacks(acdream, sample, tmp_path, subject):
    def missing(dats):
        outcome = acdream("render", *subject, "--size", "32x32", "--json", "-o", tmp_path / "a.png", "--dats", dats)
        return {int(text, 16) for text in json.loads(outcome.out)["missing"]}

    images = sample.ids(RenderSurface)
    lacking = missing(modified_copy(sample.folder, tmp_path / "dats", portal=dict.fromkeys(images)))
    assert lacking & set(images)
    assert {record_id >> 24 for record_id in lacking} == {0x06}
    assert missing(sample.folder) == set()
