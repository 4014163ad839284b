import json

import pandas as pd
import pytest

from betyg.api.check import check
from betyg.notices import BetygWarning

TEXTS = {"007": "Vi bor i en hus. Jag vill brätta om det.", "7": "Hon läser en bok.", "tom": ""}


@pytest.fixture
def essays(tmp_path):
    path = tmp_path / "essays.csv"
    pd.DataFrame(TEXTS.items(), columns=["id", "text"]).to_csv(path, index=False)
    return path


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def test_one_error_a_line(betyg, essays, tmp_path):
    output = tmp_path / "errors.jsonl"
    result = betyg("check", essays, "-o", output, "--json", "--jobs", 1)
    first, second = parsed(output.read_text(encoding="utf-8"))
    assert first == {
        "id": "007",
        "start": 9,
        "end": 11,
        "rule": "determiner_agreement",
        "kind": "agreement",
        "message": "”en” passar inte ihop med ”hus”. Ordet framför ett substantiv rättar sig efter det. "
        "Exempel: ”en bil”, ”ett hus”, ”mina böcker”.",
        "suggestions": ["ett"],
        "certainty": "certain",
        "topic": "Böjning",
    }
    assert TEXTS["007"][second["start"] : second["end"]] == "brätta"
    assert "berätta" in second["suggestions"]
    summary = json.loads(result.stdout)
    assert (summary["essays"], summary["words"], summary["errors"]) == (3, 14, 2)
    assert "tom" in result.stderr


def test_english_and_pretokenized_to_standard_output(betyg, tmp_path):
    text = "I do n't know .\nShe ate a apple ."
    (tmp_path / "one.txt").write_text(text)
    result = betyg("check", tmp_path / "one.txt", "-o", "-", "--lang", "en", "--pretokenized", "--jobs", 1)
    (error,) = parsed(result.stdout)
    assert (error["start"], error["rule"], error["suggestions"]) == (text.index("a apple"), "a_an", ["an"])
    assert "vowel" in error["message"]


def test_a_spreadsheet_for_teachers(betyg, essays, tmp_path):
    betyg("check", essays, "-o", tmp_path / "errors.xlsx", "--jobs", 1)
    assert pd.read_excel(tmp_path / "errors.xlsx")["Förslag"][0] == "ett"


def test_no_errors_give_an_empty_file(betyg, tmp_path):
    (tmp_path / "one.txt").write_text("Hon läser en bok.", encoding="utf-8")
    betyg("check", tmp_path / "one.txt", "-o", tmp_path / "errors.jsonl", "--jobs", 1)
    assert (tmp_path / "errors.jsonl").read_bytes() == b""


def test_the_essays_are_never_overwritten(betyg, essays):
    before = essays.read_bytes()
    assert "skriva över" in betyg("check", essays, "-o", essays, exit_code=2).stderr
    assert essays.read_bytes() == before


@pytest.mark.parametrize("name", ["errors.docx", "errors.html", "errors.pdf", "errors.ods"])
def test_an_ending_that_it_cannot_write_is_refused_with_the_remedy(betyg, essays, tmp_path, name):
    assert "betyg feedback" in betyg("check", essays, "-o", tmp_path / name, exit_code=2).stderr
    assert not (tmp_path / name).exists()


def test_the_function_gives_each_finding_under_its_essays_index():
    texts = pd.Series(["Hon läser en bok.", TEXTS["007"]], index=["Alva", "Bo"])
    errors = check(texts)
    assert list(errors.index) == list(errors["id"]) == ["Bo", "Bo"]
    assert list(errors.columns[:7]) == ["id", "start", "end", "rule", "kind", "message", "suggestions"]
    frame = pd.DataFrame({"id": ["a", "b"], "text": texts})
    assert check(frame).drop(columns="id").equals(errors.drop(columns="id"))
    assert check("Hon läser en bok.").empty


ENGLISH = "My sister plays in a band, and last summer they were on the radio for the first time."


def test_an_essay_in_another_language_gives_one_message_with_the_remedy(betyg, tmp_path):
    (tmp_path / "one.txt").write_text(ENGLISH)
    result = betyg("check", tmp_path / "one.txt", "-o", tmp_path / "errors.jsonl", exit_code=2)
    assert "annat språk" in result.stderr
    assert "--lang en" in result.stderr
    assert not (tmp_path / "errors.jsonl").exists()


def test_one_essay_in_another_language_is_named_and_the_others_are_checked():
    misspelt = "Igår jick vi till skogen o plokade svamp, men de rängnade hella dan så vi åckte hem."
    with pytest.warns(BetygWarning, match=r"another language.*: Bo\."):
        errors = check({"Alva": misspelt, "Bo": ENGLISH})
    assert set(errors["id"]) == {"Alva"}


def test_english_is_explained_in_swedish_for_a_teacher_who_asks():
    errors = check("She have two dogs.", lang="en", language="sv")
    assert list(errors["topic"]) == ["Subjekt och verb"]
