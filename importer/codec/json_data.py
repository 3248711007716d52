"""Any declared value as JSON data and back, and the JSON Schema of that data.

Ids and masks are hex text, bytes are hex text, and floats that JSON lacks are "inf", "-inf", "nan" or "nan:0x" and
the bits of the double. `$type` names one of several classes. `$buckets` gives, for each hash table of a structure, the
bucket value stored with it, where that is not the default; `$long` lists its fields that are `LongPacked`.

As with readers, the function that makes a class's data is generated when it is first needed.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import cycle, takewhile
from typing import Any, TypeVar, get_args, get_origin

from .composites import OneOf
from .containers import PACKABLE_TABLE, HashTable, Prefix
from .declaration import Count, JsonAs, Step, Storage, Switch, fields_of, find, split
from .encodings import PLAIN, Codec, LongPacked
from .errors import FieldError, join_path, located
from .json_scalars import (
    DECIMAL_PATTERN,
    HEX_PATTERN,
    BoolShape,
    BytesShape,
    EnumShape,
    FloatShape,
    IntShape,
    Schema,
    Shape,
    Style,
    TextShape,
    refuse,
    text_schema,
    unknown_name,
)
from .source import Scope, bind, bind_late, define

T = TypeVar("T")

TYPE_KEY, BUCKETS_KEY, LONG_KEY = "$type", "$buckets", "$long"


def to_json(value: Any, annotation: Any = None, *, nulls: bool = True, storage: bool = True) -> Any:
    """Without `nulls`, fields that are None are left out; without `storage`, so is what only affects the bytes."""
    return dumper(shape_of(annotation or type(value)), Style(nulls, storage))(value)


@cache
def dumper(shape: Shape, style: Style) -> Callable[[Any], Any]:
    """The function that gives the JSON data of a value of this shape."""
    scope: Scope = {}
    title = f"JSON of {shape.cls.__name__ if isinstance(shape, StructShape) else 'a value'}"
    function: Callable[[Any], Any] = define(title, "self_", shape.lines(style, scope), scope)
    return function


def from_json(cls: type[T], data: Any) -> T:
    """Raises FieldError. A field that has a default may be left out, and any whole number may be hex text."""
    try:
        value: T = shape_of(cls).load(data)
    except RecursionError:
        raise FieldError("the JSON is nested too deeply") from None
    return value


def json_schema(cls: type) -> Schema:
    """What `from_json` accepts, but for rules that span fields."""
    definitions: Schema = {}
    root = shape_of(cls).schema(definitions)
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": cls.__name__, **root, "$defs": definitions}


def _dumper_call(shape: Shape, value: str, style: Style, scope: Scope) -> str:
    return f"{bind_late(scope, lambda: dumper(shape, style))}({value})"


class OptionalShape(Shape):
    def __init__(self, inner: Shape) -> None:
        self.inner, self.has_tables, self.is_packed = inner, inner.has_tables, inner.is_packed

    def source(self, value: str, style: Style, scope: Scope) -> str:
        return f"(None if {value} is None else {self.inner.source(value, style, scope)})"

    def load(self, data: Any) -> Any:
        return None if data is None else self.inner.load(data)

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [self.inner.schema(definitions), {"type": "null"}]}

    def tables(self, value: Any, path: str) -> Iterator[tuple[str, Prefix, Any]]:
        return iter(()) if value is None else self.inner.tables(value, path)


class ConvertedShape(Shape):
    def __init__(self, conversion: JsonAs) -> None:
        self.conversion, self.inner = conversion, shape_of(conversion.annotation)

    def source(self, value: str, style: Style, scope: Scope) -> str:
        return f"{bind(scope, dumper(self.inner, style))}({bind(scope, self.conversion.dump)}({value}))"

    def load(self, data: Any) -> Any:
        return self.conversion.load(self.inner.load(data))

    def schema(self, definitions: Schema) -> Schema:
        return self.inner.schema(definitions)


class ListShape(Shape):
    """`members` has a shape for each place of a tuple, or the one shape of all the items."""

    def __init__(self, members: list[Shape], container: Callable[[Any], Any], length: int | None) -> None:
        self.members, self.container, self.length = members, container, length
        self.has_tables = members[0].has_tables
        self._uniform = members.count(members[0]) == len(members)

    def source(self, value: str, style: Style, scope: Scope) -> str:
        if self.length == len(self.members):
            return _dumper_call(self, value, style, scope)
        item = f"{value}item_"
        return f"([{self.members[0].source(item, style, scope)} for {item} in {value}] if len({value}) else [])"

    def lines(self, style: Style, scope: Scope) -> Iterator[str]:
        if self.length != len(self.members):
            yield from super().lines(style, scope)
            return
        items = {f"item{place}_": shape for place, shape in enumerate(self.members)}
        yield f"{', '.join(items)}, = self_"
        yield f"return [{', '.join(shape.source(name, style, scope) for name, shape in items.items())}]"

    def load(self, data: Any) -> Any:
        if not isinstance(data, list):
            refuse("a list", data)
        if self.length not in (None, len(data)):
            raise FieldError(f"needs a length of {self.length}, not {len(data)}")
        items: list[Any] = []
        try:
            for shape, item in zip(cycle(self.members), data):
                items.append(shape.load(item))
        except FieldError as error:
            raise located(error, len(items)) from None
        return self.container(items)

    def schema(self, definitions: Schema) -> Schema:
        members = [member.schema(definitions) for member in self.members]
        items: Schema = {"items": members[0]} if self._uniform else {"prefixItems": members}
        length = {} if self.length is None else {"minItems": self.length, "maxItems": self.length}
        return {"type": "array", **items, **length}

    def tables(self, value: Any, path: str) -> Iterator[tuple[str, Prefix, Any]]:
        for index, item in enumerate(value):
            yield from self.members[0].tables(item, f"{path}[{index}]")


class TableShape(Shape):
    has_tables = True

    def __init__(self, key: Shape, value: Shape, prefix: Prefix) -> None:
        self.key, self.value, self.prefix = key, value, prefix

    def _label(self, key: Any) -> str:
        return str(dumper(self.key, Style(True, True))(key))

    def source(self, value: str, style: Style, scope: Scope) -> str:
        key, item = f"{value}key_", f"{value}item_"
        entry = f"str({self.key.source(key, style, scope)}): {self.value.source(item, style, scope)}"
        return f"({{{entry} for {key}, {item} in {value}.items()}} if {value} else {{}})"

    def load(self, data: Any) -> HashTable:
        if not isinstance(data, dict):
            refuse("an object", data)
        table = HashTable()
        for label, item in data.items():
            try:
                is_decimal = isinstance(self.key, IntShape) and re.fullmatch(DECIMAL_PATTERN, str(label))
                if (key := self.key.load(int(label) if is_decimal else label)) in table:
                    raise FieldError(f"the key {self._label(key)} is given twice")
                table[key] = self.value.load(item)
            except FieldError as error:
                raise located(error, str(label)) from None
        return table

    def schema(self, definitions: Schema) -> Schema:
        keys = (
            {"propertyNames": text_schema(f"{HEX_PATTERN}|{DECIMAL_PATTERN}")} if isinstance(self.key, IntShape) else {}
        )
        return {"type": "object", **keys, "additionalProperties": self.value.schema(definitions)}

    def tables(self, value: Any, path: str) -> Iterator[tuple[str, Prefix, Any]]:
        yield path, self.prefix, value
        for key, item in value.items() if self.value.has_tables else ():
            yield from self.value.tables(item, join_path(path, self._label(key)))


class OneOfShape(Shape):
    def __init__(self, codec: OneOf) -> None:
        self.classes = {cls.__name__: cls for cls in codec.classes.values()}

    def source(self, value: str, style: Style, scope: Scope) -> str:
        def dump(member: Any) -> Any:
            return {TYPE_KEY: type(member).__name__} | dumper(shape_of(type(member)), style)(member)

        return f"{bind(scope, dump)}({value})"

    def load(self, data: Any) -> Any:
        if not isinstance(data, dict):
            refuse("an object", data)
        if TYPE_KEY not in data:
            raise FieldError("missing", TYPE_KEY)
        if (name := str(data[TYPE_KEY])) not in self.classes:
            raise FieldError(unknown_name(f"type {name!r:.60}", name, [*self.classes]), TYPE_KEY)
        return shape_of(self.classes[name]).load(data)

    def schema(self, definitions: Schema) -> Schema:
        return {"required": [TYPE_KEY], "oneOf": [shape_of(cls).schema(definitions) for cls in self.classes.values()]}


class StructShape(Shape):
    """A class may list in `COMPUTED` properties that JSON shows too, each with the field that it follows from."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.computed: Mapping[str, str] = getattr(cls, "COMPUTED", {})

    @cached_property
    def fields(self) -> dict[str, tuple[Step, Shape | None, Storage | None]]:
        """Worked out late, because a class may hold itself. A `Switch` has no one shape."""
        return {
            step.name: (step, None if isinstance(step.marker, Switch) else shape_of(step.annotation), storage)
            for step in fields_of(self.cls)
            for storage in [find(step.extras, Storage)]
        }

    def _case(self, step: Step, selector: Any) -> Shape:
        if selector not in step.marker.cases:
            raise FieldError(f"the encoding of {step.marker.selector} {selector} is unknown")
        return shape_of(step.marker.cases[selector])

    def source(self, value: str, style: Style, scope: Scope) -> str:
        return _dumper_call(self, value, style, scope)

    def lines(self, style: Style, scope: Scope) -> Iterator[str]:
        # Filling in a copy of a dict that has the keys is quicker than adding them one by one.
        usual = dict.fromkeys(takewhile(lambda name: self._is_usually_shown(name, style), self.fields))
        yield f"data_ = {bind(scope, usual)}.copy()"
        for name, (step, shape, storage) in self.fields.items():
            if storage and not style.storage:
                continue
            if not shape:
                case = f"{bind(scope, self._case)}({bind(scope, step)}, self_.{step.marker.selector})"
                value = f"{bind(scope, dumper)}({case}, {bind(scope, style)})(item_)"
            else:
                value = (shape.inner if isinstance(shape, OptionalShape) else shape).source("item_", style, scope)
            tests = [] if style.nulls else ["item_ is not None"]
            if storage:
                tests.append(f"item_ != {bind(scope, step.absent)} and {bind(scope, storage.needed)}(item_)")
            if style.nulls and value != "item_":
                value = f"None if item_ is None else {value}"
            yield f"item_ = self_.{name}"
            yield f"if {' and '.join(tests)}: " * bool(tests) + f"data_[{name!r}] = {value}"
            if tests and name in usual:
                yield f"else: del data_[{name!r}]"
        yield from (f"data_[{name!r}] = list(self_.{name})" for name in self.computed)
        if style.storage and self._stored_variously:
            signs = (_storage_sign(f"self_.{name}", shape, scope) for name, _, shape in self._stored_variously)
            yield f"if {' or '.join(signs)}: {bind(scope, self._add_storage)}(data_, self_)"
        yield "return data_"

    def _is_usually_shown(self, name: str, style: Style) -> bool:
        step, shape, storage = self.fields[name]
        is_optional = not shape or None in step.extras or (bool(step.test) and step.absent is None)
        return not storage and (style.nulls or not is_optional)

    @cached_property
    def _stored_variously(self) -> list[tuple[str, Step, Shape | None]]:
        """The fields that may call for `$buckets` or `$long`."""
        fields = self.fields.items()
        return [
            (name, step, shape) for name, (step, shape, _) in fields if not shape or shape.has_tables or shape.is_packed
        ]

    def _add_storage(self, data: dict[str, Any], value: Any) -> None:
        for name, step, shape in self._stored_variously:
            if data.get(name) is None:
                continue
            item = getattr(value, name)
            shape = shape or self._case(step, getattr(value, step.marker.selector))
            if shape.has_tables:
                for path, prefix, table in shape.tables(item, name) if type(item) is not dict or item else ():
                    if (stored := prefix.buckets_for(table)) != prefix.default_buckets(len(table)):
                        data.setdefault(BUCKETS_KEY, {})[path] = stored
            elif type(item) is LongPacked and shape.is_packed:
                data.setdefault(LONG_KEY, []).append(name)

    def load(self, data: Any) -> Any:
        if not isinstance(data, dict):
            refuse("an object", data)
        for key in data:
            if key not in self.fields and key not in (TYPE_KEY, BUCKETS_KEY, LONG_KEY, *self.computed):
                raise FieldError(unknown_name("key", str(key), [*self.fields]), str(key))
        values: dict[str, Any] = {}
        name = TYPE_KEY
        try:
            if data.get(name, self.cls.__name__) != self.cls.__name__:
                refuse(self.cls.__name__, data[name])
            name = BUCKETS_KEY
            buckets = _BUCKETS.load(data[name]) if name in data else None
            name = LONG_KEY
            long = _NAMES.load(data[name]) if name in data else ()
            for name, (step, shape, _) in self.fields.items():
                if name not in data:
                    if not step.default or any(key in data for key, source in self.computed.items() if source == name):
                        raise FieldError("missing")
                    continue
                if data[name] is None and None in step.extras:
                    values[name] = None
                    continue
                shape = shape or self._case(step, values[step.marker.selector])
                values[name] = shape.load(data[name])
                if name in long and shape.is_packed:
                    values[name] = LongPacked(values[name])
                for path, _, table in shape.tables(values[name], name) if buckets and shape.has_tables else ():
                    table.buckets = buckets.get(path)  # type: ignore[union-attr]
        except FieldError as error:
            raise located(error, name) from None
        return self.cls(**values)

    def schema(self, definitions: Schema) -> Schema:
        title = self.cls.__name__
        if title not in definitions:
            properties: Schema = {TYPE_KEY: {"const": title}}
            definition: Schema = {"type": "object", "properties": properties}
            definitions[title] = definition
            if (text := self.cls.__doc__) and not text.startswith(f"{title}("):
                definition["description"] = " ".join(text.split())
            for name, (step, shape, _) in self.fields.items():
                properties[name] = shape.schema(definitions) if shape else self._cases_schema(step, definitions)
                if not shape or shape.has_tables:
                    properties[BUCKETS_KEY] = _BUCKETS.schema(definitions)
                elif shape.is_packed:
                    properties[LONG_KEY] = _NAMES.schema(definitions)
            properties |= {name: {"readOnly": True} for name in self.computed}
            definition["required"] = [name for name, (step, _, _) in self.fields.items() if not step.default]
            definition["additionalProperties"] = False
        return {"$ref": f"#/$defs/{title}"}

    def _cases_schema(self, step: Step, definitions: Schema) -> Schema:
        cases = [shape_of(case).schema(definitions) for case in dict.fromkeys(step.marker.cases.values())]
        return {"anyOf": cases + [{"type": "null"}] * (None in step.extras)}


def _storage_sign(value: str, shape: Shape | None, scope: Scope) -> str:
    """A quick test, which is false only if `value` needs no `$buckets` or `$long`."""
    if shape and shape.is_packed:
        return f"type({value}) is {bind(scope, LongPacked)}"
    if isinstance(shape, TableShape) and not shape.value.has_tables:
        return f"type({value}) is not dict"
    return "True"


def _make_shape(annotation: Any) -> Shape:
    bare, extras = split(annotation)
    shape = _bare_shape(bare, extras)
    return OptionalShape(shape) if None in extras else shape


shape_of: Callable[[Any], Shape] = cache(_make_shape)


def _bare_shape(bare: Any, extras: list[Any]) -> Shape:
    codec: Any = find(extras[::-1], Codec) or PLAIN.get(bare)  # An outer one only wraps this.
    origin, members = get_origin(bare), get_args(bare)
    if conversion := find(extras, JsonAs):
        return ConvertedShape(conversion)
    if isinstance(codec, OneOf):
        return OneOfShape(codec)
    if bare in (int, float, str):
        return IntShape(codec) if bare is int else FloatShape(codec) if bare is float else TextShape(codec)
    if bare in (bool, bytes):
        return BoolShape() if bare is bool else BytesShape()
    if origin is tuple and members[-1] is not ...:
        return ListShape([*map(shape_of, members)], tuple, len(members))
    if origin in (list, Sequence, tuple):
        count = find(extras, Count)
        # A list of fixed length is empty when it is not stored.
        fixed = count and count.length.isdigit() and all(isinstance(extra, Count) for extra in extras)
        return ListShape(
            [shape_of(members[0])], list if origin is list else tuple, int(count.length) if fixed else None
        )
    if origin in (dict, Mapping):
        return TableShape(shape_of(members[0]), shape_of(members[1]), find(extras, Prefix) or PACKABLE_TABLE)
    return EnumShape(bare) if issubclass(bare, IntEnum) else StructShape(bare)


_BUCKETS, _NAMES = shape_of(dict[str, int]), shape_of(list[str])
