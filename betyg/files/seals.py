"""The seal at the end of a workbook, document or page of betyg's, which tells whether it has changed."""

import hashlib
import io
import re
import struct
import zipfile
from typing import NamedTuple

from betyg.files import archive

SEALED_ENDINGS = (".docx", ".xlsx", ".zip", ".html")
SEAL = re.compile(rb"(?:<!-- )?betyg (\w+) ([0-9a-f]{64})(?: -->\n)?\Z")
EARLIER_COPY = re.compile(r"\.earlier-\d+\.\w+$")
"""How the name of a changed file ends once it has been set aside."""
TAIL_BYTES = 200
EARLIER_SEAL = b"betyg feedback sheet"
"""What version 0.1 ended its sheets with. No editor keeps it."""


class Seal(NamedTuple):
    kind: str
    is_unbroken: bool


def sealed(data: bytes, kind: str) -> bytes:
    """In a zip it is the archive's comment, and in a page a comment."""
    if not data.startswith(archive.MAGIC):
        return data + b"<!-- betyg %s %s -->\n" % (kind.encode(), _digest(data))
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        body = data[: len(data) - len(packed.comment) - 2]
    comment = b"betyg %s %s" % (kind.encode(), _digest(body))
    return body + struct.pack("<H", len(comment)) + comment


def seal_of(data: bytes) -> Seal | None:
    if data.endswith(EARLIER_SEAL) and data.startswith(archive.MAGIC):
        return Seal("feedback", True)
    if not (found := SEAL.search(data[-TAIL_BYTES:])):
        return None
    body = data[: len(data) - len(found[0]) - 2 * data.startswith(archive.MAGIC)]
    return Seal(found[1].decode(), _digest(body) == found[2])


def ends_in_seal(tail: bytes) -> bool:
    return tail.endswith(EARLIER_SEAL) or bool(SEAL.search(tail[-TAIL_BYTES:]))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
