"""The community's Servers.xml, and the server lists of ThwargLauncher, which have the same items."""

import time
from dataclasses import dataclass, field
from http.client import HTTPException
from urllib import request
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from client.servers.address import ServerAddress
from client.servers.saved import SavedServer
from client.user_files import MAX_BYTES, read_small_file, too_large, typed_path
from importer.errors import AcdreamError

MAX_SERVERS = 1000
FETCH_SECONDS = 15.0
_LONGEST_NAME, _LONGEST_DESCRIPTION = 80, 500


@dataclass
class ServerImport:
    servers: list[SavedServer] = field(default_factory=list)
    passwords: dict[tuple[ServerAddress, str], str] = field(default_factory=dict, repr=False)
    """By server and account name."""
    skipped: list[str] = field(default_factory=list)
    """What was left out, and why."""


def load_server_list(source: str) -> ServerImport:
    """`source` is a file's path, or an http or https URL."""
    if "://" in source:
        return parse_server_list(_fetch(source.strip()), source.strip())
    path = typed_path(source)
    return parse_server_list(read_small_file(path), path.name)


def parse_server_list(data: bytes, source: str) -> ServerImport:
    try:
        root = ElementTree.fromstring(data, forbid_dtd=True)
    except DefusedXmlException:
        raise AcdreamError(f"{source} has a DOCTYPE, as a web page does. A server list has none") from None
    except (ParseError, ValueError, LookupError) as error:
        raise AcdreamError(f"{source} is not XML: {error}") from None
    items = root.findall(".//{*}ServerItem")
    if not items and not root.tag.endswith("ArrayOfServerItem"):
        raise AcdreamError(f"{source} is not a server list: it has no ServerItem")
    if len(items) > MAX_SERVERS:
        raise AcdreamError(f"{source} lists more than {MAX_SERVERS:,} servers")
    found = ServerImport()
    for number, item in enumerate(items, 1):
        name = _text(item, "name")[:_LONGEST_NAME]
        host, port = _text(item, "server_host"), _text(item, "server_port")
        try:
            address = ServerAddress.parse(_text(item, "connect_string") or (f"{host}:{port}" if port else host))
        except AcdreamError:
            found.skipped.append(f"{name or f'Server {number}'} has no usable address")
        else:
            description, emulator = _text(item, "description")[:_LONGEST_DESCRIPTION], _text(item, "emu")
            found.servers.append(SavedServer(name or address.host, address, description, emulator[:_LONGEST_NAME]))
    return found


def _text(item: Element, tag: str) -> str:
    return " ".join(item.findtext(f"{{*}}{tag}", "").split())


def _fetch(url: str) -> bytes:
    if not url.lower().startswith(("http://", "https://")):
        raise AcdreamError("A server list's URL starts with http:// or https://")
    # Only these handlers, so that a redirection cannot lead to any other kind of URL.
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler, request.HTTPRedirectHandler,
        request.HTTPDefaultErrorHandler, request.HTTPErrorProcessor, request.UnknownHandler,
    ):  # fmt: skip
        opener.add_handler(handler())
    data, deadline = bytearray(), time.monotonic() + FETCH_SECONDS
    try:
        with opener.open(url, timeout=FETCH_SECONDS) as response:
            while chunk := response.read1(1 << 16):
                data += chunk
                if len(data) > MAX_BYTES:
                    raise too_large(url)
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took more than {FETCH_SECONDS:g} seconds")
    except (OSError, ValueError, HTTPException) as error:
        raise AcdreamError(f"{url} could not be fetched: {getattr(error, 'reason', error)}") from None
    return bytes(data)
