"""Requests and checks that the sandbox tests of several subjects share."""

from client.net import messages as m
from tests.support.sandbox import only

AT_THE_DOOR = m.Position(0xA9B4001A, (95.9, 36.0, 94.0))


def report(position, on_ground=True):
    return m.AutonomousPosition(position, m.Stamps(), on_ground)


def states(messages):
    return [update.state for update in only(messages, m.SetState)]


def arm(probe, mode, *weenies):
    probe.ask(*(m.GetAndWieldItem(probe.guid(weenie), weenie.valid_locations) for weenie in weenies))
    return only(probe.ask(m.ChangeCombatMode(mode)), m.PrivateUpdateInt)[0].value
