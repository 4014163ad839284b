from functools import partial

import pandas as pd
import pytest
from fastapi.testclient import TestClient

from betyg.options import AnalysisOptions
from betyg.store.workspace.database import Database
from betyg.web.access import Doorkeeper
from betyg.web.app import create_app
from betyg.web.scoring_service import ScoringService
from betyg.workspace.analyst import Analyst
from tests.support.serving import add_files, ask, when_ready

NAMES = [
    "Alva Berg", "Bo Lind", "Cecilia Åström", "David Öhman", "Elsa Nyman", "Farid Haddad",
    "Greta Sjö", "Hugo Ek",
]  # fmt: skip
LETTER_OF = {"IG": "F", "G": "E", "VG": "C", "MVG": "A"}


class Teacher:
    """Does what the page does, over its routes."""

    def __init__(self, client):
        self.client = client
        self.ask, self.add_files = partial(ask, client), partial(add_files, client)
        self.opened = partial(when_ready, client)

    def assignment(self, texts=None, grades=None, **fields):
        id = self.ask("POST", "assignments", json=fields)["id"]
        essays = [
            {"name": name, "text": text, "grade": (grades or {}).get(name, "")}
            for name, text in (texts or {}).items()
        ]
        self.ask("POST", f"assignments/{id}/essays", json={"essays": essays})
        return id

    def rows(self, id):
        return {row["name"]: row for row in self.opened(id)["rows"]}

    def edit(self, row, **changes):
        self.ask("PATCH", f"essays/{row['id']}", json=changes)

    def prefer(self, **changes):
        self.ask("PATCH", "preferences", json=changes)

    def file(self, path, **params):
        return self.client.get(f"/workspace/{path}", params=params).raise_for_status().content

    def refusal(self, method, path, **request):
        """What she is told, in Swedish."""
        answer = self.client.request(method, f"/workspace/{path}", **request)
        assert answer.status_code == 400
        return answer.json()["messages"]["sv"]

    def visitor(self):
        client = TestClient(self.client.app, base_url="http://localhost")
        client.headers["X-Betyg-Token"] = client.post("/session", json={}).json()["key"]
        return Teacher(client)


@pytest.fixture
def start():
    """Starts the application on a workspace's file, and gives its teacher."""
    doorkeepers = []

    def teacher_at(path, model=None):
        doorkeepers.append(Doorkeeper(Analyst(AnalysisOptions(), model), Database.open(path)))
        app = create_app(ScoringService(model, AnalysisOptions()), doorkeepers[-1])
        headers = {"X-Betyg-Token": doorkeepers[-1].token}
        return Teacher(TestClient(app, base_url="http://localhost", headers=headers))

    yield teacher_at
    for doorkeeper in doorkeepers:
        doorkeeper.close()


@pytest.fixture
def workspace_file(tmp_path):
    return tmp_path / "data" / "workspace.sqlite"


@pytest.fixture
def teacher(start, workspace_file):
    return start(workspace_file)


@pytest.fixture(scope="session")
def pupils(demo_essays):
    """Eight essays on one topic, two of each grade, by name: `text` and `grade` from F to A."""
    essays = pd.read_csv(demo_essays).head(26).groupby("grade").head(2).set_axis(NAMES)
    return essays.assign(grade=essays["grade"].map(LETTER_OF))[["text", "grade"]]
