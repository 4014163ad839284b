"""The text of one document, as it shows on the page. Each library is imported when its format turns up."""

from typing import Any

from betyg import limits
from betyg.files import decoding
from betyg.files.documents.content import DocumentContent
from betyg.files.source import Source, read_as
from betyg.wording.errors import UserError

TAGGED = (".conllu", ".conll")
PLAIN = (".txt", ".text", ".md")
WORD = (".docx", ".docm", ".dotx")
HTML = (".html", ".htm")
UNREAD = (".doc", ".rtf", ".pages", ".gdoc", ".wps")
"""Surely essays, so they keep their rows, but in formats that we don't read."""
ENDINGS = (*PLAIN, *WORD, ".odt", ".pdf", *HTML, *TAGGED, *UNREAD)
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".gif", ".webp", ".tif", ".tiff", ".bmp")
CAPTION_WORDS = 40
"""A name, a heading or a scanner's stamp has fewer. With no more text, a picture may well be the essay."""


def read_document(source: Source, encoding: str | None) -> DocumentContent:
    doubts: list[Any] = []
    return DocumentContent(_read_text(source, encoding, doubts), doubts=tuple(doubts))


def _read_text(source: Source, encoding: str | None, doubts: list[str]) -> str:
    """The text, with an empty line between paragraphs; or a UserError that says why there is none.

    Each reason to think that the page shows another text is added to `doubts`.
    """
    name = source.name
    if source.ending not in ENDINGS or source.ending in UNREAD:
        raise UserError(
            "reading.picture" if source.ending in PICTURES else "reading.unread_format", name=name
        )
    with read_as(name, f"a {source.ending} file"):
        source = source.unpacked(limits.DOCUMENT_BYTES)
        if source.ending in PLAIN:
            with decoding.opener(source, encoding)() as stream:
                # One character past the limit is enough to show that an essay is too long.
                return stream.read(limits.ESSAY_CHARS + 1)
        if source.ending in HTML:
            from betyg.files.documents.html import read_html

            with decoding.opener(source, encoding)() as stream:
                return read_html(stream.read(), name, doubts)
        data = source.head(limits.DOCUMENT_BYTES)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise UserError("reading.old_word", name=name)
        if source.ending == ".pdf":
            from betyg.files.documents.pdf import read_pdf

            return read_pdf(data, name, doubts)
        if source.ending == ".odt":
            from betyg.files.documents.odt import read_odt

            return read_odt(data, name, doubts)
        from betyg.files.documents.word import read_word

        return read_word(data, name, doubts)
