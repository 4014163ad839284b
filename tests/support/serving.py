"""A server of one's own, and what the page asks of it."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from tests.support.samples import docx

POLL_SECONDS = 0.15
"""As the page does while it waits."""


@dataclass(frozen=True)
class Served:
    url: str
    link: str
    process: subprocess.Popen

    def client(self) -> httpx.Client:
        headers = {"X-Betyg-Token": self.link.partition("#token=")[2]}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)


@contextmanager
def served(workspace: Path, *arguments: object, port: int = 0) -> Iterator[Served]:
    """A `betyg serve` of its own, by default on a free port of loopback."""
    options = ["--workspace", workspace, "--port", port, "--json", *arguments]
    command = [sys.executable, "-m", "betyg", "serve", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            facts = json.loads("".join(iter(lambda: process.stdout.readline().strip("}\n"), "")) + "}")
            yield Served(facts["url"], facts["workspace_url"], process)
        finally:
            process.terminate()


def word_file(text: str) -> bytes:
    return docx(text.split("\n\n"))


def ask(client: httpx.Client, method: str, path: str, **request: Any) -> Any:
    answer = client.request(method, f"/workspace/{path}", **request)
    assert answer.is_success, answer.text
    return answer.json()


def add_files(client: httpx.Client, id: str, files: Mapping[str, bytes]) -> dict[str, Any]:
    """What the page does with dropped files, if she corrects nothing."""
    found = ask(
        client, "POST", f"assignments/{id}/preview", files=[("files", file) for file in files.items()]
    )
    return ask(client, "POST", f"uploads/{found['upload']}/confirm", json={})


def add_texts(
    client: httpx.Client, id: str, texts: Mapping[str, str], grades: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Both are by the pupils' names."""
    pasted = [
        {"name": name, "text": text, "grade": (grades or {}).get(name, "")} for name, text in texts.items()
    ]
    found = ask(client, "POST", f"assignments/{id}/preview-texts", json={"texts": pasted})
    return ask(client, "POST", f"uploads/{found['upload']}/confirm", json={})


def when_ready(client: httpx.Client, id: str, **wanted: Any) -> dict[str, Any]:
    """The open assignment, once nothing in it is being worked out."""
    while (shown := ask(client, "GET", "overview", params={"assignment": id, **wanted}))["working"]:
        time.sleep(POLL_SECONDS)
    return shown["assignment"]
