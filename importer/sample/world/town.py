"""Where everything stands. Places are in metres from the south-west corner of the town's landblock.

The inn, the grocery, the shop and the lower town's houses stand where retail's doors are.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from random import Random
from typing import NamedTuple

from importer.records.cell import LandBlockInfo
from importer.records.geometry import Frame
from importer.sample.world import furniture, houses, landmarks, plants
from importer.sample.world.house_builder import Design
from importer.sample.world.kit.library import Library, Model
from importer.sample.world.kit.materials import MaterialSource
from importer.sample.world.kit.rooms import Finish, Furnishing, Interior, RoomSource
from importer.sample.world.terrain import LOWER_TOWN, TOWN, UPPER_TOWN
from importer.sample.world.textures import BOARDS, CEILING, FLAGSTONES, MOSSY_STONE, OCHRE, ROSE
from importer.scene.bsp.convex import cuboid
from importer.scene.coordinates import land_cell
from importer.scene.vectors import ORIGIN, Vec3, from_heading, to_parent


class _Cottage(NamedTuple):
    """Placed by its door, and the heading of someone who walks in."""

    design: Callable[[Library], Design]
    door: Vec3
    heading: float
    redecorated: Mapping[MaterialSource, MaterialSource] = {}
    #: Whether a server puts a door here.
    served: bool = True
    #: The guid of the house object whose barrier guards its rooms, and the land cell that it stands in.
    house: int = 0


_COTTAGES = (
    _Cottage(houses.grocery, (81.6744, 33.6286, UPPER_TOWN), 315),
    _Cottage(houses.slated_cottage, (132.56, 17.115, UPPER_TOWN), 180, {CEILING: OCHRE}),
    _Cottage(houses.tiled_cottage, (66.0, 29.3, UPPER_TOWN), 301, served=False),
    _Cottage(houses.tiled_cottage, (131.0, 31.0, UPPER_TOWN), 8, {FLAGSTONES: BOARDS}, served=False),
    _Cottage(houses.slated_cottage, (104.0, 59.0, UPPER_TOWN), 83, served=False),
    _Cottage(houses.tiled_cottage, (104.0, -6.5, UPPER_TOWN), 152, served=False),
    _Cottage(houses.slated_cottage, (63.5, 8.5, UPPER_TOWN), 312, {CEILING: ROSE}, served=False, house=0x7A9B4F00),
    _Cottage(houses.slated_cottage, (73.0729, 131.542, LOWER_TOWN), 90),
    _Cottage(houses.tiled_cottage, (27.7346, 155.735, LOWER_TOWN), 45),
    _Cottage(houses.tiled_cottage, (148.525, 131.611, LOWER_TOWN), 45, {CEILING: ROSE}),
    _Cottage(houses.slated_cottage, (104.16, 141.17, LOWER_TOWN), 180),
    _Cottage(houses.tiled_cottage, (57.3, 139.91, LOWER_TOWN), 180),
)
_INN = Frame((108.0, 36.0, UPPER_TOWN))

#: For each model, where it stands: x, y and perhaps a heading.
_STANDING: dict[Model, list[tuple[float, ...]]] = {
    landmarks.well: [(84.6, 22.6, 35)],
    landmarks.windmill: [(88.0, 66.0, 12)],
    landmarks.millstone: [(83.0, 60.0)],
    landmarks.stall: [(103.3, 22.6, 205)],
    landmarks.flagpole: [(97.2, 18.2), (120, 170)],
    landmarks.trough: [(111.5, 29.4)],
    landmarks.bench: [(103.4, 29.9), (107.6, 29.9), (78.9, 20.4, 130), (114, 166)],
    landmarks.street_lamp: [
        *[(88.6, 24.6, 110), (96.4, 31.4, 250), (98.0, 12.0, 320), (116.5, 20.4, 0), (100.2, 50.0, 270)],
        *[(136.0, 28.0, 180), (75.0, 9.5, 130), (92.0, 124.5, 140), (124.5, 140.0, 270), (52.0, 124.5, 180)],
    ],
    landmarks.fence: [
        *((x, 3.0) for x in (112, 116, 120, 124)),
        *((126.0, y, 90) for y in (5, 9)),
        *((x, 71.0) for x in (66, 70, 74, 78, 102, 106, 110)),
        *((x, 94.0) for x in (150, 154, 158)),
        (87.0, 41.5, 90),
        (87.0, 45.5, 90),
    ],
    landmarks.unseen_wall: [(154.0, 94.3)],
    landmarks.haystack: [(114.5, 6.5), (76.0, 62.0), (72.0, 58.0)],
    furniture.barrel: [(98.6, 29.8), (99.6, 29.9, 40), (105.9, 21.4), (85.0, 35.3), (117.0, 29.8)],
    furniture.crate: [(105.6, 22.7, 15), (106.8, 22.1, 50), (79.6, 30.0, 45)],
    plants.oak: [
        *[(70.5, 44.0), (111.0, 14.0, 80), (122.5, 45.0, 200), (79.0, 52.0, 140), (55.0, 22.0, 30), (146.0, 12.0)],
        *[(116.0, 56.0, 300), (94.0, -3.0), (58.0, 52.0), (150.0, 40.0), (88.0, 146.0), (132.0, 150.0), (44.0, 140.0)],
    ],
    plants.beech: [(88.5, 49.5, 60), (142.0, 33.0), (66.0, 16.5, 100), (68.0, 152.0), (162.0, 58.0)],
    plants.cherry: [(76.0, 26.2, 20), (110.0, 152.0), (123.5, 31.0, 90)],
    plants.fir: [(64.0, 64.0), (126.0, 64.0), (132.0, 58.0), (48.0, 40.0), (170.0, 80.0), (176.0, 8.0)],
    plants.bush: [
        *[(101.3, 29.6), (114.5, 29.6, 70), (78.2, 29.6), (86.3, 38.0, 140), (72.5, 24.0, 200), (105.8, 14.5)],
        *[(97.5, 43.5), (71.0, 18.0, 30), (127.0, 17.5), (99.0, 9.5, 90), (100.2, 8.4, 10)],
    ],
    plants.boulder: [(72.0, 20.0, 40), (76.2, 23.6, 170), (140.0, 50.0)],
    plants.poppies: [(86.4, 20.9), (95.4, 11.4, 60), (80.5, 27.0, 120), (105.5, 29.0, 200), (89.0, 38.0)],
    plants.wild_flowers: [(78.6, 13.6), (91.8, 9.2, 45), (82.3, 19.0, 90), (99.0, 14.0, 10), (88.5, 32.0, 160)],
}
_BENEATH: dict[Model, Model] = {
    **dict.fromkeys((plants.oak, plants.beech, plants.cherry, plants.fir), landmarks.tree_shade),
    **dict.fromkeys((landmarks.well, landmarks.stall, landmarks.haystack), landmarks.small_shade),
    landmarks.street_lamp: landmarks.lamp_pool,
}
_TUSSOCK_LAWNS = ((76, 15, 84, 28), (94, 11, 108, 15), (85, 2, 92, 6), (84, 26, 91, 34))
_ALOFT = (
    Furnishing(landmarks.doves, (94.0, 44.0, UPPER_TOWN + 15)),
    Furnishing(landmarks.bunting, (97.2, 30.4, UPPER_TOWN + 6.1), 290.5),
    Furnishing(landmarks.bunting, (97.2, 18.2, UPPER_TOWN + 5.9), 37.5),
)


def add_town(library: Library) -> set[int]:
    """Gives the landblocks that have anything on them."""
    infos: dict[int, LandBlockInfo] = {}
    pinned = houses.HALL, houses.SNUG, houses.GROCERY
    cells: dict[int, Iterator[int]] = defaultdict(lambda: count(0x100))
    cells[TOWN] = (cell for cell in count(0x100) if cell not in pinned)

    def settle(frame: Frame) -> tuple[int, LandBlockInfo, Frame]:
        x, y, z = frame.origin
        block = TOWN + (int(x // 192) << 8) + int(y // 192)
        info = infos.setdefault(block, LandBlockInfo(block << 16 | 0xFFFE))
        return block, info, Frame((x % 192, y % 192, z), frame.rotation)

    def stand(prop: Furnishing, within: Frame) -> None:
        static = prop.within(library, within)
        _, info, frame = settle(static.frame)
        info.statics.append(static._replace(frame=frame))

    def build(
        design: Design, frame: Frame, redecorated: Mapping[MaterialSource, MaterialSource], house: int = 0
    ) -> None:
        block, info, frame = settle(frame)
        numbers = design.interior.place(block, frame, cells[block], redecorated, house)
        if house:
            info.restrictions[land_cell(block, *frame.origin[:2])] = house
        info.buildings.append(design.interior.building(design.shell_id, frame, numbers))
        info.cell_count += len(numbers)

    build(houses.inn(library), _INN, {})
    stand(Furnishing(landmarks.inn_shade, ORIGIN), _INN)
    for top in houses.INN_CHIMNEYS:
        stand(Furnishing(landmarks.chimney_smoke, top), _INN)
    for index, cottage in enumerate(_COTTAGES):
        turn = from_heading(cottage.heading)
        frame = Frame(to_parent(cottage.door, turn, (0, houses.COTTAGE_DOOR, 0)), turn)
        build(library.once(cottage.design), frame, cottage.redecorated, cottage.house)
        stand(Furnishing(landmarks.cottage_shade, ORIGIN), frame)
        if not cottage.served:
            stand(Furnishing(landmarks.open_door, (0, -houses.COTTAGE_DOOR, 0)), frame)
        if index % 3 == 0:
            stand(Furnishing(landmarks.chimney_smoke, houses.COTTAGE_CHIMNEY), frame)
    for prop in *_ALOFT, *_grounded():
        stand(prop, Frame())

    cistern = RoomSource(cuboid((-3, 3), (-3, 3), (0, 4)), Finish(MOSSY_STONE, MOSSY_STONE, MOSSY_STONE))
    Interior(library, [cistern], []).place(TOWN, Frame((84.6, 22.6, UPPER_TOWN - 12)), cells[TOWN], {})
    infos[TOWN].cell_count += 1
    for info in infos.values():
        library.add(info)
    return set(infos)


def _grounded() -> Iterator[Furnishing]:
    for model, places in _STANDING.items():
        for x, y, *heading in places:
            at = x, y, LOWER_TOWN if y >= 120 else UPPER_TOWN
            yield Furnishing(model, at, *heading)
            if model in _BENEATH:
                yield Furnishing(_BENEATH[model], at)
    chance = Random(11)
    for west, south, east, north in _TUSSOCK_LAWNS:
        for _ in range((east - west) * (north - south) // 18):
            yield Furnishing(
                plants.tussocks,
                (chance.uniform(west, east), chance.uniform(south, north), UPPER_TOWN),
                chance.uniform(0, 360),
            )
