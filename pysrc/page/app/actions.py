"""An action is a named change to the model. A view builds one, and a tap performs it."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, Protocol, TypeVar

M = TypeVar("M")  # The model, whose own module imports this one.
P = ParamSpec("P")
T = TypeVar("T")


class Action(NamedTuple):
    name: str  # Its module within `page`, and its function.
    args: tuple[Any, ...] = ()
    repeats: bool = False  # Whether a double tap means it twice.

    @classmethod
    def parse(cls, name: str, args: str | None) -> "Action":
        return cls(name, tuple(json.loads(args or "[]")))

    def given(self, *more: object) -> "Action":
        return self._replace(args=(*self.args, *more))

    def perform(self, model: object) -> None:
        module, _, function = self.name.rpartition(".")
        getattr(import_module(f"page.{module}"), function).perform(model, *self.args)


class ActionMaker(Generic[M, P]):
    """Stands in for a function that changes the model. Calling it only builds an `Action`."""

    def __init__(self, perform: Callable[Concatenate[M, P], None], repeats: bool) -> None:
        self.perform, self.repeats = perform, repeats
        self.name = f"{perform.__module__.removeprefix('page.')}.{perform.__name__}"

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        assert not kwargs, "An action's arguments go by position."
        return Action(self.name, args, self.repeats)

    def awaiting(self, *args: object) -> Action:
        """Builds the action for a control, whose value will be its last argument."""
        return Action(self.name, args)


def action(perform: Callable[Concatenate[M, P], None]) -> ActionMaker[M, P]:
    return ActionMaker(perform, repeats=False)


def repeatable(perform: Callable[Concatenate[M, P], None]) -> ActionMaker[M, P]:
    """Marks an action that a double tap performs twice."""
    return ActionMaker(perform, repeats=True)


class StaleActionError(Exception):
    """A tap came late: what its button was drawn for has changed or gone. Nothing is done."""


class Versioned(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever a button that was drawn for this would no longer mean the same."""


V = TypeVar("V", bound=Versioned)


def still_there(thing: T | None) -> T:
    """Returns what an action is for, or stops the action if that is gone."""
    if thing is None:
        raise StaleActionError
    return thing


def unchanged(thing: V | None, seen: str) -> V:
    """Returns what an action is for, or stops the action if its button saw another version."""
    if thing is None or thing.version != seen:
        raise StaleActionError
    return thing
