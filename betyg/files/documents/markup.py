"""What the readers of Word, ODT and HTML share: bounded markup in, and paragraphs joined."""

from collections.abc import Iterable
from typing import Any

from lxml import etree

from betyg import limits
from betyg.files.archive import BoundedZip
from betyg.files.documents.reading import CAPTION_WORDS
from betyg.files.source import TooLarge
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


def xml_part(package: BoundedZip, part: str) -> bytes:
    """One XML part, or nothing if it is missing. Word takes its name in any case and with either slash."""
    found = [name for name in package.namelist() if name.lower().replace("\\", "/") == part.lower()]
    return package.read(found[0], most=limits.DOCUMENT_MARKUP_BYTES) if found else b""


def check_tags(markup: bytes, name: str) -> None:
    if markup.count(b"<") > limits.DOCUMENT_TAGS:
        raise TooLarge(Message("reading.too_many_tags", name=name, limit=limits.DOCUMENT_TAGS))


def parsed(xml: bytes, name: str) -> Any:
    check_tags(xml, name)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(xml, parser)


def joined(paragraphs: Iterable[str], name: str, has_pictures: bool, doubts: list[str]) -> str:
    text = "\n\n".join(paragraph for paragraph in paragraphs if paragraph.strip())
    if has_pictures and not text:
        raise UserError("reading.scan", name=name)
    if has_pictures and len(text.split()) < CAPTION_WORDS:
        doubts.append(Message("reading.maybe_scan", name=name))
    return text
