"""What a sheet shows of the teacher's work and the checker's, and how it comes out on paper."""

import io
import os
import shutil
import subprocess

import docx
import lxml.html
import pandas as pd
import pypdf
import pytest

from betyg.files.rubrics import pasted_rubric
from betyg.files.sheets import sheet_docx
from betyg.marking.sheet import make_sheet
from betyg.report.sheets import sheets_page
from betyg.school.assessment import Mark
from betyg.wording import Phrases
from featurizer.checker import Finding
from featurizer.passages.passage import Passage, Styled

RUBRIC = pasted_rubric(
    "\tE\tC\tA\nStruktur\tBörjan och slut.\t\tRöd tråd.\nStavning\tMånga fel.\tFå fel.\tSäker.", "sv"
)
STRUCTURE, SPELLING = RUBRIC.criteria
E, C, A = (level.id for level in RUBRIC.levels)


@pytest.fixture(scope="module")
def good_essay(demo_essays):
    return pd.read_csv(demo_essays).query("grade == 'MVG'")["text"].iloc[0]


def misspelt(topics):
    """A text of one word for each topic given, and a finding on each."""
    text = " ".join(f"ord{number:03}" for number in range(len(topics)))
    return text, [
        Finding(7 * at, 7 * at + 6, "spelling", "spelling", "Regel.", (f"rätt{at}",), "certain", topic)
        for at, topic in enumerate(topics)
    ]


def notes(sheet):
    return [note for paragraph in sheet.paragraphs for note in paragraph.notes]


def test_praise_is_printed_as_praise_and_as_the_teachers():
    sheet = make_sheet("Alva", "Det var en gång.", [Mark(0, 16, "praise", "Lysande inledning!")])
    assert [(note.heading, note.message) for note in notes(sheet)] == [
        ("Beröm från läraren", "Lysande inledning!")
    ]
    assert "datorprogram" not in sheet.legend
    assert lxml.html.fromstring(sheets_page([sheet])).xpath("//mark/@class") == ["praise"]


def test_her_comment_leaves_the_findings_inside_it_but_her_correction_replaces_one():
    text, findings = misspelt(["Stavning"] * 2)
    marks = [*findings, Mark(0, len(text), "question", "Varför?"), Mark(0, 6, correction="ord")]
    assert [note.kind for note in notes(make_sheet("Alva", text, marks))] == ["language", "question", "error"]


def test_many_errors_give_a_few_patterns_and_a_word_list():
    text, findings = misspelt(
        ["Sj-ljud"] * 8 + ["Dubbelteckning"] * 20 + ["Å eller o"] * 6 + ["Ä eller e"] * 4
    )
    sheet = make_sheet("Alva", text, findings)
    assert [practice.heading for practice in sheet.practice] == [
        "Sj-ljud (5 ställen)", "Dubbelteckning (5 ställen)", "Å eller o (5 ställen)",
    ]  # fmt: skip
    assert (len(notes(sheet)), len(sheet.words)) == (15, 10)
    assert all(word.is_guess for word in sheet.words)
    assert "Allt är inte markerat" in sheet.legend
    assert len(notes(make_sheet("Alva", text, findings, easy_read=True))) == 8


@pytest.mark.parametrize(
    ("choices", "shown"),
    [({"focus": ["dubbel"]}, 3), ({"focus": ["STAVNING"]}, 5), ({"max_marks": 2}, 2), ({"max_marks": 0}, 0)],
)
def test_she_chooses_the_topics_and_the_number_and_her_own_marks_all_stay(choices, shown):
    text, findings = misspelt(["Sj-ljud"] * 2 + ["Dubbelteckning"] * 3)
    sheet = make_sheet("Alva", text, [*findings, Mark(0, 3, "content", "Utveckla.")], **choices)
    assert sorted(note.kind for note in notes(sheet)) == ["content", *["error"] * shown]


def test_a_doubt_that_names_no_rule_never_reaches_a_pupil():
    vague = Finding(0, 3, "detector", "other", "Läs igen.", (), "doubt", "Läs en gång till")
    assert notes(make_sheet("Alva", "Det var en gång.", [vague])) == []


def test_the_next_step_is_the_nearest_higher_description():
    sheet = make_sheet("Alva", "Hej.", [], rubric=RUBRIC, levels={STRUCTURE.id: E, SPELLING.id: A})
    assert sheet.levels == (
        ("Struktur", "E", "Början och slut.", "Röd tråd."),
        ("Stavning", "A", "Säker.", ""),
    )
    (table,) = docx.Document(io.BytesIO(sheet_docx(sheet))).tables
    assert [cell.text for cell in table.rows[1].cells] == ["Struktur", "E: Början och slut.", "Röd tråd."]


@pytest.mark.parametrize(
    ("against", "word"),
    [
        ({"marks": [Mark(0, 5, "language", "Stavning!")]}, "Stavningen"),
        ({"marks": [Mark(0, 5, "comment", "Nytt stycke här.")]}, "stycken"),
        ({"marks": [Mark(0, 5, "structure", "Nytt stycke här.")]}, "stycken"),
        ({"rubric": RUBRIC, "levels": {SPELLING.id: E}}, "Stavningen"),
        ({"checked": ["capitals"]}, "Stavningen"),
        ({"passages": [Passage(0, 100_000, "quotation")]}, "Stavningen"),
        ({"praise": []}, "Stavningen"),
    ],
)
def test_praise_contradicts_nothing_of_hers_and_rests_on_a_check(good_essay, against, word):
    def is_praised(marks=(), **choices):
        return word in " ".join(make_sheet("Alva", good_essay, marks, **choices).strengths)

    assert is_praised([Mark(0, 5, "praise", "Bra!")])
    assert not is_praised(**against)


def test_the_essay_keeps_its_headings_emphasis_and_notes():
    text = "Rubrik\nEtt viktigt ord.[1]\n[1] En källa."
    styles = [Styled(0, 6, "heading"), Styled(11, 18, "emphasis"), Styled(23, 26, "note_mark")]
    sheet = make_sheet("Alva", text, [], styles=styles, passages=[Passage(27, 40, "note")])
    assert [paragraph.style for paragraph in sheet.paragraphs] == ["heading", "", "note"]
    heading, body, _ = docx.Document(io.BytesIO(sheet_docx(sheet))).paragraphs[-3:]
    assert heading.runs[0].bold
    assert [run.text for run in body.runs if run.italic or run.font.superscript] == ["viktigt", "[1]"]


def test_a_pupil_whose_file_could_not_be_read_gets_the_teachers_words():
    page = sheets_page([make_sheet("Alva", "", [], comment="Bra jobbat!", grade="C")])
    assert all(words in page for words in ("Bra jobbat!", "Betyg: C", "gick inte att visa"))


def test_a_pack_can_bring_its_own_phrases(tmp_path):
    (tmp_path / "sheet.ftl").write_text("title = Rückmeldung\n", encoding="utf-8")
    page = sheets_page([make_sheet("Alva", "Hallo.", [], language="de", say=Phrases("de", tmp_path))])
    assert "Rückmeldung" in page
    assert "Your text" in page


def test_each_page_has_its_name_and_each_pupil_starts_on_a_new_leaf(good_essay, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    texts = {
        "Alva": "Hej.",
        "Bosse": good_essay * 3,
        "Cleo": good_essay[:900],
        "Dan": good_essay * 2,
        "Eva": "Hej.",
    }
    page = tmp_path / "class.html"
    page.write_text(sheets_page([make_sheet(name, text, []) for name, text in texts.items()]), "utf-8")
    flags = ["--headless", "--disable-background-networking", "--no-pdf-header-footer"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    files = [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={tmp_path / 'class.pdf'}", page]
    subprocess.run([chromium, *flags, *files], check=True, capture_output=True, timeout=120)
    printed = [sheet.extract_text() for sheet in pypdf.PdfReader(tmp_path / "class.pdf").pages]
    names = [[name for name in texts if name in text] for text in printed]
    assert all(len(own) == 1 for own, text in zip(names, printed, strict=True) if text.strip())
    assert [names.index([name]) % 2 for name in texts] == [0] * len(texts)
    assert names.count(["Bosse"]) > 2
    word = docx.Document(io.BytesIO(sheet_docx(make_sheet("Alva", "Hej.", []))))
    assert word.sections[0].header.paragraphs[0].text == "Alva"
