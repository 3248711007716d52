"""Turns layouts written in the vocabulary into records, and collects their images, strings and names."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from PIL.Image import Image

from importer.ids import format_id
from importer.records.layout import SPECIFIES_PASS_TO_CHILDREN, ElementDesc, LayoutDesc, StateDesc
from importer.records.media import AlphaMedia, CursorMedia, ImageMedia, Media, PauseMedia
from importer.records.properties import Property, PropertyKind, StringInfo
from importer.records.strings import string_key
from importer.sample.ui.properties import BY_ID, BY_KEYWORD, PropertySpec
from importer.sample.ui.states import STATE_IDS
from importer.sample.ui.vocabulary import (
    BLEND,
    COPY,
    Art,
    Base,
    Caption,
    ElementSource,
    LayoutSource,
    StateSource,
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
        return LayoutDesc(layout.id, {element.id: self._element(element, 0) for element in layout.elements})

    def sprite(self, image: Art | Image) -> Art:
        if not isinstance(image, Art):
            image = Art(self._own_id(image), image, COPY if is_opaque(image) else BLEND)
        _add_unique(self.pictures, image.id, image.picture)
        return image

    def string(self, caption: Caption | str) -> StringInfo:
        if isinstance(caption, str):
            caption = Caption(string_key(f"ID_{caption}"), caption)
        _add_unique(self.strings[caption.table], caption.key, caption.text)
        return StringInfo(caption.key, caption.table)

    def _own_id(self, picture: Image) -> int:
        pixels = picture.size, picture.tobytes()
        if pixels not in self._ids_by_pixels:
            self._ids_by_pixels[pixels] = self._block + self._own_images[self._block]
            self._own_images[self._block] += 1
        return self._ids_by_pixels[pixels]

    def _element(self, element: ElementSource, index: int) -> ElementDesc:
        if element.name:
            _add_unique(self.element_names, element.id, element.name)
        children = {child.id: self._element(child, index) for index, child in enumerate(element.children, 1)}
        if len(children) < len(element.children):
            raise ValueError(f"two children of {element.name} have the same id")
        states = {
            STATE_IDS[name]: self._state(
                STATE_IDS[name], state if isinstance(state, StateSource) else StateSource(state)
            )
            for name, state in element.states.items()
        }
        return ElementDesc(
            *(
                element.id,
                element.base.type,
                element.base.element,
                element.base.layout,
                *element.rect,
                element.z,
                element.edges,
            ),
            read_order=index if element.order is None else element.order,
            default_state=STATE_IDS[element.default] if element.default else 0,
            base_state=self._state(0, element.base_state),
            states=states,
            children=children,
        )

    def _state(self, state_id: int, source: StateSource) -> StateDesc:
        media: list[Media] = []
        if source.image is not None:
            sprite = self.sprite(source.image)
            media.append(ImageMedia(sprite.id, sprite.draw_mode))
        if source.seconds:
            media += PauseMedia(source.seconds, source.seconds), ImageMedia(0)
        if source.hit_mask:
            media.append(AlphaMedia(self.sprite(source.hit_mask).id))
        if source.cursor:
            media.append(CursorMedia(self.sprite(source.cursor).id, _CURSOR_HOTSPOT, _CURSOR_HOTSPOT))
        flags = SPECIFIES_PASS_TO_CHILDREN if source.passes else 0
        return StateDesc(state_id, self._properties(source.properties), media, source.passes, flags)

    def _properties(self, values: Mapping[str, Any]) -> dict[int, Property]:
        return {BY_KEYWORD[word].id: self._property(BY_KEYWORD[word], value) for word, value in values.items()}

    def _property(self, spec: PropertySpec, value: Any) -> Property:
        match spec.kind, value:
            case PropertyKind.ARRAY, _:
                value = [self._property(BY_ID[spec.item_id], item) for item in value]
            case PropertyKind.STRUCT, _:
                value = self._properties(value)
            case PropertyKind.STRING_INFO, _:
                value = self.string(value)
            case PropertyKind.COLOR, str():
                value = 0xFF000000 | int(value.removeprefix("#"), 16)
            case PropertyKind.ENUM, str():
                value = STATE_IDS[value]
            case PropertyKind.ENUM, Base():
                value = value.element
            case PropertyKind.DATA_ID, Base():
                value = value.layout
            case PropertyKind.DATA_ID, Art() | Image():
                value = self.sprite(value).id
        return Property(spec.id, spec.kind, value)


def _add_unique(table: dict[int, Any], key: int, value: object) -> None:
    if table.setdefault(key, value) != value:
        raise ValueError(f"{format_id(key)} stands for both {table[key]!r} and {value!r}")
