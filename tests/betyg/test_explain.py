import json

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def essays(demo_essays, tmp_path_factory):
    path = tmp_path_factory.mktemp("explain") / "essays.csv"
    pd.concat([pd.read_csv(demo_essays).head(3), pd.DataFrame({"id": ["empty"]})]).to_csv(path, index=False)
    return path


def test_the_contributions_add_up_to_the_value_that_score_gives(betyg, demo_run, essays, tmp_path):
    betyg("score", demo_run, essays, "-o", tmp_path / "scores.csv")
    *explained, empty = json.loads(betyg("explain", demo_run, essays, "--json").stdout)["essays"]
    for essay, value in zip(explained, pd.read_csv(tmp_path / "scores.csv")["value"], strict=False):
        families = essay["families"]
        assert [one["name"] for one in families] == [
            "length",
            "vocabulary",
            "sentences",
            "correctness",
            "content",
        ]
        parts = [feature["contribution"] for family in families for feature in family["features"]]
        assert essay["base"] + sum(parts) == pytest.approx(value, abs=1e-5)
        assert sum(family["contribution"] for family in families) == pytest.approx(sum(parts))
    assert (empty["grade"], empty["flags"][0]["flag"]) == (None, "no_words")


def test_it_speaks_the_models_language_unless_told_otherwise(betyg, demo_run, essays):
    swedish = betyg("explain", demo_run, essays, "--id", "demo-001").stdout
    english = betyg("explain", demo_run, essays, "--id", "demo-001", "--in", "en").stdout
    assert all(words in swedish for words in ("betygsförslag", "Längden", "Typiskt MVG"))
    assert all(words in english for words in ("suggested grade", "Its length", "Typical MVG"))
    assert "demo-002" not in swedish + english


def test_anyones_table_with_grades_that_follow_length_alone(betyg, tmp_path):
    words = np.arange(100, 700, 5.0)
    luck = np.random.default_rng(0).normal(size=len(words))
    table = pd.DataFrame({"id": range(len(words)), "grade": words // 10, "words": words, "luck": luck})
    table.to_csv(tmp_path / "table.csv", index=False)
    betyg(
        "select",
        tmp_path / "table.csv",
        "-o",
        tmp_path / "run",
        "--clf",
        "ridge",
        "--reserve",
        0,
        "--jobs",
        1,
    )
    done = betyg("explain", tmp_path / "run", tmp_path / "table.csv", "--id", 110, "--json")
    length, other = json.loads(done.stdout)["essays"][0]["families"]
    assert length["contribution"] == pytest.approx((650 - np.median(words)) / 10, rel=0.1)
    assert (other["name"], other["contribution"]) == ("other", pytest.approx(0, abs=0.5))
    typical = list(length["features"][0]["typical"].values())
    assert len(typical) == 7
    assert typical == sorted(typical)
