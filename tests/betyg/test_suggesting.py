"""The core of `suggest`, on the demo class: analysed once, and then graded in many ways."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import betyg
from betyg.model.flags.evidence import in_a_line
from betyg.options import AnalysisOptions
from betyg.review.reviewer import Reviewer
from betyg.review.rows import rows_from_bytes, rows_to_bytes
from betyg.review.suggesting.suggestions import review_class
from betyg.review.suggesting.wording import reasons, status, why_wide
from betyg.school.assessment import Assessment
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.school.rubric import Criterion, Level, Rubric
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from classifiers.scale import LETTERS, Scale
from featurizer.extractor import ENCODER_VECTOR
from featurizer.representations.encoder.ready import ReadyModel
from tests.support.odd_texts import OTHER_LANGUAGES

SCALE, OLD_SCALE = Scale.of(LETTERS), Scale.of(["IG", "G", "VG", "MVG"])
IN_LETTERS = {"IG": "F", "G": "E", "VG": "C", "MVG": "A"}
EN, OPTIONS, TASK = Phrases("en"), AnalysisOptions(jobs=1), Assignment("9A", SCALE.labels, "sv")


@pytest.fixture(scope="module")
def demo(demo_essays):
    return pd.read_csv(demo_essays, index_col="id")


@pytest.fixture(scope="module")
def essays(demo):
    return demo.query("topic == 'mobiler'")


@pytest.fixture(scope="module")
def reviewer():
    return Reviewer(OPTIONS)


@pytest.fixture(scope="module")
def compared(essays, reviewer):
    return compare(reviewer, essays["text"])


@pytest.fixture(scope="module")
def letters(essays):
    return essays["grade"].map(IN_LETTERS).tolist()


def compare(reviewer, texts, **choices):
    drafts = [Draft(id, text) for id, text in texts.items()]
    return reviewer.compare(drafts, reviewer.analyse(drafts, TASK), TASK, **choices)


def graded(compared, grades=(), scale=SCALE, **choices):
    hers = [Assessment(id, grade or "") for id, grade in zip(compared.ids, grades, strict=False)]
    return review_class(compared, replace(TASK, scale=scale.labels), hers, **choices)


def asked_for(compared, grades, count):
    """The grades of the first essays that `next` asks for, and None for the others."""
    first = graded(compared).reviews
    return [grade if review.next <= count else None for review, grade in zip(first, grades, strict=True)]


def values(result):
    return np.array([review.suggestion.value for review in result.reviews])


def by_rank(figures):
    """The letters of a teacher who follows these figures alone."""
    return SCALE.decode(pd.qcut(pd.Series(figures).rank(method="first"), 6, labels=False))


def correlation(one, other):
    return pd.Series(list(one)).rank().corr(pd.Series(list(other)).rank())


def test_with_no_grades_it_orders_the_class_and_gives_no_grade(compared, letters):
    result = graded(compared, [""] * 26)
    assert (result.state, result.needed, result.self_check) == ("needs_grades", 5, None)
    assert not any(review.suggestion for review in result.reviews)
    for column in ("rank", "next"):
        assert sorted(getattr(review, column) for review in result.reviews) == list(range(1, 27))
    ranks = [review.rank for review in result.reviews]
    assert np.corrcoef(ranks, SCALE.encode(letters))[0, 1] < -0.7


def test_suggestions_start_at_five_grades_and_include_grades_that_she_has_not_used(compared, letters):
    assert status(graded(compared, asked_for(compared, letters, 4)), EN) == [
        "Grade one more essay, and the rest get suggestions."
    ]
    grades = asked_for(compared, letters, 5)
    result = graded(compared, grades)
    assert [review.next is None for review in result.reviews] == [grade is not None for grade in grades]
    assert {review.suggestion.grade for review in result.reviews} - set(grades)
    assert np.abs(values(result) - SCALE.encode(letters)).mean() < 0.9
    for grade, _, confidence, low, high in (review.suggestion for review in result.reviews):
        assert SCALE.value(low) <= SCALE.value(grade) <= SCALE.value(high) and 0 < confidence < 0.9


def test_it_follows_her_severity_and_her_plus_signs(compared, essays):
    def mean_value(*labels):
        grades = essays["grade"].map(dict(zip(OLD_SCALE.labels, labels, strict=True))).tolist()
        return values(graded(compared, asked_for(compared, grades, 8))).mean()

    strict = mean_value("E", "D", "D", "C")
    assert mean_value("D", "C", "C", "B") - strict == pytest.approx(1, abs=0.1)
    assert mean_value("E+", "D+", "D+", "C+") - strict == pytest.approx(1 / 3, abs=0.05)


@pytest.mark.parametrize("grade", ["F", "C", "A"])
def test_five_equal_grades_give_that_grade_without_certainty(compared, grade):
    result = graded(compared, asked_for(compared, [grade] * 26, 5))
    suggested = [review.suggestion for review in result.reviews]
    assert sum(own.grade == grade for own in suggested) > 13
    assert sum(own.low != own.high and own.confidence < 0.85 for own in suggested) >= 20
    assert "are the same" in status(result, EN)[0]


def test_a_slip_gets_a_second_look_beside_similar_essays_until_she_has_looked(compared, essays, letters):
    result = graded(compared, essays["grade"], OLD_SCALE)
    assert sum(review.has("second_look") for review in result.reviews) <= 2
    assert "typically miss" in status(result, EN)[1]
    best = [review.rank for review in graded(compared).reviews].index(1)
    slipped = [*letters[:best], "e-", *letters[best + 1 :]]
    review = graded(compared, slipped).reviews[best]
    assert [flag.name for flag in review.flags] == ["second_look"]
    assert review.suggestion.grade in "AB" and len(review.similar) == 3
    assert all(letters[compared.ids.index(id)] in "AC" for id in review.similar)
    assert re.search(
        r"You gave E-, .* point to [AB]\. Compare with demo-\d+ \([AC]\)", in_a_line(review.flags, EN)
    )
    assert not graded(compared, slipped, looked_at=[review.id]).reviews[best].flags


def test_it_says_that_nothing_stands_out_only_once_it_has_checked(compared):
    grades = by_rank([-review.rank for review in graded(compared).reviews])
    early, later = (status(graded(compared, asked_for(compared, grades, count)), EN) for count in (7, 16))
    assert "only once you have given 8" in early[-1] and "None of your grades" not in " ".join(early)
    assert later[-1].startswith("None of your grades stands out")


def test_when_her_grades_follow_nothing_it_says_so_and_gives_no_second_look(compared, letters):
    random = np.random.default_rng(0)
    results = [graded(compared, random.permutation(letters)[:22].tolist()) for _ in range(30)]
    lost = [result for result in results if "don't follow" in " ".join(status(result, EN))]
    assert len(lost) >= 25
    assert not any(review.has("second_look") for result in lost for review in result.reviews)
    stopped = [result for result in results if result.state == "does_not_follow"]
    assert len(stopped) >= 10
    assert not any(review.suggestion for result in stopped for review in result.reviews)


def test_a_scale_in_the_wrong_direction_is_noticed(compared, letters):
    result = graded(compared, letters, Scale.of(LETTERS[::-1]))
    assert "Check that A is the scale's lowest grade" in status(result, EN)[-1]


def test_each_teacher_gets_her_own_order_after_a_few_grades(compared):
    amount, correctness = compared.rows["words"], -compared.rows["grammar_errors"]
    for_amount, for_correctness = (
        values(graded(compared, asked_for(compared, by_rank(own), 8))) for own in (amount, correctness)
    )
    assert correlation(for_amount, amount) > correlation(for_correctness, amount) + 0.1
    assert correlation(for_correctness, correctness) > correlation(for_amount, correctness) + 0.05


def test_the_ready_model_counts_as_far_as_her_grades_follow_it(compared):
    seen = np.random.default_rng(0).normal(size=26)
    ready = ReadyModel("", {"overall": np.ones(1), "language": np.ones(1)})
    with_ready = replace(
        compared, rows=compared.rows.assign(**{ENCODER_VECTOR: list(seen[:, None])}), ready=ready
    )
    before, without = ([-review.rank for review in graded(own).reviews] for own in (with_ready, compared))
    assert correlation(before, seen) > correlation(without, seen) + 0.15
    following, ignoring = (
        values(graded(with_ready, asked_for(with_ready, by_rank(own), 10))) for own in (seen, without)
    )
    assert correlation(following, seen) > 0.75 > 0.35 > correlation(ignoring, seen)


def test_a_long_empty_essay_and_a_short_strong_one_are_asked_for_first(
    reviewer, essays, letters, shared_data
):
    cases = shared_data.with_name("cases") / "suggest"
    odd = {name: (cases / f"{name}.txt").read_text("utf-8") for name in ("waffle", "short-and-strong")}
    compared = compare(reviewer, essays["text"].to_dict() | odd)
    before = graded(compared).reviews
    assert max(review.next for review in before if review.id in odd or review.rank == 1) <= 5
    waffle, short = graded(compared, letters[:10]).reviews[26:]
    assert "how much is written" in why_wide(waffle, EN) and "stronger than its length" in why_wide(short, EN)
    assert waffle.suggestion.low in "FED" and waffle.suggestion.confidence < 0.5
    assert short.suggestion.high in "AB"


def test_example_texts_set_the_level_and_stay_out_of_the_class(compared, reviewer, demo, essays):
    examples = demo.query("topic == 'klimat' and grade != 'IG'").groupby("grade").head(1).sort_values("grade")
    assert examples["grade"].tolist() == ["G", "MVG", "VG"]
    anchored = compare(reviewer, pd.concat([examples, essays])["text"], examples=set(examples.index))
    strict, lenient = (graded(anchored, [""] * 26 + list(grades)) for grades in ("FCE", "DAB"))
    assert (strict.state, strict.examples, strict.graded, strict.compared) == ("suggesting", 3, 0, 26)
    assert 1.5 < (values(lenient) - values(strict)).mean() < 2.6
    assert [review.reasons for review in strict.reviews] == [own.reasons for own in graded(compared).reviews]


@pytest.mark.parametrize("levels", [(), tuple(Level(name, name) for name in LETTERS)])
def test_a_criterion_gets_its_own_suggestion_only_where_that_beats_the_overall_one(compared, levels):
    overall, spelling = by_rank(compared.rows["words"]), by_rank(-compared.rows["spelling_errors"])
    shuffled = np.random.default_rng(0).permutation(overall)
    criteria = [
        Criterion("", kind="spelling", id="spelling"),
        *(Criterion("", id=id) for id in ("same", "odd")),
    ]
    hers = [
        Assessment(id, overall[at], {"spelling": spelling[at], "same": overall[at], "odd": shuffled[at]})
        for at, id in enumerate(compared.ids[:14])
    ]
    rest = review_class(
        compared, replace(TASK, rubrics=(Rubric("", tuple(criteria), levels),)), hers
    ).reviews[14:]
    assert all(list(review.criteria) == ["spelling"] for review in rest)
    assert (
        correlation((review.criteria["spelling"].value for review in rest), SCALE.encode(spelling[14:])) > 0.7
    )


def test_spelling_can_be_left_out_for_a_pupil(compared, reviewer, essays):
    id = next(review.id for review in graded(compared).reviews if review.rank == 6)
    text = re.sub(r"\b([a-zåäö]{3,}?)([lnstpg])\2(?=[a-zåäö])", r"\1\2", essays.loc[id, "text"])
    text = text.replace("och ", "ock ", 1).replace("skol", "skåol").replace("lektion", "lekttion")
    misspelt, at = essays["text"].to_dict() | {id: text}, compared.ids.index(id)
    judged, spared = (
        graded(compare(reviewer, misspelt, without_spelling=ids)).reviews[at] for ids in ((), [id])
    )
    assert judged.rank > spared.rank and abs(spared.rank - 6) <= 1


def test_marks_that_she_has_dismissed_do_not_count(compared):
    at = int(compared.rows["grammar_errors"].argmax())
    spans = tuple((start, end) for start, end, *_ in compared.rows["finding_spans"][at].tolist())
    before, after = (
        review_class(compared, TASK, [Assessment(compared.ids[at], dismissed=own)]).reviews[at]
        for own in ((), spans)
    )
    assert "More language errors" in " ".join(reasons(before, EN))
    assert "More language errors" not in " ".join(reasons(after, EN)) and after.rank < before.rank


def test_quotations_add_to_the_amount_up_to_a_quarter(compared):
    at = int(np.argsort(compared.rows["words"].to_numpy())[8])
    words, ranks = compared.rows["words"][at], []
    for share in (0, 0.25, 1):
        rows = compared.rows.copy()
        rows.loc[at, "quoted_words"] = share * words
        ranks.append(graded(replace(compared, rows=rows)).reviews[at].rank)
    assert ranks[0] > ranks[1] == ranks[2]


def test_odd_essays_and_their_grades_change_nothing_for_the_others(compared, essays, reviewer, letters):
    odd = {
        "no_words": "",
        "other_language": OTHER_LANGUAGES["english"],
        "near_copy": essays["text"].iloc[6],
        "repeated": "Mobilen är bra att ha i skolan när man ska leta efter fakta på nätet. " * 40,
    }
    with_odd = compare(reviewer, essays["text"].to_dict() | odd)
    grades = asked_for(compared, letters, 6)
    plain = graded(compared, grades)
    for odd_grades in ([None] * 4, ["F"] * 4):
        result = graded(with_odd, grades + odd_grades)
        assert values(plain) == pytest.approx([review.suggestion.value for review in result.reviews[:26]])
        assert all(review.has(review.id) for review in result.reviews[26:])
        assert [(review.rank, review.suggestion) for review in result.reviews[26:28]] == [(None, None)] * 2
    assert result.unused == list(odd)
    assert min(review.next for review in graded(with_odd).reviews[26:]) > 25


def test_no_basis_is_done_but_teaches_nothing(compared):
    result = graded(compared, [" – "])
    assert (result.reviews[0].next, result.reviews[0].rank, result.graded) == (None, None, 0)
    with pytest.raises(UserError, match="demo-002: the grade 'VG' is not on the scale"):
        graded(compared, ["VG"])


@pytest.mark.parametrize("count", [0, 1, 4])
def test_too_few_essays_get_no_order(essays, reviewer, count):
    result = graded(compare(reviewer, essays["text"][:count]))
    assert not any(review.rank for review in result.reviews)
    assert f"too few essays to compare: {count}," in status(result, EN)[0]


def test_the_order_of_the_rows_changes_nothing(compared, essays, reviewer, letters):
    grades = asked_for(compared, letters, 7)
    one, other = graded(compared, grades), graded(compare(reviewer, essays["text"][::-1]), grades[::-1])
    assert values(one) == pytest.approx(values(other)[::-1])
    assert [(own.rank, own.next) for own in one.reviews] == [
        (own.rank, own.next) for own in other.reviews[::-1]
    ]


def test_reasons_give_the_essays_figure_and_the_class_median_where_the_gap_matters(compared):
    words, reviews = compared.rows["words"], graded(compared).reviews
    expected = f"Längre än de flesta: {words.max():.0f} ord, mot {words.median():.0f} i klassen"
    assert expected in reasons(reviews[words.argmax()], Phrases("sv"))
    for language in LANGUAGES:
        said = [reason for review in reviews for reason in reasons(review, Phrases(language))]
        assert len(said) > 40 and not any(re.search(r"_|\{|nan|–|% per", reason) for reason in said)
    pairs = re.findall(
        r"(\d+) different words in every 50, against (\d+)", str([reasons(own, EN) for own in reviews])
    )
    assert pairs and all(abs(int(own) - int(typical)) >= 3 for own, typical in pairs)


def test_stored_rows_come_back_the_same(essays, reviewer):
    rows = reviewer.analyse([Draft(id, text) for id, text in essays["text"].items()], TASK)
    pd.testing.assert_frame_equal(rows_from_bytes(rows_to_bytes(rows)), rows)
    assert reviewer.fingerprint(TASK) == Reviewer(OPTIONS).fingerprint(TASK)
    assert reviewer.fingerprint(TASK) != Reviewer(AnalysisOptions(pretokenized=True)).fingerprint(TASK)


@pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
def test_a_model_is_the_starting_point_and_her_grades_adjust_it(essays, demo_run, letters):
    texts = essays["text"].to_dict() | {
        "short": "Mobiler är bra att ha i skolan när man vill leta efter fakta."
    }
    compared = compare(Reviewer(OPTIONS, betyg.load_model(demo_run)), texts)
    *alone, short = graded(compared, scale=OLD_SCALE).reviews
    assert [review.suggestion.grade for review in alone] == betyg.score(demo_run, texts)["grade"].tolist()[
        :26
    ]
    assert short.suggestion is None and short.has("out_of_range")

    stricter = [*OLD_SCALE.decode(OLD_SCALE.encode(essays["grade"]) - 1), None]
    adjusted = graded(compared, asked_for(compared, stricter, 6), OLD_SCALE)
    assert np.mean([review.suggestion.value for review in alone] - values(adjusted)[:26]) > 0.4

    assert graded(compared).state == "needs_grades"
    other = graded(compared, asked_for(compared, [*letters, None], 6))
    assert other.start == "model_order"
    assert np.abs(values(other)[:26] - SCALE.encode(letters)).mean() < 0.8
