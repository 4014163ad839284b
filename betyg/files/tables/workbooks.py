"""The rows of a workbook, as Excel shows them. openpyxl is imported when an xlsx turns up."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from betyg import limits
from betyg.data import headers
from betyg.data.suggestion_columns import has_given
from betyg.files.archive import open_zip
from betyg.files.source import SURROGATE, Source, TooLarge, read_as
from betyg.files.tables.delimited import Row
from betyg.files.tables.formats import as_text
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
Merged = dict[int, dict[int, int]]
"""By first row and column, the last row."""
FORMAT_TOKEN = re.compile(r'\[[^\]]*\]|"([^"]*)"|\\(.)|([0#])|([-+ /():])|(.)')


class Worksheet(NamedTuple):
    title: str
    is_visible: bool
    rows: Callable[[], Iterator[Row]]


def xlsx_rows(source: Source, notes: list[str]) -> Iterator[Row]:
    from openpyxl.reader.excel import ExcelReader

    with source.open() as stream, read_as(source.name), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        bounded = open_zip(stream, source.name, limits.WORKBOOK_BYTES)
        bounded.largest_read = limits.WORKBOOK_PART_BYTES
        # What load_workbook does, but on a zip of ours.
        reader = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
        reader.archive = bounded
        _load(reader)
        sheets = [
            Worksheet(sheet.title, sheet.sheet_state == "visible", partial(_sheet, sheet, source.name))
            for sheet in reader.wb.worksheets
        ]
        yield from chosen_rows(sheets, source.name, notes)


def _load(reader: Any) -> None:
    """openpyxl hides the cause of a ValueError behind general advice."""
    try:
        reader.read()
    except ValueError as error:
        raise error.__cause__ or error from None


def chosen_rows(sheets: list[Worksheet], name: str, notes: list[str]) -> Iterator[Row]:
    """The rows of the visible sheet that looks most like a table of ours; of equals, the first."""
    promise = {sheet: _promise(sheet) for sheet in sheets}
    visible = [sheet for sheet in sheets if sheet.is_visible]
    best = max(sheets, key=promise.__getitem__)
    chosen = max(visible, key=promise.__getitem__, default=best)
    hidden = [sheet for sheet in sheets if sheet not in visible and promise[sheet][0] >= 2]
    is_no_table = promise[chosen][1] < 2 or (hidden and promise[chosen][0] < 2)
    if not visible or (is_no_table and promise[chosen] < promise[best]):
        raise UserError("reading.hidden_sheet", name=name, sheet=best.title)
    notes.extend(Message("reading.unread_hidden_sheet", name=name, sheet=sheet.title) for sheet in hidden)
    if others := [sheet.title for sheet in visible if promise[sheet][1] and sheet is not chosen]:
        notes.append(Message("reading.other_sheets", name=name, sheet=chosen.title, others=others))
    return chosen.rows()


def _promise(sheet: Worksheet) -> tuple[int, int]:
    """The known names in the sheet's header, and whether it has no column, one or several."""
    rows = islice(sheet.rows(), 2 * headers.SEARCHED_ROWS)
    top = [row for _, row in rows if any(map(str.strip, row))]
    header = top[headers.find_header(top)] if top else []
    # Beside the sheet in which she sets her grades, she may keep last term's in another.
    known = len(headers.KNOWN) if has_given(header) else headers.known_names(header)
    return known, min(2, sum(map(bool, header)))


def _sheet(sheet: Any, name: str) -> Iterator[Row]:
    return unmerged(_cells(sheet, name), _merged_ranges(sheet))


def _cells(sheet: Any, name: str) -> Iterator[Row]:
    # Some programs declare a sheet smaller than it is, which would cut it off.
    sheet.reset_dimensions()
    seen = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if (seen := seen + len(cells)) > limits.TABLE_CELLS:
            raise TooLarge(Message("reading.too_many_cells", name=name, limit=limits.TABLE_CELLS))
        row = ["" if cell.value is None else _shown(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        yield number, row


def _merged_ranges(sheet: Any) -> Merged:
    """openpyxl tells them only if it may hold the whole sheet."""
    from openpyxl.utils import column_index_from_string

    ranges: Merged = defaultdict(dict)
    with sheet._get_source() as xml:
        block = b""
        while more := xml.read(limits.MB):
            block = block[-100:] + more
            for column, first, last in MERGED_RANGE.findall(block):
                ranges[int(first)][column_index_from_string(column.decode()) - 1] = int(last)
    return ranges


def unmerged(rows: Iterator[Row], ranges: Merged) -> Iterator[Row]:
    """A cell that is merged downward belongs to each of its rows that has anything else in it."""
    spanning: dict[int, tuple[int, str]] = {}
    for number, row in rows:
        spanning = {column: span for column, span in spanning.items() if span[0] >= number}
        for column, (_, text) in spanning.items() if row else ():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        starting = ranges.get(number, {})
        spanning |= {column: (last, row[column]) for column, last in starting.items() if column < len(row)}
        yield number, row


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return SURROGATE.sub("\ufffd", unescape(value))
    return shown_number(value, cell.number_format) if isinstance(value, int | float) else as_text(value)


def shown_number(value: float, number_format: str) -> str:
    text = as_text(value)
    if text.isdigit() and (mask := _id_mask(number_format)):
        places = [at for at, part in enumerate(mask) if part in ("0", "#")]
        digits = text.zfill(mask.count("0")).rjust(len(places))
        spare = len(digits) - len(places)  # They go to the first place.
        filled = dict(zip(places, [digits[: spare + 1], *digits[spare + 1 :]], strict=True))
        return "".join(filled[at].strip() if at in filled else part[1:] for at, part in enumerate(mask))
    return text


@cache
def _id_mask(number_format: str) -> list[str]:
    r"""The parts of a format for ids, such as `000000\-0000`: `0`, `#`, or a literal after an apostrophe.

    Empty for any other format, since an amount is read with every digit and without its unit.
    """
    tokens = FORMAT_TOKEN.findall(number_format.partition(";")[0])
    mask = [digit or f"'{quoted}{escaped}{plain}" for quoted, escaped, digit, plain, _ in tokens]
    is_id = mask.count("0") > 1 or ("'-" in mask and "#" in mask)
    return mask if is_id and mask[-1] in ("0", "#") and not any(other for *_, other in tokens) else []
