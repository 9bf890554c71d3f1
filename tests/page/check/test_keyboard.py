"""A check in words, and playing by chat with the keys."""

import pytest

from page.app.form import Edit
from page.app.requests import Focus
from page.check.clipboard import named_in
from page.keyboard import keys, words
from page.rules.view import filter_rules
from page.shell.keys import action_for
from tests.page.scene.test_party_scenes import party, start
from tests.page.tab import Tab


def say(tab, text):
    """Types it key by key, and returns each message that showed on the way."""
    messages = []
    for end in range(1, len(text) + 1):
        tab.do(words.type_words(Edit("text", text[:end], typing=True)), tap=False)
        messages += tab.forms["words"].mistakes.values()
    return messages


def check(tab, text):
    assert say(tab.do(words.open_box()), text) == []
    return tab.do(words.confirm())


def paste(tab, text, row=""):
    """Returns the elements that are given the focus, in turn."""
    tab.model.tap(keys.paste(text, row))
    focused = [each.element for each in tab.model.requests if isinstance(each, Focus)]
    tab.draw()
    return focused


def by_chat(tab, bot="A MUSH"):
    return tab.open("settings").tap("Play by chat", bot)


@pytest.mark.parametrize(
    "text",
    [
        "climb brick 6m wet +2",
        "Tin Lantern fall from 3 storeys armor 4 combat pool 2",
        "tin climbing up a tree, with gear, 20 ft",
        'other what="Stay on top" tn 6',
        "towers contest rival's flip modifier -1 not started",
        "sr3/climb?height=3",
    ],
)
def test_no_good_line_shows_a_mistake_on_the_way(text):
    tab = Tab().open("character?id=t&game=sr3&name=Tin Lantern").tap("Add")
    assert say(tab, text) == [] and tab.model.view == "check"


def test_the_form_follows_the_words_and_escape_puts_it_back():
    tab = party(Bob={"athletics": 6}, Ann={}).open("sr3/climb").fill("gel", 1).open("log")
    before = len(tab.entries)
    say(tab, "bob climb brick 6m wet str 9")
    assert tab.text("answer").startswith("TN 14") and "6 dice" in tab.text("roll")
    assert "Your words set Strength 9" in tab.text("link-notice")
    tab.do(words.cancel())
    assert (tab.model.view, tab.model.character.name, len(tab.entries)) == ("log", "Ann", before)
    assert tab.pick("sr3/climb").address == "sr3/climb?gel=1"


def test_a_finished_word_that_is_unknown_is_named_and_enter_rolls_nothing():
    tab = Tab()
    assert say(tab, "climb brikc") == [] and "brick" in say(tab, "climb brikc ")[0]
    say(tab, "climb 6m bri")
    assert tab.do(words.confirm()).entries == [] and "bri" in tab.forms["words"].mistakes["text"]


def test_enter_is_the_main_button():
    tab = check(Tab(), "towers jump 12")
    assert tab.entries[-1].link.startswith("towers/jump?distance=12")
    assert tab.forms["words"].texts == {"text": ""} and tab.marks["words", "data-open"] is None
    assert check(tab, "climb").entries[-1].link.startswith("towers/climb")
    assert check(tab.set("own_dice", "1"), "climb").model.dialog.title == "Your cards"


def test_names_pick_the_character_and_their_game():
    tab = Tab()
    for n, (name, game) in enumerate(
        [("Run", "sr3"), ("Émile", "towers"), ("Ganger 1", "sr3"), ("Ganger 2", "sr3")]
    ):
        tab.open(f"character?id=c{n}&game={game}&name={name}").tap("Add")
    assert check(tab, "run").entries[-1].account.who == "Ganger 2"
    assert check(tab, "run run").entries[-1].account.who == "Run"
    assert check(tab, "ganger 1 fall 2").entries[-1].account.who == "Ganger 1"
    assert check(tab, "emile swim").entries[-1].link.startswith("towers/swim")
    assert '"Ganger 1" or "Ganger 2"' in say(tab, "ganger climb ")[-1]
    assert "not a Shadowrun character" in say(tab, "emile sr3 climb ")[-1]


def test_editing_the_form_ends_the_words():
    tab = Tab()
    say(tab, "climb brick")
    tab.fill("height", 9).do(words.cancel())
    assert tab.address == "sr3/climb?surface=flat&height=9"


def test_a_fall_by_chat_takes_two_pastes():
    tab = check(by_chat(party(Ann={})), "fall 12")
    assert (tab.copied, tab.text("roll")) == ("+roll 3/12", "Roll in chat 3 dice vs TN 12")
    assert tab.has("Let Foothold roll") and tab.has("Enter real dice")
    assert paste(tab, "Ann rolls 3 dice: 1 2 3") == ["dialog-copy"]
    assert tab.tap("Copy the roll").copied == "+roll 3/6"
    assert paste(tab, "Ann rolls 3 dice: 7 2 3") == ["copy-result"] and tab.outcome


def test_a_line_that_was_copied_or_used_is_refused_even_after_a_reload():
    tab = by_chat(party(Ann={})).open("sr3/run")
    paste(tab, "Ann rolled 5 4 1")
    line, count = tab.tap("Copy").copied, len(tab.entries)
    for old in (line, "Ann rolled  5 4 1"):
        tab.reload().open("sr3/swim").copied = old
        assert "nothing new" in tab.tap("Paste the answer").text("dialog-note")
        paste(tab, old)
        assert len(tab.entries) == count
    assert len(tab.say("Ann rolled 5 4 1").entries) == count + 1


@pytest.mark.parametrize("link", ["sr3/lift?weight=1", "sr3/climb?height=x"])
def test_a_paste_resolves_nothing_that_has_no_test(link):
    paste(tab := Tab(link=link), "5 4 1")
    assert tab.entries == [] and "No test is waiting" in tab.text("toast")


def test_a_paste_can_answer_a_check_that_the_gm_waives():
    tab = by_chat(party(Ann={})).open("sr3/jump?distance=9").roll()
    paste(tab, "9 2 1")
    assert tab.copied == "+roll 3/9" and "Waived" in tab.text("result")


def test_a_bot_gets_one_of_a_party_at_a_time():
    tab = start(by_chat(party(Bob={}, Ann={}), "Avrae"), "sr3/run")
    assert tab.roll().copied == "!r 3d6e6 run for Ann vs TN 4"
    assert "copy-next" in paste(tab, "3d6e6 (5, 4, 1)") and "2 successes" in tab.row_text("Ann")
    assert tab.tap("Copy the roll").copied == "!r 3d6e6 run for Bob vs TN 4"


def test_a_mush_gets_them_all_and_a_line_goes_to_whoever_it_names():
    tab = start(by_chat(party(Cy={}, Bob={}, Ann={})), "sr3/run")
    assert tab.roll().copied == "\n".join(["+roll 3/4"] * 3)
    paste(tab, "Bob rolled 5 4 1")
    paste(tab, "5 1 1", "Cy")
    assert "2 successes" in tab.row_text("Bob") and "1 success" in tab.row_text("Cy")
    paste(tab, "4 4 4")
    paste(tab, "5 5 1")  # All three are up again, and it names no one.
    assert tab.model.dialog.title == "Ann's dice" and "3 successes" in tab.row_text("Ann")


def test_copy_names_what_makes_the_numbers_differ():
    tab = party(Ann={"freefall": 2, "effects": "Dizzy:tn:2"}).open("sr3/fall?distance=12")
    line = tab.tap("one more die").enter("0 / 0").tap("Copy").copied
    assert "1 die bought with Karma, Freefall 2 (" in line and "Dizzy (+2 TN)" in line
    line = Tab(link="towers/jump").enter("Q").tap("Copy").copied
    assert "Assumed: A jack is 11" in line and "deck" not in line


def test_single_keys_can_be_switched_off():
    tab = Tab()
    assert action_for(tab.model, "/", in_a_box=None) == words.open_box()
    assert action_for(tab.model, "/", in_a_box="sr3-climb-height") is None
    assert "Ctrl+V" in tab.do(action_for(tab.model, "?", in_a_box=None)).text("dialog-body")
    tab.do(keys.use_single_keys(False)).tap("Close").reload()
    assert action_for(tab.model, "/", in_a_box=None) is None
    assert action_for(tab.model, "Enter", in_a_box="words-text") == words.confirm()
    assert tab.open("settings").do(keys.show_keys()).model.dialog.title == "Keys"


def test_the_rules_are_found_by_the_same_words():
    assert "Escape" in Tab(link="rules").do(filter_rules("cuffs")).text("rulebooks")


def test_a_party_falls_by_chat_in_any_order():
    tab = start(by_chat(party(Bob={}, Ann={})), "sr3/fall?distance=12")
    assert paste(tab, "Ann rolled 1 2 3")[-1] == "copy-next" and not tab.model.dialog
    paste(tab, "Bob rolled 13 5 2")
    assert tab.tap("Copy the rolls").copied == "+roll 3/6\n+roll 3/5"
    paste(tab, "Bob rolled 5 5 1")
    paste(tab, "Ann rolled 2 2 1")
    assert [tab.numbers(who)["physical"] for who in ("Ann", "Bob")] == [6, 3]
    assert tab.tap("Copy the result").copied.startswith("Ann: Fall")


@pytest.mark.parametrize("in_a_scene", [False, True])
def test_a_line_that_names_someone_else_is_refused(in_a_scene):
    tab = by_chat(party(Bob={}, Ann={}), "Avrae").open("sr3/climb?height=1")
    if in_a_scene:
        paste(start(tab, "sr3/climb?height=1"), "Bob rolled 5 5 5")
    count = len(tab.entries)
    paste(tab, "Bob rolled 5 4 1")
    assert "names Bob, and this roll is Ann's" in tab.text("dialog-note")
    assert len(tab.entries) == count < len(tab.say("Bob rolled 5 4 1").entries)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("tin rolled 5", ["Tin Lantern"]),
        ("Ann Lee: 5", ["Ann Lee"]),
        ("@Ann 5", ["Ann"]),
        ("Ganger 2 [5]", ["Ganger 2"]),
        ("Ganger [5]", ["Ganger 1", "Ganger 2"]),
        ("Anna 5", []),
    ],
)
def test_the_names_in_a_line(line, named):
    assert named_in(line, ["Ann", "Ann Lee", "Tin Lantern", "Ganger 1", "Ganger 2"]) == named


def test_our_own_result_is_refused_when_the_chat_echoes_it():
    tab = by_chat(party(Ann={})).open("sr3/run").enter("5 4 1")
    paste(tab.tap("Copy").open("sr3/swim"), f'You say, "{tab.copied}"')
    assert "nothing new" in tab.text("dialog-note")


@pytest.mark.parametrize("text", ["bob jump 2", "towers jump 3"])
def test_escape_goes_back_to_a_scene_or_to_an_obstacle_that_is_being_edited(text):
    tab = party(Bob={}, Ann={}).open("party").tap("Start combat")
    scene = tab.scene.id
    say(tab, text)
    assert tab.do(action_for(tab.model, "Escape", in_a_box=None)).scene.id == scene
    assert action_for(tab.model, "Escape", in_a_box=None) is None
    tab.tap("End combat").open("route?name=W&step=sr3/climb").tap("Save", "1.", "Edit it")
    say(tab, text)
    assert tab.do(words.cancel()).has("Save the obstacle") and tab.model.character.name == "Ann"


def test_in_a_fight_words_begin_an_activity_and_enter_never_moves_the_clock():
    tab = by_chat(party(Bob={}, Ann={})).open("party").tap("Start combat")
    tab.tap("Add someone", "A guard").fill("name", "Guard").tap("Add")
    say(tab, "guard climb tree 6m")
    tab.model.tap(words.confirm())
    assert Focus("roll") not in tab.model.requests
    assert tab.draw().copied == "+roll 3/9"
    assert paste(tab, "Guard rolled 9 9 2") == ["scene-head", "copy-next"]
    assert "Up 2 m" in tab.tap("Copy the result").copied


def test_enter_does_what_the_main_button_shows():
    tab = by_chat(party(Bob={"athletics": 6}, Ann={}))
    say(tab, "climb brick")
    assert tab.tap("Bob").do(words.confirm()).copied == "+roll 6/12"
    say(tab, "climb tree")
    assert tab.tap("one more die").do(words.confirm()).copied == "+roll 7/9"


def test_a_blank_paste_does_nothing():
    tab = by_chat(party(Ann={})).open("sr3/fall?distance=5")
    paste(tab, " \n")
    assert not tab.model.dialog and "waiting" not in tab.text("toast")


def test_a_guard_who_is_not_in_combat_cannot_be_named():
    tab = party(Ann={}).open("route?name=Job&step=sr3%2Frun%3Fpursuer%3DRex").tap("Play")
    assert "Rex" in say(tab, "Rex climb ")[-1]


def test_a_link_to_a_form_not_yet_seen_opens_while_words_are_being_typed():
    tab = Tab(link="party").do(words.open_box())
    say(tab, "climb 6m")
    assert tab.open("towers/jump").model.skill.key == "towers/jump"
