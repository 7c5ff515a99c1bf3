"""The NumPy version of `c/features.c`, which has the explanations. Arrays are float32, and scalars
float64.
"""

from itertools import accumulate
from math import sqrt

import numpy as np

from poker_ai.kernel.layout import Bytes, Doubles, Holdings, Singles
from poker_ai.kernel.strength import ALL_RANKS, best_run
from poker_ai.kernel.twin_network import dot
from poker_ai.kernel.twin_payoffs import SpotRecord

SHOWN_BINS, PERCENTILE_BINS, SEAT_FEATURES, SEATS_SHOWN = 12, 128, 16, 3
_single = np.float32


def street_features(board: bytes, cards: Bytes, strengths: Singles) -> Singles:
    size, suits, counts = len(board), _suit_ranks(board), _rank_counts(board)
    ranks, (a, b) = (cards.astype(int) - 1) % 13, cards.T // 13
    by_ranks = [
        [_rank_features(high, low, _set_of(counts, 1), size in (3, 4)) for low in range(13)]
        for high in range(13)
    ]
    suited = np.array([each.bit_count() for each in suits])
    better = np.array(
        [((~suits[card // 13] & ALL_RANKS) >> (card - 1) % 13 + 1).bit_count() for card in range(52)]
    )
    flush_card = (2 / (1 + better).astype(_single) * (suited == max(suited.max(), 2)).repeat(13))[cards]
    flush, made = np.maximum(suited[a], suited[b]) + 1 + (a == b), strengths[0]
    rows = [
        *np.array(by_ranks, _single)[ranks.max(axis=1), ranks.min(axis=1)].T,
        *(3 * made - 1.5, _near_one(made, 0.06), _near_one(made, 0.008)),
        *(5 * strengths[1] - 1.5, 5 * strengths[2] - 1),
        *(a == b, flush >= 5, (flush == 4) & (size in (3, 4)), (flush == 3) & (size == 3)),
        *(flush_card.max(axis=1), (flush_card > 0).sum(axis=1) / 2),
    ]
    return np.array(rows, _single)


def turn_features(numbers: Doubles, holdings: Holdings) -> tuple[Singles, Singles]:
    view = _View(SpotRecord(numbers), holdings)
    me, first = view.spot.actor, view.order[0]
    features = [
        *view.of_a_range(me, view.pooled, view.pooled_now),
        *view.of_a_range(first, holdings.equities[me], holdings.showdowns[me]),
        *_shown(holdings.equities[me], view.pool(holdings.ranges)),
        *view.of_the_opponents(),
        *view.of_the_betting(),
        *_of_the_board(holdings.board),
    ]
    return np.array(features, _single), view.holding_rows()


class _View:
    def __init__(self, spot: SpotRecord, holdings: Holdings) -> None:
        self.spot, self.holdings, me = spot, holdings, spot.actor
        live = [seat for step in range(1, spot.seats) if spot.live[seat := (me + step) % spot.seats]]
        self.equity = {seat: dot(holdings.ranges[me], holdings.equities[seat]) for seat in live}
        self.order = sorted(
            live, key=lambda j: -((j == spot.aggressor) + 0.001 * min(spot.bet[j], 2) - self.equity[j])
        )
        self.pooled, self.pooled_now = self.pool(holdings.equities), self.pool(holdings.showdowns)

    def pool(self, rows: Singles) -> Singles:
        pooled: Singles = sum([rows[seat] for seat in self.order], 2 * rows[self.order[0]]) / (
            len(self.order) + 2
        )
        return pooled

    def holding_rows(self) -> Singles:
        spot, holdings, pooled, now = self.spot, self.holdings, self.pooled, self.pooled_now
        against_me, each = holdings.equities[spot.actor], holdings.equities[self.order]
        his, versus, squared = holdings.ranges[self.order[0]], each[0], against_me * against_me
        call = (spot.showdown_payoffs(holdings.equities) - _single(spot.folding)) / _single(spot.pot)
        place = _percentiles(0.6 * pooled + 0.4 * holdings.strengths[1], holdings.ranges[spot.actor])
        blocked, strong = (
            _blocked(holdings, w) for w in (his, his * (squared * squared * (squared * squared)))
        )
        margin: Singles = call - np.float32(0 if spot.cost > 0 else 0.5)
        folds = _single(min(spot.cost / (spot.pot - spot.cost + 1e-9), 1) if spot.cost > 0 else 0.5)
        rows = [
            *(
                4 * equity - 2
                for equity in (pooled, each.cumprod(axis=0)[-1], each.min(axis=0).clip(max=1), versus)
            ),
            *(
                _near_one(versus, 0.06),
                _near_one(versus, 0.01),
                4 * now - 2,
                5 * (pooled - now),
                4 * against_me - 2,
            ),
            *((4 * margin).clip(-4, 4), _squash(10 * margin), _squash(50 * margin)),
            *(
                3 * place - 1.5,
                _near_one(place, 0.05),
                _near_one(1 - place, 0.06),
                _squash(10 * (place - folds)),
            ),
            *((15 * (blocked - 0.08)).clip(-3, 3), (15 * (strong - blocked)).clip(-3, 3), call, place),
        ]
        return np.array(rows, _single)

    def of_a_range(self, seat: int, equities: Singles, now: Singles) -> list[float]:
        weights, (made, against_strong, against_best) = self.holdings.ranges[seat], self.holdings.strengths
        to_come = 12 * dot(weights, (equities - now).clip(0, 1))
        means = to_come, 6 * dot(weights, against_strong) - 1.5, 8 * dot(weights, against_best) - 1
        return [*_shown(equities, weights), *_shown(made, weights), *means]

    def of_the_opponents(self) -> list[float]:
        spot, me = self.spot, self.spot.actor
        mine, behind = spot.stack[me] + spot.bet[me], sum([spot.to_act[j] for j in self.order])
        shown = np.zeros((SEATS_SHOWN + 2, SEAT_FEATURES))
        for place, j in enumerate(self.order):
            his = spot.stack[j] + spot.bet[j]
            effective = min(his, mine)
            factors = spot.gain[me][j], spot.loss[me][j], spot.gain[j][me], spot.loss[j][me]
            features = np.array(
                [
                    *(1, j > me, spot.to_act[j], spot.acted[j], j == spot.aggressor, spot.stack[j] <= 0),
                    *(
                        _soft_log(1 + max(effective - spot.price, 0) / spot.pot) / 2.5,
                        _soft_log(1 + effective) / 4,
                    ),
                    *(2 * min(spot.bet[j], mine) / spot.pot, 2 * his / (his + mine + 1e-9) - 1),
                    *(2 * _soft_log(factor) for factor in factors),
                    *(self._narrowness(j), 8 * (self.equity[j] - 0.5)),
                ]
            )
            shown[place : min(place + 1, SEATS_SHOWN)] = features
            shown[SEATS_SHOWN:] += features / len(self.order), features * spot.to_act[j] / max(behind, 1)
        return list(shown.ravel())

    def of_the_betting(self) -> list[float]:
        spot, me, order, pot, cost = self.spot, self.spot.actor, self.order, self.spot.pot, self.spot.cost
        behind, later = (
            sum([spot.to_act[j] for j in order]),
            sum([j > me and spot.stack[j] > 0 for j in order]),
        )
        effective = min(max([spot.stack[j] + spot.bet[j] for j in order]), spot.stack[me] + spot.bet[me])
        room = max(effective - spot.price, 0)
        features = [
            *(spot.street == street for street in range(4)),
            *(spot.structure == 1, spot.structure == 2, len(order) == 1, len(order) == 2, len(order) / 4),
            *(
                behind / 3,
                behind == 0,
                behind == 1,
                later / 3,
                later == 0,
                any(spot.stack[j] <= 0 for j in order),
            ),
            *(spot.raises > raises for raises in range(4)),
            *(
                spot.acted[me],
                _soft_log(pot) / 2.5 - 1,
                cost > 0,
                5 * cost / pot,
                2 * min(cost / (pot - cost + 1e-9), 1),
            ),
            *(_soft_log(cost / pot + 0.02) / 1.5 + 1, _soft_log(max(1 - 2 * cost / pot, 0) + 0.002) / 2),
            *(
                _soft_log(room / pot + 0.1) / 2,
                room <= 0,
                2 * room / (room + pot),
                3 * room / (room + 10 * pot),
            ),
            *(_soft_log(effective + 0.5) / 2 - 2, 3 * effective / (effective + 12) - 2),
            _soft_log(min(spot.least_raise, room) / pot + 0.02) / 2 + 0.5,
            4 * spot.paid[me] / (spot.paid[me] + spot.stack[me] + 1e-9) - 1,
            *(
                min(-(spot.folding + spot.paid[me]) / pot, 3),
                2 * min(spot.dead / pot, 1),
                self._narrowness(me),
            ),
        ]
        for raise_to in spot.raise_to:
            offered, by = raise_to > 0, max(min(raise_to, effective) - spot.price, 0)
            features += offered, offered * _soft_log(by / pot + 0.02), offered * (3 * by / (by + pot) - 1.2)
            features.append(2 * by / (room + 1e-3))
        return features

    def _narrowness(self, seat: int) -> float:
        weights = self.holdings.ranges[seat]
        return _soft_log(1 / (1326 * dot(weights, weights / (self.holdings.combos + 1e-9)) + 1e-9)) / 1.5


def _soft_log(x: float) -> float:
    return 8 * (sqrt(sqrt(sqrt(x))) - 1)


def _squash(x: Singles) -> Singles:
    return 1.5 * x / (1 + abs(x))


def _near_one(share: Singles, gap: float) -> Singles:
    return _single(3) * _single(gap) / (_single(1) + _single(gap) - share)


def _histogram(shares: Singles, weights: Singles, count: int) -> tuple[Doubles, np.ndarray, Singles]:
    """Return each bin's total weight, each holding's bin, and how far each holding lies towards the
    next bin.
    """
    shares = shares.clip(0, 1)
    places = (shares + 1 - np.sqrt(1 - shares)) * (_single(0.49999) * _single(count - 1))
    bins, parts = places.astype(np.intp), places - np.floor(places)
    whole, upper = np.bincount(bins, weights, count), np.bincount(bins, weights * parts, count)
    return whole - upper + np.append(0, upper[:-1]), bins, parts


def _shown(shares: Singles, weights: Singles) -> list[float]:
    return list(3 * np.sqrt(_histogram(shares, weights, SHOWN_BINS)[0].clip(0)) - 0.8)


def _percentiles(order: Singles, weights: Singles) -> Singles:
    totals, bins, parts = _histogram(order, weights, PERCENTILE_BINS)
    below = (totals.cumsum() - totals / 2).astype(_single)
    found: Singles = (below[bins] + (below[bins + 1] - below[bins]) * parts).clip(0, 1)
    return found


def _blocked(holdings: Holdings, weights: Singles) -> Singles:
    cards = holdings.cards if holdings.board else holdings.cards % 13
    by_card = np.bincount(cards.ravel(), weights.repeat(2), 52)
    *_, total = accumulate(by_card.tolist(), initial=1e-20)
    shares = ((2 * by_card if holdings.board else by_card / 2) / total).astype(_single)
    blocked: Singles = shares[cards[:, 0]] + shares[cards[:, 1]]
    return blocked


def _suit_ranks(board: bytes) -> list[int]:
    return [sum([1 << (card - 1) % 13 for card in board if card // 13 == suit]) for suit in range(4)]


def _rank_counts(board: bytes) -> list[int]:
    return [sum([(card - 1) % 13 == rank for card in board]) for rank in range(13)]


def _set_of(counts: list[int], least: int) -> int:
    return sum([1 << rank for rank, count in enumerate(counts) if count >= least])


def _straights_with(ranks: int, cards: int) -> int:
    return sum([((ranks << 1 | ranks >> 12) >> low & 31).bit_count() >= cards for low in range(10)])


def _rank_features(high: int, low: int, board: int, is_drawing: bool) -> list[float]:
    both, top, gap = board | 1 << high | 1 << low, board.bit_length() - 1, high - low
    draws = range(13) if is_drawing and gap >= 0 and not best_run(both) else ()
    return [
        *(high / 4 - 2, low / 4 - 1, not gap, (5 - gap) / 4 if 0 < gap < 5 else 0, high == 12),
        0.75 * sum([best_run(both | 1 << rank) > best_run(board | 1 << rank) for rank in draws]),
        *(((high > top) + (low > top)) / 2 if board else 0, (board >> high & 1) + (board >> low & 1)),
        *(bool(board) and (top in (high, low) or (not gap and high > top)), best_run(both) > best_run(board)),
        (_straights_with(both, 3) - _straights_with(board, 3)) / 3,
    ]


def _of_the_board(board: bytes) -> list[float]:
    suited, counts = [each.bit_count() for each in _suit_ranks(board)], _rank_counts(board)
    ranks = _set_of(counts, 1)
    return [
        *(
            suited.count(2),
            max(suited) == 3,
            max(suited) > 3,
            _set_of(counts, 2).bit_count(),
            max(counts) > 2,
        ),
        *(
            _straights_with(ranks, 3) / 2,
            _straights_with(ranks, 4),
            (ranks.bit_length() - 1) / 4 - 2 if board else 0,
        ),
        *(min(count, 2) for count in counts),
    ]
