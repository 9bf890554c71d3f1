"""Reading and writing one record: its fields, its patches, and a file cut into pieces."""

import json
import time
from fractions import Fraction
from typing import NamedTuple

import pytest

from athletics._core.documents import DEEPEST
from athletics._core.errors import InputError
from athletics._play.storage.damaged import set_aside
from athletics._play.storage.patches import difference, merged, patched
from athletics._play.storage.pieces import Piece, in_pieces
from athletics._play.storage.records import (
    FORMAT,
    Kind,
    NewerFormatError,
    Record,
    check_id,
    encode,
    new_id,
    now_ms,
    sparse,
)
from athletics._play.storage.slots import slots_among, split_named
from athletics._play.storage.tuples import TupleCodec


def refusal(action, *args):
    with pytest.raises(InputError) as caught:
        action(*args)
    return str(caught.value)


@pytest.mark.parametrize("data", [{}, {"x": None}])
def test_a_field_that_is_absent_or_null_reads_as_empty(data):
    record = Record(data)
    assert (record.text("x"), record.number("x"), record.whole("x")) == ("", 0, 0)
    assert (record.lines("x"), record.parts("x"), record.part("x").data) == ([], [], {})
    assert record.flag("x") is record.has("x") is False


def test_numbers_and_texts_stand_in_for_each_other():
    record = Record({"a": 3, "b": 1.5, "c": " -7/2 ", "d": "12", "e": ["one", 2]})
    assert (record.text("a"), record.text("b"), record.lines("e")) == ("3", "1.5", ["one", "2"])
    assert (record.number("b"), record.number("c")) == (Fraction(3, 2), Fraction(-7, 2))
    assert (record.whole("d"), record.whole("b")) == (12, 1)


def test_counts_are_only_those_above_zero():
    assert Record({"a": 1, "b": 0, "c": -1, "d": "2"}).counts() == {"a": 1, "d": 2}


@pytest.mark.parametrize("value", ["three", "1/0", "1e9", "9" * 201, 10**201])
def test_a_bad_or_huge_number_is_refused_by_its_name(value):
    assert refusal(Record({"size": value}).whole, "size") == '"size" is not a number.'


@pytest.mark.parametrize("read", [Record.text, Record.flag, Record.part, Record.lines])
def test_a_value_of_the_wrong_kind_is_refused_by_its_name(read):
    assert refusal(read, Record({"size": [[]]}), "size") == '"size" is the wrong kind of value.'


def test_a_record_that_cannot_be_read_says_why():
    assert refusal(Record, []) == "A record is not a JSON object."
    assert refusal(Record({"op": "x"}).one_of, "op", ("set",)) == '"x" is not a known op.'
    assert refusal(lambda: Record({}).format) == "A record does not say which format it is in."
    assert refusal(lambda: Record({"format": FORMAT + 1}).format) == (
        "This was saved by a newer version of Foothold. Update to open it."
    )


def test_a_reader_can_fail_only_with_an_input_error():
    kind = Kind("odd", lambda id, record: 1 / record.format / record.whole("n"), dict)
    assert refusal(kind.read, "", {"format": 1}) == "Its values make no sense (ZeroDivisionError)."
    with pytest.raises(NewerFormatError):
        kind.read("", {"format": FORMAT + 1})


@pytest.mark.parametrize("id", ["", "a b", "a/b", "Zoë", "a" * 65])
def test_an_id_is_up_to_64_plain_characters(id):
    assert check_id("A-_9" * 16) == "A-_9" * 16
    assert refusal(check_id, id).endswith('" is not an id that Foothold made.')


def test_a_new_id_is_twelve_hex_digits():
    assert {len(bytes.fromhex(new_id())) for _ in range(50)} == {6}


def test_the_clock_counts_whole_milliseconds(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_700_000_000_123_456_789)
    assert repr(now_ms()) == "1700000000123"


def test_a_record_is_written_without_spaces_or_empty_fields():
    data = sparse(a=0, b="", c=[], d=None, e={}, f=[1, 2])
    assert encode(data) == f'{{"format":{FORMAT},"e":{{}},"f":[1,2]}}'


def test_a_damaged_record_is_set_aside_once_for_each_key_and_text():
    assert len(set_aside("a", "x") | set_aside("a", "x")) == 1
    assert len(set_aside("a", "x") | set_aside("a", "y") | set_aside("b", "x")) == 3


def test_a_slot_ends_at_the_first_slash():
    assert slots_among(["3:a/x/y", "3:b/x", "3:/last", "2:c/x", "version"]) == {"a", "b"}
    assert (split_named("@a/x/y"), split_named("x/y")) == (("a", "x/y"), ("first", "x/y"))


def test_a_patch_holds_only_what_differs():
    old = {"same": 1, "gone": 2, "null": None, "part": {"same": 1, "n": 1}, "flat": 1}
    new = {"same": 1, "part": {"same": 1, "n": 2}, "flat": {"n": 1}}
    patch = difference(old, new)
    assert patch == {"gone": None, "part": {"n": 2}, "flat": {"n": 1}}
    assert patched(old, patch) == {**new, "null": None}
    assert patched({}, {"gone": None}) == {}


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1}, {"a": 2}, {"a": 3}, {"a": 2}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "c": 1}, {"c": 1}),
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, None, {"a": 2, "b": 1}),
        (None, {"a": 1}, {"b": 1}, {"a": 1, "b": 1}),
    ],
)
def test_a_merge_keeps_both_sides_changes_and_ours_in_a_conflict(base, ours, theirs, result):
    assert merged(base, ours, theirs) == result


class Sample(NamedTuple):
    name: str
    count: int = 2
    on: bool = False
    length: Fraction = Fraction(0)
    order: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()


def test_a_tuple_is_saved_as_json_without_its_defaults():
    codec = TupleCodec(Sample)
    full = Sample("Ann", 0, True, Fraction(3, 2), ("b", "a"), frozenset("dcba"))
    data = {"name": "Ann", "count": 0, "on": True, "length": "3/2", "order": ["b", "a"]}
    assert codec.write(full) == {**data, "tags": ["a", "b", "c", "d"]}
    assert codec.read(Record(codec.write(full))) == full
    assert (codec.write(Sample("")), codec.read(Record({}))) == ({}, Sample(""))


def pieces(text):
    return list(in_pieces(text, "records"))


def test_a_file_is_cut_into_its_members_and_its_records():
    text = r'{"\u0061" : -1.5E+3, "records": {"b": {"c": "}\""}, "d": [[]]}, "e": true} '
    assert pieces(text) == [
        Piece("a", "-1.5E+3", False, text.index(', "records"')),
        Piece("b", r'{"c": "}\""}', True, text.index(', "d"')),
        Piece("d", "[[]]", True, text.index('}, "e"')),
        Piece("e", "true", False, len(text) - 2),
    ]
    assert pieces('{"records": { }}') == []


@pytest.mark.parametrize("text", ['{"a": 1', '{"a": 1,}', '{"a" 1}', '{"a": 1} x', '{"a": 1}{}'])
def test_a_file_that_is_cut_short_or_runs_on_is_refused(text):
    assert refusal(pieces, text) == "This file is damaged, cut short or not JSON."


def test_a_piece_may_be_nested_as_deeply_as_any_file():
    def nested(depth):
        return '{"records":{"a":' + "[" * (depth - 2) + "]" * (depth - 2) + "}}"

    assert json.loads(pieces(nested(DEEPEST))[0].text)
    assert refusal(pieces, nested(DEEPEST + 1))
    assert "nested too deeply" in refusal(pieces, nested(2 * DEEPEST))
