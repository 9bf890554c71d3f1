import json

from playwright.sync_api import expect

NSRCG = (
    "[Race]\r\nRaceName=Dwarf\r\n[General]\r\nCharName=Ren\xe9e_Ash\r\n[Attributes]\r\n"
    "Body=4|+1|0|2|5(7)\r\nQuickness=5|0|0|0|5\r\nStrength=3|+2|0|0|5\r\n"
    "[Skills]\r\nSkill0=Athletics(BOD)/Climbing~[3/5]=4\r\n"
).encode("cp1252")


def test_characters_are_added_edited_copied_deleted_and_switched(player):
    player.open("party").sees("sample")
    player.tap("Add a character")
    player.field("Body").fill("6")
    player.tap("Save")
    player.sees("Give the character a name")
    player.field("Name").fill("Zoë")
    player.tap("Save")
    player.tap("Duplicate")
    player.tap("Edit")
    player.field("Name").fill("Twin")
    player.field("Athletics").fill("7")
    player.tap("Save")
    player.tap("Delete")
    player.tap("Undo deleting Twin")
    player.tap("Twin Bod 6")
    player.tab("Check")
    player.field("Height").fill("1")
    player.page.goto("about:blank")
    player.open()
    expect(player.roll_button).to_have_text("Roll 7 vs 5")


def test_damage_is_applied_once_and_shows_by_name_in_the_next_check(player):
    player.add("Kit").open("sr3/fall?distance=5").enter("hits=0", "1 1 2")
    player.tap("Apply 3 Physical to Kit")
    expect(player.button("Apply")).to_have_count(0)
    player.outcome_is("failure")
    player.tab("Climb")
    player.sees("+2 Physical wounds")
    player.tab("Party")
    player.tap("Stun box 10")
    player.sees("Unconscious")
    player.tap("Undo the wound change")
    player.tap("Undo the damage")
    assert player.character("Kit") == {}


def test_drowning_asks_how_long_and_overflows(player):
    player.add("Kit", stun=8).open("sr3/breath").enter("hits=0")
    player.tap("Apply drowning damage")
    player.field("Seconds under water").fill("60")
    player.tap("Apply")
    assert player.character("Kit") == {"stun": "10", "physical": "3"}


def test_karma_on_an_earlier_test_keeps_later_dice_and_replaces_the_damage(player):
    player.add("Kit", karma_pool=4).open("sr3/fall?distance=8").enter("1 2 3", "3 3 1")
    player.tap("Apply 6 Physical")
    player.unfold("Spend Karma")
    player.tap("Reroll 3 failed dice Athletics test · 1 Karma · 36% to help")
    player.type("9 2 2")
    expect(player.result).to_contain_text("Moderate wound")
    assert player.character("Kit") == {"physical": "3", "karma_pool": "4", "karma_spent": "1"}
    player.tap("Buy a success Athletics test")
    assert player.character("Kit")["karma_pool"] == "3"
    player.tab("Party")
    player.sees("2 of 3")
    player.tap("Refresh")
    player.sees("3 of 3")


def test_an_undone_reroll_bought_again_gives_the_same_dice(player):
    player.open("sr3/jump?athletics=20").roll()
    texts = []
    for _ in range(2):
        player.unfold("Spend Karma")
        player.tap("Reroll the lowest die")
        texts.append(player.copied("Copy"))
        player.tap("Undo the Karma")
    assert texts[0] == texts[1]
    assert "1 Karma reroll" in texts[0]


def test_a_links_karma_pool_is_the_one_that_counts(player):
    player.add("Kit", karma_pool=0).open("sr3/climb?karma_pool=2").enter("9 2 2")
    player.unfold("Spend Karma (2 left)")
    player.tap("Buy a success")
    player.sees("Spend Karma (1 left)")
    player.tap("Undo the Karma")
    assert player.character("Kit") == {"karma_pool": "0"}


def test_karma_buys_dice_before_the_roll_and_averts_a_disaster(player):
    player.add("Kit", karma_pool=4).open("sr3/climb").unfold("Karma dice before the roll")
    player.tap("Spend 1 Karma for one more die")
    player.tap("Spend 2 Karma for one more die")
    expect(player.roll_button).to_have_text("Roll 5 vs 9")
    player.enter("1 1 1 1 1")
    player.tap("Avert the disaster")
    player.outcome_is("failure")
    expect(player.roll_button).to_have_text("Roll 3 vs 9")
    assert player.character("Kit")["karma_spent"] == "4"


def test_an_import_shows_what_it_read_and_guessed_before_saving(player):
    player.open("party").upload("Import", json.dumps({"edition": "SR2"}).encode())
    player.sees('a character for "SR2"')
    player.upload("Import", NSRCG, "renee.sr3")
    player.sees("Impact armor is a guess")
    expect(player.field("Name")).to_have_value("Renée Ash")
    assert len(player.storage("character:")) == 1
    player.tap("Save")
    player.tab("Check")
    expect(player.roll_button).to_have_text("Roll 5 vs 9")


def test_a_character_sent_again_updates_the_copy(new_player):
    sender, receiver = new_player().add("Kit", body=5), new_player().open("party")
    for button in ("Add", "Update"):
        sender.tap("Send as a link")
        expect(sender.dialog).to_be_visible()
        link = sender.copied("Copy this link")
        sender.tap("Close")
        receiver.tap("Paste link")
        receiver.type(link)
        receiver.tap(button, exact=True)
        assert receiver.character("Kit") == sender.character("Kit")
        sender.tap("Stun box 2")
    assert receiver.character("Kit") == {"body": "5", "stun": "2"}
    assert len(receiver.storage("character:")) == 2


def test_a_result_waits_for_its_skill_and_its_damage_waits_in_the_log(player):
    player.add("Kit").open("sr3/fall").enter("hits=0", "hits=0")
    player.tab("Jump")
    player.roll()
    player.tab("Fall")
    player.tap("Last time: Serious wound")
    expect(player.button("Apply 6 Physical")).to_be_visible()
    player.reload()
    player.tab("Log")
    player.tap("Apply 6 Physical to Kit")
    expect(player.button("Apply")).to_have_count(0)
    assert player.character("Kit") == {"physical": "6"}


def test_karma_can_still_be_spent_after_a_reload_and_every_tab_sees_it(new_player):
    first = new_player().add("Kit", karma_pool=3).open("sr3/fall")
    first.enter("2 2 2", "5 2 2")
    first.tap("Apply 6 Physical")
    second = new_player(beside=first).open("sr3/fall")
    second.tap("Last time: Serious wound")
    second.unfold("Spend Karma")
    second.tap("Buy a success")
    assert second.character("Kit") == {"physical": "3", "karma_pool": "2"}
    first.sees("Moderate wound")


def test_a_double_tap_acts_once(player):
    player.add("Ash").add("Zed").button("Delete").dblclick()
    player.sees("Deleted Zed")
    assert "foothold:character:Ash" in player.storage()


def test_enter_finishes_a_stat_and_a_fix_made_elsewhere_clears_its_mistake(player):
    player.open("sr3/fall").edit_stat("Body", "x")
    player.field("Body").press("Enter")
    player.tab("Party")
    player.tap("Edit")
    player.field("Body").fill("6")
    player.tap("Save")
    player.tab("Check")
    player.sees("6 dice against TN 5")
    player.edit_stat("Body", 7)
    player.field("Body").press("Enter")
    assert not player.storage("log:")
