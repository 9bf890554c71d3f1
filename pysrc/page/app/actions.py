"""An action is a named change to the model. A view builds one, and a tap performs it."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec

if TYPE_CHECKING:
    from .model import Model

P = ParamSpec("P")


class StaleActionError(Exception):
    """What an action was for is no longer there, so it does nothing."""


class Action(NamedTuple):
    name: str  # Its module within `page`, and its function.
    args: tuple[Any, ...] = ()
    repeats: bool = False  # Whether a double tap means it twice.

    @classmethod
    def parse(cls, name: str, args: str | None) -> "Action":
        return cls(name, tuple(json.loads(args or "[]")))

    def given(self, *more: object) -> "Action":
        return self._replace(args=(*self.args, *more))

    def perform(self, model: "Model") -> None:
        module, _, function = self.name.rpartition(".")
        getattr(import_module(f"page.{module}"), function).perform(model, *self.args)


class ActionMaker(Generic[P]):
    def __init__(self, perform: Callable[Concatenate["Model", P], None], repeats: bool) -> None:
        self.perform, self.repeats = perform, repeats
        self.name = f"{perform.__module__.removeprefix('page.')}.{perform.__name__}"

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        assert not kwargs, "An action's arguments go by position."
        return Action(self.name, args, self.repeats)

    def awaiting(self, *args: object) -> Action:
        """For a control, whose value will be the last of the arguments."""
        return Action(self.name, args)


def action(perform: Callable[Concatenate["Model", P], None]) -> ActionMaker[P]:
    return ActionMaker(perform, repeats=False)


def repeatable(perform: Callable[Concatenate["Model", P], None]) -> ActionMaker[P]:
    return ActionMaker(perform, repeats=True)
