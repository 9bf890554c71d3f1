import pytest
from playwright.sync_api import expect

from athletics._games import SKILLS
from tools.build import MODULES
from tools.chromium import DESKTOP, wait_until_ready

AXE = (MODULES / "axe-core/axe.min.js").read_text("utf-8")
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
UNBROKEN_NAME = "Bartholomew".ljust(60, "W")  # Too wide for a phone in any font.
VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
# Returns a function that puts them back. Settings stays, as offline.js may write to it at any time.
TAKE_OUT_HIDDEN_VIEWS = """() => {
    const hidden = document.querySelectorAll(
        ":is([data-view], [data-panel])[hidden]:not(:has(#offline-state))");
    const swaps = [...hidden].map((node) => [node, new Comment()]);
    for (const [node, marker] of swaps) node.replaceWith(marker);
    return () => swaps.forEach(([node, marker]) => marker.replaceWith(node));
}"""
# An iPhone zooms in on a box whose text is under 16 px.
SMALL_CONTROLS = """() => [["input, select, textarea", 16], ["button, summary", 14]].flatMap(
    ([controls, least]) => [...document.querySelectorAll(controls)]
        .filter((node) => parseFloat(getComputedStyle(node).fontSize) < least)
        .map((node) => node.outerHTML))"""
OVERFLOWING = """() => ["200%", "100%"].flatMap((size) => {
    document.documentElement.style.fontSize = size;
    return [document.documentElement, ...document.querySelectorAll("dialog, ul, .scrolling")]
        .filter((node) => node.scrollWidth > node.clientWidth)
        .map((node) => `${node.localName} at ${size}`);
})"""


def tour(player, game):
    """Stops at every view and dialog of a game, with results showing."""
    player.add(UNBROKEN_NAME, game, **({"stun": 3} if game == "sr3" else {}))
    for key in (key for key in SKILLS if key.startswith(game)):
        query = "rank=3" if game == "towers" else ""
        if key == "sr3/fall":
            query = "distance=30"
        player.open(f"{key}?{query}").roll()
        player.main.locator("details:visible").evaluate_all("all => all.map((d) => d.open = true)")
        yield key
    player.open(f"{game}/jump?distance=x&nonsense=1")
    yield "mistakes"
    player.open("towers/climb?speed=30" if game == "towers" else "sr3/climb")
    for button in ("Enter real", "Share", "Bartholomew", "Whole party"):
        player.tap(button)
        expect(player.dialog).to_be_visible()
        yield button
        player.tap("Close")
    player.tap("Whole party")
    yield "forecast"
    player.tap("Start")
    player.roll()
    yield "scene"
    player.tap("Add someone")
    player.tap("A guard")
    player.field("Name").fill("Guard")
    player.tap("Add", exact=True)
    yield "party scene"
    player.tap("More for")
    yield "row"
    if game == "sr3":
        player.tap("Wound")
        yield "wound"
    player.open("players")
    yield "players"
    player.open("scene").tap("Start combat")
    yield "combat"
    player.tap("More for")
    yield "a row in combat"
    player.open("routes").tap("Example")
    player.sees("Weakest link")
    yield "route"
    player.tap("weakest link")
    yield "cell"
    for view in ("card", "log", "rules", "settings", "party"):
        player.open(view)
        player.main.locator("details:visible").evaluate_all("all => all.map((d) => d.open = true)")
        yield view
    player.tap("Edit")
    if game == "sr3":
        player.tap("Add an ability")
        yield "abilities"
        player.tap("Great Leap")
    player.tap("Add an effect")
    player.field("Name").fill(UNBROKEN_NAME)
    yield "effect"
    player.tap("Done")
    yield "editor"


def axe_violations(page):
    # Hidden views make axe five times slower, and only their ids can harm the one that is shown.
    found = page.evaluate(VIOLATIONS, ["duplicate-id-aria"])
    put_back = page.evaluate_handle(TAKE_OUT_HIDDEN_VIEWS)
    # Only the colours differ in the dark.
    for scheme, rules in (("light", WCAG), ("dark", ["color-contrast"])):
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate(VIOLATIONS, rules)
    put_back.evaluate("(putBack) => putBack()")
    return found


@pytest.mark.parametrize("game", ["sr3", "towers"])
def test_at_320_px_every_view_passes_axe_has_no_small_control_and_never_scrolls_sideways(
    player, game
):
    page = player.page
    page.set_viewport_size({"width": 320, "height": 740})
    player.open()
    page.evaluate(AXE)
    # A control that happens to be scrolled half under the dock would count as too small.
    page.locator(".dock").evaluate("dock => { dock.style.position = 'relative' }")
    found = []
    for stop in tour(player, game):
        page.wait_for_timeout(250)
        found += [(stop, "axe", violation) for violation in axe_violations(page)]
        found += [(stop, "small text", html) for html in page.evaluate(SMALL_CONTROLS)]
        found += [(stop, "scrolls sideways", name) for name in page.evaluate(OVERFLOWING)]
    assert found == [], "\n".join(map(str, found))


def test_the_gms_wide_screen_and_the_players_window_pass_axe(player):
    page = player.page
    page.set_viewport_size(DESKTOP["viewport"])
    player.add("Bob", stun=3).add("Ann").open("sr3/fall").enter("0", "0")
    page.evaluate(AXE)
    player.open("party").tap("Bob Bod")
    found = axe_violations(page)
    player.open("sr3/climb").sees("The party", "is not applied")
    found += axe_violations(page)
    player.tap("Whole party")
    player.tap("Start")
    with page.expect_popup() as popup:
        player.tap("Show the players")
    window = popup.value
    wait_until_ready(window)
    player.on_row("Ann", "2 successes")
    expect(window.locator("#players-view")).to_contain_text("2 m of 5 m")
    expect(window.locator(":is(a, button, input, select):visible")).to_have_count(0)
    window.evaluate(AXE)
    assert found + axe_violations(window) == []


def test_the_tours_use_of_axe_finds_faults_and_leaves_the_page_whole(player):
    page = player.open("sr3/climb").page
    page.evaluate(AXE)
    player.form.evaluate(
        """(form) => {
            form.insertAdjacentHTML("afterbegin", "<button></button><p>Faint</p>");
            form.querySelector("p").style.opacity = 0.1;
        }"""
    )
    forms = page.locator("form").count()
    rules = {violation.partition(":")[0] for violation in axe_violations(page)}
    assert rules >= {"button-name", "color-contrast"}
    assert page.locator("form").count() == forms


def test_a_check_and_what_follows_work_by_keyboard(player):
    keys = player.open("sr3/climb").page.keyboard

    def tab_to(text):
        for _ in range(80):
            keys.press("Tab")
            name = "(document.activeElement.labels?.[0] ?? document.activeElement).textContent"
            if player.page.evaluate(name).startswith(text):
                return
        raise AssertionError(f"Tab never reaches {text}")

    tab_to("Fall")
    keys.press("Enter")
    tab_to("Distance fallen")
    keys.press("ArrowDown")
    keys.press("Control+Enter")
    expect(player.result).to_contain_text("against TN 9")
    tab_to("Apply")
    keys.press("Space")
    tab_to("Undo")
    tab_to("Enter real dice")
    keys.press("Enter")
    expect(player.dialog).to_be_visible()
    keys.press("Escape")
    expect(player.button("Enter real dice")).to_be_focused()


def test_the_live_region_changes_once_for_each_result(player):
    player.open("sr3/carry?load=20&turns=5")
    player.result.evaluate(
        """(region) => {
            window.heard = 0;
            new MutationObserver(() => heard++).observe(region, { childList: true, subtree: true });
        }"""
    )
    player.roll()
    player.roll()
    player.tap("Apply 3 Stun")
    player.copied("Copy")
    assert player.page.evaluate("heard") == 2


def test_controls_keep_clear_of_a_notch_at_the_side(player):
    player.page.set_viewport_size({"width": 740, "height": 360})
    insets = {"left": 47, "right": 47}
    player.page.context.new_cdp_session(player.page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    player.open("sr3/climb").tap("Enter real")
    edges = player.page.locator(":is(a, button, input, select):visible").evaluate_all(
        "all => all.map((node) => node.getBoundingClientRect()).flatMap((r) => [r.left, r.right])"
    )
    assert min(edges) >= 47 and max(edges) <= 740 - 47
