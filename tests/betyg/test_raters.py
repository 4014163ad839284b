"""`betyg raters` against published examples and other implementations, and training on fair scores."""

import json

import numpy as np
import pandas as pd
import pytest

import betyg as api

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
_ = None


def studied(columns, **keywords):
    return api.raters(pd.DataFrame(columns), target=list(columns), **keywords)


def rated(severities, essays=600, strength=0.0, seed=0):
    """A row a rating: an essay's own teacher, and a colleague. `strength` lifts the strict one's class."""
    random, count = np.random.default_rng(seed), len(severities)
    first = np.arange(essays) % count
    who = np.column_stack([first, (first + random.integers(1, count, essays)) % count])
    quality = random.normal(5, 1.3, essays) + strength * np.take(severities, first)
    grades = (quality[:, None] - np.take(severities, who) + random.normal(0, 0.5, who.shape)).round()
    columns = {"id": np.arange(essays).repeat(2), "rater": who.ravel(), "grade": grades.ravel()}
    return pd.DataFrame(columns).astype({"id": str, "rater": str}), quality


def test_krippendorffs_example_with_missing_ratings():
    """Computing Krippendorff's Alpha-Reliability (2011). The package `krippendorff` gives the same."""
    found = studied(
        {
            "A": [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
            "B": [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
            "C": [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
            "D": [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
        }
    ).to_dict()
    alphas = [found["krippendorff_alpha"], found["krippendorff_alpha_ordinal"]]
    assert alphas == pytest.approx([0.849, 0.815], abs=5e-4)


def test_the_example_of_shrout_and_fleiss():
    judges = {
        "1": [9, 6, 8, 7, 10, 6],
        "2": [2, 1, 4, 1, 5, 2],
        "3": [5, 3, 6, 2, 6, 4],
        "4": [8, 2, 8, 6, 9, 7],
    }
    found = studied(judges).to_dict()
    assert [round(found[key], 2) for key in ("icc", "icc_consistency", "icc_average")] == [0.29, 0.71, 0.62]


def test_a_sparse_design_as_other_implementations_see_it():
    """Alpha is from the package `krippendorff`, and the logits from `rsmodel` in R's psychotools 0.7.

    That conditions on all of an essay's ratings, and we on pairs of them.
    """
    random = np.random.default_rng(1)
    grades = random.normal(2, 1, (300, 1)) - [-0.5, 0, 0.1, 0.4] + random.normal(0, 0.6, (300, 4))
    grades = np.where(random.random(grades.shape) < 0.3, np.nan, grades.round().clip(0, 4))
    found = studied(pd.DataFrame(grades[np.isfinite(grades).sum(axis=1) > 1], columns=list("abcd")))
    assert found.krippendorff_alpha == pytest.approx(0.5172446526317658)
    assert list(found.raters["severity_logits"]) == pytest.approx([-1.247, -0.102, 0.348, 1.001], abs=0.06)


def test_the_national_tests_two_raters_as_psychotools_sees_them(shared_data):
    found = api.raters(shared_data / "graded" / "national-test-grades.csv", target=["blind", "teacher"])
    assert list(found.raters["severity_logits"]) == pytest.approx([0.3106115, -0.3106115], abs=1e-4)
    assert "blind grades about 0.24 steps lower than teacher" in found.conclusion


@pytest.mark.parametrize("strength", [0, 2])
def test_severities_are_recovered_even_if_the_strict_have_the_strong_classes(strength):
    severities = [-0.8, -0.4, 0, 0, 0.4, 0.8]
    ratings, quality = rated(severities, strength=strength)
    found = api.raters(ratings)
    assert list(found.raters["severity"]) == pytest.approx(severities, abs=0.15)
    assert list(found.raters["findings"]) == ["lenient", "lenient", "", "", "strict", "strict"]
    errors = found.essays[["mean", "fair_score"]].sub(quality[found.essays["id"].astype(int)], axis=0).std()
    assert errors["fair_score"] < 0.85 * errors["mean"]


def test_a_timid_rater_and_an_erratic_one_are_told_apart():
    ratings, _ = rated([0] * 8, essays=800)
    timid, erratic = (ratings["rater"] == rater for rater in "01")
    ratings.loc[timid, "grade"] = (5 + (ratings["grade"][timid] - 5) * 0.45).round()
    ratings.loc[erratic, "grade"] = np.random.default_rng(0).permutation(ratings["grade"][erratic])
    findings = list(api.raters(ratings).raters["findings"])
    assert findings == ["narrow", "uneven", *[""] * 6]


def test_raters_who_share_no_essays_are_not_compared():
    north, south = rated([-0.5, 0.5], 60)[0], rated([0, 0], 60)[0]
    south = south.assign(id="s" + south["id"], rater="s" + south["rater"], grade=south["grade"] - 2)
    found = api.raters(pd.concat([north, south]))
    assert not found.connected
    assert found.conclusion.startswith("The raters are not connected by shared essays. They fall into 2 sets")
    assert list(found.raters["severity"]) == pytest.approx([-0.5, 0.5, 0, 0], abs=0.15)
    alone = api.raters(north.drop_duplicates("id"))
    assert "no essay has more than one rater" in alone.conclusion
    assert [rater["severity"] for rater in alone.to_dict()["raters"]] == [None, None]


def test_prompts_with_their_own_scales_earn_no_agreement():
    guesses = np.random.default_rng(0).integers(1, 5, (200, 2)) + 3 * (np.arange(200) % 2)[:, None]
    table = pd.DataFrame(guesses, columns=["a", "b"]).assign(uppgift=["x", "y"] * 100)
    found = api.raters(table, target=["a", "b"])
    assert found.krippendorff_alpha > 0.6
    each = [api.raters(own, target=["a", "b"]).krippendorff_alpha for _, own in table.groupby("uppgift")]
    assert found.to_dict()["krippendorff_alpha_within_prompts"] == pytest.approx(np.mean(each))
    assert found.conclusion.startswith("The raters agree poorly")


def test_a_writers_drafts_count_together_in_every_interval():
    once = rated([-0.3, 0, 0.3], 90)[0].assign(writer=lambda rows: rows["id"])
    drafts = pd.concat([once.assign(id=once["id"] + letter) for letter in "abcd"])

    def widths(found):
        raters = [
            found.raters[f"{key}_high"] - found.raters[f"{key}_low"]
            for key in ("severity", "spread", "infit")
        ]
        return np.concatenate([*raters, np.ptp(list(found.to_dict()["intervals"].values()), axis=1)])

    assert widths(api.raters(drafts)) == pytest.approx(widths(api.raters(once)), rel=0.25)
    assert not api.raters(once).warnings


def test_the_command_gives_the_same_for_both_layouts_in_any_order(betyg, tmp_path):
    ratings = rated([-0.5, 0, 0.5], 90)[0]
    ratings["grade"] = np.array(list("FEDCBA"))[(ratings["grade"] - 2).clip(0, 5).astype(int)]
    long = ratings[::-1].set_axis(["Uppsats", "Bedömare", "Betyg"], axis=1)
    long.to_csv(tmp_path / "long.csv", sep=";", index=False, encoding="cp1252")
    ratings.pivot(index="id", columns="rater", values="grade").to_csv(tmp_path / "wide.csv")
    found = json.loads(betyg("raters", tmp_path / "long.csv", "--json", "-o", tmp_path / "r.html").stdout)
    targets = [f"--target={rater}" for rater in "012"]
    assert json.loads(betyg("raters", tmp_path / "wide.csv", *targets, "--json").stdout) == found
    strict = found["raters"][2]
    assert (strict["rater"], strict["n"]) == ("2", (ratings["rater"] == "2").sum())
    assert 0 < strict["severity_interval"][0] < strict["severity"] < strict["severity_interval"][1]
    assert len(pd.read_csv(tmp_path / "r-tables" / "essays.csv")) == 90


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([("a", "Bo", 1), ("a", "Bo", 2), ("a", "Eva", 2)], "Bo gives the essay a two different grades"),
        ([("a", "Bo", 1), ("b", "Bo", 2)], "only one rater"),
        ([("a", "Bo", 1), ("a", "", 2)], "is empty, but the row has a grade"),
    ],
)
def test_a_table_that_cannot_be_studied_says_why(rows, said):
    with pytest.raises(api.UserError, match=said):
        api.raters(pd.DataFrame(rows, columns=["id", "rater", "grade"]))


@pytest.fixture(scope="module")
def essays_and_ratings():
    ratings, quality = rated([-1.2, -0.6, 0, 0.6, 1.2], 300)
    words = 300 + 50 * quality + np.random.default_rng(1).normal(0, 10, 300)
    return pd.DataFrame({"id": np.arange(300).astype(str), "words": words}), ratings


def test_fair_scores_are_easier_to_learn_in_both_layouts(essays_and_ratings):
    essays, ratings = essays_and_ratings
    wide = essays.join(ratings.pivot(index="id", columns="rater", values="grade"), on="id")
    mean = api.train(essays, ratings=ratings, clf="ridge", folds=3)
    fair = api.train(essays, ratings=ratings, fair=True, clf="ridge", folds=3)
    assert fair.result.qwk > mean.result.qwk + 0.02
    assert list(fair.reserved["id"]) == list(mean.reserved["id"])
    in_columns = api.train(wide, target=list("01234"), fair=True, clf="ridge", folds=3)
    assert in_columns.result.qwk == pytest.approx(fair.result.qwk, abs=0.02)


def test_a_trait_with_two_raters_says_whether_it_adds_to_the_overall_score():
    random = np.random.default_rng(0)
    ideas, language = random.normal(size=(2, 400))
    table = pd.DataFrame({"words": ideas, "errors": language, "spacing": random.normal(size=400)})
    for name, level in {"grade": ideas, "like": ideas, "anna": language, "bo": language}.items():
        table[name] = (3 + level + random.normal(0, 0.5, 400)).round().clip(1, 5)
    run = api.train(table, trait=["like", "language=anna+bo"], clf="ridge", folds=3)
    assert {name: own["adds"] for name, own in run.result.value_added.items()} == {
        "like": False,
        "language": True,
    }
    means = table[["anna", "bo"]].mean(axis=1)
    assert sorted(run.predictions["language_human_value"]) == sorted(means[run.predictions["id"].astype(int)])
    assert "The scores for like aren't shown to add anything" in " ".join(str(run).split())
