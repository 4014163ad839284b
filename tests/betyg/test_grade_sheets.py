"""Filled grade sheets, read back by small models of the platforms' importers."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import betyg as api
from betyg.files.essays import read_essays
from betyg.files.platforms.filling import fill_grade_sheet
from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.school.roster import Roster
from betyg.wording.errors import UserError
from classifiers.scale import Scale
from tests.support import samples

PUPILS = {"7101": "Alva Åkerlind", "7102": "Bo Ek", "7103": "Cia Alm"}
LETTERS = ["F", "E", "D", "C", "B", "A"]


def as_csv(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def worksheet(scale=None, swedish=False, grades=("", "", ""), groups=None):
    header = ["Identifier", "Full name", "Grade", "Scale" if scale else "Maximum Grade"]
    if swedish:
        header = ["Identifierare", "Fullständigt namn", "Betyg", "Skala" if scale else "Maximalt betyg"]
    limit = "\n".join(scale) if scale else "20,00" if swedish else "20.00"
    rows = [
        [f"{'Deltagare' if swedish else 'Participant '}{number}", name, grade, limit]
        for (number, name), grade in zip(PUPILS.items(), grades, strict=True)
    ]
    if groups:
        header, rows = [*header, "Group"], [[*row, group] for row, group in zip(rows, groups, strict=True)]
    return as_csv([header, *rows])


def moodle_stores(data, scale=None, swedish=False):
    """A level must be spelled as on the scale. Points are cast as PHP casts: `A` is 0, and `7,5` is 7."""
    stored = {}
    for identifier, _, grade, *_ in rows_of(data)[1:]:
        name = PUPILS[re.search(r"\d+", identifier)[0]]
        if scale and grade in scale:
            stored[name] = grade
        elif grade and not scale:
            number = re.match(r"-?\d+(\.\d+)?", grade.replace(",", ".") if swedish else grade)
            if 0 <= (points := float(number[0]) if number else 0.0) <= 20:
                stored[name] = points
    return stored


def gradebook(split=False, cells=("", "", "")):
    def named(last, first):
        return [last, first] if split else [f"{last}, {first}" if first else last]

    header = ["LastName", "FirstName"] if split else ["Student"]
    rows = [
        [*named(*name.split()[::-1]), number[2:], "9A", "flitig", "5.00", cell, "25.00"]
        for (number, name), cell in zip(PUPILS.items(), cells, strict=True)
    ]
    top = [*named("    Points Possible", ""), "", "", "", "10.00", "20.00", "(read only)"]
    return as_csv(
        [[*header, "ID", "Section", "Notes", "Prov (76)", "Debatt (77)", "Current Score"], top, *rows]
    )


def canvas_stores(data):
    """Every assignment's column is imported, and the last column about the pupil must be her section."""
    header, points, *rows = rows_of(data)
    assignments = [at for at, name in enumerate(header) if re.search(r"\(\d+\)$", name)]
    assert header[assignments[0] - 1] == "Section" and "Points Possible" in points[0]
    ids = header.index("ID")
    return {
        (PUPILS[f"71{row[ids]}"], header[at]): row[at].replace(",", ".")
        for row in rows
        for at in assignments
        if row[at]
    }


def fill(sheet, grades, **more):
    return fill_grade_sheet(
        "a.csv", sheet, [(Draft(name, ""), grade) for name, grade in grades.items()], **more
    )


def codes(filled):
    return [note.code.partition(".")[2] for note in filled.notes]


MEANT = {"7,5": 7.5, "7.5": 7.5, "20": 20, "0": 0, "17 p": 17, "17/20": 17}
NO_POINTS = ["A", "C+", "21", "-1", "17/25", "se mejl", "1e1", "7,5,5", "=1+1", "٣"]


@given(st.lists(st.sampled_from([*MEANT, *NO_POINTS, "", "NA", "-"]), min_size=2, max_size=2), st.booleans())
def test_moodle_stores_points_as_they_are_meant_or_not_at_all(typed, swedish):
    grades = dict(zip(PUPILS.values(), ["20", *typed], strict=True))
    filled = fill(worksheet(swedish=swedish), grades)
    assert moodle_stores(filled.data, swedish=swedish) == {
        n: MEANT[g] for n, g in grades.items() if g in MEANT
    }
    assert filled.refused == [name for name, grade in grades.items() if grade in NO_POINTS]
    assert all(name in " ".join(filled.notes) for name in filled.refused)
    assert ("date_check" in codes(filled)) == swedish


def test_letters_for_points_are_refused():
    with pytest.raises(UserError, match=r"No grade can be written.*asks for points.*Bo Ek \(A\)") as refusal:
        fill(worksheet(), {"Bo Ek": "A", "Dag Ros": "C"})
    assert "vill ha poäng" in refusal.value.message.say("sv")


def test_a_worksheet_that_a_swedish_spreadsheet_has_saved_is_still_english():
    sheet = worksheet(grades=("4,50", "", "")).replace(b"20.00", b'"20,00"')
    assert moodle_stores(fill(sheet, {"Bo Ek": "7,5"}).data) == {"Alva Åkerlind": 4.5, "Bo Ek": 7.5}


def test_the_maximum_and_the_scale_are_known_under_any_name():
    with pytest.raises(UserError, match="asks for points"):
        fill(worksheet().replace(b"Maximum Grade", b"Out of"), {"Bo Ek": "A"})
    assert fill(worksheet(LETTERS).replace(b"Scale", b"Steps"), {"Bo Ek": "A", "Cia Alm": "3"}).refused == [
        "Cia Alm"
    ]


@pytest.mark.parametrize("column", ["77", "debatt (del 2)", "Debatt (del 2) (77)"])
def test_an_assignment_goes_by_its_title_or_its_number(column):
    sheet = gradebook().replace(b"Prov", b"Debatt (del 1)").replace(b"Debatt (77)", b"Debatt (del 2) (77)")
    assert fill(sheet, {"Bo Ek": "3"}, column=column).column == "Debatt (del 2) (77)"


def test_a_plus_costs_no_one_her_grade():
    filled = fill(worksheet(LETTERS), {"Alva Åkerlind": "c +", "Bo Ek": "e", "Cia Alm": "VG"})
    assert moodle_stores(filled.data, LETTERS) == {"Alva Åkerlind": "C", "Bo Ek": "E"}
    assert (codes(filled), filled.refused) == (["unsigned", "off_scale"], ["Cia Alm"])
    assert moodle_stores(fill(worksheet(["C-", "C"]), {"Bo Ek": "c–"}).data, ["C-", "C"]) == {"Bo Ek": "C-"}


def test_a_grade_that_is_replaced_or_left_standing_is_named():
    sheet = worksheet(grades=("4.00", "5.00", "6.00"))
    filled = fill(sheet, {"Alva Åkerlind": "4", "Bo Ek": "9", "Cia Alm": ""})
    assert codes(filled) == ["replaced", "left_standing"]
    assert (
        "Bo Ek (5.00)." in filled.notes[0] and "Alva" not in filled.notes[0] and "Cia Alm" in filled.notes[1]
    )


def test_an_accent_apart_is_another_name():
    filled = fill(worksheet(), {"Alva Akerlind": "4", "Bo Ek": "9"})
    assert (moodle_stores(filled.data), filled.refused) == ({"Bo Ek": 9}, ["Alva Akerlind"])
    assert "Alva Åkerlind?" in filled.notes[0]


def downloaded(*names):
    return read_essays([(name, b"Ja, det tycker jag.") for name in names]).drafts


def test_each_member_gets_her_moodle_groups_grade():
    drafts = downloaded("Lag 1_7103_assignsubmission_file/a.txt", "Lag 2_7101_assignsubmission_file/a.txt")
    graded = list(zip(drafts, ["20", "4"], strict=True))
    filled = fill_grade_sheet("a.csv", worksheet(groups=["Lag_1", "Lag_1", "Lag 2"]), graded)
    assert moodle_stores(filled.data) == {"Alva Åkerlind": 20, "Bo Ek": 20, "Cia Alm": 4}
    with pytest.raises(UserError, match="isn't certain"):
        fill_grade_sheet("a.csv", worksheet(), graded)


def test_moodles_default_group_has_no_number():
    draft, _ = downloaded("Default group__assignsubmission_file/a.txt", "Lag 1_7_assignsubmission_file/a.txt")
    filled = fill_grade_sheet("a.csv", worksheet(groups=["Lag 1", "Default group", "Lag 1"]), [(draft, "3")])
    assert (draft.id, moodle_stores(filled.data)) == ("Default group", {"Bo Ek": 3})


def test_a_canvas_group_is_written_for_its_members_if_they_are_known():
    graded = [(draft, "12") for draft in downloaded("1a_LATE_2_9001_a.txt")]
    sheet = gradebook().replace(b",02,", b",2,")
    alone = fill_grade_sheet("a.csv", sheet, graded, column="Debatt")
    assert ([row[-1] for row in rows_of(alone.data)[2:]], codes(alone)) == (["", "12", ""], ["one_member"])
    members = [Pupil("Bo Ek"), Pupil("Cia Alm")]
    whole = fill_grade_sheet("a.csv", sheet, graded, column="Debatt", roster=Roster(members, {"1A": members}))
    assert ([row[-1] for row in rows_of(whole.data)[2:]], codes(whole)) == (["", "12", "12"], [])


def test_the_download_tells_whose_row_a_canvas_group_has(tmp_path):
    (tmp_path / "sheet.csv").write_bytes(gradebook().replace(b",0", b",4"))
    (tmp_path / "a.zip").write_bytes(
        samples.zipped({"ugglorna_41_9001_a.txt": b"", "rävarna_43_9002_a.txt": b""})
    )
    with pytest.warns(api.BetygWarning, match="ugglorna .Alva Åkerlind"):
        filled = api.fill_sheet(
            tmp_path / "sheet.csv",
            {"ugglorna": 5, "rävarna": 6},
            assignment="Debatt",
            class_list=tmp_path / "a.zip",
        )
    assert [row[-1] for row in rows_of(filled.data)[2:]] == ["5", "", "6"]


@pytest.mark.parametrize("split", [False, True])
def test_canvas_gets_this_assignment_alone(split):
    grades = {"åkerlindalva": "10,5", "Bo Ek": "C+", "Cia Alm": "3"}
    filled = fill(gradebook(split, ("", "", "N/A")), grades, column="Debatt")
    assert canvas_stores(filled.data) == {
        ("Alva Åkerlind", "Debatt (77)"): "10.5",
        ("Bo Ek", "Debatt (77)"): "C",
        ("Cia Alm", "Debatt (77)"): "N/A",
    }
    assert codes(filled) == ["unsigned", "not_assigned", "canvas_letters"]


def test_a_note_is_no_letter_grade():
    grades = {"Bo Ek": "sjuk", "Cia Alm": "hög", "Alva Åkerlind": "A"}
    assert fill(gradebook(), grades, column="Debatt").refused == ["Bo Ek", "Cia Alm"]
    own = fill(gradebook(), grades, column="Debatt", scale=Scale.of(["låg", "hög"]))
    assert canvas_stores(own.data) == {("Cia Alm", "Debatt (77)"): "hög"}


def test_only_an_assignments_column_is_filled():
    for column, message in ((None, "several assignments"), ("ID", "none of its assignments")):
        with pytest.raises(UserError, match=message):
            fill(gradebook(), {"Bo Ek": "3"}, column=column)


WORKSHEET = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Feedback comments"\n'
    '"Participant 7102","Bo Ek","Submitted, late",{},,Yes,"Två\nrader, ""bra"""\n'
    '"Participant 7101","Alva Åkerlind",Submitted,{},,Yes,=1\n'
    '"Participant 7103","Cia Alm","No submission",,,No,\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_moodles_worksheet_is_otherwise_unchanged(encoding):
    grades = {"Alva Åkerlind": "VG", "Bo Ek": "g", "Cia Alm": "G", "Dag": "G"}
    filled = fill(WORKSHEET.format("", "G").encode(encoding), grades)
    assert filled.data == WORKSHEET.format("G", "VG").encode(encoding)
    assert codes(filled) == ["no_row_for", "locked", "replaced"]


def test_other_files_are_refused():
    with pytest.raises(UserError, match="neither Moodle's"):
        fill(b"namn,betyg\nBo,\n", {"Bo": "A"})
    graded = [(draft, "3") for draft in downloaded("Bo Ek_8102_assignsubmission_file/a.txt")]
    with pytest.raises(UserError, match="same class and assignment"):
        fill_grade_sheet("a.csv", worksheet(), graded)


@pytest.mark.parametrize(
    "table",
    [
        "Förnamn;Efternamn;Poäng\nBo;Ek;7,5\n",
        "fil,poäng\n9A/Bo Ek - Debatt.docx,7.5\n",
        "Elev;Förslag;Ditt betyg\nBo Ek (7102);3;7,5\nCia Alm;3;\n",
        "grupp;poäng\nLag 1;7,5\n",
    ],
)
def test_her_list_may_have_any_form(table, tmp_path):
    (tmp_path / "sheet.csv").write_bytes(worksheet(groups=["Lag 2", "Lag 1", "Lag 2"]))
    (tmp_path / "grades.csv").write_text(table, encoding="utf-8")
    assert moodle_stores(api.fill_sheet(tmp_path / "sheet.csv", tmp_path / "grades.csv").data) == {
        "Bo Ek": 7.5
    }


def test_the_command_writes_the_teachers_grades_and_no_suggestion(betyg, tmp_path):
    sheet, table, filled = (tmp_path / name for name in ("sheet.csv", "suggestions.csv", "filled.csv"))
    sheet.write_bytes(WORKSHEET.format("", "").encode())
    rows = "id,grade,value,confidence,given\nAlva Åkerlind,VG,2,1,VG\nBo Ek,G,1,0.6,\n"
    table.write_bytes(rows.encode())
    command = ("fill-sheet", sheet, table, "-o", filled)
    assert "Skrev 1 betyg " in betyg(*command).stdout
    again = betyg(*command, "--in", "en")
    assert "Wrote 1 grade " in again.stdout and not again.stderr
    assert filled.read_bytes() == WORKSHEET.format("", "VG").encode()
    assert "betygsförslag" in betyg(*command, "--target=grade", exit_code=2).stderr
    table.write_bytes(rows.replace("given", "flags").encode())
    assert "kolumn som heter given" in betyg(*command, exit_code=2).stderr


def test_from_a_group_download_and_back_with_no_option(tmp_path):
    sheet, essays = tmp_path / "sheet.csv", tmp_path / "essays.zip"
    sheet.write_bytes(worksheet(grades=("", "12.00", "4.00"), groups=["Lag 1", "Lag 1", "Lag 2"]))
    files = {f"Lag {n}_{number}_assignsubmission_file/a.txt": b"Ja." for n, number in ((1, 7103), (2, 7101))}
    essays.write_bytes(samples.zipped(files))
    with pytest.warns(api.BetygWarning):
        suggested = api.suggest(essays, grades=sheet)
    assert moodle_stores(api.fill_sheet(sheet, suggested).data) == {
        "Alva Åkerlind": 12,
        "Bo Ek": 12,
        "Cia Alm": 4,
    }
