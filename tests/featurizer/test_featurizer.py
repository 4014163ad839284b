"""The transformer, its cache and its workers."""

import json
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from featurizer import Featurizer, FeaturizerError, load_pack
from featurizer.annotator import Annotator
from featurizer.runtime import cache, extraction, stamps, worker

ESSAYS = [
    "Hunden ser katten. Dock sover ”katten”!",
    "",
    "Hon fick Annas bok pa\u030a\u200b ön.\n\nSlut \ud800",
    "?!",
]


@pytest.fixture
def tagged(monkeypatch):
    """The texts that have been tagged in this process."""
    texts, annotate = [], Annotator.annotate
    monkeypatch.setattr(Annotator, "annotate", lambda self, text: texts.append(text) or annotate(self, text))
    return texts


@pytest.fixture
def own_pack(tmp_path):
    return shutil.copytree(load_pack("sv").path, tmp_path / "pack")


def entries(folder):
    return sorted(folder.rglob("*.entry"))


def test_it_is_a_scikit_learn_transformer():
    texts = pd.Series(["ord " * n for n in range(1, 9)], index=list("abcdefgh"))
    pipeline = make_pipeline(clone(Featurizer(features=["words"])), LinearRegression())
    assert cross_val_score(pipeline, texts, np.arange(8), cv=2) == pytest.approx([1, 1])
    featurizer = Featurizer(content=["tag_ngrams"]).set_output(transform="pandas")
    table = featurizer.fit_transform(texts.to_frame())
    assert list(table.index) == list("abcdefgh")
    assert list(table) == list(featurizer.get_feature_names_out())
    assert all(isinstance(cell, np.ndarray) for cell in table["tag_ngrams"])


def test_no_essays_give_no_rows():
    assert Featurizer().transform([]).shape == (0, 46)


def test_a_document_gives_what_its_text_gives():
    documents = list(Featurizer().documents(ESSAYS))
    assert documents == [Annotator(load_pack("sv")).annotate(text) for text in ESSAYS]
    pd.testing.assert_frame_equal(Featurizer().transform(documents), Featurizer().transform(ESSAYS))


@pytest.mark.parametrize(
    ("settings", "essays", "message"),
    [
        ({}, "One essay.", "Put it in a list"),
        ({}, ["Ja.", None], "Essay 1 must be a text"),
        ({}, pd.DataFrame({"id": ["a"], "text": ["Ja."]}), "one column"),
        ({"features": "all"}, [], "thesis, full or a list"),
        ({"features": ["words", "wrods"]}, [], "'wrods'"),
        ({"content": ["ngrams"]}, [], "word_ngrams"),
        ({"lang": "xx"}, [], "no language pack 'xx'"),
        ({"jobs": 0}, [], "jobs must be"),
    ],
)
def test_a_mistake_is_named(settings, essays, message):
    with pytest.raises(FeaturizerError, match=message):
        Featurizer(**settings).transform(essays)


@pytest.mark.parametrize("name", ["edited-bigrams.npz", "informal-frequencies.npz", "edited-pos.lm"])
def test_a_damaged_pack_file_is_named(own_pack, name):
    (own_pack / name).write_bytes((own_pack / name).read_bytes()[:1000])
    with pytest.raises(FeaturizerError, match=name):
        Featurizer(own_pack).transform(ESSAYS)


def test_the_fingerprint_follows_content_but_not_place_line_ends_or_credits(own_pack):
    words = own_pack / "words.toml"
    words.write_bytes(words.read_bytes().replace(b"\n", b"\r\n"))
    (own_pack / "sources.toml").write_text("")
    assert Featurizer(own_pack).provenance() == Featurizer("sv").provenance()
    words.write_bytes(words.read_bytes().replace(b"dock", b"docka"))
    assert Featurizer(own_pack).provenance()["pack"] != Featurizer("sv").provenance()["pack"]


def test_a_rerun_tags_nothing_and_gives_the_same(tmp_path, tagged):
    settings = {"features": "full", "content": ["word_ngrams"]}
    expected, documents = Featurizer(**settings).transform(ESSAYS), list(Featurizer().documents(ESSAYS))
    Featurizer(cache=tmp_path).transform(ESSAYS[1:3])
    tagged.clear()
    for _ in range(2):
        steps = []
        found = Featurizer(**settings, cache=tmp_path).transform(ESSAYS, lambda *step: steps.append(step))  # noqa: B023
        pd.testing.assert_frame_equal(found, expected, check_exact=True)
        assert steps == [(done, 4) for done in (1, 2, 3, 4)]
    assert list(Featurizer(cache=tmp_path).documents(ESSAYS)) == documents
    assert tagged == [ESSAYS[0], ESSAYS[3]]


def test_a_changed_pack_gives_new_values_from_the_old_annotations(tmp_path, own_pack, tagged):
    featurizer = Featurizer(own_pack, ["complex_words"], cache=tmp_path / "cache")
    assert featurizer.transform(ESSAYS[:1]).iloc[0, 0] == 1 / 6
    (own_pack / "words.toml").write_text('complex_words = ["Katten"]\ncomplex_phrases = []')
    assert featurizer.transform(ESSAYS[:1]).iloc[0, 0] == 2 / 6
    assert len(tagged) == 1
    assert len(entries(tmp_path / "cache")) == 2


def test_changed_code_or_settings_are_never_served_old_entries(tmp_path, own_pack, tagged, monkeypatch):
    def words(**settings):
        featurizer = Featurizer(own_pack, ["words"], cache=tmp_path / "cache", **settings)
        return featurizer.transform(["Ja,nej km/h"]).iloc[0, 0]

    assert (words(), words(pretokenized=True)) == (3, 2)
    (own_pack / "tokens.toml").write_text("")
    assert words() == 4
    monkeypatch.setattr(worker.Worker, "row", lambda self, document: [np.array([99.0])])
    assert words() == 4
    monkeypatch.setattr(extraction, "feature_stamp", lambda: "new")
    assert (words(), len(tagged)) == (99, 3)
    monkeypatch.setattr(extraction, "annotation_stamp", lambda: "new")
    monkeypatch.setattr(extraction, "feature_stamp", lambda: "newer")
    assert (words(), len(tagged)) == (99, 4)


@pytest.mark.parametrize(
    ("module", "tags_again"),
    [
        ("annotation/tokenizer.py", True),
        ("annotation/udpipe.py", True),
        ("features/length.py", False),
        ("checker/rules.py", False),
    ],
)
def test_the_stamps_follow_the_code(monkeypatch, module, tags_again):
    before = stamps.annotation_stamp(), stamps.feature_stamp()
    assert module in stamps._SOURCES
    monkeypatch.setitem(stamps._SOURCES, module, "edited")
    assert (stamps.annotation_stamp.__wrapped__() != before[0]) == tags_again
    assert stamps.feature_stamp.__wrapped__() != before[1]


def test_a_changed_dictionary_rejoins_hyphenated_words(tmp_path, own_pack):
    featurizer = Featurizer(own_pack, cache=tmp_path / "cache")
    assert next(featurizer.documents(["en qzx-\nwvk till"])).sentences[0].tokens[1].form == "qzx-wvk"
    (own_pack / "spelling.aff").write_text("SET UTF-8\n")
    (own_pack / "spelling.dic").write_text("1\nqzxwvk\n")
    assert next(featurizer.documents(["en qzx-\nwvk till"])).sentences[0].tokens[1].form == "qzxwvk"


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-9], lambda old: old[:-9] + b"123456789"]
)
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    expected = Featurizer(cache=tmp_path).transform(ESSAYS)
    whole = {path: path.read_bytes() for path in entries(tmp_path)}
    for path, content in whole.items():
        path.write_bytes(damage(content))
    pd.testing.assert_frame_equal(Featurizer(cache=tmp_path).transform(ESSAYS), expected)
    assert {path: path.read_bytes() for path in entries(tmp_path)} == whole


def test_a_cache_that_cannot_be_written_costs_only_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert Featurizer(cache=tmp_path / "file").transform(ESSAYS)["words"].tolist()[:2] == [6, 0]
    assert "without the cache" in caplog.text


def test_writers_at_once_never_show_half_an_entry(tmp_path):
    def write_and_read(number):
        store = cache.CacheStore(tmp_path, "features", "setting", "stamp")
        store.put("text", bytes([number]) * 100_000)
        return store.get("text")

    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(write_and_read, range(100))) - {None}
    assert {(len(set(entry)), len(entry)) for entry in found} == {(1, 100_000)}
    assert len(entries(tmp_path)) == 1


@pytest.mark.skipif(os.name != "posix", reason="elsewhere, the user's cache folder is private already")
def test_only_the_owner_can_read_the_cache(tmp_path):
    Featurizer(cache=tmp_path / "cache").transform(ESSAYS)
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o700, 0o600}


def test_the_cache_command_shows_and_clears_only_its_own(betyg, tmp_path, monkeypatch):
    monkeypatch.setenv("BETYG_CACHE", str(tmp_path))
    Featurizer(cache=cache.default_folder()).transform(ESSAYS)
    (tmp_path / "features" / "mine.csv").touch()
    shown = json.loads(betyg("cache", "--json").stdout)
    assert (shown["folder"], shown["annotations"], shown["features"]) == (str(tmp_path), 4, 4)
    assert "4 annotated essays" in betyg("cache", "clear").stdout
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["features", "mine.csv"]


def test_worker_processes_give_the_same_in_the_same_order(tmp_path, monkeypatch, tagged):
    essays = [*ESSAYS, *(f"Vi har {n} katter. " * n for n in range(9))]
    expected, documents = Featurizer().transform(essays), list(Featurizer().documents(essays))
    for name, value in {"WORTH_WORKERS": 0, "BATCH_CHARACTERS": 200, "BATCHES_IN_FLIGHT": 1}.items():
        monkeypatch.setattr(extraction, name, value)
    tagged.clear()
    featurizer = Featurizer(cache=tmp_path, jobs=2)
    assert list(featurizer.documents(essays[::2])) == documents[::2]
    assert list(featurizer.documents(essays[:7])) == documents[:7]
    pd.testing.assert_frame_equal(
        featurizer.transform([documents[0], *essays[1:]]), expected, check_exact=True
    )
    assert not tagged


def test_a_dask_backend_is_used_whatever_jobs_says():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.Client(
            processes=False,
            protocol="tcp",
            host="127.0.0.1",
            n_workers=1,
            threads_per_worker=2,
            dashboard_address=None,
        ) as client,
        joblib.parallel_config(backend="dask"),
        distributed.get_task_stream(client) as stream,
    ):
        found = Featurizer().transform(ESSAYS)
    assert stream.data
    pd.testing.assert_frame_equal(found, Featurizer().transform(ESSAYS))


def test_a_worker_finds_the_same_pack_elsewhere_and_refuses_another(tmp_path, own_pack, monkeypatch):
    def complex_words(order):
        return worker.run_batch(order, [worker.WorkItem("Dock inte.", None)], False)[0].row[0][0]

    settings = worker.WorkerSettings(("complex_words",), (), "udpipe", None, False, 2)
    shipped = worker.Worker(load_pack("sv"), settings).order()
    assert complex_words(shipped._replace(pack_path=str(tmp_path / "gone"))) == 1 / 2
    (own_pack / "words.toml").write_text('complex_words = ["dock", "inte"]\ncomplex_phrases = []')
    own = worker.Worker(load_pack(own_pack), settings).order()
    moved = own_pack.rename(tmp_path / "moved")
    with pytest.raises(FeaturizerError, match="BETYG_PACKS"):
        complex_words(own)
    monkeypatch.setenv("BETYG_PACKS", str(moved))
    assert complex_words(own) == 1
    with pytest.raises(FeaturizerError, match="another version"):
        complex_words(own._replace(code="older"))
