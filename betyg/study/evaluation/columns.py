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
from betyg.study.training.result import PromptResult, RunResult, TraitResult
from betyg.wording.errors import UserError
from betyg.wording.formatting import count, listed
from classifiers.agreement.sums import Ints

MAX_NAME = 200
"""The characters of an id or a group's name. A longer one may be an essay, which no report may hold."""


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
                f"{self.table.place(int(long.argmax()), self.name)}: an id or a group's name has at most "
                f"{MAX_NAME} characters. Choose another column."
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
    """The rows whose scores `--run` has replaced."""
    result: RunResult | None
    """The run's, if the first table and the human grades are its own."""
    warnings: list[str]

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
        raise UserError(
            f"Give --human and --system, each one of {main.name}'s columns: {main.listed_columns}."
        )
    human = (
        _find(for_people, request.human, "--human") if request.human else _find([main], "human", "--human")
    )
    systems = [_find(for_systems, request.system or run_system, "--system")]
    trained = np.zeros(len(ids), dtype=bool)
    if request.run and result:
        raise UserError(f"{main.name} already has a run's own scores. Leave out --run.")
    if request.run:
        systems[0], trained = _out_of_fold(systems[0], ids, request.run.table, request, notes)
    if request.against:
        other = _aligned(request.against.table, ids, main.name, request, notes)
        systems.append(_find([other], request.system2 or systems[0].name, "--system2"))
    elif request.system2:
        systems.append(_find(for_people, request.system2, "--system2"))
    by = [_find(for_people, name, "--by") for name in request.by]
    prompt = _find(for_systems, request.prompt, "--prompt") if request.prompt else None
    prompt = prompt or (SourceColumn(main, "prompt") if result and result.prompts else None)
    return ComparedColumns(
        ids=ids,
        humans=[human, *(_find(for_people, name, "--human2") for name in request.human2)],
        systems=systems,
        by=list({column.name: column for column in by}.values()),
        prompt=prompt,
        tables=for_systems,
        out_of_fold=trained,
        result=result if human.table is main else None,
        warnings=notes,
    )


def _find(tables: list[Table], wanted: str, option: str) -> SourceColumn:
    for table in tables:
        if wanted in table.cells or headers.named(table.cells.columns, [wanted]) or len(tables) == 1:
            return SourceColumn(table, table.column(wanted, option))
    known = "; ".join(f"{table.name} has {table.listed_columns}" for table in tables)
    raise UserError(f"No table has the column {wanted!r} that {option} names: {known}.")


def _id_column(table: Table, request: Comparison) -> SourceColumn | None:
    names = headers.named(table.cells.columns, [*filter(None, [request.id_column]), *headers.ID])
    return SourceColumn(table, names[0]) if names else None


def _ids(table: Table, request: Comparison, needed: bool, notes: list[str]) -> list[str]:
    if request.id_column and not needed:
        table.column(request.id_column, "--id-column")
    if (column := _id_column(table, request)) is None:
        if needed:
            raise UserError(
                f"{table.name} has no id to join by. Give --id-column one of: {table.listed_columns}."
            )
        return [f"row {row}" for row in table.cells.index]
    ids = pd.Series(column.names(), dtype=object)
    if twice := list(ids[ids.duplicated() & (ids != "")].unique()):
        message = f"{table.name}, column {column.name}, has duplicate ids: {listed(twice, 5)}."
        if needed:
            raise UserError(f"{message} Give each essay its own, or name another column with --id-column.")
        notes.append(f"{message} Each row counts as an essay.")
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
            f"No id in {other.name} ({listed(strays, 3)}) is in {first} ({listed(ids, 3)}). "
            "Use the same ids in both, or name their column with --id-column."
        )
    notes.extend(other.warnings)
    if lacking := [ids[at] for at in np.flatnonzero(positions < 0)]:
        notes.append(f"{other.name} has no row for {count(len(lacking))}: {listed(lacking, 5)}.")
    if strays:
        notes.append(f"{first} has no row for {count(len(strays))} of {other.name}: {listed(strays, 5)}.")
    cells = other.cells.iloc[positions].copy()
    cells.iloc[np.flatnonzero(positions < 0)] = ""
    return Table(other.name, cells)


def _out_of_fold(
    system: SourceColumn, ids: list[str], run: Table, request: Comparison, notes: list[str]
) -> tuple[SourceColumn, NDArray[np.bool_]]:
    """The scores, with those of the run's training essays replaced, and which essays these are."""
    name = headers.fold(system.name)
    if name not in ("grade", "value"):
        raise UserError(
            f"With --run, --system is the grade or the value of `betyg score`, not {system.name}."
        )
    positions, _ = _positions(run, ids, request)
    if not (trained := positions >= 0).any():
        return system, trained
    notes.append(
        f"{trained.sum():,} of {count(len(ids))} have the id of one that the model was trained on, "
        f"and get their out-of-fold scores from {run.name}."
    )
    cells = system.table.cells.copy()
    held_out = run.cells[run.column(name, "--system")].to_numpy()[positions]
    cells[system.name] = np.where(trained, held_out, system.cells.to_numpy())
    return SourceColumn(replace(system.table, cells=cells), system.name), trained
