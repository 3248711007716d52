"""Everywhere that the town invites a visitor to go can be walked to, by the client's own physics."""

import math

import pytest

from client.physics.space import Space
from client.sandbox.world import catalog
from importer.scene.terrain.landscape import Landscape
from tests.support.world.obstacle_course import go, local, stand

INTO_THE_INN = [(95.5, 36), (104, 36)]
INTO_THE_SHOP = [(96, 26), (132.56, 24), (132.56, 15.6)]
ROUTES = {
    "the bedroom": (catalog.ARRIVAL, [*INTO_THE_INN, (108, 40), (116.6, 40), (116.6, 36), (104, 36)], 97.5),
    "the cellar": (catalog.ARRIVAL, [*INTO_THE_INN, (104.5, 40), (97.3, 40), (97.3, 36), (102, 36)], 90.8),
    "out of the east door": (catalog.ARRIVAL, [*INTO_THE_INN, (108, 36.5), (116, 36), (121, 36)], 94),
    "the shop's loft": (catalog.ARRIVAL, [*INTO_THE_SHOP, (135.5, 15.6), (135.5, 9.7), (132, 9.7)], 97.3),
    "the lower town": (catalog.ARRIVAL, [(94, 30), (94, 120), (70, 125), (70, 131.54), (76, 131.54)], 66),
    "the deep vaults": (catalog.DUNGEON_ARRIVAL, [(20, -40), (20, -30), (60, -30), (60, -40)], -6),
    "round the vaults": (catalog.DUNGEON_ARRIVAL, [(10, -30), (0, -30), (0, -10), (20, -10), (20, -20)], 0),
}


@pytest.fixture(scope="module")
def space(sample):
    return Space(Landscape(sample))


def follow(space, start, waypoints):
    body = stand(space, start.x, start.y, start.z, start.cell)
    for x, y in waypoints:
        here = local(body)
        seconds = round(math.dist(here[:2], (x, y)) / 4 * 30) / 30
        for _ in range(3):  # A slope shortens the stride.
            here = go(space, body, (x - here[0]) / seconds, (y - here[1]) / seconds, seconds)
        assert here[:2] == pytest.approx((x, y), abs=0.2)
    return here[2]


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_can_be_walked_there_and_ends_at_the_right_height(space, name):
    start, waypoints, height = ROUTES[name]
    assert follow(space, start, waypoints) == pytest.approx(height, abs=0.05)


def test_nothing_built_stands_between_the_arrival_point_and_what_a_script_will_make_for(space):
    wanted = catalog.VENDOR, catalog.MONSTER, catalog.SECOND_PLAYER
    wanted += tuple(p for p in catalog.PLACEMENTS if p.weenie in (catalog.PORTAL, catalog.LIFESTONE, catalog.APPLE))
    for placement in wanted:
        _, x, y, _, _ = catalog.ARRIVAL
        body = stand(space, x, y, catalog.ARRIVAL.z, catalog.ARRIVAL.cell)
        end = go(space, body, (placement.place.x - x) / 10, (placement.place.y - y) / 10, 10)
        assert end[:2] == pytest.approx(placement.place[1:3], abs=0.01), placement.weenie.name
