"""What every registered scorer promises."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from classifiers.errors import DataError
from classifiers.estimators import ESTIMATORS, LstmScorer
from classifiers.scale import Scale
from classifiers.scorers.registry import BASELINE, FAMILIES

LETTERS = np.array(["IG", "G", "VG", "MVG"])
QUICK = {"ert": {"n_estimators": 20}}


class WordedLstm(LstmScorer):
    """Reads a table as essays, in which each word says that a feature is above or below some threshold."""

    def fit(self, X, y, groups=None):
        return super().fit(self.worded(X), y, groups)

    def decide(self, X):
        return super().decide(self.worded(X))

    @staticmethod
    def worded(table):
        if "words" not in table:
            return table
        sides = np.sign(table.reindex(columns=["words", "f1"]).to_numpy()[..., None] - np.linspace(-3, 3, 9))
        keys = 3 * np.arange(1, 19) + np.nan_to_num(sides).reshape(len(table), 18).astype(int)
        table = table.assign(word_sequence=list(keys))
        table.attrs["kinds"] = {"word_sequence": "word_sequence"}
        return table


@pytest.fixture(params=[*FAMILIES, BASELINE])
def scorer(request):
    if request.param == "lstm":
        pytest.importorskip("torch")
        return WordedLstm(units=8, dimensions=8, dropout=0, learning_rate=0.03, epochs=8, held_out=0.2)
    scorer = ESTIMATORS[request.param](**QUICK.get(request.param, {}))
    assert scorer.name == request.param
    return scorer


def through_a_file(state):
    """The state after a trip through JSON, with each array as its numbers and their type."""

    def store(array):
        assert array.dtype.kind in "biuf"
        return {"$": array.ravel().tolist(), "dtype": array.dtype.str, "shape": array.shape}

    def load(item):
        return np.array(item["$"], item["dtype"]).reshape(item["shape"]) if "$" in item else item

    return json.loads(json.dumps(state, default=store), object_hook=load)


def test_it_learns_in_a_pipeline_under_cross_validation(scorer, graded_table):
    table, grades = graded_table(120)
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), scorer)
    assert (
        cross_val_score(pipeline, table, LETTERS[grades.astype(int)], cv=3, error_score="raise").mean() > 0.7
    )


def test_a_clone_is_unfitted_and_learns_the_same(scorer, graded_table):
    table, grades = graded_table()
    settings, untouched = scorer.get_params(), table.copy()
    copy = clone(scorer.fit(table, grades))
    assert copy.get_params() == settings
    with pytest.raises(NotFittedError):
        copy.predict(table)
    np.testing.assert_array_equal(copy.fit(table, grades).decide(table), scorer.decide(table))
    pd.testing.assert_frame_equal(table, untouched)


def test_labels_give_labels_and_values_give_values(scorer, graded_table):
    table, grades = graded_table()
    by_value = clone(scorer).fit(table, grades).predict(table)
    assert list(scorer.fit(table, LETTERS[grades.astype(int)]).predict(table)) == list(
        LETTERS[by_value.astype(int)]
    )
    assert list(scorer.classes_) == sorted(LETTERS)


@pytest.mark.parametrize(("levels", "step", "lowest"), [(2, 1, 0), (9, 0.5, 1), (61, 1, 0), (5, 1, -2)])
def test_grades_lie_on_the_scale_and_values_follow_the_quality(scorer, graded_table, levels, step, lowest):
    table, grades = graded_table(240, levels=levels)
    grades = lowest + step * grades
    scale = Scale.infer(grades)
    decision = scorer.set_params(scale=scale).fit(table[:180], grades[:180]).decide(table[180:])
    assert set(decision.grades) <= set(scale.values)
    assert len(set(decision.values)) > 10
    assert np.corrcoef(decision.values, grades[180:])[0, 1] > 0.65
    assert abs(decision.values.mean() - grades[180:].mean()) < 0.5 * grades.std()


def test_it_takes_the_mean_of_raters_a_rare_grade_and_groups(scorer, graded_table):
    table, grades = graded_table()
    means = grades + np.arange(90) % 2 / 2
    means[np.argmax(table["words"])] = 6
    scorer.set_params(scale=Scale.of(list("0123456"))).fit(table, means, groups=np.arange(90) // 3)
    assert set(scorer.predict(table)) <= set(range(7))
    assert scorer.score(table, means) > 0.6


def test_missing_values_and_useless_columns_do_no_harm(scorer, graded_table):
    table, grades = graded_table(150)
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.05).assign(constant=0.1, empty=np.nan)
    table.iloc[-1] = np.nan
    assert scorer.fit(table[:100], grades[:100]).score(table[100:], grades[100:]) > 0.6
    assert np.isfinite(scorer.decide(table)).all()


def test_features_that_say_nothing_give_one_grade(scorer):
    table = pd.DataFrame({"words": [7.0] * 30, "empty": np.nan})
    decision = scorer.fit(table, np.arange(30) % 3).decide(table)
    assert np.isfinite(decision).all()
    assert len(set(decision.grades)) == 1


def test_an_essays_result_depends_on_neither_its_batch_nor_the_column_order(scorer, graded_table):
    table, grades = graded_table()
    together = scorer.fit(table, grades).decide(table)
    alone = scorer.decide(table.iloc[[17], ::-1].assign(other=1.0))
    assert alone.grades[0] == together.grades[17]
    assert alone.values[0] == pytest.approx(together.values[17], abs=1e-5)
    with pytest.raises(DataError, match=r"lacks features.*word"):
        scorer.decide(table.drop(columns="words"))


def test_a_restored_scorer_decides_the_same(scorer, graded_table):
    table, grades = graded_table()
    unseen = graded_table(seed=1)[0].mask(np.eye(90, 6, dtype=bool))
    scorer.fit(table, LETTERS[grades.astype(int)])
    restored = type(scorer).restore(through_a_file(scorer.export()))
    np.testing.assert_array_equal(restored.decide(unseen), scorer.decide(unseen))
    assert list(restored.predict(unseen)) == list(scorer.predict(unseen))


def test_one_grade_is_refused(scorer, graded_table):
    with pytest.raises(DataError, match="Every essay has the grade G"):
        scorer.fit(graded_table()[0], ["G"] * 90)
