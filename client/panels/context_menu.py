"""The menu of what can be done with an object. Ctrl and the right button open it, in a window or in the world."""

from collections.abc import Callable, Iterator
from functools import partial

from client.game.events import LeftWorld
from client.game.objects import GameObject
from client.panels.chat.chat import ChatPanel
from client.panels.controller import Controller
from importer.widgets.context_menu import ContextMenu
from importer.widgets.events import Pointer
from importer.widgets.menu import MenuItem

_Choice = tuple[str, Callable[[], object]]


class ObjectMenu(Controller):
    name = "context_menu"

    def bind(self) -> None:
        self.menu = ContextMenu(self.ui.desktop)
        self.ui.interaction.on_context_menu = self._open
        self.on(LeftWorld, lambda _: self.ui.desktop.close_popup())

    def _open(self, guid: int, pointer: Pointer) -> None:
        if obj := self.ui.interaction.get_object(guid):
            self.game.select(guid)
            self.menu.entries = [MenuItem(*choice) for choice in self._choices(obj)]
            self.menu.on_choose = partial(self._choose, obj)
            if not self.menu.open_at(pointer.x, pointer.y):
                self.game.refuse("These dats have no context menu.")

    def _choose(self, obj: GameObject, item: MenuItem) -> None:
        if self.ui.interaction.get_object(obj.guid) is None:
            self.game.refuse(f"{obj.name} is gone.")
        else:
            self.game.select(obj.guid)
            item.payload()

    def _choices(self, obj: GameObject) -> Iterator[_Choice]:
        yield "Examine", partial(self.ui.perform, "examine_selected")
        if obj is self.game.player or obj.guid not in self.game.objects:
            return
        interaction, inventory = self.ui.interaction, self.game.inventory
        use = partial(interaction.use, obj.guid)
        if obj.is_player:
            yield from self._player_choices(obj)
        elif inventory.owns(obj.guid):
            if obj.valid_locations and not obj.needs_target:
                yield "Unequip" if inventory.location_of(obj.guid) else "Equip", use
            elif not interaction.has_no_use(obj):
                yield "Use", use
            yield "Drop", lambda: inventory.drop(obj.guid, interaction.amount_of(obj.guid))
        elif obj.is_portable:
            yield "Pick up", use
        elif not interaction.has_no_use(obj):
            yield "Talk" if obj.is_creature else "Use", use
        elif obj.is_monster:
            yield "Attack", use

    def _player_choices(self, player: GameObject) -> Iterator[_Choice]:
        game = self.game
        if chat := self.ui.controller(ChatPanel):
            yield "Tell", partial(chat.start_tell, player.name)
        yield "Trade", partial(game.trade.open, player.guid)
        if game.fellowship.fellows and player.guid not in game.fellowship.fellows:
            yield "Recruit", partial(game.fellowship.recruit, player.guid)
        if not game.friends.named(player.name):
            yield "Add friend", partial(game.friends.add, player.name)
        if any(entry.name == player.name for entry in game.squelches.all()):
            yield "Unsquelch", partial(game.squelches.remove, player.name)
        else:
            yield "Squelch", partial(game.squelches.add, player.name)
