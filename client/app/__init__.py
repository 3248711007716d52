"""The playable client: a session, the interface and the renderer joined in a window, or off screen."""


class Quit(BaseException):
    """The player has closed the game. Not an Exception, so that a script's own handlers let it through."""
