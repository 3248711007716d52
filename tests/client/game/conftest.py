import pytest

from tests.support.game import ScriptedGame


@pytest.fixture
def scripted(sample):
    return ScriptedGame(sample)
