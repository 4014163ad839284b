"""`train`, `score` and `explain` from Python."""

import json

import numpy as np
import pandas as pd
import pytest

import betyg as api

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")


@pytest.fixture(scope="module")
def essays(demo_essays):
    return pd.read_csv(demo_essays)


@pytest.fixture(scope="module")
def run(essays):
    return api.train(essays, folds=3)


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    ability = rng.normal(size=120)
    grades = np.digitize(ability, [-0.8, 0, 0.8])
    return pd.DataFrame(
        {"grade": grades, "skill": ability + rng.normal(0, 0.3, 120), "luck": rng.random(120)}
    )


def test_a_dataframe_gives_the_run_that_the_command_gives(run, demo_run, tmp_path):
    run.save(tmp_path / "run")
    for name in ("model.betyg", "predictions.csv", "reserved.sealed", "ranking.csv", "input.json"):
        assert (tmp_path / "run" / name).read_bytes() == (demo_run / name).read_bytes(), name
    stored = api.load_run(demo_run)
    assert (stored.result.qwk, stored.result.qwk_interval) == (run.result.qwk, run.result.qwk_interval)
    pd.testing.assert_frame_equal(stored.predictions, run.predictions, check_dtype=False)
    assert run.result.command == "betyg.train(table, folds=3)"


def test_score_and_explain_give_the_commands_numbers(run, essays, betyg, demo_run, tmp_path):
    essays.head(3).to_csv(source := tmp_path / "essays.csv", index=False)
    betyg("score", demo_run, source, "-o", tmp_path / "scores.csv")
    found, written = api.score(run, source), pd.read_csv(tmp_path / "scores.csv", index_col="id")
    pd.testing.assert_frame_equal(
        found.drop(columns="flags"), written.drop(columns="flags"), check_dtype=False
    )
    printed = json.loads(betyg("explain", demo_run, source, "--json").stdout)["essays"]
    assert [one.base for one in api.explain(run, essays.head(3))] == [one["base"] for one in printed]


def test_every_form_of_the_essays_gives_the_same_scores_under_the_callers_index(run, essays):
    first, second = essays["text"][:2]
    values = list(api.score(run.model, [first, second])["value"])
    for texts, index in [
        ({"b": first, "a": second}, ["b", "a"]),
        (pd.Series([first, second], [7, 3]), [7, 3]),
        (pd.Series([first, second], ["x", "x"]), ["x", "x"]),
        (pd.DataFrame({"id": ["p", "q"], "text": [first, second]}, [10, 20]), [10, 20]),
        ({"text": [first, second]}, [0, 1]),
        (np.array([first, second]), [0, 1]),
        (iter([first, second]), [0, 1]),
    ]:
        scores = api.score(run.model, texts)
        assert (list(scores.index), list(scores["value"])) == (index, pytest.approx(values))
    assert list(api.score(run.model, first)["value"]) == pytest.approx(values[:1])


def test_missing_essays_keep_their_rows_and_other_things_are_refused(run, essays):
    scores = api.score(run.model, pd.Series([None, essays["text"][0], np.nan]))
    assert list(scores["grade"].notna()) == [False, True, False]
    assert api.score(run.model, []).empty
    with pytest.raises(api.UserError, match="type int"):
        api.score(run.model, [1, 2])
    with pytest.raises((api.UserError, FileNotFoundError), match=r"missing\.csv"):
        api.score(run.model, "missing.csv")
    with pytest.raises(TypeError, match="'langauge'"):
        api.score(run.model, ["Hej"], langauge="sv")


def test_nothing_is_printed_or_written_and_warnings_and_progress_reach_the_caller(
    essays, capfd, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BETYG_CACHE", str(tmp_path / "cache"))
    steps = []
    with pytest.warns(api.BetygWarning, match="model-written"):
        run = api.train(essays[::4], clf="ridge", folds=2, progress=lambda *step: steps.append(step))
    run.test(force=True)
    assert ("Analysing 26 essays", 26, 26) in steps
    assert capfd.readouterr() == ("", "")
    assert list(tmp_path.iterdir()) == []


def test_numbers_of_dtype_object_are_features(table):
    plain, boxed = (api.train(one, clf="ridge", folds=3) for one in (table, table.astype(object)))
    assert boxed.result.qwk == plain.result.qwk > 0.7


def test_texts_take_their_grades_from_a_series(essays):
    some = essays[::4].set_index("id")
    joined = api.train(some["text"], grades=some["grade"][::-1], clf="ridge", folds=2)
    assert joined.result.qwk == api.train(some, clf="ridge", folds=2).result.qwk


def test_an_opening_is_recorded_in_the_runs_folder_and_survives_saving(table, tmp_path):
    run = api.train(table, clf="ridge", folds=3)
    tested = run.test()
    run.save(tmp_path / "run")
    again = api.load_run(tmp_path / "run").test()
    assert (again.qwk, again.to_dict()["openings"]) == (tested.qwk, 2)
    assert len(api.load_run(tmp_path / "run").openings) == 2


def test_a_run_shows_its_summary_in_a_notebook(run):
    assert f"{run.result.qwk:.3f}" in run._repr_html_()
    assert "Length alone" in str(run)


@pytest.mark.parametrize(
    ("recorded", "said"),
    [
        ({"pretokenized": "yes"}, "pretokenized no, not yes"),
        ({"feature_version": "0"}, "feature version 1, not 0"),
        ({"dictionary": "hunspell-sv 1.0"}, "not hunspell-sv 1.0"),
    ],
)
def test_whatever_can_change_the_features_is_recorded_and_warned_of(run, recorded, said):
    assert set(recorded) <= set(run.model.provenance)
    model = api.Model(run.model.prompt_models, run.model.provenance | recorded)
    with pytest.warns(api.BetygWarning, match=said):
        api.score(model, ["Hon läser en bok."])
