from client.net import messages as m


def test_an_item_has_one_shortcut(scripted):
    shortcuts, bread = scripted.game.shortcuts, scripted.give("Bread")
    shortcuts.set(0, bread)
    shortcuts.set(4, bread)
    assert (shortcuts.use(0), shortcuts.use(4)) == (False, True)
    assert scripted.take()[1:] == [m.RemoveShortcut(0), m.AddShortcut(m.Shortcut(4, bread)), m.Use(bread)]
