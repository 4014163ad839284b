"""A document as one row of tokens, and the places in it that break a rule."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Document, Token
from featurizer.checker import judges
from featurizer.checker.clauses import Syntax
from featurizer.checker.clues import BY_GRAMMAR, BY_SPELLING, EDGE_CODE, ClueChunk, code
from featurizer.checker.conditions import Place
from featurizer.checker.context import Gap
from featurizer.checker.explanations import joined
from featurizer.checker.finding import DOUBT, Finding
from featurizer.checker.patterns import Match, Pattern
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.respelling import Tip
from featurizer.checker.rules import Rule, Rulebook, RulePattern, Trigger
from featurizer.lexicon.reference import plain

REMEMBERED_TOKENS, REMEMBERED_SENTENCES = 2**17, 2**8
NO_TOKEN = Token("", 0, 0, False, "", "", "", frozenset())
CHUNK_TOKENS = 1_000
"""The detector takes about so many at a time, which bounds its memory."""
HABIT_WEIGHT = 0.7
"""Below 1, since a writer who mostly gets a word right still slips."""

Entry = tuple[int, tuple[tuple[Trigger, ...], ...], bytes, str]


class RuleMatch(NamedTuple):
    match: Match
    rule: Rule
    fix: str = ""
    log_odds: float = math.inf
    """Its judge's verdict, if the rule is a learned one."""


@cache
def _entries(rules: Rulebook) -> Callable[[str, str, str, str, frozenset[str]], Entry]:
    """What the rules and the detector need of a token, worked out once for each that differs."""
    profile = rules.profile

    @lru_cache(REMEMBERED_TOKENS)
    def entry(form: str, lemma: str, tag: str, pos: str, feats: frozenset[str]) -> Entry:
        word = plain(form) or "_"
        return *profile(form, word, lemma, tag, pos, feats), code(form, word, lemma, tag, pos), word

    return entry


@lru_cache(REMEMBERED_SENTENCES)
def _read_sentence(rules: Rulebook, tokens: tuple[Token, ...]) -> tuple[list[Entry], Syntax]:
    """Remembered, since each stage finds most sentences as the last one left them."""
    entry, syntax = _entries(rules), Syntax(tokens)
    entries = [entry(form, lemma, tag, pos, feats) for form, _, _, _, lemma, tag, pos, feats in tokens]
    facts = {at: {"SAME"} for at, (last, this) in enumerate(pairwise(entries), 1) if last[3] == this[3]}
    for at, token in enumerate(tokens if rules.asks_about_clauses else ()):
        if token.pos == "PS":
            facts.setdefault(at, set()).update(syntax.subject_facts(at))
        elif token.pos == "VB" and syntax.resumes(at):
            facts.setdefault(at, set()).add("RESUMES")
    for at, added in facts.items():
        form, _, _, _, lemma, tag, pos, feats = tokens[at]
        entries[at] = entry(form, lemma, tag, pos, feats | added)
    return entries, syntax


class TokenRow:
    """The tokens in order, with an edge before and after each sentence."""

    def __init__(self, essay: Proofreading, rules: Rulebook, document: Document | None = None) -> None:
        """Of the essay with its corrections applied, unless another `document` of it is given."""
        self.essay = essay
        self.document = document = document or essay.corrected
        self.rules = rules
        self.pack = rules.pack
        self.tokens: list[Token] = []
        self._edges: list[int] = []
        self._syntax: list[Syntax] = []
        edge, paragraph_edge = (*rules.edge, EDGE_CODE, ""), (*rules.paragraph_edge, EDGE_CODE, "")
        entries: list[Entry] = []
        paragraph = None
        for tokens, number in document.sentences:
            self._edges.append(len(entries))
            entries.append(edge if number == paragraph else paragraph_edge)
            own_entries, syntax = _read_sentence(rules, tokens)
            entries += own_entries
            self._syntax.append(syntax)
            self.tokens += (NO_TOKEN, *tokens)
            paragraph = number
        self._edges.append(len(entries))
        entries.append(paragraph_edge)
        self.tokens.append(NO_TOKEN)
        self._passed, self._cases, self._codes, self._words = zip(*entries, strict=True)
        covering = {at: finding for finding in essay.findings for at in range(finding.start, finding.end)}
        self.earlier = {
            at: covering[token.start]
            for at, token in enumerate(self.tokens if covering else ())
            if token.form and token.start in covering
        }

    @cached_property
    def places(self) -> list[int]:
        """Where the document's tokens stand, between the edges."""
        return [at for at, token in enumerate(self.tokens) if token is not NO_TOKEN]

    def in_sentence(self, at: int) -> tuple[Syntax, int]:
        """The sentence of the token at this place in the row, and its place there."""
        number = bisect(self._edges, at) - 1
        return self._syntax[number], at - self._edges[number] - 1

    def chunks(self, matches: Sequence[RuleMatch] = ()) -> Iterator[tuple[int, ClueChunk]]:
        """The row as the detector reads it, piece by piece, each with the place of its first token."""
        rule_marks = np.zeros(len(self.tokens), np.int8)
        for match, rule, *_ in matches:
            rule_marks[match.start : match.stop] = BY_SPELLING if rule.kind == "spelling" else BY_GRAMMAR
        for at, finding in self.earlier.items():
            rule_marks[at] = BY_SPELLING if finding.kind == "spelling" else BY_GRAMMAR
        start = 1
        for edge in self._edges[1:]:
            if edge - start >= CHUNK_TOKENS or edge == self._edges[-1]:
                piece = slice(start, edge + 1)
                yield start, ClueChunk(self._codes[piece], self._words[piece], rule_marks[piece], self.pack)
                start = edge + 1

    def matches(self, stage: int | None = None) -> list[RuleMatch]:
        """What the rules mark, or those of one stage. Of two that overlap, the first declared wins."""
        taken = set(self.earlier)
        matches: dict[tuple[int, int], RuleMatch] = {}
        for found in self.candidates(stage):
            span = found.match.start, found.match.stop
            # Two judges of the same words are rivals, and the surer one wins.
            rival = matches.get(span) if found.rule.learned else None
            if not ((rival or taken.isdisjoint(range(*span))) and self.holds(found)):
                continue
            if learned := found.rule.learned:
                found = found._replace(log_odds=self._log_odds(found))
                if found.log_odds <= max(learned.doubt, rival.log_odds if rival else -math.inf):
                    continue
            taken.update(range(*span))
            matches[span] = found
        return self._beyond_habit([matches[span] for span in sorted(matches)])

    def _beyond_habit(self, matches: list[RuleMatch]) -> list[RuleMatch]:
        """A doubt needs higher odds from a writer who has had many chances to make its error, and hasn't."""
        made = Counter(found.rule for found in matches if found.rule.learned)
        limits = {}
        for rule, count in made.items():
            if rule.learned and not isinstance(rule.learned.planter, str):
                avoided = sum(1 for pattern, _ in rule.learned.planter for _ in self.find(pattern))
                rise = HABIT_WEIGHT * math.log((1 + avoided) / (1 + count))
                limits[rule] = min(rule.learned.doubt + rise, rule.learned.certain)
        return [found for found in matches if found.log_odds > limits.get(found.rule, -math.inf)]

    def _span(self, found: RuleMatch) -> tuple[Syntax, int, int]:
        syntax, start = self.in_sentence(found.match.start)
        return syntax, start, start + found.match.stop - found.match.start

    def judge_slots(self, found: RuleMatch) -> np.ndarray:
        return judges.slots(*self._span(found))

    def judge_measures(self, found: RuleMatch) -> list[float]:
        return judges.measures(*self._span(found), next(iter(self.suggestions(found)), ""), self.pack)

    def _log_odds(self, found: RuleMatch) -> float:
        judge = judges.load_judges(self.pack).get(found.rule.key)
        return judge.log_odds(self.judge_slots(found), self.judge_measures(found)) if judge else -math.inf

    def find(self, pattern: Pattern) -> Iterator[Match]:
        matches = (
            pattern.match(self._passed, at) for at in self.places if self._passed[at] & pattern.trigger
        )
        return filter(None, matches)

    def suggestions(self, found: RuleMatch) -> tuple[str, ...]:
        syntax, start = self.in_sentence(found.match.start)
        tokens = self.tokens[found.match.start : found.match.stop]
        gap = Gap.around(syntax.words, start, start + len(tokens))
        return self.rules.fixer.suggestions(found.fix, tokens, joined(tokens), gap)

    def doubts(self, places: Iterable[int]) -> Iterator[Finding]:
        """A vague finding for each stretch of these places that may be marked."""
        free = (at for at in places if self.may_mark(at, at + 1, self.rules.doubts[""]))
        return iter([self.finding(stretch) for stretch in self.doubted(free)])

    def may_mark(self, start: int, stop: int, rule: Rule) -> bool:
        first, last = self.tokens[start].start, self.tokens[stop - 1].end
        return self.essay.is_free(first, last) and self.essay.passage_kind(first) not in rule.skip_in

    def doubted(self, places: Iterable[int]) -> list[RuleMatch]:
        """A detector's places, with neighbours joined into one stretch."""
        said = self.rules.doubts
        doubted: list[RuleMatch] = []
        for at in places:
            if doubted and doubted[-1].match.stop == at:
                doubted[-1] = RuleMatch(Match(doubted[-1].match.start, at + 1, at), said[""])
            else:
                doubted.append(RuleMatch(Match(at, at + 1, at), said.get(self.tokens[at].pos, said[""])))
        return doubted

    def finding(self, found: RuleMatch, suggest: bool = False) -> Finding:
        match, rule, _, log_odds = found
        tokens, last = self.tokens[match.start : match.stop], self.tokens[match.last]
        written = self.document.text[last.start : last.end] if match.last in self.earlier else last.form
        suggestions = self.suggestions(found) if suggest else ()
        language = self.essay.language if self.essay.language in rule.explanations else self.pack.language
        explanation = rule.explanations[language]
        tip = Tip()
        if "{tip}" in explanation.message:
            tip = self.rules.fixer.tip(tokens[0].form, suggestions, language)
        new = next(iter(suggestions), "")
        message = explanation.filled_in(joined(tokens), written, new, tip.text)
        topic = tip.topic or explanation.topic
        is_unsure = self.guesses_under(found) or (rule.learned and log_odds < rule.learned.certain)
        certainty = DOUBT if is_unsure else rule.certainty
        start, end = tokens[0].start, tokens[-1].end
        return Finding(start, end, rule.name, rule.kind, message, suggestions, certainty, topic)

    def guesses_under(self, found: RuleMatch) -> list[Finding]:
        """The doubts and respellings whose corrections a rule of agreement reads on into, and so rests on."""
        read = range(found.match.stop, found.match.last + 1) if found.rule.kind == "agreement" else ()
        earlier = (self.earlier[at] for at in read if at in self.earlier)
        return [guess for guess in earlier if guess.certainty == DOUBT or guess.rule.startswith("spelling")]

    def candidates(self, stage: int | None = None) -> list[RuleMatch]:
        """The patterns' matches in the order of their rules, whether or not the rest of the rule holds."""
        found = sorted(self._triggered(stage), key=lambda found: found[0].order)
        return [RuleMatch(match, case.rule, case.fix) for case, match in found]

    def candidates_of(self, rule: Rule) -> list[RuleMatch]:
        cases = self.rules.patterns_of(rule)
        return [RuleMatch(match, rule, case.fix) for case in cases for match in self.find(case.pattern)]

    def _triggered(self, stage: int | None) -> Iterator[tuple[RulePattern, Match]]:
        passed = self._passed
        for at, cases in enumerate(self._cases[1:-1], 1):
            before, after = passed[at - 1], passed[at + 1]
            for left, right, case in cases[stage or 0]:
                if before & left and after & right and (match := case.pattern.match(passed, at)):
                    yield case, match

    def holds(self, found: RuleMatch) -> bool:
        """Whether no `unless` shields the match, and it meets the rule's `require`."""
        match, rule, *_ = found
        marked = self.tokens[match.start : match.stop]
        if NO_TOKEN in marked or not self.may_mark(match.start, match.stop, rule):
            return False
        passed, at = self._passed, match.start
        if any(passed[at] & shield.trigger and shield.match(passed, at) for shield in rule.unless):
            return False
        place = Place(self.pack, self.document, bisect(self._edges, at) - 1, marked, *self.in_sentence(at))
        return all(condition(place) == wanted for condition, wanted in rule.require)
