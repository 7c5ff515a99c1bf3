"""How a hand leaves an NPC: its mood, its grudges, and its wish to show off."""

from poker_ai.brains.character import grudges
from poker_ai.brains.character.counter import is_a_bluff
from poker_ai.brains.character.mood import Mood
from poker_ai.game.npcs.brain import Brain
from poker_ai.game.npcs.minds import SeatMind
from poker_ai.protocol import events as ev
from poker_ai.tracking import TrackedHand


def feel(brain: Brain, hand: TrackedHand, result: ev.HandOver) -> None:
    """Let each seat's mood and grudges follow the hand's result."""
    for id, mind in brain.minds.seats.items():
        proneness = brain.proneness_of(id)
        began_with, mind.began_with, mind.script = mind.began_with, None, []
        if proneness is None and not (mind.mood.staged or mind.grudges):
            continue
        if began_with is None and result.stacks.get(id) == 0:  # the NPC busted in an earlier hand
            continue
        won = result.stacks.get(id, began_with) - began_with if began_with is not None else 0
        won = won / mind.big_blind if mind.big_blind and proneness is not None else 0.0
        before = mind.mood.name
        mind.mood.after_hand(won, proneness or 0.0)
        _announce(brain, id, mind, before)
        if mind.grudges or (won < 0 and proneness):
            rival = _rival(hand, id, result, won * mind.big_blind)
            grudges.after_hand(mind.grudges, won, rival, proneness or 0.0)


def set_mood(brain: Brain, request: ev.SetMood) -> None:
    mind = brain.minds.seat(request.player_id)
    before, mind.mood = mind.mood.name, Mood.named(request.mood)
    brain.minds.think_again(request.player_id)
    _announce(brain, request.player_id, mind, before)


def see_revealed(brain: Brain, hand: TrackedHand, shown: ev.CardsRevealed) -> None:
    """Give a grudge to each NPC that folded to a bluff and is now shown it."""
    fooled = hand.folded_to(shown.player_id)
    if fooled and is_a_bluff(shown.cards, hand.board):
        for id in fooled:
            if id in brain.minds.seats and (proneness := brain.proneness_of(id)):
                grudges.resent(
                    brain.minds.seats[id].grudges, shown.player_id, grudges.SHOWN_A_BLUFF, proneness
                )


def show_off(brain: Brain, result: ev.HandOver) -> None:
    """Let an NPC that has just won with a bluff show its cards, with a chance set by its `showing` trait."""
    for id, mind in brain.minds.seats.items():
        stole_it, mind.bluffing = mind.bluffing and id == result.winner_id, False
        traits = brain.traits_of(id) if stole_it and brain.props.holds(id) else None
        wants_to = traits and brain.world.stream("shows", id, mind.turns)() < traits.showing
        if wants_to and not any(isinstance(event, ev.DealRequest) for _, event in brain.bus.pending()):
            brain.bus.post("poker.show", ev.Show.model_construct(player_id=id))


def _announce(brain: Brain, id: str, mind: SeatMind, before: str) -> None:
    if mind.mood.name != before:
        brain.bus.post(
            "poker.mood", ev.MoodChanged.model_construct(player_id=id, mood=mind.mood.name, was=before)
        )


def _rival(hand: TrackedHand, id: str, result: ev.HandOver, won: float) -> str | None:
    """For a loser, return the winner who took most of the loser's chips.

    Otherwise, the last opponent to act.
    """
    if won < 0:
        candidates = [
            result.winner_id,
            *(winner for pot in result.pots for winner in pot.winner_ids),
            *result.won,
        ]
        candidates.sort(key=lambda other: -min(result.won.get(other or "", 0), -2 * won))
    else:
        candidates = [move.player_id for move in reversed(hand.moves)]
    return next((other for other in candidates if other not in (None, id)), None)
