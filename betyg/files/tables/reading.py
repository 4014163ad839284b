"""Tables in any of the formats that we read, as cells of text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import pandas as pd

from betyg import limits
from betyg.data import garbling, headers
from betyg.data.table import Table
from betyg.files import archive, decoding
from betyg.files.source import Source, read_as
from betyg.files.tables import cells, delimited, formats, other_workbooks, workbooks
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".ndjson", ".json", ".parquet")
FULL_CELL = 15_000
"""Excel's cell holds 32,767 characters, and counts an emoji as two."""
UNREAD = (b"%PDF", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!")
"""PDF, Zstandard, 7z and RAR."""


def read_table(path: Path | str | Source | Table, *, encoding: str | None = None) -> Table:
    """The table in a file, or on standard input for `-`. Its content tells the format, not its name."""
    if isinstance(path, Table):
        return path
    source = path if isinstance(path, Source) else Source.of_path(path)
    notes: list[str] = []
    frame = _read(source.unpacked(limits.TABLE_BYTES), encoding, notes)
    if frame.empty:
        raise UserError("reading.no_rows", name=source.name)
    table = Table(source.name, _rejoined(frame), notes)
    notes.extend(_garbling(table))
    if renamed := headers.renamed(table.columns):
        notes.append(Message("reading.twin_columns", name=table.name, columns=renamed))
    return table


def _rejoined(frame: pd.DataFrame) -> pd.DataFrame:
    """An essay that is too long for a cell in Excel goes on in the columns `Text (2)`, `Text (3)`..."""
    for name in headers.named(frame.columns, headers.TEXT):
        if name in frame and frame[name].dtype == object and frame[name].str.len().max() > FULL_CELL:
            for number in count(2):
                if not (rest := [n for n in (f"{name} ({number})", f"{name} {number}") if n in frame]):
                    break
                frame[name] = frame[name] + frame.pop(rest[0]).astype(object)
    return frame


def _read(source: Source, encoding: str | None, notes: list[str]) -> pd.DataFrame:
    head = source.head()
    if head.startswith(UNREAD):
        raise UserError("reading.unread_table", name=source.name)
    if head.startswith(b"PAR1"):
        return cells.frame(cells.bounded(formats.parquet_rows(source, notes), source.name))
    if head.startswith(archive.OLD_OFFICE):
        return _laid_out(other_workbooks.xls_rows(source, notes), source.name, notes)
    if head.startswith(archive.MAGIC):
        return _read_zip(source, encoding, notes)
    return _read_text(source, encoding, notes)


def _read_zip(source: Source, encoding: str | None, notes: list[str]) -> pd.DataFrame:
    with source.open() as stream, archive.open_zip(stream, source.name, limits.TABLE_BYTES) as packed:
        if is_workbook(packed.namelist()):
            return _read_workbook(source, notes)
        members = archive.members(packed)
        if len(members) != 1 or members[0].ending not in (*ENDINGS, ".txt"):
            raise UserError("reading.unread_table", name=source.name)
        member = replace(members[0], name=source.name)
        with read_as(source.name):
            member.check_size(limits.TABLE_BYTES)
        if member.head().startswith(archive.MAGIC):
            return _read_workbook(member, notes)
        return _read(member, encoding, notes)


def is_workbook(names: list[str]) -> bool:
    return "content.xml" in names or any(name.startswith("xl/workbook") for name in names)


def _read_workbook(source: Source, notes: list[str]) -> pd.DataFrame:
    is_ods = source.ending == ".ods" or other_workbooks.ODS_TYPE in source.head()
    return _laid_out(
        (other_workbooks.ods_rows if is_ods else workbooks.xlsx_rows)(source, notes), source.name, notes
    )


def _laid_out(rows: Iterator[delimited.Row], name: str, notes: list[str]) -> pd.DataFrame:
    return cells.frame(cells.below_header(rows, name, notes))


def _read_text(source: Source, encoding: str | None, notes: list[str]) -> pd.DataFrame:
    name = source.name
    reopen = decoding.opener(source, encoding)
    with reopen() as text:
        head = text.read(delimited.HEAD_CHARS)
    if json := formats.JSON_START.match(head):
        with reopen() as text:
            return cells.frame(cells.bounded(formats.json_rows(text, name, array=bool(json[1])), name))

    def read(dialect: delimited.Dialect) -> pd.DataFrame:
        with reopen() as text:
            rows: Iterator[delimited.Row] = cells.below_header(
                delimited.rows(text, name, dialect), name, notes
            )
            return cells.frame(cells.even(rows, name, notes, exact=not dialect.quoted))

    dialect = delimited.find_dialect(head)
    try:
        return read(dialect)
    except delimited.BadQuotes as error:
        if dialect.separator != "\t":
            raise
        # Many programs write TSV without quoting, and an essay may well open with a quotation.
        try:
            return read(replace(dialect, quoted=False))
        except UserError:
            raise error from None


def _garbling(table: Table) -> Iterator[str]:
    """Warnings for the header and the short cells. Essays are checked one by one where they are read."""
    short = (cell for name in table.columns for cell in _worded(table.cells[name]))
    signs = (garbling.garbled(text) for text in (*table.columns, *short))
    if sign := next(filter(None, signs), None):
        yield Message("reading.garbled_table", name=table.name, sign=sign)


def _worded(column: pd.Series) -> list[str]:
    if column.dtype == object:
        return []
    return list(column[column.str.contains("[^ ->@-~]")].unique())
