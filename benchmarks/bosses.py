"""Quirks, perks and ghosts.

python -m benchmarks.bosses [speed] [counters] [peeks] [ghosts] [professionals]

SHARE scales the hands that are played. `professionals` reads pluribus.phhs in the folder POKER_AI_HANDS.
"""

import os
import sys
import tempfile
import time
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.duel import Match, duel
from benchmarks.rounds import compare, report
from poker_ai import (
    PokerAI,
    Traits,
    find_strategy,
    learn_personality,
    load_scene,
    player_styles,
    read_histories,
    register_personality,
    register_strategy,
    run_arena,
)
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.prices import TRAITS
from poker_ai.lab.ghosts.evidence import real_choices
from poker_ai.lab.review.follower import Follower
from poker_ai.lab.workers import run_on_workers, usable_cores

SHARE = float(os.environ.get("SHARE", 1))
BOSSES = Path(__file__).parent.parent / "examples" / "roguelike"
QUIRKS = {
    quirk["id"]: quirk
    for path in sorted(BOSSES.glob("*.toml"))
    for quirk in tomllib.loads(path.read_text())["quirks"]
}
MORE = [
    ({"street": "flop", "draw": "flush_draw", "facing": "bet"}, {"action": "raise", "pots": 1}),
    ({"mood": "tilted", "equityAbove": 0.5}, {"action": "all_in"}),
    ({"made": ["set", "two_pair"], "inPosition": False}, {"action": "check"}),
    ({"street": "turn", "equityBelow": 0.2, "potAbove": 10}, {"action": "fold"}),
    ({"hand": "JJ", "street": "preflop"}, {"action": "raise", "bigBlinds": 6}),
]
TEN = [*QUIRKS.values(), *({"id": f"more{at}", "when": when, "do": do} for at, (when, do) in enumerate(MORE))]


def table(brains, seed, seats=6):
    props = {"seats": [{"id": f"npc{at}", "stack": 200} for at in range(seats)], "resetStacks": True}
    scene = {f"Brain {at}": {"components": {"PokerAI": brain}} for at, brain in enumerate(brains)}
    return load_scene({"Table": {"components": {"PokerBetting": props}}, **scene}, seed)


def with_its_margin(sample, digits):
    return f"{np.mean(sample):+.{digits}f} ± {1.96 * np.std(sample) / len(sample) ** 0.5:.{digits}f}"


def speed():
    def deciding(personality):
        """Both sides are asked the same menus, from hands that ordinary players played."""

        def side(number):
            played, menus = table([{"personality": "pro"}], number), []
            played.bus.on("poker.actionRequired", lambda menu: menus.append(menu.to_wire()))
            for _ in range(40):
                played.bus.emit("poker.dealRequest")
            world = load_scene({"Brain": {"components": {"PokerAI": {"personality": personality}}}}, number)
            return lambda: len([world.bus.emit("poker.actionRequired", menu) for menu in menus])

        return side

    def loading(count):
        quirks = [{**TEN[at % 10], "id": str(at)} for at in range(count)]
        return lambda _: lambda: len(PokerAI(personality={"quirks": quirks}).personality.quirks)

    report(
        [
            compare(
                "Decisions, with ten quirks",
                deciding({"quirks": TEN}),
                deciding({}),
                peer="none",
                target=1 / 1.5,
                rounds=5,
            ),
            compare(
                "Quirks loaded, of 1,000", loading(1000), loading(100), peer="100", target=0.9, rounds=11
            ),
        ]
    )


@dataclass(frozen=True)
class CallsOverbets(Personality):
    """`pro`, but it calls a river bet of about two pots with any pair, or an ace."""

    def preparing(self, available, context, tried=None):
        is_an_overbet = 0.62 < context.cost_to_call / context.pot < 0.7
        return Personality.preparing(CALLER if is_an_overbet else self, available, context, tried)


PAIRS = [
    "underpair",
    "bottom_pair",
    "pocket_pair",
    "middle_pair",
    "top_pair",
    "overpair",
    "two_pair",
    "trips",
]
CALLS = [{"street": "river", "made": PAIRS}, {"street": "river", "made": "high_card", "hand": "Ax"}]
CALLER = find_strategy(
    {"quirks": [{"id": str(at), "when": when, "do": {"action": "call"}} for at, when in enumerate(CALLS)]}
)
RERAISE = {"street": "preflop", "position": "big_blind", "facing": "bet", "potBelow": 3.1}

register_personality("overbettor", quirks=[QUIRKS["missed_draw"]])
register_strategy("calls_overbets", CallsOverbets(Traits()))
register_personality("min_raiser", quirks=[QUIRKS["petty_theft"], QUIRKS["no_trouble"]])
register_personality("reraises", quirks=[{"id": "a", "when": RERAISE, "do": {"action": "raise"}}])


def counters():
    print("| Boss | `pro` wins, bb/100 | One who knows the quirk wins |\n|---|---|---|")
    for boss, knowing in ("overbettor", "calls_overbets"), ("min_raiser", "reraises"):
        rates = [
            duel(Match(f"{hero}:normal", f"{boss}:normal"), round(600 * SHARE)) for hero in ("pro", knowing)
        ]
        print(
            f"| {boss} | " + " | ".join(f"{rate:+.0f} ± {margin:.0f}" for rate, margin in rates) + " |",
            flush=True,
        )


def peeks():
    """Each deal is played twice by two `pro`s, and each of them peeks in one of the two."""
    print("| It has seen | Wins, bb/100 |\n|---|---|")
    for name, peek in (
        ("One card", (1, 1)),
        ("Both cards", (1, 2)),
        ("The next card", (0, 1)),
        ("The whole board", (0, 5)),
    ):
        results = []
        run_on_workers(
            with_a_peek, [(peek, seed) for seed in range(round(20 * SHARE))], results.extend, usable_cores()
        )
        print(
            f"| {name} | {with_its_margin(results, 0)} |",
            flush=True,
        )


def with_a_peek(task):
    (at_a_hand, count), seed = task
    gains = []
    for me, him in ("npc0", "npc1"), ("npc1", "npc0"):
        world, request = (
            table([{"personality": "pro", "memory": False}], seed, 2),
            {"playerId": me, "count": count},
        )
        request |= {"ofId": him} if at_a_hand else {}
        for name in "poker.handStarted", "poker.board":
            world.bus.on(name, lambda _, bus=world.bus, request=request: bus.emit("poker.peek", request))
        world.bus.on("poker.handOver", lambda result, me=me: gains.append(result.stacks[me] - 200))
        for _ in range(25):
            world.bus.emit("poker.dealRequest")
    return (25 * np.add(gains[:25], gains[25:])).tolist()


def played(players, seed):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        run_arena(players, round(500 * SHARE), seed=seed, duplicate=False, save=path, block=250, jobs=None)
        return [*read_histories(path)]


def ghosts():
    """The ghosts then take their originals' seats, for the same deals."""
    hands = played([*CAST], 1)
    styles, learnt, seconds = player_styles(hands), {}, {}
    for name in CAST:
        start = time.perf_counter()
        learnt[name], seconds[name] = learn_personality(hands, name), time.perf_counter() - start
        register_personality(f"ghost {name}", learnt[name])
    again = player_styles(played([f"ghost {name}" for name in CAST], 1))
    print("| Original | Its VPIP and PFR | Its ghost's | Nearest by traits | Sure | Seconds |\n" + "|---" * 6)
    for name, ghost in learnt.items():
        nearest = min(
            CAST, key=lambda other: sum((ghost[t] - CAST[other].traits.get(t, 0.5)) ** 2 for t in TRAITS)
        )
        figures = [f"{style.vpip:.0f}, {style.pfr:.0f}" for style in (styles[name], again[f"ghost {name}"])]
        print("", name, *figures, nearest, ghost["learnt"]["sure"], f"{seconds[name]:.1f}", "", sep=" | ")
        print({trait: ghost[trait] for trait in TRAITS}, file=sys.stderr)


def professionals():
    """Each ghost is learnt from 500 hands, and scored on up to 500 others. A lower Brier score is better."""
    hands = [*read_histories(Path(os.environ["POKER_AI_HANDS"], "pluribus.phhs"))]
    names = [name for name, count in Counter(id for hand in hands for id in hand.ids).items() if count >= 700]
    rows = []
    run_on_workers(
        foresight,
        [(name, [h for h in hands if name in h.ids][:1000]) for name in names],
        rows.append,
        usable_cores(),
    )
    print("| Player | Choices | Brier: an ordinary player | His ghost | Gain | Foreseen |\n" + "|---" * 6)
    print("\n".join(rows))


def foresight(task):
    name, hands = task
    learnt_from, others = hands[::2], hands[1::2]
    chances = []
    for personality in map(find_strategy, ({}, learn_personality(learnt_from, name))):
        follower = Follower()
        choices = [
            each
            for hand in others
            for each in real_choices(follower.turns(hand, name), personality, "normal")
        ]
        chances.append(
            np.array([[each.choice.chance_of(kind, each.held) for kind in range(3)] for each in choices])
        )
    made = np.eye(3)[[min(each.row, 2) for each in choices]]
    plain, ghost = (np.square(each - made).sum(axis=1) for each in chances)
    gain = with_its_margin(plain - ghost, 3)
    right = np.mean(chances[1].argmax(axis=1) == made.argmax(axis=1))
    return f"| {name} | {len(made)} | {plain.mean():.3f} | {ghost.mean():.3f} | {gain} | {right:.0%} |"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, counters, peeks, ghosts, professionals)}
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
