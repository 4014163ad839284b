"""What a command is given: essays in a table, a folder, a zip or a single file; or a feature table."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pandas as pd

from betyg import limits
from betyg.data import garbling, headers
from betyg.data.essays import (
    Essays,
    essays_in_table,
    holds_essays,
    refuse_duplicates,
    screened,
    take_ids,
)
from betyg.data.feature_table import FeatureTable, feature_columns
from betyg.data.joining import join
from betyg.data.table import Table
from betyg.files import archive, decoding, folders
from betyg.files.documents import reading as documents
from betyg.files.documents import tagged
from betyg.files.platforms import downloads
from betyg.files.source import Source, read_as
from betyg.files.tables import reading as tables
from betyg.files.tables.reading import read_table
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from betyg.wording.messages import Message


def read_essays(source: Path | str | Table, reading: ReadOptions) -> Essays:
    found = _open(source, reading)
    return found if isinstance(found, Essays) else essays_in_table(found, reading, _grade_list(reading))


def read_input(source: Path | str | Table, reading: ReadOptions) -> Essays | FeatureTable:
    """Essays, or a feature table if it is a table with no column of essays."""
    found = _open(source, reading)
    if isinstance(found, Essays):
        return found
    if reading.text_column or holds_essays(found):
        return essays_in_table(found, reading, _grade_list(reading))
    notes = list(found.warnings)
    ids, table = take_ids(found, reading, notes)
    numeric = feature_columns(table, reading, notes)
    if (grade_list := _grade_list(reading)) is not None:
        table = join(ids, table, grade_list, reading, notes)
    return FeatureTable(found.name, ids, table, notes, [name for name in numeric if name in table.cells])


def read_uploads(uploads: Sequence[tuple[str, bytes]], reading: ReadOptions) -> Essays:
    """Essays from named bytes: one table, or any number of documents and zips. The disk isn't touched."""
    sources = [Source.of_bytes(name.replace("\\", "/"), data) for name, data in uploads]
    sources = [source for source in sources if not archive.is_clutter(source.name)]
    if len(sources) == 1:
        found = _open_file(sources[0], reading)
        return found if isinstance(found, Essays) else essays_in_table(found, reading, _grade_list(reading))
    with ExitStack() as stack:
        files, room = [], limits.ZIP_BYTES
        for source in sources:
            if source.ending != ".zip":
                files.append(source)
                continue
            packed = archive.open_zip(stack.enter_context(source.open()), source.name, room)
            room -= sum(member.file_size for member in packed.infolist())
            files.extend(archive.members(packed))
        return _from_files(files, "The upload", reading)


def _open(source: Path | str | Table, reading: ReadOptions) -> Essays | Table:
    if isinstance(source, Table):
        return source
    if str(source) == str(reading.grades) == "-":
        raise UserError("The essays and --grades can't both come from standard input. Give one as a file.")
    if str(source) != "-" and Path(source).is_dir():
        grade_file = reading.grades if isinstance(reading.grades, Path) else None
        return _from_files(folders.files_in(Path(source), but=grade_file), str(source), reading)
    return _open_file(Source.of_path(source), reading)


def _open_file(source: Source, reading: ReadOptions) -> Essays | Table:
    if not source.ending and tagged.START.match(source.head()):
        source = replace(source, name=f"{source.name}.conllu")
    if source.ending in documents.ENDINGS and not is_exported_table(source, reading):
        return _from_files([source], source.name, reading)
    if source.head().startswith(archive.MAGIC):
        with source.open() as stream, archive.open_zip(stream, source.name, limits.ZIP_BYTES) as packed:
            files = archive.members(packed)
            has_essays = (
                any(f.ending in documents.ENDINGS for f in files) or downloads.submissions(files, [])[0]
            )
            if has_essays and not tables.is_workbook(packed.namelist()):
                return _from_files(files, source.name, reading)
    return read_table(source, encoding=reading.encoding)


def is_exported_table(source: Source, reading: ReadOptions) -> bool:
    """Excel saves tab-separated tables as .txt. Their header tells them from an essay."""
    if source.ending != ".txt":
        return False
    try:
        with (
            read_as(source.name, "text"),
            decoding.opener(source.unpacked(limits.TABLE_BYTES), reading.encoding)() as text,
        ):
            top = text.read(10_000).splitlines()[:10]
    except UserError:
        return False
    rows = (line.split(separator) for line in top for separator in "\t;,")
    return bool(reading.text_column) or any(headers.known_names(row) >= 2 for row in rows)


def _from_files(files: list[Source], name: str, reading: ReadOptions) -> Essays:
    notes: list[str] = []
    decoding.check_name(reading.encoding)
    handed_in, loose = downloads.submissions(files, notes)
    found = folders.read_files(
        handed_in, _documents(loose, name, bool(handed_in), notes), reading.encoding, notes
    )
    ids = [essay.id for essay in found]
    refuse_duplicates(ids, [essay.file for essay in found], name, "")
    if sign := next(filter(None, map(garbling.garbled, ids)), None):
        notes.append(f"{name} has garbled letters in its file names, as in {sign!r}. Rename the files.")
    table = Table(name, pd.DataFrame(index=range(1, len(ids) + 1)))
    if (grade_list := _grade_list(reading)) is not None:
        table = join(
            ids, table, grade_list, reading, notes, [e.file for e in found], [e.platform_id for e in found]
        )
    problems = {position: essay.problem for position, essay in enumerate(found) if essay.problem}
    doubts = {position: list(essay.doubts) for position, essay in enumerate(found) if essay.doubts}
    texts = [essay.text for essay in found]
    return screened(Essays(name, ids, texts, problems, _is_tagged(found, name), table, notes, doubts))


def _is_tagged(found: list[folders.FileEssay], name: str) -> bool:
    kinds = {Source.of_bytes(essay.file, b"").ending in documents.TAGGED for essay in found}
    if len(kinds) > 1:
        raise UserError(f"{name} has both tagged essays (.conllu, .conll) and documents. Keep them apart.")
    return kinds.pop()


def _documents(files: list[Source], name: str, may_be_none: bool, notes: list[str]) -> list[Source]:
    found = [file for file in files if file.ending in documents.ENDINGS]
    others = sorted(file.name for file in files if file.ending not in documents.ENDINGS)
    if not found and not may_be_none:
        held = f" It holds {listed(others)}; if one is a table of essays, give that file." if others else ""
        raise UserError(f"{name} has no .txt, .docx, .odt, .pdf, .html, .conllu or .conll files.{held}")
    if others:
        has_table = any(other.endswith(tables.ENDINGS) for other in others)
        notes.append(Message("reading.skipped_files", name=name, files=others, tables=has_table))
    return found


def _grade_list(reading: ReadOptions) -> Table | None:
    return None if reading.grades is None else read_table(reading.grades, encoding=reading.encoding)
