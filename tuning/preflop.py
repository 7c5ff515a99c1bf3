"""Fit the play before the flop: `python -m tuning.preflop pluribus.phhs --to FOLDER`."""

from pathlib import Path
from typing import Any

import numpy as np

from poker_ai.brains.holdings import STARTING_HAND_OF
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import PREFLOP
from poker_ai.brains.pro.ranges.following import choices_at
from poker_ai.brains.pro.sound import preflop, raised_pot
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from tuning.fits import fit_parser, with_part, write_weights
from tuning.professionals import RealChoice, choices

ROUNDS = 3  # the equities come from ranges that the fit itself reads, so it is repeated until they settle
# Penalties on the square of each weight.
ON_HAND_ALONE, ON_MAIN_EFFECT, ON_INTERACTION = 1.0, 0.3, 6.0


def logistic(rows: Any, outcomes: Any, penalty: Any) -> Any:
    """Penalised logistic regression, by Newton's method."""
    rows, weights = np.array(rows, np.float64), np.zeros(len(penalty))
    for _ in range(25):
        chances = 1 / (1 + np.exp(-np.clip(rows @ weights, -30, 30)))
        slope = rows.T @ (np.array(outcomes) - chances) - penalty * weights
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(penalty)
        weights += np.linalg.solve(curvature, slope)
    return weights


def fit_opening(made: list[RealChoice]) -> Any:
    """A score for each hand, from whether it entered a pot that was folded to it."""
    hands = np.vstack([starting_hands().shape, np.eye(169)]).T
    first_in = [c for c in made if all(move.kind == FOLDS for move in c.line.moves)]
    rows = [
        np.concatenate([hands[STARTING_HAND_OF[c.holding]], np.eye(5)[len(c.line.moves)]]) for c in first_in
    ]
    penalty = np.array([ON_MAIN_EFFECT] * (hands.shape[1] - 169) + [ON_HAND_ALONE] * 169 + [0.01] * 5)
    return hands @ logistic(rows, [c.kind != FOLDS for c in first_in], penalty)[:-5]


def fit_raised_pots(fitted: Weights, made: list[RealChoice]) -> dict[str, Any]:
    rows, kinds = [], []
    for choice in made:
        node = choice.node(fitted)
        if node.spot.raises and raised_pot.depth(node.spot) > 0.5:
            hands, weights = raised_pot.features(node.spot, *preflop.equities(node.spot, node.read))
            rows.append(np.outer(weights, hands[:, STARTING_HAND_OF[choice.holding]]))
            kinds.append(choice.kind)
    table, did = np.array(rows), np.array(kinds)
    penalty = np.full(table.shape[1:], ON_INTERACTION)
    penalty[0, :] = penalty[:, 0] = ON_MAIN_EFFECT
    flat, went_on = table.reshape(len(table), -1), did != FOLDS
    return {
        "going_on": logistic(flat, went_on, penalty.ravel()).reshape(penalty.shape),
        "raising": logistic(flat[went_on], did[went_on] == RAISES, penalty.ravel()).reshape(penalty.shape),
    }


def agreement(fitted: Weights, made: list[RealChoice]) -> float:
    agreed = 0
    for choice in made:
        table, hand = choices_at(choice.node(fitted)), STARTING_HAND_OF[choice.holding]
        agreed += np.argmax([table.column(kind)[hand] for kind in (FOLDS, STAYS, RAISES)]) == choice.kind
    return agreed / len(made)


def main(path: str, fitted: Weights, to: Path) -> None:
    made = [choice for choice in choices(path) if choice.line.street == PREFLOP]
    fitting, checking = ([c for c in made if c.part == part] for part in ("fit", "check"))
    opening = fit_opening(fitting)
    blank = np.zeros((7, 4 + len(starting_hands().shape)))
    fitted = with_part(fitted, "preflop", {"opening": opening, "going_on": blank, "raising": blank})
    for _ in range(ROUNDS):
        fitted = with_part(fitted, "preflop", {"opening": opening, **fit_raised_pots(fitted, fitting)})
        print(f"agreement on the checking hands: {agreement(fitted, checking):.1%}", flush=True)
    write_weights(fitted, to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("path", help="the professionals' hands")
    main(**vars(parser.parse_args()))
