"""Standing messages about the player's data, and the passing toast."""

from athletics._play.log import LIMIT, WARN_FROM

from .html import Html, h, join
from .widgets import button, notice, row

_TROUBLE = {
    "blocked": "This browser blocks storage for the site. You can still roll, but changes last "
    "only until the page closes.",
    "full": "The browser's storage is full. You can still roll, but new changes last only until "
    "the page closes or there is room again.",
    "newer": "Your data was saved by a newer version of Foothold, and is left untouched. Reload "
    "to get that version. You can still roll meanwhile.",
}


def notices(trouble: str, set_aside: bool, log_size: int) -> Html:
    backup = button("Download a backup", "backup", glyph="download")
    return join(
        trouble
        and notice(
            h("p", h("b", "Not saving. "), _TROUBLE[trouble], role="alert"),
            trouble != "newer" and row(backup),
            tone="bad",
        ),
        set_aside
        and notice(
            h(
                "p",
                h("b", "A damaged record was set aside. "),
                "The rest of your data is fine.",
                role="alert",
            ),
            row(
                button("Download it", "damaged", glyph="download"),
                button("Dismiss", "seen-damaged"),
            ),
            tone="bad",
        ),
        log_size >= WARN_FROM
        and notice(
            h(
                "p",
                h("b", f"The log has {log_size} of its {LIMIT} entries. "),
                "Past that, each new one pushes out the oldest.",
            ),
            row(
                button("Export the log", "export-all", glyph="download"),
                button(f"Clear the oldest {LIMIT // 4}", "clear-log", LIMIT // 4),
                button("Dismiss", "seen-log"),
            ),
        ),
    )


def toast(text: str, *, undo: bool, lasting: bool) -> Html:
    """A lasting one stays until the next tap."""
    return h(
        "div.toast" + ".lasting" * lasting,
        h("span", text),
        undo and button("Undo", "undo", look="quiet"),
    )
