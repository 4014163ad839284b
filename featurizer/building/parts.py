"""Makes a pack's parts from their sources, in a folder that already holds its declarations."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from featurizer.annotation.tokenizer import Tokenizer
from featurizer.annotation.training import train_tagger
from featurizer.annotation.udpipe import MODEL
from featurizer.annotator import Annotator
from featurizer.building import readers, statistics
from featurizer.building.corpus import Corpus
from featurizer.building.sources import PackSource
from featurizer.checker.edits.forms import write_forms
from featurizer.checker.names import write_names
from featurizer.checker.training.sentences import annotated, is_held_out, labelled_sentences
from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import BIGRAMS, FREQUENCIES, POS_MODEL, WORD_MODEL, LanguageModel
from featurizer.lexicon.spelling import OWN_DICTIONARY
from featurizer.pack import Pack, load_pack

LEAST_WORDS = 10_000
NOTE_SENTENCES = 500_000
MOST_SENTENCES = 200_000
"""Of each use, for the checker's models to learn from."""


class PartBuilder:
    """A method makes the part of its name, from as many of its sources as were given."""

    def __init__(
        self,
        folder: Path,
        sources: Sequence[PackSource],
        encoding: str,
        ngrams: int,
        notify: Callable[[str], None],
        held_out: Collection[tuple[str, ...]] = (),
    ) -> None:
        self._folder = folder
        self._sources = sources
        self._encoding = encoding
        self._ngrams = ngrams
        self._notify = notify
        self._held_out = frozenset(held_out)
        self._corpora: dict[str, Corpus] = {}

    @property
    def _pack(self) -> Pack:
        return load_pack(self._folder)

    @property
    def words(self) -> dict[str, int]:
        return {register: corpus.words for register, corpus in self._corpora.items()}

    def make(self, parts: Collection[str]) -> None:
        """The quick ones first, so that a faulty file is met early; then those that rest on the others."""
        steps = self.spelling, self.edited, self.informal, self.tagger, self.pos, self.proofreading
        for step in (*steps, self.detector):
            if step.__name__ in parts:
                step()

    def _files(self, use: str) -> list[Path]:
        return [source.file for source in self._sources if source.use == use]

    def _texts(self, use: str) -> list[Iterator[str]]:
        """The lines of each file."""
        sources = [source for source in self._sources if source.use == use]
        return [
            islice(readers.lines(source.file, self._encoding), 0, None, source.every) for source in sources
        ]

    def _sentences(self, register: str) -> Iterator[list[str]]:
        tokenizer = Tokenizer(self._pack)
        for source in self._sources:
            if source.use == register:
                self._notify(f"Reading {source.file}")
                read = readers.sentences(source.file, tokenizer, self._encoding, source.every)
                for done, sentence in enumerate(read, start=1):
                    if done % NOTE_SENTENCES == 0:
                        self._notify(f"  {done:,} sentences")
                    yield sentence

    def corpus(self, register: str) -> Corpus | None:
        if self._files(register) and register not in self._corpora:
            kept = (forms for forms in self._sentences(register) if tuple(forms) not in self._held_out)
            corpus = Corpus(kept, Path(tempfile.mkdtemp(dir=self._folder.parent)))
            if (words := corpus.words + sum(map(len, self._held_out))) < LEAST_WORDS:
                raise FeaturizerError(
                    f"The {register} text: too little text. {', '.join(map(str, self._files(register)))} "
                    f"gave {words:,} words, and at least {LEAST_WORDS:,} are needed."
                )
            self._corpora[register] = corpus
        return self._corpora.get(register)

    def _copy(self, file: Path, name: str) -> Path:
        with readers.opened(file) as ready, (self._folder / name).open("wb") as copy:
            shutil.copyfileobj(ready, copy)
        return self._folder / name

    def _named(self, error: FeaturizerError, name: str, file: Path) -> FeaturizerError:
        """An error about our copy of a file, told of the file that the user gave."""
        return FeaturizerError(str(error).replace(str(self._folder / name), str(file)))

    def _ready_model(self, use: str, name: str) -> bool:
        for file in self._files(use):
            try:
                LanguageModel(self._copy(file, name))
            except FeaturizerError as error:
                raise self._named(error, name, file) from error
        return bool(self._files(use))

    def tagger(self) -> None:
        for file in self._files("udpipe"):
            self._copy(file, MODEL)
            try:
                Annotator(self._pack).annotate("A test.")
            except FeaturizerError as error:
                raise self._named(error, MODEL, file) from error
        if treebanks := dict(zip(map(str, self._files("treebank")), self._texts("treebank"), strict=True)):
            self._notify("Training the tagger, which takes some minutes")
            train_tagger(self._pack, treebanks, chain(*self._texts("lexicon")), self._texts("tagger-text"))

    def spelling(self) -> None:
        for file in self._files("hunspell"):
            for ending in (".aff", ".dic"):
                self._copy(file.with_suffix(ending), OWN_DICTIONARY + ending)

    def _register(self, register: str) -> None:
        model = WORD_MODEL.format(register=register)
        is_ready = self._ready_model(f"{register}-lm", model)
        estimates = [
            statistics.list_shares(readers.frequencies(file, self._encoding), file)
            for file in self._files(f"{register}-frequencies")
        ]
        if corpus := self.corpus(register):
            estimates.append(statistics.corpus_shares(corpus))
        if estimates:
            statistics.write_frequencies(self._folder / FREQUENCIES.format(register=register), estimates)
        if corpus and not is_ready:
            self._notify(f"Estimating the model of {corpus.words:,} words of {register} text")
            statistics.write_word_model(self._folder / model, corpus, self._ngrams)

    def edited(self) -> None:
        self._register("edited")
        if corpus := self.corpus("edited"):
            statistics.write_bigrams(self._folder / BIGRAMS.format(register="edited"), corpus)

    def informal(self) -> None:
        self._register("informal")

    def pos(self) -> None:
        name = POS_MODEL.format(register="edited")
        if not self._ready_model("pos-lm", name) and (corpus := self.corpus("edited")):
            self._notify("Tagging a sample of the edited text")
            statistics.write_pos_model(self._folder / name, corpus, Annotator(self._pack, pretokenized=True))

    def proofreading(self) -> None:
        if self._files("rule-text"):
            from featurizer.checker.training.judges import train_judges

            self._notify("Training the learned rules, which takes some minutes")
            kept = (forms for forms in self._sentences("rule-text") if not is_held_out(forms))
            rule_text = list(islice(kept, MOST_SENTENCES))
            text = list(annotated(rule_text, self._pack))
            write_names(self._pack, rule_text)
            write_forms(self._pack, (tokens for document in text for tokens, _ in document.sentences))
            train_judges(self._pack, text, list(annotated(self._correct(), self._pack)), self._notify)

    def detector(self) -> None:
        if self._files("errors"):
            from featurizer.checker.training.detector import train_detector

            self._notify("Training the error detector, which takes some minutes")
            sources = (source for source in self._sources if source.use == "errors")
            labelled = [
                sentence
                for source, lines in zip(sources, self._texts("errors"), strict=True)
                for number, sentence in enumerate(labelled_sentences(lines))
                if not source.held_out or number % source.held_out
            ]
            texts = (islice(self._sentences(use), MOST_SENTENCES) for use in ("edited", "informal"))
            text = (forms for forms in chain(*texts) if not is_held_out(forms))
            train_detector(self._pack, labelled, self._correct(), text)

    def _correct(self) -> list[list[str]]:
        return list(islice(self._sentences("correct"), MOST_SENTENCES))
