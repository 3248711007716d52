import pytest

from tests.support.world.toy_world import RenderTarget, ToyWorld


@pytest.fixture
def toy():
    return ToyWorld()


@pytest.fixture
def screen_of(tmp_path):
    """Makes a Screen for a Toy or for open dats, and closes it afterwards."""
    opened = []

    def make(source, **options):
        if isinstance(source, ToyWorld):
            opened.append(source := source.open(tmp_path))
        opened.append(RenderTarget(source, **options))
        return opened[-1]

    yield make
    for item in reversed(opened):
        item.close()
