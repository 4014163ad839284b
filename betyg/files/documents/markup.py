"""What the readers of Word, ODT, HTML and RTF share: bounded markup in, and styles put around elements."""

from typing import Any

from lxml import etree

from betyg import limits
from betyg.files.archive import BoundedZip
from betyg.files.documents.content import CLOSING, OPENING
from betyg.files.source import TooLarge
from betyg.wording.messages import Message


def package_part(package: BoundedZip, part: str, most: int = limits.DOCUMENT_MARKUP_BYTES) -> bytes:
    """One part, or nothing if it is missing. Word takes its name in any case and with either slash."""
    wanted = part.lower()
    found = next((name for name in package.namelist() if name.lower().replace("\\", "/") == wanted), None)
    return package.read(found, most=most) if found else b""


def check_size(markup: bytes, name: str, tag_sign: bytes = b"<") -> None:
    if len(markup) > limits.DOCUMENT_MARKUP_BYTES:
        limit = limits.megabytes(limits.DOCUMENT_MARKUP_BYTES)
        raise TooLarge(Message("reading.too_large", name=name, limit=limit))
    if markup.count(tag_sign) > limits.DOCUMENT_TAGS:
        raise TooLarge(Message("documents.too_many_tags", name=name, limit=limits.DOCUMENT_TAGS))


def parse_xml(xml: bytes, name: str) -> Any:
    check_size(xml, name)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(xml, parser)


def surround(element: Any, before: str, after: str = "") -> None:
    """Put text first and last in an element of mixed content."""
    element.text = before + (element.text or "")
    if (last := next(element.iterchildren(reversed=True), None)) is None:
        element.text += after
    else:
        last.tail = (last.tail or "") + after


def set_style(element: Any, style: str) -> None:
    surround(element, OPENING[style], CLOSING[style])
