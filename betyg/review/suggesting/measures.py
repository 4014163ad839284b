"""The class's measures as the teacher has left them: a mark that she has dismissed is no error."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from betyg.review.rows import CLASS_FEATURES
from betyg.review.spelling import SPELLING
from betyg.review.suggesting.comparison import ClassComparison
from featurizer.checker.finding import KINDS
from featurizer.runtime.worker import FINDING_SPANS


def class_measures(
    comparison: ClassComparison, dismissed: Sequence[Collection[Sequence[int]]], accepted: Collection[str]
) -> pd.DataFrame:
    """`dismissed` has each draft's spans, and `accepted` the words that aren't to be marked."""
    measures = {name: comparison.rows[name].to_numpy(float, copy=True) for name in CLASS_FEATURES}
    words = {word.casefold() for word in accepted}
    for at, (found, text) in enumerate(zip(comparison.rows[FINDING_SPANS], comparison.texts, strict=True)):
        is_respelt = comparison.ids[at] in comparison.without_spelling
        if not (words or dismissed[at] or is_respelt) or not measures["words"][at]:
            continue
        spans = set(map(tuple, dismissed[at]))
        counted = [
            (KINDS[kind], sentence)
            for start, end, kind, sentence in found.tolist()
            if (start, end) not in spans
            and not (KINDS[kind] == SPELLING and (is_respelt or text[start:end].casefold() in words))
        ]
        measures["grammar_errors"][at] = len(counted) / measures["words"][at]
        for wanted in (SPELLING, "agreement", "word_form"):
            measures[f"{wanted}_errors"][at] = (
                sum(kind == wanted for kind, _ in counted) / measures["words"][at]
            )
        if is_respelt:
            measures["spelling_errors"][at] = np.nan
        faulty = len({sentence for _, sentence in counted})
        measures["clean_sentences"][at] = 1 - faulty / measures["sentences"][at]
    return pd.DataFrame(measures)
