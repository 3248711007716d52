"""The chat window, on both of its layouts."""

import pytest

from client.net import messages as m
from client.panels.chat.channels import color_of
from client.panels.chat.chat import ChatPanel
from importer.widgets.events import Key
from tests.support.game import PLAYER
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

FRIEND = 0x50000002


class DockedChat(ChatPanel):
    places = ChatPanel.places[1:]


@pytest.fixture(params=[ChatPanel, DockedChat])
def player(sample, request):
    return ScriptedPanelPlayer(sample, controllers=[request.param])


def menu_row(player, label):
    menu = player.panel("chat").menu
    player.click(menu)
    return menu.popup_list.rows[[entry.label for entry in menu.entries].index(label)]


def test_a_line_goes_to_the_server_and_comes_back_in_the_transcript(sample):
    player = SandboxPanelPlayer(sample)
    player.say("well met")
    player.wait(0.5)
    assert player.box.sent(m.Talk) == [m.Talk("well met")]
    assert player.panel("chat").transcript.text.endswith('You say, "well met"')
    player.click(menu_row(player, "Tell to General Chat"))
    player.say("anyone there?")
    player.wait(0.5)
    assert player.panel("chat").caption.text == "Gen"
    assert player.panel("chat").transcript.text.endswith('[General] You say, "anyone there?"')


def test_enter_and_the_send_button_submit_and_give_the_keys_back(player):
    chat = player.panel("chat")
    player.say("one")
    player.click(chat.entry)
    player.type("two" + "o" * 300)
    player.click(chat.send)
    player.say("   ")
    assert player.scripted.take() == [m.Talk("one"), m.Talk("two" + "o" * 252)]
    assert (chat.entry.text, player.key("w")) == ("", False)
    player.perform("open_chat")
    assert player.key("w")
    player.key("up")
    player.key("up")
    assert chat.entry.text.startswith("two")


def test_escape_discards_the_line_and_a_click_elsewhere_keeps_it(player):
    for leave, said in (lambda: player.key("escape"), "def"), (lambda: player.click((400, 200)), "abcdef"):
        player.perform("open_chat")
        player.type("abc")
        leave()
        player.say("def")
        assert player.scripted.take() == [m.Talk(said)]


def test_the_key_that_opens_a_command_is_typed_once(player):
    player.ui.perform("open_command")
    player.ui.type_text("/")
    player.type("e waves")
    player.key("enter")
    assert player.scripted.take() == [m.Emote("waves")]


def test_a_character_that_follows_the_opening_key_within_one_frame_is_kept(player):
    player.ui.perform("open_chat")
    player.desktop.key_down(Key("h"))
    player.ui.type_text("h")
    assert player.panel("chat").entry.text == "h"


def test_replying(player):
    player.scripted.serve(m.HearTell("hi", "Old Friend", FRIEND, PLAYER, m.ChatType.TELL))
    player.perform("reply")
    player.type("hello, you")
    player.key("enter")
    assert player.scripted.take() == [m.Tell("hello, you", "Old Friend")]


@pytest.mark.parametrize(("sender", "entry"), [(FRIEND, "/tell Old Friend, "), (0x80000001, ""), (PLAYER, "")])
def test_a_click_on_another_players_name_starts_a_tell(player, sender, entry):
    chat = player.panel("chat")
    player.scripted.serve(m.HearTell("hi", "Old Friend", sender, PLAYER, m.ChatType.TELL))
    (left, top, _, _), (x, y) = chat.transcript.screen_rect, chat.transcript.point_of(4)
    player.click((left + x, top + y + 4))
    assert (chat.entry.text, chat.entry.focussed) == (entry, bool(entry))


def test_the_menu_has_fourteen_entries_and_greys_those_that_are_unavailable(player):
    chat = player.panel("chat")
    player.click(menu_row(player, "Tell to Fellows"))
    assert len(chat.menu.entries) == 14
    assert [entry.label for entry in chat.menu.entries if entry.enabled] == ["Chat to All"]
    assert player.key("escape")
    player.say("aloud")
    assert player.scripted.take() == [m.Talk("aloud")]


def test_telling_the_selection_never_falls_back_to_speaking_aloud(player):
    player.scripted.create("Friend", FRIEND, item_type=m.ItemType.CREATURE, object_flags=m.ObjectFlag.PLAYER)
    player.game.select(FRIEND)
    player.click(menu_row(player, "Tell to Friend"))
    player.game.select(None)
    player.scripted.take()
    player.say("a secret")
    player.scripted.serve(m.DeleteObject(FRIEND, 0))
    player.say("another")
    assert player.scripted.take() == [m.TellById("a secret", FRIEND)]
    assert "no longer available" in player.scripted.last_line


def test_maximising_grows_upwards_and_goes_back(player):
    chat = player.panel("chat")
    rect, arrow = chat.root.rect, chat.maximise.image
    player.click(chat.maximise)
    assert (chat.root.rect, chat.maximise.image != arrow) == ((0, max(rect[1] - 200, 0), rect[2], 300), True)
    player.click(chat.maximise)
    assert (chat.root.rect, chat.maximise.image) == (rect, arrow)
    player.click(chat.maximise)
    player.ui.resize((800, 601))
    player.frame()
    assert (chat.root.height, chat.maximise.image) == (rect[3], arrow)


def test_a_line_that_arrives_out_of_view_is_marked(player):
    chat = player.panel("chat")
    for number in range(30):
        player.game.chat.add(f"line {number}")
    player.wheel(chat.transcript, 3)
    assert not chat.unread_marker.showing
    player.game.chat.add("news")
    player.click(chat.unread_marker)
    assert (chat.transcript.at_end, chat.unread_marker.showing) == (True, False)


def test_retail_colours():
    kinds = m.ChatType.BROADCAST, m.ChatType.SPEECH, m.ChatType.TELL, m.ChatType.ERROR, 999
    assert [color_of(kind) & 0xFFFFFF for kind in kinds] == [0x7FFF7F, 0xFFFFFF, 0xFFFF3F, 0xFF6B6B, 0x7FFF7F]


def test_a_populated_chat_matches_its_golden(sample):
    player = ScriptedPanelPlayer(sample)
    player.click(player.panel("chat").maximise)
    for chat_type in range(0, 34, 2):
        player.game.chat.add(
            f"Type {chat_type}: the quick brown fox" + ", and the lazy dog too" * (chat_type % 3), chat_type
        )
    player.perform("open_chat")
    player.type("half a sentence")
    player.key("left", ctrl=True, shift=True)
    player.check_golden("chat", "chat")
