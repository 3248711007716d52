import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.sandbox.world.weenies import Stack
from importer.layout.equip import EquipMask
from tests.support.sandbox import Probe, names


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
    ("first", "weenie", "location", "answer", "error"),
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
def test_refused_wields(box, probe, first, weenie, location, answer, error):
    box.world.add_contents(probe.me, (), (Stack(catalog.CAP), Stack(catalog.KNIFE)))
    if first:
        probe.ask(m.GetAndWieldItem(probe.guid(first), first.valid_locations))
    heard = probe.ask(m.GetAndWieldItem(probe.guid(weenie), location))
    assert (names(heard), heard[-1]) == (answer, m.ItemRefused(probe.guid(weenie), error))


def test_another_client_sees_a_weapon_come_and_go(box, probe):
    other = Probe(box, "other").enter()
    sword = probe.guid(catalog.SWORD)
    probe.ask(m.GetAndWieldItem(sword, EquipMask.MELEE_WEAPON), m.PutItemInContainer(sword, probe.me.guid))
    assert names(other.ask()) == "CreateObject ParentEvent ObjDescEvent ObjDescEvent DeleteObject"
    assert names(other.ask(m.DropItem(sword))) == "TransientText ItemRefused"
