"""The parts that are whole paragraphs: headings, list items, dialogue after a dash, and the task's text."""

from collections.abc import Iterator, Sequence

import regex

from featurizer.passages.cues import Cues, compiled
from featurizer.passages.passage import WORD, Passage, count_words

Span = tuple[int, int]

LONGEST_HEADING = 90
MOST_HEADING_WORDS = 12
MOST_BARE_WORDS = 7
MOST_SPOKEN_WORDS = 80
"""A longer turn is held to the written norm, so that a dash before each paragraph excuses nothing."""
MOST_TASK_WORDS, MOST_ORDER_WORDS = 150, 60
TASK_PARAGRAPHS = 8
LEAST_TASK_WORDS = 5
"""A shorter sentence that the task has too may be the pupil's own, unless it is a whole line of both."""

_DASH = regex.compile(r"[-–—―]\s*(?=[\p{L}.…\"”])")
_BULLET = regex.compile(r"[•·▪●◦○■*]\s|[•▪●◦]|(?:\d{1,2}[.)]|\p{Ll}\))\s")
_MARKDOWN_HEADING = regex.compile(r"#{1,6} .*|\*\*[^*]+\*\*:?")
_ENDED = regex.compile(r"""(?r)[.!?…,;:]["”’'»)\]]*\Z""")
_SENTENCE = regex.compile(r"[^\s.!?][^.!?\n]*+[.!?]*+[\"”’»)]?")


def own_blocks(text: str, spans: Sequence[Span], words: Cues) -> Iterator[Passage]:
    """The headings, list items and turns of dialogue among these paragraphs."""
    if len(spans) < 2:
        return
    written = [text[start:end] for start, end in spans]
    is_story = any(_DASH.match(paragraph) and _names_speaker(paragraph, words) for paragraph in written)
    is_bare = [_is_bare(paragraph) for paragraph in written]
    listing = False
    for at, paragraph in enumerate(written):
        kind = None
        is_among_bare = is_bare[at] and any(all(is_bare[first : first + 3]) for first in _threes(at, spans))
        is_cell = is_among_bare and at > 0 and not _heads_section(written[at : at + 2])
        if _DASH.match(paragraph):
            kind = _dashed_kind(paragraph, listing, is_story, words)
        elif paragraph.startswith("•") and _names_speaker(paragraph, words):
            kind = "dialogue"  # An automatic list's dash, as some programs save it.
        elif is_cell or _is_row_or_caption(paragraph, words) or (listing and _BULLET.match(paragraph)):
            kind = "list_item"
        elif _is_heading(paragraph, list(map(len, written[at + 1 : at + 3])), at == 0):
            kind = "heading"
        elif _BULLET.match(paragraph):
            kind = "list_item"
        elif is_among_bare:
            kind = "heading"
        listing = kind == "list_item" or paragraph.endswith(":")
        if kind:
            yield Passage(*spans[at], kind)


def _threes(at: int, spans: Sequence[Span]) -> range:
    """Where each run of three paragraphs starts that has this one in it."""
    return range(max(0, at - 2), min(at, len(spans) - 3) + 1)


def _is_bare(paragraph: str) -> bool:
    """A few words with no stop. Three such lines in a row are a list without bullets, or a table's cells."""
    is_short = len(paragraph) <= LONGEST_HEADING and count_words(paragraph) <= MOST_BARE_WORDS
    return is_short and not _ENDED.match(paragraph)


def _heads_section(pair: Sequence[str]) -> bool:
    return pair[0][0].isupper() and bool(_BULLET.match(pair[-1]) or not _is_bare(pair[-1]))


def _is_row_or_caption(paragraph: str, words: Cues) -> bool:
    if len(paragraph) > 2 * LONGEST_HEADING:
        return False
    is_row = "\t" in paragraph and not _ENDED.match(paragraph) and not _BULLET.match(paragraph)
    return is_row or bool(compiled(rf"{words.caption_labels} \d\d?(?:[.:]| [-–]| \p{{Lu}})").match(paragraph))


def _names_speaker(paragraph: str, words: Cues) -> bool:
    return compiled(rf"[,!?…]\s{words.speech_verbs}").search(paragraph) is not None


def _dashed_kind(paragraph: str, after_list_or_colon: bool, is_story: bool, words: Cues) -> str | None:
    if count_words(paragraph) > MOST_SPOKEN_WORDS:
        return None
    if _names_speaker(paragraph, words) or paragraph.endswith(("?", "!")):
        return "dialogue"
    is_ended = _ENDED.match(paragraph) is not None
    is_spoken = (is_story and is_ended) or ((is_story or is_ended) and not after_list_or_colon)
    return "dialogue" if is_spoken else "list_item"


def _is_heading(paragraph: str, following_lengths: list[int], is_first: bool) -> bool:
    if len(paragraph) > LONGEST_HEADING or not following_lengths:
        return False
    if _MARKDOWN_HEADING.fullmatch(paragraph):
        return True
    if not 0 < count_words(paragraph) <= MOST_HEADING_WORDS or regex.search(r"\p{Ll}{3}\. ", paragraph):
        return False
    if _BULLET.match(paragraph):
        is_numbered_section = paragraph[0].isdigit() and following_lengths[0] > 2 * LONGEST_HEADING
        return is_numbered_section and not _ENDED.match(paragraph)
    is_above_text = max(following_lengths) > 1.5 * len(paragraph)
    if is_first:
        return not _ENDED.match(paragraph) or (is_above_text and paragraph.endswith(("?", "!")))
    return is_above_text and not _ENDED.match(paragraph) and not paragraph[0].islower()


def labelled_task(text: str, spans: Sequence[Span], words: Cues) -> Iterator[Passage]:
    """A paragraph near the top that starts with `Uppgift:` or `Skriv en`, and has an answer below it."""
    for start, end in spans[: min(TASK_PARAGRAPHS, len(spans) - 1)]:
        is_labelled = compiled(rf"{words.task_labels}(?: \d\w?)?\s*:").match(text, start, end)
        is_order = compiled(words.task_openers).match(text, start, end) and text[end - 1] in ".?"
        most = MOST_TASK_WORDS if is_labelled else MOST_ORDER_WORDS
        if (is_labelled or is_order) and count_words(text[start:end]) <= most:
            yield Passage(start, end, "task")


def copied_task(text: str, task: str) -> Iterator[Passage]:
    """The sentences that stand in the task word for word. One that only borrows a phrase is the pupil's."""
    whole = _spelt_out(task)
    task_lines = set(map(_spelt_out, task.splitlines()))
    run: Passage | None = None
    for line in regex.finditer(r"\S[^\n]*", text):
        is_task_line = _spelt_out(line[0]) in task_lines
        for sentence in _SENTENCE.finditer(text, *line.span()):
            said = _spelt_out(sentence[0])
            is_long_enough = is_task_line or run or len(said.split()) >= LEAST_TASK_WORDS
            if said.strip() and is_long_enough and said in whole:
                run = Passage(run.start if run else sentence.start(), sentence.end(), "task")
            elif run:
                yield run
                run = None
        if run:
            yield run
            run = None


def _spelt_out(text: str) -> str:
    return f" {' '.join(WORD.findall(text.lower()))} "
