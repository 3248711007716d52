import pytest

from tests.support.sandbox import MemorySandbox, Probe


@pytest.fixture
def box(sample):
    return MemorySandbox(sample)


@pytest.fixture
def lobby(box):
    return Probe(box)


@pytest.fixture
def probe(lobby):
    return lobby.enter()
