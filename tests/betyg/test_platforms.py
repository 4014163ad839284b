"""Downloads, forms and grade lists from school platforms, and a class as it is dropped on the page."""

import io

import pandas as pd
import pytest

from betyg.data import essay_finder
from betyg.data.teachers_grades import teachers_grades
from betyg.files.documents import reading as documents
from betyg.files.essays import read_essays
from betyg.files.platforms.handing_back import feedback_names
from betyg.files.uploads import ColumnChoice, grades_for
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
    return read_essays([("a.zip", packed(files))], ReadOptions(**reading))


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
    assert (list(found.table.cells["grade"]), found.warnings) == (["18", ""], [])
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
    assert read_essays([("a.csv", table.encode())], ReadOptions()).ids == ["s1", "s2"]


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
    assert texts(read_essays(upload, ReadOptions())) == right
    assert texts(read_essays(upload, choices={})) == right


def test_google_forms(tmp_path):
    (tmp_path / "svar.csv").write_text(
        "Tidsstämpel,Vad heter du?,Skriv din text här\n"
        f"2025/03/04 9:00:00 fm CET,Nils Testberg,Nej.\n2025/03/04 9:30:00 fm CET,nils testberg,{NILS}\n"
        f"2025/03/04 10:00:00 fm CET,Alva,{ALVA}\n2025/03/04 10:30:00 fm CET,Alva,Ja.\n",
        encoding="utf-8",
    )
    found = read_essays(tmp_path / "svar.csv", ReadOptions())
    assert texts(found) == {"nils testberg": NILS, "Alva (#4)": ALVA, "Alva (#5)": "Ja."}


def test_a_mixed_upload_loses_nothing():
    upload = read_essays(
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
        ],
        choices={},
    )
    assert [
        (draft.id, draft.name, grade, bool(draft.problem))
        for draft, grade in zip(upload.drafts, upload.grades, strict=True)
    ] == [
        ("Alva Åkerlind", "Alva Åkerlind", "VG", False),
        ("Nils Testberg", "Nils Testberg", "G", False),
        ("9A/bo", "9A/bo", "", False),
        ("9B/bo", "9B/bo", "", False),
        ("9B/foto", "9B/foto", "", True),
        ("1", "Eva (1)", "C", False),
        ("2", "Eva (2)", "", False),
        ("3", "3", "", False),
        ("trasig.zip", "trasig.zip", "", True),
        ("tom.xlsx", "tom.xlsx", "", True),
    ]
    assert [table.platform for table in upload.tables] == ["", "moodle"]
    assert "Samira Provsson" in [pupil.name for pupil in upload.roster.pupils]
    assert not any("--" in note.say(language) for note in upload.warnings for language in ("sv", "en"))


def test_a_table_gives_the_page_and_the_commands_the_same_drafts():
    upload = [("a.csv", b"ID;Namn;Text\n7;Bo Ek;Ja, visst.\n8;Eva Alm;Nej, tack.\n")]
    for found in read_essays(upload), read_essays(upload, choices={}):
        assert [(draft.id, draft.name) for draft in found.drafts] == [("7", "Bo Ek"), ("8", "Eva Alm")]


def test_columns_can_be_chosen():
    upload = [("a.csv", b"Nr,Vem,Svar,Omd\n1,Bo,Ja.,A\n")]
    found = read_essays(upload, choices={})
    assert (found.drafts, found.warnings[0].code) == ([], "reading.unused_table")
    found = read_essays(upload, choices={"a.csv": ColumnChoice("Vem", "Svar", "Omd")})
    assert (found.drafts[0].name, found.texts, found.grades) == ("Bo", ["Ja."], ["A"])


def test_a_grade_list_may_come_later_and_never_brings_a_suggestion():
    def grades(table):
        (uploaded,) = read_essays([("a.csv", table.encode())], choices={}).tables
        return grades_for(download(MOODLE).drafts, uploaded, [])

    assert grades("Efternamn;Förnamn;Betyg\nTestberg;Nils;C\n") == ["", "C"]
    assert grades("id,grade,low,given\nAlva Åkerlind,B,C,\nNils Testberg,E,E,E\n") == ["", "E"]
    assert grades("id,grade,low\nAlva Åkerlind,B,C\n") == ["", ""]


def test_two_lists_that_disagree_give_no_grade():
    lists = {"a.csv": "namn,betyg\nBo Ek,C\nCia Alm,e\n", "b.csv": "namn,betyg\nBo Ek,A\nCia Alm,E\n"}
    files = lists | {"a.earlier-1.csv": "namn,betyg\nCia Alm,F\n", "Bo Ek.txt": ALVA, "Cia Alm.txt": NILS}
    found = read_essays([(name, text.encode()) for name, text in files.items()], choices={})
    assert (found.grades, [note.code for note in found.warnings]) == (["", "E"], ["pupils.two_grades"])


@pytest.mark.parametrize("header", ["Förnamn;Efternamn", "Namn;Efternamn", "First name;Surname"])
def test_first_names_and_surnames_may_have_a_column_each(header, tmp_path):
    essays = read_essays([("a.csv", f"{header};Text\nBo;Ek;Ja visst.\nBo;Alm;Nej tack.\n".encode())])
    assert (essays.ids, essays.warnings) == (["Bo Ek", "Bo Alm"], [])
    found = download(MOODLE, tmp_path, f"{header};Betyg\nNils;Testberg;C\nAlva;Åkerlind;A\n")
    assert (list(found.table.cells["Betyg"]), found.warnings) == (["A", "C"], [])


def test_the_column_that_she_names_is_what_an_essay_is_called():
    upload = [("a.csv", b"kod,namn,text\nx1,Bo Ek,Ja visst.\n")]
    (draft,) = read_essays(upload, ReadOptions(id_column="kod")).drafts
    assert (draft.name, draft.pupils[0].other_names) == ("x1", ("Bo Ek",))


def test_a_late_file_beside_a_download_keeps_its_row():
    found = download(MOODLE | {"Alva Åkerlind.txt": NILS})
    assert found.ids == ["Alva Åkerlind", "Nils Testberg", "Alva Åkerlind.txt"]


def test_an_older_moodle_puts_the_group_before_the_name(tmp_path):
    found = download(
        {f"Grupp A-{name}": text for name, text in MOODLE.items()}, tmp_path, WORKSHEET.format("G", "VG")
    )
    assert list(found.table.cells["Grade"]) == ["VG", "G"]


def test_an_essay_over_several_cells_is_put_together():
    text = "Ett ord till. " * 5000
    parts = {"Namn": ["Bo", "Eva"], "Text": [text[:32000], "Ja då."], "Text (2)": [text[32000:64000], ""]}
    book = samples.xlsx(pd.DataFrame({**parts, "Text (3)": [text[64000:], ""]}))
    assert read_essays([("a.xlsx", book)], ReadOptions()).texts == [text, "Ja då."]


def test_a_grade_list_may_leave_out_every_documents_ending():
    assert set(essay_finder.DOCUMENT_ENDINGS) == {*documents.ENDINGS, *documents.PICTURES}


LONG = "Jag tycker att biblioteket ska vara kvar, eftersom många läser sina läxor där efter skolan."
LIST = "namn;betyg\nAlva Åkerlind;A\nNils Testberg;C\n"


@pytest.mark.parametrize(
    "path",
    [
        "{0} {1} - Debattartikel.txt", "Debatt/{0} {1} - Mobilen i skolan.txt", "{0} {1} rättad.txt",
        "{0} {1} (1).txt", "Uppsats_{0}_{1}_9A.txt", "{0}{1}.txt", "{1}, {0}.txt", "Kopia av {0} {1} v2.txt",
        "{0} {1}/uppsats.txt", "{0} {1}/Min sommar.txt", "{0}/{0} {1}.txt", "{0}-{1}-novell.txt",
        "Submitted files/{0} {1} (Elev)/Debatt/Version 1/a.txt", "2027-01-15 {0} {1} NA22b.txt",
    ],
)  # fmt: skip
def test_a_pupil_is_known_however_her_file_is_named(path, tmp_path):
    files = {path.format("Alva", "Åkerlind"): ALVA, path.format("Nils", "Testberg"): NILS}
    found = download(files, tmp_path, LIST)
    grades = {
        draft.name: grade for draft, grade in zip(found.drafts, found.table.cells["betyg"], strict=True)
    }
    assert (grades, found.warnings) == ({"Alva Åkerlind": "A", "Nils Testberg": "C"}, [])


def test_the_assignments_name_is_no_part_of_the_pupils():
    found = download({f"Mobilförbud {name}.txt": ALVA for name in ("Alva Ek", "Bo Alm", "Cia Ros")})
    assert [draft.name for draft in found.drafts] == ["Alva Ek", "Bo Alm", "Cia Ros"]


def test_classroom_gives_a_row_a_pupil_but_keeps_classes_apart():
    files = {"9A/Bo Ek - Debatt.txt": ALVA, "9A/Bo Ek - Debatt(1).txt": LONG, "9A/Cia Alm - Debatt.txt": NILS}
    assert texts(download(files)) == {"Bo Ek": LONG, "Cia Alm": NILS}
    assert download(files | {"9B/Bo Ek - Debatt.txt": NILS}).ids == ["9A/Bo Ek", "9B/Bo Ek", "Cia Alm"]


@pytest.mark.parametrize(
    "later", ["Bo Ek rättad", "Bo Ek (1)", "Bo Ek - ny version", "Bo Ek_final", "Bo Ek (rättad)"]
)
def test_a_corrected_file_is_the_same_pupils(later):
    found = download({"Bo Ek.txt": LONG + " Slut", f"{later}.txt": LONG})
    assert (texts(found), found.doubts[0][0].flag) == ({"Bo Ek": LONG}, "several_files")


@pytest.mark.parametrize(
    "files",
    [
        {"Bo.txt": LONG, "Bo (1).txt": LONG},
        {"Bo Ek.txt": ALVA, "Bo Ek (1).txt": NILS},
        {"uppsats.txt": LONG, "uppsats (1).txt": LONG},
        {"Bo Ek 1.txt": LONG, "Bo Ek 2.txt": LONG},
    ],
)
def test_files_that_may_be_two_pupils_stay_two(files):
    assert len({draft.name for draft in download(files).drafts}) == 2


def test_a_gradebook_gives_canvass_pupils_their_names(tmp_path):
    split = "LastName,FirstName,ID,Section,Uppsats (77)\nÅkerlind,Alva,41,9A,12\nTestberg,Nils,42,9A,N/A\n"
    found = download(CANVAS, tmp_path, split)
    assert [(draft.id, draft.name) for draft in found.drafts] == [
        ("akerlindalva", "Alva Åkerlind"),
        ("testbergnils", "Nils Testberg"),
    ]
    assert list(found.table.cells["grade"]) == ["12", ""]
    with pytest.raises(UserError, match="exports letters as points"):
        download(CANVAS, tmp_path, split, scale="F,E,D,C,B,A")


@pytest.mark.parametrize(
    "content",
    [
        "Alva Åkerlind\nNils Testberg\nBo Ek\n",
        "Klass 9A\n1. Åkerlind, Alva\n2. Testberg, Nils\n3. Ek, Bo\n",
        "Förnamn;Efternamn\nAlva;Åkerlind\nNils;Testberg\nBo;Ek\n",
        "Alva\tÅkerlind\ta@example.org\nNils\tTestberg\nBo\tEk\n",
        'Elev,Klass\n"Åkerlind, Alva",9A\n"Testberg, Nils",9A\n"Ek, Bo",9A\n',
    ],
)
def test_a_class_list_names_the_essays(content, tmp_path):
    (tmp_path / "9A.txt").write_text(content, encoding="utf-8")
    found = download(CANVAS, class_list=tmp_path / "9A.txt")
    assert found.ids == ["Alva Åkerlind", "Nils Testberg"]
    assert [pupil.name for pupil in found.roster.pupils] == [*found.ids, "Bo Ek"]


def test_a_name_that_differs_by_an_accent_is_never_joined_silently(tmp_path):
    grades = "namn;betyg\nÅsa Öberg;A\nFilip Nås;C\nBo Ek;E\n"
    found = download({"Asa_Oberg.txt": ALVA, "Filip Näs.txt": NILS, "Bo Ek.txt": NILS}, tmp_path, grades)
    assert list(found.table.cells["betyg"]) == ["A", "E", ""]
    said = " ".join(found.warnings)
    assert "Filip Näs (Filip Nås?)" in said and "Asa_Oberg as Åsa Öberg" in said


GROUPS = {"Grupp A_7102_assignsubmission_file/a.txt": ALVA, "Default group_assignsubmission_file/b.txt": NILS}


def test_a_group_is_joined_by_its_name_and_not_by_its_number(tmp_path):
    sheet = (
        "Identifier,Full name,Group,Grade\nParticipant 7101,Bo Ek,Grupp A,{}\n"
        "Participant 7102,Cia Alm,Default group,4\nParticipant 7103,Dag Ros,Grupp A,20\n"
    )
    found = download(GROUPS, tmp_path, sheet.format(20))
    assert (found.ids, list(found.table.cells["Grade"])) == (["Default group", "Grupp A"], ["4", "20"])
    assert [pupil.name for pupil in found.drafts[1].pupils] == ["Bo Ek", "Dag Ros"]
    assert list(download(GROUPS, tmp_path, sheet.format(19)).table.cells["Grade"]) == ["4", ""]
    own = download(GROUPS, tmp_path, "namn;grupp;betyg\nBo Ek;Grupp A;C\nDag Ros;Grupp A;C\n")
    assert list(own.table.cells["betyg"]) == ["", "C"]


def test_a_pages_package_keeps_its_pupils_row():
    package = {f"9A/Fia Holm.pages/{part}": "x" for part in ("Index.zip", "preview.jpg", "Metadata/a.plist")}
    files = package | {"9A/Bo Ek.txt": ALVA}
    loose = [(name, text.encode()) for name, text in files.items()]
    for found in download(files), read_essays(loose, choices={}):
        assert (found.ids, list(found.problems)) == (["Bo Ek", "Fia Holm"], [1])


def test_feedback_files_are_named_as_each_platform_reads_them():
    moodle = feedback_names(download(MOODLE | GROUPS).drafts, "moodle")
    assert [name.split("_", 4) for (name,) in filter(None, moodle)][:2] == [
        ["Alva Åkerlind", "7101", "assignsubmission", "file", "feedback.docx"],
        ["Grupp A", "7102", "assignsubmission", "file", "feedback.docx"],
    ]
    canvas = download(CANVAS | {"1_43_9003_a.txt": ALVA, "ekbo_44_text.html": "<p>Ja.</p>"}).drafts
    numbers = [
        [p for name in own for p in name.split("_") if p.isdigit()]
        for own in feedback_names(canvas, "canvas")
    ]
    assert numbers == [["43", "9003"], ["41", "9001"], [], ["42", "9002"]]
    with pytest.raises(UserError, match="from Moodle"):
        feedback_names(canvas, "moodle")


def photo(width):
    from PIL import Image

    file = io.BytesIO()
    Image.new("RGB", (width, 40), "white").save(file, "PNG")
    return file.getvalue()


def widths(draft):
    from PIL import Image

    return [Image.open(io.BytesIO(picture)).width for picture in draft.pictures]


@pytest.mark.parametrize(
    "path", ["Bo Ek {}.png", "Bo Ek sida {}.PNG", "Bo Ek/IMG_{}.png", "Bo Ek_71_assignsubmission_file/{}.png"]
)
def test_a_pupils_photos_are_one_draft_in_the_order_of_their_pages(path, tmp_path):
    files = {path.format(page): photo(page) for page in (10, 2, 1)} | {"Cia Alm.txt": ALVA}
    found = download(files, tmp_path, "namn,betyg\nBo Ek,C\nCia Alm,A\n")
    assert (found.ids, list(found.table.cells["betyg"])) == (["Bo Ek", "Cia Alm"], ["C", "A"])
    assert (widths(found.drafts[0]), found.problems[0].flag, found.doubts) == ([1, 2, 10], "unreadable", {})


def test_photos_that_name_nobody_stay_apart_and_one_beside_a_text_is_reported():
    found = download({"IMG_1.png": photo(1), "IMG_2.png": photo(2), "Bo Ek.txt": ALVA, "Bo Ek.png": photo(3)})
    assert [(draft.id, widths(draft)) for draft in found.drafts] == [
        ("Bo Ek", [3]),
        ("IMG_1", [1]),
        ("IMG_2", [2]),
    ]
    assert (found.texts[0], found.doubts[0][0].flag) == (ALVA, "several_files")


def test_a_documents_styles_reach_its_draft():
    (draft,) = download({"a.html": "<h1>Rubrik</h1><p>Ja visst.</p>"}).drafts
    assert [(draft.text[start:end], style) for start, end, style in draft.styles] == [("Rubrik", "heading")]


def test_a_name_that_an_ascii_locale_has_escaped():
    escaped = "Åsa Öberg.txt".encode().decode("ascii", "surrogateescape")
    assert read_essays([(escaped, b"Ja."), ("\udcff\ud800.txt", b"Ja.")]).ids == ["Åsa Öberg", "\ufffd\ufffd"]


def joined(files, grades, tmp_path):
    found = download({f"{name}.txt": f"Text {at}." for at, name in enumerate(files)}, tmp_path, grades)
    by_id = dict(zip(found.ids, teachers_grades(found.table), strict=True))
    return [by_id[name] for name in files]


@pytest.mark.parametrize(
    ("file", "grade"),
    [
        ("Mobilen i skolan Bo Ek", "E"),
        ("Bo Ek om mobilen", "E"),
        ("Bo_Ek_skoluniform_v2", "E"),
        ("Mobilen (Bo Ek)", "E"),
        ("Harry Potter - Bo Ek", "E"),
        ("BoEk9A", "E"),
        ("Bo Ek och Dag Ros", "E"),
        ("Intervju med Bo Ek", ""),
        ("Bo Ek läser Dag Ros", ""),
        ("Bo Ek Lind om mobilen", ""),
    ],
)
def test_a_whole_name_is_found_among_other_words(file, grade, tmp_path):
    grades = "namn;betyg\nBo Ek;E\nCia Alm;A\nDag Ros;E\n"
    assert joined([file, "Cia Alm"], grades, tmp_path) == [grade, "A"]


@pytest.mark.parametrize(
    "grades",
    [
        "Bo Ek;E\nCia Alm;A\n",
        "Efternamn, förnamn;Betyg\nEk, Bo;E\nAlm, Cia;A\n",
        "Förnamn;Tilltalsnamn;Efternamn;Betyg\nKarl Bo;Bo;Ek;E\nCia My;Cia;Alm;A\n",
    ],
)
def test_a_grade_list_as_a_teacher_or_a_register_writes_it(grades, tmp_path):
    assert joined(["Bo Ek", "Cia Alm"], grades, tmp_path) == ["E", "A"]


def test_namesakes_are_told_apart_by_their_classes(tmp_path):
    grades = "Namn;Klass;Betyg\nBo Ek;9B;A\nBo Ek;9A;E\n"
    assert joined(["9A/Bo Ek", "9B/Bo Ek"], grades, tmp_path) == ["E", "A"]


def test_a_class_list_on_one_line_tells_that_a_copy_is_the_same_pupils(tmp_path):
    (listed := tmp_path / "9A.txt").write_text("Bo Ek <bo@example.org>; Cia Alm <c@example.org>; Dag Ros")
    files = {"Bo Ek.txt": ALVA, "Bo Ek (1).txt": NILS, "Cia Alm v2.txt": ALVA, "Cia Alm v1.txt": NILS}
    assert texts(download(files, class_list=listed)) == {"Bo Ek": NILS, "Cia Alm": ALVA}


@pytest.mark.parametrize(
    ("sheet", "scale"),
    [
        (GRADEBOOK.format("18.00", "EX"), "0-20:1"),
        (GRADEBOOK.format("18.50", "21"), "0-21:0.5"),
        (GRADEBOOK.format("", ""), ""),
        ('Identifier,Full name,Grade,Scale\nParticipant 1,Nils Testberg,G,"VG\nG\nU"\n', "U;G;VG"),
    ],
)
def test_a_platforms_sheet_tells_its_scale(sheet, scale, tmp_path):
    assert download(CANVAS, tmp_path, sheet).table.scale == scale
