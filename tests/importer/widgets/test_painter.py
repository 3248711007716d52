"""The rules of drawing, each on a picture small enough to spell out."""

import pytest

from importer.layout import Layouts
from importer.layout.classes import class_name
from importer.records.media import AnimationMedia, JumpMedia, PauseMedia, StateMedia
from importer.records.properties import StringInfo
from importer.widgets import Widget, WidgetFactory, paint, pose
from importer.widgets.factory import WIDGET_CLASSES
from importer.widgets.painter import PaintError
from importer.widgets.text_flow import Span
from tests.support.ui.widgets import BLUE, CHECK, FONT_WITH_HALO, GREEN, HALF, RED, look, part, spelled

DOT = 0, 0, 1, 1


@pytest.fixture
def drawn(make):
    return lambda element, **options: spelled(paint(pose(make(element), **options)))


def test_each_widget_class_names_the_retail_class_of_its_type():
    assert {kind: cls.retail_class for kind, cls in WIDGET_CLASSES.items()} == {
        kind: class_name(kind) for kind in WIDGET_CLASSES
    }


def test_an_unknown_type_still_draws_its_media(make):
    widget = make(part(0x7777, DOT, look(RED)))
    assert (type(widget), widget.retail_class, spelled(paint(widget))) == (Widget, "UIElement", "r")


def test_images_tile_from_the_corner_or_an_offset(drawn):
    assert drawn(part(3, (9, 9, 5, 3), look(CHECK))) == "rgrgr bwbwb rgrgr"
    assert drawn(part(3, (0, 0, 3, 1), look(CHECK, tile_offset_x=-1))) == "grg"
    assert drawn(part(3, (0, 0, 3, 1), look(CHECK, tile_offset={0x54: 0, 0x55: 1}))) == "bwb"
    assert drawn(part(3, (0, 0, 2, 1), None, part(3, (-1, -1, 9, 9), look(CHECK)))) == "wb"


def test_the_lowest_z_level_and_then_the_last_read_is_in_front(drawn):
    children = part(3, DOT, look(RED), z=-1), part(3, (0, 0, 3, 1), look(GREEN)), part(3, (0, 0, 2, 1), look(BLUE))
    assert drawn(part(3, (0, 0, 4, 1), None, *children)) == "rbg."


def test_children_are_clipped_to_every_ancestor(drawn):
    inner = part(3, (0, 0, 9, 1), None, part(3, (0, 0, 9, 1), look(RED)))
    assert drawn(part(3, (0, 0, 4, 1), None, part(3, (1, 0, 2, 1), None, inner))) == ".rr."


@pytest.mark.parametrize(
    ("mode", "on_red", "on_nothing"),
    [(0, (0, 0, 255, 128), 128), (1, (0, 0, 255, 128), 128), (2, (127, 0, 128, 255), 0), (3, (127, 0, 128, 255), 128)],
)
def test_draw_modes(make, mode, on_red, on_nothing):
    image = paint(make(part(3, (0, 0, 2, 1), None, part(3, DOT, look(RED)), part(3, (0, 0, 2, 1), look((HALF, mode))))))
    assert (image.getpixel((0, 0)), image.getpixel((1, 0))[3]) == (on_red, on_nothing)


def test_opacity_applies_only_to_blending(drawn):
    assert drawn(part(3, DOT, look((BLUE, 3), opacity=0.503))) == "h"
    assert drawn(part(3, DOT, look((BLUE, 1), opacity=0.503))) == "b"


def test_erasing_reaches_only_as_far_as_the_nearest_surface(drawn):
    erasers = (
        part(3, DOT, look(erases_background=True)),
        part(3, (1, 0, 1, 1), look(erases_background=True, own_surface=3)),
    )
    assert drawn(part(3, (0, 0, 2, 1), look(RED), *erasers)) == ".r"


def test_drawing_after_the_children(drawn):
    assert drawn(part(3, DOT, look(RED, draws_after_children=True), part(3, DOT, look(BLUE)))) == "r"


def test_hidden_parts_can_be_shown(make):
    widget = make(part(3, DOT, look(RED), part(3, DOT, look(BLUE, hide=True))))
    assert [spelled(paint(widget, show_hidden)) for show_hidden in (False, True)] == ["r", "b"]


def test_a_three_slice_follows_its_parent_and_centring_happens_at_once(drawn):
    slices = (
        part(3, DOT, look(RED), edges=(1, 1, 2, 1)),
        part(3, (1, 0, 1, 1), look(GREEN), edges=(1, 1, 1, 1)),
        part(3, (2, 0, 1, 1), look(BLUE), edges=(2, 1, 1, 1)),
    )
    assert drawn(part(3, (0, 0, 3, 1), None, *slices), size=(6, 2)) == "rggggb rggggb"
    assert drawn(part(3, (0, 0, 6, 1), None, part(3, (0, 0, 3, 1), look(RED), edges=(3, 0, 3, 0)))) == "..rr.."


def test_states(make):
    child = part(3, DOT, None, states={5: look(GREEN)})
    states = {1: look(RED, BLUE), 2: look(), 3: look(0), 5: look(passes=True)}
    widget = make(part(3, (0, 0, 2, 1), look(RED), child, states=states, default_state=1))
    seen = [spelled(paint(widget))]
    for state in 2, 3, 99, 5:
        widget.set_state(state)
        seen.append(spelled(paint(widget)))
    assert seen == ["bb", "bb", "..", "rr", "gr"]


def test_the_base_state_beats_the_default_state_only_at_creation(make):
    widget = make(part(3, DOT, look(hide=False), states={1: look(hide=True), 2: look()}, default_state=1))
    assert widget.visible
    widget.set_state(2)
    widget.set_state(1)
    assert not widget.visible


def test_only_a_button_falls_back_to_normal(drawn):
    states = {1: look(RED), 13: look(BLUE), 7: look(GREEN)}
    assert [drawn(part(kind, DOT, None, states=states)) for kind in (3, 1)] == [".", "r"]
    assert drawn(part(1, DOT, look(ghosted=True), states=states)) == "b"
    assert drawn(part(1, DOT, look(ghosted=True), states=states, default_state=1)) == "r", "as in retail"
    assert drawn(part(3, DOT, None, part(1, DOT, None, states=states)), state=7) == "g"


def test_a_still_picture_stops_at_the_first_wait_and_survives_loops(drawn):
    assert drawn(part(3, DOT, look(RED, PauseMedia(1, 1), BLUE))) == "r"
    assert drawn(part(3, DOT, look(AnimationMedia(1, 1, [GREEN, BLUE]), RED))) == "g"
    assert drawn(part(3, DOT, look(RED, JumpMedia(0), BLUE))) == "r"
    ping_pong = {1: look(RED, StateMedia(2)), 2: look(RED, StateMedia(1))}
    assert drawn(part(3, DOT, None, states=ping_pong, default_state=1)) == "r"


@pytest.mark.parametrize(
    ("direction", "expected"),
    [(1, "rbbb rbbb rbbb"), (2, "rrrr bbbb bbbb"), (3, "bbrr bbrr bbrr"), (4, "bbbb rrrr rrrr")],
)
def test_a_meter_cuts_off_its_fill(drawn, direction, expected):
    fill = part(3, (0, 0, 4, 3), look(RED), id=2)
    assert drawn(part(7, (0, 0, 4, 3), look(BLUE, meter_direction=direction), fill), level=0.4) == expected


def test_a_meter_can_slide_its_fill_or_choose_a_frame(drawn):
    assert drawn(part(7, (0, 0, 5, 1), look(meter_slides=True), part(3, DOT, look(RED), id=2)), level=0.5) == "..r.."
    assert drawn(part(7, DOT, look(meter_uses_frames=True, meter_frames=[RED, GREEN, BLUE])), level=0.3) == "g"


def text(caption, size, **properties):
    return part(12, (0, 0, *size), look(caption=StringInfo(literal=caption), **properties))


def test_glyphs_go_by_their_offsets(drawn):
    assert drawn(text("abj", (6, 3))) == "w..... w.ww.. ...w.."


def test_a_character_that_the_font_lacks(drawn):
    assert drawn(text("Za", (4, 1))) == "..w."
    assert drawn(text("一a", (4, 1))) == "w.w."


@pytest.mark.parametrize(
    ("justification", "across", "down"),
    [(1, "...w...", "...w..."), (2, ".w.....", ".w....."), (4, ".w.....", ".w....."), (3, ".....w.", "....w..")],
)
def test_justification_within_margins(drawn, justification, across, down):
    assert drawn(text("?", (7, 1), justify_x=justification, margin_left=1)) == across
    assert drawn(text("?", (1, 7), justify_y=justification, margin_top=1)).replace(" ", "") == down


def test_lines_wrap_after_spaces_and_are_justified_one_by_one(drawn):
    assert drawn(text("?? ?", (6, 4), justify_x=3)) == "..w.w. ...... ...... ....w."
    assert drawn(text("????", (6, 4))) == "w.w.w. ...... ...... w....."
    assert drawn(text("?? ?", (6, 4), one_line=True)) == "w.w... ...... ...... ......"


def test_the_outline_is_a_whole_pass_under_the_text(drawn):
    assert drawn(text("??", (5, 3), outline=True, margin_left=1, margin_top=1)) == "kkkkk kwkwk kkkkk"
    from_sheet = {"outline": True, "outline_color": 0xFFFF0000, "fonts": [FONT_WITH_HALO], "font_colors": [0xFF0000FF]}
    assert drawn(text("??", (5, 2), margin_left=1, **from_sheet)) == "rbrbr ....."


def test_spans_keep_their_colours_across_a_wrap(make):
    widget = make(text("", (4, 4)))
    widget.show([Span("?"), Span("??", 0xFFFF0000), Span("?", 0xFF00FF00)])
    assert spelled(paint(widget)) == "w.r. .... .... r.g."


def test_text_that_is_too_long_ends_in_the_ellipsis_and_becomes_the_tooltip(make):
    ellipsis = StringInfo(literal="?")
    widget = make(text("aaaa", (6, 2), one_line=True, ellipsis=ellipsis, tooltip_when_truncated=True))
    assert (spelled(paint(widget)), widget.tooltip_text()) == ("w.w.w. w.w...", "aaaa")


def test_missing_art_is_plain_to_see_and_is_listed(make, tiny):
    assert paint(make(part(3, DOT, look(0x06001234)))).getpixel((0, 0)) == (255, 0, 255, 255)
    assert spelled(paint(make(text("a", (1, 1), fonts=[0x40000077])))) == "w"
    assert {0x06001234, 0x40000077} <= tiny.assets.missing.keys()


def test_a_property_of_an_unexpected_kind_is_ignored(drawn):
    assert drawn(text("a", (1, 1), margin_left=[3], fonts=7, font_colors=[1.5], opacity="x")) == "w"


def test_a_huge_element_is_refused_alone_and_clipped_as_a_child(make, drawn):
    huge = part(3, (0, 0, 2**31 - 1, 2**31 - 1), look(RED, own_surface=3))
    assert drawn(part(3, (0, 0, 2, 1), None, huge)) == "rr"
    with pytest.raises(PaintError, match="limit"):
        paint(make(huge))


@pytest.mark.parametrize("source", ["conformance", "sample"])
def test_every_top_level_element_paints_with_no_art_missing(source, request):
    layouts = Layouts(request.getfixturevalue(source))
    factory = WidgetFactory(layouts)
    for layout_id in layouts.ids():
        for element in layouts.resolve(layout_id).elements:
            image = paint(factory.create(element), show_hidden=True)
            assert image.size == (max(element.width, 1), max(element.height, 1))
    assert factory.assets.missing == {}


def test_a_window_holds_its_own_elements_once_and_no_prototypes(factory):
    element = factory.layouts.element(0x21000006)
    assert len(factory.layouts.resolve(0x21000006).elements) > 1
    assert [widget.id for widget in factory.create(element).walk()] == [path[-1] for path, _ in element.walk()]
