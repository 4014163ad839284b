import shutil
from random import Random

import numpy as np
import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.learned.detector import FILE, detector
from featurizer.checker.learned.network import RemedyNetwork
from featurizer.checker.learned.vocabulary import KEEP
from featurizer.checker.training.descent import UNLABELLED, WRONG, gradients, untrained
from featurizer.checker.training.detector import train_detector
from featurizer.checker.training.mistakes import Mistakes
from featurizer.checker.training.sentences import labelled_sentences
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack

EN = load_pack("en")


@pytest.fixture
def pack(tmp_path):
    return load_pack(shutil.copytree(EN.path, tmp_path / "pack"))


def sentences(count, preposition):
    random = Random(count)
    for _ in range(count):
        subject = random.choice(["We", "They", "You", "People"])
        thing = random.choice(["music", "radio", "teacher", "news", "story", "birds"])
        yield [subject, *random.choice([[], ["often"], ["never"]]), "talk", preposition, "the", thing, "."]


@pytest.mark.parametrize("from_scratch", [True, False])
def test_a_detector_learns_an_error_that_no_rule_knows(pack, from_scratch):
    def doubted(text):
        return [
            text[mark.start : mark.end] for mark in check(Annotator(pack).annotate(text), pack, vague=True)
        ]

    assert doubted("They often talk about the story.") == []
    wrong = [[(form, form == "about") for form in forms] for forms in sentences(120, "about")]
    train_detector(pack, wrong, list(sentences(60, "to")), sentences(40 * from_scratch, "to"))
    assert doubted("They often talk about the story.") == ["about"]
    assert doubted("They often talk to the teacher.") == []
    with np.load(pack.path / FILE, allow_pickle=False) as stored:
        assert all(stored[name].dtype.kind in "iuf" for name in stored)


def test_labels_are_read_as_multiged_writes_them():
    lines = ["Han\tc", '\\"\ti', "", "", "#\tc"]
    assert list(labelled_sentences(lines)) == [[("Han", False), ('"', True)], [("#", False)]]


@pytest.mark.parametrize(("lines", "cause"), [(["a\tc", "b\tx"], "line 2"), (["a\ti"], "at least 100")])
def test_faulty_labels_are_refused(pack, lines, cause):
    with pytest.raises(FeaturizerError, match=cause):
        train_detector(pack, list(labelled_sentences(lines)), [], [])
    assert (pack.path / FILE).read_bytes() == (EN.path / FILE).read_bytes()


def test_a_sentence_has_a_remedy_just_when_something_was_planted():
    correct = list(sentences(300, "to"))
    mistakes = Mistakes(correct, EN, np.random.default_rng(0))
    inputs, remedies = mistakes.planted()
    changed = [
        not np.array_equal(inputs.codes[inputs.sentence == number], mistakes.vocabulary.codes([*forms, ""]))
        for number, forms in enumerate(correct)
    ]
    has_remedy = np.bincount(inputs.sentence, remedies != KEEP) > 0
    assert 0 < sum(changed) < len(correct)
    assert np.mean(changed == has_remedy) > 0.99  # Two errors may undo each other.


def test_the_gradients_are_those_of_the_loss():
    random = np.random.default_rng(0)
    mistakes = Mistakes(sentences(4, "to"), EN, random)
    inputs, remedies = mistakes.planted()
    remedies[:2] = WRONG, UNLABELLED
    network = untrained(mistakes.vocabulary, random)
    network = RemedyNetwork(*(random.normal(0, 0.1, weights.shape) for weights in vars(network).values()))

    def loss():
        chances = network.chances(inputs)
        known = chances[np.arange(2, len(remedies)), remedies[2:]]
        return -(np.log(1 - chances[0, KEEP]) + np.log(known).sum()) / len(remedies)

    for weights, gradient in zip(vars(network).values(), gradients(network, inputs, remedies), strict=True):
        step, before = random.normal(0, 1e-8, weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_a_damaged_detector_is_named(pack):
    (pack.path / FILE).write_bytes(b"PK\3\4 cut short")
    with pytest.raises(FeaturizerError, match="damaged"):
        detector(pack)
