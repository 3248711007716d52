"""The C++ class that the retail client registers for each element Type. The dats do not hold these names."""

ITEM_LIST_TYPE = 0x10000031
_GAME = 0x10000000


def _named(pattern: str, names: dict[int, str], base: int = _GAME) -> dict[int, str]:
    return {base + number: pattern.format(name) for number, name in names.items()}


# fmt: off
CLASS_NAMES = {
    **_named("UIElement_{}", {
        0x01: "Button", 0x02: "Dragbar", 0x03: "Field", 0x05: "ListBox", 0x06: "Menu", 0x07: "Meter", 0x08: "Panel",
        0x09: "Resizebar", 0x0B: "Scrollbar", 0x0C: "Text", 0x0D: "Viewport", 0x0E: "Browser", 0x10: "ColorPicker",
        0x11: "GroupBox",
    }, base=0),
    **_named("{}Dialog", {
        0x13: "Confirmation", 0x14: "ConfirmationMenu", 0x15: "ConfirmationTextInput", 0x16: "Menu", 0x17: "Message",
        0x18: "TextInput", 0x19: "Wait",
    }, base=0),
    **_named("gmUIElement_{}Indicator", {
        0x01: "Burden", 0x02: "Effects", 0x03: "LinkStatus", 0x04: "MiniGame", 0x05: "PortalStorm", 0x06: "Vitae",
    }),
    **_named("UIElement_{}", {0x30: "SmartBoxWrapper", 0x31: "ItemList", 0x32: "UIItem"}),
    **_named("UIOption_{}", {
        0x34: "ActionKeyMap", 0x35: "Checkbox", 0x36: "CheckboxSlider", 0x37: "Slider", 0x38: "Menu",
        0x43: "CheckboxBitfield", 0x44: "CheckboxBitfield64",
    }),
    **_named("gm{}UI", {
        0x07: "Toolbar", 0x08: "Panel", 0x09: "Vitals", 0x0A: "Indicators", 0x0C: "Combat", 0x0D: "ExternalContainer",
        0x0E: "Keyboard", 0x0F: "Powerbar", 0x10: "Radar", 0x11: "Salvage", 0x12: "SecureTrade", 0x13: "Slumlord",
        0x14: "SmartBox", 0x15: "Spellcasting", 0x16: "SpewBox", 0x17: "Vendor", 0x18: "Abuse", 0x19: "Book",
        0x1A: "CharacterInfo", 0x1B: "Effects", 0x1C: "Examination", 0x1D: "LinkStatus", 0x1E: "MiniGame",
        0x1F: "UrgentAssistance", 0x20: "Vitae", 0x21: "3DItems", 0x22: "Backpack", 0x23: "Inventory",
        0x24: "PaperDoll", 0x25: "House", 0x26: "Map", 0x27: "CharacterSettings", 0x28: "Config",
        0x29: "GameplayOptions", 0x2A: "Attribute", 0x2B: "Skill", 0x2C: "Allegiance", 0x2D: "Fellowship",
        0x2E: "Spellbook", 0x2F: "SpellComponent", 0x33: "EnvPanel", 0x3F: "AdminQualities", 0x41: "MainChat",
        0x42: "ChatOptions", 0x45: "Friends", 0x46: "CharacterTitle", 0x47: "Squelch", 0x48: "Journal",
        0x49: "PageList", 0x4A: "Barber", 0x4B: "Contracts",
    }),
    **_named("gmFloaty{}UI", {
        0x40: "Chat", 0x4C: "Examination", 0x4D: "Vitals", 0x4E: "EnvPanel", 0x4F: "Panel", 0x50: "MainChat",
        0x51: "Toolbar", 0x52: "Indicators", 0x53: "PowerBar", 0x54: "CombatPanel", 0x56: "SideVitals",
    }),
    **_named("gmCG{}Page", {
        0x39: "Heritage", 0x3A: "Profession", 0x3B: "Skills", 0x3C: "Appearance", 0x3D: "Town", 0x3E: "Summary",
    }),
}
# fmt: on


def class_name(element_type: int) -> str:
    """`UIElement`, the base of them all, for a Type that retail does not register."""
    return CLASS_NAMES.get(element_type, "UIElement")
