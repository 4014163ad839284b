"""How well the essay keeps to the written norm."""

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio
from featurizer.lexicon.spelling import speller


@feature(
    number=12, family="correctness", formula="errors that the checker finds / N", unit=Unit.PER_100_WORDS
)
def grammar_errors(essay: Essay) -> float:
    return ratio(len(essay.findings), essay.n_words)


@feature(number=17, family="correctness", formula="words that the word list accepts / N", unit=Unit.PERCENT)
def wordlist_words(essay: Essay) -> float:
    accepts = speller(essay.pack).accepts
    # Case is ignored: Hunspell takes every entry, names too, when it is written in capitals.
    accepted = sum(accepts(word.form) or accepts(word.form.upper()) for word in essay.words)
    return ratio(accepted, essay.n_words)
