"""A teacher who does what the page does, over its routes."""

from functools import partial

from fastapi.testclient import TestClient

from betyg.options import AnalysisOptions
from betyg.store.workspace.database import Database
from betyg.web.access import Doorkeeper
from betyg.web.app import create_app
from betyg.web.scoring_service import ScoringService
from betyg.workspace.analyst import Analyst
from tests.support.serving import add_files, add_texts, ask, when_ready


class Teacher:
    def __init__(self, client):
        self.client = client
        self.ask, self.opened = partial(ask, client), partial(when_ready, client)
        self.add_files, self.add_texts = partial(add_files, client), partial(add_texts, client)

    def stop(self):
        self.client.app.state.doorkeeper.close()

    def assignment(self, texts=None, grades=None, **fields):
        id = self.ask("POST", "assignments", json=fields)["id"]
        if texts:
            self.add_texts(id, texts, grades)
        return id

    def overview(self, **wanted):
        return self.ask("GET", "overview", params=wanted)

    def rows(self, id):
        return {row["name"]: row for row in self.opened(id)["rows"]}

    def essay(self, id, row, **wanted):
        return self.opened(id, essay=row["id"], **wanted)["essays"][row["id"]]

    def patch(self, path, **changes):
        return self.ask("PATCH", path, json=changes)

    def post(self, path, **body):
        return self.ask("POST", path, json=body)

    def assess(self, row, **changes):
        return self.patch(f"drafts/{row['draft']}/assessment", **changes)

    def undo(self, done):
        return self.post(f"changes/{done['change']['id']}/undo")

    def prefer(self, **changes):
        self.patch("preferences", **changes)

    def preview(self, id, files, **form):
        given = [("files", file) for file in files.items()]
        return self.ask("POST", f"assignments/{id}/preview", files=given, data=form)

    def confirm(self, preview, choices=None):
        return self.post(f"uploads/{preview['upload']}/confirm", choices=choices or {})

    def file(self, path, **params):
        answer = self.client.get(f"/workspace/{path}", params=params)
        assert answer.is_success, answer.text
        return answer.content

    def refused(self, method, path, **request):
        answer = self.client.request(method, f"/workspace/{path}", **request)
        assert answer.status_code == 400, answer.text
        return answer.json()

    def refusal(self, method, path, **request):
        """What she is told, in Swedish."""
        return self.refused(method, path, **request)["messages"]["sv"]

    def visitor(self):
        client = TestClient(self.client.app, base_url="http://localhost")
        client.headers["X-Betyg-Token"] = client.post("/session", json={}).json()["key"]
        return Teacher(client)


def teacher_of(path, model=None, *, quit=None, **options):
    doorkeeper = Doorkeeper(Analyst(AnalysisOptions(), model, **options), Database.open(path))
    app = create_app(ScoringService(model, AnalysisOptions()), doorkeeper, quit=quit)
    return Teacher(TestClient(app, base_url="http://localhost", headers={"X-Betyg-Token": doorkeeper.token}))
