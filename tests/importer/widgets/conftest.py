from functools import partial

import pytest

from importer.layout import Layouts
from importer.widgets import WidgetFactory
from importer.widgets.desktop import Desktop
from importer.widgets.window import WindowLevel
from tests.support.ui.pointing import InputDriver
from tests.support.ui.widgets import build, tiny_factory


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


@pytest.fixture
def show_widget():
    def on_a_desktop(widget, **options):
        desktop = Desktop(widget.factory, **options)
        desktop.add_in_place(widget, WindowLevel.NORMAL)
        return widget, InputDriver(desktop)

    return on_a_desktop


@pytest.fixture
def show(make, show_widget):
    return lambda element, **options: show_widget(make(element), **options)
