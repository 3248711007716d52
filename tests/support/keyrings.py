"""A keyring in memory, and a ThwargLauncher folder. No test touches the system's keyring."""

import json
from contextlib import contextmanager
from unittest.mock import patch

from keyring.backend import KeyringBackend


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        super().__init__()
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        del self.passwords[service, username]


@contextmanager
def using_keyring(backend):
    with patch("keyring.get_keyring", lambda: backend):
        yield backend


def write_thwarg_folder(folder):
    """As ThwargLauncher's source writes its files: its tags, escapes and line ends."""
    item = (
        "<ServerItem><id>de653f1c-024c-4e2a-b0b6-882b8b56fe1e</id><name>{}</name><alias /><description />"
        "<emu>ACE</emu><connect_string>127.0.0.1:{}</connect_string><emu>ACE</emu><visibility>Visible</visibility>"
        "</ServerItem>"
    )
    servers = f"<ServerItems>{item.format('Frost', 9100)}{item.format('Ember', 9200)}</ServerItems>"
    ticks = [
        {"AccountName": "Mule", "Active": active, "ChosenCharacter": "None", "ServerName": name}
        for name, active in (("Frost", False), ("Ember", True))
    ]
    files = {
        "Servers/UserServerList.xml": f'\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n{servers}',
        "Profiles/Default.txt": json.dumps({"CharacterSettings": ticks, "FileVersion": "VER-3.0"}),
        "Accounts.txt": "# Name=xxx,Password=xxx\r\nVersion=2\r\n"
        "Name=main,Password=a^cb^ec^ue,Alias=Me\r\nName=mule,Password=hunter2 \r\n\r\nPassword=orphan\r\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder
