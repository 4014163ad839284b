"""Who reaches a workspace, and how the server starts."""

import json
import re
import stat
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import uvicorn
from click import testing

from betyg.web import access
from betyg.web.app import WORKSPACE_ROUTERS
from betyg.web.routes import viewing

pytestmark = pytest.mark.usefixtures("unanalysed")

OPEN_TO_ALL = {"/", "/phrases", "/session", "/openapi.json", "/static"}


def test_no_workspace_route_answers_without_its_token(teacher):
    id = teacher.assignment({"Alva": "Hon läser."})
    routes = [route for router in WORKSPACE_ROUTERS for route in router.routes]
    assert len(routes) > 20
    for route in routes:
        for token in ("", "wrong", teacher.client.headers["X-Betyg-Token"][:-1]):
            (method,) = route.methods
            answer = teacher.client.request(
                method,
                route.path.format(id=id, part=1, number=1),
                content=b"{",
                headers={"X-Betyg-Token": token},
            )
            assert (route.path, answer.status_code) == (route.path, 403)
    assert list(teacher.rows(id)) == ["Alva"]
    assert {route.path for route in viewing.entrance.routes} <= OPEN_TO_ALL


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://localhost:8080"}, 403),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "example.org"}, 400),
    ],
)
def test_even_her_token_opens_nothing_from_another_sites_page(teacher, headers, status):
    answers = [
        teacher.client.post(path, json={}, headers=headers) for path in ("/session", "/workspace/assignments")
    ]
    assert [answer.status_code for answer in answers] == [status] * 2
    assert len(teacher.overview()["assignments"]) == (status == 200)


def test_no_answer_may_be_cached_framed_or_run_as_a_page(teacher):
    id = teacher.assignment({"Alva": "Hon läser."}, name='../"Novell"\r\nX: 1')
    for path in ("/", "/workspace/overview", f"/workspace/assignments/{id}/cograding", "/manual/sv/facts"):
        headers = teacher.client.get(path).raise_for_status().headers
        assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    saved_as = teacher.client.get(f"/workspace/assignments/{id}/sheets.html").headers["Content-Disposition"]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w.%]+html", saved_as)
    assert "%2F" not in saved_as
    assert teacher.client.get("/manual/%2E%2E/sv%2Fpack.toml").status_code == 404


def test_a_visitor_has_a_workspace_of_their_own_that_never_reaches_the_disk(
    teacher, workspace_file, pupils, monkeypatch, tmp_path
):
    own = teacher.assignment({"Alva": "Hon läser."}, name="Hennes")
    teacher.essay(own, teacher.rows(own)["Alva"])
    monkeypatch.setenv("BETYG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    one, other = teacher.visitor(), teacher.visitor()
    assert one.ask("GET", "overview", params={"assignment": own})["assignment"] is None
    assert "tagits bort" in one.refusal("PATCH", f"assignments/{own}", json={"name": "Min"})
    id = one.assignment()
    one.add_files(id, {f"{name}.txt": text.encode() for name, text in pupils["text"][:2].items()})
    assert len(one.rows(id)) == 2
    for name in ("workbook", "sheets.zip", "cograding"):
        one.file(f"assignments/{id}/{name}")
    seen = other.ask("GET", "overview")
    assert (seen["temporary"], seen["assignments"]) == (True, [])
    other.ask("DELETE", "everything")
    assert len(one.rows(id)) == 2
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_visitors_are_bounded_and_a_newcomer_never_costs_anybody_their_work(teacher, monkeypatch):
    monkeypatch.setattr(access, "MOST_VISITORS", 2)
    monkeypatch.setattr(access, "VISITOR_BYTES", 200_000)
    busy, idle = teacher.visitor(), teacher.visitor()
    id = busy.assignment({"Bo": "Han läser."})
    teacher.visitor().assignment()
    assert idle.client.get("/workspace/revision").status_code == 403
    assert teacher.client.post("/session", json={}).json()["code"] == "crowded"
    long = busy.post(f"assignments/{id}/preview-texts", texts=[{"name": "Lång", "text": "ord " * 49_000}])
    assert "inte plats" in busy.refusal("POST", f"uploads/{long['upload']}/confirm", json={})
    assert list(busy.rows(id)) == ["Bo"]
    monkeypatch.setattr(access, "VISIT_SECONDS", -1)
    assert busy.client.get("/workspace/revision").status_code == 403


def test_the_browser_stays_in_after_a_restart_but_an_old_link_opens_nothing(start, workspace_file):
    first = start(workspace_file).client
    token = first.headers["X-Betyg-Token"]
    key = first.post("/session", json={"keys": [token]}).json()["key"]
    second = start(workspace_file).client
    assert second.post("/session", json={"keys": [token]}).json()["temporary"]
    assert second.post("/session", json={"keys": [token, key]}).json() == {"key": key, "temporary": False}


def test_only_she_can_stop_the_server(start, workspace_file):
    stopped = threading.Event()
    teacher = start(workspace_file, quit=stopped.set)
    visitor = teacher.visitor()
    assert [own.overview()["setup"]["can_quit"] for own in (teacher, visitor)] == [True, False]
    assert visitor.refused("POST", "quit")["code"] == "not_for_visitors"
    assert not stopped.is_set()
    teacher.post("quit")
    assert stopped.is_set()


@pytest.fixture
def serve(betyg, workspace_file, monkeypatch):
    """Runs the command up to where it would begin to answer. Gives its output and the files it opened."""
    opened, is_open = [], threading.Event()

    def open_browser(url):
        file = Path(url2pathname(urlsplit(url).path))
        opened.append((url, file.read_text(), stat.S_IMODE(file.stat().st_mode)))
        is_open.set()

    monkeypatch.setattr(webbrowser, "open", open_browser)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr("betyg.web.server.default_path", lambda: workspace_file)
    monkeypatch.delenv("BETYG_WORKSPACE", raising=False)

    def run(*arguments, opens=False):
        result = betyg("serve", "--port", 0, *arguments)
        assert is_open.wait(30 if opens else 0.1) == opens
        return result, opened

    return run


def test_a_script_gets_the_plain_address_and_no_browser(serve, workspace_file):
    facts = json.loads(serve("--json")[0].stdout)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", facts["url"])
    assert re.fullmatch(re.escape(facts["url"]) + r"#token=[\w-]{43}", facts["workspace_url"])
    assert facts["workspace"] == str(workspace_file)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", serve()[0].stdout.split()[1])


def test_from_a_terminal_the_browser_opens_without_the_token_on_its_command_line(serve, monkeypatch):
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda _: True)
    serve("--no-browser")
    result, [(url, page, mode)] = serve(opens=True)
    link = result.stdout.split()[1]
    assert "#token=" in link
    assert link in page
    assert "token" not in url.rpartition("/")[2]
    assert sys.platform == "win32" or mode == 0o600


def test_a_server_with_no_data_folder_says_so_and_serves(serve, workspace_file):
    workspace_file.parent.write_text("A file, where the folder should be.")
    result, _ = serve("--json")
    assert json.loads(result.stdout)["workspace"] is None
    assert "nothing that is done on the page is saved" in result.stderr
