"""One PokerAI at work: from a menu, through its strategy, to a legal answer."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from poker_ai.brains.answers import (
    CALL,
    CHECK,
    FOLD,
    ask,
    first_offered,
    make_legal,
    plainly,
    read_action,
    reasoning_of,
)
from poker_ai.brains.character.mood import Mood
from poker_ai.brains.character.tells import PLAIN_HONESTY, give_tell
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import NpcStrategy, find_strategy
from poker_ai.brains.sentences import reason_for
from poker_ai.ecs.bus import refuse_async
from poker_ai.errors import quote
from poker_ai.game.npcs.minds import Minds, SeatMind, Thought
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import Failure, World
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.seeds import Stream
from poker_ai.solver.pausing import work_on
from poker_ai.table import ActionType

THOUGHT_IN_A_FRAME = 0.001  # seconds of real time, after which no new step is begun
MAX_ABSENT = 100  # past this, whoever has been away longest is forgotten


def takes_turn(event: object, menu: ev.ActionRequired) -> bool:
    """Whether an event is a move in the place of whoever was offered the menu."""
    if isinstance(event, ev.TurnAction):
        return event.player_id in (None, menu.player_id) and event.turn_id in (None, menu.turn_id)
    return isinstance(event, (ev.ActionTaken, ev.Leave, ev.SitOut)) and event.player_id == menu.player_id


class Brain:
    def __init__(self, world: World, props: PokerAI, minds: Minds) -> None:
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
        if self.props.think_time:
            pace = self.world.stream("think time", menu.player_id, self.minds.seat(menu.player_id).turns)
            self.minds.thoughts.append(Thought(menu, round(self.props.think_time * (0.5 + pace()), 6)))
        elif self._is_overtaken(menu):
            self.minds.thoughts.append(thought := Thought(menu, 0.0))
            self.conclude(thought)
        else:
            self.answer(menu)

    def think_ahead(self, thought: Thought) -> None:
        """Do a frame's share of a personality's work, so that little is left for the frame of its answer."""
        menu, strategy, thought.ready = thought.menu, self.strategy, True
        if menu.context is not None and isinstance(strategy, Personality):
            context = menu.context.model_copy()
            self._brief(vars(context), menu.player_id, self.minds.seats.get(menu.player_id) or SeatMind())
            with suppress(Exception):  # the answer will meet the same failure, and report it
                thought.ready = work_on(partial(strategy.policy, menu.actions, context), THOUGHT_IN_A_FRAME)

    def conclude(self, thought: Thought) -> None:
        """Answer, unless a move that the game has queued for this seat turns out to be taken."""
        if not any(thought is each for each in self.minds.thoughts):
            return
        if self._is_overtaken(thought.menu):
            self.bus.defer(lambda: self.conclude(thought))
        else:
            self.minds.stop_thinking(thought.menu.player_id)
            self.answer(thought.menu)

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
            mind.bluffing = reasoning.purpose == "bluff"
            if self.props.tells and action is not FOLD:
                self._tell(context, id, mind)
            if bus.is_heard("poker.reasoning"):
                bus.post(
                    "poker.reasoning",
                    trusted(ev.Reasoning, player_id=id, turn_id=turn_id, reasoning=reasoning),
                )
        word = menu.word_for(action) if menu.spellings else None
        move = {"player_id": id, "action": action, "raise_to": raise_to, "turn_id": turn_id, "word": word}
        bus.post("poker.turnAction", trusted(ev.TurnAction, move))

    def observe(self, seat_id: str, event: ev.Event) -> None:
        """Pass an event to the strategy's `observe`, if it has one and the seat may hear it."""
        observer = self.observer
        if observer is not None and ev.may_hear(seat_id, event):
            try:
                refuse_async(observer(event.event_name, event, self.minds.seat(seat_id).state))
            except Exception as failure:
                self.bus.report(self._source, failure, event.event_name, seat_id)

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

    def show_off(self, result: ev.HandOver) -> None:
        """Let a seat that has just stolen the pot show how, if it likes to."""
        for id, mind in self.minds.seats.items():
            stole_it, mind.bluffing = mind.bluffing and id == result.winner_id, False
            traits = self.traits if stole_it and self.props.holds(id) else None
            wants_to = traits and self.world.stream("shows", id, mind.turns)() < traits.showing
            if wants_to and not any(isinstance(event, ev.DealRequest) for _, event in self.bus.pending()):
                self.bus.post("poker.show", trusted(ev.Show, player_id=id))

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

    def _is_overtaken(self, menu: ev.ActionRequired) -> bool:
        queued = self.bus.pending()
        return (
            bool(queued) and menu.turn_id is not None and any(takes_turn(event, menu) for _, event in queued)
        )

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
        fields = context.__dict__
        self._brief(fields, id, mind)
        fields["reasoning"] = None
        fields["rng"] = stream.fork(mind.turns)
        fields["state"] = mind.state
        if mind.began_with is None and context.stack is not None:
            mind.began_with = context.stack + next((seat.paid for seat in context.seats if seat.id == id), 0)
            mind.big_blind = context.big_blind or 0
        return fields

    def _brief(self, fields: dict[str, Any], id: str, mind: SeatMind) -> None:
        """The part of that which a policy reads."""
        props = self.props
        fields["player_id"] = fields["player_id"] or id
        fields["aggression"] = props.aggression
        fields["difficulty"], fields["exact_skill"] = props.level, props.skill
        fields["memory"], fields["tilt"] = (
            (self.minds.memory, mind.mood.tilt) if props.memory else (None, 0.0)
        )

    def _decide(
        self, menu: Sequence[ActionType], context: NpcContext, id: str
    ) -> tuple[ActionType, float | None, StrategyReasoning]:
        hole_cards = (*context.hole_cards,)  # the strategy may change its context
        try:
            answer = ask(self.strategy, menu, context)
        except Exception as failure:
            self.bus.report(self._source, failure, player_id=id)
            action, _ = make_legal(FOLD, None, menu, context)
            return action, None, reason_for(hole_cards, "failed", {"move": action.value})
        if read_action(answer.word) is None:
            hint = " Return the policy's decide()." if hasattr(answer.word, "decide") else ""
            message = f"{self._source} answered {quote(answer.word)}, which is no action.{hint}"
            self.bus.on_failure(Failure(message, self._source, id))
        try:
            reasoning = reasoning_of(answer, hole_cards)
        except Exception as failure:  # a bad explanation does not cost the move
            self.bus.report(self._source, failure, player_id=id)
            reasoning = plainly(answer.action, hole_cards)
        return answer.action, answer.raise_to, reasoning

    def _tell(self, context: NpcContext, id: str, mind: SeatMind) -> None:
        traits = self.traits
        honesty = PLAIN_HONESTY if traits is None else traits.honesty
        rng = self.world.stream("tells", id, mind.turns)
        if tell := give_tell(context.hole_cards, context.community_cards, honesty, rng):
            self.bus.post("poker.tell", trusted(ev.Tell, player_id=id, tell=tell))
