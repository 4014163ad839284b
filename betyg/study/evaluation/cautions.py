"""What makes a comparison say less than it seems to: training essays, other targets, and idle options."""

import numpy as np
import pandas as pd

from betyg.data import labels, numbers
from betyg.data.table import Table
from betyg.study.evaluation.columns import ComparedColumns, Comparison, SourceColumn
from betyg.wording.formatting import count, listing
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
        is_flagged = np.zeros(len(sources.ids), dtype=bool)
        if "flags" in system.table.cells:
            is_flagged |= system.table.cells["flags"].astype("str").str.contains(TRAINING_FLAG).to_numpy()
        swapped = sources.out_of_fold if system is sources.systems[0] else np.zeros_like(is_flagged)
        counts.append(flagged := int((is_flagged & ~swapped)[rows].sum()))
        known = sum(sources.ids[row] in run_ids for row in rows[~swapped[rows]])
        if flagged:
            remedy = "Leave them out" if request.run else "Give --run RUN for their out-of-fold scores"
            notes.append(
                f"{system.table.name}: the model was trained on {flagged:,} of these {count(len(rows))}, and "
                f"agrees far better with their grades than it will with new ones. {remedy}."
            )
        elif known and from_betyg_score(system.table):
            notes.append(
                f"{system.table.name}: {known:,} of {count(len(rows))} have the id of one of the run's "
                "training essays. If that run's model gave these scores, they are far too good. Use the "
                "run's own."
            )
    return counts


def other_targets(request: Comparison, sources: ComparedColumns, notes: list[str]) -> bool:
    """Whether the second system is a run that was trained on other grades than those it is judged by."""
    if not (request.against and (second := request.against.result)):
        return False
    ours, theirs = sources.humans[0].cells, sources.systems[1].table.cells["human"]
    both = ~numbers.is_missing(ours) & ~numbers.is_missing(theirs)
    if differing := int((_comparable(ours) != _comparable(theirs))[both].sum()):
        target = f" ({listing(second.targets)})" if second.targets else ""
        notes.append(
            f"The second system was trained on a different target{target}: its human grades differ from "
            f"those used here for {differing:,} of {count(int(both.sum()))}. The comparison favours the "
            "first."
        )
    return bool(differing)


def _comparable(grades: pd.Series) -> np.ndarray:
    """`3,0` is `3`, and `vg` is `VG`."""
    values = numbers.parse(grades)
    return np.where(np.isnan(values), [labels.key(grade) for grade in grades], np.char.mod("%g", values))


def idle_options(request: Comparison, sources: ComparedColumns, has_min_group: bool) -> list[str]:
    """A warning for each option that changes nothing."""
    human, *raters = sources.humans
    used = [*sources.humans, *sources.systems, *sources.by, *filter(None, [sources.prompt])]
    idle = {"--min-group": "no --by is given"} if has_min_group and not sources.by else {}
    for table in sources.tables[1:]:
        if not any(column.table is table for column in used):
            idle[f"--join {table.name}"] = "none of its columns is named by an option"
    for rater in raters:
        if numbers.is_missing(rater.cells).all():
            idle[f"--human2 {rater.name}"] = "the column is empty"
    for column in sources.by:
        if _groups(column) < 2:
            idle[f"--by {column.name}"] = "the column has fewer than two groups"
        elif sources.prompt and _same(column, sources.prompt):
            idle[f"--by {column.name}"] = "each prompt is already taken by itself"
    if request.prompt and sources.prompt and _groups(sources.prompt) == 1:
        idle["--prompt"] = "all essays have the same one"
    if request.run and not sources.out_of_fold.any():
        idle["--run"] = "no essay has the id of one that its model was trained on"
    pairs = [("--human", human, "--system", sources.systems[0])]
    pairs += [("--human", human, "--human2", rater) for rater in raters]
    pairs += [("--system", sources.systems[0], "--system2", second) for second in sources.systems[1:]]
    return [
        *(f"{one} and {other} are the same column, {a.name}." for one, a, other, b in pairs if _same(a, b)),
        *(f"{option} has no effect: {reason}." for option, reason in idle.items()),
    ]


def _same(one: SourceColumn, other: SourceColumn) -> bool:
    return one.table is other.table and one.name == other.name


def _groups(column: SourceColumn) -> int:
    return len({labels.key(name) for name in set(column.cells)} - {""})
