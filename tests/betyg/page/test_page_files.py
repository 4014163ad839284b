"""The page's scripts, read as text: their imports, and their use of the catalogue."""

import re
from graphlib import TopologicalSorter

from betyg.school.assessment import MARK_KINDS
from betyg.school.rubric import CRITERION_KINDS
from betyg.web.app import STATIC
from betyg.wording.patterns import plain_topic
from featurizer.passages.passage import OWN_PROSE, PASSAGE_KINDS

SCRIPTS = {path.resolve(): path.read_text("utf-8") for path in STATIC.rglob("*.js")}
SOURCE = "\n".join(SCRIPTS.values())
PHRASES = plain_topic("en", "page").keys()


def test_no_scripts_import_each_other_in_a_circle():
    imports = {
        path: {(path.parent / name).resolve() for name in re.findall(r'\bfrom "(\..+?)";', text)}
        for path, text in SCRIPTS.items()
    }
    assert set(TopologicalSorter(imports).static_order()) == SCRIPTS.keys()


def test_every_phrase_that_the_page_says_is_in_the_catalogue():
    said = set(re.findall(r'\b(?:say|inEachLanguage|askFirst|gone|preference)\("(\w+)"', SOURCE))
    said |= {f"error_{code}" for code in re.findall(r'\brefusal\("(\w+)"', SOURCE)}
    said |= {f"kind_{kind}" for kind in MARK_KINDS} | {f"about_{kind}" for kind in CRITERION_KINDS}
    said |= {f"passage_{kind}" for kind in PASSAGE_KINDS - OWN_PROSE}
    assert said - PHRASES == set()


def test_every_phrase_of_the_page_is_used():
    families = tuple(re.findall(r"`(\w+_)\$\{", SOURCE))
    assert [name for name in PHRASES if f'"{name}"' not in SOURCE and not name.startswith(families)] == []
