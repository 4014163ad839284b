"""Rubrics, the comment bank, drafts, and a pupil and a class over the term."""

import io
import json
import zipfile

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("unanalysed")

PASTED = "\tE\tC\tA\nInnehåll\tEnkelt\tUtvecklat\tNyanserat\nSpråk\tBegripligt\tVarierat\tSäkert\n"
FIRST = "Vi gick till skolann i regnet. Där åt vi ur burkken. Sedan sov alla på Ölland länge."


def grades_of(teacher, row):
    texts = teacher.overview(pupil=row["pupils"][0])["pupil"]["texts"]
    return [(text["name"], text["grade"]) for text in texts]


def test_a_rubric_is_pasted_given_to_one_pupil_reused_and_shared(teacher):
    rubric = teacher.ask("POST", "rubrics/read", files={"text": (None, PASTED)}) | {"name": "Sva"}
    example = teacher.ask("GET", "rubrics")[0]
    assert example["is_example"]
    id = teacher.assignment(
        {"Alva Berg": "Hon läser.", "Bo Lind": "Han skriver."}, class_name="9A", rubrics=[example, rubric]
    )
    bo, content, middle = teacher.rows(id)["Bo Lind"], rubric["criteria"][0]["id"], rubric["levels"][1]["id"]
    teacher.patch(f"essays/{bo['id']}", rubric=rubric["id"])
    teacher.assess(bo, levels={content: middle})
    assert teacher.rows(id)["Bo Lind"]["grade"] == ""
    assert "Nyanserat" in teacher.ask("GET", f"drafts/{bo['draft']}/sheet")["html"]
    assert {"rubric": rubric["id"], "criterion": content, "counts": {middle: 1}} in teacher.opened(
        id, summary=True
    )["criteria"]
    assert (
        teacher.refused("PATCH", f"essays/{bo['id']}", json={"rubric": example["id"]})["code"]
        == "confirm_rubric"
    )

    reused = teacher.ask("GET", "rubrics")[:2]
    later = teacher.assignment(
        {"Alva Berg": "Hon räknar.", "Bo Lind": "Han ritar."}, class_name="9A", rubrics=reused
    )
    assert [row["rubric"] for row in teacher.rows(later).values()] == [example["id"], rubric["id"]]
    file = teacher.file(f"assignments/{id}/rubrics/{rubric['id']}/file")
    shared = teacher.visitor().ask("POST", "rubrics/read", files={"files": ("matris.xlsx", file)})
    assert list(shared["criteria"][1]["descriptions"].values()) == ["Begripligt", "Varierat", "Säkert"]


def test_a_saved_comment_is_updated_where_it_is_used_in_this_assignment(teacher):
    id, other = (teacher.assignment({"Alva": "Hon läser."}) for _ in range(2))
    rare, usual = (teacher.post("comments", text=text)["id"] for text in ("Källa?", "Bra"))
    assert teacher.post("comments", text=" Bra ")["id"] == usual
    teacher.post(f"comments/{usual}/uses")
    for assignment in (id, other):
        teacher.assess(teacher.rows(assignment)["Alva"], comment="Bra. Brasilien är stort.")
    row = teacher.rows(id)["Alva"]
    teacher.ask("PUT", f"drafts/{row['draft']}/marks/a", json={"start": 0, "end": 3, "comment": "Bra"})
    assert [(saved["id"], saved["used_here"]) for saved in teacher.opened(id)["comments"]] == [
        (usual, 2),
        (rare, 0),
    ]
    done = teacher.patch(f"comments/{usual}", text="Bra \\1 gjort", update_in=id)
    assert [teacher.rows(own)["Alva"]["comment"] for own in (id, other)] == [
        "Bra \\1 gjort. Brasilien är stort.",
        "Bra. Brasilien är stort.",
    ]
    assert teacher.essay(id, row)["marks"][0]["comment"] == "Bra \\1 gjort"
    teacher.undo(done)
    assert teacher.rows(id)["Alva"]["comment"] == "Bra. Brasilien är stort."


def test_she_sees_what_changed_between_two_drafts(teacher):
    id = teacher.assignment({"Alva Berg": FIRST}, {"Alva Berg": "E"})
    first = teacher.rows(id)["Alva Berg"]
    teacher.post(
        f"drafts/{first['draft']}/dismissals", start=FIRST.index("Ölland"), end=FIRST.index(" länge")
    )
    for name, (start, end) in {"a": (0, 20), "b": (53, 62)}.items():
        teacher.ask(
            "PUT",
            f"drafts/{first['draft']}/marks/{name}",
            json={"start": start, "end": end, "kind": "content", "comment": name},
        )
    teacher.add_texts(id, {"Alva Berg": (second := FIRST.replace("skolann", "skolan"))})
    essay = teacher.essay(id, first, compare=first["draft"])
    compared = essay["comparison"]
    assert [[found["text"] for found in compared[name]] for name in ("mended", "remaining", "untouched")] == [
        ["skolann"],
        ["burkken"],
        ["Sedan sov"],
    ]
    assert "".join(piece["text"] for piece in compared["pieces"] if piece["kind"] != "removed") == second
    assert [second[place["start"] : place["end"]] for place in essay["dismissed"]] == ["Ölland"]
    assert (essay["marks"], [draft["grade"] for draft in essay["drafts"]]) == ([], ["E", ""])


@pytest.fixture
def term(teacher):
    """Two assignments of one class, in the second of which Alva has another name."""
    names = (("Novell", "Alva Berg", "D"), ("Krönika", "Ninni", "B"))
    return [
        teacher.assignment(
            {alva: f"{FIRST} {name} om skolann.", "Bo Lind": "Han skriver."},
            {alva: grade, "Bo Lind": "C"},
            name=name,
            class_name="9A",
        )
        for name, alva, grade in names
    ]


def test_pupils_are_merged_moved_and_shown_in_the_classs_table(teacher, term):
    alva, ninni = teacher.rows(term[0])["Alva Berg"], teacher.rows(term[1])["Ninni"]
    class_id = teacher.opened(term[0])["about"]["class_id"]

    def table():
        file = io.BytesIO(teacher.file(f"classes/{class_id}/workbook"))
        return pd.read_excel(file, keep_default_na=False).to_numpy().tolist()

    apart = table()
    assert apart == [["Alva Berg", "D", ""], ["Bo Lind", "C", "C"], ["Ninni", "", "B"]]
    merged = teacher.post(f"pupils/{ninni['pupils'][0]}/merge", into=alva["pupils"][0])
    assert table() == [["Alva Berg", "D", "B"], ["Bo Lind", "C", "C"]]
    undone = teacher.undo(merged)
    assert table() == apart
    teacher.undo(undone)
    teacher.patch(f"pupils/{alva['pupils'][0]}", class_id=teacher.post("classes", name="9B")["id"])
    assert table() == [["Bo Lind", "C", "C"]]
    assert grades_of(teacher, alva) == [("Novell", "D"), ("Krönika", "B")]
    page = teacher.file(f"pupils/{alva['pupils'][0]}/term.html").decode()
    assert all(words in page for words in ("Alva Berg", "Novell", "Krönika", "<svg"))


def test_an_assignment_that_is_put_in_a_class_finds_its_pupils_there(teacher, term):
    id = teacher.assignment(
        {"Lind Bo": "Han ritar.", "Cia Holm": "Hon målar."}, {"Lind Bo": "A"}, name="Dikt"
    )
    teacher.patch(f"assignments/{id}", class_name="9A")
    assert grades_of(teacher, teacher.rows(id)["Bo Lind"]) == [
        ("Novell", "C"),
        ("Krönika", "C"),
        ("Dikt", "A"),
    ]
    assert [listed["pupils"] for listed in teacher.overview()["classes"] if listed["name"]] == [4]


def test_one_pupils_data_is_exported_and_erased_across_assignments(teacher, term, workspace_file):
    alva, ninni = teacher.rows(term[0])["Alva Berg"], teacher.rows(term[1])["Ninni"]
    teacher.post(f"pupils/{ninni['pupils'][0]}/merge", into=alva["pupils"][0])
    for comment in ("Första tanken.", "Modig text."):
        teacher.assess(ninni, comment=comment)
    teacher.patch(f"assignments/{term[1]}", removed=True)
    worksheet = (
        b"Identifier,Full name,Status,Grade,Grade can be changed\nParticipant 1,Alva Berg,Submitted,,Yes\n"
    )
    teacher.ask("PUT", f"assignments/{term[0]}/grade-sheet", params={"file": "a.csv"}, content=worksheet)
    packed = zipfile.ZipFile(io.BytesIO(teacher.file(f"pupils/{alva['pupils'][0]}/export")))
    data = json.loads(packed.read("data.json"))
    drafts = data["drafts"]
    assert data["history"][-1]["earlier_comment"] == "Första tanken."
    assert [(draft["assessments"][0]["grade"], draft["removed"]) for draft in drafts] == [
        ("D", False),
        ("B", True),
    ]
    assert packed.read(drafts[1]["text_file"]).decode() == f"{FIRST} Krönika om skolann."
    assert not any(b"Bo Lind" in packed.read(name) for name in packed.namelist())

    assert "betygslista" in teacher.ask("DELETE", f"pupils/{alva['pupils'][0]}")["notices"][0]["sv"]
    stored = b"".join(path.read_bytes() for path in workspace_file.parent.rglob("*") if path.is_file())
    assert [word for word in ("Alva", "Ninni", "burkken", "Modig", "Bo Lind") if word.encode() in stored] == [
        "Bo Lind"
    ]
    assert list(teacher.rows(term[0])) == ["Bo Lind"]


def test_a_class_is_due_for_erasing_after_its_date_and_a_pupil_who_has_moved_on_stays(teacher, term):
    class_id, bo = teacher.opened(term[0])["about"]["class_id"], teacher.rows(term[0])["Bo Lind"]
    for day, is_due in (("2999-06-30", False), ("", False), ("2020-06-30", True)):
        teacher.patch(f"classes/{class_id}", erase_after=day)
        assert teacher.overview()["classes"][0]["erase_due"] == is_due
    teacher.patch(f"pupils/{bo['pupils'][0]}", class_id=teacher.post("classes", name="9B")["id"])
    teacher.assignment({"Bo Lind": "Han ritar."}, {"Bo Lind": "A"}, name="Dikt", class_name="9B")
    teacher.ask("DELETE", f"classes/{class_id}")
    assert [(listed["name"], listed["pupils"]) for listed in teacher.overview()["classes"]] == [("9B", 1)]
    assert grades_of(teacher, bo) == [("Dikt", "A")]


def test_a_merged_pupil_has_one_essay_in_each_assignment_and_keeps_her_settings(teacher):
    id = teacher.assignment({"Alva Berg": "Hon läser.", "Ninni": FIRST}, {"Alva Berg": "C", "Ninni": "E"})
    alva, ninni = teacher.rows(id).values()
    teacher.patch(f"pupils/{ninni['pupils'][0]}", without_spelling=True)
    teacher.patch(f"essays/{ninni['id']}", removed=True)
    teacher.post(f"pupils/{ninni['pupils'][0]}/merge", into=alva["pupils"][0])
    (row,), removed = teacher.rows(id).values(), teacher.opened(id)["removed"]
    assert (row["grade"], row["without_spelling"], removed) == ("C", True, [])
    assert [(draft["grade"], draft["removed"]) for draft in teacher.essay(id, row)["drafts"]] == [
        ("C", False),
        ("E", True),
    ]


def test_a_pupil_who_is_erased_leaves_her_groups_text_but_not_her_name(teacher, workspace_file):
    listed = "Namn,Grupp\nAlva Berg,Alva och Bo\nBo Lind,Alva och Bo\n"
    id = teacher.assignment(class_name="9A")
    teacher.add_files(id, {"Alva och Bo.txt": FIRST.encode(), "grupper.csv": listed.encode()})
    (row,) = teacher.rows(id).values()
    teacher.assess(row, grade="B")
    teacher.patch(f"essays/{row['id']}", name="Alvas grupp")
    alva = next(pupil for pupil in teacher.opened(id)["pupils"] if pupil["name"] == "Alva Berg")
    teacher.ask("DELETE", f"pupils/{alva['id']}")
    assert {name: row["grade"] for name, row in teacher.rows(id).items()} == {"Bo Lind": "B"}
    assert not any(
        b"Alva" in path.read_bytes() for path in workspace_file.parent.rglob("*") if path.is_file()
    )
