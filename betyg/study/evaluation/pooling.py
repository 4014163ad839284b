"""Figures that are pooled over prompts. A scorer earns QWK there just by knowing each one's usual grade."""

from dataclasses import dataclass

import numpy as np

from betyg.data import headers
from betyg.study.evaluation.columns import ComparedColumns, SourceColumn
from betyg.study.evaluation.groups import Grouping, grouping
from betyg.study.evaluation.ratings import Ratings
from betyg.study.training.related import MAX_NAME, MAX_PROMPTS, PROMPT_NAMES
from betyg.wording.messages import Message
from classifiers.agreement.kappa import qwk
from classifiers.agreement.pooling import (
    LEAST_PROMPT_SHARE,
    POOLING_GAIN,
    SCALE_SHARE,
    explained_share,
    on_different_scales,
    separate_ranges,
)


@dataclass(frozen=True)
class Pooling:
    prompts: Grouping | None = None
    """Prompts that weren't named, but that the figures must be judged within."""
    suspicion: Message | None = None
    """A sign of different scales, such as “the groups by school seem to have different scales”."""

    def warning(self, code: str, **values: object) -> Message:
        assert self.suspicion
        remedy = Message(f"{self.suspicion.code}_remedy", **self.suspicion.values)
        return Message(code, suspicion=self.suspicion, remedy=remedy, **values)


def notice_pooling(sources: ComparedColumns, ratings: Ratings, groupings: list[Grouping]) -> Pooling:
    """For ratings that were taken as one prompt's."""
    human, system = ratings.humans[0], ratings.systems[0]
    for prompts in _unused_prompts(sources):
        _, rows, bins = prompts.among(ratings.rows)
        if sources.result and prompts.name == "prompt" and bins.size > 1:
            return Pooling(prompts)  # The run knew of them.
        if (share := explained_share(human[rows], bins)) < LEAST_PROMPT_SHARE:
            continue
        each = [qwk(human[rows][bins.of == at], system[rows][bins.of == at]) for at in range(bins.size)]
        if share >= SCALE_SHARE or qwk(human, system) - np.nanmean(each) > POOLING_GAIN:
            return Pooling(prompts, Message("comparing.prompts_differ", column=prompts.name))
    for by in groupings:
        _, rows, bins = by.among(ratings.rows)
        if bins.size > 1 and on_different_scales(human[rows], bins):
            return Pooling(None, Message("comparing.groups_like_prompts", column=by.name))
    if ranges := separate_ranges(human):
        ends = zip(("lowest", "low", "high", "highest"), ratings.scale.decode(np.ravel(ranges)), strict=True)
        return Pooling(None, Message("comparing.separate_ranges", **dict(ends)))
    return Pooling()


def _unused_prompts(sources: ComparedColumns) -> list[Grouping]:
    found = []
    for table in sources.tables:
        for name in headers.named(table.columns, PROMPT_NAMES):
            names = table.cells[name].astype("str").str.strip()
            if 1 < names.nunique() <= MAX_PROMPTS and names.str.len().max() <= MAX_NAME:
                found.append(grouping(SourceColumn(table, name)))
    return found
