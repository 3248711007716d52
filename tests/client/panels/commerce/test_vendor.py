"""Buying and selling, played against the sandbox."""

import pytest

from client.game.events import BuyListFilled
from client.net import messages as m
from client.sandbox.world import catalog
from client.world.controls import MovementKey
from tests.support.ui.panel_steps import carried, count, drag_part, visit

SIZE = 1280, 720
BUYING_TAB = 0x100000BA


@pytest.fixture
def shopping(sample):
    return visit(sample, catalog.VENDOR.guid, "vendor")


def test_the_price_shown_for_an_amount_is_what_the_server_takes(shopping):
    player, shop = shopping
    assert not shop.buy_now.enabled
    player.click(player.cell_of(shop.wares, "Apple"))
    assert shop.ware_name.text == "Apple"
    player.click(player.panel("toolbar").amount_entry)
    player.type("12")
    player.key("enter")
    player.frame()
    assert shop.ware_name.text == "12 Apples"
    player.check_golden("vendor_wares", "vendor")
    price, coins = int(shop.ware_cost.text.split()[1]), player.box.player.coins
    player.click(shop.buy_now)
    player.until(lambda: count(player, catalog.APPLE) == 12)
    assert player.box.player.coins == coins - price and shop.is_open


def test_a_category_narrows_the_wares_and_a_list_is_bought_at_once(shopping):
    player, shop = shopping
    player.click(shop.category)
    player.click(shop.category.popup_list.rows[[item.label for item in shop.category.entries].index("Food")])
    assert [obj.name for obj in shop.wares.objects] == ["Bread", "Apple"]
    for name in "Bread", "Apple", "Apple":
        player.click(player.cell_of(shop.wares, name))
        player.click(shop.add_to_list)
    player.click(shop.root.find(BUYING_TAB))
    player.check_golden("vendor_buying", "vendor")
    player.click(shop.buy_all)
    player.until(lambda: count(player, catalog.APPLE) == 2)
    assert [lot.amount for lot in player.box.sent(m.Buy)[0].lots] == [1, 2] and not shop.purchases.objects


def test_what_cannot_be_afforded_stays_on_the_list(shopping):
    player, shop = shopping
    player.click(player.cell_of(shop.wares, "Mail Gauntlets"))
    for _ in range(5):
        player.click(shop.add_to_list)
    player.click(shop.root.find(BUYING_TAB))
    player.click(shop.buy_all)
    player.wait(0.2)
    assert not player.box.sent(m.Buy) and shop.purchases.objects
    assert player.game.chat.lines[-1].text.startswith("That costs")


def test_a_ware_can_be_examined(shopping):
    player, shop = shopping
    player.click(player.cell_of(shop.wares, "Bread Knife"), "right")
    window = player.panel("examine")
    player.until(lambda: "Damage" in window.description.text)
    assert window.title.text == "Bread Knife"


def test_an_item_dragged_onto_the_shop_is_sold_for_the_sum_shown(shopping):
    player, shop = shopping
    player.drag(carried(player, "Gold Ring"), shop.ware_list.cells[2])
    assert shop.sell_list.showing and carried(player, "Gold Ring").content.for_sale
    player.check_golden("vendor_selling", "vendor")
    offer, coins = int(shop.sell_value.text.split()[-2]), player.box.player.coins
    player.click(shop.sell_all)
    player.until(lambda: not shop.sales.objects)
    assert player.box.player.coins == coins + offer


def test_a_vendor_says_why_it_will_not_buy(shopping):
    player, shop = shopping
    player.drag(carried(player, "Rusty Key"), shop.ware_list.cells[0])
    assert player.game.chat.lines[-1].text == "This vendor does not buy items like the Rusty Key."
    assert not shop.sales.objects


def test_a_whole_pack_is_sold_less_what_the_vendor_refuses_and_then_the_empty_pack(shopping):
    player, shop = shopping
    packs = player.open("inventory").side_packs
    player.drag(carried(player, "Rusty Key"), player.cell_of(packs, "Canvas Pack"))
    player.wait(0.3)
    player.drag(player.cell_of(packs, "Canvas Pack"), shop.ware_list.cells[0])
    assert [item.name for item in shop.sales.objects] == ["Lead Scarab", "Prismatic Taper", "Healing Draught"]
    assert player.game.chat.lines[-1].text == "The vendor will not buy: Rusty Key."
    player.click(shop.sell_all)
    player.until(lambda: not count(player, catalog.POTION))
    assert len(player.box.sent(m.Sell)[0].lots) == 3 and count(player, catalog.KEY) == count(player, catalog.PACK) == 1
    player.game.inventory.move(player.game.objects.named("Rusty Key")[0].guid)
    player.wait(0.3)
    player.drag(player.cell_of(packs, "Canvas Pack"), shop.sell_list.cells[0])
    assert [item.name for item in shop.sales.objects] == ["Canvas Pack"]


def test_part_of_a_stack_is_split_off_and_sold(shopping):
    player, shop = shopping
    drag_part(player, "Arrow", 20, shop.ware_list.cells[0])
    player.until(lambda: shop.sales.objects)
    quantity = shop.sell_list.cells[0].find(0x100004F5)
    assert len(shop.sales.objects) == 1 and quantity.showing and quantity.text == "20"
    assert shop.selling != [player.game.selected], "the half that is left is the same size"
    player.click(shop.sell_all)
    player.until(lambda: count(player, catalog.ARROW) == 20)


def test_walking_away_closes_the_shop_and_forgets_its_lists(shopping):
    player, shop = shopping
    player.click(player.cell_of(shop.wares, "Apple"))
    player.click(shop.add_to_list)
    player.session.world.hold(MovementKey.BACKWARD, True)
    player.until(lambda: not shop.is_open)
    assert (player.game.vendor.shop, player.game.selected, shop.buying) == (None, None, {})


def test_a_list_from_fillcomps_is_shown_and_can_be_bought(shopping):
    player, shop = shopping
    apple = next(ware.guid for ware in player.game.vendor.wares if ware.game.name == "Apple")
    player.game.publish(BuyListFilled({apple: 3}))
    player.frame()
    player.click(shop.buy_all)
    player.until(lambda: count(player, catalog.APPLE) == 3)
    assert shop.buying == {}
