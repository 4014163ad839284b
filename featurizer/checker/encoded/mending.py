"""Tries edits on the tokens that the encoder suspects, and keeps those that make the sentence better."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.editor import editor, may_doubt
from featurizer.checker.edits.forms import form_table
from featurizer.checker.encoded.excerpts import Excerpt
from featurizer.checker.encoded.readings import HIDDEN, ErrorReader, Reading
from featurizer.checker.encoded.remedies import edit_of
from featurizer.checker.proofreading import Proofreading
from featurizer.lexicon.spelling import speller

TRIALS = 3
"""Of each sort, for one token."""
LEAST_SHARES = 0.08, 0.025
"""Of a remedy that is tried at first, and of one that is tried if those fail."""
LEAST_DELETION_SHARE = 0.4
"""Unless the word is often needless. Almost any odd word's sentence looks better without it."""
OTHER_SHARE = 0.03
"""The chance given to another form, or a sure guess, that was none of the likeliest remedies."""
LEAST_GUESS, LEAST_LIKENESS = 0.4, 0.7
MEANING_WORDS = frozenset(["NN", "JJ", "PC", "AB"])
"""A guess at such a part of speech mostly says something else than the writer meant."""
DETECTOR_SHARE = 0.5
"""Of an edit's chance. The rest is the encoder's."""
LEAST_GAIN = 0.3
MOST_LEFT = 0.0
"""The log odds of being wrong that an edit may leave on its own words."""
GAIN_WEIGHT = 1.0
"""Beside 1 for the logarithm of the remedy's own chance."""


class Mend(NamedTuple):
    edit: Edit
    share: float
    """The chance of this remedy, before it was tried."""
    gain: float
    """In nats: how much likelier it makes it that the whole sentence is right."""
    log_odds: np.ndarray
    """For each token of the unedited excerpt, its log odds of being wrong once the edit is made."""

    @property
    def merit(self) -> float:
        return math.log(self.share) + GAIN_WEIGHT * self.gain


@dataclass
class Suspect:
    excerpt: Excerpt
    reading: Reading
    at: int
    chance: float
    proposed: dict[Edit, float]
    """The edits of the pack's own detector, with their chances."""
    mend: Mend | None = None
    tried: set[Edit] = field(default_factory=set)


Trial = tuple[Suspect, Edit, float]


class Mender:
    def __init__(self, essay: Proofreading, reader: ErrorReader) -> None:
        self._essay, self._reader = essay, reader

    def mend(self, suspects: Sequence[Suspect]) -> None:
        """Give each its best edit, if any is good."""
        self._try(
            trial
            for suspect in suspects
            for trial in self._trials(suspect, self._remedies(suspect, LEAST_SHARES[0]))
        )
        left = [suspect for suspect in suspects if not suspect.mend]
        hidden = [suspect.excerpt.edited(Edit(suspect.at, suspect.at + 1, (HIDDEN,))) for suspect in left]
        pairs = zip(left, self._reader.guess(hidden), strict=True)
        self._try(trial for suspect, guesses in pairs for trial in self._other_trials(suspect, guesses))

    def _other_trials(self, suspect: Suspect, guesses: dict[str, float]) -> list[Trial]:
        at, token = suspect.at, suspect.excerpt.tokens[suspect.at]
        forms = editor(self._essay.pack).other_forms(token)
        words = {word: chance for word, chance in guesses.items() if self._may_mean(token, word, chance)}
        sorts = [
            self._remedies(suspect, LEAST_SHARES[1]),
            {Edit(at, at + 1, (word,)): OTHER_SHARE * chance for word, chance in words.items()},
            {Edit(at, at + 1, (form,)): OTHER_SHARE / len(forms) for form in forms},
        ]
        return [trial for shares in sorts for trial in self._trials(suspect, shares)]

    def _may_mean(self, token: Token, word: str, chance: float) -> bool:
        """Whether a guess looks like what was written, or is a sure one of the same inflection."""
        if SequenceMatcher(None, token.form.lower(), word).ratio() >= LEAST_LIKENESS:
            return True
        tags = [form.tag for form in form_table(self._essay.pack).readings(word)]
        return chance >= LEAST_GUESS and token.pos not in MEANING_WORDS and token.tag in tags

    def _remedies(self, suspect: Suspect, least_share: float) -> dict[Edit, float]:
        shares = {edit: DETECTOR_SHARE * share for edit, share in suspect.proposed.items()}
        own_share, forms, at = 1 - DETECTOR_SHARE * bool(shares), suspect.excerpt.forms, suspect.at
        for number, chance in zip(
            suspect.reading.remedies[at], suspect.reading.remedy_chances[at], strict=True
        ):
            if chance and (edit := edit_of(self._reader.remedies[number], forms, at)):
                shares[edit] = shares.get(edit, 0) + own_share * float(chance)
        is_deletable = forms[at].lower() in editor(self._essay.pack).often_needless
        return {
            edit: share
            for edit, share in shares.items()
            if share >= (least_share if edit.words or is_deletable else LEAST_DELETION_SHARE)
        }

    def _trials(self, suspect: Suspect, shares: dict[Edit, float]) -> list[Trial]:
        untried = sorted(
            (edit for edit in shares if edit not in suspect.tried), key=lambda edit: -shares[edit]
        )
        edits = (edit for edit in untried if self._fits(suspect.excerpt, edit))
        return [(suspect, edit, shares[edit]) for edit in islice(edits, TRIALS)]

    def _fits(self, excerpt: Excerpt, edit: Edit) -> bool:
        """Whether it writes real words, and touches neither another finding nor half of a contraction."""
        tokens, (start, stop, words) = excerpt.tokens, edit
        marked = tokens[start : max(stop, start + 1)]
        old, accepts = [token.form for token in marked], speller(self._essay.pack).accepts
        is_clitic = start > 0 and tokens[start - 1].end == marked[0].start and old[0][-1].isalpha()
        return (
            list(words) != old[: stop - start]
            and stop - start - len(words) < len(tokens) - 1
            and all(may_doubt(self._essay, token) for token in marked)
            and all(accepts(word) for word in words if word.isalpha() and len(word) > 1 and word not in old)
            and not (is_clitic and tokens[start - 1].is_word and words and words[0][0].isalnum())
        )

    def _try(self, trials: Iterable[Trial]) -> None:
        trials = list(trials)
        readings = self._reader.read([suspect.excerpt.edited(edit) for suspect, edit, _ in trials])
        for (suspect, edit, share), reading in zip(trials, readings, strict=True):
            suspect.tried.add(edit)
            after, end = reading.log_odds, edit.start + len(edit.words)
            gain = float(np.logaddexp(suspect.reading.log_odds, 0).sum() - np.logaddexp(after, 0).sum())
            # A deletion or an insertion is judged by the next word too, where a missing one would be marked.
            left = after[edit.start : end + (edit.start in (end, edit.stop))].max(initial=-np.inf)
            log_odds = np.concatenate([after[: edit.start], [left] * (edit.stop - edit.start), after[end:]])
            mend = Mend(edit, share, gain, log_odds)
            if (
                gain > LEAST_GAIN
                and left < MOST_LEFT
                and (not suspect.mend or mend.merit > suspect.mend.merit)
            ):
                suspect.mend = mend
