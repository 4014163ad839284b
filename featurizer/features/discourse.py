"""How the text hangs together: paragraphs, connectives and words that sentences share."""

from collections import Counter
from functools import cache
from itertools import pairwise

from featurizer.errors import FeaturizerError
from featurizer.features.essay import Essay, shared
from featurizer.features.registry import Unit, feature, ratio
from featurizer.lexicon.reference import plain
from featurizer.pack import Pack

CONNECTIVES = "connectives.toml"
RELATIONS = ("additive", "contrastive", "causal", "temporal", "clarifying")
TOPIC_POS = frozenset({"NN", "PM", "JJ", "PC"})

Phrase = tuple[str, ...]


@cache
def _connectives(pack: Pack) -> dict[str, list[tuple[Phrase, str]]]:
    """Each connective and its relation, by first word and longest first. Empty if the pack lists none."""
    declared = pack.declarations(CONNECTIVES) if (pack.path / CONNECTIVES).is_file() else {}
    relations: dict[Phrase, str] = {}
    for relation, entries in declared.items():
        texts = isinstance(entries, list) and all(
            isinstance(entry, str) and entry.strip() for entry in entries
        )
        if relation not in RELATIONS or not texts:
            raise FeaturizerError(
                f"{pack.file(CONNECTIVES)} has a faulty entry {relation!r}. Each is one of "
                f'{", ".join(RELATIONS)}, with a list of texts, as in causal = ["because", "so that"].'
            )
        relations |= {tuple(map(plain, entry.split())): relation for entry in entries}
    by_first_word: dict[str, list[tuple[Phrase, str]]] = {}
    for phrase in sorted(relations, key=len, reverse=True):
        by_first_word.setdefault(phrase[0], []).append((phrase, relations[phrase]))
    return by_first_word


@shared
def _found(essay: Essay) -> Counter[tuple[Phrase, str]]:
    """The essay's connectives. No word is part of two."""
    listed = _connectives(essay.pack)
    found: Counter[tuple[Phrase, str]] = Counter()
    for forms in essay.sentence_forms:
        taken = 0
        for at, form in enumerate(forms):
            for phrase, relation in listed.get(form, ()):
                if at >= taken and tuple(forms[at : at + len(phrase)]) == phrase:
                    found[phrase, relation] += 1
                    taken = at + len(phrase)
    return found


def _per_word(essay: Essay, count: int) -> float:
    """Undefined for a pack without connectives."""
    return ratio(count, essay.n_words if _connectives(essay.pack) else 0)


def _declare_relation(relation: str) -> None:
    @feature(
        name=f"{relation}_connectives",
        family="content",
        formula=f"the pack's {relation} connectives / N",
        unit=Unit.PER_100_WORDS,
    )
    def share(essay: Essay) -> float:
        return _per_word(essay, sum(n for (_, kind), n in _found(essay).items() if kind == relation))


for _relation in RELATIONS:
    _declare_relation(_relation)


@feature(family="content", formula="distinct connectives / N^(1/2)", unit=Unit.INDEX)
def connective_variety(essay: Essay) -> float:
    return _per_word(essay, len(_found(essay))) * essay.n_words**0.5


@feature(family="length", formula="paragraphs with a word in them", unit=Unit.PARAGRAPHS)
def paragraphs(essay: Essay) -> float:
    sentences = zip(essay.document.sentences, essay.sentence_words, strict=True)
    return len({sentence.paragraph for sentence, words in sentences if words})


@feature(family="content", formula="S / paragraphs", unit=Unit.SENTENCES)
def sentences_per_paragraph(essay: Essay) -> float:
    return ratio(essay.n_sentences, paragraphs(essay))


@shared
def _topics(essay: Essay) -> list[set[str]]:
    return [
        {word.lemma.lower() for word in words if word.pos in TOPIC_POS}
        for words in essay.sentence_words
        if words
    ]


@feature(
    family="content",
    formula="sentences that share a lemma (NN, PM, JJ, PC) with the one before / (S - 1)",
    unit=Unit.PERCENT,
)
def adjacent_cohesion(essay: Essay) -> float:
    linked = [not first.isdisjoint(second) for first, second in pairwise(_topics(essay))]
    return ratio(sum(linked), len(linked))


@feature(
    family="content",
    formula="sentences that share a lemma (NN, PM, JJ, PC) with any earlier one / (S - 1)",
    unit=Unit.PERCENT,
)
def global_cohesion(essay: Essay) -> float:
    seen: set[str] = set()
    linked = []
    for topics in _topics(essay):
        linked.append(not seen.isdisjoint(topics))
        seen |= topics
    return ratio(sum(linked), len(linked[1:]))


@feature(
    family="content",
    formula="noun lemmas in both the first and the last quarter of the words / those in either",
    unit=Unit.PERCENT,
)
def closure(essay: Essay) -> float:
    quarter = essay.n_words // 4
    ends = essay.words[:quarter], essay.words[essay.n_words - quarter :]
    first, last = ({word.lemma.lower() for word in words if word.pos == "NN"} for words in ends)
    return ratio(len(first & last), len(first | last))


@feature(
    family="content", formula="runs of three words that have occurred before / (N - 2)", unit=Unit.PERCENT
)
def repeated_phrases(essay: Essay) -> float:
    runs = list(zip(essay.forms, essay.forms[1:], essay.forms[2:], strict=False))
    return ratio(len(runs) - len(set(runs)), len(runs))
