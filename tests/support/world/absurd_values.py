"""The sample with absurd numbers in its records, messages with absurd values, and a walk that meets both."""

import math
import struct
from random import Random

from client.net import messages as m
from client.sandbox.world import catalog
from client.sandbox.world.weenies import Weenie
from client.world.controls import MovementKey
from importer.dat import DatSet
from importer.errors import RecordError
from importer.sample import SAMPLE_FOLDER
from tests.support.world.scripted_world import PLAYER, VIEW, ScriptedWorld, doing

NUMBERS = [math.nan, math.inf, -math.inf, 3e38, -3e38, 1e9, -1e9, 9e4, -9e4, 1e-38, 0.0, -1.0]
PLACES = [
    (0xA9B40019, (84.0, 7.1, 94.005)),
    (0xA9B4001A, (95.0, 36.0, 94.005)),
    (0xA9B40155, (104.0, 36.0, 94.005)),
    (0x019E0114, (10.0, -40.0, 0.005)),
]
_STRANGE_CELLS = [0, 1, 0xA9B40000, 0xA9B40041, 0xA9B40FFF, 0xA9B4FFFE, 0xA9B4FFFF, 0xFFFF0001, 0xFFFFFFFF, 0xAAB50039]
_THINGS = [obj for obj in vars(catalog).values() if isinstance(obj, Weenie)]
_GUIDS = [PLAYER, *range(0x80000001, 0x80000009)]


class AbsurdDats(DatSet):
    """In a share of its records a few words are overwritten, in such a way that most still decode."""

    def __init__(self, seed, share, only=None):
        super().__init__(SAMPLE_FOLDER)
        self._seed, self._share, self._only = seed, share, only

    def decode(self, record_class, file, record_id, data):
        dice = Random(self._seed << 32 | record_id)
        if dice.random() >= self._share or self._only not in (None, record_class.__name__):
            return super().decode(record_class, file, record_id, data)
        for _ in range(8):
            try:
                return super().decode(record_class, file, record_id, _spoiled(data, record_id, dice))
            except RecordError:
                continue
        return super().decode(record_class, file, record_id, data[:-1])


def _spoiled(data, record_id, dice):
    """Words that look like measurements become absurd ones, and now and then any word becomes an id or a count."""
    spoiled = bytearray(data)
    for _ in range(dice.choice([4, 30, 300])):
        at = dice.randrange(max(1, min(len(data), dice.choice([200, 1 << 20])) // 2 - 1)) * 2
        (word,) = struct.unpack_from("<f", spoiled, at)
        if 1e-3 < abs(word) < 1e4:
            struct.pack_into("<f", spoiled, at, dice.choice(NUMBERS))
        elif dice.random() < 0.03:
            struct.pack_into("<I", spoiled, at, dice.choice([record_id, 0xFFFFFFFF, 0x7FC00000, dice.randrange(64)]))
    return bytes(spoiled)


def furnish(sim, cell, origin, dice):
    for guid in _GUIDS[1:]:
        obj = dice.choice(_THINGS)
        sim.create(
            guid, cell, (origin[0] + dice.uniform(-2, 2), origin[1] + dice.uniform(-2, 2), origin[2]),
            item_type=obj.item_type, state=dice.choice([0x418, 0x10008, 0x414]), setup=obj.setup,
            motion_table=obj.motion_table, effect_table=0x34000004,
        )  # fmt: skip
        sim.motion(guid, doing(dice.choice([0x05, 0x07, 0x0B, 0x62])))
        sim.tell(m.PlayEffect(guid, dice.randrange(0x20)))


def talk_nonsense(sim, cell, origin, dice):
    def number(usual=1.0):
        return dice.choice(NUMBERS) if dice.random() < 0.3 else usual

    def vector(usual):
        return tuple(map(number, usual))

    guid, other = dice.choice(_GUIDS), dice.choice(_GUIDS)
    where = dice.choice([cell, cell, dice.choice(_STRANGE_CELLS)])
    position, obj = m.Position(where, vector(origin), vector((1.0, 0.0, 0.0, 0.0))), dice.choice(_THINGS)
    commands = [m.MotionCommand(dice.randrange(0x90), sim.count(), number())]
    state = m.MotionState(forward_command=dice.randrange(0x90), forward_speed=number(), commands=commands)
    motion = m.Motion(
        dice.choice([0, 0, 6, 7, 8, 9]), 1, dice.choice([0, 0x3C, 0x3D, 0x999]), state, other, other, where,
        vector(origin), number(), dice.getrandbits(18), *vector([1.0] * 7),
    )  # fmt: skip
    physics = m.PhysicsDesc(
        dice.getrandbits(24), motion, position=position, setup=dice.choice([obj.setup, 0x02FFFFFF, 0x09000001]),
        motion_table=dice.choice([obj.motion_table, 0x09000001, 1]), scale=number(), translucency=number(0.0),
        parent=dice.choice([None, None, m.Attachment(other, dice.randrange(4))]), velocity=vector((1.0, 0.0, 0.0)),
        spin=vector((0.0, 0.0, 1.0)),
    )  # fmt: skip
    looks = m.ModelDesc(parts=[m.PartSwap(dice.randrange(40), dice.choice([0x01000000, 0x01004802]))])
    stamps = m.Stamps(teleport=sim.count())
    messages = [
        m.CreateObject(guid, looks, physics, m.GameDesc(name="Thing", item_type=int(obj.item_type))),
        m.UpdatePosition.at(guid, position, stamps, sim.count()),
        m.UpdateMotion(guid, 0, sim.count(), 0, False, motion),
        m.VectorUpdate(guid, vector((1.0, 0.0, 0.0)), vector((0.0, 0.0, 1.0)), 0, sim.count()),
        m.SetState(guid, dice.getrandbits(24), 0, sim.count()),
        m.ParentEvent(other, guid, dice.randrange(10), dice.randrange(200), 0, sim.count()),
        m.PlayEffect(guid, dice.randrange(0x20), number()),
        m.PickupEvent(guid, 0, sim.count()),
    ]
    sim.tell(dice.choice(messages))


def tour(dats, seed, screen=None, rounds=8, nonsense=0):
    """Run about, jump, point and look. Gives the ScriptedWorld."""
    dice = Random(seed)
    cell, origin = PLACES[seed % len(PLACES)]
    sim = ScriptedWorld(dats).enter(cell, origin, 90)
    furnish(sim, cell, origin, dice)
    for _ in range(rounds):
        for _ in range(nonsense):
            talk_nonsense(sim, cell, origin, dice)
        sim.press(dice.choice([MovementKey.FORWARD, *MovementKey]), 0.3, rate=10)
        sim.world.click(dice.uniform(400, 900), dice.uniform(300, 500), *VIEW)
        sim.world.bracket(*VIEW)
        sim.world.offsets(50)
        sim.world.paperdoll()
        if screen and (camera := sim.world.camera()):
            screen.show(camera, sim.world.actors(), after=0.25)
    return sim
