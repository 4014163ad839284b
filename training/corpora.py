"""The sentences that the adapters learn from, and those that they are measured on."""

import lzma
from collections import Counter
from pathlib import Path
from random import Random

from featurizer.annotation.tagset import Category, tagset
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.checker.edits.forms import form_table
from featurizer.checker.training.sentences import Labelled, is_held_out, labelled_sentences
from featurizer.pack import Pack, load_pack
from training.material import Material
from training.planting import Entry, Word

CORRECT_TEXTS = {
    "sv": {
        "edited/8sidor.txt": 20_000,
        "edited/editorials.txt": 10_000,
        "edited/leipzig-news.txt": 30_000,
        "edited/webbnyheter-tokenised.txt": 10_000,
        "edited/riksdag.txt": 40_000,
        "informal/tatoeba.txt": 30_000,
        "treebanks/talbanken-train.conllu": 5_000,
        "treebanks/eukalyptus-europarl.conllu": 2_000,
        "treebanks/eukalyptus-nyhetstext.conllu": 2_000,
        "treebanks/eukalyptus-romaner.conllu": 2_000,
        "treebanks/eukalyptus-wikipedia.conllu": 2_000,
    },
    "en": {
        "edited/oanc.txt": 90_000,
        "treebanks/ewt-train.conllu": 10_000,
        "informal/masc-tokenised.txt": 6_000,
    },
}
"""The most sentences of each."""
CHARACTERS_A_SENTENCE = 200
SENTENCE_TOKENS = range(2, 61)
SELDOM_GAINED = frozenset(["GEN", "SFO", "KOM", "SUV", "IMP", "KON", "SMS", "MAS"])


def lines(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def learners(data: Path, language: str, part: str) -> list[Labelled]:
    """`train` or `dev`. Of REALEC's only public file, every fifth sentence is `dev`."""
    if language == "sv":
        return list(labelled_sentences(lines(data / f"sv/errors/multiged-{part}.tsv.xz")))
    sentences = labelled_sentences(lines(data / "en/errors/realec-dev.tsv.xz"))
    return [sentence for number, sentence in enumerate(sentences) if (number % 5 == 0) == (part == "dev")]


def treebank(path: Path) -> list[list[str]]:
    blocks = (
        [line.split("\t") for line in block.splitlines()] for block in "\n".join(lines(path)).split("\n\n")
    )
    sentences = ([form for row in rows if row[0].isdigit() for form in row[1].split()] for rows in blocks)
    return [forms for forms in sentences if forms]


def material(data: Path, language: str) -> Material:
    pack, random = load_pack(language), Random(0)
    correct = [
        forms
        for name, most in CORRECT_TEXTS[language].items()
        for forms in _sentences(data / language / f"{name}.xz", most, pack, random)
    ]
    random.shuffle(correct)
    return Material(
        language,
        [[Word(*token) for token in sentence] for sentence in learners(data, language, "train")],
        [forms for forms in correct if not is_held_out(forms)],
        _lexicon(Counter(form.lower() for forms in correct for form in forms), pack),
    )


def _sentences(path: Path, most: int, pack: Pack, random: Random) -> list[list[str]]:
    """A treebank's include headings and items, which are no errors. Other text has too many scraps."""
    if ".conllu" in path.suffixes:
        sentences = treebank(path)
    else:
        texts, tokenizer, sentences, room = lines(path), Tokenizer(pack), [], most * CHARACTERS_A_SENTENCE
        for text in random.sample(texts, len(texts)):
            sentences += ([token.form for token in sentence.tokens] for sentence in tokenizer.split(text))
            if (room := room - len(text)) < 0:
                break
        sentences = [forms for forms in sentences if forms[-1] in '.!?"”']
    kept = dict.fromkeys(
        tuple(forms) for forms in sentences if len(forms) in SENTENCE_TOKENS and not forms[0][0].islower()
    )
    return [list(forms) for forms in random.sample(list(kept), min(most, len(kept)))]


def _lexicon(uses: Counter[str], pack: Pack) -> dict[str, Entry]:
    table, category, lexicon = form_table(pack), tagset(pack).required, {}
    for word in uses:
        if not (readings := table.readings(word)):
            continue
        own, others = category(readings[0].tag), dict[str, float]()
        for form in next(paradigm for paradigm in table.paradigms(word) if readings[0] in paradigm):
            weight = form.uses**0.25 * _likeness(own, category(form.tag))
            others[form.word] = max(weight, others.get(form.word, 0))
        del others[word]
        lexicon[word] = Entry(own.pos, readings[0].tag, uses[word], others)
    return lexicon


def _likeness(right: Category, wrong: Category) -> float:
    """A writer mostly misses one inflection, and more often leaves one out than adds it."""
    gained = wrong.feats - right.feats
    return (
        0.4 ** min(max(len(gained), 1), 2)
        * (0.08 if gained & SELDOM_GAINED else 1)
        * (2 if gained & {"IND", "INF"} else 1)
    )
