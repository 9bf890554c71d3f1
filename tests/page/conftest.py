import pytest

from page.app import jobs


@pytest.fixture(autouse=True)
def progress_shows_at_once(monkeypatch):
    """So that no test depends on how fast the machine is."""
    monkeypatch.setattr(jobs, "_SHOWN_AFTER", -1)
