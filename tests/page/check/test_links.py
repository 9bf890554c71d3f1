"""Links in the page: what they override, what they save, and what chat apps do to them."""

from fractions import Fraction
from urllib.parse import parse_qs

import pytest

import athletics
from page.shell import navigation
from tests.page.tab import ADDRESS, Tab


@pytest.mark.parametrize("deleted", [False, True])
def test_a_link_for_another_game_is_another_character(deleted):
    tab = Tab().add("Ann").wound().open("party")
    if deleted:
        tab.tap("Delete", "Delete")
    link = "character?id=Ann&game=towers&name=Ann"
    tab.open(link).tap("Add").pick("").reload().open(f"{link}&rank=4").tap("Update")
    (other,) = tab.campaign.party.members("towers")
    assert (other.particulars, tab.numbers("Ann")) == ({"rank": 4}, {"physical": 3})


def test_back_does_not_give_a_links_stats_to_someone_else():
    tab = Tab().add("Bob", body=4).add("Ann").open("sr3/fall?body=9").open("party")
    assert tab.back().reload().shown("body") == "9"
    assert tab.open("party").tap("Bob").back().shown("body") == "4"


def test_a_links_stats_do_not_pass_on_when_another_tab_deletes_the_character():
    tab = Tab().add("Bob").add("Ann").open("sr3/fall?body=9")
    roll = tab.find("Roll")
    Tab(tab.storage, "party").tap("Delete", "Delete")
    assert (tab.do(roll).outcome, tab.shown("body")) == (None, "3")


def test_a_links_stats_and_its_house_rules_are_saved_separately():
    tab = Tab().add("Ann").open("sr3/fall?body=5&zero_power=unhurt").tap("Save to Ann")
    rules = tab.campaign.preferences.house_rules
    assert (tab.numbers("Ann"), rules("sr3")["zero_power"]) == ({"body": 5}, "resist")
    tab.tap("Save house rules")
    assert (rules("sr3")["zero_power"], tab.address) == ("unhurt", "sr3/fall")


def test_looking_at_a_link_saves_nothing():
    tab = Tab().pick("sr3/climb").fill("height", 12).fill("surface", "sheer")
    saved = dict(tab.storage.texts)
    assert tab.open("sr3/climb?height=3&body=5").shown("height") == "3 m"
    assert tab.open("towers/jump?distance=4").storage.texts == saved
    assert tab.pick("sr3/climb").address == "sr3/climb?surface=sheer&height=12"


def test_a_link_that_is_rolled_is_remembered():
    tab = Tab(link="sr3/climb?height=3").roll()
    assert Tab(tab.storage).address == "sr3/climb?height=3"


def test_overrides_show_survive_a_reload_and_can_be_dropped():
    tab = Tab().add("Ann", athletics=5).open("sr3/climb?athletics=2&failed_climb=base_rate")
    assert "Athletics 2, A failed climb Base rate" in tab.text("link-notice")
    assert tab.reload().text("roll") == "Roll 2 dice vs TN 9"
    assert tab.tap("Drop these").text("roll") == "Roll 5 dice vs TN 9"


def test_a_button_for_a_form_that_has_gone_does_nothing():
    tab = Tab().pick("sr3/fall").pick("sr3/climb")
    buttons = [tab.find(name) for name in ("Whole party", "Roll", "Share", "Use climbing gear")]
    tab.back()
    for late in buttons:
        tab.do(late)
        assert (tab.model.dialog, tab.model.message, tab.entries) == (None, None, [])


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("sr3/clmb", 'Did you mean "sr3/climb"?'),
        ("sr3/climb?surface=flatt", 'Did you mean "flat"?'),
        ("sr3/climb?height=2&height=3", "given twice"),
        ("character?id=a1&game=sr3", "was cut short"),
        ("character?id=a1&game=sr3&name=Ash&body=0", "Body takes a whole number"),
        ("character?id=a1&game=sr3&name=Ash&rank=2", 'Unknown input "rank"'),
        ("character?id=a:1&game=sr3&name=Ash", "not an id"),
    ],
)
def test_a_bad_link_says_what_is_wrong_and_does_not_roll(link, message):
    tab = Tab(link=link).roll()
    assert (message in tab.text("link-notice"), tab.entries) == (True, [])


def test_a_bad_number_in_a_link_shows_in_its_field():
    tab = Tab(link="sr3/climb?height=5kg").roll()
    assert (tab.shown("height"), tab.entries) == ("5kg m", [])
    assert "Height takes a length" in tab.forms["sr3-climb"].mistakes["height"]


@pytest.mark.parametrize(
    "tail",
    [
        ")",
        ".",
        ").,!",
        "%29.",
        "&fbclid=IwAR_x",
        "?fbclid=x",
        "&utm_source=a&UTM_medium=b",
        ")&utm_x=",
    ],
)
def test_a_link_opens_with_what_a_chat_app_adds(tail):
    for link in ("sr3/climb?height=3.5", "sr3/climb?surface=flat", "sr3/fall?distance=9ft", "log"):
        assert navigation.address(Tab(link=link + tail).model) == link
    tab = Tab(link=f"character?id=a&game=sr3&name=Ann!&body=5{tail}").tap("Add")
    assert (tab.names(), tab.numbers("a")) == (["Ann!"], {"body": 5})
    if tail != ".":
        with pytest.raises(athletics.InputError):
            athletics.resolve(f"sr3/climb?height=3{tail}")


def test_tracking_may_come_first_and_free_text_keeps_its_punctuation():
    assert Tab(link="sr3/climb?utm_source=x&height=3").address == "sr3/climb?height=3"
    assert Tab(link="towers/sport?sport=Go!").shown("sport") == "Go!"
    tab = Tab(link="party").tap("Paste link")
    tab.fill("link", f"{ADDRESS}?fbclid=1#sr3/fall?distance=4).").tap("Open")
    assert tab.address == "sr3/fall?distance=4"


def test_copy_link_writes_every_input_that_the_skill_reads():
    link = Tab(link="sr3/jump?kind=standing").tap("Copy link").copied
    inputs = parse_qs(link.removeprefix(f"{ADDRESS}#sr3/jump?"), keep_blank_values=True)
    assert {"kind": ["standing"], "distance": [""], "quickness": ["3"]}.items() <= inputs.items()


def test_a_results_link_is_the_one_that_it_was_rolled_with():
    tab = Tab(link="sr3/fall?distance=5").enter("0 / 0")
    rolled = tab.tap("Copy link").copied
    assert "distance=5&" in rolled and "physical=0" in rolled
    assert tab.tap("Apply", "Copy link").copied == rolled
    assert tab.fill("distance", 9).tap("Copy its link").copied == rolled
    assert tab.tap_entry("Fall", "Copy link").copied == rolled


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("sr3", {"metatype": "ork", "load": Fraction(25, 2), "flex_hands": 1, "karma_spent": 1}),
        ("towers", {"aspect": -1, "speed": "10m", "specialties": "sport"}),
        ("towers", {}),
    ],
)
def test_a_character_link_carries_the_whole_character(game, stats):
    name = "Zoë & #1 + 100%, Jr."
    sender = Tab().add("Ann", game, **stats).tap("Edit").fill("name", name).tap("Save")
    link = sender.tap("Send as a link", "Copy this link").copied
    receiver = Tab(link="party").tap("Paste link").fill("link", f"{link}).").tap("Open", "Add")
    assert (receiver.names(game), receiver.numbers("Ann")) == ([name], sender.numbers("Ann"))


def test_a_character_sent_again_updates_the_copy_and_that_can_be_undone():
    tab = Tab().add("Ann", body=5).open("character?id=Ann&game=sr3&name=Ann&stun=2")
    assert "Body 5 3 Stun boxes 0 2" in tab.text("dialog-body")
    assert tab.tap("Update").numbers("Ann") == {"stun": 2}
    assert tab.tap("Undo updating Ann").numbers("Ann") == {"body": 5}


@pytest.mark.parametrize(
    "marks", ["?", ";", ":", ">", "…", '"', "”", "%22", "%E2%80%9D.", "?!", "»"]
)
def test_a_link_opens_with_any_closing_punctuation_after_it(marks):
    assert (
        Tab(link=f"sr3/fall?distance=7{marks}").form.proposed().values
        == Tab(link="sr3/fall?distance=7").form.proposed().values
    )
    assert Tab(link=f"sr3/climb?surface=sheer{marks}").form.check().surface == "sheer"
    assert Tab(link=f"sr3/swim{marks}").model.skill.key == "sr3/swim"


@pytest.mark.parametrize(
    ("text", "shown"), [("30'", "30 ft"), ("30'.", "30 ft"), ("12'6\"", "12.5 ft"), ("7m'", "7 m")]
)
def test_a_mark_for_feet_is_no_closing_quote(text, shown):
    assert Tab(link=f"sr3/fall?distance={text}").shown("distance") == shown
