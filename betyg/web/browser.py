"""Showing the teacher a page in her own browser."""

import html
import stat
import sys
import time
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

START_SECONDS = 60
"""How long a browser may need its file."""


def open_link(link: str) -> None:
    """On Linux by way of a private file, since other users can read a browser's command line. That blocks."""
    if sys.platform in ("win32", "darwin"):
        webbrowser.open(link)
    else:
        open_page(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(link)}">')


def open_page(page: str) -> None:
    # A browser from Snap reads neither the temporary folder nor hidden ones.
    with TemporaryDirectory(prefix="betyg-start-", dir=Path.home(), ignore_cleanup_errors=True) as folder:
        file = Path(folder, "betyg.html")
        file.touch(stat.S_IRUSR | stat.S_IWUSR)
        file.write_text(page, "utf-8")
        webbrowser.open(file.as_uri())
        time.sleep(START_SECONDS)
