"""How long the interface takes from a change to its new picture: `python -m benchmarks.ui`. Times are CPU time."""

import statistics
import time
from collections.abc import Callable

from client.game import Game
from client.game.chat import TRANSCRIPT_LINES
from client.net import messages as m
from client.panels.chat import ChatPanel
from client.panels.interface import Interface
from client.panels.inventory import InventoryPanel
from client.settings import Settings
from importer.sample import open_sample
from importer.sample.ui.icon_ids import ITEMS

PLAYER, FIRST_ITEM, CELLS = 0x50000001, 0x80000001, 102
ROUNDS = 200


def create(game: Game, guid: int, desc: m.GameDesc) -> None:
    game.handle(m.CreateObject(guid, m.ModelDesc(), m.PhysicsDesc(), desc))


def fill_inventory(game: Game) -> None:
    game.handle(m.PlayerCreate(PLAYER))
    create(game, PLAYER, m.GameDesc("Tester", item_type=0x10, item_capacity=CELLS, container_capacity=7))
    icons = list(ITEMS.values())
    for number in range(CELLS + 31):
        desc = m.GameDesc(
            f"Item {number}", icon=icons[number % len(icons)], item_type=1 << number % 9, ui_effects=number % 4
        )
        if number < CELLS:
            desc.container = PLAYER
        else:
            desc.wielder, desc.wielded_location = PLAYER, 1 << number - CELLS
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
    print(f"{label:<48} median {median:5.2f} ms   95th percentile {slow:5.2f} ms   {repaints / ROUNDS:.1f} repaints")


def main() -> None:
    with open_sample() as dats:
        game = Game(dats, lambda _data, _queue: None)
        game.player_guid = PLAYER
        ui = Interface(dats, game, None, Settings(), (1280, 720))
        fill_inventory(game)
        start = time.process_time()
        ui.windows()
        print(f"{'building the game screen':<48} {1000 * (time.process_time() - start):.0f} ms")
        inventory, chat = ui.controller(InventoryPanel), ui.controller(ChatPanel)
        assert inventory and chat
        inventory.open()
        chat.maximise.click()
        for number in range(TRANSCRIPT_LINES):
            game.chat.add(line(number), number % 34)

        measure(ui, "idle", lambda _: None)
        measure(ui, "full inventory: select an item", lambda n: game.select(FIRST_ITEM + n % 18))
        measure(
            ui,
            "full inventory: every item moves along",
            lambda n: game.handle(m.ItemContained(FIRST_ITEM + CELLS - 1 - n % CELLS, PLAYER, 0)),
        )
        measure(ui, "full inventory: scroll", lambda n: inventory.grid_list.scroll_to(32 * (n % 14)))
        measure(ui, "full inventory: the whole window", lambda _: inventory.root.invalidate())
        measure(ui, "5,000 lines, maximised: a new line", lambda n: game.chat.add(line(TRANSCRIPT_LINES + n)))
        measure(ui, "5,000 lines, maximised: a page never seen before", lambda _: chat.transcript.scroll_pages(-1))
        measure(ui, "5,000 lines, maximised: resize", lambda n: chat.root.resize(320 + n, chat.root.height))


if __name__ == "__main__":
    main()
