"""Panel: pages, one of which shows at a time, each with a tab."""

from collections.abc import Callable
from functools import partial

from importer.widgets.events import Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.widget import Widget


class Panel(Widget):
    retail_class = "UIElement_Panel"

    on_page: Callable[[int], None] | None = None
    """Hears the element id of the page that the user opens."""
    open_page: int | None = None

    def start(self) -> None:
        super().start()
        pages = self.get(Prop.PAGES, ())
        for page in pages:
            if tab := self.find(page.get(Prop.PAGE_TAB, 0)):
                tab.on_press = partial(self._tab_pressed, page.get(Prop.PAGE_ELEMENT, 0))
        if pages:
            first = next((page for page in pages if page.get(Prop.PAGE_OPEN)), pages[0])
            self.show_page(first.get(Prop.PAGE_ELEMENT, 0))

    def show_page(self, page_id: int) -> None:
        self.open_page = page_id
        for page in self.get(Prop.PAGES, ()):
            is_open = page.get(Prop.PAGE_ELEMENT) == page_id
            if contents := self.find(page.get(Prop.PAGE_ELEMENT, 0)):
                contents.visible = is_open
            if tab := self.find(page.get(Prop.PAGE_TAB, 0)):
                tab.set_state(State.OPEN if is_open else State.CLOSED)

    def _tab_pressed(self, page_id: int, pointer: Pointer) -> None:
        if pointer.button == "left" and page_id != self.open_page:
            self.show_page(page_id)
            if self.on_page:
                self.on_page(page_id)


class SlumlordPanel(Panel):
    """The one game class whose own element holds tabs and pages."""

    retail_class = "gmSlumlordUI"
