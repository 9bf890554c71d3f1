"""Each kind of scene, to its good end and its bad one, with a reload in the middle."""

import pytest
from playwright.sync_api import expect

# A step is real dice or cards, or a button's name after ">".
SCENES = {
    "sr3/climb?surface=easy&height=3": (
        "5 5 1",
        (["5 1 1"], "At the top", {}),
        (["1 1 1", "1 1 2 / 1 1 2"], "Fell 2 m. Light wound", {"physical": "1"}),
    ),
    "sr3/run": ("4 4 1", ([">Skip to the end"], "All the way there", {}), None),
    "sr3/swim": ("4 4 1", ([">Skip to the end"], "Across", {}), None),
    "sr3/carry": (
        ">Skip to the fatigue",
        ([">Drop the load"], "Drops the load", {"stun": "1", "load": None}),
        ([">Carry it one more turn", ">Skip to the collapse"], "Collapses", {"stun": "10"}),
    ),
    "sr3/breath": (
        "4 1 1",
        ([">Skip to", ">Take the next box", ">Surface"], "Breathing again", {"stun": "1"}),
        ([">Skip to"] * 3, "Drowned", {"stun": "10", "physical": "14"}),
    ),
    "sr3/escape?restraint=handcuffs": (
        "1 2 3",
        (["7 8 1"], "Free after 45 min", {}),
        ([">Give up"], "Gives up", {}),
    ),
    "towers/climb": ("K", (["Q"], "At the top", {}), (["2"], "Falls 30 ft", {})),
    "towers/swim": (
        "K",
        (["2", "9", ">An hour passes", "K"], "Across", {}),
        (["2", "6"], "Drowning: the GM decides", {}),
    ),
    "towers/run?distance=2mi": (
        "K",
        (["10", "K"], "All the way there", {}),
        (["2"], "Exhausted", {}),
    ),
}


def take(player, step):
    player.tap(step[1:]) if step.startswith(">") else player.enter(step)


@pytest.mark.parametrize("link", SCENES)
def test_a_scene_plays_to_each_end(player, link):
    first, good, bad = SCENES[link]
    game = link.partition("/")[0]
    stats = {"load": "20"} if game == "sr3" else {"speed": "60"}
    player.add("Kit", game, **stats).open(link).tap("Play it out")
    player.tap("Start")
    take(player, first)
    state = player.page.locator("#scene-state")
    halfway, character = player.form.inner_text(), player.character("Kit")
    player.reload()
    assert player.form.inner_text() == halfway

    for stage, ending in (("good", good), ("bad", bad)):
        if not ending:  # A run or a swim cannot go wrong, only be given up.
            player.tap("Abandon")
            assert not player.storage("scene:")
            continue
        steps, words, changes = ending
        for step in steps:
            take(player, step)
        expect(state).to_contain_text(words)
        expect(state).to_have_attribute("data-stage", stage)
        assert player.character("Kit") == {k: v for k, v in (stats | changes).items() if v}
        for _ in steps:
            player.tap("Undo step")
        assert player.character("Kit") == character
    assert len(player.storage("log:")) == 1 + len(good[0]) + len(bad[0] if bad else [])


def test_a_forecast_follows_what_the_scene_asks_for(player):
    player.open("towers/climb").tap("Play it out")
    player.tap("Start")
    player.sees("This scene needs the Speed")
    player.field("Speed").fill("80")
    chart = player.dialog.get_by_role("img", name="Chance of being across")
    assert " 1: 38%; 2: 50%;" in chart.get_attribute("aria-label")
    player.sees("Ends in a fall", "44%")


def test_karma_saves_a_climber_who_was_about_to_fall(player):
    player.open("sr3/climb?mode=down").tap("Play it out")
    player.tap("Start")
    player.enter("1 1 1")
    player.reload()
    expect(player.roll_button).to_have_text("Roll the fall")
    player.tap("Avert the disaster")
    expect(player.roll_button).to_have_text("Roll to climb")


def test_a_scene_started_over_another_can_be_undone(player):
    player.open("sr3/climb").tap("Play it out")
    player.tap("Start")
    player.enter("9 2 2")
    player.open("sr3/escape").tap("Play it out")
    player.sees("Starting ends the scene in progress")
    player.tap("Start")
    player.tap("Undo", exact=True)
    player.sees("1 m of 5 m")


def test_a_friend_can_save_a_sinking_swimmer(player):
    player.add("Ash", "towers", aspect=20).add("Kit", "towers", speed=30).open("towers/swim")
    player.tap("Play it out")
    player.tap("Start")
    player.enter("2")
    player.tap("A friend flips to help")
    player.tap("Ash")
    player.sees("Back at the surface", "0 ft of 60 ft")
