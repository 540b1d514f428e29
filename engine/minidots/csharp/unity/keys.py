"""Unity's key codes, and the axes and buttons that a new project has."""

import string

from ..runtime.exceptions import ArgumentException

KEY_CODES = {
    "None": 0,
    "Backspace": 8,
    "Tab": 9,
    "Return": 13,
    "Escape": 27,
    "Space": 32,
    "Quote": 39,
    "Plus": 43,
    "Comma": 44,
    "Minus": 45,
    "Period": 46,
    "Slash": 47,
    **{f"Alpha{digit}": 48 + digit for digit in range(10)},
    "Semicolon": 59,
    "Equals": 61,
    "LeftBracket": 91,
    "Backslash": 92,
    "RightBracket": 93,
    "BackQuote": 96,
    **{letter.upper(): ord(letter) for letter in string.ascii_lowercase},
    "Delete": 127,
    **{f"Keypad{digit}": 256 + digit for digit in range(10)},
    "KeypadEnter": 271,
    "UpArrow": 273,
    "DownArrow": 274,
    "RightArrow": 275,
    "LeftArrow": 276,
    "Insert": 277,
    "Home": 278,
    "End": 279,
    "PageUp": 280,
    "PageDown": 281,
    **{f"F{number}": 281 + number for number in range(1, 13)},
    "RightShift": 303,
    "LeftShift": 304,
    "RightControl": 305,
    "LeftControl": 306,
    "RightAlt": 307,
    "LeftAlt": 308,
    **{f"Mouse{button}": 323 + button for button in range(3)},
}

_BY_NAME = {name.lower(): code for name, code in KEY_CODES.items()}
for _way in ("up", "down", "left", "right"):
    _BY_NAME[_way] = _BY_NAME[f"arrow{_way}"] = _BY_NAME[f"{_way}arrow"]
for _side in ("left", "right"):
    _BY_NAME[f"{_side}ctrl"] = _BY_NAME[f"{_side}control"]
    _BY_NAME |= {f"{key}{_side}": _BY_NAME[f"{_side}{key}"] for key in ("shift", "control", "alt")}
_BY_NAME |= {f"key{letter}": ord(letter) for letter in string.ascii_lowercase}
_BY_NAME |= {f"{start}{digit}": ord(digit) for digit in string.digits for start in ("", "digit")}
_BY_NAME["enter"] = KEY_CODES["Return"]


def find_key(name: str) -> int | None:
    """Takes a `KeyCode`'s name, the name that `Input.GetKey` takes ("left shift"), or a browser's ("ShiftLeft")."""
    return _BY_NAME.get(name.lower().replace(" ", ""))


def key_code(name: str) -> int:
    code = find_key(name)
    if code is None:
        raise ArgumentException(f"No key is called '{name}'. Use a KeyCode, such as KeyCode.Space.")
    return code


def _codes(names: str) -> tuple[int, ...]:
    return tuple(KEY_CODES[name] for name in names.split())


# Each axis has the keys that make it negative, and those that make it positive. The mouse never moves.
AXES = {
    "Horizontal": (_codes("LeftArrow A"), _codes("RightArrow D")),
    "Vertical": (_codes("DownArrow S"), _codes("UpArrow W")),
    **dict.fromkeys(("Mouse X", "Mouse Y", "Mouse ScrollWheel"), ((), ())),
}
BUTTONS = {
    "Jump": _codes("Space"),
    "Fire1": _codes("LeftControl Mouse0"),
    "Fire2": _codes("LeftAlt Mouse1"),
    "Fire3": _codes("LeftShift Mouse2"),
    "Submit": _codes("Return KeypadEnter Space"),
    "Cancel": _codes("Escape"),
}
