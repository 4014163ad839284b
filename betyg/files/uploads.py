"""The tables among the files that a teacher drops on the page, with the columns that she has chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import pandas as pd

from betyg import limits
from betyg.data import headers
from betyg.data.essays import Essays
from betyg.data.table import Table
from betyg.data.teachers_grades import teachers_column, typed_grades
from betyg.files import class_lists, essay_tables
from betyg.files.joining import Joined
from betyg.files.platforms import forms
from betyg.files.platforms.grade_sheet import GradeSheet
from betyg.files.source import Source, read_as
from betyg.files.tables.reading import read_table
from betyg.options import ReadOptions
from betyg.school.draft import Draft
from betyg.school.matching import doubts_about, identified, match_drafts
from betyg.school.roster import Roster
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message
from classifiers.scale import Scale

PREVIEW_ROWS, PREVIEW_CHARS = 3, 80


@dataclass(frozen=True)
class ColumnChoice:
    """A table's columns. None means: find out. An empty name means that there is none."""

    name: str | None = None
    text: str | None = None
    grade: str | None = None


@dataclass(frozen=True)
class UploadedTable:
    file: str
    chosen: ColumnChoice
    platform: str
    """`moodle` or `canvas` for a grade sheet, whose `data` can be filled in later. Otherwise empty."""
    data: bytes
    table: Table

    @property
    def columns(self) -> list[str]:
        return self.table.columns

    @property
    def preview(self) -> list[list[str]]:
        return [[cell[:PREVIEW_CHARS] for cell in row] for row in self.table.cells[:PREVIEW_ROWS].to_numpy()]


@dataclass(frozen=True, eq=False)
class Upload(Essays):
    tables: list[UploadedTable] = field(default_factory=list)
    grades: list[str] = field(default_factory=list)
    """Her own grade for each draft, from its row or from a list. It may be off the assignment's scale."""


def read_uploaded_table(file: Source, choice: ColumnChoice, notes: list[str]) -> UploadedTable:
    with read_as(file.name):
        table = class_lists.with_headings(read_table(file))
    notes.extend(table.warnings)
    asked = {role: column for role, column in vars(choice).items() if column is not None}
    for role, column in list(asked.items()):
        if column and column not in table.columns:
            notes.append(Message("reading.no_column", name=file.name, column=column, columns=table.columns))
            del asked[role]
    if sheet := GradeSheet.of(table):
        name = table.first_filled(sheet.layout.name + sheet.layout.number)
        guess = ColumnChoice(name, "", sheet.grade_columns[0] if len(sheet.grade_columns) == 1 else "")
        data = file.head(limits.TABLE_BYTES)
        return UploadedTable(file.name, replace(guess, **asked), sheet.layout.platform, data, table)
    guess = _likely_columns(table, [] if "text" in asked else notes)
    return UploadedTable(file.name, replace(guess, **asked), "", b"", table)


def _likely_columns(table: Table, notes: list[str]) -> ColumnChoice:
    text = next(
        (n for n in headers.named(table.columns, headers.TEXT) if essay_tables.is_prose(table.cells[n])), ""
    )
    if not text and (forms.form_of(table) or essay_tables.holds_essays(table)):
        text = forms.longest_column(table, notes) or table.first_filled(headers.TEXT)
    try:
        grade = teachers_column(table) or ""
    except UserError as error:
        grade = table.first_filled(headers.GRADE) if error.code == "grades.several_columns" else ""
        notes += [] if grade else [message_of(error)]
    return ColumnChoice(essay_tables.likely_names(table) or table.first_filled(headers.ID), text, grade)


def essays_in(uploaded: UploadedTable, notes: list[str]) -> tuple[Essays, list[str]]:
    """The drafts of a table with essays, and the grades in their rows."""
    table, chosen = uploaded.table, uploaded.chosen
    essays = essay_tables.essays_in_table(table, ReadOptions(text_column=chosen.text), chosen.name or "")
    notes += essays.warnings
    drafts = [replace(draft, files=(uploaded.file,)) for draft in essays.drafts]
    return replace(essays, drafts=drafts), _grades_in(essays.table, chosen.grade, notes)


def _grades_in(table: Table, column: str | None, notes: list[str]) -> list[str]:
    try:
        if column and column in table.columns:
            return typed_grades(table, str(teachers_column(table, [column])))
    except UserError as error:
        notes.append(message_of(error))
    return [""] * len(table.cells)


def join_uploaded(drafts: list[Draft], uploaded: UploadedTable, notes: list[str]) -> tuple[Joined, list[str]]:
    """The drafts with what a list tells of their pupils, and its grades. A misfit costs a note."""
    chosen, sheet = uploaded.chosen, GradeSheet.of(uploaded.table)
    joined = Joined(drafts, Table(uploaded.file, pd.DataFrame(index=range(len(drafts)))))
    roster = class_lists.pupils_in(uploaded.table).roster
    if sheet and not chosen.grade:
        notes.append(
            Message(
                "reading.which_grade_column", option="target", name=uploaded.file, columns=sheet.grade_columns
            )
        )
    elif not chosen.grade:
        notes.append(
            Message("pupils.class_list" if roster.pupils else "reading.unused_table", name=uploaded.file)
        )
    try:
        if drafts and chosen.grade:
            is_guessed = sheet or chosen.name == _likely_columns(uploaded.table, []).name
            reading = ReadOptions(
                id_column=None if is_guessed else chosen.name or None, targets=(chosen.grade,)
            )
            joined = class_lists.join_grades(drafts, joined.table, uploaded.table, reading, notes)
        elif drafts and roster.pupils:
            matches = sheet.match(drafts) if sheet else match_drafts(roster, drafts)
            notes += doubts_about(uploaded.file, drafts, matches)
            named = [
                identified(draft, match, keep_ids=True) for draft, match in zip(drafts, matches, strict=True)
            ]
            joined = joined._replace(drafts=named)
    except UserError as error:
        notes.append(message_of(error))
    return joined, _grades_in(joined.table, chosen.grade, notes)


def agreed_grades(
    drafts: list[Draft], earlier: list[str], listed: list[str], file: str, notes: list[str]
) -> list[str]:
    """The grades of two tables. Where they differ, neither is known to be the one that she means."""
    pairs = list(zip(listed, earlier, strict=True))
    differ = [bool(new and old) and Scale.of([new]).canonical(old) != new for new, old in pairs]
    if any(differ):
        notes.append(
            Message("pupils.two_grades", name=file, essays=[d.name for d in compress(drafts, differ)])
        )
    return ["" if is_open else new or old for (new, old), is_open in zip(pairs, differ, strict=True)]


def grades_for(
    drafts: Sequence[Draft], uploaded: UploadedTable, notes: list[str], roster: Roster | None = None
) -> list[str]:
    """For a grade list that comes after its essays: each draft's grade in it."""
    known = list(map(identified, drafts, match_drafts(roster, drafts))) if roster else list(drafts)
    return join_uploaded(known, uploaded, notes)[1]
