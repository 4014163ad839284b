"""Counts that grow with the essay. They belong to length, so that explanations don't credit it to others."""

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature
from featurizer.features.word_choice import correct_forms

CONTENT_POS = frozenset({"NN", "VB", "JJ", "AB", "PC"})


@feature(family="length", formula="characters in words", unit=Unit.LETTERS)
def letters(essay: Essay) -> float:
    return sum(len(word.form) for word in essay.words)


@feature(family="length", formula="distinct, correctly spelt words", unit=Unit.WORDS)
def distinct_words(essay: Essay) -> float:
    return len(correct_forms(essay))


@feature(
    family="length", formula="distinct, correctly spelt words of more than 6 characters", unit=Unit.WORDS
)
def distinct_long_words(essay: Essay) -> float:
    return sum(len(form) > 6 for form in correct_forms(essay))


@feature(family="length", formula="distinct lemmas tagged NN, VB, JJ, AB or PC", unit=Unit.WORDS)
def content_lemmas(essay: Essay) -> float:
    return len({word.lemma.lower() for word in essay.words if word.pos in CONTENT_POS})
