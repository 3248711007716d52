"""Turns layouts written in the vocabulary into records, gathering their pictures, strings and names on the way."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from PIL.Image import Image

from importer.ids import format_id
from importer.records.layout import SPECIFIES_PASS_TO_CHILDREN, ElementDesc, LayoutDesc, StateDesc
from importer.records.media import CursorMedia, ImageMedia, Media, PauseMedia
from importer.records.properties import Property, PropertyKind, StringInfo
from importer.records.strings import string_key
from importer.sample.ui.properties import BY_ID, BY_KEYWORD, Known
from importer.sample.ui.states import STATE_IDS
from importer.sample.ui.vocabulary import (
    BLEND,
    COPY,
    Art,
    ElementSource,
    LayoutSource,
    Maker,
    StateSource,
    Words,
)

# Our own pictures are numbered 0x06F0LLNN: the low byte of the layout that first uses one, then a count.
_OWN_IMAGES = 0x06F00000
_CURSOR_HOTSPOT = 16


def is_opaque(picture: Image) -> bool:
    return not picture.has_transparency_data or picture.getchannel("A").getextrema()[0] == 255


class Assembler:
    def __init__(self) -> None:
        self.pictures: dict[int, Image] = {}
        self.strings: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.element_names: dict[int, str] = {}
        self._ids_by_pixels: dict[tuple[tuple[int, int], bytes], int] = {}
        self._own_images: Counter[int] = Counter()
        self._block = _OWN_IMAGES

    def layout(self, layout: LayoutSource) -> LayoutDesc:
        self._block = _OWN_IMAGES | (layout.id & 0xFF) << 8
        return LayoutDesc(layout.id, {part.id: self._element(part, 0) for part in layout.parts})

    def sprite(self, image: Art | Image) -> Art:
        if not isinstance(image, Art):
            image = Art(self._own_id(image), image, COPY if is_opaque(image) else BLEND)
        _file_once(self.pictures, image.id, image.picture)
        return image

    def string(self, words: Words | str) -> StringInfo:
        if isinstance(words, str):
            words = Words(string_key(f"ID_{words}"), words)
        _file_once(self.strings[words.table], words.key, words.text)
        return StringInfo(words.key, words.table)

    def _own_id(self, picture: Image) -> int:
        pixels = picture.size, picture.tobytes()
        if pixels not in self._ids_by_pixels:
            self._ids_by_pixels[pixels] = self._block + self._own_images[self._block]
            self._own_images[self._block] += 1
        return self._ids_by_pixels[pixels]

    def _element(self, part: ElementSource, place: int) -> ElementDesc:
        if part.name:
            _file_once(self.element_names, part.id, part.name)
        children = {child.id: self._element(child, place) for place, child in enumerate(part.children, 1)}
        if len(children) < len(part.children):
            raise ValueError(f"two children of {part.name} have the same id")
        states = {
            STATE_IDS[name]: self._state(
                STATE_IDS[name], state if isinstance(state, StateSource) else StateSource(state)
            )
            for name, state in part.states.items()
        }
        return ElementDesc(
            *(part.id, part.maker.type, part.maker.element, part.maker.layout, *part.rect, part.z, part.edges),
            read_order=place if part.order is None else part.order,
            default_state=STATE_IDS[part.default] if part.default else 0,
            base_state=self._state(0, part.look),
            states=states,
            children=children,
        )

    def _state(self, state_id: int, look: StateSource) -> StateDesc:
        media: list[Media] = []
        if look.image is not None:
            sprite = self.sprite(look.image)
            media.append(ImageMedia(sprite.id, sprite.draw_mode))
        if look.lasts:
            media += PauseMedia(look.lasts, look.lasts), ImageMedia(0)
        if look.cursor:
            media.append(CursorMedia(self.sprite(look.cursor).id, _CURSOR_HOTSPOT, _CURSOR_HOTSPOT))
        flags = SPECIFIES_PASS_TO_CHILDREN if look.passes else 0
        return StateDesc(state_id, self._properties(look.properties), media, look.passes, flags)

    def _properties(self, values: Mapping[str, Any]) -> dict[int, Property]:
        return {BY_KEYWORD[word].id: self._property(BY_KEYWORD[word], value) for word, value in values.items()}

    def _property(self, known: Known, value: Any) -> Property:
        match known.kind, value:
            case PropertyKind.ARRAY, _:
                value = [self._property(BY_ID[known.item_id], item) for item in value]
            case PropertyKind.STRUCT, _:
                value = self._properties(value)
            case PropertyKind.STRING_INFO, _:
                value = self.string(value)
            case PropertyKind.COLOR, str():
                value = 0xFF000000 | int(value.removeprefix("#"), 16)
            case PropertyKind.ENUM, str():
                value = STATE_IDS[value]
            case PropertyKind.ENUM, Maker():
                value = value.element
            case PropertyKind.DATA_ID, Maker():
                value = value.layout
            case PropertyKind.DATA_ID, Art() | Image():
                value = self.sprite(value).id
        return Property(known.id, known.kind, value)


def _file_once(table: dict[int, Any], key: int, value: object) -> None:
    if table.setdefault(key, value) != value:
        raise ValueError(f"{format_id(key)} stands for both {table[key]!r} and {value!r}")
