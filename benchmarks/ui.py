"""How long the interface takes from a change to its new picture: `python -m benchmarks.ui`. Times are CPU time.

Each change is timed at a size that a veteran player reaches, and again at ten times that.
"""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace

from client.game import Game
from client.game.chat.chat import TRANSCRIPT_LINES
from client.net import messages as m
from client.panels.chat.chat import ChatPanel
from client.panels.commerce.vendor import VendorPanel
from client.panels.interface import Interface
from client.panels.inventory.inventory import InventoryPanel
from client.panels.magic.spellbook import Spellbook
from client.panels.social.friends import FriendsPage
from client.settings import Settings
from importer.dat import DatSet
from importer.records.spells import SpellTable
from importer.sample import open_sample
from importer.sample.icon_ids import ITEMS
from importer.widgets.events import Pointer

PLAYER, VENDOR, FIRST_ITEM, FIRST_WARE = 0x50000001, 0x70000001, 0x80000001, 0x90000001
CELLS, SPELLS, WARES, FRIENDS = 102, 600, 100, 50
ROUNDS = 200


def create(game: Game, guid: int, desc: m.GameDesc) -> None:
    game.handle(m.CreateObject(guid, m.ModelDesc(), m.PhysicsDesc(), desc))


def item(number: int) -> m.GameDesc:
    icons = list(ITEMS.values())
    return m.GameDesc(
        f"Item {number}", icon=icons[number % len(icons)], item_type=1 << number % 9, ui_effects=number % 4
    )


def fill_inventory(game: Game, cells: int) -> None:
    game.handle(m.PlayerCreate(PLAYER))
    create(game, PLAYER, m.GameDesc("Tester", item_type=0x10, item_capacity=cells, container_capacity=7))
    for number in range(cells + 31):
        desc = item(number)
        if number < cells:
            desc.container = PLAYER
        else:
            desc.wielder, desc.wielded_location = PLAYER, 1 << number - cells
        create(game, FIRST_ITEM + number, desc)


def line(number: int) -> str:
    return (
        f'Townsperson {number} says, "' + "a drudge is at the gate, and " * (number % 5) + f'that makes {number * 7}."'
    )


def measure(ui: Interface, label: str, change: Callable[[int], object]) -> None:
    times, repaints = [], 0
    for number in range(ROUNDS):
        before = {window: window.version for window in ui.windows()}
        start = time.process_time()
        change(number)
        ui.update(ui.desktop.now + 1 / 60)
        windows = ui.windows()
        times.append(1000 * (time.process_time() - start))
        repaints += sum(window.version != before.get(window) for window in windows)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{label:<52} median {median:5.2f} ms   95th percentile {slow:5.2f} ms   {repaints / ROUNDS:.1f} repaints")


def time_inventory(ui: Interface, cells: int) -> None:
    game, inventory, label = ui.game, ui.controller(InventoryPanel), f"{cells:,} items"
    assert inventory
    inventory.open()
    measure(ui, "idle", lambda _: None)
    measure(ui, f"{label}: select one", lambda n: game.select(FIRST_ITEM + n % 18))
    last = FIRST_ITEM + cells - 1
    measure(ui, f"{label}: all move along", lambda n: game.handle(m.ItemContained(last - n % cells, PLAYER, 0)))
    measure(ui, f"{label}: scroll", lambda n: inventory.grid_list.scroll_to(32 * (n % (cells // 6 - 3))))
    measure(ui, f"{label}: the whole window", lambda _: inventory.root.invalidate())


def time_chat(ui: Interface, lines: int) -> None:
    game, chat, label = ui.game, ui.controller(ChatPanel), f"{lines:,} lines, maximised"
    assert chat
    chat.maximise.click()
    chat.transcript.max_lines = lines
    for number in range(lines):
        game.chat.add(line(number), number % 34)
    measure(ui, f"{label}: a new line", lambda n: game.chat.add(line(lines + n)))
    measure(ui, f"{label}: a page never seen before", lambda _: chat.transcript.scroll_pages(-1))
    measure(ui, f"{label}: resize", lambda n: chat.root.resize(320 + n, chat.root.height))


def time_spellbook(ui: Interface, count: int) -> None:
    book, spells = ui.controller(Spellbook), ui.dats.load(SpellTable, SpellTable.ID).spells
    assert book
    models = list(spells.values())
    spells |= {10_000 + n: replace(models[n % len(models)], name=f"Spell {n}") for n in range(count)}
    ui.game.magic.known = set(range(10_000, 10_000 + count))
    book.open()
    measure(ui, f"{count:,} spells: choose one", lambda n: book.spell_list.cells[n % 5].pressed(Pointer(0, 0)))
    measure(ui, f"{count:,} spells: scroll a page", lambda n: book.spell_list.scroll_to(224 * (n % (count // 8))))


def time_vendor(ui: Interface, count: int) -> None:
    shop = ui.controller(VendorPanel)
    assert shop
    create(ui.game, VENDOR, m.GameDesc("Vendor", item_type=0x10))
    wares = [m.Ware(FIRST_WARE + n, item(n)) for n in range(count)]
    ui.game.handle(m.VendorInfo(VENDOR, 0, 0, 0, False, 1.0, 1.0, wares=wares))
    measure(ui, f"{count:,} wares: choose one", lambda n: ui.game.select(FIRST_WARE + n % 12))
    shop.close()


def time_friends(ui: Interface, count: int) -> None:
    page = ui.controller(FriendsPage)
    assert page
    ui.game.handle(m.FriendsUpdate([m.Friend(PLAYER + 1 + n, name=f"Friend {n}") for n in range(count)]))
    page.open()
    measure(ui, f"{count:,} friends: scroll", lambda n: page.friends.scroll_to(16 * (n % 20)))
    measure(ui, f"{count:,} friends: refresh", page.mark_stale)


def time_all(dats: DatSet, scale: int) -> None:
    game = Game(dats, lambda _data, _queue: None)
    game.player_guid = PLAYER
    ui = Interface(dats, game, None, Settings(), (1280, 720))
    fill_inventory(game, scale * CELLS)
    start = time.process_time()
    ui.windows()
    print(f"{'building the game screen':<52} {1000 * (time.process_time() - start):.0f} ms")
    time_inventory(ui, scale * CELLS)
    time_vendor(ui, scale * WARES)
    time_spellbook(ui, scale * SPELLS)
    time_friends(ui, scale * FRIENDS)
    time_chat(ui, scale * TRANSCRIPT_LINES)


def main() -> None:
    for scale in 1, 10:
        with open_sample() as dats:
            time_all(dats, scale)
        print()


if __name__ == "__main__":
    main()
