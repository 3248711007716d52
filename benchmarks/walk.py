"""The long random walk, judged by a referee that shares no code with collision; and what simulating the world costs.

python -m benchmarks.walk [STEPS]
"""

import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from client.physics.space import Space
from client.world.controls import MovementKey
from importer.sample import open_sample
from importer.scene.coordinates import is_indoors, land_cell
from importer.scene.terrain.landscape import Landscape
from tests.support.world import obstacle_course
from tests.support.world.random_walk import CollisionChecker, starts_in, wander
from tests.support.world.scripted_world import ScriptedWorld, doing

TOWN, DUNGEON = 0xA9B4, 0x019E
CREATURES = 200


def random_walk(name, dats, block, starts, steps):
    space = Space(Landscape(dats))
    referee = CollisionChecker(space.landscape, block)
    starts = starts or starts_in(space.landscape, block)
    share = math.ceil(steps / len(starts))
    journeys = [wander(space, referee, *start, share, seed) for seed, start in enumerate(starts)]
    faults = [fault for journey in journeys for fault in journey.faults]
    cells = {cell for journey in journeys for cell in journey.cells}
    print(
        f"{name}: {share * len(starts):,} steps, {sum(journey.metres for journey in journeys) / 1000:.1f} km, "
        f"{sum(journey.jumps for journey in journeys)} jumps, {len(cells)} cells "
        f"({sum(map(is_indoors, cells))} indoors), {len(faults)} faults"
    )
    for fault in faults[:5]:
        print(" ", fault)
    return len(faults)


def frame_costs(sim, frames):
    """Milliseconds of CPU for each frame's simulation, camera and list of actors, at 60 frames a second."""
    costs = []
    for _ in range(frames):
        began = time.process_time()
        sim.run(1 / 60, rate=60)
        sim.world.camera()
        sim.world.actors()
        costs.append(1000 * (time.process_time() - began))
    return costs


def crowd(dats, walking):
    sim, dice = ScriptedWorld(dats).enter(0xA9B40019, (84.0, 7.1, 94.005)), random.Random(1)
    for number in range(CREATURES):
        x, y = dice.uniform(55, 95), dice.uniform(3, 28)
        guid = sim.creature(0x80000000 + number, land_cell(TOWN, x, y), (x, y, 94.005), dice.uniform(0, 360))
        if number < walking:
            sim.motion(guid, doing(0x05, turn_command=0x0D, turn_speed=0.7))
    sim.world.hold(MovementKey.FORWARD, True)
    sim.world.hold(MovementKey.TURN_RIGHT, True)
    frame_costs(sim, 120)
    print(f"{CREATURES} creatures, {walking} walking: {statistics.mean(frame_costs(sim, 600)):.2f} ms a frame")


def cross_country(dats):
    """Run from a cold start into blocks that have not been loaded, turning aside from whatever is in the way."""
    sim = ScriptedWorld(dats).enter(0xA9B40019, (84.0, 7.1, 94.005), 200, run=800)
    sim.world.hold(MovementKey.FORWARD, True)
    costs, blocks, dice = [], set(), random.Random(2)
    for _ in range(120):
        before = sim.world.position.origin
        costs += frame_costs(sim, 60)
        blocks.add(sim.world.position.cell >> 16)
        if math.dist(before, sim.world.position.origin) < 8:
            sim.world.steer(dice.uniform(60, 300))
    print(
        f"Two minutes' run over {len(blocks)} blocks: {statistics.mean(costs):.2f} ms a frame, worst {max(costs):.1f}"
    )


def main():
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    with open_sample() as dats:
        cross_country(dats)
        for walking in 0, CREATURES // 4, CREATURES:
            crowd(dats, walking)
        faults = random_walk("Town", dats, TOWN, None, steps) + random_walk("Dungeon", dats, DUNGEON, None, steps // 4)
    with tempfile.TemporaryDirectory() as folder, obstacle_course.build_course(Path(folder)) as dats:
        start = land_cell(obstacle_course.BLOCK, 44, 60), (44.0, 60.0, obstacle_course.GROUND)
        faults += random_walk("Junkyard", dats, obstacle_course.BLOCK, [start], steps // 4)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
