"""The lines above and below an essay that say who wrote it, in which class and when."""

from collections.abc import Iterator
from itertools import takewhile

import regex

from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack
from featurizer.passages.cues import Cues, compiled, cues
from featurizer.passages.paragraphs import Line, lines
from featurizer.passages.passage import WORD, Passage

LONGEST_LINE = 100
LINES_ABOVE, LINES_BELOW = 10, 4
MOST_NAME_WORDS = 6
MOST_LABELLED_WORDS = 12

_SENTENCE_END = regex.compile(r"(?r)(?:\p{L}{3}\.|[!?…:])[\"”’»)]*\Z")
_CLASS = r"\d{1,2} ?[A-F]\d?|\d[a-f]|\d:\d|\p{Lu}{2,6} ?\d\d\p{L}{0,3}\d?|\p{Lu}\p{Ll}{1,2}\d\d?\p{L}{0,2}"
_DATE = r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[./]\d\d?(?:[-./ ]{1,2}\d{2,4})?|\d\d-\d\d-\d\d|\d{6,8}(?:-\d{4})?"
_ADDRESS = r"[\w.+-]+@[\w.-]+"


def name_blocks(text: str, pack: Pack) -> Iterator[Passage]:
    found = list(lines(text))
    if len(found) < 2:
        return
    above = list(takewhile(_is_short, found[: min(LINES_ABOVE, len(found) - 1)]))
    below = list(takewhile(_is_short, found[: -LINES_BELOW - 1 : -1]))[::-1]
    words = cues(pack)
    for block in (above, below):
        is_sure = [_names_writer(line.text, pack) for line in block]
        for at, line in enumerate(block):
            is_beside = any(is_sure[max(0, at - 1) : at + 2]) and _has_only_details(line.text, words)
            is_signed = at > 0 and block is below and _is_signature(block[at - 1].text, line.text, words)
            is_between = at > 0 and is_sure[at - 1 : at + 2 : 2] == [True, True] and line.text[0].isupper()
            if is_sure[at] or is_beside or is_signed or (is_between and _is_label(line.text, words)):
                yield Passage(line.start, line.end, "name_block")


def _is_short(line: Line) -> bool:
    return len(line.text) <= LONGEST_LINE


def _details(words: Cues) -> regex.Pattern[str]:
    """Matches a class, a date, an identity number or an address."""
    day = r"\d\d?(?::[ae]|st|nd|rd|th)?"
    date = rf"{day} {words.months}\.?(?:,? \d{{4}})?|{words.months}\.? {day},? \d{{4}}"
    return compiled(rf"(?<!\w)(?:{_ADDRESS}|{date}|{_DATE}|{_CLASS})(?!\w)")


def _names_writer(line: str, pack: Pack) -> bool:
    words = cues(pack)
    if compiled(rf"{words.name_labels}\s*:").match(line):
        return len(WORD.findall(line)) <= MOST_LABELLED_WORDS
    if _SENTENCE_END.match(line):
        return False
    rest, has_details = _details(words).subn(" ", line)
    rest, has_byline = compiled(rf"\A(?:/+|{words.bylines}:?)").subn("", rest)
    rest = compiled(words.name_block_words).sub(" ", rest)
    names = [word for word in WORD.findall(rest) if not word.isdigit()]
    if len(names) > MOST_NAME_WORDS or compiled(words.function_words).search(rest):
        return False
    if not all(name[0].isupper() for name in names):
        return False
    if has_details or (has_byline and names):
        return True
    is_bare = not regex.search(r"[^\p{L}\p{M}\s,.'’-]", rest) and not line.endswith(",")
    return is_bare and 2 <= len(names) <= 4 and any(_is_no_word(name, pack) for name in names)


def _is_no_word(name: str, pack: Pack) -> bool:
    return not speller(pack).accepts(name.lower())


def _has_only_details(line: str, words: Cues) -> bool:
    """Such as `Svenska 1`, which is part of a name block only beside a line that surely is."""
    rest, known = compiled(words.name_block_words).subn(" ", line)
    is_teacher = len(line.split()) == 2 and line.istitle() and "." in line
    return bool(known) and (is_teacher or not regex.search(r"\p{L}", rest))


def _is_label(line: str, words: Cues) -> bool:
    """Such as `Svenska 2, PM`, which is part of a name block only between two lines that surely are."""
    return len(line.split()) <= MOST_NAME_WORDS and bool(compiled(words.name_block_words).match(line))


def _is_signature(above: str, line: str, words: Cues) -> bool:
    is_closing = compiled(rf"{words.closings}[,.!]?").fullmatch(above) is not None
    return is_closing and line[0].isupper() and len(line.split()) <= MOST_NAME_WORDS
