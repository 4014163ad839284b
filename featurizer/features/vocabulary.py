"""Which words the pupil chose."""

import math

import numpy as np

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio
from featurizer.features.wordsets import complex_sets
from featurizer.lexicon.reference import plain
from featurizer.lexicon.wordkeys import word_keys


@feature(number=3, family="vocabulary", formula="words of more than 6 characters / N", unit=Unit.PERCENT)
def long_words(essay: Essay) -> float:
    return ratio(sum(len(word.form) > 6 for word in essay.words), essay.n_words)


@feature(number=4, family="vocabulary", formula="words of fewer than 4 characters / N", unit=Unit.PERCENT)
def short_words(essay: Essay) -> float:
    return ratio(sum(len(word.form) < 4 for word in essay.words), essay.n_words)


@feature(number=5, family="vocabulary", formula="distinct lemmas of words / N", unit=Unit.PERCENT)
def lemmas(essay: Essay) -> float:
    return ratio(len({word.lemma.lower() for word in essay.words}), essay.n_words)


def word_variation(n: int, v: int) -> float:
    """OVIX for n words, v of them distinct: 7 and 4 give 7.698. Undefined if no word is repeated."""
    return math.log(n) / math.log(2 - math.log(v) / math.log(n)) if v < n else math.nan


@feature(
    number=10,
    family="vocabulary",
    formula="ln N / ln(2 - ln V / ln N), with V distinct words",
    unit=Unit.INDEX,
)
def ovix(essay: Essay) -> float:
    return word_variation(essay.n_words, len(essay.form_counts))


@feature(
    number=13,
    family="vocabulary",
    formula="words more probable in news than in informal text / N",
    unit=Unit.PERCENT,
)
def news_words(essay: Essay) -> float:
    return ratio(np.count_nonzero(essay.news_zipf > essay.informal_zipf), essay.n_words)


@feature(
    number=14,
    family="vocabulary",
    formula="(words more probable in informal text + delimiters that occur in it) / N",
    unit=Unit.PERCENT,
)
def blog_tokens(essay: Essay) -> float:
    delimiters = word_keys(plain(token.form) for token in essay.tokens if not token.is_word)
    informal_words = np.count_nonzero(essay.informal_zipf > essay.news_zipf)
    return ratio(informal_words + np.count_nonzero(essay.informal.zipf(delimiters)), essay.n_words)


@feature(
    number=16, family="vocabulary", formula="word bigrams absent from the news text / B", unit=Unit.PERCENT
)
def unseen_bigrams(essay: Essay) -> float:
    return ratio(np.count_nonzero(~essay.news.has_bigrams(essay.bigram_keys)), essay.n_bigrams)


@feature(
    number=18, family="vocabulary", formula="words in the pack's set of complex words / N", unit=Unit.PERCENT
)
def complex_words(essay: Essay) -> float:
    listed = complex_sets(essay.pack).words
    return ratio(sum(essay.form_counts[word] for word in listed), essay.n_words) if listed else math.nan
