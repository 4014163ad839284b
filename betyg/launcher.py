"""What a click on the icon runs. It opens the page, and starts the server first unless that is running."""

import gc
import html
import logging
import stat
import sys
import time
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from betyg.web import browser
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError

USUAL_PORT = 8642
"""The same from day to day if it is free, since a browser keeps unsent work by address."""
LOCK, LINK, LOG = "running.lock", "running.link", "betyg.log"
LOG_BYTES = 200_000
WAITING_SECONDS, WAITING_STEP_SECONDS = 120, 0.1


class WithoutText(logging.Formatter):
    """Where it happened and the kind of error. A message may quote a pupil's text or name."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}:{record.lineno}"]
        error: Any = record.exc_info[1] if record.exc_info else None
        while error is not None:
            frames = traceback.extract_tb(error.__traceback__)
            lines += [f"  {'/'.join(Path(at.filename).parts[-3:])}:{at.lineno} {at.name}" for at in frames]
            code = error.code if isinstance(error, UserError) else getattr(error, "errno", "")
            lines.append(f"{type(error).__name__} {code}")
            error = error.__cause__
        return "\n".join(lines)


def main() -> None:
    folder = platformdirs.user_data_path("betyg", appauthor=False)
    try:
        folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        log = RotatingFileHandler(
            folder / LOG, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
        )
        log.setFormatter(WithoutText())
        logging.getLogger().addHandler(log)
        _open_or_start(folder)
    except Exception as error:
        logging.getLogger("betyg.launcher").exception("")
        browser.open_page(failure_page(error, folder / LOG))
        sys.exit(1)


def _open_or_start(folder: Path) -> None:
    """The system frees the lock when its process ends, so a crash leaves nothing in the way."""
    link, deadline = folder / LINK, time.monotonic() + WAITING_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout), FileLock(folder / LOCK, timeout=WAITING_STEP_SECONDS):
            return _serve(link)
        with suppress(FileNotFoundError):
            if running := link.read_text("utf-8"):
                return browser.open_link(running)
    raise UserError("start.not_answering")


def _serve(link: Path) -> None:
    link.unlink(missing_ok=True)
    gc.disable()  # Collecting garbage while the libraries load is a fifth of the wait.
    from betyg.web.server import PageServer

    page = PageServer.prepare(ports=(USUAL_PORT, 0))
    gc.freeze()
    gc.enable()
    try:
        link.touch(stat.S_IRUSR | stat.S_IWUSR)
        link.write_text(page.workspace_url, "utf-8")
        page.open_browser()
        page.run()
    finally:
        link.unlink(missing_ok=True)


def failure_page(error: Exception, log: Path) -> str:
    """In each language, since her choice is in the workspace, which may be what failed."""
    sections = []
    for say in map(Phrases, reversed(LANGUAGES)):
        cause = (
            error.message.say(say.language) if isinstance(error, UserError) else say("start.unknown_cause")
        )
        title, *texts = map(html.escape, (say("start.failed"), cause, say("start.log", path=log)))
        sections.append(f'<section lang="{say.language}"><h1>{title}</h1><p>{"<p>".join(texts)}</section>')
    style = "font: 1.1em/1.5 system-ui; max-width: 36em; margin: 3em auto; padding: 0 1em"
    return (
        f'<!doctype html><meta charset="utf-8"><title>betyg</title><body style="{style}">{"".join(sections)}'
    )


if __name__ == "__main__":
    main()
