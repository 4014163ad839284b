"""Adding a class loses no file and no pupil."""

import json

import pytest

from betyg import limits
from tests.support.samples import zipped
from tests.support.serving import word_file


def proposals(teacher, id, files, **form):
    given = [("files", one) for one in files.items()]
    return teacher.ask("POST", f"assignments/{id}/preview", files=given, data=form)


def test_every_file_of_an_untidy_drop_gets_its_row(teacher, pupils):
    texts, id = list(pupils["text"]), teacher.assignment()
    files = {
        "klassen/9A/Alva.docx": word_file(texts[0]),
        "klassen/9B/Alva.txt": texts[1].encode("cp1252", "replace"),
        "klassen/9B/Bo.jpg": b"\xff\xd8\xff\xe0",
        "trasig.zip": zipped({"a.txt": b"Hej"})[:40],
        "sena.csv": "ID;Namn;Text\n1;Elsa;Hon läser.\n2;Elsa;Han läser.\n3;;De läser.\n".encode(),
        "halv.jsonl": json.dumps({"namn": "Hugo \ud83d", "text": "Hon \ud83d läser."}).encode(),
    }
    teacher.add_files(id, files)
    rows = teacher.rows(id)
    assert len(rows) == 8
    assert {"9A/Alva", "9B/Alva", "9B/Bo", "trasig.zip", "Elsa", "Elsa (2)"} <= set(rows)
    assert [flag["title"] for flag in rows["9B/Bo"]["flags"]] == ["Går inte att läsa"]
    evidence = " ".join(flag["evidence"] for row in rows.values() for flag in row["flags"])
    assert "Bo.jpg är" in evidence
    assert "--" not in evidence


def test_she_chooses_a_tables_columns(teacher):
    table = {"svar.csv": b"Nr,Elev,Utkast,Slutversion,Omd\n1,Bo,Ett utkast.,Den sista texten.,C\n"}
    chosen = {"svar.csv": {"name": "Elev", "text": "Slutversion", "grade": "Omd"}}
    id = teacher.assignment()
    (row,) = proposals(teacher, id, table, columns=json.dumps(chosen))["essays"]
    assert [row["essay"][key] for key in ("name", "text", "grade")] == ["Bo", "Den sista texten.", "C"]


def test_a_corrected_file_is_a_new_version_that_keeps_its_grade(teacher, pupils):
    id = teacher.assignment(pupils["text"].to_dict(), {"Alva Berg": "C"})
    corrected = pupils["text"]["Alva Berg"] + "\n\nNu har jag rättat."
    teacher.add_files(id, {"Alva Berg rättad.docx": word_file(corrected)})
    opened = teacher.opened(id, essay=1)
    alva = opened["rows"][0]
    assert len(opened["rows"]) == len(pupils)
    assert (alva["grade"], alva["version"], alva["graded_earlier"]) == ("C", 2, True)
    assert "near_copy" not in [flag["flag"] for flag in alva["flags"]]
    assert opened["essays"]["1"]["text"] == corrected
    teacher.edit(alva, version=1)
    assert teacher.opened(id, essay=1)["essays"]["1"]["text"] == pupils["text"]["Alva Berg"]


@pytest.mark.parametrize(
    ("file", "text", "match"),
    [
        ("alva_berg.txt", 0, "same"),
        ("Alva Berg.txt", 1, "unlike"),
        ("Bo Lind.txt", 0, "new"),  # A copy is another pupil's essay.
        ("Alva Berg Lind.txt", 1, "new"),
        ("Alva Berg.jpg", 0, "new"),
        ("7.txt", 1, "new"),
    ],
)
def test_what_is_taken_for_the_same_essay(teacher, pupils, file, text, match):
    id = teacher.assignment({"Alva Berg": pupils["text"].iloc[0], "7": "Hon läser en bok."})
    (row,) = proposals(teacher, id, {file: pupils["text"].iloc[text].encode()})["essays"]
    assert (row["match"], row["essay"]["replaces"]) == (match, None if match == "new" else 1)


def test_no_pasted_essay_vanishes(teacher):
    id = teacher.assignment()
    pasted = [
        ("", "Hon läser en bok."),
        ("", "Hon läser en bok."),
        ("Bo", "Han går hem till sin mormor."),
        ("bo", "Vi spelar fotboll varje dag."),
        ("Bo", "Han går hem till sin farmor \ud83d."),
    ]
    for name, text in pasted:
        body = json.dumps({"name": name, "text": text})
        teacher.ask(
            "POST", f"assignments/{id}/pasted", content=body, headers={"Content-Type": "application/json"}
        )
    versions = {name: row["version"] for name, row in teacher.rows(id).items()}
    assert versions == {"Uppsats 1": 1, "Uppsats 2": 1, "Bo": 2, "bo (2)": 1}


def test_grades_that_come_along_set_the_scale_but_never_replace_hers(teacher):
    id = teacher.assignment({"Alva": "Hon läser.", "Bo": "Han läser.", "Cia": "De läser."})
    assert "IG–MVG" in teacher.add_files(id, {"lista.csv": b"Namn;Betyg\nAlva;vg\n"})[0]
    notices = teacher.add_files(id, {"lista.csv": b"Namn;Betyg\nAlva;G\nBo;MVG\nCia;B\n"})
    assert [row["grade"] for row in teacher.rows(id).values()] == ["VG", "MVG", ""]
    assert "Cia (B)" in notices[0]


def test_an_addition_past_the_limit_adds_nothing(teacher, monkeypatch):
    id = teacher.assignment({"Alva": "Hon läser."})
    monkeypatch.setattr(limits, "WEB_ESSAYS", 2)
    essays = {"essays": [{"text": "Han läser."}] * 2}
    assert "högst 2 uppsatser" in teacher.refusal("POST", f"assignments/{id}/essays", json=essays)
    assert list(teacher.rows(id)) == ["Alva"]
