"""How true the coach is.

python -m benchmarks.coach [errors] [people] [leaks] [luck] [speed]

SHARE scales the hands. `people` reads pluribus.phhs and amateurs.phhs in the folder POKER_AI_HANDS.
"""

import os
import random
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.bosses import with_its_margin
from benchmarks.rounds import compare, report
from poker_ai import (
    PokerAI,
    PokerBetting,
    PokerHUD,
    Recorder,
    World,
    coach,
    find_leaks,
    read_hand,
    read_histories,
    review_hand,
    session_report,
)
from poker_ai.brains.coaching.judging import judging
from poker_ai.brains.pro import solving
from poker_ai.brains.stepping import at_once
from poker_ai.lab.review.report import result_in
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.presenter.sizing import pot_sized

SHARE = float(os.environ.get("SHARE", 1))
SOBER = ["pro", "tight_aggressive", "loose_aggressive", "rock", "trapper"]
SALOON = ["trapper", "loose_aggressive", "rock", "calling_station", "maniac"]


def on_workers(work, tasks):
    results = []
    run_on_workers(work, tasks, results.append, usable_cores())
    return results


def table(players, seed, level="normal"):
    """The seat `you` has no brain. The hands are added to the list as they end."""
    world, hands = World(seed), []
    ids = [f"p{at}" if name else "you" for at, name in enumerate(players)]
    seats = [{"id": id, "stack": 1000} for id in ids]
    world.spawn("Table", PokerBetting(seats=seats, small_blind=5, big_blind=10, reset_stacks=True))
    for id, name in zip(ids, players, strict=True):
        if name:
            world.spawn(id, PokerAI(seat_ids=[id], personality=name, difficulty=level))
    Recorder(world, hands.append)
    return world, hands


def played(players, seed, count):
    world, hands = table(players, seed)
    for _ in range(count):
        world.bus.emit("poker.dealRequest")
    return hands


def graded(seed):
    """Every move on offer at heads-up turns and rivers: its street, level, loss, verdict and true loss."""
    rows, longer = [], {street: 5 * steps for street, steps in solving.STEPS.items()}
    for hand in played(["pro", "loose_aggressive"], seed, 12):
        for menu, context, _ in recorded_turns(hand):
            if context.street == "river" or (context.street == "turn" and len(context.history) % 3 == 0):
                hard, expert = (
                    context.model_copy(update={"difficulty": each}) for each in ("hard", "expert")
                )
                with patch.object(solving, "STEPS", longer):
                    truth = at_once(judging(menu, expert)).policy.values
                for told in hard, expert:
                    judge = at_once(judging(menu, told))
                    for move, value in truth.items():
                        _, loss, verdict = judge.grade(move)
                        error = (loss - max(truth[judge.advice] - value, 0)) / (
                            context.pot + context.cost_to_call
                        )
                        spread = max(judge.scale(move), judge.scale(judge.advice)) ** 0.5
                        true_loss = (max(truth.values()) - value) / context.pot
                        rows.append(
                            (told.difficulty, context.street, error / spread, verdict.is_mistake, true_loss)
                        )
    return rows


def errors():
    """The referee is the solver, run five times as long. A move loses by it from 0.5% of the pot."""
    groups = defaultdict(list)
    for rows in on_workers(graded, range(round(16 * SHARE))):
        for level, street, *figures in rows:
            groups[level, street].append(figures)
    print("| Level | Street | Moves | Error | Mistakes that lose | Losses of a tenth caught |\n" + "|---" * 6)
    for (level, street), rows in sorted(groups.items()):
        error, harsh, loss = np.array(rows).T
        right, caught = (loss[harsh > 0] > 0.005).mean(), harsh[loss >= 0.1].mean()
        shares = f"{right:.1%} of {harsh.sum():.0f} | {caught:.1%} of {(loss >= 0.1).sum()}"
        print(f"| {level} | {street} | {len(rows)} | {np.sqrt(np.mean(error**2)):.3f} | {shares} |")


def all_reviews(hand):
    known = [id for id, cards in zip(hand.ids, hand.hole_cards, strict=True) if len(cards) == 2]
    return [review for id in known for review in review_hand(hand, id)]


def people():
    """The mistakes of the professionals go to standard error, to be read."""
    print(
        "| Players | Choices | Loss for each, in big blinds | Inaccuracies | Mistakes | Blunders |\n"
        + "|---" * 6
    )
    for name, count in ("pluribus", 1000), ("amateurs", 500):
        hands = read_histories(Path(os.environ["POKER_AI_HANDS"], f"{name}.phhs"))
        hands = [*islice((hand for hand in hands if any(hand.hole_cards)), round(count * SHARE))]
        reviews = [review for each in on_workers(all_reviews, hands) for review in each]
        for part, some in ("all", reviews), ("after the flop", [each for each in reviews if each.board]):
            verdicts = Counter(review.verdict for review in some)
            shares = " | ".join(
                f"{verdicts[each] / len(some):.2%}" for each in ("inaccuracy", "mistake", "blunder")
            )
            print(
                f"| {name}, {part} | {len(some)} | {with_its_margin([r.loss for r in some], 3)} | {shares} |"
            )
        for review in [each for each in reviews if each.is_mistake and name == "pluribus"]:
            print(review.model_dump_json(exclude={"reasoning"}), file=sys.stderr)


def with_a_leak(leak, view, advice, rng):
    """The move of a player who follows the hint, but for his one habit."""
    context, wager, stay = view.context, view.button("raise"), view.button("check", "call")
    wagers = sum(past.street == context.street and bool(past.raise_to) for past in context.history)
    early, folds, raises = not view.board, advice.action == "fold", advice.action == "raise"
    has_a_pair = read_hand(context.hole_cards, view.board).made not in ("high_card", "playing_the_board")
    stays = {
        "too_many_hands": early and folds and wagers < 2 and rng.random() < 0.6,
        "limping": early and raises and not wagers,
        "calling_with_weak_pairs": not early and folds and has_a_pair,
        "missing_value": not early and raises and advice.reasoning.purpose == "value",
    }
    if stays.get(leak):
        return stay.press()
    if leak == "folding_to_raises" and wagers > (not early):
        return view.button("fold").press()
    if leak == "overbetting" and raises:
        return wager.press(pot_sized(view, wager, 3))
    return view.button(advice.action).press(advice.raise_to)


LEAKS = (
    "too_many_hands",
    "limping",
    "calling_with_weak_pairs",
    "folding_to_raises",
    "missing_value",
    "overbetting",
    None,
)


def hands_with(leak, players, seed, count):
    (world, hands), rng = table([*players, None], seed), random.Random(seed)
    hud = world.spawn("Player", PokerHUD(seat_id="you"))[PokerHUD]
    for _ in range(count):
        world.bus.emit("poker.dealRequest")
        while advice := coach(hud):
            world.bus.emit(with_a_leak(leak, hud.view, advice, rng))
    return hands


def named(task):
    leak, seed = task
    found = find_leaks(hands_with(leak, (SOBER, SALOON)[seed % 2], seed, 200), "you")
    return (
        f"| {leak} | {seed} | {', '.join(f'{each.code}: {each.count}, {each.loss:.1f}' for each in found)} |"
    )


def leaks():
    """An even seed plays the sober cast, and an odd one the saloon."""
    print("| Planted | Seed | Named after 200 hands: times, and big blinds |\n|---|---|---|")
    print(
        *sorted(on_workers(named, [(leak, seed) for leak in LEAKS for seed in range(round(2 * SHARE))])),
        sep="\n",
    )


def results(seed):
    hands = played([*(SOBER, SALOON)[seed % 2], "pro"], seed, 100)
    return [
        [(*result_in(hand, id), result_in(hand, id, sees_all=False)[1]) for hand in hands]
        for id in hands[0].ids
    ]


def luck():
    """Sessions of 100 hands. Each seat of a table is one, though the six share their cards."""
    won, *kinds = np.concatenate(on_workers(results, range(round(20 * SHARE)))).transpose(2, 0, 1)
    print("| Luck from | Its mean in 100 hands | Variance left |\n|---|---|---|")
    for name, lucky in zip(("All the cards", "Those that he saw"), kinds, strict=True):
        print(
            f"| {name} | {with_its_margin(lucky.sum(axis=1), 1)} | {np.var(won - lucky) / np.var(won):.0%} |"
        )


def speed():
    from benchmarks.frames import aces_against_kings

    hands = played([*SOBER, "pro"], "speed", 100)
    entered = [
        hand for hand in hands if sum(turn.taken.player_id == "p5" for turn in recorded_turns(hand)) > 1
    ]

    def reviewing(some):
        return lambda _: lambda: len([review_hand(hand, "p5", difficulty="hard") for hand in some])

    def reporting(times):
        return lambda _: lambda: session_report(times * hands, "p5", difficulty="hard").hands

    peer = {"peer": "OMPEval", "target": 0.1, "rounds": 5}
    report(
        [
            compare("Hands reviewed", reviewing(hands), aces_against_kings, **peer),
            compare("Those in which he chose more than once", reviewing(entered), aces_against_kings, **peer),
            compare("A report on 1,000 hands", reporting(10), reporting(1), peer="100", target=0.9, rounds=2),
        ]
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (errors, people, leaks, luck, speed)}
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
