"""Citations that the reference list lacks, and its entries that the essay never cites."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from featurizer.pack import Pack
from featurizer.passages.cues import Cues, compiled, cues
from featurizer.passages.paragraphs import paragraphs
from featurizer.passages.passage import Passage, blanked
from featurizer.passages.references import ADDRESS, NOTE_MARK, YEAR, list_heading

LONGEST_ACRONYM = 5
LONGEST_RANGE = 20
MOST_COMPARED = 500
"""Citations, and entries. It bounds the time, as each is compared with each."""

_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}\p{M}-]+")
_NUMBERED = regex.compile(r"\[?(\d{1,3})[.)\]]")


class UnmatchedCitations(NamedTuple):
    citations: list[Passage]
    """In the running text, with no entry. `Berg (2019)` has its name in the span."""
    entries: list[Passage]
    """In the reference list, with no citation, note or mention of their author."""


class _Citation(NamedTuple):
    span: Passage
    names: list[str]
    year: str


def unmatched_citations(text: str, passages: Sequence[Passage], pack: Pack) -> UnmatchedCitations:
    """A citation matches an entry that has one of its names, and its year if both have one."""
    words, starts = cues(pack), {start for start, _ in paragraphs(text)}
    references = [passage for passage in passages if passage.kind == "reference"]
    listed = [part for part in references if part.start in starts and text[part.start] != "("]
    entries = _entries(text, listed[:MOST_COMPARED], words)
    cited = [found for part in references[:MOST_COMPARED] for found in _citations(text, part, words)]
    matched = [{part for part, entry in entries.items() if _matches(citation, entry)} for citation in cited]
    lacking = [citation.span for citation, parts in zip(cited, matched, strict=True) if not parts]

    numbers = {number[1]: part for part, entry in entries.items() if (number := _NUMBERED.match(entry))}
    notes = [passage for passage in passages if passage.kind == "note"]
    noted = {
        number[1] for part in notes if part.start in starts and (number := _NUMBERED.match(text, part.start))
    }
    used = set[Passage]().union(*matched)
    for part in notes:
        if text[part.start] == "[" and NOTE_MARK.fullmatch(text, part.start, part.end):
            own = _numbers(text[part.start : part.end])
            used.update(numbers[number] for number in own & numbers.keys())
            lacking += [part] * bool(own - numbers.keys() - noted)

    uncited = _composed(blanked(text, [*listed, *(citation.span for citation in cited)]))
    unused = [
        part for part, entry in entries.items() if part not in used and not _is_mentioned(entry, uncited)
    ]
    return UnmatchedCitations(sorted(lacking), unused)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _entries(text: str, listed: Sequence[Passage], words: Cues) -> dict[Passage, str]:
    """A line such as `Källa: …` is its own citation, and so no entry. An address may have its own line."""
    entries: dict[Passage, str] = {}
    last = ""
    for part in listed:
        line = _composed(text[part.start : part.end])
        if list_heading(words).match(line) or compiled(rf"{words.name_labels}:").match(line):
            last = ""
        elif last and (
            compiled(rf"[(\[]?{words.retrieval_words}").match(line)
            or (ADDRESS.match(line) and not ADDRESS.search(last))
        ):
            above, _ = entries.popitem()
            entries[above._replace(end=part.end)] = last
        else:
            entries[part] = last = line
    return entries


def _citations(text: str, brackets: Passage, words: Cues) -> Iterator[_Citation]:
    if text[brackets.start] != "(":
        return
    parts = list(regex.finditer(r"[^;\s][^;]*", text, pos=brackets.start + 1, endpos=brackets.end - 1))
    for part in parts:
        span = Passage.of(part, "reference") if len(parts) > 1 else brackets
        year = regex.search(YEAR, part[0])
        other_words = rf"{words.citation_openers}|{words.page_words}|{words.same_source}|{words.months}"
        names = _CAPITALISED.findall(compiled(other_words).sub("", _composed(part[0])))
        if not names and (year or compiled(words.undated).search(part[0])):
            name = _CAPITALISED.pattern
            authors = compiled(rf"(?r){name}(?:,? {words.author_joiners}(?: {name})?)?(?:['’]s)? ?\Z")
            if before := authors.search(text, max(0, brackets.start - 80), brackets.start):
                span, names = span._replace(start=before.start()), _CAPITALISED.findall(_composed(before[0]))
        if names and not compiled(words.unlisted_sources).search(part[0]):
            yield _Citation(span, names, year[0] if year else "")


def _matches(citation: _Citation, entry: str) -> bool:
    years = regex.findall(YEAR, entry)
    if citation.year and years and citation.year not in years:
        return False
    own = {word.lower() for word in regex.findall(r"[\p{L}-]+", entry)}
    return any(
        {name.lower(), name.lower().removesuffix("s")} & own or _abbreviates(name, entry)
        for name in citation.names
    )


def _abbreviates(name: str, entry: str) -> bool:
    """As `NE` does `Nationalencyklopedin`, and `SCB` does `Statistiska centralbyrån`."""
    if len(name) > LONGEST_ACRONYM or sum(map(str.isupper, name)) < 2:
        return False
    author = regex.split(r"[.,(]", entry, maxsplit=1)[0].lower()
    letters = iter(author)
    return author.startswith(name[0].lower()) and all(letter in letters for letter in name.lower())


def _numbers(mark: str) -> set[str]:
    """Those of `[1, 3–5]`."""
    ranges = regex.findall(r"(\d+)(?:[–-] ?(\d+))?", mark)
    return {
        str(number)
        for low, high in ranges
        for number in range(int(low), int(high or low) + 1)[:LONGEST_RANGE]
    }


def _is_mentioned(entry: str, text: str) -> bool:
    """Swedish schools teach citing in the sentence: `I artikeln ”Sömn” skriver Lena Berg`."""
    address = ADDRESS.search(entry)
    names = _CAPITALISED.findall(ADDRESS.sub("", entry).partition(",")[0].partition(".")[0])[:2]
    if address and (site := regex.search(r"([\w-]{2,})\.\w+(?:/|\Z)", address[0])) and not names:
        return regex.search(rf"(?i)\b{regex.escape(site[1])}", text) is not None
    return any(regex.search(rf"\b{regex.escape(name)}s?\b", text) for name in names)
