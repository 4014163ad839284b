"""The signs that å, ä and ö have been garbled by a wrong encoding, or pairs of letters by a PDF's font."""

import re

LETTERS = "åäöÅÄÖ"
MISREAD_UTF8 = re.compile(
    "|".join(
        re.escape(letter.encode().decode(wrong))
        for letter in LETTERS
        for wrong in ("cp1252", "latin-1", "mac-roman", "cp850", "cp437")
    )
    + "|Ãƒ|ï¿½|aÌŠ|[ao]Ìˆ"
)
"""UTF-8 that was read as another encoding, once or twice, and saved so."""
LOST_LETTER = re.compile(
    r"[A-Za-z]\ufffd|(?<!€)\ufffd[a-z]"
    r"|[a-z][ŒŠ†]|[a-z]„[a-z]|(?<!\S)[Š„]r\b|\bf[š”]r"
    r"|\b(?:[fndh]\?r|fr\?n)\b|\bocks\?"
)
"""What Mac and DOS letters, or a save as ASCII, turn into. It counts only where no real å, ä or ö is."""


LOOSE_ACCENT = re.compile("˚ ?[aA]|[aA]˚|[a-z]¨ ?[aoAO]|[a-z][ao]¨[a-z]")
"""Text that is copied from a PDF in which a letter and its accent are drawn one by one."""


BROKEN_WORD = re.compile(r"[a-zåäö](?:[A-Z0-9][a-zåäö]|[=<>%$#*+\[\]\\^_`{|}~](?! ?[\d(]|[A-Z]))")
"""As in `vikOg` and `a=`, where a font gives the joined letters ti and tt the codes of other signs."""
LEAST_TELLING_WORDS = 40
"""A shorter text may well lack a pair of letters."""
LEAST_BROKEN_WORDS, BROKEN_SHARE = 4, 0.02


def broken_ligature(text: str) -> str | None:
    """The first such word, if there are many and the text lacks the pairs that they stand for."""
    pairs = min(text.count("ti"), text.count("tt"))
    if pairs > 2:
        return None
    words = text.split()
    broken = [word for word in words if BROKEN_WORD.search(word) and "/" not in word and "**" not in word]
    least = max(LEAST_BROKEN_WORDS + 10 * pairs, BROKEN_SHARE * len(words))
    if len(words) < LEAST_TELLING_WORDS or len(broken) < least:
        return None
    has_a_pair = max(text.count("ti"), text.count("tt")) > 2
    broken = [word for word in broken if not _has_only_odd_capitals(word, has_a_pair)]
    is_one_habit = len(set(map(_bare, broken))) == 1 and _bare(broken[0]).isalpha()
    return broken[0] if len(broken) >= least and not is_one_habit else None


def _bare(word: str) -> str:
    return word.strip(".,:;!?()\"”“'").lower()


def _has_only_odd_capitals(word: str, text_has_a_pair: bool) -> bool:
    """As in `stoRy`, which some pupils write. Beside whole pairs, a capital is taken for hers."""
    from featurizer.lexicon.spelling import speller
    from featurizer.pack import load_pack, shipped_packs

    letters = _bare(word)
    is_known = (speller(load_pack(name)).accepts(letters) for name in shipped_packs())
    return letters.isalpha() and (text_has_a_pair or any(is_known))


def garbled(text: str) -> str | None:
    """A few characters around the first sign of a garbled å, ä or ö, if there is one."""
    if text.isascii() and "?" not in text:
        return None
    match = MISREAD_UTF8.search(text) if any(sign in text for sign in "Ã√├½Ì") else None
    if not match and not any(letter in text for letter in LETTERS):
        match = LOST_LETTER.search(text) or LOOSE_ACCENT.search(text)
    return text[max(0, match.start() - 3) : match.end() + 3].strip() if match else None


def is_marred(text: str) -> bool:
    """Whether a character has been lost, or a quotation mark or dash garbled. The words can still be read."""
    return "\ufffd" in text or "â€" in text
