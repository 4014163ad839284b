import io
import json
import os
import subprocess
import sys
import zipfile

import docx
import lxml.html
import pandas as pd
import pytest
from docx.oxml.ns import qn
from hypothesis import given
from hypothesis import strategies as st

from betyg import BetygWarning
from betyg.api.feedback import feedback
from betyg.files.sheets import sheet_docx, sheet_names, sheets_zip
from betyg.marking.common_errors import common_errors
from betyg.marking.marks import own_mark, without_accepted
from betyg.marking.sheet import make_sheet
from betyg.marking.topics import example
from betyg.report.sheets import sheets_page
from featurizer.checker import Finding

TEXT = "Vi bor i en hus. Jag vill brätta om det.\n\nHan tog hans jacka."


def mark(text, word, correction, topic, certainty="certain", rule="own", kind="other"):
    start = text.index(word)
    return Finding(start, start + len(word), rule, kind, f"Regel: {topic}.", (correction,), certainty, topic)


MARKS = [
    mark(TEXT, "en", "ett", "Böjning"),
    mark(TEXT, "brätta", "berätta", "Stavning", rule="spelling", kind="spelling"),
    mark(TEXT, "hans", "sin", "Sin och hans", "doubt"),
]


def comments(data):
    """Each comment's text, by the text that it is anchored to."""
    document = docx.Document(io.BytesIO(data))
    anchored, open_ids = {}, set()
    for node in document.element.iter(qn("w:commentRangeStart"), qn("w:commentRangeEnd"), qn("w:t")):
        if node.tag != qn("w:t"):
            open_ids ^= {int(node.get(qn("w:id")))}
        for id in open_ids if node.tag == qn("w:t") else ():
            anchored[id] = anchored.get(id, "") + node.text
    return {text: document.comments.get(id).text for id, text in anchored.items()}


def all_text(path):
    with zipfile.ZipFile(path) as packed:
        return "".join(packed.read(name).decode() for name in packed.namelist() if name.endswith(".xml"))


def test_each_mark_is_a_comment_on_its_words():
    assert comments(sheet_docx(make_sheet("Alva", TEXT, MARKS))) == {
        "en": "Böjning. Skriv ”ett”. Regel: Böjning.",
        "brätta": "Stavning. Kanske ”berätta”? Regel: Stavning.",
        "hans": "Kolla: Sin och hans. Kanske ”sin”? Regel: Sin och hans.",
    }


def test_a_sheet_that_only_points_holds_no_correction():
    sheet = make_sheet("Alva", TEXT, MARKS, corrections=False)
    assert len(comments(sheet_docx(sheet))) == 3
    assert "berätta" not in all_text(io.BytesIO(sheet_docx(sheet))) + sheets_page([sheet])


def test_the_sheet_follows_what_the_teacher_adds_and_accepts():
    marks = [*without_accepted(TEXT, MARKS, ["BRÄTTA", "en"]), own_mark(TEXT.index("det"), len(TEXT), "Vem?")]
    found = comments(sheet_docx(make_sheet("Alva", TEXT, marks)))
    assert list(found) == ["en", "det.Han tog hans jacka.", "hans"]
    assert found["det.Han tog hans jacka."] == "Läraren. Vem?"


def test_practice_is_the_commonest_topics_and_never_a_single_doubt():
    marks = [*MARKS, mark(TEXT, "jacka", "jacka", "Stavning")]
    first, second = make_sheet("Alva", TEXT, marks).practice
    assert (first.heading, second.heading) == ("Stavning (2 ställen)", "Böjning (ett ställe)")
    assert first.examples[0] == ("Jag vill ", "brätta", " om det.", "berätta (?)", False)


def test_a_doubt_is_a_doubt_as_an_example_too():
    text = "Han tog hans jacka."
    shown = example(text, mark(text, "hans", "sin", "Sin eller hans")._replace(certainty="doubt"))
    assert (shown.correction, shown.is_doubt) == ("sin (?)", True)


def test_an_example_is_cut_between_words():
    text = "ordet " * 30 + "fel" + " ordet" * 30
    before, marked, after, *_ = example(text, mark(text, "fel", "rätt", "Ord"))
    assert (set(before.split()), marked, set(after.split())) == ({"…", "ordet"}, "fel", {"…", "ordet"})


def test_praise_needs_a_measurement_behind_it(demo_essays):
    text = pd.read_csv(demo_essays).query("grade == 'MVG'")["text"].iloc[0]
    misspelt = mark(text, text.split()[3], "x", "Stavning", "doubt", kind="spelling")

    def praises_spelling(text, marks):
        return any("Stavningen" in one for one in make_sheet("Alva", text, marks, doubts=False).strengths)

    assert praises_spelling(text, [])
    assert not praises_spelling(text, [misspelt])
    assert not praises_spelling(text[:200], [])
    assert not praises_spelling("Hon läser en bok. " * 100, [])


def test_an_essay_in_another_language_gets_neither_marks_nor_praise_for_its_spelling():
    english = (
        "Last summer my family rented a small cottage near the coast. Every morning we walked down to the "
        "harbour and bought fresh bread from an old baker. My brother wanted to learn how to sail, but the "
        "wind was far too strong during our first week. Instead we explored the forest behind the village, "
        "where we found a ruined tower. Nobody could tell us who had built it or why. On the final evening "
        "our neighbours invited everyone for dinner, and I promised myself that one day I would return."
    )
    with pytest.warns(BetygWarning, match="Bo"):
        sheet = feedback({"Alva": "Vi bor i ett litet hus vid havet.", "Bo": english}).sheets[1]
    assert not any(paragraph.notes for paragraph in sheet.paragraphs)
    assert not any("Stavningen" in remark for remark in sheet.strengths)


SPANS = st.lists(st.tuples(st.integers(-2, 45), st.integers(0, 45)), max_size=5)


@given(st.text(st.sampled_from("ab <&\n\r\t\x00\x0b\ud800😀"), max_size=40), SPANS)
def test_any_text_and_marks_leave_the_text_whole_and_each_note_once(text, spans):
    sheet = make_sheet(text, text, [own_mark(*span, text) for span in spans], comment=text)
    stretches = [stretch for paragraph in sheet.paragraphs for stretch in paragraph.stretches]
    visible = [char for char in text if char in "ab<&😀"]
    assert list("".join("".join(stretch.text for stretch in stretches).split())) == visible
    numbers = sorted(note.number for stretch in stretches for note in stretch.ending)
    real = [
        1 for start, end in spans if 0 <= start < end <= len(text) and set(text[start:end]) & set(visible)
    ]
    assert numbers == list(range(1, len(real) + 1))


def test_users_text_stays_text():
    odd = "<script>alert(1)</script>\x00\ud800"
    sheet = make_sheet(odd, odd, [own_mark(0, 8, odd, odd, odd)], comment=odd, grade=odd, title=odd)
    assert lxml.html.fromstring(sheets_page([sheet])).xpath("//script") == []
    assert list(comments(sheet_docx(sheet))) == ["<script>"]


def test_file_names_are_safe_and_apart():
    names = sheet_names(["../Alva", "9A/Bo", "bo", "Bo", "CON", "", "å" * 300])
    assert names[:6] == ["_Alva.docx", "9A_Bo.docx", "bo.docx", "Bo (2).docx", "_CON.docx", "_.docx"]
    assert len(names[6].encode()) < 255
    packed = sheets_zip([make_sheet("Bo", TEXT, []), make_sheet("Bo", TEXT, [])])
    assert zipfile.ZipFile(io.BytesIO(packed)).namelist() == ["Bo.docx", "Bo (2).docx"]


def test_common_errors_are_ranked_by_pupils_before_marks():
    many = [mark(TEXT, word, "x", "Ordföljd") for word in ("Vi", "bor", "hus")]
    first, second, *_ = common_errors([(TEXT, [*many, MARKS[1]]), (TEXT, MARKS)])
    assert (first.topic, first.pupils, first.count, len(first.examples)) == ("Stavning", 2, 2, 2)
    assert (second.topic, second.pupils, second.count) == ("Ordföljd", 1, 3)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "9A").mkdir()
    for name, text in {"Alva": TEXT, "Bosse": "Han flyger till norge.", "Tom": ""}.items():
        (tmp_path / "9A" / f"{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "9A"


def test_a_class_gets_its_sheets(betyg, folder, tmp_path):
    grades, out = tmp_path / "betyg.csv", tmp_path / "out"
    grades.write_text("namn;betyg;kommentar\nAlva;MVG;Fin inledning!\nBosse;G;\nTom;;", encoding="utf-8")
    command = ("feedback", folder, "-o", out, "--grades", grades, "--jobs", 1, "--json")
    result = betyg(*command)
    assert json.loads(result.stdout)["sheets"] == 3
    assert "någon text att visa: Tom" in result.stderr
    assert {path.name for path in out.iterdir()} == {
        "Alva.docx",
        "Bosse.docx",
        "Tom.docx",
        "class.html",
        "common-errors.xlsx",
    }
    assert "berätta" in comments((out / "Alva.docx").read_bytes())["brätta"]
    assert not any(word in all_text(out / "Alva.docx") for word in ("Bosse", "MVG", "Fin inledning"))
    betyg(*command, "--show-grades", "--comments", "kommentar", "--accept", "brätta")
    assert all(word in all_text(out / "Alva.docx") for word in ("Betyg: MVG", "Fin inledning!"))
    assert "brätta" not in comments((out / "Alva.docx").read_bytes())
    assert len(lxml.html.parse(out / "class.html").xpath("//article")) == 3


def test_a_suggested_grade_never_reaches_a_sheet():
    table = pd.DataFrame(
        {"id": ["a", "b"], "text": TEXT, "grade": ["C", "A"], "value": [3, 5], "confidence": 0.5}
    )
    with pytest.raises(ValueError, match="suggestions"):
        feedback(table, show_grades=True)
    made = feedback(table.assign(given=["C", None]), show_grades=True)
    assert [sheet.grade for sheet in made.sheets] == ["C", ""]


def test_no_essay_or_edited_sheet_is_replaced(betyg, folder, tmp_path):
    assert "blandas" in betyg("feedback", folder, "-o", folder, exit_code=2).stderr
    feedback({"Alva": TEXT}, tmp_path / "out")
    edited = docx.Document(tmp_path / "out" / "Alva.docx")
    edited.add_paragraph("Bra jobbat!")
    edited.save(tmp_path / "out" / "Alva.docx")
    assert "Alva.docx" in betyg("feedback", folder, "-o", tmp_path / "out", exit_code=2).stderr
    assert "Bra jobbat!" in all_text(tmp_path / "out" / "Alva.docx")


def test_an_english_essay_gets_an_english_sheet():
    (sheet,) = feedback(["She ate a apple."], lang="en").sheets
    assert "Write “an”." in comments(sheet_docx(sheet))["a"]


def test_levels_come_from_the_columns_that_are_named_as_the_criteria(betyg, folder, tmp_path):
    (tmp_path / "matris.csv").write_text(
        ";Betyg E;Betyg C\nStruktur;Början och slut.;Röd tråd.\nStil;a;b", "utf-8"
    )
    command = ("feedback", folder, "-o", tmp_path / "out", "--rubric", tmp_path / "matris.csv", "--jobs", 1)
    (grades := tmp_path / "betyg.csv").write_text("namn;struktur \nAlva;e\nBosse;\nTom;Betyg C", "utf-8")
    assert "kommer inte med på bladen: Stil" in betyg(*command, "--grades", grades).stderr
    sheets = {name: all_text(tmp_path / "out" / f"{name}.docx") for name in ("Alva", "Bosse", "Tom")}
    assert {name: "Röd tråd." in text for name, text in sheets.items()} == {
        "Alva": True,
        "Bosse": False,
        "Tom": True,
    }
    grades.write_text("namn;struktur\nAlva;B\nBosse;E\nTom;E", "utf-8")
    assert "Alva har ”B” på Struktur" in betyg(*command, "--grades", grades, exit_code=2).stderr


def test_a_focus_that_no_error_has_says_which_there_are(betyg, folder, tmp_path):
    result = betyg(
        "feedback", folder, "-o", tmp_path / "out", "--focus", "stavning", "--focus", "stafning", "--jobs", 1
    )
    assert "Inget fel i klassen gäller stafning. De här slagen finns: Böjning" in result.stderr
    assert list(comments((tmp_path / "out" / "Alva.docx").read_bytes())) == ["brätta"]


def test_moodle_gets_a_zip_that_it_can_hand_back(tmp_path):
    with zipfile.ZipFile(download := tmp_path / "download.zip", "w") as packed:
        packed.writestr("Alva Berg_71_assignsubmission_file/text.txt", TEXT)
        packed.writestr("Bo Ek_72_assignsubmission_file/text.pages", b"PK")
    with pytest.warns(UserWarning):
        feedback(download, tmp_path / "out", platform="moodle")
    assert zipfile.ZipFile(tmp_path / "out" / "moodle.zip").namelist() == [
        "Alva Berg_71_assignsubmission_file_Respons.docx", "Bo Ek_72_assignsubmission_file_Respons.docx",
    ]  # fmt: skip


def test_a_second_run_leaves_no_stale_sheet_and_reads_no_sheet_as_an_essay(betyg, folder):
    command = ("feedback", folder, "-o", folder / "respons", "--jobs", 1, "--json")
    betyg(*command)
    (folder / "Bosse.txt").unlink()
    assert json.loads(betyg(*command).stdout)["sheets"] == 2
    assert sorted(path.name for path in folder.glob("respons/*.docx")) == ["Alva.docx", "Tom.docx"]


def test_it_answers_in_swedish_under_an_ascii_locale(tmp_path):
    (tmp_path / "9A.csv").write_text("namn,text\nÅsa Öberg,Han flyger till norge.", "utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "betyg", "feedback", "9A.csv", "-o", "out", "--jobs", "1"]
    done = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True)
    assert (done.returncode, b"Skrev 1 responsblad" in done.stdout) == (0, True), done.stderr
    (sheet,) = tmp_path.glob("out/*.docx")
    assert "Åsa Öberg" in all_text(sheet)
