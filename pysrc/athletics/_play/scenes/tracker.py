"""Changes a scene: each change is one step of Undo, and brings the clock up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..._core.scene import Progress
from . import chase
from .lane import Lane
from .lineup import Lineup
from .saved import Past, SavedScene

STEPS_KEPT = 30


class Tracker:
    def __init__(self, lineup: Lineup) -> None:
        self.campaign, self.id = lineup.campaign, lineup.id
        self.lineup, self.saved = lineup, lineup.saved

    @contextmanager
    def changing(self, label: str) -> Iterator[None]:
        with self.campaign.history.step(label):
            yield
            self.settle()
            self.campaign.scenes.save(self.id, self._trimmed())

    def look(self) -> Lineup:
        """`lineup` stays as it was until this is called, so a round works it out only once."""
        self.lineup = Lineup(self.campaign, self.id, self.saved)
        return self.lineup

    def settle(self) -> None:
        lineup = self.look()
        stuck = (n for n in lineup.unfinished if n.in_play and n.blocked and n.time < lineup.time)
        for lane in stuck:
            self.set_progress(lane, waiting(lane, lineup.time))
        if lineup.is_chase:
            self.saved = chase.judged(self.look())
        if self.saved is not lineup.saved:
            lineup = self.look()
        self.saved = self.saved._replace(ended=not lineup.unfinished)

    def set_progress(self, lane: Lane, progress: Progress) -> None:
        self.saved = self.saved.with_row(lane.id, progress=progress)

    def note(self, text: str, row: str = "", *others: str) -> None:
        """Something that is no step. No earlier step of those in it can then be changed."""
        before = {id: self.saved.rows[id].progress for id in (row, *others) if id}
        scene, time = self.lineup.scene, self.lineup.time
        time = max(time, scene.time(before[row])) if row else time
        when = scene.when(time) if time and scene.timed else ""
        self.saved = self.saved.with_past(Past(row, text, when, before, helpers=others))

    def _trimmed(self) -> SavedScene:
        lineup, saved = self.lineup, self.saved
        last = {
            *lineup.latest.values(),
            *range(saved.last_number, saved.last_number - STEPS_KEPT, -1),
        }
        told = set(map(id, lineup.told.values()))
        kept = {n: step for n, step in saved.past.items() if n in last or id(step) in told}
        return saved._replace(past=kept)


def waiting(lane: Lane, time: Fraction, progress: Progress | None = None) -> Progress:
    """Their progress, once they have waited until a time."""
    progress = progress or lane.progress
    return progress._replace(
        waited=progress.waited + max(Fraction(0), time - lane.scene.time(progress))
    )
