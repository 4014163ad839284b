"""A search ends with the same result after it, or one of its workers, is killed."""

import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest

from classifiers.scale import Scale
from classifiers.search import runner
from classifiers.search.selection import select

SCALE = Scale.of(list("0123"))
SETTINGS = {"clf": "svm-rbf", "grid": {"svm-rbf": {"C": [1, 8, 64], "gamma": [0.01, 0.1, 1]}}}
FOLDS = np.arange(90) % 3
HALTING_SEARCH = f"""
import sys, numpy, pandas
from classifiers import Scale, select

def halt_midway(done, total):
    if done > total / 2:
        print("midway", flush=True)
        sys.stdin.read()

table = pandas.read_parquet(sys.argv[1])
grades, scale, folds = table.pop("grade"), Scale.of(list("0123")), numpy.arange(90) % 3
select(table, grades, scale, folds, jobs=2, checkpoint=sys.argv[2], progress=halt_midway, **{SETTINGS})
"""


@pytest.fixture(scope="module")
def undisturbed(graded_table):
    return select(*graded_table(), SCALE, FOLDS, **SETTINGS)


@pytest.fixture
def performed(monkeypatch):
    """The pieces of work that are really done."""
    done, perform = [], runner._perform
    monkeypatch.setattr(runner, "_perform", lambda *work: done.append(work) or perform(*work))
    return done


def assert_same(selection, expected):
    pd.testing.assert_frame_equal(selection.candidates, expected.candidates, check_exact=True)
    np.testing.assert_array_equal(selection.values, expected.values)
    for name in ("features", "params", "qwk", "qwk_interval", "comparison"):
        assert getattr(selection, name) == getattr(expected, name)


def test_a_killed_search_leaves_no_workers_and_then_does_only_what_is_left(
    graded_table, undisturbed, performed, tmp_path
):
    table, grades = graded_table()
    table.assign(grade=grades).to_parquet(tmp_path / "table")
    command = [sys.executable, "-c", HALTING_SEARCH, tmp_path / "table", tmp_path / "work"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as search:
        assert search.stdout.readline() == "midway\n"
        search.kill()
        search.communicate(timeout=60)  # The output ends only when the workers have ended too.
    saved = sorted(tmp_path.rglob("*.npz"))
    saved[0].write_bytes(saved[0].read_bytes()[:100])
    saved[1].write_bytes(b"")

    assert_same(select(table, grades, SCALE, FOLDS, checkpoint=tmp_path / "work", **SETTINGS), undisturbed)
    assert len(saved) > 20
    assert len(performed) == len(list(tmp_path.rglob("*.npz"))) - len(saved) + 2


@pytest.mark.parametrize("change", [None, "table", "content", "values", "folds", "groups", "seed", "scale"])
def test_work_for_other_input_or_settings_is_never_used(graded_table, performed, tmp_path, change):
    table, grades = graded_table()
    table = table.assign(ngrams=[np.arange(3)] * 90)
    table.attrs["kinds"] = {"ngrams": "ngrams"}
    first = {"table": table, "values": grades, "scale": SCALE, "folds": FOLDS}
    other = {
        None: {},
        "table": {"table": table.assign(f1=table["f1"].mask(table.index == 5))},
        "content": {"table": table.assign(ngrams=[np.arange(4)] * 90)},
        "values": {"values": grades[::-1]},
        "folds": {"folds": FOLDS[::-1]},
        "groups": {"groups": np.arange(90) % 30},
        "seed": {"seed": 1},
        "scale": {"scale": Scale.of(list("01234"))},
    }
    clf = "stack" if change == "content" else "ridge"
    select(**first, clf=clf, checkpoint=tmp_path)
    pieces = len(performed)
    select(**first | other[change], clf=clf, checkpoint=tmp_path)
    assert len(performed) == (pieces if change is None else 2 * pieces)


def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed(graded_table, undisturbed):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        options = ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) for _ in range(2)]

        def kill_one_midway(done, total):
            if done > total / 3:
                workers[0].kill()

        try:
            with distributed.Client(cluster) as client, joblib.parallel_config(backend="dask"):
                client.wait_for_workers(2, timeout=120)
                selection = select(
                    *graded_table(), SCALE, FOLDS, jobs=2, progress=kill_one_midway, **SETTINGS
                )
                done_there = client.run(lambda dask_worker: dask_worker.state.executed_count)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert_same(selection, undisturbed)
    assert len(done_there) == 1
    assert sum(done_there.values()) > 10
