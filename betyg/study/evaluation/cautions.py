"""What makes a comparison say less than it seems to: training essays, other targets, and idle options."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from betyg.data import labels, numbers
from betyg.data.table import Table
from betyg.study.evaluation.columns import ComparedColumns, Comparison, SourceColumn
from betyg.wording.formatting import listing
from betyg.wording.messages import Message
from classifiers.agreement.sums import Ints

TRAINING_FLAG = "training_essay"


def from_betyg_score(table: Table) -> bool:
    return {"grade", "value", "confidence", "flags"} <= set(table.columns)


def training_essays(request: Comparison, sources: ComparedColumns, rows: Ints, notes: list[str]) -> list[int]:
    """For each system, how many of these rows it graded after it had been trained on them.

    `betyg score` flags them. A model from before it could is suspected if a run at hand has their ids.
    """
    tables = filter(None, [request.scores, request.against, *request.join])
    run_ids = {id for table, result in tables if result and "fold" in table.cells for id in table.cells["id"]}
    counts = []
    for system in sources.systems:
        name, is_flagged = system.table.name, np.zeros(len(sources.ids), dtype=bool)
        if "flags" in system.table.cells:
            is_flagged |= system.table.cells["flags"].astype("str").str.contains(TRAINING_FLAG).to_numpy()
        swapped = sources.out_of_fold if system is sources.systems[0] else np.zeros_like(is_flagged)
        counts.append(flagged := int((is_flagged & ~swapped)[rows].sum()))
        known = sum(sources.ids[row] in run_ids for row in rows[~swapped[rows]])
        if flagged:
            remedy = Message("comparing.leave_them_out" if request.run else "comparing.give_run")
            notes.append(
                Message("comparing.trained_on", name=name, count=flagged, total=len(rows), remedy=remedy)
            )
        elif known and from_betyg_score(system.table):
            notes.append(Message("comparing.maybe_trained_on", name=name, count=known, total=len(rows)))
    return counts


def other_targets(request: Comparison, sources: ComparedColumns, notes: list[str]) -> bool:
    """Whether the second system is a run that was trained on other grades than those it is judged by."""
    if not (request.against and (second := request.against.result)):
        return False
    ours, theirs = sources.humans[0].cells, sources.systems[1].table.cells["human"]
    both = ~numbers.is_missing(ours) & ~numbers.is_missing(theirs)
    if differing := int((_comparable(ours) != _comparable(theirs))[both].sum()):
        target = f" ({listing(second.targets)})" if second.targets else ""
        notes.append(Message("comparing.other_target", target=target, count=differing, total=both.sum()))
    return bool(differing)


def _comparable(grades: pd.Series) -> np.ndarray:
    """`3,0` is `3`, and `vg` is `VG`."""
    values = numbers.parse(grades)
    return np.where(np.isnan(values), [labels.key(grade) for grade in grades], np.char.mod("%g", values))


def idle_options(request: Comparison, sources: ComparedColumns, has_min_group: bool) -> Iterator[Message]:
    """A warning for each option that changes nothing, or less than it seems to."""
    (human, *raters), (system, *others) = sources.humans, sources.systems
    pairs = [("human", human, "system", system), *(("human", human, "human2", rater) for rater in raters)]
    for option, first, other, second in (*pairs, *(("system", system, "system2", own) for own in others)):
        if _same(first, second):
            yield Message("comparing.same_column", option=option, other=other, column=first.name)
    if has_min_group and not sources.by:
        yield Message("comparing.idle_min_group")
    used = [*sources.humans, *sources.systems, *sources.by, *filter(None, [sources.prompt, sources.group])]
    unused = (table for table in sources.tables[1:] if not any(column.table is table for column in used))
    yield from (Message("comparing.idle_join", name=table.name) for table in unused)
    empty = (rater for rater in raters if numbers.is_missing(rater.cells).all())
    yield from (Message("comparing.idle_rater", column=rater.name) for rater in empty)
    if len(raters) > 1:
        yield Message("comparing.further_raters", column=raters[0].name)
    for column in sources.by:
        if _groups(column) < 2:
            yield Message("comparing.idle_one_group", column=column.name)
        elif sources.prompt and _same(column, sources.prompt):
            yield Message("comparing.idle_by_prompt", column=column.name)
    if request.prompt and sources.prompt and _groups(sources.prompt) == 1:
        yield Message("comparing.idle_prompt")
    if request.run and not sources.out_of_fold.any():
        yield Message("comparing.idle_run")


def _same(first: SourceColumn, other: SourceColumn) -> bool:
    return first.table is other.table and first.name == other.name


def _groups(column: SourceColumn) -> int:
    return len({labels.key(name) for name in set(column.cells)} - {""})
