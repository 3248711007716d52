from client.game.commands import run_command
from client.net import messages as m


def test_a_squelch_is_lifted_in_the_way_that_it_was_laid(scripted):
    run_command(scripted.game, "/squelch -account Loud Max")
    scripted.serve(m.SquelchList({0x50000009: m.Squelch([0xFFFFFFFF], "Loud Max", True)}, m.Squelch([])))
    run_command(scripted.game, "/squelch")
    assert scripted.last_line == "Squelched: Loud Max (account)."
    run_command(scripted.game, "/unsquelch loud max")
    run_command(scripted.game, "/unsquelch Ann")
    assert scripted.take() == [
        m.SquelchAccount(True, "Loud Max"),
        m.SquelchAccount(False, "loud max"),
        m.SquelchCharacter(False, 0, "Ann"),
    ]
