"""Making functions from generated source. Only declarations go into it, and generated names end in an underscore."""

from collections.abc import Callable, Iterable
from typing import Any

Scope = dict[str, Any]  # The globals of a generated function.


def define(title: str, parameters: str, lines: Iterable[str], scope: Scope) -> Any:
    """A function with these lines as its body. Tracebacks show `title` in place of a file name."""
    exec(compile("\n    ".join((f"def function_({parameters}):", *lines)), f"<{title}>", "exec"), scope)
    return scope["function_"]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def bind(scope: Scope, value: Any) -> str:
    """A name by which the source can refer to `value`."""
    scope[name := f"bound{len(scope)}_"] = value
    return name


def bind_late(scope: Scope, make: Callable[[], Callable[..., Any]]) -> str:
    """A name for a function that is made when it is first called: it may never be, or may be the one being defined."""

    def first_call(*arguments: Any) -> Any:
        function = scope[name] = make()
        return function(*arguments)

    name = bind(scope, first_call)
    return name
