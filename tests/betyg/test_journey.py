"""From the demo essays to grades, through the commands."""

import json
import shutil
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

from featurizer.features import feature_names
from featurizer.pack import load_pack

QUICK = ("--folds", 3, "--jobs", 1)
ENGLISH = "The children walked home through the forest, and they talked about what had happened at school."


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.fixture(scope="module")
def work(betyg, demo_essays, demo_run, tmp_path_factory):
    """A folder with the demo essays' features, a run from those, and a run from the essays themselves."""
    folder = tmp_path_factory.mktemp("journey")
    betyg("features", demo_essays, "-o", folder / "features.csv", "--keep", "topic", "--jobs", 1)
    betyg("select", folder / "features.csv", "-o", folder / "lda", "--clf", "lda", *QUICK)
    shutil.copytree(demo_run, folder / "stack")
    return folder


@pytest.fixture
def score(betyg, tmp_path):
    def run(model, texts, *options, exit_code=0):
        pd.DataFrame({"id": list(texts), "text": list(texts.values())}).to_csv(
            tmp_path / "in.csv", index=False
        )
        command = ("score", model, tmp_path / "in.csv", "-o", tmp_path / "out.csv", "--jobs", 1, *options)
        done = betyg(*command, exit_code=exit_code)
        return (None if exit_code else read(tmp_path / "out.csv")), done.stderr

    return run


def test_the_feature_table_has_id_grade_and_the_46_in_order(work):
    assert list(read(work / "features.csv")) == ["id", "grade", *feature_names("thesis"), "topic"]


def test_essays_and_their_table_reserve_the_same_essays(work):
    assert read(work / "lda" / "reserved.csv").equals(read(work / "stack" / "reserved.csv"))


def test_a_model_from_a_table_scores_essays_as_it_scores_their_rows(work, betyg, demo_essays, tmp_path):
    betyg("score", work / "lda", demo_essays, "-o", tmp_path / "essays.csv", "--jobs", 1)
    betyg("score", work / "lda", work / "features.csv", "-o", tmp_path / "table.csv")
    essays, table = read(tmp_path / "essays.csv"), read(tmp_path / "table.csv")
    assert list(essays) == ["id", "grade", "value", "confidence", "flags", "expected_value"]
    assert list(essays["id"]) == list(read(demo_essays)["id"])
    assert list(essays["grade"]) == list(table["grade"])
    assert set(essays["grade"]) == {"IG", "G", "VG", "MVG"}
    assert essays["confidence"].astype(float).between(0, 1).all()


def test_the_default_is_stack_on_the_full_set_and_says_where_its_essays_come_from(work):
    result = json.loads((work / "stack" / "result.json").read_text())
    assert result["classifier"] == "stack"
    assert len(result["features"]) > 46
    for run in ("lda", "stack"):
        assert "model-written" in (work / run / "report.html").read_text()


def test_no_file_of_a_run_holds_the_essays_words(work, demo_essays):
    text = " ".join(read(demo_essays)["text"])
    telling = {word.encode() for word in text.split() if len(word) > 14 and word.isalpha()}
    assert len(telling) > 20
    for path in filter(lambda path: path.is_file(), (work / "stack").rglob("*")):
        data = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                data = b"".join(map(archive.read, archive.namelist()))
        assert not [word for word in telling if word in data], path


def test_ids_stay_as_written_and_essays_without_words_keep_their_rows(work, score, demo_essays):
    essay = read(demo_essays)["text"][0]
    scores, _ = score(work / "stack", {"007": "", "07": essay, "7": "?!", "NA": "   "})
    assert list(scores["id"]) == ["007", "07", "7", "NA"]
    assert [bool(grade) for grade in scores["grade"]] == [False, True, False, False]
    assert list(scores["flags"][[0, 2, 3]]) == ["no_words"] * 3


def test_a_batch_with_nothing_to_score_keeps_its_rows(work, score):
    assert list(score(work / "stack", {"a": "?!"})[0]["flags"]) == ["no_words"]


def test_an_essays_score_is_the_same_alone_and_in_a_batch(work, score, demo_essays):
    essays = dict(read(demo_essays)[["id", "text"]].head(5).to_numpy())
    together = score(work / "stack", essays)[0]
    alone = score(work / "stack", dict([essays.popitem()]))[0]
    assert float(alone["value"][0]) == pytest.approx(float(together["value"][4]), abs=1e-9)


def test_essays_in_another_language_are_refused(work, score):
    _, message = score(work / "lda", {str(n): ENGLISH * n for n in range(1, 5)}, exit_code=2)
    assert "another language" in message


def test_another_pack_gives_a_warning(work, score, tmp_path):
    pack = shutil.copytree(load_pack("sv").path, tmp_path / "pack")
    with (pack / "words.toml").open("a") as file:
        file.write("\n# changed\n")
    assert "fingerprint" not in score(work / "lda", {"a": "Hon läser en bok."})[1]
    assert "fingerprint" in score(work / "lda", {"a": "Hon läser en bok."}, "--lang", pack)[1]


def test_a_table_that_lacks_the_models_features_is_refused(work, betyg, tmp_path):
    read(work / "features.csv").drop(columns="nominal_ratio").to_csv(tmp_path / "t.csv", index=False)
    assert "nominal_ratio" in betyg("score", work / "lda", tmp_path / "t.csv", "-o", "-", exit_code=2).stderr
    assert "content" in betyg("score", work / "stack", work / "features.csv", "-o", "-", exit_code=2).stderr


def test_no_command_overwrites_its_input(work, betyg, demo_essays, tmp_path):
    essays = shutil.copy(demo_essays, tmp_path / "predictions.csv")
    betyg("features", essays, "-o", essays, exit_code=2)
    betyg("score", work / "lda", essays, "-o", essays, exit_code=2)
    betyg("select", essays, "-o", tmp_path, exit_code=2)
    assert essays.read_bytes() == demo_essays.read_bytes()


def test_help_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "betyg", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "pandas", "scipy", "sklearn", "torch", "fastapi"}
