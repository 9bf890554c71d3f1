"""Internal. The command line, which docs/links.md describes."""

import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from ._api import odds_of, result_of
from ._core.documents import LARGEST
from ._core.errors import InputError
from ._core.game import Imported
from ._core.words import plain_marks
from ._games import GAMES, SKILLS, importing_game, read_link


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(argv: list[str] | None = None) -> int:
    parser = _Parser(
        prog="python -m athletics", description="Resolve an Athletics check.", allow_abbrev=False
    )
    parser.add_argument("link", nargs="?", help="'GAME/SKILL?INPUT=VALUE'; none lists the skills")
    parser.add_argument("--given", metavar="DICE", help="real dice or cards: '11 3 2 / 3 4 5 1'")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--character", type=Path, metavar="FILE", help="a character file")
    parser.add_argument("--json", action="store_true", help="print JSON, not text")
    try:
        args = parser.parse_args(argv)
        file = _read_character(args.character) if args.character else None
        if args.link is None:
            print(json.dumps(list(SKILLS)) if args.json else _skill_list())
        else:
            print(_answer(args.link, args.given, args.seed, file, as_json=args.json))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _answer(
    link: str, given: str | None, seed: int | None, file: Imported | None, *, as_json: bool
) -> str:
    check = read_link(link, file.values if file else None)
    if file and check.game != (game := importing_game()).key:
        raise InputError(
            f"The file holds a {game.title} character, and {check.key} is not {game.title}."
        )
    result = result_of(check, given, seed, file.name if file else "")
    guesses = _doubts(file) if file else []
    if not as_json:
        return "\n".join([result.text, *(plain_marks(f"From the file: {g}") for g in guesses)])
    answer = {key: value for key, value in asdict(result).items() if value is not None}
    extras = {"odds": asdict(odds_of(check)), **GAMES[check.game].more_json(check)}
    return json.dumps(answer | extras | ({"guesses": guesses} if file else {}), indent=2)


def _doubts(file: Imported) -> list[str]:
    asked = [
        f"{field.label} The file does not say, so it is not counted."
        for field in file.questions({}).values()
    ]
    return [*file.guesses, *asked, *(f"Not applied: {name}." for name in file.unapplied)]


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
