"""Every record of the sample's user interface."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any

from PIL.Image import Image

from importer.records.image import PixelFormat, RenderSurface
from importer.records.mappers import DidMapper, EnumMapper
from importer.records.strings import StringEntry, StringTable
from importer.sample.tables.build import records as table_records
from importer.sample.ui import assets, fonts, input_maps, layouts
from importer.sample.ui.assemble import Assembler, is_opaque
from importer.sample.ui.layouts.character_sheet import attribute_icons, vital_icons
from importer.sample.ui.layouts.credits import CREDITS_TEXT
from importer.sample.ui.layouts.vitals import BAR_LABEL
from importer.sample.ui.properties import master_property
from importer.sample.ui.states import STATE_IDS
from importer.sample.ui.vocabulary import GAME_STRINGS, LOGIN_STRINGS, Art, LayoutSource

_ELEMENT_NAMES, _ENGINE_ELEMENT_NAMES = 0x2200001B, 0x22000027
_STATE_NAMES, _ENGINE_STATE_NAMES = 0x2200001C, 0x22000028
_CREATURE_TYPE_NAMES = 0x2200000E
_MASTER_MAP = 0x25000000
_FIRST_GAME_ID = 0x10000000
_JPEG_FROM_WIDTH = 400
# The engine gives these children their meaning. The names are ours.
_ENGINE_ELEMENTS = {1: "widget", 2: "fill", 4: "track"}


def records() -> Iterator[tuple[int, Any]]:
    return ((record.id, record) for record in _records())


def _records() -> Iterator[Any]:
    modules = [import_module(f"{layouts.__name__}.{name}") for name in layouts.MODULES]
    sources = {
        found.id: found for module in modules for found in vars(module).values() if isinstance(found, LayoutSource)
    }
    assembler = Assembler()
    yield from map(assembler.layout, sources.values())
    for caption in BAR_LABEL, *CREDITS_TEXT:
        assembler.string(caption)

    yield master_property(_ELEMENT_NAMES, _STATE_NAMES)
    yield from _name_mappers(_ENGINE_ELEMENTS | assembler.element_names, _ELEMENT_NAMES, _ENGINE_ELEMENT_NAMES)
    yield from _name_mappers(
        {0: "Undef"} | {i: name for name, i in STATE_IDS.items()}, _STATE_NAMES, _ENGINE_STATE_NAMES
    )
    yield EnumMapper(_CREATURE_TYPE_NAMES, {3: "Drudge", 31: "Human"})
    yield from _file_mappers(assembler, [layout for layout in sources.values() if layout.name])
    for table_id, texts in assembler.strings.items():
        yield StringTable(table_id, {key: StringEntry.from_template(text) for key, text in texts.items()})
    yield from input_maps.records()
    yield from fonts.font_records()
    for image_id, picture in (assembler.pictures | assets.icon_pictures(_numbers_in(list(table_records())))).items():
        yield RenderSurface.from_image(image_id, picture, _pixel_format(picture))


def _numbers_in(value: Any) -> Iterator[int]:
    """Every number in some records, among them the ids of the icons that they use."""
    if isinstance(value, int):
        yield value
    elif is_dataclass(value):
        yield from _numbers_in([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)


def _pixel_format(picture: Image) -> PixelFormat:
    if not is_opaque(picture):
        return PixelFormat.A8R8G8B8
    return PixelFormat.JPEG if picture.width >= _JPEG_FROM_WIDTH and picture.height > 100 else PixelFormat.R8G8B8


def _name_mappers(names: dict[int, str], mapper_id: int, base_id: int) -> Iterator[EnumMapper]:
    """As in retail, the engine's own ids are named only by the base mapper."""
    yield EnumMapper(mapper_id, {key: name for key, name in names.items() if key >= _FIRST_GAME_ID}, base_id)
    yield EnumMapper(base_id, {key: name for key, name in names.items() if key < _FIRST_GAME_ID})


def _file_mappers(assembler: Assembler, named_layouts: list[LayoutSource]) -> Iterator[DidMapper]:
    def of_sprites(mapper_id: int, sprites: dict[int, Art]) -> DidMapper:
        return DidMapper(mapper_id, {key: assembler.sprite(sprite).id for key, sprite in sprites.items()}, {})

    by_key = {_FIRST_GAME_ID + 1 + (layout.id & 0xFF): layout for layout in named_layouts}
    layout_ids = {key: layout.id for key, layout in by_key.items()}
    groups = {
        (4, "STRINGTABLE"): DidMapper(0x2500000D, {0x10000001: GAME_STRINGS, 0x10000002: LOGIN_STRINGS}, {}),
        (5, "UILAYOUT"): DidMapper(0x2500000E, layout_ids, {key: layout.name for key, layout in by_key.items()}),
        (6, "UICURSOR"): of_sprites(0x2500000F, assets.cursors()),
        (7, "UIASSET"): of_sprites(0x25000010, assets.ui_assets()),
        (9, "FONT"): DidMapper(0x25000012, {3: fonts.FONT_14, 24: fonts.FONT_16}, {}),
        (0x10000002, "UIAttributeIcons"): of_sprites(0x25000006, attribute_icons()),
        (0x10000003, "UIAttribute2ndIcons"): of_sprites(0x25000007, vital_icons()),
        (0x10000004, "UIIconBackgrounds"): of_sprites(0x25000008, assets.icon_backgrounds()),
        (0x10000005, "UIEffectIcons"): of_sprites(0x25000009, assets.icon_effects()),
    }
    yield from groups.values()
    yield DidMapper(_MASTER_MAP, {key: mapper.id for (key, _), mapper in groups.items()}, dict(groups.keys()))
