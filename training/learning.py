"""Teaches the encoder to proofread, on learners' sentences, planted mistakes and correct text in one mix."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from featurizer.representations.encoder.adapter import Adapter
from featurizer.representations.encoder.reader import splitter_of
from featurizer.representations.encoder.weights import EncoderWeights
from training.calibration import Judged, best_f_half, calibrate
from training.material import UNKNOWN, Batch, Batcher, Example, Material
from training.network import AdaptedEncoder, Dense, Norm
from training.planting import Planter, Word

RANK, ROWS, RATE = 16, 6, 8e-4
HEAD_PACE = 2.5
"""The head starts from nothing, so it learns so many times as fast."""
WARM_UP_STEPS, FALLING_SHARE = 20, 0.7
USUAL_LOG_ODDS = -1.7
REMEDY_WEIGHT, GUESS_WEIGHT = 0.1, 0.02
"""Of the losses, beside 1 for whether a word is wrong."""
REPLANTED, PLANTED, CORRECT = 0.25, 0.5, 0.12
"""For each of the learners' sentences: the chance that it gets more mistakes, and of other text after it."""
MASKED_SENTENCES, LONGEST_PLANTED = 0.05, 27
HELD_OUT_EVERY = 16
"""Of the learners' sentences, for the calibration."""


class Proofreader(nn.Module):
    def __init__(
        self, weights: EncoderWeights, remedies: int, guesses: Sequence[int], bfloat16: bool
    ) -> None:
        super().__init__()
        self.bfloat16 = bfloat16
        self.encoder = AdaptedEncoder(weights, RANK, torch.bfloat16 if bfloat16 else torch.float32)
        self.head = nn.Linear(weights.width, 1 + remedies)
        self.head.weight.data.zero_()
        self.head.bias.data = torch.tensor([USUAL_LOG_ODDS] + [0.0] * remedies)
        self.guess_dense = Dense(weights, ["lm_head.dense"], 0, torch.float32)
        self.guess_norm = Norm(weights, "lm_head.layer_norm")
        self.register_buffer("guess_rows", torch.from_numpy(weights.subwords(guesses)))
        self.register_buffer("guess_bias", torch.from_numpy(weights["lm_head.bias"][guesses]))

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's state, and the head's outputs for it."""
        with torch.autocast(self.guess_rows.device.type, torch.bfloat16, enabled=self.bfloat16):
            states = self.encoder(*map(self._tensor, batch[:3])).flatten(0, 1).float()
        states = (states[self._tensor(batch.firsts)] + states[self._tensor(batch.lasts)]) / 2
        return states, self.head(states)

    def loss(self, batch: Batch) -> torch.Tensor:
        states, outputs = self(batch)
        is_wrong, masked = self._tensor(batch.is_wrong), np.flatnonzero(batch.guesses != UNKNOWN)
        finding = functional.binary_cross_entropy_with_logits(
            outputs[:, 0], is_wrong.clip(0).float(), (is_wrong != UNKNOWN).float()
        )
        mending = functional.cross_entropy(outputs[:, 1:], self._tensor(batch.remedies), reduction="sum")
        hidden = self.guess_norm(functional.gelu(self.guess_dense(states[self._tensor(masked)])))
        scores = functional.linear(hidden, self.guess_rows, self.guess_bias)
        guessing = functional.cross_entropy(scores, self._tensor(batch.guesses[masked]), reduction="sum")
        with_remedy = max((batch.remedies != UNKNOWN).sum(), 1)
        return finding + REMEDY_WEIGHT * mending / with_remedy + GUESS_WEIGHT * guessing / max(len(masked), 1)

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.as_tensor(array, device=self.guess_rows.device)


class Teacher:
    """Uses a GPU if there is one."""

    def __init__(self, material: Material, folder: Path, bfloat16: bool = False, seed: int = 0) -> None:
        self._material, self._random, splitter = material, Random(seed), splitter_of(folder)
        self._batcher = Batcher(material, splitter)
        self._planter = Planter(material.language, material.lexicon, self._random)
        torch.manual_seed(seed)
        guesses = [splitter.word(word)[0] for word in self._batcher.guesses]
        self._network = Proofreader(EncoderWeights(folder), len(self._batcher.remedies), guesses, bfloat16)
        self._network.to("cuda" if torch.cuda.is_available() else "cpu")

    def start_from(self, other: "Teacher") -> None:
        """What another language has taught it of being wrong carries over. Its remedies don't."""
        self._network.encoder.load_state_dict(other._network.encoder.state_dict())
        for own, theirs in zip(
            self._network.head.parameters(), other._network.head.parameters(), strict=True
        ):
            own.data[0] = theirs.data[0]

    def teach(self, steps: int, rate: float = RATE) -> None:
        network = self._network
        groups = [
            {"params": network.encoder.parameters()},
            {"params": network.head.parameters(), "lr": HEAD_PACE * rate},
        ]
        optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True)
        pace = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / FALLING_SHARE)
        )
        for step, batch in enumerate(
            islice(self._batcher.batches(self._mix(), ROWS, self._random), steps), 1
        ):
            optimiser.zero_grad()
            (loss := network.loss(batch)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            pace.step()
            if step % 100 == 0:
                print(f"Step {step:,} of {steps:,}: loss {loss.item():.3f}", flush=True)

    def adapter(self, fingerprint: str) -> Adapter:
        """Calibrated on the sentences that were held out."""
        learners = self.judged(self._material.learners[::HELD_OUT_EVERY])
        print(f"F0.5 on the learners' held-out sentences: {best_f_half(learners):.3f}")
        head, bias = (array.numpy(force=True) for array in self._network.head.parameters())
        low_rank, lists = self._network.encoder.low_rank(), (self._batcher.remedies, self._batcher.guesses)
        return Adapter(fingerprint, low_rank, head, bias, *lists, calibrate(learners))

    def judged(self, sentences: Sequence[Sequence[Word]]) -> list[Judged]:
        found = []
        for batch in self._batcher.batches(map(Example, sentences), ROWS, self._random):
            with torch.no_grad():
                log_odds = self._network(batch)[1][:, 0].numpy(force=True)
            starts = np.flatnonzero(np.diff(batch.owners.ravel()[batch.firsts])) + 1
            found += zip(np.split(log_odds, starts), np.split(batch.is_wrong, starts), strict=True)
        return found

    def _mix(self) -> Iterator[Example]:
        random, correct = self._random, self._material.correct
        learners = [words for at, words in enumerate(self._material.learners) if at % HELD_OUT_EVERY]
        short = [forms for forms in correct if len(forms) <= LONGEST_PLANTED]
        while True:
            for words in random.sample(learners, len(learners)):
                yield Example(self._planter.plant(words, 0.8) if random.random() < REPLANTED else words)
                if random.random() < PLANTED:
                    fluent, intensity = list(map(Word, random.choice(short))), random.choice((0.6, 1.5, 2.2))
                    yield Example(self._planter.plant(fluent, intensity), random.random() < MASKED_SENTENCES)
                if random.random() < CORRECT:
                    yield Example(list(map(Word, random.choice(correct))))
