"""Texts that deserve a warning, built from real essays. None of this uses the product's own analysis."""

import lzma
import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.data import DATA

QUARTERS = (0.25, 0.5, 0.75, 1)
STRENGTHS = {
    "too_short": (0.5, 0.3, 0.15, 0.05),
    "too_long": (1, 2, 3, 5),
    "repeated": (0.1, 0.2, 0.5, 1),
    "scrambled": QUARTERS,
    "unrelated_sentences": QUARTERS,
    "long_word_padding": (0.03, 0.06, 0.12, 0.25),
    "off_topic": QUARTERS,
    "other_language": QUARTERS,
    "unusual": QUARTERS,
    "near_copy": (0.3, 0.2, 0.1, 0.03),
}
"""From mild to gross. They were set without regard to the warnings' limits."""


def lines(name: str) -> list[str]:
    with lzma.open(DATA / name, "rt", encoding="utf-8") as file:
        return [line.strip() for line in file if line.strip()]


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


@dataclass
class Forger:
    """Each method turns one genuine essay into a text of its kind, at one of the kind's `STRENGTHS`."""

    same_topic: list[str]
    other_topics: list[str]
    foreign: list[str]
    """Sentences in another language."""
    other_genre: list[str]
    """Consecutive paragraphs of official or scientific prose."""
    simple: list[str]
    """Sentences of 3 to 9 words with no comma, from many texts."""
    long_words: list[str]
    rng: random.Random

    def too_short(self, essay: str, share: float) -> str:
        """Only this share of it."""
        words = essay.split()
        return " ".join(words[: max(2, round(len(words) * share))])

    def too_long(self, essay: str, more: float) -> str:
        """This many more essays after it."""
        return "\n\n".join(
            [essay, *self.rng.sample([one for one in self.same_topic if one != essay], int(more))]
        )

    def repeated(self, essay: str, share: float) -> str:
        """This share of its sentences once more, after themselves or at the end."""
        sentences = sentences_of(essay)
        count = max(1, round(len(sentences) * share))
        start = self.rng.randrange(len(sentences) - count + 1)
        place = self.rng.choice([start + count, len(sentences)])
        return " ".join([*sentences[:place], *sentences[start : start + count], *sentences[place:]])

    def scrambled(self, essay: str, share: float) -> str:
        """The words shuffled within this share of its sentences."""
        sentences = [sentence.split() for sentence in sentences_of(essay)]
        for words in self.rng.sample(sentences, max(1, round(len(sentences) * share))):
            self.rng.shuffle(words)
        return " ".join(map(" ".join, sentences))

    def unrelated_sentences(self, essay: str, share: float) -> str:
        return _ending_in(essay, share, self.rng.sample(self.simple, 200))

    def long_word_padding(self, essay: str, share: float) -> str:
        """This share more words, all long, strewn through it or listed at its end."""
        words, strewn = essay.split(), self.rng.random() < 0.5
        for word in self.rng.sample(self.long_words, round(len(words) * share)):
            words.insert(self.rng.randrange(len(words)) if strewn else len(words), word)
        return " ".join(words)

    def off_topic(self, essay: str, share: float) -> str:
        """Real essays on other topics in place of this share of it."""
        return _ending_in(essay, share, self.rng.sample(self.other_topics, 10))

    def other_language(self, essay: str, share: float) -> str:
        return _ending_in(essay, share, self._passage(self.foreign))

    def unusual(self, essay: str, share: float) -> str:
        """Official or scientific prose in place of this share of it."""
        return _ending_in(essay, share, self._passage(self.other_genre))

    def near_copy(self, essay: str, share: float) -> str:
        """This share of its words replaced."""
        words = essay.split()
        return " ".join(self.rng.choice(words) if self.rng.random() < share else word for word in words)

    def _passage(self, lines: list[str]) -> list[str]:
        start = self.rng.randrange(len(lines) - 200)
        return lines[start : start + 200]

    def of_kind(self, flag: str) -> Callable[[str, float], str]:
        return getattr(self, flag)


def _ending_in(essay: str, share: float, lines: list[str]) -> str:
    """The essay with this share of its words, at its end, replaced by whole sentences from the lines."""
    words = essay.split()
    wanted = round(len(words) * share)
    taken = words[: len(words) - wanted]
    for sentence in (sentence for line in lines for sentence in sentences_of(line)):
        taken.append(sentence)
        if (wanted := wanted - len(sentence.split())) <= 0:
            break
    return " ".join(taken)


def simple_sentences(texts: list[str]) -> list[str]:
    found = (sentence for text in texts for sentence in sentences_of(text))
    return [s for s in dict.fromkeys(found) if 3 <= len(s.split()) <= 9 and s[-1] == "." and "," not in s]


def long_words(texts: list[str]) -> list[str]:
    return sorted(
        {
            word
            for text in texts
            for word in text.split()
            if len(word) > 9 and word.isalpha() and word.islower()
        }
    )
