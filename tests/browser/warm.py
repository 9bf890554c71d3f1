"""A browser that has the site installed, in which Python starts with a third of the work."""

from tools.chromium import wait_until_offline_ready

# Chromium shares compiled WebAssembly within a process, for as long as something holds it.
HOLD_THE_RUNTIME = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const runtime = (await cache.keys()).find(({ url }) => url.endsWith(".wasm"));
    window.held = await WebAssembly.compileStreaming(cache.match(runtime));
}"""
FORGET_SAVED_DATA = """async () => {
    localStorage.clear();
    for (const { name } of await indexedDB.databases()) {
        await new Promise((onsuccess, onerror) =>
            Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }),
        );
    }
}"""
FLAG = "--process-per-site"


class WarmBrowser:
    def __init__(self, context, url):
        self._context, self._keeper = context, context.pages[0]
        self._keeper.goto(url)
        wait_until_offline_ready(self._keeper)
        self._keeper.goto(f"{url}LICENSE.txt")
        self._keeper.evaluate(HOLD_THE_RUNTIME)

    def empty_tab(self):
        """A new tab, with no saved data."""
        self._keeper.evaluate(FORGET_SAVED_DATA)
        return self._context.new_page()

    def close_tabs(self):
        """Closes a test's tab, and any window that it opened."""
        for page in self._context.pages:
            if page != self._keeper:
                page.close()
