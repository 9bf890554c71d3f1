"""A change has the same consequences whichever button makes it, and either Undo takes it back."""

import json
from urllib.parse import quote

import pytest

from athletics._core.effects import MOST
from athletics._play.history.index import INDEX
from athletics._play.storage import records
from page.party import imports
from tests.page.scene.test_party_scenes import call, party, start
from tests.page.tab import Tab

OUT_COLD = "character?id=Ann&game=sr3&name=Ann&stun=10"
OUT_COLD_FILE = json.dumps({"format": 4, "app": "foothold", "character": OUT_COLD}).encode()
HOUR_NS = 3600 * 10**9


def carry(tab, turns):
    return tab.open(f"sr3/carry?turns={turns}").roll().tap("Apply")


def new_night(tab):
    return tab.open("party").tap("New game night", "Start the night")


UNDOS = {
    "button": lambda tab, words: tab.open("party").tap("Undo"),
    "log": lambda tab, words: tab.tap_entry(words, "Undo"),
}
each_undo = pytest.mark.parametrize("undo", UNDOS.values(), ids=UNDOS)


@each_undo
def test_undoing_a_night_goes_on_with_the_carry_from_before_it(undo):
    tab = new_night(carry(party(Ann={"load": 20}), 5))
    assert carry(undo(tab, "New game night"), 6).numbers("Ann")["stun"] == 4


def test_redoing_a_night_in_the_log_starts_the_carry_afresh():
    tab = new_night(carry(party(Ann={"load": 20}), 5))
    tab.tap_entry("New game night", "Undo").tap_entry("New game night", "Redo")
    assert carry(tab.reload(), 3).numbers("Ann")["stun"] == 1


def test_the_index_is_what_the_log_says():
    tab = new_night(new_night(new_night(party(Ann={})))).tap_entry("Night 3", "Undo")
    cached = start(tab, "sr3/climb").campaign.log.index
    tab.storage.put(tab.key(INDEX.key()), None)
    assert tab.reload().campaign.log.index == cached and cached.night == tab.entries[2].id


def on_a_wall(**stats):
    return call(start(party(Bob={}, Ann=stats), "sr3/climb?height=9&surface=easy"), Ann=3)


def by_editor(tab):
    tab.open("party").tap("Edit").fill("stun", 10).tap("Save")


def by_apply(tab):
    tab.open("sr3/fall?distance=30").enter("hits=0 / 1 1 1").tap("Apply")


WOUNDS = {
    "row": lambda tab: tab.on_row("Ann", "More for", "Wound", "Deadly Stun"),
    "party": lambda tab: tab.open("party").tap("Stun box 10"),
    "apply": by_apply,
    "editor": by_editor,
    "form": lambda tab: tab.open("sr3/lift").fill("stun", 10),
    "link": lambda tab: tab.open(OUT_COLD).tap("Update"),
    "import": lambda tab: tab.do(imports.import_file(OUT_COLD_FILE)).tap("Update"),
}


@pytest.mark.parametrize("wound", WOUNDS.values(), ids=WOUNDS)
def test_someone_knocked_out_on_a_wall_falls_wherever_the_wound_is_recorded(wound):
    wound(tab := on_a_wall())
    assert "Falling 3 m" in tab.reload().open("scene").row_text("Ann")
    tab.open("party").tap("Undo")
    assert "Falling" not in tab.open("scene").row_text("Ann") and tab.scene.rows[0].able


def test_the_logs_undo_of_the_wound_takes_the_fall_back_and_its_redo_drops_them_again():
    tab = on_a_wall().open("party").tap("Stun box 10")
    call(tab.open("scene"), Bob=1).tap_entry("Stun boxes", "Undo")
    assert "Falling" not in tab.open("scene").row_text("Ann") and "1 m of" in tab.row_text("Bob")
    assert "knocked" not in tab.text("tools")
    assert "Falling 3 m" in tab.tap_entry("Stun boxes", "Redo").open("scene").row_text("Ann")


def test_a_fall_that_has_been_rolled_stands_when_its_wound_is_undone():
    tab = call(on_a_wall().open("party").tap("Stun box 10").open("scene"), Ann=0)
    assert "Fell 3 m" in tab.tap_entry("Stun boxes", "Undo").open("scene").row_text("Ann")


def test_healing_does_not_put_a_faller_back_but_undoing_the_healing_drops_a_climber():
    tab = on_a_wall().open("party").tap("Stun box 10", "Stun box 10")
    assert "Falling 3 m" in tab.open("scene").row_text("Ann")
    tab = party(Ann={"stun": 10}).open("party").tap("Stun box 1", "Stun box 1")
    call(start(tab, "sr3/climb?height=9&surface=easy"), Ann=3).tap_entry("1 → 0", "Undo")
    assert "Falling" not in tab.open("scene").row_text("Ann")
    assert "Falling 3 m" in tab.tap_entry("10 → 1", "Undo").open("scene").row_text("Ann")


def test_stepping_a_stat_through_unconsciousness_leaves_no_fall():
    tab = on_a_wall().open("sr3/lift").fill("stun", 10).fill("stun", 9)
    assert "Falling" not in tab.open("scene").row_text("Ann") and len(tab.entries) == 4


def test_someone_who_sits_out_or_whose_scene_is_over_does_not_fall():
    tab = on_a_wall().on_row("Ann", "More for", "Sits out").open("party").tap("Stun box 10")
    assert "Falling" not in tab.open("scene").row_text("Ann")
    assert tab.scene.rows[0].progress.stage == "going"
    tab = call(start(party(Ann={}), "sr3/climb?height=1"), Ann=1).open("party").tap("Stun box 10")
    assert len(tab.entries) == 3


def test_someone_knocked_out_while_paused_falls_when_their_row_is_resumed():
    tab = on_a_wall()
    wall = tab.scene.id
    start(tab, "sr3/escape").open("party").tap("Stun box 10").open(f"scene?{wall}")
    assert "Falling 3 m" in tab.on_row("Ann", "Resume").row_text("Ann")


def test_a_carrier_who_is_knocked_out_in_party_drops_their_passenger_for_good():
    tab = start(party(Bob={}, Ann={"strength": 9}), "sr3/run").on_row("Ann", "More", "carries Bob")
    tab.open("party").tap("Stun box 10", "Stun box 10")
    assert "Ann drops Bob" in tab.open("scene").row_text("Bob")


def test_a_links_wound_gives_way_to_one_from_any_view():
    tab = start(party(Ann={}), "sr3/climb?stun=6").on_row("Ann", "More", "Wound", "Light Stun")
    assert tab.form.values()["stun"] == 1


def set_list(tab, text, game="sr3"):
    return tab.open(f"character?id=Ann&game={game}&name=Ann&{text}").tap("Update")


def effects(tab):
    return [(e.name, e.amount, e.on) for e in tab.reload().numbers("Ann").get("effects", ())]


def test_undoing_the_first_of_two_effects_takes_only_that_one_away():
    tab = set_list(set_list(party(Ann={}), "effects=A:tn:1"), "effects=A:tn:1;B:tn:2")
    assert effects(tab.tap_entry("none → A", "Undo")) == [("B", 2, True)]
    assert effects(tab.tap_entry("none → A", "Redo")) == [("A", 1, True), ("B", 2, True)]


def test_undoing_the_first_of_two_like_injuries_leaves_one():
    tab = start(party("towers", Ann={"speed": 30}), "towers/climb")
    for _ in range(2):
        tab.on_row("Ann", "More for", "Wound").fill("name", "Sprain").tap("Done")
    assert effects(tab) == [("Sprain", -1, True)] * 2
    assert effects(tab.tap("Undo")) == [("Sprain", -1, True)]


def test_undoing_the_first_of_two_specialties_takes_only_that_one_away():
    tab = party("towers", Ann={})
    for ticked in ("sport", "climbing,sport"):
        tab.open("party").tap("Edit").fill("specialties", ticked).tap("Save")
    assert tab.numbers("Ann") == {"specialties": ("climbing", "sport")}
    assert tab.tap_entry("none → Sport", "Undo").numbers("Ann") == {"specialties": ("climbing",)}


def test_switching_or_editing_an_effect_changes_only_that_about_it():
    tab = set_list(set_list(party(Ann={}), "effects=A:tn:1"), "effects=A:tn:3")
    tab.open("sr3/run").tap("A +3")
    assert effects(tab.tap_entry("→ A (+3", "Undo")) == [("A", 1, False)]
    assert effects(tab.tap_entry("none → A", "Undo")) == []


def test_undoing_a_removal_never_makes_more_effects_than_can_be_saved():
    names = [f"e{n}:tn:0" for n in range(MOST + 1)]
    tab = set_list(party(Ann={"effects": ";".join(names[:-1])}), f"effects={';'.join(names[1:-1])}")
    set_list(tab, f"effects={';'.join(names[1:])}").tap_entry("Update", "Undo")
    assert len(effects(tab)) == MOST


def test_an_editor_keeps_an_effect_that_another_tab_added_meanwhile():
    tab = party(Ann={}).open("party").tap("Edit", "Add an effect").fill("name", "A").tap("Done")
    set_list(Tab(tab.storage), "effects=B:tn:2")
    assert effects(tab.tap("Save")) == [("B", 2, True), ("A", 0, True)]


def test_the_log_is_in_the_order_of_play_whatever_the_clock_does(monkeypatch):
    tab, real = party(Ann={}), records.time
    with monkeypatch.context() as fast:
        clock = type("Clock", (), {"time_ns": lambda: real.time_ns() + 11 * HOUR_NS})
        fast.setattr(records, "time", clock)
        start(tab.open("sr3/lift").roll(), "sr3/escape")
    start(new_night(tab.reload()).open("sr3/throw").roll(), "sr3/run")
    titles = [entry.account.title for entry in tab.entries]
    assert titles == ["Arrival", "Lift", "New game night", "Throw"]
    assert tab.campaign.scenes.ids()[0] == tab.scene.id


def test_a_correction_logs_what_its_preview_says():
    tab = party("towers", Ann={"rank": 3}).open("towers/jump").enter("KH 4s 10d").tap("Keep the 4")
    assert "= 16" in tab.tap("Correct").fill("faces", "KH 3s AD").text("dialog-body")
    assert "= 16" in tab.tap("Use these").entries[-1].tests[0].told


def test_a_redo_that_spends_karma_which_is_gone_is_refused():
    def reroll(link):
        tab.open(link).enter("2 2 2").tap("Reroll").say("2 2 2")

    tab = party(Ann={})
    reroll("sr3/run")
    tab.tap_entry("Run", "Undo")
    reroll("sr3/swim")
    assert "That takes 1 Karma, and Ann has 0 left." in tab.tap_entry("Run", "Redo").text("toast")
    assert tab.numbers("Ann") == {"karma_spent": 1} and tab.entries[1].undone
    tab.open("party").tap("Refresh")
    assert not tab.tap_entry("Run", "Redo").entries[1].undone


def test_drowning_damage_that_is_undone_waits_like_any_other():
    tab = party(Ann={}).open("sr3/breath").enter("hits=0").tap("Apply drowning")
    tab.fill("exposure", 54).tap("Apply").open("party").tap("Undo")
    assert "3 Stun from Ann's breath is not applied" in tab.reload().text("notices")
    assert tab.tap("Apply 3 Stun", "Apply").numbers("Ann") == {"stun": 3}


def test_a_scene_that_wounded_someone_since_deleted_for_good_offers_no_undo():
    tab = start(party(Ann={}, Bob={}), "sr3/run").on_row("Bob", "More", "Wound", "Light Stun")
    tab.open("party").tap("Delete", "Delete", "for good", "Delete for good")
    (scene,) = [article for article in tab.articles() if "Open the scene" in article]
    assert "set_taken_back" not in scene and "Bob is gone for good" in scene


def test_rolls_from_two_tabs_both_stand_though_one_had_no_room_to_save():
    one = start(party(Bob={}, Ann={}), "sr3/climb?height=9&surface=easy")
    two = Tab(one.storage, "scene")
    one.storage.fill_up()
    call(one, Ann=1).storage.room = None
    call(two, Bob=2)
    one.on_row("Ann", "More for", "Correct", "3 successes")
    assert [row.progress.covered for row in Tab(one.storage, "scene").scene.rows] == [3, 2]
    assert [row.progress.covered for row in one.tap("Undo", "Undo").scene.rows] == [0, 2]


def test_roll_for_all_comes_late_once_another_tab_has_taken_everyone_elsewhere():
    one = start(party(Bob={}, Ann={}), "sr3/climb")
    late = one.find("Roll for all")
    start(Tab(one.storage), "sr3/run")
    assert len(one.do(late).entries) == 2 and one.text("toast") == ""


@pytest.mark.parametrize("name", ["@everyone", "Ann%r@emit hi", "A;@quit", "/me [x] *y*"])
def test_a_name_from_a_link_stays_text_in_all_that_is_copied(name):
    tab = Tab().open(f"character?id=a&game=sr3&name={quote(name)}").tap("Add")
    tab.open("settings").tap("Play by chat", "Avrae").open("sr3/run")
    copies = [tab.tap(button).copied for button in ("Copy the roll", "Copy the reasons")]
    copies += [tab.tap("Let Foothold", each).copied for each in ("Copy", "Copy the details")]
    copies.append(start(tab, "sr3/run").tap("Roll for ", "Copy the story").copied)
    tab.open(f"route?name={quote(name)}&step=sr3/run").tap("Play", "Copy the story so far")
    for text in (copies[0].removeprefix("!"), *copies[1:], tab.copied):
        assert text[0].isalnum() and not set("@%;[]*") & set(text)


def test_the_undo_button_still_reaches_all_steps_after_the_log_has_withdrawn_a_fall():
    tab = call(on_a_wall().open("party").tap("Stun box 10").open("scene"), Bob=1)
    tab.tap_entry("Stun boxes", "Undo").open("scene").tap("Undo Bob's", "Undo Ann's")
    assert [row.progress.covered for row in tab.scene.rows] == [0, 0]
    assert [row.progress.covered for row in tab.tap("Redo", "Redo").scene.rows] == [3, 1]


def knock_out(tab):
    scene = tab.scene.id
    return tab.open("party").tap("Stun box 10").open(f"scene?{scene}")


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (("More for", "Leave the scene"), lambda tab: tab.tap("Add someone", "Ann")),
        (("More for", "Sits out"), lambda tab: tab.on_row("Ann", "More for", "Takes part")),
    ],
)
def test_someone_knocked_out_while_away_from_the_wall_falls_on_coming_back(away, back):
    assert "Falling 3 m" in back(knock_out(on_a_wall().on_row("Ann", *away))).row_text("Ann")


def test_someone_knocked_out_while_their_scene_is_undone_falls_when_it_is_redone():
    tab = on_a_wall().tap_entry("Climb", "Undo").open("party").tap("Stun box 10")
    assert "Falling 3 m" in tab.tap_entry("Climb", "Redo").open("scene").row_text("Ann")


def test_the_gm_can_leave_someone_unconscious_on_a_wall():
    tab = knock_out(on_a_wall()).on_row("Ann", "More for", "Is at").fill("place", 4).tap("Put them")
    assert "Falling" not in call(tab, Bob=1).row_text("Ann")


def test_undoing_any_of_the_wounds_that_knocked_someone_out_takes_the_fall_back():
    tab = on_a_wall().open("party").tap("Stun box 5", "Stun box 10").tap_entry("0 → 5", "Undo")
    assert "Falling" not in tab.open("scene").row_text("Ann")


def test_a_renamed_effect_keeps_its_place_and_goes_with_its_addition():
    tab = set_list(set_list(party(Ann={}), "effects=Rian:tn:1"), "effects=Rian:tn:1;B:tn:2")
    assert [name for name, *_ in effects(set_list(tab, "effects=Rain:tn:1;B:tn:2"))] == [
        "Rain",
        "B",
    ]
    assert effects(tab.tap_entry("none → Rian", "Undo")) == [("B", 2, True)]


def test_a_story_keeps_no_address_or_equals_sign_from_a_name():
    tab = Tab().open(f"character?id=a&game=sr3&name={quote('https://x.org/y a=b')}").tap("Add")
    story = start(tab.add("Bob"), "sr3/run").tap("Copy the story").copied
    assert "https x.org y a b:" in story
