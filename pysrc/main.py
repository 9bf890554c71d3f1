"""What PyScript runs."""

import gc

gc.disable()  # Start-up makes much and frees little. `start` switches it on again.

from page.browser.start import start  # noqa: E402

start()
