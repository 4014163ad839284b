"""The remedies that the adapted encoder chooses among for a wrong token, and the edit that each makes.

| remedy | edit |
|---|---|
| `replace 1 på` | these words for so many tokens; for 0 they are put in before, and no words delete |
| `ending a>or` | another ending |
| `move -1` | the token goes so many places to the right |
| `join` | one word of this and the next |
| `capital` | the first letter in the other case |
| `guess` | another word, which the masked language model must find |
"""

from collections.abc import Sequence

from featurizer.checker.edits.edit import Edit

JOIN, CAPITAL, GUESS = "join", "capital", "guess"


def replacing(count: int, words: Sequence[str]) -> str:
    return " ".join(["replace", str(count), *words])


def reinflecting(wrong: str, right: str) -> str:
    stem = max(at for at in range(len(wrong) + 1) if wrong[:at] == right[:at])
    return f"ending {wrong[stem:]}>{right[stem:]}"


def moving(places: int) -> str:
    return f"move {places}"


def edit_of(remedy: str, forms: Sequence[str], at: int) -> Edit | None:
    """None where the remedy doesn't fit the sentence's token `at`, or would change nothing.

    >>> edit_of("ending a>or", ["två", "flicka"], 1)
    Edit(start=1, stop=2, words=('flickor',))
    """
    form = forms[at]
    match remedy.split():
        case ["replace", count, *words] if at + int(count) <= len(forms):
            stop = at + int(count)
            return Edit(at, stop, tuple(words)) if words != [old.lower() for old in forms[at:stop]] else None
        case ["ending", change] if form.isalpha():
            old, _, new = change.partition(">")
            word = form.lower().removesuffix(old) + new
            return Edit(at, at + 1, (word,)) if form.lower().endswith(old) and word else None
        case ["move", places]:
            return _move(forms, at, at + int(places))
        case ["join"] if at + 1 < len(forms) and (form + forms[at + 1]).isalpha():
            return Edit(at, at + 2, (form + forms[at + 1].lower(),))
        case ["capital"] if form[0].swapcase() != form[0] and not form[1:].isupper():
            return Edit(at, at + 1, (form[0].swapcase() + form[1:],))
    return None


def _move(forms: Sequence[str], at: int, goal: int) -> Edit | None:
    """A word never moves past punctuation."""
    start, stop = min(at, goal), max(at, goal) + 1
    if start < 0 or stop > len(forms) or not all(form[0].isalnum() for form in forms[start:stop]):
        return None
    words = list(forms[start:stop])
    words.insert(goal - start, words.pop(at - start))
    return Edit(start, stop, tuple(words)) if words != list(forms[start:stop]) else None
