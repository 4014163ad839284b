import json
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from classifiers.estimators import LstmScorer
from classifiers.scale import Scale
from classifiers.search.lstm_table import VARIANTS, as_text, cell

TINY = {"dimensions": 3, "epochs": 1, "max_words": 6}
INSTALL = 'pip install ".[neural]"'
WORDS = ["hon", "läser", "skolan", "boken", "gärna", "idag", "och", "skriver", "mycket", "hemma"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("lstm"), np.random.default_rng(0)
    texts = [" ".join(random.choice(WORDS, 12)) + "." for _ in range(24)]
    essays = pd.DataFrame({"id": range(24), "text": texts, "grade": ["G", "VG"] * 12})
    essays.to_csv(folder / "essays.csv", index=False)
    essays.assign(words=range(24)).drop(columns="text").to_csv(folder / "features.csv", index=False)
    (folder / "sv.vec").write_text("2 3\nhon 1 0 0\nskolan 0 1 0\n")
    return folder


@pytest.fixture(scope="module")
def neural():
    pytest.importorskip("torch")
    pytest.importorskip("gensim")


@pytest.fixture(scope="module")
def run(neural, betyg, files):
    grid = json.dumps(TINY | {"units": 4, "head": ["softmax", "regression"]})
    betyg("select", files / "essays.csv", "-o", files / "run", "--clf", "lstm", "--grid", grid,
          "--vectors", files / "sv.vec", "--jobs", 1)  # fmt: skip
    return files / "run"


def test_a_run_has_five_folds_and_names_its_vectors(run):
    result = json.loads((run / "result.json").read_text())
    assert (result["classifier"], result["folds"], result["params"]["embeddings"]) == ("lstm", 5, "learned")
    assert result["params"]["vectors"].startswith("sv.vec (")
    assert list(pd.read_csv(run / "candidates.csv")["head"]) == ["softmax", "regression"]
    assert "lstm" in (run / "report.html").read_text()


def test_the_model_holds_no_words(run):
    with zipfile.ZipFile(run / "model.betyg") as model:
        content = b"".join(map(model.read, model.namelist()))
    assert not [word for word in WORDS if len(word) > 4 and word.encode() in content]


def test_score_and_test_give_the_reserved_essays_the_same_values(run, betyg, files, tmp_path):
    betyg("test", run, "--force")
    betyg("score", run / "model.betyg", files / "essays.csv", "-o", tmp_path / "scores.csv")
    both = pd.read_csv(run / "test-predictions.csv").merge(pd.read_csv(tmp_path / "scores.csv"), on="id")
    assert len(both) == 3
    np.testing.assert_allclose(both["value_x"], both["value_y"])


def test_scoring_without_the_extra_says_how_to_get_it(run, betyg, files, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = betyg("score", run, files / "essays.csv", "-o", tmp_path / "scores.csv", exit_code=2)
    assert INSTALL in result.stderr
    assert "damaged" not in result.stderr


@pytest.mark.parametrize("command", [("select", "--clf", "lstm"), ("lstm-table",)])
def test_training_without_the_extra_says_so_before_it_reads_anything(betyg, tmp_path, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert INSTALL in betyg(*command, "unread.csv", "-o", tmp_path / "run", exit_code=2).stderr


def test_nothing_imports_torch_until_an_lstm_is_used():
    code = (
        "import sys, betyg.study.training.lstm_table, betyg.api.score, classifiers;"
        "classifiers.LstmScorer();"
        "sys.exit('torch' in sys.modules or 'gensim' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("select features.csv --clf lstm", "features.csv is a feature table"),
        ("select essays.csv --vectors sv.vec", "--vectors is for --clf lstm"),
        ("select essays.csv --clf lstm --vectors gone.bin", "There is no file gone.bin"),
        ('select essays.csv --clf lstm --grid {"embeddings":"fixed"}', "Give --vectors FILE"),
        (
            'select essays.csv --clf lstm --vectors sv.vec --grid {"embeddings":"random"}',
            "don't use --vectors",
        ),
        ('select essays.csv --clf lstm --grid {"units":[50,0]}', "units is a whole number"),
        ('lstm-table essays.csv --grid {"units":5}', "the table sets units"),
        ('lstm-table essays.csv --grid {"epochs":[1,2]}', "one value of epochs"),
    ],
)
def test_a_mistake_is_named_before_any_work(neural, betyg, files, monkeypatch, arguments, message):
    monkeypatch.chdir(files)
    assert message in betyg(*arguments.split(), "-o", "unwritten", exit_code=2).stderr
    assert not (files / "unwritten").exists()


def test_the_table_goes_on_where_it_stopped_and_agrees_with_select(
    neural, betyg, files, tmp_path, monkeypatch
):
    common = files / "essays.csv", "--folds", 2, "--jobs", 1, "--grid", json.dumps(TINY), "--json"
    table = "lstm-table", *common, "-o", tmp_path / "table", "--vectors", files / "sv.vec"
    fits, fit = [], LstmScorer.fit

    def interrupted_once(scorer, *data):
        fits.append(scorer)
        if len(fits) == 20:
            raise KeyboardInterrupt
        return fit(scorer, *data)

    monkeypatch.setattr(LstmScorer, "fit", interrupted_once)
    betyg(*table, exit_code=1)
    models = json.loads(betyg(*table).stdout)["models"]
    assert len(fits) == 27 * 2 + 1
    assert len(models) == len(pd.read_csv(tmp_path / "table" / "lstm-table.csv")) == 27
    assert as_text(models) in (tmp_path / "table" / "lstm-table.txt").read_text()
    selected = json.loads(betyg("select", *common, "--clf", "lstm", "-o", tmp_path / "run").stdout)
    default = next(m for m in models if (m["model"], m["embeddings"]) == ("LSTM MoT (100)", "random"))
    assert default["qwk"] == pytest.approx(selected["qwk_fold_mean"])


def test_the_rows_are_the_papers():
    assert [variant.model for variant in VARIANTS[::3]] == [
        "LSTM (100)", "LSTM MoT (50)", "LSTM MoT (100)", "BLSTM MoT (50)", "BLSTM MoT (100)",
        "2-LSTM MoT (50)", "2-LSTM MoT (100)", "2-BLSTM MoT (50)", "2-BLSTM MoT (100)",
    ]  # fmt: skip


def test_a_cell_has_the_mean_and_deviation_over_the_folds():
    human = np.array([0.0, 0, 1, 1])
    folds = [(human, human), (human, np.array([0.0, 1, 0, 1]))]  # QWK 1 and 0; all right and half right.
    *_, means, deviations = as_text([cell(VARIANTS[0], folds, Scale.of("01"))]).splitlines()
    assert means.split() == ["LSTM", "(100)", "0.50", "75.00%"]
    assert deviations.split() == ["(0.50)", "(25.00%)"]
