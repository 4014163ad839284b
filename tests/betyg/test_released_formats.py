"""What users have stored opens in every later release. Never make these fixtures again: add a folder."""

import json
import shutil
import warnings
from pathlib import Path

import pandas as pd
import pytest

import betyg as api
from featurizer import Featurizer

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
FORMAT_2 = FIXTURES.with_name("format-2")
ESSAYS = FIXTURES / "essays.csv"


def assert_scores(found, stored):
    found, stored = pd.read_csv(found), pd.read_csv(stored)
    pd.testing.assert_frame_equal(
        found.iloc[:, : stored.shape[1]], stored, rtol=1e-6
    )  # New columns come last.


@pytest.mark.parametrize("name", ["lda", "svm-rbf", "svm-poly", "ert", "ridge", "stack"])
def test_a_model_gives_the_scores_that_it_gave(name, betyg, tmp_path):
    betyg("score", FIXTURES / f"{name}.betyg", FIXTURES / "features.csv", "-o", tmp_path / "scores.csv")
    assert_scores(tmp_path / "scores.csv", FIXTURES / f"{name}-scores.csv")


@pytest.mark.parametrize("name", ["stack-essays", "lstm"])
def test_a_model_of_content_gives_the_values_that_it_gave(name):
    """Any change to the tagging, a feature or the hashing shows here. Raise FEATURE_VERSION with it."""
    if name == "lstm":
        pytest.importorskip("torch")
    with warnings.catch_warnings(record=True, action="always") as raised:
        found = api.score(FIXTURES / f"{name}.betyg", ESSAYS)
    stored = pd.read_csv(FIXTURES / f"{name}-scores.csv")
    assert list(found["grade"]) == list(stored["grade"])
    assert list(found["value"]) == pytest.approx(list(stored["value"]), abs=1e-5)
    assert not [warning for warning in raised if "fingerprint" in str(warning.message)]


def test_a_feature_table_trains_a_model_that_knows_what_made_it(betyg, tmp_path):
    options = ("-o", tmp_path / "run", "--clf", "ridge", "--folds", 2, "--jobs", 1, "--json")
    result = json.loads(betyg("select", FIXTURES / "features.csv", *options).stdout)
    assert result["provenance"] == json.loads((FIXTURES / "features.csv.json").read_text())["provenance"]
    assert len(result["features"]) == 46


def test_a_run_can_be_tested_and_evaluated(betyg, tmp_path):
    run = shutil.copytree(FIXTURES / "run", tmp_path / "run")
    assert json.loads(betyg("test", run, "--force", "--json").stdout)["openings"] == 2
    assert_scores(run / "test-predictions.csv", FIXTURES / "run" / "test-predictions.csv")
    stored = json.loads((run / "result.json").read_text())
    assert json.loads(betyg("evaluate", run, "--json").stdout)["qwk"] == pytest.approx(stored["qwk_pooled"])


def test_a_pack_gives_the_features_that_it_gave():
    stored = pd.read_csv(FIXTURES / "pack-features.csv").drop(columns=["id", "grade"])
    found = Featurizer(FIXTURES / "pack").transform(list(pd.read_csv(ESSAYS)["text"][: len(stored)]))
    pd.testing.assert_frame_equal(found, stored, rtol=1e-6)


@pytest.mark.parametrize(
    ("model", "scores", "options"),
    [
        ("run/model.betyg", "traits-scores.csv", ()),
        ("cross-prompt.betyg", "cross-prompt-scores.csv", ("--scale", "F,E,D,C,B,A")),
    ],
)
def test_a_model_of_format_2_gives_the_scores_that_it_gave(model, scores, options, betyg, tmp_path):
    betyg("score", FORMAT_2 / model, ESSAYS, "-o", tmp_path / "scores.csv", *options)
    assert_scores(tmp_path / "scores.csv", FORMAT_2 / scores)


def test_a_model_of_format_3_sets_aside_the_passage_and_the_words_that_it_did(betyg, tmp_path):
    folder = FIXTURES.with_name("format-3")
    betyg("score", folder / "ridge.betyg", folder / "essays.csv", "-o", tmp_path / "scores.csv")
    assert_scores(tmp_path / "scores.csv", folder / "ridge-scores.csv")


@pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
def test_a_model_with_the_default_encoder_gives_the_values_that_it_gave():
    """Processors round int8 products differently. It downloads 1.1 GB the first time."""
    pytest.importorskip("onnxruntime")
    found = api.score(FORMAT_2 / "encoder.betyg", ESSAYS, encoder="default")
    stored = pd.read_csv(FORMAT_2 / "encoder-scores.csv")
    assert list(found["value"]) == pytest.approx(list(stored["value"]), abs=0.05)


def test_a_run_with_traits_can_be_tested_again(betyg, tmp_path):
    run = shutil.copytree(FORMAT_2 / "run", tmp_path / "run")
    assert json.loads(betyg("test", run, "--force", "--json").stdout)["openings"] == 2
    assert_scores(run / "test-predictions.csv", FORMAT_2 / "run" / "test-predictions.csv")
    assert "style" in json.loads(betyg("evaluate", run, "--json").stdout)["traits"]


def test_a_packs_judges_and_boosted_detector_mark_what_they_marked(tmp_path):
    pack = shutil.copytree(FIXTURES / "pack", tmp_path / "pack")
    shutil.copytree(FORMAT_2 / "proofreading", pack / "proofreading")
    texts = pd.read_csv(ESSAYS, index_col="id")["text"][:8].str.replace(" det ", " de ")
    stored = pd.read_csv(FORMAT_2 / "findings.csv")
    assert api.check(texts, lang=pack)[list(stored)].to_numpy().tolist() == stored.to_numpy().tolist()
