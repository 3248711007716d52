"""Saved servers, server lists, ThwargLauncher's files and the keyring."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from keyring.backends import fail, null

from acdream_cli.playing.connecting import find_password
from client.servers import passwords
from client.servers.address import ServerAddress
from client.servers.importing import add_import
from client.servers.login_choice import LoginChoice
from client.servers.saved import SavedServers
from client.servers.server_list import load_server_list
from client.servers.thwarg import find_thwarg_folder, load_thwarg
from client.user_files import MAX_BYTES
from importer.errors import AcdreamError
from tests.support.keyrings import MemoryKeyring, using_keyring, write_thwarg_folder

FROST, EMBER = ServerAddress("127.0.0.1", 9100), ServerAddress("127.0.0.1", 9200)
LIST = """<?xml version="1.0" encoding="{}"?>
<ArrayOfServerItem xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <ServerItem><name>Frost &amp; Fjörd</name><description>Two
    lines</description><emu>ACE</emu><server_host> 127.0.0.1 </server_host><server_port>9100</server_port></ServerItem>
  <ServerItem><name>Ember</name><emu>GDL</emu><connect_string>127.0.0.1:9200</connect_string></ServerItem>
  <ServerItem><name>Nowhere</name><server_host /><server_port>9000</server_port></ServerItem>
</ArrayOfServerItem>"""


@pytest.fixture
def memory():
    with using_keyring(MemoryKeyring()) as backend:
        yield backend


@pytest.fixture
def site(monkeypatch, tmp_path):
    (local := tmp_path / "local.xml").write_text(LIST.format("utf-8"), "utf-8")
    pages = {"/Servers.xml": local.read_bytes(), "/huge": b" " * (MAX_BYTES + 1)}
    redirects = {"/moved": "/Servers.xml", "/to-file": local.as_uri()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in pages else 302 if self.path in redirects else 404)
            self.send_header("Location", redirects.get(self.path, ""))
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(("declared", "codec"), [("utf-8", "utf-8"), ("utf-8", "utf-8-sig"), ("utf-16", "utf-16")])
def test_a_list_gives_its_servers_and_names_what_it_left_out(tmp_path, declared, codec):
    (path := tmp_path / "My Servers.xml").write_text(LIST.format(declared), codec, newline="\r\n")
    found = load_server_list(f' "{path}" ')
    assert [(each.name, each.address, each.description, each.emulator) for each in found.servers] == [
        ("Frost & Fjörd", FROST, "Two lines", "ACE"),
        ("Ember", EMBER, "", "GDL"),
    ]
    assert add_import(SavedServers(), found) == "Added 2 servers. Nowhere has no usable address."
    assert list(SavedServers().servers.values()) == found.servers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><ArrayOfServerItem>&b;</ArrayOfServerItem>', "has a DOCTYPE"),
        ("<html></html>", "not a server list"),
        ("<ArrayOfServerItem>", "not XML"),
        ('<?xml version="1.0" encoding="nonsense"?><a/>', "not XML"),
        (f"<a>{'<ServerItem/>' * 1001}</a>", "more than 1,000"),
        (" " * (MAX_BYTES + 1), "limit of 2 MB"),
    ],
    ids=range(6),
)
def test_a_bad_list_is_refused(tmp_path, text, cause):
    (path := tmp_path / "Servers.xml").write_text(text)
    with pytest.raises(AcdreamError, match=cause):
        load_server_list(str(path))


def test_a_list_from_a_url(site, tmp_path):
    assert len(load_server_list(f"{site}/moved").servers) == 2
    refused = {f"{site}/huge": "limit of 2 MB", f"{site}/gone": "Not Found", f"{site}/to-file": "not allowed"}
    for url, cause in (refused | {(tmp_path / "local.xml").as_uri(): "starts with http"}).items():
        with pytest.raises(AcdreamError, match=cause):
            load_server_list(url)


def test_thwarg_passwords_reach_the_keyring_only_when_asked(tmp_path, memory, monkeypatch):
    monkeypatch.setenv("APPDATA", str(tmp_path))
    assert write_thwarg_folder(tmp_path / "ThwargLauncher") == find_thwarg_folder()
    saved, found = SavedServers(), load_thwarg(find_thwarg_folder())
    assert add_import(saved, found) == (
        "Added 2 servers and 3 accounts. Passwords were not imported. Line 6 of Accounts.txt names no account."
    )
    assert not memory.passwords
    LoginChoice(FROST, "Main", "newer", save_password=True).remember(saved)
    assert "Put 2 passwords" in add_import(saved, found, with_passwords=True)
    assert memory.passwords == {
        ("acdream 127.0.0.1:9100", "main"): "newer",
        ("acdream 127.0.0.1:9200", "main"): "a,b=c^e",
        ("acdream 127.0.0.1:9200", "mule"): "hunter2 ",
    }
    assert "hunter2" not in saved.path.read_text() + repr(found)
    assert find_password(None, EMBER, "MULE") == "hunter2 "


class FileKeyring(MemoryKeyring):
    priority = 0.5  # As keyrings.alt's plain text file has.


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring, FileKeyring])
def test_no_secure_keyring_is_said_plainly(tmp_path, backend):
    with using_keyring(backend()):
        report = add_import(SavedServers(), load_thwarg(write_thwarg_folder(tmp_path)), with_passwords=True)
    assert passwords.NO_KEYRING in report
    assert not any(account.in_keyring for server in SavedServers().servers.values() for account in server.accounts)


def test_a_keyring_error_does_not_repeat_the_password(memory):
    def refuse(*arguments):
        raise RuntimeError(arguments)

    memory.set_password = refuse
    with pytest.raises(passwords.PasswordError, match=r"^The system keyring could not be written \(RuntimeError\).$"):
        passwords.save_password(FROST, "me", "hunter2")


def test_two_clients_keep_each_others_changes():
    one, two = SavedServers(), SavedServers()
    one.note_login(FROST, "a")
    two.note_login(EMBER, "b")
    one.note_login(FROST, "c")
    saved = SavedServers()
    assert [[each.name for each in server.accounts] for server in saved.servers.values()] == [["c", "a"], ["b"]]
    assert saved.last == FROST


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"version": 2, "servers": []}', '{"version": 1, "servers": [{"name": 1, "address": "a"}]}']
)
def test_a_damaged_or_newer_file_is_never_written(tmp_path, text):
    (path := tmp_path / "servers.json").write_text(text)
    saved = SavedServers(path)
    saved.note_login(FROST, "me")
    assert "will not be saved" in saved.problem and FROST in saved.servers
    assert path.read_text() == text
