"""The page's server: the time until a class of 30 Word files is ready, and to save a grade.

python -m benchmarks.page
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import pandas as pd

from betyg.data.demo import DEMO_ESSAYS
from tests.support.samples import docx

CLASS, STORED = 30, 100
SCALE = "IG, G, VG, MVG"
POLL_SECONDS = 0.15
"""As the page does while it waits."""
FINDING_FILES_SECONDS = 3
"""The time that a teacher takes, at the least, between the page's opening and the drop of her files."""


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
    return client.request(method, f"/workspace/{path}", **request).raise_for_status().json()


def add_files(client: httpx.Client, id: int, files: Mapping[str, bytes]) -> list[str]:
    """What the page does with dropped files, if she corrects nothing. Returns its notices."""
    found = ask(client, "POST", f"assignments/{id}/preview", files=[("files", one) for one in files.items()])
    addition = {"essays": [row["essay"] for row in found["essays"]], "grade_sheet": found["grade_sheet"]}
    return ask(client, "POST", f"assignments/{id}/essays", json=addition)["notices"]


def when_ready(client: httpx.Client, id: int, **wanted: Any) -> dict[str, Any]:
    """The open assignment, once nothing in it is being worked out."""
    while True:
        opened = ask(client, "GET", "overview", params={"assignment": id, **wanted})["assignment"]
        waiting = [work for work in (opened["analysis"], opened["checking"]) if work and not work["failed"]]
        waiting += [one for one in opened["essays"].values() if one["marks"] is None or one["explaining"]]
        if not waiting:
            return opened
        time.sleep(POLL_SECONDS)


def measure(server: Served, files: Mapping[str, bytes], grades: Mapping[str, str]) -> str:
    with server.client() as client:
        id = ask(client, "POST", "assignments", json={"scale": SCALE})["id"]
        time.sleep(FINDING_FILES_SECONDS)
        start = time.perf_counter()
        add_files(client, id, files)
        rows = when_ready(client, id)["rows"]
        ready, saving = time.perf_counter() - start, []
        for row in rows:
            when_ready(client, id, essay=row["id"])
            start = time.perf_counter()
            ask(client, "PATCH", f"essays/{row['id']}", json={"grade": grades[row["name"]]})
            opened = when_ready(client, id, essay=row["id"])
            saving.append(1000 * (time.perf_counter() - start))
    if not all(row["grade"] and row["suggested"] for row in opened["rows"]):
        raise SystemExit("Some essay lacks its grade or its suggestion.")
    return (
        f"{len(rows)} Word files ready in {ready:.2f} s; a grade saved and the suggestions updated in "
        f"{np.median(saving):.0f} ms (median; slowest {max(saving):.0f} ms)"
    )


def main() -> None:
    essays = pd.read_csv(DEMO_ESSAYS).set_index("id").sample(frac=1, random_state=0)
    files = [
        {f"{id}.docx": word_file(text) for id, text in essays["text"][start : start + CLASS].items()}
        for start in (0, CLASS)
    ]
    earlier = [{"name": id, "text": row.text, "grade": row.grade} for id, row in essays[-CLASS:].iterrows()]
    with TemporaryDirectory() as folder:
        workspace = Path(folder, "workspace.sqlite")
        with served(workspace) as server, server.client() as client:
            print("An empty workspace:", measure(server, files[0], essays["grade"]))
            for _ in range(STORED - 1):
                id = ask(client, "POST", "assignments", json={"scale": SCALE})["id"]
                ask(client, "POST", f"assignments/{id}/essays", json={"essays": earlier})
        with served(workspace) as server:
            print(f"With {STORED} assignments stored:", measure(server, files[1], essays["grade"]))


if __name__ == "__main__":
    main()
