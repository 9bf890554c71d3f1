"""Internal. The command line, which docs/links.md describes."""

import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from ._api import odds_of, result_of
from ._core.check import Check
from ._core.documents import LARGEST
from ._core.errors import InputError
from ._core.scene import Progress
from ._core.units import AS_WRITTEN
from ._core.words import plain_ascii
from ._games import GAMES, SKILLS, read_link
from ._games.sr3.importers.files import read_character_file
from ._games.sr3.importers.runner import ImportedRunner
from ._games.sr3.scenes import ClimbScene
from ._games.sr3.skills.climb import Climb


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(argv: list[str] | None = None) -> int:
    parser = _Parser(
        prog="python -m athletics", description="Resolve an Athletics check.", allow_abbrev=False
    )
    parser.add_argument("link", nargs="?", help="such as 'sr3/fall?distance=10'; none lists skills")
    parser.add_argument("--given", metavar="DICE", help="real dice or cards: '11 3 2 / 3 4 5 1'")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--character", type=Path, metavar="FILE", help="a NullSheen or NSRCG file")
    parser.add_argument("--json", action="store_true", help="print JSON, not text")
    try:
        args = parser.parse_args(argv)
        sheet = _read_character(args.character) if args.character else None
        if args.link is None:
            print(json.dumps(list(SKILLS)) if args.json else _skill_list())
        else:
            print(_answer(args.link, args.given, args.seed, sheet, as_json=args.json))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _answer(
    link: str, given: str | None, seed: int | None, sheet: ImportedRunner | None, *, as_json: bool
) -> str:
    check = read_link(link, sheet.values if sheet else None)
    if sheet and check.game != "sr3":
        raise InputError(f"The file holds a Shadowrun character, and {check.key} is not Shadowrun.")
    result = result_of(check, given, seed, sheet.name if sheet else "")
    guesses = sheet.guesses if sheet else []
    if not as_json:
        return "\n".join([result.text, *(plain_ascii(f"From the file: {g}") for g in guesses)])
    answer = {key: value for key, value in asdict(result).items() if value is not None}
    extras = {"odds": asdict(odds_of(check)), **_forecast(check)}
    return json.dumps(answer | extras | ({"guesses": guesses} if sheet else {}), indent=2)


def _forecast(check: Check) -> dict[str, list[float]]:
    if not isinstance(check, Climb):
        return {}
    return {"forecast": ClimbScene(check, {}, Progress(), AS_WRITTEN).forecast().within}


def _read_character(path: Path) -> ImportedRunner:
    try:
        with path.open("rb") as file:
            return read_character_file(file.read(LARGEST + 1))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _skill_list() -> str:
    lines = []
    for game in GAMES.values():
        lines.append(game.title)
        lines += [f"  {s.key:<16}{', '.join(s.situation_fields())}" for s in game.skills]
    return "\n".join(lines)
