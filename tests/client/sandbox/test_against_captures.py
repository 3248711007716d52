"""The sandbox's answers beside those of real ACE servers."""

import json

import pytest

from client.capture.reader import Capture
from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.net.captures import capture_path
from tests.support.sandbox import only

ITEM_NEWS = (
    m.PublicUpdateGuid | m.PublicUpdateInt | m.ItemWielded | m.ItemContained | m.ObjDescEvent | m.PickupEvent | m.Sound
)


def outline(messages):
    """For each queue, the kinds of news about an item, with the property set and whether to zero."""
    news = [message for message in messages if isinstance(message, ITEM_NEWS)]
    news.sort(key=lambda message: message.queue)
    return [(type(n), getattr(n, "key", None), getattr(n, "value", None) == 0, getattr(n, "sound", None)) for n in news]


def test_wielding_and_unwielding(probe):
    answers = []
    for found in Capture(capture_path("asheron-rs/wield_unwield.pcap")).messages():
        message = m.decode_message(found.data, from_client=found.carrier.from_client)
        if isinstance(message, m.GetAndWieldItem | m.PutItemInContainer):
            answers.append((type(message), []))
        elif answers and not found.carrier.from_client:
            answers[-1][1].append(message)
    helm = probe.guid(catalog.HELM)
    for request in m.GetAndWieldItem(helm, 1), m.PutItemInContainer(helm, probe.me.guid):
        real = [outline(messages) for kind, messages in answers if kind is type(request)]
        assert real.count(outline(probe.ask(request))) > len(real) / 2


@pytest.fixture
def real():
    lines = capture_path("holtburger/server_messages.jsonl").read_text(encoding="utf-8").splitlines()
    return [m.decode_message(bytes.fromhex(json.loads(line)["hex"])) for line in lines]


def test_a_shut_door(real, probe):
    def door(messages):
        doors = (found for found in only(messages, m.CreateObject) if found.game.object_flags & m.ObjectFlag.DOOR)
        shut = next(found for found in doors if found.physics.state == 0x10008)
        return shut.physics.motion, shut.physics.placement, shut.game.object_flags, shut.game.use_radius

    assert door(probe.heard) == door(real)


def test_an_order_to_walk(real, probe):
    def terms(motion):
        return motion.params & ~0x10, motion.stance, motion.fail_distance, motion.speed, motion.walk_run_threshold

    (ours,) = probe.ask(m.Use(catalog.INN_DOOR.guid))
    orders = [update.motion for update in only(real, m.UpdateMotion) if update.motion.movement_type == 6]
    assert terms(ours.motion) in map(terms, orders)
