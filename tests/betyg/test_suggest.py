"""`betyg suggest` and `betyg.suggest`, as a teacher uses them."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from betyg import suggest, train
from betyg.notices import BetygWarning
from betyg.wording.errors import UserError

COLUMNS = ["id", "rank", "grade", "value", "low", "high", "confidence", "given", "next", "flags"]
QUICK = {"cache": True}


@pytest.fixture(scope="module")
def demo_class(demo_essays):
    return demo_essays.with_name("class.csv")


@pytest.fixture(scope="module")
def texts(demo_class):
    return pd.read_csv(demo_class, index_col="id")["text"].head(12)


@pytest.fixture
def folder(texts, tmp_path):
    (tmp_path / "9A").mkdir()
    for id, text in texts.items():
        (tmp_path / "9A" / f"{id}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "9A"


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def test_the_demo_class(betyg, demo_class, tmp_path):
    output = tmp_path / "suggestions.csv"
    result = json.loads(betyg("suggest", demo_class, "-o", output, "--json", "--jobs", 1).stdout)
    table, given = read(output), read(demo_class)
    assert (
        list(table) == COLUMNS and table["id"].equals(given["id"]) and table["given"].equals(given["grade"])
    )
    graded = table["given"] != ""
    assert table["grade"][graded].equals(given["grade"][graded]) and (table["next"] == "").equals(graded)
    assert sorted(table["next"][~graded].astype(int)) == list(range(1, 21))
    assert set(table["grade"][~graded]) <= set("FEDCBA")
    assert (result["given"], result["suggested"], result["self_check"]["count"]) == (6, 20, 6)
    assert result["scale"] == list("FEDCBA") and "i klassen" in result["essays"][0]["reasons"]


def test_she_grades_in_the_output_and_loses_nothing(betyg, folder, tmp_path):
    output = tmp_path / "suggestions.csv"
    command = ("suggest", folder, "-o", output, "--jobs", 1, "--quiet")
    assert "Sätt betyg på 5 av dem" in betyg(*command).stdout
    table = read(output)
    assert set(table["grade"]) == {""}
    asked = table["next"].astype(int).sort_values().index[:6]
    table.loc[asked, "given"] = ["c +", "E–", " B", "D", "a", "-"]
    table.to_csv(output, sep=";", index=False, encoding="cp1252")

    for _ in range(2):  # The second time, the suggestions must not be taken for her grades.
        result = betyg(*command, "--grades", output, "--in", "en")
        assert "With your grade: 6. With a suggestion: 6." in result.stdout and not result.stderr
    assert read(output)["given"][asked].str.lstrip("'").tolist() == ["C+", "E-", "B", "D", "A", "-"]

    before = output.read_bytes()
    assert "sparad som" in betyg(*command).stderr
    assert (tmp_path / "suggestions.earlier-1.csv").read_bytes() == before


def test_a_grade_typed_over_the_suggestion_is_not_passed_over(betyg, folder, tmp_path):
    output = tmp_path / "suggestions.csv"
    betyg("suggest", folder, "-o", output, "--jobs", 1)
    read(output).assign(grade=["C", *[""] * 11]).to_csv(output, index=False)
    message = betyg("suggest", folder, "-o", output, "--grades", output, "--in", "en", exit_code=2).stderr
    assert "Move your own grades to the column given" in message


def test_a_grade_list_may_be_partial_but_is_never_overwritten(betyg, folder, tmp_path):
    grades = tmp_path / "betyg.csv"
    grades.write_text("elev;betyg\ndemo-002;E\n", encoding="utf-8")
    command = ("suggest", folder, "--grades", grades, "--jobs", 1, "--quiet")
    assert not betyg(*command, "-o", tmp_path / "out.xlsx", "--evidence").stderr
    headings = list(pd.read_excel(tmp_path / "out.xlsx"))
    assert (len(headings), headings[10], headings[-1]) == (15, "Väntat", "Källor")
    assert "overwrite" in betyg(*command, "-o", grades, "--in", "en", exit_code=2).stderr


@pytest.mark.parametrize(
    ("grades", "message"),
    [
        (["G", "g+"], "fit several scales. Choose with --scale IG,G,VG,MVG or --scale U,G,VG"),
        ([3, 4], "don't show where the scale ends.*--scale"),
        (["C", "E", "VG"], "mix two scales"),
        (["C", "C/D"], "'C/D' is not on the scale F < E"),
    ],
)
def test_ambiguous_grades_ask_for_the_scale(texts, grades, message):
    with pytest.raises(UserError, match=message):
        suggest(texts, grades=dict(zip(texts.index, grades, strict=False)))


@pytest.mark.parametrize("scale", [[1, 2, 3, 4, 5], "1-5"])
def test_numbers_on_a_given_scale_and_the_callers_index(texts, scale):
    essays = pd.DataFrame({"text": texts, "betyg": pd.Series([1, 2, 3, 4, 3], texts.index[:5])})
    table = suggest(essays, scale=scale, **QUICK)
    assert table.index.equals(essays.index) and list(table) == COLUMNS
    assert table["grade"].isin(list("12345")).all() and table["value"].between(1, 5).all()


def test_too_few_and_too_many_essays(texts):
    with pytest.warns(BetygWarning, match="too few essays to compare: 3"):
        assert suggest(texts.head(3), **QUICK)["rank"].isna().all()
    with pytest.raises(UserError, match=r"1,001 essays.*betyg select"):
        suggest(["En text."] * 1001)


def test_a_class_in_another_language_names_the_option(texts):
    with pytest.raises(UserError, match="--lang"):
        suggest(texts.head(5), lang="en")


def test_the_task_and_a_damaged_file_are_flagged(betyg, folder, texts, tmp_path):
    (folder / "trasig.docx").write_bytes(b"PK\x03\x04 inte en fil")
    task = tmp_path / "uppgift.txt"
    task.write_text(texts.iloc[0], encoding="utf-8")
    betyg("suggest", folder, "--task", task, "-o", tmp_path / "out.csv", "--jobs", 1)
    table = read(tmp_path / "out.csv")
    assert table[table["rank"] == ""]["flags"].tolist() == ["no_words;task_copy", "unreadable"]


def test_examples_and_a_criterion_go_through_a_round_in_a_spreadsheet(betyg, folder, demo_essays, tmp_path):
    examples = pd.read_csv(demo_essays).query("topic == 'klimat' and grade != 'IG'").groupby("grade").head(1)
    examples["grade"] = examples["grade"].map({"G": "E", "VG": "C", "MVG": "A"})
    examples[["id", "text", "grade"]].to_csv(tmp_path / "exempel.csv", index=False)
    output = tmp_path / "förslag.xlsx"
    command = (
        "suggest",
        folder,
        "-o",
        output,
        "--examples",
        tmp_path / "exempel.csv",
        "--criterion",
        "språk",
    )
    assert "Med förslag: 12" in betyg(*command, "--jobs", 1).stdout
    sheet = pd.read_excel(output, dtype=object)
    assert len(sheet) == 12 and list(sheet)[-2:] == ["språk", "språk, förslag"]
    sheet.loc[0, [sheet.columns[7], "språk"]] = "d+", "e"
    sheet.to_excel(output, index=False)
    assert "Med ditt betyg: 1. Med förslag: 11" in betyg(*command, "--grades", output, "--jobs", 1).stdout
    assert pd.read_excel(output).iloc[0, [7, 10]].tolist() == ["D+", "E"]


def test_a_model_gives_its_scale_and_grades_from_the_start(texts, demo_run):
    with pytest.warns(BetygWarning, match="model-written"):
        table = suggest(texts, model=demo_run, **QUICK)
    assert table["grade"].isin(["IG", "G", "VG", "MVG"]).all()
    with pytest.raises(UserError, match="--model"):
        suggest(texts, prompt="1")
    with pytest.raises(UserError, match="--model nowhere does not exist"):
        suggest(texts, model="nowhere")


@pytest.mark.filterwarnings("ignore::betyg.notices.BetygWarning")
def test_a_cross_prompt_model_gives_only_the_order(texts, demo_essays):
    model = train(demo_essays, prompt="topic", cross_prompt=True, reserve=0, **QUICK)
    table = suggest(texts, model=model, **QUICK)
    assert table.attrs["summary"]["start"] == "model_order" and table["grade"].isna().all()
    assert table["rank"].corr(suggest(texts, **QUICK)["rank"]) > 0.6


def test_it_loads_neither_scikit_learn_nor_scipy(folder, tmp_path):
    script = (
        "import sys; from betyg.cli.main import main\n"
        "main(['suggest', sys.argv[1], '-o', sys.argv[2], '--jobs', '1'], standalone_mode=False)\n"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, folder, tmp_path / "out.csv"], check=True)


def test_the_other_commands_read_plus_minus_and_no_basis(betyg, tmp_path):
    typed = ["F", "e –", "E+", "D", "c+", "C", "B-", "A", "–"] * 8
    table = pd.DataFrame({"id": range(72), "words": [n % 9 * 50 + n for n in range(72)], "betyg": typed})
    table.assign(system=[grade[0] for grade in typed]).to_csv(tmp_path / "both.csv", index=False)
    table.to_csv(tmp_path / "features.csv", index=False)
    run = betyg(
        "select",
        tmp_path / "features.csv",
        "-o",
        tmp_path / "run",
        "--clf",
        "ridge",
        "--folds",
        3,
        "--jobs",
        1,
    )
    assert "having no grade: 8 of 72 essays" in run.stderr
    for command in ("evaluate", "audit"):
        result = betyg(command, tmp_path / "both.csv", "--human", "betyg", "--system", "system", "--json")
        assert json.loads(result.stdout)["n"] == 64
