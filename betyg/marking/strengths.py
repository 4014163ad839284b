"""What went well in an essay. Each remark rests on a count, and none on the essay's length."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from betyg.marking.marks import TEACHER
from betyg.wording import Phrases
from featurizer.checker.finding import Finding
from featurizer.passages.passage import OWN_PROSE, Passage

MOST_STRENGTHS = 3

# How much text a remark needs behind it. These are judgements, not fitted values.
LEAST_WORDS = 80
LEAST_DIFFERENT_WORDS = 50
LEAST_SENTENCES = 6
LONGEST_SENTENCE_WORDS = 45
"""A longer one is probably several with no stop between them, which no rule marks."""
LEAST_USES = 4
LEAST_LINKING_WORDS = 4
LEAST_PARAGRAPHS = 3
LEAST_PARAGRAPH_WORDS = 25

NEEDS_CHECK_OF = {"spelling": {"spelling"}, "tricky": {"word_form"}, "sentences": {"capitals"}}
OF_LANGUAGE, OF_STRUCTURE = {"spelling", "tricky", "sentences"}, {"linking", "paragraphs"}
RULED_OUT_BY = {
    "spelling": {"spelling"},
    "split_compound": {"spelling"},
    "capitals": {"sentences"},
    "punctuation": {"sentences"},
    "grammar": {"tricky", "sentences"},
    "coherence": OF_STRUCTURE,
    "structure": OF_STRUCTURE,
    "language": OF_LANGUAGE,
    "comment": OF_LANGUAGE | OF_STRUCTURE,
}
"""By the kind of a finding, a teacher's mark or a weak criterion. Her plain comment may be about anything."""

WORD = re.compile(r"[^\W\d_]+")


def strengths(
    text: str,
    marks: Sequence[Finding],
    say: Phrases,
    passages: Sequence[Passage],
    checked: Collection[str],
    weak: Collection[str],
) -> tuple[str, ...]:
    """`checked` are the kinds of error looked for, and `weak` those of criteria at the lowest level."""
    prose = _own_prose(text, passages)
    words = WORD.findall(prose.lower())
    if len(words) < LEAST_WORDS or len(set(words)) < LEAST_DIFFERENT_WORDS:
        return ()
    faults = [mark for mark in marks if mark.rule != TEACHER or mark.kind != "praise"]
    marked = {word for mark in faults for word in WORD.findall(text[mark.start : mark.end].lower())}
    ruled_out = {name for name, kinds in NEEDS_CHECK_OF.items() if not kinds <= set(checked)}
    ruled_out.update(*(RULED_OUT_BY.get(kind, ()) for kind in {*(mark.kind for mark in faults), *weak}))
    remarks = (remark for name, remark in _remarks(prose, words, marked, say) if name not in ruled_out)
    return tuple(islice(remarks, MOST_STRENGTHS))


def _own_prose(text: str, passages: Sequence[Passage]) -> str:
    letters = list(text)
    for start, end, kind in passages:
        if kind not in OWN_PROSE:
            letters[start:end] = " " * (end - start)
    return "".join(letters)


def _remarks(text: str, words: list[str], marked: set[str], say: Phrases) -> Iterator[tuple[str, str]]:
    links, tricky, spoken = (
        set(WORD.findall(say(f"strengths.{name}")))
        for name in ("linking_words", "tricky_words", "tricky_spoken")
    )
    linking = [word for word in dict.fromkeys(words) if word in links and word not in marked]
    if len(linking) >= LEAST_LINKING_WORDS:
        quoted = [say("common.quoted", text=word) for word in linking[:LEAST_LINKING_WORDS]]
        yield "linking", say("strengths.linking", words=quoted)
    yield "spelling", say("strengths.spelling")
    uses = sum(word in tricky for word in words)
    if uses >= LEAST_USES and marked.isdisjoint(tricky | spoken):
        yield "tricky", say("strengths.tricky", count=uses)
    if _count_paragraphs(text) >= LEAST_PARAGRAPHS:
        yield "paragraphs", say("strengths.paragraphs")
    if _has_whole_sentences(text):
        yield "sentences", say("strengths.sentences")


def _count_paragraphs(text: str) -> int:
    """0 if the lines are broken in mid-sentence, as they then tell nothing of paragraphs."""
    lines = [line.strip() for line in text.splitlines() if len(line.split()) >= LEAST_PARAGRAPH_WORDS]
    return len(lines) if all(line[-1] in '.!?…”"):' for line in lines) else 0


def _has_whole_sentences(text: str) -> bool:
    lengths = [len(part.split()) for part in re.split(r"[.!?]", text) if part.strip()]
    return len(lengths) >= LEAST_SENTENCES and max(lengths) <= LONGEST_SENTENCE_WORDS
