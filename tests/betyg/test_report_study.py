"""What a run's report says of traits, new prompts, routing, groups and methods, and of the search."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from markupsafe import escape
from sklearn.metrics import r2_score

import betyg
from betyg.report.candidates import candidate_blocks
from betyg.report.group_features import left_out_names
from betyg.report.routing import routing_section
from betyg.study.training.result import LeftOutFeatures
from classifiers import qwk
from featurizer.features import FEATURES, feature_names
from featurizer.representations.ngrams import NGRAMS

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")


@pytest.fixture(scope="module")
def essays():
    """Group b writes longer essays than its grades bear out. Prompt 1 has no grades for style."""
    rng = np.random.default_rng(0)
    quality, is_b, prompt = rng.normal(0, 1, 300), rng.random(300) < 0.3, np.arange(300) % 3
    grades = {
        name: np.digitize(quality + rng.normal(0, 0.5, 300), [-1, 0, 1])
        for name in ("grade", "ideas", "style")
    }
    features = {"words": quality + is_b + rng.normal(0, 0.4, 300), "ovix": quality + rng.normal(0, 0.8, 300)}
    frame = pd.DataFrame({**grades, **features, "lemmas": rng.normal(0, 1, 300), "prompt": prompt})
    return frame.assign(style=frame["style"].mask(prompt == 1), pupils=np.where(is_b, "b", "a"))


def written(run, folder):
    tables = run.report(folder / "report.html")
    text = " ".join(re.sub("<[^>]*>", " ", (folder / "report.html").read_text(encoding="utf-8")).split())
    return text, {path.stem: pd.read_csv(path) for path in tables.iterdir()}


def test_traits_routing_and_the_model_card(essays, tmp_path):
    run = betyg.train(
        essays.drop(columns="pupils"), trait=["ideas", "style"], prompt="prompt", clf="ridge", folds=3
    )
    text, tables = written(run, tmp_path)
    traits = tables["traits"].set_index("trait")
    for name, stored in run.result.traits.items():
        assert list(traits.loc[name, ["qwk", "qwk_low", "qwk_high"]]) == pytest.approx(
            [stored.qwk, *stored.qwk_interval]
        )
    assert len(tables["traits-by-prompt"]) == 5
    assert "suggested traits are more alike than the human ones" in " ".join(str(run).split())
    assert f"QWK goes from {run.result.qwk:.3f} to {run.result.routing[3]['qwk']:.3f} (95%" in text
    assert f"{run.result.n} graded essays on 3 prompts" in text
    assert "ridge regression" in tables["model-card"]["text"][0]

    tested = run.test(force=True)
    rows = run.test_predictions.dropna(subset="style_human_value").groupby("prompt")
    expected = np.mean([qwk(own["style_human_value"], own["style_grade"].astype(float)) for _, own in rows])
    assert tested.to_dict()["traits"]["style"]["qwk"] == tested.traits["qwk"][1] == pytest.approx(expected)


def test_the_feature_behind_a_groups_difference_and_the_cost_of_leaving_one_out(essays, tmp_path):
    table = essays.drop(columns=["ideas", "style", "prompt"])
    run = betyg.train(table, by="pupils", without="ovix", clf="ridge", folds=3)
    text, tables = written(run, tmp_path)
    carried = tables["group-features"].query("group == 'b'").iloc[0]
    assert (carried["feature"], carried["carried_low"] > 0) == ("words", True)
    same = ["dsm", "dsm_low", "dsm_high"]
    by_group = (tables[name].sort_values("group")[same].to_numpy() for name in ("groups", "left-out-groups"))
    assert next(by_group) == pytest.approx(next(by_group))
    assert "Number of words" in text
    assert f"the cost is {run.result.left_out.cost:+.3f} (95%" in text
    assert "Subgroups by pupils" in betyg.evaluate(run).conclusion.splitlines()[0]


def test_a_cross_prompt_run_leads_with_the_unseen_prompt(essays, tmp_path):
    run = betyg.train(essays.drop(columns=["ideas", "style", "pupils"]), cross_prompt=True)
    text, tables = written(run, tmp_path)
    verdict = tables["verdicts"].loc[0, ["value", "value_low", "value_high"]]
    assert list(verdict) == pytest.approx([run.result.qwk, *run.result.qwk_interval])
    assert re.search("Conclusion On a prompt that it.*leave-one-prompt-out.*its ungraded essays", text)


def test_the_heat_map_is_in_order_marks_the_winner_and_gives_a_dropped_cell_no_shade():
    rows = [
        (16, 0.5, 0.55, "finalist"),
        (1, 2, 0.99, "dropped"),
        (4, 0.125, 0.6, "winner"),
        (1, 0.5, 0.5, "finalist"),
    ]
    candidates = pd.DataFrame(rows, columns=["C", "gamma", "qwk", "status"])
    _, figure, _ = candidate_blocks(candidates.assign(classifier="svm-rbf", n_features=3, folds=3), {})
    chart = figure.charts[0].partition("narrow")[0]
    assert re.findall(r">2\^(.*?)<", chart) == ["-3", "-1", "1", "0", "2", "4"]
    assert "0.99" not in chart
    darkest = re.search(r'<rect (x=\S+ y=\S+)[^>]*fill="#174a78"', chart)[1]
    assert re.search(rf'<rect {darkest}[^>]*class="winner"', chart)


def test_a_whole_family_that_is_left_out_goes_by_its_name():
    family = [name for name in feature_names("full") if FEATURES[name].family == "correctness"]
    left_out = LeftOutFeatures(
        features=["words", *family, *NGRAMS], qwk_with_them=0, cost=0, cost_interval=(0, 0)
    )
    assert left_out_names(left_out, 6) == "the 12 features on correctness, the n-grams and “Number of words”"


def test_a_weak_models_squared_error_is_that_of_its_expectation():
    random = np.random.default_rng(0)
    signal = random.normal(size=1500)
    table = pd.DataFrame(
        {"x": signal, "grade": (3 + 0.35 * signal + random.normal(size=1500)).round().clip(0, 6)}
    )
    run = betyg.train(table, clf="ridge", folds=3)
    rows = run.predictions
    assert r2_score(rows["human_value"], rows["value"]) < -0.2
    expected = r2_score(rows["human_value"], rows["expected_value"])
    assert expected == pytest.approx(table["x"].corr(table["grade"]) ** 2, abs=0.03)
    for system in ("grade", "value"):
        assert betyg.evaluate(run, system=system).to_dict()["r2"] == pytest.approx(expected)


def test_the_winner_is_said_in_words_and_one_figure_is_the_corrected_one(essays, tmp_path):
    table, grid = essays[["grade", "words", "ovix"]], {"C": [2**3.5], "gamma": [2**-0.5, 2**0.5]}
    run = betyg.train(table, clf="svm-rbf", grid=grid, folds=2, jobs=1)
    run.report(tmp_path / "report.html")
    for text in (" ".join(str(run).split()), (tmp_path / "report.html").read_text("utf-8")):
        assert re.search(r"The chosen scorer is a support vector machine.*C = 11\.31\b", text)
        assert "11.3137" not in text.replace(escape(run.result.command), "")
    assert str(run).count("QWK, corrected for selection") == 1


@pytest.mark.parametrize(("gain", "is_advised"), [(0.05, True), (0.0, False), (-0.05, False)])
def test_a_budget_is_advised_only_where_it_beats_chance(essays, gain, is_advised):
    result = betyg.train(essays[["grade", "words"]], clf="ridge", folds=2).result
    routing = [row | {"gain_low": gain - 0.01, "gain_high": gain + 0.01} for row in result.routing]
    assert ("--budget" in routing_section(replace(result, routing=routing)).blocks[0]) is is_advised
