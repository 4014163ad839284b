"""The text of a PDF. pypdf decrypts it and bounds what it unpacks to, and pdfminer.six lays out its lines."""

import io
import logging
import re
import unicodedata
from dataclasses import replace

import pypdf
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from betyg import limits
from betyg.files.documents.pdf_lines import PdfPage, pdf_pages
from betyg.files.documents.pdf_paragraphs import body_text
from betyg.files.documents.reading import CAPTION_WORDS
from betyg.files.source import SURROGATE, TooLarge
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
LIGATURES |= str.maketrans({"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf"})  # As Windows prints Calibri's.
LOST_LETTER = re.compile(r"(?<=\w)[\ufffd\ue000-\uf8ff˚¨]|[\ufffd˚¨](?=\w)|(?<=[a-zåäö])Ō")
MOST_LOST_LETTERS = 0.03
"""As a share of all characters. A font's unnamed ligatures are fewer; its unnamed å, ä and ö are more."""
SCAN_COVER, PICTURE_COVER = 0.7, 0.2
"""The shares of a page above which its pictures are surely a scan, and may be a photo of a text."""
HIDDEN_CHARACTERS = 20
STAMP_WORDS = 8

# Both libraries log each flaw that they work around, which Python would print on standard error.
for library in ("pypdf", "pdfminer"):
    logging.getLogger(library).addHandler(logging.NullHandler())


def read_pdf(data: bytes, name: str, doubts: list[str]) -> str:
    try:
        copy, has_fields = _bounded_copy(data)
        pages = list(pdf_pages(copy))
    except (LimitReachedError, TooLarge) as error:
        raise TooLarge(Message("reading.pdf_too_large", name=name, cause=str(error)[:80])) from error
    except FileNotDecryptedError as error:
        raise UserError("reading.password", name=name) from error
    if any(p.picture_cover > SCAN_COVER and p.words >= CAPTION_WORDS and not p.hidden for p in pages):
        # Typed text on a picture shows that the pages have a background.
        pages = [replace(page, picture_cover=0) if page.words > STAMP_WORDS else page for page in pages]
    _refuse_scan(pages, name)
    text = SURROGATE.sub("\ufffd", body_text(pages).translate(LIGATURES).replace("\0", "\ufffd"))
    if text.count("\ufffd") > MOST_LOST_LETTERS * len(text):
        raise UserError("reading.unknown_letters", name=name)
    is_recognised = any(
        page.picture_cover > PICTURE_COVER and page.hidden > HIDDEN_CHARACTERS for page in pages
    )
    signs = {
        "maybe_scan": any(
            page.picture_cover > PICTURE_COVER and page.words < CAPTION_WORDS for page in pages
        ),
        "recognised_text": is_recognised,
        "invisible_text": not is_recognised and sum(page.hidden for page in pages) > HIDDEN_CHARACTERS,
        "lost_letters": LOST_LETTER.search(text),
        "unread_part": has_fields,
    }
    doubts.extend(Message(f"reading.{code}", name=name) for code, found in signs.items() if found)
    return unicodedata.normalize("NFC", text)


def _refuse_scan(pages: list[PdfPage], name: str) -> None:
    has_text = any(page.words >= CAPTION_WORDS for page in pages)
    pictured = [page for page in pages if page.picture_cover > PICTURE_COVER]
    if not any(page.words for page in pages) or (pictured and not has_text):
        raise UserError("reading.scan", name=name)
    if scans := [
        n for n, p in enumerate(pages, 1) if p.picture_cover > SCAN_COVER and p.words < CAPTION_WORDS
    ]:
        raise UserError("reading.partly_scan", name=name, pages=scans)


def _bounded_copy(data: bytes) -> tuple[io.BytesIO, bool]:
    """The pages, mended and known to be within the limits; and whether a form field or a note has text."""
    size, copy = limits.DOCUMENT_MARKUP_BYTES, io.BytesIO()
    with pypdf.apply_configuration(
        array_based_stream_maximum_output_length=size,
        brotli_maximum_output_length=size,
        lzw_maximum_output_length=size,
        run_length_maximum_output_length=size,
        zlib_maximum_output_length=size,
        jbig2dec_binary=None,
    ):
        pages, writer, unpacked = pypdf.PdfReader(io.BytesIO(data)).pages, pypdf.PdfWriter(), 0
        if len(pages) > limits.PDF_PAGES:
            raise TooLarge(f"more than {limits.PDF_PAGES} pages")
        for page in pages:
            writer.add_page(page, excluded_keys=("/Annots", "/B", "/Thumb", "/Metadata", "/PieceInfo"))
        for stream in (one for one in writer._objects if isinstance(one, pypdf.generic.StreamObject)):
            if stream.get("/Subtype") == "/Image":
                stream.pop("/Filter", None)  # Only its place matters, so it is never unpacked.
            elif (unpacked := unpacked + len(stream.get_data())) > 3 * size:
                raise TooLarge(f"it unpacks to more than {limits.megabytes(3 * size)}")
        writer.write(copy)
        notes = [note.get_object() for page in pages for note in page.annotations or ()]
        typed = [
            n.get("/Contents" if n.get("/Subtype") == "/FreeText" else "/V")
            for n in notes
            if isinstance(n, dict)
        ]
    return copy, any(len(str(text).split()) >= CAPTION_WORDS / 4 for text in typed)
