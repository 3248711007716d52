"""The chat options inside the window layout that a server keeps."""

import random

import pytest

from client.net import messages as m
from client.net.messages.gameplay_options import GameplayOptions, OptionProperty, WindowTitle
from importer.errors import FormatError
from tests.support.net.captures import saved_window_layout


@pytest.mark.parametrize("capture", ["gromnie/public_enter_world", "holtburger/server_messages"])
def test_a_retail_clients_layout_is_read_and_written_back_the_same(capture):
    options = GameplayOptions.decode(data := saved_window_layout(capture))
    assert options.encode() == data
    assert [options.of_window(window, OptionProperty.Y, None) for window in (2, 3, 4, 5)] == [35, 145, 255, 365]


def test_a_title_has_the_fields_that_aclogview_reads():
    data = GameplayOptions().with_window_option(1, OptionProperty.TITLE, WindowTitle(literal="Hi")).encode()
    assert bytes.fromhex("8d000010 8d000010 01 02 4800 6900 00000000 01 00") in data
    assert m.decode_message(m.encode_message(m.PlayerDescription(window_layout=data))).window_layout == data


def test_damage_is_a_format_error():
    chance, data = random.Random(5), saved_window_layout("gromnie/public_enter_world")
    for length in range(1, len(data), 37):
        with pytest.raises(FormatError):
            GameplayOptions.decode(data[:length])
    for _ in range(200):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.randrange(256)
        try:
            options = GameplayOptions.decode(bytes(damaged))
        except FormatError:
            continue
        assert GameplayOptions.decode(options.encode()) == options
