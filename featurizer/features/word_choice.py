"""How varied and how unusual the words are, beyond the thesis's measures."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from featurizer.features.essay import Essay, shared
from featurizer.features.registry import Unit, feature, ratio
from featurizer.lexicon.spelling import speller

WINDOW = 50
MTLD_THRESHOLD = 0.72
COMMON, MIDDLING, UNCOMMON = 5.5, 4.5, 3.5
"""The lower edges of the frequency bands, in log10 of occurrences per billion words."""
UNSEEN_IN_INFORMAL = 3.0
"""The least frequency that a word is taken to have in informal text, of which there is little."""


@shared
def correct_forms(essay: Essay) -> frozenset[str]:
    """The distinct words of letters alone that the word list accepts. A misspelling is no rare word."""
    accepts = speller(essay.pack).accepts
    written = {word.form: form for word, form in zip(essay.words, essay.forms, strict=True)}
    return frozenset(form for as_written, form in written.items() if form.isalpha() and accepts(as_written))


@shared
def _frequencies(essay: Essay) -> np.ndarray:
    """The news frequency of each distinct, correctly spelt word that is no name."""
    correct = correct_forms(essay)
    words = zip(essay.words, essay.forms, essay.news_zipf.tolist(), strict=True)
    return np.array(
        list({form: zipf for word, form, zipf in words if form in correct and word.pos != "PM"}.values())
    )


def moving_variety(forms: Sequence[str], window: int) -> float:
    """MATTR (Covington & McFall 2010). In windows of 3, `a b a a` has 2/3 and 2/3 distinct words."""
    window = min(window, len(forms))
    windows = len(forms) - window + 1
    last_seen: dict[str, int] = {}
    total = 0
    for at, form in enumerate(forms):
        # The windows in which this word is the first of its kind.
        total += max(0, min(at, windows - 1) - max(last_seen.get(form, -1), at - window))
        last_seen[form] = at
    return ratio(total, window * windows)


def _factors(forms: Iterable[str]) -> float:
    seen: set[str] = set()
    factors = run = 0
    for form in forms:
        seen.add(form)
        run += 1
        if len(seen) / run <= MTLD_THRESHOLD:
            factors, run, seen = factors + 1, 0, set()
    return factors + ((1 - len(seen) / run) / (1 - MTLD_THRESHOLD) if run else 0)


def lexical_diversity(forms: Sequence[str]) -> float:
    """MTLD (McCarthy & Jarvis 2010): `a b a a b a` falls to 2/3 twice in either direction, so 6 / 2."""
    return (ratio(len(forms), _factors(forms)) + ratio(len(forms), _factors(reversed(forms)))) / 2


@feature(
    family="vocabulary",
    formula=f"mean share of distinct words in every run of {WINDOW} words, or in all if fewer (MATTR)",
    unit=Unit.PERCENT,
)
def mattr(essay: Essay) -> float:
    return moving_variety(essay.forms, WINDOW)


@feature(
    family="vocabulary",
    formula=f"mean length of the runs whose share of distinct words stays above {MTLD_THRESHOLD} (MTLD)",
    unit=Unit.WORDS,
)
def mtld(essay: Essay) -> float:
    return lexical_diversity(essay.forms)


@feature(family="vocabulary", formula="N / S + 100 × words of more than 6 characters / N", unit=Unit.INDEX)
def lix(essay: Essay) -> float:
    long_words = sum(len(word.form) > 6 for word in essay.words)
    return ratio(essay.n_words, essay.n_sentences) + 100 * ratio(long_words, essay.n_words)


@feature(family="vocabulary", formula="characters in words / N", unit=Unit.LETTERS)
def word_length(essay: Essay) -> float:
    return ratio(sum(len(word.form) for word in essay.words), essay.n_words)


@feature(
    family="vocabulary",
    formula="characters in the distinct, correctly spelt words / their number",
    unit=Unit.LETTERS,
)
def distinct_word_length(essay: Essay) -> float:
    return ratio(sum(map(len, correct_forms(essay))), len(correct_forms(essay)))


@feature(
    family="vocabulary",
    formula="distinct, correctly spelt words / N^(1/2) (Guiraud's index)",
    unit=Unit.INDEX,
)
def guiraud(essay: Essay) -> float:
    return ratio(len(correct_forms(essay)), essay.n_words**0.5)


def _declare_variety(name: str, pos: str) -> None:
    @feature(
        name=name,
        family="vocabulary",
        formula=f"distinct lemmas of correctly spelt words tagged {pos} / N^(1/2)",
        unit=Unit.INDEX,
    )
    def variety(essay: Essay) -> float:
        correct, words = correct_forms(essay), zip(essay.words, essay.forms, strict=True)
        lemmas = {word.lemma.lower() for word, form in words if word.pos == pos and form in correct}
        return ratio(len(lemmas), essay.n_words**0.5)


_declare_variety("verb_variety", "VB")
_declare_variety("adjective_variety", "JJ")


@feature(
    family="vocabulary",
    formula="mean news frequency, as log10 per billion, of the words that occur in news",
    unit=Unit.INDEX,
)
def word_frequency(essay: Essay) -> float:
    return ratio(essay.news_zipf.sum(), (essay.news_zipf > 0).sum())


@feature(
    family="vocabulary",
    formula="the same mean over the distinct, correctly spelt words, names aside, with 0 for an unknown one",
    unit=Unit.INDEX,
)
def distinct_word_frequency(essay: Essay) -> float:
    return ratio(_frequencies(essay).sum(), len(_frequencies(essay)))


@feature(
    family="vocabulary",
    formula="mean log10 of (news frequency / informal frequency, at least one in a million), "
    "over the words that occur in news",
    unit=Unit.INDEX,
)
def formality(essay: Essay) -> float:
    leaning = (essay.news_zipf - np.maximum(essay.informal_zipf, UNSEEN_IN_INFORMAL))[essay.news_zipf > 0]
    return ratio(leaning.sum(), len(leaning))


def _declare_band(name: str, low: float, high: float) -> None:
    @feature(
        name=name,
        family="vocabulary",
        formula="share of the distinct, correctly spelt words, names aside, whose news frequency "
        f"is in [{low:g}, {high:g}), as log10 per billion",
        unit=Unit.PERCENT,
    )
    def band(essay: Essay) -> float:
        frequencies = _frequencies(essay)
        return ratio(np.count_nonzero((low <= frequencies) & (frequencies < high)), len(frequencies))


_declare_band("common_words", COMMON, math.inf)
_declare_band("middling_words", MIDDLING, COMMON)
_declare_band("uncommon_words", UNCOMMON, MIDDLING)
_declare_band("rare_words", 0, UNCOMMON)


@feature(
    family="vocabulary", formula="perplexity of the tokens under the word model of news", unit=Unit.INDEX
)
def news_perplexity(essay: Essay) -> float:
    return essay.news_scores.perplexity


@feature(
    family="vocabulary",
    formula="perplexity of the tokens under the word model of informal text",
    unit=Unit.INDEX,
)
def blog_perplexity(essay: Essay) -> float:
    return essay.informal_scores.perplexity


@feature(family="vocabulary", formula="news_perplexity / blog_perplexity", unit=Unit.INDEX)
def perplexity_ratio(essay: Essay) -> float:
    return essay.news_scores.perplexity / essay.informal_scores.perplexity
