"""One PokerAI at work: from a menu, through its strategy, to a legal answer."""

from collections.abc import Callable, Container, Iterable, Sequence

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
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.registry import NpcStrategy
from poker_ai.brains.sentences import reason_for
from poker_ai.ecs.bus import refuse_async
from poker_ai.errors import quote
from poker_ai.game.bus import Failure
from poker_ai.game.npcs.briefing import Briefer
from poker_ai.game.npcs.manner import in_its_words
from poker_ai.game.npcs.minds import Minds, Work
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.npcs.role import Role
from poker_ai.game.npcs.scripts import scripted
from poker_ai.game.npcs.tells import tell
from poker_ai.game.world import World
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType

MAX_ABSENT = 100  # absent players remembered; past this, the longest absent is forgotten


class Brain:
    def __init__(self, world: World, props: PokerAI, minds: Minds) -> None:
        self.world, self.bus, self.props, self.minds = world, world.bus, props, minds
        self._role = Role(props.personality)
        self.briefer = Briefer(world, minds, lambda: self.role)

    @property
    def role(self) -> Role:
        if self.props.personality is not self._role.prop:
            self._role = Role(self.props.personality)
        return self._role

    @property
    def observer(self) -> Callable[..., object] | None:
        return self.role.observer

    def strategy_of(self, seat_id: str) -> NpcStrategy:
        return self.role.strategy_of(self.minds.seats.get(seat_id))

    def traits_of(self, seat_id: str) -> Traits | None:
        character = self.role.character_of(self.minds.seats.get(seat_id))
        return character.traits if character else None

    def proneness_of(self, seat_id: str) -> float | None:
        """Return how prone a seat's NPC is to tilt after a loss, or None if it has no moods."""
        traits, tilt = self.traits_of(seat_id), self.role.tilt
        return (traits.tilt if traits and tilt is None else tilt) if self.props.memory else None

    def answer(self, menu: ev.ActionRequired, work: Work | None = None, props: PokerAI | None = None) -> None:
        """Answer a menu now. For a decision made in steps, pass its `work` and the `props` it began with."""
        id, context, turn_id = menu.player_id, menu.context, menu.turn_id
        mind, bus = self.minds.seat(id), self.bus
        mind.turns += 1
        script = mind.script.pop(0) if mind.script else None
        if context is None:
            wanted = [script.action] if script else []
            action = first_offered(menu.actions, *wanted, CHECK, CALL, FOLD)
            raise_to = script.raise_to if script and action is script.action else None
        else:
            # A personality's steps only fill the world's cache (`notes`). A plug-in's steps produce its
            # answer.
            stepped = work if work and work.state_before is not None else None
            if stepped:
                briefed = stepped.context
            else:
                briefed = self.briefer.for_an_answer(menu, context, props or self.props, mind.turns)
            role, chosen_tell = self.role, None
            strategy, character = role.strategy_of(mind), role.character_of(mind)
            if script:
                action, raise_to, reasoning = scripted(script, strategy, menu.actions, briefed)
            else:
                action, raise_to, reasoning, chosen_tell = self._decide(
                    stepped or strategy, menu.actions, briefed, id
                )
            manner = character.manner if character else None
            reasoning = in_its_words(reasoning, self.world.words, self.props.voice, manner, mind.turns)
            if briefed.state is not mind.state and isinstance(briefed.state, dict):
                mind.state = briefed.state  # the strategy replaced `context.state`
            context.write_reasoning(reasoning)
            mind.bluffing = reasoning.purpose == "bluff"
            if chosen_tell:
                bus.post("poker.tell", chosen_tell)
            elif self.props.tells and action is not FOLD:
                tell(self.world, character.traits if character else None, context, id, mind.turns)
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

    def forget(self, gone: Iterable[str], seated: Container[str]) -> None:
        """Handle players leaving.

        An NPC that comes back keeps its `state` and turn count, but not its mood.
        """
        seats = self.minds.seats
        for id in gone:
            self.briefer.forget(id)
            if id in seats:
                seats[id] = seats.pop(id)
                seats[id].mood = Mood()
                if progress := seats[id].progress:
                    progress.sat_down_with = None
        for id in [id for id in seats if id not in seated][:-MAX_ABSENT]:
            del seats[id]

    @property
    def _source(self) -> str:
        return self.role.name

    def _decide(
        self, strategy: Callable[..., object], menu: Sequence[ActionType], context: NpcContext, id: str
    ) -> tuple[ActionType, float | None, StrategyReasoning, ev.Tell | None]:
        hole_cards = (*context.hole_cards,)  # the strategy may change its context
        try:
            answer = ask(strategy, menu, context)
        except Exception as failure:
            self.bus.report(self._source, failure, player_id=id)
            action, _ = make_legal(FOLD, None, menu, context)
            return action, None, reason_for(hole_cards, "failed", {"move": action.value}), None
        if read_action(answer.word) is None:
            hint = " Return the policy's decide()." if hasattr(answer.word, "decide") else ""
            message = f"{self._source} answered {quote(answer.word)}, which is no action.{hint}"
            self.bus.on_failure(Failure(message, self._source, id))
        reasoning = gesture = None
        try:
            reasoning = reasoning_of(answer, hole_cards)
            gesture = None if answer.tell is None else ev.Tell(player_id=id, tell=answer.tell)
        except Exception as failure:  # the move stands even if its reasoning or tell is invalid
            self.bus.report(self._source, failure, player_id=id)
        return answer.action, answer.raise_to, reasoning or plainly(answer.action, hole_cards), gesture
