"""A game owns everything about itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from athletics import _games, odds
from athletics._games import GAMES
from page.shell.layout import shell
from page.shell.views import VIEWS
from tests.page.tab import Tab

SOURCE = Path(__file__).parents[3] / "pysrc"
MAY_NAME_A_GAME = ("_games/", "page/games/", "migrations/format")


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(_games.MODULES, "toy", "tests.page.toy_game")


def test_a_new_game_gets_a_form_odds_a_character_a_log_entry_and_undo(toy):
    assert 'data-panel="toy/leap"' in shell() and 'name="difficulty"' in shell()
    assert odds("toy/leap").chance == pytest.approx(0.5)
    tab = Tab(link="toy/leap")
    assert tab.text("who", "glance", "roll") == "Pip sample 50% success Roll 1 die vs DC 11"
    tab.add("Ann", "toy", might=5).pick("toy/leap").fill("difficulty", 15).enter("3")
    assert tab.tap("Apply 2 bruises to Ann").numbers("Ann") == {"might": 5, "bruises": 2}
    assert "Lands badly" in tab.reload().articles()[0]
    assert Tab().restore(tab.backup()).numbers("Ann") == tab.numbers("Ann")
    assert tab.tap("Undo 2 bruises to Ann").numbers("Ann") == {"might": 5}
    assert all(tab.open(view).text() for view in VIEWS)


def test_shared_code_names_no_game_and_none_of_its_fields():
    # These are also plain English, or the names of icons.
    plain = {"body", "running", "load", "passes", "speed", "athletics", "faces", "effects"}
    fields = {name for game in GAMES.values() for name in (*game.fields, *game.base.house_fields)}
    words = {*GAMES, "shadowrun", "denver", "karma", "nullsheen", "nsrcg", "dtn", *(fields - plain)}
    quoted = "|".join(f'"{name}"' for name in plain - {"faces"})
    pattern = re.compile(rf"(?<![a-z])(?:{'|'.join(words)})(?![a-z])|(?-i:{quoted})", re.IGNORECASE)
    found = [
        (file.name, match)
        for file in SOURCE.rglob("*.py")
        if not any(part in file.as_posix() for part in MAY_NAME_A_GAME)
        for match in pattern.findall(file.read_text("utf-8"))
    ]
    assert found == []


def test_a_game_or_a_view_is_imported_only_when_it_is_opened():
    script = """
import sys
sys.path.append("..")
from athletics._play.campaigns.campaigns import Campaigns
from page.app.model import Device
from page.shell.navigation import new_model
from page.shell import frames
from tests.storage import FakeStorage
frames.at_once(new_model(Campaigns(FakeStorage()), {}, Device()))
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=SOURCE, text=True).split()
    assert "page.games.sr3.art" in loaded
    assert not [
        m
        for m in loaded
        if "towers" in m
        or "in_words" in m
        or ".keyboard" in m
        or m.endswith((".log.view", ".backup", ".nsrcg", ".pasted"))
    ]


def test_the_page_asks_a_campaign_and_never_reaches_into_its_store():
    files = (SOURCE / "page").rglob("*.py")
    reaching = re.compile(r"(?<!transaction)\.(store|disk)\b")
    assert [file.name for file in files if reaching.search(file.read_text("utf-8"))] == []
