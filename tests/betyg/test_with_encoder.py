"""The commands with an encoder: a tiny one built here, and briefly the default."""

import shutil
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import betyg as api
from betyg.model.flags.rewordings import reworded_copies
from featurizer.representations.encoder.source import PACKAGES
from tests import support
from tests.tiny_encoder import build_encoder

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
QUICK = ("--folds", 2, "--reserve", 0, "--jobs", 1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def essays(demo_essays):
    table = pd.read_csv(demo_essays)[["id", "topic", "text", "grade"]][:72]
    return table.assign(style=table["text"].str.len().rank(pct=True).gt(0.5).astype(int))


@pytest.fixture(scope="module")
def run(betyg, essays, folder, tmp_path_factory):
    place = tmp_path_factory.mktemp("trained")
    essays.to_csv(place / "essays.csv", index=False)
    betyg(
        "select", place / "essays.csv", "-o", place / "run", "--trait", "style", "--encoder", folder, *QUICK
    )
    return place / "run"


def test_a_model_finds_its_encoder_unasked_and_gives_the_same_grades_with_a_copy(
    run, essays, folder, tmp_path
):
    scores = api.score(run, essays[:3])
    assert scores[["grade", "style_grade"]].notna().all(axis=None)
    moved = shutil.copytree(folder, tmp_path / "moved")
    pd.testing.assert_frame_equal(api.score(run, essays[:3], encoder=moved), scores)


def test_another_encoder_is_refused_and_no_grades_are_written(betyg, run, tmp_path):
    other, scores = build_encoder(tmp_path / "other", seed=1), tmp_path / "scores.csv"
    result = betyg("score", run, "-o", scores, "--encoder", other, exit_code=2)
    assert "would give other grades" in result.stderr
    assert not scores.exists()


def test_the_encoders_share_is_a_reason_and_the_sentences_add_up_to_it_and_the_wording(run, essays):
    (explained,) = api.explain(run, essays[:1])
    reasons = {one.name: one.contribution for family in explained.families for one in family.features}
    assert reasons["encoder"] != 0
    total = sum(passage.contribution for passage in explained.passages)
    assert total == pytest.approx(reasons["encoder"] + reasons["wording"])


def test_suggest_starts_from_a_model_with_an_encoder(run, essays):
    one_class = essays[essays["topic"] == "klimat"][["id", "text"]]
    suggested = api.suggest(one_class, model=run)["grade"]
    assert (suggested == api.score(run, one_class)["grade"]).mean() > 0.8


def test_suggest_learns_from_the_vectors_once_there_are_grades_and_an_empty_essay_is_no_obstacle(
    essays, folder
):
    texts = essays.set_index("id")["text"][:14].to_dict() | {"empty": ""}
    grades = essays.set_index("id")["grade"][:8]
    assert api.suggest(texts, encoder=folder)["rank"].equals(api.suggest(texts)["rank"])
    plain, found = (api.suggest(texts, grades=grades, encoder=one)["value"] for one in (None, folder))
    assert list(found.isna()) == list(plain.isna())
    assert not np.allclose(found.dropna(), plain.dropna())


def test_a_model_for_new_prompts_reads_the_vectors(essays, folder):
    trained = api.train(
        essays.drop(columns="style"), prompt="topic", cross_prompt=True, encoder=folder, reserve=0
    )
    assert "encoder_vector" in trained.model.columns
    new = essays[essays["topic"] == "klimat"]["text"]
    assert api.score(trained.model, new, scale="IG,G,VG,MVG")["grade"].nunique() > 1


def test_a_model_without_an_encoder_says_that_one_has_no_effect(betyg, demo_run, essays, folder, tmp_path):
    essays[:2].to_csv(tmp_path / "two.csv", index=False)
    result = betyg("score", demo_run, tmp_path / "two.csv", "-o", tmp_path / "out.csv", "--encoder", folder)
    assert "--encoder has no effect" in result.stderr


@pytest.mark.parametrize("command", ["check", "feedback"])
def test_an_encoder_without_an_adapter_is_refused_for_errors(betyg, demo_essays, folder, tmp_path, command):
    for encoder in (folder, "some/model"):
        result = betyg(command, demo_essays, "-o", tmp_path / "out", "--encoder", encoder, exit_code=2)
        assert "(FacebookAI/xlm-roberta-base)" in result.stderr


@pytest.mark.parametrize(
    ("lang", "template", "wrong", "right"),
    [
        ("sv", "Jag är mycket intresserad {} musik. Jag har bott i Sverige i tre år.", "på", "av"),
        ("en", "The graph shows the number of people who {} in cities.", "lives", "live"),
    ],
)
def test_the_default_encoder_mends_errors_and_leaves_the_mended_text(lang, template, wrong, right):
    """It downloads 1.1 GB the first time."""
    for package in PACKAGES:
        pytest.importorskip(package)
    text = template.format(wrong)
    found = api.check({"wrong": text, "right": template.format(right)}, lang=lang, encoder="default")
    marks = [(mark.id, text[mark.start : mark.end], list(mark.suggestions)) for mark in found.itertuples()]
    assert marks == [("wrong", wrong, [right])]


def test_a_copy_that_is_reworded_sentence_by_sentence_is_found_by_its_margin():
    random = np.random.default_rng(0)
    essays = {at: random.normal(size=(10, 200)) for at in range(12)}
    assert reworded_copies(essays, list("abcdefghijkl")) == {}
    essays[7] = essays[2][::-1] + random.normal(size=(10, 200))
    found = reworded_copies(essays, list("abcdefghijkl"))
    assert {at: flag.about for at, flag in found.items()} == {2: ("h",), 7: ("c",)}
    assert reworded_copies({at: essays[at] for at in range(2, 8)}, list("abcdefghijkl")) == {}


def test_suggest_flags_a_reworded_copy_with_the_default_encoder(demo_essays):
    pytest.importorskip("onnxruntime")
    rewordings = tomllib.loads((Path(support.__file__).parent / "reworded.toml").read_text("utf-8"))
    demo = pd.read_csv(demo_essays, index_col="id")
    texts = demo["text"][demo["topic"] == demo["topic"]["demo-005"]][:8].to_dict()
    texts["copy"] = rewordings["sentence_by_sentence"]["demo-005"]
    found = api.suggest(texts, encoder="default")
    assert list(found.index[found["flags"].str.contains("reworded_copy")]) == ["demo-005", "copy"]
