"""From a doubted token's remedies to the edit that is meant."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.context import Gap
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.editor import editor
from featurizer.checker.edits.forms import form_table
from featurizer.checker.learned.network import Inputs, RemedyNetwork
from featurizer.checker.learned.vocabulary import DELETE, KEEP, MOVE_LEFT, MOVE_RIGHT, Vocabulary
from featurizer.lexicon.reference import plain
from featurizer.pack import Pack

MOST_EDITS = 3
LEAST_SHARE = 0.03
"""Of the chance that the token is wrong."""
NGRAM_WEIGHT, REREADING_WEIGHT = 0.7, 0.5
LEAST_MERIT = 0.0
SIGHT = 12
"""The tokens to each side of an edit that are read again."""


class DoubtedToken(NamedTuple):
    sentence: Sequence[Token]
    at: int
    chances: np.ndarray
    """Of its remedies."""


class Mending(NamedTuple):
    edit: Edit
    share: float
    """How much of the chance that the token is wrong this edit accounts for."""
    gain: float
    """How much likelier the network finds it that the whole sentence is right, in nats."""


def mend(
    suspects: Sequence[DoubtedToken], network: RemedyNetwork, vocabulary: Vocabulary, pack: Pack
) -> list[Mending | None]:
    """For each, the best edit of those that make its sentence better."""
    trials = [likeliest_edits(suspect, vocabulary, pack) for suspect in suspects]
    texts = [
        text for suspect, edits in zip(suspects, trials, strict=True) for text in _texts(suspect, [*edits])
    ]
    rightness = iter(_rightness(texts, network, vocabulary))
    best = []
    for suspect, edits in zip(suspects, trials, strict=True):
        before = next(rightness)
        tried = [Mending(edit, share, next(rightness) - before) for edit, share in edits.items()]
        merits = {mending: _merit(suspect, mending, pack) for mending in tried if mending.gain > 0}
        good = (mending for mending, merit in merits.items() if merit > LEAST_MERIT)
        best.append(max(good, key=merits.__getitem__, default=None))
    return best


def likeliest_edits(suspect: DoubtedToken, vocabulary: Vocabulary, pack: Pack) -> dict[Edit, float]:
    """Each with its share of the chance that the token is wrong."""
    (tokens, at, chances), numbers = suspect, vocabulary.remedy_numbers
    word, forms = plain(tokens[at].form), editor(pack).other_forms(tokens[at])
    readings = {form[:2] for paradigm in form_table(pack).paradigms(word, tokens[at]) for form in paradigm}
    shares: dict[Edit, float] = {}
    for edit in editor(pack).propose(tokens, at):
        start, stop, words = edit
        if stop - start == 2:
            remedies = [MOVE_RIGHT if start == at else MOVE_LEFT]
        elif words:
            names = [f"{'replace' if stop > start else 'insert'} {words[0]}"]
            if stop > start and words[0] in forms:
                names += sorted(f"form {tag}" for form, tag in readings if form == words[0])
            remedies = [numbers[name] for name in names if name in numbers]
        else:
            remedies = [DELETE]
        shares[edit] = sum(chances[remedies].tolist()) / (1 - float(chances[KEEP]) + 1e-9)
    likeliest = sorted(shares, key=lambda edit: -shares[edit])[:MOST_EDITS]
    return {edit: shares[edit] for edit in likeliest if shares[edit] >= LEAST_SHARE}


def _texts(suspect: DoubtedToken, edits: Sequence[Edit]) -> list[list[str]]:
    """The words around it as they were written, and then after each edit."""
    first = max(suspect.at - SIGHT, 0)
    forms = [token.form for token in suspect.sentence[first : suspect.at + SIGHT]]
    return [
        forms,
        *(Edit(start - first, stop - first, words).applied_to(forms) for start, stop, words in edits),
    ]


def _rightness(texts: Sequence[list[str]], network: RemedyNetwork, vocabulary: Vocabulary) -> list[float]:
    """The log probability that each has no error."""
    if not texts:
        return []
    codes = vocabulary.codes([form for forms in texts for form in (*forms, "")])
    sentence = np.repeat(np.arange(len(texts)), [len(forms) + 1 for forms in texts])
    chances = network.chances(Inputs(codes, sentence))
    return list(np.bincount(sentence, np.log(chances[:, KEEP])).tolist())


def _merit(suspect: DoubtedToken, mending: Mending, pack: Pack) -> float:
    start, stop, new = mending.edit
    words = [plain(token.form) for token in suspect.sentence[max(start - 2, 0) : stop + 2]]
    start, stop = min(start, 2), min(start, 2) + stop - start
    gap = Gap.around(words, start, stop)
    fit = gap.likelihood(" ".join(new), pack) - gap.likelihood(" ".join(words[start:stop]), pack)
    return math.log(mending.share) + NGRAM_WEIGHT * fit + REREADING_WEIGHT * mending.gain
