"""The fourth stage: personality, level, mood and reads bend the sound policy, as far as the stake allows."""

from functools import lru_cache

from poker_ai.brains.pro.bias.edge import NO_EDGE, Edge
from poker_ai.brains.pro.bias.habits import UNBIASED, Bias
from poker_ai.brains.pro.bias.postflop import bent_after_the_flop
from poker_ai.brains.pro.bias.preflop import bent_before_the_flop
from poker_ai.brains.pro.ranges.following import Node, choices_at, odds_at
from poker_ai.brains.pro.sound.certainties import settled
from poker_ai.brains.pro.sound.choices import Choices


def biased_choices(node: Node, bias: Bias, edge: Edge) -> Choices:
    if bias == UNBIASED and edge == NO_EDGE:
        return choices_at(node)
    if node.board is None:
        return _before_the_flop(node, bias, edge)
    return settled(
        bent_after_the_flop(odds_at(node), node.spot, node.board, bias, edge), node.spot, node.board
    )


@lru_cache(maxsize=1024)
def _before_the_flop(node: Node, bias: Bias, edge: Edge) -> Choices:
    return settled(bent_before_the_flop(odds_at(node), node.spot, bias, edge), node.spot, None)
