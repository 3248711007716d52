"""The portal storm lamp. Only retail's docked indicators have it, so it is borrowed from them while it is lit."""

from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import Floating
from importer.widgets import Widget
from importer.widgets.ids import State


class PortalStormIndicator(Controller):
    name = "portal_storm"
    places = (Floating(0x21000015, 0x100000F0),)
    starts_open = False
    closes_on_escape = False

    lamp = Needed(0x100000F1, Widget)

    def bind(self) -> None:
        for child in self.root.children:
            child.visible = child is self.lamp
        self.lamp.set_state(State.NORMAL)
        self.lamp.tooltip = "A portal storm is near: leave the crowd"
        for warning in m.PortalStormBrewing, m.PortalStormImminent:
            self.on(warning, lambda _: self.open())

    def update(self, now: float) -> None:
        self.keep_open(self.game.environs.is_storm_near)
        if indicators := self.ui.panel("indicators"):
            x, y, width, _ = indicators.root.screen_rect
            self.root.place(x + width, y, self.lamp.width, self.lamp.height)
