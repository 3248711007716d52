"""Buying, keeping and sharing the sandbox's cottage."""

import pytest

from client.net import messages as m
from client.sandbox.movement import teleport
from client.sandbox.world import amenities, catalog
from client.sandbox.world.entity import position_of
from client.world.controls import MovementKey
from tests.support.game import PLAYER
from tests.support.ui.panel_steps import carried, clipped_texts, count, visit
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

YARD = 0xA9B40011


def last_line(player):
    player.wait(0.3)
    return player.game.chat.lines[-1].text


def put(player, place):
    teleport(player.box.world.entities[player.game.player_guid], position_of(place))
    player.wait(1.0)


@pytest.fixture
def owner(sample):
    player, _ = visit(sample, amenities.SLUMLORD.guid, "slumlord")
    player.game.housing.buy(item.guid for item in player.game.inventory.carried())
    player.until(lambda: player.game.housing.house)
    return player


def test_the_cottage_is_bought_maintained_recalled_to_and_abandoned(sample):
    player, panel = visit(sample, amenities.SLUMLORD.guid, "slumlord")
    housing = player.game.housing
    player.drag(carried(player, "Bread"), panel.buy_list.cells[0])
    assert last_line(player) == "The Bread is not needed for this payment."
    player.drag(carried(player, "Pyreal"), panel.buy_list.cells[0])
    assert not panel.buy_button.enabled
    player.check_golden("slumlord", panel)
    player.drag(carried(player, "Amber Necklace"), panel.buy_list.cells[0])
    player.click(panel.buy_button)
    assert not player.box.sent(m.BuyHouse)
    player.game.dialogs.answer()
    player.until(lambda: housing.house)
    assert [count(player, each) for each in (catalog.PYREAL, catalog.NECKLACE, amenities.DEED)] == [200, 0, 1]
    assert player.game.objects[amenities.SLUMLORD.guid].name == "Wanderer's Cottage"

    for name, progress in ("Pyreal", "50/50 Pyreals, 0/2"), ("Bread", "50/50 Pyreals, 2/2"):
        player.drag(carried(player, name), panel.rent_list.cells[0])
        player.click(panel.pay_button)
        player.wait(0.3)
        assert progress in panel.rent_text.text and not panel.rent_items.objects
    assert (count(player, catalog.PYREAL), count(player, catalog.BREAD)) == (150, 1)
    assert not clipped_texts(panel.root)

    page = player.open("house")
    player.wait(0.2)
    assert page.paragraphs.rows[-1].text.startswith("It is paid until") and not clipped_texts(page.root)
    assert (0, 255, 0, 255) in {color for _, color in page.window.image.getcolors(1 << 20)}
    put(player, catalog.ARRIVAL)
    player.say("/house recall")
    player.until(lambda: player.box.player.where.origin[0] == amenities.BOOT_SPOT.x)
    player.say("/house abandon")
    player.game.dialogs.answer()
    player.until(lambda: housing.house is None)
    assert page.paragraphs.rows[0].text.startswith("You do not own") and not count(player, amenities.DEED)


def test_the_barrier_stops_strangers_and_storage_needs_its_own_permission(owner, sample):
    stranger = SandboxPanelPlayer(sample, account="stranger", box=owner.box)
    world, name = stranger.session.world, stranger.game.character.name

    def order(line):
        owner.say(line)
        owner.wait(0.1)
        stranger.wait(0.1)

    def gets_in():
        put(stranger, amenities.BOOT_SPOT._replace(y=6.5, heading=280.0))
        arrivals = world.player.arrivals
        world.hold(MovementKey.FORWARD, True)
        stranger.wait(1.5)
        world.hold(MovementKey.FORWARD, False)
        stranger.wait(0.2)
        assert world.player.arrivals == arrivals, "the client stops itself, and is not pulled back"
        return world.position.cell == YARD

    assert not gets_in() and last_line(stranger) == "A barrier keeps you out of this house."
    order("/house open")
    assert gets_in()
    order("/house close")
    assert world.position.cell != YARD
    order(f"/house guest add {name}")
    assert gets_in()
    put(stranger, amenities.STORAGE.place._replace(x=61.8, y=13.0))
    stranger.game.use(amenities.STORAGE.guid)
    stranger.wait(1.0)
    assert last_line(stranger) == "You may not open the Storage."
    order(f"/house storage add {name}")
    stranger.game.use(amenities.STORAGE.guid)
    stranger.until(lambda: stranger.panel("loot").is_open)
    order("/house guest list")
    assert last_line(owner) == f"Your house is closed. Guests: {name} (storage)."
    order(f"/house boot {name}")
    assert world.position.cell == amenities.BOOT_SPOT.cell


def test_a_hook_takes_only_what_is_made_for_it_and_looks_like_it(owner):
    put(owner, amenities.FLOOR_HOOK.place._replace(x=61.0, y=12.0))
    hook, loot = owner.game.objects[amenities.FLOOR_HOOK.guid], owner.panel("loot")
    owner.game.activate(hook.guid)
    owner.until(lambda: loot.is_open)
    owner.drag(carried(owner, "Plain Sword"), loot.item_list.cells[0])
    assert last_line(owner) == "The Plain Sword does not go on that kind of hook."
    owner.drag(carried(owner, "Iron Helm"), loot.item_list.cells[0])
    owner.until(lambda: hook.physics.setup == catalog.HELM.setup)
    owner.say("/house hooks off")
    owner.wait(0.2)
    hidden = [obj.name for obj in owner.game.objects if obj.desc.hook_item_types and obj.physics.state & 0x20]
    assert hook.name == "Iron Helm" and hidden == ["Yard Hook"]


def test_trade_notes_count_as_pyreals_and_paying_for_another_is_confirmed(sample):
    player = ScriptedPanelPlayer(sample, size=(1280, 720))
    scripted, panel = player.scripted, player.panel("slumlord")
    crystal = scripted.create("Villa")
    notes = [scripted.give(f"Note {n}", wcid=2626, item_type=0x40000, value=50_000) for n in range(3)]
    rent = [m.HousePayment(100_000, 30_000, 273, "Pyreal", "Pyreals")]
    scripted.serve(m.HouseProfile(crystal, 1, PLAYER + 1, 1, 35, -1, -1, -1, False, 2, "Asheron", [], rent))
    for n in range(3):
        player.drag(carried(player, f"Note {n}"), panel.rent_list.cells[0])
    player.click(panel.pay_button)
    assert (
        player.game.dialogs.current.text
        == "Pay the maintenance of Asheron's house? No change is given for trade notes."
    )
    player.game.dialogs.answer()
    assert scripted.take()[-1] == m.RentHouse(crystal, notes[:2])
