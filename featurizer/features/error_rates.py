"""The checker's findings, kind by kind."""

from bisect import bisect_right

from featurizer.features.essay import Essay
from featurizer.features.registry import Unit, feature, ratio

KINDS = (
    "spelling",
    "split_compound",
    "agreement",
    "word_form",
    "word_order",
    "capitals",
    "punctuation",
    "style",
    "other",
)


def _declare_rate(kind: str) -> None:
    @feature(
        name=f"{kind}_errors",
        family="correctness",
        formula=f"the checker's findings of the kind `{kind}` / N",
        unit=Unit.PER_100_WORDS,
    )
    def rate(essay: Essay) -> float:
        return ratio(essay.finding_counts[kind], essay.n_words)


for _kind in KINDS:
    _declare_rate(_kind)


@feature(
    family="correctness", formula="sentences in which no finding of the checker starts / S", unit=Unit.PERCENT
)
def clean_sentences(essay: Essay) -> float:
    starts = [sentence.tokens[0].start for sentence in essay.document.sentences]
    faulty = {max(1, bisect_right(starts, finding.start)) for finding in essay.findings}
    return 1 - ratio(len(faulty), essay.n_sentences)
