"""Excel, the platforms' grade sheets, and co-grading."""

import base64
import json
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from tests.support.samples import zipped

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize(
    ("language", "own", "suggested", "warnings", "copy"),
    [
        ("sv", "Betyg", "Förslag", "Att se över", "Nästan en kopia"),
        ("en", "Grade", "Suggestion", "To look at", "copy"),
    ],
)
def test_the_workbook_has_her_grades_apart_from_the_suggestions_and_comes_back_whole(
    teacher, pupils, demo_essays, betyg, tmp_path, language, own, suggested, warnings, copy
):
    teacher.prefer(language=language)
    more = dict(zip(["007", "07"], pd.read_csv(demo_essays)["text"][-2:], strict=True))
    texts = pupils["text"].to_dict() | more | {"=1+1": pupils["text"].iloc[0]}
    grades = pupils["grade"].to_dict() | {"Alva Berg": "E-", "007": "C", "07": "A"}
    id = teacher.assignment(texts, grades, aspects=["stil"])
    teacher.edit({"id": 2}, comment="=Bra!\nFortsätt så.", aspects={"stil": "D"})
    (workbook := tmp_path / "klass.xlsx").write_bytes(teacher.file(f"assignments/{id}/workbook"))
    table = pd.read_excel(workbook, index_col=0, keep_default_na=False)
    assert table[own].to_dict() == grades | {"=1+1": ""}
    assert table[suggested]["=1+1"] in list("FEDCBA")
    assert copy in table[warnings]["=1+1"]

    again = teacher.assignment()
    teacher.add_files(again, {"klass.xlsx": workbook.read_bytes()})
    before, after = (
        {
            name: [row[key] for key in ("words", "grade", "comment", "aspects")]
            for name, row in teacher.rows(one).items()
        }
        for one in (id, again)
    )
    assert after == before
    options = ("--clf", "ridge", "--folds", 2, "--reserve", 0, "--jobs", 1, "--json")
    assert json.loads(betyg("select", workbook, "-o", tmp_path / "run", *options).stdout)["n"] == 10
    audited = betyg("audit", workbook, "--human", own, "--system", suggested, "--json")
    assert json.loads(audited.stdout)["n"] == 10


@pytest.mark.parametrize("sentence", ["Hon läser en bok. ", "Hon 😀😀 läser.\n"])
def test_an_essay_longer_than_a_cell_is_exported_and_read_back(teacher, sentence, monkeypatch):
    monkeypatch.setattr("betyg.workspace.background.usable_text", lambda _: "Ja.")  # Spares its analysis.
    text = (sentence * 4000).strip()
    id = teacher.assignment({"Lång": text, "Kort": "Han läser."})
    workbook = ("klass.xlsx", teacher.file(f"assignments/{id}/workbook"))
    found = teacher.ask("POST", f"assignments/{id}/preview", files={"files": workbook})
    assert [row["essay"]["text"] for row in found["essays"]] == [text, "Han läser."]


def test_moodles_worksheet_goes_back_with_her_grades_and_no_suggestion(teacher, pupils):
    header = "Identifier,Full name,Status,Grade,Grade can be changed\r\n"
    lines = [
        f"Participant {number},{name},Submitted,{{}},Yes\r\n" for number, name in enumerate(pupils.index, 11)
    ]
    worksheet = header + "".join(lines)
    download = {
        f"{name}_{number}_assignsubmission_file/uppsats.txt": text.encode()
        for number, (name, text) in enumerate(pupils["text"].items(), 11)
    }
    id = teacher.assignment()
    teacher.add_files(id, {"moodle.zip": zipped(download), "betyg.csv": worksheet.format(*[""] * 8).encode()})
    rows = teacher.rows(id)
    for name, grade in pupils["grade"][:7].items():
        teacher.edit(rows[name], grade=grade)
    teacher.edit(rows["Alva Berg"], name="Alva B")
    assert teacher.rows(id)["Hugo Ek"]["withheld"]
    filled = teacher.ask("GET", f"assignments/{id}/grade-sheet")
    assert base64.b64decode(filled["data"]).decode() == worksheet.format(*pupils["grade"][:7], "")
    other = {"params": {"file": "lista.csv"}, "content": b"Namn,Betyg\nBo,C\n"}
    assert "lista.csv är" in teacher.refusal("PUT", f"assignments/{id}/grade-sheet", **other)


def test_a_colleague_grades_blind_and_she_sees_where_they_differ(teacher, pupils):
    texts = {name: f"{name}\n\n{text}" for name, text in pupils["text"].items()}
    id = teacher.assignment(
        texts, dict(zip(texts, ["F", "E", "C+", "C", "A", "B", "-", ""], strict=True)), class_name="9Ö"
    )
    teacher.edit({"id": 1}, comment="Hemlig kommentar")
    sent = teacher.file(f"assignments/{id}/cograding")
    assert not [word for word in [*texts, "9Ö", "Hemlig", "C+"] if word.encode() in sent]

    colleague = teacher.visitor()
    copy = colleague.ask("POST", "cograding", content=sent)["id"]
    theirs = dict(zip(pupils["text"], "FDCFAAEE", strict=True))
    for row in colleague.rows(copy).values():
        text = colleague.opened(copy, essay=row["id"])["essays"][str(row["id"])]["text"]
        colleague.edit(row, grade=theirs[text.partition("\n\n")[2]])
    assert colleague.ask("POST", "cograding", content=sent)["id"] == copy
    answer = colleague.file(f"assignments/{copy}/cograding-answer", colleague="Karin")
    assert "inte finns i den här" in colleague.refusal("POST", "cograding", content=answer)

    for _ in range(2):
        assert teacher.ask("POST", "cograding", content=answer) == {"id": id, "kind": "grades"}
    (agreement,) = teacher.opened(id)["agreements"]
    counts = [agreement[key] for key in ("count", "same", "within_one", "higher", "lower", "waiting")]
    assert counts == [6, 3, 5, 2, 1, 1]
    kappa = cohen_kappa_score(list("FECCAB"), list("FDCFAA"), labels=list("FEDCBA"), weights="quadratic")
    assert agreement["qwk"] == pytest.approx(kappa)
    assert [agreement["pairs"][0][key] for key in ("essay_id", "theirs", "steps")] == [4, "F", -3]


def test_cograding_files_of_format_1_open(teacher):
    essays = (FIXTURES / "cograding-1-essays.json").read_bytes()
    id = teacher.ask("POST", "cograding", content=essays)["id"]
    opened = teacher.opened(id, essay=1)
    assert [row["name"] for row in opened["rows"]] == ["Uppsats 2"]
    assert (opened["about"]["scale"], opened["essays"]["1"]["text"]) == (
        ["U", "G", "VG"],
        "Vi åkte till ön. /••••",
    )
    teacher.edit({"id": 1}, grade="VG", comment="Kort men fint.")
    answer = teacher.file(f"assignments/{id}/cograding-answer", colleague="Karin")
    assert json.loads(answer) == json.loads((FIXTURES / "cograding-1-grades.json").read_bytes())

    assert "nyare version" in teacher.refusal(
        "POST", "cograding", content=essays.replace(b'n": 1', b'n": 2', 1)
    )
    for damaged in (essays[:-20], b"", b"\xff\xfe", essays.replace(b'"number": 2', b'"number": -1')):
        assert "ingen sambedömningsfil" in teacher.refusal("POST", "cograding", content=damaged)
