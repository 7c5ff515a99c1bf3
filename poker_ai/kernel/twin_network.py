"""`c/lanes_network.h` in NumPy. Each sum runs over its inputs in order, so that it rounds as the C does."""

import math

import numpy as np

from poker_ai.kernel.layout import Network, Singles


def run_network(network: Network, spot: Singles, street: Singles, turn: Singles) -> Singles:
    shapes = [*((inputs + 1, outputs) for inputs, outputs in network.trunk_shapes()), *network.head_shapes()]
    parts = np.split(network.weights, np.cumsum([math.prod(shape) for shape in shapes])[:-1])
    layers = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
    state = np.maximum(_trunk_layer(layers[0], spot), 0)
    for layer in layers[1:3]:
        state += np.maximum(_trunk_layer(layer, _normal(state)), 0)
    conditions, rows = _trunk_layer(layers[3], _normal(state))[:, None], np.concatenate([street, turn])
    for layer in layers[4:]:
        width = layer.shape[1]
        sums = np.zeros((width, rows.shape[1]), np.float32)
        for weights, row in zip(layer[:, :, None], rows, strict=True):
            sums += row * weights
        rows, conditions = (
            sums * (1 + conditions[:width]) + conditions[width : 2 * width],
            conditions[2 * width :],
        )
        rows = rows if layer is layers[-1] else np.maximum(rows, 0)
    return rows


def dot(a: Singles, b: Singles) -> float:
    return float((a * b).astype(float).cumsum()[-1])


def _trunk_layer(layer: Singles, inputs: Singles) -> Singles:
    """The layer's last row is its bias."""
    sums: Singles = np.concatenate([layer[-1:], inputs[:, None] * layer[:-1]]).cumsum(axis=0)[-1]
    return sums


def _normal(state: Singles) -> Singles:
    return state * np.float32(1 / math.sqrt(dot(state, state) / len(state) + 1e-6))
