"""Reading a book, letter or sign, and writing on the pages that the player may."""

from client.game.events import BookChanged
from client.panels.controller import Controller, Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button
from importer.widgets.ids import Prop
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.text import Text


class Book(Controller):
    name = "book"
    places = (Page(PANEL_HOST, 0x10000182),)
    watches = (BookChanged,)

    title = Needed(0x1000010F, Text)
    close_button = Needed(0x1000010E, Button)
    page_text = Needed(0x10000111, Text)
    previous = Needed(0x10000114, Button)
    next = Needed(0x10000115, Button)
    page_menu = Needed(0x10000470, Menu)

    def bind(self) -> None:
        books = self.game.books
        self._showing: tuple[int, int] | None = None
        self.on(BookChanged, self._follow_game)
        self.on_click(self.close_button, self.close)
        self.on_click(self.previous, lambda: self._turn_to(books.page - 1))
        self.on_click(self.next, lambda: self._turn_to(books.page + 1))
        self.page_menu.on_choose = lambda item: self._turn_to(item.payload)
        self.page_text.on_blur = self._save

    def _follow_game(self, _: BookChanged) -> None:
        if self.game.books.opened is None:
            self.close()
        elif not self.is_open:
            self.open()

    def closed(self) -> None:
        self.page_text.blur()
        self._showing = None
        self.game.books.close()

    def refresh(self) -> None:
        books = self.game.books
        if (book := books.opened) is None:
            self.close()
            return
        page = book.pages[books.page] if book.pages else None
        self.title.text = self.game.objects.name_of(book.guid)
        if self._showing != (book.guid, books.page):
            self.page_text.blur()
            self._showing = book.guid, books.page
            self.page_text.scroll_to(0)
        if not self.page_text.focussed:
            self.page_text.text = books.text
        writable = page and page.text is not None and (page.ignore_author or page.author == self.game.player_guid)
        self.page_text.set(Prop.EDITABLE, bool(writable))
        self.page_text.set(Prop.MAX_CHARACTERS, book.max_characters)
        self.page_menu.entries = [
            MenuItem(
                f"Page {number} of {len(book.pages)}{f', by {each.author_name}' * bool(each.author_name)}", number - 1
            )
            for number, each in enumerate(book.pages, 1)
        ]
        self.page_menu.choose(self.page_menu.entries[books.page] if page else None)
        self.previous.enabled = books.page > 0
        self.next.enabled = books.page + 1 < len(book.pages) or self._can_add_page()

    def _can_add_page(self) -> bool:
        book = self.game.books.opened
        return book is not None and len(book.pages) < book.max_pages and self.game.inventory.owns(book.guid)

    def _turn_to(self, page: int) -> None:
        self.page_text.blur()
        if not self.game.books.turn_to(page) and self._can_add_page():
            self.game.books.add_page()

    def _save(self) -> None:
        books = self.game.books
        still_open = books.opened and self._showing == (books.opened.guid, books.page)
        if still_open and self.page_text.editable and self.page_text.text != books.text:
            books.write(self.page_text.text)
