"""The training of adapters, on the tiny encoder."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from featurizer.checker.encoded.readings import HIDDEN
from featurizer.checker.encoded.remedies import GUESS, edit_of
from featurizer.representations.encoder.adapter import read_adapter
from featurizer.runtime.cache import CacheStore
from featurizer.runtime.error_reading import AdaptedReader
from tests.tiny_encoder import build_encoder
from training.planting import Entry, Planter, Word

LEXICON = {
    "jag": Entry("PN", "PN", 9, {}),
    "är": Entry("VB", "VB", 9, {"var": 1}),
    "inte": Entry("AB", "AB", 9, {}),
    "på": Entry("PP", "PP", 9, {}),
    "en": Entry("DT", "DT", 9, {}),
    "skola": Entry("NN", "NN", 9, {"skolan": 1, "skolor": 1}),
    "bok": Entry("NN", "NN", 9, {"boken": 1, "böcker": 1}),
}
CORRECT = [
    text.split() for text in ("I dag är jag inte på en skola .", "Jag är en bok .", "Nu är jag på skolbok .")
]


def test_a_planted_mistakes_remedy_gives_the_sentence_back():
    planter, remedies = Planter("sv", LEXICON, Random(0)), set()
    for forms in CORRECT * 1_000:
        planted = planter.plant(list(map(Word, forms)), 1)
        mistakes = [(at, word.remedy) for at, word in enumerate(planted) if word.remedy]
        if len(mistakes) == 1 and mistakes[0][1] != GUESS:
            ((at, remedy),), written = mistakes, [word.form for word in planted]
            assert (
                " ".join(edit_of(remedy, written, at).applied_to(written)).lower() == " ".join(forms).lower()
            )
            remedies.add(remedy.split()[0])
    assert remedies == {"replace", "ending", "move", "join", "capital"}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The folder, the teacher, and its stored adapter."""
    pytest.importorskip("torch")
    folder = build_encoder(tmp_path_factory.mktemp("encoder"))
    from training.learning import Teacher
    from training.material import Material

    forms = ["Jag", "är", "att", "en", "bok", "."]
    learners = [[Word(form, form == "att" and number > 0) for form in forms] for number in range(24)]
    teacher = Teacher(Material("sv", learners, CORRECT * 20, LEXICON), folder)
    teacher.teach(steps=40, rate=0.02)
    teacher.adapter("tiny").save(folder / "adapter.npz")
    return folder, teacher, read_adapter(folder / "adapter.npz")


def reader_of(trained, int8=True):
    from featurizer.representations.encoder.adapted import AdaptedNetwork

    network = AdaptedNetwork(trained[0], trained[-1], int8)
    return AdaptedReader(trained[-1], lambda: network, None, 1)


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 0.1), (True, 0.3)])
def test_the_stored_adapter_reads_without_torch_what_it_has_learned(trained, int8, tolerance):
    _, teacher, _ = trained
    sentences = [("Jag", "är", "att", "en", "bok", "."), *map(tuple, CORRECT)]
    readings = reader_of(trained, int8).read(sentences)
    assert list(readings[0].log_odds > 0) == [False, False, True, False, False, False]
    for forms, reading in zip(sentences, readings, strict=True):
        ((alone, _),) = teacher.judged([list(map(Word, forms))])
        assert reading.log_odds == pytest.approx(alone, abs=tolerance)


def test_a_reading_depends_on_neither_the_threads_nor_the_cache(trained, tmp_path):
    sentences = [("ord",) * count + ("\ud800", "\u200d", "x" * 500) for count in range(40)]
    hidden, plain = [("Jag", HIDDEN, "en", "bok")], reader_of(trained)
    busy = replace(plain, store=CacheStore(tmp_path, "encodings", "", ""), threads=3)
    expected, guessed = (
        np.concatenate([reading.log_odds for reading in plain.read(sentences)]),
        plain.guess(hidden),
    )
    assert np.isfinite(expected).all()
    assert guessed[0].keys() < LEXICON.keys()
    for reader in (busy, replace(busy, network=None)):
        assert np.array_equal(
            np.concatenate([reading.log_odds for reading in reader.read(sentences)]), expected
        )
        assert reader.guess(hidden) == guessed


def test_another_language_starts_from_what_the_first_has_learned(trained):
    from training.learning import Teacher
    from training.material import Material

    folder, swedish, _ = trained
    english, sentence = Teacher(Material("en", [], CORRECT, LEXICON), folder), list(map(Word, CORRECT[0]))
    english.start_from(swedish)
    assert english.judged([sentence])[0][0] == pytest.approx(swedish.judged([sentence])[0][0], abs=1e-4)
