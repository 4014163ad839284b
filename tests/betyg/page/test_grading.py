"""Suggestions, hidden names, marks, and the changes that are refused."""

import io
import json
import re
import zipfile
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

import betyg as api
from betyg.web.app import STATIC
from betyg.wording import Phrases
from betyg.workspace import anonymity, editing
from betyg.workspace.analyst import Analyst

SUGGESTED = ["grade", "value", "low", "high", "confidence"]


@pytest.mark.filterwarnings("ignore::betyg.notices.BetygWarning")
@pytest.mark.parametrize("with_model", [False, True])
def test_the_page_gives_what_the_library_gives(start, workspace_file, pupils, request, with_model):
    model = api.load_model(request.getfixturevalue("demo_run")) if with_model else None
    grades, scale = ({}, "IG,G,VG,MVG") if model else (pupils["grade"][:6].to_dict(), "F,E,D,C,B,A")
    teacher = start(workspace_file, model)
    teacher.prefer(suggest_first=True)
    rows = teacher.rows(teacher.assignment(pupils["text"].to_dict(), grades, scale=scale))
    table = pupils[["text"]].assign(id=pupils.index, grade=[grades.get(name, "") for name in pupils.index])
    expected = api.suggest(table, scale=scale, model=model)
    assert [row["rank"] for row in rows.values()] == list(expected["rank"])
    for name in pupils.index.difference(list(grades)):
        assert rows[name]["suggested"] == pytest.approx(expected.loc[name, SUGGESTED].to_dict(), abs=1e-3)
        assert rows[name]["next"] == expected.loc[name, "next"]
    explanation = teacher.opened(1, essay=1)["essays"]["1"]["explanation"]
    if model:
        (own,) = api.explain(model, pupils["text"][:1])
        assert (explanation["value"], explanation["summary"]) == (own.value, own.summary)
    else:
        assert explanation is None


def test_a_suggestion_waits_for_her_own_grade_and_does_not_follow_it(teacher, pupils):
    id = teacher.assignment(pupils["text"].to_dict(), pupils["grade"][1:].to_dict())
    opened = teacher.opened(id, essay=1)
    row = opened["rows"][0]
    assert (row["suggested"], row["rank"], row["withheld"]) == (None, None, True)
    assert opened["essays"]["1"]["reasons"] == []
    teacher.edit(row, grade="E")
    opened = teacher.opened(id, essay=1)
    assert opened["rows"][0]["suggested"]["grade"] in "FEDCBA"
    assert opened["essays"]["1"]["reasons"]


def test_she_can_read_and_grade_during_a_slow_analysis_and_it_is_not_done_twice(
    start, workspace_file, pupils, monkeypatch
):
    teacher, may_go_on, analysed, features = start(workspace_file), Event(), [], Analyst.features

    def slow(self, texts, language):
        may_go_on.wait(60)
        analysed.extend(texts)
        return features(self, texts, language)

    monkeypatch.setattr(Analyst, "features", slow)
    id = teacher.assignment(pupils["text"][:5].to_dict())
    try:
        opened = teacher.ask("GET", "overview", params={"assignment": id, "essay": 1})["assignment"]
        teacher.edit(opened["rows"][0], grade="C")
    finally:
        may_go_on.set()
    assert opened["analysis"] == {"done": 0, "total": 5, "failed": False}
    assert opened["essays"]["1"]["text"] == pupils["text"].iloc[0]
    assert teacher.opened(id)["state"] == "needs_grades"
    assert start(workspace_file).rows(id)["Alva Berg"]["grade"] == "C"
    assert analysed == list(pupils["text"][:5])


def test_her_grades_come_out_even_if_the_analysis_fails(teacher, monkeypatch):
    monkeypatch.setattr(Analyst, "features", lambda *_: 1 / 0)
    id = teacher.assignment({"Alva": "Hon läser."}, {"Alva": "C"})
    assert teacher.opened(id)["analysis"]["failed"]
    assert zipfile.is_zipfile(io.BytesIO(teacher.file(f"assignments/{id}/workbook")))


def test_hidden_names_are_nowhere_in_what_the_page_gets(teacher, pupils):
    text = pupils["text"].iloc[0]
    id = teacher.assignment({"Zlatan Qvist": f"Av Zlatan Qvist\n\n{text}", "Yrsa Wall": f"{text}\n\n/Yrsa"})
    teacher.add_files(id, {"Xerxes.jpg": b"\xff\xd8\xff\xe0"})
    assert "Yrsa Wall" in json.dumps(teacher.opened(id)["rows"][0]["flags"])
    teacher.prefer(hide_names=True)
    opened = teacher.opened(id, essay=[1, 2], errors=True)
    assert not re.search("Zlatan|Qvist|Yrsa|Wall|Xerxes", json.dumps(opened))
    assert sorted(row["name"] for row in opened["rows"]) == ["Uppsats 1", "Uppsats 2", "Uppsats 3"]


@given(st.text("Aab Bé-.\n😀"), st.text("Aab B_é"))
def test_masking_keeps_every_place_in_the_text(text, name):
    masked = anonymity.masked(text, name)
    assert all(new in (old, anonymity.MASK) for old, new in zip(text, masked, strict=True))


def test_the_sheets_and_the_common_errors_follow_her_marks(teacher):
    texts = {"Alva": "😀 Hon gick till skolann och åt ur burkken.", "Bo": "Han gick till skolann i går."}
    id = teacher.assignment(texts, {"Alva": "B+"})

    def marked():
        essays = teacher.opened(id, essay=[1, 2])["essays"].values()
        return [
            [
                one["text"][mark["start"] : mark["end"]]
                for mark in one["marks"]
                if mark["certainty"] == "certain"
            ]
            for one in essays
        ]

    assert marked() == [["skolann", "burkken"], ["skolann"]]
    teacher.ask("POST", "essays/1/dismissals", json={"version": 1, "start": 34, "end": 41})
    teacher.ask("POST", f"assignments/{id}/words", json={"word": "Skolann"})
    own = {
        "version": 1,
        "start": 6,
        "end": 10,
        "message": "Välj ett <b>starkare</b> verb.",
        "topic": "Ordval",
    }
    teacher.ask("POST", "essays/1/marks", json=own)
    assert marked() == [["gick"], []]
    common = teacher.opened(id, errors=True)["common_errors"]
    assert [one["topic"] for one in common if one["count"] > one["doubts"]] == ["Ordval"]
    page = teacher.file(f"assignments/{id}/sheets.html").decode()
    assert "Välj ett &lt;b&gt;starkare" in page
    assert "B+" not in page
    assert "B+" in teacher.file(f"assignments/{id}/sheets.html", grade=True).decode()
    sheets = zipfile.ZipFile(io.BytesIO(teacher.file(f"assignments/{id}/sheets.zip")))
    assert sheets.namelist() == ["Alva.docx", "Bo.docx"]
    assert "annan version" in teacher.refusal("POST", "essays/1/marks", json=own | {"version": 2})
    teacher.ask("DELETE", "essays/1/dismissals")
    assert marked() == [["gick", "burkken"], []]


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("essays/1", {"grade": "VG", "comment": "Bra"}, "Betyget VG finns inte på skalan F, E, D, C, B, A."),
        ("essays/1", {"name": "bo "}, "En annan uppsats heter redan bo."),
        ("essays/1", {"version": 2}, "tagits bort"),
        ("assignments/1", {"scale": "U, G", "name": "Ny"}, "inte finns på den nya: C+."),
        ("assignments/1", {"scale": "G, g"}, "alla olika"),
        ("assignments/1", {"scale": "0-500"}, "2 till 101"),
    ],
)
def test_a_refused_change_says_why_and_changes_nothing(teacher, path, change, message):
    id = teacher.assignment({"Alva": "Hon läser.", "Bo": "Han läser."}, {"Alva": "C+"})
    before = teacher.opened(id)
    assert message in teacher.refusal("PATCH", path, json=change)
    assert teacher.opened(id) == before


def test_a_renamed_aspect_keeps_its_grades(teacher):
    id = teacher.assignment({"Alva": "Hon läser."}, aspects=["stil", "språk"])
    teacher.edit({"id": 1}, aspects={"stil": "B"})
    teacher.ask("PATCH", f"assignments/{id}", json={"aspects": ["gestaltning", " språk", ""]})
    assert teacher.rows(id)["Alva"]["aspects"] == {"gestaltning": "B"}


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("U G VG", ["U", "G", "VG"]),
        ("Ej godkänd, Godkänd,", ["Ej godkänd", "Godkänd"]),
        ("0–2", ["0", "1", "2"]),
    ],
)
def test_a_scale_as_she_types_it(typed, levels):
    assert editing.scale_labels(typed) == levels


def test_every_phrase_of_the_page_is_in_the_catalogue():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    said = [f"page.{name}" for name in re.findall(r'\b(?:say|inEachLanguage)\("(\w+)"', scripts)]
    refused = [f"page_errors.{name}" for name in re.findall(r'\brefusal\("(\w+)"', scripts)]
    assert len(said) > 100
    assert [code for code in said + refused if code not in Phrases("sv")] == []
