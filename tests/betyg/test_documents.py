"""Essays with a file each, and the grade list beside them."""

import gzip
import struct
import tracemalloc

import numpy as np
import pytest

from betyg import limits
from betyg.data.grades import read_grades
from betyg.files.archive import open_zip
from betyg.files.essays import read_essays
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from featurizer.pack import load_pack
from tests.support import samples

TEXT = "\n\n".join(samples.PARAGRAPHS)
CLASS = {
    "A\u030asa.docx": samples.docx(),
    "anna.TXT": TEXT.encode("cp1252"),
    "bo.b.odt": samples.odt(),
    "per.pdf": samples.pdf(),
    "siv.html": samples.html(),
    "tor.rtf": samples.rtf(),
}
IDS = ["anna", "bo.b", "per", "siv", "tor", "Åsa"]
CLUTTER = {"~$Åsa.docx": b"x", ".~lock.bo.odt#": b"x", "__MACOSX/._per.pdf": b"x", "Thumbs.db": b"x"}


def folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def upload(files):
    return read_essays(list(files.items()), ReadOptions())


def test_a_folder_a_zip_and_an_upload_are_the_same(tmp_path):
    files = CLASS | CLUTTER
    packed = samples.zipped({f"9A/{name}": data for name, data in files.items()})
    for found in (
        read_essays(folder(tmp_path, files), ReadOptions()),
        upload({"9A.zip": packed}),
        upload(files),
    ):
        assert (found.ids, found.texts, found.warnings) == (IDS, [TEXT] * 6, [])


@pytest.mark.parametrize("name", CLASS)
def test_a_single_document_is_one_essay(name, tmp_path):
    found = read_essays(folder(tmp_path, CLASS) / name, ReadOptions())
    assert found.texts == [TEXT]
    assert found.ids[0] in IDS


def test_names_in_a_zip_that_does_not_declare_utf8():
    packed = samples.zipped({"XXXsa.txt": b"Ja."}).replace(b"XXX", "A\u030a".encode())
    assert upload({"a.zip": packed}).ids == ["Åsa"]


def test_twins_and_subfolders_lose_nothing():
    found = upload({"9A/bo.txt": b"a", "9B/bo.txt": b"b", "9B/bo.md": b"c", "ljud.mp3": b"d"})
    assert dict(zip(found.ids, found.texts, strict=True)) == {"9A/bo": "a", "9B/bo.txt": "b", "9B/bo.md": "c"}
    assert "ljud.mp3" in found.warnings[0]


@pytest.mark.parametrize(
    ("name", "data", "flag", "reason"),
    [
        ("x.pdf", samples.pdf_of(b"0 0 9 9 re f"), "unreadable", "scanned"),
        ("x.pdf", samples.pdf_of(b"", password="hemligt"), "unreadable", "password"),
        ("x.pdf", samples.pdf()[:200], "unreadable", "damaged"),
        ("x.docx", samples.docx()[:200], "unreadable", "damaged"),
        ("x.odt", b"", "unreadable", "damaged"),
        ("x.doc", b"\xd0\xcf\x11\xe0", "unreadable", "Save it as .docx"),
        ("x.txt", bytes(range(256)), "unreadable", "isn't text"),
        ("x.txt", b"?!", "no_words", "no words"),
        ("x.txt", b"ord " * 60_000, "over_limit", "200,000 characters"),
        ("x.docx", samples.docx(["ord " * 9000] * 9), "over_limit", "200,000 characters"),
        ("x.odt", samples.zipped({"content.xml": bytes(11 * limits.MB)}), "over_limit", "10 MB"),
        ("x.pdf", samples.pdf_of(bytes(11 * limits.MB)), "over_limit", "limit"),
        ("x.pdf", samples.pdf_of(b"", pages=201), "over_limit", "200 pages"),
    ],
    ids=range(13),
)
def test_a_bad_document_keeps_its_row(name, data, flag, reason):
    found = upload({"a.txt": b"Ja.", name: data})
    assert (found.ids, found.texts, found.problems[1].flag) == (["a", "x"], ["Ja.", ""], flag)
    assert reason in found.problems[1].reason
    assert reason in found.warnings[0]


def test_a_grade_list_joins_by_any_form_of_the_name(tmp_path):
    grades = "Klass 9A\nNr;Filnamn;Betyg\n1;åsa;a\n2;ANNA.txt;C\n3;C:\\9A\\Bo.B.odt;E\n4;lisa.docx;B\n"
    path = folder(tmp_path, CLASS | {"betyg.csv": grades.encode("cp1252")})
    found = read_essays(path, ReadOptions(grades=path / "betyg.csv"))
    np.testing.assert_array_equal(
        read_grades(found.table, ["Betyg"], None).values, [3, 1, np.nan, np.nan, np.nan, 5]
    )
    assert [warning.partition("betyg.csv")[2] for warning in found.warnings] == [
        ": no essay matches lisa (row 6).",
        " has no row for per, siv, tor.",
    ]


@pytest.mark.parametrize(
    ("grades", "message"),
    [
        ("fil,betyg\nanna,A\nAnna.txt,B\n", "duplicate id 'Anna.txt', in rows 2 and 3"),
        ("fil,betyg\nbo,A\n", "row 2: 'bo' may mean 2 essays"),
        ("fil,betyg\n9C/anna,A\n", "No row of .* names an essay"),
        ("fil,betyg\n9A/bo,A\n\nanna,Q\n", "betyg.csv, row 4, column betyg: the grade 'Q'"),
    ],
)
def test_a_grade_list_is_never_joined_by_a_guess(grades, message, tmp_path):
    path = folder(
        tmp_path, {"9A/anna.txt": b"a", "9A/bo.txt": b"b", "9B/bo.txt": b"c", "betyg.csv": grades.encode()}
    )
    with pytest.raises(UserError, match=message):
        read_grades(read_essays(path, ReadOptions(grades=path / "betyg.csv")).table, ["betyg"], None)


def test_a_grade_list_replaces_a_tables_own_grades(tmp_path):
    path = folder(
        tmp_path, {"e.csv": b"id,text,grade,age\na,x,1,15\nb,y,1,16\n", "g.csv": b"id,betyg\nb,3\na,2\n"}
    )
    found = read_essays(path / "e.csv", ReadOptions(grades=path / "g.csv"))
    assert found.table.cells.to_dict("list") == {"age": ["15", "16"], "betyg": ["2", "3"]}


def test_tagged_essays_in_one_file_or_several():
    stagger = "1\tJa\tja\tIN\tIN\t_\t_\t_\t_\t_\tO\t_\t1:1\r\n"
    files = {"all.conllu": samples.CONLLU.encode(), "bo.conll": stagger.encode(), "x.conll": b"Hej hej."}
    found = upload(files)
    assert (found.ids, found.tagged, list(found.problems)) == (["a1", "007", "bo", "x"], True, [3])
    *documents, unread = found.inputs(load_pack("sv"))
    assert ([document.text for document in documents], unread) == (["Hon läser.\n", "Ja", "Ja"], "")
    assert upload({"standard input": samples.CONLLU.encode()}).ids == ["a1", "007"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": b"", "b.csv": b""}, "has no .txt, .docx"),
        ({"a.txt": b"", "b.conllu": b""}, "both tagged essays"),
        ({"a.conllu": samples.CONLLU.encode(), "b.conllu": samples.CONLLU.encode()}, "duplicate ids: 'a1'"),
    ],
)
def test_folders_that_are_refused(files, message):
    with pytest.raises(UserError, match=message):
        upload(files)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("TABLE_BYTES", "a.csv.gz", gzip.compress(b"id,text\n" + b"a" * 2000)),
        ("TABLE_BYTES", "a.parquet", samples.essays().assign(text="ord " * 999).to_parquet()),
        ("ZIP_BYTES", "a.zip", samples.zipped({"a.txt": b"a" * 2000})),
        ("WORKBOOK_BYTES", "a.xlsx", samples.xlsx(samples.essays())),
        ("WORKBOOK_PART_BYTES", "a.xlsx", samples.xlsx(samples.essays())),
        ("TABLE_ROWS", "a.csv", b"id,text\n" + b"\n" * 2000),
        ("TABLE_COLUMNS", "a.csv", b"id,text" + b"," * 2000),
        ("ROW_CHARS", "a.jsonl", b'{"text": "' + b"a" * 2000 + b'"}'),
    ],
    ids=range(8),
)
def test_input_past_a_limit_is_refused(limit, name, data, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(UserError, match="the limit of"):
        upload({name: data})


def test_a_zip_that_understates_its_size_is_not_unpacked():
    size = 20 * limits.MB
    packed = samples.zipped({"a": bytes(size)}).replace(struct.pack("<I", size), struct.pack("<I", 10))
    tracemalloc.start()
    try:
        with open_zip(packed, "a.zip", 100) as archive, pytest.raises(Exception, match="CRC"):
            archive.read("a")
        assert tracemalloc.get_traced_memory()[1] < limits.MB
    finally:
        tracemalloc.stop()
