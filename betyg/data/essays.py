"""A batch of essays, from texts or from a table's columns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import pandas as pd

from betyg.data import forms, garbling, headers
from betyg.data.feature_table import is_numeric
from betyg.data.joining import join
from betyg.data.screening import screen, screen_tagged
from betyg.data.table import LONG_CELL, Table
from betyg.options import ReadOptions
from betyg.school.draft import Problem
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed

if TYPE_CHECKING:
    from featurizer.annotation.document import Document
    from featurizer.pack import Pack


@dataclass(frozen=True, eq=False)
class Essays:
    name: str
    ids: list[str]
    texts: list[str]
    problems: dict[int, Problem]
    """By position, for the essays that can't be scored. Their texts are empty."""
    tagged: bool
    """Whether the texts are CoNLL."""
    table: Table
    """The columns beside the id and the text, a row an essay, with the grade list joined."""
    warnings: list[str]
    doubts: dict[int, list[Problem]] = field(default_factory=dict)
    """By position, for the essays whose text may not be the one that the teacher sees."""

    def inputs(self, pack: "Pack") -> list["str | Document"]:
        """What the featurizer takes: each essay's text, or its annotation if it came tagged."""
        if not self.tagged:
            return list(self.texts)
        from featurizer.annotation.conll import read_tagged
        from featurizer.errors import FeaturizerError

        inputs: list[str | Document] = []
        for id, text in zip(self.ids, self.texts, strict=True):
            try:
                inputs.append(read_tagged(text, pack)[0][1] if text else "")
            except FeaturizerError as error:
                raise UserError(f"{self.name}, essay {id}: {error}") from error
        return inputs


def essays_of(ids: list[str], texts: list[str], name: str = "The input") -> Essays:
    """Essays that are in memory already."""
    if not all(isinstance(text, str) for text in texts):
        raise UserError(f"{name} must be texts. Give a missing essay as ''.")
    refuse_duplicates(ids, range(1, len(ids) + 1), name, "")
    table = Table(name, pd.DataFrame(index=range(1, len(ids) + 1)))
    return screened(Essays(name, ids, texts, {}, False, table, []))


def essays_in_table(table: Table, reading: ReadOptions, grade_list: Table | None = None) -> Essays:
    notes = list(table.warnings)
    column = _text_column(table, reading, notes)
    answer_ids: list[str] = []
    if not reading.id_column and (form := forms.form_of(table)) and forms.tells_pupils(table, form):
        ids, table = forms.by_pupil(table, form, column, notes)
        rest = table.without(column)
        answer_ids = [id for name in headers.named(rest.columns, ["id"])[:1] for id in rest.cells[name]]
    else:
        ids, rest = take_ids(table.without(column), reading, notes)
    if grade_list is not None:
        rest = join(ids, rest, grade_list, reading, notes, answer_ids)
    return screened(Essays(table.name, ids, table.cells[column].tolist(), {}, False, rest, notes))


def _is_prose(cells: pd.Series) -> bool:
    return any(len(cell.split(None, 1)) > 1 for cell in cells)


def holds_essays(table: Table) -> bool:
    """Whether a column has the name and the look of essays, or is too long to be anything else."""
    named = headers.named(table.columns, headers.TEXT)
    if any(_is_prose(table.cells[name]) for name in named):
        return True
    if forms.form_of(table) and forms.longest_column(table, []):
        return True
    rest = [name for name in table.columns if headers.key(name) not in headers.KNOWN]
    if named and not any(is_numeric(table.cells[name]) for name in rest):
        return True
    return any(table.cells[name].str.len().median() > LONG_CELL for name in rest)


def _text_column(table: Table, reading: ReadOptions, notes: list[str]) -> str:
    if reading.text_column:
        return table.column(reading.text_column, "--text-column")
    named = headers.named(table.columns, headers.TEXT)
    found = [name for name in named if _is_prose(table.cells[name])] or named[:1]
    if not found and forms.form_of(table) and (longest := forms.longest_column(table, notes)):
        return longest
    if len(found) != 1:
        raise UserError(
            f"{table.name} has {'more than one' if found else 'no'} column named text, essay or uppsats. "
            f"Name the one with the essays with --text-column (one of: {table.listed_columns})."
        )
    return found[0]


def _id_column(table: Table, reading: ReadOptions) -> str | None:
    if reading.id_column:
        return table.column(reading.id_column, "--id-column")
    index = [name for name in table.cells.columns[:1] if headers.is_unnamed(name)]
    spare = [
        name for name in headers.named(table.columns, headers.TEXT) + index if table.cells[name].is_unique
    ]
    return next(iter(headers.named(table.columns, headers.ID) + spare), None)


def take_ids(table: Table, reading: ReadOptions, notes: list[str]) -> tuple[list[str], Table]:
    """The ids as written, and the table without their column."""
    column = _id_column(table, reading)
    if column is None:
        notes.append(f"{table.name} has no id column, so the rows are numbered from 1. See --id-column.")
        return [str(number) for number in range(1, len(table.cells) + 1)], replace(table, numbered=True)
    ids = [cell.strip() for cell in table.cells[column].tolist()]
    if "" in ids:
        raise UserError(
            f"{table.place(ids.index(''), column)}: the id is empty. Fill it in, or remove the row."
        )
    refuse_duplicates(ids, table.cells.index, f"{table.name}, column {column},", "rows ")
    return ids, table.without(column)


def refuse_duplicates(ids: list[str], places: Iterable[object], name: str, unit: str) -> None:
    if len(set(ids)) == len(ids):
        return
    by_id = defaultdict(list)
    for id, place in zip(ids, places, strict=True):
        by_id[id].append(place)
    twice = [f"{id[:60]!r} ({unit}{listed(at, 3)})" for id, at in by_id.items() if len(at) > 1]
    more = f" and {len(twice) - 5:,} more" if len(twice) > 5 else ""
    remedy = ", or name another column with --id-column" if unit else ""
    raise UserError(
        f"{name} has duplicate ids: {', '.join(twice[:5])}{more}. Give each essay its own{remedy}."
    )


def screened(essays: Essays) -> Essays:
    check = screen_tagged if essays.tagged else screen
    problems = {
        position: problem
        for position, text in enumerate(essays.texts)
        if (problem := essays.problems.get(position) or check(text))
    }
    texts = ["" if position in problems else text for position, text in enumerate(essays.texts)]
    essays = replace(essays, texts=texts, problems=problems)
    return replace(essays, warnings=[*essays.warnings, *_problem_warnings(essays)])


def _problem_warnings(essays: Essays) -> Iterator[str]:
    if lost := [id for id, text in zip(essays.ids, essays.texts, strict=True) if garbling.is_marred(text)]:
        yield f"{essays.name}: some characters are garbled (\ufffd or â€) in {listed(lost)}."
    for position, doubts in essays.doubts.items():
        yield from (f"{essays.ids[position]} ({doubt.flag}): {doubt.reason}" for doubt in doubts)
    by_reason = defaultdict(list)
    for position, problem in essays.problems.items():
        by_reason[problem.flag if problem.flag == "garbled" else problem.reason].append(position)
    for positions in by_reason.values():
        problem = essays.problems[positions[0]]
        message = f"{listed([essays.ids[at] for at in positions], 20)} ({problem.flag}): {problem.reason}"
        if problem.flag == "garbled" and 2 * len(positions) > len(essays.ids):
            raise UserError(f"{essays.name}: {message}")
        yield message
