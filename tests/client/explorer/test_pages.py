"""The explorer's answers, with no browser and no socket."""

import io
import json
import random
import re
import struct
from html import unescape

import pytest
from PIL import Image

from client.explorer.server import create_app
from client.explorer.site import Site
from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.ids import format_id
from importer.mods import Mod
from importer.records.animation import Animation
from importer.records.binary import encode
from importer.records.image import RenderSurface
from importer.records.mappers import EnumMapper
from importer.records.particles import ParticleEmitter
from importer.records.strings import StringTable
from importer.sample import SAMPLE_FOLDER
from importer.toolkit.lookup import Selection
from tests.support.dats.copies import modified_copy
from tests.support.net.captures import capture_path

ICON, HUMAN, BREECHES = 0x060011F9, 0x02000001, 0x10000002
GAUNTLETS = "0x8018193F"


def client_for(dats, capture=None):
    app = create_app(Site(dats, capture), 80)
    app.testing = True
    return app.test_client()


@pytest.fixture(scope="module")
def client(sample):
    return client_for(sample, capture_path("gromnie/public_enter_world.pcap"))


def links(response):
    return [unescape(url) for url in re.findall(r'href="([^"]*)"', response.text)]


def gltf(response):
    return json.loads(response.data[20 : 20 + struct.unpack_from("<I", response.data, 12)[0]])


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com"},
        {"Host": "127.0.0.1:81"},
        {"Origin": "http://example.com"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_sites_are_refused(client, headers):
    for path in "/", "/record/0x060011F9/picture.png", "/static/explorer.js", "/nowhere":
        response = client.get(path, headers=headers)
        assert (response.status_code, response.mimetype) == (403, "text/plain")


def test_it_is_read_only_and_every_answer_has_a_strict_policy(client):
    assert client.get("/", headers={"Origin": "http://localhost"}).status_code == 200
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200
    for method in "POST", "PUT", "DELETE", "OPTIONS":
        assert client.open("/record/0x060011F9", method=method).status_code == 405
    for path in "/", "/nowhere", "/inspect/0x2100006C", "/record/0x060011F9/download/bin":
        policy = client.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_a_record_of_every_type_has_a_page_with_its_content(client, sample):
    for stored in {(each.file.kind, each.type_name): each for each in Selection().records(sample)}.values():
        response = client.get(f"/record/{format_id(stored.id)}?dat={stored.file.kind}")
        assert response.status_code == 200
        assert f"<title>{stored.type_name} {format_id(stored.id)}" in response.text
        assert stored.read()[:16].hex(" ").upper() in response.text
    for name in "21000024", "0X21000024", "PAPERDOLL":
        assert "<title>LayoutDesc 0x21000024" in client.get(f"/record/{name}").text


def test_links_go_both_ways_as_refs_reports_them(client, acdream):
    refs = json.loads(acdream("refs", format_id(HUMAN), "--sample", "--json").out)
    page = client.get(f"/record/{refs['id']}")
    fields = page.text.partition('id="fields"')[2]
    assert refs["uses"]
    assert refs["used_by"]
    assert all(f'href="/record/{link["id"]}"' in fields for link in refs["uses"])
    inward = links(client.get(f"/record/{refs['id']}/used-by"))
    assert {f"/record/{link['id']}" for link in refs["used_by"]} <= set(inward)


def test_downloads_are_the_files_of_export(client, acdream, tmp_path):
    for form, options in ("file", []), ("bin", ["--raw"]), ("json", ["--json"]):
        acdream("export", format_id(ICON), "--sample", "-o", tmp_path / form, *options)
        [file] = (tmp_path / form).iterdir()
        response = client.get(f"/record/{format_id(ICON)}/download/{form}")
        assert response.data == file.read_bytes()
        assert response.headers["Content-Disposition"] == f"attachment; filename={file.name}"
    assert len(gltf(client.get("/record/0x02000001/download/gltf"))["animations"]) > 1
    assert b"Flame Bolt" in client.get("/record/0x0E00000E/download/csv").data


def test_search_takes_ids_names_text_and_places(client):
    for text in "060011f9", "0x060011F9", str(ICON):
        assert client.get("/search", query_string={"q": text}).location == "/record/0x060011F9"
    assert "/inspect/0x21000024#0x100005AB" in links(client.get("/search?q=headslot"))
    assert "/landblock/A9B4" in links(client.get("/search?q=42.1N, 33.6E"))
    assert "/gallery?type=Wave" in links(client.get("/search?q=sound"))
    spell = next(url for url in links(client.get("/search?q=flame bolt&kind=spell")) if "entry=" in url)
    assert "Flame Bolt" in client.get(spell).text.partition('id="entry"')[2].partition("</section>")[0]


def test_a_gallery_pages_through_every_record_without_a_script(client, sample):
    seen, url = [], ["/gallery?type=RenderSurface"]
    while url:
        response = client.get(url[0])
        seen += [link for link in links(response) if link.startswith("/record/")]
        url = [link for link in links(response) if "start=" in link]
    assert seen == [f"/record/{format_id(each)}" for each in sample.ids(RenderSurface)]


def test_a_model_takes_a_motion_clothing_and_an_objects_appearance(client):
    model = f"/record/{format_id(HUMAN)}/model.glb"
    motion = client.get(f"/record/{format_id(HUMAN)}/motions").json[3]
    assert [each["name"] for each in gltf(client.get(f"{model}?motion={motion}"))["animations"]] == [motion]
    templates = client.get(f"/record/{format_id(HUMAN)}/clothing").json[format_id(BREECHES)]
    queries = ["", "object=0x50002F67", *(f"wear={format_id(BREECHES)}:{number}:0" for number, _ in templates[:2])]
    answers = [client.get(f"{model}?{query}") for query in queries]
    assert {answer.status_code for answer in answers} == {200}
    assert len({answer.data for answer in answers}) == 4


def test_the_timeline_filters_as_dump_capture_does(client, acdream):
    options = "--type", "Create*", "--grep", "gauntlets", "--json"
    rows = acdream("dump-capture", capture_path("gromnie/public_enter_world.pcap"), *options).out.splitlines()
    page = client.get("/capture?type=Create*&grep=gauntlets")
    assert page.text.count("<details") == len(rows) > 1
    assert {f"/capture/object/{json.loads(row)['fields']['guid']}" for row in rows} <= set(links(page))
    assert "/record/0x020000D8" in links(client.get(f"/capture/object/{GAUNTLETS}"))
    assert "Did you mean" in client.get("/capture?type=CreateObjet").text


def test_a_damaged_record_is_an_error_on_its_own_page_only(tmp_path, sample):
    cut = {record_id: sample.raw(record_id)[:21] for record_id in (HUMAN, ICON, 0x2500000E, 0x2200001B)}
    modified_copy(SAMPLE_FOLDER, tmp_path / "dats", portal=cut)
    with open_dats(tmp_path / "dats") as dats:
        client = client_for(dats)
        for record_id in cut:
            page = client.get(f"/record/{format_id(record_id)}")
            assert page.status_code == 422
            assert f"record {format_id(record_id)}, offset" in page.text
            assert client.get(f"/record/{format_id(record_id)}/download/bin").data == cut[record_id]
        for path in "/", "/gallery?type=Setup", "/record/0x0200004E", "/search?q=slot", "/record/0x0200004E/used-by":
            assert client.get(path).status_code == 200
        assert client.get("/record/0x21000024").status_code == 200  # Its elements' names are among the damaged.


def test_a_mod_is_shown_and_followed_as_it_is_saved(tmp_path):
    file = tmp_path / "060011F9.png"
    Image.new("RGBA", (32, 32), "red").save(file)
    with open_dats(SAMPLE_FOLDER, [Mod(tmp_path)]) as dats:
        client, urls = client_for(dats), set()
        for size, colour in (32, (255, 0, 0, 255)), (16, (0, 0, 255, 255)):
            Image.new("RGBA", (size, size), colour).save(file)
            page = client.get("/record/0x060011F9")
            assert file.name in page.text.partition("from the mod file")[2]
            urls.add(url := next(url for url in links(page) if "picture.png" in url))
            assert Image.open(io.BytesIO(client.get(url).data)).getpixel((0, 0)) == colour
    assert len(urls) == 2


def test_a_long_table_is_folded_and_all_of_it_can_be_reached(tmp_path):
    (tmp_path / "22000099.bin").write_bytes(encode(EnumMapper(0x22000099, {n: f"name{n}" for n in range(1, 700)})))
    with open_dats(SAMPLE_FOLDER, [Mod(tmp_path)]) as dats:
        client, names, url = client_for(dats), [], ["/record/0x22000099"]
        while url:
            response = client.get(url[0])
            names += re.findall(r"<q>(name\d+)</q>", response.text)
            url = [link for link in links(response) if "/fields" in link]
    assert sorted(names) == sorted(f"name{n}" for n in range(1, 700))


def test_a_string_with_half_a_surrogate_pair_is_shown(tmp_path, sample):
    table = sample.ids(StringTable)[0]
    text = next(entry.text() for entry in sample.load(StringTable, table).entries.values() if len(entry.text()) > 5)
    stored, broken = (each.encode("utf-16-le", "surrogatepass") for each in (text, f"\ud83dzzz{text[4:]}"))
    (tmp_path / f"{table:08X}.bin").write_bytes(sample.raw(table).replace(stored, broken))
    with open_dats(SAMPLE_FOLDER, [Mod(tmp_path)]) as dats:
        assert "ud83dzzz" in client_for(dats).get("/search?q=zzz").text


def test_a_search_for_users_stops_when_its_page_is_left(client):
    left = {"waitress.client_disconnected": lambda: True}
    assert client.get("/record/0x060011F9/used-by", environ_overrides=left).status_code == 408


def test_effects_move_and_animations_play_on_a_setup(client, sample):
    clip = client.get(f"/record/{format_id(sample.ids(ParticleEmitter)[0])}/clip.webp")
    assert Image.open(io.BytesIO(clip.data)).n_frames > 1
    animation = format_id(sample.ids(Animation)[0])
    assert client.get(f"/record/{animation}/play?setup=2000001").location == f"/record/0x02000001?motion={animation}"
    assert len(gltf(client.get(f"/record/0x02000001/model.glb?motion={animation}"))["animations"]) == 1


def test_mistyped_urls_get_an_error_page_and_never_a_crash(client):
    parts = ["", "/fields", "/bytes", "/uses", "/next", "/motions", "/clothing", "/model.glb", "/download/csv"]
    records = "0x060011F9", "0x020000D8", "0xFFFF0001", "0", "no such", "0x10000007"
    paths = [f"/record/{name}{part}" for name in records for part in [*parts, "/thumbnail.png", "/download/gltf"]]
    paths += ["/gallery", "/gallery/tiles", "/search", "/capture", "/capture/message/9999999999999999999999"] * 6
    paths += ["/map/99/0/0.png", "/landblock/zz", "/landblock/0000", "/inspect/0x060011F9", "/capture/object/1@x"]
    names = "dat start type range q path wear table motion entry since object direction kind".split()  # noqa: SIM905
    values = "", "-1", "9" * 30, "²", "cell", "\0", "1:2:nan", "0x10000002:2:inf", "999N 1E", "data", "0x", "ÿ%"
    chance = random.Random(16)
    for path in paths * 3:
        query = {chance.choice(names): chance.choice(values) for _ in range(2)}
        assert client.get(path, query_string=query).status_code < 500, (path, query)


def test_a_set_with_only_a_portal_dat_says_what_it_lacks(tmp_path):
    name = DAT_KINDS["portal"].file_name
    (tmp_path / name).write_bytes((SAMPLE_FOLDER / name).read_bytes())
    with open_dats(tmp_path) as dats:
        client = client_for(dats)
        assert [client.get(path).status_code for path in ("/", "/record/0x060011F9", "/search?q=bolt")] == [200] * 3
        assert "has no cell dat" in client.get("/map").text
