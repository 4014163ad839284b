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
            if match.fix and not is_search and not finding.suggestions:
                continue  # The word lacks the form that the rule asks for, so the tagger has misread it.
            learned = match.rule.learned
            rates = [essay.least_rates.get(guess, 0) for guess in row.guesses_under(match)]
            if not learned or (finding.certainty == DOUBT and match.log_odds <= learned.doubt + CLEAR_MARGIN):
                rates.append(match.rule.least_rate)
            essay.least_rates[finding] = max(rates, default=0)
            yield finding


class WeakDoubts:
    """Lowers the findings that are often false alarms when the writer makes so few certain errors.

    A doubt is withdrawn, and a certain one becomes a doubt.
    """

    def find(self, essay: Proofreading) -> list[Finding]:
        words = sum(token.is_word for tokens, _ in essay.document.sentences for token in tokens)
        rate = (essay.certain_errors + PRIOR_ERRORS) / (words + PRIOR_WORDS)
        weak = [finding for finding in essay.findings if rate < essay.least_rates.get(finding, 0)]
        essay.withdraw(weak)
        return [finding._replace(certainty=DOUBT) for finding in weak if finding.certainty == CERTAIN]
