"""Examining, dialogs and books, by pointer and key."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.panels.appraisal.creature_description import armor_facts
from client.sandbox.world import catalog
from tests.support.game import PLAYER
from tests.support.panels import SandboxPlayer, TablePlayer, check_golden

TEXT = m.StringProperty


@pytest.fixture
def player(sample):
    return TablePlayer(sample)


def rows(list_box):
    return {row.find(0x1000012A).text: row.find(0x1000012B) for row in list_box.rows}


def examine(player, guid, **answer):
    player.game.select(guid)
    player.perform("examine_selected")
    player.table.serve(m.Appraisal(guid, **answer))
    player.table.take()
    return player.panel("examine")


def test_a_right_click_examines_and_the_window_follows_the_selection(sample):
    player = SandboxPlayer(sample)
    grid, window = player.open("inventory").grid, player.panel("examine")
    player.click(player.cell_of(grid, "Iron Helm"), "right")
    assert (window.title.text, window.description.text) == ("Iron Helm", "Examining...")
    player.until(lambda: "Armor level: 100" in window.description.text)
    player.check_golden("examine_item", "examine")

    player.game.select(catalog.MONSTER.guid)
    player.until(lambda: window.creature_side.showing and window.level.text == "4")
    assert not window.item_side.showing
    assert rows(window.stats)["Health"].text == "20/20 (100%)"
    player.check_golden("examine_creature", "examine")

    player.click(window.close_button)
    asked = len(player.box.sent(m.IdentifyObject))
    player.click(player.cell_of(grid, "Plain Sword"))
    player.wait(0.2)
    assert not window.is_open and len(player.box.sent(m.IdentifyObject)) == asked


def test_an_answer_that_comes_after_the_window_was_closed_does_not_reopen_it(player):
    guid = player.table.give("Stone")
    player.game.select(guid)
    player.perform("examine_selected")
    player.perform("cancel")
    player.table.serve(m.Appraisal(guid))
    assert not player.panel("examine").is_open


def test_a_failed_appraisal_shows_only_the_share_of_health(player):
    guid = player.table.create("Tusker", item_type=0x10)
    window = examine(player, guid, success=False, creature=m.CreatureProfile(30, 120))
    shown = {label: value.text for label, value in rows(window.stats).items()}
    assert shown.pop("Health") == "25%"
    assert set(shown.values()) == {"???"}


def test_a_player_shows_heritage_armour_and_enchanted_figures(player):
    guid = player.table.create("Wren", item_type=0x10, object_flags=m.ObjectFlag.PLAYER)
    stats = m.CreatureStats(10, 20, 30, 40, 50, 60, 7, 8, 70, 80)
    quickness, coordination = 0x4, 0x8
    profile = m.CreatureProfile(5, 10, stats, m.Highlights(quickness | coordination, quickness))
    ints = {m.IntProperty.GENDER: 2, m.IntProperty.HERITAGE: 1}
    window = examine(player, guid, ints=ints, creature=profile, armor_levels=list(range(9)))
    shown = rows(window.stats)
    assert (shown["Quickness"].text, shown["Coordination"].text) == ("30", "40")
    assert len({shown[name].color for name in ("Strength", "Quickness", "Coordination")}) == 3
    assert window.root.find(0x10000150).text.startswith("Female ")
    assert rows(window.extras)["Thigh/Shin/Foot"].text == "AL: 6/7/8"


def test_armour_that_cannot_be_enchanted_is_starred():
    assert armor_facts(m.Appraisal(1, armor_levels=[10_099, *[0] * 8]))[0].value == "AL: *100/0/0"


@pytest.mark.parametrize(("scribe", "writable"), [("", True), ("Tester", True), ("Somebody", False)])
def test_only_an_unsigned_or_own_inscription_can_be_changed(player, scribe, writable):
    guid = player.table.give("Sword", object_flags=m.ObjectFlag.INSCRIBABLE)
    window = examine(player, guid, strings={TEXT.SCRIBE: scribe})
    player.click(window.inscription)
    player.type("Mine")
    player.click(window.close_button)
    assert (m.SetInscription(guid, "Mine") in player.table.take()) == writable


def test_a_question_comes_before_a_popup_and_each_answer_reaches_the_server(player):
    dialogs = player.panel("dialogs")
    player.table.serve(m.Popup("Welcome to Dereth.\n\n" + "Mind the drudges. " * 20))
    player.table.serve(m.ConfirmationRequest(m.ConfirmationType.FELLOWSHIP, 7, "Wren"))
    player.frame()
    check_golden("dialog_question", dialogs.box.window.image)
    assert player.perform("toggle_inventory") and player.panel("inventory").is_open
    player.click(dialogs.box.yes)
    assert player.table.take() == [m.ConfirmationResponse(m.ConfirmationType.FELLOWSHIP, 7, True)]

    text = dialogs.box.text
    assert text.natural_size(text.width)[1] <= text.height
    check_golden("dialog_message", dialogs.box.window.image)
    window = dialogs.box.window
    player.click(dialogs.box.ok)
    assert dialogs.box is None and window not in player.ui.windows()


def test_enter_never_says_yes_and_escape_says_no(sample):
    player = SandboxPlayer(sample, enter=False)
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    player.click(player.panel("character_select").delete)
    player.perform("open_chat")
    assert player.desktop.is_modal and player.game.login.phase is Phase.CHARACTERS
    player.perform("cancel")
    player.wait(0.3)
    assert not player.desktop.is_modal and player.game.login.characters[0].delete_seconds == 0


def test_a_popup_longer_than_the_screen_keeps_its_button_in_reach(player):
    player.table.serve(m.Popup("line\n" * 200))
    player.click(player.panel("dialogs").box.ok)
    assert player.game.dialogs.current is None


def test_a_book_fetches_its_pages_and_gives_way_to_the_inventory_again(player):
    guid = player.table.give("A Visitor's Guide")
    inventory = player.open("inventory")
    first = m.Page(author_name="Maud", text="Touch the blue stone before you go adventuring. You will be glad of it.")
    player.table.serve(m.BookData(guid, 2, 1000, [first, m.Page()]))
    book = player.panel("book")
    assert book.is_open and not inventory.is_open and not book.previous.enabled and not book.page_text.editable
    player.check_golden("book", "book")

    player.click(book.next)
    assert player.table.take() == [m.ReadPage(guid, 1)]
    player.table.serve(m.PageData(guid, 1, m.Page(text="The end.")))
    player.frame()
    assert book.page_text.text == "The end." and not book.next.enabled

    player.click(book.page_menu)
    player.click(book.page_menu.popup_list.rows[0])
    assert book.page_text.text == first.text
    player.click(book.close_button)
    assert inventory.is_open and player.game.books.opened is None


def test_writing_is_sent_on_turning_the_page_and_the_last_page_adds_another(player):
    guid = player.table.give("Diary")
    player.table.serve(m.BookData(guid, 5, 10, [m.Page(PLAYER, text="")]))
    book = player.panel("book")
    player.click(book.page_text)
    player.type("Dear diary, today")
    player.click(book.next)
    assert player.table.take() == [m.WritePage(guid, 0, "Dear diary"), m.AddPage(guid)]


def test_writing_is_not_lost_when_another_panel_opens(player):
    guid = player.table.give("Diary")
    player.table.serve(m.BookData(guid, 5, 100, [m.Page(PLAYER, text="")]))
    player.click(player.panel("book").page_text)
    player.type("Kept")
    player.click(player.panel("toolbar").panel_buttons["inventory"])
    assert player.table.take() == [m.WritePage(guid, 0, "Kept")]


def test_without_the_dialog_layout_the_words_go_to_chat_and_the_answer_is_no(conformance):
    player = TablePlayer(conformance)
    player.table.serve(m.ConfirmationRequest(m.ConfirmationType.YES_NO, 3, "Give it up?"))
    player.frame()
    assert player.table.last_line == "Give it up?"
    assert player.table.take() == [m.ConfirmationResponse(m.ConfirmationType.YES_NO, 3, False)]
