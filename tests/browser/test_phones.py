"""Chromium, posing as phones whose browsers differ from it."""

import pytest

from tests.browser.test_storage import FILL_STORAGE

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"
# Pyodide's GC modules are tiny, and each has a `ref.test`, which is FB 14.
COUNT_GC_MODULES = """
  window.gcModules = 0;
  const note = (target, [source]) => {
    const bytes = source.byteLength < 4096 ? new Uint8Array(source) : [];
    window.gcModules += bytes.some((byte, n) => byte === 0xfb && bytes[n + 1] === 0x14);
  };
  for (const name of ["compile", "instantiate", "Module"]) {
    WebAssembly[name] = new Proxy(WebAssembly[name], {
      apply: (target, self, args) => (note(target, args), target.apply(self, args)),
      construct: (target, args) => (note(target, args), new target(...args)),
    });
  }
"""
IGNORE_PREVENT_SCROLL = """() => {
  const focus = HTMLElement.prototype.focus;
  HTMLElement.prototype.focus = function () { focus.call(this) };
}"""


@pytest.mark.parametrize(
    ("agent", "platform", "fingers", "modules"),
    [(IPHONE, "iPhone", 5, 0), (MAC, "MacIntel", 5, 0), (MAC, "MacIntel", 0, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_only_a_desktop_is_given_webassembly_gc(new_player, agent, platform, fingers, modules):
    player = new_player(user_agent=agent)
    posing = f"""Object.defineProperties(navigator, {{
      platform: {{ value: "{platform}" }}, maxTouchPoints: {{ value: {fingers} }} }});"""
    player.page.add_init_script(posing + COUNT_GC_MODULES)
    player.open("sr3/climb").roll()
    player.sees("3 dice against TN 9")
    assert player.page.evaluate("gcModules") == modules


def test_a_redraw_does_not_scroll_where_prevent_scroll_is_ignored(player):
    player.add("Kit").open("party").page.evaluate(IGNORE_PREVENT_SCROLL)
    player.button("Stun box 1").focus()
    player.page.set_viewport_size({"width": 360, "height": 300})
    player.page.evaluate("scrollTo(0, 0)")
    player.page.evaluate("document.activeElement.click()")
    player.sees("Stun: 1")
    assert "Stun box 1" in player.page.evaluate("document.activeElement.textContent")
    assert player.page.evaluate("scrollY") == 0


def test_unsaved_work_is_saved_when_the_page_is_hidden_if_there_is_room_by_then(player):
    before = set(player.add("Kit").page.evaluate("Object.keys(localStorage)"))
    player.page.evaluate(FILL_STORAGE)
    filler = set(player.page.evaluate("Object.keys(localStorage)")) - before
    player.tap("Physical box 3")
    player.sees("Not saving")
    player.page.evaluate("keys => keys.forEach((key) => localStorage.removeItem(key))", [*filler])
    player.page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert player.character("Kit") == {"physical": 3}
