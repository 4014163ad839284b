"""A PDF. pypdf decrypts it and bounds what it unpacks to, and pdfminer.six lays out its lines."""

import io
import logging
import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pypdf
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from betyg import limits
from betyg.data.garbling import BROKEN_SHARE, LEAST_BROKEN_WORDS, broken_ligature
from betyg.files.documents.content import CAPTION_WORDS, DocumentContent, text_and_styles
from betyg.files.documents.pdf_lines import PdfPage, pdf_pages
from betyg.files.documents.pdf_paragraphs import MARGIN, SENTENCE_END, pdf_paragraphs
from betyg.files.documents.pictures import check_pixels, drawn_pages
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


def read_pdf(data: bytes, name: str) -> DocumentContent:
    try:
        copy, has_fields, pixels = _bounded_copy(data)
        pages = list(pdf_pages(copy))
    except (LimitReachedError, TooLarge) as error:
        raise TooLarge(Message("documents.pdf_too_large", name=name, cause=str(error)[:80])) from error
    except FileNotDecryptedError as error:
        raise UserError("reading.password", name=name) from error
    if any(
        page.picture_cover > SCAN_COVER and page.words >= CAPTION_WORDS and not page.hidden for page in pages
    ):
        # Typed text on a picture shows that the pages have a background.
        pages = [replace(page, picture_cover=0) if page.words > STAMP_WORDS else page for page in pages]

    def drawn() -> tuple[bytes, ...]:
        check_pixels(max(pixels, default=0), sum(pixels), name)
        return drawn_pages(data, name)

    if problem := _scan(pages, name):
        return DocumentContent("", pictures=drawn(), problem=problem)
    text, styles = text_and_styles(map(_spelt_out, pdf_paragraphs(pages)))
    if text.count("\ufffd") > MOST_LOST_LETTERS * len(text) or _has_broken_ligatures(text):
        return DocumentContent("", pictures=drawn(), problem=Message("documents.unknown_letters", name=name))
    pictured = [page for page in pages if page.picture_cover > PICTURE_COVER]
    is_recognised = any(page.hidden > HIDDEN_CHARACTERS for page in pictured)
    signs = {
        "maybe_scan": any(page.words < CAPTION_WORDS for page in pictured),
        "recognised_text": is_recognised,
        "invisible_text": not is_recognised and sum(page.hidden for page in pages) > HIDDEN_CHARACTERS,
        "lost_letters": LOST_LETTER.search(text),
        "unread_part": has_fields,
    }
    doubts = tuple(Message(f"documents.{code}", name=name) for code, found in signs.items() if found)
    with suppress(TooLarge):  # The text is read, so too many pages to show are no reason to refuse it.
        if signs["maybe_scan"] or is_recognised:
            return DocumentContent(text, styles, doubts, drawn())
    return DocumentContent(text, styles, doubts)


def _spelt_out(paragraph: str) -> str:
    text = SURROGATE.sub("\ufffd", paragraph.translate(LIGATURES).replace("\0", "\ufffd"))
    return unicodedata.normalize("NFC", text)


def _has_broken_ligatures(text: str) -> bool:
    lost = len(LOST_LETTER.findall(text))
    return bool(broken_ligature(text)) or lost >= max(LEAST_BROKEN_WORDS, BROKEN_SHARE * len(text.split()))


def _scan(pages: list[PdfPage], name: str) -> Message | None:
    """Why the pages are pictures of a text, if they are."""
    is_pictured = any(page.picture_cover > PICTURE_COVER for page in pages)
    if not any(page.words for page in pages) or (is_pictured and not any(map(_has_typed_text, pages))):
        return Message("documents.scan", name=name)
    scanned = [
        number
        for number, page in enumerate(pages, 1)
        if page.picture_cover > SCAN_COVER and not _has_typed_text(page)
    ]
    return Message("documents.partly_scan", name=name, pages=scanned) if scanned else None


def _has_typed_text(page: PdfPage) -> bool:
    """A sentence beside a picture is text. A name, a heading or a scanner's stamp in the margin isn't."""
    is_covered = page.picture_cover > SCAN_COVER
    lines = [line.text for line in page.lines if not is_covered or MARGIN < line.y / page.height < 1 - MARGIN]
    words = sum(len(line.split()) for line in lines)
    has_sentence = any(len(line.split()) > 2 and SENTENCE_END.search(line) for line in lines)
    return page.words >= CAPTION_WORDS or words > 2 * STAMP_WORDS or has_sentence


def _bounded_copy(data: bytes) -> tuple[io.BytesIO, bool, list[int]]:
    """The pages, mended and within the limits; whether a field or a note has text; each picture's pixels."""
    pixels = []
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
        for stream in (part for part in writer._objects if isinstance(part, pypdf.generic.StreamObject)):
            if stream.get("/Subtype") == "/Image":
                sides: list[Any] = [stream[side] for side in ("/Width", "/Height") if side in stream]
                pixels.append(math.prod(abs(int(side)) for side in sides))
                stream.pop("/Filter", None)  # Only its place matters, so it is never unpacked.
            elif (unpacked := unpacked + len(stream.get_data())) > 3 * size:
                raise TooLarge(f"it unpacks to more than {limits.megabytes(3 * size)}")
        writer.write(copy)
        notes = [note.get_object() for page in pages for note in page.annotations or ()]
        typed = [
            note.get("/Contents" if note.get("/Subtype") == "/FreeText" else "/V")
            for note in notes
            if isinstance(note, dict)
        ]
    return copy, any(len(str(text).split()) >= CAPTION_WORDS / 4 for text in typed), pixels
