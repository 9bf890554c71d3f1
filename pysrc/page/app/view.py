"""What a feature gives the shell, so that it can be shown."""

from collections.abc import Callable
from typing import NamedTuple

from .drawing.frame import Frame
from .model import Model
from .requests import Job

Drawer = Callable[[Model, Frame], None]


class View(NamedTuple):
    """A view's drawing, in up to three goes, so that a slow phone shows the answer at once."""

    draw: Drawer
    draw_next_frame: Drawer | None = None
    draw_at_a_pause: Drawer | None = None
    reads_log: bool = False  # Whether it needs the archive's part of the log too.
    counts_wounds: bool = False  # Whether the party's unapplied damage is shown above it.
    recall: Callable[[Model], Job | None] | None = None  # Fetches any archived scenes it shows.
