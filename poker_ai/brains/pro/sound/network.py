"""A small network that gives every holding its log odds of going on, of raising, and of each size.

The spot is read once, and sets the bias and the gain of a layer that then reads all 1,326 holdings. The
layers are narrow enough that BLAS keeps to one thread.
"""

import numpy as np

from poker_ai.brains.holdings import Floats

SPOT_UNITS, HOLDING_UNITS = 96, 24
GOING_ON, RAISING, FIRST_SIZE, OUTPUTS = 0, 1, 2, 7

Layers = dict[str, Floats]


def run(weights: Layers, spot: Floats, holdings: Floats) -> Floats:
    """Log odds, as [output, holding]."""
    spot_layer = np.maximum(weights["spot"] @ spot + weights["spot_bias"], 0)
    steering = weights["steer"] @ spot_layer + weights["steer_bias"]
    bias, gain, offset = steering[:HOLDING_UNITS], 1 + steering[HOLDING_UNITS:-OUTPUTS], steering[-OUTPUTS:]
    layer = weights["holding"] @ holdings
    layer += bias[:, None]
    layer /= 1 + np.abs(layer)  # bounded like tanh, at a tenth of the cost
    log_odds: Floats = (weights["output"] * gain) @ layer
    log_odds += offset[:, None]
    return log_odds


def softmax(log_odds: Floats) -> Floats:
    odds: Floats = np.exp(log_odds - log_odds.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds
