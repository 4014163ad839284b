"""From a file's rows to a frame of text: the header found, and rows that hold no data left out."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

import pandas as pd

from betyg import limits
from betyg.data import headers
from betyg.data.table import LONG_CELL
from betyg.files.source import TooLarge
from betyg.files.tables.delimited import Row
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

BATCH_CELLS = 100_000
RULE = re.compile(r"\s*:?[-=_]{3,}:?\s*")
SUMMARY = {"total", "totalt", "sum", "summa", "medel", "medelvärde", "snitt", "mean", "average"}


def bounded(rows: Iterable[Row], name: str) -> Iterator[Row]:
    cells = size = widest = 0
    for number, row in rows:
        widest = max(widest, len(row))
        cells += widest if row else 0
        size += sum(map(len, row))
        for count, limit, unit in (
            (number, limits.TABLE_ROWS, "rows"),
            (widest, limits.TABLE_COLUMNS, "columns"),
            (cells, limits.TABLE_CELLS, "cells"),
            (size, limits.TABLE_BYTES, "characters"),
        ):
            if count > limit:
                raise TooLarge(Message(f"reading.too_many_{unit}", name=name, limit=limit))
        yield number, row


def below_header(rows: Iterable[Row], name: str, notes: list[str]) -> Iterator[Row]:
    """The header, then the rows of data, from a table that people may have laid out for reading."""
    filled = (row for row in bounded(rows, name) if any(map(str.strip, row[1])))
    if not (top := list(islice(filled, headers.SEARCHED_ROWS))):
        raise UserError("reading.empty_table", name=name)
    start = headers.find_header([cells for _, cells in top])
    header = top[start][1]
    yield top[start]
    width = max(2, sum(map(bool, header)))
    skipped = [number for number, cells in top[:start] if sum(map(bool, cells)) >= width]
    last = None
    for row in chain(top[start + 1 :], filled):
        if _is_layout(row[1], header):
            skipped.append(row[0])
            continue
        if last:
            yield last
        last = row
    if last and len(header) > 1 and _is_summary(last[1]):
        skipped.append(last[0])
    elif last:
        yield last
    if skipped:
        notes.append(Message("reading.skipped_rows", name=name, rows=skipped))


def _is_layout(row: list[str], header: list[str]) -> bool:
    """Whether the row is a comment, a rule, a Markdown fence, or the header of a file that was appended."""
    if len(header) == 1:
        return False
    if len(row) == 1 and row[0].startswith(("#", "```")):
        return True
    is_header = row[1:] == header[1:] and row[0].lstrip("\ufeff") == header[0]
    return is_header or all(RULE.fullmatch(cell) for cell in row if cell)


def _is_summary(row: list[str]) -> bool:
    return headers.key(next(filter(str.strip, row))) in SUMMARY and max(map(len, row)) < 30


def even(rows: Iterator[Row], name: str, notes: list[str], exact: bool) -> Iterator[Row]:
    """The header and the rows, if none has cells beyond it: a separator in a text shifts all that follow."""
    number, header = next(rows)
    yield number, header
    width = max(position for position, cell in enumerate(header, 1) if cell.strip())
    short = []
    for number, row in rows:
        if any(map(str.strip, row[len(header) :])) or (exact and len(row) < width):
            raise UserError("reading.uneven_row", name=name, row=number, cells=len(row), header=len(header))
        if len(row) < width:
            short.append(number)
        yield number, row
    if short:
        notes.append(Message("reading.short_rows", name=name, rows=short))


def frame(rows: Iterator[Row]) -> pd.DataFrame:
    """The rows below the first, under its names. Columns with neither a name nor content are dropped."""
    _, header = next(rows)
    parts = [_part(batch) for batch in _batches(rows)]
    if not parts:
        return pd.DataFrame()
    cells = pd.concat(parts)
    width = max(len(header), cells.shape[1])
    names = headers.column_names(header + [""] * (width - len(header)))
    cells = cells.reindex(columns=range(width), fill_value="")
    columns = {name: cells[position].fillna("") for position, name in enumerate(names)}
    kept = {
        name: column
        for name, column in columns.items()
        if not headers.is_unnamed(name) or column.str.strip().ne("").any()
    }
    return pd.DataFrame(kept, index=cells.index, copy=False)


def _batches(rows: Iterator[Row]) -> Iterator[dict[int, list[str]]]:
    batch: dict[int, list[str]] = {}
    cells = 0
    for number, row in rows:
        batch[number] = row
        if (cells := cells + len(row)) >= max(BATCH_CELLS, 200 * len(row)):
            yield batch
            batch, cells = {}, 0
    if batch:
        yield batch


def _part(batch: dict[int, list[str]]) -> pd.DataFrame:
    """Short cells are packed, at a third of the memory. Essays stay the strings that they are needed as."""
    index = pd.Index(list(batch))
    columns = {
        position: pd.Series(column, index, dtype=object if max(map(len, column)) > LONG_CELL else "str")
        for position, column in enumerate(zip_longest(*batch.values(), fillvalue=""))
    }
    return pd.DataFrame(columns, copy=False)
