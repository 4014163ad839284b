"""A run as the files in its folder, and back.

The reserved essays' grades are sealed in the run, so it can be tested after its input has moved.
"""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import pandas as pd

from betyg import limits
from betyg.files.output import write_table
from betyg.files.source import read_as
from betyg.files.tables.delimited import unguard
from betyg.files.tables.reading import read_table
from betyg.store import arrays
from betyg.store.model_file import NAME, load_model, save_model
from betyg.store.run_folder import FORMAT, OPENINGS, RESULT, read_json, read_result, write_json
from betyg.study.training.dataset import SPLIT_GROUP
from betyg.study.training.result import RunResult
from betyg.study.training.run import Opening, ReserveSides, TrainedRun

PREDICTIONS, TEST_PREDICTIONS = "predictions.csv", "test-predictions.csv"
_SEALED, _SEALED_DOCUMENT = "reserved.sealed", "sealed.json"


def write_run(run: TrainedRun, folder: Path) -> None:
    save_model(run.model, folder / NAME)
    for name in ("predictions", "reserved", "candidates", "ranking"):
        write_table(getattr(run, name), folder / f"{name}.csv")
    digests = {side: sorted(own) for side, own in vars(run.get_digests()).items()}
    sealed = {"format": FORMAT, "columns": run.get_sealed().to_dict("list"), "digests": digests}
    arrays.write(folder / _SEALED, _SEALED_DOCUMENT, sealed)
    write_json(folder / RESULT, run.result.to_dict())


def write_test(run: TrainedRun, folder: Path) -> None:
    if run.openings:
        write_json(folder / OPENINGS, {"openings": [asdict(opening) for opening in run.openings]})
    if run.test_predictions is not None:
        write_table(run.test_predictions, folder / TEST_PREDICTIONS)


def read_run(folder: Path) -> TrainedRun:
    stored = read_result(folder)
    with read_as(str(folder / RESULT)):
        result = RunResult.from_dict(stored)
    return TrainedRun(
        result,
        _predictions(folder / PREDICTIONS),
        _figures(folder / "candidates.csv"),
        _figures(folder / "ranking.csv"),
        partial(load_model, folder),
        partial(_sealed, folder / _SEALED),
        partial(_digests, folder / _SEALED),
        read_openings(folder),
        _predictions(folder / TEST_PREDICTIONS) if (folder / TEST_PREDICTIONS).exists() else None,
    )


def read_openings(folder: Path) -> list[Opening]:
    path = folder / OPENINGS
    return [Opening(**opening) for opening in read_json(path)["openings"]] if path.exists() else []


def _predictions(path: Path) -> pd.DataFrame:
    """Ids and grades stay text, whatever they look like."""
    table = read_table(path)
    numeric = [
        name
        for name in table.columns
        if name in ("fold", SPLIT_GROUP) or name.rpartition("_")[2] in ("value", "confidence")
    ]
    frame = table.cells.assign(**{name: table.numbers(name) for name in numeric}).reset_index(drop=True)
    return frame.astype({name: int for name in ("fold", SPLIT_GROUP) if name in frame})


def _figures(path: Path) -> pd.DataFrame:
    names = dict.fromkeys(("prompt", "feature"), unguard)
    return pd.read_csv(path, converters=names, keep_default_na=False, na_values=["", "nan"])


def _sealed(path: Path) -> pd.DataFrame:
    return _unsealed(path)[0]


def _digests(path: Path) -> ReserveSides:
    return _unsealed(path)[1]


def _unsealed(path: Path) -> tuple[pd.DataFrame, ReserveSides]:
    with arrays.opened(path, _SEALED_DOCUMENT, "a run's sealed grades", FORMAT, limits.MODEL_BYTES) as sealed:
        digests = sealed.get("digests", {})  # The first release stored none, and knew its essays by id.
        return pd.DataFrame(sealed["columns"]), ReserveSides(
            **{side: frozenset(digests[side]) for side in digests}
        )
