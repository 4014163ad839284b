"""One document, as it shows on the page. Each library is imported when its format turns up."""

from betyg import limits
from betyg.files import decoding
from betyg.files.documents.content import DocumentContent
from betyg.files.documents.pictures import photo_pages
from betyg.files.source import Source, read_as
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

TAGGED = (".conllu", ".conll")
PLAIN = (".txt", ".text", ".md")
WORD = (".docx", ".docm", ".dotx")
HTML = (".html", ".htm")
UNREAD = (".doc", ".pages", ".gdoc", ".wps")
"""Surely essays, so they keep their rows, but in formats that we don't read."""
ENDINGS = (*PLAIN, *WORD, ".odt", ".pdf", ".rtf", *HTML, *TAGGED, *UNREAD)
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".gif", ".webp", ".tif", ".tiff", ".bmp")
RTF_START = b"{\\rtf"
"""A Mac's TextEdit writes RTF whatever ending the pupil types, and so did old word processors in a .doc."""
OLD_WORD_START = b"\xd0\xcf\x11\xe0"


def read_document(source: Source, encoding: str | None) -> DocumentContent:
    """A photo or a scan has pictures and a `problem`. For any other document with no text, a UserError."""
    name, ending = source.name, source.ending
    with read_as(name):
        if ending not in (*ENDINGS, *PICTURES) or (ending in UNREAD and not _is_rtf(source)):
            raise UserError("documents.unread_format", name=name)
        source = source.unpacked(limits.DOCUMENT_BYTES)
        if _is_rtf(source):
            from betyg.files.documents.rtf import read_rtf

            return read_rtf(source.head(limits.DOCUMENT_BYTES), name, decoding.encoding_of(source))
        if ending in (*PLAIN, ".rtf"):
            with decoding.opener(source, encoding)() as stream:
                # One character past the limit is enough to show that an essay is too long.
                return DocumentContent(stream.read(limits.ESSAY_CHARS + 1))
        if ending in HTML:
            from betyg.files.documents.html import read_html

            with decoding.opener(source, encoding)() as stream:
                return read_html(stream.read(), name)
        return _read_binary(source.head(limits.DOCUMENT_BYTES), name, ending)


def _is_rtf(source: Source) -> bool:
    return source.ending in (".rtf", ".doc", *PLAIN, *WORD) and source.head(len(RTF_START)) == RTF_START


def _read_binary(data: bytes, name: str, ending: str) -> DocumentContent:
    if data.startswith(OLD_WORD_START):
        raise UserError("documents.old_word", name=name)
    if ending in PICTURES:
        return DocumentContent(
            "", pictures=photo_pages(data, name), problem=Message("documents.picture", name=name)
        )
    if ending == ".pdf":
        from betyg.files.documents.pdf import read_pdf

        return read_pdf(data, name)
    if ending == ".odt":
        from betyg.files.documents.odt import read_odt

        return read_odt(data, name)
    from betyg.files.documents.word import read_word

    return read_word(data, name)
