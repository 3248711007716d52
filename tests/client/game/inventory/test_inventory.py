import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.game.events import InventoryChanged, MoveFinished
from client.game.inventory.item_locations import NOWHERE, ItemLocation
from client.game.inventory.pending_moves import ANSWER_LIMIT
from client.net import messages as m
from importer.layout.equip import ANY_WEAPON, EquipMask
from tests.support.game import PLAYER, ScriptedGame

HEAD, MELEE, SHIELD = EquipMask.HEAD_WEAR, EquipMask.MELEE_WEAPON, EquipMask.SHIELD
RINGS = EquipMask.FINGER_WEAR_LEFT | EquipMask.FINGER_WEAR_RIGHT
GEAR = {
    "helm": {"valid_locations": HEAD, "coverage": 0x4000},
    "cap": {"valid_locations": HEAD, "coverage": 0x4000},
    "trousers": {"valid_locations": 0xC4, "coverage": 0x6},
    "boots": {"valid_locations": 0x180, "coverage": 0x10000},
    "coat": {"valid_locations": 0x1E00, "coverage": 0x3C00},
    "ring": {"valid_locations": RINGS},
    "sigil": {"valid_locations": EquipMask.SIGIL_TWO},
    "sword": {"valid_locations": MELEE},
    "dagger": {"valid_locations": MELEE},
    "spear": {"valid_locations": EquipMask.TWO_HANDED},
    "shield": {"valid_locations": SHIELD},
    "wand": {"valid_locations": EquipMask.HELD, "item_type": m.ItemType.CASTER},
    "bow": {"valid_locations": EquipMask.MISSILE_WEAPON, "ammo_type": 1},
    "darts": {"valid_locations": EquipMask.MISSILE_WEAPON},
    "arrows": {"valid_locations": EquipMask.MISSILE_AMMO, "ammo_type": 1},
    "bolts": {"valid_locations": EquipMask.MISSILE_AMMO, "ammo_type": 2},
}
PACK = {"item_type": m.ItemType.CONTAINER, "item_capacity": 24}


def names(objs):
    return [obj.name for obj in objs]


def test_a_wield_shows_at_once_and_survives_the_zeros_that_come_before_its_echo(scripted):
    helm, inventory = scripted.give("helm", **GEAR["helm"]), scripted.game.inventory
    seen = []
    scripted.game.on(InventoryChanged, lambda _: seen.append(inventory.place_of(helm)))
    assert inventory.wield(helm, HEAD)
    assert scripted.take() == [m.GetAndWieldItem(helm, HEAD)]
    assert inventory.outstanding(helm) == 1
    scripted.serve(m.PublicUpdateGuid(0, helm, 3, 0), m.PublicUpdateInt(0, helm, 10, 0), m.ItemWielded(helm, HEAD))
    assert set(seen) == {ItemLocation(location=HEAD)}
    assert inventory.outstanding(helm) == 0


def test_a_refusal_restores_container_slot_and_location(scripted):
    pack = scripted.give("pack", **PACK)
    _, helm, _ = (scripted.give(name, container=pack, **GEAR[name]) for name in ("ring", "helm", "sword"))
    boots, inventory = scripted.wear("boots", 0x180), scripted.game.inventory
    inventory.wield(helm)
    inventory.move(boots, pack, 0)
    assert names(inventory.items(pack)) == ["boots", "ring", "sword"]
    scripted.serve(m.ItemRefused(helm, m.ErrorCode.LEVEL_TOO_LOW), m.ItemRefused(boots, 0))
    assert names(inventory.items(pack)) == ["ring", "helm", "sword"]
    assert (inventory.place_of(helm), inventory.place_of(boots)) == (
        ItemLocation(pack, 1),
        ItemLocation(location=0x180),
    )
    assert scripted.last_line == "Your level is too low."


def test_an_occupied_slot_is_emptied_first_and_the_wield_waits_for_that(scripted):
    cap, helm = scripted.wear("cap", HEAD), scripted.give("helm", **GEAR["helm"])
    scripted.game.inventory.wield(helm)
    assert scripted.game.inventory.worn_at(HEAD).name == "helm"
    assert scripted.take() == [m.PutItemInContainer(cap, PLAYER, 0)]
    scripted.serve(m.ItemContained(cap, PLAYER, 0))
    assert scripted.take() == [m.GetAndWieldItem(helm, HEAD)]


def test_a_wield_is_given_up_when_the_slot_cannot_be_emptied(scripted):
    cap, helm = scripted.wear("cap", HEAD), scripted.give("helm", **GEAR["helm"])
    finished = scripted.heard(MoveFinished)
    scripted.game.inventory.wield(helm)
    scripted.take()
    scripted.serve(m.ItemRefused(cap))
    assert scripted.take() == []
    assert finished == [MoveFinished(cap, False), MoveFinished(helm, False)]
    assert scripted.game.inventory.worn_at(HEAD).name == "cap"


@pytest.mark.parametrize(
    ("name", "slot", "location"),
    [
        ("coat", EquipMask.CHEST_ARMOR, 0x1E00),
        ("trousers", EquipMask.UPPER_LEG_WEAR, 0xC4),
        ("ring", EquipMask.FINGER_WEAR_RIGHT, EquipMask.FINGER_WEAR_RIGHT),
        ("ring", None, EquipMask.FINGER_WEAR_LEFT),
        ("bow", ANY_WEAPON, EquipMask.MISSILE_WEAPON),
        ("sword", SHIELD, SHIELD),
        ("spear", SHIELD, 0),
        ("helm", EquipMask.FOOT_WEAR, 0),
        ("sigil", EquipMask.SIGIL_TWO, 0),
    ],
)
def test_the_location_asked_for(scripted, name, slot, location):
    guid = scripted.give(name, **GEAR[name])
    assert scripted.game.inventory.wield(guid, slot) == bool(location)
    assert scripted.take() == [m.GetAndWieldItem(guid, location)] * bool(location)


def test_a_second_ring_takes_the_free_finger_and_a_sigil_its_unlocked_slot(scripted):
    scripted.wear("ring", EquipMask.FINGER_WEAR_LEFT, **GEAR["ring"])
    scripted.serve(m.PrivateUpdateInt(0, m.IntProperty.AETHERIA, 2))
    inventory = scripted.game.inventory
    assert inventory.wield_location(scripted.give("ring", **GEAR["ring"])) == EquipMask.FINGER_WEAR_RIGHT
    assert inventory.wield_location(scripted.give("sigil", **GEAR["sigil"])) == EquipMask.SIGIL_TWO


@pytest.mark.parametrize(
    ("worn", "wielded", "left"),
    [
        ("trousers", "boots", "trousers boots"),
        ("sword shield", "dagger", "shield dagger"),
        ("sword shield arrows", "bow", "arrows bow"),
        ("sword shield", "darts", "shield darts"),
        ("sword shield", "wand", "wand"),
        ("spear", "shield", "shield"),
        ("bolts", "bow", "bow"),
        ("bow arrows", "bolts", "bolts"),
        ("bow arrows", "sword", "arrows sword"),
    ],
)
def test_what_comes_off(scripted, worn, wielded, left):
    for name in worn.split():
        scripted.wear(name, GEAR[name]["valid_locations"], **GEAR[name])
    scripted.game.inventory.wield(scripted.give(wielded, **GEAR[wielded]))
    assert names(scripted.game.inventory.equipment()) == left.split()


def test_what_others_wield_is_not_ours(scripted):
    sword = scripted.create("sword", wielder=0x50000002, wielded_location=MELEE, valid_locations=MELEE)
    assert scripted.game.inventory.equipment() == {}
    assert not scripted.game.inventory.owns(sword)


def test_a_confirmation_with_nothing_pending_is_harmless(scripted):
    helm = scripted.give("helm")
    scripted.serve(m.ItemWielded(helm, HEAD), m.ItemWielded(helm, HEAD), m.ItemRefused(helm), m.ItemRefused(0))
    assert scripted.game.inventory.place_of(helm) == ItemLocation(location=HEAD)
    assert scripted.game.inventory.items() == []


def test_a_pick_up_waits_for_the_walk_and_a_refusal_without_a_guid_ends_it(scripted):
    helm, gem, inventory = scripted.give("helm", **GEAR["helm"]), scripted.create("gem"), scripted.game.inventory
    inventory.wield(helm)
    assert inventory.pick_up(gem)
    assert inventory.place_of(gem) == NOWHERE
    scripted.serve(m.ItemRefused(0, 0x43E))
    assert (inventory.outstanding(gem), inventory.outstanding(helm)) == (0, 1)


def test_a_move_that_is_never_answered_is_taken_back(scripted):
    helm = scripted.give("helm", **GEAR["helm"])
    scripted.game.inventory.wield(helm)
    scripted.game.tick(ANSWER_LIMIT + 1)
    assert scripted.game.inventory.place_of(helm) == ItemLocation(PLAYER, 0)
    assert "did not answer about the helm" in scripted.last_line


def test_a_full_main_pack_spills_into_a_side_pack_and_packs_do_not_nest(scripted):
    scripted.game.player.desc.item_capacity = 1
    scripted.give("apple")
    pack, other, gem = scripted.give("pack", **PACK), scripted.give("sack", **PACK), scripted.create("gem")
    scripted.game.pick_up(gem)
    assert scripted.take() == [m.PutItemInContainer(gem, pack, 0)]
    assert not scripted.game.inventory.move(other, pack)
    assert scripted.last_line == "There is no room for the sack."


def test_stacks(scripted):
    inventory = scripted.game.inventory
    big, small = (
        scripted.give("Arrow", wcid=300, stack_size=size, max_stack_size=250, burden=size) for size in (240, 30)
    )
    assert inventory.merge(small, big)
    assert inventory.split(small, 5)
    assert inventory.drop(small, 2)
    assert not inventory.split(small, 31)
    assert not inventory.merge(small, scripted.give("Apple", wcid=1))
    assert scripted.take() == [
        m.MergeStacks(small, big, 10),
        m.SplitToContainer(small, PLAYER, 0, 5),
        m.SplitToGround(small, 2),
    ]
    # The event for the new stack comes before its description.
    scripted.serve(m.SetStackSize(0, small, 25, 25), m.ItemContained(0x80001000, PLAYER, 0))
    scripted.create("Arrow", 0x80001000, wcid=300, stack_size=5, container=PLAYER)
    assert [item.label for item in inventory.items()] == ["5 Arrows", "240 Arrows", "25 Arrows", "Apple"]
    assert scripted.game.objects[small].desc.burden == 25


def test_a_corpse_is_looted_an_item_at_a_time(scripted):
    corpse, inventory = scripted.create("corpse", object_flags=0x2004, **PACK), scripted.game.inventory
    scripted.serve(m.ViewContents(corpse, [m.ContentEntry(0x80001001), m.ContentEntry(0x80001002)]))
    assert (inventory.opened, inventory.knows(corpse)) == (corpse, False)
    second, first = (scripted.create("gem", guid, container=corpse) for guid in (0x80001002, 0x80001001))
    assert inventory.take_all()
    assert scripted.take() == [m.PutItemInContainer(first, PLAYER, 0)]
    scripted.serve(m.ItemContained(first, PLAYER, 0))
    assert scripted.take() == [m.PutItemInContainer(second, PLAYER, 0)]
    scripted.serve(m.DeleteObject(corpse, 0))
    assert (inventory.opened, inventory.is_settled) == (None, True)
    assert [item.guid for item in inventory.items()] == [first]


def test_an_item_sold_or_given_is_gone(scripted):
    vendor, gem = scripted.create("vendor", item_type=m.ItemType.CREATURE), scripted.give("gem")
    scripted.game.select(gem)
    scripted.serve(m.ItemContained(gem, vendor, 0))
    assert (gem in scripted.game.objects, scripted.game.selected, scripted.game.inventory.items()) == (False, None, [])


class Server:
    """ACE's rules in brief, with lists of its own: it never swaps, and may refuse anything."""

    def __init__(self, rows):
        self.rows, self.worn = rows, {}

    def answer(self, request, willing):
        guid = request.guid
        taken = isinstance(request, m.GetAndWieldItem) and any(
            request.location & location for other, location in self.worn.items() if other != guid
        )
        if taken or not willing:
            return m.ItemRefused(guid)
        self.worn.pop(guid, None)
        self.rows = {pack: [other for other in row if other != guid] for pack, row in self.rows.items()}
        if isinstance(request, m.GetAndWieldItem):
            self.worn[guid] = request.location
            return m.ItemWielded(guid, request.location)
        self.rows[request.container].insert(request.placement, guid)
        return m.ItemContained(guid, request.container, request.placement)


ITEMS = st.integers(0, 5)
STEPS = st.one_of(
    st.tuples(st.just("wield"), ITEMS, st.sampled_from([None, SHIELD, EquipMask.FINGER_WEAR_RIGHT])),
    st.tuples(st.just("move"), ITEMS, st.integers(0, 1), st.integers(0, 7)),
    st.tuples(st.just("answer"), st.integers(0, 3), st.booleans()),
    st.tuples(st.just("unasked"), ITEMS),
)


@settings(max_examples=200)
@given(st.lists(STEPS, max_size=40))
def test_any_order_of_requests_and_answers_ends_in_the_servers_state(sample, steps):
    scripted = ScriptedGame(sample)
    inventory = scripted.game.inventory
    packs = [PLAYER, scripted.give("pack", **PACK)]
    guids = [scripted.give(name, **GEAR[name]) for name in ("helm", "cap", "sword", "shield", "bow", "ring")]
    server = Server({PLAYER: list(guids), packs[1]: []})

    for kind, index, *rest in steps:
        if kind == "wield":
            inventory.wield(guids[index], *rest)
        elif kind == "move":
            inventory.move(guids[index], packs[rest[0]], rest[1])
        elif kind == "unasked":
            scripted.serve(server.answer(m.PutItemInContainer(guids[index], PLAYER, 0), True))
        elif scripted.sent:
            scripted.serve(server.answer(scripted.sent.pop(index % len(scripted.sent)), *rest))
        shown = [*inventory.items(), *inventory.items(packs[1]), *inventory.equipment()]
        assert sorted(item.guid for item in shown) == guids

    while scripted.sent:
        scripted.serve(server.answer(scripted.sent.pop(0), True))
    assert inventory.is_settled
    assert {pack: [item.guid for item in inventory.items(pack)] for pack in packs} == server.rows
    assert {item.guid: location for item, location in inventory.equipment().items()} == server.worn


def test_looted_stacks_join_a_carried_one_while_it_has_room(sample):
    scripted = ScriptedGame(sample)
    coins = {"wcid": 273, "max_stack_size": 100}
    purse, chest = scripted.give("Pyreal", stack_size=50, **coins), scripted.create("Chest")
    first, second = (scripted.create("Pyreal", container=chest, stack_size=30, **coins) for _ in range(2))
    scripted.serve(m.ViewContents(chest, [m.ContentEntry(first), m.ContentEntry(second)]))
    assert scripted.game.inventory.take_all()
    scripted.serve(m.ItemRemoved(first), m.SetStackSize(0, purse, 80, 80))
    assert scripted.take() == [m.MergeStacks(first, purse, 30), m.PutItemInContainer(second, PLAYER, 0)]
