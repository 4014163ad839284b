"""Running the launcher on Linux, with a script in the browser's place."""

import os


def stand_in_browser(home):
    """The environment to launch in, and the file where the page that the browser is given will appear."""
    shown, browser = home / "shown.html", home / "browser"
    shown.unlink(missing_ok=True)
    browser.write_text(f'#!/bin/sh\ncp "${{1#file://}}" "{shown}.new" && mv "{shown}.new" "{shown}"\n')
    browser.chmod(0o700)
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_DIRS"), str(home))
    return os.environ | places | {"BROWSER": str(browser)}, shown
