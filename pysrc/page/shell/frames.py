"""The whole page, from the model. It comes in three goes, so that a slow phone shows the answer
at once, the chart in the next frame, and the advice when the player pauses.
"""

from importlib import import_module
from types import ModuleType

from ..app.dialog import Working
from ..app.drawing.characters import name_tag
from ..app.drawing.frame import Frame
from ..app.model import Model
from ..check import odds_view
from . import notices


def view_module(view: str) -> ModuleType:
    return import_module("page.party.card_view" if view == "card" else f"page.{view}.view")


def answer(model: Model) -> Frame:
    frame = Frame()
    with model.campaigns.disk.cached_reads():
        frame.put("who", name_tag(model.character, model.campaign.name * model.several_campaigns))
        view_module(model.view).draw(model, frame)
        if model.dialog:
            from . import dialogs

            dialogs.draw(model, model.dialog, frame)
        else:
            frame.put("dialog")
        notices.draw(model, frame)
    return frame


def chart(model: Model) -> Frame:
    frame = Frame()
    if model.view == "routes":
        with model.campaigns.disk.cached_reads():
            view_module("routes").draw_more(model, frame)
    elif model.view in ("check", "scene"):
        with model.campaigns.disk.cached_reads():
            odds_view.draw_chart(model, frame)
            if model.view == "scene":
                import_module("page.scene.tools_view").draw(model, frame)
    return frame


def advice(model: Model) -> Frame:
    frame = Frame()
    with model.campaigns.disk.cached_reads():
        if model.view in ("check", "scene"):
            odds_view.draw_advice(model, frame)
        notices.draw(model, frame)
    return frame


def progress(model: Model) -> Frame:
    """Only how far long work has got, since drawing the rest would slow the work."""
    frame = Frame()
    if isinstance(model.dialog, Working):
        from ..settings.backups_view import draw_progress

        draw_progress(model.dialog, frame)
    return frame


def route(model: Model) -> str:
    return model.skill.key if model.view == "check" else model.view


def subject(model: Model) -> str:
    """Which scene or route the view shows. Another is read from the top."""
    linked = model.linked_route.name if model.linked_route else ""
    return {"scene": model.scene, "routes": model.route + linked}.get(model.view, "")


def title(model: Model) -> str:
    return f"{model.skill.title if model.view == 'check' else model.view.title()} · Foothold"
