import numpy as np
import pandas as pd
import pytest
from scipy import stats

from classifiers import DataError, Scale, qwk, select_cross_prompt
from classifiers.calibration.norms import GradeNorms
from classifiers.normal_scores import VAN_DER_WAERDEN, normal_scores
from classifiers.scorers.registry import restore_scorer

SCALES = {"a": Scale.of("0123"), "b": Scale.of("123456"), "c": Scale.of(["10", "20", "30", "40", "50"])}
PROMPTS = np.repeat(list(SCALES), 60)


@pytest.fixture(scope="module")
def essays(graded_table):
    """The prompt with the longest essays has the lowest grades, which misleads a shared model."""
    parts = [graded_table(60, levels=len(scale.values), seed=n) for n, scale in enumerate(SCALES.values())]
    table = pd.concat([part * (3 - n) - 50 * n for n, (part, _) in enumerate(parts)], ignore_index=True)
    levels = zip(parts, SCALES.values(), strict=True)
    return table, np.concatenate([np.take(scale.values, own.astype(int)) for (_, own), scale in levels])


@pytest.fixture(scope="module")
def found(essays):
    return select_cross_prompt(*essays, PROMPTS, SCALES)


def test_normal_scores_are_van_der_waerdens():
    column = np.array([[5.0], [1], [np.nan], [5], [9]])
    expected = stats.norm.ppf(np.array([2.5, 1, 2.5, 2.5, 4]) / 5)
    np.testing.assert_allclose(normal_scores(column, offset=VAN_DER_WAERDEN)[:, 0], expected, atol=1e-12)


def test_grades_are_expected_where_the_other_prompts_have_theirs():
    norms = GradeNorms.fit([(np.array([1.0, 3]), Scale.of("01234")), (np.array([2.0, 4]), Scale.of("12345"))])
    assert norms.on(Scale.of([str(level) for level in range(10, 31)])) == pytest.approx((20, 5, 1))


def test_the_headline_is_the_mean_over_prompts_that_were_left_out(essays, found):
    table, human = essays
    kappas = [qwk(human[prompt == PROMPTS], found.grades[prompt == PROMPTS]) for prompt in SCALES]
    assert found.by_prompt["qwk"].tolist() == pytest.approx(kappas) and min(kappas) > 0.7
    assert found.qwk_interval == pytest.approx(stats.ttest_1samp(kappas, 0).confidence_interval())
    assert [row["classifier"] for row in found.comparison] == ["cross-prompt", "length"]
    other = select_cross_prompt(table, np.where(PROMPTS == "a", human > 2, human), PROMPTS, SCALES)
    np.testing.assert_array_equal(other.values[:60], found.values[:60])


def test_a_restored_scorer_grades_a_new_prompt_on_its_scale(found, graded_table):
    table, human = graded_table(200, levels=6, seed=9)
    scale, restored = Scale.of("FEDCBA"), restore_scorer("cross-prompt", found.scorer.export())
    scorer = restored.for_prompt(np.exp(table), scale)
    grades, values = scorer.decide(np.exp(table))
    np.testing.assert_array_equal(values, found.scorer.for_prompt(table, scale).decide(table).values)
    assert scorer.decide(np.exp(table[5:6])).values[0] == values[5]
    assert qwk(human, grades) > 0.8
    assert scorer.confidence_.probability(grades, values).mean() == pytest.approx(
        np.mean(grades == human), abs=0.1
    )


def test_too_few_essays_or_prompts_are_refused(essays, found):
    table, human = essays
    with pytest.raises(DataError, match="at least 10 of them at once, but got 9"):
        found.scorer.for_prompt(table[:9], SCALES["a"])
    with pytest.raises(DataError, match="at least two prompts"):
        select_cross_prompt(table[:60], human[:60], PROMPTS[:60], SCALES)
    with pytest.raises(DataError, match="but b has 5 and"):
        select_cross_prompt(table[:65], human[:65], PROMPTS[:65], SCALES)


def test_vectors_count_from_their_prompts_mean(essays):
    table, human = essays
    quality = pd.Series(human).groupby(PROMPTS).rank().to_numpy()
    vectors = np.random.default_rng(0).normal(size=(180, 3)) + np.outer(
        quality + 500 * (PROMPTS == "b"), [1, 0, 0]
    )
    table = table[["f5"]].assign(encoded=[None, *vectors[1:].astype(np.float32)])
    found = select_cross_prompt(table, human, PROMPTS, SCALES, kinds={"encoded": "vectors"})
    assert found.by_prompt["qwk"].min() > 0.7
