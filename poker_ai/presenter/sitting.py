"""One stay at a table, from the buy-in to the farewell: its pace and its house rules."""

from typing import Literal, NamedTuple

from poker_ai.errors import IllegalAction, PokerError
from poker_ai.game.house.cashier import Cashier
from poker_ai.game.house.seating import prepare, table_of
from poker_ai.game.house.unattended import until_next_thought
from poker_ai.game.hud.view import HudView
from poker_ai.game.world import World
from poker_ai.language import Words, line
from poker_ai.presenter.lessons import Lessons
from poker_ai.presenter.narration import StoryLine, story
from poker_ai.presenter.wording import called, does, name_of, ordinal, signed
from poker_ai.protocol import events as ev
from poker_ai.text import plain

_BUYS_IN_AGAIN = line("{name} buys in again for {amount}"), line("You buy in again for {amount}")

Stage = Literal["turn", "playing", "between", "busted", "finished"]
Request = Literal["deal", "show", "top_up", "sit_out_or_in", "leave"]  # each is a method of `Sitting`

SPEEDS = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)
HURRY = 2.5  # how much faster a hand goes once the player has folded
READING_PACE = 0.35  # slows the NPCs for a spectator, who needs time to read each one's reasoning
FRAMES_IN_A_SKIP = 15  # frames' worth of the coach's work to do at once, in a view with no animation
REST, SHOWDOWN_REST = 2.5, 6.0  # seconds between hands
STEP_PAUSE = 0.9  # seconds before each street, the showdown and the payout


class Offer(NamedTuple):
    """A button for the player, between his turns."""

    request: Request
    label: str


class Sitting:
    """A world played from `seat_id`, or watched if that is None. `hands` limits the number of hands."""

    def __init__(
        self,
        world: World,
        seat_id: str | None,
        *,
        buy_in: int | None = None,
        speed: float = 1.0,
        hands: int | None = None,
    ) -> None:
        self.world, self.seat_id, self.speed, self.hands_left = world, seat_id, speed, hands
        self.props, self._table = table_of(world)
        self._cashier = Cashier(world, seat_id, buy_in)
        self.hud = prepare(world, seat_id)
        self.tournament, self.buy_in = self.props.is_tournament, self._cashier.buy_in
        self.paused = self.stopped = self._topping_up = self.will_show = False
        self._lost_all: list[str] = []  # in the last hand
        self.notice = ""
        self.news: list[str] = []
        self._left_with: float | None = None
        self._rested = self._waited = 0.0
        self._net: float = next((seat.net for seat in self.view.seats if seat.id == seat_id), 0)
        self.lessons = Lessons(world, self.hud, seat_id) if seat_id else None
        world.bus.on("poker.seats", self._on_seats)
        world.bus.on("poker.handOver", self._on_hand_over)
        try:
            if self._cashier.seat_player():
                self.notice = self._of_chips(
                    line("You buy in for {amount}, and play from the next hand."), self.buy_in
                )
        except IllegalAction as refusal:
            raise PokerError(f"{refusal} Take a seat with --seat ID, or use --watch.") from None

    @property
    def view(self) -> HudView:
        return self.hud.view

    @property
    def say(self) -> Words:
        return self.world.words

    @property
    def stage(self) -> Stage:
        if self.view.phase == "playing":
            return "turn" if self.seat_id and self.view.buttons else "playing"
        if self._left_with is not None:
            return "finished"
        if self.seat_id in self._cashier.busted() and not (self.tournament and self.view.standings):
            return "busted" if self._cashier.is_open else "finished"
        return "finished" if self.view.standings and not self._cashier.restocks else "between"

    @property
    def lingers(self) -> bool:
        """Whether the next deal waits for the player, so that he can study the last hand's showdown."""
        present = self.seat_id is not None and not self.sitting_out
        return self.stage == "between" and present and self._had_showdown

    @property
    def sitting_out(self) -> bool:
        match = self._table.match
        return any(seat.sitting_out for seat in (*match.seats, *match.joining) if seat.id == self.seat_id)

    @property
    def sells_chips(self) -> bool:
        return self.props.late_entry

    @property
    def may_show(self) -> bool:
        """Whether the player has cards, in this hand or the last, that the table has not seen."""
        play = self._table.play
        return self.seat_id in (play.face_down if play else self._table.unshown)

    @property
    def tempo(self) -> float:
        """Game seconds for each real one."""
        seat = self.view.seat(self.seat_id)
        looking_on = self.seat_id and self.view.phase == "playing" and not (seat and seat.in_hand)
        return 0.0 if self.paused else self.speed * (HURRY if looking_on else 1.0)

    @property
    def farewell(self) -> str:
        """The message that says how the sitting ended, once the stage is `finished`."""
        view, say = self.view, self.say
        if self._left_with is not None:
            if self.tournament:
                return say("You leave the tournament.")
            return say.counting(
                "You leave with {amount} chip ({net}).",
                "You leave with {amount} chips ({net}).",
                self._left_with,
                amount=say.number(self._left_with),
                net=signed(say, self._net),
            )
        me = view.seat(self.seat_id)
        if me is None:
            won_it_all = self.tournament and not self.props.players_elsewhere
            form = line("{name} wins the tournament.") if won_it_all else line("{name} wins every chip.")
            return say(form, name=called(say, name_of(view, view.standings[0])))
        finishes, elsewhere = self._table.finishes, self.props.players_elsewhere
        places, won = finishes.standings(self._table.match, elsewhere), finishes.prizes.get(me.id)
        if me.stack:
            won_it_all = self.tournament and not elsewhere
            ending = say("You win the tournament!") if won_it_all else say("You win every chip!")
        else:
            ending = say(
                "You finish {place} of {players}.",
                place=ordinal(say, places[me.id]),
                players=max(len(self._table.match.places()) + elsewhere, *places.values()),
            )
        return f"{ending} {self._of_chips(line('Your prize is {amount}.'), won)}" if won else ending

    def parting_words(self) -> list[str]:
        """Return the lines to print after the view closes: the coach's report, and any farewell."""
        if self.lessons:
            self.lessons.work(None)
        farewell = [plain(self.farewell)] if self.stage == "finished" else []
        has_played = self.lessons and self.lessons.tally.verdicts
        return [*(self.lessons.report().lines() if self.lessons and has_played else []), *farewell]

    def prompt(self) -> tuple[str, list[Offer]]:
        """Return the message and buttons to show when the player has no move.

        The first button is the default.
        """
        view, stage, say = self.view, self.stage, self.say
        if stage == "finished":
            return self.farewell, []
        if stage == "busted":
            rebuy = Offer("top_up", say("button|Rebuy for {amount}", amount=say.number(self.buy_in)))
            return say("You are out of chips."), [rebuy, Offer("leave", say("button|Go home"))]
        if self.sitting_out:
            return say("You are sitting out."), [Offer("sit_out_or_in", say("button|I am back"))]
        if stage != "between":
            thinker = view.seat(view.to_act) if stage == "playing" else None
            return say("{name} is thinking…", name=called(say, thinker.name)) if thinker else "", []
        standing, show = "", [Offer("show", say("button|Show my cards"))] * self.may_show
        if (me := view.seat(self.seat_id)) and me.net and not self.tournament:
            up, down = (
                line("You are up {amount} at this table."),
                line("You are down {amount} at this table."),
            )
            standing = self._of_chips(up if me.net > 0 else down, abs(me.net))
        return standing, [Offer("deal", say("button|Next hand")), *show]

    @property
    def leaving_question(self) -> str:
        return (
            self.say("Give up the tournament?")
            if self.tournament
            else self.say("Leave the table with your chips?")
        )

    def story(self) -> list[StoryLine]:
        """Who came and went before this hand, and the hand so far."""
        return [*(StoryLine(text, "news") for text in self.news), *story(self.view)]

    def update(self, seconds: float) -> None:
        """Let real time pass: NPCs think, and each street and each hand is dealt after a pause."""
        # The player's own turn clock runs in real time, whatever the speed.
        dt = seconds * (not self.paused if self.stage == "turn" else self.tempo)
        self.world.update(dt if self.seat_id else dt * READING_PACE)
        # Review only in frames when no NPC thinks.
        if self.lessons and until_next_thought(self.world) is None:
            self.lessons.work()
        self._waited = self._waited + dt if self.view.waiting else 0.0
        if self._waited >= (STEP_PAUSE if self.seat_id else 2 * STEP_PAUSE):
            self._waited = 0.0
            self.world.bus.emit("poker.continue")
        if self.stage == "between" and not self.lingers and not self.paused:
            self._rested += dt
            if self.view.phase == "idle" or self._rested >= self._rest:
                self.deal()

    def step(self) -> None:
        """Go straight on to the next thing that happens, unless that is the player's to decide."""
        if self.lessons:
            self.lessons.work(FRAMES_IN_A_SKIP)
        if self.stage == "between":
            # Let the skipped pause pass on the game clock, or timed blind levels would fall behind.
            self.world.update(max(self._rest - self._rested, 0.0))
            self.deal()
        elif self.view.waiting:
            self.world.bus.emit("poker.continue")
        else:
            self.world.update(until_next_thought(self.world) or 0.0)
            while (wait := self.world.clock.next_wait()) and wait.overtime:
                self.world.update(0)

    def move(self, action: ev.TurnAction) -> None:
        self.notice = ""
        self.world.bus.emit(action)

    def deal(self) -> None:
        """Deal the next hand. In a cash game, busted NPCs first rebuy or are replaced."""
        if self.stage not in ("between", "busted"):  # asked for twice in one frame
            return
        if self.hands_left is not None and self.hands_left <= 0:
            self.stopped = True
            return
        self.news, self._rested, self.notice = [], 0.0, ""
        self._restock()
        match = self._table.match
        if self.sitting_out and match.contenders > 1 and not match.can_deal(self.tournament):
            self.notice = self.say("The table waits for you to sit in.")
            return
        hands = match.hands
        self.world.bus.emit("poker.dealRequest")
        self.stopped = match.hands == hands  # no hand was dealt, because nobody is left who can buy in
        if (me := self.view.seat(self.seat_id)) and me.left_out and not me.sitting_out:
            self.notice = self.say("You missed a blind, so you wait for the big blind.")

    def sit_out_or_in(self) -> None:
        if self.seat_id is None or self.stage == "finished":
            return
        if self.sitting_out:
            self.notice = self.say("You are back.")
            self.world.bus.emit(ev.SitIn(player_id=self.seat_id))
        else:
            self.notice = self.say(
                line("You sit out, and still pay the blinds.") if self.tournament else line("You sit out.")
            )
            self.world.bus.emit(ev.SitOut(player_id=self.seat_id))

    def show(self) -> None:
        """Show the player's cards now if the hand is over, or else when it ends.

        A second call cancels that.
        """
        if self.seat_id is None or not self.may_show:
            self.notice = self.say("You have no cards to show.")
        elif self.view.phase == "playing":
            self.will_show = not self.will_show
            will, wont = (
                line("You will show your cards after this hand."),
                line("You will not show your cards after this hand."),
            )
            self.notice = self.say(will if self.will_show else wont)
        else:
            self._rested = 0.0
            self.world.bus.emit(ev.Show(player_id=self.seat_id))

    def top_up(self) -> None:
        """Top the player's stack up to the buy-in at the next deal. If he is busted, deal at once."""
        seat = self.view.seat(self.seat_id)
        if not self._cashier.is_open:
            self.notice = self.say("No chips can be bought at this table.")
        elif seat and (seat.stack or 0) >= self.buy_in:
            self.notice = self._of_chips(line("You have the full buy-in of {amount} already."), self.buy_in)
        else:
            self._topping_up = True
            self.notice = self._of_chips(line("You will top up to {amount} for the next hand."), self.buy_in)
            if self.stage == "busted":
                self.deal()

    def leave(self) -> None:
        """Fold, and get up with the chips once the hand is over."""
        if self.seat_id is not None:
            self.paused, self.notice = False, self.say("You get up once this hand is over.")
            self.world.bus.emit(ev.Leave(player_id=self.seat_id))

    def change_speed(self, faster: bool) -> None:
        beyond = [s for s in SPEEDS if s != self.speed and (s > self.speed) == faster]
        self.speed = min(beyond, key=lambda speed: abs(speed - self.speed), default=self.speed)

    @property
    def _had_showdown(self) -> bool:
        return any(seat.shown for seat in self.view.seats)

    @property
    def _rest(self) -> float:
        return SHOWDOWN_REST if self._had_showdown else REST

    def _of_chips(self, message: str, amount: float) -> str:
        return self.say(message, amount=self.say.number(amount))

    def _restock(self) -> None:
        say = self.say
        for seat in self.view.seats:
            if seat.id in self._lost_all and seat.stack and self.props.rebuy:
                self.news.append(does(say, seat.name, *_BUYS_IN_AGAIN, amount=say.number(seat.stack)))
        self._lost_all = []
        if self._topping_up and (bought := self._cashier.top_up()):
            self.news.append(say.counting("You buy {count} chip", "You buy {count} chips", bought))
        self._topping_up = False
        names = {seat.id: name_of(self.view, seat.id) for seat in self.view.seats}
        for id, stack, stranger in self._cashier.restock():
            self.news.append(
                does(say, names[id], *_BUYS_IN_AGAIN, amount=say.number(stack))
                if stranger is None
                else say(
                    "{name} goes home, and {stranger} sits down with {amount}",
                    name=called(say, names[id]),
                    stranger=stranger,
                    amount=say.number(stack),
                )
            )

    def _on_hand_over(self, result: ev.HandOver) -> None:
        if self.will_show and self.seat_id and self.may_show:
            self.world.bus.emit(ev.Show(player_id=self.seat_id))
        self.will_show = False
        self._lost_all = [id for id, stack in result.stacks.items() if not (stack or self.props.reset_stacks)]
        if self.hands_left is not None:
            self.hands_left -= 1
        if seat := self.view.seat(self.seat_id):
            self._net = seat.net

    def _on_seats(self, event: ev.Seats) -> None:
        if self.seat_id in event.left:
            self._left_with, self.notice = event.left[self.seat_id], ""
