"""Chat commands as patterns, and the table to which scripts, plugins and panels add their own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile


@dataclass(frozen=True)
class Command:
    """One form of a command. `syntax` has these words, all matched in any letter case:

    - `house|hou`: a keyword and its aliases. The first word must be one.
    - `<on|off>`: a choice, passed to `run` in lower case.
    - `NAME`: the rest of the line, which cannot start with a hyphen, so that a mistyped option is not sent as a name.
    - Any other word in capitals: the rest of the line. In square brackets it may be empty.

    `run` is given the `Game` and then the arguments, and returns False if it refused.
    """

    syntax: str
    summary: str
    run: Callable[..., object]

    @cached_property
    def keywords(self) -> list[list[str]]:
        """The leading keywords, each with its aliases."""
        return [word.split("|") for word in takewhile(_is_keyword, self.syntax.split())]

    @property
    def usage(self) -> str:
        words = (word.split("|")[0] if _is_keyword(word) else word.strip("<>") for word in self.syntax.split())
        return "/" + " ".join(words)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("".join(map(_pattern_of, self.syntax.split())), re.IGNORECASE | re.DOTALL)

    def parse(self, line: str) -> list[str] | None:
        """The arguments in a line that has no leading slash, or None if it is not this command."""
        found = self._pattern.fullmatch(" " + line.strip())
        if found is None:
            return None
        kinds = (word for word in self.syntax.split() if not _is_keyword(word))
        return [text.lower() if kind[0] == "<" else text for kind, text in zip(kinds, found.groups(""), strict=True)]

    def keywords_matched(self, line: str) -> int:
        pairs = zip(line.lower().split(), self.keywords, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] in pair[1], pairs))


def _is_keyword(word: str) -> bool:
    return word[0] != "<" and not word.isupper()


def _pattern_of(word: str) -> str:
    if word.isupper():
        return r"(?:\s+(\S.*))?" if word[0] == "[" else r"\s+([^-\s].*)" if word == "NAME" else r"\s+(\S.*)"
    choices = "|".join(map(re.escape, word.strip("<>").split("|")))
    return rf"\s+({choices})" if word[0] == "<" else rf"\s+(?:{choices})"


class AddedCommands:
    """Commands added at run time. They are tried before the built-in ones, newest first, and `/help` lists them."""

    def __init__(self) -> None:
        self._commands: list[Command] = []

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands[::-1])

    def add(self, syntax: str, summary: str, run: Callable[..., object]) -> Callable[[], None]:
        """The arguments are those of `Command`. Returns a function that removes the command."""
        command = Command(syntax, summary, run)
        if not command.keywords or command.keywords[0][0].startswith(("/", "@")) or not syntax.split()[0].islower():
            raise ValueError(
                f"A command's syntax must start with its name, in lower case and with no slash: {syntax!r}"
            )
        self._commands.append(command)

        def remove() -> None:
            self._commands = [other for other in self._commands if other is not command]

        return remove
