import pytest

from tests.support.scenes import Screen, Toy


@pytest.fixture
def toy():
    return Toy()


@pytest.fixture
def screen_of(tmp_path):
    """Makes a Screen for a Toy or for open dats, and closes it afterwards."""
    opened = []

    def make(source, **options):
        if isinstance(source, Toy):
            opened.append(source := source.open(tmp_path))
        opened.append(Screen(source, **options))
        return opened[-1]

    yield make
    for item in reversed(opened):
        item.close()
