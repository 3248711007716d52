"""The bots of one test, and the sandbox that they play on if no server was named."""

import os
import string
import zlib
from contextlib import ExitStack, suppress
from functools import cached_property

import pytest

from client.game.login import Phase
from client.net.udp import UdpPort
from client.sandbox import PASSWORD
from client.sandbox.server import SandboxServer
from client.scripting import Bot, ScriptError
from client.servers.address import ServerAddress
from client.session import Session
from importer.dat import DatSet, open_dats
from importer.dat.locate import DAT_DIR_VARIABLE
from importer.errors import AcdreamError
from importer.sample import open_sample

PASSWORD_VARIABLE = "ACDREAM_TEST_PASSWORD"


class _Password(str):
    """pytest prints the arguments of every frame in a traceback."""

    def __repr__(self) -> str:
        return "<hidden>"


class BotPool(ExitStack):
    """Call it with a count. Each call gives new bots, on further accounts."""

    def __init__(self, server: str | None, account_prefix: str, dat_folder: str | None) -> None:
        super().__init__()
        self._server, self._dat_folder = server, dat_folder
        # A second login to an account would end the first, so each of pytest-xdist's workers has its own.
        self._prefix = account_prefix + (f"{worker}n" if (worker := os.environ.get("PYTEST_XDIST_WORKER")) else "")
        self._bots: list[Bot] = []

    def __call__(self, count: int = 1) -> list[Bot]:
        try:
            bots = [self._connect() for _ in range(count)]
            self.callback(self._log_off, bots)
            for bot in bots:
                self._enter(bot)
            for bot in bots:
                bot.wait(0.1)  # The others' arrivals.
        except AcdreamError as error:
            problem = f"acdream_bots, on {self._server or 'the sandbox'}: {error}"
        else:
            return bots
        pytest.fail(problem, pytrace=False)  # Out here, so that pytest has no chained traceback to print.

    @cached_property
    def _dats(self) -> DatSet:
        folder = self._dat_folder or (self._server and os.environ.get(DAT_DIR_VARIABLE))
        if self._server and not folder:
            raise AcdreamError("Name the folder of the server's dats with --acdream-dats.")
        return self.enter_context(open_dats(folder) if folder else open_sample())

    @cached_property
    def _login(self) -> tuple[str, int, _Password]:
        if not self._server:
            sandbox = self.enter_context(SandboxServer(self._dats))
            sandbox.skip_log_off_wait()
            return sandbox.host, sandbox.port, _Password(PASSWORD)
        if not os.environ.get(PASSWORD_VARIABLE):
            raise AcdreamError(f"Set {PASSWORD_VARIABLE} to the password of the bots' accounts.")
        address = ServerAddress.parse(self._server)
        return address.host, address.port, _Password(os.environ[PASSWORD_VARIABLE])

    def _connect(self) -> Bot:
        dats, (host, port, password) = self._dats, self._login
        udp = UdpPort(host, port)
        self.callback(udp.close)
        session = self.enter_context(Session(dats, udp, f"{self._prefix}{len(self._bots) + 1}", password))
        self._bots.append(Bot(session))
        return self._bots[-1]

    @staticmethod
    def _enter(bot: Bot) -> None:
        """Play the account's first character, which is created if there is none."""
        if not bot.characters():
            bot.create_character(_character_name(bot.game.login.account))
        bot.enter(bot.characters()[0])

    @staticmethod
    def _log_off(bots: list[Bot]) -> None:
        """All at once, since ACE takes six seconds over each."""
        playing = [bot for bot in bots if bot.game.login.phase is Phase.IN_WORLD]
        for bot in playing:
            bot.game.login.log_off()
        for bot in playing:
            with suppress(ScriptError):
                bot.log_off()


def _character_name(account: str) -> str:
    """A name may have no digits, and must be unique on the server. Consonants spell no word that it would forbid."""
    letters, digest = sorted(set(string.ascii_lowercase) - set("aeiouy")), zlib.crc32(account.lower().encode())
    return "Bot " + "".join(letters[digest // len(letters) ** place % len(letters)] for place in range(7)).title()
