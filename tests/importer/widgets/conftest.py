from functools import partial

import pytest

from importer.layout import Layouts
from importer.widgets import WidgetFactory
from tests.support.widgets import build, tiny_factory


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    factory = tiny_factory(tmp_path_factory.mktemp("dats"))
    yield factory
    factory.layouts.dats.close()


@pytest.fixture(scope="module")
def make(tiny):
    return partial(build, tiny)


@pytest.fixture(scope="module")
def factory(sample):
    return WidgetFactory(Layouts(sample))
