"""The four scorers predict from plain arrays. scikit-learn's own estimators say what is right."""

import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from classifiers.errors import DataError
from classifiers.estimators import ErtScorer, LdaScorer, PolySvmScorer, RbfSvmScorer

PAIRS = {
    "lda": (LdaScorer(), [LinearDiscriminantAnalysis()]),
    "rbf": (RbfSvmScorer(C=32, gamma=2), [MinMaxScaler(), SVC(C=32, gamma=2)]),
    "poly": (
        PolySvmScorer(C=0.125, gamma=0.5, degree=4, coef0=2),
        [MinMaxScaler(), SVC(C=0.125, kernel="poly", gamma=0.5, degree=4, coef0=2)],
    ),
    # Few trees, so that there are ties to break.
    "ert": (ErtScorer(10, 3, seed=5), [ExtraTreesClassifier(10, max_features=3, random_state=5)]),
    "bagged": (
        ErtScorer(10, 4, bootstrap=True, seed=5),
        [ExtraTreesClassifier(10, max_features=4, bootstrap=True, random_state=5)],
    ),
}


@pytest.mark.parametrize("levels", [2, 4, 30])
@pytest.mark.parametrize("name", PAIRS)
def test_a_restored_scorer_predicts_what_scikit_learn_does(name, levels, graded_table):
    table, grades = graded_table(750, levels=levels)
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.05)
    table.iloc[:20] = table.iloc[0]  # The same features with different grades give leaves of mixed grades.
    scorer, steps = copy.deepcopy(PAIRS[name])
    restored = type(scorer).restore(scorer.fit(table[:150], grades[:150]).export())
    theirs = make_pipeline(SimpleImputer(strategy="median"), *steps).fit(table[:150], grades[:150])
    np.testing.assert_array_equal(restored.predict(table), theirs.predict(table))
    if hasattr(theirs, "predict_proba"):
        assert restored.decide(table).values == pytest.approx(theirs.predict_proba(table) @ theirs.classes_)


def test_a_forest_holds_the_smaller_ones(graded_table):
    table, grades = graded_table()
    unseen = graded_table(seed=1)[0]
    part = ErtScorer(30, bootstrap=True).fit(table, grades).first(12)
    alone = ErtScorer(12, bootstrap=True).fit(table, grades)
    np.testing.assert_array_equal(part.decide(unseen), alone.decide(unseen))


def test_an_svm_tells_whether_it_converged_and_whether_c_matters(graded_table):
    table, grades = graded_table()
    assert not RbfSvmScorer(max_iter=3).fit(table, grades).converged_
    soft, hard, harder = (RbfSvmScorer(C=C, gamma=8).fit(table, grades) for C in (0.5, 1e4, 1e6))
    assert soft.converged_
    assert (soft.hard_margin_, hard.hard_margin_) == (False, True)
    np.testing.assert_array_equal(hard.decide(table * 1.1), harder.decide(table * 1.1))


def test_an_svm_refuses_a_set_that_is_too_large(graded_table):
    with pytest.raises(DataError, match=r"at most 10,000 essays.*10,001.*stack"):
        PolySvmScorer().fit(*graded_table(10_001))


@pytest.mark.parametrize("name", PAIRS)
def test_array_columns_are_ignored_and_extreme_numbers_are_survived(name, graded_table):
    table, grades = graded_table()
    table.iloc[:3, 1] = [np.inf, -np.inf, 1e300]
    table.attrs["kinds"] = {"ngrams": "ngrams"}
    scorer = copy.deepcopy(PAIRS[name][0]).fit(table.assign(ngrams=[np.arange(3)] * 90), grades)
    assert scorer.columns_ == list(table)
    assert np.isfinite(scorer.decide(table.assign(f2=-1e300))).all()


@pytest.fixture(scope="module", params=PAIRS)
def fitted(request, graded_table):
    table, grades = graded_table(40)
    return copy.deepcopy(PAIRS[request.param][0]).fit(table, grades), table


def test_a_state_with_an_array_of_another_shape_or_with_nan_is_refused(fitted):
    scorer, _ = fitted
    state = scorer.export()
    for name, array in state["learned"].items():
        if isinstance(array, np.ndarray):
            for damaged in (array[:0], array[None], array * np.nan, "text", None):
                with pytest.raises(ValueError, match=r"\w"):
                    type(scorer).restore({**state, "learned": {**state["learned"], name: damaged}})


@given(data=st.data(), number=st.sampled_from([-(2**31), -2, -1, 0, 1, 5, 77, 2**31 - 1]))
def test_a_state_with_any_number_changed_is_refused_or_still_gives_grades(fitted, data, number):
    scorer, table = fitted
    state = copy.deepcopy(scorer.export())
    array = data.draw(st.sampled_from([a for a in state["learned"].values() if isinstance(a, np.ndarray)]))
    array.flat[data.draw(st.integers(0, array.size - 1))] = number
    try:
        restored = type(scorer).restore(state)
    except ValueError:
        return
    assert set(restored.predict(table)) <= {0, 1, 2, 3}


def test_a_tree_with_a_loop_is_refused(graded_table):
    state = ErtScorer(3).fit(*graded_table()).export()
    state["learned"]["link"][0] = 0
    with pytest.raises(ValueError, match="outside its tree"):
        ErtScorer.restore(state)
