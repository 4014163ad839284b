"""How the sentences are built."""

import math

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio
from featurizer.features.wordsets import complex_sets


@feature(number=6, family="sentences", formula="N / S", unit=Unit.WORDS)
def words_per_sentence(essay: Essay) -> float:
    return ratio(essay.n_words, essay.n_sentences)


@feature(
    number=7,
    family="sentences",
    formula="words that begin with a capital and are not their sentence's first word / S",
    unit=Unit.PER_SENTENCE,
)
def capitals_per_sentence(essay: Essay) -> float:
    capitals = sum(word.form[0].isupper() for words in essay.sentence_words for word in words[1:])
    return ratio(capitals, essay.n_sentences)


@feature(number=8, family="sentences", formula="characters other than white space / S", unit=Unit.CHARACTERS)
def chars_per_sentence(essay: Essay) -> float:
    written = "".join(token.form for token in essay.tokens)
    return ratio(sum(map(len, written.split())), essay.n_sentences)


@feature(number=11, family="sentences", formula="(NN + PP + PC) / (PN + AB + VB)", unit=Unit.INDEX)
def nominal_ratio(essay: Essay) -> float:
    count = essay.pos_counts
    return ratio(count["NN"] + count["PP"] + count["PC"], count["PN"] + count["AB"] + count["VB"])


@feature(
    number=15,
    family="sentences",
    formula="perplexity of the parts of speech under the news bigram model, sentence ends counted",
    unit=Unit.INDEX,
)
def pos_perplexity(essay: Essay) -> float:
    return essay.pos_scores.perplexity


@feature(
    number=19,
    family="sentences",
    formula="occurrences of the pack's complex phrases / B",
    unit=Unit.PER_100_PAIRS,
)
def complex_bigrams(essay: Essay) -> float:
    phrases = complex_sets(essay.pack).phrases
    found = sum(
        forms[at : at + len(phrase)] == phrase
        for forms in essay.sentence_forms
        for at, form in enumerate(forms)
        if form in phrases
        for phrase in phrases[form]
    )
    return ratio(found, essay.n_bigrams) if phrases else math.nan


PARTS_OF_SPEECH = "IE KN SN MID MAD PAD PL HA DT HD PC PM AB PS PP JJ HP NN UO RG RO PN VB"
"""SUC's, in the order of the thesis."""


def _declare_share(number: int, pos: str) -> None:
    @feature(
        name=f"pos_{pos.lower()}",
        number=number,
        family="sentences",
        formula=f"tokens tagged {pos} / N",
        unit=Unit.PER_100_WORDS,
    )
    def share(essay: Essay) -> float:
        return ratio(essay.pos_counts[pos], essay.n_words)


for _number, _pos in enumerate(PARTS_OF_SPEECH.split(), start=20):
    _declare_share(_number, _pos)


@feature(number=43, family="sentences", formula="GEN forms / nouns (NN)", unit=Unit.PER_100_NOUNS)
def genitives(essay: Essay) -> float:
    return ratio(sum("GEN" in token.feats for token in essay.tokens), essay.pos_counts["NN"])


@feature(
    number=44,
    family="sentences",
    formula="pronouns tagged OBJ alone (not SUB/OBJ) / pronouns (PN)",
    unit=Unit.PERCENT,
)
def object_pronouns(essay: Essay) -> float:
    objects = sum(token.pos == "PN" and "OBJ" in token.feats for token in essay.tokens)
    return ratio(objects, essay.pos_counts["PN"])


def _share_with_verb(essay: Essay, voice: str) -> float:
    found = sum(
        any(token.pos == "VB" and voice in token.feats for token in sentence.tokens)
        for sentence in essay.document.sentences
    )
    return ratio(found, essay.n_sentences)


@feature(number=45, family="sentences", formula="sentences with an s-form verb (SFO) / S", unit=Unit.PERCENT)
def passive_sentences(essay: Essay) -> float:
    return _share_with_verb(essay, "SFO")


@feature(number=46, family="sentences", formula="sentences with an active verb (AKT) / S", unit=Unit.PERCENT)
def active_sentences(essay: Essay) -> float:
    return _share_with_verb(essay, "AKT")
