"""PokerHandEval, and its system."""

from poker_ai.cards import DECK_IDS
from poker_ai.ecs import Component, System, register_component, register_system
from poker_ai.game.world import World
from poker_ai.hands import HandRank, evaluate_hand
from poker_ai.hands.evaluation import describe
from poker_ai.language import ENGLISH, Words
from poker_ai.protocol.events import ShowdownRequest, ShowdownResolved, ShownHand

_RANK_WORDS = [rank.name.lower() for rank in HandRank]


@register_component
class PokerHandEval(Component):
    """A component that makes its world answer `poker.showdown.request` by ranking the hands.

    It has no props.
    """


def resolve(request: ShowdownRequest, say: Words = ENGLISH) -> ShowdownResolved:
    """Rank the hands of a showdown."""
    hands = {}
    for id, cards in request.hands.items():
        value = evaluate_hand(cards + request.board)
        hands[id] = ShownHand.model_construct(
            rank=_RANK_WORDS[value.rank],
            description=describe(value, say),
            cards=[DECK_IDS[card] for card in value.cards],
            strength=value.strength,
        )
    best = max([hand.strength for hand in hands.values()])
    winners = [id for id, hand in hands.items() if hand.strength == best]
    return ShowdownResolved.model_construct(winner_ids=winners, hands=hands, request_id=request.request_id)


@register_system(PokerHandEval)
class PokerHandEvalSystem(System):
    """The system that answers each `poker.showdown.request` with `poker.showdown.resolved`.

    It starts by itself when a world gains a `PokerHandEval`, and answers any sender.
    """

    world: World

    def start(self) -> None:
        """Listen for showdown requests."""
        self.bus.on(ShowdownRequest.event_name, self._on_request)

    def _on_request(self, request: ShowdownRequest) -> None:
        if self.world.query(PokerHandEval):
            self.bus.post(ShowdownResolved.event_name, resolve(request, self.world.words))
