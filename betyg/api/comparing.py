"""What `evaluate`, `audit` and `raters` share: the forms of their tables, and what their results can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from betyg.api.inputs import TableLike
from betyg.data import headers
from betyg.data.table import Table
from betyg.files.output import check_writable, plain, refuse_overwrite
from betyg.files.tables.reading import read_table
from betyg.report.page import Page, summary_html, table_paths, write_page
from betyg.store.run_files import read_run
from betyg.store.run_folder import RESULT
from betyg.study.evaluation.columns import ScoreTable
from betyg.study.training.run import TrainedRun
from betyg.wording.errors import UserError

ScoresLike: TypeAlias = TableLike | pd.Series | TrainedRun
PREDICTION_FILES = ("predictions.csv", "test-predictions.csv")


class TableReader:
    """Turns what the caller gave into tables, and notes the files, which a report must not replace."""

    def __init__(self, id_column: str | None, encoding: str | None) -> None:
        self.id_column, self.encoding, self.files = id_column, encoding, list[Path]()

    def table(self, given: TableLike, name: str) -> Table:
        if isinstance(given, pd.DataFrame):
            unseen = [level for level in given.index.names if level and level not in given]
            return Table.of_frame(given.reset_index(unseen) if unseen else given, name)
        self.files.append(Path(given))
        return read_table(Path(given), encoding=self.encoding)

    def scores(self, given: ScoresLike, name: str, with_test: bool = False) -> ScoreTable:
        if isinstance(given, pd.DataFrame | pd.Series):
            return ScoreTable(Table.of_frame(self._with_ids(pd.DataFrame(given)), name))
        if isinstance(given, TrainedRun) or Path(given).is_dir():
            return self.run(given, with_test)
        table, path = self.table(given, name), Path(given)
        ours = (
            path.name in PREDICTION_FILES
            and "human_value" in table.cells
            and path.with_name(RESULT).is_file()
        )
        return ScoreTable(table, read_run(path.parent).result if ours else None)

    def run(self, given: TrainedRun | str | PathLike[str], with_test: bool = False) -> ScoreTable:
        """Its out-of-fold grades, `with_test` followed by the reserved essays' if they have been opened."""
        if isinstance(given, TrainedRun):
            run, name = given, "the run"
        else:
            run, name = read_run(Path(given)), str(Path(given, PREDICTION_FILES[0]))
            self.files.extend(Path(given).iterdir())
        rows = pd.concat([run.predictions, run.test_predictions]) if with_test else run.predictions
        return ScoreTable(Table.of_frame(rows, name), run.result)

    def _with_ids(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The index serves where no column has the ids."""
        names = [*filter(None, [self.id_column]), *headers.ID]
        if headers.named(map(str, frame.columns), names) or not frame.index.is_unique:
            return frame
        own_name = self.id_column and self.id_column == frame.index.name
        return frame.assign(**{str(self.id_column) if own_name else "id": list(frame.index)})


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    """A result that can be printed, shown in a notebook, and written as a report."""

    _page: Page
    _text: str
    _data: dict[str, Any]
    _inputs: Sequence[Path]

    @property
    def conclusion(self) -> str:
        """In plain words, with the headline first."""
        return "\n".join(self._page.conclusion)

    @property
    def warnings(self) -> list[str]:
        return list(self._page.warnings)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """All of the report's tables, by the names of their CSV files."""
        return self._page.tables()

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return dict(plain(self._data))

    def report(self, path: str | PathLike[str]) -> Path:
        """Write the report as one HTML file, and its tables as CSV in a folder beside it. Returns that."""
        path = Path(path)
        folder = path.with_name(f"{path.stem}-tables") if path.name else path
        for file in (path, *table_paths(folder).values()):
            refuse_overwrite(file, *self._inputs)
        if path.suffix.lower() not in (".html", ".htm"):
            raise UserError("comparing.report_ending", path=path)
        check_writable(path)
        check_writable(folder, folder=True)
        write_page(self._page, path, folder)
        return folder

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._page.conclusion[0]}>"

    def _repr_html_(self) -> str:
        return summary_html(self._page)
