"""Inventory, vendors and trade: the messages, and their order, that ACE's source sends."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from importer.layout.equip import EquipMask
from tests.support.sandbox import Probe, names, only

APPLE_ON_GROUND, CHEST = 0x80000110, 0x7A9B401D


def test_a_wield_is_preceded_by_zeros_and_an_unwield_confirms_the_container(probe):
    sword = probe.guid(catalog.SWORD)
    wield = probe.ask(m.GetAndWieldItem(sword, EquipMask.MELEE_WEAPON))
    assert wield[:3] == [
        m.PublicUpdateGuid(0, sword, 3, 0),
        m.PublicUpdateInt(0, sword, 10, 0),
        m.ItemWielded(sword, EquipMask.MELEE_WEAPON),
    ]
    assert names(wield[3:]) == "ParentEvent ObjDescEvent Sound"
    unwield = probe.ask(m.PutItemInContainer(sword, probe.me.guid, 2))
    assert (
        names(unwield)
        == "PublicUpdateGuid PublicUpdateInt PublicUpdateGuid ItemContained ObjDescEvent PickupEvent Sound"
    )
    assert unwield[3] == m.ItemContained(sword, probe.me.guid, 2)


def test_armour_takes_all_its_locations_and_changes_the_look(probe):
    probe.ask(m.GetAndWieldItem(probe.guid(catalog.COAT), EquipMask.CHEST_ARMOR))
    assert probe.last(m.ItemWielded).location == catalog.COAT.valid_locations
    assert set(catalog.COAT.worn[catalog.MALE].parts) <= set(probe.last(m.ObjDescEvent).model.parts)


def test_a_ring_moves_between_hands_without_the_zeros(probe):
    ring = probe.guid(catalog.RING)
    probe.ask(m.GetAndWieldItem(ring, EquipMask.FINGER_WEAR_LEFT))
    moved = probe.ask(m.GetAndWieldItem(ring, EquipMask.FINGER_WEAR_RIGHT))
    assert moved[:2] == [m.PublicUpdateInt(1, ring, 10, 0x80000), m.ItemWielded(ring, 0x80000)]


@pytest.mark.parametrize(
    ("first", "thing", "location", "answer", "error"),
    [
        (None, catalog.HEROS_AXE, EquipMask.MELEE_WEAPON, "ItemRefused", 0x420),
        (None, catalog.HELM, EquipMask.FOOT_WEAR, "ItemRefused", 0),
        (None, catalog.KEY, EquipMask.HELD, "WeenieError ItemRefused", 0),
        (catalog.SHIELD, catalog.BOW, EquipMask.MISSILE_WEAPON, "ItemRefused", 0),
        (catalog.WAND, catalog.SWORD, EquipMask.MELEE_WEAPON, "ItemRefused", 0),
        (catalog.HELM, catalog.CAP, EquipMask.HEAD_WEAR, "TransientText ItemRefused", 0),
        (catalog.SWORD, catalog.KNIFE, EquipMask.MELEE_WEAPON, "TransientText ItemRefused", 0),
    ],
)
def test_refused_wields(box, probe, first, thing, location, answer, error):
    box.realm.furnish(probe.me, (), (catalog.Stack(catalog.CAP), catalog.Stack(catalog.KNIFE)))
    if first:
        probe.ask(m.GetAndWieldItem(probe.guid(first), first.valid_locations))
    heard = probe.ask(m.GetAndWieldItem(probe.guid(thing), location))
    assert (names(heard), heard[-1]) == (answer, m.ItemRefused(probe.guid(thing), error))


def test_picking_up_and_dropping(probe):
    probe.stand_by(APPLE_ON_GROUND, north=-0.5)
    burden = probe.me.burden
    picked = probe.ask(m.PutItemInContainer(APPLE_ON_GROUND, probe.me.guid), seconds=2)
    assert (
        names(picked) == "UpdateMotion PublicUpdateGuid ItemContained PrivateUpdateInt PickupEvent Sound UpdateMotion"
    )
    assert picked[3].value == burden + catalog.APPLE.burden
    dropped = probe.ask(m.DropItem(APPLE_ON_GROUND), m.DropItem(probe.guid(catalog.KEY)), seconds=2)
    assert names(dropped) == (
        "WeenieError ItemRefused UpdateMotion "  # The second request finds the player busy.
        "PublicUpdateGuid PrivateUpdateInt PublicUpdateGuid ItemDropped SetState UpdatePosition Sound UpdateMotion"
    )
    assert probe.me.burden == burden


def test_fixtures_packs_in_packs_and_shut_chests_are_refused(probe):
    pack, key = probe.guid(catalog.PACK), probe.guid(catalog.KEY)
    assert probe.ask(m.PutItemInContainer(CHEST, probe.me.guid)) == [m.WeenieError(0x29), m.ItemRefused(CHEST)]
    assert probe.ask(m.PutItemInContainer(pack, pack)) == [m.ItemRefused(pack)]
    assert probe.ask(m.PutItemInContainer(key, CHEST)) == [m.ItemRefused(key, 0x3EE)]


def test_a_full_pack_does_not_spill(box, probe):
    pack = probe.me.stacks(catalog.PACK)[0]
    box.realm.furnish(pack, (), (catalog.Stack(catalog.GEM),) * (24 - len(pack.contents)))
    assert names(probe.ask(m.PutItemInContainer(probe.guid(catalog.KEY), pack.guid))) == "TransientText ItemRefused"
    assert probe.ask(m.PutItemInContainer(pack.contents[5].guid, pack.guid))[-1].placement == 0


def test_splitting_and_merging(probe):
    arrows = probe.guid(catalog.ARROW)
    contained, shrunk, created = probe.ask(m.SplitToContainer(arrows, probe.me.guid, 0, 15))
    assert (contained.guid, shrunk.stack_size, created.game.stack_size) == (created.guid, 25, 15)
    assert [update.stack_size for update in probe.ask(m.MergeStacks(created.guid, arrows, 5))] == [10, 30]
    assert names(probe.ask(m.MergeStacks(created.guid, arrows, 10))) == "ItemRemoved SetStackSize"
    assert probe.ask(m.MergeStacks(arrows, probe.guid(catalog.BREAD), 1))[-1] == m.ItemRefused(arrows, 0x427)
    wielded = probe.ask(m.SplitToWield(arrows, EquipMask.MISSILE_AMMO, 10))
    assert only(wielded, m.ItemWielded)[0].guid == wielded[-1].guid != arrows
    assert only(probe.ask(m.SplitToGround(arrows, 4), seconds=2), m.CreateObject)[0].physics.position
    assert [stack.amount for stack in probe.me.stacks(catalog.ARROW)] == [26, 10]


def test_giving(probe):
    innkeeper, bread, key = catalog.INNKEEPER.guid, probe.guid(catalog.BREAD), probe.guid(catalog.KEY)
    probe.stand_by(innkeeper)
    assert probe.ask(m.GiveItem(innkeeper, key), seconds=1)[-1] == m.ItemRefused(key)
    given = probe.ask(m.GiveItem(innkeeper, bread, 3), seconds=1)
    assert names(given) == "UpdateMotion ItemRemoved PrivateUpdateInt ItemContained ServerMessage HearTell Sound"
    assert given[3].container == innkeeper


def test_another_client_sees_a_weapon_come_and_go(box, probe):
    other = Probe(box, "other").enter()
    sword = probe.guid(catalog.SWORD)
    probe.ask(m.GetAndWieldItem(sword, EquipMask.MELEE_WEAPON), m.PutItemInContainer(sword, probe.me.guid))
    assert names(other.ask()) == "CreateObject ParentEvent ObjDescEvent ObjDescEvent DeleteObject"
    assert names(other.ask(m.DropItem(sword))) == "TransientText ItemRefused"


def test_buying_and_selling(probe):
    vendor = catalog.VENDOR.guid
    probe.stand_by(vendor)
    probe.ask(m.Use(vendor), seconds=1)
    wares = {ware.game.name: ware.guid for ware in probe.last(m.VendorInfo).wares}
    bought = probe.ask(m.Buy(vendor, [m.Lot(3, wares["Apple"]), m.Lot(2, wares["Torch"])]))
    assert probe.me.coins == 500 - 27 - 2 * 13
    assert [thing.game.stack_size for thing in only(bought, m.CreateObject)] == [3, None, None]
    assert probe.ask(m.Buy(vendor, [m.Lot(9, wares["Healing Draught"])])) == [m.ItemRefused(probe.me.guid), m.UseDone()]
    helm = probe.guid(catalog.HELM)
    sold = probe.ask(m.Sell(vendor, [m.Lot(1, helm)] * 2))
    assert m.ItemContained(helm, vendor) in sold
    assert [update.value for update in only(sold, m.PrivateUpdateInt) if update.key == 20] == [447 + 487]


def test_a_trade_swaps_what_was_offered_and_locks_it_meanwhile(probe):
    partner, ring = catalog.SECOND_PLAYER.guid, probe.guid(catalog.RING)
    probe.stand_by(partner)
    assert probe.ask(m.OpenTrade(partner), seconds=1)[-1] == m.TradeOpened(probe.me.guid, partner)
    assert [added.side for added in only(probe.ask(m.AddToTrade(ring), seconds=1), m.TradeItemAdded)] == [1, 2]
    assert probe.ask(m.DropItem(ring)) == [m.ItemRefused(ring, 0x453)]
    assert m.WeenieError(0x529) in probe.ask(m.AcceptTrade(partner), seconds=1)
    assert (probe.me.stacks(catalog.RING), probe.me.stacks(catalog.APPLE)[0].amount) == ([], 3)
    assert names(probe.ask(m.CloseTrade())) == "TradeClosed WeenieError"
