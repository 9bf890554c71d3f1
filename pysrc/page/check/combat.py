"""The form, for a character who is in combat. Scenes are imported only then."""

from typing import TYPE_CHECKING, Any, NamedTuple

from athletics._core.check import Check
from athletics._core.fields import Values
from athletics._games import GAMES

from ..app.model import Model

if TYPE_CHECKING:
    from athletics._play.scenes.live import LiveScene
    from athletics._play.scenes.row import LiveRow


class InCombat(NamedTuple):
    live: "LiveScene"
    row: "LiveRow"

    def own_stats(self) -> dict[str, Any]:
        """The stats that differ on their row, such as its passes, its load and its modifier."""
        values = self.row.rules.check.values
        return {k: values[k] for k, saved in self.row.who.stats.items() if values[k] != saved}

    def set_on_the_row(self) -> dict[str, Any]:
        """The stats that their row sets in place of the saved ones."""
        return {k: v for k, v in self.row.saved.own.items() if k in self.row.who.stats}

    def row_sets(self, name: str) -> bool:
        return name in self.row.rules.brings() or name in self.set_on_the_row()

    def change(self, values: Values) -> None:
        from athletics._play.scenes import roster
        from athletics._play.scenes.editor import SceneEditor

        with (editor := SceneEditor(self.live)).changing(f"the change to {self.row.name}'s row"):
            roster.bring(editor, self.row, values)

    def hindered(self, check: Check) -> Check:
        """Returns a check with what the row's activity does to it, unless it would end that."""
        kind, field = GAMES[check.game].scenes[check.key], check.effects_field()
        if not field or (kind.is_activity and not kind.goes_beside):
            return check
        return check.but(**{field.name: (*check.values[field.name], *self.row.rules.hindrances())})


def in_combat(model: Model, who: str) -> InCombat | None:
    if not (scene := model.campaign.scenes.in_combat(who)):
        return None
    from athletics._play.scenes.live import live_scene

    live = live_scene(model.campaign, scene)
    return InCombat(live, live.everyone[who]) if live and who in live.everyone else None
