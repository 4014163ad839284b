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
    """Whether the essay says that it comes from a source."""

    @property
    def passage(self) -> Passage:
        return Passage(self.start, self.end, self.kind)


def quoted_spans(text: str, start: int, end: int) -> list[Span]:
    """The pairs of quotation marks in one paragraph. A mark that lacks its partner opens nothing."""
    pairs, opened = [], None
    for mark in _DOUBLE.finditer(text, start, end):
        before = text[mark.start() - 1] if mark.start() > start else " "
        after = text[mark.end()] if mark.end() < end else " "
        opens = (before.isspace() or before in "([") and not after.isspace() and after not in ".,;:!?)"
        closes = not before.isspace() and before not in ",:([" and not after.isalnum()
        if opened is not None and not opens:
            pairs.append((opened, mark.end()))
            opened = None
        elif not closes:
            opened = mark.start()
    outside = blanked(text[start:end], [Passage(first - start, last - start, "") for first, last in pairs])
    singles = [(start + match.start(), start + match.end()) for match in _SINGLE.finditer(outside)]
    return sorted(span for span in pairs + singles if any(map(str.isalnum, text[slice(*span)])))


def find_quoted(text: str, spans: Sequence[Span], known: Sequence[Passage], words: Cues) -> list[Quoted]:
    """Each stretch in quotation marks in the pupil's prose, and each block quotation.

    `known` are the passages that are found already.
    """
    found = [
        [
            _by_its_sentence(text, pair, paragraph, known, words)
            for pair in quoted_spans(text, *paragraph)
            if kind_at(known, pair[0]) in OWN_PROSE
        ]
        for paragraph in spans
    ]
    spoken = sum(quoted.kind == "dialogue" for row in found for quoted in row)
    spoken += sum(passage.kind == "dialogue" for passage in known)
    sourced = sum(quoted.is_attributed for row in found for quoted in row)
    sourced += sum(passage.kind in ("reference", "note") for passage in known)
    opening = [bool(row) and row[0].start == start for row, (start, _) in zip(found, spans, strict=True)]
    settled = list(_block_quotations(text, spans, known, found))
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
    before = _SENTENCE_SO_FAR.match(text[max(paragraph[0], start - CONTEXT) : start])[0]  # type: ignore[index]
    after = _REST_OF_SENTENCE.match(text[end : min(paragraph[1], end + CONTEXT)])[0]  # type: ignore[index]
    if text[start:end].rstrip("\"”“»«'’").endswith((".", "!", "?")) and after.lstrip()[:1].isupper():
        after = after[:20] if compiled(rf" ?\w+ {words.speech_verbs}").match(after) else ""
    if announces_title(before, words) and count_words(text[start:end]) <= MOST_TITLE_WORDS:
        return Quoted(start, end, "title", False)
    is_cited = any(kind_at(known, end + gap) in ("reference", "note") for gap in range(3))
    tag = f"{before[-40:]}|{after[:40]}"
    verb = words.speech_verbs
    by_full_name = rf"{verb} (?:\p{{Ll}}+ )?{NAME} {NAME}|{NAME} \p{{Lu}}\p{{Ll}}+ {verb}"
    if (
        is_cited
        or compiled(words.source_words).search(f"{before}|{after}")
        or compiled(by_full_name).search(tag)
    ):
        return Quoted(start, end, "quotation", True)
    is_tagged = compiled(rf"{verb}(?: \w+){{0,3}}[:,]? ?\||\|,? ?(?:\S+ ){{0,2}}{verb}").search(tag)
    return Quoted(start, end, "dialogue" if is_tagged else "quotation", False)


def _by_its_essay(text: str, quoted: Quoted, is_story: bool, opens_paragraph: bool) -> Quoted:
    """`Hon säger: ”…”` is speech in a story, and a quotation in an essay that cites sources."""
    if quoted.is_attributed or quoted.kind == "title":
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
    text: str, spans: Sequence[Span], known: Sequence[Passage], in_marks: list[list[Quoted]]
) -> Iterator[Quoted]:
    """A paragraph that follows a colon and ends in a citation, or that starts with `>`."""
    for at, (start, end) in enumerate(spans):
        follows_colon = at > 0 and text[spans[at - 1][1] - 1] == ":"
        is_cited = "reference" in (kind_at(known, end - 1), kind_at(known, end - 2))
        if kind_at(known, start) == "body" and not in_marks[at]:
            if follows_colon and is_cited:
                yield Quoted(start, end, "quotation", True)
            elif text.startswith("> ", start):
                yield Quoted(start, end, "quotation", follows_colon)


def quoted_passages(text: str, passages: Sequence[Passage]) -> list[Passage]:
    """The quotations, with those that count as the pupil's prose since there is too much of them."""
    quoted = [passage for passage in passages if passage.kind == "quotation"]
    for paragraph in paragraphs(text):
        pairs = quoted_spans(text, *paragraph)
        quoted += (Passage(*pair, "quotation") for pair in pairs if kind_at(passages, pair[0]) == "body")
    return sorted(quoted)


def quoted_share(text: str, passages: Sequence[Passage]) -> float:
    """The share of the running text's words that are quoted, from 0 to 1. With no words it is 0."""
    running = OWN_PROSE | {"quotation", "title", "foreign"}
    prose = blanked(text, (passage for passage in passages if passage.kind not in running))
    total = count_words(prose)
    return 1 - count_words(blanked(prose, quoted_passages(text, passages))) / total if total else 0.0
