"""The same declarations as construct parsers, which are slow but know which field they are in.

The generated readers keep no account of where they are. When one fails, `explain` reads the bytes again this way.
"""

import re
import struct
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from typing import Any

import construct as c

from importer.errors import FormatError

from .composites import (
    CountedCodec,
    ListCodec,
    OneOf,
    StructCodec,
    TableCodec,
    TupleCodec,
    class_codec,
)
from .containers import HashTable, fitting
from .declaration import Align, Check, Count, Derived, Remaining, Step, Switch, Using, scope_of
from .encodings import Codec
from .errors import READ_ERRORS, DecodeError, join_path
from .generator import read_excess

Context = Any


class _Failure(Exception):
    """`cause` is None where the bytes ran out."""

    def __init__(self, cause: str | None, offset: int) -> None:
        self.cause, self.offset, self.path = cause, offset, ""


class _Field(c.Subconstruct):  # type: ignore[type-arg]
    """Adds a name, key or index to the path of any failure inside it."""

    def __init__(self, step: Callable[[Context], str | int], inner: Any) -> None:
        super().__init__(inner)
        self.step = step

    def _parse(self, stream: Any, context: Context, path: str) -> Any:
        step, start = self.step(context), stream.tell()
        try:
            return self.subcon._parsereport(stream, context, path)
        except _Failure as inner:
            failure = inner
        except FormatError as error:
            failure = _Failure(error.cause, error.offset)
        except (*READ_ERRORS, c.StreamError):
            failure = _Failure(None, start)
        failure.path = join_path(step, failure.path)
        raise failure


class _Call(c.Construct):  # type: ignore[type-arg]
    """A leaf that construct has no field for: `read(context, data, offset)` gives its value and the next offset."""

    def __init__(self, read: Callable[[Context, bytes, int], tuple[Any, int]]) -> None:
        super().__init__()
        self.read = read

    def _parse(self, stream: Any, context: Context, path: str) -> Any:
        value, end = self.read(context, context._params.data, stream.tell())
        stream.seek(end)
        return value


class _Chosen(c.Construct):  # type: ignore[type-arg]
    """The parser of whichever codec `choose` gives for the fields read so far."""

    def __init__(self, choose: Callable[[Context], Codec]) -> None:
        super().__init__()
        self.choose = choose

    def _parse(self, stream: Any, context: Context, path: str) -> Any:
        return parser_for(self.choose(context))._parsereport(stream, context, path)


def _adapt(parser: Any, convert: Callable[[Any], Any]) -> Any:
    return c.ExprAdapter(parser, lambda value, _: convert(value), None)  # type: ignore[arg-type]


def _evaluator(codec: StructCodec, expression: str) -> Callable[[Context], Any]:
    names = [step.name for step in codec.steps if re.search(rf"(?<![\w.]){step.name}\b", expression)]
    function = eval(f"lambda {', '.join(names)}: {expression}", scope_of(codec.cls))
    return lambda context: function(*map(context.get, names))


def _entries(codec: Any, count: Callable[[Context], int]) -> Any:
    def checked(context: Context) -> int:
        size = max(struct.calcsize("<" + codec.item.code), 1) if isinstance(codec, ListCodec) else 1
        return fitting(count(context), size, context._params.data, context._io.tell())

    if isinstance(codec, TableCodec):
        value = _Field(lambda entry: codec.key.label(entry.key), parser_for(codec.value))
        entry = _adapt(c.Struct("key" / parser_for(codec.key), "value" / value), lambda pair: (pair.key, pair.value))
        return _adapt(c.Array(checked, entry), dict)
    if isinstance(codec, ListCodec) and not codec.of_numbers:
        return _adapt(c.Array(checked, _Field(c.this._index, parser_for(codec.item))), codec.container)
    return _Call(lambda context, data, at: codec.read_entries(count(context), data, at))


def _counted(codec: CountedCodec) -> Any:
    def read_head(context: Context, data: bytes, at: int) -> tuple[Any, int]:
        *head, at = codec.prefix.read(data, at)
        return head, at

    def finish(parsed: Any) -> Any:
        if parsed.head[1] is None:
            return parsed.entries
        table = HashTable(parsed.entries)
        table.buckets = parsed.head[1]
        return table

    entries = _entries(codec, lambda context: int(context.head[0]))
    return _adapt(c.Struct("head" / _Call(read_head), "entries" / entries), finish)


def _step(codec: StructCodec, step: Step) -> Any:
    def check(context: Context, data: bytes, at: int) -> tuple[None, int]:
        if not holds(context):
            raise FormatError(_evaluator(codec, f"f{marker.cause!r}")(context), at)
        return None, at

    parser: Any
    inner: Any = codec.codecs.get(step.name)
    match marker := step.marker:
        case Align():
            return c.Seek(lambda context: -context._io.tell() & 3, 1)
        case Remaining():
            parser = _Call(lambda _, data, at: read_excess(data, at))
        case Check():
            holds = _evaluator(codec, marker.condition)
            return _Field(lambda _: "", _Call(check))
        case Derived():
            parser = c.Computed(_evaluator(codec, marker.value))
        case Count():
            parser = _entries(inner, _evaluator(codec, marker.length))
        case Using():
            parser = _Chosen(_evaluator(codec, marker.codec))
        case Switch():
            parser = _Chosen(lambda context: inner.case(context[marker.selector]))
        case _:
            parser = parser_for(inner)
    if step.test:
        parser = c.IfThenElse(_evaluator(codec, step.test), parser, c.Computed(lambda _: step.absent))
    return step.name / _Field(lambda _: step.name.lstrip("_"), parser)


@lru_cache(4096)
def parser_for(codec: Codec) -> Any:
    if isinstance(codec, StructCodec):
        names = [step.name for step in codec.steps if step.annotation]
        fields = c.Struct(*(_step(codec, step) for step in codec.steps))
        return _adapt(fields, lambda parsed: codec.cls(**{name: parsed[name] for name in names}))
    if isinstance(codec, CountedCodec):
        return _counted(codec)
    if isinstance(codec, TupleCodec):
        return _adapt(c.Sequence(*map(parser_for, codec.members)), tuple)
    if isinstance(codec, OneOf):
        tag = _Call(lambda _, data, at: (codec.class_at(data, at), at + codec.tag.size))
        return c.FocusedSeq("value", "cls" / tag, "value" / _Chosen(lambda context: class_codec(context.cls)))
    if len(codec.code) == 1:
        field: Any = c.FormatField("<", {"I": "L", "i": "l"}.get(codec.code, codec.code))
        return field if codec.template == "{}" else _adapt(field, bool)
    return _Call(lambda _, data, at: codec.read(data, at))


def interpret(cls: type, data: bytes, at: int = 0, ends_early: str = "") -> tuple[Any, int]:
    """What `class_codec(cls).read` gives, or a DecodeError with the field's path and offset."""
    stream = BytesIO(data)
    stream.seek(at)
    try:
        return _Field(lambda _: "", parser_for(class_codec(cls))).parse_stream(stream, data=data), stream.tell()
    except _Failure as failure:
        cause = failure.cause or ends_early or f"the {cls.__name__} ends early, after {len(data)} bytes"
        raise DecodeError(cause, min(failure.offset, len(data)), failure.path) from None


def explain(cls: type, data: bytes, at: int = 0, ends_early: str = "") -> DecodeError:
    """Why the generated reader failed on these bytes. `ends_early` is the cause to give if they run out."""
    try:
        interpret(cls, data, at, ends_early)
    except DecodeError as error:
        return error
    return DecodeError(f"the {cls.__name__} cannot be read", at)
