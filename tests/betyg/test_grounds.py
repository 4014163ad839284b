"""No grade without grounds, confidence far from the training essays, and recognising those essays."""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import betyg as api
from betyg.model.flags.digests import TrainingDigests
from betyg.model.flags.flag import NO_GRADE
from betyg.model.flags.low_confidence import ConfidenceLimits
from betyg.model.flags.training_range import TrainingRange
from betyg.model.grounds import for_agreement, without_grounds
from featurizer.extractor import FeatureExtractor
from featurizer.representations import KINDS
from tests.support.odd_texts import NOT_PROSE, OTHER_LANGUAGES, WEAK_SWEDISH

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"
GROUNDLESS = {"greeting": "Hej", **OTHER_LANGUAGES, **NOT_PROSE}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def essays(demo_run, demo_essays):
    table = pd.read_csv(demo_essays, index_col="id")
    return table.assign(reserved=table.index.isin(pd.read_csv(demo_run / "reserved.csv")["id"]))


@pytest.fixture(scope="module")
def new_essay(essays):
    return essays.loc[essays["reserved"], "text"].iloc[0]


def names(flags):
    return set(flags.split(";")) - {""}


def assert_only_graded(scores, graded):
    assert list(scores.index[scores["grade"].notna()]) == graded
    refused = scores.drop(index=graded)
    assert refused[["value", "confidence"]].isna().all(axis=None)
    assert all(names(flags) & NO_GRADE for flags in refused["flags"])


@pytest.mark.parametrize("released", [None, "stack-essays", "lda"])
def test_only_the_essay_of_a_mixed_batch_gets_a_grade(released, demo_run, new_essay):
    model = RELEASED / f"{released}.betyg" if released else demo_run
    assert_only_graded(api.score(model, {**GROUNDLESS, "essay": new_essay}), ["essay"])


def test_a_feature_table_is_held_to_the_same(new_essay):
    texts = pd.Series({**GROUNDLESS, "essay": new_essay})
    table = FeatureExtractor("sv").transform(texts)
    table.loc["other units"] = table.loc["essay"] * 100
    assert_only_graded(api.score(RELEASED / "ridge.betyg", table), ["essay"])


def test_the_reason_is_plain(demo_run):
    scores = api.score(demo_run, ["Hej", "123", OTHER_LANGUAGES["arabic"]], evidence=True, language="sv")
    assert "Texten har bara 1 ord." in scores["evidence"][0]
    assert scores["evidence"][1].startswith("Inte löpande text: 100\xa0% av texten är siffror")
    assert scores["evidence"][2].startswith("Annat språk: Bara 0\xa0% av orden finns i ordlistan.")


def test_weak_writing_of_an_essays_length_is_graded(demo_run):
    assert api.score(demo_run, " ".join(WEAK_SWEDISH.values()))["grade"].notna().all()


def test_a_model_of_sentences_grades_a_sentence(essays):
    sentences = essays[:12].assign(text=essays["text"].str.split(r"(?<=\.) ")).explode("text")
    run = api.train(sentences[["text", "grade"]].reset_index(drop=True), clf="ridge", folds=2, reserve=0)
    texts = {"sentence": "Vi åker till sjön i morgon.", "number": "123", "essay": essays["text"].iloc[-1]}
    assert_only_graded(api.score(run, texts), ["sentence"])


def test_a_very_short_text_may_get_the_grade_that_such_training_essays_got():
    limits, lengths = {"too_short": 0.25, "too_long": 2}, np.r_[3, 5, 8, np.full(297, 200.0)]
    short = pd.DataFrame({"words": [4, 4, 30, 1300]})
    grades = np.array([0, 1, 1, 3])
    seen = TrainingRange.learn(limits, lengths, np.r_[0, 0, 2, np.ones(297)])
    assert (seen.shortest, seen.longest) == (25, 1200)
    assert {at: flag.test for at, flag in seen.outside(short, grades).items()} == {1: "short", 3: "long"}
    unseen = TrainingRange.learn(limits, lengths[3:], np.ones(297))
    assert set(unseen.outside(short, grades)) == {0, 1, 3}


def test_columns_with_our_names_but_other_units_cost_no_grades():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"words": rng.normal(0.3, 1, 200), "pos_rg": rng.uniform(1, 9, 200)})
    table["grade"] = np.where(table["words"] > 0, "C", "E")
    run = api.train(table[:150], clf="ridge", folds=2, reserve=0)
    assert api.score(run, table[150:].drop(columns="grade"))["grade"].notna().mean() >= 0.94


def test_confidence_falls_as_an_essay_is_cut_shorter_than_any_training_essay(demo_run, new_essay):
    model = api.load_model(demo_run)
    norms = model.for_prompt(None).norms
    limit = norms.limits["too_short"] * norms.words
    cut = [" ".join(new_essay.split()[: round(limit * share)]) for share in (0.9, 0.75, 0.6, 0.4)]
    *falling, none = api.score(model, cut)["confidence"]
    assert falling == sorted(falling, reverse=True) and falling[-1] < 0.45
    assert np.isnan(none)


def test_each_grade_has_its_own_limit_for_low_confidence():
    confidence = np.r_[np.linspace(0.2, 0.4, 101), np.linspace(0.5, 0.9, 101), 0.1]
    limits = ConfidenceLimits.learn(confidence, np.r_[np.zeros(101), np.full(101, 2), 1])
    assert list(limits.of(np.array([0, 1, 2]))) == pytest.approx([0.22, 0.38, 0.54])


def test_figures_count_an_essay_without_grounds_as_given_the_lowest_grade(demo_run, essays, new_essay):
    model = api.load_model(demo_run)
    extractor = FeatureExtractor("sv", "full", [name for name in model.columns if name in KINDS])
    table = extractor.transform([OTHER_LANGUAGES["english"] * 4, new_essay])
    assert for_agreement(model.for_prompt(None), table)["grade"].tolist() == [
        "IG", api.score(model, new_essay)["grade"][0],
    ]  # fmt: skip
    training = pd.read_csv(RELEASED / "features.csv").select_dtypes("number")
    assert list(without_grounds(training, np.ones(len(training)), table, np.ones(2))) == [True, False]


def test_training_essays_are_recognised_whatever_their_case_and_spacing(demo_run, essays):
    some = essays.groupby("reserved").head(4)
    with pytest.warns(UserWarning, match="trained on 4 of the 8 essays"):
        scores = api.score(demo_run, some["text"].str.upper().str.replace(" ", "  "))
    assert list(scores["flags"].str.contains("training_essay")) == list(~some["reserved"])


def test_they_are_recognised_between_texts_and_a_rounded_feature_table(essays):
    texts = essays["text"][:24].copy()
    texts.iloc[0] += texts.iloc[0]
    table = FeatureExtractor("sv").transform(texts).assign(grade=essays["grade"])
    for trained_on, scored in ((table, texts), (essays[["grade"]][:24].assign(text=texts), table.round(9))):
        run = api.train(trained_on[:20], clf="lda", folds=2, reserve=0)
        assert (
            list(api.score(run, scored)["flags"].str.contains("training_essay")) == [True] * 20 + [False] * 4
        )


def test_coarse_features_are_not_taken_to_identify_an_essay():
    table = pd.DataFrame(np.random.default_rng(0).integers(2, size=(100, 5)), columns=list("abcde"))
    assert not TrainingDigests.learn(table, list(table), None).recognised(table, None).any()


def test_the_model_holds_none_of_their_text(demo_run, essays):
    with zipfile.ZipFile(demo_run / "model.betyg") as archive:
        stored = b"".join(archive.read(name) for name in archive.namelist())
    assert not [text for text in essays["text"] if text[40:60].encode() in stored]


def test_options_about_grades_say_that_they_have_no_effect(demo_run, new_essay):
    with pytest.warns(UserWarning, match="--scale has no effect"):
        api.score(demo_run, new_essay, scale="1-6")
