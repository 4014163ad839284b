"""A Word file's headings, lists, emphasis, equations and drop caps, written into its text for mammoth."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from lxml import etree

from betyg.files.documents.content import CLOSING, INDENTED, LEAST_INDENT, OPENING, list_mark, numeral, styled

ON = "not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')"
BLOCK_STYLES = {
    "heading": re.compile(r"(?i)heading ?\d|(sub)?title"),
    "quotation": re.compile(r"(?i)(intense ?)?quote|quotations|block (text|quotation)"),
}
"""By a style's name, which Word stores in English whatever its own language."""
TEXT_STYLES = {"i": "emphasis", "b": "strong"}
SERIES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
MATH_SIGNS = {"den": "/", "sup": "^", "sub": "_"}
MOST_PARENTS = 5


def text_run(beside: Any, text: str) -> Any:
    w = f"{{{etree.QName(beside.getroottree().getroot()).namespace}}}"
    run = beside.makeelement(f"{w}r")
    etree.SubElement(run, f"{w}t").text = text
    return run


def surround_paragraph(paragraph: Any, before: str, after: str = "") -> None:
    paragraph.insert(0, text_run(paragraph, before))
    paragraph.append(text_run(paragraph, after))


class WordStructure:
    """`part` gives the parsed `styles` or `numbering`, or None. Most documents need neither."""

    def __init__(self, names: dict[str, str], part: Callable[[str], Any]) -> None:
        self._names, self._part, self._w = names, part, f"{{{names['w']}}}"
        self._counts: dict[str, dict[int, int]] = {}

    def write_into(self, document: Any) -> None:
        for equation in list(document.iter("{*}oMath")):
            text = styled(_linear(equation), "formula")
            equation.clear()
            equation.append(text_run(equation, text))
        for run in self._find(document, "//w:r[w:rPr[w:i or w:b or w:vertAlign or w:rStyle] and w:t]"):
            self._mark_run(run)
        for paragraph in self._find(document, "//w:p[w:pPr[w:pStyle or w:numPr or w:ind or w:framePr]]"):
            self._mark_paragraph(paragraph)

    def _find(self, element: Any, path: str, **variables: str) -> Any:
        return element.xpath(path, namespaces=self._names, **variables)

    def _value(self, element: Any, path: str, attribute: str = "val") -> str | None:
        """Of the first child at the path: None if there is none, and empty if it has no such attribute."""
        found = element.find(path, self._names)
        return None if found is None else str(found.get(self._w + attribute, ""))

    def _by_id(self, part: str, tag: str, attribute: str) -> dict[str, Any]:
        root = self._part(part)
        found = () if root is None else root.iterchildren(self._w + tag)
        return {element.get(self._w + attribute): element for element in found}

    @cached_property
    def _styles(self) -> dict[str, Any]:
        return self._by_id("styles", "style", "styleId")

    @cached_property
    def _levels(self) -> dict[tuple[str, str], Any]:
        """Each list's levels, by its id and theirs."""
        abstract = self._by_id("numbering", "abstractNum", "abstractNumId")
        return {
            (id, level.get(f"{self._w}ilvl")): level
            for id, numbering in self._by_id("numbering", "num", "numId").items()
            for holder in (abstract.get(self._value(numbering, "w:abstractNumId") or ""), numbering)
            if holder is not None
            for _, level in zip(range(9), holder.iter(f"{self._w}lvl"), strict=False)
        }

    def _with_styles(self, element: Any, path: str) -> Iterator[Any]:
        """The element, the style that it names at the path, and the styles which that is based on."""
        yield element
        id = self._value(element, path)
        for _ in range(MOST_PARENTS):
            if not id or id not in self._styles:
                break
            yield self._styles[id]
            id = self._value(self._styles[id], "w:basedOn")

    def _inherited(self, holders: list[Any], path: str) -> str | None:
        return next((value for holder in holders if (value := self._value(holder, path)) is not None), None)

    def _mark_run(self, run: Any) -> None:
        holders, texts = list(self._with_styles(run, "w:rPr/w:rStyle")), run.findall(f"{self._w}t")
        values = {style: self._inherited(holders, f"w:rPr/w:{tag}") for tag, style in TEXT_STYLES.items()}
        styles = [style for style, value in values.items() if value not in (None, "0", "false", "off")]
        if (height := self._value(run, "w:rPr/w:vertAlign")) in ("superscript", "subscript"):
            styles.append(height)
        for style in styles:
            texts[0].text = OPENING[style] + (texts[0].text or "")
            texts[-1].text = (texts[-1].text or "") + CLOSING[style]

    def _mark_paragraph(self, paragraph: Any) -> None:
        if self._value(paragraph, "w:pPr/w:framePr", "dropCap") in ("drop", "margin"):
            # With its paragraph mark deleted, the large letter joins the rest of its word.
            properties = paragraph.find(f"{self._w}pPr")
            properties.clear()
            etree.SubElement(etree.SubElement(properties, f"{self._w}rPr"), f"{self._w}del")
            return
        holders = list(self._with_styles(paragraph, "w:pPr/w:pStyle"))
        names = [self._value(style, "w:name") or "" for style in holders[1:]]
        names = names or [self._value(paragraph, "w:pPr/w:pStyle") or ""]
        style = next((style for style, named in BLOCK_STYLES.items() if any(map(named.fullmatch, names))), "")
        mark = list_mark(self._label(holders))
        style = style or ("list_item" if mark else INDENTED if self._is_indented(paragraph) else "")
        if style:
            surround_paragraph(paragraph, OPENING[style] + mark, CLOSING[style])

    def _is_indented(self, paragraph: Any) -> bool:
        """Word counts in twentieths of a point."""
        indent = "w:pPr/w:ind[not(@w:hanging > 0)]/@*[local-name() = 'left' or local-name() = 'start']"
        return bool(self._find(paragraph, f"{indent} >= {20 * LEAST_INDENT}"))

    def _label(self, holders: list[Any]) -> str:
        """The bullet or number that Word shows before the paragraph, if any."""
        id = self._inherited(holders, "w:pPr/w:numPr/w:numId")
        depth = self._inherited(holders, "w:pPr/w:numPr/w:ilvl") or "0"
        if not id or not re.fullmatch("[0-8]", depth) or (id, depth) not in self._levels:
            return ""
        counts = {above: count for above, count in self._counts.get(id, {}).items() if above <= int(depth)}
        self._counts[id] = counts | {int(depth): counts.get(int(depth), 0) + 1}
        pattern = (self._value(self._levels[id, depth], "w:lvlText") or "")[:40]
        return re.sub(r"%([1-9])", lambda place: self._number(id, int(place[1]) - 1), pattern)

    def _number(self, id: str, depth: int) -> str:
        level = self._levels.get((id, str(depth)))
        if level is None or (series := self._value(level, "w:numFmt")) == "none":
            return ""
        start = self._value(level, "w:start") or ""
        before = int(start) - 1 if re.fullmatch("[0-9]{1,6}", start) else 0
        return numeral(before + self._counts[id].get(depth, 1), SERIES.get(series or "", "1"))


def _linear(element: Any) -> str:
    """An equation on one line, as in `v=(s+1)/t^2`."""
    tag = etree.QName(element).localname
    if tag == "t":
        return str(element.text or "")
    text = "" if tag.endswith("Pr") else "".join(map(_linear, element.iterchildren("*")))
    if tag == "d" or (tag in ("num", "rad", *MATH_SIGNS) and re.search(r".[-+−*·/= ]", text)):
        text = f"({text})"
    return ("√" if tag == "rad" else MATH_SIGNS.get(tag, "")) + text if text else ""
