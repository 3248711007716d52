from client.net import messages as m
from client.sandbox.world import catalog
from client.sandbox.world.weenies import Stack
from importer.layout.equip import EquipMask
from tests.support.sandbox import names, only

APPLE_ON_GROUND, CHEST = 0x80000110, 0x7A9B401D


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
    box.world.add_contents(pack, (), (Stack(catalog.GEM),) * (24 - len(pack.contents)))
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
