"""What all workspaces share: a reviewer for each language, and the one thread that works on text."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, Self, TypeVar

from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.reviewer import Reviewer
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.workspace.encoder_offer import ENCODER, EncoderOffer
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack, load_pack, shipped_packs

Result = TypeVar("Result")

TEXT_THREAD = ThreadPoolExecutor(1, "betyg-text")
"""Hunspell isn't safe in threads, so all work on text queues here. Long work is queued in small pieces."""


def in_turn(work: Callable[[], Result]) -> Result:
    return TEXT_THREAD.submit(work).result()


class Means(NamedTuple):
    """What a draft is analysed with."""

    language: str
    with_model: bool = False
    with_encoder: bool = False

    @property
    def without_encoder(self) -> Self:
        return self._replace(with_encoder=False)


class Analyst:
    def __init__(
        self, options: AnalysisOptions, model: Model | None = None, *, suggestions_allowed: bool = True
    ) -> None:
        """Without `suggestions_allowed`, no teacher can switch them on."""
        self._options = replace(options, jobs=1, cache=False)
        self.model = model if suggestions_allowed else None
        self.suggestions_allowed = suggestions_allowed
        self._own = Reviewer(self._options, self.model)
        self.language = self._own.language
        """That of the model or of the options, which a new assignment gets."""
        self.languages = list(dict.fromkeys([*shipped_packs(), self.language]))
        self.encoder = EncoderOffer(is_given=self._own.encoder is not None)
        self._reviewers = {Means(self.language, bool(self.model), self.encoder.is_given): self._own}
        self._warm: set[Means] = set()

    def pack(self, language: str) -> Pack:
        """An assignment made with a pack that this server wasn't given is read with the server's own."""
        is_other = language != self.language and language in self.languages
        return load_pack(language) if is_other else self._own.pack

    def model_for(self, assignment: Assignment) -> Model | None:
        """The model, if it knows the assignment's language and prompt."""
        if self.model is None or assignment.language != self.language:
            return None
        return self.model if not self.model.prompts or assignment.prompt in self.model.prompts else None

    def reviewer(self, means: Means) -> Reviewer:
        """Call it, and the reviewer's methods, on `TEXT_THREAD`."""
        means = means._replace(language=self.pack(means.language).language)
        if means not in self._reviewers:
            try:
                self._reviewers[means] = Reviewer(
                    self._options_for(means), self.model if means.with_model else None
                )
            except FeaturizerError as error:
                if not means.with_encoder:
                    raise
                self.encoder.fail(error)
                return self.reviewer(means.without_encoder)
        return self._reviewers[means]

    def _options_for(self, means: Means) -> AnalysisOptions:
        options = self._options
        if self.model and means.with_model and "encoder" in self.model.provenance:
            return options
        if means.language != self.language or (self.model and not means.with_model):
            options = replace(options, lang=str(self.pack(means.language).path))
        return replace(options, encoder=(options.encoder or ENCODER) if means.with_encoder else None)

    def warm_up(self, *, with_encoder: bool = False) -> None:
        """Load the models and the word lists, once, while she is still finding her files."""
        assignment, draft = Assignment("", (), self.language), Draft("", "Ja, det är en bokk.")
        if (means := Means(self.language, bool(self.model), with_encoder)) not in self._warm:
            self._warm.add(means)
            TEXT_THREAD.submit(lambda: self.reviewer(means).fingerprint(assignment))
            TEXT_THREAD.submit(lambda: self.reviewer(means).analyse([draft], assignment))
            TEXT_THREAD.submit(lambda: self.reviewer(means).findings(draft, assignment))
