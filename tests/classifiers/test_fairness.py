import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from classifiers.agreement.evaluation import evaluate
from classifiers.agreement.fairness import GroupModel, fairness
from classifiers.agreement.kappa import qwk
from classifiers.agreement.pooling import on_different_scales, separate_ranges
from classifiers.agreement.sums import Bins
from classifiers.agreement.verdicts import subgroup_verdicts
from classifiers.scale import Scale

SCALE = Scale.infer([1, 6])


def essays(sizes, bias, seed=0):
    rng = np.random.default_rng(seed)
    groups = Bins(np.repeat(np.arange(len(sizes)), sizes), len(sizes))
    human = SCALE.nearest(rng.normal(3.5, 1, sum(sizes)))
    return human, human + rng.normal(0, 0.4, len(human)) + np.array(bias)[groups.of], groups


def test_the_model_equals_least_squares_with_a_column_a_group():
    human, system, groups = essays([20, 35, 45], [0, 0.3, -0.1])
    levels = np.unique(human, return_inverse=True)[1]
    design, y = np.hstack([np.eye(3)[groups.of], np.eye(levels.max() + 1)[levels][:, 1:]]), system - human
    coefficients, (left,), *_ = np.linalg.lstsq(design, y)
    free = len(y) - design.shape[1]
    contrasts = np.eye(3) - groups.total() / len(y)
    covariance = contrasts @ np.linalg.inv(design.T @ design)[:3, :3] @ contrasts.T * left / free

    effects, margins = GroupModel(y, groups, levels).effects()
    assert effects == pytest.approx(contrasts @ coefficients[:3])
    assert margins == pytest.approx(stats.t.ppf(0.975, free) * np.sqrt(covariance.diagonal()))
    one_way = stats.f_oneway(*(y[groups.of == group] for group in range(3)))
    assert fairness(human, system, SCALE, groups).tests["overall_difference"].p == pytest.approx(
        one_way.pvalue
    )


def verdicts(sizes, bias, min_group=30):
    human, system, groups = essays(sizes, bias)
    found = subgroup_verdicts(
        "L1", [(list("abcd"[: len(sizes)]), fairness(human, system, SCALE, groups))], min_group
    )
    return {verdict.criterion: (verdict.word, [own.group for own in verdict.groups]) for verdict in found}


def test_a_small_group_is_too_few_to_judge_unless_it_is_clearly_off():
    met = ("met", [])
    small = {"subgroups": met, "subgroup_qwk": met, "small_groups": ("too few to judge", ["c"])}
    assert verdicts([500, 500, 28], [0, 0, 0.1]) == verdicts([500, 500, 5], [0, 0, 1]) == small
    assert verdicts([500, 500, 28], [0, 0, -0.8])["subgroups"] == ("not met", ["c"])
    assert verdicts([20, 20], [0, 0]) == {"subgroups": ("too few to judge", [])}


def test_the_majority_alone_meets_nothing():
    assert verdicts([500, 12, 15], [0, 0.1, -0.1]) == {"subgroups": ("too few to judge", ["c", "b"])}
    assert verdicts([500, 25], [0, -0.8])["subgroups"] == ("not met", ["b"])


def test_essays_that_are_repeated_in_their_clusters_make_no_interval_narrower():
    human, system, groups = essays([60, 40], [0, 0.1])
    thrice = np.repeat(np.arange(100), 3)
    once = fairness(human, system, SCALE, groups)
    clustered = fairness(human[thrice], system[thrice], SCALE, Bins(groups.of[thrice], 2), thrice)
    for name in ("dsm", "qwk", "conditional"):
        arms = [found.groups[name] - found.groups[f"{name}_low"] for found in (once, clustered)]
        assert arms[1] == pytest.approx(arms[0], rel=0.05)
    assert clustered.tests["overall_difference"].p == pytest.approx(
        once.tests["overall_difference"].p, abs=0.02
    )

    once = evaluate(human, system, SCALE).system
    clustered = evaluate(human[thrice], system[thrice], SCALE, clusters=thrice).system
    assert clustered["t_p"].value == pytest.approx(once["t_p"].value)
    assert np.ptp(clustered["qwk"].interval) == pytest.approx(np.ptp(once["qwk"].interval), rel=0.15)


def test_every_failing_group_is_named_with_the_worst_first():
    assert verdicts([2000, 100, 100, 100], [0, 0.3, -0.6, 0])["subgroups"] == ("not met", ["c", "b"])


def test_the_interval_of_a_groups_qwk_is_the_jackknifes():
    human, system, groups = essays([15, 25], [0, 0])
    without = [qwk(np.delete(human[:15], at), np.delete(system[:15], at)) for at in range(15)]
    low = qwk(human[:15], system[:15]) - stats.t.ppf(0.975, 14) * np.sqrt(14 * np.var(without))
    assert fairness(human, system, SCALE, groups).groups["qwk_low"][0] == pytest.approx(low)


def test_separate_ranges_are_not_seen_in_one_scales_grades():
    rng = np.random.default_rng(0)
    for n, levels in np.ndindex(12, 8):
        assert separate_ranges(rng.integers(0, 4 + levels, 6 + 10 * n).astype(float)) is None
    assert separate_ranges(np.array([1.0, 2, 5, 5, 1, 2])) is None
    assert separate_ranges(np.array([1.0, 1, 2, 2, 21, 21, 22, 22])) == ((1, 2), (21, 22))
    overlapping = np.round(np.r_[rng.normal(1.8, 0.8, 300).clip(0, 3), rng.normal(8.5, 1.5, 300).clip(2, 12)])
    assert separate_ranges(overlapping) == ((0, 5), (6, 12))


def test_the_interval_of_dsm_covers_0_for_a_fair_system():
    covered = 0
    for seed in range(200):
        human, system, groups = essays([150, 50], [0, 0], seed)
        table = fairness(human, system, SCALE, groups).groups
        covered += table["dsm_low"][0] < 0 < table["dsm_high"][0]
    assert 180 <= covered <= 198


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3), st.integers(0, 2)), min_size=1, max_size=8))
def test_every_test_has_a_value_or_a_reason(rows):
    human, system, names = np.array(rows, dtype=float).T
    present, codes = np.unique(names, return_inverse=True)
    for test in fairness(human, system, SCALE, Bins(codes, len(present))).tests.values():
        assert np.isfinite([test.r2, test.p]).all() != bool(test.reason)


def test_classes_of_unequal_ability_are_on_one_scale_but_shifted_prompts_are_not():
    human, _, groups = essays([30] * 3, [0] * 3)
    assert not on_different_scales(human + groups.of, groups)
    assert on_different_scales(human + 6 * groups.of, groups)
