"""What stands in quotation marks: a quotation, a title, or someone's speech in a story."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from featurizer.passages.blocks import MOST_SPOKEN_WORDS, Span
from featurizer.passages.cues import Cues, compiled
from featurizer.passages.paragraphs import paragraphs
from featurizer.passages.passage import OWN_PROSE, Passage, blanked, count_words, kind_at
from featurizer.passages.references import NAME

MOST_TITLE_WORDS = 14
MOST_UNTAGGED_WORDS = 25
"""Of a turn of dialogue that doesn't say who speaks."""
LEAST_TURNS = 3
"""With fewer turns of dialogue around her, a speaker with a full name is a source."""
LONGEST_VERSE = 60
INDENTS = ("\t", "    ")
CONTEXT = 150

_DOUBLE = regex.compile(r"""["”“„»«]|''|’’""")
_SINGLE = regex.compile(
    r"(?<![^\s(:])['‘’](?=\p{L})(?:[^'‘’\n]|(?<=\p{L})['’](?=\p{L})){1,300}+(?<!\s)['’](?!\w)"
)
_SENTENCE_SO_FAR = regex.compile(r"""(?r)(?:[^.!?"”“»«]|\.(?! ?\p{Lu}|["”“»«]))*\Z""")
_REST_OF_SENTENCE = regex.compile(r"""[^.!?"”“»«]*""")


class Quoted(NamedTuple):
    """A stretch in quotation marks, with the marks."""

    start: int
    end: int
    kind: str
    is_attributed: bool
    """Whether the essay says that it comes from a source. Of speech: whether the speaker has a full name."""

    @property
    def passage(self) -> Passage:
        return Passage(self.start, self.end, self.kind)


def quoted_spans(text: str, spans: Sequence[Span]) -> list[list[Span]]:
    """For each paragraph, what stands in quotation marks. A mark that lacks its partner opens nothing.

    A quotation may go on to a later paragraph, if the next mark there can only close it.
    """
    found: list[list[Span]] = []
    left_open: tuple[int, int] | None = None
    for at, (start, end) in enumerate(spans):
        pairs, closing, opened = _double_quoted(text, start, end)
        if left_open and closing:
            first, place = left_open
            for row, (row_start, row_end) in zip(found[first:], spans[first:at], strict=True):
                row[:] = [*(pair for pair in row if pair[1] <= place), (max(place, row_start), row_end)]
            pairs.insert(0, (start, closing))
        if pairs or opened is not None:
            left_open = None if opened is None else (at, opened)
        outside = blanked(
            text[start:end], [Passage(first - start, last - start, "") for first, last in pairs]
        )
        pairs += [(start + match.start(), start + match.end()) for match in _SINGLE.finditer(outside)]
        found.append(sorted(pair for pair in pairs if any(map(str.isalnum, text[slice(*pair)]))))
    return found


def _double_quoted(text: str, start: int, end: int) -> tuple[list[Span], int | None, int | None]:
    """A paragraph's pairs, the end of a first mark that closes, and the start of a last one that opens."""
    pairs, closing, opened = [], None, None
    for number, mark in enumerate(_DOUBLE.finditer(text, start, end)):
        before = text[mark.start() - 1] if mark.start() > start else " "
        after = text[mark.end()] if mark.end() < end else " "
        opens = (before.isspace() or before in "([") and not after.isspace() and after not in ".,;:!?)"
        closes = not before.isspace() and before not in ",:([" and not after.isalnum()
        if opened is not None and not opens:
            pairs.append((opened, mark.end()))
            opened = None
        elif not closes:
            opened = mark.start()
        elif number == 0 and not before.isdigit():
            closing = mark.end()
    return pairs, closing, opened


def find_quoted(text: str, spans: Sequence[Span], known: Sequence[Passage], words: Cues) -> list[Quoted]:
    """Each stretch in quotation marks in the pupil's prose, and each block quotation.

    `known` are the passages that are found already.
    """
    found = [
        [
            _by_its_sentence(text, pair, paragraph, known, words)
            for pair in pairs
            if kind_at(known, pair[0]) in OWN_PROSE
        ]
        for paragraph, pairs in zip(spans, quoted_spans(text, spans), strict=True)
    ]
    spoken = sum(quoted.kind == "dialogue" and not quoted.is_attributed for row in found for quoted in row)
    spoken += sum(passage.kind == "dialogue" for passage in known)
    if spoken < LEAST_TURNS:
        found = [
            [part._replace(kind="quotation") if part.is_attributed else part for part in row] for row in found
        ]
    sourced = sum(quoted.kind == "quotation" and quoted.is_attributed for row in found for quoted in row)
    sourced += sum(passage.kind in ("reference", "note") for passage in known)
    opening = [
        bool(row) and row[0].start == start and not text[start].isalnum() and not row[0].is_attributed
        for row, (start, _) in zip(found, spans, strict=True)
    ]
    settled = list(_block_quotations(text, spans, known, found, words))
    for at, row in enumerate(found):
        is_exchange = opening[at] and sum(opening[max(0, at - 1) : at + 2]) > 1
        is_story = (spoken > 0 or is_exchange) and spoken >= sourced
        settled += (_by_its_essay(text, quoted, is_story, quoted.start == spans[at][0]) for quoted in row)
    return settled


def announces_title(before: str, words: Cues) -> bool:
    """Whether the text ends as in `i romanen` or `Berg's article,`."""
    return compiled(rf"{words.title_words},? \Z").search(before[-40:]) is not None


def _by_its_sentence(text: str, pair: Span, paragraph: Span, known: Sequence[Passage], words: Cues) -> Quoted:
    start, end = pair
    before = _SENTENCE_SO_FAR.match(text[max(paragraph[0], start - CONTEXT) : start])[0]
    after = _REST_OF_SENTENCE.match(text[end : min(paragraph[1], end + CONTEXT)])[0]
    if text[start:end].rstrip("\"”“»«'’").endswith((".", "!", "?")) and after.lstrip()[:1].isupper():
        after = after[:20] if compiled(rf" ?\w+ {words.speech_verbs}").match(after) else ""
    if announces_title(before, words) and count_words(text[start:end]) <= MOST_TITLE_WORDS:
        return Quoted(start, end, "title", False)
    is_cited = any(kind_at(known, end + gap) in ("reference", "note") for gap in range(3))
    tag = f"{before[-40:]}|{after[:40]}"
    verb = words.speech_verbs
    by_full_name = rf"{verb} (?:\p{{Ll}}+ )?{NAME} {NAME}|{NAME} \p{{Lu}}\p{{Ll}}+ {verb}"
    if is_cited or compiled(words.source_words).search(f"{before}|{after}"):
        return Quoted(start, end, "quotation", True)
    if compiled(by_full_name).search(tag):
        return Quoted(start, end, "dialogue", True)
    is_tagged = compiled(rf"{verb}(?: \w+){{0,3}}[:,]? ?\||\|,? ?(?:\S+ ){{0,2}}{verb}").search(tag)
    return Quoted(start, end, "dialogue" if is_tagged else "quotation", False)


def _by_its_essay(text: str, quoted: Quoted, is_story: bool, opens_paragraph: bool) -> Quoted:
    """`Hon säger: ”…”` is speech in a story, and a quotation in an essay that cites sources."""
    if (quoted.is_attributed and quoted.kind == "quotation") or quoted.kind == "title":
        return quoted
    length = count_words(text[quoted.start : quoted.end])
    if quoted.kind == "dialogue" and not is_story:
        return quoted._replace(kind="quotation", is_attributed=True)
    is_utterance = text[quoted.end - 2] in ".!?…,"
    if quoted.kind == "dialogue" or (is_story and (opens_paragraph or is_utterance)):
        most = MOST_SPOKEN_WORDS if quoted.kind == "dialogue" else MOST_UNTAGGED_WORDS
        return quoted._replace(kind="dialogue" if length <= most else "body")
    return quoted


def _block_quotations(
    text: str, spans: Sequence[Span], known: Sequence[Passage], in_marks: list[list[Quoted]], words: Cues
) -> Iterator[Quoted]:
    """A paragraph after a colon, if announced, indented or cited, with its verses; one after `>`."""
    is_quoting = False
    for at, (start, end) in enumerate(spans):
        above = text[max(spans[at - 1][0], spans[at - 1][1] - CONTEXT) : spans[at - 1][1]] if at else ""
        follows_colon = above.endswith(":")
        is_announced = follows_colon and compiled(rf"{words.quotation_openers}:\Z").search(above)
        is_indented = follows_colon and text.endswith(INDENTS, 0, start)
        is_indented = is_indented and not text.endswith(INDENTS, 0, spans[at - 1][0])
        is_cited = "reference" in (kind_at(known, end - 1), kind_at(known, end - 2))
        is_verse = is_quoting and max(len(above), end - start) <= LONGEST_VERSE
        is_verse = is_verse and text.count("\n", spans[at - 1][1], start) == 1
        is_quoting = False
        if kind_at(known, start) in ("body", "heading") and not in_marks[at]:
            is_quoting = bool(is_announced or is_indented or is_verse or (follows_colon and is_cited))
            if is_quoting or text.startswith("> ", start):
                yield Quoted(start, end, "quotation", is_quoting or follows_colon)


def quoted_passages(text: str, passages: Sequence[Passage]) -> list[Passage]:
    """The quotations, with those that count as the pupil's prose since there is too much of them."""
    quoted = [passage for passage in passages if passage.kind == "quotation"]
    for pairs in quoted_spans(text, list(paragraphs(text))):
        quoted += (Passage(*pair, "quotation") for pair in pairs if kind_at(passages, pair[0]) == "body")
    return sorted(quoted)


def quoted_share(text: str, passages: Sequence[Passage]) -> float:
    """The share of the running text's words that are quoted, from 0 to 1. With no words it is 0."""
    running = OWN_PROSE | {"quotation", "title", "foreign"}
    prose = blanked(text, (passage for passage in passages if passage.kind not in running))
    total = count_words(prose)
    return 1 - count_words(blanked(prose, quoted_passages(text, passages))) / total if total else 0.0
