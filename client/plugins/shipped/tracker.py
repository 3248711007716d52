"""An experience and kill tracker, which counts from when the player asks."""

from collections import Counter

from client.plugins.api import Plugin, events, messages

API_VERSION = 1


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


class HuntTracker:
    def __init__(self, plugin: Plugin) -> None:
        self._plugin, self._game = plugin, plugin.game
        self._started: float | None = None
        self._experience_at_start = 0
        self._kills = Counter[str]()
        self._window = window = plugin.window("Experience and kills")
        self._figures = window.label(lines=4)
        self._show_kills = window.list_box(5)
        window.buttons({"Reset": self._reset, "To chat": self._report})
        plugin.command("xp", "Count experience and kills, in a window.", self._toggle)
        plugin.command("xp reset", "Count experience and kills from now.", self._reset)
        plugin.command("xp report", "Show the count in your own chat.", self._report)
        plugin.on(messages.KilledTarget, self._on_kill)
        plugin.on(events.LeftWorld, self._on_leave)
        plugin.every(0.5, self._refresh)

    def _toggle(self) -> None:
        if self._started is None:
            self._reset()
        self._window.toggle()
        self._refresh()

    def _reset(self) -> None:
        self._started, self._experience_at_start = self._game.now, self._game.advancement.total_experience
        self._kills.clear()
        self._refresh()

    def _on_leave(self, _: events.LeftWorld) -> None:
        self._started = None
        self._window.close()

    def _on_kill(self, message: messages.KilledTarget) -> None:
        """The message is one of many sentences and has no guid, so the victim is the longest creature's name in it."""
        if self._started is not None:
            creatures = (each for each in self._game.objects if each.is_creature and each is not self._game.player)
            names = (each.name for each in creatures if each.name and each.name in message.text)
            self._kills[max(names, key=len, default="Something unseen")] += 1

    def _lines(self, started: float) -> list[str]:
        advancement, seconds = self._game.advancement, max(self._game.now - started, 1.0)
        earned, kills, next_level = (
            advancement.total_experience - self._experience_at_start,
            self._kills.total(),
            advancement.next_level(),
        )
        lines = [
            f"Time: {_clock(self._game.now - started)}",
            f"Experience: {earned:,} ({earned * 3600 / seconds:,.0f} an hour)",
            f"Kills: {kills:,} ({kills * 3600 / seconds:,.0f} an hour)",
        ]
        if next_level:
            eta = f", in {_clock(next_level[0] * seconds / earned)}" if earned > 0 else ""
            lines.append(f"Next level: {next_level[0]:,} more{eta}")
        return lines

    def _refresh(self) -> None:
        if self._window.is_open and self._started is not None:
            self._figures.text = "\n".join(self._lines(self._started))
            self._show_kills([f"{count:,} x {name}" for name, count in self._kills.most_common()])

    def _report(self) -> None:
        self._plugin.show(
            "Type /xp to start counting." if self._started is None else ". ".join(self._lines(self._started))
        )


def setup(plugin: Plugin) -> None:
    HuntTracker(plugin)
