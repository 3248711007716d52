from client.game.commands import run_command
from client.game.inventory.salvage import UST
from client.net import messages as m

LEATHER, IRON, RUBY = 52, 61, 38


def test_salvaging_asks_first(scripted):
    ust, mace = scripted.give("Ust", wcid=UST), scripted.give("Mace", material=IRON, workmanship=4.0)
    scripted.game.select(mace)
    assert not run_command(scripted.game, "/salvage Dagger")
    run_command(scripted.game, "/salvage")
    assert (scripted.game.dialogs.current.text, scripted.take()) == ("Destroy the Iron Mace for its material?", [])
    scripted.game.dialogs.answer(True)
    assert scripted.take() == [m.Salvage(ust, [mace])]


def test_nothing_is_salvaged_unless_everything_can_be(scripted):
    loot = {"material": IRON, "workmanship": 4.0}
    mace = scripted.give("Mace", **loot)
    assert not scripted.game.salvaging.salvage([mace])
    assert "Ust" in scripted.last_line
    scripted.give("Ust", wcid=UST)
    for reason, other in {
        "nothing to salvage": scripted.give("Bread"),
        "retained": scripted.give("Heirloom", object_flags=m.ObjectFlag.RETAINED, **loot),
        "in your packs": scripted.wear("Helm", 1, **loot),
    }.items():
        assert not scripted.game.salvaging.salvage([mace, other])
        assert reason in scripted.last_line
    assert scripted.take() == []
