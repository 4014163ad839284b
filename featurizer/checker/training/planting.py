"""Plants errors in correct text, so that the detector has more to learn from than the labelled sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from featurizer.annotation.document import Token
from featurizer.checker.training.sentences import Labelled, annotated
from featurizer.lexicon.spelling import in_case_of
from featurizer.pack import Pack

# How often each part of speech suffers each mistake.
INFLECTED = {"NN": 0.15, "JJ": 0.2, "PC": 0.15, "VB": 0.15, "DT": 0.15, "PS": 0.2, "PN": 0.04}
EXCHANGED = {"PP": 0.1, "PL": 0.1, "SN": 0.05, "HP": 0.04, "HA": 0.05, "PN": 0.02, "KN": 0.02}
DROPPED = {"PP": 0.04, "DT": 0.1, "IE": 0.12, "SN": 0.08, "HP": 0.08, "PN": 0.05, "VB": 0.02, "PL": 0.1}
INSERTED = {"PP": 0.008, "DT": 0.003, "IE": 0.002, "PN": 0.003, "VB": 0.002}
"""These come before a token of any kind."""
SWAPPED = 0.12
"""For a verb and a pronoun or an adverb beside it."""


def plant_errors(sentences: Sequence[Sequence[str]], pack: Pack) -> list[Labelled]:
    tagged = [sentence.tokens for document in annotated(sentences, pack) for sentence in document.sentences]
    return list(map(Planter(tagged).plant, tagged))


class Planter:
    """Every word that it puts in is drawn from the text, as often as it occurs there."""

    def __init__(self, sentences: Sequence[Sequence[Token]], seed: int = 0) -> None:
        self._random = Random(seed)
        self._of_pos: dict[str, list[str]] = defaultdict(list)
        self._of_lemma: dict[tuple[str, str], list[str]] = defaultdict(list)
        for tokens in sentences:
            for token in tokens:
                self._of_pos[token.pos].append(token.form.lower())
                self._of_lemma[token.lemma, token.pos].append(token.form.lower())

    def plant(self, tokens: Sequence[Token]) -> Labelled:
        labelled = list(self._planted(list(tokens)))
        return [(in_case_of(tokens[0].form, form), wrong) for form, wrong in labelled[:1]] + labelled[1:]

    def _planted(self, tokens: list[Token]) -> Iterator[tuple[str, bool]]:
        at, after_gap = 0, False
        while at < len(tokens):
            token, pair = tokens[at], tokens[at : at + 2]
            if at and self._is_swapped(pair):
                yield from ((moved.form, moved.pos == "VB") for moved in reversed(pair))
                at, after_gap = at + 2, False
                continue
            at += 1
            if len(pair) == 2 and self._happens(DROPPED, token.pos):
                after_gap = True
                continue
            for pos in INSERTED:
                if at > 1 and self._happens(INSERTED, pos) and self._of_pos[pos]:
                    yield self._random.choice(self._of_pos[pos]), True
            form = self._form(token)
            yield form, after_gap or form != token.form
            after_gap = False

    def _happens(self, chances: dict[str, float], pos: str) -> bool:
        return self._random.random() < chances.get(pos, 0)

    def _is_swapped(self, pair: list[Token]) -> bool:
        return {token.pos for token in pair} in (
            {"VB", "PN"},
            {"VB", "AB"},
        ) and self._random.random() < SWAPPED

    def _form(self, token: Token) -> str:
        if self._happens(INFLECTED, token.pos):
            choices = self._of_lemma[token.lemma, token.pos]
        elif self._happens(EXCHANGED, token.pos):
            choices = self._of_pos[token.pos]
        else:
            return token.form
        others = (form for form in self._random.choices(choices, k=4) if form != token.form.lower())
        return in_case_of(token.form, next(others, token.form))
