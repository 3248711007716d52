"""The context menu, over an item in a pack and over a player in the world."""

from client.app.input_handler import InputHandler
from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.ui.panel_steps import carried, in_view, sent
from tests.support.ui.panels import SandboxPanelPlayer, check_golden


def choose(player, label):
    menu = player.panel("context_menu").menu
    player.click(menu.popup_list.rows[[item.label for item in menu.entries].index(label)])
    assert menu.popup_list is None


def test_an_item_is_equipped_and_a_player_befriended_from_the_menu(sample):
    player = SandboxPanelPlayer(sample, size=(1280, 720))
    menu = player.panel("context_menu").menu
    player.click(carried(player, catalog.SWORD.name), "right", ctrl=True)
    assert [item.label for item in menu.entries] == ["Examine", "Equip", "Drop"]
    player.hover(menu.popup_list.rows[1])
    check_golden("context_menu", menu.popup_list.desktop.window_at(*menu.popup_list.screen_rect[:2]).image)
    choose(player, "Equip")
    assert [each.guid for each in sent(player, m.GetAndWieldItem)] == [player.game.selected]

    point = in_view(player, catalog.SECOND_PLAYER.guid)
    mouse = InputHandler(player.ui, player.session.world)
    mouse.mouse_down("MouseRight", *point, {"Ctrl"}, 0.0)
    mouse.mouse_up("MouseRight", *point, {"Ctrl"})
    assert [item.label for item in menu.entries] == ["Examine", "Tell", "Trade", "Add friend", "Squelch"]
    choose(player, "Add friend")
    assert sent(player, m.AddFriend) == [m.AddFriend("Wren")]
