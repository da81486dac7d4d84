"""Starts Chromium, with a name for the table that is not localhost."""

import shutil

from tests.browser.looking import HOST

PATIENCE_MS = 60_000
"""Only a failing test waits this long. Teaching a box beside other tests on a slow machine takes half of it."""


def launched(browser_type, *arguments, **options):
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    # Browsers trust localhost with features that a Pi on plain HTTP does not get.
    usual = (f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server")
    return browser_type.launch(executable_path=installed, args=[*usual, *arguments], **options)
