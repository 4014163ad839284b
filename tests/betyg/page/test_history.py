"""Every change can be undone, and none costs her other work."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from betyg.workspace.scales import scale_labels

pytestmark = pytest.mark.usefixtures("unanalysed")

TEXTS = {"Alva Berg": "Hon läser en bok om havet.", "Bo Lind": "Han skriver ett brev."}


@pytest.fixture
def graded(teacher):
    """An assignment's id, and Alva's row."""
    id = teacher.assignment(TEXTS, {"Alva Berg": "C+"}, class_name="9A")
    return id, teacher.rows(id)["Alva Berg"]


def state(teacher, id, row):
    opened = teacher.overview(assignment=id, essay=row["id"], pupil=row["pupils"][0])
    return [opened[key] for key in ("classes", "assignments", "assignment", "pupil")]


@pytest.mark.parametrize(
    ("method", "path", "body", "told"),
    [
        ("PATCH", "drafts/{draft}/assessment", {"grade": "b"}, "Alva Berg: betyg C+ → B"),
        ("PATCH", "drafts/{draft}/assessment", {"grade": ""}, "Alva Berg: betyget C+ suddat"),
        ("PATCH", "drafts/{draft}/assessment", {"levels": {"language": "A"}}, "Alva Berg: språk A"),
        ("PATCH", "drafts/{draft}/assessment", {"grade": "-"}, "betyg C+ → underlag saknas"),
        ("PATCH", "drafts/{draft}/assessment", {"comment": "Bra"}, "kommentaren ändrad"),
        ("PATCH", "drafts/{draft}/assessment", {"praise": []}, "berömmet"),
        ("PATCH", "drafts/{draft}/assessment", {"grade": "B", "role": "settled"}, "gemensamt betyg"),
        ("PUT", "drafts/{draft}/marks/m1", {"start": 0, "end": 3, "kind": "praise"}, "markering tillagd"),
        ("POST", "drafts/{draft}/dismissals", {"start": 0, "end": 3}, "språkmarkering borttagen"),
        ("POST", "drafts/{draft}/belonging", {"start": 0, "end": 9}, "räknas till"),
        ("PATCH", "essays/{id}", {"removed": True}, "uppsatsen borttagen"),
        ("PATCH", "essays/{id}", {"name": "Alva B"}, "Alva B: nytt namn"),
        ("PATCH", "pupils/{pupils[0]}", {"without_spelling": True}, "Alva Berg: elevens"),
        ("PATCH", "assignments/{assignment}", {"removed": True}, "Uppgiften borttagen"),
        ("PATCH", "assignments/{assignment}", {"class_name": "9B"}, "inställningar"),
        ("PATCH", "assignments/{assignment}", {"rubrics": []}, "Matrisen"),
        ("POST", "assignments/{assignment}/words", {"word": "havet"}, "Ordet godkänt"),
        ("POST", "assignments/{assignment}/examples", {"text": "Ett exempel.", "grade": "A"}, "Exempel 1"),
        ("POST", "comments", {"text": "Bra inledning."}, "banken"),
        ("POST", "assignments", {"name": "Ny", "class_name": "8C"}, "Uppgiften skapad"),
    ],
)
def test_a_change_is_told_and_can_be_undone_and_redone(teacher, graded, method, path, body, told):
    id, row = graded
    teacher.essay(id, row)
    before = state(teacher, id, row)
    done = teacher.ask(method, path.format(assignment=id, **row), json=body)
    teacher.opened(id, essay=row["id"])
    after = state(teacher, id, row)
    assert after != before
    assert told in done["change"]["text"]["sv"]
    undone = teacher.undo(done)
    assert state(teacher, id, row) == before
    teacher.undo(undone)
    assert state(teacher, id, row) == after


def test_an_undo_leaves_later_changes_alone_or_is_refused(teacher, graded):
    id, row = graded
    first_grade = teacher.assess(row, grade="A")
    mark = teacher.ask("PUT", f"drafts/{row['draft']}/marks/a", json={"start": 0, "end": 9})
    teacher.ask("PUT", f"drafts/{row['draft']}/marks/b", json={"start": 4, "end": 12, "comment": "Vem?"})
    assert len(teacher.essay(id, row)["marks"]) == 2
    teacher.assess(row, grade="B")
    teacher.undo(mark)
    assert [mark["id"] for mark in teacher.essay(id, row)["marks"]] == ["b"]
    *_, added, _ = teacher.ask("GET", "changes", params={"assignment": id})
    assert added["text"]["en"] == "2 texts added, one grade"
    for change in (first_grade["change"], mark["change"], added):
        assert teacher.refused("POST", f"changes/{change['id']}/undo")["code"] == "cannot_undo"
    assert teacher.rows(id)["Alva Berg"]["grade"] == "B"


def test_typing_on_is_one_change_but_what_she_deletes_is_kept(teacher, graded):
    id, row = graded
    typed = [teacher.assess(row, comment=text)["change"] for text in ("Fin", "Fin början.", "x", "xy")]
    assert typed[0]["id"] == typed[1]["id"] != typed[2]["id"] == typed[3]["id"]
    assert typed[3]["was"] == "Fin början."
    teacher.undo({"change": typed[3]})
    assert teacher.rows(id)["Alva Berg"]["comment"] == "Fin början."


def test_of_two_tabs_comments_neither_vanishes(teacher, graded):
    _, row = graded
    for _ in range(2):
        teacher.assess(row, comment="Första fliken", was={"comment": ""})
    second = {"comment": "Andra fliken", "was": {"comment": ""}}
    refused = teacher.refused("PATCH", f"drafts/{row['draft']}/assessment", json=second)
    assert (refused["code"], refused["values"]) == (
        "conflict",
        {"field": "comment", "stored": "Första fliken"},
    )


def test_two_tabs_that_change_different_things_both_get_their_way(teacher, graded):
    id, row = graded
    revision = teacher.ask("GET", "revision")
    changes = [
        {"grade": "b -"},
        {"comment": "Bra"},
        {"levels": {"language": "A"}},
        {"levels": {"content": "C"}},
    ]
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda change: teacher.assess(row, **change), changes))
    row = teacher.rows(id)["Alva Berg"]
    assert (row["grade"], row["comment"], row["levels"]) == ("B-", "Bra", {"content": "C", "language": "A"})
    assert teacher.ask("GET", "revision") == revision + 4


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        (
            "drafts/{draft}/assessment",
            {"grade": "VG", "comment": "Bra"},
            "VG finns inte på skalan F, E, D, C, B, A.",
        ),
        ("drafts/{draft}", {"removed": True}, "enda utkast"),
        ("essays/{id}", {"name": "bo lind "}, "En annan elev heter redan bo lind."),
        ("essays/{id}", {"draft": "0"}, "tagits bort"),
        ("assignments/{assignment}", {"scale": "U, G", "name": "Ny"}, "inte finns på den nya: C+."),
        ("assignments/{assignment}", {"scale": "A, B, C, D, E, F"}, "från A (lägst) till F"),
        ("assignments/{assignment}", {"scale": "F, E, C, A", "class_name": "7B"}, "Vill du byta skala?"),
        ("assignments/{assignment}", {"scale": "G, g"}, "alla olika"),
        ("assignments/{assignment}", {"scale": "0-500"}, "2 till 101"),
    ],
)
def test_a_refused_change_says_why_and_changes_nothing(teacher, graded, path, change, message):
    id, row = graded
    before = teacher.opened(id)
    assert message in teacher.refusal("PATCH", path.format(assignment=id, **row), json=change)
    assert teacher.opened(id) == before


def test_a_scale_is_not_undone_from_under_the_grades_set_on_it(teacher):
    id = teacher.assignment(TEXTS)
    changed = teacher.patch(f"assignments/{id}", scale="1-10")
    teacher.assess(teacher.rows(id)["Bo Lind"], grade="10")
    assert teacher.refused("POST", f"changes/{changed['change']['id']}/undo")["code"] == "cannot_undo"


def test_levels_follow_their_criterion_through_any_edit_of_the_rubric(teacher, graded):
    id, row = graded
    teacher.assess(row, levels={"content": "B", "language": "D"})
    (rubric,) = teacher.opened(id)["about"]["rubrics"]
    content, structure, language, _ = rubric["criteria"]
    teacher.patch(
        f"assignments/{id}", rubrics=[rubric | {"criteria": [language, content | {"name": "gestaltning"}]}]
    )
    assert teacher.rows(id)["Alva Berg"]["levels"] == {"content": "B", "language": "D"}
    fewer = {"rubrics": [rubric | {"criteria": [structure, language]}]}
    assert "En nivå som redan är satt" in teacher.refusal("PATCH", f"assignments/{id}", json=fewer)
    done = teacher.patch(f"assignments/{id}", **fewer, confirmed=True)
    assert teacher.rows(id)["Alva Berg"]["levels"] == {"language": "D"}
    teacher.undo(done)
    teacher.prefer(language="en")
    opened = teacher.opened(id)
    assert opened["rows"][0]["levels"] == {"content": "B", "language": "D"}
    assert [criterion["name"] for criterion in opened["about"]["rubrics"][0]["criteria"]] == [
        "language",
        "gestaltning",
    ]


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("U G VG", ("U", "G", "VG")),
        ("Ej godkänd, Godkänd,", ("Ej godkänd", "Godkänd")),
        ("0–2", ("0", "1", "2")),
    ],
)
def test_a_scale_as_she_types_it(typed, levels):
    assert scale_labels(typed) == levels
