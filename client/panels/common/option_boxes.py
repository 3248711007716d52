"""Check boxes for the character's options, wherever they appear. Retail's layouts leave their captions to the code."""

from collections.abc import Mapping
from functools import partial

from client.game.events import OptionsChanged
from client.net.messages import Option
from client.panels.controller import Controller
from importer.widgets.button import Button

SECTIONS = {
    "Combat": {
        Option.AUTO_REPEAT_ATTACKS: "Repeat attacks",
        Option.AUTO_TARGET: "Auto target",
        Option.CHARGE_ATTACK: "Charge at distant foes",
    },
    "Fellowship": {
        Option.IGNORE_FELLOWSHIP_REQUESTS: "Ignore fellowship requests",
        Option.AUTO_ACCEPT_FELLOWSHIP: "Accept fellowship requests at once",
        Option.SHARE_FELLOWSHIP_EXPERIENCE: "Share experience",
        Option.SHARE_FELLOWSHIP_LOOT: "Share loot",
    },
    "Other players": {
        Option.IGNORE_ALLEGIANCE_REQUESTS: "Ignore allegiance requests",
        Option.IGNORE_TRADE_REQUESTS: "Ignore trade requests",
        Option.ACCEPT_GIFTS: "Accept gifts",
        Option.ACCEPT_LOOT_PERMITS: "Accept permission to loot corpses",
        Option.APPEAR_OFFLINE: "Appear offline",
    },
    "Appearance": {Option.SHOW_HELM: "Show your helm", Option.SHOW_CLOAK: "Show your cloak"},
    "Display": {
        Option.ALWAYS_DAY: "Always daylight outdoors",
        Option.SIDE_BY_SIDE_VITALS: "Vitals side by side",
        Option.LOCK_UI: "Lock the windows",
    },
    "Chat": {
        Option.HEAR_ALLEGIANCE: "Hear allegiance chat",
        Option.HEAR_GENERAL: "Hear general chat",
        Option.HEAR_TRADE: "Hear trade chat",
        Option.HEAR_LFG: "Hear looking-for-group chat",
        Option.HEAR_ROLEPLAY: "Hear roleplay chat",
        Option.HEAR_SOCIETY: "Hear society chat",
    },
}
_CAPTIONS = {option: caption for section in SECTIONS.values() for option, caption in section.items()}


def bind_option_boxes(controller: Controller, boxes: Mapping[Option, Button]) -> None:
    """Each box then shows its option, and flips it, for as long as the controller lives."""
    options = controller.game.options

    def show(_: object = None) -> None:
        for option, box in boxes.items():
            box.highlighted = options.get(option)

    def flip(option: Option) -> None:
        options.set(option, not options.get(option))

    for option, box in boxes.items():
        box.text = _CAPTIONS[option]
        controller.on_click(box, partial(flip, option))
    controller.on(OptionsChanged, show)
    show()
