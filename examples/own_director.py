"""The brain under a game's own rules. This game has one round: see the flop, and bet once.

python examples/own_director.py
"""

from poker_ai import Deck, PokerAI, PokerHandEval, World, short_hand

ANTE, BET = 5, 10
PLAYERS = ("sheriff", "outlaw")


class FlopAndBet:
    """The director. It sends menus in its own words, and is answered in them."""

    def __init__(self, world):
        self.bus = world.bus
        self.chips = dict.fromkeys(PLAYERS, 100)
        self.bus.on("poker.turnAction", self.on_answer)
        self.bus.on("poker.showdown.resolved", lambda result: self.pay(result.winner_ids))

    def deal(self, deck, first, second):
        self.hands, self.board = {id: deck.deal(2) for id in PLAYERS}, deck.deal(3)
        self.first, self.second, self.pot = first, second, 0
        for id in PLAYERS:
            self.take(id, ANTE)
        print(f"\nFlop {short_hand(self.board)}")
        self.ask(first, ["check", "bet"], cost=0)

    def ask(self, id, actions, cost):
        # These four fields are all that a brain needs. It plays better with more of NpcContext.
        self.context = {
            "holeCards": self.hands[id],
            "communityCards": self.board,
            "pot": self.pot,
            "costToCall": cost,
        }
        self.bus.emit("poker.actionRequired", {"playerId": id, "actions": actions, "context": self.context})

    def on_answer(self, answer):
        why = self.context["reasoning"]  # written onto the very dict that we sent
        print(f"{answer.player_id:8}{why.hand:7}{answer.action:6}{why.summary}")
        if answer.action in ("bet", "call"):
            self.take(answer.player_id, BET)
        if answer.action == "bet":
            self.ask(self.second, ["fold", "call"], cost=BET)
        elif answer.action == "fold":
            self.pay([self.first])
        else:
            self.bus.emit("poker.showdown.request", {"hands": self.hands, "board": self.board})

    def take(self, id, chips):
        self.chips[id] -= chips
        self.pot += chips

    def pay(self, winners):
        for id in winners:
            self.chips[id] += self.pot // len(winners)
        print(f"{self.pot} to {' and '.join(winners)}")


if __name__ == "__main__":
    world = World(seed=7)
    world.spawn("Brain", PokerAI(personality="pro"), PokerHandEval())
    game = FlopAndBet(world)
    for number in range(6):
        game.deal(Deck(seed=number).shuffle(), *PLAYERS[:: -1 if number % 2 else 1])
    print(f"\nChips: {game.chips}")
