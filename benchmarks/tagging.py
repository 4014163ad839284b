"""Tokens, sentences, tags and lemmas of the shipped packs, on text that they were not trained on."""

import json
import lzma
import random
import time
from collections import defaultdict
from itertools import chain

from benchmarks.data import DATA
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.annotation.conll import read_blocks, read_tagged
from featurizer.annotation.tagset import tagset
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.annotation.udpipe import MODEL, UDPipeTagger, udpipe_tagger
from featurizer.annotator import Annotator
from featurizer.pack import load_pack

TREEBANKS = {
    "Talbanken test": ("sv", "sv/treebanks/talbanken-test.conllu.xz"),
    "EWT test": ("en", "en/treebanks/ewt-test.conllu.xz"),
}
GENRES = {"blogg": "blogs", "nyhetstext": "news", "romaner": "novels", "wikipedia": "Wikipedia"}

# The parts of speech in SUC that count as right for each of Koala's, which are fewer.
SUC_OF_KOALA = {
    "NN": "NN", "EN": "PM", "VB": "VB", "AJ": "JJ PC RO", "AB": "AB HA PL", "PE": "PP PL",
    "PO": "PN DT PS HP HD HS", "SU": "SN IE", "KO": "KN", "NU": "RG RO", "IJ": "IN", "SY": "MAD MID PAD",
    "UO": "UO",
}  # fmt: skip
# Words that the two schemes put in different classes, with what SUC calls them.
SUC_OF_WORDS = {
    ("SU", "som såsom"): "HP HA KN", ("SU", "än"): "KN", ("SU", "där då när"): "HA",
    ("PO", "mycket lite litet allt något"): "AB", ("PO", "viss visst vissa båda samtliga"): "JJ",
    ("AJ", "många flera fler annat andra sådant sådana"): "PN", ("AJ", "samma"): "DT",
}  # fmt: skip
ADVERBIAL = ("AJ.POS.SIN.IND.NEU", "AJ.KOM", "AJ.SUV.SIN/PLU.IND")
"""Koala calls `snabbt`, `snabbare` and `snabbast` adjectives also where SUC calls them adverbs."""


def read(path):
    return lzma.decompress((DATA / path).read_bytes()).decode()


def percent(hits):
    hits = list(hits)
    return f"{100 * sum(hits) / len(hits):.2f}"


def f1(gold, found):
    return f"{200 * len(gold & found) / (len(gold) + len(found)):.2f}"


def boundaries(pack, path):
    """A token or a sentence is right if it starts and ends where the treebank's does."""
    spans = defaultdict(set)
    for number, (_, document) in enumerate(read_tagged(read(path), pack)):
        for side, sentences in (
            ("gold", document.sentences),
            ("found", Tokenizer(pack).split(document.text)),
        ):
            for tokens, _ in sentences:
                spans["tokens", side] |= {(number, token.start, token.end) for token in tokens}
                spans["sentences", side].add((number, tokens[0].start, tokens[-1].end))
    return [f1(spans[unit, "gold"], spans[unit, "found"]) for unit in ("tokens", "sentences")]


def gold_sentences(pack, path):
    return [block.rows for block in read_blocks(read(path).split("\n"), tagset(pack)) if block.rows]


def scores(pack, pairs):
    """Of pairs of a gold row and our lemma and tag."""
    pos = tagset(pack).required
    return [
        len(pairs),
        percent(pos(row.tag).pos == pos(tag).pos for row, (_, tag) in pairs),
        percent(row.tag == tag for row, (_, tag) in pairs),
        percent(row.lemma == lemma for row, (lemma, _) in pairs),
    ]


def treebank(pack, path):
    sentences = gold_sentences(pack, path)
    found = udpipe_tagger(pack).tag([[row.form for row in rows] for rows in sentences])
    return scores(
        pack, [pair for both in zip(sentences, found, strict=True) for pair in zip(*both, strict=True)]
    )


def misspell(word, rng, letters):
    """One random slip of the four kinds of Damerau (1964), anywhere after the first letter."""
    while True:
        at = rng.randrange(1, len(word) - 1)
        head, here, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
        other = rng.choice(letters)
        middle = rng.choice([following, here + other + following, other + following, following + here])
        if head + middle + tail != word:
            return head + middle + tail


def slips(pack, path):
    """With one word of four letters or more misspelt in each sentence: all tokens, and those words."""
    rng, sentences = random.Random(0), gold_sentences(pack, path)
    letters = [char for rows in sentences for row in rows for char in row.form if char.islower()]
    changed = [[row.form for row in rows] for rows in sentences]
    for forms in changed:
        if places := [at for at, form in enumerate(forms) if len(form) >= 4 and form.isalpha()]:
            at = rng.choice(places)
            forms[at] = misspell(forms[at], rng, letters)
    pairs = list(zip(chain(*sentences), chain(*udpipe_tagger(pack).tag(changed)), strict=True))
    misspelt = [pair for pair, form in zip(pairs, chain(*changed), strict=True) if form != pair[0].form]
    return scores(pack, pairs), scores(pack, misspelt)


def learners_slips(pack):
    """Real misspellings have no gold tags, so this is how often one gets the same tag as its correction."""
    annotator, pairs = Annotator(pack), []
    for line in read("sv/errors/dalaj-dev.jsonl.xz").splitlines():
        item = json.loads(line)
        if item["meta"]["error_label"] != "O":
            continue
        text, (start, stop) = item["sentence"], item["meta"]["error_span"].values()
        written, meant = item["meta"]["confusion_pair"].values()
        if written and meant and (written + meant).isalpha() and written.lower() != meant.lower():
            versions = (annotator.annotate(version) for version in (text[:start] + meant + text[stop:], text))
            tokens = [
                t for version in versions for s in version.sentences for t in s.tokens if t.start == start
            ]
            if len(tokens) == 2:
                pairs.append((tokens[0], (tokens[1].lemma, tokens[1].tag)))
    return scores(pack, pairs)


def eukalyptus_sentences(genre):
    """Form, Koala's part of speech and its features. Every fifth text is for development, and is left out."""
    texts = defaultdict(list)
    for block in read(f"sv/treebanks/eukalyptus-{genre}.conllu.xz").strip().split("\n\n"):
        lines = block.splitlines()
        name = next(line for line in lines if line.startswith("# subcorpus"))
        rows = [line.split("\t") for line in lines if line[0].isdigit()]
        texts[name].append([(row[1], row[3], row[5]) for row in rows if row[3] in SUC_OF_KOALA])
    chosen = (text for number, text in enumerate(texts.values()) if number % 5)
    return [sentence for text in chosen for sentence in text if sentence]


def is_right(form, koala, features, pos):
    by_word = (
        suc for (tag, words), suc in SUC_OF_WORDS.items() if tag == koala and form.lower() in words.split()
    )
    adverbial = "AB" if features.startswith(ADVERBIAL) else ""
    return pos in " ".join([SUC_OF_KOALA[koala], adverbial, *by_word]).split()


def eukalyptus(pack, genre):
    """Form, Koala's part of speech and features, and our part of speech, for each token."""
    sentences = eukalyptus_sentences(genre)
    found = udpipe_tagger(pack).tag([[form for form, _, _ in sentence] for sentence in sentences])
    return [
        (*token, tag.partition("|")[0])
        for sentence, analyses in zip(sentences, found, strict=True)
        for token, (_, tag) in zip(sentence, analyses, strict=True)
    ]


def costs(pack, path):
    """CPU time. The first pass also looks each new word up."""
    texts = [document.text for _, document in read_tagged(read(path), pack)]
    sentences = [
        [token.form for token in tokens] for text in texts for tokens, _ in Tokenizer(pack).split(text)
    ]
    tagger, annotator = UDPipeTagger(pack), Annotator(pack)
    for text in texts:
        annotator.annotate(text)
    steps = (
        lambda: tagger.tag([["a"]]),
        lambda: tagger.tag(sentences),
        lambda: tagger.tag(sentences),
        lambda: [annotator.annotate(text) for text in texts],
    )
    load, *passes = map(cpu_seconds, steps)
    rates = [f"{sum(map(len, sentences)) / seconds:,.0f}" for seconds in passes]
    return [f"{pack.file(MODEL).stat().st_size / 1e6:.1f}", f"{load:.2f}", *rates]


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def treebanks():
    return [(name, load_pack(lang), path) for name, (lang, path) in TREEBANKS.items()]


@benchmark
def segmentation(trial: Trial) -> Rows:
    """Tokens and sentences from raw text."""
    headings = ("text", "token F1, %", "sentence F1, %")
    return [dict(zip(headings, (name, *boundaries(*test)), strict=True)) for name, *test in treebanks()]


@benchmark
def tags(trial: Trial) -> Rows:
    """Tags and lemmas of gold tokens, as they are and misspelt."""
    rows = []
    for name, *test in treebanks():
        clean, (whole, misspelt) = treebank(*test), slips(*test)
        trial.expect(f"Parts of speech in {name}", float(clean[1]), least=95)
        rows += [
            (name, *clean),
            (f"{name}, a slip in each sentence", *whole),
            (f"{name}, those words alone", *misspelt),
        ]
    rows.append(("learners' misspellings in DaLAJ", *learners_slips(load_pack("sv"))))
    headings = ("text", "tokens", "part of speech, %", "full tag, %", "lemma, %")
    return [dict(zip(headings, row, strict=True)) for row in rows]


@benchmark
def genres(trial: Trial) -> Rows:
    """Parts of speech in Eukalyptus."""
    tagged = {name: eukalyptus(load_pack("sv"), genre) for genre, name in GENRES.items()}
    tagged["all"] = list(chain(*tagged.values()))
    return [
        {
            "genre": name,
            "tokens": len(tokens),
            "mapped, %": percent(is_right(*token) for token in tokens),
            "by the table of classes alone, %": percent(
                pos in SUC_OF_KOALA[koala].split() for _, koala, _, pos in tokens
            ),
        }
        for name, tokens in tagged.items()
    ]


@benchmark
def speed(trial: Trial) -> Rows:
    """The taggers' size and speed."""
    headings = ("pack", "MB", "loading, s", "tokens a second, first pass", "later passes", "from raw text")
    return [
        dict(zip(headings, (pack.language, *costs(pack, path)), strict=True)) for _, pack, path in treebanks()
    ]
