"""The declarations that the sample's layouts are written in.

A class such as `FIELD` makes a complete element. `LayoutSource.add` puts an element at the top level of a layout and
returns it as a base, which is called in the same way and makes a Type-0 element over it::

    NOTICE = LayoutSource(0x21000020, "classic_vitae")
    ROOT = NOTICE.add(
        FIELD(0x100001C1, "RootVitae_Field", (0, 0, 300, 362),
            BASEFONT_16(0x100001C3, "VitaeText", (8, 30, 284, 100), entry="You have died.", edges=STRETCH),
            image=stone()))

Any other keyword is a property (see `properties.BY_KEYWORD`). Pictures, strings and names are written in place;
`assemble` gives them their ids and records.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL.Image import Image

Rect = tuple[int | None, int | None, int | None, int | None]
Edges = tuple[int, int, int, int]
Box = tuple[int, int, int, int]
"""A `Rect` with nothing inherited."""
Named = tuple[int, str]
"""An element's id and name."""
Keywords = dict[str, Any]
"""Keyword arguments for an element, to be passed with `**`."""

FREE: Edges = (0, 0, 0, 0)
STRETCH: Edges = (1, 1, 1, 1)
CENTRED: Edges = (3, 3, 3, 3)
TOP_LEFT: Edges = (1, 1, 2, 2)
TOP_RIGHT: Edges = (2, 1, 1, 2)
BOTTOM_LEFT: Edges = (1, 2, 2, 1)
BOTTOM_RIGHT: Edges = (2, 2, 1, 1)
ALONG_TOP: Edges = (1, 1, 1, 2)
ALONG_BOTTOM: Edges = (1, 2, 1, 1)
ALONG_LEFT: Edges = (1, 1, 2, 1)
ALONG_RIGHT: Edges = (2, 1, 1, 1)
TOP_CENTRE: Edges = (3, 1, 3, 2)
BOTTOM_CENTRE: Edges = (3, 2, 3, 1)
SCREEN = (0, 0, 800, 600)

CENTRE, LEFT, RIGHT, TOP, BOTTOM = 1, 2, 3, 4, 5
COPY, BLEND = 1, 3
OWN_SURFACE = 3
GAME_STRINGS, LOGIN_STRINGS = 0x23000001, 0x23000002


class Art(NamedTuple):
    """An image with retail's id. A bare `Image` gets an id of ours, and blends if it has any transparency."""

    id: int
    picture: Image
    draw_mode: int = COPY


class Caption(NamedTuple):
    """A string with retail's key. A bare `str` is keyed by a hash of its text."""

    key: int
    text: str
    table: int = GAME_STRINGS


@dataclass(frozen=True, slots=True)
class StateSource:
    """One state's media and properties."""

    image: Art | Image | None = None
    properties: Mapping[str, Any] = field(default_factory=dict)
    passes: bool = False
    cursor: Art | None = None
    seconds: float | None = None
    """The seconds after which the image is cleared."""
    hit_mask: Image | None = None


def style(image: Art | Image | None = None, passes: bool = False, **properties: Any) -> StateSource:
    return StateSource(image, properties, passes)


States = Mapping[str, StateSource | Art | Image | None]
PASS = style(passes=True)
"""A state whose only effect is PassToChildren."""


def passing(*names: str) -> dict[str, StateSource]:
    return dict.fromkeys(names, PASS)


@dataclass(frozen=True, slots=True)
class ElementSource:
    id: int
    name: str
    base: "Base"
    rect: Rect
    z: int | None
    edges: Edges
    order: int | None
    default: str | None
    base_state: StateSource
    states: States
    children: "tuple[ElementSource, ...]"


class Base(NamedTuple):
    """A class, or a base element, to make elements from."""

    type: int
    layout: int = 0
    element: int = 0

    def __call__(
        self,
        element_id: int,
        name: str,
        rect: Rect = (None, None, None, None),
        *children: ElementSource,
        image: Art | Image | None = None,
        states: States | None = None,
        default: str | None = None,
        edges: Edges = FREE,
        z: int | None = None,
        order: int | None = None,
        passes: bool = False,
        cursor: Art | None = None,
        hit_mask: Image | None = None,
        **properties: Any,
    ) -> ElementSource:
        """Children are read, and so drawn, in the order given unless `order` says otherwise. The lowest `z` is in
        front. A `None` in `rect` is inherited; `edges` and `default` never are."""
        base_state = StateSource(image, properties, passes, cursor, hit_mask=hit_mask)
        return ElementSource(element_id, name, self, rect, z, edges, order, default, base_state, states or {}, children)


OVERRIDE = Base(0)
"""Changes a child of the parent's base, matched by id."""
BUTTON, DRAGBAR, FIELD, LIST_BOX, MENU, METER, PANEL, RESIZEBAR = map(Base, (1, 2, 3, 5, 6, 7, 8, 9))
SCROLLBAR, TEXT, VIEWPORT, GROUP_BOX = map(Base, (11, 12, 13, 17))


def game_class(number: int) -> Base:
    """One of the game's own classes, such as 0x23 for gmInventoryUI."""
    return Base(0x10000000 + number)


@dataclass(slots=True)
class LayoutSource:
    id: int
    name: str = ""
    elements: list[ElementSource] = field(default_factory=list)

    def add(self, element: ElementSource) -> Base:
        self.elements.append(element)
        return Base(0, self.id, element.id)


def row_templates(*rows: Base) -> list[dict[str, int]]:
    """The value of a list box's `entry_templates`."""
    return [{"entry_template_layout": row.layout, "entry_template_element": row.element} for row in rows]


def selectable_rows(*rows: Base) -> Keywords:
    """The properties of a list box that highlights the row that is clicked. It names no states for that."""
    return {"entry_templates": row_templates(*rows), "click_select": True, "selected_item_state_change": True}


def tab_pages(*tabs_and_pages: tuple[int, int], omit_closed: bool = False) -> list[dict[str, int]]:
    """The value of a panel's `pages`, from each tab's and page's id. The first is open.

    Some of retail's panels store `page_open` for that page only, which `omit_closed` reproduces.
    """
    return [
        {"tab_element": tab, "page_element": page} | ({} if index and omit_closed else {"page_open": index == 0})
        for index, (tab, page) in enumerate(tabs_and_pages)
    ]


def toggled_by(action: int) -> Keywords:
    """The properties of an element that an input action shows and hides."""
    return {"visibility_toggle_input_action": action, "visibility_toggle_toggle_type": 1}
