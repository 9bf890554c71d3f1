"""Each function measures one thing, and yields rows: name, figure, target, whether it is met."""

from collections import Counter
from collections.abc import Iterator
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Page

from athletics._core.check import Skill
from athletics._core.effects import MOST, Effect
from athletics._core.fields import AMOUNTS, WHOLES, Switch
from athletics._core.links import write_link
from athletics._games import SKILLS

from ..chromium import wait_until_offline_ready
from .rig import Rig, visit

Rows = Iterator[tuple[str, str, str, bool]]
VISITS = 7
_SHORT_LOG, _LONG_LOG = 3000, 30_000
_BREAK_IN = (
    "climb?surface=easy&height=3",
    "run?span=40",
    "climb?surface=flat&height=12",
    "jump?distance=3",
    "rappel?height=20&push=1",
    "fall?distance=6",
    "swim?span=30",
    "breath?span=50",
    "lift?weight=90",
    "escape",
)


def first_visit(rig: Rig) -> Rows:
    page, sent = rig.profile(), rig.server.sent
    sent.clear()
    page.goto(rig.site)
    wait_until_offline_ready(page)
    total = sum(size for _, size in sent)
    twice = sum(times > 1 for times in Counter(path for path, size in sent if size).values())
    yield "First visit, all bytes", f"{total / 1e6:.2f} MB", "4.4 MB", total <= 4.4e6
    yield "Files downloaded twice", str(twice), "0", not twice
    page.context.close()

    page = rig.profile()
    sent.clear()
    page.route(lambda url: "/runtime-" in url or url.endswith(".xz"), lambda route: route.abort())
    page.goto(f"{rig.site}#sr3/fall")
    page.get_by_role("textbox", name="Distance fallen").fill("7")
    total = sum(size for _, size in sent)
    yield "Bytes before the form can be filled in", f"{total / 1e3:.0f} kB", "100 kB", total <= 1e5
    page.context.close()


def slow_first_visit(rig: Rig) -> Rows:
    page = rig.profile()
    devtools = page.context.new_cdp_session(page)
    speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), 1.6e6 / 8)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", {"offline": False, "latency": 150, **speeds})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(rig.site, wait_until="commit")
    seconds = page.evaluate("probe.readyAt") / 1000
    yield "First visit at 1.6 Mbit/s (CPU slowed 4 times)", f"{seconds:.1f} s", "", True
    page.context.close()


def repeat_visit(rig: Rig) -> Rows:
    visits = [
        (rig.profile(), rig.baseline),
        (rig.returning(), rig.site),
        (rig.returning(entries=_LONG_LOG), rig.site),
    ]
    # Taken in turns, so that a noisy moment falls on them all. The first two warm the caches.
    rounds = [[visit(page, url) for page, url in visits] for _ in range(2 + VISITS)][2:]
    baseline, empty, full = map(median, zip(*rounds, strict=True))
    yield _ratio("Repeat visit in a new tab, against the baseline", empty, baseline, 0.38)
    yield _ratio("Repeat visit with 30,000 entries, against none", full, empty, 1.2)
    for page, _ in visits:
        page.context.close()


def taps(rig: Rig) -> Rows:
    page = rig.returning()
    times = []
    for _ in range(3):
        for n in range(len(SKILLS)):
            times += _slowed(page, f"probe.skill({n})")
    answer = [tap["answer"] for tap in times]
    whole = [tap["whole"] for tap in times]
    slow, slowest = quantiles(answer, n=20)[-1], quantiles(whole, n=20)[-1]
    name = f"Tap or edit to result or odds, 95th percentile of {len(times)} (CPU slowed 4 times)"
    yield name, f"{slow:.0f} ms (median {median(answer):.0f})", "100 ms", slow < 100
    yield (
        "The same, to the odds below the form",
        f"{slowest:.0f} ms (median {median(whole):.0f})",
        "",
        True,
    )

    pages = [rig.returning(entries=_LONG_LOG), page]
    page.evaluate("location.hash = 'sr3/climb'")
    rolls = [[_slowed(page, "probe.rolls(3)") for page in pages] for _ in range(12)]
    full, empty = (median(t for batch in part for t in batch) for part in zip(*rolls, strict=True))
    yield _ratio("A roll with 30,000 entries, against none (CPU slowed 4 times)", full, empty, 1.2)
    for page in pages:
        page.context.close()


def late(rig: Rig) -> Rows:
    """Opens each view at the very moment of `data-ready`, before it has been loaded ahead."""
    page = rig.returning()
    times = {}
    for name, link in (
        ("Party", "party"),
        ("Log", "log"),
        ("Routes", "routes"),
        ("Rules", "rules"),
        ("Settings", "settings"),
        ("the other game", "towers/climb"),
    ):
        page.goto("about:blank")
        page.goto(f"{rig.site}#sr3/climb", wait_until="commit")
        times[name] = page.evaluate("(link) => probe.openAtOnce(link)", link)
    told = ", ".join(f"{name} {time:.0f} ms" for name, time in times.items())
    yield "First opening of what is loaded late", told, "", True
    page.context.close()


def long_log(rig: Rig) -> Rows:
    figures = {}
    for entries in (_SHORT_LOG, _LONG_LOG):
        page = rig.returning()
        restore = rig.restore(page, entries)
        figures["restore", entries] = restore | {"memory": _peak_memory(page)}
        page.goto("about:blank")
        page.goto(f"{rig.site}#settings")
        page.wait_for_timeout(5000)
        page.evaluate("probe.longWork('Save')")
        page.get_by_role("button", name="Download a backup").click()
        figures["backup", entries] = page.evaluate("probe.work") | {"memory": _peak_memory(page)}
        opening = median(page.evaluate("probe.openLog()") for _ in range(VISITS))
        yield f"The first page of the log, with {entries:,} entries", f"{opening:.0f} ms", "", True
        page.context.close()
    for work in ("backup", "restore"):
        short, long = figures[work, _SHORT_LOG], figures[work, _LONG_LOG]
        told = f"{long['whole'] / 1000:.1f} s (a tap waits {long['wait']:.0f} ms at most)"
        yield f"A {work} of 30,000 entries", told, "15 s", long["whole"] < 15_000
        growth = _LONG_LOG / _SHORT_LOG
        yield _ratio("Its time, against 3,000", long["whole"], short["whole"], growth)
        yield _ratio(
            "Python's peak memory, likewise", long["memory"], short["memory"], growth, "MB"
        )


def _peak_memory(page: Page) -> float:
    """Python's peak memory in MB. The WebAssembly heap never shrinks, so its size is its peak."""
    return float(page.evaluate("probe.runtime()")["wasm"] / 1e6)


def scenes(rig: Rig) -> Rows:
    plain, four = rig.returning(party=4), rig.returning(party=4)
    four.evaluate("probe.startScene()")
    batches = [
        (_slowed(four, "probe.rowTaps(4)"), _slowed(plain, "probe.rolls(4)")) for _ in range(20)
    ]
    tap, roll = (median(t for batch in part for t in batch) for part in zip(*batches, strict=True))
    yield _ratio(
        "A tap on one of four rows, against a plain roll (CPU slowed 4 times)", tap, roll, 1
    )
    rounds = []
    for page in (plain, four):
        page.context.close()
    for size in (50, 5):
        page = rig.returning(party=size)
        page.evaluate("probe.startScene()")
        rounds.append(median(page.evaluate("probe.rolls(9)")))
        page.context.close()
    yield _ratio("A round for 50, against a round for 5", rounds[0], rounds[1], 12)


def long_scene(rig: Rig) -> Rows:
    pages = late, early = rig.returning(party=4), rig.returning(party=4)
    for page in pages:  # Both are as warm, and have as long a log.
        page.evaluate("probe.startScene()")
        page.evaluate("probe.rowTaps(496, 0)")
    early.evaluate("probe.startScene()")
    early.evaluate("probe.rowTaps(4)")
    batches = [[_slowed(page, "probe.rowTaps(4)") for page in pages] for _ in range(5)]
    slow, quick = (
        median(t for batch in part for t in batch) for part in zip(*batches, strict=True)
    )
    yield _ratio(
        "A row's tap from the 500th roll, against the 5th (CPU slowed 4 times)", slow, quick, 1.2
    )
    for page in (late, early):
        page.context.close()


def large_scene(rig: Rig) -> Rows:
    taps, rerolls = [], []
    for size in (60, 6):
        page = rig.returning(party=size)
        page.evaluate("probe.startScene(2)")
        page.evaluate("(taps) => probe.rowTaps(taps, 0)", size // 2 - 1)
        taps.append(median(page.evaluate("probe.rowTaps(3)")))
        page.evaluate("probe.startScene()")
        rerolls.append(_reroll(page))
        page.context.close()
    yield _ratio("A row's tap with half of 60 at the top, against 6", taps[0], taps[1], 10)
    yield _ratio("A Karma reroll, likewise", rerolls[0], rerolls[1], 10)


def taking_back(rig: Rig) -> Rows:
    page = rig.returning(party=4)
    page.evaluate("probe.startScene()")
    page.evaluate("probe.rolls(120, 0)")
    yield _quick("A Karma reroll in a scene of 480 rolls", _reroll(page))
    page.evaluate("location.hash = 'log'")
    page.wait_for_timeout(1000)
    page.locator("#log-view summary").first.click()
    undo = page.locator("#log-view article").first.get_by_role("button", name="Undo")
    yield _quick("The Log's Undo of that scene", undo.evaluate("(button) => probe.tap(button)"))
    page.context.close()


def _reroll(page: Page) -> float:
    button = page.locator("#rows").get_by_role("button", name="Reroll").first
    while not button.count():  # Only a miss has one.
        page.evaluate("probe.rolls(1)")
    return float(button.evaluate("(button) => probe.tap(button)"))


def words(rig: Rig) -> Rows:
    page = rig.returning()
    page.keyboard.press("/")
    long, short = (
        median(page.evaluate("(text) => probe.words(text)", text) for _ in range(VISITS))
        for text in (f"climb {'with a ' * 54}brick height 12", "climb brick wet at height 12")
    )
    yield _ratio("A key that ends 400 characters of words, against 28", long, short, 10)
    page.context.close()


def combat(rig: Rig) -> Rows:
    pages = plain, early, late = [rig.returning(party=6) for _ in range(3)]
    for page in (early, late):
        page.evaluate("probe.startCombat()")
    late.evaluate("probe.rolls(100, 0)")
    batches = [[_slowed(page, "probe.rolls(3)") for page in pages] for _ in range(8)]
    roll, first, hundredth = (
        median(t for batch in part for t in batch) for part in zip(*batches, strict=True)
    )
    yield _ratio("Next pass for six, against a plain roll (CPU slowed 4 times)", first, roll, 1.5)
    yield _ratio("The same from turn 100, against turn 1", hundredth, first, 1)
    for page in (plain, early, late):
        page.context.close()


def routes(rig: Rig) -> Rows:
    usual = [f"sr3/{step}" for step in _BREAK_IN]
    chased = [usual[0], "sr3/run?span=60&pursuer=Guard&lead=15", *usual[2:]]
    longest = [f"sr3/climb?height={10_000 - n}" for n in range(10)]
    longest += [f"sr3/swim?span={10_000 - n}" for n in range(10)]
    for name, party, load, steps, target in (
        ("A grid of 6 characters and 10 obstacles", 6, 0, usual, 1000),
        ("The same, with loads and a chase", 6, 20, chased, 1500),
        ("A grid of 6 characters and the 20 longest climbs and swims", 6, 0, longest, 0),
    ):
        page = rig.returning(party=party, load=load)
        page.wait_for_timeout(3000)
        yield _sliced(name, _open_grid(page, name, steps, {}), target)
        page.context.close()


def chases(rig: Rig) -> Rows:
    """Times close chases, which are the slowest, for someone with 4 passes and 12 dice."""
    slow = {"passes": 4, "athletics": 12, "quickness": 3}
    laden = {**slow, "quickness": 12, "body": 12, "strength": 4, "load": 25}
    chase = "sr3/run?pursuer=Guard&pursuer_athletics=12&lead=30&span={}&pursuer_quickness={}".format
    page = rig.returning(party=1)
    page.wait_for_timeout(3000)

    name = "A chase of 1,000 m"
    yield _sliced(name, _open_grid(page, name, [chase(1000, 3)], slow), 3000)

    name = "A laden climb, a chase of 1,000 m and a jump"
    steps = ["sr3/climb?height=12", chase(1000, 11), "sr3/jump?distance=3"]
    yield _sliced(name, _open_grid(page, name, steps, laden), 3000)
    yield _sliced("What would help in that chase", page.evaluate("probe.advice(1)"), 0)
    page.keyboard.press("Escape")

    name = "A chase that is too long to work out"
    yield _sliced(name, _open_grid(page, name, [chase(10_000, 3)], slow), 0)
    page.context.close()


def _open_grid(page: Page, name: str, steps: list[str], stats: dict[str, int]) -> dict[str, float]:
    inputs = [("name", name), *(("step", step) for step in steps), *stats.items()]
    return dict(page.evaluate("(link) => probe.grid(link)", f"route?{urlencode(inputs)}"))


def _sliced(name: str, times: dict[str, float], target: int) -> tuple[str, str, str, bool]:
    """The row of some work that is done in slices. With no `target`, only the wait has one."""
    whole, wait = times["whole"], times["wait"]
    figures = f"{whole:.0f} ms (a tap waits {wait:.0f} ms at most)"
    targets = f"{target} ms, and a wait of 100 ms" if target else "A wait of 100 ms"
    return name, figures, targets, wait <= 100 and whole <= (target or whole)


def limits(rig: Rig) -> Rows:
    page = rig.returning()
    times = {link: page.evaluate("(link) => probe.openAndRoll(link)", link) for link in _extremes()}
    link = max(times, key=times.__getitem__)
    name = f"A check and its odds with inputs at their limits (slowest: `{link.partition('?')[0]}`)"
    yield name, f"{times[link]:.0f} ms", "1000 ms", times[link] < 1000
    page.context.close()


def memory(rig: Rig) -> Rows:
    page = rig.returning()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def after(changes: int) -> dict[str, float]:
        page.evaluate("probe.runtime()")
        page.evaluate("(changes) => probe.play(changes)", changes)
        runtime = page.evaluate("probe.runtime()")
        devtools.send("HeapProfiler.collectGarbage")
        metrics = {
            m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]
        }
        heaps = (metrics["JSHeapUsedSize"] + runtime["wasm"]) / 1e6
        return {**runtime, "heaps": heaps, "listeners": metrics["JSEventListeners"]}

    early, late = after(50), after(450)
    for key, name, unit, growth in (
        ("heaps", "Memory after 200 and after 2,000 rolls", " MB", 0.1),
        ("objects", "Live Python objects, likewise", "", 0.1),
        ("listeners", "Listeners, likewise", "", 0),
        ("proxies", "Proxies, likewise", "", 0),
    ):
        figures = ", ".join(f"{round(stage[key], 1):g}{unit}" for stage in (early, late))
        target = f"within {growth:.0%}" if growth else "no growth"
        yield name, figures, target, late[key] <= early[key] * (1 + growth)
    page.context.close()


def _ratio(
    name: str, time: float, against: float, target: float, unit: str = "ms"
) -> tuple[str, str, str, bool]:
    ratio = time / against
    figures = f"{ratio:.2f} ({time:.0f} {unit}, {against:.0f} {unit})"
    return name, figures, f"{target:.2f}", round(ratio, 2) <= target


def _quick(name: str, time: float) -> tuple[str, str, str, bool]:
    return name, f"{time:.0f} ms", "100 ms", time <= 100


def _slowed(page: Page, script: str) -> Any:
    """Runs a script with the CPU slowed, and no longer, as the throttle keeps a core busy."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    result = page.evaluate(script)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return result


def _extremes() -> Iterator[str]:
    """Every number at its highest, except those that would forbid the check and so cost nothing."""
    for skill in SKILLS.values():
        values: dict[str, object] = {}
        for name, field in skill.fields.items():
            if isinstance(field, (*WHOLES, *AMOUNTS)) and name not in ("stun", "physical", "load"):
                values[name] = field.high
            elif isinstance(field, Switch):
                values[name] = True
        if skill.game == "sr3":
            values["jacks"] = "book"
        yield _with_effects(skill, values)
        easier: dict[str, dict[str, object]] = {
            "sr3/throw": {"weight": 100},
            "sr3/jump": {"distance": None},
            "sr3/fall": {"distance": 240},
        }
        if skill.key in easier:
            yield _with_effects(skill, {**values, **easier[skill.key]})


def _with_effects(skill: Skill, values: dict[str, object]) -> str:
    """As many effects as there can be, adding as many dice or cards as there can be."""
    field = skill.effects_field()
    assert field
    for total in range(MOST * 3, 0, -1):
        what = next(iter(field.changes))
        effects = tuple(Effect(f"Effect {n}", what, (total + n) // MOST) for n in range(MOST))
        if not skill({**values, field.name: effects}).mistake():
            break
    return write_link(skill, {**values, field.name: effects})


ALL = (
    first_visit,
    slow_first_visit,
    repeat_visit,
    taps,
    late,
    long_log,
    scenes,
    long_scene,
    large_scene,
    taking_back,
    words,
    combat,
    routes,
    chases,
    limits,
    memory,
)
