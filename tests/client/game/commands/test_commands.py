import re

import pytest

from client.game import commands
from client.game.chat.chat import MAX_TEXT
from client.game.commands import run_command
from client.net import messages as m
from tests.support.game import PLAYER, Table

WREN = 0x50000002


@pytest.fixture
def table(sample):
    table = Table(sample)
    table.serve(m.SetRooms())
    return table


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("/tell Wren of Yaraq, hi, you", m.Tell("hi, you", "Wren of Yaraq")),
        ("@T Wren hi", m.Tell("hi", "Wren")),
        ("/r “café”", m.Tell('"cafe"', "Wren")),
        ("/me waves", m.Emote("waves")),
        ("/f hi", m.ChannelSend(m.Channel.FELLOWSHIP, "hi")),
        ("/cg café", m.RoomSend(1, 2, "café", PLAYER, m.RoomType.GENERAL)),
        ("/leave trade", m.SetOption(m.Option.HEAR_TRADE, False)),
        ("/ls", m.RecallToLifestone()),
        ("/acecommands all", m.Talk("@acecommands all")),
    ],
)
def test_commands(table, line, sent):
    table.serve(m.HearTell("hi", "Wren", WREN, PLAYER), m.HearTell("hi", "A Shopkeeper", 0x70000001, PLAYER))
    assert run_command(table.game, line)
    assert table.take() == [sent]


@pytest.mark.parametrize("line", ["/r hi", "/tell Wren", "/crp hi", "/join nothing", "/say " + "x" * (MAX_TEXT + 1)])
def test_commands_that_cannot_work_say_why(table, line):
    assert not run_command(table.game, line)
    assert (table.take(), table.game.chat.lines[-1].chat_type) == ([], m.ChatType.ERROR)


def test_dying_is_confirmed_first(table):
    run_command(table.game, "/die")
    assert table.take() == []
    table.game.dialogs.answer(True)
    assert table.take() == [m.Suicide()]


def test_help_names_every_command(sample):
    table = Table(sample)
    commands.run_command(table.game, "/help")
    named = set(re.findall(r"/([\w-]+)", table.last_line)) | {"help"}
    assert all(named & set(command.names.split()) for command in commands.COMMANDS)
