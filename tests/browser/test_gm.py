import base64

from playwright.sync_api import expect

from tools.build import MODULES

DECODE = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return jsQR(data, image.width, image.height).data;
}"""


def test_the_whole_party_meets_one_obstacle(player):
    player.add("Ash", athletics=6).add("Kit", athletics=0).add("Zed").open("sr3/fall?distance=30")
    player.tap("Whole party")
    player.dialog.get_by_role("checkbox", name="Zed").uncheck()
    expect(player.dialog.get_by_role("row", name="Ash")).to_contain_text("TN 30 6 dice")
    expect(player.dialog.get_by_role("row", name="Kit")).to_contain_text("TN 15 3 dice")
    player.tap("Roll for all")
    player.tap("Close")
    player.tap("Whole party")
    player.tap("Apply the damage to all")
    assert all(player.character(name)["physical"] in ("6", "10") for name in ("Ash", "Kit"))
    player.tap("Undo the party's damage")
    assert not any("physical" in player.character(name) for name in ("Ash", "Kit"))
    player.open("sr3/jump").tap("Whole party")
    expect(player.button("Undo")).to_have_count(0)


def test_the_qr_code_carries_the_obstacle_and_each_phone_answers_for_itself(new_player):
    gm = new_player(color_scheme="dark")
    gm.page.add_init_script("navigator.share = async (data) => { window.shared = data.url }")
    gm.open("sr3/climb?surface=flat&athletics=9&failed_climb=base_rate").tap("Share")
    picture = gm.dialog.get_by_role("img", name="QR code").screenshot()
    gm.page.evaluate((MODULES / "jsqr/dist/jsQR.js").read_text("utf-8"))
    link = gm.page.evaluate(DECODE, base64.b64encode(picture).decode())
    gm.tap("Send")
    assert gm.page.evaluate("shared") == link

    player = new_player().add("Kit", athletics=5).open(link.removeprefix(f"{gm.url}#"))
    expect(player.roll_button).to_have_text("Roll 5 vs 12")
    player.sees("A failed climb Base rate")


def test_the_card_and_the_rules_print_without_the_controls(player):
    player.add("Kit", quickness=6, strength=4).page.get_by_role("link", name="Without").click()
    player.sees("18 m a turn", "100 kg", "48 kg", "45 seconds", "1.2 m a turn")
    player.open("rules").main.get_by_label("Filter the rules").fill("Handcuffs")
    expect(player.main.get_by_role("heading", level=4)).to_have_text([" Escape"])
    player.page.emulate_media(media="print")
    for view in ("rules", "card"):
        player.open(view)
        expect(player.page.locator("button:visible, nav:visible, input:visible")).to_have_count(0)
