"""The Flask application, its request guards, and the loopback server that runs it."""

import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress

from flask import Flask, Response, abort, current_app, g, render_template, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from client.explorer import galleries, models, record_files, record_pages, search, urls, world_map
from client.explorer.site import Site, site
from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 9080
# A browser opens six connections to a host, and each may be waiting for a slow thumbnail.
_THREADS = 8
# The hash is of the style sheet that model-viewer puts in its shadow root. Its textures arrive as blobs.
_POLICY = (
    "default-src 'none'; script-src 'self'; img-src 'self' blob:; media-src 'self'; connect-src 'self' blob:; "
    "style-src 'self' 'sha256-PXtZZkJMMyc18o/DN1ZEFOJ2qEGq95IQbVaJFMOXOb0='"
)
_EVERY_POLICY = "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class _TextResponse(Response):
    def set_data(self, value: bytes | str) -> None:
        """A dat's UTF-16 strings may hold half of a surrogate pair, which UTF-8 cannot."""
        super().set_data(value.encode(errors="backslashreplace") if isinstance(value, str) else value)


def create_app(state: Site, port: int) -> Flask:
    """`port` is the one that Host and Origin headers must name."""
    app = Flask(__name__)
    app.response_class = _TextResponse
    app.extensions["site"] = state
    app.config["HOSTS"] = {name + (f":{port}" if port != 80 else "") for name in (LOOPBACK, "localhost")}
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "autoescape": True}
    app.jinja_env.globals.update(site=state, urls=urls)
    app.jinja_env.filters.update(id=format_id, number="{:,}".format)
    app.before_request(_refuse_other_sites)
    app.before_request(_refresh)
    app.teardown_request(_finish)
    app.after_request(_add_headers)
    app.register_error_handler(AcdreamError, _error_page)
    app.register_error_handler(HTTPException, _error_page)
    for module in galleries, models, record_files, record_pages, search, world_map:
        app.register_blueprint(module.pages)
    if state.capture_path:
        from client.explorer import capture_pages

        app.register_blueprint(capture_pages.pages)
    return app


def _refuse_other_sites() -> Response | None:
    """Any web page can send requests to loopback, and through DNS rebinding could read the answers."""
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    is_link = request.headers.get("Sec-Fetch-Dest") == "document"
    if (
        host not in current_app.config["HOSTS"]
        or origin not in (None, f"http://{host}")
        or (is_foreign and not is_link)
    ):
        return Response("This server answers only its own pages, at its own address.\n", 403, mimetype="text/plain")
    if request.method not in ("GET", "HEAD"):
        abort(405, valid_methods=["GET", "HEAD"])
    return None


def _refresh() -> None:
    """Mods are reloaded for pages only, so that a gallery's thumbnails do not each list their folders."""
    is_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    g.changes_at_start = site().start_request(reload_mods=is_page)


def _finish(_: BaseException | None) -> None:
    if "changes_at_start" in g:
        site().finish_request(g.pop("changes_at_start"))


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    policy = response.headers.get("Content-Security-Policy", _POLICY)
    response.headers["Content-Security-Policy"] = f"{policy}; {_EVERY_POLICY}"
    is_versioned = request.args.get("v") == site().version and response.status_code == 200
    response.headers["Cache-Control"] = "private, max-age=3600" if is_versioned else "no-cache"
    return response


def _error_page(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
    else:
        status, message = 404 if isinstance(error, MissingRecordError) else 422, str(error)
    if request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "iframe"):
        return _TextResponse(message, status, mimetype="text/plain")
    return _TextResponse(render_template("error.html", status=status, message=message), status)


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one, so that bookmarks last; if that is taken, any that is free."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, DEFAULT_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise AcdreamError(f"Cannot listen on port {port}: {reason}. Choose another, or leave --port out") from None


def serve(state: Site, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Runs until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue of thumbnails is normal.
    app = create_app(state, listener.getsockname()[1])
    # Reading ahead is how waitress notices that a browser has left a page.
    server = create_server(
        app, sockets=[listener], threads=_THREADS, channel_request_lookahead=1, max_request_body_size=1 << 16
    )
    on_ready()
    server.run()
