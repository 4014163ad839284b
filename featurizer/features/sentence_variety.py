"""How the sentences differ from each other, and how they are punctuated."""

from itertools import pairwise

import numpy as np

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio

OVERLONG = 35


@feature(
    family="sentences",
    formula="standard deviation of the sentences' numbers of words / their mean",
    unit=Unit.INDEX,
)
def sentence_length_variety(essay: Essay) -> float:
    lengths = np.array([len(words) for words in essay.sentence_words if words] or [0])
    return ratio(lengths.std(), lengths.mean())


@feature(
    family="sentences", formula=f"words in sentences of more than {OVERLONG} words / N", unit=Unit.PERCENT
)
def overlong_sentences(essay: Essay) -> float:
    return ratio(sum(len(words) for words in essay.sentence_words if len(words) > OVERLONG), essay.n_words)


@feature(family="sentences", formula="distinct first words / sentences with a word", unit=Unit.PERCENT)
def opening_variety(essay: Essay) -> float:
    openings = [forms[0] for forms in essay.sentence_forms if forms]
    return ratio(len(set(openings)), len(openings))


@feature(family="sentences", formula="distinct pairs of adjacent tags / N^(1/2)", unit=Unit.INDEX)
def tag_variety(essay: Essay) -> float:
    return ratio(len(set(pairwise(token.tag for token in essay.tokens))), essay.n_words**0.5)


@feature(family="sentences", formula="commas / N", unit=Unit.PER_100_WORDS)
def commas(essay: Essay) -> float:
    return ratio(sum(token.form == "," for token in essay.tokens), essay.n_words)


@feature(
    family="sentences",
    formula="distinct tokens that aren't words, with all quotation marks and brackets (PAD) as one",
    unit=Unit.KINDS,
)
def punctuation_variety(essay: Essay) -> float:
    return len({"PAD" if token.pos == "PAD" else token.form for token in essay.tokens if not token.is_word})


@feature(family="sentences", formula="verbs in the past tense (PRT) / verbs (VB)", unit=Unit.PERCENT)
def past_tense(essay: Essay) -> float:
    return ratio(
        sum(word.pos == "VB" and "PRT" in word.feats for word in essay.words), essay.pos_counts["VB"]
    )
