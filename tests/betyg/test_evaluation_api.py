"""`betyg.evaluate` and `betyg.audit` from Python."""

import doctest
import json

import numpy as np
import pandas as pd
import pytest

from betyg.api import audit as audit_module
from betyg.api import evaluate as evaluate_module
from betyg.api.audit import audit
from betyg.api.evaluate import evaluate
from betyg.notices import BetygWarning
from betyg.wording.errors import UserError


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    human = rng.integers(1, 5, 120)
    value = human + rng.normal(0, 0.3, 120).clip(-0.4, 0.4)
    human[5], value[5] = 4, 1.0
    second = np.where(rng.random(120) < 0.5, human, np.nan)
    columns = {"id": [f"{n:03}" for n in range(120)], "h": human, "m": value, "h2": second}
    return pd.DataFrame(columns | {"school": np.tile(list("abc"), 40)}, index=range(500, 620))


@pytest.mark.parametrize(("function", "more"), [(evaluate, {"human2": "h2"}), (audit, {"top": 7})])
def test_the_command_and_the_function_give_the_same(betyg, frame, tmp_path, capsys, function, more):
    frame.to_csv(path := tmp_path / "table.csv", index=False)
    keywords = {"human": "h", "system": "m", "by": "school", **more}
    command = [function.__name__, path, *(word for key in keywords for word in (f"--{key}", keywords[key]))]
    for table in (frame, path, str(path)):
        found = function(table, **keywords)
        assert found.to_dict() == json.loads(betyg(*command, "--json").stdout)
    assert str(found) == betyg(*command).stdout.rstrip("\n")
    assert list(found.groups.sort_values("group")["n"]) == [40, 40, 40]
    assert (capsys.readouterr(), list(tmp_path.iterdir())) == (("", ""), [path])


def test_an_evaluation_has_tables_a_summary_and_a_report(frame, tmp_path):
    found = evaluate(frame, human="h", system="m", scale=[1, 2, 3, 4])
    assert found.statistics.loc["qwk", ["value", "value_low"]].tolist() == [found.qwk, found.qwk_interval[0]]
    assert found.verdicts["verdict"][0] == "met"
    assert f"{found.qwk:.3f}" in found._repr_html_()
    tables = found.report(tmp_path / "report.html")
    assert {path.stem for path in tables.iterdir()} == set(found.tables)


def test_frames_with_no_ids_are_joined_by_their_index_and_an_audit_keeps_it(frame):
    found = audit(frame[["m"]], join=frame["h"][::-1], human="h", system="m")
    assert found.essays.index[0] == 505


def test_warnings_and_errors_are_pythons(frame):
    with pytest.warns(BetygWarning, match="Left out"):
        assert evaluate(frame, human="h2", system="m").n == frame["h2"].count()
    with pytest.raises(UserError, match="no column 'x'"):
        evaluate(frame, human="x", system="m")


@pytest.mark.parametrize("module", [evaluate_module, audit_module])
def test_the_examples(module):
    assert tuple(doctest.testmod(module)) == (0, 2)
