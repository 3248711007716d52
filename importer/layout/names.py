"""What the dats call their layouts, elements, states and properties, and the files that they list by role."""

from collections.abc import Callable, Iterable
from functools import cached_property

from importer.dat import DatSet
from importer.dat.set import MASTER_PROPERTY_ID
from importer.errors import MissingRecordError
from importer.ids import format_id, parse_id
from importer.records.mappers import DidMapper, EnumMapper
from importer.records.properties import MasterProperty
from importer.records.registry import type_outside_cells

ELEMENT_NAMES_ID = 0x2200001B
STATE_NAMES_ID = 0x2200001C
LAYOUT_NAMES_ID = 0x2500000E
_RETAIL_PREFIX = "classic_"


class Names:
    """Every look-up gives None where the dats have no name."""

    def __init__(self, dats: DatSet) -> None:
        self._dats = dats
        self._enums: dict[int, dict[int, str]] = {}

    def element(self, element_id: int) -> str | None:
        return self.enum(ELEMENT_NAMES_ID).get(element_id)

    def state(self, state_id: int) -> str | None:
        return self.enum(STATE_NAMES_ID).get(state_id)

    def layout(self, layout_id: int) -> str | None:
        return self.layouts.get(layout_id)

    def property(self, property_id: int) -> str | None:
        return self._master.names.get(property_id)

    def property_value(self, property_id: int, value: int) -> str | None:
        """The name of an enum property's value."""
        descriptor = self._master.descriptors.get(property_id)
        return self.enum(descriptor.data).get(value) if descriptor else None

    def enum(self, mapper_id: int) -> dict[int, str]:
        """All the names of an EnumMapper and of its chain of base mappers."""
        if mapper_id not in self._enums:
            names: dict[int, str] = {}
            seen, next_id = set(), mapper_id
            while next_id not in seen and (mapper := self._dats.get(EnumMapper, next_id)):
                seen.add(next_id)
                names, next_id = mapper.names | names, mapper.base_mapper
            self._enums[mapper_id] = names
        return self._enums[mapper_id]

    def mapped_file(self, group: int, key: int) -> int | None:
        """A file by its role, through the portal dat's master map: group 9 is fonts, 7 UI assets, and so on."""
        master = self._dats.get(DidMapper, self._dats.file("portal").header.master_map_id)
        mapper = self._dats.get(DidMapper, master.file_id(group) or 0) if master else None
        return mapper.file_id(key) if mapper else None

    @cached_property
    def layouts(self) -> dict[int, str]:
        mapper = self._dats.get(DidMapper, LAYOUT_NAMES_ID)
        return mapper.names_by_file() if mapper else {}

    @cached_property
    def _master(self) -> MasterProperty:
        return self._dats.load(MasterProperty, MASTER_PROPERTY_ID)

    def find_layout(self, text: str, exists: Callable[[int], bool]) -> int:
        as_id = parse_id(text)
        if as_id is not None and exists(as_id):
            return as_id
        for name in text, _RETAIL_PREFIX + text:
            if named := [layout_id for layout_id in _ids_named(name, self.layouts) if exists(layout_id)]:
                return named[0]
        if as_id is not None and (record_type := type_outside_cells(as_id)) and self._dats.holder(as_id):
            shown = format_id(as_id)
            raise MissingRecordError(
                f"{shown} is a record of type {record_type.name}, not a layout. "
                f"`acdream show {shown}` prints it, and `acdream export {shown} -o DIR` saves it"
            )
        known = [name for layout_id, name in self.layouts.items() if exists(layout_id)]
        hint = did_you_mean(text, known) or ". `acdream dump-layout` lists those that there are"
        if len(digits := text.strip()) == 8 and digits.isdecimal() and self._dats.holder(int(digits)):
            hint = f". Eight digits are read as hex; if you meant decimal, give {format_id(int(digits))}"
        shown = text if as_id is None else format_id(as_id)
        raise MissingRecordError(f"The dats in {self._dats.folder} have no layout {shown}{hint}")

    def element_ids(self, text: str) -> set[int]:
        """All that `text` could mean: names repeat, and a name such as `face` is also hex."""
        as_id = parse_id(text)
        return {*_ids_named(text, self.enum(ELEMENT_NAMES_ID)), *([] if as_id is None else [as_id])}

    def find_state(self, text: str) -> int:
        names = self.enum(STATE_NAMES_ID) | {0: "base"}
        state_id = next(iter(_ids_named(text, names)), parse_id(text))
        if state_id is None:
            raise MissingRecordError(f"There is no state called {text}{did_you_mean(text, names.values())}")
        return state_id

    def state_label(self, state_id: int) -> str:
        return "base" if state_id == 0 else self.state(state_id) or format_id(state_id)


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """The tail of an error message, or nothing if no name is close."""
    from difflib import get_close_matches

    wanted = text.strip().casefold()
    spellings = {name.casefold().removeprefix(_RETAIL_PREFIX): name for name in names}
    close = get_close_matches(wanted.removeprefix(_RETAIL_PREFIX), spellings) + [s for s in spellings if wanted in s]
    suggestions = [spellings[spelling] for spelling in dict.fromkeys(close)][:4]
    return f". Did you mean {' or '.join(suggestions)}?" if suggestions else ""


def _ids_named(text: str, names: dict[int, str]) -> list[int]:
    wanted = text.strip().casefold()
    return [key for key, name in names.items() if name.casefold() == wanted]
