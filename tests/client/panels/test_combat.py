"""The combat controls, played against the sandbox."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.world.controls import MovementKey
from tests.support.ui.panel_steps import blip
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

MONSTER = catalog.MONSTER.guid


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample)


@pytest.fixture
def armed(sample):
    """In melee mode with a monster selected, and the test playing the server."""
    player = ScriptedPanelPlayer(sample)
    player.monster = player.scripted.create("Drudge", item_type=0x10, object_flags=0x14)
    player.game.select(player.monster)
    player.scripted.serve(m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MELEE))
    player.scripted.take()
    return player


def pass_time(player, seconds):
    player.game.tick(player.game.now + seconds)
    player.frame(seconds)


def on_screen(radar, guid):
    x, y, _, _ = radar.disc.screen_rect
    return x + blip(radar, guid).x, y + blip(radar, guid).y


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
        return [obj for obj in player.game.objects if obj.has_flag(m.ObjectFlag.CORPSE)]

    player.until(corpses, 60)
    player.perform("toggle_combat")
    player.until(lambda: not panel.is_open)
    player.game.activate(corpses()[0].guid)
    player.until(lambda: len(loot.items.objects) == 3)
    player.check_golden("loot", "loot")
    player.double_click(player.cell_of(loot.items, "Blue Stone"))
    player.until(lambda: player.box.player.stacks(catalog.GEM))
    assert "Blue Stone" not in [obj.name for obj in loot.items.objects]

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
    assert (panel.meter.level, armed.scripted.take()) == (0.5, [])
    armed.check_golden("combat", "attack")
    pass_time(armed, 0.4)
    assert armed.scripted.take() == [m.MeleeAttack(armed.monster, m.AttackHeight.LOW, 0.875)]


@pytest.mark.parametrize(("held", "power"), [(0.25, 0.5), (0.75, 0.75), (3, 1)])
def test_holding_a_button_charges_past_the_slider_for_one_attack(armed, held, power):
    panel = armed.panel("attack")
    armed.press(button := panel.height_buttons[m.AttackHeight.LOW])
    pass_time(armed, held)
    assert (panel.meter.level, armed.scripted.take()) == (min(held, 1), [])
    armed.release(button)
    pass_time(armed, 0.25)
    assert armed.scripted.take() == [m.MeleeAttack(armed.monster, m.AttackHeight.LOW, power)]
    armed.scripted.serve(m.AttackDone(), m.AttackDone())
    assert armed.scripted.take() == [m.MeleeAttack(armed.monster, m.AttackHeight.LOW, 0.5)] * (power > 0.5)
    assert panel.slider.position == 0.5


def test_escape_calls_off_a_blow_and_leaves_the_panel_open(armed):
    armed.perform("attack_middle")
    armed.perform("cancel")
    armed.perform("cancel")
    pass_time(armed, 2)
    assert not any(isinstance(message, m.MeleeAttack) for message in armed.scripted.take())
    assert armed.panel("attack").is_open


def test_an_attack_with_no_target_says_so(armed):
    armed.game.select(None)
    armed.perform("attack_high")
    assert armed.scripted.last_line == "Select a creature to attack."


def test_missile_mode_shows_accuracy_and_the_arrows_left(armed):
    armed.scripted.wear("Arrow", 0x800000, stack_size=37)
    armed.scripted.serve(m.PrivateUpdateInt(seq=0, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MISSILE))
    armed.scripted.serve(m.UpdateHealth(armed.monster, 0.6))
    assert armed.panel("attack").root.find(0x10000052).text == "Accuracy"
    assert armed.panel("combat_status").mode_buttons[m.CombatMode.MISSILE].text == "37"
    armed.wait(0.5)
    armed.check_golden("toolbar_in_combat", "combat_status")
    armed.click(armed.panel("attack").option_boxes[m.Option.AUTO_REPEAT_ATTACKS])
    assert armed.scripted.take() == [m.SetOption(m.Option.AUTO_REPEAT_ATTACKS, False)]
