"""Abilities, effects and imports in the page."""

import pytest

from athletics._core.effects import Effect
from page.party import imports
from tests.athletics.importers.test_importers import bare
from tests.page.tab import Tab

JAZZ = Effect("Jazz", "dice", 1)


def test_the_editor_shows_only_what_they_have_and_adds_from_a_list_that_can_be_searched():
    tab = Tab().add("Ann", toughness=1).tap("Edit").fill("body", 5)
    assert "Toughness" in tab.text("dialog") and "Great Leap" not in tab.text("dialog")
    listed = tab.tap("Add an ability").text("dialog-body")
    assert all(
        group in listed for group in ("Cyberware", "Bioware", "Adept powers", "Edges and flaws")
    )
    assert "Toughness" not in listed and "Climbing Claws −2 TN in Climb (MM 31)" in listed
    assert "Claws" not in tab.fill("search", "leap").text("dialog-body")
    tab.tap("Great Leap").fill("great_leap", 4).fill("toughness", 0).tap(
        "Add an ability", "Close", "Save"
    )
    assert tab.numbers("Ann") == {"body": 5, "great_leap": 4}


def test_a_form_lists_only_the_abilities_that_bear_on_it_and_the_result_names_them():
    tab = Tab().add("Ann", great_leap=2, freefall=1, will_to_live=1, hydraulic_jacks=1)
    assert tab.open("sr3/fall").text("sr3-fall-strip") == "Bod 3 Ath 3 Armor 0 Freefall 1"
    result = tab.roll().text("result")
    assert "With Freefall 1." in result and "2 meters off the fall (MitS 150)" in result
    assert "Longest running jump 6 m" in tab.open("card").text("card-view")
    assert "Our ruling: Great Leap adds to Quickness" in tab.open("rules").text()


def test_an_effect_is_built_with_controls_and_switched_in_one_tap_from_its_form():
    tab = Tab().add("Ann").tap("Edit", "Add an effect", "Done")
    assert tab.text("dialog-note") == "Give the effect a name."
    tab.fill("name", "Gecko: gloves").fill("what", "tn").fill("amount", -2).fill("skills", "climb")
    assert tab.tap("Done", "Save").pick("sr3/run").text("sr3-run-effects") == ""
    assert tab.pick("sr3/climb").roll().text("roll") == "Roll 3 dice vs TN 7"
    assert (tab.tap("Gecko").text("roll"), tab.outcome) == ("Roll 3 dice vs TN 9", None)
    assert tab.reload().numbers("Ann") == {
        "effects": (Effect("Gecko: gloves", "tn", -2, ("climb",), False),)
    }
    assert (
        tab.open("party").tap("Undo switching Gecko: gloves off for Ann").pick("").text("roll")
        == "Roll 3 dice vs TN 7"
    )
    assert (
        tab.open("party").tap("Edit", "Edit Gecko", "Delete this effect", "Save").numbers("Ann")
        == {}
    )


def test_99_towers_offers_its_standard_ranks_ready_made():
    tab = Tab().add("Ann", "towers").tap("Edit", "Add an effect").fill("name", "Limp")
    tab.fill("skills", "run").tap("Disadvantage rank 3", "Save").pick("towers/run")
    assert "Limp shift −1, flip −1" in tab.text("towers-run-effects")
    assert (tab.text("roll"), tab.tap("Limp").text("roll")) == (
        "Flip 2 cards vs DTN 5",
        "Flip 1 card vs DTN 5",
    )


def test_too_many_dice_is_said_and_nothing_is_rolled():
    tab = Tab().add("Ann", effects="a:dice:20;" * 8).open("sr3/fall")
    assert "163 dice, and a test has 150 at most" in tab.text("answer")
    assert tab.roll().entries[-1].outcome == "not_allowed"


def test_an_owner_of_jacks_is_told_once_that_the_book_gives_more():
    assert "The book gives more" not in Tab(link="sr3/jump").text()
    for answer, dice in {"Leave it": 3, "Use the book's rule": 5}.items():
        tab = Tab().add("Ann", hydraulic_jacks=2).open("sr3/run").tap(answer).reload()
        assert (tab.text("roll"), "The book gives more" in tab.text()) == (
            f"Roll {dice} dice vs TN 4",
            False,
        )


def test_the_main_button_waives_a_refusal_that_the_gm_can_lift():
    assert Tab(link="sr3/jump?distance=9&load=61").text("roll") == "Resolve"
    tab = Tab(link="sr3/jump?distance=9")
    assert tab.text("roll") == "Roll anyway" and tab.text().count("Too far") == 1
    assert "Waived by the GM: Too far: the limit is 3 m." in tab.enter("1").text("result")


def test_a_scene_and_its_fall_use_the_characters_abilities():
    tab = (
        Tab()
        .add("Ann", climbing_claws=1, freefall=1)
        .open("sr3/climb?height=9")
        .tap("Whole party", "Start")
    )
    assert "against TN 7" in tab.enter("3").text("result")
    assert "Light wound" in tab.enter("ones").enter("0 / 1 1 1").text("result")


def test_a_whole_link_means_the_same_for_anyone_and_ones_own_overrides_nothing():
    plain = Tab(link="sr3/jump").tap("Copy link").copied.partition("#")[2]
    tab = Tab().add("Ann", great_leap=2, will_to_live=1, effects="Jazz:dice:1;Boots:tn:1:run")
    own = tab.set("jacks", "book", "sr3").open("sr3/jump").tap("Copy link").copied.partition("#")[2]
    assert Tab(link=own).text("roll") == tab.open(own).text("roll") == "Roll 6 dice"
    assert tab.text("link-notice") == ""
    assert tab.open(plain).reload().text("roll") == "Roll 3 dice"
    effects = JAZZ._replace(on=False), Effect("Boots", "tn", 1, ("run",))
    assert tab.tap("Save to Ann").numbers("Ann") == {"will_to_live": 1, "effects": effects}


def test_a_character_link_carries_effects_and_one_with_none_keeps_those_there():
    sender = Tab().add("Ann", freefall=2, effects="Jazz:dice:1::off")
    link = sender.tap("Send as a link").model.dialog.address.partition("#")[2]
    tab = Tab(link=link).tap("Add")
    assert tab.numbers("Ann") == sender.numbers("Ann")
    tab.open("character?id=Ann&game=sr3&name=Ann&body=4").tap("Update")
    assert tab.numbers("Ann") == {"body": 4, "effects": (JAZZ._replace(on=False),)}
    link = Tab().add("Ann").tap("Send as a link").model.dialog.address.partition("#")[2]
    assert tab.open(link).tap("Update").numbers("Ann") == {}


def test_the_preview_asks_for_an_unnamed_skill_and_offers_an_effect_for_what_is_not_applied():
    powers = [{"Name": "Imp Abl Phys Skl*->", "Rating": 3}, {"Name": "Sprint*", "Rating": 2}]
    tab = Tab(link="party").do(imports.import_file(bare(powers=powers)))
    assert "Which skill is Improved Ability 3 for?" in tab.text("dialog")
    tab.fill("skill_0", "athletics").tap("Sprint Add an effect").fill("amount", 2).tap(
        "Done", "Save"
    )
    values = tab.model.character.values
    assert values["improved_ability"] == 3
    assert values["effects"] == (Effect("Sprint", "dice", 2, ("run",)),)


@pytest.fixture
def updating():
    stats = {
        "stun": 4,
        "karma_spent": 1,
        "passes": 2,
        "bonus_dice": 2,
        "climbing": 5,
        "flex_hands": 1,
    }
    tab = Tab().add("Ann", **stats, body_weight=60, effects="Jazz:dice:1").wound(2).open("party")
    return tab.do(
        imports.import_file(bare(street_name="ANN", bioware=[{"Name": "Synthacardium[2]"}]))
    )


def test_importing_a_known_name_updates_them_keeps_what_is_the_tables_and_can_be_undone(updating):
    tab, before = updating, updating.numbers("Ann")
    assert all(
        row in tab.text("dialog-body")
        for row in ("Bonus dice 2 0", "Synthacardium 0 2", "Climbing 5 0")
    )
    after = tab.tap("Update").numbers("Ann")
    kept = ("stun", "physical", "karma_spent", "passes", "body_weight", "effects")
    assert [after[name] for name in kept] == [before[name] for name in kept]
    assert (tab.names(), after["synthacardium"], {"bonus_dice", "flex_hands"} & after.keys()) == (
        ["ANN"],
        2,
        set(),
    )
    assert tab.tap("Undo").numbers("Ann") == before


def test_an_update_can_keep_bonus_dice_or_be_added_as_someone_new(updating):
    assert "Bonus dice 2 0" not in updating.fill("bonus_dice", 0).text("dialog-body")
    assert len(updating.tap("Add as a new character").names()) == 2
    assert (updating.numbers("Ann")["climbing"], updating.model.character.values["bonus_dice"]) == (
        5,
        0,
    )


def test_a_name_corrected_in_the_preview_to_a_known_one_offers_the_update():
    tab = Tab().add("Ann").do(imports.import_file(bare(street_name="Anne")))
    assert tab.fill("name", "Ann").tap("Save").model.dialog.title == "Update Ann?"
    assert tab.tap("Update").names() == ["Ann"]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("augmentor", "Balance Augmenter"),
        ("double-jointed", "Double Jointed"),
        ("move by wire", "Move-by-Wire is already added"),
    ],
)
def test_the_list_is_searched_as_sheets_spell_things(words, found):
    tab = Tab().add("Ann", move_by_wire=1).tap("Edit", "Add an ability")
    assert found in tab.fill("search", words).text("dialog-body")


def test_with_no_test_only_what_made_it_so_is_named():
    tab = Tab().add("Ann", freefall=2, toughness=1, synthacardium=1, effects="Jazz:dice:1")
    assert "With Freefall 2, none of it counts" in tab.open("sr3/fall?distance=4").text("odds")
    assert tab.roll().text("result").count("With Freefall 2.") == 1
    assert "Jazz" not in tab.open("sr3/lift").roll().text("result")
    assert "Freefall 2: 4 meters off the fall" in tab.open("card").text()


def test_an_effect_that_could_never_count_is_refused():
    tab = Tab().add("Ann").tap("Edit", "Add an effect").fill("name", "Boots").fill("amount", 3)
    tab.fill("what", "jump_limit").fill("skills", "climb").tap("Done")
    assert "changes nothing in Climb" in tab.text("dialog-note")


def test_the_parts_of_a_standard_rank_are_edited_together_and_two_stay_apart():
    tab = Tab().add("Ann", "towers").tap("Edit", *["Add an effect", "Advantage rank 3"] * 2)
    tab.tap("Edit Advantage rank 3").fill("skills", "climb").tap("Done", "Save")
    assert [(effect.name, effect.skills) for effect in tab.numbers("Ann")["effects"]] == [
        *[("Advantage rank 3", ("climb",))] * 2,
        *[("Advantage rank 3 (2)", ())] * 2,
    ]
