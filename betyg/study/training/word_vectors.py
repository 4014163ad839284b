"""Pretrained word vectors, for a classifier that takes them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from betyg.data.analysis import featurizer_for
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.notices import note
from betyg.options import AnalysisOptions, SearchOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scorers.lstm import settings
from classifiers.scorers.lstm.vocabulary import WordVectors
from classifiers.scorers.registry import Grid
from classifiers.search.choices import families, settled_grids
from classifiers.search.selection import Selection, check_grid
from featurizer.annotation.document import Document
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.pack import load_pack
from featurizer.representations.sequence import lower_words
from featurizer.representations.vectors import check_vector_file, read_vectors


def checked_search(search: SearchOptions) -> SearchOptions:
    """With its grid settled. All that can be refused before any work is."""
    check_grid(search.clf, search.grid)
    grid = settled_grids(search.clf, search.grid, bool(search.vectors))
    if search.vectors:
        check_vector_file(search.vectors)
    return replace(search, grid=grid)


def essays_of(given: EssayInput) -> Essays:
    if not isinstance(given.source, Essays):
        raise UserError("training.words_need_text", name=given.source.name)
    return given.source


def with_vectors(search: SearchOptions, given: EssayInput, analysis: AnalysisOptions) -> dict[str, Grid]:
    """The grid with the file's vectors in it, for the classifiers that take them."""
    grid = dict(search.grid)
    for name, family in families(search.clf).items():
        if family.takes_vectors and (essays := essays_of(given)) and search.vectors:
            grid[name] = {**grid[name], "vectors": [vectors_for(essays, search.vectors, analysis)]}
    return grid


def vectors_for(essays: Essays, path: Path, analysis: AnalysisOptions) -> WordVectors:
    """The file's vectors for the essays' words. Each fit takes from them those of its own vocabulary."""
    words = set(_words(essays, analysis))
    note(Message("training.reading_vectors", path=path))
    keys, matrix, listed = read_vectors(path, words)
    settings.check({"dimensions": matrix.shape[1]})
    note(
        Message(
            "training.vectors_read",
            words=len(words),
            name=path.name,
            listed=listed,
            from_parts=len(keys) - listed,
            random=len(words) - len(keys),
        )
    )
    return WordVectors(path.name, keys, matrix)


def _words(essays: Essays, analysis: AnalysisOptions) -> Iterable[str]:
    pack = load_pack(featurizer_for(analysis).lang)
    tokenizer = Tokenizer(pack, pretokenized=analysis.pretokenized)
    for essay in essays.inputs(pack):
        text = essay if isinstance(essay, str) else essay.text
        yield from lower_words(essay.sentences if isinstance(essay, Document) else tokenizer.split(text))


def with_vectors_named(selection: Selection) -> Selection:
    """For the run's files, which give the vectors' name and digest in their place."""
    if not selection.params.get("vectors"):
        return selection
    name = repr(selection.params["vectors"])
    candidates = selection.candidates.assign(vectors=name)
    return replace(selection, params=selection.params | {"vectors": name}, candidates=candidates)
