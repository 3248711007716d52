"""One module for each window, screen or family of bases."""

# Every `Layout` that one of these modules holds is built.
MODULES = (
    "text_styles",
    "tooltips",
    "frames",
    "buttons",
    "scrollbars",
    "cells",
    "item_lists",
    "vitals",
    "chat",
    "paperdoll",
    "inventory",
    "toolbar",
    "login",
    "game_screen",
)
