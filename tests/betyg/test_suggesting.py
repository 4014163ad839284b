"""The core of `suggest`, on the demo class: analysed once, and then graded in many ways."""

import re

import numpy as np
import pandas as pd
import pytest

from betyg import load_model
from betyg.model.flags.evidence import in_a_line
from betyg.options import AnalysisOptions
from betyg.review.scoring import score_rows
from betyg.review.suggesting.comparison import compare_class
from betyg.review.suggesting.rows import analyse, extractor_for, fingerprint, row_to_bytes, rows_from_bytes
from betyg.review.suggesting.suggestions import suggest_grades
from betyg.review.suggesting.wording import reasons, status
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from classifiers.scale import LETTERS, Scale
from featurizer.pack import load_pack

SCALE, OLD_SCALE = Scale.of(LETTERS), Scale.of(["IG", "G", "VG", "MVG"])
IN_LETTERS = {"IG": "F", "G": "E", "VG": "C", "MVG": "A"}
ENGLISH = (
    "I think that phones should be allowed in school, because we need them to find information. "
    "Many teachers disagree with this, and they would rather have us read books all through the day."
)
EN, OPTIONS = Phrases("en"), AnalysisOptions(jobs=1)


@pytest.fixture(scope="module")
def essays(demo_essays):
    return pd.read_csv(demo_essays).query("topic == 'mobiler'").reset_index(drop=True)


@pytest.fixture(scope="module")
def extractor():
    return extractor_for(OPTIONS)


@pytest.fixture(scope="module")
def rows(essays, extractor):
    return analyse(list(essays["text"]), extractor)


@pytest.fixture(scope="module")
def compared(essays, rows, extractor):
    return compare_class(rows, list(essays["id"]), extractor)


@pytest.fixture(scope="module")
def letters(essays):
    return essays["grade"].map(IN_LETTERS).tolist()


def asked_for(compared, grades, count):
    """The grades of the first essays that `next` asks for, and None for the others."""
    first = suggest_grades(compared, [None] * len(grades), SCALE).essays
    return [grade if essay.next <= count else None for essay, grade in zip(first, grades, strict=True)]


def values(result):
    return np.array([essay.suggested.value for essay in result.essays])


def test_with_no_grades_it_orders_the_class_and_gives_no_grade(compared, letters):
    result = suggest_grades(compared, [""] * 26, SCALE)
    assert (result.state, result.needed, result.self_check) == ("needs_grades", 5, None)
    assert not any(essay.suggested for essay in result.essays)
    for column in ("rank", "next"):
        assert sorted(getattr(essay, column) for essay in result.essays) == list(range(1, 27))
    ranks = [essay.rank for essay in result.essays]
    assert np.corrcoef(ranks, SCALE.encode(letters))[0, 1] < -0.7


def test_suggestions_start_at_five_grades_and_include_grades_that_she_has_not_used(compared, letters):
    assert status(suggest_grades(compared, asked_for(compared, letters, 4), SCALE), EN) == [
        "Grade one more essay, and the rest get suggestions."
    ]
    grades = asked_for(compared, letters, 5)
    result = suggest_grades(compared, grades, SCALE)
    assert [essay.next is None for essay in result.essays] == [grade is not None for grade in grades]
    assert {essay.suggested.grade for essay in result.essays} - set(grades)
    assert np.abs(values(result) - SCALE.encode(letters)).mean() < 0.9
    for grade, _, low, high, confidence in (essay.suggested for essay in result.essays):
        assert SCALE.value(low) <= SCALE.value(grade) <= SCALE.value(high) and 0 < confidence < 0.9


def test_it_follows_her_severity_and_her_plus_signs(compared, essays):
    def mean_value(*labels):
        grades = essays["grade"].map(dict(zip(OLD_SCALE.labels, labels, strict=True))).tolist()
        return values(suggest_grades(compared, asked_for(compared, grades, 8), SCALE)).mean()

    strict = mean_value("E", "D", "D", "C")
    assert mean_value("D", "C", "C", "B") - strict == pytest.approx(1, abs=0.1)
    assert mean_value("E+", "D+", "D+", "C+") - strict == pytest.approx(1 / 3, abs=0.05)


@pytest.mark.parametrize("grade", ["F", "C", "A"])
def test_five_equal_grades_give_that_grade_without_certainty(compared, grade):
    result = suggest_grades(compared, asked_for(compared, [grade] * 26, 5), SCALE)
    suggested = [essay.suggested for essay in result.essays]
    assert sum(one.grade == grade for one in suggested) >= 15
    assert sum(one.low != one.high and one.confidence < 0.85 for one in suggested) >= 20
    assert "are the same" in status(result, EN)[0]


def test_a_slip_gets_a_second_look_beside_similar_essays(compared, essays, letters):
    result = suggest_grades(compared, list(essays["grade"]), OLD_SCALE)
    assert sum(flag.name == "second_look" for essay in result.essays for flag in essay.flags) <= 2
    assert "typically miss" in status(result, EN)[1]
    best = int(compared.start.argmax())
    essay = suggest_grades(compared, [*letters[:best], "e-", *letters[best + 1 :]], SCALE).essays[best]
    assert [flag.name for flag in essay.flags] == ["second_look"]
    assert essay.suggested.grade in "AB" and len(essay.similar) == 3
    assert all(letters[compared.ids.index(id)] in "AC" for id in essay.similar)
    assert re.search(
        r"You gave E-, .* point to [AB]\. Compare with demo-\d+ \([AC]\)", in_a_line(essay.flags, EN)
    )


def test_it_says_so_when_her_grades_follow_nothing(compared, letters):
    random = np.random.default_rng(0)
    results = [
        suggest_grades(compared, [*random.permutation(letters)[:22], *[None] * 4], SCALE) for _ in range(30)
    ]
    assert sum("don't follow" in " ".join(status(result, EN)) for result in results) >= 25
    stopped = [result for result in results if result.state == "does_not_follow"]
    assert len(stopped) >= 10
    assert not any(essay.suggested or essay.flags for result in stopped for essay in result.essays)


def test_a_scale_in_the_wrong_direction_is_noticed(compared, letters):
    result = suggest_grades(compared, letters, Scale.of(LETTERS[::-1]))
    assert "Check that A is the scale's lowest grade" in status(result, EN)[-1]


def test_odd_essays_and_their_grades_change_nothing_for_the_others(
    compared, essays, rows, extractor, letters
):
    odd = {
        "no_words": "",
        "other_language": ENGLISH,
        "near_copy": essays["text"][6],
        "repeated": "Mobilen är bra att ha i skolan när man ska leta efter fakta på nätet. " * 40,
    }
    together = pd.concat([rows, analyse(list(odd.values()), extractor)])
    with_odd = compare_class(together, [*essays["id"], *odd], extractor)
    grades = asked_for(compared, letters, 6)
    plain = suggest_grades(compared, grades, SCALE)
    for odd_grades in ([None] * 4, ["F"] * 4):
        result = suggest_grades(with_odd, grades + odd_grades, SCALE)
        assert values(plain) == pytest.approx([essay.suggested.value for essay in result.essays[:26]])
        assert all(essay.id in [flag.name for flag in essay.flags] for essay in result.essays[26:])
        assert [(essay.rank, essay.suggested) for essay in result.essays[26:28]] == [(None, None)] * 2
    assert result.unused == list(odd)
    assert min(essay.next for essay in suggest_grades(with_odd, [None] * 30, SCALE).essays[26:]) > 25


def test_no_basis_is_done_but_teaches_nothing(compared):
    result = suggest_grades(compared, [" – ", *[None] * 25], SCALE)
    first = result.essays[0]
    assert (first.given, first.next, first.rank, result.graded) == ("-", None, None, 0)
    with pytest.raises(UserError, match="demo-002: the grade 'VG' is not on the scale"):
        suggest_grades(compared, ["VG", *[None] * 25], SCALE)


@pytest.mark.parametrize("count", [0, 1, 4])
def test_too_few_essays_get_no_order(essays, rows, extractor, count):
    result = suggest_grades(
        compare_class(rows[:count], list(essays["id"][:count]), extractor), [""] * count, SCALE
    )
    assert not any(essay.rank for essay in result.essays)
    assert f"too few essays to compare: {count}," in status(result, EN)[0]


def test_the_order_of_the_rows_changes_nothing(compared, essays, rows, extractor, letters):
    grades = asked_for(compared, letters, 7)
    backwards = compare_class(rows[::-1], list(essays["id"][::-1]), extractor)
    one, other = suggest_grades(compared, grades, SCALE), suggest_grades(backwards, grades[::-1], SCALE)
    assert values(one) == pytest.approx(values(other)[::-1])
    assert [(e.rank, e.next) for e in one.essays] == [(e.rank, e.next) for e in other.essays[::-1]]


def test_reasons_give_the_essays_figure_and_the_class_median(compared, rows):
    longest = int(rows["words"].argmax())
    expected = (
        f"Längre än de flesta: {rows['words'].max():.0f} ord, mot {rows['words'].median():.0f} i klassen"
    )
    assert expected in reasons(compared, longest, Phrases("sv"))
    for language in LANGUAGES:
        said = [reason for at in range(26) for reason in reasons(compared, at, Phrases(language))]
        assert len(said) > 52 and not any(re.search(r"_|\{|nan|–", reason) for reason in said)


def test_stored_rows_come_back_the_same(rows, extractor):
    pd.testing.assert_frame_equal(rows_from_bytes([row_to_bytes(row) for _, row in rows.iterrows()]), rows)
    assert fingerprint(extractor) == fingerprint(extractor_for(OPTIONS))
    assert fingerprint(extractor) != fingerprint(extractor_for(AnalysisOptions(pretokenized=True)))


def test_a_model_is_the_starting_point_and_her_grades_adjust_it(essays, demo_run, letters):
    model = load_model(demo_run)
    extractor = extractor_for(OPTIONS, model)
    rows = analyse(
        [*essays["text"], "Mobiler är bra att ha i skolan när man vill leta efter fakta."], extractor
    )
    compared = compare_class(rows, [*essays["id"], "short"], extractor, model=model)
    alone = suggest_grades(compared, [None] * 27, OLD_SCALE)
    scored = [one.grade for one in score_rows(model, rows, load_pack("sv"))]
    assert [essay.suggested and essay.suggested.grade for essay in alone.essays] == scored
    assert scored[-1] is None and "out_of_range" in [flag.name for flag in alone.essays[-1].flags]

    stricter = [*OLD_SCALE.decode(OLD_SCALE.encode(essays["grade"]) - 1), None]
    adjusted = suggest_grades(compared, asked_for(compared, stricter, 6), OLD_SCALE)
    assert np.mean([essay.suggested.value for essay in alone.essays[:26]] - values(adjusted)[:26]) > 0.45

    assert suggest_grades(compared, [None] * 27, SCALE).state == "needs_grades"
    other = suggest_grades(compared, asked_for(compared, [*letters, None], 6), SCALE)
    assert other.start == "model_order"
    assert np.abs(values(other)[:26] - SCALE.encode(letters)).mean() < 0.8
