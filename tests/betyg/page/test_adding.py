"""Adding a class loses no file and no pupil, and puts no text under the wrong name."""

import io
import json

import pandas as pd
import pytest
from PIL import Image

from betyg import limits
from tests.support.samples import zipped
from tests.support.serving import word_file

pytestmark = pytest.mark.usefixtures("unanalysed")

TEMPLATE = (
    "Skriv ett debattinlägg till skoltidningen där du tar ställning till mobiler i skolan. Ge argument "
    "för din åsikt, använd exempel från egna erfarenheter och bemöt minst ett motargument.\n\n"
)


def outcome(preview):
    return [(row["status"], row["action"]) for row in preview["rows"]]


def test_every_file_of_an_untidy_drop_gets_its_row(teacher, pupils):
    texts, id = list(pupils["text"]), teacher.assignment()
    files = {
        "klassen/9A/Alva.docx": word_file(texts[0]),
        "klassen/9B/Alva.txt": texts[1].encode("cp1252", "replace"),
        "klassen/9B/Bo.jpg": b"\xff\xd8\xff\xe0",
        "trasig.zip": zipped({"a.txt": b"Hej"})[:40],
        "sena.csv": "ID;Namn;Text\n1;Elsa;Hon läser.\n2;Elsa;Han skriver.\n3;;De räknar.\n".encode(),
        "halv.jsonl": json.dumps({"namn": "Hugo \ud83d", "text": "Hon \ud83d läser."}).encode(),
    }
    teacher.add_files(id, files)
    rows = teacher.opened(id)["rows"]
    assert len({row["name"] for row in rows}) == 8
    evidence = [flag["evidence"] for row in rows for flag in row["flags"]]
    assert len(evidence) == 2
    assert "Bo.jpg" in " ".join(evidence)
    assert "--" not in " ".join(evidence)
    again = teacher.preview(id, files)
    assert outcome(again) == [("same", "skip")] * 8
    assert teacher.confirm(again)["change"] is None


def test_she_chooses_a_tables_columns(teacher):
    table = {"svar.csv": b"Nr,Elev,Utkast,Slutversion,Omd\n1,Bo,Ett utkast.,Den sista texten.,C\n"}
    chosen = {"svar.csv": {"name": "Elev", "text": "Slutversion", "grade": "Omd"}}
    (row,) = teacher.preview(teacher.assignment(), table, columns=json.dumps(chosen))["rows"]
    assert [row[key] for key in ("name", "beginning", "grade")] == ["Bo", "Den sista texten.", "C"]


@pytest.mark.parametrize(
    "file", ["Alva Berg rättad.docx", "Alva Berg (1).docx", "berg_alva.docx", "Alva.docx"]
)
def test_a_corrected_file_is_a_new_draft_and_the_first_keeps_its_assessment(teacher, pupils, file):
    id = teacher.assignment()
    folder = {f"9A/{name}.txt": text.encode() for name, text in pupils["text"][:3].items()}
    teacher.add_files(id, folder)
    first = teacher.rows(id)["Alva Berg"]
    teacher.assess(first, grade="D", comment="Utveckla slutet.")
    teacher.add_files(
        id, {file: word_file(pupils["text"]["Alva Berg"].replace(" och ", " samt ", 1) + " Slut.")}
    )
    teacher.add_files(id, folder | {"9A/Hugo Ek.txt": pupils["text"]["Hugo Ek"].encode()})
    rows = teacher.rows(id)
    alva = rows["Alva Berg"]
    assert len(rows) == 4
    assert [alva[key] for key in ("draft_number", "grade", "comment", "earlier_grade", "needs_reading")] == [
        2,
        "",
        "",
        "D",
        True,
    ]
    teacher.patch(f"essays/{alva['id']}", draft=first["draft"])
    assert teacher.rows(id)["Alva Berg"]["comment"] == "Utveckla slutet."


def test_two_drafts_in_one_drop_are_one_pupils_and_the_corrected_one_is_in_use(teacher, pupils):
    id, text = teacher.assignment(), pupils["text"]["Alva Berg"]
    teacher.add_files(
        id, {"Alva Berg rättad.txt": f"{text} Nu är den klar.".encode(), "Alva Berg.txt": text.encode()}
    )
    (row,) = teacher.rows(id).values()
    assert row["name"] == "Alva Berg"
    assert row["words"] == teacher.preview(id, {"a.txt": text.encode()})["rows"][0]["words"] + 4


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("alva_berg.txt", 0, ("same", "skip")),
        ("Alva Berg.txt", 1, ("unlike", "ask")),
        ("Alva.txt", 1, ("unsure", "ask")),
        ("Bo Lind.txt", 0, ("new", "add")),  # A copy is another pupil's essay.
        ("Alva Berg.docx", 0, ("damaged", "skip")),
        ("7.txt", 1, ("new", "add")),
    ],
)
def test_what_is_taken_for_the_same_essay(teacher, pupils, file, text, expected):
    id = teacher.assignment({"Alva Berg": pupils["text"].iloc[0], "7": "Hon läser en bok."})
    assert outcome(teacher.preview(id, {file: pupils["text"].iloc[text].encode()})) == [expected]


@pytest.mark.parametrize("is_pasted", [False, True])
def test_namesakes_whose_texts_start_with_the_template_stay_two(teacher, is_pasted):
    id = teacher.assignment({"Elsa": TEMPLATE + "Jag tycker att de stör."}, {"Elsa": "E"}, class_name="9A")
    text = TEMPLATE + "Vi behöver dem varje dag."
    if is_pasted:
        preview = teacher.post(f"assignments/{id}/preview-texts", texts=[{"name": "Elsa", "text": text}])
    else:
        preview = teacher.preview(id, {"Elsa.txt": text.encode()})
    assert preview["rows"][0]["action"] == "ask"
    assert teacher.refused("POST", f"uploads/{preview['upload']}/confirm", json={})["code"] == "unanswered"
    for _ in range(2):
        teacher.confirm(preview, {0: {"pupil": ""}})
    assert {name: row["grade"] for name, row in teacher.rows(id).items()} == {"Elsa": "E", "Elsa (2)": ""}
    later = teacher.preview(teacher.assignment(class_name="9A"), {"Elsa.txt": b"En dikt."})
    assert (outcome(later), len(later["rows"][0]["candidates"])) == ([("unsure", "ask")], 2)


def test_a_removed_or_renamed_pupils_file_makes_no_second_pupil(teacher, pupils):
    id = teacher.assignment()
    files = {f"{name}.txt": text.encode() for name, text in pupils["text"][:2].items()}
    teacher.add_files(id, files)
    alva, bo = teacher.rows(id).values()
    teacher.assess(alva, grade="B")
    teacher.patch(f"essays/{alva['id']}", removed=True)
    teacher.patch(f"essays/{bo['id']}", name="Bosse L")
    preview = teacher.preview(id, files)
    assert outcome(preview) == [("removed", "skip"), ("same", "skip")]
    teacher.confirm(preview, {0: {"skip": False}})
    assert {name: row["grade"] for name, row in teacher.rows(id).items()} == {"Alva Berg": "B", "Bosse L": ""}


def test_a_class_list_is_given_once_and_names_the_files_of_every_assignment(teacher, pupils):
    class_id = teacher.post("classes", name="9A")["id"]
    listed = "Efternamn;Förnamn\nÅström;Cecilia\nÖhman;David\nEk;Hugo\n".encode()
    for _ in range(2):
        teacher.ask("POST", f"classes/{class_id}/list", files={"files": ("lista.csv", listed)})
    teacher.ask("POST", f"classes/{class_id}/list", files={"text": (None, "Hugo Ek\nGreta Sjö\n")})
    texts = list(pupils["text"])
    for names in (
        ["åströmcecilia_41_901_a", "öhmandavid_42_902_b"],
        ["Cecilia Åström - Novell", "David_Ohman"],
    ):
        id = teacher.assignment(class_name="9a")
        teacher.add_files(id, {f"{name}.txt": texts.pop().encode() for name in names})
        opened = teacher.opened(id)
        assert sorted(row["name"] for row in opened["rows"]) == ["Cecilia Åström", "David Öhman"]
        assert [pupil["name"] for pupil in opened["missing"]] == ["Greta Sjö", "Hugo Ek"]


def test_no_pasted_essay_vanishes(teacher):
    id = teacher.assignment()
    for name, text in [("", "Hon läser en bok."), ("", "Hon läser en bok."), ("Bo", "Han går hem \ud83d.")]:
        body = json.dumps({"texts": [{"name": name, "text": text}]})
        json_type = {"Content-Type": "application/json"}
        teacher.confirm(
            teacher.ask("POST", f"assignments/{id}/preview-texts", content=body, headers=json_type)
        )
    assert list(teacher.rows(id)) == ["Uppsats 1", "Uppsats 2", "Bo"]


def test_the_preview_shows_just_the_grades_that_are_then_stored(teacher):
    id = teacher.assignment({"Alva": "Hon läser.", "Bo": "Han läser.", "Cia": "De läser."})
    assert "IG–MVG" in teacher.add_files(id, {"lista.csv": b"Namn;Betyg\nAlva;vg\n"})["notices"][0]["sv"]
    preview = teacher.preview(id, {"lista.csv": b"Namn;Betyg\nAlva;G\nBo;MVG\nCia;B\n"})
    assert [row["grade"] for row in preview["rows"]] == ["", "MVG", ""]
    assert "satt ett annat" in preview["rows"][0]["note"]["sv"]
    assert "inte på uppgiftens skala" in preview["rows"][2]["note"]["sv"]
    teacher.confirm(preview)
    assert [row["grade"] for row in teacher.rows(id).values()] == ["VG", "MVG", ""]


def test_a_grade_that_the_first_release_kept_in_the_browser_comes_along(teacher):
    id = teacher.assignment()
    preview = teacher.preview(id, {"klass.csv": "id,namn,text\na7,Bo Ek,Han läser.\n".encode()}, released="1")
    released = preview["rows"][0]["released"]
    assert released["text"] == "Han läser."
    assert "a7" in [released["name"], *released["other_ids"]]
    teacher.confirm(preview, {0: {"grade": "VG"}})
    assert teacher.rows(id)["Bo Ek"]["grade"] == "VG"


def test_a_text_under_the_wrong_name_is_moved_with_its_grade(teacher):
    id = teacher.assignment({"Alva Berg": "Hon läser en bok."}, {"Alva Berg": "C"})
    moved = teacher.patch(f"drafts/{teacher.rows(id)['Alva Berg']['draft']}", pupil="", name="Bo Lind")
    assert {name: row["grade"] for name, row in teacher.rows(id).items()} == {"Bo Lind": "C"}
    teacher.undo(moved)
    assert {name: row["grade"] for name, row in teacher.rows(id).items()} == {"Alva Berg": "C"}


def test_an_addition_past_the_limit_adds_nothing(teacher, monkeypatch):
    id = teacher.assignment({"Alva": "Hon läser."})
    monkeypatch.setattr(limits, "WEB_ESSAYS", 2)
    preview = teacher.post(f"assignments/{id}/preview-texts", texts=[{"text": "Han läser."}] * 2)
    assert "högst 2 uppsatser" in teacher.refusal("POST", f"uploads/{preview['upload']}/confirm", json={})
    assert list(teacher.rows(id)) == ["Alva"]


def test_the_sample_class_is_marked_and_comes_once(teacher):
    id = teacher.post("sample")["id"]
    assert teacher.post("sample")["id"] == id
    (listed,) = teacher.overview()["assignments"]
    assert (listed["essays"], listed["graded"], listed["is_sample"]) == (26, 6, True)


def test_an_old_draft_that_is_saved_in_another_way_does_not_take_the_new_ones_place(teacher, pupils):
    id, text = teacher.assignment(), pupils["text"]["Alva Berg"]
    teacher.add_files(id, {"Alva Berg.txt": text.encode()})
    told = teacher.add_files(id, {"Alva Berg.txt": f"{text} Därför vill jag ha en ny regel i höst.".encode()})
    assert told["change"]["text"]["sv"] == "Alva Berg: utkast 2 tillagt"
    preview = teacher.preview(id, {"Alva Berg.txt": text.replace("\n\n", "\n").encode()})
    assert "nuvarande text gäller" in preview["rows"][0]["note"]["sv"]
    teacher.confirm(preview)
    assert teacher.rows(id)["Alva Berg"]["draft_number"] == 2
    teacher.add_files(id, {"Alva Berg.txt": f"{text} Därför vill jag ha en ny regel i vår.".encode()})
    assert teacher.rows(id)["Alva Berg"]["draft_number"] == 4


def test_namesakes_in_a_class_list_are_told_apart_however_often_it_is_given(teacher):
    class_id = teacher.post("classes", name="9A")["id"]
    told = [
        teacher.ask("POST", f"classes/{class_id}/list", files={"text": (None, "Bo Lind\nLind, Bo\nCia Holm")})
        for _ in range(2)
    ]
    assert "Bo Lind (2)" in told[0]["notices"][1]["sv"]
    assert told[1]["change"] is None
    other = teacher.post(f"classes/{teacher.post('classes', name='9B')['id']}/pupils", name="Cia Holm")["id"]
    teacher.patch(f"pupils/{other}", class_id=class_id)
    listed = teacher.overview(**{"class": class_id})["class"]["pupils"]
    assert [pupil["name"] for pupil in listed] == ["Bo Lind", "Bo Lind (2)", "Cia Holm", "Cia Holm (2)"]


def test_a_list_never_guesses_which_of_two_namesakes_wrote_an_earlier_essay(teacher):
    id = teacher.assignment({"Bo Lind": "Han läser."}, class_name="9A")
    class_id = teacher.opened(id)["about"]["class_id"]
    listed = b"Namn,E-post\nBo Lind,bo1@example.org\nBo Lind,bo2@example.org\n"
    teacher.ask("POST", f"classes/{class_id}/list", files={"files": ("lista.csv", listed)})
    writer = teacher.overview(pupil=teacher.rows(id)["Bo Lind"]["pupils"][0])["pupil"]
    assert (writer["other_names"], len(teacher.opened(id)["missing"])) == ([], 2)


@pytest.mark.parametrize("kept", [["Namn", "Förslag", "Text"], ["Namn", "Förslag"]])
def test_a_suggestion_in_her_own_workbook_never_comes_back_as_a_grade(teacher, kept):
    table = pd.DataFrame({"Namn": ["Alva Berg"], "Förslag": ["B"], "Text": ["Hon läser en bok om havet."]})
    id = teacher.assignment({"Alva Berg": table["Text"][0]})
    teacher.add_files(id, {"klass.csv": table[kept].to_csv(index=False).encode()})
    assert teacher.rows(id)["Alva Berg"]["grade"] == ""


def test_a_wrong_file_for_a_source_a_rubric_a_list_or_a_grade_sheet_is_refused_in_her_language(teacher):
    id, class_id = teacher.assignment(), teacher.post("classes", name="9A")["id"]
    Image.new("RGB", (600, 800), "white").save(photo := io.BytesIO(), "PNG")
    before = teacher.ask("GET", "revision")
    for file in {"foto.png": photo.getvalue(), "trasig.docx": b"PK\3\4", "a.xlsx": b"\0\xff" * 9}.items():
        refusals = [
            teacher.refused("POST", path, files={"files": file})
            for path in ("texts/read", "rubrics/read", f"classes/{class_id}/list")
        ]
        sheet = {"params": {"file": file[0]}, "content": file[1]}
        refusals.append(teacher.refused("PUT", f"assignments/{id}/grade-sheet", **sheet))
        assert [told for told in refusals if told["messages"]["sv"] == told["messages"]["en"]] == []
    assert teacher.ask("GET", "revision") == before
    source = teacher.ask("POST", "texts/read", files={"files": ("Källa.docx", word_file("Ön har en fyr."))})
    assert source == {"name": "Källa", "text": "Ön har en fyr."}
