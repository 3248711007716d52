"""The floating chat windows, the filters, and the options that the server keeps for them."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.net.messages.gameplay_options import GameplayOptions, OptionProperty
from tests.support.game import PLAYER
from tests.support.net.captures import saved_window_layout
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

FRIEND = 0x50000002
TELL = m.HearTell("meet me by the well", "Old Friend", FRIEND, PLAYER, m.ChatType.TELL)


@pytest.fixture
def player(sample):
    return ScriptedPanelPlayer(sample)


def type_in(player, window, line):
    player.click(window.entry)
    player.type(line)
    player.key("enter")


def tick(player, window_id, caption):
    page = player.open("chat_options")
    box = page.boxes[window_id, caption]
    page.rows.scroll_to(page.rows.scroll[1] + box.screen_rect[1] - page.rows.screen_rect[1])
    player.click(box)


def point_in(text, index):
    (left, top, _, _), (x, y) = text.screen_rect, text.point_of(index)
    return left + x, top + y + 4


def test_a_window_opens_from_its_button_with_the_earlier_lines_that_it_filters_for(player):
    player.scripted.serve(TELL, m.ServerMessage("It is raining.", m.ChatType.BROADCAST))
    button, window = player.panel("chat").toggles["toggle_chat_1"], player.panel("chat_1")
    player.click(button)
    player.scripted.serve(m.HearSpeech("Hello", "Wren", FRIEND + 1, m.ChatType.SPEECH))
    assert window.transcript.text == 'Old Friend tells you, "meet me by the well"\nWren says, "Hello"'
    player.check_golden("floating_chat", window)
    player.perform("cancel")
    assert (window.is_open, button.highlighted) == (True, True)
    player.click(window.close_button)
    assert (window.is_open, button.highlighted) == (False, False)
    saved = [GameplayOptions.decode(message.window_layout) for message in player.scripted.take()]
    assert [options.of_window(2, OptionProperty.VISIBILITY, None) for options in saved] == [True, False]


def test_a_locked_window_keeps_its_border_and_its_size(player):
    window = player.open("chat_1")
    picture, (x, y, width, height) = window.window.image.copy(), window.root.rect
    for size in (width, height), (width + 50, height + 20):
        player.say("/lockui")
        assert window.window.image == picture
        player.drag((x + width - 2, y + height - 2), (x + width + 48, y + height + 18))
        assert window.root.rect == (x, y, *size)


def test_a_filter_hides_and_brings_back_lines_but_never_the_staffs(player):
    player.scripted.serve(TELL, m.ServerMessage("Behave.", m.ChatType.CHANNEL), m.ServerMessage("Odd.", 0xFFFFFFFF))
    tick(player, 8, "Tells")
    assert player.panel("chat").transcript.text == "Behave.\nOdd."
    player.open("chat_options").rows.scroll_to(0)
    player.check_golden("chat_options", "chat_options")
    player.click(player.panel("chat_options").defaults)
    assert player.panel("chat").transcript.text.startswith("Old Friend tells you")


def test_title_filter_opacity_and_visibility_come_back_from_the_server(sample):
    player = SandboxPanelPlayer(sample)
    player.game.options.set(m.Option.APPEAR_OFFLINE, True)
    type_in(player, player.open("chat_2"), "/title Café talk")
    tick(player, 3, "Area speech")
    page = player.panel("chat_options")
    page.rows.scroll_to(0)
    player.click(page.sliders[False][1])
    opacity = player.panel("chat").window.opacity
    assert 0.4 < opacity < 0.7
    player.game.login.log_off()
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    player.game.login.enter(player.game.login.characters[0].guid)
    player.until(lambda: player.session.world.ready)
    window = player.panel("chat_2")
    assert (window.is_open, window.title.text, player.panel("chat_1").is_open) == (True, "Café talk", False)
    assert (window.window.opacity, player.game.options.get(m.Option.APPEAR_OFFLINE)) == (pytest.approx(opacity), True)
    player.click(window.entry)
    assert window.window.opacity == 1
    type_in(player, window, "well met")
    player.until(lambda: window.transcript.text.endswith('You say, "well met"'))
    player.say("/title Main")
    assert "floating chat window" in player.game.chat.lines[-1].text


def test_all_else_that_the_retail_client_saved_is_sent_back(sample):
    layout = saved_window_layout("gromnie/public_enter_world")
    bars = [[bar + 1] for bar in range(8)]
    player = ScriptedPanelPlayer(
        sample, m.PlayerDescription(options1=5, options2=9, spell_bars=bars, window_layout=layout)
    )
    player.open("chat_4")
    (sent,) = player.scripted.take()
    assert (sent.options1, sent.options2, sent.spell_bars) == (5, 9, bars)
    undone = GameplayOptions.decode(sent.window_layout).with_window_option(5, OptionProperty.VISIBILITY, None)
    assert undone == GameplayOptions.decode(layout)


def test_a_layout_that_cannot_be_read_is_never_replaced(sample):
    player = ScriptedPanelPlayer(
        sample, m.PlayerDescription(window_layout=bytes.fromhex("020000000001 77000010 77000010 0707"))
    )
    assert player.open("chat_1").is_open
    assert player.scripted.take() == []
    assert "until you log off" in player.scripted.last_line


def test_a_click_on_a_name_keeps_the_words_typed_so_far(player):
    window = player.open("chat_2")
    player.scripted.take()
    player.scripted.serve(m.ChannelBroadcast(m.Channel.VASSALS, "You", "report"))
    player.click(window.entry)
    player.type("on my way")
    player.click(point_in(window.transcript, len("Your patron Y")))
    player.key("enter")
    assert player.scripted.take() == [m.Tell("on my way", "You")]


def test_text_is_selected_copied_and_pasted(player):
    player.scripted.serve(TELL)
    transcript = player.panel("chat").transcript
    start = transcript.text.index("meet")
    player.drag(point_in(transcript, start), point_in(transcript, start + len("meet me")))
    player.key("c", ctrl=True)
    player.perform("open_chat")
    player.key("v", ctrl=True)
    player.key("enter")
    assert player.scripted.take() == [m.Talk("meet me")]
