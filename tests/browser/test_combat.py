"""A fight on a phone, and a crowded scene on a TV."""

from playwright.sync_api import expect

from tests.browser.test_scenes import start


def begin(player, who, skill, **inputs):
    player.on_row(who, "More for")
    player.tap(skill, exact=True)
    for label, value in inputs.items():
        player.field(label.replace("_", " ")).fill(str(value))
    player.tap("Begin")


def test_the_worked_fight(player):
    player.add("Brick", strength=4, load=50).add("Moth").add("Dace").add("Kestrel", passes=2)
    player.tap("Start combat")
    clock = player.page.locator("#clock")
    begin(player, "Kestrel", "Rappel", Height=90)
    player.on_row("Kestrel", "Down 20 m")
    begin(player, "Dace", "Breath")
    player.on_row("Dace", "1 success")
    begin(player, "Moth", "Fall", Distance_fallen=90)
    expect(player.row("Moth")).to_contain_text("50 m up")

    player.tap("Next pass")
    player.on_row("Kestrel", "More for", "Other")
    expect(player.roll_button).to_contain_text("vs TN 8")
    player.roll()
    player.tab("Check")
    player.on_row("Kestrel", "Down 20 m")
    expect(player.row("Kestrel")).to_contain_text("50 m up")

    player.tap("Next pass")
    player.reload()
    expect(clock).to_have_text("Turn 2, pass 1")
    expect(player.row("Dace")).to_contain_text("45 s")
    expect(player.row("Moth")).to_contain_text("45D")
    player.tap("Roll Moth's fall")
    player.on_row("Kestrel", "More for", "Falls")
    expect(player.row("Kestrel")).to_contain_text("10 m up")
    player.tap("Next pass")
    expect(player.row("Kestrel")).to_contain_text("25D")
    player.tap("Roll Kestrel's fall")

    for turn in (*range(4, 12), *range(17, 27)):  # Brick's load, and then Dace's breath.
        player.tap("Until something happens")
        expect(clock).to_have_text(f"Turn {turn}, pass 1")
    assert player.character("Dace") == {"stun": 10}


def test_five_who_each_have_a_test_to_roll_fit_a_phone_with_the_clock_and_next_pass(player):
    doing = {"Ann": "Climb", "Bob": "Run", "Cy": "Swim", "Dee": "Escape", "Eve": "Breath"}
    for name in doing:
        player.add(name)
    player.tap("Start combat")
    for name, skill in doing.items():
        begin(player, name, skill)
    player.page.wait_for_timeout(300)
    last, dock = player.row("Eve").bounding_box(), player.page.locator(".dock").bounding_box()
    assert last["y"] + last["height"] <= dock["y"]
    expect(player.page.locator("#clock")).to_be_in_viewport(ratio=1)
    expect(player.button("Next pass")).to_be_in_viewport(ratio=1)


def test_twelve_fit_the_players_window_with_the_guard_behind_the_line(player):
    for n in range(11):
        player.add(f"Runner{n}", stun=n % 3)
    start(player, "sr3/run")
    for button in ("Add someone", "A guard"):
        player.tap(button)
    player.field("Name").fill("Guard")
    player.dialog.get_by_label("Pursuer", exact=True).check()
    player.tap("Add", exact=True)
    player.page.set_viewport_size({"width": 1920, "height": 1080})
    player.open("players")
    expect(player.page.locator(".seats > li")).to_have_count(12)
    assert player.page.evaluate("document.documentElement.scrollHeight") <= 1080
    figures = player.page.locator("#players-view .figure")
    assert figures.last.bounding_box()["x"] < figures.first.bounding_box()["x"] - 50
