"""Rolls as each bot does, and prints the line as it would.

Avrae's are made by its own library. rpg-dice-roller's follow its output. The others follow their
tools' source, unless their docstrings say otherwise.
"""

from typing import NamedTuple

import d20

NAMES = [
    "Kit",
    "Guard 2",
    "R2D2",
    "Иван 影",
    "kit_7",
    "May",
    "Kit#1234",
    "Agent 47",
    "O'Neil",
    "T8",
]
REMARKS = [
    "",
    "sprint w/ pack",
    "climb 12 m wall",
    "up to floor 3",
    "and/or jump 2.5 m",
    "with +2 dice, -1 for rain",
    "need 2 successes",
    "2nd try",
    "1/2 way there",
    "climb for T1",
]
STAMPS = [
    "",
    "DiceBot — 12/29/2026 8:15 PM\n",
    "[20:15] ",
    "2026-12-29T20:15:07Z ",
    "29.12.26, 20:15 - ",
    "Today at 8:15 PM\n",
    "Tue Dec 29 20:15:07 2026 ",
    "3 May 2026 ",
    "5 minutes ago\n",
    "Dec 29\n",
    "29 December ",
]


class Ask(NamedTuple):
    pool: int
    target: int
    name: str
    remark: str


class Printed(NamedTuple):
    line: str
    dice: list[int] | None  # None if the line cannot show them.
    has_target: bool = True  # False if its count is at a target that it does not give.


def _roll(rng, pool):
    """Each die as its faces."""
    dice = [[rng.randint(1, 6)] for _ in range(pool)]
    for faces in dice:
        while faces[-1] == 6:
            faces.append(rng.randint(1, 6))
    return dice


def _totals(rng, ask):
    totals = [sum(faces) for faces in _roll(rng, ask.pool)]
    return totals, sum(total >= ask.target for total in totals)


def avrae(rng, ask):
    """It rolls with `random` itself, so the caller seeds that."""
    result = d20.roll(f"{ask.pool}d6{rng.choice(['e6', 'e6', 'e>5', 'e6k>3', 'e6kh1'])}")
    faces = [die.values[-1].values[-1] for die in result.expr.roll.values]
    dice, rerolls = faces[: ask.pool], iter(faces[ask.pool :])
    while any(die % 6 == 0 for die in dice):
        dice = [die + next(rerolls) if die % 6 == 0 else die for die in dice]
    rolled = str(result).rpartition(" = ")[0]
    message = f"@{ask.name} 🎲\n**{ask.remark or 'Result'}**: {rolled}\n**Total**: {result.total}"
    return Printed(rng.choice([str(result), message]), dice)


def sr1e_game_bot(rng, ask):
    totals, hits = _totals(rng, ask)
    totals.sort(reverse=True)
    count = f"{hits} successes " if hits else ""
    dice = ",".join(map(str, totals))
    target = f"tn{ask.target}" if hits or rng.random() < 0.5 else ""
    command = " ".join(f"{ask.pool}{rng.choice(['!', ''])} {target} {ask.remark}".split())
    return Printed(f"@{ask.name}, you rolled {count}({dice}) ({command})", totals)


def awake_mud(rng, ask):
    totals, hits = _totals(rng, ask)
    against, count = rng.choice(
        [(f"against a TN of {ask.target} ", f" {hits} successes."), ("", "")]
    )
    dice = " ".join(map(str, totals))
    line = f"{ask.pool} dice are rolled by {ask.name} {against}and scores: {dice}.{count}"
    return Printed(line, totals)


def second_chumming(rng, ask):
    """Its last card. A die stops at the target, and each wave of rerolls has a card of its own."""
    dice = _roll(rng, ask.pool)
    for faces in dice:
        while sum(faces[:-1]) >= ask.target:
            faces.pop()
    totals = [sum(faces) for faces in dice]
    hits, ones = sum(total >= ask.target for total in totals), totals.count(1)
    wave = max(map(len, dice)) - 1
    rows = [
        ask.name,
        f"Athletics {ask.remark}",
        f"Wave {wave} — 0 dice exploding" if wave else f"{ask.pool} dice vs TN {ask.target}",
        *map(str, totals),
        f"🎲 Successes: {hits}",
        f"⚠️ 1s: {ones}",
        "1 success" if hits == 1 else f"{hits} successes",
    ]
    if ones > ask.pool // 2:
        rows.append("⚠ Glitch" if hits else "⚠ CRITICAL GLITCH! ⚠")
    return Printed("\n".join(rows), totals, has_target=not wave)


def dice_parser(rng, ask):
    """Its chat reply has spaces between dice and between parts, and its terminal has commas."""
    dice = _roll(rng, ask.pool)
    totals = [sum(faces) for faces in dice]
    mark = rng.choice(" ,")
    shown = [f"{sum(f)} [{mark.join(map(str, f))}]" if f[1:] else str(f[0]) for f in dice]
    count = sum(face >= ask.target for faces in dice for face in faces)
    options, result = rng.choice([("", sum(totals)), (f"c[>={ask.target}]", count)])
    details = f"[{ask.pool}d6e6{options} ({mark.join(shown)})]"
    if mark == ",":
        return Printed(f"{ask.remark} Result: {result} - details:{details}", totals)
    return Printed(f"{ask.remark}\n```Markdown\n# {result}\nDetails:{details}\n```", totals)


def rpg_dice_roller(rng, ask):
    dice = _roll(rng, ask.pool)
    totals = [sum(faces) for faces in dice]
    if rng.random() < 0.5:
        option = "!"
        shown = [(face, "!" if face == 6 else "") for faces in dice for face in faces]
    else:
        option, shown = "!!", [(total, "!!" if total > 6 else "") for total in totals]
    result = sum(totals)
    if rng.random() < 0.5:
        option += f"=6>={ask.target}"
        shown = [(n, mark + ("*" if n >= ask.target else "")) for n, mark in shown]
        result = sum(n >= ask.target for n, _ in shown)
    listed = ", ".join(f"{n}{mark}" for n, mark in shown)
    return Printed(f"{ask.name}: {ask.pool}d6{option}: [{listed}] = {result}", totals)


def dice_maiden(rng, ask):
    """It adds each reroll at the end, sorts unless told `ul`, and counts every face as a die."""
    dice = _roll(rng, ask.pool)
    waves = range(max(map(len, dice)))
    faces = [die[wave] for wave in waves for die in dice if wave < len(die)]
    flag = rng.choice(["ul ", "ul ", ""])
    if not flag:
        faces.sort(reverse=True)
    hits = sum(face >= ask.target for face in faces)
    target, result = rng.choice(
        [("", f"**{sum(faces)}**"), (f" t{ask.target}", f"**{hits}** successes")]
    )
    request = f"{flag}{ask.pool}d6{rng.choice([' ie6', 'ie6', ' ie'])}{target}"
    line = f"🎲 **{ask.name}** Request: `{request}` Roll: `{faces}` = {result}"
    if ask.remark:
        line += f" Reason: `{ask.remark} for {ask.name} vs TN {ask.target}`"
    if sixes := faces.count(6):
        line += f"\n*Note: {sixes} {'die' if sixes == 1 else 'dice'} exploded*"
    if flag:
        return Printed(line, [sum(die) for die in dice])
    return Printed(line, None if sixes else faces)


def old_dice_maiden(rng, ask):
    """The Ruby bot, which shuffles for `ul`. Its `Request:` is not checked against its source."""
    faces = sorted((face for faces in _roll(rng, ask.pool) for face in faces), reverse=True)
    if flag := rng.choice(["ul ", ""]):
        rng.shuffle(faces)
    hits = sum(face >= ask.target for face in faces)
    request = f"{flag}{ask.pool}d6{rng.choice([' ie6', 'ie6', ' ie'])} t{ask.target}"
    reason = f" Reason: `{ask.remark}`" if ask.remark else ""
    line = f"{ask.name} Request: `[{request}]` Roll: `{faces}` Result: `{hits}`{reason}"
    return Printed(line, None if 6 in faces else faces)


def roll20(rng, ask):
    """Not from its source, which is closed. Its docs put the dice in parentheses, before `=`."""
    totals, hits = _totals(rng, ask)
    gap = rng.choice(["", " ", "\n"])
    terms = gap.join(["(", f"{gap}+{gap}".join(map(str, totals)), ")"])
    rolling = f"rolling {{{ask.pool}d6!!}}>{ask.target} {ask.remark}"
    return Printed(f"{ask.name}:{rolling}\n{{{terms}}}\n= {hits} Successes", totals)


def mush(rng, ask):
    """No one tool's: dice with no brackets, after their pool, and with words that touch them."""
    totals, hits = _totals(rng, ask)
    heading = f"{ask.name} rolls {ask.pool} dice vs {rng.choice(['', 'TN '])}{ask.target}"
    dice = rng.choice([" ", ", ", "\n"]).join(map(str, totals))
    label = rng.choice([f"Successes: {hits}", f"Hits: {hits}", f"Total: {sum(totals)}"])
    forms = [f"{heading}:{dice}", f"{heading}:\n{label}\n{dice}", f"{heading}:\n{dice}\n{label}"]
    if ask.pool > 1:
        forms.append(f"{heading}: {dice} {rng.choice(['Success!', 'Botch!'])}")
    return Printed(rng.choice(forms), totals)


def bare_list(rng, ask):
    """No one tool's: dice with no brackets or pool, beside a number or a word that is no die."""
    totals, hits = _totals(rng, ask)
    dice = rng.choice([" ", ", ", "\n"]).join(map(str, totals))
    labels = [f"{word} {hits}" for word in ("Successes:", "Hits:", "Success:")]
    labels += [f"Total: {sum(totals)}", f"Dice: {ask.pool}", f"Dice Pool: {ask.pool}", "Dec 29"]
    after = rng.choice([*labels, "Success!", "Botch", f"Hits {hits}", f"Successes ({hits})"])
    return Printed(rng.choice([f"{rng.choice(labels)}\n{dice}", f"{dice}\n{after}"]), totals)


BOTS = [
    mush,
    avrae,
    sr1e_game_bot,
    awake_mud,
    second_chumming,
    dice_parser,
    rpg_dice_roller,
    dice_maiden,
    old_dice_maiden,
    roll20,
]
