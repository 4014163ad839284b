"""One essay as the features see it. Each part that they share is computed once, when first asked for."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from featurizer import checker
from featurizer.annotation.document import FEATURE_VERSION, Document, Sentence, Token
from featurizer.annotation.own_prose import own_prose
from featurizer.checker.first.counting import first_findings
from featurizer.lexicon.reference import Reference, SentenceScores, plain, reference
from featurizer.lexicon.wordkeys import pair_keys, word_keys
from featurizer.pack import Pack

Part = TypeVar("Part")


class Essay:
    """An annotated essay, as a feature function gets it: its `text`, `sentences`, `tokens` and `words`.

    All but `text` and `whole` hold only the pupil's own prose.
    """

    def __init__(self, document: Document, pack: Pack, feature_version: int = FEATURE_VERSION) -> None:
        self.whole = document
        self.document = own_prose(document, feature_version)
        self.feature_version = feature_version
        self.pack = pack
        self.news: Reference = reference(pack, "edited")
        self.informal: Reference = reference(pack, "informal")
        self.parts: dict[object, Any] = {}

    @property
    def text(self) -> str:
        """As it was written."""
        return self.document.text

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.document.sentences

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.document.sentences for token in sentence.tokens]

    @cached_property
    def sentence_words(self) -> list[list[Token]]:
        return [[token for token in tokens if token.is_word] for tokens, _ in self.document.sentences]

    @cached_property
    def words(self) -> list[Token]:
        return [word for words in self.sentence_words for word in words]

    @cached_property
    def sentence_forms(self) -> list[list[str]]:
        """Each sentence's words in lower case."""
        return [[plain(word.form) for word in words] for words in self.sentence_words]

    @cached_property
    def forms(self) -> list[str]:
        """The words in lower case."""
        return [form for forms in self.sentence_forms for form in forms]

    @cached_property
    def form_counts(self) -> Counter[str]:
        return Counter(self.forms)

    @cached_property
    def pos_counts(self) -> Counter[str]:
        return Counter(token.pos for token in self.tokens)

    @cached_property
    def n_words(self) -> int:
        return len(self.words)

    @cached_property
    def n_sentences(self) -> int:
        return len(self.document.sentences)

    @cached_property
    def n_bigrams(self) -> int:
        """Pairs of words that follow each other in a sentence, with or without punctuation between."""
        return sum(len(words) - 1 for words in self.sentence_words if words)

    @cached_property
    def keys(self) -> np.ndarray:
        """What the pack's statistics know each word by."""
        return word_keys(self.forms)

    @cached_property
    def bigram_keys(self) -> np.ndarray:
        lengths = [len(words) for words in self.sentence_words]
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        return pair_keys(self.keys[:-1], self.keys[1:])[sentence[:-1] == sentence[1:]]

    @cached_property
    def news_zipf(self) -> np.ndarray:
        """For each word, log10 of its frequency per billion words of edited text; 0 if unknown there."""
        return self.news.zipf(self.keys)

    @cached_property
    def informal_zipf(self) -> np.ndarray:
        return self.informal.zipf(self.keys)

    @cached_property
    def _model_input(self) -> list[list[str]]:
        return [[plain(token.form) for token in tokens] for tokens, _ in self.document.sentences]

    @cached_property
    def news_scores(self) -> SentenceScores:
        """The essay's tokens under the word n-gram model of edited text."""
        return self.news.word_model.score(self._model_input)

    @cached_property
    def informal_scores(self) -> SentenceScores:
        return self.informal.word_model.score(self._model_input)

    @cached_property
    def pos_scores(self) -> SentenceScores:
        """The essay's parts of speech under the bigram model of edited text."""
        tags = [[token.pos for token in tokens] for tokens, _ in self.document.sentences]
        return self.news.pos_model.score(tags)

    @cached_property
    def findings(self) -> "list[checker.Finding]":
        if self.feature_version == 1:
            return first_findings(self.document, self.pack)
        return checker.check(self.whole, self.pack)

    @property
    def finding_spans(self) -> np.ndarray:
        """A row for each of `findings`: its start, end, index in the checker's `KINDS`, and sentence."""
        starts = [sentence.tokens[0].start for sentence in self.sentences]
        kinds = list(checker.KINDS)
        rows = [
            (found.start, found.end, kinds.index(found.kind), max(0, bisect_right(starts, found.start) - 1))
            for found in self.findings
        ]
        return np.array(rows, np.int32).reshape(-1, 4)

    @cached_property
    def finding_counts(self) -> Counter[str]:
        """The checker's findings by kind."""
        return Counter(finding.kind for finding in self.findings)


def shared(compute: Callable[[Essay], Part]) -> Callable[[Essay], Part]:
    """Make a function of an essay run once an essay, for a part that only one module's features share."""

    @wraps(compute)
    def part(essay: Essay) -> Part:
        if compute not in essay.parts:
            essay.parts[compute] = compute(essay)
        return essay.parts[compute]

    return part
