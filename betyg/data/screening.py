"""Why an essay can't be scored. It then keeps its row, and the batch goes on."""

import re

from betyg import limits
from betyg.data import garbling
from betyg.school.draft import Problem
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message

WORD_CHARACTER = re.compile(r"[^\W_]")
CELL_ERROR = re.compile(r"\s*(#[A-ZÅÄÖ/0_]{3,15}[!?]|#N/A|#GETTING_DATA|(?:Err|Fel):5\d\d)\s*")
"""`#NAME?`, `#REFERENS!` and the like, as Excel and LibreOffice write them in English and Swedish."""


def screen_tagged(conll: str) -> Problem | None:
    if len(conll) > limits.TAGGED_CHARS:
        return Problem("over_limit", Message("documents.long_essay", limit=limits.TAGGED_CHARS))
    try:
        return screen(_conll_words(conll))
    except UserError as error:
        return Problem("unreadable", message_of(error))


def screen(text: str) -> Problem | None:
    if len(text) > limits.ESSAY_CHARS:
        return Problem("over_limit", Message("documents.long_essay", limit=limits.ESSAY_CHARS))
    if not WORD_CHARACTER.search(text):
        return Problem("no_words", Message("documents.no_words"))
    if error := CELL_ERROR.fullmatch(text):
        return Problem("unreadable", Message("documents.cell_error", error=error[1]))
    if len(text) > limits.TOKEN_CHARS and max(map(len, text.split())) > limits.TOKEN_CHARS:
        return Problem("over_limit", Message("documents.long_word", limit=limits.TOKEN_CHARS))
    if sign := garbling.garbled(text):
        return Problem("garbled", Message("documents.garbled", sign=sign))
    if sign := garbling.broken_ligature(text):
        return Problem("garbled", Message("documents.broken_ligatures", sign=sign))
    return None


TOKEN_ID = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")


def _conll_words(text: str) -> str:
    """The essay's tokens with spaces between them. A UserError names a line that isn't CoNLL."""
    forms = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            cells = line.split("\t", 6)
            if len(cells) < 6 or not TOKEN_ID.fullmatch(cells[0]) or not cells[1].strip():
                raise UserError("documents.not_conll", line=number)
            forms.append(cells[1])
    return " ".join(forms)
