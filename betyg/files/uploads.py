"""A class as a teacher drops it on the page: any mix of documents, zips and tables. No file is lost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import pandas as pd

from betyg import limits
from betyg.data import forms, headers
from betyg.data.essays import holds_essays
from betyg.data.grade_sheet import GradeSheet
from betyg.data.joining import join
from betyg.data.screening import screen
from betyg.data.table import Table
from betyg.files import archive, folders
from betyg.files.documents import reading as documents
from betyg.files.essays import is_exported_table
from betyg.files.platforms import downloads
from betyg.files.source import Source, read_as
from betyg.files.tables import reading as tables
from betyg.options import ReadOptions
from betyg.school.draft import Problem
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message

TABLE_ENDINGS = (*tables.ENDINGS, ".xls", ".ods", ".numbers")
NAME_COLUMNS = tuple(dict.fromkeys(("elevnamn", "namn", "name", "full name", "elev", "pupil", *headers.ID)))
"""In order of preference: a teacher knows her pupils by name."""
PREVIEW_ROWS, PREVIEW_CHARS = 3, 80


@dataclass(frozen=True)
class ColumnChoice:
    """A table's columns. None means: find out. An empty name means that there is none."""

    name: str | None = None
    text: str | None = None
    grade: str | None = None


@dataclass(frozen=True)
class UploadedEssay:
    name: str
    """The pupil's, the file's or the row's. No other essay in the upload has it."""
    text: str
    """Empty if there is a problem."""
    files: tuple[str, ...]
    problem: Problem | None = None
    doubts: tuple[Problem, ...] = ()
    grade: str = ""
    """As it is typed in the essay's own row, or in a grade list in the upload."""
    platform_id: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """The rest of its row, if it came in a table."""


@dataclass(frozen=True)
class UploadedTable:
    file: str
    columns: list[str]
    chosen: ColumnChoice
    preview: list[list[str]]
    platform: str
    """`moodle` or `canvas` for a grade sheet, whose `data` can be filled in later. Otherwise empty."""
    data: bytes
    table: Table


@dataclass(frozen=True)
class ClassUpload:
    essays: list[UploadedEssay]
    tables: list[UploadedTable]
    notes: list[Message]


def read_class(
    uploads: Sequence[tuple[str, bytes]], columns: Mapping[str, ColumnChoice] | None = None
) -> ClassUpload:
    """Read named bytes without touching the disk. A file that can't be read gets a row with its problem.

    `columns` has the teacher's choice of columns, by `UploadedTable.file`.
    """
    notes: list[str] = []
    failed: list[UploadedEssay] = []
    with ExitStack() as stack:
        handed_in, files = downloads.submissions(list(_unzipped(uploads, stack, failed)), notes)
        table_files = {file: None for file in files if _is_table(file)}
        found = folders.read_files(
            handed_in, [file for file in files if file not in table_files], None, notes
        )
        uploaded = []
        for file in table_files:
            try:
                uploaded.append(_read_table(file, (columns or {}).get(file.name, ColumnChoice()), notes))
            except UserError as error:
                failed.append(_lost(file.name, error))
    essays = [
        UploadedEssay(one.id, one.text, (one.file,), one.problem, one.doubts, platform_id=one.platform_id)
        for one in map(_untagged, found)
    ]
    essays += [essay for table in uploaded if table.chosen.text for essay in _rows(table, notes)]
    essays = _named_apart([*map(_screened, essays), *failed])
    for table in uploaded:
        if not table.chosen.text:
            essays = with_grades(essays, table, notes)
    return ClassUpload(essays, uploaded, [message_of(UserError(note)) for note in dict.fromkeys(notes)])


def _lost(file: str, error: UserError) -> UploadedEssay:
    return UploadedEssay(PurePosixPath(file).name, "", (file,), folders.problem_of(error))


def _unzipped(
    uploads: Sequence[tuple[str, bytes]], stack: ExitStack, failed: list[UploadedEssay]
) -> Iterator[Source]:
    sources = [Source.of_bytes(name.replace("\\", "/"), data) for name, data in uploads]
    sources = [source for source in sources if not archive.is_clutter(source.name)]
    zips = [source for source in sources if source.ending == ".zip"]
    yield from (source for source in sources if source.ending != ".zip")
    room = limits.ZIP_BYTES
    for source in zips:
        try:
            packed = archive.open_zip(stack.enter_context(source.open()), source.name, room)
            room -= sum(member.file_size for member in packed.infolist())
            if not (members := archive.members(packed)):
                raise UserError("reading.empty_zip", name=source.name)
        except UserError as error:
            failed.append(_lost(source.name, error))
            continue
        folder = f"{source.name[:-4]}/" if len(zips) > 1 or "/" in source.name else ""
        yield from (replace(member, name=folder + member.name) for member in members)


def _is_table(file: Source) -> bool:
    return file.ending in TABLE_ENDINGS or is_exported_table(file, ReadOptions())


def _untagged(essay: folders.FileEssay) -> folders.FileEssay:
    """The page shows and keeps text, not CoNLL."""
    if not essay.file.lower().endswith(documents.TAGGED):
        return essay
    return essay._replace(problem=Problem("unreadable", Message("reading.unread_format", name=essay.file)))


def _screened(essay: UploadedEssay) -> UploadedEssay:
    problem = essay.problem or screen(essay.text)
    return replace(essay, text="", problem=problem) if problem else essay


def _named_apart(essays: list[UploadedEssay]) -> list[UploadedEssay]:
    taken, seen = {essay.name for essay in essays}, Counter[str]()
    for position, essay in enumerate(essays):
        seen[essay.name] += 1
        if seen[essay.name] > 1:
            while (name := f"{essay.name} ({seen[essay.name]})") in taken:
                seen[essay.name] += 1
            essays[position] = replace(essay, name=name)
    return essays


def _read_table(file: Source, choice: ColumnChoice, notes: list[str]) -> UploadedTable:
    with read_as(file.name, "a table"):
        table = tables.read_table(file)
    notes.extend(table.warnings)
    sheet = GradeSheet.of(table)
    asked = {role: column for role, column in vars(choice).items() if column is not None}
    for role, column in list(asked.items()):
        if column and column not in table.columns:
            notes.append(Message("reading.no_column", name=file.name, column=column, columns=table.columns))
            del asked[role]
    guess = _sheet_columns(sheet) if sheet else _likely_columns(table, [] if "text" in asked else notes)
    preview = [
        [cell[:PREVIEW_CHARS] for cell in row] for row in table.cells[:PREVIEW_ROWS].to_numpy().tolist()
    ]
    platform, data = (sheet.layout.platform, file.head(limits.TABLE_BYTES)) if sheet else ("", b"")
    return UploadedTable(file.name, table.columns, replace(guess, **asked), preview, platform, data, table)


def _first(table: Table, names: Sequence[str]) -> str:
    """The first column with one of the names and something in it."""
    return next((name for name in headers.named(table.columns, names) if any(table.cells[name])), "")


def _sheet_columns(sheet: GradeSheet) -> ColumnChoice:
    name = _first(sheet.table, sheet.layout.name + sheet.layout.number)
    return ColumnChoice(name, "", sheet.grade_columns[0] if len(sheet.grade_columns) == 1 else "")


def _likely_columns(table: Table, notes: list[str]) -> ColumnChoice:
    is_form = forms.form_of(table) is not None
    named = [
        name
        for name in headers.named(table.columns, headers.TEXT)
        if any(" " in c for c in table.cells[name])
    ]
    text = next(iter(named), None)
    if not text and (is_form or holds_essays(table)):
        text = forms.longest_column(table, notes) or _first(table, headers.TEXT)
    name = (is_form and forms.name_column(table)) or _first(table, NAME_COLUMNS)
    grade = _first(table, headers.GRADE) or next(iter(headers.named(table.columns, headers.GRADE)), "")
    return ColumnChoice(name, text or "", grade)


def _rows(uploaded: UploadedTable, notes: list[str]) -> Iterator[UploadedEssay]:
    table, chosen = uploaded.table, uploaded.chosen
    form = forms.form_of(table)
    if (
        form
        and forms.tells_pupils(table, form)
        and chosen.name == (forms.name_column(table) or _first(table, NAME_COLUMNS))
    ):
        names, table = forms.by_pupil(table, form, str(chosen.text), notes)
    else:
        names = list(table.cells[chosen.name]) if chosen.name else [""] * len(table.cells)
    for name, (row, cells) in zip(names, table.cells.to_dict("index").items(), strict=True):
        rest = {column: cell for column, cell in cells.items() if column not in (chosen.name, chosen.text)}
        grade = cells[chosen.grade].strip() if chosen.grade else ""
        yield UploadedEssay(
            name.strip() or f"#{row}", cells[chosen.text], (uploaded.file,), grade=grade, cells=rest
        )


def with_grades(essays: list[UploadedEssay], grades: UploadedTable, notes: list[str]) -> list[UploadedEssay]:
    """The essays with the grades of a grade list. One that doesn't fit them costs a note."""
    chosen, own = grades.chosen, Table("", pd.DataFrame(index=range(len(essays))))
    if not chosen.grade:
        sheet = GradeSheet.of(grades.table)
        assignments = sheet.grade_columns if sheet else []
        notes.append(
            Message(
                "reading.which_grade_column" if sheet else "reading.unused_table",
                option="--target",
                name=grades.file,
                columns=assignments,
            )
        )
    if not (chosen.grade and essays):
        return essays
    reading = ReadOptions(id_column=None if grades.platform else chosen.name or None, targets=(chosen.grade,))
    names, files = [essay.name for essay in essays], [essay.files[0] for essay in essays]
    try:
        joined = join(
            names, own, grades.table, reading, notes, files, [essay.platform_id for essay in essays]
        )
    except UserError as error:
        notes.append(message_of(error))
        return essays
    given = joined.cells.get(chosen.grade, [""] * len(essays))
    return [
        replace(essay, grade=grade.strip() or essay.grade) for essay, grade in zip(essays, given, strict=True)
    ]
