"""The kernel in NumPy, for installs with no compiler. Only its samples differ from the C paths'."""

from typing import Any

import numpy as np

from poker_ai.kernel import twin_enumerate, twin_features, twin_network
from poker_ai.kernel.layout import BLOCK_TRIALS, Bytes, Integers, Sampling, Strengths, Sweep, card_masks
from poker_ai.kernel.twin_strength import CARD_BITS, RANK_COUNT, strengths_of_bits, suit_ranks

_HANDS_AT_ONCE = 1 << 14  # few enough to stay in the cache
_RUNOUTS_AT_ONCE = 16
_MOST_DRAWS_PER_TRIAL = 2048


class Twin:
    """The NumPy implementation of `paths.Path`, which documents each method."""

    name = "numpy"
    street_features = staticmethod(twin_features.street_features)
    turn_features = staticmethod(twin_features.turn_features)
    run_network = staticmethod(twin_network.run_network)

    def strengths(self, cards: "Bytes | Integers", out: Strengths) -> int:
        for start in range(0, len(cards), _HANDS_AT_ONCE):
            hands = cards[start : start + _HANDS_AT_ONCE]
            bits = _bits(hands)
            faulty = np.flatnonzero(_count(bits) != hands.shape[1])
            if len(faulty):
                return start + int(faulty[0])
            out[start : start + len(hands)] = strengths_of_bits(bits)
        return len(cards)

    def rank(self, board: bytes, runouts: Bytes, holdings: Bytes) -> Bytes:
        if runouts.ndim != 2:
            raise ValueError("runouts has the wrong shape")
        size = len(board) + runouts.shape[1]
        if len(board) < 3 or size > 5:
            raise ValueError("a board has at least 3 cards, and at most 5 with its runout")
        boards = _bits(np.hstack([np.tile(np.frombuffer(board, np.uint8), (len(runouts), 1)), runouts]))
        if (_count(boards) != size).any():
            raise ValueError("the board and each runout must be distinct cards")
        held = _bits(holdings)
        levels = np.empty((len(runouts), len(holdings)), np.uint8)
        for start in range(0, len(runouts), _RUNOUTS_AT_ONCE):
            some = boards[start : start + _RUNOUTS_AT_ONCE, None]
            strengths = np.where(some & held, 0, strengths_of_bits(some | held))
            order = np.argsort(strengths, axis=1)
            rises = np.diff(np.take_along_axis(strengths, order, axis=1), axis=1, prepend=0) > 0
            np.put_along_axis(levels[start : start + len(some)], order, rises.cumsum(axis=1), axis=1)
        return levels

    def sweep(self, holdings: Bytes, levels: Bytes, weights: Any, tied: "Integers | None" = None) -> Sweep:
        share, total, square = np.zeros((3, len(holdings)))
        first, second = holdings.T.astype(np.intp)
        if tied is not None:
            tied[:] = 0
        for start in range(0, len(levels), _RUNOUTS_AT_ONCE):
            # bincount sums only in doubles, which hold these whole numbers exactly.
            some = levels[start : start + _RUNOUTS_AT_ONCE].astype(np.intp)
            live, height = some > 0, int(some.max()) + 1
            held = live * weights.astype(float)
            runouts = np.arange(len(some))[:, None]
            rows = runouts * height + some
            cells = rows * 52 + first, rows * 52 + second
            here = np.add(*(np.bincount(c.ravel(), held.ravel(), len(some) * height * 52) for c in cells))
            here = here.reshape(len(some), height, 52)
            if tied is not None:
                level = here.sum(axis=2).take(rows) / 2 - here.take(cells[0]) - here.take(cells[1])
                tied += (live * (level + held)).sum(axis=0).astype(np.int64)[: len(tied)]
            up_to = here.cumsum(axis=1)
            by_level, by_card = 2 * up_to - here, up_to[:, -1]
            beaten = by_level.sum(axis=2).take(rows) / 2 - by_level.take(cells[0]) - by_level.take(cells[1])
            shares = live * (beaten + held)
            totals = live * (
                by_card.sum(axis=1)[:, None] - 2 * (by_card[:, first] + by_card[:, second] - held)
            )
            share += shares.sum(axis=0)
            total += totals.sum(axis=0)
            for row in shares * shares / np.maximum(totals, 1):  # add in order, to round as the C does
                square += row
        asked = len(holdings if tied is None else tied)
        return Sweep(share[:asked].astype(np.int64), total[:asked].astype(np.int64), square[:asked])

    def showdowns(self, board: bytes, dead: bytes, deals: Bytes) -> Integers:
        return twin_enumerate.showdowns(board, dead, deals)

    def sample(self, sampling: Sampling, first_block: int, trials: int) -> "Integers | None":
        finishes = np.zeros((sampling.players, sampling.players), np.int64)
        for block, start in enumerate(range(0, trials, BLOCK_TRIALS), first_block):
            generator = np.random.default_rng([sampling.seed, block])
            drawn = _draw_ranges(sampling, generator, min(BLOCK_TRIALS, trials - start))
            if drawn is None:
                return None
            wins = play_out(sampling, generator, drawn)
            others = wins.sum(axis=0) - 1
            finishes += [np.bincount(others[won], minlength=sampling.players) for won in wins]
        return finishes


def _bits(cards: Any) -> Any:
    """Sum each row's card bits. A repeated or invalid card leaves too few bits set, which `_count`
    detects.
    """
    return np.where((cards >= 0) & (cards < 52), CARD_BITS.take(cards, mode="clip"), 0).sum(axis=1)


def _count(bits: Integers) -> Any:
    return sum(RANK_COUNT[ranks] for ranks in suit_ranks(bits))


def _draw_ranges(sampling: Sampling, generator: "np.random.Generator", trials: int) -> "Bytes | None":
    """Return [trial, card]: a hand from each range. If two hands share a card, the whole deal is redrawn."""
    masks, ends = card_masks(sampling.combos), sampling.sizes.cumsum()
    running = [
        sampling.weights[end - size : end].cumsum() for size, end in zip(sampling.sizes, ends, strict=True)
    ]
    found = np.empty((0, len(ends)), np.intp)
    for _ in range(_MOST_DRAWS_PER_TRIAL):
        picks, used = np.empty((BLOCK_TRIALS, 0), np.intp), np.zeros(BLOCK_TRIALS, np.int64)
        for sums, end in zip(running, ends, strict=True):
            pick = end - len(sums) + np.searchsorted(sums, generator.random(len(used)) * sums[-1])
            fits = used & masks[pick] == 0
            picks, used = np.column_stack([picks, pick])[fits], (used | masks[pick])[fits]
        found = np.concatenate([found, picks])
        if len(found) >= trials:
            return sampling.combos[found[:trials]].reshape(trials, -1)
    return None


def play_out(sampling: Sampling, generator: "np.random.Generator", drawn: Bytes) -> Any:
    """Deal the rest around the ranges' hands. Returns [player, trial]: who wins or shares."""
    cards = [np.full(len(drawn), card) for card in sampling.hands] + list(drawn.T)
    used = _bits(drawn) + CARD_BITS[list(sampling.hands + sampling.board + sampling.dead)].sum()
    while len(cards) < 2 * sampling.players + 5 - len(sampling.board):
        card = generator.integers(52, size=len(drawn))
        again = np.flatnonzero(used & CARD_BITS[card])
        while len(again):
            card[again] = generator.integers(52, size=len(again))
            again = again[used[again] & CARD_BITS[card[again]] != 0]
        used |= CARD_BITS[card]
        cards.append(card)
    bits = CARD_BITS[np.array(cards)]
    holes, runout = bits[: 2 * sampling.players], bits[2 * sampling.players :]
    board = runout.sum(axis=0) + CARD_BITS[list(sampling.board)].sum()
    strengths = strengths_of_bits(holes[::2] + holes[1::2] + board)
    return strengths == strengths.max(axis=0)
