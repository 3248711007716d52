"""Reading and writing books."""

import pytest

from client.net import messages as m
from tests.support.game import PLAYER
from tests.support.ui.panels import ScriptedPanelPlayer


@pytest.fixture
def player(sample):
    return ScriptedPanelPlayer(sample)


def test_a_book_fetches_its_pages_and_gives_way_to_the_inventory_again(player):
    guid = player.scripted.give("A Visitor's Guide")
    inventory = player.open("inventory")
    first = m.Page(author_name="Maud", text="Touch the blue stone before you go adventuring. You will be glad of it.")
    player.scripted.serve(m.BookData(guid, 2, 1000, [first, m.Page()]))
    book = player.panel("book")
    assert book.is_open and not inventory.is_open and not book.previous.enabled and not book.page_text.editable
    player.check_golden("book", "book")

    player.click(book.next)
    assert player.scripted.take() == [m.ReadPage(guid, 1)]
    player.scripted.serve(m.PageData(guid, 1, m.Page(text="The end.")))
    player.frame()
    assert book.page_text.text == "The end." and not book.next.enabled

    player.click(book.page_menu)
    player.click(book.page_menu.popup_list.rows[0])
    assert book.page_text.text == first.text
    player.click(book.close_button)
    assert inventory.is_open and player.game.books.opened is None


def test_writing_is_sent_on_turning_the_page_and_the_last_page_adds_another(player):
    guid = player.scripted.give("Diary")
    player.scripted.serve(m.BookData(guid, 5, 10, [m.Page(PLAYER, text="")]))
    book = player.panel("book")
    player.click(book.page_text)
    player.type("Dear diary, today")
    player.click(book.next)
    assert player.scripted.take() == [m.WritePage(guid, 0, "Dear diary"), m.AddPage(guid)]


def test_writing_is_not_lost_when_another_panel_opens(player):
    guid = player.scripted.give("Diary")
    player.scripted.serve(m.BookData(guid, 5, 100, [m.Page(PLAYER, text="")]))
    player.click(player.panel("book").page_text)
    player.type("Kept")
    player.click(player.panel("toolbar").panel_buttons["inventory"])
    assert player.scripted.take() == [m.WritePage(guid, 0, "Kept")]
