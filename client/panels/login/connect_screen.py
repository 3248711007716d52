"""The connect screen: choosing a server and an account, or the sandbox. It comes before there is a game."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from client.panels.common.path_dialog import PathDialog
from client.panels.login.connect_form import ConnectForm
from client.servers import passwords
from client.servers.address import ServerAddress
from client.servers.background import in_background
from client.servers.importing import add_import
from client.servers.login_choice import LoginChoice
from client.servers.saved import SavedAccount, SavedServer, SavedServers
from client.servers.server_list import load_server_list
from client.servers.thwarg import find_thwarg_folder, load_thwarg
from client.user_files import typed_path
from importer.errors import AcdreamError
from importer.widgets.button import Button
from importer.widgets.desktop import Desktop
from importer.widgets.events import Key

T = TypeVar("T")

_NOT_ACE = "This is a {} server. acdream is made for ACE, and has never been tried on another kind."


class ConnectScreen:
    """Give input to `key_down` and the desktop, and call `update` each frame, until `choice` or `wants_quit` is set."""

    def __init__(self, desktop: Desktop, saved: SavedServers, account: str = "") -> None:
        self.choice: LoginChoice | None = None
        self.wants_quit = False
        self.dialog: PathDialog | None = None
        self._desktop, self._saved = desktop, saved
        self._job: tuple[Future[Any], Callable[[Any], object], Callable[[str], object]] | None = None
        self._servers: list[SavedServer] = []
        self._removing: object = None
        self.form = form = ConnectForm(desktop.factory)
        form.servers.on_select = lambda index: self._fill(self._servers[index])
        form.accounts.on_select = self._choose_account
        form.servers.on_activate = form.accounts.on_activate = lambda _: self._connect()
        for entry in form.name, form.address, form.account, form.password:
            entry.on_submit = lambda _: self._connect()
        form.address.on_edit = form.account.on_edit = lambda _: self._follow_entries()
        form.password.on_edit = lambda _: self._show_password_hint()
        handlers: dict[Button, Callable[[], object]] = {
            form.connect: self._connect,
            form.sandbox: lambda: setattr(self, "choice", LoginChoice(None)),
            form.quit: lambda: setattr(self, "wants_quit", True),
            form.new: partial(self._fill, None),
            form.save: self._save,
            form.remove: self._remove_server,
            form.forget: self._forget_account,
            form.remember: self._toggle_remember,
            form.load_list: self._ask_for_list,
            form.thwarg: self._ask_for_thwarg,
        }
        for button, handler in handlers.items():
            button.on_click = partial(self._when_idle, handler)
        self.window = desktop.add(form.root)
        self._fill(saved.servers.get(saved.last) if saved.last else None, account)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def reopen(self, problem: str = "") -> None:
        """After a session. The entries are as they were, so that Enter tries again."""
        self.choice = None
        self._desktop.release_all()
        self._show_lists()
        self._report(problem, is_problem=True)
        self.form.password.focus()
        self.form.password.select(0, len(self.form.password.text))

    def key_down(self, key: Key) -> None:
        dialog = self.dialog if self.dialog and self.dialog.is_open else None
        if dialog and key.name == "escape":
            dialog.close()
            return
        is_taken = (dialog.form if dialog else self.form).move_focus(key) or self._desktop.key_down(key)
        if key.name == "enter" and not is_taken:
            (dialog.entry.submit if dialog else self._connect)()

    def update(self) -> None:
        if self._job and self._job[0].done():
            (future, on_done, on_problem), self._job = self._job, None
            try:
                result = future.result()
            except (AcdreamError, OSError) as error:
                self._report("")
                on_problem(str(error))
            else:
                self._report("")
                on_done(result)

    # What the entries name

    @property
    def _server(self) -> SavedServer | None:
        try:
            return self._saved.servers.get(ServerAddress.parse(self.form.address.text))
        except AcdreamError:
            return None

    @property
    def _account(self) -> SavedAccount | None:
        server = self._server
        return server.account(self.form.account.text.strip()) if server else None

    def _fill(self, server: SavedServer | None, account: str = "") -> None:
        form = self.form
        form.name.text, form.address.text = (server.name, str(server.address)) if server else ("", "")
        form.account.text = account or (server.accounts[0].name if server and server.accounts else "")
        # A password typed for one server must not go to another.
        form.password.clear()
        self._follow_entries()
        self._report("")
        (form.name if server is None else form.password if form.account.text else form.account).focus()

    def _choose_account(self, index: int) -> None:
        if (server := self._server) and index < len(server.accounts):
            self._fill(server, server.accounts[index].name)

    def _follow_entries(self) -> None:
        self._removing = None
        self.form.remember.highlighted = bool((account := self._account) and account.in_keyring)
        self._show_lists()

    def _show_lists(self) -> None:
        form, server, account = self.form, self._server, self._account
        self._servers = sorted(self._saved.servers.values(), key=lambda each: each.name.casefold())
        accounts = server.accounts if server else []
        form.show_rows(form.servers, [each.name for each in self._servers], _index(self._servers, server))
        form.show_rows(form.accounts, [each.name for each in accounts], _index(accounts, account))
        form.remove.enabled, form.forget.enabled = server is not None, account is not None
        self._show_password_hint()
        is_other_kind = server and server.emulator.upper() not in ("", "ACE")
        warning = _NOT_ACE.format(server.emulator) if server and is_other_kind else ""
        form.show_description(f"{warning} {server.description if server else ''}".strip())

    def _show_password_hint(self) -> None:
        account = self._account
        self.form.password_hint.visible = bool(account and account.in_keyring and not self.form.password.secret)

    def _report(self, text: str, *, is_problem: bool = False) -> None:
        problem = self._saved.problem
        self.form.show_status(f"{text} {problem or ''}".strip(), is_problem or problem is not None)

    def _complain(self, text: str) -> None:
        self._report(text, is_problem=True)

    # Work that may block

    def _when_idle(self, handler: Callable[[], object]) -> None:
        if self._job is None:
            handler()

    def _start(
        self,
        status: str,
        work: Callable[[], T],
        on_done: Callable[[T], object],
        on_problem: Callable[[str], object] | None = None,
    ) -> None:
        if self._job is None:
            self._report(status)
            self._job = in_background(work), on_done, on_problem or self._complain

    # Buttons

    def _save(self) -> SavedServer | None:
        form = self.form
        if not form.address.text.strip():
            self._complain("Choose a server, or type its address.")
            form.address.focus()
            return None
        try:
            address = ServerAddress.parse(form.address.text)
        except AcdreamError as error:
            self._complain(f"{error}.")
            form.address.focus()
            return None
        with self._saved.editing():
            server = self._saved.add(SavedServer(address.host, address))
            server.name = form.name.text.strip() or server.name
        self._show_lists()
        self._report(f"{server.name} is saved.")
        return server

    def _connect(self) -> None:
        if self._job or (server := self._save()) is None:
            return
        form, saved_account = self.form, self._account
        self._report("")
        choice = partial(LoginChoice, server.address, name := form.account.text.strip())
        if not name:
            self._complain("Type the account's name. Most servers make a new account at its first login.")
            form.account.focus()
        elif form.password.secret:
            self.choice = choice(form.password.secret, form.remember.highlighted)
        elif saved_account and saved_account.in_keyring:
            load = partial(passwords.load_password, server.address, name)
            self._start("Asking the keyring for the password.", load, partial(self._use_saved_password, choice))
        else:
            self._complain("Type the password.")
            form.password.focus()

    def _use_saved_password(self, choice: Callable[[str], LoginChoice], password: str | None) -> None:
        if password:
            self.choice = choice(password)
        else:
            self._complain("The keyring no longer has this password. Type it again.")

    def _toggle_remember(self) -> None:
        box, server, account = self.form.remember, self._server, self._account

        def undo(problem: str) -> None:
            box.highlighted = not box.highlighted
            self._complain(problem)

        if box.highlighted:
            self._start("Looking for the keyring.", passwords.require_keyring, lambda _: None, undo)
        elif server and account and account.in_keyring:
            forget = partial(self._forget_passwords, server, [account])
            self._start("Asking the keyring.", forget, lambda _: self._changed("The password is forgotten."), undo)

    def _forget_passwords(self, server: SavedServer, accounts: list[SavedAccount]) -> None:
        for account in accounts:
            if account.in_keyring:
                passwords.forget_password(server.address, account.name)
                self._saved.note_keyring(server.address, account.name, False)

    def _changed(self, report: str) -> None:
        self._follow_entries()
        self._report(report)

    def _is_confirmed(self, target: object, question: str) -> bool:
        """True on the second click in a row."""
        asked, self._removing = self._removing, target
        self._complain(f"{question} Click again to go ahead.")
        return asked == target

    def _remove_server(self) -> None:
        if (server := self._server) and self._is_confirmed(
            server.address, f"Remove {server.name}, with its saved accounts and passwords?"
        ):
            self._start("Removing.", partial(self._remove, server, None), lambda _: self._fill(None))

    def _forget_account(self) -> None:
        server, account = self._server, self._account
        if server and account and self._is_confirmed(account.name, f"Forget {account.name} and its password?"):
            self._start("Removing.", partial(self._remove, server, account), lambda _: self._fill(self._server))

    def _remove(self, server: SavedServer, account: SavedAccount | None) -> None:
        self._forget_passwords(server, [account] if account else server.accounts)
        with self._saved.editing():
            if account is None:
                self._saved.servers.pop(server.address, None)
            elif kept := self._saved.servers.get(server.address):
                kept.accounts = [each for each in kept.accounts if each.name != account.name]

    # Importing

    def _ask_for_list(self) -> None:
        question = "Where is the Servers.xml? Give a file, or a URL that starts with https:// or http://."
        self.dialog = PathDialog(self._desktop, question, "", self._import_list)

    def _import_list(self, source: str) -> None:
        self._import(lambda: add_import(self._saved, load_server_list(source)))

    def _ask_for_thwarg(self) -> None:
        question = "Where is ThwargLauncher's folder? On Windows it is in AppData\\Roaming."
        option = "Also put its passwords in the system keyring"
        self.dialog = PathDialog(self._desktop, question, str(find_thwarg_folder() or ""), self._import_thwarg, option)

    def _import_thwarg(self, folder: str) -> None:
        ticked = bool(self.dialog and self.dialog.option.highlighted)
        self._import(lambda: add_import(self._saved, load_thwarg(typed_path(folder)), with_passwords=ticked))

    def _import(self, work: Callable[[], str]) -> None:
        dialog = self.dialog
        assert dialog

        def finish(report: str) -> None:
            dialog.close()
            self._changed(report)

        self._start("Importing.", work, finish, dialog.show_problem)


def _index(items: list[T], item: T | None) -> int | None:
    return next((index for index, each in enumerate(items) if each is item), None)
