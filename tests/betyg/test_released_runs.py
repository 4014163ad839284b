"""The runs of earlier releases, trained again and continued."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import betyg as api

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
FIXTURES = Path(__file__).parents[1] / "fixtures"
FEATURES = FIXTURES / "format-1" / "features.csv"


def test_an_interrupted_run_ends_with_the_reserve_and_the_grades_that_it_would_have_had(betyg, tmp_path):
    """Work that other code has saved in the checkpoint is done again, and never read."""
    released, run = FIXTURES / "format-1" / "run", tmp_path / "run"
    (run / "checkpoint" / f"v1-{'0' * 24}").mkdir(parents=True)
    shutil.copy(released / "input.json", run)
    betyg("select", FEATURES, "-o", run, "--clf", "ridge", "--folds", 2, "--reserve", 0.25, "--jobs", 1)
    for name in ("reserved.csv", "predictions.csv"):
        stored = pd.read_csv(released / name)
        pd.testing.assert_frame_equal(pd.read_csv(run / name).iloc[:, : stored.shape[1]], stored, rtol=1e-6)
    assert not (run / "checkpoint").exists()


@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_a_continued_run_keeps_a_released_runs_reserve(format, tmp_path):
    earlier = api.load_run(shutil.copytree(FIXTURES / format / "run", tmp_path / "run"))
    run = api.train(FEATURES, continues=earlier, clf="ridge", folds=2, seed=5, jobs=1)
    assert set(earlier.reserved["id"]) <= set(run.reserved["id"])
    assert set(earlier.predictions["id"]) <= set(run.predictions["id"])
    assert run.openings == earlier.openings != []
