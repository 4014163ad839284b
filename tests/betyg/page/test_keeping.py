"""Her work is kept, and gone when she deletes it."""

import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from threading import Event

import httpx
import pytest

from betyg.store.workspace.database import Database
from betyg.wording.errors import UserError
from tests.support.serving import ask, served

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_her_account_can_read_the_file_and_its_journal(workspace_file):
    Database.open(workspace_file).close()
    workspace_file.chmod(0o644)
    with closing(Database.open(workspace_file)) as database, database.changing():
        database.rows("UPDATE workspace SET preferences = '[]'")
        paths = [workspace_file.parent, *sorted(workspace_file.parent.iterdir())]
        assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600, 0o600]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE other (a)", "another program's database"),
        ((FIXTURES / "workspace-1.sql").read_text("utf-8") + "PRAGMA user_version = 2", "a newer betyg"),
        (None, "not a database"),
    ],
    ids=["foreign", "newer", "text"],
)
def test_a_file_that_is_no_workspace_of_ours_is_left_untouched(tmp_path, script, message):
    path = tmp_path / "file"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_text("Min uppsats. " * 100)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(UserError, match=message):
        Database.open(path)
    assert (path.read_bytes(), path.stat().st_mode) == before


def test_a_workspace_of_schema_1_opens_whole(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as connection:
        connection.executescript((FIXTURES / "workspace-1.sql").read_text("utf-8"))
    teacher = start(tmp_path / "old.sqlite")
    opened = teacher.opened(1, essay=1)
    about, (alva, photo) = opened["about"], opened["rows"]
    assert (about["name"], about["class_name"], about["task"]) == ("Sommaren", "9A", "Berätta om en resa.")
    assert (alva["name"], alva["grade"], alva["comment"]) == ("Alva Berg", "C+", "Fin början.")
    assert (alva["version"], alva["graded_earlier"], alva["aspects"]) == (2, True, {"språk": "B"})
    assert (photo["grade"], photo["flags"][0]["evidence"]) == ("-", "Bo.jpg is a picture.")
    assert [one["name"] for one in opened["removed"]] == ["Cecilia"]
    essay = opened["essays"]["1"]
    marked = {essay["text"][mark["start"] : mark["end"]]: mark for mark in essay["marks"]}
    assert (marked["fint"]["own"], marked["fint"]["suggestions"]) == (True, ["vackert"])
    assert not {"skolann", "Ölland"} & set(marked)
    assert [(one["colleague"], one["same"], one["lower"]) for one in opened["agreements"]] == [
        ("Karin", 0, 1)
    ]
    assert teacher.ask("GET", "assignments/1/grade-sheet")["filled"] == 1


def leftovers(workspace_file, words):
    stored = b"".join(path.read_bytes() for path in workspace_file.parent.iterdir())
    return [word for word in words if word.encode() in stored]


def test_removing_can_be_undone_and_deleting_leaves_nothing_in_the_files(teacher, workspace_file, pupils):
    texts = {"Alva Berg": "Enhörningen sov. " + pupils["text"].iloc[0] * 5, "Bo Lind": "Valrossen simmar."}
    id = teacher.assignment(texts, name="Fabeln", class_name="9Ö", task="Skriv en saga.", scale="Svag, Stark")
    alva, bo = teacher.rows(id).values()
    teacher.edit(alva, grade="Stark", comment="Första kommentaren")
    teacher.edit(alva, comment="Andra kommentaren")
    teacher.edit(bo, grade="Svag", removed=True)
    assert teacher.ask("GET", "overview")["assignments"][0]["essays"] == len(teacher.rows(id)) == 1
    teacher.edit(bo, removed=False)
    assert teacher.rows(id)["Bo Lind"]["grade"] == "Svag"

    teacher.edit(bo, removed=True)
    teacher.ask("DELETE", f"assignments/{id}/removed")
    words = ["Alva", "Enhörningen", "Fabeln", "9Ö", "en saga", "Stark", "Andra kommentaren"]
    assert leftovers(workspace_file, [*words, "Valrossen", "Bo Lind", "Första kommentaren"]) == words
    teacher.ask("DELETE", "everything")
    assert leftovers(workspace_file, words) == []
    assert teacher.ask("GET", "overview")["assignments"] == []
    assert teacher.assignment() != id


def test_two_tabs_that_change_different_things_both_get_their_way(teacher):
    id = teacher.assignment({"Alva": "Hon läser."})
    row, revision = teacher.rows(id)["Alva"], teacher.ask("GET", "revision")
    changes = [
        {"grade": "b -"},
        {"comment": "Bra"},
        {"aspects": {"språk": "A"}},
        {"aspects": {"innehåll": "C"}},
    ]
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda change: teacher.edit(row, **change), changes))
    row = teacher.rows(id)["Alva"]
    assert (row["grade"], row["comment"], row["aspects"]) == ("B-", "Bra", {"språk": "A", "innehåll": "C"})
    assert teacher.ask("GET", "revision") == revision + 4


def test_a_kill_in_the_middle_of_saving_loses_no_acknowledged_grade(start, workspace_file):
    acknowledged, enough = dict.fromkeys(range(1, 5), 0), Event()

    def keep_grading(server, essay):
        with server.client() as client, suppress(httpx.TransportError):
            for turn in count(1):
                change = {"grade": str(turn % 100), "comment": f"{turn} " * 1000}
                ask(client, "PATCH", f"essays/{essay}", json=change)
                acknowledged[essay] = turn
                if min(acknowledged.values()) >= 10:
                    enough.set()

    with served(workspace_file) as server, server.client() as client, ThreadPoolExecutor(4) as tabs:
        ask(client, "POST", "assignments", json={"scale": "0-99"})
        ask(client, "POST", "assignments/1/essays", json={"essays": [{"text": "Hon läser."}] * 4})
        grading = [tabs.submit(keep_grading, server, essay) for essay in acknowledged]
        is_enough = enough.wait(120)
        server.process.kill()
        assert [tab.result() for tab in grading] == [None] * 4
        assert is_enough
    for row in start(workspace_file).rows(1).values():
        turn = int(row["comment"].split()[0])
        assert turn - acknowledged[row["id"]] in (0, 1)
        assert (row["grade"], row["comment"]) == (str(turn % 100), f"{turn} " * 1000)
