"""Changing some cells of a CSV file. A CSV writer would requote the others, so they are copied."""

import codecs
import re
from collections.abc import Collection, Iterator, Mapping

from betyg.data import headers
from betyg.files import decoding
from betyg.files.source import Source
from betyg.files.tables import delimited
from betyg.wording.errors import UserError


def edit_csv(
    name: str, data: bytes, column: str, cells: Mapping[int, str], kept: Collection[str] | None = None
) -> bytes:
    """The file with the column's cells in these rows replaced, and with only the `kept` columns, if given."""
    encoding = decoding.encoding_of(Source.of_bytes(name, data))
    if codecs.lookup(encoding).name == "utf-16":
        encoding = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    text = data.decode(encoding, "surrogateescape")
    body = text.lstrip("\ufeff")
    separator = delimited.find_dialect(body).separator
    lines = [text[: len(text) - len(body)]]
    names: list[str] = []
    for row, (fields, end) in enumerate(_raw_rows(body, separator), 1):
        if not names and column in (header := headers.column_names([_unquoted(field) for field in fields])):
            names = header
        if names and row in cells:
            position = names.index(column)
            fields += [""] * (position + 1 - len(fields))
            fields[position] = _quoted(cells[row], separator, fields[position])
        if names and kept is not None:
            fields = [field for field, own in zip(fields, names, strict=False) if own in kept]
        lines.append(separator.join(fields) + end)
    if not names:
        raise UserError("reading.no_grade_sheet", name=name)
    return "".join(lines).encode(encoding, "surrogateescape")


def _raw_rows(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Each row's fields with their quotation marks, and its line end."""
    mark = re.escape(separator)
    fields = []
    for match in re.finditer(rf'( *"[^"]*(?:""[^"]*)*"|[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)', text):
        fields.append(match[1])
        if match[2] != separator:
            yield fields, match[2]
            fields = []


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if field.startswith('"') else field


def _quoted(cell: str, separator: str, old: str) -> str:
    needs_quotes = old.startswith('"') or any(mark in cell for mark in (separator, '"', "\r", "\n"))
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
