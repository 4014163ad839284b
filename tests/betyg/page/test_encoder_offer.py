"""The page offers the encoder once, and she grades on while it is fetched and used."""

from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from betyg.review.reviewer import Reviewer
from betyg.workspace import analyst
from featurizer.checker.finding import Finding
from featurizer.representations.encoder import source
from featurizer.representations.encoder.errors import EncoderError


@pytest.fixture
def hub(monkeypatch):
    """A download that waits half-way until it `may_go_on`, and then ends in its `error` if it has one."""
    hub = SimpleNamespace(is_halfway=Event(), may_go_on=Event(), has_ended=Event(), is_here=False, error=None)

    def fetch(name, *, download, progress):
        try:
            progress(1, 2)
            hub.is_halfway.set()
            hub.may_go_on.wait(60)
            progress(2, 2)
            if hub.error:
                raise hub.error
            hub.is_here = True
        finally:
            hub.has_ended.set()

    monkeypatch.setattr(source, "missing_packages", list)
    monkeypatch.setattr(source, "pending_download", lambda _: None if hub.is_here else "a download")
    monkeypatch.setattr(source, "find_encoder", fetch)
    return hub


def encoder(teacher):
    return teacher.overview()["setup"]["encoder"]


def test_the_download_shows_its_progress_and_can_be_cancelled(hub, start, workspace_file):
    teacher = start(workspace_file)
    assert (encoder(teacher)["state"], encoder(teacher)["megabytes"]) == ("offer", 1125)
    assert teacher.visitor().refused("POST", "encoder", json={"wanted": True})["code"] == "not_for_visitors"
    teacher.post("encoder", wanted=True)
    assert hub.is_halfway.wait(60)
    assert (encoder(teacher)["state"], encoder(teacher)["share"], teacher.overview()["working"]) == (
        "downloading",
        0.5,
        True,
    )
    teacher.post("encoder", wanted=False)
    hub.may_go_on.set()
    assert hub.has_ended.wait(60)
    assert (hub.is_here, encoder(start(workspace_file))["state"]) == (False, "off")


def test_a_failed_download_says_why_and_can_be_tried_again(hub, start, workspace_file):
    teacher = start(workspace_file)
    hub.may_go_on.set()
    for hub.error, state in (
        (EncoderError("No net.", "download_failed", name="x", cause="inget nät"), "failed"),
        (None, "on"),
    ):
        teacher.post("encoder", wanted=True)
        teacher.opened("")
        assert (encoder(teacher)["state"], "inget nät" in encoder(teacher)["text"]) == (
            state,
            state == "failed",
        )
    assert encoder(start(workspace_file))["state"] == "on"


def test_without_the_extra_it_says_how_to_get_it(start, workspace_file, monkeypatch):
    monkeypatch.setattr(source, "missing_packages", lambda: ["onnx"])
    shown = encoder(start(workspace_file))
    assert (shown["state"], "betyg[encoder]" in shown["text"]) == ("missing", True)


def test_the_rules_findings_show_at_once_and_the_encoders_take_their_place(
    hub, start, workspace_file, monkeypatch
):
    checked, may_check = [], Event()

    class WithEncoder(Reviewer):
        def findings(self, draft, assignment):
            may_check.wait(60)
            checked.append(draft.name)
            return [Finding(0, 3, "encoded", "word_form", "", ("Den",), topic="Ordets form")]

    def reviewer(options, model):
        return (WithEncoder if options.encoder else Reviewer)(replace(options, encoder=None), model)

    monkeypatch.setattr(analyst, "Reviewer", reviewer)
    hub.is_here, teacher = True, start(workspace_file)
    id = teacher.assignment({name: f"Han gick till skolann med {name}." for name in ("Alva", "Bo", "Cia")})
    cia = teacher.rows(id)["Cia"]
    teacher.essay(id, cia)
    teacher.post("encoder", wanted=True)
    try:
        meanwhile = teacher.overview(assignment=id, essay=cia["id"])
    finally:
        may_check.set()
    assert (meanwhile["working"], meanwhile["assignment"]["essays"][cia["id"]]["findings"][0]["kind"]) == (
        True,
        "spelling",
    )
    assert meanwhile["assignment"]["essays"][cia["id"]]["refining"]
    assert [found["rule"] for found in teacher.essay(id, cia)["findings"]] == ["encoded"]
    teacher.file(f"assignments/{id}/sheets.html")
    assert sorted(filter(None, checked)) == ["Alva", "Bo", "Cia"]
