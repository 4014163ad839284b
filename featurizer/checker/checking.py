"""From a tagged essay to the findings that people read."""

from collections.abc import Sequence

from featurizer.annotation.document import Document
from featurizer.checker.boosted.detector import boosted_detector
from featurizer.checker.finding import Finding
from featurizer.checker.first.counting import FirstDoubts
from featurizer.checker.first.detector import first_detector
from featurizer.checker.judges import load_judges
from featurizer.checker.learned.detector import detector
from featurizer.checker.proofreading import FindingSource, Proofreading
from featurizer.checker.rule_stage import RuleStage, WeakDoubts
from featurizer.checker.rules import rulebook
from featurizer.pack import Pack


def check(
    document: Document,
    pack: Pack,
    *,
    suggest: bool = False,
    vague: bool = False,
    language: str | None = None,
    sources: Sequence[FindingSource] | None = None,
) -> list[Finding]:
    """The errors in the pupil's own prose, in the order of the text. No two overlap.

    `suggest` changes only their suggestions, and `language` only their explanations. `vague` adds the doubts
    that have neither a name nor a correction. `sources` takes the place of the pack's own.
    """
    essay = Proofreading(document, pack, language)
    for source in [*rule_sources(pack), *learned_sources(pack)] if sources is None else sources:
        essay.add(source.find(essay))
    findings = sorted(finding for finding in essay.findings if vague or not finding.is_vague)
    return findings if suggest else [finding._replace(suggestions=()) for finding in findings]


def rule_sources(pack: Pack) -> list[FindingSource]:
    return [*map(RuleStage, rulebook(pack).stages), WeakDoubts()]


def learned_sources(pack: Pack) -> list[FindingSource]:
    """The newest detector that the pack has."""
    if newest := detector(pack) or boosted_detector(pack):
        return [newest]
    return [FirstDoubts()] if first_detector(pack) else []


def checked_kinds(pack: Pack) -> frozenset[str]:
    """The kinds of error that the pack has a rule for. A lack of findings says nothing of the others."""
    judges = load_judges(pack)
    return frozenset(rule.kind for rule in rulebook(pack).rules if not rule.learned or rule.key in judges)
