"""A file that has changed since betyg wrote it is never lost, and what betyg wrote is no essay."""

import io

import docx
import openpyxl
import pandas as pd
import pytest
from openpyxl.comments import Comment

from betyg.data.teachers_grades import teachers_grades
from betyg.files.essays import read_essays
from betyg.files.output import refuse_overwrite, table_bytes
from betyg.files.tables.reading import read_table
from betyg.files.written import refuse_changed, write_output, write_outputs
from betyg.notices import BetygWarning
from betyg.wording.errors import UserError

FIRST = pd.DataFrame({"id": ["a", "b"], "value": [1.5, 2.0], "given": ["", ""], "flags": ["", "copy"]})
SECOND = FIRST.assign(value=[3.3, 1.0], given=["C+", ""], flags="")


def write(path, frame):
    write_output(path, table_bytes(frame, path), "suggestions")


def copies(folder):
    return sorted(folder.glob("*.earlier-*"))


def document(text):
    made, file = docx.Document(), io.BytesIO()
    made.add_paragraph(text)
    made.save(file)
    return file.getvalue()


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".jsonl"])
def test_an_untouched_file_is_replaced(ending, tmp_path):
    for frame in FIRST, SECOND, SECOND.assign(given=["B", "E"]):
        write(tmp_path / f"s{ending}", frame)
    assert not copies(tmp_path)


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_run_without_her_grades_loses_none(ending, tmp_path):
    write(tmp_path / f"s{ending}", SECOND)
    with pytest.warns(BetygWarning, match="kept as"):
        write(tmp_path / f"s{ending}", FIRST)
    assert teachers_grades(read_table(*copies(tmp_path))) == ["C+", ""]


def test_grades_that_the_new_table_has_need_no_copy(tmp_path):
    write(tmp_path / "s.csv", FIRST)
    FIRST.assign(given=["c +", ""])[::-1].to_csv(tmp_path / "s.csv", sep=";", decimal=",", index=False)
    write(tmp_path / "s.csv", SECOND)
    assert not copies(tmp_path)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("b,2.0,", "b,2.0,E"),
        lambda text: text.replace("copy", "prata med henne"),
        lambda text: text.replace("flags", "flags,not").replace("copy", "copy,bra"),
        lambda text: "Rättat i tisdags\n" + text,
        lambda text: text + "# kom ihåg\n",
        lambda text: "",
    ],
)
def test_a_plain_table_with_work_of_hers_is_kept(edit, tmp_path):
    path = tmp_path / "s.csv"
    write(path, FIRST)
    path.write_text(edited := edit(path.read_text()) or "något annat", encoding="utf-8")
    with pytest.warns(BetygWarning, match="kept as"):
        write(path, SECOND)
    assert [copy.read_text(encoding="utf-8") for copy in copies(tmp_path)] == [edited]


def test_an_edited_workbook_is_kept_each_time(tmp_path):
    path = tmp_path / "s.xlsx"
    write(path, FIRST)
    for note in "ett", "två":
        book = openpyxl.load_workbook(path)
        book.active["A2"].comment = Comment(note, "")
        book.save(path)
        with pytest.warns(BetygWarning, match="kept as"):
            write(path, SECOND)
    assert [openpyxl.load_workbook(copy).active["A2"].comment.text for copy in copies(tmp_path)] == [
        "ett",
        "två",
    ]


def test_her_grades_are_read_from_the_suggestions_and_not_from_a_sheet_that_she_has_added(tmp_path):
    with pd.ExcelWriter(tmp_path / "s.xlsx") as book:
        pd.DataFrame({"id": [1], "namn": ["a"], "betyg": ["F"]}).to_excel(
            book, sheet_name="Hösten", index=False
        )
        pd.DataFrame({"Elev": ["a"], "Ditt betyg": ["C"]}).to_excel(book, sheet_name="betyg", index=False)
    assert teachers_grades(read_table(tmp_path / "s.xlsx")) == ["C"]


def test_stale_sheets_go_and_edited_ones_stay(tmp_path):
    write_outputs(tmp_path, [(f"{name}.docx", document(name)) for name in "abc"], "feedback")
    write(tmp_path / "s.xlsx", FIRST)
    docx.Document(tmp_path / "c.docx").save(tmp_path / "c.docx")
    refuse_changed([tmp_path / "a.docx", tmp_path / "new.docx"])
    with pytest.raises(UserError, match=r"c\.docx is there already"):
        refuse_changed(tmp_path.iterdir())
    with pytest.warns(BetygWarning) as warned:
        write_outputs(tmp_path, [("a.docx", document("ny"))], "feedback")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.docx", "c.docx", "s.xlsx"]
    assert ["b.docx" in str(warned[0].message), "c.docx" in str(warned[1].message)] == [True, True]


def test_an_output_among_the_essays_is_no_essay(tmp_path):
    (tmp_path / "Bo Ek.txt").write_text("Ja.")
    write_outputs(
        tmp_path / "svar", [("Bo Ek.docx", document("Bra.")), ("class.html", b"<p>Bra.")], "feedback"
    )
    (tmp_path / "svar" / "Bo Ek.docx").write_bytes(document("Mycket bra."))
    write_output(tmp_path / "Cia Alm.docx", document("Bra."), "feedback")
    (tmp_path / "run").mkdir()
    (tmp_path / "edited").mkdir()
    for name in (
        "run/report.html",
        "run/result.json",
        "edited/class.html",
        "edited/common-errors.xlsx",
        "edited/Bo.txt",
    ):
        (tmp_path / name).write_text("{}")
    found = read_essays(tmp_path)
    assert (found.ids, [note.code for note in found.warnings]) == (["Bo Ek"], ["reading.own_files"])
    with pytest.raises(UserError, match="among the essays"):
        refuse_overwrite(tmp_path / "errors.html", tmp_path)
