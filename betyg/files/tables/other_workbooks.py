"""The rows of an .ods or an old .xls workbook. Each library is imported when its format turns up."""

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from betyg import limits
from betyg.files.archive import open_zip
from betyg.files.source import Source, TooLarge, read_as
from betyg.files.tables.delimited import Row
from betyg.files.tables.formats import as_text
from betyg.files.tables.workbooks import Merged, Worksheet, chosen_rows, shown_number, unmerged
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

ODS_TYPE = b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet"
ODS_ROWS = "table:table-row | table:*/table:table-row | table:*/table:*/table:table-row"
ODS_CELLS = "table:table-cell | table:covered-table-cell"
SHOWN_ID = re.compile(r"0\d+|\d+(-\d+)+")


def ods_rows(source: Source, notes: list[str]) -> Iterator[Row]:
    from lxml import etree
    from odfdo import Element

    with source.open() as stream, read_as(source.name):
        with open_zip(stream, source.name, limits.DOCUMENT_BYTES) as packed:
            if b"encryption-data" in packed.read("META-INF/manifest.xml", most=limits.WORKBOOK_PART_BYTES):
                raise UserError("reading.password", name=source.name)
            markup = packed.read("content.xml", most=limits.WORKBOOK_PART_BYTES)
        if markup.count(b"<") > limits.DOCUMENT_TAGS:
            raise TooLarge(Message("tables.large_ods", name=source.name, limit=limits.DOCUMENT_TAGS))
        tree = etree.fromstring(markup, etree.XMLParser(resolve_entities=False, remove_comments=True))
        etree.strip_tags(tree, "{*}a", "{*}span")  # odfdo would write a link's address.
        content = Element.from_tag(tree)
        hidden = content.xpath("//style:style[style:table-properties/@table:display='false']/@style:name")
        tables: list[Any] = content.get_elements("//office:spreadsheet/table:table")
        sheets = [
            Worksheet(table.name, table.style not in hidden, partial(_ods_sheet, table, source.name))
            for table in tables
        ]
        yield from chosen_rows(sheets, source.name, notes)


def _ods_sheet(table: Any, name: str) -> Iterator[Row]:
    merged: Merged = {}
    return unmerged(_ods_cells(table, name, merged), merged)


def _ods_cells(table: Any, name: str, merged: Merged) -> Iterator[Row]:
    """A row or a cell may stand for a million of the same, so empty ones are only counted."""
    number = 0
    for row in table.get_elements(ODS_ROWS):
        cells: list[str] = []
        column = 0
        for cell in row.get_elements(ODS_CELLS):
            times = _count(cell, "number-columns-repeated")
            if text := _ods_text(cell):
                if column + times > limits.TABLE_COLUMNS:
                    raise TooLarge(Message("reading.too_many_columns", name=name, limit=limits.TABLE_COLUMNS))
                cells += [""] * (column - len(cells)) + [text] * times
                if (span := _count(cell, "number-rows-spanned")) > 1:
                    merged.setdefault(number + 1, {})[column] = number + span
            column += times
        times = _count(row, "number-rows-repeated")
        if cells and number + times > limits.TABLE_ROWS:
            raise TooLarge(Message("reading.too_many_rows", name=name, limit=limits.TABLE_ROWS))
        if times * len(cells) > limits.TABLE_CELLS:
            raise TooLarge(Message("reading.too_many_cells", name=name, limit=limits.TABLE_CELLS))
        yield from ((number + at, list(cells)) for at in range(1, times + 1 if cells else 0))
        number += times


def _count(element: Any, attribute: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:{attribute}") or 1))


def _ods_text(cell: Any) -> str:
    if any(int(spaces) > limits.TOKEN_CHARS for spaces in cell.xpath(".//text:s/@text:c")):
        raise TooLarge(Message("documents.long_word", limit=limits.TOKEN_CHARS))
    shown = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if date := cell.get_attribute_string("office:date-value"):
        return str(date).replace("T", " ").removesuffix(" 00:00:00")
    value = cell.get_attribute_string("office:value")
    is_number = value and cell.get_attribute_string("calcext:value-type") != "error"
    return as_text(float(value)) if is_number and not SHOWN_ID.fullmatch(shown) else shown


def xls_rows(source: Source, notes: list[str]) -> Iterator[Row]:
    import xlrd

    source.check_size(limits.DOCUMENT_BYTES)
    data = source.head(limits.DOCUMENT_BYTES)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise UserError("reading.password", name=source.name)
    with read_as(source.name):
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        sheets = [
            Worksheet(sheet.name, not sheet.visibility, partial(_xls_sheet, sheet)) for sheet in book.sheets()
        ]
        yield from chosen_rows(sheets, source.name, notes)


def _xls_sheet(sheet: Any) -> Iterator[Row]:
    merged: Merged = {}
    for top, end, column, _ in sheet.merged_cells:
        merged.setdefault(top + 1, {})[column] = end
    return unmerged(_xls_cells(sheet), merged)


def _xls_cells(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.get_rows(), 1):
        row = [_xls_text(cell, sheet.book) for cell in cells]
        while row and not row[-1]:
            row.pop()
        yield number, row


def _xls_text(cell: Any, book: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_NUMBER:
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return shown_number(cell.value, number_format or "")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return as_text(xlrd.xldate_as_datetime(cell.value, book.datemode))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    return as_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
