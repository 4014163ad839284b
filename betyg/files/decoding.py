"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import filterfalse
from typing import IO

from betyg import limits
from betyg.files.source import Source
from betyg.wording.errors import UserError

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
CODECS = {"ascii": "utf_8", "utf-8": "utf_8", "utf-8-sig": "utf_8", "utf-16": "utf_16", "cp1252": "cp1252"}
"""The encodings that a file may have without saying so, and what reads each."""


def encoding_of(source: Source) -> str:
    """Plain ASCII tells nothing, and a table may be huge, so the first other megabyte decides."""
    import chardet

    with source.open() as stream:
        blocks = iter(partial(stream.read, limits.MB), b"")
        data = next(filterfalse(bytes.isascii, blocks), b"") + stream.readline(limits.MB)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=CODECS)["encoding"]
    return CODECS[codecs.lookup(found or "utf-8").name]


def check_name(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise UserError("documents.unknown_encoding", encoding=encoding) from error


def opener(source: Source, encoding: str | None) -> Callable[[], AbstractContextManager[IO[str]]]:
    """Opens the text, with its line ends as they are. A byte that isn't of the encoding becomes U+FFFD."""
    check_name(encoding)
    return partial(_open_text, source, encoding or encoding_of(source))


@contextmanager
def _open_text(source: Source, encoding: str) -> Iterator[IO[str]]:
    with source.open() as stream:
        text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
        try:
            _skip_mark(text, source.name)
            yield text
        except UnicodeError as error:
            raise UserError(
                "documents.wrong_encoding", name=source.name, encoding=encoding, cause=str(error)
            ) from error


def _skip_mark(text: IO[str], name: str) -> None:
    head = text.read(1000)
    if len(CONTROL.findall(head)) > 3 + len(head) / 20:
        raise UserError("documents.not_text", name=name)
    text.seek(0)
    text.read(len(head) - len(head.lstrip("\ufeff")))
