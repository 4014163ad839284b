"""The measures behind the warnings. They tell an essay from a text that only has the right counts."""

from collections import Counter

import numpy as np

from featurizer.annotation.repeats import repeated_words
from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio
from featurizer.lexicon.wordkeys import pair_keys

LONG = 8
SIMPLE = 12
BENEFIT_OF_DOUBT = 8
"""Sentences added to the count, since a few can't be expected to share words."""
FUNCTION_ZIPF = 6.0
"""Words this common, once in a thousand, tie no sentences together."""
CLAUSE_OPENERS = frozenset({"SN", "HP", "HA", "HD", "KN"})


@feature(
    family="content",
    set="signals",
    formula="words in a run of 12 words, or a sentence of at least 4, that stood earlier / N",
    unit=Unit.PERCENT,
)
def repeated_share(essay: Essay) -> float:
    return ratio(sum(map(sum, repeated_words(essay.sentence_forms))), essay.n_words)


@feature(
    family="sentences",
    set="signals",
    formula="(log10 P of the sentences - log10 P of their words reversed, under the news model) / N",
    unit=Unit.INDEX,
)
def word_order_gain(essay: Essay) -> float:
    model, sentences = essay.news.word_model, essay.sentence_forms
    gain = model.score(sentences).log10 - model.score([forms[::-1] for forms in sentences]).log10
    return ratio(float(gain.sum()), essay.n_words)


@feature(
    family="content",
    set="signals",
    formula="over the sentences of one clause and at most 12 words, the sum of the share of their nouns, "
    "verbs and adjectives that no other sentence has, the commonest aside / (S + 8)",
    unit=Unit.PERCENT,
)
def unrelated_sentences(essay: Essay) -> float:
    telling = iter(np.maximum(essay.news_zipf, essay.informal_zipf) < FUNCTION_ZIPF)
    lemmas = [
        {word.lemma.lower() for word in words if next(telling) and word.pos in ("NN", "PM", "VB", "JJ")}
        for words in essay.sentence_words
    ]
    sentences_with = Counter(lemma for own in lemmas for lemma in own)
    unrelated = [
        sum(sentences_with[lemma] == 1 for lemma in own) / len(own)
        for words, own in zip(essay.sentence_words, lemmas, strict=True)
        if own and len(words) <= SIMPLE and not any(word.pos in CLAUSE_OPENERS for word in words[1:])
    ]
    return ratio(sum(unrelated), essay.n_words and essay.n_sentences + BENEFIT_OF_DOUBT)


@feature(
    family="vocabulary",
    set="signals",
    formula="known words of more than 8 letters that form no bigram of the news text with a neighbour / N",
    unit=Unit.PERCENT,
)
def stray_long_words(essay: Essay) -> float:
    fits = np.r_[False, essay.news.has_bigrams(pair_keys(essay.keys[:-1], essay.keys[1:])), False]
    long = np.array([len(form) > LONG and form.isalpha() for form in essay.forms], bool)
    return ratio(
        int((long & (essay.news_zipf > 0) & ~(fits[:-1] | fits[1:])[: len(long)]).sum()), essay.n_words
    )
