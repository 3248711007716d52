"""The default keys, from the dats' MasterInputMap records, and the actions' names, from their ActionMap."""

import logging
from collections.abc import Iterator, MutableMapping

from client.input.actions import ACTIONS, InputAction
from client.input.bindings import Bindings
from client.input.direct_input import BUTTON_BY_OFFSET, KEY_BY_SCAN_CODE
from client.input.retail_bindings import RetailBinding, overlay, retail_chord
from importer.dat import DatSet
from importer.dat.strings import resolve_string
from importer.errors import RecordError
from importer.records.input_maps import ActionMap, MasterInputMap
from importer.records.properties import StringInfo

log = logging.getLogger("acdream.input")

_ACTION_MAP_ID = 0x26000000
_BUTTONS_OF_DEVICE = {1: KEY_BY_SCAN_CODE, 2: BUTTON_BY_OFFSET}
_BY_ID = {(each.input_map.value, each.id): action for action in ACTIONS.values() for each in action.retail}


def load_bindings(dats: DatSet, changes: MutableMapping[str, list[str]]) -> Bindings:
    """Retail splits its defaults between two records, the game's and the engine's."""
    try:
        records = [dats.load(MasterInputMap, record_id) for record_id in dats.ids(MasterInputMap)]
    except RecordError as error:
        log.warning("The dats' default keys cannot be read, so acdream's own are used. %s", error)
        records = []
    bindings = [binding for record in records for binding in _bindings(record)]
    # An action that the dats give no key keeps the built-in ones, so that no dats can leave a player unable to move.
    bound = {binding.action for binding in bindings}
    base = {name: action.extra_chords if action in bound else action.chords for name, action in ACTIONS.items()}
    defaults = overlay(base, bindings)
    for name, chords in defaults.items():  # Help and tooltips name an action's first key.
        usual = ACTIONS[name].chords
        chords[:] = [text for text in chords if text not in usual] + [text for text in usual if text in chords]
    return Bindings(changes, defaults)


def _bindings(record: MasterInputMap) -> Iterator[RetailBinding]:
    def button(key: int) -> str | None:
        """The low byte is an index into the devices, and the high word a scan code or a mouse's offset."""
        kind = record.devices[key & 0xFF].kind if key & 0xFF < len(record.devices) else 0
        return _BUTTONS_OF_DEVICE.get(kind, {}).get(key >> 16)

    modifier_bits = {meta.modifiers: button(meta.key) for meta in reversed(record.meta_keys)}
    for input_map, bindings in record.input_maps.items():
        for binding in bindings:
            if chord := retail_chord(button(binding.control.key), binding.control.modifiers, modifier_bits):
                yield RetailBinding(input_map, _BY_ID.get((input_map, binding.action)), chord)


def describe_action(dats: DatSet, action: InputAction) -> tuple[str, str]:
    """Its label and tooltip. An action that stands for several of retail's keeps acdream's label."""
    try:
        record = dats.get(ActionMap, _ACTION_MAP_ID) if len(action.retail) == 1 else None
        if record and (entry := record.input_maps.get(action.retail[0].input_map, {}).get(action.retail[0].id)):
            keys = entry.name, entry.description
            label, tooltip = (resolve_string(dats, StringInfo(key, record.string_table_id)) for key in keys)
            return label or action.label, tooltip or ""
    except RecordError as error:
        log.debug("The dats' action map cannot be read: %s", error)
    return action.label, ""
