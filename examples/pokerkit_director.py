"""The brain inside somebody else's engine: PokerKit deals and keeps the rules, and PokerAI only decides.

pip install pokerkit
python examples/pokerkit_director.py [HANDS]
"""

import random
import sys
from collections import Counter

from pokerkit import Automation, NoLimitTexasHoldem

from poker_ai import load_scene

PLAYERS = ["pro", "rock", "maniac", "calling_station"]  # each seat is named for its personality
SMALL_BLIND, BIG_BLIND, STACK = 1, 2, 200
STREETS = ["preflop", "flop", "turn", "river"]

# No PokerBetting: the scene is only brains.
SCENE = {id: {"components": {"PokerAI": {"seatIds": [id], "personality": id}}} for id in PLAYERS}


def menu(state, ids, history):
    """PokerKit's open turn as a `poker.actionRequired`. Only `holeCards` is a must; the rest plays better."""
    me, cost = state.actor_index, state.checking_or_calling_amount
    paid = [start - now for start, now in zip(state.starting_stacks, state.stacks, strict=True)]
    can_raise = state.can_complete_bet_or_raise_to()
    context = {
        "holeCards": [repr(card) for card in state.hole_cards[me]],
        "communityCards": board(state),
        "pot": sum(min(chips, state.starting_stacks[me]) for chips in paid),
        "costToCall": cost,
        "stack": state.stacks[me],
        "minRaiseTo": state.min_completion_betting_or_raising_to_amount,
        "maxRaiseTo": state.max_completion_betting_or_raising_to_amount,
        "smallBlind": SMALL_BLIND,
        "bigBlind": BIG_BLIND,
        "seats": [
            {"id": id, "stack": stack, "bet": bet, "paid": chips, "folded": not live}
            for id, stack, bet, chips, live in zip(
                ids, state.stacks, state.bets, paid, state.statuses, strict=True
            )
        ],
        "history": history,
    }
    actions = (["fold", "call"] if cost else ["check"]) + (["raise"] if can_raise else [])
    return {"playerId": ids[me], "actions": actions, "context": context}


def board(state):
    return [repr(card) for card in state.get_board_cards(0)] if state.board_cards else []


def make_move(state, answer):
    """Make a brain's move in PokerKit, which raises if it is not legal. Returns what it put in."""
    if answer.action == "fold":
        state.fold()
        return 0
    if answer.action == "raise":
        already_bet = state.bets[state.actor_index]
        return state.complete_bet_or_raise_to(answer.raise_to).amount - already_bet
    return state.check_or_call().amount


def play_hand(world, number, ids):
    """One hand, with `ids` from the small blind to the button. Returns each seat's winnings."""
    state = NoLimitTexasHoldem.create_state(
        tuple(Automation), True, 0, (SMALL_BLIND, BIG_BLIND), BIG_BLIND, STACK, len(ids)
    )
    history, answers, street = [], [], "preflop"
    # The public events are optional too. They are what the brains' memory and moods feed on.
    world.bus.emit("poker.handStarted", {"hand": number, "buttonId": ids[-1]})
    while state.actor_index is not None:
        if street != STREETS[state.street_index]:
            street = STREETS[state.street_index]
            world.bus.emit("poker.board", {"street": street, "cards": board(state)})
        world.bus.once("poker.turnAction", answers.append)
        world.bus.emit("poker.actionRequired", menu(state, ids, history))  # answered before it returns
        answer = answers.pop()
        taken = {"playerId": answer.player_id, "action": answer.action, "raiseTo": answer.raise_to}
        taken["paid"] = make_move(state, answer)
        world.bus.emit("poker.actionTaken", taken)
        history.append({**taken, "street": street})
    world.bus.emit("poker.handOver", {"stacks": dict(zip(ids, state.stacks, strict=True))})
    return dict(zip(ids, state.payoffs, strict=True))


def main(hands=40):
    random.seed(7)  # PokerKit shuffles with the global generator
    world = load_scene(SCENE, seed=7)
    winnings = Counter()
    for number in range(1, hands + 1):
        first = number % len(PLAYERS)
        winnings.update(play_hand(world, number, PLAYERS[first:] + PLAYERS[:first]))
    for id, chips in winnings.most_common():
        print(f"{id:16}{chips:+6}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
