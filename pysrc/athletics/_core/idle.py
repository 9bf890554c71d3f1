"""The activity of someone in combat who is doing nothing athletic."""

from .scene import FALLING, GOING, GOOD_END, C, Gauge, Move, Progress, Scene


class Idle(Scene[C]):
    ruling = ""

    def moves(self) -> list[Move]:
        return []

    def entering_combat(self) -> Progress:
        return self.progress._replace(stage=GOING)

    def leaving_combat(self) -> Progress:
        if self.progress.stage == FALLING:
            return self.progress
        return self.progress._replace(stage=GOING if self.has_beside else GOOD_END)

    def landed(self, progress: Progress) -> Progress:
        stage = GOING if self.in_combat or self.has_beside else GOOD_END
        return super().landed(progress)._replace(stage=stage)

    def got_past(self) -> Progress:
        return self.landed(self.progress)

    def again(self) -> Progress | None:
        return None

    def doing(self) -> str:
        return ""

    def endings(self) -> dict[str, str]:
        return {}

    def gauge(self) -> Gauge:
        return Gauge("", 0, "")
