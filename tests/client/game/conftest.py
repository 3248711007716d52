import pytest

from tests.support.game import ScriptedGame


@pytest.fixture
def table(sample):
    return ScriptedGame(sample)
