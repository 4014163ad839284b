"""Which essays belong together: those on one prompt, and those that must stay on one side of every split."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.data.table import LONG_CELL, Table
from betyg.study.training.near_copies import near_copy_groups

PROMPT_NAMES = (
    "prompt", "prompt_id", "prompt_name", "essay_set", "set", "task", "task_id", "assignment", "topic",
    "question", "item", "uppgift", "skrivuppgift", "ämne", "prov", "delprov",
)  # fmt: skip
"""What a column of prompts is called, in order of preference."""
MAX_PROMPTS, MAX_NAME = 200, 200
"""A name with more characters may be an essay, which no report may hold."""
WRITER_NAME = re.compile(
    "(writer|author|student|pupil|learner|candidate|examinee|testtaker|participant|respondent|person|user|"
    "elev|skribent|författare|deltagare|provdeltagare)(id|nr|no|number|nummer|name|namn|code|kod|email)?"
    "|name|namn|fullname|email|epost"
)
FEWEST_WRITERS, LARGEST_WRITER_SHARE = 5, 1 / 3
"""A column with fewer values, or a commoner one, sorts the writers into kinds and names none."""
FEWEST_TELLING_GROUPS, LEAST_AGREEING_SHARE = 5, 0.9


class RelatedEssays(NamedTuple):
    groups: list[list[str]]
    """Ids. An essay may be in several groups."""
    writer_columns: list[str]


def related_essays(given: EssayInput, other_roles: Iterable[str] = ()) -> RelatedEssays:
    """A feature table has no texts to compare, so its record says what was found in them."""
    source, unwanted = given.source, set(other_roles)
    writers, drafts = list(writer_columns(source.table)), []
    if isinstance(source, Essays):
        drafts = near_copy_groups([_forms(text) for text in source.texts] if source.tagged else source.texts)
        writers += _following(source.table, drafts)
    writers = [name for name in dict.fromkeys(writers) if name not in unwanted]
    by_writer = [group for name in writers for group in groups_by(source.table, name)]
    ids = [[source.ids[position] for position in group] for group in (*drafts, *by_writer)]
    return RelatedEssays(given.copies + ids, writers)


def groups_by(table: Table, column: str) -> list[list[int]]:
    """The positions of the rows that share a value. An empty cell is shared with none."""
    labels = pd.Series(table.labels(column))
    shared = labels[labels.duplicated(keep=False) & (labels != "")]
    return [positions.tolist() for positions in shared.groupby(shared).groups.values()]


def writer_columns(table: Table) -> Iterator[str]:
    """Those that have a writer's name, and look like it."""
    for name in table.columns:
        if WRITER_NAME.fullmatch(headers.key(name)) and _has_small_groups(table.labels(name)):
            yield name


def _has_small_groups(labels: Sequence[str]) -> bool:
    sizes = pd.Series([label for label in labels if label], dtype=object).value_counts()
    return len(sizes) >= FEWEST_WRITERS and 1 < sizes.max() <= LARGEST_WRITER_SHARE * len(labels)


def _following(table: Table, drafts: list[list[int]]) -> Iterator[str]:
    """Columns of any name in which the drafts of a text share a value that few other essays have."""
    if len(drafts) < FEWEST_TELLING_GROUPS:
        return
    for name in table.columns:
        if table.cells[name].str.len().max() > LONG_CELL or not _has_small_groups(
            labels := table.labels(name)
        ):
            continue
        values = np.array(labels, dtype=object)
        agreed = [values[group[0]] for group in drafts if len(set(values[group])) == 1 and values[group[0]]]
        is_fine = pd.Series(labels).isin(agreed).sum() <= 2 * sum(map(len, drafts))
        if (
            len(agreed) >= LEAST_AGREEING_SHARE * len(drafts)
            and 2 * len(set(agreed)) > len(agreed)
            and is_fine
        ):
            yield name


def _forms(tagged: str) -> str:
    """The words of a CoNLL text. Its tags and lemmas would make any two texts alike."""
    rows = (line.split("\t") for line in tagged.splitlines() if "\t" in line)
    return " ".join(row[1] if row[0].isdigit() else row[0] for row in rows)
