"""Quitting on macOS."""

from collections.abc import Callable

_TERMINATE_CANCEL = 0


def intercept_quit(on_quit: Callable[[], object]) -> None:
    """Command+Q and the Dock's Quit would end the process at once, with the character left in the world.

    Both first ask the application's delegate, which in pyglet has no answer. Ours says no, and has the game log off and
    end by itself.
    """
    import pyglet
    from pyglet.app.cocoa import _AppDelegate_Implementation
    from pyglet.libs.darwin.cocoapy import NSUIntegerEncoding

    def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:  # pyglet makes the selector from this.
        on_quit()
        return _TERMINATE_CANCEL

    _AppDelegate_Implementation._AppDelegate.method(NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
    # AppKit notes what a delegate answers to when it is set.
    loop = pyglet.app.platform_event_loop
    loop.NSApp.setDelegate_(None)
    loop.NSApp.setDelegate_(loop.appdelegate)
