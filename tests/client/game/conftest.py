import pytest

from tests.support.game import Table


@pytest.fixture
def table(sample):
    return Table(sample)
