"""What the released manuals show must work in every later release. The programs run as they stand there."""

import inspect
import json
import pkgutil
import re
import shutil
from pathlib import Path

import click
import docx
import pandas as pd
import pytest

import betyg as api
from betyg.cli.main import main
from featurizer import Essay
from featurizer.features import registry

FIXTURES = Path(__file__).parents[1] / "fixtures"
INTERFACE = json.loads((FIXTURES / "released" / "interface.json").read_bytes())
PROGRAMS = dict(
    re.findall(
        r"## (.*)\n\n```python\n((?s:.*?))```", (FIXTURES / "released" / "programs.md").read_text("utf-8")
    )
)
EXAMPLE = (Path(__file__).parents[2] / "docs" / "example.py").read_text("utf-8")
RULE = """
format = 1

[rules.infinitive]
kind = "word_form"
topic = "Verbets form"
message = "Efter ”kan” står ”{text}” i grundform."
patterns = ["kan [talar] -> tala"]
wrong = ["Jag kan [talar -> tala] svenska."]
right = ["Hon kan talar."]
"""
pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")


@pytest.fixture
def table():
    essays = pd.read_csv(FIXTURES / "format-1" / "essays.csv")
    return essays.assign(oral_grade=range(len(essays)))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a program in an empty folder, with the variables that the manual assumes. Returns its own."""
    monkeypatch.chdir(tmp_path)

    def run_program(name, **variables):
        exec(PROGRAMS.get(name, name), variables := {"betyg": api, **variables})
        return variables

    return run_program


def test_every_program_is_run():
    source = Path(__file__).read_text("utf-8")
    assert len(PROGRAMS) == 13 and [name for name in PROGRAMS if f'"{name}"' not in source] == []


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["names"].items())
def test_the_released_imports_work(name, parameters):
    """A call that worked then binds to the same parameters now. A `*` marks one that is given by name."""
    module, _, own = name.partition(".")
    assert own in pkgutil.resolve_name(module).__all__
    found = pkgutil.resolve_name(name)
    if parameters:
        by_place = [parameter for parameter in parameters.split() if parameter[0] != "*"]
        by_name = [parameter[1:] for parameter in parameters.split() if parameter[0] == "*"]
        bound = inspect.signature(found).bind(*by_place, **{own: own for own in by_name})
        assert bound.arguments == {own: own for own in by_place + by_name}


@pytest.mark.parametrize(("line", "options"), INTERFACE["commands"].items())
def test_the_released_commands_take_their_options(line, options):
    command = main
    for word in line.split()[1:]:
        command = command.get_command(click.Context(command), word)
    assert set(options.split()) <= {name for own in command.params for name in own.opts + own.secondary_opts}


def test_training_saving_and_scoring(run, table):
    trained = run("5849c97 python 1", table=table, new=table.tail(3))["run"]
    low, high = trained.result.qwk_interval
    assert low <= trained.result.qwk <= high and api.load_run("run").result.qwk == pytest.approx(
        trained.result.qwk
    )
    scores = api.score(run("ea621eb training 1")["model"], new := table["text"].tail(3))
    assert list(scores)[:4] == ["grade", "value", "confidence", "flags"] and scores.index.equals(new.index)
    assert scores.equals(api.score(trained.model, new))


@pytest.mark.parametrize("program", dict.fromkeys([PROGRAMS["5849c97 example 1"], EXAMPLE]), ids=lambda _: "")
def test_the_example_as_it_was_and_is(program, run, capsys):
    variables = run(program)
    assert f"{variables['run'].result.qwk:.3f}" in Path("example-run", "report.html").read_text("utf-8")
    assert Path("example-evaluation.html").is_file() and "demo-014" in capsys.readouterr().out


def test_evaluating_and_auditing(run):
    """The grades are those of a worked example, repeated."""
    human, system = [1, 2, 5, 5, 1, 2] * 20, [2, 2, 5, 2, 1, 1] * 20
    graded = pd.DataFrame({"h1": human, "score": system, "gender": ["f"] * 60 + ["m"] * 60})
    found = run("5849c97 evaluation 1", table=graded)["found"]
    assert found.qwk == pytest.approx(0.629213, abs=1e-6) and Path("report.html").is_file()
    by_teacher = graded.rename(columns={"h1": "teacher_grade", "gender": "teacher"})
    assert len(run("5849c97 audit 1", table=by_teacher)["found"].groups) == 2 and Path("audit.html").is_file()


def test_suggesting(run, table):
    texts = table["text"].head(6).set_axis(["Bo", "Li", "Al", "Ia", "My", "Ed"])
    suggested = run("5849c97 suggest 1", texts=texts)["table"]
    assert suggested.index.equals(texts.index) and list(suggested["given"][:2]) == ["C+", "E"]
    assert "3" in suggested.attrs["summary"]["status"][0]


def test_feedback(run):
    made = run("5849c97 feedback 1", table=pd.DataFrame({"id": ["Bo"], "text": ["Vi bor i sverige."]}))[
        "made"
    ]
    assert list(made.common_errors["pupils"]) == [1] and Path("respons", "Bo.docx").is_file()


def test_a_sheet_with_marks_of_her_own(tmp_path):
    from betyg.files.sheets import sheet_docx
    from betyg.marking.marks import own_mark
    from betyg.marking.sheet import make_sheet
    from betyg.report.sheets import sheets_page

    sheet = make_sheet("Bo", "Vi bor här.", [own_mark(7, 10, "Var då?")])
    (tmp_path / "a.docx").write_bytes(sheet_docx(sheet))
    (comment,) = docx.Document(tmp_path / "a.docx").comments
    assert "Var då?" in comment.text and "Var då?" in sheets_page([sheet])


def test_the_featurizer_alone_and_in_a_pipeline(run, table):
    assert run("5849c97 features 1")["table"]["words"].tolist() == [3, 2]
    with pytest.MonkeyPatch.context() as patch:
        from sklearn import model_selection

        scores, real = [], model_selection.cross_val_score
        patch.setattr(
            model_selection, "cross_val_score", lambda *given, cv: scores.extend(real(*given, cv=cv))
        )
        run("5849c97 python 2", texts=table["text"], grades=table["grade"])
    assert len(scores) == 5 and sum(scores) / 5 > 0.3


def test_own_features_and_estimators(run, table, monkeypatch):
    runs, train = [], api.train
    monkeypatch.setattr(
        api, "train", lambda *given, **more: runs.append(train(*given, **more, folds=2, cache=True))
    )
    run("5849c97 study 1", table=table)
    assert {"quotations", "oral_grade"} <= set(runs[0].model.columns)
    assert len(runs) == 3 and all(own.result.qwk > 0 for own in runs)


@pytest.mark.parametrize("program", ["5849c97 features 2", "ea621eb features 2"])
def test_declaring_a_feature(program, run, monkeypatch):
    monkeypatch.setattr(registry, "DECLARED", {})
    run(program, feature=registry.feature, ratio=registry.ratio, Essay=Essay)
    assert registry.DECLARED["questions"].labels["sv"].startswith("Frågor")


def test_the_examples_of_a_packs_rules(run, capsys):
    """The rule's `right` example is wrong, and the program tells."""
    (shutil.copytree(FIXTURES / "format-1" / "pack", Path("my-pack")) / "rules.toml").write_text(
        RULE, "utf-8"
    )
    run("5849c97 rules 1")
    (failure,) = capsys.readouterr().out.splitlines()
    assert "Hon kan talar" in failure
