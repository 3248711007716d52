"""A dialog that asks for a file, a folder or a URL."""

from collections.abc import Callable

from client.panels.common.form import GOLD, RED, StockForm
from importer.widgets.desktop import Desktop
from importer.widgets.events import Key
from importer.widgets.text import Text
from importer.widgets.window import WindowLevel


class _PathEntry(Text):
    on_escape: Callable[[], object]

    def key_pressed(self, key: Key) -> bool:
        if key.name == "escape":
            self.on_escape()
        return key.name == "escape" or super().key_pressed(key)


class PathDialog:
    """It stays open after `on_accept`, so that a mistake can be shown and put right."""

    def __init__(
        self, desktop: Desktop, question: str, path: str, on_accept: Callable[[str], object], option: str = ""
    ) -> None:
        """`option` is the caption of a checkbox, if there is to be one."""
        self._desktop = desktop
        self.form = form = StockForm(desktop.factory, (560, 230))
        form.label((24, 22, 512, 36), question, GOLD)
        self.entry = form.entry(24, 60, 512, _PathEntry)
        self.entry.on_escape = self.close
        self.option = form.checkbox(24, 94, 512, option)
        self.option.visible = bool(option)
        self.problem = form.label((24, 116, 512, 56), color=RED)
        self.ok = form.button(170, 178, 100, "OK", self.entry.submit)
        self.cancel = form.button(290, 178, 100, "Cancel", self.close)
        self.entry.on_submit = lambda text: self._accept(text, on_accept)
        self.entry.text = path
        self.window = desktop.add(form.root, level=WindowLevel.MODAL)
        self.entry.focus()
        self.entry.select(0, len(path))

    def _accept(self, text: str, on_accept: Callable[[str], object]) -> None:
        if text.strip():
            self.problem.text = ""
            on_accept(text)

    def show_problem(self, problem: str) -> None:
        self.problem.text = f"{problem.rstrip('.')}."
        self.entry.focus()

    @property
    def is_open(self) -> bool:
        return self.window in self._desktop.windows

    def close(self) -> None:
        self.entry.blur()
        self._desktop.remove(self.window)
