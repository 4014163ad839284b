"""Tries every edit of some sentences on the blank-filling network, and measures those that it half likes."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.context import Gap, zipf
from featurizer.checker.edits.cloze import EDGE, NOTHING, Blanks, Layout, cloze
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.editor import editor, may_swap
from featurizer.checker.edits.forms import form_table
from featurizer.lexicon.reference import plain, reference
from featurizer.pack import Pack

FORM, EXCHANGE, INSERTION, DELETION, MOVE_RIGHT, MOVE_LEFT = SORTS = range(6)
LEAST_GAIN = -1.5
"""In nats, by the network. A writer so seldom errs that a worse edit is never the one meant."""
MOST_TRIALS = 4
"""For one token."""
MEASURES, CLUES, SLOTS = 9, 4, 2**14
REMEMBERED_TOKENS = 2**16


class Trials(NamedTuple):
    """An entry for each edit that may be meant, in the order of their tokens."""

    places: np.ndarray
    sorts: np.ndarray
    edits: list[Edit]
    """By the places of the tokens in the row, not in their sentences."""
    measures: np.ndarray
    slots: np.ndarray
    """Hashed clues to how often writers make this very error."""
    surprise: np.ndarray
    """For each token in the row, not for each edit: how unlikely its word or tag is in its place, in nats."""


class Choices(NamedTuple):
    """What may stand in a token's place, with an entry for each reading of each word. Its own come first."""

    code: tuple[int, int, int]
    own_readings: int
    words: list[str]
    sorts: list[int]
    answers: list[int]
    shares: list[float]
    """The logarithm of each word's share of its answer, which may be a tag that many words have."""


class _Found(NamedTuple):
    place: int
    loss: float
    """The gain with its sign changed, so that the best sorts first."""
    sort: int
    edit: Edit
    answer: int
    chance: float
    """The log probability of the answer in its blank."""


def try_edits(row: Sequence[Token], is_open: np.ndarray, pack: Pack) -> Trials:
    """`row` is whole sentences, each followed by a token with no form. Only open tokens are edited."""
    sentences = _Sentences(row, is_open, pack)
    found = sorted(chain(sentences.replacements(), sentences.insertions(), sentences.moves()))
    distinct: dict[int, dict[Edit, _Found]] = {}
    for trial in found:
        if len(of_token := distinct.setdefault(trial.place, {})) < MOST_TRIALS:
            of_token.setdefault(trial.edit, trial)
    kept = [trial for of_token in distinct.values() for trial in of_token.values()]
    return Trials(
        np.array([trial.place for trial in kept], np.intp),
        np.array([trial.sort for trial in kept], np.intp),
        [trial.edit for trial in kept],
        np.array(list(map(sentences.measures, kept)), np.float32).reshape(-1, MEASURES),
        np.array(list(map(sentences.slots, kept)), np.intp).reshape(-1, CLUES),
        sentences.surprise,
    )


class _Sentences:
    def __init__(self, row: Sequence[Token], is_open: np.ndarray, pack: Pack) -> None:
        self._row, self._is_open, self._pack, self._model = row, is_open, pack, cloze(pack)
        choices_of = _chooser(pack)
        self._choices = [choices_of(token.form, *token[4:]) for token in row]
        self._words = [plain(token.form) for token in row]
        self._codes = np.array([choices.code for choices in self._choices])
        self._layout = Layout(self._codes[:, 2], np.array([not token.form for token in row]))
        self._answers = np.array([choices.answers[0] for choices in self._choices])
        self._open = np.flatnonzero(is_open)
        self._in_place = self._chances(self._layout.blanks(self._open, self._open + 1))
        self.surprise = np.zeros(len(row), np.float32)
        self.surprise[self._open] = -self._in_place[np.arange(len(self._open)), self._answers[self._open]]
        self._gain_by_deleting = self.surprise.copy()
        self._gain_by_deleting[self._open] += self._in_place[:, NOTHING]

    def _chances(self, blanks: Blanks) -> np.ndarray:
        scores = self._model.scores(self._codes, blanks)
        scores -= scores.max(axis=1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))

    def replacements(self) -> Iterator[_Found]:
        """Deletions too, since nothing is one of a needless word's choices."""
        if not len(self._open):
            return
        choices = [self._choices[at] for at in self._open]
        sizes = [len(token.answers) for token in choices]
        blank, firsts = np.repeat(np.arange(len(choices)), sizes), np.cumsum([0, *sizes[:-1]])
        numbers = np.arange(len(blank)) - firsts[blank]
        answers = np.fromiter(chain.from_iterable(token.answers for token in choices), np.intp)
        chances = self._in_place[blank, answers]
        scores = chances + np.fromiter(chain.from_iterable(token.shares for token in choices), float)
        is_own = numbers < np.array([token.own_readings for token in choices])[blank]
        gains = scores - np.maximum.reduceat(np.where(is_own, scores, -np.inf), firsts)[blank]
        for entry in np.flatnonzero(~is_own & (gains > LEAST_GAIN)).tolist():
            at, token, number = int(self._open[blank[entry]]), choices[blank[entry]], numbers[entry]
            edit = Edit(at, at + 1, tuple(token.words[number].split()))
            yield _Found(at, -gains[entry], token.sorts[number], edit, answers[entry], chances[entry])

    def insertions(self) -> Iterator[_Found]:
        words = [word for word in editor(self._pack).often_missing if word in self._model.answer_numbers]
        answers = [self._model.answer_numbers[word] for word in words]
        chances = self._chances(self._layout.blanks(self._open, self._open))
        gains = chances[:, answers] - chances[:, [NOTHING]]
        for blank, number in np.argwhere(gains > LEAST_GAIN).tolist():
            at, word, answer = int(self._open[blank]), words[number], answers[number]
            if word.isalpha() or self._row[at - 1].is_word:
                edit = Edit(at, at, (word,))
                yield _Found(at, -gains[blank, number], INSERTION, edit, answer, chances[blank, answer])

    def moves(self) -> Iterator[_Found]:
        """The first of two words is deleted, and then inserted after the second."""
        pairs = np.flatnonzero(self._is_open[:-1] & self._is_open[1:]).tolist()
        firsts = np.array([at for at in pairs if may_swap(self._row[at], self._row[at + 1])], np.intp)
        chances = self._chances(self._layout.blanks_after_swap(firsts))
        moved = chances[np.arange(len(firsts)), self._answers[firsts]]
        gains = self._gain_by_deleting[firsts] + moved - chances[:, NOTHING]
        for blank in np.flatnonzero(gains > LEAST_GAIN).tolist():
            at = int(firsts[blank])
            edit = Edit(at, at + 2, (self._words[at + 1], self._words[at]))
            yield _Found(at, -gains[blank], MOVE_RIGHT, edit, self._answers[at + 1], moved[blank])
            yield _Found(at + 1, -gains[blank], MOVE_LEFT, edit, self._answers[at], moved[blank])

    def measures(self, trial: _Found) -> list[float]:
        """What the network says, then the two n-gram models and the word pairs of edited text."""
        start, stop, new = trial.edit
        words, old = self._words, self._words[start:stop]
        before = (
            words[start - 2 : start] if start > 1 and words[start - 1] else words[max(start - 1, 0) : start]
        )
        after = words[stop : stop + 2] if words[stop] else []
        gap = Gap(tuple(filter(None, before)), tuple(filter(None, after)))
        new_fits, old_fits = (gap.fit(" ".join(text), self._pack) for text in (new, old))
        rarer = sum(zipf(self._pack, word) - 9 for word in new) - sum(
            zipf(self._pack, word) - 9 for word in old
        )
        gains = [min(max(one - other + rarer, -4), 4) for one, other in zip(new_fits, old_fits, strict=True)]
        has_pair = reference(self._pack, "edited").has_bigram
        unseen = [
            sum(not has_pair(*pair) for pair in pairwise([*gap.before[-1:], *text, *gap.after[:1]]))
            for text in (new, old)
        ]
        gain = -trial.loss
        return [
            1,
            min(gain, 3),
            min(gain, 10),
            max(trial.chance, -6),
            *gains,
            *unseen,
            min(max(rarer, -3), 3),
        ]

    def slots(self, trial: _Found) -> list[int]:
        old, new, sort = self._answers[trial.place], trial.answer, trial.sort
        here, before = self._row[trial.place].pos, self._row[trial.place - 1].pos
        clues = f"{sort} {old} {new}", f"{sort} {old}", f"{sort} to {new}", f"{sort} {before} {here} {new}"
        return [crc32(clue.encode()) % SLOTS for clue in clues]


@cache
def _chooser(pack: Pack) -> Callable[[str, str, str, str, frozenset[str]], Choices]:
    model, table, edits = cloze(pack), form_table(pack), editor(pack)
    text_size = math.log(model.answer_uses.sum())

    @lru_cache(REMEMBERED_TOKENS)
    def readings(word: str, tag: str = "") -> list[tuple[int, float]]:
        """Each one's answer and share. The tagger's `tag` comes first."""
        if not word or word in model.answer_numbers:
            return [(model.answer_numbers.get(word, NOTHING), 0.0)]
        uses = {tag: 1} if tag else {}
        for form in table.readings(word):
            uses[form.tag] = uses.get(form.tag, 0) + form.uses
        expected = (zipf(pack, word) - 9) * math.log(10) + text_size
        answers = {model.answer(word, tag): count / sum(uses.values()) for tag, count in uses.items()}
        return [
            (answer, min(expected + math.log(share / (model.answer_uses[answer] + 1)), 0))
            for answer, share in answers.items()
        ]

    @lru_cache(REMEMBERED_TOKENS)
    def choices(form: str, lemma: str, tag: str, pos: str, feats: frozenset[str]) -> Choices:
        if not form:
            return Choices((EDGE, EDGE, 0), 1, [""], [FORM], [NOTHING], [0.0])
        token, word = Token(form, 0, 0, True, lemma, tag, pos, feats), plain(form)
        sorts = dict.fromkeys(edits.exchanges.get(word, ()), EXCHANGE)
        sorts |= dict.fromkeys(edits.other_forms(token), FORM)
        sorts |= {"": DELETION} if word in edits.often_needless else {}
        entries = own = [(word, FORM, *reading) for reading in readings(word, tag)]
        entries = own + [
            (other, sort, *reading) for other, sort in sorts.items() for reading in readings(other)
        ]
        return Choices(model.code(token), len(own), *map(list, zip(*entries, strict=True)))

    return choices
