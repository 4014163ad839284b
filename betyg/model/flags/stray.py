"""Stretches of an essay that belong neither to its topic nor to the rest of it.

Each word gets the log ratio of its rate among essays on the topic to its rate in the language. A scan finds
the run of sentences where those are lowest, and a few signs then say whether that run is stray. The weights
and the limit were set on the tuning prompts that docs/warnings.md names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import regex

from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.state import State, stored
from featurizer.lexicon.reference import reference
from featurizer.lexicon.wordkeys import word_keys
from featurizer.pack import Pack
from featurizer.passages.passage import OWN_PROSE, DividedText, Passage, blanked
from featurizer.representations import topic

LEAST_ESSAYS = 8
"""Fewer have no topic of their own."""
LEAST_WORDS, LEAST_REST = 20, 20
"""In a stray passage, and in what it leaves of the essay."""
MOST_PASSAGES = 3
MOST_BORDERS = 80
"""In a longer essay the sentences are scanned in groups, so that the time stays linear in its length."""
LANGUAGE_SHARE = 0.3
"""The share of an essay's words that are taken to come from the language at large."""
MOST_KEYNESS = 2.5
CONTENT_RATE = 1e-3
"""Commoner words tie no passage to the rest of its essay."""
REST_WEIGHT = 0.3
"""How much the scan favours a run whose leaving out brings the rest nearer the topic."""
PARAGRAPH_BONUS = 0.3
"""What the scan adds for each end of a run that is a paragraph's too, since that is how text is pasted."""
WEIGHTS = {
    "unlike_topic": 1.2,
    "contrast": 1.0,
    "rest_on_topic": 4.0,
    "like_print": 2.0,
    "shared_words": -7.5,
    "log_length": -2.0,
}
"""Rounded from a logistic regression. A longer essay has more runs that could stand out by chance."""
USUAL_WORDS = 300
MOSTLY_STRAY, MOSTLY_STRAY_COST = 0.65, 4.0
"""A run with more of the essay than this needs more evidence: a short rest may fit the topic by chance."""
LIMIT = 6.5
SURE_LIMIT = 12.0
"""No genuine essay of the tuning prompts passes this one."""
LEAST_CONTRAST = 1.5
"""Standard errors by which the rest must be nearer the topic. A text that is all off topic has no stray."""
LEAST_KNOWN_FIT = 0.4
"""A batch with less of the training essays' keyness than this is on another topic, and is its own guide."""
SAMPLED_ESSAYS = 300

SENTENCE = regex.compile(r"""\S(?:[^\n]{0,300}?(?:[.!?…]["”’»)]*+(?=\s)|(?=\n)|\Z)|[^\n]{0,150}\S*+)""")
"""Where there is no full stop for long, a piece of about 25 words stands for a sentence."""
PLAIN_WORD = regex.compile(r"(?<![\w'’@])\p{L}++(?![\w'’])")
"""Tokenisers part words with an apostrophe in different ways, so those are passed over."""


class Wording(NamedTuple):
    """The pupil's own words in one essay."""

    stems: np.ndarray
    """As in the featurizer's `word_stems`."""
    print_leanings: Floats
    """How much commoner each word is in edited text than in informal text, in powers of ten."""
    is_known: np.ndarray
    borders: Ints
    """The number of words before each sentence, and in all."""
    spans: Ints
    """Each sentence's start and end in the text."""
    opens_paragraph: np.ndarray
    """For each sentence."""

    @classmethod
    def of(cls, essay: DividedText, pack: Pack) -> Self:
        text = blanked(essay.text, [part for part in essay.passages if part.kind not in OWN_PROSE])
        sentences = [
            (found.span(), PLAIN_WORD.findall(found[0].lower())) for found in SENTENCE.finditer(text)
        ]
        sentences = [(span, words) for span, words in sentences if words]
        forms = [form for _, words in sentences for form in words]
        keys = word_keys(forms)
        edited, informal = (reference(pack, register).zipf(keys) for register in ("edited", "informal"))
        spans = np.array([span for span, _ in sentences], np.intp).reshape(-1, 2)
        gaps = np.r_[0, spans.ravel()][:-1].reshape(-1, 2).tolist()
        return cls(
            topic.stem_keys(forms),
            (edited.clip(3) - informal.clip(3)).clip(-1, 1).astype(np.float32),
            np.maximum(edited, informal) > 0,
            np.cumsum([0, *(len(words) for _, words in sentences)]),
            spans,
            np.array([not start or "\n" in essay.text[start:end] for start, end in gaps], bool),
        )


@dataclass(frozen=True)
class TopicWords:
    """How often essays on a topic use each stem. Stems are hashed, and stand in no order of the text's."""

    stems: Ints
    counts: Floats
    in_language: Floats
    """Each stem's rate in the language: the sum over the forms that the essays have."""
    words: float
    keyness: float
    """The mean log ratio of the essays' own words, each essay left out in turn."""

    @classmethod
    def learn(cls, essays: Sequence[np.ndarray], pack: Pack) -> Self | None:
        """From `word_stems` arrays. None if they are too few."""
        if len(essays := [stems for stems in essays if len(stems) >= LEAST_WORDS]) < LEAST_ESSAYS:
            return None
        forms, uses = np.empty(0, np.uint64), np.empty(0)
        for start in range(0, len(essays), SAMPLED_ESSAYS):  # Training sets are too large to join at once.
            more = np.concatenate(essays[start : start + SAMPLED_ESSAYS])
            forms, form_of = np.unique(np.r_[forms, more], return_inverse=True)
            uses = np.bincount(form_of, np.r_[uses, np.ones(len(more))]).astype(float)
        stems, stem_of = np.unique(topic.stems(forms), return_inverse=True)
        counts, in_language = (
            np.bincount(stem_of, weights).astype(float) for weights in (uses, topic.frequencies(forms, pack))
        )
        counted = cls(stems, counts, in_language, float(uses.sum()), np.nan)
        sample = essays[:: max(1, len(essays) // SAMPLED_ESSAYS)]
        keyness = np.concatenate([counted.log_ratios(own, pack, is_counted=True)[0] for own in sample]).mean()
        return cls(stems, counts, in_language, counted.words, float(keyness))

    def without_rare(self) -> Self:
        """For a model file: a stem that is used once or twice says more of a pupil than of the topic."""
        kept = self.counts > 2
        return type(self)(
            self.stems[kept], self.counts[kept], self.in_language[kept], self.words, self.keyness
        )

    def log_ratios(self, words: np.ndarray, pack: Pack, *, is_counted: bool) -> tuple[Floats, Floats]:
        """Each word's log ratio, and its rate in the language. A counted essay is first taken out."""
        stems, rates = topic.stems(words), topic.frequencies(words, pack)
        places = np.searchsorted(self.stems, stems).clip(max=len(self.stems) - 1)
        listed = self.stems[places] == stems
        counts, total = self.counts[places] * listed, self.words
        if is_counted:
            _, stem_of, own = np.unique(stems, return_inverse=True, return_counts=True)
            counts, total = (counts - own[stem_of]).clip(0), max(total - len(words), 1)
        rates = np.maximum(rates, self.in_language[places] * listed)
        ratios = np.log(LANGUAGE_SHARE + (1 - LANGUAGE_SHARE) * counts / total / rates)
        return ratios.clip(max=MOST_KEYNESS), rates

    @classmethod
    def restore(cls, state: State) -> Self:
        if not len(stems := stored(state, "stems", None, kinds="iu").astype(np.intp)):
            raise ValueError("the topic has no words")
        counts, in_language = (stored(state, name, len(stems)) for name in ("counts", "in_language"))
        return cls(
            stems, counts.clip(0), in_language, max(1.0, float(state["words"])), float(state["keyness"])
        )


class StrayRun(NamedTuple):
    passage: Passage
    strayness: float


def stray_runs(
    essays: Sequence[Wording], pack: Pack, trained: TopicWords | None = None, limit: float = LIMIT
) -> list[list[StrayRun]]:
    """For each essay of a batch. The topic is that of the `trained` essays, if the batch is on it."""
    topic_words = trained
    if not trained or (len(essays) >= LEAST_ESSAYS and not _is_on(trained, essays, pack)):
        topic_words = TopicWords.learn([essay.stems for essay in essays], pack)
    if topic_words is None:
        return [[] for _ in essays]
    return [list(_runs(essay, topic_words, topic_words is not trained, pack, limit)) for essay in essays]


def _is_on(trained: TopicWords, essays: Sequence[Wording], pack: Pack) -> bool:
    sample = np.concatenate([essay.stems for essay in essays[:SAMPLED_ESSAYS]])
    ratios, _ = trained.log_ratios(sample, pack, is_counted=False)
    return not len(ratios) or bool(ratios.mean() >= LEAST_KNOWN_FIT * trained.keyness)


def _runs(
    essay: Wording, topic_words: TopicWords, is_counted: bool, pack: Pack, limit: float
) -> Iterator[StrayRun]:
    if len(essay.stems) < LEAST_WORDS + LEAST_REST:
        return
    ratios, rates = topic_words.log_ratios(essay.stems, pack, is_counted=is_counted)
    # A misspelt word is in no other essay either, and that is no sign of another subject.
    ratios[~essay.is_known & (ratios < 0)] = 0
    stems, is_content = topic.stems(essay.stems), rates < CONTENT_RATE
    sentences, sizes = np.arange(len(essay.spans)), np.diff(essay.borders)
    sentence_of = np.repeat(sentences, sizes)
    for _ in range(MOST_PASSAGES):
        left = np.isin(sentence_of, sentences)
        signs = ratios[left], essay.print_leanings[left]
        borders, is_break = np.cumsum([0, *sizes[sentences]]), np.r_[essay.opens_paragraph[sentences], True]
        if (ends := _lowest_run(*signs, borders, is_break)) is None:
            return
        run = sentences[ends[0] : ends[1]]
        inside = np.isin(sentence_of[left], run)
        shared = np.isin(stems[left][inside & is_content[left]], stems[left][~inside])
        strayness = _strayness(*signs, inside, shared, topic_words.keyness)
        if not strayness > limit:
            return
        yield StrayRun(Passage(int(essay.spans[run[0], 0]), int(essay.spans[run[-1], 1]), "stray"), strayness)
        sentences = np.setdiff1d(sentences, run)


def _lowest_run(
    ratios: Floats, leanings: Floats, borders: Ints, is_break: np.ndarray
) -> tuple[int, int] | None:
    """The first sentence of the run that is least like the topic and most like print, and the one after."""
    places = np.unique(np.linspace(0, len(borders) - 1, min(len(borders), MOST_BORDERS)).round().astype(int))
    before, total = borders[places], borders[-1]
    sizes = before - before[:, None]
    firsts, ends = np.nonzero((sizes >= LEAST_WORDS) & (total - sizes >= LEAST_REST))
    if not len(firsts):
        return None
    sums = np.r_[0, np.cumsum(ratios - (leanings - leanings.mean()) / 2)][before]
    size, inside = sizes[firsts, ends], sums[ends] - sums[firsts]
    rest = (sums[-1] - inside) / (total - size)
    bonus = PARAGRAPH_BONUS * is_break[places]
    best = ((REST_WEIGHT * rest * size - inside) / np.sqrt(size) + bonus[firsts] + bonus[ends]).argmax()
    return int(places[firsts[best]]), int(places[ends[best]])


def _strayness(
    ratios: Floats, leanings: Floats, inside: np.ndarray, shared: np.ndarray, keyness: float
) -> float:
    """`shared` says of each of the run's content words whether the rest of the essay has it too."""
    size = inside.sum()
    error = np.sqrt(1 / size + 1 / (len(inside) - size))
    if (contrast := (ratios[~inside].mean() - ratios[inside].mean()) / error) < LEAST_CONTRAST:
        return -np.inf
    signs = {
        "unlike_topic": -ratios[inside].sum() / np.sqrt(size),
        "contrast": contrast,
        "rest_on_topic": ratios[~inside].mean() - keyness,
        "like_print": (leanings[inside].mean() - leanings[~inside].mean()) / error,
        "shared_words": (shared.sum() + 0.5) / (len(shared) + 3),
        "log_length": np.log(len(inside) / USUAL_WORDS),
    }
    strayness = float(sum(WEIGHTS[name] * value for name, value in signs.items()))
    return strayness - MOSTLY_STRAY_COST * (inside.mean() > MOSTLY_STRAY)
