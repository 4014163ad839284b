"""The text of an HTML page, which is how Moodle and Canvas export a typed answer."""

import re

import lxml.html

from betyg import limits
from betyg.files.documents.markup import check_tags, joined
from betyg.files.source import TooLarge
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 ul ol li dt dd blockquote pre table td th caption hr section article "
    "header footer main aside figure figcaption address center"
)
NOT_SHOWN = "//head | //title | //script | //style | //template | //noscript | //svg | //*[@hidden]"
MARGINS = (
    "//div[@title='header' or @title='footer' or starts-with(@id, 'sdfootnote')]"
    " | //a[@class='sdfootnoteanc']"
)
"""How LibreOffice saves what is left out of the other formats too."""
CANVAS_HEADING = "/html/body[count(*) = 2]/h1[. = //title and contains(., ': ')][following-sibling::div]"
"""Canvas writes `assignment: pupil` above the answer."""
HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
FAINT_STYLE = re.compile(
    r"(?i)(?<![-\w])color\s*:\s*(white|#fff(fff)?\b|rgb\(255, ?255, ?255)|font-size\s*:\s*[0-2](\.\d+)?p"
)
EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]*")
PARAGRAPH, LINE = "\N{PARAGRAPH SEPARATOR}", "\N{LINE SEPARATOR}"


def read_html(html: str, name: str, doubts: list[str]) -> str:
    markup = EMBEDDED_PICTURE.sub("", html).encode(errors="replace")
    if len(markup) > limits.DOCUMENT_MARKUP_BYTES:
        raise TooLarge(
            Message("reading.too_large", name=name, limit=limits.megabytes(limits.DOCUMENT_MARKUP_BYTES))
        )
    check_tags(markup, name)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = lxml.html.document_fromstring(markup.strip() or b"<p></p>", parser)
    if page.xpath("//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']"):
        raise UserError("reading.link", name=name)
    hidden = [element for element in page.xpath("/*//*[@style]") if HIDING_STYLE.search(element.get("style"))]
    for element in hidden + page.xpath(f"{CANVAS_HEADING} | {MARGINS} | {NOT_SHOWN}"):
        element.clear(keep_tail=True)
    if any(
        FAINT_STYLE.search(one.get("style")) and one.text_content().strip()
        for one in page.xpath("//*[@style]")
    ):
        doubts.append(Message("reading.invisible_text", name=name))
    for element in page.iter("pre"):
        element.text = _storable(element.text).replace("\n", LINE)
    for element in page.iter("br"):
        element.text = LINE
    for element in page.iter(*BLOCKS.split()):
        element.text, element.tail = PARAGRAPH + _storable(element.text), PARAGRAPH + _storable(element.tail)
    text = re.sub(f" ?{LINE} ?", "\n", re.sub(r"[ \t\r\n]+", " ", page.text_content()))
    return joined(map(str.strip, text.split(PARAGRAPH)), name, page.find(".//img") is not None, doubts)


def _storable(text: str | None) -> str:
    """lxml reads control characters from HTML, but refuses to store them."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text or "")
