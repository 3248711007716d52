"""From a typed line to the bytes sent. Opcodes and field orders are those that ACE's game action handlers read."""

import random
import struct

import pytest

from client.game import Game
from client.game.chat.chat import MAX_TEXT
from client.game.commands import COMMANDS, TOPICS, run_command
from client.game.events import BuyListFilled
from client.net import messages as m
from tests.support.game import PLAYER, ScriptedGame

WREN = 0x50000002

# A line, then the game action's opcode and fields.
ACTIONS = [
    ("allegiance info Wren of Yaraq", 0x27B, "Wren of Yaraq"),
    ("allegiance boot Wren", 0x277, "Wren", 0),
    ("allegiance boot -account Wren", 0x277, "Wren", 1),
    ("allegiance ban add Wren", 0x2A1, "Wren"),
    ("allegiance ban remove Wren", 0x2A2, "Wren"),
    ("allegiance ban list", 0x2A3),
    ("allegiance chat off", 0x5, 0x1B, 0),
    ("allegiance chat kick Wren, Spam", 0x2A0, "Wren", "Spam"),
    ("allegiance chat gag Wren", 0x41, "Wren", 1),
    ("allegiance chat ungag Wren", 0x41, "Wren", 0),
    ("allegiance broadcast Hello", 0x147, 0x2000000, "Hello"),
    ("allegiance officer", 0x2A6),
    ("allegiance officer set 2 Wren", 0x3B, "Wren", 2),
    ("allegiance officer remove Wren", 0x2A5, "Wren"),
    ("allegiance officer clear", 0x2A7),
    ("allegiance title list", 0x3D),
    ("allegiance title set 3 Old Hand", 0x3C, 3, "Old Hand"),
    ("allegiance title clear", 0x3E),
    ("allegiance name", 0x30),
    ("allegiance name set The Reeds", 0x33, "The Reeds"),
    ("allegiance name clear", 0x31),
    ("allegiance lock off", 0x3F, 1),
    ("allegiance lock on", 0x3F, 2),
    ("allegiance lock", 0x3F, 4),
    ("allegiance lock bypass", 0x3F, 5),
    ("allegiance lock bypass clear", 0x3F, 6),
    ("allegiance lock bypass Wren", 0x40, "Wren"),
    ("allegiance house", 0x42, 1),
    ("allegiance house guest open", 0x42, 2),
    ("allegiance house storage close", 0x42, 5),
    ("allegiance hometown", 0x2AB),
    ("allegiance motd", 0x255),
    ("motd set Hello", 0x254, "Hello"),
    ("motd clear", 0x256),
    ("house recall", 0x262),
    ("house alleg_recall", 0x278),
    ("house open", 0x247, 1),
    ("house close", 0x247, 0),
    ("house boot Wren", 0x24A, "Wren"),
    ("house boot -all", 0x25F),
    ("house guest add Wren", 0x245, "Wren"),
    ("house guest remove Wren", 0x246, "Wren"),
    ("house guest remove_all", 0x25E),
    ("house guest add_allegiance", 0x267, 1),
    ("house guest list", 0x24D),
    ("house storage add Wren", 0x249, "Wren", 1),
    ("house storage remove Wren", 0x249, "Wren", 0),
    ("house storage add -all", 0x25C),
    ("house storage remove_all", 0x24C),
    ("house storage remove_allegiance", 0x268, 0),
    ("house hooks off", 0x266, 0),
    ("hslist villa", 0x270, 2),
    ("house available apartment", 0x270, 4),
    ("friend add Wren", 0x18, "Wren"),
    ("friends remove wren", 0x17, WREN),
    ("friends remove -all", 0x25),
    ("afk", 0xF, 1),
    ("afk off", 0xF, 0),
    ("afk msg Eating", 0x10, "Eating"),
    ("afk msg", 0x10, ""),
    ("permit add Wren", 0x219, "Wren"),
    ("permit remove Wren", 0x21A, "Wren"),
    ("consent on", 0x5, 0x10, 1),
    ("consent who", 0x217),
    ("consent remove Wren", 0x218, "Wren"),
    ("consent clear", 0x216),
    ("pklite", 0x28F),
    ("pkarena", 0x27),
    ("pklarena", 0x26),
    ("ls", 0x63),
    ("mp", 0x28D),
    ("age", 0x1C2, 0),
    ("birth", 0x1C4, 0),
    ("squelch Wren", 0x58, 1, 0, "Wren", 1),
    ("squelch -tell Wren", 0x58, 1, 0, "Wren", 3),
    ("squelch -reply -account", 0x59, 1, "Wren"),
    ("unsquelch -assessment Wren", 0x58, 0, 0, "Wren", 0x10),
    ("filter -spellcasting", 0x5B, 1, 0x11),
    ("unfilter -all", 0x5B, 0, 1),
    ("chat off", 0x5B, 1, 2),
    ("notell on", 0x5B, 1, 3),
    ("tell Wren of Yaraq, Hi, You", 0x5D, "Hi, You", "Wren of Yaraq"),
    ("t Wren Hi", 0x5D, "Hi", "Wren"),
    ("r “Café”", 0x5D, '"Cafe"', "Wren"),
    ("pr Hi", 0x5D, "Hi", "Ash"),
    ("me Waves", 0x1DF, "Waves"),
    ("f Hi", 0x147, 0x800, "Hi"),
    ("sent Hi", 0x147, 0x200, "Hi"),
    ("on audit", 0x145, 4),
    ("clist admin", 0x148, 2),
    ("index", 0x149),
    ("leave trade", 0x5, 0x24, 0),
    ("day", 0x5, 0x5, 1),
    ("lockui", 0x5, 0x33, 1),
]


def packed(value):
    if isinstance(value, int):
        return struct.pack("<I", value)
    return struct.pack("<H", len(value)) + value.encode() + bytes(-(len(value) + 2) % 4)


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample)
    scripted.serve(m.SetRooms())
    return scripted


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: ascii(action[0]))
def test_a_line_becomes_its_game_action_in_either_letter_case(sample, action):
    line, *fields = action
    loud = " ".join(word.upper() if word.islower() and word != "of" else word for word in line.split())
    for typed in "/" + line, "@" + loud + " ":
        sent = []
        game = Game(sample, lambda data, _, sent=sent: sent.append(data))
        game.handle(m.FriendsUpdate([m.Friend(WREN, name="Wren")]))
        game.handle(m.HearTell("hi", "Wren", WREN, PLAYER))
        game.handle(m.HearTell("hi", "A Shopkeeper", 0x70000001, PLAYER))
        game.handle(m.ChannelBroadcast(m.Channel.PATRON, "Ash", "hi"))
        assert run_command(game, typed)
        assert sent == [b"".join(map(packed, (0xF7B1, 1, *fields)))]


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("/cg café", m.RoomSend(1, 2, "café", PLAYER, m.RoomType.GENERAL)),
        (":waves", m.Emote("waves")),
        ("/friends old", m.FriendsCommand(0, "")),
        ("/acecommands all", m.Talk("@acecommands all")),
        ("@house-select 1", m.Talk("@house-select 1")),
        ("/help pop", m.Talk("@acehelp pop")),
    ],
)
def test_rooms_emotes_and_the_servers_own_commands(scripted, line, sent):
    assert run_command(scripted.game, line)
    assert scripted.take() == [sent]


@pytest.mark.parametrize(
    "line",
    [
        *("/allegiance", "/allegiance hello all", "/allegiance boot -account", "/allegiance officer add 4 Wren"),
        *("/house", "/house guest add", "/house abandon now", "/house boot -al", "/friend Wren", "/afk of"),
        *("/ls now", "/consent", "/permit Wren", "/hslist castle", "/tell Wren", "/join nothing", "/say", "/salvage x"),
    ],
)
def test_a_wrong_sub_command_prints_usage_and_sends_nothing(scripted, line):
    assert not run_command(scripted.game, line)
    assert (scripted.take(), scripted.last_line[:6], scripted.game.dialogs.current) == ([], "Usage:", None)


def test_usage_is_that_of_the_nearest_sub_command(scripted):
    run_command(scripted.game, "/allegiance ban Wren")
    assert [line.split(" - ")[0] for line in scripted.last_line.splitlines()] == [
        *("Usage:", "/allegiance ban add NAME", "/allegiance ban remove NAME", "/allegiance ban list")
    ]


@pytest.mark.parametrize(
    "line",
    [
        *("/", "/r hi", "/mr hi", "/crp hi", "/squelch -bogus Wren", "/squelch -account -tell Wren", "/filter tell"),
        *("/friends remove Wren", "/fillcomps", "/saveui", "/log", "/loadfile nowhere", "/afk msg " + "x" * 193),
        *("/say " + "x" * (MAX_TEXT + 1), "/motd set " + "x" * 70_000),
    ],
    ids=lambda line: line[:30],
)
def test_commands_that_cannot_work_say_why(scripted, line):
    assert not run_command(scripted.game, line)
    assert (scripted.take(), scripted.game.chat.lines[-1].chat_type) == ([], m.ChatType.ERROR)


@pytest.mark.parametrize(("line", "message"), [("/die", m.Suicide()), ("/house abandon", m.AbandonHouse())])
def test_what_cannot_be_undone_is_confirmed_first(scripted, line, message):
    for yes in False, True:
        run_command(scripted.game, line)
        assert scripted.take() == []
        scripted.game.dialogs.answer(yes)
        assert scripted.take() == [message] * yes


def test_help_names_every_command_and_sends_nothing(scripted):
    run_command(scripted.game, "/help")
    overview = scripted.last_line.replace(",", "").split()
    for topic, commands in TOPICS.items():
        for command in commands:
            assert "/" + command.keywords[0][0] in overview
            for subject in topic, "@" + command.keywords[0][-1].upper():
                run_command(scripted.game, f"/help {subject}")
                assert f"{command.usage} - {command.summary}" in scripted.last_line
    assert scripted.take() == []


def test_no_mix_of_words_raises_or_is_spoken_by_another_command(scripted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(1)
    words = [word.strip("<>[]") for command in COMMANDS for word in command.syntax.replace("|", " ").split()]
    for command in COMMANDS * 6:
        name = command.keywords[0][0]
        line = [each[0] for each in command.keywords] + dice.choices([*words, "²", ",", "\0"], k=dice.randrange(3))
        run_command(scripted.game, "/" + " ".join(line))
        assert name in ("say", "help", "loadfile") or not any(isinstance(each, m.Talk) for each in scripted.take())
        scripted.take()


def test_an_added_command_runs_is_listed_and_can_be_removed(scripted):
    calls = []
    remove = scripted.game.commands.add(
        "buff|bf <self|other> [NAME]", "Cast buffs.", lambda _, *words: calls.append(words)
    )
    assert run_command(scripted.game, "/BF Other Wren") and not run_command(scripted.game, "/buff me")
    run_command(scripted.game, "/help")
    assert (calls, scripted.take(), "added: /buff" in scripted.last_line) == ([("other", "Wren")], [], True)
    remove()
    run_command(scripted.game, "/buff self")
    assert scripted.take() == [m.Talk("@buff self")]
    with pytest.raises(ValueError, match="no slash"):
        scripted.game.commands.add("/buff", "", print)


def member(guid, name, flags=0xD):
    return m.AllegianceMember(guid, flags=flags, name=name)


LINKS = [m.Vassalage(1, member(2, "Wren")), m.Vassalage(2, member(3, "Ash", 0xC))]
GUESTS = {2: m.HouseGuest(True, "Wren"), 3: m.HouseGuest(False, "Ash")}


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (m.QueryAgeResponse("", "1d 2h"), "You have played for 1d 2h."),
        (
            m.AllegianceInfoResponse(2, m.AllegianceProfile(monarch=member(1, "King"), members=LINKS)),
            "Allegiance of Wren (online):\nPatron: King (online)\nVassals: Ash",
        ),
        (
            m.HouseAccess(0x10000002, 2, 1, GUESTS, []),
            "Your house is closed. Guests: Ash, Wren (storage), your allegiance.",
        ),
        (m.AvailableHouses(1, [0xA9B40019], 1), "Cottages for sale: 1.\n42.1N, 33.6E"),
        (m.ChannelIndex(["Abuse", "Help"]), "Channels: Abuse, Help."),
    ],
)
def test_replies_are_shown(scripted, reply, text):
    scripted.serve(reply)
    assert scripted.last_line == text


def test_corpse_gives_the_last_outdoor_death(sample):
    scripted = ScriptedGame(sample, m.PlayerDescription(positions={14: m.Position(0xA9B40019, (84.0, 7.1, 94.0))}))
    run_command(scripted.game, "/corpse")
    assert (scripted.last_line, scripted.take()) == ("You last died outdoors at 42.1N, 33.6E.", [])


def test_fillcomps_lists_what_is_lacking_within_the_budget(scripted):
    magic, filled = scripted.game.magic, scripted.heard(BuyListFilled)
    wcid = next(wcid for wcid, component in magic.component_classes.items() if component.kind == 1)
    ware = m.Ware(7, m.GameDesc("Scarab", wcid, value=10, max_stack_size=100))
    scripted.serve(m.VendorInfo(9, 0, 0, 1000, True, 1.0, 1.0, wares=[ware]))
    scripted.give("Scarab", wcid=wcid, stack_size=4)
    magic.set_desired(wcid, 20)
    done = [run_command(scripted.game, f"/fillcomps {words}") for words in ("", "Scarabs 55", "herb", "5", "clear", "")]
    assert (done, [event.amounts for event in filled]) == ([True, True, False, False, True, False], [{7: 16}, {7: 5}])


def test_log_appends_and_never_writes_to_a_dat(scripted, tmp_path):
    (log := tmp_path / "my chat.txt").write_text("before\n")
    assert not run_command(scripted.game, f"/log {tmp_path / 'client_portal.dat'}")
    assert not run_command(scripted.game, f"/log {tmp_path / 'no folder' / 'chat'}")
    assert run_command(scripted.game, f"/log {tmp_path / 'my chat'}")
    scripted.serve(m.ServerMessage("café"))
    run_command(scripted.game, "/log")
    assert log.read_text("utf-8").splitlines()[::2] == ["before", "café"]
    assert list(tmp_path.iterdir()) == [log]


def test_loadfile_types_each_line_and_stops_at_a_failure(scripted, tmp_path):
    path = tmp_path / "lines.txt"
    path.write_bytes(f"\ufeff/ls\r\n\r\nHello\r\n/loadfile {path}\r\n/mp".encode())
    assert not run_command(scripted.game, f"/loadfile {path}")
    assert (scripted.take(), scripted.last_line[:17]) == ([m.RecallToLifestone(), m.Talk("Hello")], "Stopped at line 4")
