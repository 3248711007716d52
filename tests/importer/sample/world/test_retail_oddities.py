"""The sample does, on purpose, each awkward thing that retail's data does. Everything is read back from the dats."""

import math
import struct
from collections import Counter
from itertools import product

import pytest

from importer.records.animation import Animation
from importer.records.cell import OUTDOORS, OWNER_ON_POSITIVE_SIDE, EnvCell, LandBlock, LandBlockInfo
from importer.records.environment import Environment
from importer.records.gfxobj import DegradeInfo, GfxObj
from importer.records.hooks import CreateParticleHook
from importer.records.image import PixelFormat, RenderSurface
from importer.records.mesh import Sides
from importer.records.motion import MotionTable
from importer.records.particles import PhysicsScript
from importer.records.region import Region
from importer.records.scenery import Scene
from importer.records.setup import Setup
from importer.records.surface import Surface, SurfaceFlags, SurfaceTexture
from importer.scene.terrain.landscape import Landscape
from importer.scene.terrain.terrain import cut_sw_ne
from importer.scene.vectors import heading_of, to_parent

TOWN, DUNGEON, INN = 0xA9B4, 0x019E, 0x01000C17
READY = 0x41000003


@pytest.fixture(scope="module")
def every(sample):
    return lambda kind: [sample.load(kind, record_id) for record_id in sample.ids(kind)]


@pytest.fixture(scope="module")
def landscape(sample):
    return Landscape(sample)


@pytest.fixture(scope="module")
def info(sample):
    return sample.load(LandBlockInfo, TOWN << 16 | 0xFFFE)


@pytest.fixture(scope="module")
def rooms(landscape):
    return {cell & 0xFFFF: landscape.room(cell) for cell in landscape.block(TOWN).room_ids}


@pytest.fixture(scope="module")
def land_cells(every):
    """The terrain words of each cell, as SW, SE, NE, NW."""
    return [
        [block.terrain[9 * x + y + corner] for corner in (0, 9, 10, 1)]
        for block in every(LandBlock)
        for x, y in product(range(8), range(8))
    ]


def extent(room, axis, local=False):
    points = [vertex.origin for vertex in room.structure.vertices.values()]
    values = [point[axis] if local else to_parent(room.origin, room.rotation, point)[axis] for point in points]
    return min(values), max(values)


def depth(node):
    deepest, pending = 0, [(node, 1)]
    while pending:
        node, level = pending.pop()
        deepest = max(deepest, level)
        pending += [(child, level + 1) for child in (node.positive, node.negative) if child]
    return deepest


def test_the_town_spans_a_block_edge_on_varied_ground(sample, every, landscape, land_cells):
    assert sample.load(LandBlockInfo, 0xA9B3FFFE).buildings
    assert len({bool(cut_sw_ne(8 * 0xA9 + x, 8 * 0xB4 + y)) for x, y in product(range(8), range(8))}) == 2
    assert landscape.block(TOWN).terrain.normal_at(160, 108)[2] < 0.66417415
    assert {sum(16 <= word >> 2 & 31 <= 20 for word in cell) for cell in land_cells} == {0, 1, 2, 3, 4}
    assert landscape.block(0xAAB5).terrain.all_water
    assert max(max(block.heights) for block in every(LandBlock)) > 200


def test_cells_mix_terrain_types_and_roads_bend_cross_and_end(sample, land_cells):
    assert {len({word >> 2 & 31 for word in cell}) for cell in land_cells} == {1, 2, 3, 4}
    shapes = {sum(bool(word & 3) << corner for corner, word in enumerate(cell)) for cell in land_cells}
    assert {5, 10} <= shapes
    assert {shape.bit_count() for shape in shapes} >= {1, 2, 3}
    textures = sample.load(Region, Region.ID).texture_merge.textures
    assert [texture.tiling for texture in textures] == [2] * 33


def test_scenes_hold_entries_that_place_nothing(sample, every):
    assert any(not kind.scene_ids for kind in sample.load(Region, Region.ID).scene_types)
    objects = [entry for scene in every(Scene) for entry in scene.objects]
    assert any(entry.model_id == 0 for entry in objects)
    assert any(entry.weenie for entry in objects)
    assert any(entry.displace_x < 0 for entry in objects)


def test_buildings_stand_askew_overhang_and_share_models(sample, info, rooms):
    def land_cells_under(building):
        points = (
            to_parent(*building.frame, v.origin) for v in sample.load(GfxObj, building.model_id).vertices.values()
        )
        return {(x // 24, y // 24) for x, y, _ in points}

    assert any(5 < heading_of(building.frame.rotation) % 45 < 40 for building in info.buildings)
    assert any(len(land_cells_under(building)) > 1 for building in info.buildings)
    assert max(Counter(building.model_id for building in info.buildings).values()) > 1
    finishes = {(r.record.environment_id, r.record.structure, tuple(r.record.surface_ids)) for r in rooms.values()}
    assert max(Counter(finish[:2] for finish in finishes).values()) > 1
    assert len(sample.load(Environment, rooms[0x155].record.environment_id).cells) > 10


def test_the_inn_has_a_shallow_doorway_an_upper_floor_windows_and_a_cellar(info, rooms):
    inn = next(building for building in info.buildings if building.model_id == INN)
    cells = [rooms[number] for number in inn.portals[0].visible_cells]
    doorway = next(room for room in cells if room.contains((97.8, 36, 95)))
    assert extent(doorway, 0) == pytest.approx((97.54, 98.14), abs=1e-3)
    assert {round(extent(room, 2)[0], 1) for room in cells} >= {90.8, 94.0, 97.5}
    assert sum(extent(rooms[portal.other_cell], 2)[0] > 95 for portal in inn.portals) > 5


def test_portals_lie_flat_have_many_corners_and_face_either_way(landscape, info, rooms):
    assert extent(rooms[0x155], 2)[0] == landscape.block(TOWN).terrain.height_at(108, 36)
    portals = [portal for room in rooms.values() for portal in room.portals]
    assert any(len({round(float(corner[2]), 3) for corner in portal.corners}) == 1 for portal in portals)
    assert max(len(portal.corners) for portal in portals) > 6
    stored = [portal for room in rooms.values() for portal in room.record.portals]
    assert len({(p.flags & OWNER_ON_POSITIVE_SIDE, p.other_cell == OUTDOORS) for p in stored}) == 4
    assert set(rooms) - {cell for building in info.buildings for cell in building.portals[0].visible_cells}


def test_the_dungeon_leaves_its_square_and_has_cells_too_short_for_a_chase_camera(landscape):
    block = landscape.block(DUNGEON)
    cells = [landscape.room(cell) for cell in block.room_ids]
    assert block.is_dungeon
    assert min(room.origin[1] for room in cells) < 0
    assert min(room.origin[2] for room in cells) < 0
    assert max(room.origin[0] for room in cells) > 192
    assert len(cells) > landscape.dats.load(LandBlockInfo, DUNGEON << 16 | 0xFFFE).cell_count
    assert any(high - low < 2 for low, high in (extent(room, 0) for room in cells))
    assert len({room.record.structure for room in cells}) < len(cells)


def test_polygons_and_vertices_take_every_form(every):
    meshes = every(GfxObj)
    polygons = [p for mesh in meshes for p in (*mesh.polygons.values(), *mesh.physics_polygons.values())]
    vertices = [vertex for mesh in meshes for vertex in mesh.vertices.values()]
    assert max(len(polygon.vertex_ids) for polygon in polygons) > 8
    assert {polygon.sides for polygon in polygons} == set(Sides)
    assert any(polygon.front_surface == -1 for polygon in polygons)
    assert {len(vertex.uvs) for vertex in vertices} >= {0, 1, 2}
    assert any(u > 1 for vertex in vertices for u, _ in vertex.uvs)
    assert any(vertex.normal == (0, 0, 0) for vertex in vertices)


def test_only_portals_are_untextured_in_shells_and_cells_while_props_may_be(sample, info, rooms):
    def untextured(polygons, surface_ids):
        return {n for n, p in polygons.items() if not sample.load(Surface, surface_ids[p.front_surface]).is_textured}

    for building in info.buildings:
        shell = sample.load(GfxObj, building.model_id)
        marked = {
            portal.portal_index: portal.polygon_id for node in shell.drawing_bsp.walk() for portal in node.portals
        }
        assert untextured(shell.polygons, shell.surface_ids) == set(marked.values())
        assert sorted(marked) == list(range(len(building.portals)))
    for room in rooms.values():
        assert untextured(room.structure.polygons, room.record.surface_ids) == set(room.structure.portal_polygon_ids)
    coins = sample.load(GfxObj, sample.load(Setup, 0x02000B77).part_ids[0])
    assert untextured(coins.polygons, coins.surface_ids) == set(coins.polygons)


def test_images_vary_and_some_first_choices_are_missing(sample, every):
    textures = every(SurfaceTexture)
    assert any(sample.get(RenderSurface, texture.image_ids[0]) is None for texture in textures)
    images = [sample.load(RenderSurface, texture.image_ids[-1]) for texture in textures]
    assert len({image.width for image in images}) >= 5
    assert len({image.format for image in images}) >= 10


def test_leaves_clip_glass_blends_flames_add_and_skin_is_dyed(sample, every):
    def formats(flag):
        textures = [sample.load(SurfaceTexture, s.texture_id) for s in every(Surface) if s.flags & flag]
        return {sample.load(RenderSurface, texture.image_ids[-1]).format for texture in textures}

    assert formats(SurfaceFlags.CLIP_MAP) == {PixelFormat.P8, PixelFormat.INDEX16}
    assert any(s.flags & SurfaceFlags.TRANSLUCENT and 0 < s.translucency < 1 for s in every(Surface))
    assert formats(SurfaceFlags.ADDITIVE)
    thighs = [sample.load(GfxObj, sample.load(Setup, body).part_ids[1]) for body in (0x02000001, 0x0200004E)]
    assert thighs[0].surface_ids == thighs[1].surface_ids
    assert sample.load(RenderSurface, sample.load(SurfaceTexture, 0x050003D8).image_ids[0]).is_indexed


def test_degrade_tables_swap_meshes_end_in_cards_and_hide_markers(sample, every):
    tables = {mesh.id: sample.load(DegradeInfo, mesh.degrade_id).levels for mesh in every(GfxObj) if mesh.degrade_id}

    def size(gfxobj_id):
        return len(sample.load(GfxObj, gfxobj_id).polygons)

    assert any(size(levels[0].gfxobj_id) > size(named) for named, levels in tables.items())
    assert any(levels[-2].mode == 5 and levels[-1].gfxobj_id == 0 for levels in tables.values())
    markers = {named for named, levels in tables.items() if levels[0].max_distance == 0 and not levels[1].gfxobj_id}
    assert any(setup.lights for setup in every(Setup) if setup.part_ids[0] in markers)
    assert any(sample.load(GfxObj, marker).physics_bsp for marker in markers)


def test_setups_lack_placements_name_parents_stretch_parts_and_outnumber_animations(sample, every):
    assert any(101 not in setup.placements for setup in every(Setup))
    assert any(len(set(scale)) == 3 for setup in every(Setup) for scale in setup.default_scales)
    human = sample.load(Setup, 0x02000001)
    idle = sample.load(MotionTable, 0x09000001).cycles[0x003D0003].clips[0]
    assert (len(human.part_ids), sample.load(Animation, idle.animation_id).part_count) == (34, 17)
    assert human.part_ids[33] == 0x010001EC
    assert human.parent_indices[16] == 9
    assert human.placements[101].frames[16].origin[2] > 1.4


def test_statics_move_and_burn(sample, info):
    setups = [sample.load(Setup, static.model_id) for static in info.statics if static.model_id >> 24 == 2]
    assert len({setup.default_animation_id for setup in setups} - {0}) >= 3
    scripts = [sample.load(PhysicsScript, setup.default_script_id) for setup in setups if setup.default_script_id]
    assert any(isinstance(step.hook, CreateParticleHook) for script in scripts for step in script.steps)


def test_lamps_are_fierce_and_their_cones_garbage(every):
    lights = [light for setup in every(Setup) for light in setup.lights.values()]
    assert max(light.intensity for light in lights) == 100
    assert {struct.pack("<f", light.cone_angle) for light in lights} == {b"\xcd" * 4}


def test_motion_tables_have_gaps_odd_rates_and_one_way_hooks(sample, every):
    door, human = sample.load(MotionTable, 0x09000202), sample.load(MotionTable, 0x09000001)
    assert READY not in door.style_defaults.values()
    assert 0x80000049 not in human.links[0x003E0003]
    moves = [
        move for table in (door, human) for group in (table.cycles, *table.links.values()) for move in group.values()
    ]
    clips = [clip for move in moves for clip in move.clips]
    assert {math.copysign(bool(clip.framerate), clip.framerate) for clip in clips} == {-1, 0, 1}
    assert any(clip.high_frame == -1 for clip in clips)
    assert any(len(move.clips) > 1 for move in moves)
    assert {hook.direction for a in every(Animation) for hooks in a.hooks.values() for hook in hooks} == {-1, 0, 1}


def test_the_walk_moves_by_its_frames_and_not_by_a_velocity(sample):
    walk = sample.load(MotionTable, 0x09000001).cycles[0x003D0005]
    steps = sample.load(Animation, walk.clips[0].animation_id).pos_frames
    assert walk.velocity is None
    assert steps[:, 1].mean() * walk.clips[0].framerate == pytest.approx(2.6)


def test_few_meshes_have_physics_one_tree_is_very_deep_and_shapes_can_coexist(sample, every):
    trees = [mesh.physics_bsp for mesh in every(GfxObj) if mesh.physics_bsp]
    assert 0 < len(trees) < len(every(GfxObj)) / 5
    assert max(map(depth, trees)) == 193
    assert any(setup.spheres and sample.load(GfxObj, setup.part_ids[0]).physics_bsp for setup in every(Setup))


def test_cells_are_numbered_without_gaps_and_portals_answer_each_other(sample, every):
    for info in every(LandBlockInfo):
        block = info.id >> 16
        cells = {cell & 0xFFFF: sample.load(EnvCell, cell) for cell in sample.ids(EnvCell) if cell >> 16 == block}
        assert sorted(cells) == list(range(0x100, 0x100 + max(len(cells), info.cell_count)))
        for number, cell in cells.items():
            for index, portal in enumerate(cell.portals):
                if portal.other_cell != OUTDOORS:
                    back = cells[portal.other_cell].portals[portal.other_portal]
                    assert (back.other_cell, back.other_portal) == (number, index)
        for building in info.buildings:
            for index, portal in enumerate(building.portals):
                assert cells[portal.other_cell].portals[portal.other_portal][2:] == (OUTDOORS, index)


def test_each_building_s_walls_keep_to_a_land_cell_of_their_own(sample, info):
    """ACE lists one building in a land cell, and only in that of its origin."""
    homes = []
    for building in info.buildings:
        shell = sample.load(GfxObj, building.model_id)
        corners = [shell.vertices[n].origin for polygon in shell.physics_polygons.values() for n in polygon.vertex_ids]
        homes += {(x // 24, y // 24) for x, y, z in (to_parent(*building.frame, c) for c in corners if c[2] < 1)}
    assert len(homes) == len(set(homes)) == len(info.buildings)
