import math

import numpy as np
import pandas as pd
import pytest

import betyg as api
from betyg.model.figures import feature_label, figure_text
from betyg.model.flags.evidence import described
from betyg.model.flags.flag import NAMES, Flag
from betyg.review.borders import NextGrade, next_grade
from betyg.review.explanation_text import explanation_text
from betyg.review.telling_sentences import MOST_PASSAGES
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.patterns import plain_topic
from classifiers import RidgeScorer
from classifiers.calibration.cuts import Cuts
from featurizer.features import FEATURES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

GOOD, BAD = "Därför vill jag tala om stjärnor och planeter.", "Därför vill jag tala om morötter och potatis."


@pytest.fixture(scope="module")
def texts(demo_essays):
    return list(pd.read_csv(demo_essays)["text"])


def word_choice(explanation):
    return next(one for family in explanation.families for one in family.features if one.name == "wording")


def test_the_passages_are_the_essays_own_and_add_up_to_its_word_choice(demo_run, texts):
    text = f"😀 {texts[0]}\n\n{texts[0]}"
    (found,) = api.explain(demo_run, text)
    assert all(text[one.start : one.end] == one.text for one in found.passages)
    assert found.passages[-1].end <= len(texts[0]) + 2
    assert sum(one.contribution for one in found.passages) == pytest.approx(word_choice(found).contribution)
    shown = explanation_text(found, Phrases("sv"), 1)
    assert "Ordval" in shown and "Innehåll" not in shown
    assert max(found.passages, key=lambda one: abs(one.contribution)).text[:30] in shown


def test_the_sentence_that_decides_the_grade_is_the_one_that_is_shown(texts):
    grades = np.arange(60) % 2
    openings = [" ".join(text.split()[:30]) + "." for text in texts[:61]]
    essays = [f"{opening} {GOOD if grade else BAD}" for opening, grade in zip(openings, grades, strict=False)]
    run = api.train(pd.DataFrame({"text": essays, "grade": grades}), folds=2, reserve=0)
    good, bad = api.explain(run, [f"{openings[60]} {GOOD}", f"{openings[60]} {BAD}"])
    assert max(good.passages, key=lambda one: one.contribution).text == GOOD
    assert min(bad.passages, key=lambda one: one.contribution).text == BAD


def test_a_long_essay_has_a_bounded_number_of_passages(demo_run, texts):
    (found,) = api.explain(demo_run, "\n\n".join(texts[:5]))
    assert len(found.passages) == MOST_PASSAGES


@pytest.mark.parametrize(
    ("grade", "value", "expected"),
    [
        ("1", 0.25, NextGrade("2", True, 1.25, False)),
        ("2", 2.125, NextGrade("3", True, 0.125, True)),
        ("2", 1.75, NextGrade("1", False, 0.25, False)),
        ("3", 2.375, NextGrade("2", False, 0.125, True)),
    ],
)
def test_the_next_grade_is_at_the_nearest_cut_point(grade, value, expected):
    scorer = RidgeScorer().fit(np.arange(30.0)[:, None], np.arange(30) // 10 + 1)
    scorer.cuts_ = Cuts(np.array([1.0, 2, 3]), np.array([1.5, 2.25]))
    assert next_grade(scorer, grade, value) == expected


@pytest.mark.parametrize(
    ("name", "value", "swedish", "english"),
    [
        ("spelling_errors", 0.0123, "1,2 per 100 ord", "1.2 per 100 words"),
        ("long_words", 0.184, "18 %", "18%"),
        ("words", 1, "1 ord", "1 word"),
        ("word_length", 4.62, "4,6 bokstäver", "4.6 letters"),
        ("guiraud", 8.171, "8,17 (index)", "8.17 (index)"),
        ("guiraud", math.nan, "–", "–"),
        ("someone_elses", 0.25, "0,25", "0.25"),
    ],
)
def test_a_figure_has_its_unit(name, value, swedish, english):
    assert [figure_text(name, value, Phrases(language)) for language in ("sv", "en")] == [swedish, english]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_feature_and_flag_can_be_said(language):
    say = Phrases(language)
    for name in FEATURES:
        line = f"{feature_label(name, say)}: {figure_text(name, 1, say)}"
        assert "_" not in line and line.count(" per 100") + line.count(", per ") <= 1
    assert set(NAMES) == set(plain_topic(language, "flags"))
    for test in ("short", "long", "distance"):
        assert described(Flag("out_of_range", 3, 50, test=test), say)["evidence"].endswith(".")
