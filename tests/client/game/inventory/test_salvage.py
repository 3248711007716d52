from client.game.commands import run_command
from client.game.inventory.salvage import UST
from client.net import messages as m

LEATHER, IRON, RUBY = 52, 61, 38


def test_salvaging_asks_first(table):
    ust, mace = table.give("Ust", wcid=UST), table.give("Mace", material=IRON, workmanship=4.0)
    table.game.select(mace)
    assert not run_command(table.game, "/salvage Dagger")
    run_command(table.game, "/salvage")
    assert (table.game.dialogs.current.text, table.take()) == ("Destroy the Iron Mace for its material?", [])
    table.game.dialogs.answer(True)
    assert table.take() == [m.Salvage(ust, [mace])]


def test_nothing_is_salvaged_unless_everything_can_be(table):
    loot = {"material": IRON, "workmanship": 4.0}
    mace = table.give("Mace", **loot)
    assert not table.game.salvaging.salvage([mace])
    assert "Ust" in table.last_line
    table.give("Ust", wcid=UST)
    for reason, other in {
        "nothing to salvage": table.give("Bread"),
        "retained": table.give("Heirloom", object_flags=m.ObjectFlag.RETAINED, **loot),
        "in your packs": table.wear("Helm", 1, **loot),
    }.items():
        assert not table.game.salvaging.salvage([mace, other])
        assert reason in table.last_line
    assert table.take() == []
