"""The one reader: essays in a table, a folder, a zip, a single file or an upload; or a feature table."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, overload

import pandas as pd

from betyg import limits
from betyg.data import garbling, headers
from betyg.data.essays import Essays, refuse_duplicates, screened, with_problems
from betyg.data.feature_table import FeatureTable, feature_columns
from betyg.data.table import Table
from betyg.files import archive, class_lists, decoding, folders, gathering, uploads
from betyg.files.documents import reading as documents
from betyg.files.documents import tagged
from betyg.files.essay_tables import essays_in_table, holds_essays, take_ids
from betyg.files.gathering import Uploads
from betyg.files.platforms import downloads
from betyg.files.source import Source, read_as
from betyg.files.tables import reading as tables
from betyg.files.uploads import ColumnChoice, Upload
from betyg.options import ReadOptions
from betyg.school.draft import Draft, Problem
from betyg.school.matching import doubts_about, identified, match_drafts
from betyg.school.roster import Roster
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

EssaySource = Path | str | Table | Uploads
AS_FOUND = ReadOptions()
ESSAY_ENDINGS = (*documents.ENDINGS, *documents.PICTURES, ".rtfd")


class EssayFiles(NamedTuple):
    name: str
    files: list[Source]
    failed: Mapping[str, UserError] = {}
    """The zips that can't be opened."""


@overload
def read_essays(
    source: EssaySource, reading: ReadOptions = ..., *, roster: Roster | None = ...
) -> Essays: ...
@overload
def read_essays(
    source: Uploads,
    reading: ReadOptions = ...,
    *,
    choices: Mapping[str, ColumnChoice],
    roster: Roster | None = ...,
) -> Upload: ...
def read_essays(
    source: EssaySource,
    reading: ReadOptions = AS_FOUND,
    *,
    choices: Mapping[str, ColumnChoice] | None = None,
    roster: Roster | None = None,
) -> Essays:
    """A draft for each essay, with its pupil. An upload is read without touching the disk.

    `choices` are the columns that a teacher who sees the result has chosen, by file. With them, even
    if empty, each table among the files is read too, and a fault costs a row or a warning, never the batch.
    """
    with ExitStack() as stack:
        found = _open(source, reading, stack, forgiving=choices is not None)
        if choices is not None and isinstance(found, EssayFiles):
            return _upload(found, choices, roster)
        return _essays(found, reading, roster)


def read_input(source: EssaySource, reading: ReadOptions) -> Essays | FeatureTable:
    """Essays, or a feature table if it is a table with no column of essays."""
    with ExitStack() as stack:
        found = _open(source, reading, stack)
        if isinstance(found, EssayFiles) or reading.text_column or holds_essays(found):
            return _essays(found, reading, None)
    notes = list(found.warnings)
    ids, table = take_ids(found, reading, notes)
    numeric = feature_columns(table, reading, notes)
    if reading.grades is not None:
        table = _with_grades(Essays(found.name, [Draft(id, "") for id in ids], table, notes), reading).table
    return FeatureTable(found.name, ids, table, notes, [name for name in numeric if name in table.cells])


def _open(
    source: EssaySource, reading: ReadOptions, stack: ExitStack, forgiving: bool = False
) -> EssayFiles | Table:
    if isinstance(source, Table):
        return source
    if not isinstance(source, Path | str):
        files, failed = gathering.uploaded_files(source), dict[str, UserError]()
        if len(files) == 1 and not forgiving:
            return _open_file(files[0], reading, stack)
        return EssayFiles(
            Message("tables.the_upload"), list(gathering.unzipped(files, stack, failed)), failed
        )
    if str(source) == str(reading.grades) == "-":
        raise UserError("tables.two_inputs")
    if str(source) != "-" and Path(source).is_dir():
        return EssayFiles(
            str(source), gathering.files_in(Path(source), but=(reading.grades, reading.class_list))
        )
    return _open_file(Source.of_path(source), reading, stack)


def _open_file(source: Source, reading: ReadOptions, stack: ExitStack) -> EssayFiles | Table:
    if not source.ending and tagged.START.match(source.head()):
        source = replace(source, name=f"{source.name}.conllu")
    if source.ending in ESSAY_ENDINGS and not _is_exported_table(source, reading):
        return EssayFiles(
            source.name, [replace(source, name=posixpath.basename(source.name.replace("\\", "/")))]
        )
    if source.head().startswith(archive.MAGIC):
        packed = archive.open_zip(stack.enter_context(source.open()), source.name, limits.ZIP_BYTES)
        files = archive.members(stack.enter_context(packed))
        has_essays = (
            any(file.ending in ESSAY_ENDINGS for file in files) or downloads.submissions(files, [])[0]
        )
        if has_essays and not tables.is_workbook(packed.namelist()):
            return EssayFiles(source.name, files)
    return tables.read_table(source, encoding=reading.encoding)


def _is_exported_table(source: Source, reading: ReadOptions) -> bool:
    """Excel saves tab-separated tables as .txt. Their header tells them from an essay."""
    if source.ending != ".txt":
        return False
    try:
        with (
            read_as(source.name),
            decoding.opener(source.unpacked(limits.TABLE_BYTES), reading.encoding)() as text,
        ):
            top = text.read(10_000).splitlines()[:10]
    except UserError:
        return False
    rows = (line.split(separator) for line in top for separator in "\t;,")
    return bool(reading.text_column) or any(headers.known_names(row) >= 2 for row in rows)


def _essays(found: EssayFiles | Table, reading: ReadOptions, roster: Roster | None) -> Essays:
    if roster is None and reading.class_list is not None:
        roster = class_lists.read_class_list(reading.class_list, reading.encoding)
    if isinstance(found, Table):
        essays = _matched(essays_in_table(found, reading), roster)
    else:
        essays = _matched(_documents(found, reading, roster), roster)
        essays = replace(essays, drafts=_called_by_name(essays.drafts)) if roster else essays
    essays = _with_grades(essays, reading, own_ids=isinstance(found, Table))
    return screened(replace(essays, drafts=_named_apart(essays.drafts)))


def _documents(found: EssayFiles, reading: ReadOptions, roster: Roster | None) -> Essays:
    """The essays among the files. Any other file is left out with a warning."""
    notes: list[str] = []
    decoding.check_name(reading.encoding)
    for error in found.failed.values():
        raise error
    submissions, loose = downloads.submissions(gathering.pupils_files(found.files, notes), notes)
    files = [file for file in loose if file.ending in ESSAY_ENDINGS]
    others = sorted(file.name for file in loose if file.ending not in ESSAY_ENDINGS)
    if not (files or submissions):
        raise UserError(
            "tables.only_other_files" if others else "tables.no_documents", name=found.name, files=others
        )
    if others:
        has_table = any(other.endswith(tables.ENDINGS) for other in others)
        notes.append(Message("reading.skipped_files", name=found.name, files=others, tables=has_table))
    drafts = folders.read_drafts(submissions, files, reading.encoding, notes, roster)
    refuse_duplicates([draft.id for draft in drafts], [draft.files[0] for draft in drafts], found.name)
    if sign := next(filter(None, (garbling.garbled(draft.id) for draft in drafts)), None):
        notes.append(Message("tables.garbled_names", name=found.name, sign=sign))
    if len(kinds := {_is_tagged(draft) for draft in drafts if not draft.pictures}) > 1:
        raise UserError("tables.tagged_and_documents", name=found.name)
    return Essays(found.name, drafts, warnings=notes, tagged=any(kinds))


def _is_tagged(draft: Draft) -> bool:
    return Source.of_bytes(draft.files[0], b"").ending in documents.TAGGED


def _upload(found: EssayFiles, choices: Mapping[str, ColumnChoice], roster: Roster | None) -> Upload:
    """Every file gets a row or is a table: of essays, of grades or of the class's pupils."""
    notes: list[str] = []
    failed = dict(found.failed)
    submissions, loose = downloads.submissions(gathering.pupils_files(found.files, notes), notes)
    table_files = {file: None for file in loose if _is_table(file)}
    uploaded = []
    for file in table_files:
        try:
            uploaded.append(uploads.read_uploaded_table(file, choices.get(file.name, ColumnChoice()), notes))
        except UserError as error:
            failed[file.name] = error
    files = [file for file in loose if file not in table_files]
    drafts = [_untagged(draft) for draft in folders.read_drafts(submissions, files, None, notes, roster)]
    grades, rows = [""] * len(drafts), [dict[str, str]() for _ in drafts]
    for essays, own in (uploads.essays_in(table, notes) for table in uploaded if table.chosen.text):
        drafts, grades, rows = drafts + essays.drafts, grades + own, rows + _rows(essays.table)
    lost = [
        Draft(posixpath.basename(n), "", files=(n,), problem=folders.problem_of(e)) for n, e in failed.items()
    ]
    drafts = _matched(Essays(found.name, _with_own_ids(drafts + lost)), roster).drafts
    grades, rows = grades + [""] * len(lost), rows + [{} for _ in lost]
    lists = [table for table in uploaded if not table.chosen.text]
    for table in lists:
        (drafts, joined), listed = uploads.join_uploaded(drafts, table, notes)
        grades = uploads.agreed_grades(drafts, grades, listed, table.file, notes)
        rows = [new | old for new, old in zip(_rows(joined), rows, strict=True)]
    cells = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype=object).fillna("")
    rosters = (*filter(None, [roster]), *(class_lists.pupils_in(table.table).roster for table in lists))
    return Upload(
        found.name, with_problems(_named_apart(drafts)), Table(found.name, cells), list(dict.fromkeys(notes)),
        lists=rosters, tables=uploaded, grades=grades,
    )  # fmt: skip


def _is_table(file: Source) -> bool:
    return file.ending in (*tables.ENDINGS, ".numbers") or _is_exported_table(file, AS_FOUND)


def _rows(table: Table) -> list[dict[str, str]]:
    return [dict(zip(table.columns, row, strict=True)) for row in table.cells.to_numpy()]


def _untagged(draft: Draft) -> Draft:
    """The page shows and keeps text, not CoNLL."""
    reason = Message("documents.unread_format", name=draft.files[0])
    return replace(draft, problem=Problem("unreadable", reason)) if _is_tagged(draft) else draft


def _with_own_ids(drafts: list[Draft]) -> list[Draft]:
    taken, seen = {draft.id for draft in drafts}, Counter[str]()
    for position, draft in enumerate(drafts):
        seen[draft.id] += 1
        if seen[draft.id] > 1:
            while (id := f"{draft.id} ({seen[draft.id]})") in taken:
                seen[draft.id] += 1
            drafts[position] = replace(draft, id=id)
    return drafts


def _matched(essays: Essays, roster: Roster | None) -> Essays:
    """With the class list's pupils, where it is sure who they are."""
    if roster is None:
        return essays
    matches, name = match_drafts(roster, essays.drafts), Message("pupils.the_class_list")
    notes = doubts_about(name, essays.drafts, matches)
    drafts = list(map(identified, essays.drafts, matches))
    return replace(essays, drafts=drafts, warnings=essays.warnings + notes, lists=(roster,))


def _called_by_name(drafts: list[Draft]) -> list[Draft]:
    """With a class list, a pupil's name is a better id than her file's."""
    uses = Counter(label for draft in drafts for label in {draft.id, draft.name})
    return [replace(draft, id=draft.name) if uses[draft.name] == 1 else draft for draft in drafts]


def _named_apart(drafts: list[Draft]) -> list[Draft]:
    """Two pupils of one name go by their drafts' ids, such as `9A/Bo Ek`."""
    counts = Counter(draft.name.casefold() for draft in drafts if draft.pupils)

    def named(draft: Draft) -> Draft:
        if draft.group or not draft.pupils or counts[draft.name.casefold()] < 2 or draft.id == draft.name:
            return draft
        (pupil,) = draft.pupils
        name = draft.id if draft.files and any(map(str.isalpha, draft.id)) else f"{pupil.name} ({draft.id})"
        name = draft.id if pupil.name in draft.id else name
        return replace(
            draft, pupils=(replace(pupil, name=name, other_names=(pupil.name, *pupil.other_names)),)
        )

    return list(map(named, drafts))


def _with_grades(essays: Essays, reading: ReadOptions, own_ids: bool = True) -> Essays:
    """If the essays have `own_ids` in a column, that may be the one that the user has named."""
    if reading.grades is None:
        return essays
    grades = class_lists.read_grade_list(reading.grades, reading.encoding)
    if own_ids and reading.id_column and not headers.named(grades.columns, [reading.id_column]):
        reading = replace(reading, id_column=None)
    drafts, table = class_lists.join_grades(essays.drafts, essays.table, grades, reading, essays.warnings)
    return replace(
        essays, drafts=drafts, table=table, lists=(*essays.lists, class_lists.pupils_in(grades).roster)
    )
