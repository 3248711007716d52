"""A *script* is a generator that yields the seconds that it wants to wait. A Refusal ends it."""

from collections.abc import Generator
from typing import TypeVar

from client.net import messages as m

T = TypeVar("T")

Steps = Generator[float, None, T]
Script = Steps[None]


class Refusal(Exception):
    """Ends a handler or script, sending the player these messages."""

    def __init__(self, *messages: m.Message) -> None:
        self.messages = messages
