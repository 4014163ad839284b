"""Grades written into Moodle's worksheet or Canvas's gradebook, with every other byte left as it is."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from betyg.data import headers
from betyg.data.grade_sheet import GradeSheet
from betyg.files import archive, decoding
from betyg.files.source import Source
from betyg.files.tables import delimited
from betyg.files.tables.reading import read_table
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

POINTS = re.compile(r"\d+([.,]\d+)?")


@dataclass(frozen=True)
class FilledSheet:
    data: bytes
    platform: str
    column: str
    filled: list[str]
    """The essays whose grades the sheet now has."""
    notes: list[str]


def read_grade_sheet(name: str, data: bytes) -> GradeSheet:
    sheet = None if data.startswith(archive.MAGIC) else GradeSheet.of(read_table(Source.of_bytes(name, data)))
    if sheet is None:
        raise UserError("reading.no_grade_sheet", name=name)
    return sheet


def fill_grade_sheet(
    name: str,
    data: bytes,
    grades: Mapping[str, str],
    *,
    platform_ids: Mapping[str, str] | None = None,
    column: str | None = None,
) -> FilledSheet:
    """The sheet with the `grades` that aren't empty. They and the `platform_ids` are keyed by essay."""
    sheet, ids = read_grade_sheet(name, data), list(grades)
    column = sheet.grade_column(column, "--assignment")
    rows = sheet.rows_of(ids, [(platform_ids or {}).get(id, "") for id in ids])
    graded = {id: rows.get(position) for position, id in enumerate(ids) if grades[id].strip()}
    listed = {id: row for id, row in graded.items() if row is not None}
    locked = [id for id, row in listed.items() if sheet.cell(row, sheet.layout.changeable) in ("No", "Nej")]
    filled = {id: row for id, row in listed.items() if id not in locked}
    new = {row: _as_allowed(grades[id].strip(), sheet, row) for id, row in filled.items()}
    old = sheet.table.cells[column].str.strip()
    replaced = [id for id, row in filled.items() if old[row] not in ("", "-", new[row])]
    notes: list[str] = [
        Message(f"reading.{code}", name=name, **{key: tuple(essays)})
        for code, key, essays in (
            ("no_row_for", "essays", [id for id in graded if id not in listed]),
            ("locked_grades", "pupils", locked),
            ("replaced_grades", "pupils", replaced),
        )
        if essays
    ]
    notes += _points_wanted(sheet, new)
    changed = {row: grade for row, grade in new.items() if grade != old[row]}
    return FilledSheet(
        _with_cells(name, data, column, changed), sheet.layout.platform, column, list(filled), notes
    )


def _as_allowed(grade: str, sheet: GradeSheet, row: int) -> str:
    """Spelled as on the sheet's scale, if it has one."""
    scale = [level.strip() for level in sheet.cell(row, sheet.layout.scale).splitlines()]
    found = next((level for level in scale if headers.fold(level) == headers.fold(grade)), None)
    if scale and found is None:
        raise UserError("reading.off_scale", name=sheet.table.name, grade=grade, scale=scale)
    return found or grade


def _points_wanted(sheet: GradeSheet, grades: dict[int, str]) -> Iterator[str]:
    if letters := {row: grade for row, grade in grades.items() if not POINTS.fullmatch(grade)}:
        most = sheet.cell(min(letters), sheet.layout.most_points)
        if POINTS.fullmatch(most):
            yield Message(
                "reading.needs_points", name=sheet.table.name, most=most, grades=sorted(set(letters.values()))
            )


def _with_cells(name: str, data: bytes, column: str, cells: dict[int, str]) -> bytes:
    """The CSV file with the column's cells in these rows replaced. A CSV writer would requote the others."""
    encoding = decoding.encoding_of(Source.of_bytes(name, data))
    if encoding == "utf_16":
        encoding = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    text = data.decode(encoding, "surrogateescape")
    separator = delimited.find_dialect(text.lstrip("\ufeff")).separator
    mark = re.escape(separator)
    field = re.compile(rf'\ufeff?("[^"]*(?:""[^"]*)*"|[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)')
    pieces, end, position, row, fields = [], 0, None, 1, []
    for match in field.finditer(text):
        fields.append(match)
        if match[2] == separator:
            continue
        if position is None:
            names = headers.column_names([_unquoted(one[1]) for one in fields])
            position = names.index(column) if column in names else None
        elif row in cells:
            old = fields[min(position, len(fields) - 1)]
            start, missing = (
                (old.start(1), 0) if position < len(fields) else (old.end(1), position + 1 - len(fields))
            )
            pieces += [text[end:start], separator * missing, _quoted(cells[row], separator, old[1])]
            end = old.end(1)
        row, fields = row + 1, []
    if position is None:
        raise UserError("reading.no_grade_sheet", name=name)
    return "".join([*pieces, text[end:]]).encode(encoding, "surrogateescape")


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if field.startswith('"') else field


def _quoted(cell: str, separator: str, old: str) -> str:
    cell = delimited.guard(cell)
    needs_quotes = old.startswith('"') or any(mark in cell for mark in (separator, '"', "\r", "\n"))
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
