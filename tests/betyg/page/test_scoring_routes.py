"""The routes for programs, and the guards around all routes."""

import asyncio
import io
import json
import mimetypes
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from fastapi.testclient import TestClient

import betyg as api
from betyg import limits
from betyg.options import AnalysisOptions
from betyg.web import scoring_service
from betyg.web.access import Doorkeeper
from betyg.web.app import create_app
from betyg.web.scoring_service import ScoringService
from betyg.workspace.analyst import Analyst

pytestmark = pytest.mark.filterwarnings("ignore::betyg.notices.BetygWarning")


@pytest.fixture(scope="module")
def service(demo_run):
    return ScoringService(api.load_model(demo_run), AnalysisOptions())


def app_of(service):
    return create_app(service, Doorkeeper(Analyst(AnalysisOptions())))


@pytest.fixture
def client(service):
    return TestClient(app_of(service), base_url="http://localhost:8000")


@pytest.fixture(scope="module")
def texts(demo_essays):
    return list(pd.read_csv(demo_essays)["text"])


def score(client, texts, route="/api/score", **options):
    return client.post(route, json={"essays": [{"text": text} for text in texts]}, **options)


def test_the_route_gives_what_the_library_gives(client, demo_run, texts):
    *scores, empty = score(client, [*texts[:3], "?!"]).json()["scores"]
    expected = api.score(api.load_model(demo_run), texts[:3])
    assert [(one["grade"], one["value"]) for one in scores] == list(
        zip(expected["grade"], expected["value"], strict=True)
    )
    assert (empty["id"], empty["grade"], empty["flags"][0]["flag"]) == ("4", None, "no_words")


def test_it_is_described_in_openapi(client):
    described = client.get("/openapi.json").json()
    assert "post" in described["paths"]["/api/score"]
    assert set(described["components"]["schemas"]["Score"]["required"]) == {
        "id",
        "grade",
        "value",
        "confidence",
        "flags",
    }


def test_twenty_clients_at_once_get_their_own_answers(client, texts):
    alone = [score(client, [text]).json() for text in texts[:20]]
    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(lambda text: score(client, [text]).json(), texts[:20])) == alone
    assert len({answer["scores"][0]["value"] for answer in alone}) == 20


def test_errors_are_placed_in_the_text_as_it_was_sent(client):
    text = "😀 Hon gick till skolann idag."
    (error,) = client.post("/api/explain", json={"essay": {"text": text}}).json()["errors"]
    assert text[error["start"] : error["end"]] == "skolann"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:8000"}, 200),
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers, status):
    assert score(client, ["Hon läser."], headers=headers).status_code == status


def test_uploads_are_limited_with_or_without_a_stated_length(service, monkeypatch):
    monkeypatch.setattr(limits, "WEB_UPLOAD_BYTES", 1000)
    client = TestClient(app_of(service), base_url="http://localhost")
    assert client.post("/api/read", files={"files": ("a.txt", b"ord " * 500)}).status_code == 413
    chunks, as_json = iter([b" " * 600] * 3), {"Content-Type": "application/json"}
    assert client.post("/api/score", content=chunks, headers=as_json).status_code == 413


def test_nothing_is_written_to_disk(client, monkeypatch, tmp_path):
    monkeypatch.setenv("BETYG_CACHE", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    large = pd.DataFrame({"id": range(300), "text": "Hon läser en bok. " * 250}).to_csv(index=False)
    assert len(large) > 2**20
    assert len(client.post("/api/read", files={"files": ("klass.csv", large)}).json()["essays"]) == 300
    assert score(client, ["Hon läser en annan bok."]).status_code == 200
    exported = client.post("/api/export", json={"rows": [{"id": "=1", "text": "Hon läser.", "grade": "G"}]})
    assert list(tmp_path.iterdir()) == []
    assert list(pd.read_excel(io.BytesIO(exported.content)).iloc[0, :3]) == ["=1", "Hon läser.", "G"]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"essays": []}', 422, "at least 1"),
        ('{"essays": [{"text": 5}]}', 422, "string"),
        ('{"essays": [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}]}', 400, "duplicate ids"),
        ('{"essays": [{"text": "x"}], "prompt": "3"}', 400, "prompt"),
        ("{", 422, "JSON"),
    ],
)
def test_a_faulty_request_is_told_why(client, body, status, message):
    answer = client.post("/api/score", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert message in answer.text


def test_half_a_character_is_no_crash(client):
    body = r'{"essays": [{"id": "\ud800", "text": "Hon \ud800 läser."}], "task": "\ud800"}'
    assert (
        client.post("/api/score", content=body, headers={"Content-Type": "application/json"}).status_code
        < 500
    )
    assert client.post("/api/read", content=b"x", headers={"Content-Type": "text/plain"}).status_code == 400
    assert client.post("/api/read", files={"other": (None, "x")}).status_code == 400


def test_half_a_character_is_exported_and_explained(client):
    def post(route, body):
        return client.post(route, content=json.dumps(body), headers={"Content-Type": "application/json"})

    row = {"id": "a\ud800", "text": "Hon \ud83d läser.", "grade": "\ud800", "flags": ["\ud800"]}
    exported = post("/api/export", {"rows": [row]})
    assert list(pd.read_excel(io.BytesIO(exported.content)).iloc[0, :2]) == ["a?", "Hon ? läser."]
    text = "\ud83d Hon gick till skolann idag."
    errors = post("/api/explain", {"essay": {"text": text}}).json()["errors"]
    assert "skolann" in [text[error["start"] : error["end"]] for error in errors]
    table = json.dumps({"id": "a", "text": "Hon \ud83d läser."})
    assert client.post("/api/read", files={"files": ("a.jsonl", table)}).status_code == 200


def test_scripts_have_their_type_whatever_the_registry_says(service):
    mimetypes.add_type("text/plain", ".js")
    client = TestClient(app_of(service), base_url="http://localhost")
    assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")


def test_scoring_stops_when_the_client_has_left(service, texts, monkeypatch):
    steps, has_begun, has_ended = [], threading.Event(), threading.Event()
    score_batch = scoring_service.score_batch

    def counted(batch, progress, **settings):
        def step(done, total):
            steps.append(done)
            has_begun.set()
            time.sleep(0.05)
            progress(done, total)

        try:
            return score_batch(batch, step, **settings)
        finally:
            has_ended.set()

    monkeypatch.setattr(scoring_service, "score_batch", counted)
    body = [json.dumps({"essays": [{"text": text} for text in texts]}).encode()]

    async def receive():
        if body:
            return {"type": "http.request", "body": body.pop()}
        await asyncio.to_thread(has_begun.wait)
        return {"type": "http.disconnect"}

    async def send(message):
        pass

    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/api/score", "query_string": b"", "headers": headers}
    asyncio.run(app_of(service)(scope, receive, send))
    assert has_ended.wait(60)
    assert 0 < len(steps) < len(texts) / 2


def test_without_a_model_one_is_trained_once_and_only_when_a_program_asks(demo_run, monkeypatch, texts):
    trained = []

    def train(essays, **keywords):
        trained.append(essays)
        return api.load_run(demo_run)

    monkeypatch.setattr("betyg.api.train.train", train)
    client = TestClient(app_of(ScoringService(None, AnalysisOptions())), base_url="http://localhost")
    assert client.get("/").status_code == client.post("/session", json={}).status_code == 200
    assert trained == []
    assert client.get("/api/model").json()["demo"]
    assert score(client, texts[:1]).json()["scores"][0]["grade"] in ("IG", "G", "VG", "MVG")
    assert [essays.name for essays in trained] == ["essays.csv"]
