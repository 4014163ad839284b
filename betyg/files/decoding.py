"""Bytes to text."""

import io
import math
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO

from betyg.files.source import Source
from betyg.wording.errors import UserError

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
SAMPLE_BYTES = 1 << 20


def _sample(stream: IO[bytes]) -> bytes:
    """A large file's first block that isn't plain ASCII, up to the end of a character in any encoding."""
    block = stream.read(SAMPLE_BYTES)
    while block.isascii() and (following := stream.read(SAMPLE_BYTES)):
        block = following
    sample = bytearray(block)
    while not sample[-2:].isascii() and len(sample) < 2 * SAMPLE_BYTES and (pair := stream.read(2)):
        sample += pair
    return bytes(sample)


def encoding_of(source: Source) -> str:
    """UTF-8, or UTF-16 with a byte-order mark. What is neither is Windows-1252."""
    from charset_normalizer import from_bytes

    with source.open() as stream:
        match = from_bytes(
            _sample(stream), 1, 64, threshold=math.inf, cp_isolation=["utf_8", "utf_16"]
        ).best()
    return match.encoding if match else "cp1252"


def check_name(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise UserError(f"--encoding {encoding} is unknown. Try utf-8, utf-16 or cp1252.") from error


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
                f"{source.name} isn't in {encoding} ({error}). Give --encoding another."
            ) from error


def _skip_mark(text: IO[str], name: str) -> None:
    head = text.read(1000)
    if len(CONTROL.findall(head)) > 3 + len(head) / 20:
        raise UserError("reading.not_text", name=name)
    text.seek(0)
    text.read(len(head) - len(head.lstrip("\ufeff")))
