"""The .sr3 files of NSRCG, an old Windows program. They look like INI, but break its rules."""

import re
from collections import defaultdict

from athletics._core.errors import InputError, quoted
from athletics._core.words import listed

from .runner import ATTRIBUTES, ImportedRunner, whole

_ATHLETICS = re.compile(r"athletics(?:\(\w*\))?\s*(?:/([^~]*))?~", re.IGNORECASE)
_ARMOR = "8"


def read_nsrcg(data: bytes) -> ImportedRunner:
    file = _sections(data.decode("cp1252", errors="replace"))
    runner = ImportedRunner("NSRCG", file["general"].get("charname", ""))
    if not runner.name.isascii():
        runner.guesses.append(
            "The name was read as Windows-1252, NSRCG's encoding. If its accents look wrong, the "
            "file was saved again in another encoding: correct the name."
        )
    runner.set_metatype(file["race"].get("racename", ""))
    runner.note_dermal_armor(counted=True)
    for name in ATTRIBUTES:
        runner.set(name, _attribute(name.title(), file["attributes"].get(name, "")))

    if missing := [name.title() for name in ("skills", "gear", "karma") if not file[name]]:
        runner.guesses.append(f"The file lists no {listed(missing, 'or')}. It may be cut short.")

    runner.set_athletics(0)
    for line in file["skills"].values():
        if skill := _ATHLETICS.match(line):
            ratings = re.search(r"\[\s*(\d{1,3})\s*(?:/\s*(\d{1,3})\s*)?\]", line)
            if not ratings:
                raise InputError(f"The Athletics skill has no rating in brackets: {quoted(line)}.")
            runner.set_athletics(int(ratings[1]), skill[1] or "", int(ratings[2] or 0))

    for section in ("cyberware", "bioware", "magic", "edges"):
        for key, line in file[section].items():
            if line and key.startswith(("cyber", "bio", "power", "edge", "flaw")):
                runner.add_ability(line.partition("~")[0])

    lines = (line.partition("~") for line in file["gear"].values())
    gear = [(name, values.split("|")) for name, _, values in lines]
    worn = [(name, v[3]) for name, v in gear if v[0].strip() == _ARMOR and len(v) > 3]
    implanted = file["attributes"].get("e armor impactarmormod")
    runner.set_armor(worn, whole(implanted, "Implanted armor"))
    karma = file["karma"]
    pool = whole(karma.get("karmapool") or 1, "The Karma Pool")
    runner.set_karma(pool, whole(karma.get("lostkarmapool"), "Lost Karma"))
    return runner


def _sections(text: str) -> dict[str, dict[str, str]]:
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    section = ""
    # Not `splitlines`, which would also split at some bytes of an accented name.
    for line in re.split(r"[\r\n]+", text.replace("_", " ")):
        key, equals, value = line.partition("=")
        if equals:
            sections[section].setdefault(key.strip().casefold(), value.strip())
        elif heading := re.fullmatch(r"[^ -~]*\s*\[([\w ]+)\]", line.strip()):
            section = heading[1].casefold()
    return sections


def _attribute(name: str, line: str) -> int:
    columns = line.split("|")
    if not line or len(columns) < 4:
        raise InputError(f"This NSRCG file has no complete line for {name}. It may be cut short.")
    # The fifth column is what the runner shows, as "5" or, with implants, "5(7)".
    if shown := "".join(columns[4:5]).strip():
        return whole(shown.rstrip(")").rpartition("(")[2], name)
    return sum(whole(column, name) for column in columns[:4])
