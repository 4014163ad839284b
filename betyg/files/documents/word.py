"""The text of a Word file, with tracked changes accepted. mammoth reads it, less what the page hides."""

import io
import re
import zipfile
from typing import Any

import mammoth
from lxml import etree

from betyg import limits
from betyg.files.archive import open_zip
from betyg.files.documents.markup import joined, parsed, xml_part
from betyg.wording.messages import Message

COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
ON = "not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')"

NOT_SHOWN = f"""
    //w:r[w:rPr/w:vanish[{ON}]] | //w:sdt[w:sdtPr/w:showingPlcHdr[{ON}]] | //w:rt
    | //w:del[not(parent::w:rPr or parent::w:trPr)] | //w:moveFrom[not(parent::w:rPr)]
    | //mc:Fallback[../mc:Choice//w:t] | //mc:Choice[not(.//w:t)]
"""
FAINT = """//w:r[w:rPr/w:sz/@w:val < 6 or (w:rPr/w:color/@w:val = 'FFFFFF' and not(
    (w:rPr | ../w:pPr | ancestor::w:tc/w:tcPr)/w:shd[@w:fill != 'FFFFFF' and @w:fill != 'auto']
    or w:rPr/w:highlight or ancestor::w:txbxContent or /*/w:background
))][normalize-space(w:t)]"""
"""Text below 3 points, and white text with no colour behind it."""
CONTENT = "document body p t tab br noBreakHyphen sym tbl tr trPr del pict txbxContent tc pPr rPr"
"""What mammoth gets to see. It drops an element that it doesn't know, text and all, and fails on a broken
link. So every other element, such as a link, a field or a shape, is replaced by its content."""
SYNONYMS = {"cr": "br", "ptab": "tab", "drawing": "pict", "object": "pict", "moveFrom": "del"}
PAGE_BREAK = "\N{LINE SEPARATOR}"
TEMPLATE_WORDS = 200
"""With fewer words and an empty field, the text may be the teacher's own instructions."""


def read_word(data: bytes, name: str, doubts: list[str]) -> str:
    with open_zip(data, name, limits.DOCUMENT_BYTES) as package:
        relations = xml_part(package, "_rels/.rels").decode(errors="replace")
        targets = re.findall(r'Target="/?([^"]+)"', relations)
        main = next((part for part in targets if re.fullmatch(r"word/[^/]+\.xml", part)), "word/document.xml")
        document = parsed(xml_part(package, main), name)
        styles = xml_part(package, "word/styles.xml")
    names = {"w": etree.QName(document).namespace, "mc": COMPATIBILITY}  # Strict Open XML has its own.
    is_unfilled = document.xpath(f"//w:showingPlcHdr[{ON}]", namespaces=names)
    for element in document.xpath(NOT_SHOWN, namespaces=names) + _hidden_by_style(document, styles, names):
        element.clear()
    for code, path in (("invisible_text", FAINT), ("unread_part", "//w:altChunk")):
        if document.xpath(path, namespaces=names):
            doubts.append(Message(f"reading.{code}", name=name))
    has_pictures = next(document.iter("{*}blip", "{*}imagedata", "{*}contentPart"), None) is not None
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        copy.writestr("word/document.xml", _content_only(document, names))
    paragraphs = mammoth.extract_raw_text(plain).value.replace("\N{NON-BREAKING HYPHEN}", "-").split("\n\n")
    text = joined(
        (one.strip(PAGE_BREAK).replace(PAGE_BREAK, "\n") for one in paragraphs), name, has_pictures, doubts
    )
    if is_unfilled and 0 < len(text.split()) < TEMPLATE_WORDS:
        doubts.append(Message("reading.unfilled_field", name=name))
    return text


def _hidden_by_style(document: Any, styles: bytes, names: dict[str, str]) -> list[Any]:
    if b"vanish" not in styles:
        return []
    root = parsed(styles, "word/styles.xml")
    hidden = " ".join(root.xpath(f"w:style[w:rPr/w:vanish[{ON}]]/@w:styleId", namespaces=names))
    styled = "(w:rPr/w:rStyle | ../w:pPr/w:pStyle)[contains($hidden, concat(' ', @w:val, ' '))]"
    return list(
        document.xpath(f"//w:r[{styled} and not(w:rPr/w:vanish)]", namespaces=names, hidden=f" {hidden} ")
    )


def _content_only(document: Any, names: dict[str, str]) -> bytes:
    """The document with only the elements of `CONTENT`, and without its formatting."""
    w = f"{{{names['w']}}}"
    for element in list(document.iter(*(f"{{*}}{tag}" for tag in (*SYNONYMS, "txbxContent")))):
        tag = etree.QName(element).localname
        element.tag = w + SYNONYMS.get(tag, tag)
    for element in document.iter(f"{w}br"):  # mammoth's plain text leaves out every kind of break.
        element.tag = f"{w}t"
        element.text = PAGE_BREAK if element.get(f"{w}type") in ("page", "column") else "\n"
    etree.strip_elements(document, f"{w}tabs", f"{w}instrText", f"{w}sdtPr", f"{w}tblPr", f"{w}tcPr")
    for path in ("//w:pPr[not(w:rPr/w:del)]", "//w:r/w:rPr"):
        for element in document.xpath(path, namespaces=names):
            element.getparent().remove(element)
    kept = {w + tag for tag in CONTENT.split()}
    etree.strip_tags(document, *{element.tag for element in document.iter("*")} - kept)
    etree.SubElement(document.find(f"{w}body"), f"{w}p")  # Takes the text of a last, deleted paragraph mark.
    # Word parts a text into runs at each edit and each misspelled word.
    return re.sub(rb"</w:t><w:t(?: [^>/]*)?>", b"", etree.tostring(document, encoding="utf-8"))
