"""How much the pupil wrote."""

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature


@feature(number=1, family="length", formula="N", unit=Unit.WORDS)
def words(essay: Essay) -> float:
    return essay.n_words


@feature(number=2, family="length", formula="S", unit=Unit.SENTENCES)
def sentences(essay: Essay) -> float:
    return essay.n_sentences


@feature(number=9, family="length", formula="N^(1/4)", unit=Unit.INDEX)
def words_fourth_root(essay: Essay) -> float:
    return essay.n_words**0.25
