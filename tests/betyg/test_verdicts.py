"""One verdict for one set of grades, and none that the grades don't bear out."""

import json

import numpy as np
import pandas as pd
import pytest

from betyg.api.audit import audit
from betyg.api.evaluate import evaluate
from classifiers.agreement.kappa import qwk

pytestmark = pytest.mark.filterwarnings("ignore::betyg.notices.BetygWarning")
COLUMNS = {"human": "h", "system": "m"}


@pytest.fixture(scope="module")
def table():
    """Two prompts on different parts of one scale, two raters, and features of which most are noise."""
    rng = np.random.default_rng(0)
    quality, is_second = rng.normal(0, 1, 160), np.arange(160) % 2
    raters = {name: np.round(quality + rng.normal(0, 0.5, 160)).clip(-1, 1) + 2 for name in ("r1", "r2")}
    features = {f"x{n}": quality * (n < 2) + rng.normal(0, 1, 160) for n in range(7)}
    more = {"wide": raters["r1"] + 4 * is_second, "task": np.array(["a", "b"])[is_second]}
    return pd.DataFrame({"id": [f"e{n}" for n in range(160)], **raters, **features, **more})


@pytest.fixture(scope="module")
def select(betyg, table, tmp_path_factory):
    def run(columns, *options):
        folder = tmp_path_factory.mktemp("verdicts")
        table[["id", *columns, *table.filter(like="x")]].to_csv(folder / "table.csv", index=False)
        settings = (
            *["--clf=lda"] * ("--clf" not in options),
            "--folds",
            3,
            "--jobs",
            1,
            "--seed",
            7,
            "--reserve",
            0.25,
        )
        printed = betyg("select", folder / "table.csv", "-o", folder / "run", *settings, *options).stdout
        return (
            folder / "run",
            json.loads((folder / "run" / "result.json").read_text()),
            " ".join(printed.split()),
        )

    return run


@pytest.fixture(scope="module")
def rated(select):
    return select(["r1", "r2"], "--target", "r1", "--target", "r2")


def stored(run, name):
    return pd.read_csv(run / "tables" / f"{name}.csv", keep_default_na=False, na_values={"value": [""]})


def assert_same_verdicts(found, expected):
    assert list(found.verdicts["verdict"]) == list(expected["verdict"])
    assert list(found.verdicts["value"]) == pytest.approx(list(expected["value"]), nan_ok=True)
    assert found.verdicts["value_low"][0] == pytest.approx(float(expected["value_low"][0]))


def test_a_run_its_predictions_and_its_terminal_agree(rated):
    run, result, printed = rated
    assert result["qwk"] < result["qwk_pooled"] - 0.005
    for found in (evaluate(run), evaluate(run / "predictions.csv", human="human", system="grade")):
        figures = found.to_dict()
        assert_same_verdicts(found, stored(run, "verdicts"))
        assert (figures["qwk"], figures["intervals"]["qwk"]) == (result["qwk"], result["qwk_interval"])
        assert figures["qwk_pooled"] == pytest.approx(result["qwk_pooled"])
        assert found.conclusion.splitlines()[0].removeprefix("The system") in printed
        rows = pd.read_csv(run / "predictions.csv")
        assert figures["human2"]["qwk"] == pytest.approx(qwk(rows["rater1"], rows["rater2"]))


def test_the_list_of_prompts_is_corrected_too(select):
    run, result, _ = select(["wide", "task"], "--target", "wide", "--prompt", "task")
    assert list(stored(run, "prompts")["qwk"]) == pytest.approx(
        [own["qwk"] for own in result["prompts"].values()]
    )
    assert evaluate(run).qwk_interval == tuple(result["qwk_interval"])


def test_a_shared_model_is_judged_within_its_prompts_in_the_test_too(betyg, select):
    run, result, printed = select(
        ["wide", "task"], "--target", "wide", "--prompt", "task", "--shared", "--clf", "ridge"
    )
    tested = json.loads(betyg("test", run, "--force", "--json").stdout)
    rows = pd.read_csv(run / "test-predictions.csv").groupby("prompt")
    within = np.mean([qwk(own["human"], own["grade"]) for _, own in rows])
    assert (tested["verdicts"][0]["value"], tested["verdicts"][0]["met"]) == (pytest.approx(within), False)
    assert min(result["qwk"], tested["qwk"]) > 0.8
    assert "falls short of ETS's criteria for high-stakes scoring, on QWK within prompts" in printed
    assert_same_verdicts(evaluate(run), stored(run, "verdicts"))
    assert_same_verdicts(evaluate(run / "test-predictions.csv"), stored(run, "test-verdicts"))


def test_runs_with_different_targets_have_no_winner(rated, select):
    other, result, _ = select(["r1"], "--target", "r1")
    found = evaluate(rated[0], against=other)
    assert any("different target" in warning for warning in found.warnings)
    assert "doesn't show which is better" in found.conclusion
    same = evaluate(other, against=other).to_dict()
    assert (same["system2"]["qwk"], same["comparison"]["qwk"]) == pytest.approx((result["qwk"], 0))
    assert not any("target" in warning for warning in same["warnings"])


@pytest.mark.parametrize("function", [evaluate, audit])
def test_training_essays_are_known_by_their_flag_or_their_id(rated, table, function):
    run, trained = rated[0], pd.read_csv(rated[0] / "predictions.csv")["id"]
    scores = table[["id"]].assign(grade=table["r1"], value=table["r1"], confidence=0.9, flags="")
    flagged = scores.assign(flags=np.where(scores["id"].isin(trained), "unusual;training_essay", ""))
    keywords = {"join": table, "human": "r1", "system": "grade"}
    found = function(flagged, **keywords)
    assert f"trained on {len(trained)} of these 160 essays" in found.warnings[0]
    assert function is audit or "can't be judged" in found.conclusion
    assert "far better" not in " ".join(function(flagged, **keywords, run=run).warnings)
    assert "have the id of one of" in " ".join(
        function(scores, join=run, human="human", system="grade").warnings
    )


@pytest.mark.parametrize(("column", "word"), [("essay_set", "not met"), ("unnamed", "not judged")])
def test_prompts_that_were_not_named_earn_no_pass(column, word):
    human = [1, 1, 2, 2, 21, 21, 22, 22]
    frame = pd.DataFrame({"h": human, "m": [1, 2, 1, 2, 21, 22, 21, 22], column: list("AAAABBBB")})
    found = evaluate(frame, **COLUMNS)
    assert found.verdicts["verdict"][0] == word
    assert "--prompt" in found.warnings[0]


def test_prompts_on_one_scale_raise_no_alarm():
    human = np.tile([1, 2, 3, 4, 5], 20)
    found = evaluate(pd.DataFrame({"h": human, "m": human, "prompt": np.repeat(["a", "b"], 50)}), **COLUMNS)
    assert (found.warnings, found.verdicts["verdict"][0]) == ([], "met")


def test_scores_beyond_the_human_range_are_no_match():
    found = evaluate(pd.DataFrame({"h": [2, 3, 4], "m": [0.9, 3.1, 5.8]}), **COLUMNS).to_dict()
    assert [found[key] for key in ("exact", "adjacent")] == pytest.approx([1 / 3, 2 / 3])
    strict = evaluate(pd.DataFrame({"h": [2, 3, 4], "m": [0.9, 2.1, 4.1]}), **COLUMNS).to_dict()
    assert strict["adjacent_strict"] == pytest.approx(2 / 3)


def test_a_plus_or_minus_agrees_with_its_letter():
    found = evaluate(pd.DataFrame({"h": ["C+", "B-", "E", "A"], "m": list("CBEA")}), **COLUMNS)
    assert found.to_dict()["exact"] == 1
    assert "plus or minus: 2 grades" in found.warnings[0]


def test_the_conclusion_names_every_failing_group_and_the_small_ones():
    rng = np.random.default_rng(0)
    group = np.repeat(["rest", "high", "low", "random", "few"], [3000, 100, 28, 100, 12])
    human = rng.integers(1, 7, len(group))
    system = human + rng.normal(0, 0.3, len(group)) + 0.5 * (group == "high") - 1.4 * (group == "low")
    system[group == "random"] = rng.permutation(human[group == "random"])
    found = evaluate(pd.DataFrame({"h": human, "m": system, "g": group}), **COLUMNS, by="g")
    named = {own["criterion"]: [g["group"] for g in own["groups"]] for own in found.to_dict()["verdicts"][4:]}
    assert named == {"subgroups": ["low", "high"], "subgroup_qwk": ["random"], "small_groups": ["few"]}
    assert all(f"“{name}”" in found.conclusion for name in ("low", "high", "random", "few"))
    assert "too few essays to judge" in found.conclusion.splitlines()[0]


def test_essays_left_without_a_grade_are_counted():
    frame = pd.DataFrame({"h": [1, 2, 3, 4, 4, 3], "m": [1, 2, 3, 4, None, None]})
    found = evaluate(frame.assign(flags=[""] * 4 + ["other_language", ""]), **COLUMNS)
    assert found.to_dict()["qwk_with_ungraded"] == pytest.approx(qwk([1, 2, 3, 4, 4], [1, 2, 3, 4, 1]))
    assert "no grade to 1 of 5 essays" in found.conclusion


@pytest.mark.parametrize("function", [evaluate, audit])
def test_an_option_with_no_effect_says_so(rated, table, function):
    frame = pd.DataFrame({"id": range(160), "h": table["r1"], "grade": table["r2"], "one": "x"})
    options = {"min_group": 5, "prompt": "one", "run": rated[0], "join": frame[["id"]]}
    found = function(frame, human="h", system="grade", **options)
    idle = {warning.split()[0] for warning in found.warnings if "has no effect" in warning}
    assert idle == {"--min-group", "--prompt", "--run", "--join"}


def test_a_few_reserved_essays_that_all_agree_give_no_certainty(betyg, tmp_path):
    grades = np.arange(80) % 4
    frame = pd.DataFrame({"grade": grades, "x": grades + np.random.default_rng(0).normal(0, 0.01, 80)})
    frame.to_csv(tmp_path / "table.csv", index_label="id")
    betyg("select", tmp_path / "table.csv", "-o", tmp_path / "run", "--clf", "lda", "--reserve", 0.15)
    said = " ".join(betyg("test", tmp_path / "run").stdout.split())
    assert "Its QWK is 1.000, where 0 is chance" in said and "too few to rely on" in said
    assert not any(claim in said for claim in ("1.000 to 1.000", "100.0% to 100.0%", "clearly better"))


def test_the_majority_alone_passes_no_criterion_and_the_tables_say_what_the_page_says():
    random = np.random.default_rng(0)
    human = random.integers(1, 6, 300)
    table = pd.DataFrame({"h": human, "m": (human + random.normal(0, 0.5, 300)).round().clip(1, 5)})
    found = evaluate(table.assign(g=["most"] * 292 + ["few"] * 8), **COLUMNS, by="g")
    assert dict(found.groups[["group", "verdict"]].to_numpy()) == {
        "few": "too few to judge",
        "most": "not judged",
    }
    assert found.verdicts.set_index("criterion")["verdict"]["Subgroups by g"] == "too few to judge"

    table.loc[:99, "m"] = random.permutation(table["m"][:100])
    found = evaluate(table.assign(g=["guessed"] * 100 + ["read"] * 200), **COLUMNS, by="g")
    assert list(found.groups["verdict"]) == ["not met: QWK", "met"]
    assert found.verdicts.set_index("criterion")["verdict"]["Subgroups' QWK by g"] == "not met"
