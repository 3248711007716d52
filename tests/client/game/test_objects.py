import logging
import random

from client.game.events import LeftWorld, ObjectChanged
from client.net import messages as m
from tests.support.game import PLAYER, ScriptedGame
from tests.support.net.messages import invent


def test_stale_updates_reach_no_one_and_counters_wrap(sample):
    scripted = ScriptedGame(sample)
    door = scripted.create("Door")
    scripted.game.objects[door].physics.sequences.state = 0xFFFE
    heard = scripted.heard(m.SetState)
    scripted.serve(m.SetState(door, 1, 0, 0xFFFF), m.SetState(door, 2, 0, 1), m.SetState(door, 3, 0, 0xFFFF))
    assert [message.state for message in heard] == [1, 2]
    assert scripted.game.objects[door].physics.state == 2


def test_messages_about_an_earlier_life_are_dropped(sample):
    scripted, guid = ScriptedGame(sample), 0x50000002

    def life(instance):
        physics = m.PhysicsDesc(sequences=m.Sequences(instance=instance))
        return m.CreateObject(guid, m.ModelDesc(), physics, m.GameDesc(f"Life {instance}"))

    scripted.serve(life(5), life(4), m.DeleteObject(guid, 4))
    assert scripted.game.objects[guid].name == "Life 5"
    scripted.serve(m.DeleteObject(guid, 5))
    assert guid not in scripted.game.objects


def test_a_thing_picked_up_leaves_the_scene_but_not_the_table(sample):
    scripted = ScriptedGame(sample)
    gem = scripted.create("Gem")
    scripted.serve(m.PickupEvent(gem, 0, 1))
    assert scripted.game.objects[gem].physics.position is None


def test_properties_update_the_description(sample):
    scripted = ScriptedGame(sample)
    kit, changed = scripted.give("Kit", structure=20), scripted.heard(ObjectChanged)
    scripted.serve(m.PublicUpdateInt(0, kit, m.IntProperty.STRUCTURE, 19), m.PublicUpdateString(0, 1, kit, "Old Kit"))
    assert (changed[-1].thing.desc.structure, changed[-1].thing.name) == (19, "Old Kit")


def test_a_double_click_does_what_suits_the_thing(sample):
    scripted = ScriptedGame(sample)
    door, gem = scripted.create("Door", object_flags=m.ObjectFlag.STUCK), scripted.create("Gem")
    key, helm, bread = (
        scripted.give("Key", usable=0x200008),
        scripted.give("Helm", valid_locations=1),
        scripted.give("Bread"),
    )
    wren = scripted.create("Wren", object_flags=m.ObjectFlag.PLAYER)
    assert not scripted.game.activate(key)
    assert not scripted.game.activate(PLAYER)
    scripted.game.select(door)
    assert all(map(scripted.game.activate, (door, gem, key, helm, helm, bread, wren)))
    assert scripted.take() == [
        m.Use(door),
        m.PutItemInContainer(gem, PLAYER, 0),
        m.UseWithTarget(key, door),
        m.GetAndWieldItem(helm, 1),
        m.PutItemInContainer(helm, PLAYER, 0),
        m.Use(bread),
        m.OpenTrade(wren),
    ]


def test_a_malformed_message_is_logged_once_and_skipped(sample, caplog):
    scripted = ScriptedGame(sample)
    with caplog.at_level(logging.WARNING):
        for data in ("4bf70000 01", "4bf70000 01", "99990000"):
            scripted.game.receive(bytes.fromhex(data))
    assert caplog.messages == ["Skipped a message: SetState is cut short at 5 bytes, in guid (at offset 4)"]
    assert scripted.game.player is not None


def test_no_well_formed_message_upsets_the_game(sample):
    """Every server message, with nonsense values but about objects that exist."""
    chance = random.Random(3)
    scripted = ScriptedGame(sample)
    game, left = scripted.game, scripted.heard(LeftWorld)
    kinds = [cls for (from_client, _, _), cls in m.MESSAGES.items() if not from_client]
    for cls in chance.choices(kinds, k=3000):
        message = invent(cls, chance)
        for name in "guid", "container", "vendor":
            if hasattr(message, name):
                setattr(message, name, chance.choice((PLAYER, 0x80000001, 0x80000002, 0x80000003)))
        scripted.serve(message)
        game.inventory.carried()
        game.character.vital(m.Vital.HEALTH)
        game.appraisals.describe(0x80000001)
        [game.vendor.price(ware, 3) for ware in game.vendor.wares]
    assert left


def test_each_object_has_properties_of_its_own(sample):
    scripted = ScriptedGame(sample)
    gem, rock = scripted.create("Gem"), scripted.create("Rock")
    scripted.serve(m.PublicUpdateInt(0, gem, m.IntProperty.VALUE, 25))
    assert [scripted.game.objects[guid].properties.ints for guid in (gem, rock)] == [{m.IntProperty.VALUE: 25}, {}]
