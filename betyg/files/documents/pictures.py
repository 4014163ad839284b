"""Photos and scanned pages, drawn anew as JPEG of a bounded size.

Nothing of the file itself reaches a browser: no script, no second format, and not where a photo was taken.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from betyg import limits
from betyg.files.source import TooLarge
from betyg.wording.messages import Message

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "GIF", "TIFF", "BMP")
"""Pillow reads many more, some of them through other programs."""
LONGEST_SIDE = 2000
"""In pixels: 170 to the inch on an A4, at which pencil can be read."""
QUALITY = 75

_drawing = Lock()
"""PDFium may run in one thread at a time."""


def photo_pages(data: bytes, name: str) -> tuple[bytes, ...]:
    """One picture, or each page of a scanner's TIFF."""
    import pi_heif
    from PIL import Image

    pi_heif.register_heif_opener()
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            pages, pixels = [], 0
            for page in _numbers(getattr(image, "n_frames", 1) if image.format == "TIFF" else 1, name):
                image.seek(page)
                pixels += image.width * image.height
                check_pixels(image.width * image.height, pixels, name)
                image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
                pages.append(_as_jpeg(image))
            return tuple(pages)
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(name) from error


def safe_pictures(embedded: Iterable[bytes], name: str) -> tuple[bytes, ...]:
    """A document's first pictures. One that can't be shown, such as a drawing, is passed over."""
    pages: list[bytes] = []
    for _, data in zip(range(limits.PICTURE_PAGES), embedded, strict=False):
        with suppress(Exception):  # Pillow raises errors of every class for a damaged picture.
            pages += photo_pages(data, name)
        if len(pages) >= limits.PICTURE_PAGES:
            break
    return tuple(pages[: limits.PICTURE_PAGES])


def drawn_pages(pdf: bytes, name: str) -> tuple[bytes, ...]:
    """Each page of a PDF whose pictures are known to be within the limits."""
    import pypdfium2

    with _drawing, pypdfium2.PdfDocument(pdf) as document:
        pages = (document[number] for number in _numbers(len(document), name))
        return tuple(_as_jpeg(page.render(LONGEST_SIDE / max(page.get_size())).to_pil()) for page in pages)


def check_pixels(largest: int, total: int, name: str) -> None:
    if largest > limits.PICTURE_PIXELS or total > limits.DOCUMENT_PIXELS:
        raise _too_many_pixels(name)


def _too_many_pixels(name: str) -> TooLarge:
    return TooLarge(Message("documents.too_many_pixels", name=name, limit=limits.PICTURE_PIXELS // 10**6))


def _numbers(pages: int, name: str) -> Iterator[int]:
    if pages > limits.PICTURE_PAGES:
        raise TooLarge(Message("documents.too_many_pictures", name=name, limit=limits.PICTURE_PAGES))
    return iter(range(pages))


def _as_jpeg(image: "Image") -> bytes:
    from PIL import Image, ImageOps

    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256)
    small = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1.5)
    paper, saved = Image.new("RGB", small.size, "white"), io.BytesIO()
    paper.paste(small, mask=small if small.mode == "RGBA" else None)
    paper.save(saved, "JPEG", quality=QUALITY)
    return saved.getvalue()
