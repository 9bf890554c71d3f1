"""What an import must never drop or confuse, and a character too long for a link."""

import json
from pathlib import Path

import pytest

from athletics._cli import main
from page.party import imports
from tests.page.tab import Tab

FILES = Path(__file__).parents[2] / "athletics/importers"


def offered(tab, name, /, **changes):
    file = json.loads((FILES / f"{name}.json").read_text("utf-8")) | changes
    return tab.do(imports.import_file(json.dumps(file).encode()))


def effects(tab):
    return [(e.name, e.what, e.amount, e.skills) for e in tab.model.character.values["effects"]]


def guesses(name, capsys):
    main(["sr3/climb", "--character", str(FILES / f"{name}.json"), "--json"])
    return " ".join(json.loads(capsys.readouterr().out)["guesses"])


def test_a_specialized_recorder_is_asked_about_and_the_answer_is_kept_once(capsys):
    assert "Which skill is the specialized Reflex Recorder for?" in guesses(
        "reflex-recorder", capsys
    )
    tab = offered(Tab(), "reflex-recorder").fill("specialization_0", "climbing").tap("Save")
    assert effects(tab) == [("Reflex Recorder (Climbing)", "dice", 1, ("climb", "rappel"))]
    assert tab.open("sr3/climb").text("roll").startswith("Roll 6")
    assert offered(tab, "reflex-recorder").model.dialog.values["specialization_0"] == "climbing"
    assert tab.tap("Update").text("toast") == "Nothing had changed."


@pytest.mark.parametrize(
    ("recorder", "skills"),
    [
        ({"Name": "Reflex Rec. (spec skill)", "LinkedSkill": "Athletics (Running)"}, [("run",)]),
        ({"Name": "Reflex Rec. (spec skill)/Athletics(Swimming)"}, [("swim",)]),
        ({"Name": "Reflex Rec. (spec skill)", "LinkedSkill": "Pistols"}, []),
    ],
)
def test_a_recorder_that_names_its_skill_is_not_asked_about(recorder, skills):
    tab = offered(Tab(), "reflex-recorder", bioware=[recorder])
    assert list(tab.model.dialog.values) == ["name"]
    assert ("not used (1)" in tab.text("dialog-body")) == (not skills)
    assert [effect[3] for effect in effects(tab.tap("Save"))] == skills


def test_all_that_is_not_applied_is_listed(capsys):
    told, tab = guesses("unlisted-abilities", capsys), offered(Tab(), "unlisted-abilities")
    for name in ("Foot, Grip", "Leg Boosters", "Foot, Web", "Low Oxygen", "Quadriplegic"):
        assert f"Not applied: {name}." in told and tab.has(f"{name} Add an effect")
    edges = [{"name": "Aptitude->", "note": "Pistols"}]
    tab = offered(Tab(), "new-runner-1", cyberware=[{"Name": "Datajack"}, {}], edges=edges)
    assert "not used (3) Datajack One with no name Aptitude (Pistols)" in tab.text("dialog-body")


def test_new_runner_is_no_ones_name():
    tab = offered(Tab(), "new-runner-1").tap("Save")
    offered(tab, "new-runner-2").fill("name", "Brick").tap("Save")
    assert tab.names() == ["Brick", "New Runner"]
    assert "Update Brick?" in offered(tab, "new-runner-2", name="Brick").text("dialog")


def test_the_file_of_someone_deleted_brings_them_back_in_one_step():
    tab = offered(Tab().add("Ann"), "reflex-recorder").tap("Save")
    pike = tab.model.character.id
    offered(tab.open("party").tap("Delete", "Delete"), "reflex-recorder", karmaPool=3)
    assert "Bring back Pike?" in tab.text("dialog")
    assert (tab.tap("Bring back").model.character.id, tab.numbers(pike)["karma_pool"]) == (pike, 3)
    assert tab.tap("Undo").names() == ["Ann"]


@pytest.mark.parametrize(("game", "what"), [("sr3", "dice"), ("towers", "flips")])
def test_a_character_too_long_for_a_link_goes_as_a_file(game, what):
    long = ";".join(f"{'Ж' * 78}{n}:{what}:1" for n in range(20))
    tab = Tab().add("Ann", game, effects=long).open("party").tap("Send as a link", "Download")
    other = Tab().do(imports.import_file(tab.downloaded.encode())).tap("Add")
    assert other.numbers("Ann") == tab.numbers("Ann") != {}
    assert "Import it in the Party view" in other.offer(tab.downloaded.encode()).text()
