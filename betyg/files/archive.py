"""Zip files, with a bound on what they unpack to."""

import io
import math
import zipfile
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from betyg import limits
from betyg.files.source import Source, TooLarge, clean_name, read_as
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""How .xls and .doc begin, and any Office file with a password."""
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
ENCRYPTED = 0x1


class BoundedZip(zipfile.ZipFile):
    largest_read: float = math.inf

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None, most: int | None = None) -> bytes:
        """Unpacks no more than the member declares; `ZipFile.read` unpacks all, and then cuts it."""
        info = name if isinstance(name, zipfile.ZipInfo) else self.getinfo(name)
        if info.file_size > (limit := most or self.largest_read):
            part = f"{self.filename}: {info.filename}"
            raise TooLarge(Message("reading.too_large", name=part, limit=limits.megabytes(limit)))
        with self.open(info, pwd=pwd) as stream:
            return stream.read(info.file_size + 1)


def open_zip(source: Path | bytes | IO[bytes], name: str, limit: int) -> BoundedZip:
    """The zip, if its members together unpack to at most `limit` bytes. Nothing is unpacked yet."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    with read_as(name):
        try:
            # macOS writes names in UTF-8 without setting the flag that says so.
            archive = BoundedZip(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = BoundedZip(file)
    archive.filename = name
    try:
        _check(archive.infolist(), name, limit)
    except UserError:
        archive.close()
        raise
    return archive


def _check(members: list[zipfile.ZipInfo], name: str, limit: int) -> None:
    if len(members) > limits.ZIP_FILES:
        raise TooLarge(Message("reading.too_many_files", name=name, limit=limits.ZIP_FILES))
    if sum(member.file_size for member in members) > limit:
        raise TooLarge(Message("reading.too_large", name=name, limit=limits.megabytes(limit)))
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise UserError("reading.password", name=name)
    # zipfile can't stop the other methods at a given size.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise UserError("reading.zip_method", name=name)


def is_clutter(name: str) -> bool:
    """Whether a path within a folder or zip is a lock file, a hidden file or a system's own."""
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "~$")) or part.lower() in CLUTTER for part in parts if part != "..")


def members(archive: zipfile.ZipFile) -> list[Source]:
    """The files that someone meant to put in the zip."""
    named = ((clean_name(info.filename).replace("\\", "/"), info) for info in archive.infolist())
    return [
        Source(name, partial(archive.open, info))
        for name, info in named
        if name and not name.endswith("/") and not is_clutter(name)
    ]
