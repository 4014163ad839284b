import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import StandardScaler

from classifiers.suggesting import process
from classifiers.suggesting.checking import SelfCheck, similar_graded_differently, surprising
from classifiers.suggesting.ordering import Starts, class_scores, likeliest_share, standardised
from classifiers.suggesting.picking import grading_order
from classifiers.suggesting.process import GradePrior, Posterior, posterior, taste_kernel, vector_kernel
from classifiers.suggesting.ranges import LevelRanges, level_probabilities, ranges_around, stretched

NONE = np.zeros(0, int)


def a_class(seed, size=30):
    scores = np.random.default_rng(seed).normal(size=(size, 8))
    start = standardised(scores[:, :4].sum(axis=1), np.ones(size, bool))
    return start, taste_kernel(start, scores)


def only(start):
    return Starts(start[:, None], np.ones(1))


def test_normal_scores_are_rankits_and_other_rows_do_not_move_them():
    values = np.array([3, 1, 1, 9, np.nan, 4, 1000, -5])
    scores = class_scores(values[:, None], np.arange(8) < 6)[:, 0]
    assert scores[[0, 1, 2, 3, 5]] == pytest.approx(stats.norm.ppf([0.5, 0.2, 0.2, 0.9, 0.7]))
    assert scores[4] == 0
    assert scores[6] == pytest.approx(-scores[7]) == stats.norm.ppf(0.95) + 2


def test_language_weighs_more_where_all_write_about_as_much():
    even, uneven = (likeliest_share(np.geomspace(200, most, 30), *np.zeros((2, 30))) for most in (300, 900))
    assert even > 0.5 > 0.2 > uneven


def test_language_decides_only_where_both_sentences_and_inflection_show_learners():
    words, much, little = np.geomspace(200, 900, 30), np.full(30, 0.3), np.zeros(30)
    assert likeliest_share(words, much, much) == 0.8
    assert likeliest_share(words, much, little) == likeliest_share(words, little, much) == 0


def test_her_grades_choose_among_the_starting_orders():
    orders = np.random.default_rng(0).normal(size=(30, 2))
    starts, graded = Starts(orders, np.array([0.9, 0.1])), np.arange(10)
    found = posterior(GradePrior.for_scale(6), starts, np.zeros((30, 30)), graded, 2.5 + orders[graded, 1])
    assert np.corrcoef(found.means[10:], orders[10:, 1])[0, 1] > 0.99


def test_one_point_of_the_grid_is_scikit_learns_gaussian_process():
    start = np.linspace(-2, 2, 12)
    graded, grades = np.array([0, 3, 5, 8, 11]), np.array([0.0, 2, 2, 4, 5])
    prior = GradePrior(2.5, 3.0, np.array([0.9]), np.array([0.7]), np.zeros(1))
    found = posterior(prior, only(start), RBF(1.0)(start[:, None]), graded, grades)
    chance = 0.7**2 * process.CHANCE_VARIANCE
    oracle = GaussianProcessRegressor(
        ConstantKernel(0.7**2) * (RBF(1.0) + ConstantKernel(3.0)), alpha=chance + 1 / 12, optimizer=None
    ).fit(start[graded, None], grades - 2.5 - 0.9 * start[graded])
    rest = np.setdiff1d(np.arange(12), graded)
    means, deviations = oracle.predict(start[rest, None], return_std=True)
    assert found.means[rest] == pytest.approx(means + 2.5 + 0.9 * start[rest])
    assert found.deviations[rest] ** 2 == pytest.approx(deviations**2 + chance)


@pytest.mark.parametrize("prior", [GradePrior.for_scale(6), GradePrior.around_model(2.0, 1.0, 0.8)])
def test_a_graded_essay_gets_what_a_fit_without_its_grade_gives(prior):
    start, kernel = a_class(0)
    graded, grades = np.arange(7), np.array([0, 5, 2, 3, 3, 1, 4.0])
    together = posterior(prior, only(start), kernel, graded, grades)
    for at in graded:
        without = posterior(prior, only(start), kernel, np.delete(graded, at), np.delete(grades, at))
        assert together.means[at] == pytest.approx(without.means[at])
        assert together.deviations[at] == pytest.approx(without.deviations[at])


def test_ranges_hold_about_nine_in_ten_of_simulated_teachers_grades():
    random, held = np.random.default_rng(0), []
    for seed in range(150):
        start, kernel = a_class(seed)
        human = (random.normal(2.5, 0.6) + 0.8 * start + random.normal(0, 0.7, 30)).round().clip(0, 5)
        order = grading_order(start, kernel, NONE, np.arange(30))
        implied = posterior(GradePrior.for_scale(6), only(start), kernel, order[:8], human[order[:8]])
        levels = stretched(implied, np.ones(30, bool)).round().clip(0, 5).astype(int)
        ranges = ranges_around(levels, level_probabilities(implied, 6))
        held += ((ranges.lows <= human) & (human <= ranges.highs))[order[8:]].tolist()
    assert 0.87 < np.mean(held) < 0.94


@given(st.floats(-3, 12), st.floats(0.01, 5), st.integers(2, 10), st.integers(0, 9))
def test_a_range_holds_its_suggestion_and_enough_probability(mean, deviation, levels, level):
    probabilities = level_probabilities(Posterior(np.array([mean]), np.array([deviation]), 0), levels)
    assert probabilities[0, 0] == pytest.approx(stats.norm.cdf(0.5, mean, deviation), abs=1e-12)
    found = ranges_around(np.array([level % levels]), probabilities)
    assert 0 <= found.lows[0] <= level % levels <= found.highs[0] < levels
    assert probabilities[0, found.lows[0] : found.highs[0] + 1].sum() >= 0.85


@given(st.integers(0, 1000))
def test_the_first_picks_are_spread_over_the_class_and_the_order_holds_while_it_is_followed(seed):
    start, kernel = a_class(seed)
    order = grading_order(start, kernel, NONE, np.arange(30))
    assert sorted(order) == list(range(30))
    assert set(start.argsort().argsort()[order[:5]] // 10) == {0, 1, 2}
    assert grading_order(start, kernel, np.sort(order[:4]), np.sort(order[4:])).tolist() == order[4:].tolist()


def test_the_next_pick_fills_the_gap_that_her_own_choices_left():
    start, kernel = a_class(1)
    weakest = start.argsort()[:6]
    assert start[grading_order(start, kernel, weakest, np.setdiff1d(np.arange(30), weakest))[0]] > 0.5


def test_the_self_check_on_a_worked_example():
    ranges = LevelRanges(np.array([1, 1, 2]), np.array([0, 0, 1]), np.array([2, 2, 3]), np.zeros(3))
    check = SelfCheck.of(np.array([1.0, 2, 6]), np.array([1.0, 1, 2]), ranges, np.array([1.0, 2, 6]))
    assert (check.exact, check.within_one, check.in_range) == (1, 2, 2)
    assert check.error**2 == pytest.approx(17 / 3)
    assert check.guessing_error**2 == pytest.approx((3**2 + 1.5**2 + 4.5**2) / 3)


def test_only_a_grade_far_out_in_a_tail_is_surprising():
    probabilities = np.tile([0.01, 0.2, 0.5, 0.21, 0.07, 0.01], (5, 1))
    ranges = ranges_around(np.full(5, 2), probabilities)
    found = surprising(np.array([0, 2, 4, 5 - 1 / 3, np.nan]), ranges, probabilities)
    assert found.tolist() == [True, False, False, True, False]


def test_similar_essays_are_the_nearest_that_were_graded_toward_the_expected_grade():
    start, grades = np.array([0.0, 0.1, 0.2, 0.9, 0.3]), np.array([1.0, 1, 0, 4, 3])
    similar = similar_graded_differently(start, np.zeros((5, 1)), grades, np.full(5, 3.0))
    assert similar[0].tolist() == [4, 3]


def test_the_vector_kernel_is_the_cosine_of_standardised_vectors():
    vectors = np.random.default_rng(0).normal(3, 2, (9, 5))
    kernel = vector_kernel(np.vstack([vectors, np.full(5, np.nan)]), np.ones(10, bool))
    assert kernel[:9, :9] == pytest.approx(cosine_similarity(StandardScaler().fit_transform(vectors)))
    assert not kernel[9].any()
