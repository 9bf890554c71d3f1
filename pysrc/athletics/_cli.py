"""Internal. The command line, which docs/links.md describes."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any, NoReturn

from ._api import chat_of, odds_of, result_of
from ._core.check import Check
from ._core.documents import LARGEST
from ._core.errors import InputError
from ._core.forecast.passage import TOO_LONG, Arrivals, Passage
from ._core.game import Imported
from ._core.links import split_link
from ._core.scene import Scene
from ._core.units import AS_WRITTEN
from ._core.words import percent, plain_marks
from ._games import GAMES, SKILLS, as_link, importing_game, read_link
from ._play.routes.chances import FRESH, Approach, clean_run
from ._play.routes.route import ROUTE, in_step, read_route


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(argv: list[str] | None = None) -> int:
    parser = _Parser(
        prog="python -m athletics", description="Resolve an Athletics check.", allow_abbrev=False
    )
    parser.add_argument(
        "check",
        nargs="*",
        help="words, as in: climb brick 6m wet; or a link or a route. None lists the skills",
    )
    parser.add_argument("--given", metavar="DICE", help="real dice or cards: '11 3 2 / 3 4 5 1'")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--character", type=Path, metavar="FILE", help="a character file")
    parser.add_argument(
        "--chat", action="store_true", help="print the roll command and its reasons; roll nothing"
    )
    parser.add_argument("--template", default="", help="for --chat: 'avrae', or '+roll {dice}'")
    parser.add_argument("--who", default="", metavar="NAME", help="the character's name")
    parser.add_argument("--json", action="store_true", help="print JSON, not text")
    try:
        args = parser.parse_intermixed_args(argv)
        args.link = _link(args.check) if args.check else None
        file = _read_character(args.character) if args.character else None
        if args.link is None:
            print(json.dumps(list(SKILLS)) if args.json else _skill_list())
        elif args.chat or args.template:
            print(_chat(args, file))
        elif (parts := split_link(args.link))[0] == ROUTE:
            print(_route(parts[1], args.given, file, as_json=args.json))
        else:
            print(_answer(args, file))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _link(arguments: list[str]) -> str:
    # The shell has taken the quotes off a value such as what="Stay on".
    first, *rest = arguments
    text = " ".join([first, *(re.sub(r"^(\w+)=([^=]* [^=]*)$", r'\1="\2"', each) for each in rest)])
    return text if split_link(text)[0] == ROUTE else as_link(text)


def _check(link: str, file: Imported | None) -> Check:
    check = read_link(link, file.values if file else None)
    _same_game(file, check.game, check.key)
    return check


def _name(args: Namespace, file: Imported | None) -> str:
    return args.who or (file.name if file else "")


def _chat(args: Namespace, file: Imported | None) -> str:
    if split_link(args.link)[0] == ROUTE:
        raise InputError("A route gives chances and rolls nothing, so it has no roll command.")
    lines = chat_of(_check(args.link, file), args.template, _name(args, file), args.given)
    if args.json:
        return _as_json(asdict(lines), file)
    return _as_text(f"{lines.roll}\n{lines.reasons}", file)


def _answer(args: Namespace, file: Imported | None) -> str:
    check = _check(args.link, file)
    result = result_of(check, args.link, args.given, args.seed, _name(args, file))
    if not args.json:
        return _as_text(result.text, file)
    answer = {key: value for key, value in asdict(result).items() if value is not None}
    extras = {"odds": asdict(odds_of(check)), **GAMES[check.game].more_json(check)}
    return _as_json(answer | extras, file)


def _route(query: str, given: str | None, file: Imported | None, *, as_json: bool) -> str:
    route = read_route(query)
    _same_game(file, route.game, "this route")
    if given and given.strip():
        raise InputError("A route gives chances and rolls nothing, so it takes no --given.")
    character = {**(file.values if file else {}), **route.beside}
    steps: list[dict[str, Any]] = []
    lines = [route.name]
    arrivals: Arrivals | None = FRESH
    for n, step in enumerate(route.steps, 1):
        approach = Approach(step, character, arrivals, AS_WRITTEN)
        scene = approach.scene()
        if lacking := scene.lacks():
            raise in_step(n, step.title, f"It needs a stride, or {lacking[0]} beside the name.")
        if mistake := scene.check.mistake():
            raise in_step(n, step.title, mistake)
        found = approach.passage()
        arrivals = approach.after(found)
        reason = {"reason": plain_marks(found.reason)} if found.reason else {}
        steps.append({"title": step.name, "chance": found.chance, **reason})
        lines.append(f"{n}. {step.name}: {plain_marks(_passage_told(scene, found))}")
    clean = clean_run([step["chance"] for step in steps])
    if as_json:
        reason = {"reason": TOO_LONG} if clean is None else {}
        return _as_json({"name": route.name, "chance": clean, **reason, "steps": steps}, file)
    lines.append(f"A clean run: {TOO_LONG if clean is None else percent(clean)}")
    return _as_text("\n".join(lines), file)


def _passage_told(scene: Scene[Any], found: Passage) -> str:
    if found.chance is None:
        return found.reason
    if found.reason:
        return f"{percent(found.chance)}. {found.reason}"
    time = f", usually {scene.clock.took(round(found.time))}" if round(found.time) else ""
    toll = f", about {round(found.toll)} {scene.toll}" if round(found.toll) else ""
    return f"{percent(found.chance)}{time}{toll}"


def _same_game(file: Imported | None, key: str, what: str) -> None:
    if file and key != (game := importing_game()).key:
        raise InputError(
            f"The file holds a {game.title} character, and {what} is not {game.title}."
        )


def _as_text(text: str, file: Imported | None) -> str:
    guesses = _doubts(file) if file else []
    return "\n".join([text, *(plain_marks(f"From the file: {guess}") for guess in guesses)])


def _as_json(answer: dict[str, Any], file: Imported | None) -> str:
    return json.dumps(answer | ({"guesses": _doubts(file)} if file else {}), indent=2)


def _doubts(file: Imported) -> list[str]:
    asked = [
        f"{field.label} The file does not say, so it is not counted."
        for field in file.questions({}).values()
    ]
    unapplied = [f"Not applied: {name}." for name in file.unapplied]
    unused = [f"Not used: {'; '.join(file.unused)}."] if file.unused else []
    return [*file.guesses, *asked, *unapplied, *unused]


def _read_character(path: Path) -> Imported:
    try:
        with path.open("rb") as file:
            return importing_game().read_file(file.read(LARGEST + 1))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _skill_list() -> str:
    lines = []
    for game in GAMES.values():
        lines.append(game.title)
        lines += [f"  {s.key:<16}{', '.join(s.situation_fields())}" for s in game.skills]
    return "\n".join(lines)
