"""Drafts that are reviewed together. The commands, Python, the page and /api all take this one way."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.model.flags import copies, rewordings, stray
from betyg.model.flags.batch import BATCH_ARRAYS, topic_and_task_flags, untrained_flags
from betyg.model.flags.checks import DEFAULT_LIMITS
from betyg.model.flags.flag import Flag, has_grounds, tidied
from betyg.notices import Steps
from betyg.review.grading import grade
from betyg.review.review import Review, Shared, SourceUse
from betyg.review.rows import TRAINED_ON, analysed, findings_in, with_kinds
from betyg.review.spelling import respelt
from betyg.review.strays import WHOLE_TEXT, Span, StraySearch, quoted
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.wording.messages import Message
from featurizer.annotation.document import Document
from featurizer.extractor import SENTENCE_VECTORS, FeatureExtractor
from featurizer.pack import Pack, load_pack
from featurizer.passages.borrowing import borrowed_passages, shared_task
from featurizer.passages.chatbot import chatbot_traces
from featurizer.passages.citations import unmatched_citations
from featurizer.passages.dividing import find_passages
from featurizer.passages.passage import DividedText, Passage, count_words, overlay
from featurizer.passages.quotations import quoted_share
from featurizer.runtime.worker import FINDING_SPANS

if TYPE_CHECKING:
    from betyg.model.model import Model, PromptModel

QUOTED_TRACES = 3


@dataclass(eq=False)
class Batch:
    """`analyse` and `review` take some drafts at a time, by position, and `finish` comes last."""

    drafts: Sequence[Draft]
    assignment: Assignment
    extractor: FeatureExtractor
    model: "Model | None" = None
    names: Sequence[str] = ()
    """What flags call each draft. By default its id."""
    prompts: Sequence[str | None] = ()
    """By default the assignment's."""
    belonging: Mapping[str, Sequence[Span]] = field(default_factory=dict)
    """By draft: the stretches that a teacher has said aren't stray."""
    without_spelling: Collection[str] = ()
    """The ids of the drafts whose spelling isn't judged."""
    with_sources: bool = False
    """Whether to work out each draft's use of sources."""
    own_columns: pd.DataFrame | None = None
    """The user's own features."""
    tagged: Mapping[int, Document] = field(default_factory=dict)
    """The annotation of drafts that came with one."""

    def __post_init__(self) -> None:
        self.names = self.names or [draft.id for draft in self.drafts]
        prompts = self.prompts or [self.assignment.prompt or None] * len(self.drafts)
        self.reviews = [
            Review(draft.id, prompt, _reading_flags(draft))
            for draft, prompt in zip(self.drafts, prompts, strict=True)
        ]
        self.copies: list[tuple[int, int]] = []
        """The position of each near copy, and that of the draft that it is most like."""
        self._template = ""
        self._is_divided = np.zeros(len(self.drafts), bool)
        self._sketches = np.zeros((len(self.drafts), copies.HASHES), np.uint32)
        self._copy_limits = np.full(len(self.drafts), DEFAULT_LIMITS["near_copy"])
        self._sentence_vectors: dict[int, np.ndarray] = {}

    @cached_property
    def pack(self) -> Pack:
        return load_pack(self.extractor.lang)

    def divided(self, at: int) -> DividedText:
        draft, review = self.drafts[at], self.reviews[at]
        text = self.tagged[at].text if at in self.tagged else draft.text
        if not self._is_divided[at] and at not in self.tagged:
            task = "\n".join(filter(None, [self.assignment.task, self._template]))
            review.passages = find_passages(text, self.pack, draft.styles, task)
        self._is_divided[at] = True
        return DividedText(text, review.passages, draft.styles)

    def settle_passages(self, at: int, passages: Sequence[Passage]) -> None:
        """Take a draft's passages from an earlier review, and look for no other stray ones."""
        self.reviews[at].passages, self._is_divided[at] = tuple(passages), True
        self.belonging = {**self.belonging, self.drafts[at].id: [WHOLE_TEXT]}

    def inputs(self, positions: Sequence[int]) -> pd.Series:
        """What the extractor takes. A plain text is divided by its workers, which is quicker."""

        def input_at(at: int) -> str | DividedText | Document:
            draft, passages = self.drafts[at], self.reviews[at].passages
            if at in self.tagged:
                return replace(self.tagged[at], passages=passages)
            has_context = draft.styles or self.assignment.task or self._template
            is_plain = not (has_context or any(passage.kind == "stray" for passage in passages))
            return draft.text if is_plain else self.divided(at)

        return pd.Series([input_at(at) for at in positions], list(positions), object)

    def analyse(self, positions: Sequence[int], steps: Steps | None = None) -> pd.DataFrame:
        return analysed(self.inputs(positions), self.extractor, self.model, self.own_columns, steps)

    def review(self, rows: pd.DataFrame, *, by_model: bool) -> pd.DataFrame:
        """Flag these drafts, and with `by_model` grade them. Gives their rows without any stray passages."""
        readable = [at for at in rows.index if not self.drafts[at].problem]
        self._remember(rows.loc[readable])
        for at in readable:
            self._flag_traces(at)
        groups = self._by_prompt(readable)
        if changed := [at for group in groups for at in self._set_strays_aside(rows.loc[group])]:
            rows = _with_rows(rows, self.analyse(changed))
        if changed := [at for at in readable if self.drafts[at].id in self.without_spelling]:
            # She dismisses marks by their place in the text as it was written.
            rows = _with_rows(rows, self._respelt(changed).assign(**{FINDING_SPANS: rows[FINDING_SPANS]}))
        if by_model and self.model:
            grade(self.model, self.reviews, rows.loc[readable], self.pack)
        else:
            for at, flags in untrained_flags(rows.loc[readable], self.pack).items():
                self.reviews[at].add(*flags)
        for group in groups:
            if by_model and (trained := self._trained_for(group)):
                self._copy_limits[group] = trained.norms.limits.get("near_copy", DEFAULT_LIMITS["near_copy"])
            so_far = [self.reviews[at].flags for at in group]
            found = topic_and_task_flags(rows.loc[group], so_far, self.pack, self._task_row)
            for at, own in zip(group, found, strict=True):
                self.reviews[at].flags = tidied(own if has_grounds(own) else [*own, *self._task_left(at)])
        return rows

    def finish(self) -> list[Review]:
        """Add what takes the whole batch: the copies."""
        others, similarity = copies.nearest(self._sketches)
        self.copies = [
            (at, int(others[at])) for at in np.flatnonzero(similarity > self._copy_limits).tolist()
        ]
        for at, other in self.copies:
            figures = float(similarity[at]), float(self._copy_limits[at])
            self.reviews[at].add(Flag("near_copy", *figures, (self.names[other],)))
        for at, flag in rewordings.reworded_copies(self._sentence_vectors, self.names).items():
            self.reviews[at].add(flag)
        return self.reviews

    def _remember(self, rows: pd.DataFrame) -> None:
        self._sketches[rows.index] = copies.sketches(rows["word_sequence"])
        if SENTENCE_VECTORS in rows:
            self._sentence_vectors |= rows[SENTENCE_VECTORS].dropna().to_dict()

    def _by_prompt(self, positions: Iterable[int]) -> list[list[int]]:
        groups = defaultdict(list)
        for at in positions:
            groups[self.reviews[at].prompt].append(at)
        return list(groups.values())

    def _trained_for(self, group: list[int]) -> "PromptModel | None":
        return self.model.for_prompt(self.reviews[group[0]].prompt) if self.model else None

    def _set_strays_aside(self, rows: pd.DataFrame) -> list[int]:
        """Gives the positions of the drafts that have any."""
        group, trained = rows.index.tolist(), self._trained_for(rows.index.tolist())
        search = StraySearch(
            [self.divided(at) for at in group],
            [self.names[at] for at in group],
            (rows[TRAINED_ON] > 0).tolist() if TRAINED_ON in rows else [False] * len(group),
            self.pack,
            trained.norms.topic_words if trained else None,
            self.model.stray_limit if self.model else stray.LIMIT,
            self.assignment.sources,
        )
        found = search.found([self.belonging.get(self.drafts[at].id, ()) for at in group])
        for at, parts in zip(group, search.shared if self.with_sources else (), strict=False):
            shared = [Shared(*part[:2], self.drafts[group[part.source]].id, *part[3:]) for part in parts]
            self.reviews[at].sources = self._source_use(self.divided(at), shared)
        for place, (passages, flag) in found.items():
            review = self.reviews[group[place]]
            review.passages = overlay(review.passages, passages)
            review.add(flag)
        return [group[place] for place in found]

    def _source_use(self, essay: DividedText, shared: list[Shared]) -> SourceUse:
        unmatched = unmatched_citations(essay.text, essay.passages, self.pack)
        borrowed = borrowed_passages(essay, self.assignment.sources)
        return SourceUse(quoted_share(essay.text, essay.passages), *unmatched, borrowed, shared)

    def _task_left(self, at: int) -> list[Flag]:
        """Says why a draft has too few words of its own, if it is mostly the task's text."""
        (text, passages, _), limit = self.divided(at), DEFAULT_LIMITS["task_copy"]
        words = sum(count_words(text[start:end]) for start, end, kind in passages if kind == "task")
        share = words / max(1, count_words(text))
        return [Flag("task_copy", share, limit)] if share > limit else []

    def _flag_traces(self, at: int) -> None:
        (text, passages, _), files = self.divided(at), self.drafts[at].files
        is_markdown = any(file.lower().endswith((".md", ".markdown")) for file in files)
        traces = chatbot_traces(text, self.pack, passages)
        if traces := [trace for trace in traces if not (is_markdown and trace.kind == "markdown")]:
            traces.sort(key=lambda trace: trace.kind == "markdown")
            quotes = (Message("common.quoted", text=quoted(text[own.start : own.end])) for own in traces)
            self.reviews[at].add(
                Flag("chatbot_traces", len(traces), about=tuple(islice(quotes, QUOTED_TRACES)))
            )

    def set_template_aside(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Lines that most of these drafts share are the task's, though nobody has given them."""
        positions = [at for at in rows.index if at not in self.tagged]
        if not (template := shared_task([self.drafts[at].text for at in positions])):
            return rows
        before = [self.divided(at).passages for at in positions]
        self._template, self._is_divided[positions] = template, False
        changed = [at for at, old in zip(positions, before, strict=True) if self.divided(at).passages != old]
        return _with_rows(rows, self.analyse(changed)) if changed else rows

    def _respelt(self, positions: list[int]) -> pd.DataFrame:
        essays = [
            respelt(essay, findings_in(essay, self.extractor)) for essay in map(self.divided, positions)
        ]
        return analysed(pd.Series(essays, positions, object), self.extractor, self.model, self.own_columns)

    @cached_property
    def _task_row(self) -> pd.Series | None:
        if not (task := self.assignment.task).strip():
            return None
        words_only = replace(
            self.extractor, functions={}, encoder=None, content=BATCH_ARRAYS, features=["words"]
        )
        return words_only.transform([DividedText(task, ())]).iloc[0]


def _with_rows(rows: pd.DataFrame, anew: pd.DataFrame) -> pd.DataFrame:
    return with_kinds(pd.concat([rows.drop(index=anew.index), anew]).loc[rows.index])


def _reading_flags(draft: Draft) -> list[Flag]:
    notes = [draft.problem] if draft.problem else draft.doubts
    return tidied(Flag(note.flag, about=(note.reason,)) for note in notes)
