import pytest

from client.game.login import ANSWER_LIMIT, Phase
from client.net import messages as m
from importer.dat import open_dats
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.iteration import Iteration
from importer.records.registry import ITERATION_ID
from tests.support.game import PLAYER, ScriptedGame
from tests.support.net.captures import captured

ROSTER = m.CharacterList([m.CharacterEntry(0x50000009, "Gone", 5), m.CharacterEntry(PLAYER, "+Ada")], 3, "acct")


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample, enter=False)
    scripted.serve(ROSTER)
    return scripted


def test_dats_of_retail_age_are_reported_in_the_retail_clients_bytes(tmp_path):
    for kind, name, total in ("portal", "portal", 2072), ("cell", "cell_1", 982), ("local", "local_English", 994):
        write_dat(tmp_path / f"client_{name}.dat", kind, {ITERATION_ID: encode(Iteration.complete(total))})
    entries = captured("gromnie/public_login")
    with open_dats(tmp_path) as dats:
        scripted = ScriptedGame(dats, enter=False)
        for entry, data in entries:
            if entry["direction"] == "s2c":
                scripted.game.receive(data)
    assert [m.encode_message(sent) for sent in scripted.sent] == [
        data for it, data in entries if it["direction"] == "c2s"
    ]
    assert len(scripted.game.login.characters) == 9


def test_entering_and_logging_off(scripted):
    login = scripted.game.login
    assert login.enter(login.find("ada").guid)
    scripted.serve(m.EnterWorldReady())
    assert scripted.take() == [m.EnterWorldRequest(), m.EnterWorld(PLAYER, "acct")]
    scripted.enter()
    assert login.phase is Phase.IN_WORLD
    assert login.log_off()
    scripted.serve(m.LogOff(), ROSTER)
    assert (login.phase, scripted.game.player, len(scripted.game.objects)) == (Phase.CHARACTERS, None, 0)


def test_deleting_goes_by_index_and_restoring_by_guid(scripted):
    login = scripted.game.login
    assert not login.enter(0x50000009)
    assert "being deleted" in login.problem
    assert login.restore(0x50000009)
    assert not login.delete(PLAYER)  # One request at a time.
    scripted.serve(m.CharacterCreateResponse(1, 0x50000009, "Gone"))
    assert login.delete(PLAYER)
    assert scripted.take() == [m.CharacterRestore(0x50000009), m.CharacterDelete("acct", 1)]
    assert (login.characters[0].delete_seconds, login.created) == (0, None)


def test_a_character_still_in_the_world_leaves_the_list_standing(scripted):
    scripted.game.login.enter(PLAYER)
    scripted.serve(m.EnterWorldReady(), m.CharacterError(0x0D))
    assert scripted.game.login.phase is Phase.CHARACTERS
    assert "still in the world" in scripted.game.login.problem


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (
            m.AccountBoot(" because the password is wrong."),
            "The server refused the login because the password is wrong.",
        ),
        (m.AccountBoot(), "The server refused the login."),
        (m.AccountBanned(7100, " - rudeness"), "banned for 2 more hours - rudeness."),
        (m.CharacterError(1), "The server refused the login. The account is logged in elsewhere."),
        (m.CharacterError(0x15), "full or closed"),
        (m.DddBegin(5), "The dat check failed"),
    ],
)
def test_refusals_are_put_in_words(sample, refusal, words):
    scripted = ScriptedGame(sample, enter=False)
    scripted.serve(refusal, ROSTER)
    assert scripted.game.login.phase is Phase.FAILED
    assert words in scripted.game.login.problem


def test_silence_names_the_step(scripted):
    scripted.game.login.enter(PLAYER)
    scripted.serve(m.EnterWorldReady())
    scripted.game.tick(ANSWER_LIMIT + 1)
    assert "the character's arrival in the world did not come" in scripted.game.login.problem


def test_creation_result_2_means_that_olthoi_play_is_off(scripted):
    scripted.serve(m.CharacterCreateResponse(2))
    assert scripted.game.login.problem == "Olthoi play is turned off on this server."
