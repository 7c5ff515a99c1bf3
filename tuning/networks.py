"""The brain's networks in PyTorch. `run_network` in the kernel is the same thing, for play."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu, rms_norm

from poker_ai.files.writing import write_whole
from poker_ai.kernel import layout
from tuning.batches import HOLDING_FEATURES
from tuning.simulator import compiled

OUTPUTS = 16


class Network(nn.Module):
    """A trunk reads the spot once, and scales and shifts each layer of a small head that reads one holding.

    This is feature-wise linear modulation (Perez and others, arXiv 1709.07871).
    """

    def __init__(self, width: int, head_width: int, outputs: int = OUTPUTS) -> None:
        super().__init__()
        self.shape = width, head_width, outputs
        self._widths = [head_width] * 3 + [outputs]
        trunk = [
            (layout.SPOT_FEATURES, width),
            (width, width),
            (width, width),
            (width, 2 * sum(self._widths)),
        ]
        self.trunk = nn.ParameterList()
        for (inputs, size), scale in zip(trunk, (0.8, 0.6, 0.6, 0.12), strict=True):
            self.trunk.extend([_matrix(inputs, size, scale), torch.zeros(size)])
        head = zip([HOLDING_FEATURES, *self._widths[:3]], self._widths, (1.0, 1.3, 1.3, 0.06), strict=True)
        self.head = nn.ParameterList([_matrix(*layer) for layer in head])

    def forward(self, spot: Tensor, holdings: Tensor) -> Tensor:
        """[output, turn, holding], from [turn, feature] and [turn, holding, feature]."""
        trunk = list(self.trunk)
        state = relu(torch.addmm(trunk[1], spot, trunk[0]))
        for at in (2, 4):
            state = state + relu(torch.addmm(trunk[at + 1], _normal(state), trunk[at]))
        conditions = torch.addmm(trunk[7], _normal(state), trunk[6])
        is_fused = holdings.is_cpu and holdings.shape[1] % 4 == 0
        return (FusedHead.apply if is_fused else run_head)(holdings, conditions, *self.head)

    def for_the_kernel(self) -> layout.Network:
        weights = nn.utils.parameters_to_vector(self.parameters()).detach().cpu().numpy()
        return layout.Network(layout.aligned(weights), *self.shape)

    @classmethod
    def of(cls, network: layout.Network) -> "Network":
        copy = cls(*network[1:])
        nn.utils.vector_to_parameters(torch.tensor(network.weights), copy.parameters())
        return copy


def write_networks(path: Path, **networks: Network) -> None:
    """Save the networks in half precision. The file is replaced atomically."""
    arrays = {name: each.for_the_kernel().weights.astype(np.float16) for name, each in networks.items()}
    with write_whole(path) as file:
        np.savez(file, **arrays, **{f"{name}_shape": each.shape for name, each in networks.items()})


def run_head(holdings: Tensor, conditions: Tensor, *layers: Tensor) -> Tensor:
    parts = conditions[:, None].split([layer.shape[1] for layer in layers for _ in ("scale", "shift")], -1)
    for number, layer in enumerate(layers):
        holdings = (relu(holdings) if number else holdings) @ layer
        holdings = holdings * (1 + parts[2 * number]) + parts[2 * number + 1]
    return holdings.permute(2, 0, 1)


class FusedHead(torch.autograd.Function):
    """`run_head` for the CPU, in c/heads.c.

    The holdings get no gradient, and a turn must have a multiple of four of them.
    """

    @staticmethod
    def forward(context: Any, *inputs: Tensor) -> Tensor:
        context.save_for_backward(*inputs)
        outputs = torch.empty(OUTPUTS, *inputs[0].shape[:2])
        compiled().head_forward(_head(inputs), ctypes.c_void_p(outputs.data_ptr()))
        return outputs

    @staticmethod
    def backward(context: Any, of_outputs: Tensor) -> tuple[Tensor | None, ...]:
        _, conditions, *layers = inputs = context.saved_tensors
        transposed, of_outputs = [layer.T.contiguous() for layer in layers], of_outputs.contiguous()
        of_conditions, of_layers = torch.empty_like(conditions), [torch.zeros_like(each) for each in layers]
        arrays = (ctypes.c_void_p(each.data_ptr()) for each in (of_outputs, of_conditions))
        compiled().head_backward(_head(inputs), _words(transposed), *arrays, _words(of_layers))
        return None, of_conditions, *of_layers


def _head(inputs: Sequence[Tensor]) -> ctypes.Array:
    assert all(each.is_contiguous() and each.dtype == torch.float32 for each in inputs)
    return _words([*inputs[0].shape[:2], inputs[2].shape[1], *inputs])


def _words(items: Sequence[Tensor | int]) -> ctypes.Array:
    """A C struct of counts and pointers."""
    words = [item.data_ptr() if isinstance(item, Tensor) else item for item in items]
    return (ctypes.c_int64 * len(words))(*words)


def _matrix(inputs: int, outputs: int, scale: float) -> Tensor:
    return torch.randn(inputs, outputs) * scale / inputs**0.5


def _normal(state: Tensor) -> Tensor:
    return rms_norm(state, state.shape[-1:], eps=1e-6)
