"""One scorer for several prompts earns QWK just by knowing each one's usual grade. This notices that."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from betyg.data import headers, numbers
from betyg.notices import warn
from betyg.study.training.dataset import Dataset
from betyg.study.training.related import MAX_NAME, MAX_PROMPTS, PROMPT_NAMES
from betyg.study.training.splitting import PromptSplit
from betyg.wording.messages import Message
from classifiers.agreement.kappa import qwk
from classifiers.agreement.pooling import (
    LEAST_PROMPT_SHARE,
    POOLING_GAIN,
    SCALE_SHARE,
    explained_share,
    separate_ranges,
)
from classifiers.agreement.sums import Bins
from classifiers.search.selection import Selection


def pooled_prompts(dataset: Dataset, chosen: Selection) -> tuple[np.ndarray | None, dict[str, Any]]:
    """Each essay's prompt, named or noticed, and `RunResult`'s figures within the prompts."""
    if dataset.prompts is not None:
        figures = _within(dataset, chosen, dataset.prompts)
        if _flatters(chosen, figures):
            _warn(chosen, figures, Message("training.leave_out_shared"))
        return dataset.prompts, figures
    for column, prompts, share in _unnamed_prompts(dataset):
        figures = _within(dataset, chosen, prompts)
        if share >= SCALE_SHARE or _flatters(chosen, figures):
            _warn(chosen, figures, Message("training.give_prompt", column=column))
            return prompts, figures
    split = dataset.splits[None]
    if ranges := separate_ranges(split.training.values):
        written = " and ".join(" to ".join(split.scale.decode(ends)) for ends in ranges)
        warn(Message("training.separate_ranges", ranges=written))
    return None, {}


def _unnamed_prompts(dataset: Dataset) -> Iterator[tuple[str, np.ndarray, float]]:
    """Columns with a prompt's name, and columns of other words that tell as much as a scale would."""
    table, split = dataset.input.source.table, dataset.splits[None]
    named = headers.named(table.columns, PROMPT_NAMES)
    for column in dict.fromkeys([*named, *table.columns]):
        cells = table.cells[column].iloc[split.training.positions]
        if column in dataset.grades.names or not 1 < cells.nunique() <= MAX_PROMPTS:
            continue
        is_grade = np.isfinite(numbers.parse(cells)).any() or any(map(split.scale.value, cells.unique()))
        if cells.str.len().max() > MAX_NAME or (column not in named and is_grade):
            continue
        prompts = np.array(table.labels(column), dtype=object)
        codes, names = pd.factorize(prompts[split.training.positions])
        share = explained_share(split.training.values, Bins(codes, len(names)))
        if (
            share >= LEAST_PROMPT_SHARE
            if column in named
            else share >= SCALE_SHARE and _spans_grades(split, codes)
        ):
            yield column, prompts, share


def _spans_grades(split: PromptSplit, codes: np.ndarray) -> bool:
    """A prompt has a scale of its own, where a column such as `passed` only sums up the grade."""
    return bool(pd.Series(split.training.values).groupby(codes).nunique().min() > 2)


def _within(dataset: Dataset, chosen: Selection, prompts: np.ndarray) -> dict[str, Any]:
    rows, optimism = dataset.splits[None].training, chosen.qwk_pooled - chosen.qwk
    own = prompts[rows.positions]
    each = {
        name: qwk(rows.values[own == name], chosen.grades[own == name]) - optimism
        for name in sorted(set(own))
    }
    return {"qwk_within_prompts": float(pd.Series(each).mean()), "qwk_by_prompt": each}


def _flatters(chosen: Selection, figures: dict[str, Any]) -> bool:
    return bool(chosen.qwk - figures["qwk_within_prompts"] > POOLING_GAIN)


def _warn(chosen: Selection, figures: dict[str, Any], remedy: Message) -> None:
    warn(
        Message(
            "training.pooled_flatters",
            pooled=f"{chosen.qwk:.3f}",
            within=f"{figures['qwk_within_prompts']:.3f}",
            remedy=remedy,
        )
    )
