"""How well the brain plays: python benchmarks/strength.py [PART ...]

These are win rates, not timings. The seeds here are used nowhere in `tuning/`. The probes and the agreement
with the professionals have commands of their own, which docs/brain.md gives. JOBS in the environment
limits the worker processes, and changes no figure.
"""

import math
import os
import sys

from habit_bots import BOTS

from poker_ai.brains.character.cast import CAST
from poker_ai.lab.arena.run import run_arena

# Hands heads-up, and six-handed. A smaller edge needs more of them.
PARTNERS = {
    "baseline": (8000, 24_000),
    "always_call": (2400, 2400),
    "always_raise": (2400, 2400),
    "random": (2400, 2400),
    "equity_bot": (2400, 15_000),
}


def play(players, hands, **more):
    result = run_arena(
        players,
        hands,
        seed=f"strength {players}",
        difficulty="hard",
        jobs=int(os.environ.get("JOBS", 0)) or None,
        **more,
    )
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
    styles = [player.style for player in play(["pro"] * 6, 6000, duplicate=False, block=2000).players]
    table("Figure", "Mean of the six", "Lowest", "Highest")
    for figure in (name for name in type(styles[0]).model_fields if name not in ("hands", "samples")):
        values = [getattr(style, figure) for style in styles]
        row(figure, *(f"{value:.2f}" for value in (sum(values) / 6, min(values), max(values))))


def cast():
    table("Name", "VPIP", "PFR", "Bets per call", "Folds to a c-bet", "River bet", "Against `baseline`")
    for name in CAST:
        style = play([name, *["pro"] * 5], 2000, duplicate=False, block=2000).players[0].style
        figures = (
            style.vpip,
            style.pfr,
            style.aggression_factor,
            style.fold_to_continuation_bet,
            style.river_bet_size,
        )
        row(
            f"`{name}`",
            *(f"{figure:.3g}" for figure in figures),
            rate(play([name, "baseline"], 8000).players[0]),
        )


def levels():
    table("Heads-up", "bb/100")
    for better, worse, hands in (("hard", "normal", 8000), ("normal", "easy", 14_000)):
        players = [{"personality": "pro", "difficulty": level} for level in (better, worse)]
        row(f"`{better}` against `{worse}`", rate(play(players, hands).players[0]))


def memory():
    table("`pro` over 200 hands against", "Memory on", "Memory off")
    for name in ("always_call", "always_raise"):
        players = ([{"personality": "pro", "memory": on}, name] for on in (True, False))
        row(f"`{name}`", *(rate(play(each, 4000, block=200).players[0]) for each in players))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (partners, habits, six_pros, cast, levels, memory)}
    for asked in sys.argv[1:] or parts:
        parts[asked]()
