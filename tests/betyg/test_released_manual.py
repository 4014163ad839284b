"""The programs that the manual of 5849c97 shows, as it shows them. They must run in every later release."""

from pathlib import Path

import pandas as pd
import pytest

import betyg as api

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")


@pytest.fixture(scope="module")
def table():
    return pd.read_csv(FIXTURES / "essays.csv")


def test_train_save_and_score(table, tmp_path):
    run, new = api.train(table, folds=2, reserve=0), table.tail(3)
    low, high = run.result.qwk_interval
    assert low <= run.result.qwk <= high
    run.save(tmp_path / "run")
    scores = api.score(run.model, new["text"])
    assert list(scores)[:4] == ["grade", "value", "confidence", "flags"] and scores.index.equals(new.index)
    assert api.score(api.load_model(tmp_path / "run"), new["text"]).equals(scores)
    assert api.load_run(tmp_path / "run").result.qwk == pytest.approx(run.result.qwk)


def test_suggest_keeps_the_index(table):
    texts = table["text"].head(6).set_axis(["Bo", "Li", "Al", "Ia", "My", "Ed"])
    suggested = api.suggest(texts, grades={"Bo": "C+", "Li": "E"})
    assert suggested.index.equals(texts.index) and suggested.loc["Bo", "given"] == "C+"
    assert "3" in suggested.attrs["summary"]["status"][0]


def test_a_pipeline_of_scikit_learn(table):
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline

    from classifiers import RidgeScorer
    from featurizer import Featurizer

    pipeline = make_pipeline(Featurizer("sv", "full"), RidgeScorer())
    assert cross_val_score(pipeline, table["text"], table["grade"], cv=2).min() > 0
    features = Featurizer(lang="sv", features="full", jobs=2).transform(
        ["Hunden ser katten.", "Katten sover."]
    )
    assert features["words"].tolist() == [3, 2]


def test_own_features_and_estimators(table):
    from sklearn.svm import SVR

    from classifiers import StackScorer

    def quotations(essay):
        return essay.text.count("”") / essay.n_words

    quick = {"folds": 2, "reserve": 0, "cache": True}
    own = api.train(table.assign(oral_grade=range(len(table))), feature=[quotations, "oral_grade"], **quick)
    assert {"quotations", "oral_grade"} <= set(own.model.columns)
    for scorer in (SVR(), StackScorer(regressors=[SVR()])):
        assert len(api.train(table, clf=scorer, **quick).predictions) == len(table)


def test_the_examples_of_a_packs_rules():
    from featurizer.annotator import Annotator
    from featurizer.checker.examples import failures
    from featurizer.checker.rules import rulebook
    from featurizer.pack import load_pack

    pack = load_pack("sv")
    rules = list(rulebook(pack).rules)[:5]
    assert rules and not [
        failure for rule in rules for failure in failures(rule, pack, Annotator(pack).annotate)
    ]
