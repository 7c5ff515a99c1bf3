"""The system behind PokerAI: it hands each menu to the brain that holds the seat, and keeps them informed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from poker_ai.brains.character.counter import count_choices, settled_by
from poker_ai.brains.character.memory import Memory
from poker_ai.ecs import Entity, System, register_system
from poker_ai.errors import quote, suggest
from poker_ai.game.clock import Wait, less
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from poker_ai.game.npcs import feelings, phases, thinking
from poker_ai.game.npcs.brain import Brain
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import NpcSeats, World
from poker_ai.protocol import events as ev
from poker_ai.tracking import TrackedHand


@register_system(PokerAI)
class PokerAISystem(System, NpcSeats):
    """The system that answers `poker.actionRequired` for NPCs, under the built-in director or a game's own.

    It starts by itself when a world gains a `PokerAI`. It also keeps the NPCs' memory, moods and phases.
    """

    world: World
    # Before the director, so that it can deal in the same frame in which an NPC's move ends a hand.
    order = -20

    def start(self) -> None:
        """Listen for turns, and for the events that NPCs learn from."""
        self._by_entity: dict[Entity, Brain] = {}
        self._brains: list[Brain] = []
        self._observing = False
        self._tracker = tracker_of(self.world)
        self._tracker.on_end.append(self._remember)
        self.world.npcs = self
        self.world.clock.timers.append(self)
        self._listen("poker.dealRequest", lambda _: self._watch_for_observers())
        self._listen("poker.script", self._on_direction)
        self._listen("poker.setMood", self._on_direction)
        self._listen("poker.actionRequired", self._on_action_required)
        self._expect_own_director(True)
        self._listen("poker.handStarted", self._on_hand_started)
        self._listen("poker.actionTaken", self._on_action_taken)
        self._listen("poker.cardsShown", self._on_cards_shown)
        self._listen("poker.cardsRevealed", self._on_cards_revealed)
        self._listen("poker.handOver", self._on_hand_over)
        self._listen("poker.seats", self._on_seats)
        # Build the validator now, so that a game's first menu does not stall.
        if not self.world.query(TableState):
            ev.ActionRequired.model_rebuild()

    def component_added(self, entity: Entity, component: object) -> None:
        """Start a brain for a new `PokerAI`, or note that the world now has the built-in director.

        Args:
            entity: The entity that has the component.
            component: The new component.
        """
        if isinstance(component, PokerAI):
            brain = Brain(self.world, component, entity.get(Minds) or entity.add(Minds()))
            self._by_entity[entity] = brain
            # The newest entity, as always while a scene loads.
            if entity.name == next(reversed(self.world.entities)):
                self._brains.append(brain)
                if brain.observer is not None:
                    self._watch_for_observers()
            else:
                self._order_brains()
        elif isinstance(component, TableState):
            self._expect_own_director(False)

    def component_removed(self, entity: Entity, component: object) -> None:
        """Stop a removed `PokerAI` and resend its open turn, or abandon the hand if the table was removed.

        Args:
            entity: The entity that had the component.
            component: The removed component.
        """
        if isinstance(component, PokerAI):
            unanswered = self._by_entity.pop(entity).minds.thoughts
            entity.remove(Minds)
            self._order_brains()
            for thought in unanswered:  # whoever holds the seat now must hear of its turn
                self.bus.hold("poker.actionRequired", thought.menu)
        elif isinstance(component, TableState):  # the removed table's hand will never end
            self._expect_own_director(True)
            for brain in self._brains:
                brain.minds.abandon_hand()

    def update(self, dt: float) -> None:
        """Do one frame's work on the next decision, and answer if its think time is up.

        Args:
            dt: The seconds since the last frame.
        """
        self._watch_for_observers()
        self._notice_takeover()
        self._hand_over_lost_seats()
        if waiting := [(thought, brain) for brain in self._brains for thought in brain.minds.thoughts]:
            thought, brain = min(waiting, key=lambda pair: pair[0].seconds_left)
            if thinking.work_on(brain, thought, dt) and not thought.seconds_left:
                self.bus.defer(lambda: thinking.conclude(brain, thought))

    def next_wait(self) -> Wait | None:
        """Tell the world's clock which think time ends first.

        Returns:
            That wait, or None if no NPC is thinking.
        """
        waits = [
            Wait(
                thought.seconds_left,
                overtime=bool(thought.steps or thought.frames) and not thought.seconds_left,
            )
            for brain in self._brains
            for thought in brain.minds.thoughts
        ]
        return min(waits, default=None)

    def pass_time(self, seconds: float) -> None:
        """Count down every NPC's think time.

        Args:
            seconds: The game time that has passed.
        """
        for brain in self._brains:
            for thought in brain.minds.thoughts:
                thought.seconds_left = less(thought.seconds_left, seconds)

    def holds(self, seat_id: str) -> bool:
        """Check whether an NPC plays a seat.

        Args:
            seat_id: The seat's id.

        Returns:
            True if any `PokerAI` in the world holds the seat.
        """
        return self.holder(seat_id) is not None

    def is_thinking_of(self, turn_id: int) -> bool:
        """Check whether an NPC is still deciding a turn.

        Args:
            turn_id: The turn's id, from its `poker.actionRequired`.

        Returns:
            True if an NPC has received the turn and not yet answered.
        """
        return any(brain.minds.is_thinking_of(turn_id) for brain in self._brains)

    def _on_direction(self, request: ev.Script | ev.SetMood) -> None:
        id, tables = request.player_id, self.world.query(TableState)
        brain = self.holder(id)
        seated = [seat.id for _, table in tables for seat in (*table.match.seats, *table.match.joining)]
        if brain is None or (tables and id not in seated):
            reason = f"No NPC has the seat {quote(id)}. {suggest(id, filter(self.holder, seated))}"
            refusal = ev.Rejected.model_construct(request=request.event_name, player_id=None, reason=reason)
            self.bus.post("poker.rejected", refusal)
        elif isinstance(request, ev.SetMood):
            feelings.set_mood(brain, request)
        else:
            brain.minds.think_again(id)
            brain.minds.seat(id).script = [move.model_copy() for move in request.moves]

    def _hand_over_lost_seats(self) -> None:
        """Stop a brain from thinking for a seat that it no longer holds, and resend the menu for the new
        holder.
        """
        for brain in self._brains:
            for thought in brain.minds.thoughts:
                if self.holder(thought.menu.player_id) is not brain:
                    brain.minds.stop_thinking(thought.menu.player_id)
                    self.bus.post("poker.actionRequired", thought.menu)

    def _notice_takeover(self) -> None:
        """A brain that was given a seat in the middle of its turn missed the menu. Have it sent again."""
        for _, table in self.world.query(TableState):
            actor = table.play.hand.actor if table.play else None
            if actor and not any(b.minds.thoughts for b in self._brains) and self.holder(actor.id):
                table.resumed = True

    def _listen(self, name: str, listener: Callable[[Any], object]) -> None:
        # Run before a game's listeners, so that a save made in one of them includes the event's effect on
        # NPCs.
        self.bus.on(name, listener, order=self.order)

    def _order_brains(self) -> None:
        self._brains = [self._by_entity[e] for e, _ in self.world.query(PokerAI) if e in self._by_entity]
        self._watch_for_observers()

    def holder(self, seat_id: str) -> Brain | None:
        """Find the brain that plays a seat.

        Args:
            seat_id: The seat's id.

        Returns:
            The brain of the oldest entity whose `PokerAI` holds the seat, or None.
        """
        for brain in self._brains:
            held = brain.props.seat_ids
            if held is None or seat_id in held:
                return brain
        return None

    def _memories(self) -> list[Memory]:
        return [brain.minds.memory for brain in self._brains if brain.props.memory]

    def _on_action_required(self, menu: ev.ActionRequired) -> None:
        brain = self.holder(menu.player_id)
        if brain is not None:
            if brain.observer is not None:
                self._watch_for_observers()
                brain.observe(menu.player_id, menu)
            thinking.ask(brain, menu)

    def _expect_own_director(self, expected: bool) -> None:
        """Listen for moves that the game makes for an NPC, but only under a game's own director.

        The built-in director reports each move that it accepts, whereas a game's own may not.
        """
        for name in ("poker.turnAction", "poker.leave", "poker.sitOut"):
            (self._listen if expected else self.bus.off)(name, self._on_games_move)

    def _on_games_move(self, move: ev.TurnAction | ev.Leave | ev.SitOut) -> None:
        for brain in self._brains:
            for thought in brain.minds.thoughts:
                if ev.takes_turn(move, thought.menu):
                    brain.minds.stop_thinking(thought.menu.player_id)

    def _on_hand_started(self, event: ev.HandStarted) -> None:
        if self._watch_for_observers():
            self._observe(event)
        self._begin_phases(self._tracker.hand.stacks | self._tracker.hand.began_with, sitting_down=True)

    def _with_progress(self, seat_ids: Iterable[str]) -> list[tuple[Brain, str]]:
        """Those of the seats whose personalities have quirks or phases."""
        if not any(brain.role.has_progress for brain in self._brains):
            return []
        return [(brain, id) for id in seat_ids if (brain := self.holder(id)) and brain.role.has_progress]

    def _begin_phases(self, stacks: Mapping[str, float], *, sitting_down: bool = False) -> None:
        """Begin the phases that are due.

        Their events jump the queue, to precede the next hand's first menu.
        """
        told: list[ev.Event] = []
        for brain, id in self._with_progress([*{**self._tracker.hand.seats, **stacks}]):
            if sitting_down:
                phases.sit_down(brain, id, stacks.get(id))
            told += phases.begin_phases(brain, id, stacks)
        if told:
            self.bus.interject([(event.event_name, event) for event in told])

    def _next_stacks(self) -> Mapping[str, float]:
        """Return the stacks for the next hand.

        The director may have reset or adjusted them since the last.
        """
        for _, table in self.world.query(TableState):
            return {seat.id: seat.stack for seat in table.match.seats}
        return self._tracker.hand.stacks

    def _remember(self, hand: TrackedHand) -> None:
        self.world.notes.clear()
        if memories := self._memories():
            counts = count_choices(hand)
            for memory in memories:
                memory.add_hand(counts)

    def _on_action_taken(self, event: ev.ActionTaken) -> None:
        for brain in self._brains:
            if brain.minds.thoughts:  # the game may have moved for a seat that was still thinking
                brain.minds.stop_thinking(event.player_id)

    def _on_cards_shown(self, event: ev.CardsShown) -> None:
        for brain in self._brains:
            if mind := brain.minds.seats.get(event.player_id):
                mind.bluffing = False

    def _on_cards_revealed(self, event: ev.CardsRevealed) -> None:
        hand = self._tracker.hand
        if hand.phase == "over":
            tallies = settled_by(hand, event.player_id, event.cards)
            for memory in self._memories():
                memory.see_revealed(event.player_id, tallies)
            for brain in self._brains:
                feelings.see_revealed(brain, hand, event)

    def _on_hand_over(self, event: ev.HandOver) -> None:
        for brain in self._brains:
            brain.minds.thoughts = []
            feelings.feel(brain, self._tracker.hand, event)
            feelings.show_off(brain, event)
        for brain, id in (counted := self._with_progress(self._tracker.hand.players)):
            phases.count_hand(brain, id)
        if counted:
            self._begin_phases(self._next_stacks())
        self._watch_for_observers()

    def _on_seats(self, event: ev.Seats) -> None:
        for brain in self._brains:
            brain.forget(event.left, {seat.id for seat in event.seats})
        if self._tracker.hand.phase != "playing":
            self._begin_phases(self._next_stacks())

    def _watch_for_observers(self) -> bool:
        """Subscribe to all events once any strategy has an `observe`. Return whether this call subscribed."""
        if self._observing or all(brain.observer is None for brain in self._brains):
            return False
        self._observing = True
        for name, model in ev.EVENTS.items():
            if model.audience != "request" and model is not ev.ActionRequired:
                self._listen(name, self._observe)
        return True

    def _observe(self, event: ev.Event) -> None:
        if any(event is table.reminder for _, table in self.world.query(TableState)):
            return
        for seat_id in self._seats_present(event):
            if brain := self.holder(seat_id):
                brain.observe(seat_id, event)

    def _seats_present(self, event: ev.Event) -> list[str]:
        """Return the table's seat ids. Under a game's own director, those named by props or events."""
        for _, table in self.world.query(TableState):
            return [seat.id for seat in table.match.seats]
        named = [id for brain in self._brains for id in (*(brain.props.seat_ids or ()), *brain.minds.seats)]
        if isinstance(event, (ev.HoleCards, ev.ActionTaken)):
            named.append(event.player_id)
        return list(dict.fromkeys(named))
