"""Downloads, forms and grade sheets from school platforms, and a class as it is dropped on the page."""

import string

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.data import joining
from betyg.files.documents import reading as documents
from betyg.files.essays import read_essays, read_uploads
from betyg.files.platforms.grade_sheets import fill_grade_sheet
from betyg.files.uploads import ColumnChoice, read_class
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from tests.support import samples

ALVA, NILS = "Jag tycker att biblioteket ska vara kvar.", "Skolan borde börja senare på dagen."
MOODLE = {
    "Alva Åkerlind_7101_assignsubmission_file/uppsats.txt": ALVA,
    "Nils Testberg_7102_assignsubmission_file/uppsats.txt": NILS,
}
WORKSHEET = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Feedback comments"\n'
    '"Participant 7102","Nils Testberg","Submitted, late",{},,Yes,"Två\nrader, ""bra"""\n'
    '"Participant 7101","Alva Åkerlind",Submitted,{},,Yes,=1\n'
    '"Participant 7103","Samira Provsson","No submission",,,Yes,\n'
)
CANVAS = {"akerlindalva_LATE_41_9001_min uppsats.txt": ALVA, "testbergnils_42_9002_Uppsats-1.txt": NILS}
GRADEBOOK = (
    "Student,ID,SIS User ID,Section,Uppsats (77),Current Score\r\n,,,,Manual Posting,\r\n"
    "    Points Possible,,,,20.00,(read only)\r\n"
    '"Åkerlind, Alva",41,007,9A,{},50.00\r\n"Testberg, Nils",42,008,9A,{},\r\n'
)


def packed(files):
    return samples.zipped(
        {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    )


def download(files, tmp_path=None, grades=None, **reading):
    if grades:
        (tmp_path / "grades.csv").write_bytes(grades.encode())
        reading["grades"] = tmp_path / "grades.csv"
    return read_uploads([("a.zip", packed(files))], ReadOptions(**reading))


def texts(found):
    return dict(zip(found.ids, found.texts, strict=True))


@pytest.mark.parametrize(
    "path",
    [
        "{}_{}_assignsubmission_file/uppsats.txt",
        "Kurs-Debatt-12/{}_{}_assignsubmission_file_/mapp/uppsats.txt",
        "{}_{}_assignsubmission_file_uppsats.txt",
        "Submitted files/{}/Debatt/Version 1/{}.txt",
        "Elevarbete/Inskickade filer/{}/Debatt/{}.txt",
        "{}/Debatt/Versjon 3/{}.txt",
        "Min uppsats {1} - {0}.txt",
    ],
)
def test_essays_go_by_their_pupils_names(path):
    found = download({path.format("Alva Åkerlind", 7101): ALVA, path.format("Nils Testberg", 7102): NILS})
    assert (texts(found), found.warnings) == ({"Alva Åkerlind": ALVA, "Nils Testberg": NILS}, [])


@pytest.mark.parametrize(
    "names",
    [
        ["uppsats_2024_11_alva", "uppsats_2024_12_nils"],
        ["alva_2024_1103_uppsats", "nils_2024_1104_uppsats"],
        ["Alva Åkerlind - Min Sommar", "Bo Ek - Min Sommar", "Nils Testberg - The Trip"],
        ["9A/Debatt/Version 1/alva", "9A/Debatt/Version 1/bo", "9A/Debatt/Version 1/nils", "läs mig"],
        ["Alva - min sommar", "Nils - en resa"],
    ],
)
def test_ordinary_names_are_no_download(names):
    assert download({f"{name}.txt": ALVA for name in names}).ids == names


def test_the_latest_version_is_read():
    files = {f"Submitted files/Alva/Debatt/Version {n}/{n}.txt": f"Version {n}." for n in (1, 10, 2)}
    drafts = {f"Working files/{pupil}/Debatt/a.txt": "Utkast." for pupil in ("Alva", "Nils")}
    found = download(files | drafts)
    assert texts(found) == {"Alva": "Version 10.", "Nils": "Utkast."}
    assert [(note.code.partition(".")[2], note.values["pupils"]) for note in found.warnings] == [
        ("earlier_versions", ["Alva"]),
        ("not_handed_in", ["Nils"]),
    ]


def test_several_files_from_one_pupil_are_reported():
    more = {"akerlindalva_41_9003_källor.txt": "Källor.", "testbergnils_42_9004_Uppsats-2.txt": NILS[:-9]}
    found = download(CANVAS | more)
    assert texts(found) == {"akerlindalva": ALVA, "testbergnils": NILS[:-9]}
    assert [doubts[0].flag for doubts in found.doubts.values()] == ["several_files"] * 2
    assert "källor.txt" in found.warnings[0]


def test_namesakes_and_a_photo_keep_their_rows(tmp_path):
    files = {"Alva Åkerlind_7103_assignsubmission_file/foto.jpg": "x"}
    found = download(MOODLE | files, tmp_path, WORKSHEET.format("G", "VG"))
    assert found.ids == ["Alva Åkerlind (7101)", "Alva Åkerlind (7103)", "Nils Testberg"]
    assert (list(found.table.cells["Grade"]), list(found.problems)) == (["VG", "", "G"], [1])


def test_a_grade_sheet_works_as_the_grade_list(tmp_path):
    swedish = "Identifierare;Betyg\nDeltagare7101;VG\nDeltagare7102;G\n"
    assert list(download(MOODLE, tmp_path, swedish).table.cells["Betyg"]) == ["VG", "G"]
    found = download(CANVAS, tmp_path, GRADEBOOK.format("18.00", "EX"))
    assert (list(found.table.cells["grade"]), found.warnings) == (["18.00", ""], [])
    with pytest.raises(UserError, match="same class and assignment"):
        download(MOODLE, tmp_path, WORKSHEET.format("G", "G").replace(" 71", " 81"))


def test_one_of_several_assignments_must_be_named(tmp_path):
    two = GRADEBOOK.format(18, 9).replace("Current Score", "Prov (78)")
    with pytest.raises(UserError, match=r"Uppsats \(77\), Prov \(78\).*--target"):
        download(CANVAS, tmp_path, two)
    assert list(download(CANVAS, tmp_path, two, targets=("Uppsats",)).table.cells["Uppsats (77)"]) == [
        "18",
        "9",
    ]


def test_a_list_that_names_a_downloads_files_still_joins(tmp_path):
    grades = "fil,betyg\n" + "".join(f"{name},{grade}\n" for name, grade in zip(MOODLE, "AC", strict=True))
    assert list(download(MOODLE, tmp_path, grades).table.cells["betyg"]) == ["A", "C"]


def test_a_teachers_own_list_joins_a_download_in_any_order_of_the_names(tmp_path):
    grades = "namn;betyg\nAlva Åkerlind;A\nTestberg, Nils;C\n"
    assert [list(download(files, tmp_path, grades).table.cells["betyg"]) for files in (MOODLE, CANVAS)] == [
        ["A", "C"]
    ] * 2


@pytest.mark.parametrize("columns", ["timestamp,student_id,name,text", "name,student_id,timestamp,text"])
def test_a_table_with_times_keeps_its_ids(columns):
    table = f"{columns}\nBo Ek,s1,Bo Ek,Ja visst.\nBo Ek,s2,Bo Ek,Nej tack.\n"
    assert read_uploads([("a.csv", table.encode())], ReadOptions()).ids == ["s1", "s2"]


def test_microsoft_forms():
    columns = ["ID", "Start time", "Completion time", "Email", "Name", "Klass", "Skriv om din fråga"]
    rows = [
        [3, "2025-03-04 10:00", "2025-03-04 11:00", "a@example.org", "Alva Å", "9A", ALVA],
        [1, "2025-03-04 08:00", "2025-03-04 09:00", "a@example.org", "Alva Å", "9A", "Ett utkast."],
        [2, "2025-03-04 08:00", "2025-03-04 09:00", "b@example.org", "Alva Å", "9B", NILS],
        [4, "2025-03-04 08:00", "2025-03-04 09:00", "anonymous", "", "9B", "Ja."],
    ]
    upload = [("svar.xlsx", samples.xlsx(pd.DataFrame(rows, columns=columns)))]
    right = {"Alva Å (a@example.org)": ALVA, "Alva Å (b@example.org)": NILS, "4": "Ja."}
    assert texts(read_uploads(upload, ReadOptions())) == right
    assert {essay.name: essay.text for essay in read_class(upload).essays} == right


def test_google_forms(tmp_path):
    (tmp_path / "svar.csv").write_text(
        "Tidsstämpel,Vad heter du?,Skriv din text här\n"
        f"2025/03/04 9:00:00 fm CET,Nils Testberg,Nej.\n2025/03/04 9:30:00 fm CET,nils testberg,{NILS}\n"
        f"2025/03/04 10:00:00 fm CET,Alva,{ALVA}\n2025/03/04 10:30:00 fm CET,Alva,Ja.\n",
        encoding="utf-8",
    )
    found = read_essays(tmp_path / "svar.csv", ReadOptions())
    assert texts(found) == {"nils testberg": NILS, "Alva (#4)": ALVA, "Alva (#5)": "Ja."}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_moodles_worksheet_is_filled_in_and_otherwise_unchanged(encoding):
    grades = {"Alva Åkerlind": "VG", "Nils Testberg": "2,5", "Samira Provsson": "", "Bo": "G"}
    filled = fill_grade_sheet("a.csv", WORKSHEET.format("", "G").encode(encoding), grades)
    assert filled.data == WORKSHEET.format('"2,5"', "VG").encode(encoding)
    assert [note.code.partition(".")[2] for note in filled.notes] == ["no_row_for", "replaced_grades"]


@given(st.lists(st.text(string.ascii_letters + "åÖ+", min_size=1).map("A{}".format), min_size=2, max_size=2))
def test_canvass_gradebook_is_filled_in_and_otherwise_unchanged(grades):
    sheet = GRADEBOOK.format("", "").encode("cp1252")
    filled = fill_grade_sheet(
        "a.csv", sheet, {"akerlindalva": grades[0], "x": grades[1]}, platform_ids={"x": "42"}
    )
    assert (filled.data, filled.column) == (GRADEBOOK.format(*grades).encode("cp1252"), "Uppsats (77)")


def test_what_moodle_would_not_take():
    sheet = 'Identifier,Full name,Grade,Scale,Grade can be changed\nParticipant 1,Bo,,"G\nVG",Yes\n'
    locked = fill_grade_sheet("a.csv", sheet.replace("Yes", "No").encode(), {"Bo": "G"})
    assert (locked.filled, locked.notes[0].code.partition(".")[2]) == ([], "locked_grades")
    assert b"Bo,VG," in fill_grade_sheet("a.csv", sheet.encode(), {"Bo": "vg"}).data
    with pytest.raises(UserError, match="Its scale is: G, VG"):
        fill_grade_sheet("a.csv", sheet.encode(), {"Bo": "A"})
    with pytest.raises(UserError, match="neither Moodle's"):
        fill_grade_sheet("a.csv", b"namn,betyg\nBo,\n", {"Bo": "A"})


def test_a_mixed_upload_loses_nothing():
    upload = read_class(
        [
            ("moodle.zip", packed(MOODLE)),
            ("trasig.zip", packed(MOODLE)[:-30]),
            ("klass/9A/bo.txt", b"Ja."),
            ("klass/9B/bo.txt", b"Nej."),
            ("klass/9B/foto.HEIC", b"x"),
            ("klass/.DS_Store", b"x"),
            ("svar.csv", b"ID;Namn;Text;Betyg\n1;Eva;Ja, visst.;C\n2;Eva;Nej, tack.;\n3;;Kanske det.;\n"),
            ("tom.xlsx", b""),
            ("blad.csv", WORKSHEET.format("G", "VG").encode()),
        ]
    )
    assert [
        (e.name, e.grade, e.problem and e.problem.reason.code.partition(".")[2]) for e in upload.essays
    ] == [
        ("Alva Åkerlind", "VG", None),
        ("Nils Testberg", "G", None),
        ("9A/bo", "", None),
        ("9B/bo", "", None),
        ("9B/foto", "", "picture"),
        ("Eva", "C", None),
        ("Eva (2)", "", None),
        ("#4", "", None),
        ("trasig.zip", "", "damaged"),
        ("tom.xlsx", "", "empty_table"),
    ]
    assert [table.platform for table in upload.tables] == ["", "moodle"]
    assert not any("--" in note.say(language) for note in upload.notes for language in ("sv", "en"))


def test_columns_can_be_chosen():
    upload = [("a.csv", b"Nr,Vem,Svar,Omd\n1,Bo,Ja.,A\n")]
    assert (read_class(upload).essays, read_class(upload).notes[0].code.partition(".")[2]) == (
        [],
        "unused_table",
    )
    (essay,) = read_class(upload, {"a.csv": ColumnChoice("Vem", "Svar", "Omd")}).essays
    assert (essay.name, essay.text, essay.grade) == ("Bo", "Ja.", "A")


def test_an_essay_over_several_cells_is_put_together():
    text = "Ett ord till. " * 5000
    parts = {"Namn": ["Bo", "Eva"], "Text": [text[:32000], "Ja då."], "Text (2)": [text[32000:64000], ""]}
    book = samples.xlsx(pd.DataFrame({**parts, "Text (3)": [text[64000:], ""]}))
    assert read_uploads([("a.xlsx", book)], ReadOptions()).texts == [text, "Ja då."]


def test_a_grade_list_may_leave_out_every_documents_ending():
    assert set(joining.DOCUMENT_ENDINGS) == set(documents.ENDINGS)


def test_the_command_writes_the_teachers_grades_and_no_suggestion(betyg, tmp_path):
    sheet, table, filled = (tmp_path / name for name in ("sheet.csv", "suggestions.csv", "filled.csv"))
    sheet.write_bytes(WORKSHEET.format("", "").encode())
    rows = "id,grade,value,confidence,given\nAlva Åkerlind,VG,2,1,VG\nNils Testberg,G,1,0.6,\n"
    table.write_bytes(rows.encode())
    assert "Wrote 1 grade " in betyg("fill-sheet", sheet, table, "-o", filled).stdout
    assert filled.read_bytes() == WORKSHEET.format("", "VG").encode()
    assert (
        "suggestions" in betyg("fill-sheet", sheet, table, "-o", filled, "--target=grade", exit_code=2).stderr
    )
    table.write_bytes(rows.replace("given", "flags").encode())
    assert "column named given" in betyg("fill-sheet", sheet, table, "-o", filled, exit_code=2).stderr
