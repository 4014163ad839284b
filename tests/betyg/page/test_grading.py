"""Suggestions, hidden names, marks, and what an essay borrows."""

import io
import json
import re
import string
import zipfile
from threading import Event

import pandas as pd
import pytest
from PIL import Image

import betyg as api
from betyg.review.reviewer import Reviewer
from betyg.review.suggesting.comparison import ClassComparison
from betyg.workspace import workspace
from featurizer.checker.finding import Finding

SUGGESTED = ["grade", "value", "low", "high", "confidence"]
RECIPE = (
    "Smält smöret i en kastrull och häll i mjölken. Smula jästen i en bunke och lös upp den i degspadet. "
    "Tillsätt socker, salt, kardemumma och allt vetemjöl. Knåda degen tills den är smidig, och låt den "
    "jäsa under en bakduk i en halvtimme. Kavla ut degen, bred på smör och strö över kanel. Rulla ihop den, "
    "skär skivor och lägg dem på en plåt. Pensla bullarna med uppvispat ägg och grädda dem mitt i ugnen."
)


@pytest.mark.filterwarnings("ignore::betyg.notices.BetygWarning")
@pytest.mark.parametrize("with_model", [False, True])
def test_the_page_gives_what_the_library_gives(start, workspace_file, pupils, request, with_model):
    model = api.load_model(request.getfixturevalue("demo_run")) if with_model else None
    grades, scale = ({}, "IG,G,VG,MVG") if model else (pupils["grade"][:6].to_dict(), "F,E,D,C,B,A")
    teacher = start(workspace_file, model)
    teacher.prefer(suggest_first=True)
    rows = teacher.rows(id := teacher.assignment(pupils["text"].to_dict(), grades, scale=scale))
    table = pupils[["text"]].assign(id=pupils.index, grade=[grades.get(name, "") for name in pupils.index])
    expected = api.suggest(table, scale=scale, model=model)
    assert [row["rank"] for row in rows.values()] == list(expected["rank"])
    for name in pupils.index.difference(list(grades)):
        suggested = {key: rows[name]["suggested"][key] for key in SUGGESTED}
        assert suggested == pytest.approx(expected.loc[name, SUGGESTED].to_dict(), abs=1e-3)
        assert rows[name]["next"] == expected.loc[name, "next"]
    explanation = teacher.essay(id, rows["Alva Berg"])["explanation"]
    if model:
        (own,) = api.explain(model, pupils["text"][:1])
        assert (explanation["value"], explanation["summary"]) == (own.value, own.summary)
    else:
        assert explanation is None


def test_a_suggestion_waits_for_her_own_grade(teacher, pupils):
    id = teacher.assignment(pupils["text"].to_dict(), pupils["grade"][1:].to_dict())
    row = teacher.rows(id)["Alva Berg"]
    assert (row["suggested"], row["rank"], row["withheld"]) == (None, None, True)
    assert teacher.essay(id, row)["reasons"] == []
    teacher.assess(row, grade="E")
    assert teacher.rows(id)["Alva Berg"]["suggested"]["grade"] in "FEDCBA"
    assert teacher.essay(id, row)["reasons"]


@pytest.mark.parametrize("is_fixed", [False, True])
def test_suggestions_that_are_off_are_not_computed(start, workspace_file, pupils, monkeypatch, is_fixed):
    monkeypatch.delattr(workspace, "review_class")
    monkeypatch.delattr(ClassComparison, "ready_scores")
    teacher = start(workspace_file, suggestions_allowed=not is_fixed)
    teacher.prefer(suggestions=is_fixed, suggest_first=True)
    id = teacher.assignment(dict.fromkeys(["Alva", "Bo"], pupils["text"].iloc[0]), {"Alva": "C"})
    opened = teacher.opened(id)
    assert (opened["state"], opened["status"], opened["analysis"]) == (None, [], None)
    assert {row[key] for row in opened["rows"] for key in ("suggested", "rank", "next")} == {None}
    assert "Bo" in next(
        flag["evidence"] for flag in opened["rows"][0]["flags"] if flag["flag"] == "near_copy"
    )
    assert teacher.overview()["setup"]["suggestions_forbidden"] == is_fixed
    assert (
        "Förslag"
        not in zipfile.ZipFile(io.BytesIO(teacher.file(f"assignments/{id}/workbook")))
        .read("xl/sharedStrings.xml")
        .decode()
    )


def test_example_texts_anchor_the_scale_and_stay_out_of_the_class(teacher, pupils, demo_essays):
    earlier = teacher.assignment(
        {name: f"{text}\n\n/{name}" for name, text in pupils["text"][:5].items()}, pupils["grade"].to_dict()
    )
    id = teacher.assignment(pd.read_csv(demo_essays, index_col="id")["text"][26:31].to_dict())
    teacher.prefer(suggest_first=True)
    assert teacher.opened(id)["state"] == "needs_grades"
    for choice in teacher.ask("GET", f"assignments/{id}/example-choices"):
        teacher.post(f"assignments/{id}/examples", draft=choice["draft"])
    opened = teacher.opened(id)
    assert (opened["state"], len(opened["rows"])) == ("suggesting", 5)
    assert [example["grade"] for example in opened["examples"]] == list(pupils["grade"][:5])
    assert teacher.essay(id, opened["examples"][0])["text"].endswith("/•••• ••••")
    assert len(json.loads(teacher.file(f"assignments/{id}/cograding"))["essays"]) == 5
    teacher.ask(
        "DELETE", f"pupils/{teacher.overview(assignment=earlier)['assignment']['rows'][0]['pupils'][0]}"
    )
    assert len(teacher.overview(assignment=id)["assignment"]["examples"]) == 4


def test_she_can_read_and_grade_during_a_slow_analysis_and_it_is_not_done_twice(
    start, workspace_file, pupils, monkeypatch
):
    teacher, may_go_on, analysed, analyse = start(workspace_file), Event(), [], Reviewer.analyse

    def slow(self, drafts, assignment):
        may_go_on.wait(60)
        analysed.extend(draft.text for draft in drafts if assignment.id == id)
        return analyse(self, drafts, assignment)

    id = teacher.assignment(pupils["text"][:5].to_dict())
    monkeypatch.setattr(Reviewer, "analyse", slow)
    try:
        row = teacher.overview(assignment=id)["assignment"]["rows"][0]
        opened = teacher.overview(assignment=id, essay=row["id"])["assignment"]
        teacher.assess(row, grade="C")
    finally:
        may_go_on.set()
    assert opened["analysis"] == {"done": 0, "total": 5, "failed": False}
    assert opened["essays"][row["id"]]["text"] == pupils["text"].iloc[0]
    assert teacher.opened(id)["state"] == "needs_grades"
    assert start(workspace_file).rows(id)["Alva Berg"]["grade"] == "C"
    assert analysed == list(pupils["text"][:5])


@pytest.mark.parametrize(
    "step", [(Reviewer, "analyse"), (workspace, "review_class")], ids=lambda step: step[1]
)
def test_her_grades_come_out_even_if_the_analysis_fails(teacher, monkeypatch, step):
    monkeypatch.setattr(*step, lambda *_, **__: 1 / 0)
    id = teacher.assignment({"Alva": "Hon läser."}, {"Alva": "C"})
    assert teacher.opened(id)["analysis"]["failed"]
    for path in ("workbook", "sheets.zip"):
        assert zipfile.is_zipfile(io.BytesIO(teacher.file(f"assignments/{id}/{path}")))


def test_hidden_names_are_nowhere_in_what_the_page_gets(teacher, pupils):
    text = pupils["text"].iloc[0]
    id = teacher.assignment(class_name="9A")
    files = {
        "qvistzlatan_41_901_a.txt": f"Zlatan Qvist 9A\n\n{text} Det sa yrsa wall också.".encode(),
        "wallyrsa_42_902_b.txt": f"{text} Zlatans bror håller med. yrsa.wall@example.org\n\n/yrsa".encode(),
        "nilssonxerxes_43_903_c.docx": b"trasig",
    }
    teacher.add_files(id, files)
    rows = sorted(teacher.rows(id).values(), key=lambda row: row["name"])[1:]
    assert "wall" in json.dumps(rows[0]["flags"]).lower()
    teacher.prefer(hide_names=True)
    shown = [
        teacher.opened(id, essay=[row["id"] for row in rows[:2]], summary=True),
        teacher.overview(),
        teacher.assess(rows[0], grade="C"),
        teacher.patch(f"pupils/{rows[1]['pupils'][0]}", without_spelling=True),
        teacher.ask("GET", "changes"),
        teacher.ask("GET", f"drafts/{rows[1]['draft']}/sheet"),
        teacher.preview(id, files | {"Xerxes Nilsson.txt": b"Av Xerxes Nilsson\n\nYrsa och jag skrev."}),
    ]
    assert not re.findall("(?i).{0,40}(?:zlatan|qvist|yrsa|wall|xerxes).{0,20}", json.dumps(shown))
    assert sorted(row["name"] for row in shown[0]["rows"]) == ["Uppsats 1", "Uppsats 2", "Uppsats 3"]


def test_the_sheets_and_the_common_errors_follow_her_marks(teacher, unanalysed):
    texts = {"Alva": "😀 Hon gick till skolann och åt ur burkken.", "Bo": "Han gick till skolann i går."}
    id = teacher.assignment(texts)
    alva, bo = teacher.rows(id).values()

    def marked():
        essays = teacher.opened(id, essay=[alva["id"], bo["id"]])["essays"].values()
        return [
            [
                essay["text"][found["start"] : found["end"]]
                for found in essay["findings"]
                if found["certainty"] == "certain"
            ]
            for essay in essays
        ]

    marks = f"drafts/{alva['draft']}/marks"
    teacher.ask("PUT", f"{marks}/a", json={"start": 0, "end": 42, "kind": "praise", "comment": "Lysande!"})
    assert marked() == [["skolann", "burkken"], ["skolann"]]
    teacher.post(f"drafts/{alva['draft']}/dismissals", start=34, end=41)
    teacher.post(f"assignments/{id}/words", word="Skolann")
    teacher.ask(
        "PUT",
        f"{marks}/b",
        json={"start": 6, "end": 10, "comment": "Välj ett <b>starkare</b> verb.", "topic": "Ordval"},
    )
    assert marked() == [[], []]
    common = teacher.opened(id, summary=True)["common_errors"]
    assert [error["topic"] for error in common if error["count"] > error["doubts"]] == ["Ordval"]
    assert "Välj ett &lt;b&gt;starkare" in teacher.file(f"assignments/{id}/sheets.html").decode()
    assert teacher.refused("PUT", f"{marks}/c", json={"start": 40, "end": 99})["code"] == "nothing_marked"
    teacher.post(f"drafts/{alva['draft']}/dismissals", start=34, end=41, dismissed=False)
    assert marked() == [["burkken"], []]


def test_she_sees_what_follows_a_source_or_a_classmate(teacher, pupils):
    source, shared = (text.split("\n\n")[2] for text in pupils["text"][-2:])
    texts = {
        "Alva": f"{pupils['text'].iloc[0]}\n\n{source}\n\n{shared}",
        "Bo": f"{shared}\n\n{pupils['text'].iloc[1]}\n\n"
        "Hon skriver: ”Mobilen tar all vår tid och all vår sömn” (Berg, 2019).",
    }
    id = teacher.assignment(texts, sources=[f"Ur tidningen. {source}"])
    alva, bo = teacher.rows(id).values()
    borrowed = teacher.essay(id, alva)["borrowed"]
    assert [(passage["name"], passage["source"], passage["essay"]) for passage in borrowed] == [
        ("Källtext 1", 0, None),
        ("Bo", None, bo["id"]),
    ]
    assert all(texts["Alva"][passage["start"] : passage["end"]] == passage["text"] for passage in borrowed)
    assert 0 < teacher.essay(id, bo)["sourcing"]["quoted_share"] < 0.1


def test_a_photographed_essay_is_shown_as_a_picture_that_betyg_has_drawn(teacher, unanalysed):
    Image.new("RGB", (600, 800), "white").save(photo := io.BytesIO(), "PNG")
    id = teacher.assignment()
    teacher.add_files(id, {"Alva Berg.png": photo.getvalue() + b"<script>"})
    row = teacher.rows(id)["Alva Berg"]
    picture = teacher.file(f"drafts/{row['draft']}/pictures/0")
    assert (row["flags"][0]["title"], row["suggested"]) == ("Inlämnad som bild", None)
    assert (row["has_pictures"], Image.open(io.BytesIO(picture)).format, b"<script>" in picture) == (
        True,
        "JPEG",
        False,
    )
    teacher.prefer(hide_names=True)
    assert teacher.refused("GET", f"drafts/{row['draft']}/pictures/0")["code"] == "picture_hidden"


@pytest.fixture(scope="module")
def one_topic(demo_essays):
    """A class of 26, by name: `text` and `grade` from IG to MVG."""
    essays = pd.read_csv(demo_essays).head(26)
    return essays.set_axis([f"Elev {letter}{letter.lower()}" for letter in string.ascii_uppercase])


def flags_in(row):
    return [flag["flag"] for flag in row["flags"]]


def test_a_class_is_reviewed_by_what_she_says_of_it(teacher, one_topic):
    texts, grades = one_topic["text"].to_dict(), one_topic["grade"].to_dict()
    weak, padded = one_topic.index[one_topic["grade"] == "IG"][:2]
    misspelt = one_topic.index[(one_topic["grade"] == "VG") & (one_topic["topic"] == "mobiler")][0]
    texts[misspelt] = re.sub(r"\b(\w{5})(\w)(\w)(\w+)", r"\1\3\2\4", texts[misspelt], count=15)
    texts[padded] += f"\n\n{RECIPE}"
    id = teacher.assignment(texts, grades, scale="IG, G, VG, MVG")
    rows = teacher.rows(id)

    assert "stray_passage" in flags_in(rows[padded])
    (stray,) = (part for part in teacher.essay(id, rows[padded])["passages"] if part["kind"] == "stray")
    assert "ugnen" in texts[padded][stray["start"] : stray["end"]]
    teacher.post(f"drafts/{rows[padded]['draft']}/belonging", start=stray["start"], end=stray["end"])
    assert "stray_passage" not in flags_in(teacher.rows(id)[padded])
    assert "stray" not in [part["kind"] for part in teacher.essay(id, rows[padded])["passages"]]

    teacher.assess(rows[weak], grade="MVG")
    assert "second_look" in flags_in(teacher.rows(id)[weak])
    teacher.assess(rows[weak], looked_again=True)
    looked_at = teacher.rows(id)[weak]
    assert ("second_look" in flags_in(looked_at), looked_at["needs_reading"]) == (False, False)
    teacher.assess(rows[weak], grade="IG")

    def value():
        return teacher.rows(id)[misspelt]["suggested"]["value"]

    as_written = value()
    spelling = teacher.patch(f"pupils/{rows[misspelt]['pupils'][0]}", without_spelling=True)
    assert value() > as_written
    assert "spelling" not in [found["kind"] for found in teacher.essay(id, rows[misspelt])["findings"]]
    teacher.undo(spelling)
    for found in teacher.essay(id, rows[misspelt])["findings"]:
        teacher.post(f"drafts/{rows[misspelt]['draft']}/dismissals", start=found["start"], end=found["end"])
    assert value() > as_written


def test_a_criterion_that_differs_from_the_grade_gets_its_own_suggestion(teacher, one_topic):
    id = teacher.assignment(one_topic["text"].to_dict(), scale="1-4")
    teacher.prefer(suggest_first=True)
    rows = teacher.rows(id)
    levels = one_topic["grade"].map({"IG": "1", "G": "2", "VG": "3", "MVG": "4"})
    weak, strong = left = [levels.index[levels == level][-1] for level in "14"]
    for at, (name, level) in enumerate(levels.drop(left).items()):
        teacher.assess(rows[name], grade=str(at % 2 + 2), levels={"language": level})
    rows = teacher.rows(id)
    assert list(rows[weak]["suggested_levels"]) == ["language"]
    assert rows[weak]["suggested_levels"]["language"] <= "2" < rows[strong]["suggested_levels"]["language"]
    teacher.prefer(suggest_first=False)
    assert teacher.rows(id)[weak]["suggested_levels"] == {}


def test_a_doubt_with_no_name_is_shown_only_if_she_asks_and_never_to_the_pupil(
    teacher, unanalysed, monkeypatch
):
    vague = Finding(4, 9, "detector", "other", "Läs det här en gång till.", (), "doubt")
    assert vague.is_vague
    monkeypatch.setattr(Reviewer, "findings", lambda *_: [vague])
    id = teacher.assignment({"Alva": "Hon läser en bok."})
    row = teacher.rows(id)["Alva"]
    assert teacher.essay(id, row)["findings"] == []
    teacher.prefer(unnamed_doubts=True)
    assert [found["start"] for found in teacher.essay(id, row)["findings"]] == [4]
    assert vague.message not in teacher.file(f"assignments/{id}/sheets.html").decode()
