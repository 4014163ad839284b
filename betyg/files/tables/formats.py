"""The rows of Parquet and JSON files, as text. Each library is imported when its format turns up."""

import datetime
import json
import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO, Any

from betyg import limits
from betyg.data import headers
from betyg.files.source import SURROGATE, Source, TooLarge, read_as
from betyg.files.tables.delimited import Row, lines
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

NO_RECORD = re.compile(r"\s*(#|//|```|$)")
JSON_START = re.compile(r'\s*(?:(?:#|//|```)[^\r\n]*[\r\n]\s*){0,20}\{\s*["}]|\s*(\[)\s*\{')


def as_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it, but with every digit."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)


def parquet_rows(source: Source, notes: list[str]) -> Iterator[Row]:
    import pyarrow.parquet

    with source.open() as stream, read_as(source.name):
        layout = pyarrow.parquet.ParquetFile(stream)
        _check_parquet(layout.metadata, source.name)
        flat = [field.name for field in layout.schema_arrow if not pyarrow.types.is_nested(field.type)]
        if nested := [name for name in layout.schema_arrow.names if name not in flat]:
            notes.append(Message("tables.nested_columns", name=source.name, columns=nested))
        # Read as dictionaries, a long text that is repeated takes its room once until it is counted.
        file = pyarrow.parquet.ParquetFile(stream, read_dictionary=flat)
        yield 0, flat
        number = 0
        for batch in file.iter_batches(1000, columns=flat, use_threads=False):
            for cells in zip(*map(_parquet_cells, batch.columns), strict=True):
                yield (number := number + 1), list(cells)


def _check_parquet(metadata: Any, name: str) -> None:
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    if sum(group.total_byte_size for group in groups) > limits.TABLE_BYTES:
        raise TooLarge(Message("reading.too_large", name=name, limit=limits.megabytes(limits.TABLE_BYTES)))
    if metadata.num_rows > limits.TABLE_ROWS:
        raise TooLarge(Message("reading.too_many_rows", name=name, limit=limits.TABLE_ROWS))
    if metadata.num_rows * metadata.num_columns > limits.TABLE_CELLS:
        raise TooLarge(Message("reading.too_many_cells", name=name, limit=limits.TABLE_CELLS))


def _parquet_cells(column: Any) -> Iterator[str]:
    if not hasattr(column, "dictionary"):
        return map(as_text, column.to_pylist())
    entry = cache(lambda index: "" if index is None else as_text(column.dictionary[index].as_py()))
    return map(entry, column.indices.to_pylist())


def json_rows(text: IO[str], name: str, array: bool) -> Iterator[Row]:
    """JSON Lines, or one array of objects. Numbers stay as they are written."""
    if array:
        content = text.read(limits.ROW_CHARS)
        if len(content) == limits.ROW_CHARS:
            raise TooLarge(Message("tables.large_array", name=name))
        records: Iterable[tuple[int, Any]] = enumerate(_parse(content, name), 1)
    else:
        numbered = enumerate(lines(text, name), 1)
        records = ((n, _parse(line, name, n)) for n, line in numbered if not NO_RECORD.match(line))
    yield from _records(records, name)


def _parse(content: str, name: str, row: int = 0) -> Any:
    try:
        return json.loads(
            content.lstrip("\ufeff"), parse_int=str, parse_float=str, parse_constant=str, strict=False
        )
    except (ValueError, RecursionError) as error:
        raise UserError("tables.bad_json", name=name, row=row, cause=str(error)) from error


def _records(records: Iterable[tuple[int, Any]], name: str) -> Iterator[Row]:
    """The header comes first, and grows in place as later records bring new keys."""
    header: list[str] = []
    positions: dict[str, int] = {}
    by_name: dict[str, str] = {}
    yield 0, header
    for number, record in records:
        if not isinstance(record, dict):
            raise UserError("tables.no_object", name=name, row=number)
        for key in record:
            if key not in positions:
                # `Text` in one record is `text` in the next, unless a record has both.
                twin = by_name.setdefault(headers.fold(key), key)
                positions[key] = len(header) if twin in record else positions[twin]
                header += [SURROGATE.sub("\ufffd", key)] if twin in record else []
        row = [""] * len(header)
        for key, value in record.items():
            row[positions[key]] = SURROGATE.sub("\ufffd", as_text(value))
        yield number, row
