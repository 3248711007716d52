"""The connect screen, by clicks and keys."""

import time

import pytest
from keyring.backends import fail

from client.panels.login.connect_screen import ConnectScreen
from client.servers.address import ServerAddress
from client.servers.login_choice import LoginChoice
from client.servers.passwords import NO_KEYRING
from client.servers.saved import SavedServers
from importer.layout import Layouts
from importer.widgets import WidgetFactory
from importer.widgets.desktop import Desktop
from importer.widgets.events import Key
from tests.support.keyrings import MemoryKeyring, using_keyring, write_thwarg_folder
from tests.support.ui.panels import check_golden
from tests.support.ui.pointing import InputDriver

FROST, EMBER = ServerAddress("127.0.0.1", 9100), ServerAddress("127.0.0.1", 9200)


class Visitor(InputDriver):
    def __init__(self, dats):
        super().__init__(Desktop(WidgetFactory(Layouts(dats)), (800, 600), {}))
        self.screen = ConnectScreen(self.desktop, SavedServers())
        self.form = self.screen.form

    def frame(self, seconds=0.0):
        super().frame(seconds)
        while self.screen.is_busy:
            time.sleep(0.001)
            self.screen.update()

    def key(self, name, **modifiers):
        self.screen.key_down(Key(name, **modifiers))
        self.desktop.key_up(name)
        self.frame()

    def fill(self, *texts):
        for text in texts:
            self.type(text)
            self.key("tab")

    def import_thwarg(self, folder):
        self.click(self.form.thwarg)
        self.type(str(write_thwarg_folder(folder)))
        self.click(self.screen.dialog.option)
        self.click(self.screen.dialog.ok)


@pytest.fixture
def memory():
    with using_keyring(MemoryKeyring()) as backend:
        yield backend


@pytest.mark.parametrize("dats", ["sample", "conformance"])
def test_a_first_login_by_keyboard(request, dats):
    visitor = Visitor(request.getfixturevalue(dats))
    form = visitor.form
    visitor.key("enter")
    assert form.status.text == "Choose a server, or type its address."
    visitor.key("tab", shift=True)
    visitor.fill("Frost", "127.0.0.1:9100", "me")
    visitor.type("hunXter2")
    for name in "left", "left", "left", "left", "backspace":
        visitor.key(name)
    visitor.key("a", ctrl=True)
    visitor.key("c", ctrl=True)
    assert visitor.desktop.clipboard.read() == form.password.text == "*******"
    visitor.key("enter")
    assert visitor.screen.choice == LoginChoice(FROST, "me", "hunter2")
    assert SavedServers().servers[FROST].name == "Frost"
    visitor.desktop.painted()
    check_golden(f"connect_{dats}", visitor.screen.window.image)


def test_with_no_keyring_the_box_will_not_stay_ticked(sample):
    visitor = Visitor(sample)
    with using_keyring(fail.Keyring()):
        visitor.click(visitor.form.remember)
    assert (visitor.form.remember.highlighted, visitor.form.status.text) == (False, NO_KEYRING)


def test_an_imported_account_connects_with_its_saved_password(sample, memory, tmp_path):
    visitor = Visitor(sample)
    form = visitor.form
    visitor.import_thwarg(tmp_path)
    assert not visitor.screen.dialog.is_open and form.status.text.startswith("Added 2 servers and 3 accounts. Put 3")
    visitor.click(form.servers.rows[1])
    visitor.type("meant for Frost")
    visitor.click(form.servers.rows[0])
    visitor.double_click(form.accounts.rows[1])
    assert visitor.screen.choice == LoginChoice(EMBER, "mule", "hunter2 ")


def test_forgetting_takes_passwords_out_of_the_keyring(sample, memory, tmp_path):
    visitor = Visitor(sample)
    form = visitor.form
    visitor.import_thwarg(tmp_path)
    visitor.click(form.servers.rows[0])
    visitor.click(form.remember)
    assert ("acdream 127.0.0.1:9200", "main") not in memory.passwords
    visitor.click(form.accounts.rows[1])
    visitor.click(form.forget)
    assert len(memory.passwords) == 2
    visitor.click(form.forget)
    assert [each.name for each in SavedServers().servers[EMBER].accounts] == ["main"]
    visitor.click(form.servers.rows[1])
    visitor.click(form.remove)
    visitor.click(form.remove)
    assert list(SavedServers().servers) == [EMBER] and not memory.passwords


def test_a_wrong_path_keeps_the_dialog_open_until_escape(sample, tmp_path):
    visitor = Visitor(sample)
    visitor.click(visitor.form.load_list)
    dialog = visitor.screen.dialog
    assert dialog.entry.text == ""
    visitor.type(str(tmp_path / "Servers.xml"))
    visitor.key("enter")
    assert dialog.is_open and "cannot be read" in dialog.problem.text
    visitor.key("escape")
    assert not dialog.is_open
