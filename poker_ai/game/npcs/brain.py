"""One PokerAI at work: from a menu, through its strategy, to a legal answer."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any
from zlib import crc32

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
from poker_ai.brains.character.voice import shipped_voice, voice_of
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import NpcStrategy, find_strategy, tilt_asked_for
from poker_ai.brains.sentences import reason_for, retold
from poker_ai.brains.stepping import steps_of, thinks_in_steps
from poker_ai.ecs.bus import refuse_async
from poker_ai.errors import quote
from poker_ai.game.npcs.minds import Minds, SeatMind, Thought, Work
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.npcs.scripts import scripted
from poker_ai.game.world import Failure, World
from poker_ai.language import ENGLISH
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Difficulty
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


def _directs(event: object, menu: ev.ActionRequired) -> bool:
    return isinstance(event, (ev.Script, ev.SetMood)) and event.player_id == menu.player_id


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
    def proneness(self) -> float | None:
        """How much a loss upsets it, or None if it has no moods."""
        traits = self.traits
        tilt = traits.tilt if traits and self._tilt is None else self._tilt
        return tilt if self.props.memory else None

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
        elif self.world.frames and self._takes_steps(menu):  # a world with no frames has none to drop
            self.minds.thoughts.append(Thought(menu, 0.0))
        elif self._is_overtaken(menu):
            self.minds.thoughts.append(thought := Thought(menu, 0.0))
            self.conclude(thought)
        else:
            self.answer(menu)

    def work_on(self, thought: Thought) -> bool:
        """Do a frame's share of the work. May it answer, once its time is up?"""
        menu, strategy = thought.menu, self.strategy
        if thought.work and thought.work.strategy is not strategy:  # the personality was changed
            thought.work, thought.steps, thought.ready = None, 0, False
        if thought.ready:
            return True
        if thought.work or self._takes_steps(menu):
            catching_up = 0 if thought.work else thought.steps  # after a load
            thought.work = thought.work or self._begin(menu)
            thought.ready = thought.work.take(catching_up + 1)
            thought.steps += 1
            return thought.ready
        if thought.seconds_left > 0:  # or else the answer does what is left
            thought.ready = True
            if menu.context is not None and isinstance(strategy, Personality):
                context = self._briefed(menu.context, menu.player_id)
                with suppress(Exception):  # the answer will meet the same failure, and report it
                    thought.ready = work_on(
                        lambda: strategy.policy(menu.actions, context).values, THOUGHT_IN_A_FRAME
                    )
        return True

    def conclude(self, thought: Thought) -> None:
        """Answer, once the game's queued moves and directions for this seat have had their turn."""
        if not any(thought is each for each in self.minds.thoughts):
            return
        if self._is_overtaken(thought.menu):
            self.bus.defer(lambda: self.conclude(thought))
        else:
            self.minds.stop_thinking(thought.menu.player_id)
            self.answer(thought.menu, thought.work)

    def answer(self, menu: ev.ActionRequired, work: Work | None = None) -> None:
        id, context, turn_id = menu.player_id, menu.context, menu.turn_id
        mind, bus = self.minds.seat(id), self.bus
        mind.turns += 1
        script = mind.script.pop(0) if mind.script else None
        if context is None:
            wanted = [script.action] if script else []
            action = first_offered(menu.actions, *wanted, CHECK, CALL, FOLD)
            raise_to = script.raise_to if script and action is script.action else None
        else:
            # A personality's steps only fill its caches. A plug-in's have its answer.
            stepped = work if work and work.state_before is not None else None
            fields = vars(context) if stepped else self._prepare(context, id, mind, mind.turns)
            if script:
                action, raise_to, reasoning = scripted(script, self.strategy, menu.actions, context)
            else:
                action, raise_to, reasoning = self._decide(
                    stepped or self.strategy, menu.actions, context, id
                )
            reasoning = self._in_its_words(reasoning, mind.turns)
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
        return bool(queued) and any(
            _directs(event, menu) or (menu.turn_id is not None and takes_turn(event, menu))
            for _, event in queued
        )

    def _take_personality(self) -> None:
        self._personality = self.props.personality
        self._strategy = find_strategy(self._personality)
        self._observer: Callable[..., object] | None = getattr(self._strategy, "observe", None)
        self._thinks_in_steps, self._tilt = thinks_in_steps(self._strategy), tilt_asked_for(self._personality)
        self._manner = (
            shipped_voice(self._strategy.manner) if isinstance(self._strategy, Personality) else None
        )
        if isinstance(self._strategy, Personality) or self.props.tells:
            from poker_ai.brains.pro import load_tables  # a game with neither never pays for them

            load_tables()

    @property
    def _source(self) -> str:
        personality = self.props.personality
        return f"strategy {personality if isinstance(personality, str) else personality.base}"

    def _takes_steps(self, menu: ev.ActionRequired) -> bool:
        strategy, context = self.strategy, menu.context
        if (mind := self.minds.seats.get(menu.player_id)) and mind.script:
            return False
        if context is None or not isinstance(strategy, Personality):
            return context is not None and self._thinks_in_steps
        return self.props.level is Difficulty.EXPERT and strategy.may_solve(
            self._briefed(context, menu.player_id)
        )

    def _begin(self, menu: ev.ActionRequired) -> Work:
        strategy, context, id = self.strategy, menu.context, menu.player_id
        assert context is not None
        if isinstance(strategy, Personality):
            return Work(strategy, strategy.thinking(menu.actions, self._briefed(context, id)), None)
        mind = self.minds.seat(id)
        before = mind.state
        with suppress(Exception):  # a state that cannot be copied cannot be saved either
            before = deepcopy(before)
        self._prepare(context, id, mind, mind.turns + 1)
        return Work(strategy, steps_of(strategy, [*menu.actions], context), before)

    def _briefed(self, context: NpcContext, id: str) -> NpcContext:
        """A copy of a context, with all that a policy reads."""
        context = context.model_copy()
        self._brief(vars(context), id, self.minds.seats.get(id) or SeatMind())
        return context

    def _prepare(self, context: NpcContext, id: str, mind: SeatMind, turn: int) -> dict[str, Any]:
        """Set what the strategy is owed. Returns the context's fields."""
        stream = self._streams.get(id)
        if stream is None:
            stream = self._streams[id] = self.world.stream("decisions", id)
        fields = context.__dict__
        self._brief(fields, id, mind)
        fields["reasoning"] = None
        fields["rng"] = stream.fork(turn)
        fields["state"] = mind.state
        if mind.began_with is None and context.stack is not None:
            mind.began_with = context.stack + next((seat.paid for seat in context.seats if seat.id == id), 0)
            mind.big_blind = context.big_blind or 0
        return fields

    def _brief(self, fields: dict[str, Any], id: str, mind: SeatMind) -> None:
        props = self.props
        fields["player_id"] = fields["player_id"] or id
        fields["aggression"] = mind.mood.aggression(props.aggression)
        fields["difficulty"], fields["exact_skill"] = props.level, props.skill
        fields["memory"], fields["grudges"] = (
            (self.minds.memory, {**mind.grudges}) if props.memory else (None, None)
        )
        fields["tilt"] = mind.mood.tilt if props.memory or mind.mood.staged else 0.0

    def _in_its_words(self, reasoning: StrategyReasoning, turn: int) -> StrategyReasoning:
        say, voice = self.world.words, self.props.voice
        if say is ENGLISH and voice is None and self._manner is None:
            return reasoning
        voices = [each.lines for each in (voice and voice_of(voice), self._manner) if each]

        def manner(name: str) -> str | None:
            lines = next((each[name] for each in voices if name in each), None)
            whim = crc32(f"{reasoning.hand} {turn} {name}".encode(errors="replace"))
            return lines[whim // 7 % len(lines)] if lines else None

        return retold(reasoning, say, manner)

    def _decide(
        self, strategy: Callable[..., object], menu: Sequence[ActionType], context: NpcContext, id: str
    ) -> tuple[ActionType, float | None, StrategyReasoning]:
        hole_cards = (*context.hole_cards,)  # the strategy may change its context
        try:
            answer = ask(strategy, menu, context)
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
