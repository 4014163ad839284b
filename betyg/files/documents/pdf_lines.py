"""The lines and pictures on each page of a PDF, as pdfminer.six finds them."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LAParams, LTChar, LTLayoutContainer, LTTextLine
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfminer.psparser import LIT
from pdfminer.utils import Plane

from betyg import limits
from betyg.files.source import TooLarge

LAYOUT = LAParams(char_margin=100, word_margin=0.15, line_overlap=0.3)
"""A tab or a justified gap stays in its line, and so does a superscript."""
ACCENTS = dict(zip("˚°¨´`˜ˆ¸ˇ", "\u030a\u030a\u0308\u0301\u0300\u0303\u0302\u0327\u030c", strict=True))
MOST_ACCENTS = 1_000
"""On a page. Any more are left loose, which gets the essay flagged."""
COLUMN_GAP = 4
"""Times the size of the type. A justified line has narrower gaps, unless it has only a word or two."""
SMALLEST_TYPE = 3
INVISIBLE_MODES = (3, 7)
COVERING_PICTURE = 0.9
WHITE = (1, (1, 1, 1), (0, 0, 0, 0))
HANDWRITING_CURVES = 500
"""A page that is written with a stylus, or whose letters are outlines, has thousands."""


class PdfLine(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    """From the foot of the page. All measures are in points."""
    size: float
    raised: frozenset[int]
    """The positions in `text` of what is set as a superscript."""
    styles: tuple[str, ...]
    """For each character of `text`: its style, or nothing."""
    is_row: bool
    """Whether it has a gap as wide as that between a table's columns."""


@dataclass
class PdfPage:
    height: float = 0
    lines: list[PdfLine] = field(default_factory=list)
    picture_cover: float = 0
    hidden: int = 0
    """The number of characters that are white, tiny or invisible."""

    @property
    def words(self) -> int:
        return sum(len(line.text.split()) for line in self.lines)


class _Device(PDFLayoutAnalyzer):
    """Gathers a page's characters, less its tagged headers and footers."""

    operations = characters = 0

    def begin_page(self, page: PDFPage, ctm: Any) -> None:
        super().begin_page(page, ctm)
        self.sheet, self.page = self.cur_item, PdfPage(self.cur_item.height)
        self.chars: list[LTChar] = []
        self.is_margin: list[bool] = []
        self.curves = 0

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        self.is_margin.append(isinstance(props, dict) and props.get("Type") is LIT("Pagination"))

    def end_tag(self) -> None:
        del self.is_margin[-1:]

    def render_string(self, textstate: Any, seq: Any, ncs: Any, graphicstate: Any) -> None:
        start, colour = len(self.cur_item), graphicstate.ncolor
        super().render_string(textstate, seq, ncs, graphicstate)
        drawn: list[Any] = [
            char
            for char in self.cur_item._objs[start:]
            if char.is_hoverlap(self.sheet) and char.is_voverlap(self.sheet)
        ]
        self.characters += len(drawn)
        if self.characters > 2 * limits.ESSAY_CHARS:
            raise TooLarge("too much text")
        if not any(self.is_margin):
            self.chars += drawn
            is_unseen = textstate.render in INVISIBLE_MODES or (colour in WHITE and ncs.name != "Separation")
            self.page.hidden += sum(
                (is_unseen or max(char.size, char.width) < SMALLEST_TYPE) and not char.get_text().isspace()
                for char in drawn
            )

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return "\ufffd"

    def render_image(self, name: str, stream: Any) -> None:
        cover = self.cur_item.width * self.cur_item.height / (self.sheet.width * self.sheet.height)
        self.page.picture_cover += cover
        if cover > COVERING_PICTURE:  # Some scanners put the recognised text under the picture.
            self.page.hidden = len(self.chars)

    def paint_path(self, gstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Sequence[Any]) -> None:
        self.curves += sum(segment[0] in "cvy" or len(path) > 5 for segment in path)


class _Interpreter(PDFPageInterpreter):
    def execute(self, streams: Sequence[object]) -> None:
        device: Any = self.device
        for content in (stream_value(stream).get_data() for stream in streams):
            device.operations += 10 + max(len(content.split(None, limits.PDF_OPERATIONS)), len(content) // 20)
        if device.operations > limits.PDF_OPERATIONS:
            raise TooLarge("too much text or drawing")
        super().execute(streams)


def pdf_pages(file: BinaryIO) -> Iterator[PdfPage]:
    resources = PDFResourceManager()
    device = _Device(resources)
    interpreter = _Interpreter(resources, device)
    for page in PDFPage.get_pages(file):
        interpreter.process_page(page)
        angles = Counter(map(_angle, device.chars))
        if angles and (turn := angles.most_common(1)[0][0]) in (90, 180, 270):
            page.rotate = (page.rotate + turn) % 360
            interpreter.process_page(page)
        # A slanting watermark is left out, and so is the second stroke of a letter that is made bold so.
        upright = {(c.get_text(), round(c.x0), round(c.y0)): c for c in device.chars if not _angle(c)}
        device.page.lines = _lines(_with_accents(list(upright.values()), device.sheet.bbox))
        if device.curves > HANDWRITING_CURVES:
            device.page.picture_cover = max(device.page.picture_cover, 0.5)
        yield device.page


def _angle(char: LTChar) -> int:
    return 10 * round(math.degrees(math.atan2(char.matrix[1], char.matrix[0])) / 10) % 360


def _with_accents(chars: list[LTChar], page: Any) -> list[LTChar]:
    """TeX draws å as an a and a ring. Each such accent becomes part of the letter that it stands over."""
    accents, letters, used = (
        [char for char in chars if char.get_text() in ACCENTS],
        Plane[LTChar](page),
        set(),
    )
    letters.extend(
        char for char in chars if accents and char.get_text().isalpha() and char.get_text() not in ACCENTS
    )
    for accent in accents[:MOST_ACCENTS]:
        x, y = (accent.x0 + accent.x1) / 2, accent.y0 + accent.height / 3
        if letter := next(letters.find((x, y, x, y)), None):
            composed = letter.get_text().replace("ı", "i") + ACCENTS[accent.get_text()]
            letter._text = unicodedata.normalize("NFC", composed)
            used.add(accent)
    return [char for char in chars if char not in used]


def _lines(chars: list[LTChar]) -> list[PdfLine]:
    """Columns are read in the order of drawing. A single column is read downward, however it is drawn."""

    def grouped(chars: list[LTChar]) -> list[PdfLine]:
        lines = LTLayoutContainer((0, 0, 0, 0)).group_objects(LAYOUT, chars) if chars else ()
        return [_line(line) for line in lines if line.get_text().strip()]

    lines = grouped(chars)
    downward = sorted(lines, key=lambda line: (-round(line.y), line.left))
    if any(
        round(line.y) == round(other.y) and other.left < line.right - 1 for line, other in pairwise(downward)
    ):
        return grouped(
            sorted(chars, key=lambda char: (-round(char.matrix[5]), char.x0))
        )  # Drawn a font at a time.
    has_columns = any(
        line.y - other.y < line.size and (other.left > line.right or line.left > other.right)
        for line, other in pairwise(downward)
    )
    return lines if has_columns else downward


def _line(line: LTTextLine) -> PdfLine:
    inked = [char for char in line if isinstance(char, LTChar) and char.get_text().strip()]
    typical = sorted(inked, key=lambda char: char.size)[len(inked) // 2]
    text, raised, styles = "", set[int](), list[str]()
    for char in line:
        rise = 0.0
        if isinstance(char, LTChar) and char.size < 0.85 * typical.size:
            rise = char.matrix[5] - typical.matrix[5]
        if rise > 1:
            raised.add(len(text))
        piece = char.get_text()
        text += piece if not piece.isspace() else " " * (bool(text) and not text.endswith(" "))
        height = "superscript" if rise > 1 else "subscript" if rise < -0.5 else ""
        styles += [height or _font_style(str(getattr(char, "fontname", "")))] * (len(text) - len(styles))
    is_row = any(right.x0 - left.x1 > COLUMN_GAP * typical.size for left, right in pairwise(inked))
    place = inked[0].x0, inked[-1].x1, typical.y0, typical.size
    return PdfLine(text.rstrip(), *place, frozenset(raised), tuple(styles), is_row)


def _font_style(font: str) -> str:
    return "emphasis" if "Italic" in font or "Oblique" in font else "strong" if "Bold" in font else ""
