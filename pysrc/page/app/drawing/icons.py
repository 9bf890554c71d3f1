"""Icons. Each is one inline path: `<use>` is far slower to lay out."""

from functools import cache

from .html import Html, h

_HEAD = "a1.8 1.8 0 1 0 .01 0"
_PATHS = {
    "logo": "M3 21h6v-6h6V9h6M15 3.2" + _HEAD,
    "climb": "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
    "jump": "M2 21v-4h5v4M22 21v-4h-5v4M5 13C7 3 17 3 19 13M16 11l3 2 2-3",
    "fall": "M3 4h6v4M13 4c3 2 3 7 3 12M12 13l4 4 4-4M9 21h13",
    "run": f"M15.5 2.5{_HEAD}M7 10l3-2h4l2 4h4M13.5 8l-2.5 6 4 3-1 5M11 14l-2 4H4",
    "swim": f"M17 6.5{_HEAD}M4 12l6-6 4 6M2 16q2.5-2 5 0t5 0 5 0 5 0M2 20.5q2.5-2 5 0t5 0 5 0 5 0",
    "rappel": f"M4 2v20M4 3l9 10v9M17.5 6{_HEAD}M16 11l-3 3H9l-5 3",
    "escape": "M6 12a4 4 0 1 0 .01 0M21 13.4A4 4 0 1 1 17 12.1M6 12V8l3-3M18 8l-3-3M12 2v1",
    "lift": "M2 12h20M5 8v8M8 6v12M16 6v12M19 8v8",
    "throw": "M3 20C5 11 9 7 14 6.5M19 3.5a3 3 0 1 0 .01 0M8 20c1-4 3-7 6-8",
    "carry": "M6 21V11a6 6 0 0 1 12 0v10zM9.5 5.5V3h5v2.5M9 21v-6h6v6M9 11.5h6",
    "breath": "M8 12a4.5 4.5 0 1 0 .01 0M17 8a3 3 0 1 0 .01 0M11 3" + _HEAD,
    "other": "M3 17h18M12 17v4M12 4.2" + _HEAD + "M5 8l7 2 7-2M12 10v3l-2 4M12 13l2 4",
    "sport": "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3q0 5 4 5M17 5h4q0 5-4 5M12 14v7M8 21h8",
    "contest": "M4 3l13 13M20 3L7 16M14 19l6-6M10 19l-6-6M17 16l4 5M7 16l-4 5",
    "check": "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
    "party": "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 4.5c4 1 4 5.5 0 6.5M18 14.5q4 1.5 4 5.5",
    "log": "M8 6h13M8 12h13M8 18h13M3.5 6v.1M3.5 12v.1M3.5 18v.1",
    "rules": "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
    "settings": "M3 7h9M18 7h3M15 4.5a2.5 2.5 0 1 0 .01 0M3 17h3M12 17h9M9 14.5a2.5 2.5 0 1 0 .01 0",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "keys": "M3 6h18v12H3zM7 10v.1M12 10v.1M17 10v.1M8 14.5h8",
    "screen": "M3 4h18v12H3zM12 16v4M8 20h8",
    "next": "M10 5l7 7-7 7",
    "copy": "M9 9h11v12H9zM5 15H4V3h11v2",
    "link": "M10 14l4-4M11 7l2-2c4-4 10 2 6 6l-2 2M13 17l-2 2c-4 4-10-2-6-6l2-2",
    "share": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14v3h3v3h3M20 14v2M14 20v.1",
    "play": "M7 4l13 8-13 8z",
    "undo": "M8 4L3 9l5 5M3 9h12c8 0 8 11 0 11h-4",
    "redo": "M16 4l5 5-5 5M21 9H9c-8 0-8 11 0 11h4",
    "reset": "M20 4v5h-5M19.5 9A8 8 0 1 0 20 14",
    "star": "M12 3l2.3 6.7L21 12l-6.7 2.3L12 21l-2.3-6.7L3 12l6.7-2.3z",
    "wound": "M12 3c9 10 7 18 0 18S3 13 12 3",
    "routes": "M5 16a2.5 2.5 0 1 0 .01 0M9 18.5h7c5 0 5-6.5 0-6.5H9C4 12 4 6 9 6h5M17 9V2l5 2-5 2",
    "back": "M14 5l-7 7 7 7",
    "combat": "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
    "night": "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
    "more": "M5 12a.6.6 0 1 0 .01 0M12 12a.6.6 0 1 0 .01 0M19 12a.6.6 0 1 0 .01 0",
    "plus": "M12 5v14M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "tick": "M4 13l5 5L20 6",
    "warning": "M12 3l10 18H2zM12 10v4.5M12 17.7v.1",
    "ban": "M12 3a9 9 0 1 0 .01 0M5.6 5.6l12.8 12.8",
    "trash": "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14",
    "download": "M12 3v12M7 11l5 5 5-5M4 21h16",
    "upload": "M12 16V4M7 8l5-5 5 5M4 21h16",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
}


def drawing(kind: str, path: str) -> Html:
    return h(f"svg.{kind}", h("path", d=path), viewBox="0 0 24 24", aria_hidden="true")


@cache
def icon(name: str) -> Html:
    return drawing("icon", _PATHS[name])


def skill_icon(key: str) -> Html:
    name = key.partition("/")[2]
    return icon(name if name in _PATHS else "check")
