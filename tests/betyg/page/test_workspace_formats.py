"""What earlier versions stored opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from betyg.store.workspace import schema_1
from betyg.store.workspace.database import Database

pytestmark = pytest.mark.usefixtures("unanalysed")

FIXTURES = Path(__file__).parent / "fixtures"
ID = "0123456789abcdef0123456789abcdef"


def stored(path, version, more=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / f"workspace-{version}.sql").read_text("utf-8") + more)
    return path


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
