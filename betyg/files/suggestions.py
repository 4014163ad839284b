"""An earlier suggestions.csv that is about to be replaced. A teacher may have typed her grades into it."""

import shutil
from itertools import count
from pathlib import Path

import pandas as pd

from betyg.data.grades import is_suggestions_table
from betyg.data.table import Table
from betyg.files.tables.reading import read_table
from betyg.notices import warn
from betyg.wording.errors import UserError

OPTIONAL_COLUMNS = ("expected", "similar", "reasons", "evidence")
"""What `--evidence` adds, and so can add again."""


def earlier_suggestions(output: Path) -> Table | None:
    """The table at `output`, if there is one and `betyg suggest` wrote it."""
    if not output.is_file():
        return None
    try:
        table = read_table(output)
    except UserError:
        return None
    return table if is_suggestions_table(table) else None


def keep_grades(output: Path, earlier: Table, new: pd.DataFrame) -> None:
    """Copy the file, and say so, if it holds a grade or a column of hers that the new table lacks."""
    cells = earlier.cells.reindex(columns=["id", "grade", "value", "given"], fill_value="").map(str.strip)
    hers = (cells["given"] != "") | ((cells["grade"] != "") & (cells["value"] == ""))
    lost = hers & ~cells["id"].isin(new.loc[new["given"].notna(), "id"])
    if not lost.any() and set(earlier.columns) <= {*new.columns, *OPTIONAL_COLUMNS}:
        return
    names = (output.with_stem(f"{output.stem}.earlier-{number}") for number in count(1))
    copy = shutil.copy2(output, next(name for name in names if not name.exists()))
    warn(
        f"{output} held grades or columns of yours that the new table lacks, so it is kept as {copy}. "
        "To use its grades, give it to --grades."
    )
