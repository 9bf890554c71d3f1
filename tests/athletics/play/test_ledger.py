"""A character's ledger, the party, and a character as a link."""

from fractions import Fraction

import pytest

from athletics._core.errors import InputError
from athletics._games import GAMES
from athletics._play.party import character
from athletics._play.party.character import CHARACTER, new_character
from athletics._play.party.character_link import (
    character_file,
    character_from_link,
    character_link,
    free_id,
    query_in_file,
)
from athletics._play.party.ledger import HARM, SET, SHIFT, Line, fields_of
from athletics._play.party.lists import changed_list, list_changes
from tests.athletics.play.table import Table

ANN = new_character("ann", "sr3", {"name": "Ann"})
EFFECTS = GAMES["sr3"].fields["effects"]


def line(at, op, harm_run="", **values):
    return Line(at, f"e{at}", op, {name: str(value) for name, value in values.items()}, harm_run)


def after(*lines):
    who = ANN
    for each in lines:
        who = who.posting(each.entry, [each])
    return who


def test_a_harm_run_deals_only_what_is_new_on_each_track():
    lines = line(1, HARM, "a", stun=2, physical=1), line(2, HARM, "a", stun=3, physical=1)
    who = after(*lines, line(3, HARM, "a", stun=1), line(4, HARM, "b", stun=1))
    assert (who.values["stun"], who.values["physical"]) == (4, 1)
    assert who.now.dealt == {"a": {"stun": 3, "physical": 1}, "b": {"stun": 1}}


@pytest.mark.parametrize(("load", "stun"), [(0, 4), (5, 2)])
def test_a_harm_run_ends_only_when_the_load_is_put_down(load, stun):
    who = after(line(1, HARM, "a", stun=2), line(2, SET, load=load), line(3, HARM, "a", stun=2))
    assert who.values["stun"] == stun


def test_a_shift_stays_in_range_and_ignores_a_field_that_we_do_not_know():
    values = after(line(1, SHIFT, stun=-1, physical=999, load="3/2", wings=1)).values
    assert (values["stun"], values["physical"]) == (0, fields_of("sr3")["physical"].high)
    assert (values["load"], "wings" in values) == (Fraction(3, 2), False)


def test_lines_take_effect_in_time_order_however_they_are_posted():
    first, second = line(1, SET, stun=5), line(2, SHIFT, stun=1)
    who = after(second, first)
    assert (who.values["stun"], who.latest, ANN.latest) == (6, 2, 0)
    assert [who.before(n).values["stun"] for n in (first, second, line(3, SET))] == [0, 5, 6]
    assert [who.before_time(time).values["stun"] for time in (1, 2, 3)] == [0, 5, 6]
    assert who.posting(first.entry, []).values["stun"] == 1


def test_a_fold_keeps_the_numbers_and_a_folded_line_is_not_posted_again():
    old, new = line(1, HARM, "a", stun=2), line(2, HARM, "a", stun=3)
    who = after(old, new).folded(before=2)
    assert (who.since, who.lines, who.values["stun"]) == (1, (new,), 3)
    assert (who.has_folded(old), who.has_folded(new)) == (True, False)
    assert who.posting(old.entry, [old]) == who == who.folded(before=2)
    assert who.folded(before=3).latest == 2


def test_the_time_of_a_deletion_stays_until_the_character_is_back(monkeypatch):
    monkeypatch.setattr(character, "now_ms", iter([100, 200]).__next__)
    gone = after(line(1, SET, gone=1), line(2, SHIFT, stun=1))
    assert (ANN.deleted, gone.deleted, gone.folded(before=9).deleted) == (0, 100, 100)
    assert gone.posting("e1", []).deleted == 0


def test_a_character_is_saved_in_the_documented_fields():
    lines = line(1, HARM, "a", stun=2), line(2, HARM, "a", stun=3), line(10, SET, body=5)
    who = after(*lines).folded(before=2)._replace(deleted=7)
    data = {
        "game": "sr3",
        "opening": {"name": "Ann", "stun": "2"},
        "dealt": {"a": {"stun": 2}},
        "lines": {
            "10 e10": {"op": "set", "values": {"body": "5"}},
            "2 e2": {"op": "harm", "values": {"stun": "3"}, "spell": "a"},
        },
        "since": 1,
        "deleted": 7,
    }
    assert (CHARACTER.write(who), CHARACTER.read("ann", data)) == (data, who)
    assert CHARACTER.read("ann", CHARACTER.write(ANN) | {"since": -1}) == ANN


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"opening": {}}, "A character has no name."),
        ({"game": "chess"}, '"chess" is not a known game.'),
        ({"lines": {"1 e": {"op": "shift", "values": {"stun": "1e9"}}}}, '"stun" is not a number.'),
    ],
)
def test_a_damaged_character_is_refused_with_the_reason(damage, message):
    with pytest.raises(InputError) as caught:
        CHARACTER.read("ann", CHARACTER.write(ANN) | damage)
    assert str(caught.value) == message


def test_another_tabs_fold_is_taken_back_for_a_merge_only_if_we_have_its_lines():
    first = line(1, HARM, "a", stun=1)
    ours = after(first, line(2, HARM, "a", stun=2), line(3, SHIFT, stun=1)).folded(before=2)
    theirs = ours.posting("e4", [line(4, SET, body=5)])

    def merged(other):
        data = CHARACTER.mergeable(CHARACTER.write(ours), CHARACTER.write(other))
        return CHARACTER.read("ann", data)

    assert merged(theirs.folded(before=3)) == theirs
    assert merged(theirs.folded(before=5)) == theirs.folded(before=5)


def test_a_list_changes_by_removing_editing_and_adding_single_items():
    old = a, b, c = EFFECTS.read("A:dice:1;B:dice:1;C:dice:1")
    new = d, _, edited = EFFECTS.read("D:dice:1;A:dice:1;C:dice:2")
    changes = [("remove", (b,)), ("edit", (c, edited)), ("add", (d,))]
    assert list(list_changes(EFFECTS, old, new)) == changes
    results = [changed_list(EFFECTS, old, *change) for change in changes]
    assert results == [(a, c), (a, b, edited), (a, b, c, d)]
    assert changed_list(EFFECTS, (a,), "remove", (b,)) == (a,)


def test_of_two_items_with_one_name_the_equal_one_is_removed():
    one, two = EFFECTS.read("A:dice:1;A:dice:2")
    assert changed_list(EFFECTS, (one, two, one), "remove", (two,)) == (one, one)
    assert changed_list(EFFECTS, (one, two, one), "remove", (one,)) == (two, one)


def test_the_party_is_in_order_of_name_and_the_deleted_are_latest_first():
    table = Table()
    table.seat("sr3", "ann")
    table.seat("sr3", "Guard", extra=True)
    other = table.seat("towers", "Other", gone=True)
    for when, name in enumerate(("First", "Second")):
        table.party.save(table.seat("sr3", name, gone=True)._replace(deleted=when))
    table.seat("sr3", "Erased", gone=True, extra=True)
    assert [who.name for who in table.party.members("sr3")] == ["ann", "Wren"]
    assert [who.name for who in table.party.deleted("sr3")] == ["Second", "First"]
    assert (table.party.ids("towers"), table.party.get(other.id)) == ([other.id], None)


def test_an_unsaved_sample_is_found_only_until_the_party_has_someone():
    table = Table()
    (sample,) = table.party.members("towers")
    assert (sample.name, sample.sample, table.party.find(sample.id)) == ("Juniper", True, sample)
    table.seat("towers", "Ann")
    assert table.party.find(sample.id) is None


def test_a_link_has_what_is_not_the_default_between_the_name_and_the_game():
    who = new_character("ann", "sr3", {"name": "Ann", "body": 5})
    query = "id=ann&name=Ann&body=5&effects=&game=sr3"
    assert character_link(who) == f"character?{query}"
    assert query_in_file(character_file(who).encode()) == query
    assert character_from_link(query, Table().party) == who


@pytest.mark.parametrize("text", ["{", '{"format":5,"app":"other","character":"character?id=a"}'])
def test_any_other_file_holds_no_link(text):
    assert query_in_file(text.encode()) == ""


@pytest.mark.parametrize("query", ["name=A&game=sr3", "id=a&game=sr3", "id=a&name=A"])
def test_a_link_that_is_cut_short_is_refused(query):
    with pytest.raises(InputError) as caught:
        character_from_link(query, Table().party)
    assert str(caught.value) == (
        "This character link lacks its id, game or name. It was cut short."
    )


def test_an_id_that_another_game_has_gets_a_valid_variant():
    party, id = Table().party, "a" * 64
    party.save(ANN._replace(id=id))
    assert free_id(party, id, "sr3") == id
    assert free_id(party, id, "towers")[:-8] == "a" * 50 + "_"


def test_a_link_with_a_bad_id_or_name_says_which():
    party = Table().party
    with pytest.raises(InputError, match=r'^id: Id: "a b" is not an id'):
        character_from_link("id=a b&name=A&game=sr3", party)
    with pytest.raises(InputError, match=r"^name: Name takes up to 80"):
        character_from_link(f"id=a&name={'A' * 81}&game=sr3", party)


def test_a_link_may_end_in_a_sentences_full_stop():
    party = Table().party
    assert character_from_link("id=ann&name=Ann&game=sr3.", party) == ANN
    assert character_from_link("id=ann&name=Ann&game=sr3&body=5.", party).values["body"] == 5


def test_a_question_mark_in_a_files_link_stays_in_its_query():
    file = b'{"format":5,"app":"foothold","character":"character?id=a&name=Who?&game=sr3"}'
    assert query_in_file(file) == "id=a&name=Who?&game=sr3"
