"""A person's name, as it stands in a file's name, a list or a platform's download."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby

LONGEST_LABEL = 300
MOST_WORDS = 6


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PARTICLES = word_set("af al bin da de del der di dos el la le van von zu")
LATER_VERSION = word_set("""
    rättad rättat rättade rättning korrigerad reviderad bearbetad omarbetad omskriven ändrad uppdaterad
    slutversion slutlig färdig klar ny corrected revised edited updated final new
""")
BESIDE_NAMES = LATER_VERSION | word_set("""
    kopia utkast version uppsats uppsatsen text texten novell novellen debatt debattartikel krönika insändare
    referat recension rapport berättelse argumenterande utredande uppgift inlämning inlämningsuppgift prov
    svar svenska engelska elev deltagare klass namn sida sid del foto bild skanning dokument namnlöst av
    copy draft essay story report assignment homework answer swedish english student pupil participant class
    name page part photo image img dsc pxl scan document untitled by of late
""")
"""What people put beside a name in a file's name."""
ABOUT = word_set("för med mot om till about for on to with")
"""A name after one of these is the text's subject, and not its writer."""
IN_TITLES = ABOUT | word_set("""
    att det den dags ett en från har hur inte jag min mina mitt och på ska som vad varför vi vår är i
    and are how in is my our should the was what why
""")
"""With one of these, it is a title."""
ALSO_SURNAMES = re.compile(r"[^\W\d_]+ (Ny|Klar|Page|Story|New)")
ALSO_FIRST_NAMES = frozenset({"Min", "Vi", "To", "Are"})
"""Only a dictionary tells `Min Kim` from `Min Sommar`."""
PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "þ": "th"})
WORD = re.compile(r"[^\W_]+")
NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
CLASS_CODE = re.compile(
    r"(?:(?<![\dA-Z])\d{1,2}[A-Za-z]"
    r"|(?<![^\W_])(?![A-Za-z]{2,3}[a-z]\d[A-Za-z])[A-Z][A-Za-z]{1,3}\d{1,2}[A-Za-z]?)(?![^\W_])"
)
"""Such as 9A or NA22b. Of `BoEk9A` it is the end."""
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")


def words_of(name: str) -> list[str]:
    """In lower case. An apostrophe parts no words."""
    return WORD.findall(re.sub("['’]", "", unicodedata.normalize("NFKC", name[:LONGEST_LABEL])).casefold())


def without_accents(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.translate(PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def run_together(words: list[str]) -> set[str]:
    """The words without spaces, starting at each of them. Canvas writes Alva Åkerlind `åkerlindalva`."""
    return {"".join(words[at:] + words[:at]) for at in range(min(len(words), MOST_WORDS))}


def name_in(label: str, beside: Collection[str] = ()) -> str:
    """What may be a name in a label, with the first name first. `beside` has more words that are none.

    >>> name_in("Uppsats_AlvaÅkerlind_9A rättad (1)"), name_in("Åkerlind, Alva"), name_in("Om mobilen")
    ('Alva Åkerlind', 'Alva Åkerlind', '')
    """
    words = [word for word in _parts(label) if word.casefold() not in beside]
    is_title = any(map(_is_title_word, words, [*words[1:], ""]))
    return (
        "" if is_title or len(words) > MOST_WORDS or max(map(len, words), default=0) < 2 else " ".join(words)
    )


@lru_cache(4096)
def _parts(label: str) -> tuple[str, ...]:
    label = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", unicodedata.normalize("NFC", label[:LONGEST_LABEL]))
    if label.count(",") == 1:
        label = " ".join(reversed(label.split(",")))
    label = CLASS_CODE.sub(_without_class, label)
    if ALSO_SURNAMES.fullmatch(label.strip()) and label.split()[0].casefold() not in BESIDE_NAMES:
        return tuple(label.split())
    if not re.search(r"[ _.]", label := label.strip()):
        label = label.replace("-", " ")
    words = [
        word
        for part in NAME_WORD.findall(re.sub(r"(?<![^\W_])[vV]\d+", " ", label))
        if (word := "-".join(piece for piece in part.split("-") if piece.casefold() not in BESIDE_NAMES))
    ]
    if len(words) == 1:
        words = [word for word in _split_at_capitals(words[0]) if word.casefold() not in BESIDE_NAMES]
    return tuple(words)


def _without_class(code: re.Match[str]) -> str:
    """`Alva2` is a name and a number, and `NA22` a class."""
    return code[0] if re.fullmatch(r"[A-Z][a-z]{2,}\d", code[0]) else " "


def _split_at_capitals(word: str) -> list[str]:
    cuts = [at for at in range(2, len(word)) if word[at].isupper() and word[at - 1].islower()]
    cuts = [at for at in cuts if not word[:at].endswith(("Mc", "Mac"))]
    return [word[start:end] for start, end in zip([0, *cuts], [*cuts, len(word)], strict=True)]


def _is_title_word(word: str, following: str) -> bool:
    """My is a Swedish name, and I may be an initial."""
    is_name = (word == "My" and (following in PARTICLES or not following.islower())) or word == "I"
    return word.casefold() in IN_TITLES and not is_name


def names_within(label: str) -> list[str]:
    """The runs of capitalised words that may be the writers' whole names, in a label that says more.

    >>> names_within("Mobilen i skolan_Bo Ek och My von Essen 9A"), names_within("Intervju med Bo Ek")
    (['Bo Ek', 'My von Essen'], [])
    """
    label = CLASS_CODE.sub(_without_class, unicodedata.normalize("NFC", label[:LONGEST_LABEL]))
    found = []
    for part in re.split(r"[][(),;&+/\d]| [-–] ", label.replace("_", ",") if " " in label else label):
        words = [word for whole in NAME_WORD.findall(part) for word in _split_at_capitals(whole)]
        before = ""
        for is_name, group in groupby(zip(words, [*words[1:], ""], strict=False), _is_name_word):
            run = [word for word, _ in group]
            if is_name and 1 < len(run) <= MOST_WORDS and before not in ABOUT:
                found.append(" ".join(run))
            before = run[-1].casefold()
    return found


def _is_name_word(pair: tuple[str, str]) -> bool:
    word, following = pair
    if word in PARTICLES:
        return following[:1].isupper() or following in PARTICLES
    return word[0].isupper() and word.casefold() not in BESIDE_NAMES and not _is_title_word(word, following)


def is_full_name(name: str) -> bool:
    """Whether it has several words, cased as a name's are. `Skolans framtid` is cased as a title."""
    words = [word for word in name.split() if word not in PARTICLES]
    return len(words) > 1 and (name.islower() or not any(word[0].islower() for word in words))


def is_capitalised_name(name: str) -> bool:
    return is_full_name(name) and not name.islower()


def likeliest_name(labels: list[str], beside: Collection[str] = ()) -> str:
    """Of a file's labels, the best first, the one that is most like a name."""
    names = [name_in(label, beside) for label in labels]
    return next(
        (name for is_name in (is_capitalised_name, is_full_name) for name in names if is_name(name)), ""
    )


def labels_in(path: str) -> list[str]:
    """The parts of `9A/Alva Åkerlind - Debatt` that may each be a name: the file's own, then its folders."""
    *folders, own = path.replace("\\", "/").split("/")
    return [*re.split(r" [-–] ", own), *reversed(folders)]
