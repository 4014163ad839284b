import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from classifiers.agreement.sums import Bins
from classifiers.audit.discoveries import q_values
from classifiers.audit.essays import plausibility
from classifiers.audit.graders import shifts
from classifiers.audit.shrinkage import shrink
from classifiers.errors import DataError

pytestmark = pytest.mark.filterwarnings("error")


def school(sizes, abilities, leniency, seed):
    """The system sees an essay's quality with as much noise as there is signal within a class."""
    rng = np.random.default_rng(seed)
    classes = Bins(np.repeat(np.arange(len(sizes)), sizes), len(sizes))
    quality = np.asarray(abilities)[classes.of] + rng.normal(0, 1, sum(sizes))
    human = np.round(quality + rng.normal(0, 0.4, len(quality)) + np.asarray(leniency)[classes.of])
    return human, quality + rng.normal(0, 0.8, len(quality)), classes


def audited(human, system, classes):
    return shifts(human, plausibility(human, system).expected, classes)


def test_q_values_skip_what_was_not_tested():
    assert q_values(np.array([0.04, np.nan, 0.01, 0.5])) == pytest.approx(
        [0.06, np.nan, 0.03, 0.5], nan_ok=True
    )
    assert np.isnan(q_values(np.array([np.nan]))).all()


def test_the_ordered_logit_recovers_the_chances_that_made_the_grades():
    rng = np.random.default_rng(0)
    system, cuts = rng.normal(size=20_000), np.array([-np.inf, -2, 0.5, 3, np.inf])
    human = np.digitize(2 * system + rng.logistic(size=len(system)), cuts[1:-1])
    tail = np.minimum(expit(cuts[human + 1] - 2 * system), expit(2 * system - cuts[human]))
    found = plausibility(human.astype(float), 1000 + 50 * system)
    assert found.p == pytest.approx(np.minimum(2 * tail, 1), abs=0.03)
    assert found.expected == pytest.approx(expit(2 * system[:, None] - cuts[1:-1]).sum(axis=1), abs=0.04)


def test_the_one_disagreement_is_least_plausible():
    system = np.tile([0.0, 1, 2, 3], 10)
    human = np.concatenate([[3], system[1:]])
    p = plausibility(human, system).p
    assert p[0] < 0.01 < 0.3 < p[1:].min()
    assert plausibility(system, system).p.min() > 0.9


def test_a_strong_class_is_not_a_lenient_teacher():
    abilities, with_findings, naive = np.linspace(-1.5, 1.5, 30), 0, 0
    for seed in range(40):
        human, system, classes = school([30] * 30, abilities, [0] * 30, seed)
        with_findings += (audited(human, system, classes).q <= 0.05).any()
        residual = human - plausibility(human, system).expected
        naive += (abs(classes.mean(residual)) > 3.15 * residual.std() / np.sqrt(30)).any()
    assert with_findings <= 4
    assert naive >= 20, "the classes don't differ enough to test anything"


@pytest.mark.parametrize("teachers", [6, 30])
def test_lenient_and_harsh_teachers_are_found_with_their_shifts(teachers):
    leniency = np.array([1.2, -1.2] + [0] * (teachers - 2))
    runs = [audited(*school([30] * teachers, [0] * teachers, leniency, seed)) for seed in range(20)]
    assert np.mean([run.q[:2] <= 0.05 for run in runs]) >= 0.9
    assert np.mean([run.q[2:] <= 0.05 for run in runs]) <= 0.03
    assert np.mean([(run.low <= leniency) & (leniency <= run.high) for run in runs]) >= 0.9


@pytest.mark.parametrize("sizes", [(30, 30), (20, 80), (30, 30, 30)])
def test_a_teacher_is_measured_against_the_others_and_not_against_herself(sizes):
    leniency = [1.1] + [0] * (len(sizes) - 1)
    runs = [audited(*school(sizes, [0] * len(sizes), leniency, seed)) for seed in range(30)]
    assert np.mean([run.raw[0] for run in runs]) == pytest.approx(1.1, abs=0.12)
    assert np.mean([run.low[0] < 1.1 < run.high[0] for run in runs]) >= 0.85
    alike = [audited(*school(sizes, [0] * len(sizes), [0] * len(sizes), seed)) for seed in range(60)]
    assert np.mean([(run.q <= 0.05).any() for run in alike]) <= 0.1


def test_a_small_group_is_shrunk_most_and_not_judged():
    found = audited(*school([3, 60, *[30] * 20], [0] * 22, [0.8, 0.8, *[0] * 20], seed=1))
    assert 0 < found.shift[0] / found.raw[0] < found.shift[1] / found.raw[1] < 1
    assert np.isnan(found.q[0])
    assert found.q[1] < 0.05


def test_shrinking_brings_estimates_nearer_the_truth():
    rng = np.random.default_rng(0)
    true, error = rng.normal(0, 0.25, 2000), rng.uniform(0.1, 0.6, 2000)
    raw = true + rng.normal(0, error)
    shift, low, high = shrink(raw, error, 1.0)
    knowing_the_prior = raw * 0.25**2 / (0.25**2 + error**2)
    assert np.std(shift - true) < 1.02 * np.std(knowing_the_prior - true) < 0.6 * np.std(raw - true)
    assert np.mean((low < true) & (true < high)) == pytest.approx(0.95, abs=0.02)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 2)), min_size=10, max_size=30))
def test_any_small_table_gives_finite_figures_or_a_reason(rows):
    human, system, names = np.array(rows, dtype=float).T
    present, codes = np.unique(names, return_inverse=True)
    if 0 in (np.ptp(human), np.ptp(system), np.ptp(names)):
        with pytest.raises(DataError, match=r"the same|two groups"):
            audited(human, system, Bins(codes, len(present)))
    else:
        found = audited(human, system, Bins(codes, len(present)))
        assert np.isfinite([found.raw, found.error, found.shift, found.low, found.high]).all()
