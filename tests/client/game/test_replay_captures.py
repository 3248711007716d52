"""Real traffic, played into the game."""

import pytest

from client.game.events import ContainerChanged, MoveFinished
from client.game.inventory.item_locations import ItemLocation
from client.game.login import Phase
from client.net import messages as m
from tests.support.game import ScriptedGame
from tests.support.net.captures import captured, from_server


def replay(sample, messages):
    scripted = ScriptedGame(sample, enter=False)
    scripted.opened = scripted.heard(ContainerChanged)
    for data in messages:
        scripted.game.receive(data)
    return scripted


def expected_of(name, kind):
    return [entry["fields"] for entry, _ in captured(name) if entry["type"] == kind]


def test_entering_the_world_gives_the_objects_packs_and_equipment(sample):
    name = "gromnie/public_enter_world"
    scripted = replay(sample, from_server(name))
    game, inventory = scripted.game, scripted.game.inventory
    created = {int(fields["guid"], 16): fields for fields in expected_of(name, "CreateObject")}
    (description,) = expected_of(name, "PlayerDescription")

    assert game.login.phase is Phase.IN_WORLD
    assert game.player.guid == 0x50002F67
    assert len(game.objects) == 116
    assert {thing.guid: thing.desc.name for thing in game.objects} == {guid: it["name"] for guid, it in created.items()}
    worn = {int(guid, 16): int(location, 16) for guid, location, _ in description["equipped"]}
    assert worn
    assert {guid: inventory.location_of(guid) for guid in worn} == worn
    assert {item.guid for item in inventory.equipment()} == worn.keys() & created.keys()
    listed = [int(guid, 16) for guid, kind in description["inventory"] if kind == 0]
    assert [item.guid for item in inventory.items()] == [guid for guid in listed if guid in created]
    for contents in expected_of(name, "ViewContents"):
        places = [inventory.place_of(int(guid, 16)) for guid, _ in contents["items"]]
        assert places == [ItemLocation(int(contents["container"], 16), slot) for slot in range(len(places))]
    assert not scripted.opened


@pytest.mark.parametrize("name", ["gromnie/public_enter_world", "holtburger/server_messages"])
def test_real_characters_at_rest_are_at_our_maximums(sample, name):
    """The server sends no maximums, so a full vital is the only outside check on the formulas and enchantments."""
    for entry, data in captured(name):
        if entry["type"] == "PlayerDescription":
            character = replay(sample, [data]).game.character
            levels = [character.vital(vital) for vital in m.Vital]
            assert [level.current for level in levels] == [level.maximum for level in levels]


def test_wielding_and_unwielding_follow_the_retail_client(sample):
    """Our client is given the retail player's moves: it must send the same bytes, and end where the server did."""
    name, player = "asheron-rs/wield_unwield", 0x50002B16
    entries = captured(name)
    locations = {int(it["guid"], 16): int(it["location"], 16) for it in expected_of(name, "WieldObject")}
    moves = [entry["fields"] for entry, _ in entries if entry["type"] in ("PutItemInContainer", "GetAndWieldItem")]
    scripted = ScriptedGame(sample, enter=False)
    game = scripted.game
    game.handle(m.PlayerCreate(player))
    scripted.create("Player", player, item_capacity=102)
    # The capture starts after the descriptions, so each item is made up, in the place that its first move implies.
    for index, (guid, location) in enumerate(locations.items()):
        first = next(move for move in moves if int(move["guid"], 16) == guid)
        place = {"container": player} if "location" in first else {"wielder": player, "wielded_location": location}
        scripted.create("Gear", guid, valid_locations=location, coverage=1 << index, **place)
    scripted.take()
    finished = scripted.heard(MoveFinished)

    for entry, data in entries:
        fields = entry["fields"]
        if entry["direction"] == "s2c":
            game.receive(data)
        elif fields in moves:
            guid = int(fields["guid"], 16)
            if "location" in fields:
                assert game.inventory.wield(guid, int(fields["location"], 16))
            else:
                assert game.inventory.move(guid, int(fields["container"], 16), fields["placement"])
            assert [m.encode_message(sent, sequence=entry["action_seq"]) for sent in scripted.take()] == [data]

    assert [each.accepted for each in finished] == [True] * 40
    last_moves = {int(move["guid"], 16): move for move in moves}
    worn = {guid: locations[guid] for guid, move in last_moves.items() if "location" in move}
    assert {item.guid: location for item, location in game.inventory.equipment().items()} == worn
    assert {item.guid for item in game.inventory.items()} == locations.keys() - worn.keys()
    assert game.enchantments.active()


def test_a_town_with_failed_pick_ups_and_talk(sample):
    entries = captured("holtburger/server_messages")
    game = replay(sample, [data for entry, data in entries if entry["file"].startswith("extracted/")]).game
    assert any(thing.has_flag(m.ObjectFlag.DOOR) for thing in game.objects)
    assert any(line.text.startswith('Town Crier tells you, "The wind') for line in game.chat.lines)
    assert game.chat.last_teller is None
