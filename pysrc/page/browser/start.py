"""Starts the page."""

import gc
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from pyodide.ffi import create_once_callable
from pyscript import document, window

from athletics._games import SKILLS
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.storage.archive import Archive

from ..app.actions import Action
from ..check import actions as check_actions
from ..check.state import form_version
from ..shell import navigation
from ..shell.rehearsal import rehearsal
from . import device, dom
from .events import Events, action_of
from .storage import TabMemory, open_storage
from .tab import Tab

if TYPE_CHECKING:
    from .archive import IndexedArchive

_REHEARSAL_GAP_MS = 40


def start() -> None:
    root = dom.element("app")
    if not root.firstElementChild:
        from ..shell.layout import shell

        root.innerHTML = shell()
    campaigns, memory = Campaigns(open_storage(), _open_archive), TabMemory()
    with campaigns.cached_reads():
        tab = Tab(navigation.new_model(campaigns, memory.active, device.describe()), memory)
        _catch_up(tab)
        tab.draw_next_frame()
    Events(tab).listen()
    tab.later(device.persistence(ask=False))
    document.documentElement.setAttribute("data-ready", "")
    window.foothold.ready()
    gc.freeze()  # What was imported never goes away, so the collector need not keep looking at it.
    gc.enable()
    _bit_by_bit(rehearsal(tab.model.skill))


@cache
def _archive() -> "IndexedArchive":
    from .archive import IndexedArchive

    return IndexedArchive()


async def _open_archive() -> Archive:
    return await _archive().open()


def _catch_up(tab: Tab) -> None:
    """Replays what static/start.js noted while Python was loading."""
    model, left_at, address = tab.model, window.foothold.skill(), tab.address.link
    edits, others = [], []
    for control in document.querySelectorAll("form [data-edited]"):
        form, edit = control.form, dom.read_control(control)
        control.removeAttribute("data-edited")  # From here on, the model says what it shows.
        if skill := form.getAttribute("data-panel"):
            edits.append((skill, form.getAttribute("data-query") or "", edit))
        elif action := action_of(form, "input"):
            others.append(action.given(edit))
    opened = ""
    for skill, query, edit in sorted(edits, key=lambda edit: edit[0] == left_at):
        if skill != opened:
            model.run(navigation.follow_address(f"{(opened := skill)}?{query}", tab.address.owner))
        model.run(check_actions.enter(form_version(model.character.id, skill), edit))
    if left_at in SKILLS and model.skill.key != left_at:
        model.show_skill(SKILLS[left_at])
    actions = []
    if (words := dom.element("rules-filter")).value and (action := action_of(words, "input")):
        actions.append(action.given(words.value))
    if not (opened == left_at and address.startswith(f"#{left_at}")) or not opened:
        actions.append(navigation.follow_address(address, tab.address.owner))
    tab.run(*actions, *others)
    if window.foothold.rollWaiting() and model.view == "check":
        tab.run(*_main_button())


def _main_button() -> list[Action]:
    action = action_of(dom.element("roll"), "act")
    return [action] if action else []


def _bit_by_bit(steps: Iterator[object]) -> None:
    """Leaves room for taps between the steps."""

    def step() -> None:
        if next(steps, None) is None:
            gc.freeze()
        else:
            _bit_by_bit(steps)

    window.setTimeout(create_once_callable(step), _REHEARSAL_GAP_MS)
