"""Where an essay names its sources: the reference list, notes, and citations in the running text."""

from collections.abc import Iterator, Sequence

import regex

from featurizer.passages.blocks import Span
from featurizer.passages.cues import Cues, compiled
from featurizer.passages.passage import Passage, count_words

LONGEST_ENTRY = 600
MOST_DATED_WORDS = 30
MOST_BARE_WORDS = 8
MOST_UNSURE = 2
PROSE_SHARE = 0.25
"""Running prose has more function words than this, and an entry in a reference list fewer."""

YEAR = r"(?<![\d.,])(?:1[5-9]|20)\d\d[a-z]?(?!\w)"
NAME = r"\p{Lu}[\p{L}\p{M}'’.-]*+"
_SITE = r"(?:[a-z\d-]{2,40}\.){1,3}(?:se|com|org|net|edu|gov|eu|io|info|uk)(?![\w@-]|\.\w)"
ADDRESS = regex.compile(
    rf"""(?<![\w/@.-])(?:(?i:https?://|www\.|doi:)|{_SITE}(?=/))[^\s<>"”“]*(?<![.,;:!?)\]'’»…])"""
    rf"|(?<![\w/@.-]){_SITE}"
)
NOTE_MARK = regex.compile(r"\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]|[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}")
_LEVEL_MARK = r"(?<=\p{L}{3}|[\p{L}\"”’»)][.,!?]?[\"”’»)]|[\p{L}\"”’»)][.,!?]|\d{4}\.)\d\d?(?=[.,]?(?:\s|\Z))"
"""A note's number that is no longer raised, as when a document is saved as plain text."""
_BRACKETS = regex.compile(r"\(([^()\n]{2,200})\)")
_FIRST_WORD = regex.compile(r"\p{L}[\p{L}\p{M}-]+")
_AUTHOR_FIRST = regex.compile(rf"(?:[-–•*]\s*|\[?\d{{1,3}}[.)\]]\s*)?{NAME}(?: {NAME})?, {NAME}")


def list_heading(words: Cues) -> regex.Pattern[str]:
    """Matches a paragraph such as `Källor`, and the start of one such as `Källa: …`."""
    return compiled(rf"[#*\d. ]{{0,8}}{words.reference_headings}[* ]*+(?::[* ]*+|\.?\Z)")


def reference_list(text: str, spans: Sequence[Span], words: Cues) -> Iterator[Passage]:
    """The entries below a heading such as `Källor`, and those that end an essay with no such heading."""
    is_listing, unsure = False, list[Passage]()
    for at, (start, end) in enumerate(spans[1:], start=1):
        paragraph = text[start:end]
        if label := list_heading(words).match(paragraph):
            entry = paragraph[label.end() :] or (text[slice(*spans[at + 1])] if at + 1 < len(spans) else "")
            is_listing, unsure = bool(entry) and _may_be_entry(entry, words), []
        elif is_listing and not _may_be_entry(paragraph, words):
            # Such as an interview, which is told in a sentence. It counts if another entry follows.
            unsure.append(Passage(start, end, "reference"))
            is_listing = len(unsure) <= MOST_UNSURE and count_words(paragraph) <= MOST_DATED_WORDS
            continue
        if is_listing:
            yield from (*unsure, Passage(start, end, "reference"))
            unsure = []
    for start, end in reversed(spans[1:]):
        if not _is_surely_entry(text[start:end], words):
            break
        yield Passage(start, end, "reference")


def _is_surely_entry(paragraph: str, words: Cues) -> bool:
    if len(paragraph) > LONGEST_ENTRY:
        return False
    if ADDRESS.search(paragraph) and count_words(ADDRESS.sub("", paragraph)) <= MOST_BARE_WORDS / 2:
        return True
    dated = rf"(?:{NAME}|{words.author_joiners}|[ ,]){{1,40}}+\((?:{YEAR}|{words.undated})[^()]{{0,20}}\)[.:]"
    by_author = _AUTHOR_FIRST.match(paragraph) and regex.search(YEAR, paragraph)
    return bool(compiled(dated).match(paragraph) or (by_author and not _is_prose(paragraph, words)))


def _may_be_entry(paragraph: str, words: Cues) -> bool:
    if len(paragraph) > LONGEST_ENTRY:
        return False
    length = count_words(ADDRESS.sub("", paragraph))
    is_dated = ADDRESS.search(paragraph) or compiled(rf"{YEAR}|{words.undated}").search(paragraph)
    is_sentence = paragraph.endswith((".", "!", "?")) and not regex.search(r"[(:”\"]|[.,] \p{Lu}", paragraph)
    if is_dated and (_AUTHOR_FIRST.match(paragraph) or (length <= MOST_DATED_WORDS and not is_sentence)):
        return True
    is_fragment = length <= MOST_BARE_WORDS and not paragraph.endswith((".", "!", "?"))
    return is_fragment or not _is_prose(paragraph, words)


def _is_prose(paragraph: str, words: Cues) -> bool:
    return len(compiled(words.function_words).findall(paragraph)) >= PROSE_SHARE * count_words(paragraph)


def typed_notes(text: str, spans: Sequence[Span]) -> Iterator[Passage]:
    """Paragraphs that start with a mark such as `[1]` or `¹` that the text above has too, and those marks."""
    yield from _level_notes(text, spans)
    marks = list(NOTE_MARK.finditer(text))
    if not marks:
        return
    ends, seen, noted = dict(spans), set[str](), set[str]()
    for mark in marks:
        if mark.start() not in ends:
            seen.add(mark[0])
        elif mark[0] in seen and ends[mark.start()] - mark.start() <= LONGEST_ENTRY:
            noted.add(mark[0])
            yield Passage(mark.start(), ends[mark.start()], "note")
    for mark in marks:  # A raised digit with no note is a power, as in m².
        if mark.start() not in ends and (mark[0] in noted or mark[0].startswith("[")):
            yield Passage.of(mark, "note")


def _level_notes(text: str, spans: Sequence[Span]) -> Iterator[Passage]:
    """The essay's last paragraphs, if they are numbered from 1 and the text has the numbers in that order."""
    notes = list[Passage]()
    for start, end in reversed(spans[1:]):
        if end - start > LONGEST_ENTRY or not (number := regex.match(r"(\d\d?)[ \t]", text, pos=start)):
            return
        notes.append(Passage(start, end, "note"))
        if number[1] == "1":
            break
    marks = list[Passage]()
    for mark in compiled(_LEVEL_MARK).finditer(text, 0, notes[-1].start if notes else 0):
        if int(mark[0]) == len(marks) + 1 <= len(notes):
            marks.append(Passage.of(mark, "note"))
    if len(marks) == len(notes):
        yield from (*marks, *notes)


def citations(text: str, listed: Sequence[Passage], words: Cues) -> Iterator[Passage]:
    """Brackets such as `(Berg, 2019)`, `(2021, s. 14)` and `(ibid.)`, and web addresses.

    `(Berg 14)` and `(Berg)` are citations if an entry that is `listed` starts with that name.
    """
    authors = {name[0] for start, end, _ in listed if (name := _FIRST_WORD.search(text, start, end))}
    for brackets in _BRACKETS.finditer(text):
        before = text[max(0, brackets.start() - 40) : brackets.start()]
        parts = map(str.strip, brackets[1].split(";"))
        if all(_is_citation(part, before, words) or _names_entry(part, authors, words) for part in parts):
            yield Passage.of(brackets, "reference")
    for address in ADDRESS.finditer(text):
        yield Passage.of(address, "reference")


def _names_entry(part: str, authors: set[str], words: Cues) -> bool:
    if not (name := _FIRST_WORD.search(part)) or name[0] not in authors:
        return False
    return bool(compiled(rf"(?:{NAME}|{words.author_joiners}|[\d ,\"”“–-]){{1,40}}+").fullmatch(part))


def _is_citation(part: str, before: str, words: Cues) -> bool:
    if not regex.search(r"[\d.]|ibid", part):
        return False
    if ADDRESS.fullmatch(part):
        return True
    pages = rf"{words.page_words} ?\d[\d,–\- ]*+(?:f{{1,2}}\.?)?"
    day = rf"\d\d?[./]\d\d?[-./ ]{{1,2}}|\d\d? {words.months} |{words.months} (?:\d\d?, )?"
    date = rf"(?:{day})?{YEAR}(?:[-./]\d\d){{0,2}}(?:, \d\d? {words.months})?|{words.undated}"
    author = rf"{NAME}|{_SITE}|\[{NAME}\]|{words.author_joiners}|{words.unlisted_sources}"
    authors = rf"(?:\d{{3,4}} |{words.author_joiners} )?(?:{_SITE}|{NAME})(?:[ ,]++(?:{author})){{0,12}}"
    place = rf"(?:[,:]? ?(?:{pages}|\d[\d–-]*+f{{0,2}}))?\.?"
    opener = rf"(?:{words.citation_openers},? ){{0,2}}"
    if compiled(
        rf"{opener}(?:{authors}[ ,]++(?:{date}|{pages})|{pages}|{words.same_source}){place}"
    ).fullmatch(part):
        return True
    if before.rstrip().endswith(tuple('"”’»')) and compiled(rf"(?:{authors} )?\d[\d–-]*+").fullmatch(part):
        return True
    follows_name = compiled(rf"(?r)(?:\p{{Lu}}[\p{{L}}-]*|{words.author_joiners}|[\"”’»]) ?\Z").match(before)
    return bool(follows_name and compiled(rf"(?:{date}){place}").fullmatch(part))
