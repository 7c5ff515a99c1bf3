"""The optimiser: Muon (Jordan and others, 2024) for the matrices, and Adam for the rest.

PyTorch's own Muon works in bfloat16, which is many times slower on most processors.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

NEWTON_SCHULZ = 3.4445, -4.775, 2.0315
ROUNDS = 4
SIZE_OF_A_STEP = 0.2  # root mean square, which is about Adam's


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict], decay: float = 0.02) -> None:
        super().__init__(groups, dict(lr=0.0, decay=decay))

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                gradient, state = weights.grad.nan_to_num(0, 0, 0), self.state[weights]
                if not state:
                    state.update(mean=torch.zeros_like(weights), square=gradient.square())
                mean = state["mean"].lerp_(gradient, 0.1)
                if weights.ndim == 2 and min(weights.shape) > 16:
                    change = _orthogonal(gradient.lerp_(mean, 0.9))
                else:
                    change = mean / (state["square"].lerp_(gradient.square(), 0.01).sqrt() + 1e-12)
                weights.mul_(1 - group["lr"] * group["decay"]).sub_(change, alpha=group["lr"])


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(square, square, square, beta=b, alpha=c), matrix, beta=a)
    return matrix * (SIZE_OF_A_STEP * matrix.shape[1] ** 0.5)
