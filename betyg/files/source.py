"""Named bytes that can be opened again and again: a file, standard input, an upload or part of an archive."""

import bz2
import gzip
import io
import lzma
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from betyg import limits
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
COMPRESSED_ENDING = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)
SURROGATE = re.compile("[\ud800-\udfff]")


class TooLarge(UserError):
    """Input past one of the stated limits."""


@contextmanager
def read_as(name: str) -> Iterator[None]:
    """Blame the file for a library's failure: on damaged input they raise errors of every class."""
    try:
        yield
    except (UserError, PermissionError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise UserError("reading.damaged", name=name, cause=cause) from error


def clean_name(name: str) -> str:
    """A file name as people type it: composed, and with a mark for each byte that is no character."""
    # Under an ASCII locale, the bytes of UTF-8's letters arrive escaped.
    escaped = re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", name)
    return unicodedata.normalize("NFC", escaped.encode(errors="surrogateescape").decode(errors="replace"))


def open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    @classmethod
    def of_bytes(cls, name: str, data: bytes) -> Self:
        return cls(clean_name(name), partial(io.BytesIO, data))

    @classmethod
    def of_path(cls, path: Path | str) -> Self:
        """The file, or standard input for `-`. What can be read only once is kept in memory."""
        path = Path(path)
        if str(path) == "-":
            return cls.of_bytes("stdin", sys.stdin.buffer.read(limits.TABLE_BYTES + 1))
        if path.is_file():
            return cls(clean_name(str(path)), partial(open_binary, path))
        if path.is_dir():
            raise UserError("reading.is_folder", name=path)
        if not path.exists():
            raise UserError("reading.no_file", name=path)
        with path.open("rb") as pipe:
            return cls.of_bytes(str(path), pipe.read(limits.TABLE_BYTES + 1))

    @property
    def ending(self) -> str:
        return PurePosixPath(COMPRESSED_ENDING.sub("", self.name)).suffix.lower()

    def head(self, size: int = 4096) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def check_size(self, limit: int) -> None:
        """Refuse more than `limit` bytes, without holding them."""
        with self.open() as stream:
            while stream.read(limits.MB):
                if stream.tell() > limit:
                    raise TooLarge(
                        Message("reading.too_large", name=self.name, limit=limits.megabytes(limit))
                    )

    def unpacked(self, limit: int) -> "Source":
        """The content, unpacked if it is compressed, and known to be at most `limit` bytes."""
        head = self.head()
        for magic, decompress in COMPRESSIONS.items():
            if re.match(magic, head):
                content = Source(self.name, partial(self._decompressed, decompress))
                with read_as(self.name):
                    content.check_size(limit)
                return content
        self.check_size(limit)
        return self

    @contextmanager
    def _decompressed(self, decompress: Callable[..., Any]) -> Iterator[IO[bytes]]:
        with self.open() as packed, decompress(packed) as stream:
            yield stream
