"""The NumPy version of `c/payoffs.c`, which has the explanations."""

import numpy as np

from poker_ai.kernel.layout import SPOT, Doubles, Singles


class SpotRecord:
    """A `SPOT`, with its fields as Python's own numbers."""

    def __init__(self, numbers: Doubles) -> None:
        fields = numbers.view(SPOT)[0]
        self.seats, self.actor, self.street, self.structure, self.raises, self.aggressor = map(
            int, numbers[:6]
        )
        self.dead, self.price, self.least_raise = map(float, numbers[6:9])
        self.raise_to, self.stack, self.bet, self.paid, self.live, self.acted, self.to_act = (
            list(map(float, fields[name]))
            for name in ("raise_to", "stack", "bet", "paid", "live", "acted", "to_act")
        )
        self.gain, self.loss = ([list(map(float, row)) for row in fields[name]] for name in ("gain", "loss"))
        self.others = [seat for seat in range(self.seats) if seat != self.actor]
        self.cost = min(self.price - self.bet[self.actor], self.stack[self.actor])
        self.pot = self._pot_up_to(self.paid[self.actor] + self.stack[self.actor])
        self.folding = self._worth_of(-self.paid[self.actor])

    def showdown_payoffs(self, equities: Singles) -> Singles:
        level = lost = mine = self.paid[self.actor] + self.cost
        left = whole = self._pot_up_to(mine)
        waiting = [
            j for j in self.others if self.live[j] and (self.bet[j] >= self.price or not self.stack[j])
        ]
        share: Singles = np.ones_like(equities[0])
        payoffs: Singles = np.zeros_like(share)
        for count, seat in enumerate([*sorted(waiting, key=lambda j: -self.paid[j]), None]):
            level = 0 if seat is None else min(self.paid[seat], level)
            chips = left if seat is None else left - self._pot_up_to(level)
            payoffs += np.float32(chips) * share
            left, lost = left - chips, lost if count else lost - chips
            share = share if seat is None else share * equities[seat]
        if_lost, if_won = self._worth_of(-lost) + lost, self._worth_of(whole - mine) - (whole - mine)
        payoffs += np.float32(if_won - if_lost) * share + np.float32(if_lost - mine)
        return payoffs

    def _pot_up_to(self, level: float) -> float:
        chips = self.dead
        for seat in range(self.seats):
            chips += min(self.paid[seat] + self.cost if seat == self.actor else self.paid[seat], level)
        return chips

    def _worth_of(self, chips: float) -> float:
        me, other = self.actor, max(self.others, key=lambda j: (self.live[j], self.paid[j], self.stack[j]))
        stake = min(self.stack[me] + self.paid[me], self.stack[other] + self.paid[other])
        bend, share = 1 / (self.gain if chips > 0 else self.loss)[me][other] - 1, abs(chips) / (stake + 1e-9)
        return chips / (1 + bend * (min(share, 1) if bend < 0 else share))
