"""Essays that are already tagged: CoNLL-U in and out, and Stagger's .conll in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from featurizer.annotation.document import Document, Sentence, Token
from featurizer.annotation.tagset import TagSet, tagset
from featurizer.annotation.tokenizer import is_word
from featurizer.annotation.universal import UPOS_OF_SUC, suc_of_universal
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack
from featurizer.passages.characters import clean
from featurizer.passages.dividing import find_passages

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_UNESCAPES = {escape: char for char, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\(?:u[0-9A-Fa-f]{4}|[strnp\\])")
_NEEDS_ESCAPE = re.compile(r"[\s|\\\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffd]")
_COMMENT = re.compile(r"#\s*(newdoc|newpar|blank_text)\b(?:\s+id)?\s*=?(.*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class ConllRow(NamedTuple):
    form: str
    lemma: str
    tag: str
    before: str
    written: str
    after: str | None
    """The characters up to the next token, where the file gives them."""


@dataclass
class Block:
    """One sentence's lines, or the comments of an essay without tokens."""

    comments: dict[str, str] = field(default_factory=dict)
    rows: list[ConllRow] = field(default_factory=list)


def read_tagged(text: str, pack: Pack) -> list[tuple[str | None, Document]]:
    """Each essay with its `# newdoc id`, if it has one. A file without `# newdoc` is one essay."""
    tags = tagset(pack)
    essays: list[list[Block]] = []
    for block in read_blocks(text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n"), tags):
        if "newdoc" in block.comments or not essays:
            essays.append([])
        essays[-1].append(block)
    return [
        (blocks[0].comments.get("newdoc") or None, _document(blocks, pack))
        for blocks in essays or [[Block()]]
    ]


def read_blocks(lines: Iterable[str], tags: TagSet) -> Iterator[Block]:
    block, fused = Block(), None
    for number, line in enumerate(lines, 1):
        line = line.rstrip("\r\n")
        comment = _COMMENT.fullmatch(line)
        new_essay = comment is not None and comment[1] == "newdoc" and "newdoc" in block.comments
        if new_essay or (block.rows and (comment or not line.strip())):
            yield block
            block, fused = Block(), None
        if comment:
            block.comments[comment[1]] = comment[2].strip()
        elif line.strip() and not line.startswith("#"):
            fused = _add_row(block, line.split("\t"), fused, tags, number)
    if block.rows or block.comments:
        yield block


def _add_row(
    block: Block, cells: list[str], fused: tuple[int, str] | None, tags: TagSet, number: int
) -> tuple[int, str] | None:
    """`fused` is the last id and the MISC of the token that several words share, such as `1-2 don't`."""
    index = _ID.fullmatch(cells[0])
    if len(cells) < 6 or not index or not cells[1].strip():
        raise FeaturizerError(
            f"Line {number} is not CoNLL: a token's line has its number, form, lemma and three columns of "
            "tags, with tabs between them."
        )
    misc = cells[9] if len(cells) == 10 else "_"
    if index[2]:
        return (int(index[3]), misc) if index[2] == "-" else fused
    if fused and int(index[1]) <= fused[0]:
        misc = fused[1] if int(index[1]) == fused[0] else "SpaceAfter=No"
    notes = {name: _unescaped(value) for name, _, value in (note.partition("=") for note in misc.split("|"))}
    written = notes.get("Written", cells[1])
    form = cells[1] if "Written" in notes else clean(written).text.strip() or written
    lemma = form if cells[2] in ("", "_") else clean(cells[2]).text
    after = notes.get("SpacesAfter", "" if notes.get("SpaceAfter") == "No" else None)
    block.rows.append(
        ConllRow(form, lemma, _tag(cells, tags, number), notes.get("SpacesBefore", ""), written, after)
    )
    return fused


def _tag(cells: list[str], tags: TagSet, number: int) -> str:
    coarse, fine, feats = cells[3:6]
    tag = tags.tag_of(coarse, fine, feats)
    if tags.name == "suc" and coarse in UPOS_OF_SUC and "|" not in fine:  # Stagger parts the tag in two.
        tag = coarse if feats in ("", "_") else f"{coarse}|{feats}"
    if tags.category(tag) is None:
        column = "fourth column (UPOS)" if tags.name == "universal" else "fifth column (XPOS)"
        raise FeaturizerError(
            f"Line {number} has {tag!r} in its {column}, which is none of this language pack's tags. "
            "Check the language, or give the essays as plain text."
        )
    return tag


def _document(blocks: list[Block], pack: Pack) -> Document:
    """The text is put together from the tokens and the spaces that the file notes between them."""
    tags = tagset(pack)
    pieces = [_unescaped(blocks[0].comments.get("blank_text", ""))]
    sentences: list[Sentence] = []
    length, paragraph, after = len(pieces[0]), 0, None
    for block in (block for block in blocks if block.rows):
        new_paragraph = bool(sentences) and "newpar" in block.comments
        paragraph += new_paragraph
        gap = "\n\n" if new_paragraph else " " if sentences else ""
        tokens = []
        for row in block.rows:
            space = (gap if after is None else after) + row.before
            start, length = length + len(space), length + len(space) + len(row.written)
            tokens.append(Token(row.form, start, length, is_word(row.form), "", "", "", frozenset()))
            pieces += space, row.written
            after, gap = row.after, " "
        sentences.append(
            Sentence(tags.tagged(tokens, [(row.lemma, row.tag) for row in block.rows]), paragraph)
        )
    text = "".join(pieces) + (after or "")
    return Document(text, tuple(sentences), find_passages(text, pack))


def write_conllu(id: str, document: Document) -> str:
    """The essay as CoNLL-U, from which `read_tagged` gets the same document back, character for character."""
    id = " ".join(id.splitlines())
    text = document.text
    lines = [f"# newdoc id = {id}"]
    if text and not document.sentences:
        lines.append(f"# blank_text = {_escaped(text)}")
    sentences = document.sentences
    for number, sentence in enumerate(sentences):
        if number == 0 or sentence.paragraph != sentences[number - 1].paragraph:
            lines.append("# newpar")
        lines.append(f"# sent_id = {'_'.join(id.split())}-{number + 1}")
        following = sentences[number + 1] if number + 1 < len(sentences) else None
        lines += _sentence_lines(text, sentence, following, is_first=number == 0)
    return "\n".join(lines) + "\n"


def _sentence_lines(text: str, sentence: Sentence, following: Sentence | None, is_first: bool) -> list[str]:
    tokens = sentence.tokens
    starts = [*(token.start for token in tokens[1:]), following.tokens[0].start if following else len(text)]
    ends_paragraph = following is None or following.paragraph != sentence.paragraph
    shown, rows = [], []
    for at, (token, start) in enumerate(zip(tokens, starts, strict=True), 1):
        written, gap = text[token.start : token.end], text[token.end : start]
        is_last = ends_paragraph and at == len(tokens)
        notes = {
            "SpaceAfter": "" if gap or is_last else "No",
            "SpacesAfter": gap if is_last or gap != " " else "",
            "SpacesBefore": text[: token.start] if is_first and at == 1 else "",
            "Written": written if written != token.form else "",
        }
        misc = "|".join(f"{name}={_escaped(value)}" for name, value in notes.items() if value) or "_"
        rows.append("\t".join([str(at), token.form, token.lemma, *_tag_columns(token), "_\t_\t_", misc]))
        shown.append(f"{token.form} " if gap else token.form)
    return [f"# text = {''.join(shown).rstrip()}", *rows, ""]


def _tag_columns(token: Token) -> tuple[str, str, str]:
    """A pack with universal tags has them in the columns UPOS and FEATS."""
    if suc_of_universal(token.tag) is None:
        return UPOS_OF_SUC[token.pos], token.tag, "_"
    upos, _, feats = token.tag.partition("|")
    return upos, token.tag, feats or "_"


def _escaped(text: str) -> str:
    """UDPipe's escapes for spaces, and `\\uXXXX` for what else a line of text can't safely hold."""
    return _NEEDS_ESCAPE.sub(lambda char: _ESCAPES.get(char[0]) or f"\\u{ord(char[0]):04X}", text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: _UNESCAPES.get(escape[0]) or chr(int(escape[0][2:], 16)), text)
