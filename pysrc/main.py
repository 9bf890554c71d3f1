"""What PyScript runs."""

from page.browser.start import start

start()
