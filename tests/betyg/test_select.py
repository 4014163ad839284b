"""`select`, `test` and `rank` on a feature table that isn't ours."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from betyg.store.run_folder import locked

GRADES = ["IG", "G", "VG", "MVG"]


def graded_table(n=160, noise=0.3, seed=0):
    rng = np.random.default_rng(seed)
    ability = rng.normal(size=n)
    levels = np.digitize(ability, [-0.8, 0, 0.8])
    return pd.DataFrame(
        {
            "id": [f"{number:03}" for number in range(n)],
            "grade": np.array(GRADES)[levels],
            "words": 300 + 40 * ability + rng.normal(0, 60, n),
            "skill": ability + rng.normal(0, noise, n),
            "luck": rng.normal(size=n),
        }
    )


def read(path):
    return pd.read_csv(path, dtype={"id": str, "prompt": str}, keep_default_na=False)


@pytest.fixture
def select(betyg, tmp_path):
    """Select on a table. Returns the run's folder and the command's outcome."""

    def run(table, *options, name="run", exit_code=0):
        table.to_csv(source := tmp_path / f"{name}.csv", index=False)
        usual = [
            f"{key}={value}" for key, value in {"--clf": "lda", "--folds": 3}.items() if key not in options
        ]
        command = ("select", source, "-o", tmp_path / name, *usual, "--jobs", 1)
        return tmp_path / name, betyg(*command, *options, exit_code=exit_code)

    return run


def test_a_run_holds_its_files_and_figures_that_follow_from_them(select):
    run, done = select(graded_table(), "--json")
    result = json.loads((run / "result.json").read_text())
    assert json.loads(done.stdout) == result
    predictions, reserved = read(run / "predictions.csv"), read(run / "reserved.csv")
    assert list(predictions)[:3] == ["id", "human", "grade"]
    assert len(reserved) == round(0.12 * 160)
    assert sorted([*predictions["id"], *reserved["id"]]) == list(graded_table()["id"])
    pooled = cohen_kappa_score(predictions["human"], predictions["grade"], labels=GRADES, weights="quadratic")
    assert result["qwk_pooled"] == pytest.approx(pooled)
    assert result["qwk_interval"][0] < result["qwk"] < result["qwk_interval"][1]
    assert "skill" in result["features"]
    assert all((run / name).stat().st_size for name in ("model.betyg", "candidates.csv", "report.html"))


def test_the_length_baseline_is_printed_beside_the_headline(select):
    _, done = select(graded_table())
    assert "QWK, corrected for selection" in done.stdout
    assert "Length alone" in done.stdout


def test_the_reserved_essays_depend_on_the_seed_but_not_on_classifier_or_row_order(select):
    table = graded_table()
    runs = [
        select(table, name="a")[0],
        select(table.sample(frac=1, random_state=1), "--clf", "ridge", name="b")[0],
        select(table, "--seed", 5, name="c")[0],
    ]
    first, shuffled, reseeded = (set(read(run / "reserved.csv")["id"]) for run in runs)
    assert first == shuffled != reseeded


def test_without_ids_the_same_essays_are_reserved_in_any_row_order(select):
    def reserved(table, name):
        numbers = read(select(table, name=name)[0] / "reserved.csv")["id"].astype(int)
        return set(table["skill"].iloc[numbers - 1])

    table = graded_table().drop(columns="id")
    assert reserved(table, "a") == reserved(table.iloc[::-1], "b")


def test_nothing_is_learned_from_the_reserved_essays(select):
    table = graded_table()
    run, _ = select(table, name="a")
    table.loc[table["id"].isin(read(run / "reserved.csv")["id"]), ["words", "skill"]] *= -1000
    other, _ = select(table, name="b")
    assert (run / "model.betyg").read_bytes() == (other / "model.betyg").read_bytes()


def sides(run):
    folds = read(run / "predictions.csv").set_index("id")["fold"]
    return pd.concat([folds, pd.Series(-1, read(run / "reserved.csv")["id"])])


def test_copies_and_groups_never_straddle_a_split(select):
    table = graded_table(120).assign(pupil=np.arange(120) // 3)
    copies = table.head(30).assign(id=lambda rows: "copy" + rows["id"], pupil=np.arange(100, 130))
    run, done = select(pd.concat([table, copies]), "--group", "pupil", "--json")
    side = sides(run)
    assert (side[copies["id"]].to_numpy() == side[table["id"].head(30)].to_numpy()).all()
    assert side[table["id"]].groupby(table["pupil"].to_numpy()).nunique().max() == 1
    assert "pupil" not in set(read(run / "ranking.csv")["feature"])
    assert json.loads(done.stdout)["n_reserved"] > 0


def test_folds_from_a_column(select):
    table = graded_table().assign(part=np.arange(160) % 4)
    run, _ = select(table, "--fold-column", "part", "--reserve", 0)
    assert list(read(run / "predictions.csv")["fold"]) == list(table["part"])


def test_a_rare_grade_is_named(select):
    table = graded_table(83).assign(grade=["C"] * 40 + ["E"] * 40 + ["A"] * 3)
    _, done = select(table, "--folds", 10)
    assert "A has 3 essays" in done.stderr


def test_ungraded_essays_are_counted_and_left_out(select):
    table = graded_table()
    table.loc[:4, "grade"] = ""
    result = json.loads(select(table, "--json")[1].stdout)
    assert (result["n_ungraded"], result["n"] + result["n_reserved"]) == (5, 155)


def test_rows_with_no_words_or_no_values_get_no_grade(select, betyg, tmp_path):
    run, _ = select(graded_table())
    (tmp_path / "new.csv").write_text("id,words,skill,luck\na,300,0,0\nb,0,,\nc,,,\n")
    betyg("score", run, tmp_path / "new.csv", "-o", tmp_path / "scores.csv")
    scores = read(tmp_path / "scores.csv")
    assert [bool(grade) for grade in scores["grade"]] == [True, False, False]
    assert list(scores["flags"][1:]) == ["no_words", "no_features"]


def test_the_mean_of_two_raters_is_the_target(select):
    table = graded_table().rename(columns={"grade": "first"}).assign(second="G")
    run, _ = select(table, "--target", "first", "--target", "second", "--clf", "ridge", "--reserve", 0)
    expected = (table["first"].map(GRADES.index) + 1) / 2
    predictions = read(run / "predictions.csv")
    assert list(predictions["human_value"]) == list(expected)
    assert set(predictions["grade"]) <= set(GRADES)


def test_with_two_raters_the_test_has_their_agreement_beside_the_models(select, betyg):
    table = graded_table().rename(columns={"grade": "first"})
    table["second"] = table["first"].mask(table["luck"] > 0, "VG")
    run, _ = select(table, "--target", "first", "--target", "second", "--reserve", 0.3)
    tested = json.loads(betyg("test", run, "--force", "--json").stdout)
    rows = read(run / "test-predictions.csv")
    people, model = (
        cohen_kappa_score(rows["rater1"], rows[other], labels=GRADES, weights="quadratic")
        for other in ("rater2", "grade")
    )
    assert tested["human2"]["qwk"] == pytest.approx(people)
    assert abs(tested["degradation"]["qwk"]) == pytest.approx(abs(people - model))


def test_merged_grades(select):
    run, _ = select(graded_table(), "--merge", "high=vg,MVG", "--reserve", 0)
    expected = graded_table()["grade"].replace({"VG": "high", "MVG": "high"})
    assert list(read(run / "predictions.csv")["human"]) == list(expected)


def two_prompts():
    table = graded_table(200).assign(prompt=["a", "b"] * 100)
    return table.assign(grade=table["grade"].map(GRADES.index) + 20 * (table["prompt"] == "b"))


def test_each_prompt_gets_its_own_model_and_scale(select, betyg, tmp_path):
    run, done = select(two_prompts(), "--prompt", "prompt", "--json")
    result = json.loads(done.stdout)
    assert result["prompts"]["b"]["scale"]["labels"] == ["20", "21", "22", "23"]
    assert result["qwk"] == pytest.approx(np.mean([each["qwk"] for each in result["prompts"].values()]))
    assert set(json.loads(betyg("test", run, "--force", "--json").stdout)["prompts"]) == {"a", "b"}

    two_prompts().head(3).assign(prompt=["a", "b", "c"]).to_csv(tmp_path / "new.csv", index=False)
    betyg("score", run, tmp_path / "new.csv", "-o", tmp_path / "scores.csv")
    first, second, third = read(tmp_path / "scores.csv").to_dict("records")
    assert int(first["grade"]) <= 3 < 20 <= int(second["grade"])
    assert (third["grade"], third["flags"]) == ("", "unknown_prompt")


def test_a_shared_model_warns_against_pooling_different_scales(select):
    _, done = select(two_prompts(), "--prompt", "prompt", "--shared", "--clf", "ridge", "--json")
    result = json.loads(done.stdout)
    assert "prompt=b" in result["features"]
    assert result["qwk_within_prompts"] < result["qwk_pooled"] - 0.05
    assert "flatters" in done.stderr


def test_a_grid_of_ones_own(select):
    run, _ = select(graded_table(), "--clf", "ert", "--grid", '{"n_estimators": [7], "max_features": [2]}')
    assert set(read(run / "candidates.csv")["n_estimators"]) == {7}


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (graded_table().assign(grade="G"), [], "every essay has the grade G"),
        (graded_table(8), [], "too few essays"),
        (graded_table().assign(id="x"), [], "duplicate ids"),
        (graded_table().drop(columns="grade"), [], "--target"),
        (graded_table(), ["--group", "school"], "--group"),
        (graded_table().assign(school=""), ["--group", "school"], "row 2, column school is empty"),
        (graded_table(), ["--shared"], "--prompt"),
        (graded_table(), ["--merge", "IG,VG"], "neighbours"),
        (graded_table(), ["--merge", "IG,G,VG,MVG"], "single class"),
        (graded_table(), ["--grid", '{"C": [1]}'], "no parameter 'C'"),
        (graded_table(), ["--grid", "{C}"], "no valid JSON"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(select, table, options, message):
    run, done = select(table, *options, exit_code=2)
    assert message in done.stderr
    assert not run.exists()


def test_a_run_from_other_input_is_never_overwritten(select):
    run, _ = select(graded_table())
    before = (run / "model.betyg").read_bytes()
    assert "other input" in select(graded_table(seed=1), exit_code=2)[1].stderr
    assert (run / "model.betyg").read_bytes() == before


def test_a_failed_rerun_leaves_the_earlier_run_whole(select, monkeypatch):
    run, _ = select(graded_table())
    before = {name: (run / name).read_bytes() for name in ("model.betyg", "result.json", "predictions.csv")}

    def full_disk(*page):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("betyg.api.run.write_page", full_disk)
    assert "No space left" in select(graded_table(), "--clf", "ridge", exit_code=2)[1].stderr
    assert before == {name: (run / name).read_bytes() for name in before}


def test_openings_are_recorded_across_reruns_and_warned_about_from_the_second(select, betyg):
    run, _ = select(graded_table())
    assert "opened" not in betyg("test", run).stderr
    select(graded_table(), "--clf", "ridge")
    second = betyg("test", run, "--json")
    assert "opened 2 times" in second.stderr
    assert json.loads(second.stdout)["openings"] == 2


def test_the_test_figure_is_that_of_the_saved_model(select, betyg, tmp_path):
    table = graded_table()
    run, _ = select(table)
    betyg("score", run / "model.betyg", tmp_path / "run.csv", "-o", tmp_path / "scores.csv")
    (tmp_path / "run.csv").unlink()
    moved = shutil.move(run, tmp_path / "moved")
    tested = json.loads(betyg("test", moved, "--json").stdout)
    aside = table["id"].isin(read(tmp_path / "moved" / "reserved.csv")["id"])
    grades = read(tmp_path / "scores.csv")["grade"]
    expected = cohen_kappa_score(table["grade"][aside], grades[aside], labels=GRADES, weights="quadratic")
    assert tested["qwk"] == pytest.approx(expected)


def test_a_weak_model_keeps_the_reserved_essays_locked(select, betyg):
    run, _ = select(graded_table(noise=5))
    assert "--force" in betyg("test", run, exit_code=2).stderr
    assert not (run / "test.json").exists()
    betyg("test", run, "--force")
    assert [opening["forced"] for opening in json.loads((run / "test.json").read_text())["openings"]] == [
        True
    ]


def test_rank_puts_the_telling_feature_first_and_leaves_the_reserved_essays_out(betyg, tmp_path):
    graded_table().to_csv(tmp_path / "table.csv", index=False)
    ranked = json.loads(betyg("rank", tmp_path / "table.csv", "--json", "--jobs", 1).stdout)
    assert [row["feature"] for row in ranked["ranking"]] == ["skill", "words", "luck"]
    assert ranked["n"] == 160 - 19


def test_a_file_that_is_open_in_excel_leaves_the_earlier_run_whole(select, monkeypatch):
    run, _ = select(graded_table())
    before = {path: path.read_bytes() for path in run.rglob("*.*") if path.is_file()}
    move = Path.replace

    def as_on_windows(source, target):
        if source == run / "predictions.csv":
            raise PermissionError(13, "The file is being used by another process")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert "close it" in select(graded_table(), "--clf", "ridge", exit_code=2)[1].stderr
    assert before == {path: path.read_bytes() for path in before}


def test_two_commands_never_write_one_run_at_once(select, betyg):
    run, _ = select(graded_table())
    with locked(run):
        assert "Another command" in select(graded_table(), exit_code=2)[1].stderr
        assert "Another command" in betyg("test", run, exit_code=2).stderr
    betyg("test", run)


def test_essays_given_in_the_models_place_get_the_right_remedy(select, betyg, tmp_path):
    run, _ = select(graded_table())
    message = betyg("score", tmp_path / "run.csv", exit_code=2).stderr
    assert "comes before the essays" in message
    assert "damaged" not in message
    assert "Give the run's folder" in betyg("test", run / "model.betyg", exit_code=2).stderr


@pytest.mark.parametrize("name", ["topic_words", "word_sequence", "word_ngrams"])
def test_a_feature_may_have_the_name_of_one_of_our_arrays(name, select, betyg, tmp_path):
    plain, _ = select(graded_table(), "--clf", "stack", name="plain")
    named, _ = select(graded_table().rename(columns={"skill": name}), "--clf", "stack", name="named")
    for run in (plain, named):
        betyg("score", run, run.with_suffix(".csv"), "-o", run / "scores.csv")
        betyg("explain", run, run.with_suffix(".csv"), "--id", "001")
    assert list(read(named / "scores.csv")["value"]) == list(read(plain / "scores.csv")["value"])
