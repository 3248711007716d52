"""The options and the fixture. pytest loads this in every run, so the rest of acdream is imported only on use."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from acdream_pytest.bot_pool import BotPool

_OPTIONS = {
    "server": ("HOST[:PORT]", "your own ACE server, in place of the sandbox; the password is ACDREAM_TEST_PASSWORD"),
    "account": ("PREFIX", "the bots' accounts are PREFIX1, PREFIX2 and so on; by default testbot"),
    "dats": ("FOLDER", "the dats; by default the sample for the sandbox, and ACDREAM_DAT_DIR for a server"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("acdream", "Asheron's Call bots, for the acdream_bots fixture")
    for name, (metavar, text) in _OPTIONS.items():
        group.addoption(f"--acdream-{name}", metavar=metavar, help=f"{text} (or ACDREAM_TEST_{name.upper()})")


@pytest.fixture
def acdream_bots(request: pytest.FixtureRequest) -> Iterator["BotPool"]:
    """`first, second = acdream_bots(2)` gives bots that are in the world. They log off when the test ends."""
    from acdream_pytest.bot_pool import BotPool

    server, account, dats = (
        request.config.getoption(f"--acdream-{name}") or os.environ.get(f"ACDREAM_TEST_{name.upper()}")
        for name in _OPTIONS
    )
    with BotPool(server, account or "testbot", dats) as pool:
        yield pool
