"""An HTML page, which is how Moodle and Canvas export a typed answer."""

import base64
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from lxml import etree

from betyg.files.documents.content import (
    CLOSING,
    INDENTED,
    OPENING,
    SIGNS,
    DocumentContent,
    assemble,
    is_indent,
    list_mark,
    note_mark,
    numeral,
    without_signs,
)
from betyg.files.documents.markup import check_size, set_style, surround
from betyg.wording.errors import UserError

BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 ul ol li dt dd blockquote pre table td th caption hr section article "
    "header footer main aside figure figcaption address center"
)
STYLED_TAGS = {
    "heading": "h1 h2 h3 h4 h5 h6",
    "list_item": "li",
    "quotation": "blockquote",
    "formula": "math",
    "emphasis": "em i cite",
    "strong": "strong b",
    "superscript": "sup",
    "subscript": "sub",
}
STYLED_BY_CSS = {
    "emphasis": re.compile(r"(?i)font-style\s*:\s*italic"),
    "strong": re.compile(r"(?i)font-weight\s*:\s*(bold|[6-9]00)"),
    "superscript": re.compile(r"(?i)vertical-align\s*:\s*super"),
    "subscript": re.compile(r"(?i)vertical-align\s*:\s*sub"),
}
INDENTS = re.compile(r"(margin-left|padding-left|text-indent)\s*:\s*([-.\w]+)")
NOT_BOLD = re.compile(r"(?i)font-weight\s*:\s*(normal|400)")
"""Text that is pasted from Google Docs stands in a `b` with this."""
NOT_SHOWN = """
    //head | //title | //script | //style | //template | //noscript | //svg | //annotation | //*[@hidden]
    | //div[@title='header' or @title='footer']
"""
CANVAS_HEADING = "/html/body[count(*) = 2]/h1[. = //title and contains(., ': ')][following-sibling::div]"
"""Canvas writes `assignment: pupil` above the answer."""
HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
FAINT_STYLE = re.compile(
    r"(?i)(?<![-\w])color\s*:\s*(white|#fff(fff)?\b|rgb\(255, ?255, ?255)|font-size\s*:\s*[0-2](\.\d+)?p"
)
EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,([\w+/=]*)")
ATTRIBUTES = ("style", "hidden", "title", "id", "class", "http-equiv", "start", "type")
DEEPEST = 100
PARAGRAPH, LINE = "\N{PARAGRAPH SEPARATOR}", "\N{LINE SEPARATOR}"
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _ShallowTree:
    """A target for lxml's parser, whose own tree ends silently where unclosed tags are 2,048 deep."""

    def __init__(self) -> None:
        self._builder, self._open, self._depth = etree.TreeBuilder(), list[str](), 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if len(self._open) == DEEPEST:
            self._builder.end(self._open.pop())
        self._open.append(tag if re.fullmatch("[a-z][a-z0-9]*", tag) else "span")
        kept = {name: _UNSTORABLE.sub(" ", attributes[name]) for name in ATTRIBUTES if name in attributes}
        self._builder.start(self._open[-1], kept)

    def end(self, _: str) -> None:
        if len(self._open) >= min(self._depth, DEEPEST) and self._depth > 1:
            self._builder.end(self._open.pop())
        self._depth -= self._depth > 1

    def data(self, text: str) -> None:
        if self._open:
            self._builder.data(_UNSTORABLE.sub(" ", without_signs(text)))

    def close(self) -> Any:
        if not self._open:
            self.start("html", {})
        while self._open:
            self._builder.end(self._open.pop())
        return self._builder.close()


def read_html(html: str, name: str) -> DocumentContent:
    markup = EMBEDDED_PICTURE.sub("", html).encode(errors="replace")
    check_size(markup, name)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_ShallowTree())
    page = etree.fromstring(markup.strip() or b"<p></p>", parser)
    if page.xpath("//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']"):
        raise UserError("documents.link", name=name)
    hidden = [element for element in page.xpath("/*//*[@style]") if HIDING_STYLE.search(element.get("style"))]
    for element in hidden + page.xpath(CANVAS_HEADING) + page.xpath(NOT_SHOWN):
        element.clear(keep_tail=True)
        element.tag = "div" if element.tag == "li" else element.tag
    faint = (element for element in page.xpath("//*[@style]") if FAINT_STYLE.search(element.get("style")))
    doubts = ["invisible_text"] * any(element.xpath("normalize-space()") for element in faint)
    for element in page.iter("pre"):
        element.text = (element.text or "").replace("\n", LINE)
    for element in page.iter("br"):
        element.text = LINE
    _mark_lists(page)
    _mark_notes(page)
    _mark_styles(page)
    for element in page.iter(*BLOCKS.split()):
        element.text, element.tail = PARAGRAPH + (element.text or ""), PARAGRAPH + (element.tail or "")
    text = re.sub(f"[ \t\r\n{LINE}{SIGNS}]+", _collapsed, page.xpath("string()"))
    pictures = None if page.find(".//img") is None else _pictures(html)
    return assemble(map(_stripped, text.split(PARAGRAPH)), name, doubts, pictures)


def _collapsed(gap: re.Match[str]) -> str:
    """A run of white space as a browser shows it, outside the styles that end or begin in it."""
    space = "\n" * gap[0].count(LINE) or " " * bool(without_signs(gap[0]))
    closing, opening = ([sign for sign in gap[0] if sign in signs.values()] for signs in (CLOSING, OPENING))
    return "".join([*closing, space, *opening])


def _stripped(paragraph: str) -> str:
    def without_space(edge: re.Match[str]) -> str:
        return "".join(edge[0].split())

    paragraph = re.sub(rf"\A[\s{SIGNS}]+", without_space, paragraph)
    return re.sub(rf"\A[\s{SIGNS}]+", without_space, paragraph[::-1])[::-1]


def _mark_lists(page: Any) -> None:
    counts = Counter[Any]()
    for item in page.iter("li"):
        parent, label = item.getparent(), "•"
        counts[parent] += 1
        if parent.tag == "ol":
            start = int(parent.get("start")) if re.fullmatch("[0-9]{1,6}", parent.get("start", "")) else 1
            label = numeral(start + counts[parent] - 1, parent.get("type", "1")) + "."
        first = next(item.iterchildren(), None)
        is_wrapped = first is not None and first.tag in BLOCKS.split() and not (item.text or "").strip()
        surround(first if is_wrapped else item, list_mark(label))


def _mark_notes(page: Any) -> None:
    """As LibreOffice saves footnotes and endnotes."""
    for anchor in page.xpath("//a[starts-with(@class, 'sdfootnote') or starts-with(@class, 'sdendnote')]"):
        number, is_in_note = anchor.xpath("normalize-space()"), anchor.get("class").endswith("sym")
        anchor.clear(keep_tail=True)
        anchor.text = f"[{number}] " if is_in_note else note_mark(number)
    for note in page.xpath("//div[starts-with(@id, 'sdfootnote') or starts-with(@id, 'sdendnote')]"):
        set_style(note, "note")


def _mark_styles(page: Any) -> None:
    for style, tags in STYLED_TAGS.items():
        for element in page.iter(*tags.split()):
            if style != "strong" or not NOT_BOLD.search(element.get("style", "")):
                set_style(element, style)
    for element in page.xpath("//*[@style]"):
        for style, pattern in STYLED_BY_CSS.items():
            if pattern.search(element.get("style")):
                set_style(element, style)
        lengths = dict(INDENTS.findall(element.get("style"))) if element.tag == "p" else {}
        if is_indent(
            lengths.get("padding-left", lengths.get("margin-left", "")), lengths.get("text-indent", "")
        ):
            set_style(element, INDENTED)


def _pictures(html: str) -> Iterator[bytes]:
    """Only those that the page holds. One that it links to is never fetched."""
    for picture in EMBEDDED_PICTURE.finditer(html):
        with suppress(ValueError):
            yield base64.b64decode(picture[1])
