"""Downloading an encoder, from a stand-in for the hub on this computer."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from betyg.wording.errors import message_of
from featurizer.encoder import load_encoder
from featurizer.errors import FeaturizerError
from featurizer.representations.encoder.hub import FILES
from featurizer.representations.encoder.source import pending_download
from tests.tiny_encoder import build_encoder


@pytest.fixture
def folder(tmp_path):
    return build_encoder(tmp_path / "served")


@pytest.fixture
def requests(folder, tmp_path, monkeypatch):
    """The headers of each request that the hub gets. It has the model `some/model`."""
    from huggingface_hub import constants

    seen = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            seen.append(self.headers)
            if not self.path.startswith("/some/model/"):
                return self.send_error(404)
            content = (folder / self.path.rpartition("/")[2]).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD() or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_TELEMETRY": False,
            "DOWNLOAD_CHUNK_SIZE": 20_000,
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        yield seen
        server.shutdown()


def test_the_default_is_offered_with_its_size_before_the_hub_is_asked(requests, tmp_path):
    assert pending_download("default") == ("FacebookAI/xlm-roberta-base", 1_124_664_985, tmp_path / "hub")
    assert requests == []


def test_a_download_is_announced_then_reports_its_progress_and_happens_once(requests, folder):
    events, size = [], sum((folder / file).stat().st_size for file in FILES[1:])
    encoder = load_encoder("some/model", announce=events.append, progress=lambda *done: events.append(done))
    assert events[0][:2] == ("some/model", size)
    assert len(events) > 5 and events[1:] == sorted(events[1:]) and events[-1] == (size, size)
    assert encoder.files.fingerprint == load_encoder(folder).files.fingerprint
    asked = len(requests)
    assert pending_download("some/model") is None
    assert load_encoder("some/model").files == encoder.files
    assert len(requests) == asked


def test_the_hub_is_told_nothing_of_this_computer_but_its_python(requests):
    load_encoder("some/model")
    told = {part.partition("/")[0] for headers in requests for part in headers["user-agent"].split("; ")}
    assert told <= {"unknown", "hf_hub", "python"}


def test_a_cancelled_download_leaves_no_half_file_and_can_be_made_again(requests, folder, tmp_path):
    class Cancelled(Exception):
        pass

    def cancel_halfway(done, total):
        if done > total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_encoder("some/model", progress=cancel_halfway)
    assert list(tmp_path.rglob("*.incomplete")) == []
    assert pending_download("some/model").size == (folder / "model.safetensors").stat().st_size
    assert load_encoder("some/model").files.fingerprint == load_encoder(folder).files.fingerprint


def test_a_failed_download_is_explained_in_swedish_too(requests):
    with pytest.raises(FeaturizerError, match="can't be downloaded") as raised:
        load_encoder("other/model")
    assert message_of(raised.value).say("sv").startswith("Det går inte att hämta språkmodellen other/model")
