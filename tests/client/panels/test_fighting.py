"""The radar, the combat controls and looting, played against the sandbox."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.world.controls import MovementKey
from tests.support.panels import SandboxPlayer, TablePlayer

MONSTER = catalog.MONSTER.guid


@pytest.fixture
def player(sample):
    return SandboxPlayer(sample)


@pytest.fixture
def armed(sample):
    """In melee mode with a monster selected, and the test playing the server."""
    player = TablePlayer(sample)
    player.monster = player.table.create("Drudge", item_type=0x10, object_flags=0x14)
    player.game.select(player.monster)
    player.table.serve(m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MELEE))
    player.table.take()
    return player


def pass_time(player, seconds):
    player.game.tick(player.game.now + seconds)
    player.frame(seconds)


def blip(radar, guid):
    return next(blip for blip in radar.blips if blip.guid == guid)


def on_screen(radar, guid):
    x, y, _, _ = radar.disc.screen_rect
    return x + blip(radar, guid).x, y + blip(radar, guid).y


def test_the_radar_keeps_the_heading_upwards(player):
    radar, world = player.panel("radar"), player.session.world
    assert radar.coordinates.text == "42.1N, 33.6E"
    player.check_golden("radar", "radar")
    # The drudge is 38 m east and 5 m north, and the disc's 50 pixels are 75 m.
    world.steer(-world.position.heading)
    player.wait(0.1)
    assert blip(radar, MONSTER)[1:4] == (60 + 25, 60 - 3, (255, 171, 0))
    world.steer(90)
    player.wait(0.1)
    assert blip(radar, MONSTER)[1:3] == (60 - 3, 60 - 25)
    north, east, _, _ = radar.compass
    assert north.x <= 1 and east.y <= 1


def test_a_still_radar_is_not_repainted(player):
    window = player.panel("radar").window
    player.wait(0.5)
    player.ui.windows()
    version = window.version
    player.wait(0.5)
    player.ui.windows()
    assert window.version == version


def test_locked_windows_cannot_be_dragged(player):
    lock, vitals = player.panel("radar").lock, player.panel("vitals").root
    for locked in True, False:
        player.click(lock)
        x, y, _, _ = vitals.rect
        player.drag((x + 40, y + 2), (x + 40, y + 62))
        assert vitals.y == (y if locked else y + 60)
        assert vitals.find(0x10000633).visible == locked


def test_a_monster_is_picked_on_the_radar_killed_and_looted(player):
    status, panel, loot = player.panel("combat_status"), player.panel("attack"), player.panel("loot")
    player.double_click(player.cell_of(player.open("inventory").grid, "Plain Sword"))
    player.perform("toggle_inventory")
    player.click(on_screen(player.panel("radar"), MONSTER))
    player.until(lambda: status.target_health.showing and player.game.inventory.is_settled)
    player.click(status.mode_buttons[m.CombatMode.PEACE])
    player.until(lambda: panel.is_open)
    assert [mode for mode, button in status.mode_buttons.items() if button.showing] == [m.CombatMode.MELEE]

    player.click(panel.height_buttons[m.AttackHeight.HIGH])
    player.until(lambda: 0 < status.target_health.level < 1)
    assert player.box.sent(m.MeleeAttack) == [m.MeleeAttack(MONSTER, m.AttackHeight.HIGH, 0.5)]

    def corpses():
        return [thing for thing in player.game.objects if thing.has_flag(m.ObjectFlag.CORPSE)]

    player.until(corpses, 60)
    player.perform("toggle_combat")
    player.until(lambda: not panel.is_open)
    player.game.activate(corpses()[0].guid)
    player.until(lambda: len(loot.items.things) == 3)
    player.check_golden("loot", "loot")
    player.double_click(player.cell_of(loot.items, "Blue Stone"))
    player.until(lambda: player.box.player.stacks(catalog.GEM))
    assert "Blue Stone" not in [thing.name for thing in loot.items.things]

    player.session.world.hold(MovementKey.BACKWARD, True)
    player.until(lambda: not loot.is_open)
    player.until(lambda: player.box.sent(m.CloseContainer))


def test_the_blow_waits_for_the_bar_to_reach_the_slider(armed):
    panel = armed.panel("attack")
    x, y, width, _ = panel.slider.screen_rect
    armed.click((x + width - 1, y + 4))
    armed.perform("power_down")
    armed.perform("attack_low")
    pass_time(armed, 0.5)
    assert (panel.meter.level, armed.table.take()) == (0.5, [])
    armed.check_golden("combat", "attack")
    pass_time(armed, 0.4)
    assert armed.table.take() == [m.MeleeAttack(armed.monster, m.AttackHeight.LOW, 0.875)]


def test_escape_calls_off_a_blow_and_leaves_the_panel_open(armed):
    armed.perform("attack_middle")
    armed.perform("cancel")
    armed.perform("cancel")
    pass_time(armed, 2)
    assert not any(isinstance(message, m.MeleeAttack) for message in armed.table.take())
    assert armed.panel("attack").is_open


def test_an_attack_with_no_target_says_so(armed):
    armed.game.select(None)
    armed.perform("attack_high")
    assert armed.table.last_line == "Select a creature to attack."


def test_missile_mode_shows_accuracy_and_the_arrows_left(armed):
    armed.table.wear("Arrow", 0x800000, stack_size=37)
    armed.table.serve(m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MISSILE))
    armed.table.serve(m.UpdateHealth(armed.monster, 0.6))
    assert armed.panel("attack").root.find(0x10000052).text == "Accuracy"
    assert armed.panel("combat_status").mode_buttons[m.CombatMode.MISSILE].text == "37"
    armed.wait(0.5)
    armed.check_golden("toolbar_in_combat", "combat_status")
    armed.click(armed.panel("attack").option_boxes[m.Option.AUTO_REPEAT_ATTACKS])
    assert armed.table.take() == [m.SetOption(m.Option.AUTO_REPEAT_ATTACKS, False)]


def test_a_pack_inside_a_chest_can_be_looked_into_and_filled(sample):
    player = TablePlayer(sample)
    table, loot = player.table, player.panel("loot")
    chest = table.create("Chest", item_type=0x200, object_flags=0x5, item_capacity=120, container_capacity=10)
    pack = table.create("Sack", item_type=0x200, item_capacity=24, container=chest)
    gem, stone = table.create("Gem", container=pack), table.give("Stone")
    table.serve(m.ViewContents(chest, [m.ContentEntry(pack, m.ContainerKind.PACK)]))
    player.click(player.cell_of(loot.packs, "Sack"))
    assert [thing.guid for thing in loot.items.things] == [gem]
    player.drag(player.cell_of(player.open("inventory").grid, "Stone"), loot.item_list.cells[1])
    player.perform("cancel")
    player.click(loot.close_button)
    assert table.take() == [m.PutItemInContainer(stone, pack, 1), m.CloseContainer(chest)]


def test_the_power_bar_shows_only_while_a_jump_charges(player):
    bar = player.panel("jump_bar")
    player.session.world.hold(MovementKey.JUMP, True)
    player.wait(0.5)
    assert bar.is_open and 0.3 < bar.meter.level < 0.7
    player.check_golden("jump_bar", "jump_bar")
    player.session.world.hold(MovementKey.JUMP, False)
    player.wait(0.1)
    assert not bar.is_open


def test_many_packs_in_a_chest_scroll_though_the_bar_does_not_say_that_it_is_horizontal(sample):
    player = TablePlayer(sample)
    chest = player.table.create("Chest", item_type=0x200, item_capacity=9, container_capacity=20, object_flags=0x15)
    packs = [player.table.give("Pack", container=chest, item_type=0x200, item_capacity=24) for _ in range(20)]
    player.table.serve(m.ViewContents(chest, [m.ContentEntry(pack, m.ContainerKind(1)) for pack in packs]))
    loot = player.panel("loot")
    back, forth = (loot.root.find(0x10000066).find(arrow) for arrow in (0x10000072, 0x10000071))
    assert (back.rect, forth.rect) == ((0, 0, 23, 36), (491, 0, 23, 36))
    player.click(forth)
    assert loot.pack_list.scroll == [36, 0]
