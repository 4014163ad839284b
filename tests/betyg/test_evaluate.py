import json

import click
import numpy as np
import pandas as pd
import pytest

from betyg.cli.main import main
from classifiers.agreement.kappa import qwk

COLUMNS = ("--human", "h", "--system", "m")


@pytest.fixture
def table(tmp_path):
    """Writes a table whose columns are lists, or words with `_` for an empty cell."""

    def write(name="table.csv", **columns):
        cells = {
            key: own.replace("_", "").split(" ") if isinstance(own, str) else own
            for key, own in columns.items()
        }
        pd.DataFrame(cells).to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return write


@pytest.fixture
def evaluate(betyg):
    return lambda *args: json.loads(betyg("evaluate", *args, "--json").stdout)


@pytest.mark.parametrize(
    ("human", "system", "expected"),
    [
        ("1 2 5 5 1 2", "2 2 5 2 1 1", 0.629213),
        ("1 2 3 4 4", "2 2 3 3 3", 0.634146),
        ("IG G VG MVG G VG", "G G MVG VG IG VG", 0.636364),
        ("ig g Vg mvg G vg", "1 1 3 2 0 2", 0.636364),
        ("0,5 1 2,5 2.5 0,5 1.0", "1 1 2,5 1 0,5 0,5", 0.629213),
        ("1 2 3 4 4 _ 1 NA", "2 2 3 3 3 4 _ 1", 0.634146),
    ],
)
def test_qwk_of_grades_as_they_are_typed(evaluate, table, human, system, expected):
    assert evaluate(table(h=human, m=system), *COLUMNS)["qwk"] == pytest.approx(expected, abs=1e-6)


def test_one_grade_only_is_undefined_with_the_reason(betyg, evaluate, table):
    path = table(h="3 3 3", m="3 3 3")
    found = evaluate(path, *COLUMNS)
    assert (found["qwk"], found["prmse"], found["exact"]) == (None, None, 1)
    assert found["unavailable"]["qwk"] == "every essay has the same grade"
    assert found["unavailable"]["prmse"] == "no second rater's grades are at hand"
    assert "every essay has the same grade" in betyg("evaluate", path, *COLUMNS).stdout


@pytest.fixture
def prompts(table):
    return table(prompt="A A A A B B B B", h="1 1 2 2 21 21 22 22", m="1 2 1 2 21 22 21 22")


def test_prompts_are_evaluated_on_their_own_scales(evaluate, prompts):
    found = evaluate(prompts, *COLUMNS, "--prompt", "prompt")
    assert [own["qwk"] for own in (found, *found["prompts"].values())] == [0, 0, 0]
    assert found["prompts"]["B"]["scale"]["labels"] == ["21", "22"]
    assert "0.9975" in found["warnings"][0]


@pytest.mark.parametrize("by", [(), ("--by", "prompt")])
def test_a_figure_pooled_over_scales_is_warned_against(betyg, prompts, by):
    result = betyg("evaluate", prompts, *COLUMNS, *by, "--json")
    assert "pooled QWK, 0.9975" in result.stderr
    assert "--prompt prompt" in result.stderr
    if by:
        assert [group["qwk"] for group in json.loads(result.stdout)["by"]["prompt"]["groups"]] == [0, 0]


def test_groups_that_are_small_in_every_prompt_get_no_verdict(evaluate, prompts):
    verdict = evaluate(prompts, *COLUMNS, "--prompt", "prompt", "--by", "m")["verdicts"][-1]
    assert (verdict["met"], verdict["group"], verdict["reason"]) == (None, "", "no group has 30 essays")


def test_prompts_may_have_different_letter_scales(betyg, evaluate, table):
    path = table(task="a a a b b b", h="IG G VG F C A", m="IG G VG F C A")
    assert evaluate(path, *COLUMNS, "--prompt", "task")["qwk"] == 1
    assert "mix two scales" in betyg("evaluate", path, *COLUMNS, exit_code=2).stderr


def test_a_continuous_value_against_letters_is_trimmed_and_rounded(evaluate, table):
    found = evaluate(table(h="IG G VG MVG", m="0.2 1.6 2.1 4"), *COLUMNS)
    assert found["qwk"] == pytest.approx(qwk([0, 1, 2, 3], [0.2, 1.6, 2.1, 3.4998]))
    assert found["rounded"]["qwk"] == pytest.approx(qwk([0, 1, 2, 3], [0, 2, 2, 3]))
    assert found["exact"] == 0.75
    assert "Trimmed" in found["warnings"][0]


def test_numbers_are_trimmed_only_to_a_scale_that_was_given(evaluate, table):
    path = table(h="1 2 3", m="1.1 2.2 4.3")
    assert evaluate(path, *COLUMNS)["system_mean"] == pytest.approx(7.6 / 3)
    assert evaluate(path, *COLUMNS, "--scale", "1,2,3")["system_mean"] == pytest.approx(6.7998 / 3)


def test_a_scale_may_fall(evaluate, table):
    found = evaluate(table(h="1 2 3 3", m="1 1 2 2"), *COLUMNS, "--scale", "3,2,1")
    assert (found["difference"], found["adjacent_strict"]) == (0.75, 0.5)


def test_scores_are_joined_to_a_grade_list_with_the_same_column_name(evaluate, table):
    scores = table("scores.csv", id="007 07 7 anna.docx x", grade="G VG IG MVG _")
    grades = table("list.csv", elev="Anna 7 07 007 stray", grade="MVG IG VG IG G", skola="N n S _ S")
    found = evaluate(scores, "--join", grades, "--human", "grade", "--system", "grade", "--by", "skola")
    assert (found["n"], found["exact"], found["difference"]) == (4, 0.75, 0.25)
    assert [(group["group"], group["n"]) for group in found["by"]["skola"]["groups"]] == [("N", 2), ("S", 1)]
    said = " ".join(found["warnings"])
    assert all(part in said for part in ("1 essay: x.", "stray", "1 of 5 rows", "groups by skola"))


def test_a_second_system_in_a_column_or_in_another_table(evaluate, table):
    rng = np.random.default_rng(0)
    h, ids = rng.integers(0, 4, 200), [f"e{n}" for n in range(200)]
    m, other = h + rng.normal(0, 0.3, 200), h + rng.normal(0, 1, 200)
    path = table(id=ids, h=h, m=m, other=other)
    found = evaluate(path, *COLUMNS, "--system2", "other")
    assert found["comparison"]["qwk"] == pytest.approx(qwk(h, m) - qwk(h, other))
    assert found["comparison"]["intervals"]["qwk"][0] > 0
    elsewhere = table("other.csv", id=ids[::-1], m=other[::-1])
    assert evaluate(path, *COLUMNS, "--against", elsewhere)["comparison"] == found["comparison"]


def test_each_grouping_gets_its_verdict(evaluate, table):
    h, sex = np.tile([0, 1, 2, 3], 30), np.repeat(["f", "m"], 60)
    school = ["tiny"] * 4 + ["9B", "10A"] * 58
    path = table(h=h, m=h + 0.4 * (sex == "f"), sex=sex, school=school)
    found = evaluate(path, *COLUMNS, "--by", "sex", "--by", "School")
    verdicts = {(verdict["criterion"], verdict["about"]): verdict["met"] for verdict in found["verdicts"]}
    assert verdicts == {
        ("qwk", ""): True, ("pearson", ""): True, ("degradation", ""): None, ("smd", ""): False,
        ("subgroups", "sex"): False, ("subgroups", "school"): True,
        ("subgroup_qwk", "sex"): True, ("subgroup_qwk", "school"): True, ("small_groups", "school"): None,
    }  # fmt: skip
    groups = found["by"]["school"]["groups"]
    assert [(group["group"], group["small"]) for group in groups] == [
        ("9B", False),
        ("10A", False),
        ("tiny", True),
    ]


def test_spellings_of_one_group(evaluate, table):
    path = table(h="1 2 3 1 2", m="1 2 2 1 1", room=["Åsa", "A\u030asa ", "åsa", "7", "7.0"])
    groups = evaluate(path, *COLUMNS, "--by", "room")["by"]["room"]["groups"]
    assert [(group["group"].lower(), group["n"]) for group in groups] == [("7", 2), ("åsa", 3)]


def test_an_empty_second_rater_or_grouping_stops_nothing(evaluate, table):
    found = evaluate(
        table(h="1 2 3", m="1 2 2", second="_ _ _"), *COLUMNS, "--human2", "second", "--by", "second"
    )
    assert found["verdicts"][-1]["reason"] == "no essay has a group"
    assert (found["n"], found["human2"], found["prmse"]) == (3, None, None)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ({"h": "1 2", "m": "1 2"}, ("--by", "school"), "no column 'school'. Give --by one of: h, m"),
        ({"h": "G VG G", "m": "G VG VH"}, (), "row 4, column m: the grade 'VH' is not on the scale IG < G"),
        ({"h": "1 2 7", "m": "1 2 3"}, ("--scale", "1,2,3"), "row 4, column h: the grade '7' is not on"),
        ({"h": "1 2 3", "m": "1 2.2 x"}, (), "row 4, column m: 'x'"),
        ({"h": "1 2", "m": "G VG"}, (), "row 2, column m: the grade 'G' is not on the scale 1 < 2"),
        ({"h": "1 _", "m": "_ 2"}, (), "No row of"),
        ({"h": "1 1e9", "m": "1 2"}, (), "more than 2,001 levels"),
        ({"h": "1 2", "m": "1 2", "text": ["ord " * 100] * 2}, ("--by", "text"), "at most 200 characters"),
        ({"h": "1 2", "m": "1 2"}, ("--join", "table.csv"), "no id to join by"),
        ({"id": "a a", "h": "1 2", "m": "1 2"}, ("--join", "table.csv"), "duplicate ids: a"),
        ({"h": "1 2", "m": "1 2"}, ("-o", "table.csv"), "would overwrite the input"),
        ({"h": "1 2", "m": "1 2"}, ("-o", "report.pdf"), "ends in .html"),
    ],
)
def test_mistakes_are_named(betyg, table, tmp_path, monkeypatch, cells, options, message):
    monkeypatch.chdir(tmp_path)
    assert message in betyg("evaluate", table(**cells), *COLUMNS, *options, exit_code=2).stderr


def test_a_table_needs_its_columns_named_and_a_folder_must_be_a_run(betyg, table, tmp_path):
    assert "--human and --system" in betyg("evaluate", table(h="1 2", m="1 2"), exit_code=2).stderr
    assert "is no run" in betyg("evaluate", tmp_path, exit_code=2).stderr


def test_no_option_silently_keeps_the_last_of_two_values(betyg):
    def commands(group, *words):
        for name in group.list_commands(None):
            command = group.get_command(None, name)
            yield from (
                commands(command, *words, name)
                if isinstance(command, click.Group)
                else [(*words, name, command)]
            )

    single = [
        (*words, option.opts[0])
        for *words, command in commands(main)
        for option in command.params
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag)
    ]
    assert ("evaluate", "--human") in single
    for *words, option in single:
        assert "is given 2 times" in betyg(*words, option, 1, option, 2, exit_code=2).stderr


def test_each_further_rater_counts(evaluate, table):
    path = table(h="1 2 3 4 5 3", m="1 2 3 5 4 2", a="1 3 3 4 4 3", b="2 1 4 4 5 1")
    both, first, last = (
        evaluate(path, *COLUMNS, *(f"--human2={name}" for name in names)) for names in ("ab", "a", "b")
    )
    assert both["human2"]["qwk"] == first["human2"]["qwk"] != last["human2"]["qwk"]
    assert len({found["prmse"] for found in (both, first, last)}) == 3


def test_one_total_between_two_levels_makes_the_scale_no_finer(evaluate, table):
    human = [*range(11, 40), 27.8]
    found = evaluate(table(h=human, m=[*range(11, 40), 28]), *COLUMNS)
    assert (len(found["scale"]["labels"]), found["exact"]) == (29, 1)
    assert "27.8" in " ".join(found["warnings"])
