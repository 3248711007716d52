"""The health, stamina and mana bars, in whichever of two windows the character's option chooses."""

from client.game.events import OptionsChanged, VitalsChanged
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import Mounted
from importer.widgets.events import Pointer
from importer.widgets.meter import Meter
from importer.widgets.text import Text

_NUMBERS_STATE, _EMBLEMS_STATE = 0x10000006, 0x10000007
_BARS = {
    m.Vital.HEALTH: (Needed(0x100000E6, Meter), Needed(0x100000EB, Text)),
    m.Vital.STAMINA: (Needed(0x100000EC, Meter), Needed(0x100000ED, Text)),
    m.Vital.MANA: (Needed(0x100000EE, Meter), Needed(0x100000EF, Text)),
}


class Vitals(Controller):
    name = "vitals"
    places = (Mounted(0x100005FA),)
    also_needs = tuple(need for needs in _BARS.values() for need in needs)
    watches = (VitalsChanged,)

    def bind(self) -> None:
        self.bars = {vital: (meter.find(self), label.find(self)) for vital, (meter, label) in _BARS.items()}
        self.root.set_state(_NUMBERS_STATE)
        self.root.on_press = self._swap_numbers_and_emblems
        self.on(OptionsChanged, self._follow_option)
        self._follow_option()

    def _follow_option(self, _event: object = None) -> None:
        side_by_side = self.game.options.get(m.Option.SIDE_BY_SIDE_VITALS) and self.ui.controller(SideVitals)
        self.keep_open(bool(side_by_side) == isinstance(self, SideVitals))

    def refresh(self) -> None:
        phrase = self.ui.factory.assets.phrase
        for vital, (meter, label) in self.bars.items():
            level = self.game.character.vital(vital)
            meter.level = level.fraction
            label.text = phrase("ID_Vitals_VitalBarLabel", "{CUR}/{MAX}", CUR=level.current, MAX=level.maximum)
            if not self.game.character.is_described:  # The level may be known, but not the maximum.
                meter.level, label.text = 1.0, str(level.current or "?")

    def _swap_numbers_and_emblems(self, pointer: Pointer) -> None:
        if pointer.button == "left":
            self.root.set_state(_EMBLEMS_STATE if self.root.state == _NUMBERS_STATE else _NUMBERS_STATE)
            for part in self.root.walk():
                part.reset_image()


class SideVitals(Vitals):
    name = "side_vitals"
    places = (Mounted(0x100006D5),)
