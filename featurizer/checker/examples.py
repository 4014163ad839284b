"""The rules' right and wrong examples, run as tests."""

import re
from collections.abc import Callable, Iterator

from featurizer.annotation.document import Document
from featurizer.checker.checking import check, rule_sources
from featurizer.checker.rules import ARROW, Rule
from featurizer.pack import Pack

WRONG = re.compile(rf"(.*)\[(.+?)(?: {ARROW} (.*))?\](.*)", re.DOTALL)


def failures(rule: Rule, pack: Pack, annotate: Callable[[str], Document]) -> Iterator[str]:
    """A wrong example must get the rule's mark and suggestion; a right one no mark from any rule."""
    sources = rule_sources(pack)
    for example in rule.wrong:
        if not (parts := WRONG.fullmatch(example)):
            yield f"{rule.name}: {example!r} must mark its error with [ and ]."
            continue
        before, marked, fix, after = parts.groups()
        wanted = (len(before), len(before + marked), rule.name)
        findings = check(annotate(before + marked + after), pack, suggest=True, sources=sources)
        if not any(found[:3] == wanted and fix in (None, *found.suggestions) for found in findings):
            yield f"{rule.name}: {example!r} gave {findings}."
    for example in rule.right:
        if findings := check(annotate(example), pack, sources=sources):
            yield f"{rule.name}: {example!r} is right, but gave {findings}."
