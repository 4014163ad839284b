"""A draft as it is measured for a pupil whose spelling isn't judged."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from featurizer.checker import Finding
from featurizer.passages.passage import DividedText, Passage, Styled

SPELLING = "spelling"


def respelt(essay: DividedText, findings: Sequence[Finding]) -> DividedText:
    """With the first correction in place of each misspelling. Leaving out the count of errors isn't enough:
    a misspelt word is also missed as vocabulary, and lowers what an encoder sees."""
    mended = [finding for finding in findings if finding.kind == SPELLING and finding.suggestions]
    pieces, reached = list[str](), 0
    for finding in mended:
        pieces += essay.text[reached : finding.start], finding.suggestions[0]
        reached = finding.end
    ends = [finding.end for finding in mended]
    shifts = [0, *accumulate(len(own.suggestions[0]) - (own.end - own.start) for own in mended)]

    def moved(place: int) -> int:
        return place + shifts[bisect_right(ends, place)]

    return DividedText(
        "".join(pieces) + essay.text[reached:],
        tuple(Passage(moved(start), moved(end), kind) for start, end, kind in essay.passages),
        tuple(Styled(moved(start), moved(end), style) for start, end, style in essay.styles),
    )
