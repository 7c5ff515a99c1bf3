"""One PokerAI at work: from a menu, through its strategy, to a legal answer."""

import logging
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from poker_ai.brains.answers import CALL, CHECK, FOLD, first_offered, make_legal, read_action
from poker_ai.brains.character.mood import Mood
from poker_ai.brains.character.tells import PLAIN_HONESTY, give_tell
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import NpcStrategy, find_strategy
from poker_ai.ecs import BaseWorld
from poker_ai.errors import quote
from poker_ai.game.npcs.minds import Minds, SeatMind, Thought
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import report_failure
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision, StrategyReasoning, reason
from poker_ai.seeds import Stream
from poker_ai.table import ActionType

log = logging.getLogger("poker_ai")

MAX_ABSENT = 100  # past this, whoever has been away longest is forgotten

_PLAINLY = {action: f"I {action.replace('all_in', 'go all-in')}." for action in ActionType}


class Brain:
    def __init__(self, world: BaseWorld, props: PokerAI, minds: Minds) -> None:
        self.world, self.bus, self.props, self.minds = world, world.bus, props, minds
        self._streams: dict[str, Stream] = {}
        self._take_personality()

    @property
    def strategy(self) -> NpcStrategy:
        if self.props.personality is not self._personality:
            self._take_personality()
        return self._strategy

    @property
    def traits(self) -> Traits | None:
        strategy = self.strategy
        return strategy.traits if isinstance(strategy, Personality) else None

    @property
    def observer(self) -> Callable[..., object] | None:
        if self.props.personality is not self._personality:
            self._take_personality()
        return self._observer

    def ask(self, menu: ev.ActionRequired) -> None:
        """Answer now, or start to think."""
        if self.minds.thoughts:
            self.minds.stop_thinking(menu.player_id)
        if not self.props.think_time:
            self.answer(menu)
            return
        pace = self.world.stream("think time", menu.player_id, self.minds.seat(menu.player_id).turns)
        self.minds.thoughts.append(Thought(menu, round(self.props.think_time * (0.5 + pace()), 6)))

    def answer(self, menu: ev.ActionRequired) -> None:
        id, context, turn_id = menu.player_id, menu.context, menu.turn_id
        mind, bus = self.minds.seat(id), self.bus
        mind.turns += 1
        if context is None:
            action, raise_to = first_offered(menu.actions, CHECK, CALL, FOLD), None
        else:
            fields = self._prepare(context, id, mind)
            action, raise_to, reasoning = self._decide(menu.actions, context, id)
            if fields["state"] is not mind.state and isinstance(fields["state"], dict):
                mind.state = fields["state"]  # the strategy assigned a new one
            context.write_reasoning(reasoning)
            if self.props.tells and action is not FOLD:
                self._tell(context, id, mind)
            if bus.is_heard("poker.reasoning"):
                bus.post(
                    "poker.reasoning",
                    trusted(ev.Reasoning, player_id=id, turn_id=turn_id, reasoning=reasoning),
                )
        move = {"player_id": id, "action": action, "raise_to": raise_to, "turn_id": turn_id}
        bus.post("poker.turnAction", trusted(ev.TurnAction, move))

    def observe(self, seat_id: str, event: ev.Event) -> None:
        """Pass an event to the strategy's `observe`, if it has one and the seat may hear it."""
        observer = self.observer
        if observer is not None and ev.may_hear(seat_id, event):
            try:
                observer(event.event_name, event, self.minds.seat(seat_id).state)
            except Exception as failure:
                announce = not isinstance(event, ev.ErrorRaised)
                report_failure(self.bus, self._source, failure, seat_id, announce=announce)

    def feel(self, result: ev.HandOver) -> None:
        """Let each seat's mood follow the hand's result."""
        traits = self.traits if self.props.memory else None
        for id, mind in self.minds.seats.items():
            began_with, mind.began_with = mind.began_with, None
            busted_earlier = began_with is None and result.stacks.get(id) == 0
            if traits is None or busted_earlier:
                continue
            won = result.stacks.get(id, began_with) - began_with if began_with is not None else 0
            before = mind.mood.name
            mind.mood.after_hand(won / mind.big_blind if mind.big_blind else 0.0, traits.tilt)
            if mind.mood.name != before:
                self.bus.post("poker.mood", trusted(ev.MoodChanged, player_id=id, mood=mind.mood.name))

    def forget(self, gone: Iterable[str], seated: Container[str]) -> None:
        """Players have got up. One who comes back has his `state` and count of turns, but not his mood."""
        seats = self.minds.seats
        for id in gone:
            self._streams.pop(id, None)
            if id in seats:
                seats[id] = seats.pop(id)
                seats[id].mood = Mood()
        for id in [id for id in seats if id not in seated][:-MAX_ABSENT]:
            del seats[id]

    def _take_personality(self) -> None:
        self._personality = self.props.personality
        self._strategy = find_strategy(self._personality)
        self._observer: Callable[..., object] | None = getattr(self._strategy, "observe", None)
        if isinstance(self._strategy, Personality) or self.props.tells:
            from poker_ai.brains.pro import load_tables  # a game with neither never pays for them

            load_tables()

    @property
    def _source(self) -> str:
        personality = self.props.personality
        return f"strategy {personality if isinstance(personality, str) else personality.base}"

    def _prepare(self, context: NpcContext, id: str, mind: SeatMind) -> dict[str, Any]:
        """Set what the strategy is owed. Returns the context's fields."""
        stream = self._streams.get(id)
        if stream is None:
            stream = self._streams[id] = self.world.stream("decisions", id)
        props, fields = self.props, context.__dict__
        fields["player_id"] = fields["player_id"] or id
        fields["reasoning"] = None
        fields["rng"] = stream.fork(mind.turns)
        fields["aggression"] = props.aggression
        fields["difficulty"] = props.difficulty
        fields["state"] = mind.state
        fields["memory"], fields["tilt"] = (
            (self.minds.memory, mind.mood.tilt) if props.memory else (None, 0.0)
        )
        if mind.began_with is None and context.stack is not None:
            mind.began_with = context.stack + next((seat.paid for seat in context.seats if seat.id == id), 0)
            mind.big_blind = context.big_blind or 0
        return fields

    def _decide(
        self, menu: Sequence[ActionType], context: NpcContext, id: str
    ) -> tuple[ActionType, int | None, StrategyReasoning]:
        hole_cards, size, why = (*context.hole_cards,), None, None  # the strategy may change its context
        try:
            word = choice = self.strategy([*menu], context)
            if isinstance(choice, Decision):
                word, size, why = choice.action, choice.raise_to, choice.reasoning
            intent = read_action(word)
            if intent is None:
                hint = " Return the policy's decide()." if hasattr(word, "decide") else ""
                log.warning("%s answered %s, which is no action.%s", self._source, quote(word), hint)
            action, raise_to = make_legal(intent, size, menu, context)
        except Exception as failure:
            report_failure(self.bus, self._source, failure, id)
            action = first_offered(menu, CHECK, FOLD, CALL)
            return action, None, reason(hole_cards, f"My strategy failed, so {_PLAINLY[action]}")
        given = context.reasoning if why is None else why
        if given is not None:
            try:
                return action, raise_to, _complete(given, action, hole_cards)
            except Exception as failure:  # a bad explanation does not cost the move
                report_failure(self.bus, self._source, failure, id)
        return action, raise_to, reason(hole_cards, _PLAINLY[action])

    def _tell(self, context: NpcContext, id: str, mind: SeatMind) -> None:
        traits = self.traits
        honesty = PLAIN_HONESTY if traits is None else traits.honesty
        rng = self.world.stream("tells", id, mind.turns)
        if tell := give_tell(context.hole_cards, context.community_cards, honesty, rng):
            self.bus.post("poker.tell", trusted(ev.Tell, player_id=id, tell=tell))


def _complete(given: object, action: ActionType, hole_cards: Sequence[str]) -> StrategyReasoning:
    """A strategy's reasoning, with the hand, tier and summary filled in where it left them out."""
    if isinstance(given, str):
        return reason(hole_cards, given or _PLAINLY[action])
    reasoning = given if isinstance(given, StrategyReasoning) else StrategyReasoning.read(given, "reasoning")
    if reasoning.model_extra:
        reasoning.to_wire()  # a field that is not JSON fails here, as the strategy's fault, not in a listener
    if reasoning.hand and reasoning.tier and reasoning.summary:
        return reasoning
    plain = reason(hole_cards, _PLAINLY[action])
    names = ("hand", "tier", "summary")
    return reasoning.model_copy(
        update={name: getattr(reasoning, name) or getattr(plain, name) for name in names}
    )
