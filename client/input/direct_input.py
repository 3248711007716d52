"""DirectInput's keys and mouse buttons, by which retail names them, as the buttons of `client.input`."""

# Runs of scan codes. Each word is our name, then after = DirectInput's names where they differ. Letters are where a US
# keyboard has them.
_RUNS = {
    0x01: "Escape 1 2 3 4 5 6 7 8 9 0 Minus Equal=EQUALS Backspace=BACK=BACKSPACE Tab Q W E R T Y U I O P "
    "Bracketleft=LBRACKET Bracketright=RBRACKET Enter=RETURN Ctrl=LCONTROL A S D F G H J K L Semicolon Apostrophe "
    "Grave Shift=LSHIFT Backslash Z X C V B N M Comma Period Slash Shift=RSHIFT NumMultiply=MULTIPLY=NUMPADSTAR "
    "Alt=LMENU=LALT Space Capslock=CAPITAL=CAPSLOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock Scrolllock=SCROLL "
    "Num7=NUMPAD7 Num8=NUMPAD8 Num9=NUMPAD9 NumSubtract=SUBTRACT=NUMPADMINUS Num4=NUMPAD4 Num5=NUMPAD5 Num6=NUMPAD6 "
    "NumAdd=ADD=NUMPADPLUS Num1=NUMPAD1 Num2=NUMPAD2 Num3=NUMPAD3 Num0=NUMPAD0 NumDecimal=DECIMAL=NUMPADPERIOD",
    0x57: "F11 F12",
    0x9D: "Ctrl=RCONTROL",
    0xB5: "NumDivide=DIVIDE=NUMPADSLASH",
    0xB8: "Alt=RMENU=RALT",
    0xC5: "Pause",
    0xC7: "Home Up=UP=UPARROW PageUp=PRIOR=PGUP",
    0xCB: "Left=LEFT=LEFTARROW",
    0xCD: "Right=RIGHT=RIGHTARROW",
    0xCF: "End Down=DOWN=DOWNARROW PageDown=NEXT=PGDN Insert Delete",
    0xDD: "Menu=APPS",
}
_KEYS = {first + index: word.split("=") for first, run in _RUNS.items() for index, word in enumerate(run.split())}
_BUTTONS = "MouseLeft", "MouseRight", "MouseMiddle"
_FIRST_BUTTON_OFFSET = 12

KEY_BY_SCAN_CODE = {code: names[0] for code, names in _KEYS.items()}
BUTTON_BY_OFFSET = dict(enumerate(_BUTTONS, _FIRST_BUTTON_OFFSET))
BUTTON_BY_NAME = {f"DIK_{name.upper()}": ours for ours, *names in _KEYS.values() for name in names or [ours]}
BUTTON_BY_NAME |= {f"DIMOFS_BUTTON{number}": name for number, name in enumerate(_BUTTONS)}
