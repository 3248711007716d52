"""The book, letter or sign that is open. Using one opens it."""

from client.game.chat.chat import to_ascii
from client.game.events import BookChanged, ObjectRemoved
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Books(Subsystem):
    def reset(self) -> None:
        self.opened: m.BookData | None = None
        self.page = 0

    @property
    def text(self) -> str:
        """What the page that is turned to says, once that has arrived."""
        pages = self.opened.pages if self.opened else []
        return (pages[self.page].text or "") if self.page < len(pages) else ""

    def turn_to(self, page: int) -> bool:
        if self.opened is None or not 0 <= page < len(self.opened.pages):
            return False
        self.page = page
        if self.opened.pages[page].text is None:
            self.bus.send(m.ReadPage(self.opened.guid, page))
        self.bus.publish(BookChanged())
        return True

    def write(self, text: str) -> bool:
        """Replace the text of the page that is turned to."""
        if self.opened is None or self.page >= len(self.opened.pages):
            return False
        if len(text) > self.opened.max_characters:
            return self.bus.refuse(f"A page holds {self.opened.max_characters:,} characters.")
        return self.bus.send(m.WritePage(self.opened.guid, self.page, to_ascii(text)))

    def add_page(self) -> bool:
        return self.opened is not None and self.bus.send(m.AddPage(self.opened.guid))

    def delete_page(self) -> bool:
        return self.opened is not None and self.bus.send(m.DeletePage(self.opened.guid, self.page))

    def close(self) -> None:
        self.reset()
        self.bus.publish(BookChanged())

    @handles(m.BookData)
    def _on_book(self, message: m.BookData) -> None:
        same = self.opened is not None and self.opened.guid == message.guid
        self.opened, self.page = message, max(0, min(self.page * same, len(message.pages) - 1))
        if not self.turn_to(self.page):
            self.bus.publish(BookChanged())

    @handles(m.PageData)
    def _on_page(self, message: m.PageData) -> None:
        if self.opened and self.opened.guid == message.guid and 0 <= message.index < len(self.opened.pages):
            self.opened.pages[message.index] = message.page
            self.bus.publish(BookChanged())

    @handles(m.PageWritten, m.PageAdded, m.PageDeleted)
    def _on_edited(self, message: m.PageWritten | m.PageAdded | m.PageDeleted) -> None:
        if not message.success:
            self.bus.refuse("You cannot change that book.")
        elif self.opened and self.opened.guid == message.guid:
            self.page = message.index
            self.bus.send(m.ReadBook(message.guid))

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        if self.opened and self.opened.guid == event.thing.guid:
            self.close()
