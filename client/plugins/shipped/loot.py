"""A loot filter: takes what the player's rules match from each corpse that the player opens."""

from collections import deque
from functools import cache

from client.plugins.api import Bot, GameObject, Plugin, Refused, Task, events, messages
from client.plugins.shipped.loot_rules import STARTER, LootRule, RulesError, read_rules

API_VERSION = 1


class LootFilter:
    def __init__(self, plugin: Plugin) -> None:
        self._plugin, self._game = plugin, plugin.game
        self._path = plugin.folder / "rules.toml"
        self._task: Task | None = None
        self._taken = deque[str](maxlen=100)
        window = plugin.window("Loot filter")
        self._switch = window.checkbox("Loot each corpse that I open", self._set_automatic)
        self._show_taken = window.list_box(6)
        window.buttons({"Loot now": self._loot_now, "Test selected": self._test_selected})
        plugin.command("loot", "Open the loot filter's window.", window.toggle)
        plugin.command("loot <on|off>", "Loot each corpse that you open.", lambda to: self._set_automatic(to == "on"))
        plugin.command("loot now", "Loot the open corpse or chest by your rules.", self._loot_now)
        plugin.command("loot test", "Say which rule matches the selected item.", self._test_selected)
        plugin.on(events.ContainerChanged, self._on_container_changed)

    def _rules(self) -> list[LootRule] | None:
        """Read at each use, so that an edit counts at once."""
        if not self._path.exists():
            self._plugin.save(self._path.name, STARTER)
        try:
            return read_rules(self._path)
        except RulesError as error:
            self._plugin.show(str(error))
            return None

    def _set_automatic(self, wanted: bool) -> None:
        rules = self._rules() if wanted else None
        self._switch.highlighted = rules is not None
        if rules is not None:
            self._plugin.show(f"On, with {len(rules)} rules from {self._path}")
        else:
            self._stop()
            self._plugin.show("Off.")

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _on_container_changed(self, _: events.ContainerChanged) -> None:
        self._stop()
        container = self._game.objects.get(self._game.inventory.opened)
        # A chest may be the player's own storage, so only corpses are looted unasked.
        if self._switch.highlighted and container and container.has_flag(messages.ObjectFlag.CORPSE):
            self._loot_now()

    def _loot_now(self) -> None:
        container = self._game.inventory.opened
        if not container:
            self._plugin.show("Open a corpse or a chest first.")
        elif (rules := self._rules()) is not None:
            self._stop()
            self._task = self._plugin.run(lambda bot: self._loot(bot, container, rules))

    def _loot(self, bot: Bot, container: int, rules: list[LootRule]) -> None:
        inventory, taken = self._game.inventory, []
        bot.wait_for(lambda: inventory.knows(container), "the contents", 5)
        items = [*inventory.items(container), *inventory.packs(container)]
        for item in items:
            if inventory.place_of(item.guid).container != container:  # The player was quicker.
                continue
            if (rule := self._rule_for(bot, item, rules)) and rule.takes:
                label = item.label
                try:
                    bot.pick_up(item)
                except Refused as refusal:
                    self._plugin.show(f"Left the {label}: {refusal}")
                else:
                    taken.append(label)
                    self._taken.appendleft(label)
                    self._show_taken(list(self._taken))
        self._plugin.show(f"Took {', '.join(taken) or 'nothing'}; left {len(items) - len(taken)}.")

    def _rule_for(self, bot: Bot, item: GameObject, rules: list[LootRule]) -> LootRule | None:
        @cache
        def appraise() -> list[str]:  # Not `bot.examine`, which would open the Examine window.
            self._game.send(messages.IdentifyObject(item.guid))
            bot.wait_for(lambda: self._game.appraisals.get(item.guid), f"the appraisal of the {item.name}", 5)
            return self._game.appraisals.describe(item.guid)

        return next((rule for rule in rules if rule.matches(item, appraise)), None)

    def _test_selected(self) -> None:
        item = self._game.objects.get(self._game.selected)
        if item is None:
            self._plugin.show("Select an item first.")
        elif (rules := self._rules()) is not None:
            self._plugin.run(lambda bot: self._explain(item, self._rule_for(bot, item, rules)))

    def _explain(self, item: GameObject, rule: LootRule | None) -> None:
        verdict = f"rule {rule.number} {'takes' if rule.takes else 'leaves'} it" if rule else "no rule matches it"
        self._plugin.show(f"{item.label}: {verdict}.")


def setup(plugin: Plugin) -> None:
    LootFilter(plugin)
