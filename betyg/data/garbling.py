"""The signs that å, ä and ö have been garbled by a wrong encoding."""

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
