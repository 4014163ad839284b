"""What is particular to `ridge`, `stack` and the length baseline, beyond every scorer's contract."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from classifiers import DataError
from classifiers.estimators import LengthScorer, RidgeScorer, StackScorer
from classifiers.inputs import InputKind
from classifiers.scorers.bags import bag_matrix, bag_sums, bucket_scales
from classifiers.scorers.learners import block_ridge
from classifiers.scorers.learners.contract import StackInputs
from classifiers.scorers.learners.trees import RegressionTrees
from classifiers.scorers.ordinal import inner_folds
from classifiers.scorers.ridge import PENALTIES, fit_line
from classifiers.scorers.stack import LEARNERS
from classifiers.scorers.standardiser import Standardiser


def bags_for(grades, seed=0):
    """Each grade has its own buckets, among many that any essay may have."""
    random = np.random.default_rng(seed)
    own = [random.integers(40 * grade, 40 * grade + 80, 12) for grade in grades.astype(int)]
    return [np.union1d(one, random.integers(1000, 1400, 30)).astype(np.uint16) for one in own]


@pytest.fixture(scope="module")
def essays(graded_table):
    """Features that say nothing, and content that does."""
    table, grades = graded_table(400)
    table.attrs["kinds"] = {"content": "ngrams"}
    return table.iloc[::-1].reset_index(drop=True).assign(content=bags_for(grades)), grades


@pytest.fixture(scope="module")
def stack(essays):
    table, grades = essays
    return StackScorer().fit(table[:300], grades[:300])


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(block_ridge, "ONE_BLOCK_UP_TO", 0)
    monkeypatch.setattr(block_ridge, "ESSAYS_PER_BLOCK", 30)


def test_the_line_is_scikit_learns(graded_table):
    table, grades = graded_table(60, 20)
    matrix, folds = table.to_numpy(), np.arange(60) % 5
    line = fit_line(matrix, grades, folds)
    theirs = RidgeCV(PENALTIES, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error").fit(
        matrix, grades
    )
    np.testing.assert_allclose([*line.weights, line.intercept], [*theirs.coef_, theirs.intercept_], atol=1e-9)
    expected = cross_val_predict(Ridge(theirs.alpha_), matrix, grades, cv=PredefinedSplit(folds))
    np.testing.assert_allclose(line.out_of_fold, expected, atol=1e-9)


def test_one_block_is_scikit_learns_ridge_in_and_out_of_fold(essays):
    table, grades = essays[0][:80], essays[1][:80] - 1
    dense, bags = table.iloc[:, :6].to_numpy(np.float32) / 3, [list(table["content"])]
    folds, setting = (
        np.arange(80) % 4,
        block_ridge.KernelSettings(0.7, idf_power=1, dense_weight=0.25, second_order_weight=0),
    )
    grades = np.column_stack([grades, table["f1"]])
    found = block_ridge.fit_blocks(lambda rows: dense[rows], bags, grades, folds, setting, 0)
    content = bag_matrix(bags, bucket_scales(bags, 1), np.arange(80))[:, :1400].toarray()
    matrix = np.column_stack(
        [dense / 2, content - content.mean(axis=0), np.full(80, block_ridge.INTERCEPT_VARIANCE**0.5)]
    )
    theirs = Ridge(0.7, fit_intercept=False)
    expected = cross_val_predict(theirs, matrix, grades, cv=PredefinedSplit(folds))
    np.testing.assert_allclose(found.out_of_fold, expected, atol=2e-3)
    ngrams = np.column_stack([bag_sums(bags[0], weights) for weights in found.buckets[0].T])
    ours = dense @ found.dense + ngrams + found.intercept
    np.testing.assert_allclose(ours, theirs.fit(matrix, grades).predict(matrix), atol=2e-3)


def stack_inputs(table):
    named = table.drop(columns="content", errors="ignore")
    kinds = {name: InputKind.NAMED if name in named else InputKind.NGRAMS for name in table}
    return StackInputs(table, kinds, named.to_numpy())


NAMED_LEARNERS = [learner for learner in LEARNERS if learner.needs == InputKind.NAMED]


@pytest.mark.parametrize("learner", NAMED_LEARNERS)
def test_a_learners_term_is_the_weighted_sum_of_its_targets_terms(learner, essays):
    table, grades = essays[0][:80], essays[1][:80]
    inputs = stack_inputs(table)
    fit = learner.fit(inputs, np.column_stack([grades - 1.5, table["words"]]), np.arange(80) % 4, 0)
    first, second, both = (fit.term(np.array(w)).values(inputs) for w in ([1.0, 0], [0, 1.0], [2.0, 3.0]))
    np.testing.assert_allclose(both, 2 * first + 3 * second, atol=1e-4)
    assert np.corrcoef(second, table["words"])[0, 1] > 0.9
    assert np.corrcoef(fit.out_of_fold[:, 1], table["words"])[0, 1] > 0.4


@pytest.mark.parametrize("learner", NAMED_LEARNERS[1:])
def test_no_learner_sees_the_grades_of_the_fold_that_it_predicts(learner, essays, small_blocks):
    table, grades = essays[0][:80], essays[1][:80]
    # With one feature there is nothing to weight, which the n-gram ridges do on all their essays.
    inputs, folds = stack_inputs(table[["words", "content"]]), np.arange(80) % 4
    before, after = (
        learner.fit(inputs, values[:, None], folds, 0).out_of_fold
        for values in (grades, np.where(folds == 2, 3 - grades, grades))
    )
    np.testing.assert_allclose(before[folds == 2], after[folds == 2], atol=1e-4)
    assert np.abs(before - after)[folds != 2].mean() > 0.05


def test_copies_share_an_inner_fold():
    groups = np.arange(90) // 3
    folds = inner_folds(groups % 4.0, groups, 0)
    assert len(set(folds)) == 10 and (np.ptp(folds.reshape(30, 3), axis=1) == 0).all()


def test_the_stored_trees_learn_a_step():
    matrix = np.random.default_rng(0).uniform(-1, 1, (400, 2))
    fit = RegressionTrees(1).fit(
        stack_inputs(pd.DataFrame(matrix)), np.sign(matrix[:, 1:]), np.arange(400) % 10, 0
    )
    unseen = stack_inputs(pd.DataFrame([[0.5, -0.5], [-0.5, 0.5]]))
    np.testing.assert_allclose(fit.term(np.ones(1)).values(unseen), [-1, 1], atol=0.05)


def test_stack_learns_from_content_in_one_block_or_many(essays, stack, small_blocks):
    table, grades = essays
    in_blocks = StackScorer().fit(table[:300], grades[:300])
    assert min(one.score(table[300:], grades[300:]) for one in (stack, in_blocks)) > 0.9
    assert RidgeScorer().fit(table[:300], grades[:300]).score(table[300:], grades[300:]) < 0.3


def test_no_content_means_the_mean_of_the_training_essays(essays, stack):
    table = essays[0][:300]
    same_features = table.iloc[[0] * 300].assign(content=list(table["content"]))
    typical = stack.decide(table[:1].assign(content=None)).values[0]
    assert typical == pytest.approx(stack.decide(same_features).values.mean())


def test_a_restored_stack_gives_the_same_bits_in_any_batch(essays, stack):
    table, restored = essays[0][300:320], StackScorer.restore(stack.export())
    one_by_one = [restored.decide(table[row : row + 1]).values[0] for row in range(20)]
    assert one_by_one == stack.decide(table).values.tolist()


@pytest.mark.parametrize(
    "damage",
    [
        {"buckets": np.zeros((1, 100))},
        {"buckets": np.zeros((2, 2**16))},
        {"curves": np.zeros(5)},
        {"intercept": np.nan},
        {"cuts": {"levels": np.arange(4.0), "points": np.array([2.0, 1.0, 3.0])}},
        {"cuts": {"levels": np.arange(1.0, 5.0), "points": np.arange(3.0)}},
        {"forest": {"means": np.zeros(1)}},
        {"features": {"spread": np.zeros(6)}},
    ],
)
def test_a_damaged_stack_is_refused(stack, damage):
    state = stack.export()
    for name, value in damage.items():
        state["learned"][name] = state["learned"][name] | value if isinstance(value, dict) else value
    with pytest.raises(ValueError):
        StackScorer.restore(state)


@pytest.mark.parametrize("cell", ["a text", np.array([0.5]), np.array([70_000]), np.array([-1])])
def test_a_column_that_is_not_content_is_named(cell, essays):
    table, grades = essays
    with pytest.raises(DataError, match=r"The column 'content' .* Leave it out"):
        StackScorer().fit(table.assign(content=[cell] * len(table)), grades)


@pytest.mark.parametrize("scorer", [RidgeScorer, StackScorer])
@pytest.mark.parametrize(("n", "groups"), [(2, None), (5, [0] * 5), (20, [0] * 19 + [1]), (20, None)])
def test_few_essays_or_groups_give_grades_that_rise_with_the_value(scorer, n, groups, essays):
    table, grades = essays[0], np.arange(n) * 60 // (n - 1)
    decision = scorer().fit(table[:n], grades, groups).decide(table)
    assert np.isfinite(decision).all()
    assert (np.diff(decision.grades[np.argsort(decision.values)]) >= 0).all()


@pytest.mark.parametrize("scorer", [RidgeScorer, StackScorer])
def test_a_shared_model_learns_each_prompts_level(scorer, graded_table):
    table, grades = graded_table(300)
    rare = np.arange(300) % 15 == 0
    table = table.assign(**{"prompt=a": 1.0 - rare, "prompt=b": 1.0 * rare})
    fitted = scorer().fit(table, grades + 10 * rare)
    assert fitted.decide(table).values[rare].mean() == pytest.approx(10 + grades[rare].mean(), abs=0.6)


def test_ridge_is_a_weighted_sum(graded_table):
    table, grades = graded_table()
    ridge = RidgeScorer().fit(table, grades)
    moved = pd.DataFrame([ridge.standardiser_.centre] * 2, columns=table.columns)
    moved.loc[1, "f1"] += ridge.standardiser_.spread[1]
    assert ridge.decide(moved).values.tolist() == pytest.approx(
        ridge.intercept_ + ridge.weights_[1] * np.r_[0, 1]
    )


def test_an_absurd_cell_neither_flattens_its_feature_nor_counts_in_full():
    table = pd.DataFrame({"x": [*np.tile([-1.0, 1.0], 100), 1e12]})
    standard = Standardiser.fit(table).apply(pd.DataFrame({"x": [-1, 1, 1e12, -50]}))
    assert standard[:, 0] == pytest.approx([-1, 1, 3.5, -1], abs=0.01)


def test_length_alone_ranks_by_length_with_the_grades_shares():
    table = pd.DataFrame({"words": [90, 120, 200, 260, 400, 3000], "other": 0})
    assert LengthScorer().fit(table, [1, 0, 1, 2, 1, 2]).predict(table).tolist() == [0, 1, 1, 1, 2, 2]
    with pytest.raises(DataError, match="numeric column 'letters'"):
        LengthScorer("letters").fit(table, [1, 0, 1, 2, 1, 2])
