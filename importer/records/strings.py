"""StringTable: the interface's text, filed under the hash of each string's name."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Annotated, NamedTuple, Self

from importer.codec import HASH_TABLE, After, Check, DataId, Hex, Wide, Word, encode_text, with_hidden
from importer.ids import format_id

_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "q": '"'}
_RESERVED = "[]!{}#\\|^$"
_UNESCAPED = _CONTROLS | {character: character for character in _RESERVED}
_ESCAPED = str.maketrans({character: "\\" + letter for letter, character in _UNESCAPED.items()})
# Brackets hold grammar marks, such as a noun's gender, which are never shown.
_ESCAPE_OR_MARKS = re.compile(r"\\(.)|\[[^\[\]]*\]", re.DOTALL)
_BLANKS = re.compile(" {2,}")
_VARIABLE = re.compile(r"\{(\w+)\}")


def string_key(name: str) -> int:
    """The hash that names a string, such as `ID_Ellipsis`, or one of its variables."""
    key = 0
    for byte in encode_text(name, "replace"):
        key = (key << 4) + (byte - 256 if byte > 127 else byte) & 0xFFFFFFFF
        key = (key ^ key >> 24 & 0xF0) & 0x0FFFFFFF
    return key


def _unescape(part: str) -> str:
    return _ESCAPE_OR_MARKS.sub(lambda match: _UNESCAPED.get(match[1], match[0]) if match[1] else "", part)


@with_hidden(
    _has_names=Word(code="B"),
    _no_names=Check("not _has_names", "a string has a table of variable names, whose encoding is unknown"),
)
class StringEntry(NamedTuple):
    """Text with gaps: part 0, variable 0, part 1, variable 1 and so on. Parts keep their escapes, as stored."""

    parts: list[Wide]
    variables: list[Hex] = []
    redirect_table: Annotated[DataId, After("")] = 0

    @classmethod
    def from_template(cls, template: str) -> Self:
        """The entry for plain text in which `{NAME}` marks a variable."""
        pieces = _VARIABLE.split(template)
        return cls([part.translate(_ESCAPED) for part in pieces[::2]], [string_key(name) for name in pieces[1::2]])

    def text(self, values: Mapping[str, object] | None = None) -> str:
        """The text as it is shown. Without `values`, each variable appears as its hash in braces."""
        if values is None:
            gaps = [f"{{{format_id(key)}}}" for key in self.variables]
        else:
            by_key = {string_key(name): str(value) for name, value in values.items()}
            gaps = [by_key.get(key, "") for key in self.variables]
        return _BLANKS.sub(
            " ", "".join(_unescape(part) + gap for part, gap in zip_longest(self.parts, gaps, fillvalue=""))
        )


class StringTable(NamedTuple):
    id: Hex
    entries: Annotated[dict[Hex, StringEntry], HASH_TABLE]
    language: Annotated[int, After("id")] = 1
