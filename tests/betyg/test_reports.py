"""The four reports, and `evaluate` and `audit` on real runs."""

import json
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from betyg.files.tables.reading import read_table
from betyg.report.page import write_page
from betyg.report.run import run_page
from betyg.report.search import more_essays
from betyg.store.run_files import read_run
from betyg.study.training.result import CurvePoint

MARKUP = '"><script>alert(1)</script>'
FORMULA = "=1+1"


class Report(HTMLParser):
    """Reading one checks that it loads nothing, and that each table's file is there."""

    def __init__(self, path):
        super().__init__()
        self.text, self.charts, self.tags, self.within = "", [], [], None
        html = path.read_text(encoding="utf-8")
        self.feed(html)
        files = re.findall(r'<span class="file">(.*?)</span>', html)
        assert len(files) == self.tags.count("table") > 0
        assert all((path.parent / file).is_file() for file in files)
        assert not re.search(r"url\(|@import|\bnan\b|\bNone\b", html)
        self.conclusion = re.search("Conclusion(.*?)(Bear in mind|1\xa0)", self.text, re.DOTALL)[1]

    def handle_starttag(self, tag, attrs):
        assert tag not in ("script", "link", "img", "iframe")
        assert all(value.startswith("#") for name, value in attrs if name in ("href", "src"))
        self.tags.append(tag)
        if tag == "svg" and self.within != "narrow":
            self.charts.append(dict(attrs)["aria-label"])
        self.within = dict(attrs).get("class")

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def features(tmp_path_factory):
    rng = np.random.default_rng(0)
    grade = np.tile([0, 1, 1, 2, 2, 3], 20)
    frame = pd.DataFrame(
        {
            "id": [f"{n:03}" for n in range(120)],
            "grade": np.array(["IG", "G", "VG", "MVG"])[grade],
            "words": grade + rng.normal(0, 1, 120),
            MARKUP: grade + rng.normal(0, 0.4, 120),
            FORMULA: rng.normal(0, 1, 120),
            "task": np.repeat([FORMULA, "NA"], 60),
            "teacher": np.tile(list("abcde"), 24),
        }
    )
    frame.to_csv(path := tmp_path_factory.mktemp("reports") / "features.csv", index=False)
    return path


@pytest.fixture(scope="module")
def run(betyg, features):
    betyg("select", features, "-o", features.parent / "run", "--clf", "lda", "--folds", 3, "--jobs", 1)
    return features.parent / "run"


def test_the_runs_report_leads_with_the_corrected_figure(run):
    report, result = Report(run / "report.html"), json.loads((run / "result.json").read_text())
    assert f"QWK is {result['qwk']:.3f}" in report.conclusion
    assert "Length alone reaches" in report.conclusion
    assert pd.read_csv(run / "tables" / "verdicts.csv")["value"][0] == pytest.approx(result["qwk"])
    assert pd.read_csv(run / "tables" / "confusion.csv")["n"].sum() == result["n"]
    assert report.charts == [
        "Essays a grade", "Confusion matrix, counts", "Confusion matrix, row shares", "Routing",
        "QWK of each classifier", "Feature ranking", "QWK against the number of features",
    ]  # fmt: skip
    assert MARKUP in report.text
    assert result["input"]["digest"] in report.text
    assert "unavailable: no second rater's grades are at hand" in report.text
    ranking = read_table(run / "tables" / "ranking.csv").cells
    assert set(ranking["feature"][ranking["used"] == "True"]) == set(result["features"])


def test_the_grid_the_learning_curve_and_the_caveats(run, tmp_path):
    for name in ("predictions.csv", "ranking.csv", "model.betyg"):
        (tmp_path / name).write_bytes((run / name).read_bytes())
    curve = [
        {"n": n, "qwk": qwk, "qwk_interval": [qwk - 0.1, qwk + 0.1]} for n, qwk in ((35, 0.6), (70, 0.7))
    ]
    more = {"learning_curve": curve, "odd_essays": [{"id": "007", "flags": ["too_short"]}]}
    more |= {"caveats": ["They are model-written."], "warnings": ["They are model-written.", "A is rare."]}
    (tmp_path / "result.json").write_text(json.dumps(json.loads((run / "result.json").read_text()) | more))
    (tmp_path / "candidates.csv").write_text(
        "classifier,n_features,C,gamma,folds,qwk,status\n"
        "svm-rbf,2,1,0.125,3,0.61,winner\n"
        "svm-rbf,3,1,0.125,1,0.92,dropped\n"
        "svm-rbf,3,4,0.5,1,0.43,dropped\n"
        "svm-rbf,3,4,0.125,3,0.94,iteration limit\n"
    )
    write_page(run_page(read_run(tmp_path)), tmp_path / "report.html", tmp_path / "tables")
    report = Report(tmp_path / "report.html")
    assert report.charts[-2:] == ["The grid of svm-rbf", "Learning curve"]
    assert list(pd.read_csv(tmp_path / "tables" / "grid.csv")["qwk"]) == [0.61, 0.43]
    assert all(part in report.conclusion for part in ("model-written", "More essays would probably help"))
    assert all(part in report.text for part in ("A is rare.", "2^-3", "Too short"))
    assert "hardly" in more_essays([CurvePoint(**curve[0] | {"n": n}) for n in (35, 70)])


def test_the_tests_report_tells_of_a_second_opening(betyg, run):
    for _ in range(2):
        tested = json.loads(betyg("test", run, "--force", "--json").stdout)
    report = Report(run / "test-report.html")
    assert f"QWK is {tested['qwk']:.3f}" in report.conclusion
    assert "Cross-validation led one to expect" in report.conclusion
    assert "opened 2 times" in report.text
    assert (run / "tables" / "verdicts.csv").is_file()


def test_a_run_with_a_model_a_prompt(betyg, features, run, tmp_path):
    betyg("select", features, "-o", tmp_path, "--clf", "lda", "--prompt", "task", "--folds", 3, "--jobs", 1)
    assert Report(tmp_path / "report.html").charts.count("Feature ranking") == 2
    assert set(read_table(tmp_path / "tables" / "ranking.csv").cells["prompt"]) == {FORMULA, "NA"}
    compared = json.loads(betyg("evaluate", tmp_path, "--against", run, "--json").stdout)
    assert set(compared["prompts"]) == {FORMULA, "NA"}
    assert compared["comparison"]["qwk"] == pytest.approx(compared["qwk"] - compared["system2"]["qwk"])


def test_an_audit_takes_out_of_fold_scores_for_the_training_essays(betyg, features, run, tmp_path):
    def scores(*args):
        found = betyg("audit", *args, "--join", features, "--by", "teacher", "--top", 999, "--json")
        return {essay["id"]: float(essay["system"]) for essay in json.loads(found.stdout)["essays"]}

    table = pd.read_csv(features, dtype=str)[["id"]].assign(value=-1.5)
    table.to_csv(tmp_path / "scores.csv", index=False)
    held_out = pd.read_csv(run / "predictions.csv", dtype={"id": str}).set_index("id")["value"]
    expected = held_out.round(2).to_dict()
    assert scores(run).items() >= expected.items()
    mixed = scores(tmp_path / "scores.csv", "--human", "grade", "--system", "value", "--run", run)
    assert mixed == dict.fromkeys(table["id"], -1.5) | expected


@pytest.mark.parametrize("command", ["evaluate", "audit"])
def test_users_text_stays_text_and_essays_stay_out(betyg, tmp_path, command):
    labels = np.array([FORMULA, "&lt", '">'])
    grade = np.tile([0, 1, 2], 30)
    columns = {"id": [f"{MARKUP}{n}" for n in range(90)], "text": "Sommaren på ön", "<i>": labels[grade]}
    columns |= {"m": labels[[2, *grade[1:]]], "<u>": np.repeat([MARKUP, FORMULA, "\x1b[2J"], 30)}
    pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
    options = ("--human", "<i>", "--system", "m", "--by", "<u>", "--scale", ",".join(labels))
    printed = betyg(command, tmp_path / "table.csv", *options, "-o", tmp_path / "report.html").stdout
    report = Report(tmp_path / "report.html")
    assert MARKUP in report.text
    assert not {"i", "u"} & set(report.tags)
    assert "\x1b" not in printed + report.text
    written = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "report-tables").iterdir())
    assert "Sommaren" not in report.text + written
    assert not re.search('(^|,)"?=', written, re.MULTILINE)


@pytest.mark.parametrize(
    "rows", ["3,3,3,a", "3,3,,a\n3,3,3,a", "1,2,1,a\n2,2,,b\n3,2,2,b", "0,1999,5,a\n2000,3,9,b\n40,41,2,"]
)
def test_a_report_goes_on_whatever_is_unavailable(betyg, tmp_path, rows):
    (tmp_path / "table.csv").write_text(f"h,m,second,group\n{rows}\n")
    options = ("--human", "h", "--system", "m", "--human2", "second", "--by", "group", "--system2", "h")
    betyg("evaluate", tmp_path / "table.csv", *options, "-o", tmp_path / "report.html")
    assert re.search("Not judged|too few to judge", Report(tmp_path / "report.html").conclusion)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(
        "<small>" in row.partition("unavailable")[2] for row in re.findall("<tr.*?missing.*?</tr>", html)
    )


def test_tables_of_an_earlier_report_make_way(betyg, features, tmp_path):
    options = (features, "--human", "grade", "--system", "words", "-o", tmp_path / "report.html")
    betyg("evaluate", *options, "--by", "teacher")
    (tmp_path / "report-tables" / "mine.csv").write_text("kept")
    betyg("evaluate", *options)
    assert {"groups.csv", "mine.csv"} & {path.name for path in (tmp_path / "report-tables").iterdir()} == {
        "mine.csv"
    }


def test_the_thesis_statistics_in_the_terminal(betyg, tmp_path):
    (path := tmp_path / "table.csv").write_text("h,m\nIG,G\nG,G\nVG,MVG\nMVG,VG\nG,IG\nVG,VG\n")
    lines = betyg("evaluate", path, "--human", "h", "--system", "m").stdout.splitlines()
    words = [" ".join(line.split()) for line in lines]
    for start in ("Quadratic weighted kappa (QWK) 0.636", "Adjacent, strict 66.7%"):
        assert any(line.startswith(start) for line in words)
    assert "G 1 (50%) 1 (50%) 0 (0%) 0 (0%) 2 50.0%" in words
