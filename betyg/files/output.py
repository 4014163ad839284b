"""Writing results: whole or not at all, never over the input, and with users' text kept as text."""

import codecs
import csv
import io
import json
import math
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import IO, TYPE_CHECKING, Any

from betyg.files.documents.reading import ENDINGS
from betyg.files.source import SURROGATE
from betyg.files.tables.delimited import guard
from betyg.wording.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

SHEET_ROWS, SHEET_COLUMNS, SHEET_CELL_CHARS = 1_048_576, 16_384, 32_767
FOLDER_PAGES = ("report.html", "test-report.html", "class.html")
"""The pages in a folder of betyg's own, a run or a class's feedback, which is never read as essays."""
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""What JSON may leave as it is, but some readers of lines break at."""


@contextmanager
def write_atomically(path: Path | str) -> Iterator[Path]:
    """A temporary file's path, which replaces `path` if the block succeeds and is removed if it doesn't."""
    path = Path(path)
    if path.is_dir():
        raise UserError("writing.is_folder", name=path)
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device, which a rename would destroy
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{secrets.token_hex(4)}.partial{target.suffix}")
    try:
        temporary.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        if error.filename in (None, str(temporary)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def check_writable(path: Path | str, *, folder: bool = False) -> None:
    """Stop, before long work, unless this file (or files in this `folder`) can be written. Leaves nothing."""
    path = Path(path)
    if str(path) == "-":
        return
    if path.is_dir() and not folder:
        raise UserError("writing.is_folder", name=path)
    if path.exists() and not (path.is_file() or path.is_dir()):
        return
    target = path.resolve()
    nearest = next(place for place in (target, *target.parents)[not folder :] if place.exists())
    if not nearest.is_dir():
        raise UserError("writing.inside_file", name=path, file=nearest)
    probe = nearest / f".{secrets.token_hex(4)}.partial"
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
        if target.is_file():
            target.open("rb+").close()  # Windows refuses this while Excel has the file open.
    except OSError as error:
        raise UserError("writing.refused", name=path, cause=error.strerror) from error


def refuse_overwrite(output: Path | str, *inputs: object) -> None:
    """Stop if `output` is one of the inputs under any name, or a document in a folder that is."""
    output = Path(output)
    if str(output) == "-":
        return
    for given in (Path(path) for path in inputs if isinstance(path, Path | str) and str(path) != "-"):
        is_essay = given.is_dir() and _is_essay_in(output, given)
        if given.exists() and output.exists() and (is_essay or output.samefile(given)):
            raise UserError("writing.over_input", name=output, input=given)
        if is_essay and output.name not in FOLDER_PAGES:
            raise UserError("writing.among_essays", name=output, input=given)


def _is_essay_in(file: Path, folder: Path) -> bool:
    return file.suffix.lower() in ENDINGS and file.resolve().is_relative_to(folder.resolve())


def write_table(frame: "pd.DataFrame", path: Path | str) -> None:
    """Write the columns, without the index, in the format of the file's ending. `-` is standard output."""
    if str(path) == "-":
        sys.stdout.flush()
        write_csv(frame, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    write = writer_for(path)
    with write_atomically(path) as temporary, temporary.open("wb") as file:
        write(frame, file)


def table_bytes(frame: "pd.DataFrame", name: Path | str) -> bytes:
    """The file that `write_table` would write under this name."""
    file = io.BytesIO()
    writer_for(name)(frame, file)
    return file.getvalue()


def writer_for(path: Path | str) -> Callable[["pd.DataFrame", IO[bytes]], None]:
    """What writes a table of this name. Ask before long work, so that a wrong ending is refused at once."""
    ending = Path(path).suffix.lower()
    if ending not in WRITERS:
        raise UserError("writing.table_ending", name=path, ending=ending)
    return WRITERS[ending]


def _rows(frame: "pd.DataFrame") -> Iterator[list[Any]]:
    """The header and the rows as Python's own values, with None for what is missing."""
    yield [str(name) for name in frame.columns]
    for start in range(0, len(frame), 1000):
        part = frame.iloc[start : start + 1000]
        for row in part.astype(object).where(part.notna(), None).to_numpy().tolist():
            yield [cell.tolist() if hasattr(cell, "tolist") else cell for cell in row]


def write_csv(frame: "pd.DataFrame", file: IO[bytes], separator: str = ",") -> None:
    text = codecs.getwriter("utf-8")(file, "replace")
    minimal = csv.writer(text, delimiter=separator, lineterminator="\n")
    # Before Python 3.13, csv quotes a carriage return only if the line terminator has one.
    quoted = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in _rows(frame):
        writer = quoted if any(isinstance(cell, str) and "\r" in cell for cell in row) else minimal
        writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])


def write_jsonl(frame: "pd.DataFrame", file: IO[bytes]) -> None:
    rows = _rows(frame)
    header = next(rows)
    for row in rows:
        line = json.dumps(plain(dict(zip(header, row, strict=True))), ensure_ascii=False, default=str)
        file.write(line.translate(LINE_BREAKS).encode(errors="replace") + b"\n")


def write_xlsx(frame: "pd.DataFrame", file: IO[bytes]) -> None:
    """Numbers are stored as numbers, so that Excel shows them with the reader's own decimal mark."""
    import xlsxwriter

    _check_fits_sheet(frame)
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:  # Else essays go to temporary files.
        sheet = book.add_worksheet("betyg")
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(frame.columns):
            sheet.set_column(column, column, max(14, len(str(name)) + 2))
        for row, values in enumerate(_rows(frame)):
            for column, value in enumerate(values):
                _fill(sheet, row, column, value)
    file.write(packed.getbuffer())


def _check_fits_sheet(frame: "pd.DataFrame") -> None:
    if len(frame) >= SHEET_ROWS or frame.shape[1] > SHEET_COLUMNS:
        raise UserError("writing.large_sheet")
    for name, column in frame.select_dtypes(exclude="number").items():
        if any(len(cell) > SHEET_CELL_CHARS for cell in column if isinstance(cell, str)):
            raise UserError("writing.long_cell", column=name, limit=SHEET_CELL_CHARS)


class _Exact(float):
    """XlsxWriter formats a number to 16 digits, one too few to read back the same."""

    def __format__(self, style: str) -> str:
        return repr(float(self)).removesuffix(".0")


def _fill(sheet: Any, row: int, column: int, value: object) -> None:
    """Each type is written by its own method, since `write` would make `=1` a formula."""
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        sheet.write_number(row, column, _Exact(value))
    elif value is not None:
        sheet.write_string(row, column, SURROGATE.sub("\ufffd", str(value)))


WRITERS: dict[str, Callable[["pd.DataFrame", IO[bytes]], None]] = {
    "": write_csv,
    ".csv": write_csv,
    ".txt": write_csv,
    ".tsv": partial(write_csv, separator="\t"),
    ".xlsx": write_xlsx,
    ".jsonl": write_jsonl,
    ".ndjson": write_jsonl,
}


def plain(value: Any) -> Any:
    """The value as JSON holds it: arrays as lists, and what is undefined as None."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, PurePath) else value


def to_json(value: Any, ascii_only: bool = False) -> str:
    return SURROGATE.sub("\ufffd", json.dumps(plain(value), ensure_ascii=ascii_only, indent=1))
