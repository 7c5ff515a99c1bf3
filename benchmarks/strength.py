"""How well the brain plays: python -m benchmarks.strength [PART ...]

These are win rates, not timings. The seeds here are used nowhere in `tuning/`. The probes and the agreement
with the professionals have commands of their own, which docs/reference/strength.md gives.
JOBS in the environment limits the worker processes, and changes no figure.
SHARE, such as 0.25, plays only that share of the hands.
"""

import math
import os
import re
import sys
from collections import Counter
from statistics import mean, stdev

from benchmarks.habit_bots import BOTS
from benchmarks.recipes import RECIPES
from poker_ai import PokerAI, find_strategy, load_scene, register_strategy
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.personality import Personality
from poker_ai.lab.arena.run import run_arena, run_sit_and_gos
from poker_ai.lab.workers import run_on_workers, usable_cores

# Hands heads-up, and six-handed. A smaller edge needs more of them.
PARTNERS = {
    "baseline": (8000, 9000),
    "always_call": (2400, 2400),
    "always_raise": (2400, 2400),
    "random": (2400, 2400),
    "equity_bot": (2400, 6000),
}
SOBER = ["pro", "pro", "tight_aggressive", "loose_aggressive", "rock", "trapper"]
SALOON = ["trapper", "loose_aggressive", "rock", "calling_station", "maniac"]
JOBS = int(os.environ.get("JOBS", 0)) or None
SHARE = float(os.environ.get("SHARE", 1))
BLOCKS = int(os.environ.get("HANDS", 960)) // 120  # for `expert` against each opponent


class BlindToPrizes(Personality):
    def policy(self, available, context):
        return super().policy(available, context.model_copy(update={"payouts": None}))


class Bearing(Personality):
    """Has the same grudge against everybody, for good."""

    grudge = 0.0

    def policy(self, available, context):
        felt = {seat.id: self.grudge for seat in context.seats}
        return super().policy(available, context.model_copy(update={"grudges": felt}))


class Sworn(Bearing):
    grudge = 1.0


register_strategy("no_enemy", Bearing(find_strategy("pro").traits))
register_strategy("sworn_enemy", Sworn(find_strategy("pro").traits))
register_strategy("folder", lambda available, context: "fold")
register_strategy("for_chips", BlindToPrizes(find_strategy("pro").traits))


def play(players, hands, difficulty="hard", **more):
    seed = f"strength {[each if isinstance(each, str) else 'pro' for each in players]}"
    result = run_arena(players, round(SHARE * hands), seed=seed, difficulty=difficulty, jobs=JOBS, **more)
    assert not any(player.errors for player in result.players), result.players
    return result


def rate(player):
    return f"{player.bb_per_100:+,.0f} ± {player.ci95:,.0f}"


def table(*headings):
    print("\n| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def partners():
    table("`pro` against", "Heads-up", "One among five")
    for name, counts in PARTNERS.items():
        games = (play(["pro", *[name] * others], hands) for others, hands in zip((1, 5), counts, strict=True))
        row(f"`{name}`", *(rate(game.players[0]) for game in games))


def habits():
    table("`pro` against", "bb/100")
    rates = []
    for name in BOTS:
        rates.append(play(["pro", name], 2400, block=120).players[0])
        row(f"`{name}`", rate(rates[-1]))
    mean, spread = sum(r.bb_per_100 for r in rates) / len(rates), math.hypot(*(r.ci95 for r in rates))
    row("All together", f"{mean:+,.0f} ± {spread / len(rates):,.0f}")


def six_pros():
    styles = [player.style for player in play(["pro"] * 6, 4000, duplicate=False, block=2000).players]
    table("Figure", "Mean of the six", "Lowest", "Highest")
    for figure in (name for name in type(styles[0]).model_fields if name not in ("hands", "samples")):
        values = [getattr(style, figure) for style in styles]
        row(figure, *(f"{value:.2f}" for value in (sum(values) / 6, min(values), max(values))))


def cast():
    table("Name", "Level", "VPIP", "PFR", "Three-bet", "Bets per call", "Folds to a c-bet")
    for name in CAST:
        for level in ("normal", "hard"):
            style = play([name, *["pro"] * 5], 1500, level, duplicate=False, block=750).players[0].style
            figures = (
                style.vpip,
                style.pfr,
                style.three_bet,
                style.aggression_factor,
                style.fold_to_continuation_bet,
            )
            row(f"`{name}`", f"`{level}`", *(f"{figure:.3g}" for figure in figures))


def feel():
    table("Table", "Big pots", "All-ins", "Showdowns")
    for name, players, level in (
        ("The sober cast", SOBER, "normal"),
        ("The saloon's cast", [*SALOON, "pro"], "normal"),
        ("The sober cast", SOBER, "easy"),
        ("Six `pro`s", ["pro"] * 6, "hard"),
    ):
        result = play(players, 5000, level, duplicate=False, block=250)
        row(f"{name} at `{level}`", *(f"{count:.1f}" for _, count in result.feel))


def survival(games=60):
    lasted = 0
    for game in range(games):
        world, stacks = load_scene("saloon", seed=f"strength {game}"), {}
        world.spawn("You", PokerAI(seat_ids=["you"], personality="folder"))
        world.bus.on("poker.handOver", lambda result, stacks=stacks: stacks.update(result.stacks))
        for _ in range(30):
            world.bus.emit("poker.dealRequest")
        lasted += sum(stack > 0 for id, stack in stacks.items() if id != "you") >= 3
    print(f"\nThree of the saloon's five are left after 30 hands in {lasted} games of {games}.")


def talk():
    """In 100 hands, with the stacks put back for each."""
    counts, hands = {}, round(SHARE * 1500)
    for name, players in ("The sober cast", SOBER), ("The saloon's cast", [*SALOON, "pro"]):
        seats = [{"id": f"p{place}", "stack": 200} for place in range(len(players))]
        scene = {"Table": {"components": {"PokerBetting": {"seats": seats, "resetStacks": True}}}}
        world, heard, reasons = (
            load_scene(scene, "strength talk"),
            counts.setdefault(name, Counter()),
            Counter(),
        )
        for seat, player in zip(seats, players, strict=True):
            world.spawn(
                seat["id"], PokerAI(seat_ids=[seat["id"]], personality=player, voice=player, tells=True)
            )
        world.bus.on("poker.moment", lambda moment, heard=heard: heard.update([f"`{moment.kind}`"]))
        world.bus.on("poker.say", lambda _, heard=heard: heard.update(["Lines of talk"]))
        world.bus.on("poker.reasoning", lambda why, reasons=reasons: reasons.update(sentences_of(why)))
        for _ in range(hands):
            world.bus.emit("poker.dealRequest")
        share = sum(count for _, count in reasons.most_common(5)) / reasons.total()
        print(f"{name}: its five commonest sentences are {share:.0%} of its reasoning.")
    table("In 100 hands", *counts)
    for kind, _ in sum(counts.values(), Counter()).most_common():
        row(kind, *(f"{100 * heard[kind] / hands:.1f}" for heard in counts.values()))


def sentences_of(event):
    """With their hands and numbers taken out."""
    why = event.reasoning
    return re.split(r"(?<=[.!?]) ", re.sub(r"\d+", "", why.summary.replace(why.holding or "#", "")))


def grudge():
    """What the worst grudge costs: one that never fades, against the same player with none."""
    table("Level", "What a full grudge costs, bb/100")
    for level in "normal", "hard":
        sides = [{"personality": name, "difficulty": level} for name in ("sworn_enemy", "no_enemy")]
        row(f"`{level}`", rate(play(sides, 12_000).players[1]))


def novice():
    table("Heads-up", "bb/100")
    result = play(["careful_novice", "pro"], 6000, "easy", block=250)
    row("`careful_novice` against `easy`", rate(result.players[0]))


def recipes():
    table("Recipe", "It wins from `normal`")
    for name in RECIPES:
        row(f"`{name}`", rate(play([name, "pro"], 1600, "normal", block=160).players[0]))


def recipes_elsewhere():
    """What each wins. The games with and without memory are dealt alike."""
    table("Recipe", "The saloon", "`hard` at 30", "At 100", "At 300", "At 100, with no memory")
    for name in RECIPES:
        games = [
            play([name, *SALOON], 1800, "normal", block=60),
            *(play([name, "pro"], 1600, stack=stack, block=160) for stack in (30, 100, 300)),
            play([name, {"personality": "pro", "memory": False}], 1600, block=160),
        ]
        row(f"`{name}`", *(rate(game.players[0]) for game in games))


def short_stacks():
    table("At 15 big blinds, among five `pro`s at `normal`", "bb/100")
    result = play(["shove_top_pair", *["pro"] * 5], 18_000, "normal", stack=15, block=180)
    row("`shove_top_pair`", rate(result.players[0]))


def prizes(games=360):
    table("One `hard` that knows the prizes, among five that do not", "Share of the prizes (even is 16.7%)")
    for payouts in (50, 30, 20), (65, 35):
        players = ["pro", *["for_chips"] * 5]
        settings = {"payouts": payouts, "stack": 20, "difficulty": "hard", "jobs": JOBS}
        knower = run_sit_and_gos(players, games, seed="strength prizes", **settings).players[0]
        row(f"{games} games that pay {payouts}", f"{100 * knower.share:.1f} ± {100 * knower.ci95:.1f}")


def expert():
    """The two levels are dealt alike, and part only on the turn, so their difference is the surer figure."""
    table("Heads-up against", "`hard`", "`expert`", "Difference")
    for group, names in (
        ("The sparring partners", PARTNERS),
        ("The habit bots", BOTS),
        ("The recipes", RECIPES),
    ):
        blocks = [(name, f"strength {name} {block}") for name in names for block in range(BLOCKS)]
        rates = []
        run_on_workers(at_both_levels, blocks, rates.append, JOBS or usable_cores())
        columns = [*zip(*rates, strict=True), [solved - hard for hard, solved in rates]]
        row(
            group, *(f"{mean(each):+,.0f} ± {1.96 * stdev(each) / len(each) ** 0.5:,.0f}" for each in columns)
        )


def at_both_levels(block):
    name, seed = block
    games = (
        run_arena(["pro", name], 120, seed=seed, difficulty=level, block=120, jobs=1)
        for level in ("hard", "expert")
    )
    return [game.players[0].bb_per_100 for game in games]


PARTS = (
    feel,
    survival,
    talk,
    grudge,
    novice,
    recipes,
    recipes_elsewhere,
    cast,
    six_pros,
    partners,
    habits,
    short_stacks,
    prizes,
    expert,
)

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    for asked in sys.argv[1:] or parts:
        parts[asked]()
