"""How many of native pupils' errors the checker finds when they are put into real sentences.

The errors are planted here by plain word lists and the lexicon, not by the code that the models learn from.
"""

import lzma
import re
from collections import defaultdict
from functools import cache
from random import Random

from benchmarks.data import DATA
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.annotator import Annotator
from featurizer.building import readers
from featurizer.checker import check
from featurizer.pack import load_pack

UNSEEN = ("treebanks/talbanken-test.conllu.xz", "treebanks/eukalyptus-blogg.conllu.xz")
"""No part of the pack was made from these."""
MOST_CASES, QUICK_CASES = 150, 5
PACK = load_pack("sv")

BY_EAR = [
    (r"(?<=[aeiouyåäö])([bdfglmnprst])\1", r"\1"), (r"(?<=[aeiouyåäö])([lmnt])(?=[dst])", r"\1\1"),
    ("ck", "k"),
    (r"ä(?=[^aeiouyåäö]{2})", "e"), (r"e(?=[^aeiouyåäö]{2})(?<!...)", "ä"), (r"o(?=[^aeiouyåäö]{2})", "å"),
    (r"å(?=[^aeiouyåäö]{2})", "o"), (r"^(?:hj|gj|dj|lj)", "j"), (r"^g(?=[eiyäö])", "j"),
    (r"^(?:skj|stj|sk(?=[eiyäö]))", "sj"), (r"^sj", "sk"), (r"^k(?=[eiyäö])", "tj"), ("tion", "sjon"),
    (r"igt$", "it"), (r"(?<=..)it$", "igt"), (r"gn", "ngn"), (r"c(?=[eiy])", "s"),
]  # fmt: skip
SPOKEN = {
    "de": "dom", "dem": "dom", "mig": "mej", "dig": "dej", "sig": "sej", "någon": "nån", "något": "nåt",
    "sådan": "sån", "sådant": "sånt", "sådana": "såna", "vår": "våran", "vårt": "vårat", "medan": "medans",
    "mycket": "mycke", "också": "oxå", "alltså": "asså", "någonting": "nånting", "säga": "säja", "är": "e",
}  # fmt: skip
COMMON_NOUNS = re.compile(
    "(mån|tis|ons|tors|fre|lör|sön)dag(en|ar)?|januari|februari|april|ju[nl]i|augusti|(septem|okto|novem|decem)ber"
    "|(sven|engel|ty|fran|span|fin|nor|dan|ry)sk[at]?|jul(en|afton)?|påsk(en)?"
)


@cache
def lexicon():
    """The first parts of compounds; the nouns' forms; and each verb's present tense by its past."""
    first_parts, nouns, tenses = set(), set(), defaultdict(dict)
    with lzma.open(DATA / "sv/lexicon/fullforms.tsv.xz", "rt", encoding="utf-8") as file:
        for form, lemma, tag in (line.rstrip("\n").split("\t") for line in file):
            if tag.startswith("NN") and tag.endswith("SMS"):
                first_parts.add(form.rstrip("-"))
            elif tag.startswith("NN") and tag.endswith("NOM"):
                nouns.add((form, lemma))
            elif tag in ("VB|PRS|AKT", "VB|PRT|AKT"):
                tenses[lemma].setdefault(tag[3:6], form)
    return first_parts, nouns, {lemma: forms["PRS"] for lemma, forms in tenses.items() if "PRS" in forms}


def swap(old, new, test=lambda tokens, at: True):
    def plant(tokens, at):
        return [new] if tokens[at].form.lower() in old.split() and test(tokens, at) else None

    return plant


def followed_by_som(tokens, at):
    """Both de and dem are accepted before som."""
    return "som" in [token.form for token in tokens[at + 1 : at + 3]]


def next_noun(tokens, at):
    return next((token.feats for token in tokens[at:] if token.pos == "NN"), frozenset())


def subjects_before(tokens, at):
    return [token for token in tokens[:at] if token.pos in ("PN", "NN", "PM") and "OBJ" not in token.feats]


def sin_for_hans(tokens, at):
    """Only where sin can't be right: a subject first in a clause, or with no third person before it."""
    if tokens[at].form.lower() not in ("hans", "hennes", "deras") or tokens[at].pos != "PS":
        return None
    before = subjects_before(tokens, at)
    is_subject = at == 0 or tokens[at - 1].pos == "SN"
    is_joined = (
        at > 0 and tokens[at - 1].form == "och" and not any(token.pos == "VB" for token in tokens[:at])
    )
    is_other = before and all(token.form.lower() in ("jag", "du", "vi", "ni") for token in before)
    feats = next_noun(tokens, at)
    return ["sina" if "PLU" in feats else "sitt" if "NEU" in feats else "sin"] * bool(
        is_subject or is_joined or is_other
    )


def hans_for_sin(tokens, at):
    """Where the sentence's first noun or pronoun tells which word a pupil would take."""
    if tokens[at].pos != "PS" or tokens[at].form not in ("sin", "sitt", "sina"):
        return None
    before = subjects_before(tokens, at)
    pronouns = [token.form.lower() for token in before if token.form.lower() in ("han", "hon", "de")]
    if pronouns:
        return [{"han": "hans", "hon": "hennes", "de": "deras"}[pronouns[-1]]]
    if before and before[0].pos == "PM":
        return ["hennes" if before[0].form[-1] in "ay" else "hans"]
    return ["deras"] if before and {"PLU", "DEF"} <= before[0].feats else None


def by_ear(tokens, at):
    word = tokens[at].form
    wrong = [new for old, to in BY_EAR if (new := re.sub(old, to, word, count=1)) != word]
    return (
        [Random(word).choice(wrong)]
        if wrong and word.isalpha() and word.islower() and len(word) > 3
        else None
    )


def split_compound(tokens, at):
    first_parts, nouns, _ = lexicon()
    word, lemma = tokens[at].form, tokens[at].lemma
    for cut in range(3, len(lemma) - 2) if tokens[at].pos == "NN" and word.isalpha() else ():
        if word[:cut].lower() in first_parts and (word[cut:], lemma[cut:]) in nouns and len(lemma) - cut > 3:
            return [word[:cut], word[cut:]]
    return None


def small_name(tokens, at):
    return [tokens[at].form.lower()] if at and tokens[at].pos == "PM" and tokens[at].form.istitle() else None


def needless_capital(tokens, at):
    return [tokens[at].form.capitalize()] if at and COMMON_NOUNS.fullmatch(tokens[at].form) else None


def tense_shift(tokens, at):
    """The last of several verbs in the past tense is put in the present."""
    finite = [
        place for place, token in enumerate(tokens) if token.pos == "VB" and token.feats & {"PRS", "PRT"}
    ]
    is_last_of_past = (
        len(finite) > 1 and at == finite[-1] and all("PRT" in tokens[one].feats for one in finite)
    )
    present = lexicon()[2].get(tokens[at].lemma)
    return [present] if is_last_of_past and present and "AKT" in tokens[at].feats else None


def wrong_pronoun(tokens, at):
    """Den and det change places, after a noun in the same sentence that the word may refer to."""
    other, gender = {"den": ("det", "UTR"), "det": ("den", "NEU")}.get(tokens[at].form, (None, None))
    nouns = [token for token in tokens[:at] if token.pos == "NN"]
    return (
        [other] if other and tokens[at].pos == "PN" and nouns and {gender, "SIN"} <= nouns[-1].feats else None
    )


KINDS = {
    "comma splice": None,
    "sin for hans": sin_for_hans,
    "hans for sin": hans_for_sin,
    "de for det": swap("det", "de"),
    "dem for de": swap("de", "dem", lambda *place: not followed_by_som(*place)),
    "de for dem": swap("dem", "de", lambda *place: not followed_by_som(*place)),
    "och for att": swap("att", "och", lambda tokens, at: tokens[at].pos == "IE"),
    "vart for var": swap("var", "vart", lambda tokens, at: tokens[at].pos == "HA"),
    "var for vart": swap("vart", "var", lambda tokens, at: tokens[at].pos == "HA"),
    "spelling by ear": by_ear,
    "spoken form": lambda tokens, at: SPOKEN.get(tokens[at].form, "").split(),
    "name without a capital": small_name,
    "needless capital": needless_capital,
    "split compound": split_compound,
    "tense shift": tense_shift,
    "pronoun reference": wrong_pronoun,
}
"""How each kind is planted in a token."""


def sentences():
    found = [forms for name in UNSEEN for forms in readers.sentences(DATA / "sv" / name, Tokenizer(PACK))]
    text = "\n".join(map(" ".join, found))
    return [sentence.tokens for sentence in Annotator(PACK, pretokenized=True).annotate(text).sentences]


def planted(plant, correct):
    """Each case: its text, where the error starts and ends, and what stood there."""
    if plant is None:
        return list(spliced(correct))
    cases = []
    for tokens in correct:
        forms = [token.form for token in tokens]
        for at, form in enumerate(forms):
            if new := plant(tokens, at):
                wrong = " ".join(new) if at or not form.istitle() else " ".join(new).capitalize()
                start = len(" ".join([*forms[:at], ""])) if at else 0
                cases.append(
                    (" ".join([*forms[:at], wrong, *forms[at + 1 :]]), start, start + len(wrong), form)
                )
    return cases


def spliced(correct):
    """Two statements that follow each other, with a comma for the first one's full stop."""
    for first, second in zip(correct[::2], correct[1::2], strict=False):
        is_statement = [
            one[-1].form == "."
            and one[0].form.isalpha()
            and any(token.feats & {"PRS", "PRT"} for token in one)
            for one in (first, second)
        ]
        if all(is_statement) and second[0].pos != "KN":
            head, tail = (" ".join(token.form for token in one) for one in (first[:-1], second))
            tail = tail if second[0].pos == "PM" else tail[0].lower() + tail[1:]
            yield f"{head} , {tail}", len(head) + 1, len(head) + 2, "."


def findings(text):
    return check(Annotator(PACK, pretokenized=True).annotate(text), PACK, suggest=True)


@benchmark
def native_errors(trial: Trial) -> Rows:
    """Each sentence is checked alone. An error is found if a mark with a correction covers it."""
    correct, rows = sentences(), []
    for kind, plant in KINDS.items():
        cases, found, mended = planted(plant, correct), 0, 0
        cases = Random(trial.seed).sample(cases, min(len(cases), QUICK_CASES if trial.quick else MOST_CASES))
        for text, start, end, right in cases:
            marks = [mark for mark in findings(text) if mark.start < end and start < mark.end]
            found += any(mark.suggestions for mark in marks)
            mended += any(mark.suggestions[:1] == (right,) for mark in marks)
        shares = {"found (%)": 100 * found / len(cases), "found and mended (%)": 100 * mended / len(cases)}
        rows.append({"error": kind, "cases": len(cases), **shares})
    return rows
