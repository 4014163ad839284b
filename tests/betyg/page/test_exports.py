"""Excel, the platforms' grade sheets, and the pupils' sheets."""

import base64
import io
import json
import zipfile

import pandas as pd
import pytest

from tests.support.samples import zipped


def names_in(data):
    return zipfile.ZipFile(io.BytesIO(data)).namelist()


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
    others = pd.read_csv(demo_essays).groupby("grade").nth(2).set_index("grade")
    more = dict(zip(["007", "07"], [others["text"][grade] for grade in ("VG", "MVG")], strict=True))
    texts = pupils["text"].to_dict() | more | {"=1+1": pupils["text"].iloc[0]}
    grades = pupils["grade"].to_dict() | {"Alva Berg": "E-", "007": "C", "07": "A"}
    id = teacher.assignment(texts, grades, rubrics=[{"criteria": [{"id": "s", "name": "stil"}]}])
    teacher.assess(teacher.rows(id)["Bo Lind"], comment="=Bra!\nFortsätt så.", levels={"s": "D"})
    (workbook := tmp_path / "klass.xlsx").write_bytes(teacher.file(f"assignments/{id}/workbook"))
    table = pd.read_excel(workbook, index_col=0, keep_default_na=False)
    assert table[own].to_dict() == grades | {"=1+1": ""}
    assert table[suggested]["=1+1"] in list("FEDCBA")
    assert copy in table[warnings]["=1+1"]

    again = teacher.assignment()
    teacher.add_files(again, {"klass.xlsx": workbook.read_bytes()})
    before, after = (
        {
            row["name"]: [row["words"], row["grade"], row["comment"], *row["levels"].values()]
            for row in teacher.overview(assignment=assignment)["assignment"]["rows"]
        }
        for assignment in (id, again)
    )
    assert after == before
    options = ("--clf", "ridge", "--folds", 2, "--reserve", 0, "--jobs", 1, "--json")
    assert json.loads(betyg("select", workbook, "-o", tmp_path / "run", *options).stdout)["n"] == 10
    audited = betyg("audit", workbook, "--human", own, "--system", suggested, "--json")
    assert json.loads(audited.stdout)["n"] == 10


@pytest.mark.parametrize("sentence", ["Hon läser en bok. ", "Hon 😀😀 läser.\n"])
def test_an_essay_longer_than_a_cell_is_exported_and_read_back(teacher, sentence, unanalysed):
    id = teacher.assignment({"Lång": (sentence * 4000).strip(), "Kort": "Han läser."})
    preview = teacher.preview(id, {"klass.xlsx": teacher.file(f"assignments/{id}/workbook")})
    assert [row["status"] for row in preview["rows"]] == ["same", "same"]


def test_moodles_worksheet_goes_back_with_the_grades_that_count_and_no_suggestion(
    teacher, pupils, unanalysed
):
    header = "Identifier,Full name,Status,Grade,Scale,Grade can be changed\r\n"
    lines = [
        f'Participant {number},{name},Submitted,{{}},"F\nE\nD\nC\nB\nA",Yes\r\n'
        for number, name in enumerate(pupils.index, 11)
    ]
    worksheet = header + "".join(lines)
    download = {
        f"{name}_{number}_assignsubmission_file/uppsats.txt": text.encode()
        for number, (name, text) in enumerate(pupils["text"].str[:80].items(), 11)
    }
    id = teacher.assignment()
    teacher.add_files(id, {"moodle.zip": zipped(download), "betyg.csv": worksheet.format(*[""] * 8).encode()})
    teacher.add_texts(id, {"Ida Sen": "Jag lämnade in på papper."})
    rows = teacher.rows(id)
    for name, grade in pupils["grade"][:7].items():
        teacher.assess(rows[name], grade=grade)
    teacher.assess(rows["Alva Berg"], grade="B", role="settled")
    teacher.patch(f"essays/{rows['Alva Berg']['id']}", name="Alva B")
    filled = teacher.ask("GET", f"assignments/{id}/grade-sheet")
    assert base64.b64decode(filled["data"]).decode() == worksheet.format("B", *pupils["grade"][1:7], "")
    other = {"params": {"file": "lista.csv"}, "content": b"Namn,Betyg\nBo,C\n"}
    assert "lista.csv är" in teacher.refusal("PUT", f"assignments/{id}/grade-sheet", **other)
    names = names_in(teacher.file(f"assignments/{id}/sheets.zip", platform="moodle"))
    assert names[0].startswith("Alva Berg_11_assignsubmission_file")
    assert names[-1] == "att lämna tillbaka själv/Ida Sen.docx"


ORDERS = ["together", "sheet first", "sheet last", "sheet at export"]


def add_in_order(teacher, id, essays, sheet, order):
    listed = {"betyg.csv": sheet.encode()}
    drops = {"together": [essays | listed], "sheet first": [listed, essays], "sheet last": [essays, listed]}
    for files in drops.get(order, [essays]):
        teacher.add_files(id, files)
    if order not in drops:
        teacher.ask(
            "PUT", f"assignments/{id}/grade-sheet", params={"file": "betyg.csv"}, content=sheet.encode()
        )


def filled_sheet(teacher, id):
    data = base64.b64decode(teacher.ask("GET", f"assignments/{id}/grade-sheet")["data"])
    return pd.read_csv(io.BytesIO(data), dtype=str, keep_default_na=False)


GRADEBOOK = (
    "LastName,FirstName,ID,SIS Login ID,Section,Debatt (501)\n    Points Possible,,,,,20.00\n"
    "Åkerlind,Alva,41,a,9A,{}\nEkdal,Bo,42,b,9A,{}\n"
)
CANVAS_FILES = {
    "åkerlindalva_41_9001_a.txt": b"Vi seglade ut till fyren.",
    "ekdalbo_42_9002_b.txt": b"Jag red.",
}


@pytest.mark.parametrize("order", ORDERS)
def test_a_gradebook_gives_canvass_pupils_their_names_whenever_it_comes(teacher, unanalysed, order):
    id = teacher.assignment(scale="0-20", class_name="9A")
    add_in_order(teacher, id, CANVAS_FILES, GRADEBOOK.format("", ""), order)
    assert (sorted(teacher.rows(id)), teacher.opened(id)["missing"]) == (["Alva Åkerlind", "Bo Ekdal"], [])
    teacher.assess(teacher.rows(id)["Bo Ekdal"], grade="12")
    assert list(filled_sheet(teacher, id)["Debatt (501)"][1:]) == ["", "12"]
    other = {
        "params": {"file": "9B.csv"},
        "content": GRADEBOOK.replace(",4", ",7").replace("l", "t").encode(),
    }
    teacher.refused("PUT", f"assignments/{id}/grade-sheet", **other)
    assert teacher.opened(id)["about"]["grade_sheet"] == "betyg.csv"


def test_a_text_that_is_moved_to_its_writer_takes_neither_grade_nor_sheet_to_the_files_owner(
    teacher, unanalysed
):
    id = teacher.assignment(scale="0-20", class_name="9A")
    add_in_order(teacher, id, dict(list(CANVAS_FILES.items())[:1]), GRADEBOOK.format("", ""), "together")
    row, (bo,) = teacher.rows(id)["Alva Åkerlind"], teacher.opened(id)["missing"]
    teacher.assess(row, grade="17")
    teacher.patch(f"drafts/{row['draft']}", pupil=bo["id"])
    assert list(filled_sheet(teacher, id)["Debatt (501)"][1:]) == ["", "17"]
    refused = teacher.refused("GET", f"assignments/{id}/sheets.zip", params={"platform": "canvas"})
    assert refused["code"] == "no_download"


def test_the_grade_that_a_platform_still_has_does_not_land_on_the_second_draft(teacher, unanalysed):
    id = teacher.assignment(scale="0-20")
    add_in_order(teacher, id, CANVAS_FILES, GRADEBOOK.format("8.00", "9.00"), "together")
    second = {name.replace("_900", "_910"): text + b" Det var kul." for name, text in CANVAS_FILES.items()}
    preview = teacher.preview(id, second | {"betyg.csv": GRADEBOOK.format("8.00", "15.00").encode()})
    assert "tidigare utkast" in next(row for row in preview["rows"] if "Alva" in row["name"])["note"]["sv"]
    teacher.confirm(preview)
    teacher.add_files(id, {"betyg.csv": GRADEBOOK.format("8.00", "15.00").encode()})
    assert {name: (row["grade"], row["earlier_grade"]) for name, row in teacher.rows(id).items()} == {
        "Alva Åkerlind": ("", "8"),
        "Bo Ekdal": ("15", ""),
    }


@pytest.mark.parametrize("order", ["together", "sheet first"])
def test_points_that_come_along_get_the_platforms_whole_scale(teacher, unanalysed, order):
    id = teacher.assignment()
    points = {"poäng.csv": "Namn;Betyg\nAlva Åkerlind;10,5\nBo Ekdal;12\n".encode()}
    add_in_order(teacher, id, CANVAS_FILES | points, GRADEBOOK.format("", ""), order)
    scale = teacher.opened(id)["about"]["scale"]
    assert (scale[0], scale[1], scale[-1], teacher.rows(id)["Alva Åkerlind"]["grade"]) == (
        "0",
        "0.5",
        "20",
        "10.5",
    )


@pytest.mark.parametrize("order", ORDERS)
def test_a_groups_grade_reaches_its_members_whatever_their_numbers(teacher, unanalysed, order):
    members = [(1, "Alva Berg", "Grupp B"), (2, "Bo Lind", "Grupp A"), (3, "Cia Holm", "Grupp A")]
    worksheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed\n" + "".join(
        f"Participant {number},{name},Submitted,{group},,20.00,Yes\n" for number, name, group in members
    )
    download = {
        "Grupp A_1_assignsubmission_file/a.txt": b"Vi skrev ihop.",
        "Grupp B_2_assignsubmission_file/b.txt": b"Jag skrev.",
    }
    id = teacher.assignment(scale="0-20", class_name="9A")
    add_in_order(teacher, id, essays := {"moodle.zip": zipped(download)}, worksheet, order)
    assert teacher.add_files(id, essays)["change"] is None
    for name, grade in (("Grupp A", "18"), ("Grupp B", "7")):
        teacher.assess(teacher.rows(id)[name], grade=grade)
    assert list(filled_sheet(teacher, id)["Grade"].astype(float)) == [7, 18, 18]
    table = teacher.overview(**{"class": teacher.opened(id)["about"]["class_id"]})["class"]["pupils"]
    assert [(pupil["name"], pupil["essays"][id]["grade"]) for pupil in table] == [
        ("Alva Berg", "7"),
        ("Bo Lind", "18"),
        ("Cia Holm", "18"),
    ]


def test_every_pupil_gets_a_sheet_by_the_classs_settings_and_her_own(teacher, unanalysed):
    id = teacher.assignment(
        {"Alva": "Hon gick till skolann.", "Bo": "Han åt ur burkken."}, {"Alva": "B+", "Bo": "D-"}
    )
    teacher.add_files(id, {"Cia Holm.docx": b"trasig"})
    alva, bo, cia = teacher.rows(id).values()
    teacher.assess(cia, comment="Skicka filen igen.")
    assert names_in(teacher.file(f"assignments/{id}/sheets.zip")) == ["Alva.docx", "Bo.docx", "Cia Holm.docx"]

    def sheet(row):
        return teacher.ask("GET", f"drafts/{row['draft']}/sheet")

    assert "Skicka filen igen." in sheet(cia)["html"]
    assert "B+" not in sheet(alva)["html"]
    assert "burken" in sheet(bo)["html"]
    teacher.patch(f"classes/{teacher.opened(id)['about']['class_id']}", sheet={"grade": True})
    teacher.patch(f"pupils/{bo['pupils'][0]}", sheet={"grade": False}, without_spelling=True)
    teacher.assess(alva, praise=["Din <b>rubrik</b> lockar."])
    printed = teacher.file(f"assignments/{id}/sheets.html").decode()
    assert [words in printed for words in ("B+", "D-", "burken", "Din &lt;b&gt;rubrik")] == [
        True,
        False,
        False,
        True,
    ]
    teacher.patch(f"pupils/{bo['pupils'][0]}", sheet={"grade": None})
    teacher.assess(alva, automatic_praise=True)
    assert "D-" in sheet(bo)["html"]
    assert sheet(alva)["is_automatic"]
