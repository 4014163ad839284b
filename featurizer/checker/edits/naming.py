"""What an edit changes, as one of the names that a pack's edits.toml explains."""

from collections.abc import Sequence

from featurizer.annotation.document import Token
from featurizer.annotation.tagset import Category, tagset
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.forms import form_table, usual_category
from featurizer.lexicon.reference import plain
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack

SMALL_WORDS = {
    "PP": "preposition", "PL": "preposition", "DT": "article", "PN": "pronoun", "PS": "pronoun",
    "KN": "conjunction", "SN": "conjunction", "HP": "conjunction", "HA": "conjunction", "MID": "punctuation",
    "MAD": "punctuation", "PAD": "punctuation",
}  # fmt: skip
NOUN_FORMS = {"GEN": "genitive", "DEF": "definite_form", "IND": "indefinite_form", "PLU": "plural"}
TENSES = frozenset(["PRS", "PRT"])


def edit_name(tokens: Sequence[Token], edit: Edit, pack: Pack) -> str:
    marked = tokens[edit.start : edit.stop]
    old, new = [plain(token.form) for token in marked], list(map(plain, edit.words))
    if not old:
        return f"missing_{SMALL_WORDS.get(_part_of_speech(new[0], pack), 'word')}"
    if not new:
        return f"needless_{SMALL_WORDS.get(marked[0].pos, 'word')}"
    if old == new:
        return "letter_case"
    if sorted(old) == sorted(new):
        return "word_order"
    if "".join(old) == "".join(new):
        return "one_word" if len(new) < len(old) else "two_words"
    if len(old) > 1 or len(new) > 1:
        return "word_choice"
    if name := _form_name(marked[0], new[0], pack):
        return name
    if new[0] in speller(pack).sound_slips(old[0]):
        return "similar_word"
    group = SMALL_WORDS.get(_part_of_speech(new[0], pack))
    return f"wrong_{group}" if group and group == SMALL_WORDS.get(marked[0].pos) else "word_choice"


def _part_of_speech(word: str, pack: Pack) -> str:
    """The one that it most often has."""
    if not any(map(str.isalnum, word)):
        return "MID"
    return usual.pos if (usual := usual_category(word, pack)) else ""


def _form_name(token: Token, word: str, pack: Pack) -> str | None:
    """None unless the two are forms of one word. Of their readings, the two that differ least are meant."""
    written, category = plain(token.form), tagset(pack).required
    for paradigm in form_table(pack).paradigms(written, token):
        old_tags = [form.tag for form in paradigm if form.word == written] or [token.tag]
        pairs = [
            (category(tag), category(form.tag)) for tag in old_tags for form in paradigm if form.word == word
        ]
        if pairs:
            return _change_name(*min(pairs, key=lambda pair: len(pair[0].feats ^ pair[1].feats)))
    return None


def _change_name(old: Category, new: Category) -> str:
    changed = old.feats ^ new.feats
    if new.pos == "NN":
        gained = (new.feats - old.feats) | (changed & {"GEN"})
        unnamed = "singular" if "SIN" in gained else "word_choice"
        return next((name for value, name in NOUN_FORMS.items() if value in gained), unnamed)
    if "VB" in (old.pos, new.pos):
        if old == new and old.feats & TENSES:
            return "subject_and_verb"
        return "tense" if old.pos == new.pos and changed == TENSES else "verb_form"
    if changed & {"KOM", "SUV"}:
        return "comparison"
    if new.pos == "PC" and "PRS" in changed:
        return "verb_form"
    return "wrong_pronoun" if "PN" in (old.pos, new.pos) else "agreeing_form"
