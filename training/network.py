"""The encoder in torch, with low-rank adapters (Hu et al. 2022) on its dense layers."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from featurizer.representations.encoder.weights import EncoderWeights

FROZEN_SHARE = 0.25
"""The lowest layers get no adapters, which spares them the backward pass."""
ADAPTER_GAIN = 2.0


class Dense(nn.Module):
    """One or several of the encoder's dense layers, side by side. Only adapters learn; rank 0 has none."""

    def __init__(self, weights: EncoderWeights, names: list[str], rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.names, self.rank = names, rank
        for kind in ("weight", "bias"):
            joined = np.concatenate([weights[f"{name}.{kind}"] for name in names])
            self.register_buffer(kind, torch.from_numpy(joined).to(dtype))
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter((2 * torch.rand(len(names), rank, inputs) - 1) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(len(names), outputs // len(names), rank))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        frozen = functional.linear(states, self.weight, self.bias)
        if not self.rank:
            return frozen
        narrowed = functional.linear(states, self.down.flatten(0, 1))
        return frozen.add(functional.linear(narrowed, torch.block_diag(*self.up)), alpha=ADAPTER_GAIN)


class Norm(nn.Module):
    def __init__(self, weights: EncoderWeights, name: str) -> None:
        super().__init__()
        self.epsilon = weights.epsilon
        for kind in ("weight", "bias"):
            self.register_buffer(kind, torch.from_numpy(weights[f"{name}.{kind}"].copy()))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(states, self.weight.shape, self.weight, self.bias, self.epsilon)


class Layer(nn.Module):
    def __init__(self, weights: EncoderWeights, name: str, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.heads = weights.heads
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.attention_in = Dense(weights, projections, rank, dtype)
        self.attention_out = Dense(weights, [f"{name}.attention.output.dense"], rank, dtype)
        self.attention_norm = Norm(weights, f"{name}.attention.output.LayerNorm")
        self.widen = Dense(weights, [f"{name}.intermediate.dense"], rank, dtype)
        self.narrow = Dense(weights, [f"{name}.output.dense"], rank, dtype)
        self.norm = Norm(weights, f"{name}.output.LayerNorm")

    def forward(self, states: torch.Tensor, in_sight: torch.Tensor) -> torch.Tensor:
        parts = self.attention_in(states).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast(states.device.type, enabled=False):  # A CPU's is slower in bfloat16.
            attended = functional.scaled_dot_product_attention(*parts.float(), in_sight)
        states = self.attention_norm(states + self.attention_out(attended.transpose(1, 2).flatten(2)))
        return self.norm(states + self.narrow(functional.gelu(self.widen(states))))


class AdaptedEncoder(nn.Module):
    def __init__(self, weights: EncoderWeights, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.register_buffer(
            "subwords", torch.from_numpy(weights["embeddings.word_embeddings.weight"].copy())
        )
        self.register_buffer("positions", torch.from_numpy(weights.positions()))
        self.norm = Norm(weights, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(
            Layer(weights, f"encoder.layer.{at}", rank if at >= FROZEN_SHARE * weights.layers else 0, dtype)
            for at in range(weights.layers)
        )

    def forward(self, ids: torch.Tensor, positions: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
        """A row holds several sentences. A subword sees only those with the same owner."""
        states = self.norm(self.subwords[ids] + self.positions[positions])
        in_sight = (owners[:, :, None] == owners[:, None])[:, None]
        for layer in self.layers:
            states = layer(states, in_sight)
        return states

    def low_rank(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """For each dense layer's matrix, the two whose product is added to it."""
        return {
            f"{name}.weight": (ADAPTER_GAIN * up.numpy(force=True), down.numpy(force=True))
            for dense in self.modules()
            if isinstance(dense, Dense) and dense.rank
            for name, up, down in zip(dense.names, dense.up, dense.down, strict=True)
        }
