from client.net import messages as m


def test_a_books_pages_are_fetched_as_they_are_turned_to(scripted):
    books = scripted.game.books
    scripted.serve(m.BookData(9, 2, 100, [m.Page(text="One"), m.Page()]))
    assert (books.text, books.turn_to(1), books.turn_to(2), books.text) == ("One", True, False, "")
    assert scripted.take() == [m.ReadPage(9, 1)]
    scripted.serve(m.PageData(9, 1, m.Page(text="Two")))
    assert books.text == "Two"


def test_a_book_is_read_again_once_a_page_is_deleted(scripted):
    books = scripted.game.books
    scripted.serve(m.BookData(9, 2, 100, [m.Page(text="One"), m.Page(text="Two")]))
    assert books.turn_to(1) and books.delete_page()
    scripted.serve(m.PageDeleted(9, 1, True), m.BookData(9, 2, 100, [m.Page(text="One")]))
    assert (scripted.take(), books.text) == ([m.DeletePage(9, 1), m.ReadBook(9)], "One")
