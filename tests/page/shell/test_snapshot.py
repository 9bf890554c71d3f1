"""What the forms show until Python has started."""

from page.shell.snapshot import snapshot
from tests.page.tab import Tab


def test_it_is_what_each_form_will_show_in_the_players_own_units():
    tab = Tab().add("Kit", body=7).set("units", "imperial").pick("sr3/fall").fill("distance", 30)
    saved = snapshot(tab.model)
    assert saved["skill"] == "sr3/fall"
    fall = saved["forms"]["sr3/fall"]
    assert (fall["who"], fall["query"]) == ("Kit", "distance=30ft")
    assert (fall["blank"]["distance"], fall["blank"]["body"]) == ("32.81", "7")
    for key, form in saved["forms"].items():
        tab = Tab(tab.storage).pick(key)
        assert form["remembered"] == tab.forms[tab.form.draft.form.id].texts
