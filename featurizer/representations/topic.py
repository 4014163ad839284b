"""An essay as the words that can carry its topic.

Stored models hold a number a stem: a change to what is hashed, or how, needs a new name in `CONTENT`.
"""

import numpy as np

from featurizer.annotation.document import Document
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.wordkeys import KEY_BYTES, word_keys
from featurizer.pack import Pack

TOPICAL = frozenset({"NN", "PM", "VB", "JJ", "PC"})
STEM_LETTERS = 5
"""So that a compound counts with its first part."""
STEMS = 2**16
FORM_STEMS = 2**24
RAREST_ZIPF = 2.5
"""What a word that the pack lacks is taken to have: about once in three million words."""
_WORD_KEYS = np.uint64(2 ** (8 * KEY_BYTES))


def topic_words(document: Document) -> np.ndarray:
    """For each noun, name, verb and adjective: its stem's bucket in the high bits, its lemma's key below."""
    tokens = (token for sentence in document.sentences for token in sentence.tokens)
    lemmas = [plain(token.lemma) for token in tokens if token.pos in TOPICAL and token.form[0].isalpha()]
    return word_keys(lemma[:STEM_LETTERS] for lemma in lemmas) % STEMS * _WORD_KEYS + word_keys(lemmas)


def word_stems(document: Document) -> np.ndarray:
    """For each word that starts with a letter: its stem's bucket in the high bits, its own key below."""
    tokens = (token for sentence in document.sentences for token in sentence.tokens)
    return stem_keys([plain(token.form) for token in tokens if token.form[0].isalpha()])


def stem_keys(forms: list[str]) -> np.ndarray:
    return word_keys(form[:STEM_LETTERS] for form in forms) % FORM_STEMS * _WORD_KEYS + word_keys(forms)


def stems(words: np.ndarray) -> np.ndarray:
    return (words // _WORD_KEYS).astype(np.intp)


def frequencies(words: np.ndarray, pack: Pack) -> np.ndarray:
    """How often each of these words occurs in the language, per word of text."""
    edited, informal = (reference(pack, name).zipf(words % _WORD_KEYS) for name in ("edited", "informal"))
    return 10 ** (np.maximum(edited, informal).clip(RAREST_ZIPF) - 9)
