import json
import re

import numpy as np
import pandas as pd
import pytest

import betyg as api

COLUMNS = ("--human", "betyg", "--system", "value")
LETTERS = np.array(["IG", "G", "VG", "MVG"])


@pytest.fixture
def school():
    """Twelve classes of rising ability. T3 adds a grade, and essay 007 has an implausible one."""
    rng = np.random.default_rng(0)
    teacher = np.repeat(np.arange(12), 30)
    quality = 0.8 + teacher / 9 + rng.normal(0, 0.7, 360)
    grade = np.clip(np.round(quality + rng.normal(0, 0.2, 360)) + (teacher == 3), 0, 3).astype(int)
    value = quality + rng.normal(0, 0.4, 360)
    grade[7], value[7] = 0, 3.2
    teachers = [f"T{n}" for n in teacher]
    return pd.DataFrame(
        {"id": [f"{n:03}" for n in range(360)], "betyg": LETTERS[grade], "value": value, "teacher": teachers}
    )


@pytest.fixture
def audit(betyg, tmp_path):
    def run(frame, *args):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return json.loads(betyg("audit", tmp_path / "table.csv", *COLUMNS, *args, "--json").stdout)

    return run


def flagged(found):
    return [
        (group["group"], group["direction"]) for group in found["by"]["teacher"]["groups"] if group["flagged"]
    ]


def test_the_lenient_teacher_and_the_odd_grade_are_found(audit, school):
    found = audit(school, "--by", "teacher")
    assert flagged(found) == [("T3", "high")]
    lenient, first = found["by"]["teacher"]["groups"][0], found["essays"][0]
    assert lenient["shift_low"] < lenient["shift"] < lenient["raw_shift"] < lenient["shift_high"]
    assert lenient["human_mean"] - lenient["expected_mean"] == pytest.approx(lenient["raw_shift"])
    assert lenient["human_mean"] == pytest.approx(
        np.mean([list(LETTERS).index(g) for g in school["betyg"][90:120]])
    )
    assert (first["id"], first["human"], first["usual"], first["direction"]) == ("007", "IG", "MVG", "low")
    assert first["p"] < 0.001
    assert len(audit(school, "--top", "3")["essays"]) == 3


def test_neither_the_systems_unit_nor_the_row_order_matters(audit, school):
    other = school.assign(value=2000 + 700 * school["value"])[::-1]
    first, second = (pd.DataFrame(audit(frame)["essays"]) for frame in (school, other))
    assert list(first["id"]) == list(second["id"])
    assert list(first["p"]) == pytest.approx(list(second["p"]), rel=1e-3)


def test_prompts_with_different_scales_are_put_on_one_footing(audit, school):
    wide = school.index % 2 == 0
    points = (10 * school["betyg"].map(list(LETTERS).index)).astype(str)
    found = audit(
        school.assign(task=wide, betyg=school["betyg"].mask(wide, points)),
        "--prompt",
        "task",
        "--by",
        "teacher",
    )
    assert (flagged(found), found["unit"]) == ([("T3", "high")], "standard deviations")


def test_what_can_not_be_compared_stops_nothing(betyg, audit, school, tmp_path):
    found = audit(
        school.assign(town="Lund", empty=""),
        "--by",
        "town",
        "--by",
        "empty",
        "--by",
        "id",
        "-o",
        tmp_path / "report.html",
    )
    assert "two groups" in found["by"]["town"]["reason"]
    assert "too few essays" in found["by"]["id"]["reason"]
    assert found["essays"][0]["id"] == "007"


def test_the_wording_accuses_nobody(betyg, school, tmp_path):
    school.to_csv(path := tmp_path / "table.csv", index=False)
    printed = betyg("audit", path, *COLUMNS, "--by", "teacher", "-o", tmp_path / "audit.html").stdout
    for text in (printed, (tmp_path / "audit.html").read_text(encoding="utf-8")):
        assert "worth a second look" in text
        assert "wrong" not in text.lower()
    assert len(pd.read_csv(tmp_path / "audit-tables" / "essays.csv")) == 360


def test_scores_that_may_not_be_out_of_fold_are_warned_of(audit, school):
    assert audit(school)["warnings"] == []
    assert "--run" in audit(school.assign(grade="G", confidence=0.5, flags=""))["warnings"][0]


def test_too_few_essays_are_refused(betyg, school, tmp_path):
    school.head(9).to_csv(path := tmp_path / "table.csv", index=False)
    assert "needs 10 essays" in betyg("audit", path, *COLUMNS, exit_code=2).stderr


def test_the_list_is_neither_padded_nor_cut(betyg, audit, school, tmp_path):
    assert all(essay["p"] <= 0.05 for essay in audit(school[8:48])["essays"])
    assert len(audit(school[8:48])["essays"]) < 3
    audit(school.assign(pair=school.index // 3), "--top", 200, "--by", "pair", "-o", tmp_path / "audit.html")
    html = (tmp_path / "audit.html").read_text(encoding="utf-8")
    assert (html.count('<td class="text id"'), html.count('<td class="text group"')) == (200, 120)


@pytest.mark.parametrize(
    ("language", "said"),
    [("en", r"T3 grades about \d\.\d steps higher"), ("sv", r"T3 sätter ungefär \d,\d steg högre")],
)
def test_a_head_teacher_reads_no_statistics(betyg, school, tmp_path, language, said):
    school.to_csv(path := tmp_path / "table.csv", index=False)
    printed = " ".join(betyg("audit", path, *COLUMNS, "--by", "teacher", "--in", language).stdout.split())
    assert re.search(said, printed)
    assert not re.search(r"\b(p|q|discovery|shrunk|regression)\b", printed)


def a_class(size, seed=0):
    random = np.random.default_rng(seed)
    quality = np.sort(random.normal(2.5, 1.1, size))
    return quality + random.normal(0, 0.4, size), pd.DataFrame(
        {"id": np.char.add("e", np.arange(size).astype(str)), "value": quality}
    )


def in_letters(levels):
    return np.array(list("FEDCBA"))[levels.round().clip(0, 5).astype(int)]


@pytest.mark.parametrize("size", [15, 30, 60])
def test_an_f_on_the_best_essay_reaches_the_headline(size):
    levels, essays = a_class(size)
    levels[-1] = 0
    found = api.audit(essays.assign(betyg=in_letters(levels)), human="betyg", system="value")
    assert found.conclusion.startswith(
        f"Out of {size} essays, these are worth a second look: the grade of 1 essay"
    )
    assert "somewhat unusual" not in next(
        line for line in str(found).splitlines() if line.startswith(f"e{size - 1} ")
    )


def test_two_teachers_are_as_far_apart_as_their_grades():
    levels, essays = a_class(200)
    is_anna = np.arange(200) % 2 == 0
    essays = essays.assign(
        betyg=in_letters(levels + 1.1 * is_anna - 0.55), teacher=np.where(is_anna, "Anna", "Bo")
    )
    found = api.audit(essays, human="betyg", system="value", by="teacher")
    said = re.search(r"Anna grades about (\S+) steps higher than Bo", found.conclusion)
    assert float(said[1]) == pytest.approx(1.1, abs=0.11)
