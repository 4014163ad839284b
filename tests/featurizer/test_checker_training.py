import shutil
from random import Random

import numpy as np
import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.first.detector import FILE, first_detector
from featurizer.checker.first.training import train_first_detector
from featurizer.checker.training.planting import plant_errors
from featurizer.checker.training.sentences import labelled_sentences
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack


@pytest.fixture
def pack(tmp_path):
    return load_pack(shutil.copytree(load_pack("en").path, tmp_path / "pack"))


def sentences(count, preposition):
    random = Random(count)
    for _ in range(count):
        subject = random.choice(["We", "They", "You", "People"])
        thing = random.choice(["music", "radio", "teacher", "news", "story", "birds"])
        yield [subject, *random.choice([[], ["often"], ["never"]]), "listen", preposition, "the", thing, "."]


def test_a_detector_learns_an_error_that_no_rule_knows(pack):
    def doubted(text):
        return [text[one.start : one.end] for one in check(Annotator(pack).annotate(text), pack, vague=True)]

    assert doubted("They always listen on the song.") == []
    lines = [
        line
        for forms in [*sentences(400, "on"), *sentences(401, "to")]
        for line in (*(f"{form}\t{'i' if form == 'on' else 'c'}" for form in forms), "")
    ]
    train_first_detector(pack, lines, sentences(200, "to"))
    assert doubted("They often listen on the story.") == ["on"]
    assert doubted("They often listen to the story.") == []
    with np.load(pack.path / FILE, allow_pickle=False) as stored:
        assert all(stored[name].dtype.kind in "if" for name in stored)


def test_labels_are_read_as_multiged_writes_them():
    lines = ["Han\tc", '\\"\ti', "", "", "#\tc"]
    assert list(labelled_sentences(lines)) == [[("Han", False), ('"', True)], [("#", False)]]


@pytest.mark.parametrize(("lines", "cause"), [(["a\tc", "b\tx"], "line 2"), (["a\ti"], "at least 100")])
def test_faulty_labels_are_refused(pack, lines, cause):
    with pytest.raises(FeaturizerError, match=cause):
        train_first_detector(pack, lines, [])
    assert not (pack.path / FILE).exists()


def test_a_sentence_has_a_label_just_when_something_was_planted():
    correct = list(sentences(300, "to"))
    planted = plant_errors(correct, load_pack("en"))
    changed = [[form for form, _ in after] != before for before, after in zip(correct, planted, strict=True)]
    assert changed == [any(wrong for _, wrong in sentence) for sentence in planted]
    assert 0 < sum(changed) < len(correct)


def test_a_damaged_detector_is_named(pack):
    (pack.path / FILE).write_bytes(b"PK\3\4 cut short")
    with pytest.raises(FeaturizerError, match="damaged"):
        first_detector(pack)
