"""A pack's rules, indexed by the tokens that can set them off."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import regex

from featurizer.checker import declarations
from featurizer.checker.conditions import CONDITIONS, WORD_CONDITIONS, Condition, may_hold
from featurizer.checker.edits.forms import form_table
from featurizer.checker.explanations import Advice, explanations_of, one_of, reading
from featurizer.checker.finding import CERTAIN, CERTAINTIES, DETECTOR, DOUBT
from featurizer.checker.fixes import Fixer
from featurizer.checker.patterns import BREAK, EDGE, Notation, Pattern, first_bits
from featurizer.lexicon.spelling import LONGEST_WORD, speller
from featurizer.pack import Pack
from featurizer.passages.passage import OWN_PROSE

ARROW = "->"
RULE_KEYS = {
    "kind", "topic", "certainty", "stage", "message", "patterns", "unless", "require", "wrong", "right",
    "learned", "skip_in", "translated", "least_rate",
}  # fmt: skip
INHERITED = ("kind", "topic", "message", "translated", "stage")
CLAUSE_FACTS = ("IN_SUBJECT", "RESUMES")
STAGES = (1, 2, 3)
LAST_STAGE = STAGES[-1]
"""The stage of a rule that names none."""
SKIPPED_BY_KIND = {"style": ["dialogue"], "punctuation": ["dialogue", "heading", "list_item"]}
"""The passages that a rule leaves alone, if it names none."""
SKIPPED_BY_MODELS = frozenset(["dialogue", "heading"])
"""The learned models know only whole sentences of written prose."""


class Learning(NamedTuple):
    """What a rule needs whose matches a judge decides on."""

    doubt: float
    certain: float
    """The judge's log odds from which a match is a doubt, and from which it is certain."""
    planter: str | tuple[tuple[Pattern, str], ...]
    """How to put the error into correct text: a planter's name, or patterns with what they write instead."""


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    key: str
    """Its table's name. What follows a slash tells a rule's variants apart, and isn't reported."""
    kind: str
    explanations: dict[str, Advice]
    """By language, with the pack's own first."""
    certainty: str
    skip_in: frozenset[str]
    """The kinds of passage that it leaves alone."""
    stage: int = LAST_STAGE
    unless: tuple[Pattern, ...] = ()
    require: tuple[tuple[Condition, bool], ...] = ()
    """Each condition, and whether it must hold or fail."""
    wrong: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    learned: Learning | None = None
    least_rate: float = 0
    """Of certain errors per word in the essay, below which its findings are lowered a step."""

    @property
    def name(self) -> str:
        return self.key.partition("/")[0]


class RulePattern(NamedTuple):
    """One pattern of a rule."""

    pattern: Pattern
    order: int
    rule: Rule
    fix: str


Trigger = tuple[int, int, RulePattern]
"""A case, after bits of which its trigger's left and right neighbours must each have one."""


class TokenProfile(NamedTuple):
    """All that the rules can tell about a token."""

    passed: int
    triggers: tuple[tuple[Trigger, ...], ...]
    """The cases that it is a trigger of: those of any stage, and then each stage's."""


class Rulebook:
    def __init__(self, pack: Pack, file: str, declare: Callable[[Pack], dict[str, Any]]) -> None:
        self.pack = pack
        self._path = pack.path / file
        self._speller = speller(pack)
        self._notation = Notation()
        self._shapes: list[tuple[str, Callable[[str], object]]] = []
        self._listed: dict[str, list[str]] = {}
        self._triggers: list[tuple[int, Trigger]] = []
        with reading(self._path, "its tables"):
            declared = declare(pack)
        self._declare_names(declared)
        with reading(self._path, "words"):
            words = declared.get("words", {})
            self._further_words = frozenset(words.get("accept", "").split())
            self._derivations = [(regex.compile(derived), stem) for derived, stem in words.get("derived", [])]
        with reading(self._path, "rewrites"):
            self.fixer = Fixer(declared.get("rewrites", {}), pack)
        self.rules = [self._rule(key, rule) for key, rule in _with_inherited(declared.get("rules", {}))]
        self._conditions = {
            test for rule in self.rules for test, wanted in rule.require if wanted
        } & WORD_CONDITIONS
        self.stages = sorted({rule.stage for rule in self.rules}) or [LAST_STAGE]
        self.doubts = self._doubts(declared.get("detector", {}))
        with reading(self._path, "detector.changes"):
            changes = declared.get("detector", {}).get("changes", {})
            groups = [group.split() for group in _texts(changes, "exchanges")]
            self.exchanges = {
                word: [other for other in group if other != word] for group in groups for word in group
            }
            self.often_missing = _texts(changes, "missing")
            self.endings = {
                pos: [ending.strip("-") for ending in listed.split()]
                for pos, listed in changes.get("endings", {}).items()
            }
        self.asks_about_clauses = any(fact[0] == "^" or fact in CLAUSE_FACTS for fact in self._notation.facts)
        self._profile = lru_cache(2**14)(self._profile_of_facts)
        self.edge = self._profile(frozenset([EDGE]))
        self.paragraph_edge = self._profile(frozenset([EDGE, BREAK]))

    def profile(
        self, form: str, lower: str, lemma: str, tag: str, pos: str, feats: frozenset[str]
    ) -> TokenProfile:
        facts = {lower, f"={lemma.lower()}", f":{tag}", pos, *feats, *self._listed.get(lower, ())}
        facts.update([name for name, matches in self._shapes if matches(lower[:LONGEST_WORD])])
        if form[:1].isalnum():
            facts.add("WORD")
            if form.islower() and form[0].isalpha():
                facts.add("LOWER")
            elif form[0].isupper():
                facts.add("UPPER" if len(form) > 1 and form.isupper() else "CAPITAL")
            if self._speller.is_unknown(form) and not self._is_further_word(lower):
                facts.add("UNKNOWN")
            if "HOMOGRAPH" in self._notation.facts and form_table(self.pack).is_homograph(lower):
                facts.add("HOMOGRAPH")
        facts &= self._notation.facts
        ruled_out = frozenset(test for test in self._conditions if not may_hold(test, lower, self.pack))
        return self._profile(frozenset(facts), ruled_out)

    def _is_further_word(self, word: str) -> bool:
        if word in self._further_words or len(word) > LONGEST_WORD:
            return word in self._further_words
        stems = (derived.sub(stem, word) for derived, stem in self._derivations if derived.search(word))
        return any(map(self._speller.accepts, stems))

    def patterns_of(self, rule: Rule) -> list[RulePattern]:
        return [case for _, (_, _, case) in self._triggers if case.rule is rule]

    def _profile_of_facts(
        self, facts: frozenset[str], ruled_out: frozenset[Condition] = frozenset()
    ) -> TokenProfile:
        passed = self._notation.passed(facts)
        triggered = [entry for bit, entry in self._triggers if passed & bit]
        impossible = {(condition, True) for condition in ruled_out}
        cases = tuple([entry for entry in triggered if impossible.isdisjoint(entry[2].rule.require)])
        stages = (tuple([entry for entry in cases if entry[2].rule.stage == stage]) for stage in STAGES)
        return TokenProfile(passed, (cases, *stages))

    def _declare_names(self, declared: dict[str, Any]) -> None:
        for name, expression in declared.get("shapes", {}).items():
            with reading(self._path, f"shapes.{name}"):
                self._notation.declare(name)
                self._shapes.append((f"<{name}>", regex.compile(expression).match))
        for name, table in declared.get("rewrites", {}).items():
            with reading(self._path, f"rewrites.{name}"):
                self._notation.declare(name)
                for word in table:
                    self._listed.setdefault(word, []).append(f"<{name}>")
        for name, test in declared.get("classes", {}).items():
            with reading(self._path, f"classes.{name}"):
                self._notation.declare(name, test)

    def _rule(self, name: str, declared: dict[str, Any]) -> Rule:
        with reading(self._path, f"rules.{name}"):
            if unknown := declared.keys() - RULE_KEYS:
                raise ValueError(f"{min(unknown)} is none of the keys {', '.join(sorted(RULE_KEYS))}")
            required = declared.get("require", [])
            kind, explanations = declared["kind"], explanations_of(declared, self.pack)
            skipped = _texts(declared, "skip_in") if "skip_in" in declared else SKIPPED_BY_KIND.get(kind, ())
            rule = Rule(
                name,
                kind,
                explanations,
                skip_in=frozenset(one_of(passage, "skip_in", sorted(OWN_PROSE)) for passage in skipped),
                certainty=one_of(declared.get("certainty", CERTAIN), "certainty", CERTAINTIES),
                stage=one_of(declared.get("stage", LAST_STAGE), "stage", STAGES),
                unless=tuple(map(self._notation.pattern, _texts(declared, "unless"))),
                require=tuple(map(_requirement, [required] if isinstance(required, str) else required)),
                least_rate=float(declared.get("least_rate", 0)),
                wrong=_texts(declared, "wrong"),
                right=_texts(declared, "right"),
                learned=self._learning(declared["learned"]) if "learned" in declared else None,
            )
            for text in _texts(declared, "patterns"):
                self._add_case(rule, text)
            return rule

    def _learning(self, declared: dict[str, Any]) -> Learning:
        planter = declared["plant"]
        if not isinstance(planter, str):
            planter = tuple(map(self._pattern_and_fix, _texts(declared, "plant")))
        return Learning(float(declared["doubt"]), float(declared.get("certain", math.inf)), planter)

    def _pattern_and_fix(self, text: str) -> tuple[Pattern, str]:
        notation, _, fix = text.partition(f" {ARROW} ")
        pattern = self._notation.pattern(notation)
        self.fixer.verify(fix, 1 + sum(step.least for step in pattern.after[: pattern.marked]))
        return pattern, fix.strip()

    def _add_case(self, rule: Rule, text: str) -> None:
        pattern, fix = self._pattern_and_fix(text)
        left, right = first_bits(pattern.before), first_bits(pattern.after)
        case = RulePattern(pattern, len(self._triggers), rule, fix)
        self._triggers.append((pattern.trigger, (left, right, case)))

    def _doubts(self, declared: dict[str, Any]) -> dict[str, Rule]:
        """What the detector says of each part of speech; under "", of any other."""
        with reading(self._path, "detector"):
            general = {"kind": "other", "message": "“{text}” may be wrong.", **declared}
            return {
                pos: Rule(DETECTOR, said["kind"], explanations_of(said, self.pack), DOUBT, SKIPPED_BY_MODELS)
                for pos, said in {"": general, **declared.get("by_pos", {})}.items()
            }


def _with_inherited(rules: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A rule that names no kind takes what it lacks of INHERITED from the nearest above with its name."""
    above: dict[str, Any] = {}
    for key, rule in rules.items():
        name = key.partition("/")[0]
        if isinstance(rule, dict) and "kind" in rule:
            above[name] = {key: rule[key] for key in INHERITED if key in rule}
        yield key, above.get(name, {}) | rule if isinstance(rule, dict) else rule


def _requirement(text: str) -> tuple[Condition, bool]:
    if (name := text.removeprefix("!")) not in CONDITIONS:
        raise ValueError(f"require must be one of {', '.join(CONDITIONS)}, not {name!r}")
    return CONDITIONS[name], name == text


def _texts(declared: dict[str, Any], key: str) -> tuple[str, ...]:
    texts = declared.get(key, [])
    if not isinstance(texts, list):
        raise ValueError(f"{key} must be a list of texts")
    return tuple(texts)


@cache
def rulebook(pack: Pack) -> Rulebook:
    file = declarations.RULES if pack.has(declarations.RULES) else declarations.FIRST_RULES
    return Rulebook(pack, file, declarations.declared_rules)
