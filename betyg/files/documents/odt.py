"""The text of an OpenDocument file, with tracked changes accepted. odfdo reads it."""

import re
from typing import Any

from lxml import etree
from odfdo import Element

from betyg import limits
from betyg.files.archive import open_zip
from betyg.files.documents.markup import joined, parsed, xml_part
from betyg.wording.messages import Message

NOT_SHOWN = """
    office:annotation text:note text:tracked-changes text:placeholder text:number text:ruby-text text:script
    text:index-title-template svg:title svg:desc office:binary-data draw:object table:covered-table-cell
    text:section[@text:display='none'] text:p[text:hidden-paragraph/@text:is-hidden='true']
    *[@*[local-name()='is-hidden']='true'] *[@*[local-name()='showing-place-holder']='true']
"""
PARAGRAPHS = "descendant::*[(self::text:p or self::text:h) and normalize-space()]"
HIDING_STYLE = "@text:display = 'none'"
FAINT_STYLE = """substring-before(@fo:font-size, 'pt') < 3
    or (@fo:color = '#ffffff' and not(../*/@fo:background-color[starts-with(., '#') and . != '#ffffff']))"""


def read_odt(data: bytes, name: str, doubts: list[str]) -> str:
    with open_zip(data, name, limits.DOCUMENT_BYTES) as package:
        # In OpenDocument, a line end in the XML is a space.
        xml = [re.sub(rb"[\r\n]\s*", b" ", xml_part(package, part)) for part in ("content.xml", "styles.xml")]
    trees = [parsed(part, name) for part in xml if part]
    content, *styles = map(Element.from_tag, trees)
    body = content.get_elements("office:body")[0]
    asides = [element for path in NOT_SHOWN.split() for element in body.get_elements(f"descendant::{path}")]
    for element in asides + _styled(body, [content, *styles], HIDING_STYLE):
        if element.parent is not None:
            element.delete()
    if any(element.inner_text.strip() for element in _styled(body, [content], FAINT_STYLE)):
        doubts.append(Message("reading.invisible_text", name=name))
    for spaces in body.get_elements("descendant::text:s"):
        spaces.set_attribute("text:c", "1")
    etree.strip_tags(trees[0], "{*}a", "{*}span")  # odfdo would write a link's address.
    has_pictures, texts = bool(body.get_elements("descendant::draw:image")), []
    # A shape's paragraphs stand inside the one that it is anchored in. They are taken out first.
    for paragraph in reversed(body.get_elements(PARAGRAPHS)):
        texts.append(paragraph.inner_text)
        paragraph.clear()  # lxml is slow to remove an element that has many children.
        paragraph.delete()
    return joined(reversed(texts), name, has_pictures, doubts)


def _styled(body: Any, parts: list[Any], condition: str) -> list[Any]:
    """The elements whose style, or its parent, has text properties that meet the condition."""
    styles = [style for part in parts for style in part.get_elements("descendant::style:style")]
    parents = {
        one.get_attribute("style:name"): one.get_attribute("style:parent-style-name") for one in styles
    }
    meeting = [one for one in styles if one.get_elements(f"style:text-properties[{condition}]")]
    found = {one.get_attribute("style:name") for one in meeting}
    found |= {name for name, parent in parents.items() if parent in found}
    styled = body.get_elements("descendant::*[@text:style-name]") if found else []
    return [element for element in styled if element.get_attribute("text:style-name") in found]
