"""The policy under a probe: what a strategy would do at a turn with each of the 1,326 holdings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from poker_ai.brains.answers import ask, legal_chances
from poker_ai.brains.holdings import CARDS_HELD, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.notes import Notes
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import find_strategy
from poker_ai.brains.sparring import always_call, always_raise
from poker_ai.cards import DECK_IDS
from poker_ai.errors import StrategyError
from poker_ai.game.npcs.props import PokerAI
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.seat_view import Contexts
from poker_ai.seeds import Stream
from poker_ai.table import ActionType, Hand, Option

_BLIND_TO_CARDS = (always_call, always_raise)


class Subject:
    """The strategy being probed, with memory off. If it is no personality, it is asked once per holding."""

    def __init__(self, props: PokerAI, small_blind: int, big_blind: int, stream: Stream) -> None:
        self._props, self._strategy = props, find_strategy(props.personality)
        self._blinds, self._stream, self._notes = (small_blind, big_blind), stream, Notes()

    def table(self, hand: Hand, board: tuple[int, ...]) -> Mapping[Option, Floats]:
        """Map each move that the strategy might make now to its probability with each holding."""
        menu, holdings, context = (
            hand.options.actions,
            np.flatnonzero(possible(board)),
            self.context(hand, board),
        )
        if isinstance(self._strategy, Personality):
            policy = self._strategy.policy(menu, context)
            return dict(zip(policy.options, policy.table.T, strict=True))
        # Holdings that must get the same answer are asked about once.
        alike = np.arange(1326) if board else STARTING_HAND_OF
        if self._strategy in _BLIND_TO_CARDS:
            alike = np.zeros(1326, int)
        answers: dict[Option, Floats] = defaultdict(lambda: np.zeros(1326, np.float32))
        for holding in holdings[np.unique(alike[holdings], return_index=True)[1]]:
            asked = context.model_copy(update={"hole_cards": _ids(CARDS_HELD[holding]), "state": {}})
            for option, chance in self._row(menu, asked).items():
                answers[option][alike[holding]] = chance
        return {option: chances[alike] for option, chances in answers.items()}

    def context(self, hand: Hand, board: tuple[int, ...]) -> NpcContext:
        """Return the context of the player to act, with two placeholder hole cards."""
        held = [card for card in range(7) if card not in board][:2]
        context, props = Contexts(hand, *self._blinds).for_actor(_ids(held), _ids(board)), self._props
        vars(context).update(
            aggression=props.aggression,
            difficulty=props.level,
            exact_skill=props.skill,
            rng=self._stream,
            notes=self._notes,
        )
        return context

    def _row(self, menu: Sequence[ActionType], context: NpcContext) -> dict[Option, float]:
        """The chances that the strategy reports, or else the one move that it makes."""
        try:
            answer = ask(self._strategy, menu, context)
        except Exception as failure:
            raise StrategyError(f"The strategy raised under the probe: {failure!r}") from failure
        chances = legal_chances(answer.why, answer.size, menu, context) or {answer[:2]: 1.0}
        return {Option(*move): chance for move, chance in chances.items()}


def _ids(cards: Sequence[int] | np.ndarray) -> list[str]:
    return [DECK_IDS[card] for card in cards]
