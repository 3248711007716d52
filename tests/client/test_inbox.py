"""A burst of new objects is spread over frames, and nothing is lost, reordered or held up for long."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.inbox import Inbox
from client.net import messages as m

GOING, NEWS = m.encode_message(m.DeleteObject(1, 0)), m.encode_message(m.SetState(1, 0, 0, 0))


def running_inbox(messages):
    inbox = Inbox()
    assert not list(inbox.take(0.0, paced=True))
    inbox.add(messages)
    return inbox


def test_only_comings_and_goings_are_rationed_and_only_when_asked():
    inbox = running_inbox([NEWS] * 500 + [GOING] * 100)
    assert list(inbox.take(1 / 60, paced=True)) == [NEWS] * 500 + [GOING] * 4
    assert list(inbox.take(1 / 60, paced=False)) == [GOING] * 96


@pytest.mark.parametrize("frame_rate", [5, 60, 240])
@pytest.mark.parametrize(("burst", "longest"), [(200, 1.0), (20_000, 3.0)])
def test_no_burst_holds_up_what_follows_for_over_three_seconds(frame_rate, burst, longest):
    inbox = running_inbox([GOING] * burst + [NEWS])
    frames = next(frame for frame in count(1) if NEWS in list(inbox.take(frame / frame_rate, paced=True)))
    assert 1 < frames <= longest * frame_rate


@given(st.lists(st.tuples(st.lists(st.sampled_from([GOING, NEWS, b"", b"\xb0\xf7"])), st.floats(0, 0.05))))
def test_everything_comes_out_once_and_in_order(frames):
    inbox, now, sent, taken = running_inbox([]), 0.0, [], []
    for messages, seconds in frames:
        sent += messages
        inbox.add(messages)
        taken += inbox.take(now := now + seconds, paced=True)
    assert [*taken, *inbox.take(now + 3, paced=True)] == sent
