"""What earlier versions stored opens whole."""

import base64
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from betyg.store.workspace import schema_1
from betyg.store.workspace.database import Database

pytestmark = pytest.mark.usefixtures("unanalysed")

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = Path(__file__).parents[2] / "fixtures"
ID = "0123456789abcdef0123456789abcdef"


def stored(path, version, more=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / f"workspace-{version}.sql").read_text("utf-8") + more)
    return path


@pytest.fixture
def released(start, tmp_path):
    """The teacher of a workspace as a release wrote it, and her assignments' ids by name."""

    def opened(version):
        teacher = start(Path(shutil.copy(RELEASED / f"workspace-{version}" / "workspace.sqlite", tmp_path)))
        return teacher, {listed["name"]: listed["id"] for listed in teacher.overview()["assignments"]}

    return opened


def marked(essay, parts):
    return [essay["text"][part["start"] : part["end"]] for part in essay[parts]]


def test_what_the_release_with_schema_1_stored_opens_as_it_showed_it(released):
    teacher, ids = released(1)
    shown = teacher.overview()
    assert (shown["preferences"]["show_criteria"], shown["preferences"]["shortcuts"]) == (True, False)
    assert [
        (own["name"], own["class_name"], own["graded"], own["removed"]) for own in shown["assignments"]
    ] == [
        ("Karins novell", "", 1, False),
        ("Gammal", "", 1, True),
        ("Hösten", "9A", 3, False),
        ("Sommaren", "9A", 4, False),
    ]
    id = ids["Sommaren"]
    opened, rows = teacher.opened(id), teacher.rows(id)
    names = {criterion["id"]: criterion["name"] for criterion in opened["about"]["rubrics"][0]["criteria"]}
    assert [
        (
            name,
            row["draft_number"],
            row["grade"],
            row["comment"],
            {names[c]: g for c, g in row["levels"].items()},
        )
        for name, row in rows.items()
    ] == [
        ("Alva Åkerlind", 2, "C+", "Fin början.\nUtveckla slutet.", {"innehåll": "B", "gestaltning": "D"}),
        ("Bosse Lind", 1, "E", "", {"språk": "E"}),
        ("Cia Holm", 1, "A", "Spännande!", {}),
        ("Elsa Nyman", 1, "-", "Skicka texten.", {}),
    ]
    assert [row["is_inherited"] for row in rows.values()] == [True, False, False, False]
    alva, bo, cia, _ = (teacher.essay(id, row) for row in rows.values())
    first = teacher.essay(id, rows["Alva Åkerlind"], draft=alva["drafts"][0]["id"])
    assert (marked(first, "marks"), first["marks"][0]["correction"]) == (["fint"], "vackert")
    assert marked(first, "findings") == ["skolann"]
    assert (marked(bo, "dismissed"), marked(bo, "findings")) == (["burkken"], [])
    assert [(mark["kind"], mark["comment"]) for mark in cia["marks"]] == [("comment", "Lysande inledning!")]
    assert len(cia["drafts"]) == 2
    (agreement,) = opened["agreements"]
    assert [agreement[key] for key in ("colleague", "count", "same", "lower", "qwk")] == [
        "Karin",
        3,
        1,
        2,
        pytest.approx(6 / 7),
    ]
    teacher.patch(f"essays/{opened['removed'][0]['id']}", removed=False)
    assert teacher.rows(id)["David Öhman"]["grade"] == "D"

    moodle, canvas = (
        base64.b64decode(teacher.ask("GET", f"assignments/{ids[name]}/grade-sheet")["data"]).decode()
        for name in ("Sommaren", "Hösten")
    )
    assert re.findall(r"(\w+),Submitted,(\w*)", moodle) == [
        ("Åkerlind", "C"),
        ("Lind", "E"),
        ("Holm", "A"),
        ("Öhman", "D"),
    ]
    assert canvas.splitlines()[2:] == ['"Åkerlind, Alva",41,alva,9A,9', '"Holm, Cia",42,cia,9A,17']
    assert list(teacher.rows(ids["Hösten"])) == ["Cia Holm", "Alva Åkerlind", "Uppsats 3"]


def test_co_grading_that_began_in_schema_1_can_be_finished(released):
    teacher, ids = released(1)
    essays, grades, answer = (
        (RELEASED / "workspace-1" / f"cograding-{kind}.json").read_bytes()
        for kind in ("essays", "grades", "answer")
    )
    before = teacher.opened(ids["Sommaren"])["agreements"]
    teacher.ask("DELETE", f"assignments/{ids['Sommaren']}/colleagues", params={"name": "Karin"})
    teacher.ask("POST", "cograding", content=grades)
    assert teacher.opened(ids["Sommaren"])["agreements"] == before
    assert teacher.refused("POST", "cograding", content=essays)["code"] == "own_file"
    colleague = teacher.visitor()
    assert len(colleague.rows(colleague.ask("POST", "cograding", content=essays)["id"])) == 4
    now = json.loads(teacher.file(f"assignments/{ids['Karins novell']}/cograding-answer", colleague="Lena"))
    then = json.loads(answer)
    assert now.pop("grades")[0].items() >= then.pop("grades")[0].items()
    assert now == then


def test_a_workspace_of_schema_2_opens_whole(released):
    teacher, ids = released(2)
    opened, rows = teacher.opened(id := ids["Sommaren"]), teacher.rows(id)
    assert [
        (
            name,
            row["draft_number"],
            row["grade"],
            row["final_grade"],
            row["earlier_grade"],
            row["has_pictures"],
        )
        for name, row in rows.items()
    ] == [
        ("Alva Åkerlind", 2, "", "", "C+", False),
        ("Bo Lind", 1, "E", "D", "", False),
        ("Cia Holm", 1, "B", "B", "", True),
    ]
    assert (rows["Bo Lind"]["without_spelling"], opened["about"]["grade_sheet"]) == (True, "betyg.csv")
    assert [(saved["text"], saved["uses"]) for saved in opened["comments"]] == [("Ge ett exempel.", 1)]
    assert [(example["name"], example["grade"]) for example in opened["examples"]] == [("Fyren", "A")]
    assert teacher.file(f"drafts/{rows['Cia Holm']['draft']}/pictures/0").startswith(b"\xff\xd8")
    assert teacher.overview()["classes"][0]["erase_after"] == "2027-06-30"
    (first, _) = teacher.overview(pupil=rows["Alva Åkerlind"]["pupils"][0])["pupil"]["texts"]
    assert (first["comment"], first["levels"]) == ("Fin början.", [{"criterion": "Innehåll", "level": "Väl"}])
    essay = teacher.essay(id, rows["Alva Åkerlind"], draft=first["draft"])
    assert (marked(essay, "marks"), marked(essay, "dismissed")) == (["Det var fint"], ["Ölland"])

    teacher.undo({"change": teacher.overview()["last_change"]})
    assert teacher.rows(id)["Bo Lind"]["final_grade"] == "E"
    essays, grades, comparison = (
        (RELEASED / "workspace-2" / f"cograding-{kind}.json").read_bytes()
        for kind in ("essays", "grades", "comparison")
    )
    assert teacher.ask("POST", "cograding", content=grades)["change"] is None
    assert [(pair["own"], pair["theirs"]) for pair in opened["agreements"][0]["pairs"]] == [
        ("E", "C"),
        ("C+", "C"),
    ]
    colleague = teacher.visitor()
    copy, _ = (colleague.ask("POST", "cograding", content=file)["id"] for file in (essays, comparison))
    assert [row["final_grade"] for row in colleague.rows(copy).values()].count("D") == 1


@pytest.mark.parametrize("is_backup", [False, True])
def test_a_workspace_of_schema_1_opens_whole(start, tmp_path, is_backup):
    old = stored(tmp_path / "old.sqlite", 1)
    teacher = start(tmp_path / "new.sqlite" if is_backup else old)
    if is_backup:
        teacher.ask("PUT", "backup", content=old.read_bytes())
    else:
        teacher.client.headers["X-Betyg-Token"] = "a-key-for-the-test"
        assert len(teacher.overview()["backups"]) == 1
    opened = teacher.opened(ID)
    about, (alva, photo) = opened["about"], opened["rows"]
    assert (about["name"], about["class_name"], about["task"]) == ("Sommaren", "9A", "Berätta om en resa.")
    assert [criterion["name"] for criterion in about["rubrics"][0]["criteria"]] == ["content", "language"]
    assert [alva[key] for key in ("name", "draft_number", "grade", "comment")] == [
        "Alva Berg",
        2,
        "C+",
        "Fin början.",
    ]
    assert (photo["grade"], photo["flags"][0]["evidence"]) == ("-", "Bo.jpg is a picture.")
    assert [essay["name"] for essay in opened["removed"]] == ["Cecilia"]
    assert [(own["colleague"], own["same"], own["lower"]) for own in opened["agreements"]] == [
        ("Karin", 0, 1)
    ]

    essay = teacher.essay(ID, alva)
    ((mark),) = essay["marks"]
    assert (essay["text"][mark["start"] : mark["end"]], mark["correction"]) == ("fint", "vackert")
    assert not {"skolann", "Ölland"} & {
        essay["text"][found["start"] : found["end"]] for found in essay["findings"]
    }
    first = teacher.essay(ID, alva, draft=essay["drafts"][0]["id"])
    assert first["text"] == "Vi åkte till Ölland."
    assert first["assessment"] == {
        "grade": "C+",
        "levels": {"language": "B"},
        "comment": "Fin början.",
        "praise": None,
    }
    assert [(other["assessor"], other["grade"], other["comment"]) for other in first["others"]] == [
        ("Karin", "D", "Lite kort.")
    ]
    assert teacher.rows(ID)["Alva Berg"]["draft_number"] == 2

    assert teacher.ask("GET", f"assignments/{ID}/grade-sheet")["filled"] == 1
    assert (alva["is_inherited"], alva["needs_reading"]) == (True, True)
    teacher.assess(alva, grade="C+")
    assert not teacher.rows(ID)["Alva Berg"]["needs_reading"]


def test_the_assignments_of_one_class_get_their_pupils_in_common(start, tmp_path):
    more = """
        INSERT INTO assignments VALUES (2, 'b', '', 'Hösten', '9a', '', 'sv', '', '["U", "G"]', '["stil"]',
            '[]', '2026-12-05 18:00:00', 0);
        INSERT INTO essays VALUES (4, 2, 1, 'Alva Berg - Hösten',
            '', 1, 'G', 1, '', '{"stil": "G", "gömd": "U"}', 0),
            (5, 2, 2, 'Uppsats 2', '', 1, '', NULL, '', '{}', 0);
        INSERT INTO versions SELECT id, 1, 'Löven föll.', '[]', '[]', '[]', '[]', '2026-12-05 18:01:00'
            FROM essays WHERE id > 3;
    """
    teacher = start(stored(tmp_path / "old.sqlite", 1, more))
    (school_class,) = teacher.overview()["classes"]
    assert school_class["pupils"] == 3
    texts = teacher.overview(pupil=teacher.rows("b")["Alva Berg"]["pupils"][0])["pupil"]["texts"]
    assert [(text["name"], text["grade"]) for text in texts] == [
        ("Sommaren", "C+"),
        ("Sommaren", "C+"),
        ("Hösten", "G"),
    ]
    assert texts[2]["levels"] == [{"criterion": "stil", "level": "G"}, {"criterion": "gömd", "level": "U"}]


def test_an_upgrade_that_fails_leaves_the_workspace_as_it_was(tmp_path, monkeypatch):
    before = stored(tmp_path / "old.sqlite", 1).read_bytes()
    monkeypatch.setattr(schema_1, "put_back", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Database.open(tmp_path / "old.sqlite")
    assert (tmp_path / "old.sqlite").read_bytes() == before


def test_a_workspace_of_schema_1_with_a_damaged_cell_is_told_so_and_left_as_it_was(start, tmp_path):
    old = stored(tmp_path / "old.sqlite", 1, "UPDATE essays SET aspects = '{';")
    before = old.read_bytes()
    assert start(old).overview()["trouble"]["code"] == "damaged"
    assert old.read_bytes() == before
