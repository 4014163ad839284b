"""Sentences with each token marked right or wrong, for training and measuring the encoder's error heads."""

import hashlib
import lzma
from random import Random

import numpy as np
from featurizer.checker.pupil_errors import PupilErrors
from featurizer.checker.training.planting import plant_errors

from benchmarks.data import DATA, OUT
from betyg.files.output import write_atomically
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.checker.training.sentences import annotated, is_held_out, labelled_sentences
from featurizer.pack import load_pack
from featurizer.passages.characters import clean

PLAIN_TEXTS = {
    "sv": ("edited/8sidor", "edited/editorials", "edited/leipzig-news", "informal/tatoeba"),
    "en": ("edited/oanc",),
}
LINE_CHARS = 4000
"""A line of OANC is a whole document."""
SENTENCE_TOKENS = range(5, 31)


def lines(name):
    with lzma.open(DATA / name, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def learners(lang, part):
    """`train` or `dev`. Of REALEC's only public file, every fifth sentence is `dev`."""
    if lang == "sv":
        return list(labelled_sentences(lines(f"sv/errors/multiged-{part}.tsv.xz")))
    sentences = labelled_sentences(lines("en/errors/realec-dev.tsv.xz"))
    return [one for number, one in enumerate(sentences) if (number % 5 == 0) == (part == "dev")]


def plain_sentences(lang, count, seed):
    """The forms of so many sentences by fluent writers, as many from each source."""
    random, tokenizer, found = Random(seed), Tokenizer(load_pack(lang)), []
    for name in PLAIN_TEXTS[lang]:
        texts = [line[:LINE_CHARS] for line in lines(f"{lang}/{name}.txt.xz") if line]
        own = [
            [token.form for token in sentence.tokens]
            for text in random.sample(texts, min(len(texts), count))
            for sentence in tokenizer.split(text)
            if len(sentence.tokens) in SENTENCE_TOKENS and sentence.tokens[-1].form in ".!?"
        ]
        own = [forms for forms in own if not is_held_out(forms)]
        found += random.sample(own, count // len(PLAIN_TEXTS[lang]))
    return random.sample(found, len(found))


def correct(lang, count, seed=1):
    return [[(form, False) for form in forms] for forms in plain_sentences(lang, count, seed)]


def with_learners_errors(lang, count):
    return plant_errors(plain_sentences(lang, count, seed=2), load_pack(lang))


def with_pupils_errors(lang, count):
    """Up to so many sentences with each error of the pack's learned rules, among as many correct ones."""
    pack, random = load_pack(lang), Random(3)
    rules = rulebook(pack)
    if not (learned := [rule for rule in rules.rules if rule.learned]):
        return []
    documents = list(annotated(plain_sentences(lang, 30 * count, seed=3), pack))
    planter, found = PupilErrors(documents), []
    rows = [TokenRow(document, rules) for document in documents]
    for rule in learned:
        planted = [one for row in rows for one in planter.plant(rule, row)]
        width = 2 if rule.kind == "split_compound" else 1
        found += [
            [(form, 0 <= place - at < width) for place, form in enumerate(forms)]
            for forms, at in random.sample(planted, min(count, len(planted)))
        ]
    found += correct(lang, len(found), seed=4)
    return random.sample(found, len(found))


def as_text(sentences):
    """Pretokenised text that parts into just as many tokens again."""
    return "\n".join(
        " ".join("".join(clean(form).text.split()) or "_" for form, _ in one) for one in sentences
    )


def token_states(encoder, lang, sentences):
    """What a head reads of each token. It is kept between runs."""
    text = as_text(sentences)
    key = hashlib.sha256(f"{encoder.provenance()} {text}".encode()).hexdigest()[:16]
    path = OUT / f"encoder-states-{key}.npy"
    if not path.exists():
        windows = encoder.reader().read(Tokenizer(load_pack(lang), pretokenized=True).split(text))
        states = np.concatenate([window.tokens()[0].astype(np.float16) for window in windows])
        with write_atomically(path) as temporary, temporary.open("wb") as file:
            np.save(file, states)
    return np.load(path, mmap_mode="c")
