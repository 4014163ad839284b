"""Every form of a table gives the same essays and numbers as a clean CSV, or a message with the cause."""

import bz2
import gzip
import io
import lzma
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.data import garbling
from betyg.data.essays import Essays
from betyg.data.grades import grade_columns, read_grades
from betyg.data.table import Table
from betyg.files import decoding
from betyg.files.essays import read_essays, read_input
from betyg.files.source import Source
from betyg.files.tables.reading import read_table
from betyg.notices import BetygWarning
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from tests.support import samples

ESSAYS = samples.essays()
CSV = ESSAYS.to_csv(index=False, lineterminator="\n")
SEMICOLONS = ESSAYS.to_csv(index=False, sep=";", lineterminator="\r\n")
TABS = ESSAYS.to_csv(index=False, sep="\t")
JSONL = ESSAYS.to_json(orient="records", lines=True)


def headed(*names):
    return ESSAYS.set_axis(names, axis=1).to_csv(index=False).encode()


def ods(*rows):
    """A row is XML, or its cells' texts."""
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    xml = "".join(
        row if isinstance(row, str) else f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="9A">{xml}</table:table></office:spreadsheet>'
    body = f"<office:body>{sheet}</office:body>"
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    return samples.zipped({"META-INF/manifest.xml": b"", "content.xml": content.encode()})


def repeated(rows, columns, text=""):
    times = f'table:number-columns-repeated="{columns}"'
    cell = f"<table:table-cell {times}><text:p>{text}</text:p></table:table-cell>"
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


FORMS = {
    "plain.ods": ods(repeated(2, 16384), ESSAYS.columns, *ESSAYS.to_numpy(), repeated(1_048_000, 16384)),
    "clean.csv": CSV.encode(),
    "mark.csv": CSV.encode("utf-8-sig"),
    "swedish-excel.csv": SEMICOLONS.encode("cp1252"),
    "unicode-text.txt": TABS.encode("utf-16"),
    "big-endian.csv": ("\ufeff" + CSV).encode("utf-16-be"),
    "tabs.TSV": TABS.encode(),
    "old-mac-line-ends.csv": ESSAYS.to_csv(index=False, lineterminator="\r", quoting=1).encode(),
    "sep-line.csv": ("sep=;\n" + SEMICOLONS).encode(),
    "titles.csv": ("Uppsatser, klass 9A;;\nBetyg;;\nLärare;Berg;\n;;\n" + SEMICOLONS + ";;\n\n").encode(),
    "total.csv": (CSV + "Totalt,,4\n").encode(),
    "appended.csv": (ESSAYS[:2].to_csv(index=False) + "\ufeff" + ESSAYS[2:].to_csv(index=False)).encode(),
    "index.csv": ESSAYS.to_csv().encode(),
    "capitals.csv": headed(" ID", "Text ", "GRADE"),
    "swedish.csv": headed("Elev", "Uppsats", "Betyg (IG-MVG)"),
    "decomposed.csv": headed("uppsats", "text", "Poa\u0308ng"),
    "asap.csv": headed("essay_id", "essay", "domain1_score"),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "packed.csv.bz2": bz2.compress(SEMICOLONS.encode("cp1252")),
    "packed.csv.zip": samples.zipped({"a.csv": CSV.encode(), "__MACOSX/._a.csv": b"\0"}),
    "packed.jsonl.xz": lzma.compress(JSONL.encode()),
    "commented.jsonl": ("// export\n" + JSONL.replace('"text"', '"Text"', 1) + "\n").encode(),
    "array.json": ESSAYS.to_json(orient="records", indent=1).encode(),
    "plain.xlsx": samples.xlsx(ESSAYS),
    "offset.xlsx": samples.xlsx(ESSAYS, startrow=3, startcol=2),
    "xlsx-by-another-name.csv": samples.xlsx(ESSAYS),
    "plain.parquet": ESSAYS.to_parquet(),
    "ids-as-index.parquet": ESSAYS.set_index("id").to_parquet(),
}


def table(text, encoding="utf-8"):
    return read_table(Source.of_bytes("t.csv", text.encode(encoding)))


def essays(content, name="t.csv", **reading):
    return read_essays(
        [(name, content if isinstance(content, bytes) else content.encode())], ReadOptions(**reading)
    )


def grades(*typed, scale=None):
    rows = "".join(f"e{number};{grade}\n" for number, grade in enumerate(typed))
    return read_grades(table("id;betyg\n" + rows), ["betyg"], scale)


@pytest.fixture
def features(tmp_path):
    def read(text, **reading):
        (tmp_path / "f.csv").write_text(text, encoding="utf-8")
        return read_input(tmp_path / "f.csv", ReadOptions(**reading))

    return read


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_essays(name, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name])
    found = read_input(tmp_path / name, ReadOptions())
    assert isinstance(found, Essays)
    assert (found.ids, found.texts, found.problems) == (list(ESSAYS["id"]), list(ESSAYS["text"]), {})
    assert list(read_grades(found.table, grade_columns(found.table, ReadOptions()), None).values) == [
        2,
        1,
        0,
        3,
    ]


@pytest.mark.parametrize("name", ["swedish-excel.csv", "plain.xlsx", "packed.jsonl.xz", "plain.parquet"])
def test_standard_input(name, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMS[name])))
    assert read_essays("-", ReadOptions()).texts == list(ESSAYS["text"])


def test_a_csv_imports_no_document_or_spreadsheet_library(tmp_path):
    (tmp_path / "a.csv").write_bytes(FORMS["clean.csv"])
    code = (
        "import sys, betyg.files.essays as e, betyg.files.output as o, betyg.options as s;"
        "o.write_table(e.read_essays('a.csv', s.ReadOptions()).table.cells, 'b.csv');"
        "print({'openpyxl', 'mammoth', 'lxml', 'pdfminer', 'pyarrow.parquet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "set()"


@pytest.mark.parametrize(("rows", "columns"), [(10**9, 2), (2, 10**9), (10**6, 9000)])
def test_an_ods_that_repeats_its_cells_past_a_limit_is_refused(rows, columns):
    with pytest.raises(UserError, match="more than the limit"):
        essays(ods(["id", "text"], repeated(rows, columns, "a")), "a.ods")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("ending", ["ods", "xls"])
def test_a_workbook_that_libreoffice_has_saved(ending, tmp_path_factory):
    import openpyxl

    folder, book = tmp_path_factory.mktemp(ending), openpyxl.Workbook()
    for row in [
        ["id", "klass", "text", "betyg"],
        [501011234, "9A", "Två  rader.\nJa.", 2.5],
        [7, None, "Nej.", 3],
    ]:
        book.active.append(row)
    book.active["A2"].number_format = r"000000\-0000"
    book.active["C3"].hyperlink = "https://example.org"
    book.active["C2"].comment = openpyxl.comments.Comment("En anteckning.", "")
    book.active.merge_cells("B2:B3")
    book.save(folder / "a.xlsx")
    profile = f"-env:UserInstallation={(folder.parent / 'office').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", ending, "a.xlsx"], cwd=folder, check=True
    )
    assert read_table(folder / f"a.{ending}").cells.to_numpy().tolist() == [
        ["050101-1234", "9A", "Två  rader.\nJa.", "2.5"],
        ["7", "9A", "Nej.", "3"],
    ]


def test_one_odd_total_neither_makes_a_scale_nor_passes_unnoticed():
    totals = [str(total) for total in range(12, 41)] * 2
    with pytest.warns(BetygWarning, match="row 60.*27.8 lies between two levels"):
        found = grades(*totals, "27.8")
    assert (len(found.scale.labels), found.values[-1]) == (29, 27.8)
    with pytest.warns(BetygWarning, match="278 lies far from all the others"):
        grades(*totals, "278")


def test_swedish_excel():
    found = essays("id;text;betyg\na1;Ja, gärna.;2,5\n")
    assert (found.texts, list(read_grades(found.table, ["betyg"], None).values)) == (["Ja, gärna."], [2.5])


def test_ids_stay_as_written():
    assert essays("id,text\n007,a\n07,b\n7,c\nnull,d\n7.0,e\n").ids == ["007", "07", "7", "null", "7.0"]
    assert essays('{"id": 1e3, "text": "a"}\n{"id": 12345678901234567890, "text": "b"}').ids == [
        "1e3", "12345678901234567890",
    ]  # fmt: skip
    assert essays(samples.xlsx(pd.DataFrame({"id": [7.0, 2.5], "text": ["a", "b"]}))).ids == ["7", "2.5"]


def test_a_table_without_ids_gets_row_numbers():
    found = essays("text\nJa, gärna.\nNej, tack, inte nu.\n")
    assert (found.ids, found.texts) == (["1", "2"], ["Ja, gärna.", "Nej, tack, inte nu."])
    assert "--id-column" in found.warnings[0]


def test_tsv_without_quoting():
    assert essays('id\ttext\n1\t"Hej" sa hon.\n2\tJa.\n').texts == ['"Hej" sa hon.', "Ja."]


def test_a_value_that_is_also_a_column_name_is_no_header():
    assert table("kind,by,h\nessay,student,G\nessay,student,VG\n").columns == ["kind", "by", "h"]


def test_the_sheet_with_the_essays_is_read():
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as book:
        pd.DataFrame({"Läs mig": ["först"], "Datum": [1]}).to_excel(book, sheet_name="Info", index=False)
        ESSAYS.to_excel(book, sheet_name="9A", index=False)
    found = essays(buffer.getvalue())
    assert found.ids == list(ESSAYS["id"])
    assert "sheet 9A, and not Info" in found.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("id,text\n", "no rows of data"),
        ("id,text\n\na,x\nb,y\na,z\n", r"duplicate ids: 'a' \(rows 3, 5\)"),
        ("id,text\na,x\n,y\n", "row 3, column id: the id is empty"),
        ("id,text,grade\na,Ja, gärna.,G\n", "row 2 has 4 cells, but the header has 3"),
        ('id,text\na,x\nb,"Hej\nc,y\n', "row 3: a quotation mark"),
        ("id,svar\na,x\n", "--text-column .one of: id, svar"),
        ("id,text,essay\na,x y,y z\n", "more than one column"),
        ('{"id": 1, "text": "a"}\n{"id": 2, "te', "row 2, isn't valid JSON"),
        (CSV.encode("utf-16-le"), "--encoding utf-16-le"),
        (gzip.compress(CSV.encode())[:-20], "damaged"),
        (FORMS["plain.xlsx"][:-20], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), "damaged"),
    ],
    ids=range(13),
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(UserError, match=message):
        essays(content)


def test_an_essay_that_cannot_be_scored_keeps_its_row():
    texts = ["", "  ", "?!", "ord " * 50_001, "a" * 1001 + " b", "Bra."]
    found = essays(pd.DataFrame({"id": list("abcdef"), "text": texts}).to_csv(index=False))
    assert [problem.flag for problem in found.problems.values()] == ["no_words"] * 3 + ["over_limit"] * 2
    assert found.texts == [""] * 5 + ["Bra."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Hon sa ”hej” på ön.", "å", "Åsa", "Är du 5 €?"])
def test_short_swedish_is_decoded(text, encoding):
    assert essays(text.encode(encoding), "a.txt").texts == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_letters_after_a_long_plain_start(encoding):
    text = "a " * 1_500_000 + "på ön – så är det"
    with decoding.opener(Source.of_bytes("a.csv", text.encode(encoding)), None)() as stream:
        assert stream.read().endswith("a på ön – så är det")


def test_a_byte_that_windows_1252_leaves_unused_costs_one_character():
    found = essays(b"essay_id\tessay\n1\tIt\x92s \xe2\x80\x9d fine.\n")
    assert (found.texts, found.problems) == (["It’s â€\ufffd fine."], {})
    assert "garbled" in found.warnings[0]


SWEDISH = "Här är vi på ön för att äta."
GARBLED = {
    "mac": SWEDISH.encode("mac-roman"),
    "dos": SWEDISH.encode("cp850"),
    "ascii": SWEDISH.encode("ascii", "replace"),
    "replaced": SWEDISH.encode("cp1252").decode(errors="replace").encode(),
    "mixed": SWEDISH.encode() + SWEDISH.encode("cp1252"),
    "twice": SWEDISH.encode().decode("cp1252").encode().decode("cp1252").encode(),
    **{f"as {wrong}": SWEDISH.encode().decode(wrong).encode() for wrong in ("cp1252", "mac-roman", "cp850")},
}


@pytest.mark.parametrize("kind", GARBLED)
def test_garbled_letters_never_pass(kind):
    with pytest.raises(UserError, match=r"garbled.*--encoding"):
        essays(b"id,text\n1," + GARBLED[kind])
    one = read_essays([("a.txt", GARBLED[kind]), ("b.txt", b"Ja."), ("c.txt", b"Nej.")], ReadOptions())
    assert one.problems[0].flag == "garbled"


def test_garbled_names_get_a_warning():
    assert "garbled" in table("id,skola\n1,SÃ¶dra\n").warnings[0]


@pytest.mark.parametrize("text", ["Dušan och Šarka", "SÃO PAULO", "Vad? Varför?", "Är 5 ≠ √25? 😀", "don?t"])
def test_real_letters_are_not_taken_for_garbled(text):
    assert garbling.garbled(text) is None


def test_encoding_overrules():
    assert essays(GARBLED["mac"], "a.txt", encoding="mac-roman").texts == [SWEDISH]
    with pytest.raises(UserError, match="--encoding klingon is unknown"):
        essays(b"Ja.", "a.txt", encoding="klingon")


def test_grades_as_typed():
    np.testing.assert_array_equal(grades(" vg ", "Mvg", "", "-", "g\u00a0").values, [2, 3, np.nan, np.nan, 1])
    assert list(grades("3.0", "2,5", "−1").values) == [3, 2.5, -1]
    assert list(grades("+", "-", scale="-,+").values) == [1, 0]
    assert grades("1,5", scale="1;1,5;2").scale.labels == ("1", "1.5", "2")


@pytest.mark.parametrize(
    ("typed", "scale", "message"),
    [
        (
            ["G", "VG", "VG?"],
            None,
            r"row 4, column betyg: the grade 'VG\?' is not on the scale IG < G < VG < MVG",
        ),
        (["1", "2", "två"], None, "row 4.*'två' is not on the scale 1 < 2"),
        (["G", "VG", "E"], None, "row 4.*mix two scales. 'E' belongs to F < E.*IG < G"),
        (["1", "5"], "1,2,3", "row 3.*'5' is not on the scale 1 < 2 < 3"),
        (["låg", "hög"], None, "--scale"),
        (["G"], "G", "--scale G must list"),
        (["", ""], None, "no grades"),
    ],
)
def test_unknown_grades(typed, scale, message):
    with pytest.raises(UserError, match=message):
        grades(*typed, scale=scale)


def test_raters_are_averaged_and_rows_have_their_own_scale():
    raters = table("id,r1,r2\na,1,2\nb,3,\nc,21,22\n")
    assert list(read_grades(raters, ["r1", "r2"], None).values) == [1.5, 3, 21.5]
    assert read_grades(raters, ["r1", "r2"], None, rows=[2]).scale.labels == ("21", "22")


def test_two_grade_columns_need_a_target():
    both = table("id,score,grade\n1,2.5,9\n")
    with pytest.raises(UserError, match=r"grade and score.*--target"):
        grade_columns(both, ReadOptions())
    assert grade_columns(both, ReadOptions(targets=("SCORE",))) == ["score"]


def test_anyones_feature_table(features):
    found = features(";id;Betyg;ord;ovix;skola\n0;a;1;1 204;55,25;Norra\n1;b;2;NA;−1,5e2;Södra\n")
    assert found.ids == ["a", "b"]
    expected = pd.DataFrame({"ord": [1204, np.nan], "ovix": [55.25, -150]})
    pd.testing.assert_frame_equal(found.features(), expected)
    assert "hold text: skola" in found.warnings[0]
    assert "(column 1)" in found.warnings[1]


def test_a_column_that_is_numeric_but_for_one_cell(features):
    with pytest.raises(UserError, match="row 3, column x: 'ca 2' isn't"):
        features("id,grade,x\na,1,1\nb,2,ca 2\nc,1,3\n").features()


def test_essays_under_another_name_are_no_feature_table(features):
    with pytest.raises(UserError, match="--text-column"):
        features(f"id,grade,age,svar\na,1,15,{'ord ' * 99}\n")


def test_thousands_are_never_guessed():
    assert list(table("a;b\n1,234;0,5\n2,345;1\n").numbers("a")) == [1.234, 2.345]
    assert list(table("a;b\n1.234,5;x\n1,234.5;y\n").numbers("a")) == [1234.5, 1234.5]
    for doubtful in ('a,b\n"1,234",0.5\n', "a;b\n1.234;0,5\n", "a;b\n1,234;x\n987;y\n"):
        with pytest.raises(UserError, match="may be thousands"):
            table(doubtful).numbers("a")


def test_a_minus_sign_among_numbers_is_utf8():
    assert list(table("id,x\n1,2.5\n2,−0.5\n").numbers("x")) == [2.5, -0.5]


def test_columns_of_the_same_name_are_both_kept():
    twice = table("id,h,h\n1,2,3\n")
    assert twice.cells.to_dict("list") == {"id": ["1"], "h": ["2"], "h (3)": ["3"]}
    assert "h (3)" in twice.warnings[0]


def test_groups_as_typed():
    assert table("id,skola\n1,norra \n2,Norra\n3,Norra\n4,\n").labels("skola") == ["Norra"] * 3 + [""]
    assert table("id;klass\n1;7\n2;7.0\n3;7,0\n4;7.5\n").labels("klass") == ["7", "7", "7", "7.5"]


@pytest.mark.parametrize("rows", ["1,norra\n2,Norra\n", "2,Norra\n1,norra\n"])
def test_a_groups_spelling_does_not_depend_on_the_row_order(rows):
    assert table("id,skola\n" + rows).labels("skola") == ["Norra", "Norra"]


def test_a_model_finds_its_features_and_prompts_in_any_letter_case(betyg, tmp_path):
    words = np.arange(80.0)
    clean = pd.DataFrame({"id": words, "grade": words // 20, "task": ["Brev", "Novell"] * 40, "words": words})
    clean.to_csv(tmp_path / "clean.csv", index=False)
    clean.assign(task=clean["task"].str.lower()).rename(columns=str.upper).to_csv(tmp_path / "typed.csv")
    run = tmp_path / "run"
    betyg(
        "select", tmp_path / "clean.csv", "-o", run, "--clf=ridge", "--prompt=task", "--folds=2", "--jobs=1"
    )
    scores = [betyg("score", run, tmp_path / name, "-o", "-").stdout for name in ("clean.csv", "typed.csv")]
    assert scores[0] == scores[1]
    assert list(pd.read_csv(io.StringIO(scores[1]))["grade"].notna()) == list(words > 0)


@given(st.lists(st.floats(allow_infinity=False), min_size=1))
def test_a_data_frames_numbers_come_back_exactly(values):
    frame = pd.DataFrame({"x": [*values, 0.25]}, index=[7] * (len(values) + 1))
    np.testing.assert_array_equal(Table.of_frame(frame, "").numbers("x"), frame["x"])


def test_whole_numbers_beside_a_missing_one_are_still_ids():
    frame = pd.DataFrame({"id": [201001011234, None, 7]})
    assert list(Table.of_frame(frame, "").cells["id"]) == ["201001011234", "", "7"]
    assert list(table("id,x\na,+1.\nb,.5E+1\nc,1e-999\n").numbers("x")) == [1, 5, 0]
