"""The network of `poker_ai.brains.pro.network` over batches, with its gradient and an optimiser."""

from collections.abc import Callable
from typing import Any

import numpy as np

from poker_ai.brains.pro.sound.features import HOLDING_FEATURES, SPOT_FEATURES
from poker_ai.brains.pro.sound.network import HOLDING_UNITS, OUTPUTS, SPOT_UNITS, Layers

Array = Any


def fresh_weights(rng: np.random.Generator) -> Layers:
    steered = 2 * HOLDING_UNITS + OUTPUTS
    weights = {
        "spot": rng.normal(0, 0.25, (SPOT_UNITS, SPOT_FEATURES)),
        "spot_bias": np.zeros(SPOT_UNITS),
        "steer": rng.normal(0, 0.03, (steered, SPOT_UNITS)),
        "steer_bias": np.concatenate([rng.normal(0, 0.5, HOLDING_UNITS), np.zeros(HOLDING_UNITS + OUTPUTS)]),
        "holding": rng.normal(0, 0.4, (HOLDING_UNITS, HOLDING_FEATURES)),
        "output": rng.normal(0, 0.02, (OUTPUTS, HOLDING_UNITS)),
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def forward(weights: Layers, spots: Array, holdings: Array) -> tuple[Array, Callable[[Array], Layers]]:
    """Log odds [spot, holding, output], and a function from a slope on them to the slope on each weight."""
    count, each, _ = holdings.shape
    rows = holdings.reshape(count * each, -1)
    spot_layer = np.maximum(spots @ weights["spot"].T + weights["spot_bias"], 0)
    steering = spot_layer @ weights["steer"].T + weights["steer_bias"]
    bias, gain, offset = np.split(steering[:, None, :], [HOLDING_UNITS, 2 * HOLDING_UNITS], axis=2)
    layer = (rows @ weights["holding"].T).reshape(count, each, -1) + bias
    layer /= 1 + np.abs(layer)
    gained = (layer * (1 + gain)).reshape(count * each, -1)

    def backward(slope: Array) -> Layers:
        flat = slope.astype(np.float32).reshape(count * each, -1)
        on_gained = (flat @ weights["output"]).reshape(layer.shape)
        on_sum = on_gained * (1 + gain) * (1 - np.abs(layer)) ** 2
        on_steering = np.hstack([on_sum.sum(1), (on_gained * layer).sum(1), flat.reshape(slope.shape).sum(1)])
        on_spot = (on_steering @ weights["steer"]) * (spot_layer > 0)
        return {
            "spot": on_spot.T @ spots,
            "spot_bias": on_spot.sum(0),
            "steer": on_steering.T @ spot_layer,
            "steer_bias": on_steering.sum(0),
            "holding": on_sum.reshape(count * each, -1).T @ rows,
            "output": flat.T @ gained,
        }

    return (gained @ weights["output"].T).reshape(count, each, -1) + offset, backward


def size_chances(log_odds: Array) -> Array:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


class Adam:
    """Climbs a slope (Kingma and Ba, 2015), and keeps a running mean of the weights, which is steadier."""

    def __init__(self, weights: Layers, decay: float, memory: float) -> None:
        self.weights, self.decay, self.memory, self.steps = weights, decay, memory, 0
        self.mean = {name: values.copy() for name, values in weights.items()}
        self._first = {name: np.zeros_like(values) for name, values in weights.items()}
        self._second = {name: np.zeros_like(values) for name, values in weights.items()}

    def climb(self, slopes: Layers, rate: float) -> None:
        self.steps += 1
        for name, values in self.weights.items():
            self._first[name] += 0.2 * (slopes[name] - self._first[name])
            self._second[name] += 0.005 * (slopes[name] ** 2 - self._second[name])
            first, second = (
                self._first[name] / (1 - 0.8**self.steps),
                self._second[name] / (1 - 0.995**self.steps),
            )
            values += rate * (
                first / (np.sqrt(second) + 1e-9) - (self.decay * values if values.ndim > 1 else 0)
            )
            self.mean[name] += (values - self.mean[name]) / min(self.steps, self.memory)
