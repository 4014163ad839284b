"""`betyg.rank`: which features tell most about the grade."""

from collections.abc import Sequence
from typing import Unpack

import pandas as pd

from betyg.api.inputs import EssaysLike, InputKeywords, as_source, as_tuple, input_options
from betyg.files.feature_record import read_essay_input
from betyg.notices import Progress
from betyg.options import SplitOptions
from betyg.study.training.dataset import prepare
from betyg.study.training.pipeline import rank_features


def rank(
    table: EssaysLike,
    *,
    set: str | None = None,
    reserve: float = 0.12,
    seed: int = 0,
    group: str | None = None,
    merge: str | Sequence[str] = (),
    progress: Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> pd.DataFrame:
    """Rank the features of graded essays, as the thesis's search does. The reserved essays are left out.

    Parameters
    ----------
    table : DataFrame or path
        Graded essays, or a feature table.
    set : {"thesis", "full"}, optional
        The features. By default the thesis's, or the table's.
    reserve, seed, group, merge, progress, **keywords
        As for `train`.

    Returns
    -------
    DataFrame
        A row a `feature`, best first: its `importance` in extremely randomized trees with its `spread`, and
        ANOVA's `f` and `p`. ``attrs["n"]`` is the number of essays.

    Examples
    --------
    >>> table = pd.DataFrame({"commas": [3, 1] * 10, "words": range(20), "grade": [1] * 10 + [2] * 10})
    >>> rank(table)["feature"].tolist()
    ['words', 'commas']
    """
    reading, analysis = input_options(keywords)
    split = SplitOptions(folds=2, reserve=reserve, seed=seed, group=group, merge=as_tuple(merge))
    dataset = prepare(read_essay_input(as_source(table, reading)[0], reading), split)
    ranking = rank_features(dataset, analysis, set, progress)
    ranking.attrs["n"] = len(dataset.training_positions)
    return ranking
