"""A researcher's study: traits, new prompts, own features and learners, a model's life, and fairness."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import HuberRegressor
from sklearn.metrics import cohen_kappa_score

import betyg as api
from classifiers import StackScorer

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
QUICK = {"clf": "ridge", "folds": 3}


def study(n=200, seed=0):
    rng = np.random.default_rng(seed)
    ideas, language = rng.multivariate_normal([0, 0], [[1, 0.4], [0.4, 1]], n).T
    return pd.DataFrame(
        {
            "id": [f"e{seed}-{number}" for number in range(n)],
            "grade": np.digitize(ideas + language, [-1.3, 0, 1.3]) + 1,
            "content": np.digitize(ideas, [-0.6, 0.6]),
            "style": np.array(["låg", "mellan", "hög"])[np.digitize(language, [-0.6, 0.6])],
            "words": 300 + 50 * ideas + rng.normal(0, 15, n),
            "errors": 10 - 2 * language + rng.normal(0, 0.6, n),
        }
    )


def plain(n=200, seed=0):
    return study(n, seed).drop(columns=["content", "style"])


def warnings_of(function, *arguments, **keywords):
    with warnings.catch_warnings(record=True, action="always") as raised:
        function(*arguments, **keywords)
    return "\n".join(str(warning.message) for warning in raised)


TRAITS = ["content", "style=låg,mellan,hög"]


@pytest.mark.parametrize("clf", ["stack", "lda"])
def test_traits_have_their_own_scales_on_the_overall_grades_folds(clf, betyg, tmp_path):
    study().to_csv(source := tmp_path / "study.csv", index=False)
    options = ("--clf", clf, "--folds", 3, "--jobs", 1, "--trait", TRAITS[0], "--trait", TRAITS[1], "--json")
    result = json.loads(betyg("select", source, "-o", tmp_path / "run", *options).stdout)
    assert not {"content", "style"} & set(result["features"])
    rows = pd.read_csv(tmp_path / "run" / "predictions.csv")
    expected = cohen_kappa_score(
        rows["style_human"], rows["style_grade"], labels=["låg", "mellan", "hög"], weights="quadratic"
    )
    assert result["traits"]["style"]["qwk_pooled"] == pytest.approx(expected)
    assert min(trait["qwk"] for trait in result["traits"].values()) > 0.7
    alone = api.train(plain(), **QUICK).predictions
    assert rows[["id", "fold"]].to_numpy().tolist() == alone[["id", "fold"]].to_numpy().tolist()

    betyg("score", tmp_path / "run", source, "-o", tmp_path / "scores.csv")
    scores = pd.read_csv(tmp_path / "scores.csv").set_index("id")
    added = [f"{trait}_{what}" for trait in ("content", "style") for what in ("grade", "value", "confidence")]
    assert list(scores) == ["grade", "value", "confidence", "flags", *added, "expected_value"]
    betyg("test", tmp_path / "run")
    tested = pd.read_csv(tmp_path / "run" / "test-predictions.csv").set_index("id")
    pd.testing.assert_frame_equal(tested[added], scores.loc[tested.index, added])


def test_a_trait_may_be_missing_for_a_prompt_and_for_single_essays(tmp_path):
    table = study(240).assign(prompt=["a", "b"] * 120).astype({"content": float})
    table.loc[(table["prompt"] == "b") | (table.index < 10), "content"] = np.nan
    api.train(table, prompt="prompt", trait=TRAITS, output=tmp_path / "run", **QUICK)
    run = api.load_run(tmp_path / "run")
    assert [list(prompt.traits) for prompt in run.result.prompts.values()] == [
        ["content", "style"],
        ["style"],
    ]
    assert run.result.traits["content"].qwk == run.result.prompts["a"].traits["content"].qwk
    assert list(api.score(run, table.head(2))["content_grade"].notna()) == [True, False]


def test_without_an_overall_grade_the_traits_mean_stands_in_and_says_so():
    run = api.train(study().drop(columns="grade"), trait=TRAITS, **QUICK)
    assert set(run.result.traits) == {"content", "style"}
    means = run.predictions[["content_human_value", "style_human_value"]].mean(axis=1)
    assert list(run.predictions["human_value"]) == list(means)
    assert "mean of the traits" in warnings_of(api.score, run, study(3))


def test_two_traits_given_as_raters_are_warned_of():
    table = study().rename(columns={"grade": "grammar"}).drop(columns="style")
    assert "--trait" in warnings_of(api.train, table, target=["grammar", "content"], **QUICK)
    raters = plain().assign(second=plain()["grade"])
    assert "--trait" not in warnings_of(api.train, raters, target=["grade", "second"], **QUICK)


def prompts():
    parts = [
        plain(80, seed).assign(prompt=name, words=lambda t, k=seed: t["words"] * (k + 1))
        for seed, name in enumerate("abc")
    ]
    return pd.concat(
        [part.assign(grade=part["grade"] + 10 * n) for n, part in enumerate(parts)], ignore_index=True
    )


def test_a_cross_prompt_model_grades_a_new_prompt_on_its_scale(betyg, tmp_path):
    run = api.train(prompts(), cross_prompt=True, output=tmp_path / "run")
    assert run.result.qwk == pytest.approx(np.mean([one.qwk for one in run.result.prompts.values()]))
    assert run.result.qwk > 0.7
    assert run.test().qwk > 0.6
    new = plain(60, 9).assign(words=lambda table: table["words"] * 7)
    new.to_csv(source := tmp_path / "new.csv", index=False)
    assert "--scale" in betyg("score", tmp_path / "run", source, "-o", "-", exit_code=2).stderr
    betyg("score", tmp_path / "run", source, "--scale", "IG,G,VG,MVG", "-o", tmp_path / "scores.csv")
    levels = pd.read_csv(tmp_path / "scores.csv")["grade"].map(["IG", "G", "VG", "MVG"].index) + 1
    assert cohen_kappa_score(new["grade"], levels, weights="quadratic") > 0.7
    with pytest.raises(ValueError, match="whole class"):
        api.score(run, new.head(3), scale=[1, 2, 3, 4])
    with pytest.raises(api.UserError, match="but e has 3"):
        api.score(run, new.assign(prompt=["d"] * 57 + ["e"] * 3), scale=[1, 2, 3, 4])


def test_a_left_out_prompts_grades_have_no_part_in_its_predictions():
    table = prompts()
    turned = table.assign(grade=table["grade"].where(table["prompt"] != "a", 5 - table["grade"]))
    first, second = (api.train(one, cross_prompt=True, reserve=0).predictions for one in (table, turned))
    own = first["prompt"] == "a"
    assert list(first["value"][own]) == list(second["value"][own])


@pytest.fixture(scope="module")
def essays(demo_essays):
    table = pd.read_csv(demo_essays)[::2]
    return table.assign(oral=table["grade"].map(["IG", "G", "VG", "MVG"].index))


def test_a_column_of_ones_own_is_a_feature_and_an_unused_one_says_so(essays):
    assert "numbers in oral are not used" in warnings_of(api.train, essays, set="thesis", **QUICK)
    run = api.train(essays, feature="oral", **QUICK)
    assert (run.result.features[-1], run.ranking["feature"][0]) == ("oral", "oral")
    high, low = (api.score(run, essays.head(1).assign(oral=oral))["value"].item() for oral in (3, 0))
    assert high > low
    with pytest.raises(api.UserError, match="oral"):
        api.score(run, essays["text"].head(1))


def commas(essay):
    return sum(token.form == "," for token in essay.tokens) / essay.n_words


def test_a_function_of_the_essay_is_a_feature_that_a_saved_model_asks_for_again(essays, tmp_path):
    run, texts = api.train(essays[::2], feature=commas, **QUICK), ["", *essays["text"][:2]]
    assert "feature=commas" in run.result.command
    assert "saved by name only" in warnings_of(run.save, tmp_path / "run")
    with pytest.raises(api.UserError, match="commas"):
        api.score(tmp_path / "run", texts)
    pd.testing.assert_frame_equal(api.score(tmp_path / "run", texts, feature=commas), api.score(run, texts))


@pytest.mark.parametrize("clf", [HuberRegressor(), StackScorer(regressors=[HuberRegressor()])])
def test_a_regressor_of_ones_own_gets_the_same_folds_and_report_but_is_not_saved(clf, tmp_path):
    run = api.train(plain(), clf=clf, folds=3)
    assert run.result.qwk > 0.8
    assert list(run.predictions["fold"]) == list(api.train(plain(), **QUICK).predictions["fold"])
    assert api.score(run, plain(5, 1))["grade"].notna().all()
    run.report(tmp_path / "report.html")
    with pytest.raises(api.UserError, match="holds no pickle"):
        run.save(tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_continued_run_keeps_each_essay_on_its_side_and_the_record_of_openings(tmp_path):
    first = api.train(plain(), output=tmp_path / "first", **QUICK)
    first.test()
    more = pd.concat([plain(), plain(20, 1)])
    # The second run lacks some of the essays, and the third has them again.
    second = api.train(more[30:], continues=tmp_path / "first", seed=1, output=tmp_path / "second", **QUICK)
    third = api.train(more, continues=tmp_path / "second", seed=2, **QUICK)
    for earlier in (first, second):
        assert set(earlier.reserved["id"]) <= set(third.reserved["id"])
        assert set(earlier.predictions["id"]) <= set(third.predictions["id"])
    assert len(third.reserved) == len(first.reserved) + round(0.12 * 20)
    assert "opened 2 times" in warnings_of(third.test)


def test_a_new_copy_of_a_reserved_essay_is_reserved_too():
    first = api.train(plain(), **QUICK)
    copies = plain()[plain()["id"].isin(first.reserved["id"])].assign(id=lambda rows: "copy " + rows["id"])
    second = api.train(pd.concat([plain(), copies]), continues=first, **QUICK)
    assert set(second.predictions["id"]) == set(first.predictions["id"])
    with pytest.raises(api.UserError, match="same ids"):
        api.train(plain(seed=3), continues=first, **QUICK)


@pytest.mark.parametrize("ids", ["renumbered", "none"])
def test_a_continued_run_knows_an_essay_by_its_content_when_the_ids_have_changed(ids, tmp_path):
    table = plain()
    first = api.train(table, output=tmp_path / "first", **QUICK)
    more = pd.concat([plain(20, 1), table], ignore_index=True)
    was_reserved = more["id"].isin(first.reserved["id"])
    changed = more.assign(id=[f"e0-{number}" for number in more.index])
    second = api.train(
        changed if ids == "renumbered" else more.drop(columns="id"), continues=tmp_path / "first", **QUICK
    )
    kept = second.result.continues
    assert (second.result.n + second.result.n_reserved, kept.n_kept_reserved >= 24) == (220, True)
    if ids == "renumbered":
        assert list(changed["id"].isin(second.reserved["id"])[20:]) == list(was_reserved[20:])
    else:
        assert (kept.n_kept_reserved, kept.n_kept_training) == (24, 176)


def test_a_continued_run_knows_a_corrected_essay_by_its_id():
    first = api.train(plain(), **QUICK)
    second = api.train(plain().assign(words=lambda rows: rows["words"] + 1), continues=first, seed=1, **QUICK)
    assert list(second.reserved["id"]) == list(first.reserved["id"])


@pytest.mark.parametrize(
    ("keywords", "remedy"),
    [
        ({"trait": "style"}, r"as --trait style=low,middle,high\.$"),
        ({"target": ["grade", "style"]}, "Give traits to --trait"),
        ({"trait": TRAITS, "without": "erors"}, r"Did you mean errors\?"),
        ({"trait": TRAITS, "without": "ngrams"}, "Give one of: length, words, errors"),
        ({"clf": HuberRegressor(), "grid": {"alpha": [1, 2]}}, "GridSearchCV"),
    ],
)
def test_a_mistake_gets_its_own_remedy(keywords, remedy):
    with pytest.raises(api.UserError, match=remedy):
        api.train(study(), **QUICK | keywords)


def test_a_feature_of_ones_own_that_fails_or_never_varies_is_named(essays):
    with pytest.raises(ZeroDivisionError, match="The feature share failed"):
        api.train(essays[::2], feature={"share": lambda essay: 1 / essay.text.count("§")}, **QUICK)
    said = warnings_of(api.train, essays[::2].assign(year=9), feature="year", **QUICK)
    assert "The feature year has no effect" in said


def test_drift_names_the_feature_that_has_moved():
    run, new = api.train(plain(), **QUICK), plain(80, 1)
    assert "Drift" not in warnings_of(api.score, run, new)
    said = warnings_of(api.score, run, new.assign(errors=new["errors"] + 2.5))
    assert "Drift" in said
    assert "in 1 feature. errors: mean" in said


@pytest.mark.parametrize(("budget", "marked"), [("10%", 40), (0.25, 100), (60, 60)])
def test_the_essays_marked_for_a_budget_hold_more_than_their_share_of_the_errors(budget, marked):
    run, new = api.train(plain(), **QUICK), plain(400, 1)
    scores = api.score(run, new, budget=budget)
    wrong = scores["grade"].astype(float) != new["grade"]
    assert scores["read"].sum() == marked
    assert wrong[scores["read"]].mean() > wrong.mean()
    assert [row["share"] for row in run.result.routing] == [0, 0.05, 0.1, 0.2, 0.5]


def test_the_feature_that_carries_a_groups_difference_is_named_and_can_be_left_out():
    table, rng = plain(600), np.random.default_rng(1)
    table["language"] = rng.choice(["first", "second"], len(table))
    table["errors"] += 2.5 * (table["language"] == "second")
    run = api.train(table, by="language", **QUICK)
    (second,) = (one for one in run.result.group_differences if one.group == "second")
    assert (second.smd < -0.15, second.features[0]["feature"]) == (True, "errors")

    fairer = api.train(table, by="language", without="errors", **QUICK)
    assert fairer.model.columns == ["words"]
    assert max(abs(one.smd) for one in fairer.result.group_differences) < 0.1
    cost = fairer.result.left_out
    assert cost.cost == pytest.approx(run.result.qwk - fairer.result.qwk)
    assert 0 < cost.cost_interval[0] < cost.cost < cost.cost_interval[1]


def test_a_group_is_never_an_input():
    table = plain().assign(sex=np.arange(200) % 2)
    assert "sex" not in api.train(table, by="sex", **QUICK).model.columns
    with pytest.raises(api.UserError, match="never a scorer's input"):
        api.train(table, by="sex", feature="sex", **QUICK)


@pytest.mark.parametrize("column", ["prompt", "Essay set", "genre", None])
def test_prompts_with_their_own_scales_are_noticed(column):
    """In each prompt the grades are shuffled, so all that can be learned is which prompt it is."""
    table = prompts().query("prompt != 'c'")
    table["grade"] = table.groupby("prompt")["grade"].transform(np.random.default_rng(0).permutation)
    table = table.rename(columns={"prompt": column}) if column else table.drop(columns="prompt")
    result = api.train(table, **QUICK).result
    assert "--prompt" + (f" {column}" if column else "") in " ".join(result.warnings)
    assert result.qwk > 0.9
    assert result.verdicts[0]["verdict"] == ("not met" if column else "not judged")
    if column:
        assert result.verdicts[0]["value"] == pytest.approx(0, abs=0.2)


def test_a_column_that_sums_up_the_grade_is_not_taken_for_prompts():
    table = plain().assign(
        passed=lambda rows: np.where(rows["grade"] > 2, "ja", "nej"), topic=["x", "y"] * 100
    )
    assert "--prompt" not in " ".join(api.train(table, **QUICK).result.warnings)


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"lang": "en"}, "--lang has no effect with a feature table"),
        ({"search": "exhaustive"}, "--search has no effect with --clf ridge"),
        ({"fold_column": "part"}, "--folds has no effect"),
    ],
)
def test_an_option_with_no_effect_says_so(keywords, said):
    assert said in warnings_of(api.train, plain().assign(part=np.arange(200) % 3), **QUICK, **keywords)
