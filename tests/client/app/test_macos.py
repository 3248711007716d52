"""Quitting on macOS, against stand-ins for the parts of pyglet that load only there."""

import sys
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import MagicMock

from client.app.macos import intercept_quit


def test_the_delegate_cancels_termination_and_asks_the_game_to_quit(monkeypatch):
    source = (Path(find_spec("pyglet").origin).parent / "app" / "cocoa.py").read_text()
    for relied_on in "class _AppDelegate_Implementation:\n    _AppDelegate = ObjCSubclass(", "self.appdelegate = ":
        assert relied_on in source
    assert "applicationShouldTerminate" not in source

    pyglet, cocoa, quits = MagicMock(), MagicMock(), []
    monkeypatch.setitem(sys.modules, "pyglet", pyglet)
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", MagicMock(NSUIntegerEncoding=b"L"))
    intercept_quit(lambda: quits.append(True))
    (method,) = cocoa._AppDelegate_Implementation._AppDelegate.method.return_value.call_args.args
    assert method.__name__.replace("_", ":") == "applicationShouldTerminate:"
    assert (method(None, None), quits) == (0, [True])
    loop = pyglet.app.platform_event_loop
    loop.NSApp.setDelegate_.assert_called_with(loop.appdelegate)
