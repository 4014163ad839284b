"""What we write reads back as it was, stays text in a spreadsheet, and is there whole or not at all."""

import errno
import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.files.output import refuse_overwrite, write_atomically, write_table, writer_for
from betyg.files.source import Source
from betyg.files.tables.reading import read_table
from betyg.wording.errors import UserError

ENDINGS = [".csv", ".tsv", ".xlsx", ".jsonl"]
AWKWARD = st.lists(st.sampled_from([*"=+-@'\",;|\t\r\n å1.#", "_x000D_", "\x0b", "\u2028", "NA"])).map(
    "".join
)
PRINTABLE = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]))
FORMULAS = pd.DataFrame(
    {"id": ["=1+1", "+46", "-a", "@x", "'=y", "-7"], "value": [-1.5, 0.1 + 0.2, 1, 2, 3, None]}
)


@pytest.mark.parametrize("ending", ENDINGS)
@given(st.lists(st.tuples(AWKWARD | PRINTABLE, st.floats(allow_infinity=False)), min_size=1, max_size=5))
def test_tables_survive_a_round_trip(ending, rows):
    if ending == ".xlsx":  # openpyxl reads the literal text _x000D_ as the character that Excel escapes so.
        rows = [(text.replace("_x000D_", "\r"), value) for text, value in rows]
    frame = pd.DataFrame(rows, columns=["text", "value"]).assign(id=[f"0{at}" for at in range(len(rows))])
    file = io.BytesIO()
    writer_for(f"a{ending}")(frame, file)
    table = read_table(Source.of_bytes("a", file.getvalue()))
    assert table.cells[["id", "text"]].to_dict("list") == frame[["id", "text"]].to_dict("list")
    np.testing.assert_array_equal(table.numbers("value"), frame["value"])


def test_formulas_stay_text_in_csv(tmp_path):
    write_table(FORMULAS, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().decode().split("\n") == [
        "id,value", "'=1+1,-1.5", "'+46,0.30000000000000004", "'-a,1.0", "'@x,2.0", "''=y,3.0", "-7,", "",
    ]  # fmt: skip


def test_xlsx_has_text_cells_and_number_cells(tmp_path):
    write_table(FORMULAS, tmp_path / "a.XLSX")
    ids, values = openpyxl.load_workbook(tmp_path / "a.XLSX").active.iter_cols(min_row=2)
    assert [(cell.value, cell.data_type) for cell in ids] == [(id, "s") for id in FORMULAS["id"]]
    assert [cell.value for cell in values] == [-1.5, 0.1 + 0.2, 1, 2, 3, None]


def test_json_lines_keep_types(tmp_path):
    write_table(pd.DataFrame({"n": [np.int64(3)], "x": [np.nan], "words": [["på"]]}), tmp_path / "a.jsonl")
    assert json.loads((tmp_path / "a.jsonl").read_bytes()) == {"n": 3, "x": None, "words": ["på"]}


def test_standard_output(capsysbinary):
    write_table(pd.DataFrame({"id": ["Åsa"]}), "-")
    assert capsysbinary.readouterr().out == "id\nÅsa\n".encode()


def test_what_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"\.xlsx or \.jsonl"):
        write_table(FORMULAS, tmp_path / "a.xls")
    with pytest.raises(UserError, match="32,767"):
        write_table(pd.DataFrame({"text": ["a" * 40_000]}), tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_failed_write_leaves_the_earlier_file(failure, tmp_path):
    path = tmp_path / "model.betyg"
    path.write_text("earlier")
    with pytest.raises(type(failure)), write_atomically(path) as temporary:
        temporary.write_text("half")
        raise failure
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_full_disk_is_an_error_that_names_the_file(ending, tmp_path):
    resource = pytest.importorskip("resource")
    frame, path = pd.DataFrame({"x": np.arange(9999) / 7}), tmp_path / f"a{ending}"
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, before[1]))
    try:
        with pytest.raises(OSError, match=path.name):
            write_table(frame, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not list(tmp_path.iterdir())


def test_no_output_overwrites_an_input(tmp_path):
    for name in "essays.csv", "anna.txt", "scores.csv":
        (tmp_path / name).touch()
    (tmp_path / "link.csv").hardlink_to(tmp_path / "essays.csv")
    refuse_overwrite(tmp_path / "scores.csv", tmp_path, tmp_path / "essays.csv", None, "-")
    for output, source in ("essays.csv", "essays.csv"), ("link.csv", "essays.csv"), ("anna.txt", ""):
        with pytest.raises(UserError, match="would overwrite the input"):
            refuse_overwrite(tmp_path / output, tmp_path / source)


def test_text_that_looks_like_a_workbooks_own_markup_stays_text(tmp_path):
    texts = ["<r><t>a</t></r>", "<r>&</r>", "<r>"]
    write_table(pd.DataFrame({"id": list("abc"), "text": texts}), tmp_path / "out.xlsx")
    assert list(pd.read_excel(tmp_path / "out.xlsx")["text"]) == texts
