"""An essay's passages: from the document's own structure where it has one, and else from its text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

import regex

from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack
from featurizer.passages.blocks import MOST_SPOKEN_WORDS, copied_task, labelled_task, own_blocks
from featurizer.passages.characters import clean
from featurizer.passages.cues import compiled, cues
from featurizer.passages.foreign import foreign_runs
from featurizer.passages.formulas import formulas
from featurizer.passages.name_blocks import name_blocks
from featurizer.passages.paragraphs import paragraphs
from featurizer.passages.passage import (
    OWN_PROSE,
    WORD,
    DividedText,
    Passage,
    Styled,
    blanked,
    count_words,
    kind_at,
    overlay,
)
from featurizer.passages.quotations import MOST_TITLE_WORDS, Quoted, announces_title, find_quoted
from featurizer.passages.references import citations, reference_list, typed_notes

MOST_BORROWED = 0.5
"""When quotations, titles and foreign words make up more of the running text, they count as the pupil's."""
MOST_UNATTRIBUTED = 0.25
"""The same for the quotations that name no source."""
FREE_WORDS, FREE_UNATTRIBUTED_WORDS = 50, 15
"""So many words may be quoted in a text however short, if it has words of its own."""
LONGEST_UNATTRIBUTED = 50
LONGEST_STYLED_HEADING = 200
LONGEST_MARK = 4

_STOPS = tuple('.,!?"”')
_STYLED_KINDS = {"note": "note", "note_mark": "note", "formula": "formula"}


def divide(text: str, pack: Pack, styles: Sequence[Styled] = (), task: str = "") -> DividedText:
    """The text with its passages, as the annotator and the extractor take it."""
    return DividedText(text, find_passages(text, pack, styles, task), tuple(styles))


def find_passages(
    text: str, pack: Pack, styles: Sequence[Styled] = (), task: str = ""
) -> tuple[Passage, ...]:
    """The parts of an essay that aren't plain body text, in order.

    `styles` is the structure that its document had, and `task` the text that the pupil was given.

    >>> from featurizer import load_pack
    >>> text = "Namn: Alva\\n\\nSömn\\n\\nBerg (2019) skriver att ”alla sover för lite”, och det tror jag på."
    >>> [(text[start:end], kind) for start, end, kind in find_passages(text, load_pack("sv"))]
    [('Namn: Alva', 'name_block'), ('Sömn', 'heading'), ('(2019)', 'reference'), \
('”alla sover för lite”', 'quotation')]
    """
    own, apart, quoted = _typed_parts(text, pack, task)
    own = overlay(own, _styled_blocks(text, styles, own))
    apart = overlay(apart, _styled_apart(text, styles))
    quoted = [*_styled_quoted(text, styles, pack, apart), *quoted]
    speech = (part.passage for part in quoted if part.kind == "dialogue")
    borrowed = _within_bounds(blanked(text, apart), [part for part in quoted if part.kind not in OWN_PROSE])
    left_out = (part.passage for part in borrowed if not _is_own_word(text, part, pack))
    found = reduce(overlay, (speech, left_out, apart), own)
    return tuple(passage for passage in found if text[passage.start : passage.end].strip())


def _typed_parts(
    written: str, pack: Pack, task: str
) -> tuple[tuple[Passage, ...], tuple[Passage, ...], list[Quoted]]:
    """From the text alone: the pupil's own blocks, what stands apart from her prose, and what she borrows."""
    cleaned, words = clean(written), cues(pack)
    text, spans = cleaned.text, list(paragraphs(cleaned.text))
    listed = list(reference_list(text, spans, words))
    layers: list[Iterable[Passage]] = [
        formulas(text),
        citations(text, listed, words),
        name_blocks(text, pack),
        typed_notes(text, spans),
        listed,
        labelled_task(text, spans, words),
        copied_task(text, clean(task).text) if task.strip() else (),
    ]
    apart = reduce(overlay, layers, tuple[Passage, ...]())
    own = tuple(own_blocks(text, spans, words))
    quoted = find_quoted(text, spans, overlay(own, apart), words)
    set_off = [part.passage for part in quoted if part.kind not in OWN_PROSE]
    foreign = overlay((), foreign_runs(blanked(text, [*apart, *set_off], "\n"), pack))
    quoted += (Quoted(*run, False) for run in [*foreign, *_foreign_speech(text, quoted, foreign)])
    if cleaned.shifts:
        own, apart = (
            tuple(Passage(*cleaned.written(*span), kind) for *span, kind in part) for part in (own, apart)
        )
        quoted = [Quoted(*cleaned.written(part.start, part.end), *part[2:]) for part in quoted]
    return own, apart, quoted


def _foreign_speech(text: str, quoted: Sequence[Quoted], foreign: Sequence[Passage]) -> Iterator[Passage]:
    """A turn of dialogue that is mostly in another language is so as a whole."""
    native = blanked(text, foreign)
    for start, end, kind, _ in quoted if foreign else ():
        if kind == "dialogue" and 2 * count_words(native[start:end]) < count_words(text[start:end]):
            yield Passage(start, end, "foreign")


def _is_own_word(text: str, part: Quoted, pack: Pack) -> bool:
    """One word of the language in quotation marks, from no source, is the pupil's irony or emphasis."""
    word = clean(text[part.start + 1 : part.end - 1]).text
    return (
        part.kind == "quotation" and not part.is_attributed and word.isalpha() and speller(pack).accepts(word)
    )


def _styled_apart(text: str, styles: Sequence[Styled]) -> Iterator[Passage]:
    """A number that is raised by hand after a stop is a note's mark too."""
    for start, end, style in styles:
        if style in _STYLED_KINDS:
            yield Passage(start, end, _STYLED_KINDS[style])
        elif style == "superscript" and end - start <= LONGEST_MARK and text.endswith(_STOPS, 0, start):
            yield Passage(start, end, "note")


def _styled_blocks(text: str, styles: Sequence[Styled], typed: Sequence[Passage]) -> Iterator[Passage]:
    """Word makes a list of any paragraph that starts with a dash, so such an item may be dialogue."""
    for start, end, style in styles:
        is_heading = style == "heading" and end - start <= LONGEST_STYLED_HEADING
        if is_heading or (style == "list_item" and kind_at(typed, start) != "dialogue"):
            yield Passage(start, end, style)


def _styled_quoted(
    text: str, styles: Sequence[Styled], pack: Pack, apart: Sequence[Passage]
) -> Iterator[Quoted]:
    """Block quotations, and what italics set off as a thought, a title or a foreign phrase."""
    for start, end, style in styles:
        before = text[max(0, start - 40) : start]
        is_inside_sentence = regex.search(r"[\p{L},] \Z", before) is not None
        if style == "quotation":
            is_cited = any(kind_at(apart, end - back) in ("reference", "note") for back in (1, 2))
            yield Quoted(start, end, "quotation", is_cited or before.rstrip().endswith(":"))
        elif style == "emphasis" and not is_inside_sentence and _is_thought(text, start, end, pack):
            yield Quoted(start, end, "dialogue", False)
        elif style == "emphasis" and 0 < len(forms := WORD.findall(text, start, end)) <= MOST_TITLE_WORDS:
            if forms[0][0].isupper() and is_inside_sentence:
                if len(forms) > 1 or announces_title(before, cues(pack)):
                    yield Quoted(start, end, "title", False)
            elif len(forms) > 1 and all(speller(pack).is_unknown(form) for form in forms):
                yield Quoted(start, end, "foreign", False)


def _is_thought(text: str, start: int, end: int, pack: Pack) -> bool:
    """As in `Ska ja gå? tänkte hon`, with the question in italics."""
    tag = compiled(rf"(?:(?<=[,!?…])|[,!?…]) (?:\w+ )?{cues(pack).speech_verbs}")
    return bool(tag.match(text, end)) and count_words(text[start:end]) <= MOST_SPOKEN_WORDS


def _within_bounds(running_text: str, borrowed: list[Quoted]) -> list[Quoted]:
    """Those that are left out of the pupil's prose. Quotation marks round most of an essay excuse nothing."""
    if not borrowed:
        return []
    total = count_words(running_text)
    lengths = {part: count_words(running_text[part.start : part.end]) for part in borrowed}
    unattributed = [part for part in borrowed if part.kind == "quotation" and not part.is_attributed]
    refused = {part for part in unattributed if lengths[part] > LONGEST_UNATTRIBUTED}
    if sum(map(lengths.__getitem__, unattributed)) > max(MOST_UNATTRIBUTED * total, FREE_UNATTRIBUTED_WORDS):
        refused.update(unattributed)
    kept = [part for part in borrowed if part not in refused]
    own = count_words(blanked(running_text, (part.passage for part in kept)))
    is_attributed = any(part.is_attributed or part.kind == "title" for part in borrowed)
    allowed = max(
        MOST_BORROWED * total, FREE_WORDS if is_attributed else min(FREE_UNATTRIBUTED_WORDS, 3 * own)
    )
    return kept if own and total - own <= allowed else []
