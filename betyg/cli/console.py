"""What a command shows: its result on standard output, progress and warnings on standard error."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import click

from betyg import notices
from betyg.wording.catalogue import FALLBACK, Phrases
from betyg.wording.formatting import printable
from betyg.wording.messages import Message, in_language

Progress = notices.Steps
SPOKEN = "betyg.language"


def speak(language: str) -> Phrases:
    """From here on the command's warnings, progress and errors come in this language."""
    click.get_current_context().meta[SPOKEN] = language
    return Phrases(language)


def spoken() -> Phrases:
    context = click.get_current_context(silent=True)
    return Phrases(context.meta.get(SPOKEN, FALLBACK) if context else FALLBACK)


def worded(message: str) -> str:
    return in_language(message, spoken().language, hint=True)


def _say(message: str) -> None:
    # While a bar is drawn, sys.stderr is rich's, which prints above the bar. click would look past it.
    print(printable(message), file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Console:
    as_json: bool = False
    quiet: bool = False

    def result(self, data: Mapping[str, Any], text: str) -> None:
        from betyg.files.output import to_json

        is_unicode = (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
        click.echo(to_json(data, ascii_only=not is_unicode) if self.as_json else printable(text))

    def warn(self, message: str) -> None:
        _say(spoken()("common.warning", message=worded(message)))

    def note(self, message: str) -> None:
        if not self.quiet:
            _say(worded(message))

    @contextmanager
    def showing(self) -> Iterator[notices.Progress]:
        """Print the block's warnings and notes. Yields a `progress` that draws a bar a stage."""
        with warnings.catch_warnings(), ExitStack() as bar, _notes_to(self.note):
            show_other, current = warnings.showwarning, dict[str, Progress]()

            def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
                if issubclass(category, notices.BetygWarning):
                    self.warn(message.args[0] if isinstance(message, Warning) else message)
                else:
                    show_other(message, category, *place, **more)

            def progress(title: str, done: int, total: int) -> None:
                if title not in current:
                    bar.close()
                    current.clear()
                    current[title] = bar.enter_context(self.progress(title))
                current[title](done, total)

            warnings.simplefilter("always", notices.BetygWarning)
            warnings.showwarning = show
            yield progress

    @contextmanager
    def progress(self, title: str) -> Iterator[Progress]:
        """A bar on a terminal; in a log, one line when the work starts and one when it ends."""
        title = worded(title)
        if self.quiet:
            yield lambda done, total: None
            return
        if not sys.stderr.isatty():
            self.note(f"{title} ...")
            yield lambda done, total: None
            self.note(spoken()("common.done", title=title))
            return
        import rich.console
        import rich.markup
        import rich.progress

        with rich.progress.Progress(console=rich.console.Console(stderr=True)) as bar:
            task = bar.add_task(rich.markup.escape(title), total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)


class _NoteHandler(logging.Handler):
    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.msg if isinstance(record.msg, Message) else record.getMessage())


@contextmanager
def _notes_to(show: Callable[[str], None]) -> Iterator[None]:
    logger, handler = logging.getLogger("betyg"), _NoteHandler(show)
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
