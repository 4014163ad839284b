"""A teacher's job with the installed program. The tests run in order, on one computer."""

import io
import shutil
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from betyg import suggest
from betyg.launcher import USUAL_PORT
from tests.support.serving import add_files, ask, when_ready, word_file

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "resources" / "demo"
PUPILS = ["Åsa Öberg", "Bo Ek", "Zoë Šarić", "Dan Lind", "Eva Holm", "Filip Näs", "Greta Sand", "Hugo Berg"]
OF_THIS_PLATFORM = [
    "tests/betyg/test_output.py",
    "tests/betyg/test_computers.py",
    "tests/betyg/test_tables.py",
    "tests/betyg/test_written.py",
    "tests/betyg/page/test_keeping.py",
]


def grades(page, assignment):
    return {row["name"]: row["grade"] for row in when_ready(page, assignment)["rows"]}


def test_from_the_icon_to_the_sheets_and_through_an_upgrade(computer):
    assert "numpy" in (computer.program / "LICENSES.txt").read_text("utf-8")
    with socket.socket() as other_program:
        with suppress(OSError):
            other_program.bind(("127.0.0.1", USUAL_PORT))
            other_program.listen()
        page = computer.click_icon()
    assert page.base_url.port != USUAL_PORT
    assert computer.click_icon().base_url == page.base_url
    assert page.get("/static/main.js").headers["content-type"].startswith("text/javascript")

    assignment = ask(page, "POST", "assignments", json={"name": "Mobiler", "class_name": "9A"})["id"]
    texts = pd.read_csv(DEMO / "class.csv")["text"]
    add_files(
        page, assignment, {f"{name}.docx": word_file(text) for name, text in zip(PUPILS, texts, strict=False)}
    )
    given = {}
    for row, grade in zip(when_ready(page, assignment)["rows"], "ECADBCEF", strict=True):
        ask(page, "PATCH", f"drafts/{row['draft']}/assessment", json={"grade": grade})
        given[row["name"]] = grade
    assert all(row["rank"] for row in when_ready(page, assignment)["rows"])
    computer.run(computer.setup, "/S", exit_code=2)
    computer.quit(page)

    page = computer.click_icon()
    assert grades(page, assignment) == given
    assert set(given) == set(PUPILS)
    workbook, sheets, printable = (
        page.get(f"/workspace/assignments/{assignment}/{name}").raise_for_status().content
        for name in ("workbook", "sheets.zip", "sheets.html")
    )
    assert set(PUPILS) <= {row[0] for row in openpyxl.load_workbook(io.BytesIO(workbook)).active.values}
    assert set(zipfile.ZipFile(io.BytesIO(sheets)).namelist()) == {f"{name}.docx" for name in PUPILS}
    assert printable.decode().count("<article") == len(PUPILS)
    computer.quit(page)

    (stale := computer.program / "python" / "Lib" / "site-packages" / "betyg" / "stale.py").touch()
    computer.run(computer.setup, "/S", "/NOSUGGESTIONS")
    assert not stale.exists()
    page = computer.click_icon()
    assert grades(page, assignment) == given
    assert ask(page, "GET", "overview")["setup"]["suggestions_forbidden"]
    assert not any(row["rank"] or row["suggested"] for row in when_ready(page, assignment)["rows"])
    computer.quit(page)
    (computer.program / "school.toml").unlink()


def test_an_earlier_releases_workspace_is_migrated(computer):
    shutil.rmtree(computer.data, ignore_errors=True)
    computer.data.mkdir()
    with closing(sqlite3.connect(computer.data / "workspace.sqlite")) as old:
        old.executescript((ROOT / "tests/betyg/page/fixtures/workspace-1.sql").read_text("utf-8"))
        stored = {grade for (grade,) in old.execute("SELECT grade FROM essays WHERE NOT removed")} - {""}
    page = computer.click_icon()
    assignments = ask(page, "GET", "overview")["assignments"]
    found = {grade for own in assignments if not own["removed"] for grade in grades(page, own["id"]).values()}
    assert found - {""} == stored != set()
    computer.quit(page)


def test_suggestions_are_those_of_linux(computer):
    shutil.copy(DEMO / "class.csv", computer.home / "Klass 9Ö.csv")
    computer.python("-m", "betyg", "suggest", "Klass 9Ö.csv", "-o", "förslag.csv", "--jobs", 1)
    windows, linux = pd.read_csv(computer.home / "förslag.csv"), suggest(DEMO / "class.csv")
    assert windows[["rank", "grade"]].to_numpy().tolist() == linux[["rank", "grade"]].to_numpy().tolist()
    assert windows["value"].tolist() == pytest.approx(linux["value"].tolist(), abs=0.01)


def test_select_runs_with_two_jobs(computer):
    shutil.copy(DEMO / "essays.csv", computer.home)
    computer.python(
        "-m", "betyg", "select", "essays.csv", "-o", "körning", "--clf", "lda", "--folds", 3, "--jobs", 2
    )
    computer.python("-m", "betyg", "score", "körning", "essays.csv", "-o", "betyg.csv", "--jobs", 2)
    assert pd.read_csv(computer.home / "betyg.csv")["grade"].count() > 90


def test_the_tests_of_paths_locking_and_encodings_pass(computer):
    tools = computer.home / "tools"
    platform = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        "3.11",
        "--python",
        sys.executable,
    ]
    pinned = ["--constraint", ROOT / "constraints.txt", "pytest", "hypothesis", "httpx"]
    subprocess.run(
        [sys.executable, "-m", "uv", "pip", "install", "-q", *platform, "--target", tools, *pinned],
        check=True,
    )
    shutil.copytree(ROOT / "tests", computer.home / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    options = ["-q", "--tb=short", "--import-mode=importlib", "-o", "pythonpath=."]
    assert " passed" in computer.python("-m", "pytest", *options, *OF_THIS_PLATFORM, PYTHONPATH="tools")


def test_uninstalling_erases_her_work_only_when_asked(computer):
    assert (computer.data / "workspace.sqlite").is_file()
    computer.uninstall()
    assert (computer.data / "workspace.sqlite").is_file()
    assert not computer.icon.exists()
    computer.run(computer.setup, "/S")
    computer.uninstall("/ERASE")
    assert not computer.data.exists()
