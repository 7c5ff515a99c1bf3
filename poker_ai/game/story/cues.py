"""What there is to say, and who might say it. Nothing here reads a card that the table has not seen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from poker_ai.brains.character.grudges import SETTLED, WORTH_SAYING
from poker_ai.game.npcs.brain import Brain
from poker_ai.game.story.moments import BIG_LOSS, shares_of
from poker_ai.protocol import events as ev
from poker_ai.protocol.habits import STAYS, Habits
from poker_ai.tracking import TrackedHand

HANDS_TO_KNOW = 15  # hands observed before an NPC counts as knowing a player
OFTEN = 3  # repeats before an NPC mentions the count
ENOUGH_CHANCES = 8  # observations needed to judge a habit after the flop
# Thresholds for remarking on a habit. They are far from an average player's rates, even after `Habits` has
# shrunk its estimates toward that average.
FOLDS_MOSTLY, CALLS_MOSTLY, BETS_MOSTLY, LOOSE, TIGHT = 0.62, 0.55, 0.52, 0.6, 0.15
LOOSE_HEADS_UP = 0.9
ABOUT_DOUBLE = 2.4  # times the starting stack. The lines for a double-up are not true of a larger gain
WORTH_A_WORD = 4  # the smallest pot worth a remark, in big blinds

Speakers = Mapping[str, Brain]  # the seats that have a voice


class Cue(NamedTuple):
    speaker_id: str
    topic: str
    to_id: str | None = None
    times: int | None = None


def of_a_moment(moment: ev.Moment, hand: TrackedHand, speakers: Speakers) -> list[Cue]:
    """Return the cues for a moment: for its player first, then the opponent, then the onlookers."""
    kind, id, rival = moment.kind, moment.player_id, moment.against_id
    if kind == "bubble":
        return [Cue(each, "bubble.onlooker") for each in speakers if hand.stacks.get(each)]
    if kind == "double_up" and hand.stacks.get(id, 0) > ABOUT_DOUBLE * hand.began_with.get(id, 0):
        return []
    cues = [Cue(id, f"{kind}.self", None if kind == "all_in" else rival)]
    if rival is not None:
        cues.append(Cue(rival, f"{kind}.self" if kind in ("chop", "heads_up") else f"{kind}.rival", id))
    return cues + [
        Cue(each, f"{kind}.onlooker", id) for each in speakers if each not in (*hand.live, id, rival)
    ]


def of_a_deal(hand: TrackedHand, speakers: Speakers, newcomers: list[str], people: list[str]) -> list[Cue]:
    """Return the cues for a deal: greetings (grudges and known players first), or else small talk.

    `people` are the seats with no brain.
    """
    greetings, small_talk = [], []
    for id, brain in speakers.items():
        grudges, others = brain.minds.seat(id).grudges, [other for other in hand.players if other != id]
        enemy = max(others, key=lambda other: grudges.get(other, 0), default=None)
        enemy = enemy if enemy and grudges.get(enemy, 0) >= WORTH_SAYING else None
        small_talk.append(Cue(id, "grudge.nursed", enemy) if enemy else Cue(id, "idle.table"))
        if id in newcomers and (to_id := next(iter([*people, *others]), None)):
            known = _habits(brain, to_id).hands >= HANDS_TO_KNOW
            topic = "greeting.grudge" if enemy else "greeting.again" if known else "greeting.new"
            greetings.append(Cue(id, topic, enemy or to_id))
    order = ("greeting.grudge", "greeting.again", "greeting.new", "grudge.nursed", "idle.table")
    return sorted(greetings or small_talk, key=lambda cue: order.index(cue.topic))


def of_a_move(hand: TrackedHand, speakers: Speakers) -> Iterator[Cue]:
    """Yield cues for NPCs to remark on a habit that the latest move is an example of."""
    move = hand.moves[-1]
    id, wagers = move.player_id, hand.wagers_before(-1)
    opens, faces_a_bet = move.kind == "wager" and not wagers, wagers == 1
    for speaker_id, brain in speakers.items():
        if speaker_id == id or not brain.props.memory:
            continue
        seen = _habits(brain, id)
        if opens and not move.cards and speaker_id == hand.start.big_blind_id:
            raised = brain.minds.seat(speaker_id).remarks.blinds_raised
            raised[id] = raised.get(id, 0) + 1
            if raised[id] >= OFTEN:
                yield Cue(speaker_id, "read.raises_blind", id, raised[id])
        if (
            move.cards
            and move.kind == "wager"
            and (bluffs := int(seen.tallies.get("bluffed", (0, 0))[1])) >= OFTEN
        ):
            yield Cue(speaker_id, "read.bluffs", id, bluffs)
        elif move.cards and (topic := _after_the_flop(seen, move.kind, opens, faces_a_bet)):
            yield Cue(speaker_id, topic, id)
        elif not move.cards and move.paid and seen.hands >= HANDS_TO_KNOW:
            if seen.vpip >= (LOOSE if len(hand.players) > 3 else LOOSE_HEADS_UP):
                yield Cue(speaker_id, "read.loose", id)
            elif seen.vpip <= TIGHT and move.kind == "wager":
                yield Cue(speaker_id, "read.tight", id)


def of_a_result(hand: TrackedHand, speakers: Speakers) -> Iterator[Cue]:
    """Yield cues about the result of a hand that had no public moment."""
    winners, pot = next(iter(shares_of(hand)), ((), 0))
    if len(winners) != 1 or not hand.reaches(pot, WORTH_A_WORD):
        return
    winner, rival = winners[0], hand.rival_of(winners[0])
    if winner in speakers:
        grudge = speakers[winner].minds.seat(winner).grudges.get(rival or "", 0)
        if grudge >= WORTH_SAYING * SETTLED and hand.reaches(pot, 2 * BIG_LOSS):
            yield Cue(winner, "grudge.settled", rival)
        yield Cue(winner, "pot.won")
    if rival in hand.live and rival is not None and not hand.won.get(rival):
        yield Cue(rival, "pot.lost", winner)


def _after_the_flop(seen: Habits, kind: str, opens: bool, faces_a_bet: bool) -> str | None:
    if sum(seen.spots.get("unbet" if opens else "bet", ())) < ENOUGH_CHANCES:
        return None
    if opens:
        return "read.bets" if seen.bets >= BETS_MOSTLY else None
    if faces_a_bet and kind == "fold" and seen.folds_to_bet >= FOLDS_MOSTLY:
        return "read.folds"
    return "read.calls" if faces_a_bet and kind == "stay" and seen.mix("bet")[STAYS] >= CALLS_MOSTLY else None


def _habits(brain: Brain, player_id: str) -> Habits:
    return (brain.props.memory and brain.minds.memory.get(player_id)) or Habits()
