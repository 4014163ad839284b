"""What betyg says to people. Each language is a folder of Fluent files, one for each topic.

A phrase's code is `topic.name`. Its attribute `.hint` is the only place that may name a command-line option,
since the page leaves it out. What a language lacks is said in English.
"""

from betyg.wording.catalogue import LANGUAGES, Phrases

__all__ = ["LANGUAGES", "Phrases"]
