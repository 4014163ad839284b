"""Train a scorer for unseen prompts, and measure it by leaving one prompt out at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed, effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from classifiers.errors import DataError
from classifiers.normal_scores import VAN_DER_WAERDEN, normal_scores
from classifiers.scale import Floats, Scale
from classifiers.scorers.base import checked_values
from classifiers.scorers.cross_prompt import MIN_BATCH, CrossPromptScorer, PromptScorer
from classifiers.scorers.registry import BASELINE, family
from classifiers.search.arguments import check_lengths, length_column
from classifiers.search.correction import corrected_qwk
from classifiers.search.runner import ROWS_AT_ONCE, thread_pools
from classifiers.search.selection import Progress
from classifiers.splits import group_numbers
from classifiers.tables import Kinds, as_matrix, as_table, columns_of, named_features


@dataclass(frozen=True)
class CrossPromptSelection:
    scorer: CrossPromptScorer
    """Fitted on all prompts."""
    left_out: dict[Any, PromptScorer]
    """For each prompt, the scorer that never saw its grades, with that prompt's batch and scale."""
    grades: Floats
    values: Floats
    """What those scorers gave, each on its prompt's scale."""
    qwk: float
    qwk_interval: tuple[float, float]
    """The mean over the prompts, and its 95% t interval over the prompts."""
    by_prompt: pd.DataFrame
    """`prompt`, `essays`, `qwk`, and `length_qwk` if there is a length; each with `_low` and `_high`."""
    comparison: list[dict[str, Any]]
    """`classifier`, `qwk` and `qwk_interval` for the scorer, and for `length` put on the same footing."""


def select_cross_prompt(
    table: pd.DataFrame,
    values: ArrayLike,
    prompts: ArrayLike,
    scales: Mapping[Any, Scale],
    *,
    kinds: Kinds | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress | None = None,
) -> CrossPromptSelection:
    """Train a scorer for prompts that it hasn't seen, from the table's named features and encoder vectors.

    Parameters
    ----------
    table : DataFrame
    values : array-like of shape (essays,)
        The human grades, each as a value on its prompt's scale.
    prompts : array-like of shape (essays,)
    scales : mapping of prompt to Scale
        Whole scales, also where no essay has the lowest or highest level.
    kinds, groups, seed, jobs, progress
        As for `select`. The groups serve the prompts' intervals.

    Returns
    -------
    CrossPromptSelection
        Its ``scorer.for_prompt(batch, scale)`` grades a new prompt's essays.

    Raises
    ------
    DataError
        Unless there are two prompts, each with a scale, ten essays and two different grades.

    Examples
    --------
    >>> table = pd.DataFrame({"words": [*range(100, 300, 10), *range(400, 800, 20)]})
    >>> grades, scales = [0] * 10 + [1] * 10 + [1] * 10 + [2] * 10, {"a": Scale.of("01"), "b": Scale.of("12")}
    >>> select_cross_prompt(table, grades, ["a"] * 20 + ["b"] * 20, scales).qwk > 0.8
    True
    """
    table, human, prompts = as_table(table, kinds), np.asarray(values, dtype=float), np.asarray(prompts)
    table = table[list(columns_of(table, *family(CrossPromptScorer.name).reads))]
    check_lengths(len(table), grades=human, prompts=prompts, groups=groups)
    rows_of = _checked_prompts(human, prompts, scales)
    everyone, fitted = np.ones(len(human), dtype=bool), []
    jobs = min(effective_n_jobs(jobs), max(1, ROWS_AT_ONCE // len(human)))
    with thread_pools().limit(limits=1):
        for scorer in Parallel(jobs, prefer="threads", return_as="generator")(
            delayed(_fitted)(table, human, prompts, scales, seed, rows)
            for rows in [*(~own for own in rows_of.values()), everyone]
        ):
            fitted.append(scorer)
            if progress:
                progress(len(fitted), len(rows_of) + 1)

    length, (grades, estimates) = length_column(named_features(table)), np.empty((2, len(human)))
    left_out, figures = {}, []
    for (prompt, rows), scorer in zip(rows_of.items(), fitted, strict=False):
        left_out[prompt] = scorer.for_prompt(table[rows], scales[prompt])
        grades[rows], estimates[rows] = left_out[prompt].decide(table[rows])
        compared = {"qwk": grades[rows]}
        if length:
            lengths, (mean, spread, _) = as_matrix(table[[length]][rows]), scorer.norms.on(scales[prompt])
            scores = normal_scores(lengths, offset=VAN_DER_WAERDEN)[:, 0]
            compared["length_qwk"] = scales[prompt].nearest(mean + spread * scores / (scores.std() or 1))
        own_groups = None if groups is None else group_numbers(np.asarray(groups)[rows], rows.sum())
        figures.append({"prompt": prompt, "essays": int(rows.sum())})
        for name, given in compared.items():
            point, (low, high) = corrected_qwk(human[rows], given[None], own_groups, seed)
            figures[-1] |= {name: point, f"{name}_low": low, f"{name}_high": high}
    by_prompt = pd.DataFrame(figures)
    comparison = [
        {"classifier": name, **_mean_over_prompts(by_prompt[column])}
        for name, column in {CrossPromptScorer.name: "qwk", BASELINE: "length_qwk"}.items()
        if column in by_prompt
    ]
    headline = comparison[0]["qwk"], comparison[0]["qwk_interval"]
    return CrossPromptSelection(fitted[-1], left_out, grades, estimates, *headline, by_prompt, comparison)


def _fitted(
    table: pd.DataFrame,
    human: Floats,
    prompts: NDArray[Any],
    scales: Mapping[Any, Scale],
    seed: int,
    rows: NDArray[np.bool_],
) -> CrossPromptScorer:
    return CrossPromptScorer.fit(table[rows], human[rows], prompts[rows], scales, seed)


def _checked_prompts(
    human: Floats, prompts: NDArray[Any], scales: Mapping[Any, Scale]
) -> dict[Any, NDArray[np.bool_]]:
    if pd.isna(prompts).any():
        raise DataError("Some essays have no prompt. Give them one, or leave them out.")
    rows_of = {prompt: prompts == prompt for prompt in np.unique(prompts).tolist()}
    if len(rows_of) < 2:
        raise DataError("Training for new prompts needs graded essays on at least two prompts.")
    for prompt, rows in rows_of.items():
        if prompt not in scales:
            raise DataError(f"The prompt {prompt} has no scale.")
        if rows.sum() < MIN_BATCH or np.ptp(checked_values(human[rows], scales[prompt])) == 0:
            raise DataError(
                f"Training for new prompts needs {MIN_BATCH} essays and two different grades on each "
                f"prompt, but {prompt} has {rows.sum()} and {len(set(human[rows]))}. Leave that prompt out."
            )
    return rows_of


def _mean_over_prompts(kappas: pd.Series) -> dict[str, Any]:
    mean, margin = (
        float(kappas.mean()),
        float(stdtrit(len(kappas) - 1, 0.975) * kappas.std() / len(kappas) ** 0.5),
    )
    return {"qwk": mean, "qwk_interval": (max(mean - margin, -1.0), min(mean + margin, 1.0))}
