"""Her work is kept whatever happens to the file, and is gone when she erases it."""

import random
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from threading import Event

import httpx
import pytest

from betyg import limits
from betyg.store.workspace import database
from betyg.store.workspace.database import Database
from betyg.store.workspace.schema import APPLICATION_ID, SCHEMA_VERSION
from betyg.wording.errors import UserError
from tests.support.serving import add_texts, ask, served

pytestmark = pytest.mark.usefixtures("unanalysed")

TEXTS = {"Alva Berg": "Enhörningen sov. " * 500, "Bo Lind": "Valrossen simmar."}


def leftovers(workspace_file, words):
    stored = b"".join(path.read_bytes() for path in workspace_file.parent.rglob("*") if path.is_file())
    return [word for word in words if word.encode() in stored]


def grades(teacher, id):
    return [row["grade"] for row in teacher.rows(id).values()]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_her_account_can_read_the_file_its_journal_and_its_backups(workspace_file):
    Database.open(workspace_file).close()
    workspace_file.chmod(0o644)
    with closing(Database.open(workspace_file)) as opened:
        opened.back_up()
        with opened.changing():
            opened.rows("UPDATE workspace SET preferences = '[]'")
            paths = [workspace_file.parent, *workspace_file.parent.rglob("*")]
            assert sorted(stat.S_IMODE(path.stat().st_mode) for path in paths) == [0o600] * 3 + [0o700] * 2


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE other (a)", "another program's database"),
        (
            f"CREATE TABLE a (a); PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {SCHEMA_VERSION + 1}",
            "a newer betyg",
        ),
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


def test_erasing_leaves_nothing_in_the_file_its_history_or_its_backups(teacher, workspace_file):
    id = teacher.assignment(TEXTS, name="Fabeln", class_name="9Ö", task="Skriv en saga.", scale="Svag, Stark")
    alva, bo = teacher.rows(id).values()
    teacher.assess(alva, grade="Stark", comment="Alvas kommentar")
    for comment in ("Första kommentaren", "Andra kommentaren"):
        teacher.assess(bo, comment=comment)
    teacher.patch(f"essays/{bo['id']}", name="Bosse")
    teacher.undo(teacher.add_texts(id, {"Cia Ångrad": "Ekorren hoppar."}))
    teacher.patch(f"essays/{bo['id']}", removed=True)
    teacher.ask("GET", "revision")
    assert len(teacher.overview()["backups"]) == 1

    teacher.ask("DELETE", f"assignments/{id}/removed")
    kept = ["Alva", "Enhörningen", "Fabeln", "9Ö", "en saga", "Stark", "Alvas kommentar"]
    gone = ["Valrossen", "Bo Lind", "Bosse", "Första kommentaren", "Andra kommentaren", "Ångrad", "Ekorren"]
    assert leftovers(workspace_file, kept + gone) == kept
    assert len(teacher.overview()["backups"]) == 1

    token, identity = teacher.client.headers["X-Betyg-Token"], teacher.overview()["identity"]
    old_key = teacher.client.post("/session", json={"keys": [token]}).json()["key"]
    new_key = teacher.ask("DELETE", "everything")["key"]
    assert leftovers(workspace_file, [*kept, old_key, identity]) == []
    answers = [
        teacher.client.get("/workspace/overview", headers={"X-Betyg-Token": key})
        for key in (old_key, new_key)
    ]
    assert (answers[0].status_code, answers[1].json()["assignments"]) == (403, [])


def zero_pages(data):
    return data[:8192] + bytes(len(data) - 8192)


DAMAGES = {
    "zeroed": zero_pages,
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "header": lambda data: b"x" * 200 + data[200:],
    "one record": lambda data: data.replace(b'"scale": [', b'"scale": 7,'),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_workspace_says_so_and_is_restored_from_its_backup(start, workspace_file, damage):
    first = start(workspace_file)
    id = first.assignment(TEXTS, {"Alva Berg": "B"})
    key = first.client.post("/session", json={"keys": [first.client.headers["X-Betyg-Token"]]}).json()["key"]
    first.stop()
    workspace_file.write_bytes(DAMAGES[damage](workspace_file.read_bytes()))

    teacher = start(workspace_file)
    teacher.client.headers["X-Betyg-Token"] = key
    shown = teacher.overview()
    assert (shown["trouble"]["code"], teacher.ask("GET", "revision")) == ("damaged", 0)
    assert "skadad" in teacher.refusal("POST", "assignments", json={})
    assert teacher.post(f"backups/{shown['backups'][0]['id']}/restore") == {"key": key}
    assert grades(teacher, id) == ["B", ""]


@pytest.mark.parametrize("trouble", ["damaged", "locked", "full"])
def test_erasing_all_works_whatever_is_wrong(start, workspace_file, monkeypatch, trouble):
    if trouble == "locked" and sys.platform == "win32":
        pytest.skip("On Windows the emptied file stays, and with it the other program's lock")
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.01)
    first = start(workspace_file)
    id = first.assignment(TEXTS)
    first.stop()
    with closing(sqlite3.connect(workspace_file)) as other:
        if trouble == "damaged":
            workspace_file.write_bytes(zero_pages(workspace_file.read_bytes()))
        elif trouble == "locked":
            other.execute("BEGIN EXCLUSIVE")
        else:
            monkeypatch.setattr(database, "PRAGMAS", (*database.PRAGMAS, "max_page_count = 1"))
        teacher = start(workspace_file)
        assert (
            teacher.refused("PATCH", f"assignments/{id}", json={"task": "ord " * 40_000})["code"] == trouble
        )
        monkeypatch.undo()
        teacher.ask("DELETE", "everything")
    assert leftovers(workspace_file, ["Alva", "Valrossen"]) == []
    assert teacher.overview()["trouble"] is None


@pytest.mark.skipif(sys.platform == "win32", reason="On Windows, only an administrator makes links")
def test_a_pupil_is_erased_where_there_is_no_room_for_a_journal(teacher, workspace_file):
    id = teacher.assignment(TEXTS)
    journal = workspace_file.with_name(f"{workspace_file.name}-journal")
    journal.symlink_to(workspace_file.parent / "absent" / "journal")
    alva = teacher.rows(id)["Alva Berg"]
    assert (
        teacher.refused("PATCH", f"drafts/{alva['draft']}/assessment", json={"grade": "A"})["code"]
        == "not_saved"
    )
    teacher.ask("DELETE", f"pupils/{alva['pupils'][0]}")
    assert leftovers(workspace_file, ["Alva", "Enhörningen", "Valrossen"]) == ["Valrossen"]


def test_a_lock_is_waited_out_with_nothing_lost(start, workspace_file, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.01)
    teacher = start(workspace_file)
    id = teacher.assignment(TEXTS, {"Bo Lind": "E"})
    with closing(sqlite3.connect(workspace_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert teacher.overview(assignment=id)["trouble"]["code"] == "locked"
        assert teacher.ask("GET", "revision") == 0
    assert grades(teacher, id) == ["", "E"]


def test_a_backup_moves_to_another_computer_and_a_restore_can_be_regretted(start, teacher, tmp_path):
    id = teacher.assignment(TEXTS, {"Alva Berg": "A"})
    key = teacher.client.post("/session", json={"keys": [teacher.client.headers["X-Betyg-Token"]]}).json()[
        "key"
    ]
    backup = teacher.file("backup")
    assert key.encode() not in backup
    elsewhere = start(tmp_path / "new" / "workspace.sqlite")
    own = elsewhere.assignment({"Cia": "De läser."}, {"Cia": "D"})
    for wrong in (b"", b"Min uppsats. " * 100, backup[:-5000], zero_pages(backup)):
        assert elsewhere.refused("PUT", "backup", content=wrong)["code"] == "not_a_backup"
    for restoring in (elsewhere, elsewhere.visitor()):
        restoring.ask("PUT", "backup", content=backup)
        assert grades(restoring, id) == ["A", ""]
    elsewhere.post(f"backups/{elsewhere.overview()['backups'][0]['id']}/restore")
    assert grades(elsewhere, own) == ["D"]


def test_only_her_own_backup_may_be_larger_than_an_upload(start, workspace_file, monkeypatch):
    monkeypatch.setattr(limits, "WEB_UPLOAD_BYTES", 50_000)
    teacher = start(workspace_file)
    id = teacher.assignment(TEXTS)
    backup = teacher.file("backup")
    assert teacher.client.post("/workspace/cograding", content=backup).status_code == 413
    assert teacher.visitor().refused("PUT", "backup", content=backup)["code"] == "backup_too_large"
    teacher.ask("PUT", "backup", content=backup)
    assert list(teacher.rows(id)) == list(TEXTS)


def test_a_kill_in_the_middle_of_saving_loses_no_acknowledged_grade(start, workspace_file):
    enough = Event()

    def keep_grading(server, draft):
        with server.client() as client, suppress(httpx.TransportError):
            for turn in count(1):
                change = {"grade": str(turn % 100), "comment": f"{turn} " * 1000}
                ask(client, "PATCH", f"drafts/{draft}/assessment", json=change)
                acknowledged[draft] = turn
                if min(acknowledged.values()) >= 10:
                    enough.set()

    with served(workspace_file) as server, server.client() as client, ThreadPoolExecutor(4) as tabs:
        id = ask(client, "POST", "assignments", json={"scale": "0-99"})["id"]
        add_texts(client, id, dict.fromkeys("1234", "Hon läser."))
        rows = ask(client, "GET", "overview", params={"assignment": id})["assignment"]["rows"]
        acknowledged = {row["draft"]: 0 for row in rows}
        grading = [tabs.submit(keep_grading, server, draft) for draft in acknowledged]
        is_enough = enough.wait(120)
        server.process.kill()
        assert [tab.result() for tab in grading] == [None] * 4
        assert is_enough
    for row in start(workspace_file).rows(id).values():
        turn = int(row["comment"].split()[0])
        assert turn - acknowledged[row["draft"]] in (0, 1)
        assert (row["grade"], row["comment"]) == (str(turn % 100), f"{turn} " * 1000)


def test_damage_anywhere_in_the_file_is_told_or_does_no_harm(start, workspace_file):
    first = start(workspace_file)
    id = first.assignment({"Alva Berg": "Hon går till skolann.", "Bo Lind": "Han läser."}, class_name="9A")
    alva = first.rows(id)["Alva Berg"]
    first.assess(alva, grade="B", comment="Bra.", levels={"content": "A"})
    first.essay(id, alva)
    first.stop()
    data, chance = workspace_file.read_bytes(), random.Random(0)
    teacher, states = start(workspace_file), set()
    opened = teacher.client.app.state.doorkeeper.workspace_of(teacher.client.headers["X-Betyg-Token"])
    for place in chance.sample([at for at, byte in enumerate(data) if byte and at > 100], 100):
        with opened.store.database._closed():
            workspace_file.write_bytes(data[:place] + b"\xff" * 3 + data[place + 3 :])
        opened.forget()
        shown = teacher.overview(assignment=id, essay=alva["id"], pupil=alva["pupils"][0])
        states.add(shown["trouble"] and shown["trouble"]["code"])
        for answer in (
            teacher.client.get("/workspace/changes"),
            teacher.client.patch(f"/workspace/drafts/{alva['draft']}/assessment", json={"grade": "A"}),
        ):
            assert answer.status_code in (200, 400)
    assert states == {None, "damaged"}


def test_a_damaged_analysis_is_made_anew(start, workspace_file):
    first = start(workspace_file)
    id = first.assignment({"Alva": "Hon gick till skolann."})
    findings = first.essay(id, row := first.rows(id)["Alva"])["findings"]
    first.stop()
    with closing(sqlite3.connect(workspace_file)) as connection, connection:
        assert connection.execute("UPDATE analyses SET analysis = substr(analysis, 1, 40)").rowcount
    assert start(workspace_file).essay(id, row)["findings"] == findings != []


def test_three_days_of_backups_are_kept(workspace_file):
    with closing(Database.open(workspace_file)) as opened:
        opened.back_up()
        (today,) = workspace_file.parent.glob("*-backups/*")
        for stamp in ("20260101-080000-0", "20260102-080000-0", "20260103-080000-0", "20260103-170000-0"):
            today.with_stem(stamp).write_bytes(today.read_bytes())
        opened.back_up()
        newest, *older = opened.backups.listed()
    assert newest.id > today.stem
    assert [backup.time for backup in older] == ["2026-01-03 17:00:00", "2026-01-02 08:00:00"]
