"""The system behind PokerBetting. It translates between the bus and rules that know nothing of it."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from poker_ai.ecs import Entity, System, register_system
from poker_ai.errors import IllegalAction, quote, suggest
from poker_ai.game.clock import DECIMALS, Wait, less
from poker_ai.game.director import perks
from poker_ai.game.director.announcer import Announcer
from poker_ai.game.director.floor import Floor
from poker_ai.game.director.hand_eval import resolve
from poker_ai.game.director.props import Pacing, PokerBetting, Showdown
from poker_ai.game.director.slips import refuse_slips
from poker_ai.game.director.state import HandInPlay, TableState
from poker_ai.game.following import TrackerSystem
from poker_ai.game.world import World
from poker_ai.protocol import events as ev
from poker_ai.table import ActionType, Stakes, Structure
from poker_ai.table.deal import deal_cards
from poker_ai.table.finishes import knockouts

MUCKED = -1  # the strength given to a mucked hand, which loses to every other
SHORTEST_TIMED_HAND = 1.0  # seconds. If hands took no time, the next timed level would never arrive


@register_system(PokerBetting)
class PokerBettingSystem(System):
    """The system that runs a world's table: it deals, takes moves and pays pots.

    It starts by itself when a world gains a `PokerBetting`.
    """

    world: World
    order = -10
    _director: "Director | None" = None

    def component_added(self, entity: Entity, component: object) -> None:
        """Open the table when a `PokerBetting` is added.

        Args:
            entity: The entity that has the component.
            component: The new component. Other types are ignored.
        """
        if isinstance(component, PokerBetting):
            table = entity.get(TableState) or entity.add(TableState.of(component))
            self._director = Director(self.world, component, table)
            for name, listener in self._director.listeners.items():
                self.bus.on(name, listener, order=self.order)
            self.world.clock.timers.append(self._director)
            following = self.world.add_system(TrackerSystem())
            following.read_menus(False)
            if not table.resumed:
                following.tracker.open_table(table.seats())

    def component_removed(self, entity: Entity, component: object) -> None:
        """Close the table when its `PokerBetting` is removed, abandoning any hand in play.

        Args:
            entity: The entity that had the component.
            component: The removed component. Other types are ignored.
        """
        if isinstance(component, PokerBetting) and self._director:
            for name, listener in self._director.listeners.items():
                self.bus.off(name, listener)
            self.world.earlier_hands += self._director.match.hands
            self.world.clock.timers.remove(self._director)
            self.world.add_system(TrackerSystem()).read_menus(True)
            self._director = None
            entity.remove(TableState)

    def update(self, dt: float) -> None:
        """Do whatever is due: an automatic deal, a time-out, or repeating the open turn after a load.

        Args:
            dt: The seconds since the last frame. Unused, since the world's clock runs the timers.
        """
        if self._director:
            self._director.update()


class Director:
    def __init__(self, world: World, props: PokerBetting, table: TableState) -> None:
        self.world, self.props, self.table, self.match = world, props, table, table.match
        self.announce = Announcer(world.bus, table.match)
        self._floor = floor = Floor(props, table, self.announce)
        self.listeners: dict[str, Callable[[Any], None]] = {
            "poker.dealRequest": self._on_deal_request,
            "poker.turnAction": self._on_turn_action,
            "poker.continue": self._on_continue,
            "poker.showdown.resolved": self._on_showdown_resolved,
            "poker.join": partial(self._on_players_request, floor.join),
            "poker.leave": partial(self._on_players_request, floor.leave),
            "poker.sitOut": partial(self._on_players_request, floor.sit),
            "poker.sitIn": partial(self._on_players_request, floor.sit),
            "poker.show": partial(self._on_players_request, floor.show),
            "poker.adjustChips": partial(self._on_players_request, floor.adjust_chips),
            "poker.peek": self._on_perk,
            "poker.replaceCard": self._on_perk,
        }

    def next_wait(self) -> Wait | None:
        table, props = self.table, self.props
        if table.play is None:
            deals = props.auto_deal and self.match.can_deal(props.is_tournament)
            return Wait(less(table.deal_in, 0)) if deals else None
        if props.turn_time and self._is_on_the_clock():
            return Wait(less(props.turn_time, table.waited), on_a_person=True)
        return None

    def pass_time(self, seconds: float) -> None:
        table, props = self.table, self.props
        if self.match.hands and props.has_timed_levels:
            table.levels.tick(seconds)
        if props.auto_deal:
            table.deal_in = less(table.deal_in, seconds)
        if props.turn_time and self._is_on_the_clock():
            table.waited = round(table.waited + seconds, DECIMALS)

    def update(self) -> None:
        if self.table.resumed:
            self.world.bus.defer(self._ask_again)
        if (wait := self.next_wait()) and not wait.seconds:
            self.world.bus.defer(self._time_out if self.table.play else lambda: self._deal({}, []))

    def _on_deal_request(self, request: ev.DealRequest) -> None:
        try:
            if request.model_extra:
                refuse_slips(request)
            self._deal(
                request.hole_cards or {}, request.board or [], request.straddle or 0, request.bomb_pot or 0
            )
        except IllegalAction as refusal:
            self.announce.rejected(request, refusal)

    def _on_turn_action(self, request: ev.TurnAction) -> None:
        play = self.table.play
        actor = play.hand.actor if play else None
        try:
            if play is None or actor is None:
                raise IllegalAction("Nobody is to act.")
            turn_id, player_id = request.turn_id, request.player_id
            if turn_id is not None and turn_id != self.table.turn_id:
                raise IllegalAction(f"Turn {quote(turn_id)} is not open: this is turn {self.table.turn_id}.")
            if player_id is not None and player_id != actor.id:
                seated = [seat.id for seat in self.match.seats]
                if player_id not in seated:
                    raise IllegalAction(f"{quote(player_id)} has no seat. {suggest(player_id, seated)}")
                raise IllegalAction(f"It is {actor.id}'s turn, so {player_id} cannot act.")
            if request.__pydantic_extra__:
                refuse_slips(request)
            taken = play.hand.act(request.action, request.raise_to)
        except IllegalAction as refusal:
            self.announce.rejected(request, refusal, request.player_id or (actor.id if actor else None))
            return
        self.announce.action(play.hand, taken)
        self._play_on(play, turn_was_open=True)

    def _on_continue(self, request: ev.Continue) -> None:
        play = self.table.play
        if play is None or not play.waiting:
            self.announce.rejected(request, "The table is not waiting.")
            return
        play.waiting = False
        if self._take_step(play):
            self._play_on(play)

    def _on_showdown_resolved(self, answer: ev.ShowdownResolved) -> None:
        play = self.table.play
        if play and self._settles(play, answer):
            play.judging, play.strengths = False, {id: hand.strength for id, hand in answer.hands.items()}
            self._play_on(play)

    def _on_players_request(self, obey: Callable[[Any], None], request: Any) -> None:
        id = request.id if isinstance(request, ev.Join) else request.player_id
        try:
            obey(request)
        except IllegalAction as refusal:
            self.announce.rejected(request, refusal, id)
            return
        play = self.table.play
        if play and play.hand.actor and self.match.is_absent(play.hand.actor.id):
            self._play_on(play, turn_was_open=True)

    def _on_perk(self, request: ev.Peek | ev.ReplaceCard) -> None:
        play = self.table.play
        try:
            if play is None:
                raise IllegalAction("No hand is being played.")
            refuse_slips(request)
            if isinstance(request, ev.Peek):
                self.announce.send(perks.peek(play, request))
            else:
                hand = self.world.earlier_hands + self.match.hands
                stream = self.world.stream("swaps", hand, len(play.deal.discards))
                self.announce.send(perks.replace_card(play, request, stream))
        except IllegalAction as refusal:
            # Addressed to no seat, since the reason may reveal where a card is.
            self.announce.rejected(request, refusal)
            return
        if play.hand.actor and play.hand.actor.id == request.player_id:
            self._renew_menu()

    def _renew_menu(self) -> None:
        """Refresh the actor's menu after a peek or a swap, unless an answer to it is already queued."""
        menu, queued = self.table.menu(), [event for _, event in self.world.bus.pending()]
        assert menu is not None
        for event in queued:
            if isinstance(event, ev.ActionRequired) and event.turn_id == menu.turn_id:
                event.context = menu.context
                return
        if not any(ev.takes_turn(event, menu) for event in queued):
            self._offer_menu()

    def _is_on_the_clock(self) -> bool:
        actor = self.table.play.hand.actor if self.table.play else None
        return actor is not None and not self.world.npcs.holds(actor.id)

    def _time_out(self) -> None:
        play = self.table.play
        if play and play.hand.actor:
            hand = play.hand
            self.announce.send(ev.TimedOut.model_construct(player_id=play.hand.actor.id))
            self.announce.action(
                hand, hand.act(ActionType.FOLD if hand.options.cost_to_call else ActionType.CHECK)
            )
            self._play_on(play, turn_was_open=True)

    def _deal(
        self, fixed: dict[str, list[str]], board: list[str | None], straddle: int = 0, bomb_pot: int = 0
    ) -> None:
        table, props = self.table, self.props
        if table.play is not None:
            raise IllegalAction("A hand is being played. Wait for poker.handOver.")
        seats = self.match.seats
        present = self.match.next_players(props.is_tournament) if fixed else []
        for id in fixed:
            if id not in present:
                raise IllegalAction(f"{quote(id)} is not dealt in. {suggest(id, present)}")
        if straddle:
            self._check_straddle(straddle, bomb_pot)
        positions, stakes = self.match.move_button(props.is_tournament), self._stakes()
        if straddle or bomb_pot:
            stakes = replace(stakes, straddle=positions.straddle_within(straddle, stakes), bomb_pot=bomb_pot)
        deck = self.world.stream("deck", self.world.earlier_hands + self.match.hands)
        play = HandInPlay(
            positions,
            stakes,
            deal_cards(deck, [seat.id for seat in seats], fixed, board),
            payouts=tuple(props.payouts or ()),
            other_stacks=tuple(props.other_stacks or ()),
            losers_muck=props.showdown is Showdown.MUCK,
        )
        table.play, table.unshown = play, {}
        table.deal_in = SHORTEST_TIMED_HAND if props.has_timed_levels else 0.0
        self.announce.hand_started(play.hand, positions, play.stakes, play.live_hands, play.payouts)
        self._play_on(play)

    def _check_straddle(self, straddle: int, bomb_pot: int) -> None:
        schedule = self.props.blind_schedule
        level = (
            schedule
            and schedule[deepcopy(self.table.levels).level_now(schedule, self.match.hands).number - 1]
        )
        least = 2 * self.props.stakes_at(level or None).big_blind
        if bomb_pot:
            raise IllegalAction("A bomb pot has no blinds, and so no straddle. Ask for one or the other.")
        if straddle < least:
            raise IllegalAction(f"A straddle is at least two big blinds, which is {least}, not {straddle}.")
        if straddle > least and self.props.structure is Structure.FIXED_LIMIT:
            raise IllegalAction(
                f"In fixed limit a straddle is two big blinds, which is {least}, not {straddle}."
            )

    def _stakes(self) -> Stakes:
        """Return the stakes of the hand being dealt, and announce the blind level if it is new."""
        schedule, levels = self.props.blind_schedule, self.table.levels
        if not schedule:
            return self.props.stakes_at(None)
        level = levels.level_now(schedule, self.match.hands - 1)
        stakes = self.props.stakes_at(schedule[level.number - 1])
        if level.number != levels.announced:
            levels.announced = level.number
            self.announce.level(level, stakes)
        return stakes

    def _play_on(self, play: HandInPlay, *, turn_was_open: bool = False) -> None:
        """Run the hand until it needs somebody's answer, or is over."""
        self.table.resumed, self.table.waited = False, 0.0
        hand = play.hand
        while True:
            actor = hand.actor
            if actor is not None:
                if actor.id in play.will_show:  # the player asked to show, but has another move to make
                    play.will_show.remove(actor.id)
                if self.match.is_absent(actor.id):
                    self.announce.action(hand, hand.act(ActionType.FOLD))
                    continue
                self.table.turn_id += 1
                seconds = self.props.turn_time
                self.announce.turn(actor.id, seconds if seconds and self._is_on_the_clock() else None)
                self._offer_menu()
                return
            if turn_was_open:
                turn_was_open = False
                self.announce.turn(None)
            if hand.collect_bets():
                self.announce.chips(hand)
            if hand.betting_is_over and hand.has_next_street:
                self._show_cards(play)
            if self.props.pacing is Pacing.MANUAL:
                play.waiting = True
                self.announce.send(ev.Waiting.model_construct(step=play.next_step))
                return
            if not self._take_step(play):
                return

    def _take_step(self, play: HandInPlay) -> bool:
        """Deal a street, ask for the showdown, or pay. Return whether the hand can continue at once."""
        self.table.resumed = False
        step = play.next_step
        if step == "payout":
            self._pay(play)
            return False
        if step == "showdown":
            self._show_cards(play)
            play.judging = True
            self.announce.send(self._showdown_request(play))
            self.world.bus.defer(self._judge_if_nobody_has)
            return False
        play.hand.next_street()
        self.announce.board(play.board)
        return True

    def _show_cards(self, play: HandInPlay) -> None:
        if not play.shown:
            play.shown = True
            self.announce.cards_shown(play.hands_to_show)

    @property
    def _showdown_id(self) -> str:
        return f"hand-{self.match.hands}"

    def _showdown_request(self, play: HandInPlay) -> ev.ShowdownRequest:
        return ev.ShowdownRequest.model_construct(
            hands=play.face_up, board=play.board, request_id=self._showdown_id
        )

    def _settles(self, play: HandInPlay, answer: object) -> bool:
        """Whether an event answers this hand's showdown request, and not a request that the game made."""
        return (
            play.judging
            and isinstance(answer, ev.ShowdownResolved)
            and answer.request_id == self._showdown_id
            and answer.hands.keys() == play.face_up.keys()
        )

    def _judge_if_nobody_has(self) -> None:
        """Resolve the showdown here if nothing else has answered, as in a world with no PokerHandEval."""
        play, queued = self.table.play, self.world.bus.pending()
        if play and play.judging and not any(self._settles(play, event) for _, event in queued):
            self.announce.send(resolve(self._showdown_request(play), self.world.words))

    def _offer_menu(self) -> None:
        if self.world.bus.is_heard("poker.actionRequired") and (menu := self.table.menu()):
            self.world.bus.post("poker.actionRequired", menu)

    def _pay(self, play: HandInPlay) -> None:
        hand = play.hand
        before = {player.id: player.stack for player in hand.players}
        claims = hand.pots() if 0 in before.values() else None
        pots = hand.settle(dict.fromkeys(before, MUCKED) | (play.strengths or {}))
        won = {p.id: p.stack - before[p.id] for p in hand.players if p.stack > before[p.id]}
        self.match.record(hand)
        self.table.play, self.table.deal_in = None, self.props.hand_delay or self.table.deal_in
        self.announce.hand_over(hand, pots, won)
        self._floor.after_hand(play, knockouts(hand, claims, pots) if claims else {})

    def _ask_again(self) -> None:
        play, self.table.resumed = self.table.play, False
        if play is None:
            return
        if play.judging:
            self._judge_if_nobody_has()
        elif play.waiting:
            self.table.reminder = ev.Waiting.model_construct(step=play.next_step)
            self.announce.send(self.table.reminder)
        elif not self.world.npcs.is_thinking_of(self.table.turn_id):
            self._offer_menu()
