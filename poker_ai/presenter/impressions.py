"""What each NPC has noticed about the player."""

from collections.abc import Iterator

from poker_ai.game.hud.view import HudView
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World
from poker_ai.language import Words, line
from poker_ai.presenter.sheets import Entry, Sheet
from poker_ai.presenter.wording import called
from poker_ai.protocol.fields import Difficulty
from poker_ai.protocol.habits import Habits

ODDS_RATIO = 1.6  # a rate is mentioned if its odds differ from an ordinary player's by this factor
SORE = 0.3  # the least grudge that is mentioned

# For each rate in `Habits`: the remark when it is high, and the remark when it is low.
_RATES = {
    "vpip": (
        line("Expects you to play many hands: about {share}."),
        line("Expects you to play few hands: about {share}."),
    ),
    "pfr": (
        line("Expects you to raise often before the flop: about {share} of hands."),
        line("You seldom raise before the flop, so your raises get respect."),
    ),
    "bets": (
        line("Expects you to bet whenever you can: about {share} of the time."),
        line("You seldom bet, so your bets are believed."),
    ),
    "folds_to_bet": (
        line("You often fold to a bet, so you are worth bluffing."),
        line("You seldom fold to a bet, so you are not worth bluffing."),
    ),
    "shown_bluffs": (
        line("You have been caught bluffing."),
        line("When you bet and show, you have a good hand."),
    ),
}


def impressions_sheet(world: World, view: HudView) -> Sheet:
    """NPCs who have noticed the same things share an entry."""
    say, names = view.words, dict[tuple[str, ...], list[str]]()
    for seat in view.seats:
        for entity, brain in world.query(PokerAI) if seat.id != view.seat_id else ():
            if brain.holds(seat.id):
                lines = tuple(_noticed(say, brain, entity[Minds], seat.id, view.seat_id or ""))
                names.setdefault(lines, []).append(called(say, seat.name))
                break
    entries = [Entry(kind="total", heading=" · ".join(each), lines=[*lines]) for lines, each in names.items()]
    return Sheet(title=say("What they have noticed about you"), entries=entries)


def _noticed(say: Words, brain: PokerAI, minds: Minds, seat_id: str, player_id: str) -> Iterator[str]:
    habits, ordinary = minds.memory.players.get(player_id) or Habits(), Habits()
    if not brain.memory or brain.level is Difficulty.EASY:
        yield say("Pays no attention to how you play.")
    else:
        yield say.counting(
            "Has watched you for {count} hand.", "Has watched you for {count} hands.", habits.hands
        )
        remarks = []
        for name, (high, low) in _RATES.items():
            his, usual = getattr(habits, name), getattr(ordinary, name)
            ratio = his * (1 - usual) / (usual * (1 - his))
            if not 1 / ODDS_RATIO < ratio < ODDS_RATIO:
                remarks.append(say(high if ratio > 1 else low, share=say.percent(his)))
        yield from remarks or [say("Nothing stands out yet.")]
    if seat_id in minds.seats and minds.seats[seat_id].grudges.get(player_id, 0) >= SORE:
        yield say("Has a score to settle with you.")
