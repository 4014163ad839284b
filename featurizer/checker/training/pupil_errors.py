"""Puts the errors of the learned rules into correct sentences, for their judges to learn from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from featurizer.annotation.document import Document, Token
from featurizer.checker.clauses import is_finite
from featurizer.checker.patterns import Pattern
from featurizer.checker.rules import Rule
from featurizer.checker.scanning import RuleMatch, TokenRow
from featurizer.errors import FeaturizerError

SHORTEST_PART = 3
LEAST_PART_USES = 3
"""How often a compound's part must stand alone in the text."""
LONGEST_JOINED_SENTENCE = 22


class Planted(NamedTuple):
    forms: list[str]
    at: int
    """The token where a rule's mark must begin."""


class PupilErrors:
    def __init__(self, documents: Sequence[Document], seed: int = 0) -> None:
        """The documents' nouns and adjectives are what compounds are split into."""
        self._random = Random(seed)
        lemmas = Counter(
            token.lemma
            for document in documents
            for sentence in document.sentences
            for token in sentence.tokens
            if token.pos in ("NN", "JJ") and len(token.lemma) >= SHORTEST_PART
        )
        self._parts = {lemma for lemma, uses in lemmas.items() if uses >= LEAST_PART_USES}

    def plant(self, rule: Rule, row: TokenRow) -> Iterator[Planted]:
        """A copy of a sentence for each place in the row where the rule's error can be made."""
        planter = rule.learned.planter if rule.learned else ()
        if not isinstance(planter, str):
            return self._by_patterns(planter, rule, row)
        planters = {
            "split_compounds": lambda: self._split(row.document),
            "comma_splices": lambda: self._joined(row.document, [","]),
            "run_on_sentences": lambda: self._joined(row.document, []),
        }
        if planter not in planters:
            raise FeaturizerError(
                f"rules.{rule.key}: plant must be patterns, or one of {', '.join(planters)}."
            )
        return planters[planter]()

    def _by_patterns(
        self, patterns: Sequence[tuple[Pattern, str]], rule: Rule, row: TokenRow
    ) -> Iterator[Planted]:
        done = set()
        for pattern, fix in patterns:
            for match in row.find(pattern):
                if match.start not in done and (wrong := row.suggestions(RuleMatch(match, rule, fix))):
                    done.add(match.start)
                    syntax, at = row.in_sentence(match.start)
                    forms = _forms(syntax.tokens)
                    forms[at : at + match.stop - match.start] = self._random.choice(wrong).split()
                    yield Planted(forms, at)

    def _split(self, document: Document) -> Iterator[Planted]:
        for tokens, _ in document.sentences:
            for at, token in enumerate(tokens):
                if token.pos in ("NN", "JJ") and (cut := self._joint(token)):
                    forms = _forms(tokens)
                    forms[at : at + 1] = token.form[:cut], token.form[cut:]
                    yield Planted(forms, at)

    def _joint(self, token: Token) -> int | None:
        """Where the last part begins. The first may have gained an s, or lost a last vowel."""
        lemma = token.lemma if token.form.isalpha() else ""
        for cut in range(SHORTEST_PART, len(lemma) - SHORTEST_PART + 1):
            head = lemma[:cut]
            is_first_part = not self._parts.isdisjoint([head, head.removesuffix("s"), f"{head}a", f"{head}e"])
            if is_first_part and lemma[cut:] in self._parts and token.form.lower().startswith(head):
                return cut if len(token.form) > cut + 1 else None
        return None

    def _joined(self, document: Document, between: list[str]) -> Iterator[Planted]:
        whole = [tokens for tokens, _ in document.sentences if _is_plain_statement(tokens)]
        for first, second in zip(whole[::2], whole[1::2], strict=False):
            opening = second[0].form if second[0].pos == "PM" else second[0].form.lower()
            forms = [*_forms(first[:-1]), *between, opening, *_forms(second[1:])]
            yield Planted(forms, len(first) - 1 if between else len(first) - 2)


def _is_plain_statement(tokens: Sequence[Token]) -> bool:
    return (
        2 < len(tokens) <= LONGEST_JOINED_SENTENCE
        and tokens[-1].form == "."
        and tokens[0].form.isalpha()
        and tokens[0].pos != "KN"
        and any(map(is_finite, tokens))
    )


def _forms(tokens: Sequence[Token]) -> list[str]:
    return [token.form for token in tokens]
