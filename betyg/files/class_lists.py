"""Lists of pupils: a class list, a grade list or a platform's grade sheet."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pandas as pd

from betyg import limits
from betyg.data import headers
from betyg.data.table import Table
from betyg.data.teachers_grades import is_grade
from betyg.files import archive, decoding, gathering
from betyg.files.documents import reading as documents
from betyg.files.joining import Joined, join_list
from betyg.files.platforms import downloads
from betyg.files.platforms.grade_sheet import GradeSheet
from betyg.files.pupil_lists import PupilList, name_column
from betyg.files.source import Source
from betyg.files.tables.reading import read_table
from betyg.files.written import SUGGESTIONS, was_written
from betyg.options import ReadOptions
from betyg.school import names
from betyg.school.draft import Draft
from betyg.school.roster import Roster
from betyg.wording.errors import UserError


def read_grade_list(source: Path | Table, encoding: str | None = None) -> Table:
    table = with_headings(read_table(source, encoding=encoding))
    return (
        replace(table, holds_suggestions=True)
        if isinstance(source, Path) and was_written(source, SUGGESTIONS)
        else table
    )


def with_headings(table: Table) -> Table:
    """A list of names and grades may start with its first pupil."""
    if len(table.columns) != 2 or headers.known_names(table.columns) or not is_grade(table.columns[1]):
        return table
    top = pd.DataFrame([table.columns], [table.cells.index[0] - 1], table.cells.columns)
    return replace(table, cells=pd.concat([top, table.cells]).set_axis(["id", "grade"], axis=1))


def join_grades(
    drafts: list[Draft], own: Table, grades: Table, reading: ReadOptions, notes: list[str]
) -> Joined:
    notes.extend(grades.warnings)
    if not reading.id_column and (sheet := GradeSheet.of(grades)):
        return sheet.join(drafts, own, reading, notes)
    return join_list(drafts, own, grades, reading, notes)


def pupils_in(table: Table, column: str = "") -> PupilList:
    sheet = GradeSheet.of(table)
    return sheet.listed if sheet else PupilList.of(table, column)


def read_class_list(source: Path | Table | tuple[str, bytes], encoding: str | None = None) -> Roster:
    """The pupils of a table with a column of names, of a list with a name on each line, or of a download."""
    if isinstance(source, Path) and (found := downloads.submissions(_files_in(source), [])[0]):
        return Roster((submission.pupil for submission in found), is_complete=True)
    if isinstance(source, Table):
        name, listed = source.name, pupils_in(source)
    else:
        file = Source.of_bytes(*source) if isinstance(source, tuple) else Source.of_path(source)
        name, listed = file.name, pupils_in(_as_table(file, encoding))
    if not listed.pupils:
        raise UserError("pupils.no_names", name=name)
    return listed.roster


def _files_in(download: Path) -> list[Source]:
    """For their names alone."""
    if download.is_dir():
        return gathering.files_in(download)
    if download.suffix.lower() != ".zip" or not download.is_file():
        return []
    with archive.open_zip(download, str(download), limits.ZIP_BYTES) as packed:
        return archive.members(packed)


def _as_table(file: Source, encoding: str | None) -> Table:
    if file.ending in documents.ENDINGS and file.ending not in documents.PLAIN:
        return _name_a_line(file.name, documents.read_document(file, encoding).text)
    if not file.head().startswith((*archive.MAGIC, archive.OLD_OFFICE)):
        with suppress(UserError):
            if _has_headings(table := read_table(file, encoding=encoding)):
                return table
        with decoding.opener(file.unpacked(limits.DOCUMENT_BYTES), encoding)() as text:
            return _name_a_line(file.name, text.read(limits.ESSAY_CHARS))
    if _has_headings(table := read_table(file, encoding=encoding)):
        return table
    header = ["" if headers.is_unnamed(name) else name for name in table.columns]
    return _name_a_line(file.name, "\n".join(map("\t".join, [header, *table.cells.to_numpy().tolist()])))


def _has_headings(table: Table) -> bool:
    return bool(name_column(table) or GradeSheet.of(table)) or headers.known_names(table.columns) > 1


def _name_a_line(file: str, text: str) -> Table:
    """A list without headings. A line may also have a number, a class and an e-mail address."""
    rows = []
    for line in chain.from_iterable(map(_pupils_on, text.splitlines())):
        addresses = names.ADDRESS.findall(line := line[: names.LONGEST_LABEL])
        name = names.name_in(names.ADDRESS.sub("", line).replace('"', "").strip(" ,;\t"))
        if name or addresses:
            rows.append((name, next(iter(addresses), "")))
    return Table.of_frame(pd.DataFrame(rows, columns=["name", "email"]), file)


def _pupils_on(line: str) -> list[str]:
    """A mail program lists the whole class on one line."""
    parts = [part for part in re.split("[;\t]" if ";" in line else "[,\t]", line) if part.strip()]
    whole = sum(names.is_capitalised_name(names.name_in(names.ADDRESS.sub("", part))) for part in parts)
    return parts if whole == len(parts) > 2 else [line]
