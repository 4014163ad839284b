"""The scorers as scikit-learn's own checks and tools see them."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import get_scorer, r2_score
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.utils.estimator_checks import check_estimator

from classifiers import DataError, ErtScorer, LdaScorer, PolySvmScorer, RbfSvmScorer, RidgeScorer, StackScorer

UNORDERED = {"check_classifiers_classes": "the labels `one`, `two` and `three` have no known order"}
CUT_POINTS = {
    "check_classifiers_train": "the grade that serves QWK best need not be the likeliest",
    "check_sample_weight_equivalence_on_dense_data": "a repeated row falls in several inner folds",
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("scorer", "ruled_out"),
    [
        (RidgeScorer(), UNORDERED | CUT_POINTS),
        *((scorer, UNORDERED) for scorer in (LdaScorer(), ErtScorer(10), RbfSvmScorer(), PolySvmScorer())),
    ],
    ids=["ridge", "lda", "ert", "svm-rbf", "svm-poly"],
)
def test_only_the_listed_checks_fail(scorer, ruled_out):
    results = check_estimator(scorer, on_fail=None)
    assert {result["check_name"] for result in results if result["status"] == "failed"} == set(ruled_out)


@pytest.mark.parametrize("as_given", [int, float, str])
def test_a_test_fold_may_have_a_grade_that_training_lacked(graded_table, as_given):
    table, grades = graded_table()
    grades[table["words"].argmax()] = 4
    search = GridSearchCV(RidgeScorer(), {"seed": [0, 1]}, cv=KFold(3), error_score="raise")
    assert search.fit(table, [as_given(int(grade)) for grade in grades]).best_score_ > 0.7


@pytest.mark.parametrize("scorer", [RidgeScorer(), LdaScorer(), StackScorer()], ids=repr)
def test_probabilities_follow_the_classes_and_are_calibrated(scorer, graded_table):
    table, grades = graded_table(1000)
    labels = np.array(["IG", "G", "VG", "MVG"])[grades.astype(int)]
    chances = scorer.fit(table[:400], labels[:400]).predict_proba(table[400:])
    assert chances.sum(axis=1) == pytest.approx(1)
    right = scorer.classes_[chances.argmax(axis=1)] == labels[400:]
    assert right.mean() == pytest.approx(chances.max(axis=1).mean(), abs=0.07)
    assert -get_scorer("neg_log_loss")(scorer, table[400:], labels[400:]) < np.log(4) - 0.3


def test_lda_with_weights_equals_scikit_learns_on_repeated_rows(graded_table):
    table, grades = graded_table()
    weights = np.arange(90) % 4
    theirs = LinearDiscriminantAnalysis().fit(table.loc[table.index.repeat(weights)], grades.repeat(weights))
    ours = LdaScorer().fit(table, grades, sample_weight=weights)
    np.testing.assert_allclose(ours.predict_proba(table), theirs.predict_proba(table), atol=1e-9)


@pytest.mark.parametrize("scorer", [RidgeScorer(), LdaScorer(), RbfSvmScorer()], ids=repr)
def test_essays_with_little_weight_hardly_count(scorer, graded_table):
    table, grades = graded_table(300)
    is_spoilt = np.arange(300) % 2 == 0
    spoilt = np.where(is_spoilt, 3 - grades, grades)
    assert clone(scorer).fit(table, spoilt).score(table, grades) < 0.5
    assert scorer.fit(table, spoilt, sample_weight=np.where(is_spoilt, 1e-3, 1)).score(table, grades) > 0.8
    with pytest.raises(DataError, match="negative"):
        scorer.fit(table, grades, sample_weight=-np.ones(300))


def test_a_weak_models_expectation_beats_the_mean_where_its_value_does_not():
    random = np.random.default_rng(0)
    signal = random.normal(size=(3000, 1))
    grades = np.clip(np.round(2.5 + 0.35 * signal[:, 0] + random.normal(size=3000)), 0, 5)
    scorer = RidgeScorer().fit(signal[:1000], grades[:1000])
    values, best = (
        scorer.decide(signal[1000:]).values,
        np.corrcoef(signal[1000:, 0], grades[1000:])[0, 1] ** 2,
    )
    assert r2_score(grades[1000:], values) < -0.2
    assert r2_score(grades[1000:], scorer.chances_.expected(values)) == pytest.approx(best, abs=0.01)
