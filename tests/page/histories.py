"""Browsers and backups that have seen a good deal of play."""

import json

from athletics._play.campaigns import archiving, bundles
from page.log import actions as log_actions
from tests.page.tab import Tab


def add_campaign(tab, name):
    tab.open("settings").tap("Add a campaign" if tab.has("Add a campaign") else "Add another group")
    return tab.fill("name", name).tap("Add")


def campaign_names(tab):
    return [campaign.name for campaign in tab.model.campaigns.in_use()]


def long_backup(entries, name="Ann", since=1_700_000_000_000):
    """A new campaign, in which someone has joined and then lifted things up to so many entries."""
    file = json.loads(Tab().add(name).open("sr3/lift").roll().backup())
    records = file["records"]
    key = max(key for key in records if "/log:" in key)
    start, lift = key.partition("log:")[0], records.pop(key)
    records |= {f"{start}log:{since + n}-0000-{name}": lift for n in range(entries - 1)}
    return json.dumps(file).encode()


def set_budget(monkeypatch, budget, newest=1):
    """With a budget of 0, all that can move to the archive does so after each tap."""
    monkeypatch.setattr(archiving, "BUDGET", budget)
    monkeypatch.setattr(bundles, "NEWEST_KEPT", newest)


def logged_ids(tab):
    """Every entry of the open campaign, as the Log view knows them."""
    return tab.open("log").campaign.log.all_ids()


def exported(tab, extension="csv", who="", night=""):
    return tab.saved_file(log_actions.export(who, night, extension))
