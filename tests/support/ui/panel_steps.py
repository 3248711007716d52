"""Steps that the tests of several panels share."""

from client.net import messages as m
from importer.widgets.ids import Prop
from importer.widgets.text import Text
from tests.support.ui.panels import SandboxPanelPlayer


def visit(sample, guid, name):
    player = SandboxPanelPlayer(sample, size=(1280, 720))
    player.game.activate(guid)
    player.until(lambda: player.panel(name).is_open)
    player.wait(0.1)
    return player, player.panel(name)


def carried(player, name):
    return player.cell_of(player.open("inventory").grid, name)


def count(player, weenie):
    return player.game.inventory.count(weenie.weenie_class)


def drag_part(player, name, amount, target):
    player.click(carried(player, name))
    player.click(player.panel("toolbar").amount_entry)
    player.type(str(amount))
    player.drag(carried(player, name), target)


def blip(radar, guid):
    return next(blip for blip in radar.blips if blip.guid == guid)


def notices(player):
    panel = player.panel("notices")
    return [row.text for row in panel.list_box.rows] if panel.is_open else []


def tip_over(player, target):
    player.hover(target)
    player.wait(0.5)
    return player.desktop.tooltips.text


def sent(player, kind):
    player.wait(0.2)
    return [message for message in player.box.received if isinstance(message, kind)]


def enchant(player, spell, **fields):
    player.scripted.serve(m.UpdateEnchantment(m.Enchantment(spell, category=spell, **fields)))
    player.frame()


def in_view(player, guid):
    """Turns until an object can be pointed at, and gives the point."""
    world = player.session.world
    for _ in range(36):
        point = tuple(map(int, world.pixel_of(guid, *player.desktop.size) or (-1, -1)))
        if player.desktop.is_bare_at(*point) and world.pick(*point, *player.desktop.size) == guid:
            return point
        world.steer(10)
        player.wait(0.2)
    raise AssertionError(f"{guid:#x} is never in view")


def clipped_texts(root):
    """The showing texts that wrap out of their box, with no scrollbar, or overrun their one line."""

    def is_clipped(text):
        if text.get(Prop.ONE_LINE):
            return text.natural_size()[0] > text.width and not (text.editable or text.get(Prop.ELLIPSIS))
        height = text.natural_size(text.width)[1]
        return height > max(text.height, text.natural_size()[1]) and not text.get(Prop.VERTICAL_SCROLLBAR)

    return [each.text for each in root.walk() if isinstance(each, Text) and each.showing and is_clipped(each)]
