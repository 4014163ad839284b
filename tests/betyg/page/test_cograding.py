"""A colleague grades blind, her grades reach the right texts, and the two settle."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

pytestmark = pytest.mark.usefixtures("unanalysed")

FIXTURES = Path(__file__).parent / "fixtures"


def answered(colleague, sent, grade_of, name="Karin"):
    """The copy's id, and the answer of a colleague who gives each text `grade_of(text)`."""
    copy = colleague.ask("POST", "cograding", content=sent)["id"]
    texts = {f"Uppsats {essay['number']}": essay["text"] for essay in json.loads(sent)["essays"]}
    for title, row in colleague.rows(copy).items():
        if title in texts:
            colleague.assess(row, grade=grade_of(texts[title]))
    return copy, colleague.file(f"assignments/{copy}/cograding-answer", colleague=name)


def test_a_colleague_grades_blind_and_the_first_agreement_stands_when_they_settle(teacher, pupils):
    texts = {name: f"{name}\n\n{text}" for name, text in pupils["text"].items()}
    id = teacher.assignment(
        texts, dict(zip(texts, ["F", "E", "C+", "C", "A", "B", "-", ""], strict=True)), class_name="9Ö"
    )
    rows = teacher.rows(id)
    teacher.assess(rows["David Öhman"], comment="Hemligt: bra, David!", levels={"content": "B"})
    sent = teacher.file(f"assignments/{id}/cograding")
    assert not [word for word in [*texts, "9Ö", "Hemligt", "C+"] if word.encode() in sent]
    shown = teacher.ask("GET", f"assignments/{id}/cograding-preview")["essays"]
    assert [essay["text"] for essay in shown] == [essay["text"] for essay in json.loads(sent)["essays"]]
    assert teacher.refused("POST", "cograding", content=sent)["code"] == "own_file"

    colleague, theirs = teacher.visitor(), dict(zip(pupils["text"].str[-60:], "FDCFAAEE", strict=True))
    copy, answer = answered(colleague, sent, lambda text: theirs[text[-60:]])
    assert colleague.ask("POST", "cograding", content=sent) == {
        "change": None,
        "notices": [],
        "id": copy,
        "kind": "essays",
    }
    assert colleague.refused("POST", "cograding", content=answer)["code"] == "own_file"
    assert teacher.visitor().refused("POST", "cograding", content=answer)["code"] == "unknown_assignment"

    for _ in range(2):
        assert teacher.ask("POST", "cograding", content=answer)["id"] == id
    teacher.assess(rows["David Öhman"], grade="E", role="settled")
    teacher.assess(rows["Bo Lind"], grade="D")
    (agreement,) = teacher.opened(id)["agreements"]
    counts = [agreement[key] for key in ("count", "same", "within_one", "higher", "lower", "waiting")]
    assert counts == [6, 3, 5, 2, 1, 1]
    kappa = cohen_kappa_score(list("FECCAB"), list("FDCFAA"), labels=list("FEDCBA"), weights="quadratic")
    assert agreement["qwk"] == pytest.approx(kappa)
    assert [agreement["pairs"][0][key] for key in ("own", "theirs", "settled", "steps")] == [
        "C",
        "F",
        "E",
        -3,
    ]
    assert [teacher.rows(id)["David Öhman"][key] for key in ("grade", "final_grade")] == ["C", "E"]
    assert teacher.essay(id, rows["Hugo Ek"])["others"] == []

    comparison = teacher.file(f"assignments/{id}/cograding-comparison", colleague="Lena")
    assert b"David" not in comparison
    colleague.ask("POST", "cograding", content=comparison)
    (mirrored,) = colleague.opened(copy)["agreements"]
    assert (mirrored["colleague"], mirrored["qwk"], mirrored["higher"]) == ("Lena", pytest.approx(kappa), 1)
    others = colleague.essay(copy, {"id": mirrored["pairs"][0]["essay"]})["others"]
    assert [(other["role"], other["grade"], other["levels"]) for other in others] == [
        ("colleague", "C", {"content": "B"}),
        ("settled", "E", {}),
    ]


def test_a_new_answer_replaces_the_old_and_a_colleague_can_be_removed(teacher):
    id = teacher.assignment({"Alva": "Hon läser.", "Bo": "Han skriver."}, {"Alva": "C", "Bo": "C"})
    colleague, sent = teacher.visitor(), teacher.file(f"assignments/{id}/cograding")
    for name, grades in (("Karin", {"Hon": "A", "Han": "B"}), ("karin", {"Hon": "E", "Han": ""})):
        teacher.ask(
            "POST",
            "cograding",
            content=answered(colleague, sent, lambda text, grades=grades: grades[text[:3]], name)[1],
        )
    (agreement,) = teacher.opened(id)["agreements"]
    assert [pair["theirs"] for pair in agreement["pairs"]] == ["E"]
    removed = teacher.ask("DELETE", f"assignments/{id}/colleagues", params={"name": "Karin"})
    assert teacher.opened(id)["agreements"] == []
    teacher.undo(removed)
    assert teacher.opened(id)["agreements"] == [agreement]


def test_a_grade_that_takes_two_keys_counts_whole_in_the_agreement(teacher, monkeypatch):
    monkeypatch.setattr("betyg.workspace.editing.assessing.RETYPING_SECONDS", 600)
    id = teacher.assignment({"Alva": "Hon läser."}, scale="1-10")
    _, answer = answered(teacher.visitor(), teacher.file(f"assignments/{id}/cograding"), lambda _: "10")
    teacher.ask("POST", "cograding", content=answer)
    row = teacher.rows(id)["Alva"]
    for typed in ("1", "10"):
        teacher.assess(row, grade=typed)
    teacher.assess(row, comment="Jag ändrar mig.")
    teacher.assess(row, grade="8")
    assert teacher.opened(id)["agreements"][0]["same"] == 1


def test_grades_follow_the_texts_when_the_essays_are_erased_and_added_again(teacher):
    texts = {f"Elev {letter}{letter}": f"Texten förtjänar betyget {letter}" for letter in "ABCDE"}
    id = teacher.assignment(texts)
    colleague = teacher.visitor()
    copy, answer = answered(colleague, teacher.file(f"assignments/{id}/cograding"), lambda text: text[-1])
    for row in teacher.rows(id).values():
        teacher.patch(f"essays/{row['id']}", removed=True)
    teacher.ask("DELETE", f"assignments/{id}/removed")
    assert teacher.refused("POST", "cograding", content=answer)["code"] == "other_texts"
    texts["Elev EE"] = "En helt annan text."
    teacher.add_texts(id, texts, {name: name[-1] for name in texts})
    assert "Ett av kollegans betyg" in teacher.ask("POST", "cograding", content=answer)["notices"][0]["sv"]
    (agreement,) = teacher.opened(id)["agreements"]
    assert (agreement["count"], agreement["same"]) == (4, 4)

    colleague.ask("POST", "cograding", content=teacher.file(f"assignments/{id}/cograding"))
    rows = colleague.rows(copy).values()
    assert len(rows) == 5
    assert all(row["grade"] in ("", colleague.essay(copy, row)["text"][-1]) for row in rows)


def test_the_essays_of_format_1_open_and_are_answered_in_it(teacher):
    essays = (FIXTURES / "cograding-1-essays.json").read_bytes()
    id = teacher.ask("POST", "cograding", content=essays)["id"]
    about, row = teacher.opened(id)["about"], teacher.rows(id)["Uppsats 2"]
    assert (about["scale"], about["rubrics"][0]["criteria"][0]["name"]) == (["U", "G", "VG"], "språk")
    assert teacher.essay(id, row)["text"] == "Vi åkte till ön. /••••"
    teacher.assess(row, grade="VG", comment="Kort men fint.")
    answer = json.loads(teacher.file(f"assignments/{id}/cograding-answer", colleague="Karin"))
    expected = json.loads((FIXTURES / "cograding-1-grades.json").read_bytes())
    assert answer.pop("grades")[0].items() >= expected.pop("grades")[0].items()
    assert answer == expected

    assert "nyare version" in teacher.refusal(
        "POST", "cograding", content=essays.replace(b'n": 1', b'n": 3', 1)
    )
    for damaged in (essays[:-20], b"", b"\xff\xfe", essays.replace(b'"number": 2', b'"number": -1')):
        assert "ingen sambedömningsfil" in teacher.refusal("POST", "cograding", content=damaged)


def test_an_answer_of_format_1_reaches_only_the_drafts_that_schema_1_sent_out(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as connection:
        connection.executescript((FIXTURES / "workspace-1.sql").read_text("utf-8"))
    teacher, answer = (
        start(tmp_path / "old.sqlite"),
        json.loads((FIXTURES / "cograding-1-grades.json").read_bytes()),
    )
    id = answer["assignment"]
    teacher.add_texts(id, {"Alva Berg": "Vi åkte till Ölland efter skolann. Det var fint. Sedan kom regnet."})
    answer["grades"][0]["grade"] = "A"
    assert teacher.refused("POST", "cograding", json=answer)["code"] == "other_texts"
    answer["grades"][0]["version"] = 1
    teacher.ask("POST", "cograding", json=answer)
    assert [(pair["own"], pair["theirs"]) for pair in teacher.opened(id)["agreements"][0]["pairs"]] == [
        ("C+", "A")
    ]
