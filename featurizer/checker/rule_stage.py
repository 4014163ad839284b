"""One stage of the rule book, as a source of findings."""

from collections.abc import Iterator
from typing import NamedTuple

from featurizer.checker.finding import Finding
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow

MOST_SPELLING_SUGGESTIONS = 300
"""For so many misspelt words an essay, which bounds the time that any text can take."""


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
            yield row.finding(match, suggest=not is_search or searches <= MOST_SPELLING_SUGGESTIONS)
