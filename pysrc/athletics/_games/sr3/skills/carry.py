from athletics._core.check import (
    Ending,
    Harm,
    Headline,
    Limit,
    Limits,
    Outcome,
    Refusal,
    Result,
    RuleTable,
)
from athletics._core.draws import Ask
from athletics._core.fields import Whole
from athletics._core.units import KILOGRAM, Display
from athletics._core.words import counted

from ..check import TURN_SECONDS, Sr3Check
from ..encumbrance import BURDENS, Burden
from ..wounds import TRACK


def _pace(burden: Burden) -> str:
    return "Full speed" if burden.can_run else f"{burden.movement} speed, no running"


class Carry(Sr3Check):
    key = "sr3/carry"
    title = "Carry"
    other_words = "carrying encumbrance"
    lasts = True
    headline = Headline("stun_boxes", "Stun taken", ("box", "boxes"), False, leads=True)
    reads = ("body", "strength", "stun", "physical", "load")
    borrows = ("load",)
    builds_up = True
    load_counts_from = BURDENS[0].kg_per_strength

    turns = Whole(
        "Combat Turns carried", 0, 10_000, 0, hint=f"{TURN_SECONDS} seconds each", personal=True
    )

    def rule(self, display: Display) -> list[str]:
        return [
            "There is no test. The load's row gives its fatigue and how far it slows the carrier.",
            "The fatigue lands as unresisted Stun after as many Combat Turns as the carrier has "
            "Body. Every later turn adds one box, until the load is dropped or the carrier "
            "collapses.",
        ]

    def tables(self, display: Display) -> list[RuleTable]:
        rows = [
            (
                f"Strength × {display(row.kg_per_strength, KILOGRAM)}",
                row.fatigue.title(),
                _pace(row),
            )
            for row in BURDENS
        ]
        return [RuleTable("Load", ("Up to", "Fatigue", "Movement"), rows)]

    def fatigue_by(self, turn: int) -> int:
        """All the Stun dealt by the end of a turn, if the carrier were never to collapse."""
        return self.burden.stun + turn - self.body if self.burden.stun and turn >= self.body else 0

    @property
    def collapse_turn(self) -> int:
        return self.body + max(0, TRACK - self.stun - self.burden.stun)

    def obstacle(self, display: Display) -> Refusal | None:
        return self.too_laden(display, "move")

    def play(self, ask: Ask) -> Ending:
        burden = self.burden
        facts = {"fatigue": burden.fatigue, "movement": burden.movement, "can_run": burden.can_run}
        if not burden.stun:
            return Outcome.AUTOMATIC, {**facts, "stun_boxes": 0}
        collapse = self.collapse_turn
        boxes = self.fatigue_by(min(self.turns, collapse))
        return Outcome.AUTOMATIC, {**facts, "stun_boxes": boxes, "collapse_turn": collapse}

    def gives(self, display: Display) -> str:
        if not self.burden.stun:
            return ""
        stun = f"{self.burden.stun} Stun in turn {self.body}"
        return f"{_pace(self.burden)}. {stun}, collapse in turn {self.collapse_turn}"

    def tell(self, result: Result, display: Display) -> list[str]:
        pace = f"{_pace(self.burden)}."
        if not self.burden.stun:
            return ["Carries it without tiring", pace]
        collapse, boxes = result.facts["collapse_turn"], result.facts["stun_boxes"]
        if self.turns >= collapse:
            stun = f"{counted(boxes, 'box', 'boxes')} of Stun."
            return [f"Collapses in turn {collapse}", stun, f"Until then: {pace.lower()}"]
        return [
            f"{counted(boxes, 'box', 'boxes')} of Stun" if boxes else "No Stun yet",
            pace,
            f"{self.burden.fatigue.title()} Stun lands at the end of turn {self.body}, then a box "
            f"a turn, until collapse in turn {collapse}.",
        ]

    def feats(self, display: Display) -> Limits:
        labels = ("Without tiring", "Still running", "At half speed", "At most")
        limits = [
            Limit(label, display.limit(self.strength * burden.kg_per_strength, KILOGRAM))
            for label, burden in zip(labels, BURDENS, strict=True)
        ]
        if self.body_weight:
            limits.append(Limit("Own weight, if carried", display(self.own_weight, KILOGRAM)))
        return limits

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        return {"stun": boxes} if (boxes := result.facts.get("stun_boxes")) else {}
