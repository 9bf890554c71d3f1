"""The whole page, from the model. It comes in three goes, so that a slow phone shows the answer
at once, the chart in the next frame, and the advice when the player pauses.
"""

from importlib import import_module

from ..model.model import Model
from . import notices, odds
from .character import name_tag
from .frame import Frame


def answer(model: Model) -> Frame:
    frame = Frame()
    with model.campaign.store.disk.held_still():
        frame.put("who", name_tag(model.character))
        # Each view is a module of the same name, imported when it is first opened.
        import_module(f"{__package__}.{model.view}").draw(model, frame)
        if model.dialog:
            from . import dialogs

            dialogs.draw(model, model.dialog, frame)
        else:
            frame.put("dialog")
        notices.draw(model, frame)
    return frame


def chart(model: Model) -> Frame:
    frame = Frame()
    if model.view in ("check", "scene"):
        with model.campaign.store.disk.held_still():
            odds.draw_chart(model, frame)
            if model.view == "scene":
                import_module(f"{__package__}.scene_tools").draw(model, frame)
    return frame


def advice(model: Model) -> Frame:
    frame = Frame()
    with model.campaign.store.disk.held_still():
        if model.view in ("check", "scene"):
            odds.draw_advice(model, frame)
        notices.draw(model, frame)
    return frame


def route(model: Model) -> str:
    return model.skill.key if model.view == "check" else model.view


def title(model: Model) -> str:
    return f"{model.skill.title if model.view == 'check' else model.view.title()} · Foothold"
