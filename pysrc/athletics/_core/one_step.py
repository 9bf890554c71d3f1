"""A check that takes a single roll, as a scene."""

from .account import story
from .check import Result
from .scene import BAD_END, GOOD_END, C, Gauge, Move, MoveResult, Scene


class OneStep(Scene[C]):
    ruling = ""

    def moves(self) -> list[Move]:
        return [Move("check", self.check.verb if self.check.tested else "Resolve", self.check)]

    def roll(self, move: str, result: Result) -> MoveResult:
        ended = self.progress._replace(stage=BAD_END if result.missed else GOOD_END)
        return MoveResult(ended, story(result, self.display)[0], result.check.harm(result))

    def gauge(self) -> Gauge:
        done = self.progress.over
        return Gauge("", float(done), "Done" if done else f"To {self.check.verb.lower()}")
