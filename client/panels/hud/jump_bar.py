"""The power bar, which shows while a jump is being charged."""

from client.panels.controller import Controller, Needed
from client.panels.places import POWER_BAR_WINDOW, Mounted
from importer.widgets import pose
from importer.widgets.meter import Meter

_JUMP_MODE = 0x10000042
_RECKLESSNESS_BAND = 0x100005EE


class JumpBar(Controller):
    name = "jump_bar"
    places = (Mounted(POWER_BAR_WINDOW),)
    starts_open = False
    closes_on_escape = False

    meter = Needed(0x10000034, Meter)

    def bind(self) -> None:
        pose(self.root, state=_JUMP_MODE)
        self.hide(_RECKLESSNESS_BAND)

    def show_charge(self, charge: float | None) -> None:
        self.keep_open(charge is not None)
        self.meter.level = charge or 0.0


class JumpWatcher(Controller):
    """A hidden panel gets no frames, so this one, which has no widgets, looks out for the jump."""

    name = "jump_watcher"
    _charge: float | None = None

    def update(self, now: float) -> None:
        charge = self.ui.world.jump_charge if self.ui.world else None
        if charge != self._charge and (bar := self.ui.controller(JumpBar)):
            bar.show_charge(charge)
        self._charge = charge
