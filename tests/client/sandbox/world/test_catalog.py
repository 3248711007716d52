"""The catalog names what retail has, as real captures show, and the sample supplies all of it."""

import json

from client.sandbox.world import amenities, catalog
from client.sandbox.world.weenies import Outfit, Weenie
from importer.records.gfxobj import GfxObj
from importer.records.image import RenderSurface
from importer.records.motion import MotionTable, motion_key
from importer.records.palette import Palette
from importer.records.particles import PhysicsScriptTable
from importer.records.setup import Setup
from importer.records.sound import SoundTable
from importer.records.surface import Surface, SurfaceTexture
from importer.scene.coordinates import is_indoors, land_cell
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import from_heading, to_parent
from tests.support.net.captures import CAPTURES, capture_path

PLACEMENTS = *catalog.PLACEMENTS, *amenities.PLACEMENTS
WEENIES = [
    amenities.UST,
    amenities.DEED,
    *amenities.SALVAGE_BAGS.values(),
    *amenities.CHESS_PIECES.values(),
    *(weenie for weenie in vars(catalog).values() if isinstance(weenie, Weenie)),
    *(placement.weenie for placement in PLACEMENTS),
]
LOOKS = [look for look in vars(catalog).values() if isinstance(look, Outfit)]


def test_the_sample_has_every_record_that_the_catalog_names(sample):
    wanted = {
        *((Setup, weenie.setup) for weenie in WEENIES),
        *((RenderSurface, weenie.icon) for weenie in WEENIES),
        *((MotionTable, weenie.motion_table) for weenie in WEENIES if weenie.motion_table),
        *((SoundTable, weenie.sound_table) for weenie in WEENIES),
        *((PhysicsScriptTable, weenie.effect_table) for weenie in WEENIES),
        *((GfxObj, gfxobj_id) for look in LOOKS for _, gfxobj_id in look.parts),
        *((SurfaceTexture, new) for look in LOOKS for _, _, new in look.textures),
        *((Palette, palette_id) for look in LOOKS for palette_id, _, _ in look.palettes),
    }
    assert [f"{record_id:08X}" for kind, record_id in wanted if sample.get(kind, record_id) is None] == []


def test_every_texture_swap_finds_its_old_texture_on_the_part(sample):
    for look in LOOKS:
        for part, old, _ in look.textures:
            mesh = sample.load(GfxObj, dict(look.parts)[part])
            assert old in {sample.load(Surface, surface_id).texture_id for surface_id in mesh.surface_ids}


def test_every_spell_has_its_gesture_and_its_effect(sample):
    cycles = sample.load(MotionTable, catalog.MAN.motion_table).cycles
    effects = sample.load(PhysicsScriptTable, catalog.MAN.effect_table).scripts
    for spell in catalog.SPELLS:
        assert motion_key(0x80000049, spell.gesture) in cycles
        assert spell.effect in effects


def test_every_place_is_on_the_ground_of_the_cell_that_it_names(sample):
    landscape = Landscape(sample)
    for cell, x, y, z, _ in [catalog.ARRIVAL, catalog.DUNGEON_ARRIVAL, *(p.place for p in PLACEMENTS)]:
        if is_indoors(cell):
            assert landscape.room(cell).contains((x, y, z + 0.01))
            assert not landscape.room(cell).contains((x, y, z - 0.02))
        else:
            assert cell == land_cell(cell >> 16, x, y)
            assert 0 <= z - landscape.block(cell >> 16).terrain.height_at(x, y) < 0.01


def test_every_door_hangs_in_a_doorway_and_some_start_open(sample):
    landscape = Landscape(sample)
    rooms = [landscape.room(cell) for cell in landscape.block(0xA9B4).room_ids]
    doors = [placement for placement in catalog.PLACEMENTS if placement.weenie.role == "door"]
    for _, x, y, z, heading in (door.place for door in doors):
        step = to_parent((x, y, z), from_heading(heading), (0.7, 0.3, 1))
        assert any(room.contains(step) for room in rooms)
    assert {door.is_open for door in doors} == {True, False}
    assert sum(placement.weenie.role in ("door", "person") for placement in catalog.PLACEMENTS) >= 12


def test_guids_are_unique():
    assert len({placement.guid for placement in PLACEMENTS}) == len(PLACEMENTS)


def test_models_and_motion_tables_are_those_that_real_servers_send():
    paths = *CAPTURES.glob("*/*messages.jsonl"), capture_path("holtburger/server_messages.jsonl")
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    created = [message["fields"] for message in map(json.loads, lines) if message["opcode"] == "0xF745"]
    real = {fields["wcid"]: fields for fields in created}
    seen = [weenie for weenie in WEENIES if weenie.weenie_class in real and weenie.role != "player"]
    assert len(seen) >= 6
    for weenie in seen:
        fields = real[weenie.weenie_class]
        assert (weenie.setup, weenie.motion_table) == (
            int(fields["setup"], 16),
            int(fields.get("motion_table", "0"), 16),
        )
