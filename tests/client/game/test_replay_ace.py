"""Recordings of ACE's own server, played into the game. See fixtures/ace/README.md."""

from functools import cache
from pathlib import Path

import pytest

from client.capture.reader import Capture
from client.game.events import Appraised, ChatLine
from client.net import messages as m
from tests.support.game import ScriptedGame

FOLDER = Path(__file__).parents[3] / "fixtures" / "ace"


@cache
def from_ace(name):
    found = [each for each in Capture(FOLDER / f"{name}.pcap").messages() if not each.carrier.from_client]
    return [each.data for each in sorted(found, key=lambda each: each.sequence)]


def rows(text):
    return {key: rest for key, *rest in (map(int, row.split(",")) for row in text.split(";"))}


def compare(game, line):
    _, items, figures, skills = line.split(" ")
    inventory, character = game.inventory, game.character
    held = [*inventory.carried(), *inventory.equipment()]
    assert {item.guid: [*inventory.place_of(item.guid), item.stack_size] for item in held} == {
        guid: [0, 0, location, size] if location else [container, slot, 0, size]
        for guid, (container, slot, location, size) in rows(items).items()
    }
    ours = *(character.vital(vital).maximum for vital in m.Vital), character.coins, character.burden
    assert ",".join(map(str, ours)) == figures
    for skill in character.skill_table.skills:
        assert [character.skill(skill).current] == rows(skills)[skill]


@pytest.mark.parametrize(("name", "least"), [("town", 35), ("company", 14), ("loot", 1)])
def test_items_vitals_and_skills_equal_the_servers_after_every_step(sample, name, least):
    game, compared = ScriptedGame(sample, enter=False).game, 0
    for data in from_ace(name):
        message = m.decode_message(data, exact=True)
        assert not isinstance(message, m.Undecoded)
        game.receive(data)
        if isinstance(message, m.ServerMessage) and message.text.startswith("STATE "):
            compare(game, message.text)
            compared += 1
    assert compared >= least


def transcript(sample, name):
    game, lines = ScriptedGame(sample, enter=False).game, []
    game.on(ChatLine, lambda line: lines.append(line.text))
    for data in from_ace(name):
        game.receive(data)
    return lines


def test_a_quest_giver_looks_at_one_item_and_declines_another(sample):
    lines = [line for line in transcript(sample, "town") if "Corin" in line or "busy to" in line or "code 0x" in line]
    start = lines.index("You allow Corin of the Watch to examine your Rusty Key.")
    assert lines[start + 1 : start + 3] == [
        'Corin of the Watch tells you, "Keep it."',
        "Corin of the Watch does not want that.",
    ]


def test_room_text_is_whole_though_ace_sends_one_byte_of_its_length(sample):
    assert f'[General] You say, "{"x" * 300}"' in transcript(sample, "town")


def test_company_is_told_in_words(sample):
    assert {
        '[Fellowship] You say, "hey"',
        '[Allegiance] You say, "all"',
        'Your patron Cat says to you, "yo"',
        "The trade is complete.",
    } <= set(transcript(sample, "company"))


def test_loot_is_named_and_appraised(sample):
    game, seen = ScriptedGame(sample, enter=False).game, {}
    game.on(Appraised, lambda done: seen.update({game.objects[done.guid].name: game.appraisals.describe(done.guid)}))
    for data in from_ace("loot"):
        game.receive(data)
    assert {
        "Material: Iron",
        "Gems: 2 Black Opal",
        "Times tinkered: 4",
        "Last tinkered by: Ann",
        "Imbued by: Bob",
        "Magic defense bonus: +1.5%",
        "Properties: Critical Strike, Fire Rending, Biting Strike, Drudge Slayer",
        "To wield: base Heavy Weapons 250, level 80, Valefolk heritage, Health 200",
        "To activate: Arcane Lore 150, Heavy Weapons 270",
        "Mana: 400/900",
        "Mana burn: 1 every 20 seconds",
    } <= set(seen["Iron Plain Sword"])
    assert {"Set: Adept's", "Item level: 2/3", "To use: level 20", "Sometimes casts: Flame Bolt I"} <= set(
        seen["Gold Ring"]
    )
    assert {"Fire spell damage bonus: +8%", "Mana conversion bonus: +7%"} <= set(seen["Black Opal Hazel Wand"])
    assert "Workmanship: 5.5, from 2 items" in seen["Iron Salvage (2)"]
    assert "Your Armor Tinkering yields 2 Iron of workmanship 5.5." in transcript(sample, "loot")


def test_the_squelch_list_follows_the_servers(sample):
    game, lists = ScriptedGame(sample, enter=False).game, []
    game.on(m.SquelchList, lambda _: lists.append([(entry.name, entry.account) for entry in game.squelches.all()]))
    for data in from_ace("loot"):
        game.receive(data)
    assert lists[-4:] == [[("Max", False)], [], [("Max", True)], []]
