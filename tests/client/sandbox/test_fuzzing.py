import random
from dataclasses import fields

import pytest

from client.net import messages as m
from client.sandbox.routing import WORLD_HANDLERS
from client.sandbox.world import amenities, catalog
from tests.support.sandbox import MemorySandbox, Probe

HEAL, STRENGTH, BOLT = (spell.id for spell in catalog.SPELLS)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_requests_leaves_the_world_consistent(sample, seed):
    rng = random.Random(seed)
    probe = Probe(MemorySandbox(sample, seed=seed)).enter()
    world = probe.box.world

    def guid():
        mine = [probe.me, *probe.me.belongings()]
        return rng.choice(rng.choice([mine, [probe.me], list(world.entities.values())])).guid

    makers = dict.fromkeys(("guid", "target", "container", "receiver", "vendor", "partner"), guid) | {
        "items": lambda: [guid() for _ in range(rng.randrange(20))],
        "slumlord": lambda: amenities.SLUMLORD.guid,
        "board": lambda: amenities.CHESS_BOARD.guid,
        **dict.fromkeys(("start", "end"), lambda: m.ChessSquare(rng.randrange(9), rng.randrange(9))),
        "location": lambda: 1 << rng.randrange(26),
        "lots": lambda: [m.Lot(rng.randrange(3), guid())],
        **dict.fromkeys(("own_items", "partner_items"), list),
        "spell": lambda: rng.choice([HEAL, STRENGTH, BOLT]),
        "text": lambda: rng.choice(["invite", "swear", "@tele", "@heal"]),
        "shortcut": lambda: m.Shortcut(1, guid()),
        **dict.fromkeys(("name", "target_name", "reason", "title", "complaint"), lambda: "Wren"),
    }
    unsuited = m.LogOff, m.MoveToState, m.AutonomousPosition, m.Jump
    kinds = [kind for kind in WORLD_HANDLERS if kind not in unsuited]
    for _ in range(1200):
        kind = rng.choice(kinds)
        if kind is m.SaveOptions:
            message = m.SaveOptions(options1=rng.getrandbits(32), window_layout=rng.randbytes(4 * rng.randrange(9)))
        else:
            message = kind(*(makers.get(field.name, lambda: rng.randrange(9))() for field in fields(kind)))
        if kind is m.SetTitle:
            message.title = rng.randrange(2000)
        if rng.random() < 0.5 and not probe.me.busy:
            probe.stand_by(getattr(message, "target", 0) or guid(), north=-0.4)
        probe.ask(message, m.LoginComplete(), seconds=rng.choice([0.05, 0.05, 0.5]))
    held = [item for entity in world.entities.values() for item in (*entity.contents, *entity.worn)]
    assert len(held) == len(set(held)) == sum(entity.holder is not None for entity in world.entities.values())
    assert all(entity.amount > 0 and bool(entity.holder) != bool(entity.position) for entity in world.entities.values())
    assert probe.me.sheet.ints[m.IntProperty.BURDEN] == probe.me.burden
