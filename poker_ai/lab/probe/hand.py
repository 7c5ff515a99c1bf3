"""One hand of local best response (Lisý and Bowling, arXiv 1612.07547).

The probe knows the policy, tracks its range, and takes the action with the best expected value if the hand is
then checked down. To reduce variance, the policy is dealt no cards: the hand is scored over its whole range,
and its folds are weighted by their probability rather than sampled. The luck in its other sampled moves and
in each new card has a mean of zero, and is subtracted.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from poker_ai.brains.answers import CALL, CHECK, FOLD, RAISE
from poker_ai.brains.holdings import CARDS_HELD, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro.starting_hands import WHOLE, starting_hands
from poker_ai.cards import draw_cards
from poker_ai.kernel import holding_index
from poker_ai.lab.probe.subject import Subject
from poker_ai.odds import holding_equities
from poker_ai.seeds import Stream
from poker_ai.table import BOARD_SIZES, STREETS, Hand, Option, Player, Stakes

STAKES = Stakes(50, 100)
STACK = 200 * STAKES.big_blind
LEAST, ALL_IN = 0.0, 1e9  # as sizes in pots, which the table's bounds then clamp
NEGLIGIBLE = 1e-6

SOURCES = (
    *(f"it folded {street}" for street in STREETS),
    *(f"the probe folded {street}" for street in STREETS),
    "showdown after its bet",
    "showdown after the probe's bet",
    "showdown with no bet after the flop",
)


class Rules(NamedTuple):
    first_street: int  # before this street, the probe only checks and calls
    sizes: tuple[float, ...]  # in pots
    # For each street, the factor that scales luck from its checked-down value. Any factors give the
    # same mean; these were regressed on trial runs to give the narrowest interval.
    swing: tuple[float, ...]


class ProbedHand:
    def __init__(self, subject: Subject, rules: Rules, stream: Stream, on_button: bool) -> None:
        self.subject, self.rules, self.stream = subject, rules, stream
        self.ids = ("policy", "probe") if on_button else ("probe", "policy")
        self.cards = tuple(draw_cards(stream, 2))
        self.board: tuple[int, ...] = ()
        self.moves: list[Option] = []
        self.hand = self._replayed()
        self.range = _normalized(possible(self.cards))
        self.equities = self._equities()
        self.reach = 1.0  # the chance that the policy has not folded
        self.luck = 0.0
        self.winnings: dict[str, float] = defaultdict(float)

    def play(self) -> dict[str, float]:
        """The probe's winnings in chips, by where they came from."""
        hand = self.hand
        while hand.actor is not None or not hand.betting_is_over:
            if hand.actor is None:
                self._deal()
                continue
            street = STREETS[hand.street]
            if hand.actor.id == "probe":
                move = self._best_response()
                if move.action is FOLD:
                    return self._end(f"the probe folded {street}", -hand.actor.paid)
            elif (move := self._policy_goes_on(hand.actor, street)).action is FOLD:
                return self._end(f"it folded {street}", 0.0)
            hand.act(*move)
            self.moves.append(move)
        bettors = [taken for taken in hand.history if taken.raise_to and (taken.street or not hand.street)]
        source = SOURCES[-1 if not bettors else -2 if bettors[-1].player_id == "probe" else -3]
        return self._end(source, hand.pot * (float(self.equities @ self.range) - 0.5))

    def _end(self, source: str, chips: float) -> dict[str, float]:
        self.winnings[source] += self.reach * chips - self.luck
        return self.winnings

    def _policy_goes_on(self, policy: Player, street: str) -> Option:
        """Score the policy's folds, and sample another of its moves. Return a fold if it has no other."""
        table = self.subject.table(self.hand, self.board)
        chances = {option: max(float(column @ self.range), 0.0) for option, column in table.items()}
        folds = chances.pop(Option(FOLD), 0.0)
        self.winnings[f"it folded {street}"] += self.reach * folds * policy.paid
        self.reach *= 1 - folds
        if sum(chances.values()) < NEGLIGIBLE:
            return Option(FOLD)
        move = self.stream.choices(list(chances), list(chances.values()))[0]
        worth = {each: self._value_after(each, table[each]) for each in chances if chances[each]}
        self._note_luck(worth[move] / chances[move] - sum(worth.values()) / sum(chances.values()))
        self.range = _normalized(self.range * np.maximum(table[move], 0))
        return move

    def _value_after(self, move: Option, column: Floats) -> float:
        """A rough value of the hand after a move of the policy's, times the move's chance."""
        chance, wins = float(column @ self.range), float((column * self.equities) @ self.range)
        probe, policy = sorted(self.hand.players, key=lambda player: player.id, reverse=True)
        matched = policy.paid + (
            move.raise_to - policy.bet if move.raise_to else self.hand.options.cost_to_call
        )
        return max(matched * (2 * wins - chance), -probe.paid * chance)

    def _best_response(self) -> Option:
        hand = self.hand
        _, cost, least, most = hand.options
        stay = Option(CALL if cost else CHECK)
        if hand.street < self.rules.first_street:
            return stay
        pot, price = hand.pot, max(player.bet for player in hand.players)
        worth = {stay: float(self.equities @ self.range) * (pot + cost) - cost}
        for size in self.rules.sizes if least and most else ():
            move = Option(RAISE, min(max(price + round(size * (pot + cost)), least or 0), most or 0))
            if move not in worth:
                added = (move.raise_to or 0) - price
                folding = self.subject.table(self._replayed(move), self.board).get(Option(FOLD), 0.0)
                called = self.equities * (pot + cost + 2 * added) - cost - added
                worth[move] = float((folding * pot + (1 - folding) * called) @ self.range)
        best = max(worth, key=lambda move: worth[move])
        return best if worth[best] > 0 or not cost else Option(FOLD)

    def _deal(self) -> None:
        """Deal as if the policy held one hand from its range, so that cards have their true chances."""
        self.hand.next_street()
        held = CARDS_HELD[self.stream.choices(range(1326), self.range.tolist())[0]].tolist()
        deck = [card for card in range(52) if card not in (*self.cards, *self.board, *held)]
        before = float(self.equities @ self.range)
        self.board += tuple(draw_cards(self.stream, BOARD_SIZES[self.hand.street] - len(self.board), deck))
        self.range, self.equities = _normalized(self.range * possible(self.board)), self._equities()
        self._note_luck(self.hand.pot * (float(self.equities @ self.range) - before))

    def _note_luck(self, chips: float) -> None:
        self.luck += self.reach * self.rules.swing[self.hand.street] * chips

    def _equities(self) -> Floats:
        """The probe's equity against each holding: exact after the flop, and by starting hand before it."""
        if self.board:
            return np.nan_to_num(1 - holding_equities(self.cards, self.board)).astype(np.float32)
        hands, mine = starting_hands(), STARTING_HAND_OF[holding_index(*self.cards)]
        equities: Floats = (hands.wins[mine] / (WHOLE * hands.meets[mine]))[STARTING_HAND_OF]
        return equities

    def _replayed(self, *more: Option) -> Hand:
        hand = Hand(STAKES.limits, dict.fromkeys(self.ids, STACK), STAKES.forced(2, 1, 0), 1)
        for move in (*self.moves, *more):
            if hand.actor is None:
                hand.next_street()
            hand.act(*move)
        return hand


def _normalized(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum()
    return shares
