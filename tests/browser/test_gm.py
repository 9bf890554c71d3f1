import base64
import re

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


SHARE_SHEET = """navigator.share = async ({ url }) => {
    if (window.refusal) throw new DOMException("No", window.refusal);
    window.shared = url;
}"""


def test_send_uses_the_share_sheet_and_a_refusal_is_told_but_cancelling_is_not(player):
    player.page.add_init_script(SHARE_SHEET)
    player.open("sr3/fall?distance=8&combat_pool=4").tap("Share")
    for refusal, told in (("AbortError", ""), ("NotAllowedError", "Copy the link"), ("", "")):
        player.page.evaluate("(name) => { window.refusal = name }", refusal)
        player.tap("Send")
        player.page.wait_for_timeout(600)
        expect(player.page.locator("#dialog-note")).to_have_text(re.compile(told or "^$"))
    assert "distance=8" in (link := player.page.evaluate("shared")) and "combat_pool" not in link


def test_the_qr_code_carries_the_obstacle_and_each_phone_answers_for_itself(player, new_player):
    gm = player
    gm.page.emulate_media(color_scheme="dark")
    gm.open("sr3/climb?surface=flat&athletics=9&failed_climb=base_rate").tap("Share")
    picture = gm.dialog.get_by_role("img", name="QR code").screenshot()
    gm.page.evaluate((MODULES / "jsqr/dist/jsQR.js").read_text("utf-8"))
    link = gm.page.evaluate(DECODE, base64.b64encode(picture).decode())
    assert gm.copied("Copy this link") == link

    kit = new_player().add("Kit", athletics=5).open(link.removeprefix(f"{gm.url}#"))
    expect(kit.roll_button).to_have_text("Roll 5 dice vs TN 12")
    kit.sees("A failed climb Base rate")


def test_the_card_and_the_rules_print_without_the_controls(player):
    player.add("Kit", quickness=6, strength=4).page.get_by_role(
        "link", name="What they can do"
    ).click()
    player.sees("18 m a turn", "100 kg", "48 kg", "45 seconds", "1.2 m a turn")
    player.open("rules").main.get_by_label("Filter the rules").fill("Handcuffs")
    expect(player.main.get_by_role("heading", level=4)).to_have_text([" Escape"])
    player.page.emulate_media(media="print")
    for view in ("rules", "card"):
        player.open(view)
        expect(player.page.locator("button:visible, nav:visible, input:visible")).to_have_count(0)
