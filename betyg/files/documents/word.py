"""A Word file, with tracked changes accepted. mammoth reads it, less what the page hides."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import mammoth
from lxml import etree

from betyg import limits
from betyg.files.archive import BoundedZip, open_zip
from betyg.files.documents.content import (
    CLOSING,
    OPENING,
    SIGNS,
    DocumentContent,
    assemble,
    note_mark,
    without_signs,
)
from betyg.files.documents.markup import package_part, parse_xml
from betyg.files.documents.word_structure import ON, WordStructure, surround_paragraph

COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"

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
DOUBTS = {"invisible_text": FAINT, "unread_part": "//w:altChunk"}
CONTENT = "document body p t tab br noBreakHyphen sym tbl tr trPr del pict txbxContent tc pPr rPr"
"""What mammoth gets to see. It drops an element that it doesn't know, text and all, and fails on a broken
link. So every other element, such as a link, a field or a shape, is replaced by its content."""
SYNONYMS = {"cr": "br", "ptab": "tab", "drawing": "pict", "object": "pict", "moveFrom": "del"}
PAGE_BREAK = "\N{LINE SEPARATOR}"
TEMPLATE_WORDS = 200
"""With fewer words and an empty field, the text may be the teacher's own instructions."""


def read_word(data: bytes, name: str) -> DocumentContent:
    with open_zip(data, name, limits.DOCUMENT_BYTES) as package:

        @cache
        def part(stem: str) -> Any:
            xml = package_part(package, f"word/{stem}.xml")
            return parse_xml(xml, name) if xml else None

        relations = package_part(package, "_rels/.rels").decode(errors="replace")
        main = next(iter(re.findall(r'Target="/?word/([^"/]+)\.xml"', relations)), "document")
        document = parse_xml(package_part(package, f"word/{main}.xml"), name)
        names = {"w": etree.QName(document).namespace, "mc": COMPATIBILITY}  # Strict Open XML has its own.
        is_unfilled = document.xpath(f"//w:showingPlcHdr[{ON}]", namespaces=names)
        _clear_hidden(document, part, names)
        _append_notes(document, part, names)
        doubts = [code for code, path in DOUBTS.items() if document.xpath(path, namespaces=names)]
        pictures = _pictures(document, package, main, name)
        WordStructure(names, part).write_into(document)
        paragraphs = _paragraphs(document, names)
        if is_unfilled and 0 < len(without_signs(" ".join(paragraphs)).split()) < TEMPLATE_WORDS:
            doubts.append("unfilled_field")
        return assemble(paragraphs, name, doubts, pictures)


def _paragraphs(document: Any, names: dict[str, str]) -> list[str]:
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        copy.writestr("word/document.xml", _content_only(document, names))
    paragraphs = mammoth.extract_raw_text(plain).value.replace("\N{NON-BREAKING HYPHEN}", "-").split("\n\n")
    return [
        re.sub(rf"\A([{SIGNS}]*){PAGE_BREAK}+", r"\1", paragraph).rstrip(PAGE_BREAK).replace(PAGE_BREAK, "\n")
        for paragraph in paragraphs
    ]


def _clear_hidden(root: Any, part: Callable[[str], Any], names: dict[str, str]) -> None:
    hidden = root.xpath(NOT_SHOWN, namespaces=names)
    if next(root.iter("{*}rStyle", "{*}pStyle"), None) is not None and (styles := part("styles")) is not None:
        ids = " ".join(styles.xpath(f"w:style[w:rPr/w:vanish[{ON}]]/@w:styleId", namespaces=names))
        styled = "(w:rPr/w:rStyle | ../w:pPr/w:pStyle)[contains($ids, concat(' ', @w:val, ' '))]"
        path = f"//w:r[{styled} and not(w:rPr/w:vanish)]"
        hidden += root.xpath(path, namespaces=names, ids=f" {ids} ") if ids else []
    for element in hidden:
        element.clear()


def _append_notes(document: Any, part: Callable[[str], Any], names: dict[str, str]) -> None:
    """Footnotes and endnotes become the last paragraphs, numbered in the order of their marks."""
    w, number = f"{{{names['w']}}}", 0
    body = document.find(f"{w}body")

    @cache
    def notes(kind: str) -> dict[str, Any]:
        if (root := part(f"{kind}s")) is None:
            return {}
        _clear_hidden(root, part, names)
        return {note.get(f"{w}id"): note for note in root}

    for mark in list(document.iter(f"{w}footnoteReference", f"{w}endnoteReference")):
        note = notes(etree.QName(mark).localname.removesuffix("Reference")).pop(mark.get(f"{w}id"), None)
        if note is None:
            continue
        number += 1
        mark.tag, mark.text = f"{w}t", note_mark(number)
        if number == 1:
            etree.SubElement(body, f"{w}p")  # Takes the text of a last, deleted paragraph mark.
        etree.strip_elements(note, f"{w}pPr", f"{w}tab")
        if (first := next(note.iter(f"{w}t"), None)) is not None:
            first.text = (first.text or "").lstrip()
        for paragraph in note.findall(f"{w}p")[1:]:
            surround_paragraph(paragraph, " ")
        etree.strip_tags(note, f"{w}p")
        note.tag = f"{w}p"
        body.append(note)
        surround_paragraph(note, f"{OPENING['note']}[{number}] ", CLOSING["note"])


def _pictures(document: Any, package: BoundedZip, main: str, name: str) -> Iterator[bytes] | None:
    """None if it has no picture or handwriting. They are unpacked only when they are asked for."""
    shown = list(document.iter("{*}blip", "{*}imagedata", "{*}contentPart"))
    ids = dict.fromkeys(id for picture in shown for id in picture.attrib.values())

    def unpacked() -> Iterator[bytes]:
        relations = parse_xml(package_part(package, f"word/_rels/{main}.xml.rels") or b"<none/>", name)
        targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
        for id in filter(targets.get, ids):
            yield package_part(
                package, posixpath.join("word", targets[id]).lstrip("/"), limits.DOCUMENT_BYTES
            )

    return unpacked() if shown else None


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
