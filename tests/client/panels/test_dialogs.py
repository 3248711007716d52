"""Pop-ups and yes-or-no questions."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer, check_golden


@pytest.fixture
def player(sample):
    return ScriptedPanelPlayer(sample)


def test_a_question_comes_before_a_popup_and_each_answer_reaches_the_server(player):
    dialogs = player.panel("dialogs")
    player.scripted.serve(m.Popup("Welcome to Dereth.\n\n" + "Mind the drudges. " * 20))
    player.scripted.serve(m.ConfirmationRequest(m.ConfirmationType.FELLOWSHIP, 7, "Wren"))
    player.frame()
    check_golden("dialog_question", dialogs.box.window.image)
    assert player.perform("toggle_inventory") and player.panel("inventory").is_open
    player.click(dialogs.box.yes)
    assert player.scripted.take() == [m.ConfirmationResponse(m.ConfirmationType.FELLOWSHIP, 7, True)]

    text = dialogs.box.text
    assert text.natural_size(text.width)[1] <= text.height
    check_golden("dialog_message", dialogs.box.window.image)
    window = dialogs.box.window
    player.click(dialogs.box.ok)
    assert dialogs.box is None and window not in player.ui.windows()


def test_enter_never_says_yes_and_escape_says_no(sample):
    player = SandboxPanelPlayer(sample, enter=False)
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    player.click(player.panel("character_select").delete)
    player.perform("open_chat")
    assert player.desktop.is_modal and player.game.login.phase is Phase.CHARACTERS
    player.perform("cancel")
    player.wait(0.3)
    assert not player.desktop.is_modal and player.game.login.characters[0].delete_seconds == 0


def test_a_popup_longer_than_the_screen_keeps_its_button_in_reach(player):
    player.scripted.serve(m.Popup("line\n" * 200))
    player.click(player.panel("dialogs").box.ok)
    assert player.game.dialogs.current is None


def test_a_popup_is_at_most_400_high_and_scrolls_to_its_last_line(player):
    player.scripted.serve(m.Popup("\n".join(f"Rule {number}" for number in range(1, 61))))
    box = player.panel("dialogs").box
    assert box.root.height == 400 and box.text.scroll == [0, 0]
    check_golden("dialog_long", box.window.image)
    player.wheel(box.text, -3)
    assert box.text.scroll[1] > 0
    bar = box.root.children[-1]
    player.drag(bar.thumb, box.ok)
    assert [row.text for _, y, row in box.text.placed_rows(0, box.text.height) if y < box.text.height][-1] == "Rule 60"


def test_without_the_dialog_layout_the_words_go_to_chat_and_the_answer_is_no(conformance):
    player = ScriptedPanelPlayer(conformance)
    player.scripted.serve(m.ConfirmationRequest(m.ConfirmationType.YES_NO, 3, "Give it up?"))
    player.frame()
    assert player.scripted.last_line == "Give it up?"
    assert player.scripted.take() == [m.ConfirmationResponse(m.ConfirmationType.YES_NO, 3, False)]
