"""The text of each WeenieError, and whether the player sees it."""

import pytest

from client.game.events import Notice
from client.net import messages as m
from tests.support.game import ScriptedGame


def test_every_code_that_ace_knows_has_text():
    codes = m.name_table("WeenieError")
    assert len(codes) == 480
    assert all("reports code" not in m.describe_error(code) for code in codes)
    assert all("server reports" not in m.describe_error(code) for code in codes if m.is_shown(code))
    assert m.describe_error(4) == "The server reports SegV 0x0004."


def test_text_sent_with_a_code_is_shown():
    with_text = [code for code, name in m.name_table("WeenieError").items() if "_" in name]  # ACE's mark for the text.
    with_text = set(with_text) - {0x523, 0x54E, 0x54F}  # In these it is punctuation.
    assert [code for code in with_text if "{0}" not in m.describe_error(code, "{0}")] == []
    assert m.describe_error(0x7777, "{0}") == "The server reports code 0x7777: {0}"


@pytest.mark.parametrize(
    ("message", "text", "shown"),
    [
        (m.ItemRefused(5, 0x2A), "That is more than you can carry.", True),
        (m.WeenieError(0x404), "Your spell's projectile failed to launch.", True),
        (m.WeenieErrorWithString(0x562, "Wren"), "Wren is a friend already.", True),
        (m.WeenieError(0x451), "The trade is closed.", False),
        (m.UseDone(0x436), "The crafting failed.", False),
        (m.ItemRefused(5, 0x3F0), "That cannot be worn or wielded there.", True),
    ],
)
def test_the_transcript_has_only_what_retail_shows_and_scripts_hear_all(sample, message, text, shown):
    scripted, notices = ScriptedGame(sample), []
    scripted.game.on(Notice, notices.append)
    scripted.serve(message)
    assert [notice.text for notice in notices] == [text]
    assert (text in [line.text for line in scripted.game.chat.lines]) == shown
