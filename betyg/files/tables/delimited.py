"""The rows of CSV and TSV files, whatever their separator."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from betyg import limits
from betyg.data import headers
from betyg.files.source import TooLarge
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

Row = tuple[int, list[str]]
"""The number that the user sees, and the cells."""

SEPARATORS = (",", ";", "\t", "|")
HEAD_CHARS = 1 << 20
FORMULA = re.compile(r"'*\s*[=+\-@]")
NUMBER = re.compile(r"-\d+(\.\d+)?([eE][-+]?\d+)?", re.ASCII)


class BadQuotes(UserError):
    """Quotation marks that don't follow CSV's rules."""


def guard(cell: str) -> str:
    """The cell with an apostrophe first, if a spreadsheet would take it for a formula."""
    return f"'{cell}" if FORMULA.match(cell) and cell != "-" and not NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


@dataclass(frozen=True)
class Dialect:
    separator: str
    padded: bool = False
    quoted: bool = True

    def reader(self, lines: Iterator[str], strict: bool) -> Iterator[list[str]]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARS))
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.padded,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=strict,
        )


def find_dialect(head: str) -> Dialect:
    """The separator that gives a header with known names, and then the most rows as wide as it."""
    trials = [_trial(head, Dialect(separator)) for separator in SEPARATORS]
    return max(trials, key=lambda trial: trial[0])[1]


def _trial(head: str, dialect: Dialect) -> tuple[tuple[int, ...], Dialect]:
    reader = dialect.reader(io.StringIO(head, newline=""), strict=False)
    filled = (row[: limits.TABLE_COLUMNS] for row in reader if any(map(str.strip, row)))
    if not (rows := list(islice(filled, headers.SEARCHED_ROWS))):
        return (0, 0, 0), dialect
    header, *body = rows[headers.find_header(rows) :]
    known = headers.known_names(header)
    fitting = 1 + sum(len(row) == len(header) for row in body) if known or len(header) > 1 else 0
    padded = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    return (known, fitting, len(header)), replace(dialect, padded=padded)


def lines(text: IO[str], name: str) -> Iterator[str]:
    while line := text.readline(limits.ROW_CHARS):
        if len(line) == limits.ROW_CHARS:
            raise TooLarge(Message("reading.long_line", name=name, limit=limits.ROW_CHARS))
        yield line


def rows(text: IO[str], name: str, dialect: Dialect) -> Iterator[Row]:
    number = separators = 0

    def narrow() -> Iterator[str]:
        """The lines, up to a row that would split into a list many times its own size."""
        nonlocal separators
        for line in lines(text, name):
            if (separators := separators + line.count(dialect.separator)) > limits.ROW_CHARS / 20:
                raise TooLarge(Message("reading.too_many_columns", name=name, limit=limits.TABLE_COLUMNS))
            yield line

    try:
        for number, row in enumerate(dialect.reader(narrow(), strict=True), 1):
            separators = 0
            yield number, [unguard(cell) if cell[:1] == "'" else cell for cell in row]
    except csv.Error as error:
        raise BadQuotes(Message("reading.bad_quotes", name=name, row=number + 1, cause=str(error))) from error
