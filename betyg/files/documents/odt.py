"""An OpenDocument file, with tracked changes accepted. odfdo reads it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from lxml import etree
from odfdo import Element

from betyg import limits
from betyg.files.archive import BoundedZip, open_zip
from betyg.files.documents.content import (
    INDENTED,
    DocumentContent,
    assemble,
    is_indent,
    list_mark,
    note_mark,
    numeral,
    styled,
)
from betyg.files.documents.markup import package_part, parse_xml, set_style, surround

NAMES = {
    prefix: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"
    for prefix, name in {
        "office": "office",
        "text": "text",
        "style": "style",
        "table": "table",
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
        "svg": "svg-compatible",
    }.items()
} | {"xlink": "http://www.w3.org/1999/xlink"}
NOT_SHOWN = """
    office:annotation text:tracked-changes text:placeholder text:number text:ruby-text text:script
    text:index-title-template svg:title svg:desc office:binary-data table:covered-table-cell
    text:note-citation text:section[@text:display='none'] text:p[text:hidden-paragraph/@text:is-hidden='true']
    *[@*[local-name()='is-hidden']='true'] *[@*[local-name()='showing-place-holder']='true']
"""
PARAGRAPHS = "descendant::*[(self::text:p or self::text:h) and normalize-space()]"
HIDING_STYLE = "style:text-properties/@text:display = 'none'"
FAINT_STYLE = """parent::office:automatic-styles and style:text-properties[
    substring-before(@fo:font-size, 'pt') < 3
    or (@fo:color = '#ffffff' and not(../*/@fo:background-color[starts-with(., '#') and . != '#ffffff']))
]"""
BLOCK_STYLES = {
    "heading": "@style:name = 'Title' or @style:name = 'Subtitle' or starts-with(@style:name, 'Heading_20_')",
    "quotation": "@style:name = 'Quotations' or @style:name = 'Quote' or @style:name = 'Intense_20_Quote'",
}
TEXT_STYLES = {
    "emphasis": "style:text-properties/@fo:font-style = 'italic'",
    "strong": "style:text-properties/@fo:font-weight = 'bold'",
    "superscript": """style:text-properties/@style:text-position[
        starts-with(., 'super') or substring-before(., '%') > 0]""",
    "subscript": "style:text-properties/@style:text-position[starts-with(., 'sub') or starts-with(., '-')]",
}
MOST_FORMULAS = 500


def read_odt(data: bytes, name: str) -> DocumentContent:
    with open_zip(data, name, limits.DOCUMENT_BYTES) as package:
        # In OpenDocument, a line end in the XML is a space.
        xml = [
            re.sub(rb"[\r\n]\s*", b" ", package_part(package, part)) for part in ("content.xml", "styles.xml")
        ]
        trees = [parse_xml(part, name) for part in xml if part]
        body = _find(trees[0], "office:body")[0]
        styles = [style for tree in trees for style in _find(tree, "descendant::style:style")]
        asides = [element for path in NOT_SHOWN.split() for element in _find(body, f"descendant::{path}")]
        for element in asides + _in_style(body, styles, HIDING_STYLE):
            _replace(element, "")
        is_faint = any(element.xpath("normalize-space()") for element in _in_style(body, styles, FAINT_STYLE))
        for spaces in _find(body, "descendant::text:s"):
            spaces.set(f"{{{NAMES['text']}}}c", "1")
        _write_formulas(body, package, name)
        images = _find(body, "descendant::draw:image")
        addresses = _find(body, "descendant::draw:image/@xlink:href")
        pictures = (package_part(package, address, limits.DOCUMENT_BYTES) for address in addresses)
        _mark_lists(body, trees)
        _mark_styles(body, styles)
        # odfdo would write a link's address and a picture's file name.
        etree.strip_tags(body, "{*}a", "{*}span", "{*}frame", "{*}image")
        notes = _take_notes(body)
        doubts = ["invisible_text"] * is_faint
        return assemble([*_take_paragraphs(body), *notes], name, doubts, pictures if images else None)


def _find(element: Any, path: str) -> Any:
    return element.xpath(path, namespaces=NAMES)


def _replace(element: Any, text: str) -> None:
    """With a span of this text. lxml is slow to remove an element that has many children."""
    element.clear(keep_tail=True)
    element.tag, element.text = f"{{{NAMES['text']}}}span", text


def _in_style(body: Any, styles: Sequence[Any], condition: str) -> list[Any]:
    """The elements whose style, or its parent, meets the condition."""
    own, parent = (f"{{{NAMES['style']}}}{name}" for name in ("name", "parent-style-name"))
    used = f"{{{NAMES['text']}}}style-name"
    meets = etree.XPath(f"boolean({condition})", namespaces=NAMES)
    found = {style.get(own) for style in styles if meets(style)} - {None}
    found |= {style.get(own) for style in styles if style.get(parent) in found}
    named = _find(body, "descendant::*[@text:style-name]") if found else []
    return [element for element in named if element.get(used) in found]


def _write_formulas(body: Any, package: BoundedZip, name: str) -> None:
    """An embedded object is a folder in the package, and a picture of it stands beside it in the frame."""
    budget = limits.DOCUMENT_MARKUP_BYTES // MOST_FORMULAS
    for number, embedded in enumerate(_find(body, "descendant::draw:object")):
        part = _find(embedded, "string(@xlink:href)").removeprefix("./").rstrip("/") + "/content.xml"
        info, text = package.NameToInfo.get(part), ""
        if number < MOST_FORMULAS and info and 0 < info.file_size <= budget:
            formula = parse_xml(package.read(info), name)
            if etree.QName(formula).localname == "math":
                typed = formula.xpath("normalize-space(//*[local-name()='annotation'])")
                text = styled(typed or formula.xpath("normalize-space()"), "formula")
        if (picture := embedded.getnext()) is not None and etree.QName(picture).localname == "image":
            _replace(picture, "")
        _replace(embedded, text)


def _mark_lists(body: Any, trees: Sequence[Any]) -> None:
    levels = {
        (_find(level, "string(../@style:name)"), _find(level, "string(@text:level)")): level
        for tree in trees
        for level in _find(tree, "descendant::text:list-style/*")
    }
    counts, latest = Counter[Any](), dict[tuple[str, str], Any]()
    for first in _find(body, "descendant::text:list-item/*[1][self::text:p]"):
        lists = _find(first, "ancestor::text:list")
        if not lists:
            continue
        key = _find(lists[0], "string(@text:style-name)"), str(len(lists))
        if lists[-1] not in counts and _find(
            lists[-1], "@text:continue-numbering[. = 'true'] | @text:continue-list"
        ):
            counts[lists[-1]] = counts[latest.get(key)]
        counts[lists[-1]] += 1
        latest[key] = lists[-1]
        surround(first, list_mark(_label(levels[key], counts[lists[-1]]) if key in levels else "•"))
        set_style(first, "list_item")


def _label(level: Any, count: int) -> str:
    bullet, first, before, after, start = (
        _find(level, f"string(@{name})")
        for name in (
            "text:bullet-char",
            "style:num-format",
            "style:num-prefix",
            "style:num-suffix",
            "text:start-value",
        )
    )
    number = count + (int(start) - 1 if re.fullmatch("[0-9]{1,6}", start) else 0)
    return str(before + numeral(number, first) + after if first else bullet)


def _mark_styles(body: Any, styles: Sequence[Any]) -> None:
    blocks = dict.fromkeys(_find(body, "descendant::text:h"), "heading")
    margins = [f"string(style:paragraph-properties/@fo:{name})" for name in ("margin-left", "text-indent")]
    indented = [style for style in styles if is_indent(*(_find(style, path) for path in margins))]
    blocks = dict.fromkeys(_in_style(body, indented, "true()"), INDENTED) | blocks
    for style, condition in BLOCK_STYLES.items():
        blocks |= dict.fromkeys(_in_style(body, styles, condition), style)
    for style, condition in TEXT_STYLES.items():
        for element in _in_style(body, styles, condition):
            if blocks.get(element, INDENTED) == INDENTED and etree.QName(element).localname in ("span", "p"):
                set_style(element, style)
    for element, style in blocks.items():
        set_style(element, style)


def _take_notes(body: Any) -> list[str]:
    notes: list[str] = []
    for note in _find(body, "descendant::text:note[not(ancestor::text:note)]"):
        notes.append(styled(f"[{len(notes) + 1}] {' '.join(_take_paragraphs(note)).strip()}", "note"))
        _replace(note, note_mark(len(notes)))
    etree.strip_tags(body, "{*}span")
    return notes


def _take_paragraphs(container: Any) -> list[str]:
    """A shape's paragraphs stand inside the one that it is anchored in, so they are taken out first."""
    texts = []
    for paragraph in reversed(_find(container, PARAGRAPHS)):
        element = Element.from_tag(paragraph)
        texts.append(element.inner_text)
        paragraph.clear()
        element.delete()
    return texts[::-1]
