"""The rule book as sources of findings: its stages, and then a second look at its doubts."""

from collections.abc import Iterator
from typing import NamedTuple

from featurizer.checker.finding import CERTAIN, DOUBT, Finding
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow

MOST_SPELLING_SUGGESTIONS = 300
"""For so many misspelt words an essay, which bounds the time that any text can take."""
PRIOR_ERRORS, PRIOR_WORDS = 0.5, 50
"""A short text is taken to have errors at this rate, until it shows otherwise."""
CLEAR_MARGIN = 1.5
"""A judge's doubt stands in any essay if its log odds are so far above the rule's limit."""


class RuleStage(NamedTuple):
    """It reads the text as it would be with the earlier findings' errors corrected."""

    stage: int

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        essay.apply_corrections()
        row = TokenRow(essay, rulebook(essay.pack))
        searches = 0
        for match in row.matches(self.stage):
            is_search = ":spelling" in match.fix
            searches += is_search
            finding = row.finding(match, suggest=not is_search or searches <= MOST_SPELLING_SUGGESTIONS)
            learned = match.rule.learned
            if finding.certainty == DOUBT and not (learned and match.log_odds > learned.doubt + CLEAR_MARGIN):
                essay.least_rates[finding] = match.rule.least_rate
            yield finding


class WeakDoubts:
    """Withdraws the doubts that are mostly false alarms when the writer makes so few certain errors."""

    def find(self, essay: Proofreading) -> list[Finding]:
        errors = sum(finding.certainty == CERTAIN and finding.kind != "style" for finding in essay.findings)
        words = sum(token.is_word for tokens, _ in essay.document.sentences for token in tokens)
        rate = (errors + PRIOR_ERRORS) / (words + PRIOR_WORDS)
        essay.withdraw(doubt for doubt in essay.findings if rate < essay.least_rates.get(doubt, 0))
        return []
