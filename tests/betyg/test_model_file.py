import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest

from betyg.model.model import Model, PromptModel
from betyg.store.model_file import load_model, save_model
from betyg.wording.errors import UserError
from classifiers.scorers.registry import SETS, scorer_class


def table(n, seed):
    features = pd.DataFrame(np.random.default_rng(seed).normal(size=(n, 5)), columns=list("abcde"))
    return features.mask(features > 2)


def fitted(name):
    features = table(80, 0)
    human = np.digitize(features["a"].fillna(2) + features["b"].fillna(2) / 2, [-1, 0, 1]) / 2
    scorer = scorer_class(name)().fit(features, human)
    return Model({None: PromptModel.learn(scorer, scorer.decide(features), features, human)[0]})


@pytest.fixture
def saved(tmp_path):
    save_model(fitted("lda"), tmp_path / "model.betyg")
    return tmp_path / "model.betyg"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


@pytest.mark.parametrize("name", SETS["all"])
def test_a_loaded_model_predicts_exactly_what_the_fitted_one_did(name, tmp_path):
    model, new = fitted(name), table(300, 1)
    save_model(model, tmp_path / "model.betyg")
    loaded = load_model(tmp_path / "model.betyg")
    pd.testing.assert_frame_equal(
        loaded.prompt_models[None].grade(new), model.prompt_models[None].grade(new), check_exact=True
    )


def test_it_is_json_and_plain_arrays(saved):
    with zipfile.ZipFile(saved) as archive:
        document, *arrays = archive.namelist()
        assert json.loads(archive.read(document))["format"] == 3
        kinds = {np.load(io.BytesIO(archive.read(name)), allow_pickle=False).dtype.kind for name in arrays}
    assert kinds <= set("biuf")


def test_a_newer_format_is_refused(saved):
    rewrite(saved, "model.json", lambda data: json.dumps({"format": 99}))
    with pytest.raises(UserError, match="newer format 99"):
        load_model(saved)


def test_a_truncated_model_is_refused(saved):
    saved.write_bytes(saved.read_bytes()[:-100])
    with pytest.raises(UserError, match="damaged"):
        load_model(saved)


def test_a_pickled_array_is_refused(saved):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{"a": 1}], dtype=object))
    rewrite(saved, "arrays/0.npy", lambda data: pickled.getvalue())
    with pytest.raises(UserError, match="allow_pickle"):
        load_model(saved)
