"""One module for each window, screen or family of bases."""

# Every `Layout` that one of these modules holds is built.
MODULES = (
    "text_styles",
    "tooltips",
    "frames",
    "buttons",
    "scrollbars",
    "menus",
    "cells",
    "item_lists",
    "vitals",
    "chat",
    "paperdoll",
    "inventory",
    "toolbar",
    "login",
    "dialogs",
    "examine",
    "book",
    "combat",
    "container",
    "vendor",
    "trade",
    "radar",
    "game_screen",
)
