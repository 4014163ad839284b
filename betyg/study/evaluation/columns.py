"""The columns that are compared: found in their tables, and joined by id."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from betyg.data import headers
from betyg.data.essay_finder import EssayFinder
from betyg.data.table import Table
from betyg.study.training.dataset import EXPECTED, SPLIT_GROUP
from betyg.study.training.related import MAX_NAME, writer_columns
from betyg.study.training.result import PromptResult, RunResult, TraitResult
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.agreement.sums import Ints


class ScoreTable(NamedTuple):
    table: Table
    result: RunResult | None = None
    """The run's, if these are its predictions."""


@dataclass(frozen=True)
class Comparison:
    """Which grades to compare. The fields are the commands' options, with tables in place of paths."""

    scores: ScoreTable
    human: str | None = None
    system: str | None = None
    human2: tuple[str, ...] = ()
    system2: str | None = None
    against: ScoreTable | None = None
    join: tuple[ScoreTable, ...] = ()
    run: ScoreTable | None = None
    by: tuple[str, ...] = ()
    prompt: str | None = None
    scale: str | None = None
    id_column: str | None = None
    group: str | None = None


class SourceColumn(NamedTuple):
    table: Table
    name: str

    @property
    def cells(self) -> pd.Series:
        return self.table.cells[self.name]

    def at(self, rows: Ints) -> "SourceColumn":
        return SourceColumn(replace(self.table, cells=self.table.cells.iloc[rows]), self.name)

    def names(self) -> list[str]:
        """The cells as ids or as names of groups."""
        cells = self.cells.astype("str").str.strip()
        if (long := cells.str.len().to_numpy() > MAX_NAME).any():
            raise UserError(
                "comparing.long_name", place=self.table.place(int(long.argmax()), self.name), most=MAX_NAME
            )
        return list(cells.tolist())


@dataclass(frozen=True)
class ComparedColumns:
    """Every column has a row for each row of the first table."""

    ids: list[str]
    humans: list[SourceColumn]
    systems: list[SourceColumn]
    by: list[SourceColumn]
    prompt: SourceColumn | None
    tables: list[Table]
    """The first, and those that were joined to it."""
    out_of_fold: NDArray[np.bool_]
    """The rows whose scores the run has replaced."""
    result: RunResult | None
    """The run's, if the first table and the human grades are its own."""
    warnings: list[str]
    group: SourceColumn | None
    """Essays with the same value here aren't independent."""
    expected: SourceColumn | None
    """Where the system is ours: its unstretched estimates."""

    @property
    def trait(self) -> str | None:
        """The run's trait that the human grades are for, if any."""
        traits = (self.result and self.result.traits) or ()
        return next((name for name in traits if self.humans[0].name == f"{name}_human"), None)

    @property
    def digest(self) -> str:
        """Of the cells that are used, as they were typed."""
        columns = (*self.humans, *self.systems, *self.by, *filter(None, [self.prompt]))
        text = "\n".join("\t".join(column.cells.tolist()) for column in columns)
        return f"SHA-256 {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def stored_figures(
    run: RunResult, prompt: str | None, trait: str | None
) -> PromptResult | TraitResult | None:
    """Those of the scorer that graded this prompt's essays."""
    figures = run.by_prompt.get(prompt, run)
    return figures if trait is None else (figures.traits or {}).get(trait)


def gather(request: Comparison, run_system: str = "grade") -> ComparedColumns:
    """`run_system` is the column that a run is judged by, unless the request names another."""
    main, result = request.scores
    notes = [*main.warnings, *(result.warnings if result else ())]
    ids = _ids(main, request, needed=bool(request.join or request.against or request.run), notes=notes)

    # Scores and a grade list both have `grade`: the system's is in the first table, the human's joined.
    extra = [_aligned(table, ids, main.name, request, notes) for table, _ in request.join]
    for_people, for_systems = [*extra, main], [main, *extra]
    if not result and not (request.human and request.system):
        raise UserError("comparing.give_columns", name=main.name, columns=main.columns)
    human = _find(for_people, request.human, "human") if request.human else _find([main], "human", "human")
    systems = [_find(for_systems, request.system or run_system, "system")]
    expected, trained = _expected(systems[0], bool(result)), np.zeros(len(ids), dtype=bool)
    if request.run and result:
        raise UserError("comparing.run_twice", name=main.name)
    if request.run:
        if headers.fold(systems[0].name) not in ("grade", "value", EXPECTED):
            raise UserError("comparing.run_with_other_column", column=systems[0].name)
        run, positions = request.run.table, _positions(request.run.table, ids, request)[0]
        if (trained := positions >= 0).any():
            notes.append(Message("comparing.out_of_fold", count=trained.sum(), total=len(ids), run=run.name))
            systems[0] = _out_of_fold(systems[0], run, positions)
            expected = _out_of_fold(expected, run, positions) if expected and EXPECTED in run.cells else None
    if request.against:
        other = _aligned(request.against.table, ids, main.name, request, notes)
        systems.append(_find([other], request.system2 or systems[0].name, "system2"))
    elif request.system2:
        systems.append(_find(for_people, request.system2, "system2"))
    by = [_find(for_people, name, "by") for name in request.by]
    prompt = _find(for_systems, request.prompt, "prompt") if request.prompt else None
    prompt = prompt or (SourceColumn(main, "prompt") if result and result.prompts else None)
    return ComparedColumns(
        ids=ids,
        humans=[human, *(_find(for_people, name, "human2") for name in request.human2)],
        systems=systems,
        by=list({column.name: column for column in by}.values()),
        prompt=prompt,
        tables=for_systems,
        out_of_fold=trained,
        result=result if human.table is main else None,
        warnings=notes,
        group=_find(for_people, request.group, "group") if request.group else _group(for_people, by, notes),
        expected=expected if len(systems) == 1 else None,
    )


def _expected(system: SourceColumn, is_run: bool) -> SourceColumn | None:
    """Beside a `value` of ours, or a run's `grade`."""
    for ending in ("value", "grade")[: 1 + is_run]:
        name = system.name.removesuffix(ending) + EXPECTED
        if system.name.endswith(ending) and name in system.table.cells:
            return SourceColumn(system.table, name)
    return None


def _group(tables: list[Table], by: list[SourceColumn], notes: list[str]) -> SourceColumn | None:
    """The groups of a run's splits, or else a column that tells the writer."""
    for table in tables:
        if SPLIT_GROUP in table.cells:
            return SourceColumn(table, SPLIT_GROUP)
    for table in tables:
        for name in writer_columns(table):
            if name not in (column.name for column in by):
                notes.append(Message("comparing.writer_column", column=name))
                return SourceColumn(table, name)
    return None


def _find(tables: list[Table], wanted: str, option: str) -> SourceColumn:
    for table in tables:
        if wanted in table.cells or headers.named(table.cells.columns, [wanted]) or len(tables) == 1:
            return SourceColumn(table, table.column(wanted, option))
    known = "; ".join(
        Message("comparing.table_has", name=table.name, columns=table.columns) for table in tables
    )
    raise UserError("comparing.no_table_has", column=wanted, option=option, known=known)


def _id_column(table: Table, request: Comparison) -> SourceColumn | None:
    names = headers.named(table.cells.columns, [*filter(None, [request.id_column]), *headers.ID])
    return SourceColumn(table, names[0]) if names else None


def _ids(table: Table, request: Comparison, needed: bool, notes: list[str]) -> list[str]:
    if request.id_column and not needed:
        table.column(request.id_column, "id_column")
    if (column := _id_column(table, request)) is None:
        if needed:
            raise UserError("comparing.no_id", name=table.name, columns=table.columns)
        return [f"row {row}" for row in table.cells.index]
    ids = pd.Series(column.names(), dtype=object)
    if twice := list(ids[ids.duplicated() & (ids != "")].unique()):
        about = {"name": table.name, "column": column.name, "ids": twice}
        if needed:
            raise UserError("comparing.ids_twice", **about)
        notes.append(Message("comparing.ids_twice_counted", **about))
    return [id or f"row {row}" for id, row in zip(ids, table.cells.index, strict=True)]


def _positions(other: Table, ids: list[str], request: Comparison) -> tuple[Ints, list[str]]:
    """The other table's position for each id, or -1, and its ids that are no essay's."""
    names = _ids(other, request, needed=True, notes=[])
    positions = pd.Index(names, dtype=object).get_indexer(pd.Index(ids, dtype=object))
    strays = np.setdiff1d(np.arange(len(names)), positions)
    if len(strays) and (positions < 0).any():
        # A grade list may name `anna.docx` as `Anna`.
        lacking = np.flatnonzero(positions < 0)
        find = EssayFinder([ids[at] for at in lacking])
        for stray in strays:
            if len(found := find(names[stray])) == 1 and positions[lacking[found[0]]] < 0:
                positions[lacking[found[0]]] = stray
    return positions, [names[at] for at in np.setdiff1d(strays, positions)]


def _aligned(other: Table, ids: list[str], first: str, request: Comparison, notes: list[str]) -> Table:
    positions, strays = _positions(other, ids, request)
    if (positions < 0).all():
        raise UserError(
            "comparing.no_id_shared", other=other.name, strays=strays[:3], first=first, ids=ids[:3]
        )
    notes.extend(other.warnings)
    if lacking := [ids[at] for at in np.flatnonzero(positions < 0)]:
        notes.append(Message("comparing.no_row", name=other.name, count=len(lacking), ids=lacking))
    if strays:
        notes.append(
            Message("comparing.no_row_of", name=first, count=len(strays), other=other.name, ids=strays)
        )
    cells = other.cells.iloc[positions].copy()
    cells.iloc[np.flatnonzero(positions < 0)] = ""
    return Table(other.name, cells)


def _out_of_fold(scores: SourceColumn, run: Table, positions: Ints) -> SourceColumn:
    """With the run's own for its training essays, which have a position in it."""
    cells = scores.table.cells.copy()
    held_out = run.cells[run.column(headers.fold(scores.name), "system")].to_numpy()[positions]
    cells[scores.name] = np.where(positions >= 0, held_out, scores.cells.to_numpy())
    return SourceColumn(replace(scores.table, cells=cells), scores.name)
