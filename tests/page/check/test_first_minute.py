"""A new player's form, and what the page leaves out so that it stays plain."""

from datetime import date, timedelta

import pytest

from page.log.actions import filter_log, go_to_day
from page.rules.view import filter_rules
from page.scene.picture import initials
from tests.athletics.importers.test_importers import NSRCG, NULLSHEEN
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import party
from tests.page.tab import Tab


def asks(tab):
    return tab.marks[f"{tab.form.draft.form.id}-stats", "data-sample"] is not None


def test_the_wet_brick_wall():
    tab = Tab()
    assert asks(tab) and tab.text("answer").startswith("Sample")
    for name, value in {"quickness": 5, "strength": 4, "athletics": 4, "climbing": 6}.items():
        tab.fill(name, value)
    tab.tap("Light").fill("surface", "flat").fill("height", 2, "storeys").fill("slippery", 1)
    assert tab.text("answer").startswith("TN 15") and "6 dice" in tab.text("roll")
    assert asks(tab) and "Height 2 storeys" in tab.roll().entries[-1].account.situation
    assert asks(tab.pick("sr3/fall"))  # Its Body is still the sample's.
    assert not asks(tab.pick("sr3/climb")) and not asks(tab.reload().pick("sr3/jump"))


def test_a_samples_result_says_whose_it_is():
    tab = Tab().roll()
    assert "Wren sample" in tab.text("result") and asks(tab)
    assert not asks(tab.add("Ann").open("sr3/climb"))


def test_a_level_of_wound_is_set_and_cleared_with_a_tap():
    tab = party(Ann={"physical": 4}).open("sr3/climb")
    assert tab.tap("Serious Stun").numbers("Ann") == {"stun": 6, "physical": 4}
    assert tab.tap("Moderate Physical").numbers("Ann") == {"stun": 6}


def test_the_glance_counts_the_rolls_and_an_escape_gives_its_time():
    tab = party(Bob={}, Ann={"athletics": 6}).open("sr3/climb?height=4&surface=flat")
    assert tab.text("glance") == "41% a roll ~8 rolls to the top"
    setup = (
        tab.open("sr3/escape?restraint=handcuffs&modifier=-2")
        .tap("Whole party")
        .text("dialog-body")
    )
    assert "usually" in setup and "to get past" not in setup


@pytest.mark.parametrize(("skill", "easier"), [("sr3/climb", "TN −1"), ("towers/jump", "Shift +1")])
def test_the_nudges_say_what_they_change(skill, easier):
    assert Tab(link=skill).has(f"{easier}: Easier")


def falls(count):
    tab = party(Ann={}).open("sr3/fall?distance=4")
    for _ in range(count):
        tab.enter("0 / 0")
    return tab


def test_several_unapplied_injuries_are_one_line():
    tab = falls(5).pick("sr3/climb")
    assert tab.regions["sr3-climb-due"].count("notice") == 1
    assert tab.text("sr3-climb-due").startswith("5 injuries not applied")
    assert (
        tab.tap("Dismiss all").text("sr3-climb-due") == "" == tab.numbers("Ann").get("physical", "")
    )


def test_applying_an_earlier_injury_leaves_the_open_result():
    tab = falls(1).pick("sr3/climb").enter("1")
    result = tab.text("result")
    assert tab.tap("Apply").text("result") == result and tab.numbers("Ann")["physical"]


def test_the_way_back_to_a_scene_shows_only_for_those_in_it():
    tab = party(Bob={}, Ann={}).open("sr3/breath").tap("Whole party", "Only", "Start")
    assert "Back to the breath" in tab.pick("sr3/climb").text("resume")
    assert tab.tap("Bob").text("resume") == ""


def test_advice_that_gains_under_three_points_is_dropped():
    assert "What would help" in Tab(link="sr3/other?target=9").text("advice")
    assert "What would help" not in Tab(link="sr3/other?target=18").text("advice")


def test_undo_calls_another_test_a_test():
    assert Tab(link="sr3/other").roll().has("Undo Wren's test")


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("fall", "Fall"),
        ("rule of six", "Tests and wounds"),
        ("armour", "Fall"),
        ("climbing table", "Climb"),
    ],
)
def test_a_search_of_the_rules_finds_the_topic_first(words, first):
    tab = Tab(link="rules").do(filter_rules(words))
    assert tab.text("rulebooks").replace(" ", "").startswith(f"Shadowrun{first}".replace(" ", ""))


def test_a_form_links_to_its_topic_with_the_tables_first():
    tab = Tab(link="sr3/escape")
    assert 'href="#rules?sr3/escape"' in tab.regions["tools"]
    text = tab.open("rules").do(filter_rules("swim")).open("rules?sr3/escape").text("rulebooks")
    assert text.index("Handcuffs") < text.index("The base time") < text.index("Swim")


def test_the_log_goes_to_a_date_and_says_when_nothing_matches():
    tab, today = Tab().roll().open("log"), date.today()
    assert len(tab.do(go_to_day(str(today))).articles()) == 1
    assert "No entry matches" in tab.do(go_to_day(str(today - timedelta(1)))).text()
    assert len(tab.do(go_to_day("")).articles()) == 1


def test_the_log_keeps_its_length_after_repeat_and_back():
    tab = Tab()
    for _ in range(25):
        tab.roll()
    tab.open("log").tap("Show older", "Repeat")
    assert len(tab.back().articles()) == 25
    assert len(tab.tap("Repeat").open("log").articles()) == 20


def test_the_log_tells_namesakes_apart():
    tab = Tab().add("Ann").open("character?id=b&game=sr3&name=Ann").tap("Add as a new")
    text = tab.open("sr3/climb").roll().open("log").do(filter_log("b")).text()
    assert "Ann 1" in text and "Ann 2 · Climb" in text and "Ann 1 ·" not in text


def pasted(link):
    return Tab(link="party").tap("Paste link").fill("link", link).tap("Open")


@pytest.mark.parametrize("start", ["", "https://example.org/foothold/#"])
@pytest.mark.parametrize("gap", [" ", "\r\n  "])
def test_a_wrapped_link_opens(start, gap):
    tab = pasted(f"{start}sr3/fall?distance=1{gap}2&bo{gap}dy=7")
    assert (tab.shown("distance"), tab.shown("body")) == ("12 m", "7")


def test_the_spaces_of_a_link_that_was_typed_by_hand_stay():
    assert pasted("https://example.org/#sr3/other?what=Stay on").shown("what") == "Stay on"
    assert pasted("sr3/climb?surface=fl at").shown("surface") == "flat"
    assert pasted("https://example.org/#sr3/fall?distance=1 1/2").shown("distance") == "1.5 m"


def test_a_characters_link_is_refused_wherever_it_is_cut():
    tab = party(Ann={"strength": 12, "effects": "Gel:tn:2"}).open("party")
    link = tab.tap("Send as a link", "Copy this link").copied.partition("#")[2]
    for end in range(len("character"), len(link)):
        assert "It was cut short" in Tab(link=link[:end]).text("link-notice"), link[:end]


def test_a_link_offers_to_update_someone_of_that_name():
    tab = party(Ann={"effects": "Gel:tn:2", "stun": 4}).open(
        "character?id=hers&game=sr3&name=ann&body=6"
    )
    assert tab.model.dialog.title == "Update ann?" and tab.has("Add as a new character")
    assert tab.tap("Update").names() == ["ann"] and {*tab.numbers("Ann")} == {
        "body",
        "effects",
        "stun",
    }


@pytest.mark.parametrize(("steps", "says"), [(2, False), (20, True)])
def test_a_long_routes_link_suggests_the_file(steps, says):
    tab = Tab(link=route(*[f"sr3/climb?height=12&title={'Wall' * 19}"] * steps)).tap("Share")
    assert ("Discord" in tab.text("dialog-body")) is says and tab.has("Copy this link")


def test_a_half_typed_character_outlasts_a_reload():
    tab = Tab(link="party").tap("Add a character").fill("name", "Zed").fill("body", "lots")
    tab.fill("load", 20, "lb").tap("Add an ability", "Freefall", "Add an ability").reload()
    shown = tab.forms["dialog-form"].texts
    names = ("name", "body", "freefall", "load", "load.unit")
    assert [shown[name] for name in names] == ["Zed", "lots", "1", "20", "lb"]
    assert tab.fill("body", 5).tap("Save").names() == ["Zed"] and not tab.reload().model.dialog


def test_a_half_made_edit_does_too_and_a_cancelled_one_does_not():
    tab = party(Ann={}).open("party").tap("Edit").fill("body", 5).reload()
    assert tab.tap("Save").numbers("Ann") == {"body": 5}
    assert not tab.tap("Edit").fill("body", 6).tap("Cancel").reload().model.dialog


def test_so_does_an_edit_of_the_sample():
    tab = Tab(link="party").tap("Edit").fill("body", 5).reload()
    assert tab.model.dialog.title == "Edit Wren" and tab.tap("Save").names() == ["Wren"]


def test_full_width_numbers_are_read():
    tab = Tab().fill("height", "３．５").fill("modifier", "－２")  # noqa: RUF001
    assert "height=3.5" in tab.address and "modifier=-2" in tab.address
    assert "5 3 1" in tab.enter("５、３、１").entries[-1].brief()  # noqa: RUF001
    assert "height=4/3" in tab.fill("height", "1⅓").address.replace("%2F", "/")
    assert "height" in tab.fill("height", "5²").form.draft.form.mistakes


def test_names_are_in_the_order_that_people_expect():
    tab = Tab()
    for n, name in enumerate(("Ganger 10", "Ganger 2", "Zed", "Émile")):
        tab.open(f"character?id=c{n}&game=sr3&name={name}").tap("Add")
    assert tab.names() == ["Émile", "Ganger 2", "Ganger 10", "Zed"]


@pytest.mark.parametrize(
    ("name", "badge"),
    [
        ("🇯🇵 Kenji", "Ke"),
        ("🧗\u200d♀️Ana Lu", "AL"),
        ("🇯🇵🇺🇸", "🇯🇵"),
        ("👩🏽\u200d🚒!", "👩🏽\u200d🚒"),
    ],
)
def test_a_badge_never_has_half_a_symbol(name, badge):
    assert initials(name) == badge


@pytest.mark.parametrize("file", [NSRCG, NULLSHEEN], ids=["sr3", "json"])
def test_restore_sends_a_character_file_to_import(file):
    assert "Import it in the Party view" in Tab(link="settings").offer(file).text()
