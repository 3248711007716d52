"""The data in the inspector's page. tests/acdream_cli/test_inspect.py tries the page in a browser."""

from importer.inspector import contents, inspector_page, untouched
from importer.layout import Layouts
from importer.widgets import WidgetFactory


def test_states_are_charged_for_what_is_drawn_and_those_past_the_limit_are_reported(sample, monkeypatch):
    layouts = Layouts(sample)
    root = layouts.resolve(0x21000024).root()
    state_count = len({state for _, part in root.walk() for state in part.states})
    area = contents.painted_area(contents.WidgetFactory(layouts).create(root), show_hidden=False)
    for pictures, is_whole in (state_count + 2, True), (2, False):
        monkeypatch.setattr(contents, "MAX_PAINTED_AREA", pictures * area)
        page = contents.PageContents(layouts)
        [window] = page.windows([root])
        assert (len(window["states"]) == state_count, not page.problems) == (is_whole, is_whole)


def test_leaving_out_parts_that_a_state_cannot_reach_changes_nothing(sample, monkeypatch):
    layouts = Layouts(sample)
    layout = layouts.resolve(0x21000023)
    monkeypatch.setattr(untouched, "_FEWEST_WIDGETS", 2)
    parts = untouched.Parts(WidgetFactory(layouts).create(layout.root()))
    states = {state for _, element in layout.root().walk() for state in element.states}
    assert {part.visible for state in states for part in untouched.Untouched(parts, state).parts} == {True, False}
    quick = inspector_page(layouts, layout)
    monkeypatch.setattr(untouched, "_FEWEST_WIDGETS", 1 << 30)
    assert quick == inspector_page(layouts, layout)
