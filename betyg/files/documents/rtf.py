"""An RTF file, as a Mac's TextEdit and WordPad save it. striprtf reads it, less what the page hides."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from betyg.files.documents.content import (
    CLOSING,
    INDENTED,
    LEAST_INDENT,
    OPENING,
    DocumentContent,
    assemble,
    list_mark,
    note_mark,
    styled,
    without_signs,
)
from betyg.files.documents.markup import check_size

STYLE_WORDS = {"i": "emphasis", "b": "strong"}
HEIGHT_WORDS = {"super": {"superscript"}, "sub": {"subscript"}, "nosupersub": set[str]()}
HIDING_WORDS = ("v", "deleted")
GROUP_WORDS = {"footnote": "note", "listtext": "list_mark", "pntext": "list_mark"}
"""striprtf would drop these groups."""
TEXT_STATES = frozenset({"emphasis", "strong", "superscript", "subscript"})
PARAGRAPH_STATES = frozenset({"heading", INDENTED, "hanging"})
INNERMOST_FIRST = (*sorted(TEXT_STATES), "heading", INDENTED, "list_mark", "note")
HEADING_LEVELS = 9
SYNONYMS = {"cell": r"\par ", "nestcell": r"\par ", "line": "\N{LINE SEPARATOR}"}

_PICTURE = re.compile(
    rb"\\(?:png|jpeg)blip[^{}]{0,200}?(?:\{[^{}]{0,200}\})?\s((?:[0-9a-fA-F]{2}\s*+){20,}+)"
)
_DRAWING = re.compile(rb"(?:[0-9a-fA-F]{64,}+\s*+){4,}+")
_TOKEN = re.compile(
    r"(?:\\\*(?=\\footnote))?\\([a-z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL
)


def read_rtf(data: bytes, name: str, encoding: str) -> DocumentContent:
    """The `encoding` is that of any letters that the file has as they are, and not as RTF's escapes."""
    markup = _DRAWING.sub(b"", data)
    check_size(markup, name, b"\\")
    # Without the word, striprtf doesn't write a link's address into the text.
    source = re.sub(r'HYPERLINK(?=\s")', "", markup.decode(encoding, "replace"))
    text = rtf_to_text("".join(_with_styles(source)), errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    notes: list[str] = []

    def move_note(note: re.Match[str]) -> str:
        notes.append(styled(f"[{len(notes) + 1}] {' '.join(note[1].split())}", "note"))
        return note_mark(len(notes))

    text = _spans("list_mark").sub(lambda mark: list_mark(without_signs(mark[1]).strip()), text)
    lines = re.split("[\r\n]", _spans("note").sub(move_note, text))
    paragraphs = [styled(line, "list_item") if OPENING["list_mark"] in line else line for line in lines]
    has_pictures = b"\\pict" in data or b"\\NeXTGraphic" in data
    pictures = (
        (bytes.fromhex(found[1].decode()) for found in _PICTURE.finditer(data)) if has_pictures else None
    )
    shown = (paragraph.replace("\N{LINE SEPARATOR}", "\n") for paragraph in (*paragraphs, *notes))
    return assemble(shown, name, pictures=pictures)


def _spans(style: str) -> re.Pattern[str]:
    return re.compile(f"{OPENING[style]}([^{OPENING[style]}{CLOSING[style]}]*+){CLOSING[style]}")


def _with_styles(rtf: str) -> Iterator[str]:
    """The same RTF with each stretch of text in its styles, and without hidden and deleted text."""
    groups = [frozenset[str]()]
    for token in _TOKEN.finditer(rtf):
        piece, word, before = token[0], token[1], groups[-1]
        if piece == "{":
            groups.append(before)
        elif piece == "}" and len(groups) > 1:
            groups.pop()
        elif word and (after := _states_after(word, token[2], before)) is not None:
            groups[-1], piece = after, "{}"
        elif not before.isdisjoint(HIDING_WORDS):
            continue
        if before != groups[-1]:
            yield "{}" + _signs(before, groups[-1])
        yield "{}" + SYNONYMS[word] if word in SYNONYMS else piece


def _states_after(word: str, number: str | None, states: frozenset[str]) -> frozenset[str] | None:
    """None for a control word that changes none of them. Lengths are in twentieths of a point."""
    if word == "plain":
        return states - TEXT_STATES - set(HIDING_WORDS)
    if word == "pard":
        return states - PARAGRAPH_STATES
    if word in GROUP_WORDS:
        return states - TEXT_STATES - PARAGRAPH_STATES | {GROUP_WORDS[word]}
    if word in HEIGHT_WORDS:
        return states - {"superscript", "subscript"} | HEIGHT_WORDS[word]
    if word in STYLE_WORDS or word in HIDING_WORDS:
        state, is_on = STYLE_WORDS.get(word, word), number != "0"
    elif word == "outlinelevel":
        state, is_on = "heading", int(number or 0) < HEADING_LEVELS
    elif word == "li":
        state, is_on = INDENTED, int(number or 0) >= 20 * LEAST_INDENT and "hanging" not in states
    elif word == "fi" and int(number or 0) < 0:
        return states - {INDENTED} | {"hanging"}
    else:
        return None
    return states | {state} if is_on else states - {state}


def _signs(before: frozenset[str], after: frozenset[str]) -> str:
    """Emphasis ends before a note begins, and begins after it ends, since the note is then moved."""
    closing = [CLOSING[style] for style in INNERMOST_FIRST if style in before - after]
    return "".join(closing + [OPENING[style] for style in INNERMOST_FIRST[::-1] if style in after - before])
