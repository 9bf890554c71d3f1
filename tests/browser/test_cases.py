"""The worked checks, entered through the forms and resolved in real Pyodide."""

import pytest
from playwright.sync_api import expect

import athletics
from athletics._core.check import Outcome
from athletics._core.fields import Choice, Choices, Switch
from athletics._core.words import percent
from athletics._games import GAMES, read_link
from tests.cases import ABILITY_CASES, FIRST_CASES


def set_control(form, field, value):
    controls = form.locator(f"[name={field.name}]")
    if isinstance(field, Switch):
        controls.set_checked(value)
    elif isinstance(field, Choice):
        form.locator(f"[name={field.name}][value='{value}']").check()
    elif isinstance(field, Choices):
        for box in controls.all():
            box.set_checked(box.get_attribute("value") in value)
    else:
        controls.fill(field.write(value))


def set_ability(player, field, value):
    player.tap("Abilities and effects")
    if not player.dialog.locator(f"[name={field.name}]").count():
        player.tap("Add an ability")
        player.tap(field.label)
    set_control(player.dialog, field, value)
    player.tap("Save")


@pytest.mark.parametrize("game", GAMES)
def test_the_worked_checks_pass_through_the_forms(player, game):
    saved = {}
    for skill in GAMES[game].skills:
        pass_through_the_form(player, skill, saved)


def pass_through_the_form(player, skill, saved):
    """`saved` is what earlier cases left of the character and the house rules."""
    cases = [case for case in FIRST_CASES if case["link"].partition("?")[0] == skill.key]
    player.open(skill.key).form.locator("details").evaluate_all(
        "all => all.map((d) => d.open = true)"
    )
    shown = {**skill.defaults, **saved}
    for case in cases:
        values, expected = read_link(case["link"]).values, case["expect"]
        for name in (*skill.situation_fields(), *skill.reads):
            if values[name] == shown[name]:
                continue
            shown[name] = values[name]
            if name not in skill.obstacle_fields():
                saved[name] = values[name]
            if skill.fields[name].trait:
                set_ability(player, skill.fields[name], values[name])
            elif name in skill.house_fields:
                player.tab("Settings")
                set_control(
                    player.page.locator(f"#house-{skill.game}"), skill.fields[name], values[name]
                )
                player.tab("Check")
            else:
                set_control(player.form, skill.fields[name], values[name])

        if case["given"]:
            expect(player.page.locator("#odds")).to_contain_text(
                skill.outcome_name(Outcome.SUCCESS) + percent(expected["chance"])
            )
            player.enter(*case["given"].split("/"))
        elif player.roll_button.inner_text() == "Roll anyway":
            assert expected["outcome"] == "not_allowed"
            continue
        else:
            player.roll()
        player.outcome_is(expected["outcome"])
        expect(player.result.locator(".test")).to_have_count(len(expected["tests"]))
        # The same words as plain Python gives, whose facts tests/athletics checks.
        words = athletics.resolve(case["link"], given=case["given"]).text
        player.result.locator("[data-key=why]").evaluate("fold => { fold.open = true }")
        assert player.copied("Copy the details").partition(": ")[2] == words


def test_the_worked_checks_with_abilities_pass_through_the_page(player):
    for case in ABILITY_CASES:
        player.open(case["link"])
        if case["given"]:
            player.enter(case["given"])
        elif player.roll_button.inner_text() == "Roll anyway":
            assert case["expect"]["outcome"] == "not_allowed"
            continue
        else:
            player.roll()
        player.outcome_is(case["expect"]["outcome"])
        player.result.locator("[data-key=why]").evaluate("fold => { fold.open = true }")
        words = athletics.resolve(case["link"], given=case["given"]).text
        assert player.copied("Copy the details").partition(": ")[2] == words
