"""Changes a scene: each change is one step of Undo, and brings the clock up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..._core.scene import Progress
from . import chase
from .live import LiveScene
from .row import LiveRow
from .saved import PastMove, SavedScene

STEPS_KEPT = 30


class SceneEditor:
    def __init__(self, live: LiveScene) -> None:
        self.campaign, self.id = live.campaign, live.id
        self.live, self.saved = live, live.saved

    @contextmanager
    def changing(self, label: str) -> Iterator[None]:
        with self.campaign.history.step(label):
            yield
            self.update_clock()
            self.campaign.scenes.save(self.id, self._trimmed())
        preferences, skill = self.campaign.preferences, self.saved.skill
        ended = (row.harm_run for row in self.saved.rows.values() if row.progress.over)
        if preferences.harm_run(skill) in ended:
            preferences.end_harm_run(skill)

    def look(self) -> LiveScene:
        """Works `live` out again. That waits for this call, so that a round does it only once."""
        self.live = LiveScene(self.campaign, self.id, self.saved)
        return self.live

    def update_clock(self) -> None:
        live = self.look()
        stuck = (n for n in live.unfinished if n.in_play and n.blocked and n.time < live.time)
        for row in stuck:
            self.set_progress(row, waiting(row, live.time))
        if live.is_chase:
            self.saved = chase.judged(self.look())
        if self.saved is not live.saved:
            live = self.look()
        self.saved = self.saved._replace(ended=not live.unfinished)

    def set_progress(self, row: LiveRow, progress: Progress) -> None:
        self.saved = self.saved.with_row(row.id, progress=progress)

    def note(self, text: str, who: str = "", *others: str) -> None:
        """Something that is no step. No earlier step of those in it can then be changed."""
        before = {id: self.saved.rows[id].progress for id in (who, *others) if id}
        rules, time = self.live.rules, self.live.time
        time = max(time, rules.time(before[who])) if who else time
        when = rules.when(time) if time and rules.timed else ""
        self.saved = self.saved.with_past(PastMove(who, text, when, before, helpers=others))

    def _trimmed(self) -> SavedScene:
        live, saved = self.live, self.saved
        last = {
            *live.latest.values(),
            *range(saved.last_number, saved.last_number - STEPS_KEPT, -1),
        }
        told = set(map(id, live.told.values()))
        kept = {n: step for n, step in saved.past.items() if n in last or id(step) in told}
        return saved._replace(past=kept)


def waiting(row: LiveRow, time: Fraction, progress: Progress | None = None) -> Progress:
    """Their progress, once they have waited until a time."""
    progress = progress or row.progress
    return progress._replace(
        waited=progress.waited + max(Fraction(0), time - row.rules.time(progress))
    )
