"""The calls that reach the coach and the presenter."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictStr

from poker_ai.brains.coaching.judging import COACH_LEVEL
from poker_ai.bridge.call import Call, Caller
from poker_ai.bridge.components import find_component
from poker_ai.bridge.seat_limits import check_review
from poker_ai.errors import IllegalAction, PokerError, quote, suggest
from poker_ai.game.following import tracker_of
from poker_ai.game.house.seating import PLAYER_TAG, choose_seat, table_of
from poker_ai.game.hud.coach import Advice, coach
from poker_ai.game.hud.props import PokerHUD
from poker_ai.lab.review.choices import ChoiceReview
from poker_ai.lab.review.report import Leak, SessionReport, Tally, tally_of
from poker_ai.lab.review.tutor import Tutor, review_in
from poker_ai.models import Seconds
from poker_ai.presenter.lessons import CoachNotes
from poker_ai.presenter.presentation import Page, Presentation, Presenter
from poker_ai.presenter.sitting import Request, Sitting
from poker_ai.protocol.fields import Amounts, AnyDifficulty, PlayerId, PrizeList


class CoachArgs(Call):
    """`hud` names the entity that has the PokerHUD. It may be left out if only one entity has one."""

    hud: StrictStr | None = None
    difficulty: AnyDifficulty = COACH_LEVEL

    def answer(self, caller: Caller) -> Advice | None:
        return coach(find_component(caller.world, self.hud, PokerHUD, caller.hud)[1], self.difficulty)


class ReviewHandArgs(Call):
    """`history` is PHH text. Without it, the table's last hand is used, and `player` is a seat's id."""

    history: StrictStr | None = None
    player: PlayerId | None = None
    difficulty: AnyDifficulty = COACH_LEVEL
    payouts: PrizeList | None = None
    other_stacks: Amounts | None = None

    def answer(self, caller: Caller) -> list[ChoiceReview]:
        say, player = caller.world.words, self.player or caller.seat_id
        if player is None:
            raise PokerError('review_hand: the argument "player" is missing.')
        if self.history is not None:
            if caller.seat_id:
                check_review(self.history)
            return review_in(say, self.history, player, self.difficulty, self.payouts, self.other_stacks)
        if caller.seat_id not in (None, player):
            raise IllegalAction("A player may review only his own hand.")
        if (played := caller.last_hand.played_by(player)) is None:
            return []
        prizes = self.payouts or played.payouts, self.other_stacks or played.other_stacks
        return review_in(say, played.history, player, self.difficulty, *prizes)


class AboutManyHands(Call):
    """`histories` is PHH text. Without it, the table's latest hands are used, with their own prizes."""

    histories: StrictStr | None = None
    player: PlayerId | None = None
    payouts: PrizeList | None = None
    other_stacks: Amounts | None = None

    def tally(self, caller: Caller) -> Tally:
        player = self.player or caller.seat_id
        if player is None:
            raise PokerError('The argument "player" is missing.')
        if caller.seat_id and (self.histories is not None or player != caller.seat_id):
            raise IllegalAction("A player may ask only about his own hands at this table.")
        if self.histories is None:
            ids = {
                *tracker_of(caller.world).hand.seats,
                *(id for hand in caller.last_hand.histories for id in hand.ids),
            }
            if player not in ids and not caller.seat_id:
                raise PokerError(f"No seat has the id {quote(player)}. {suggest(player, sorted(ids))}")
            return caller.last_hand.tally_of(player)
        return tally_of(self.histories, player, Tutor(COACH_LEVEL, self.payouts, self.other_stacks))


class FindLeaksArgs(AboutManyHands):
    def answer(self, caller: Caller) -> list[Leak]:
        return self.tally(caller).leaks(caller.world.words)


class SessionReportArgs(AboutManyHands):
    def answer(self, caller: Caller) -> SessionReport:
        return self.tally(caller).report(caller.world.words)


class SitArgs(Call):
    """Seat a human player, after which `present` runs the table. Returns the player's seat id."""

    seat_id: PlayerId | None = None
    notes: StrictStr | None = None
    """What `coach_notes` gave when the game was saved."""

    def answer(self, caller: Caller) -> str:
        world = caller.world
        if caller.seat_id:
            raise IllegalAction("A player may not run the table.")
        if caller.presenter:
            raise PokerError("sit: call it once, and before the first present.")
        seat_id, match = choose_seat(world, self.seat_id, may_be_new=False), table_of(world)[1].match
        ids = [seat.id for seat in (*match.seats, *match.joining)]
        has_played = any(PLAYER_TAG in entity.tags for entity, _ in world.query(PokerHUD))
        if ids and seat_id not in ids and not has_played:  # all seats are NPCs': take the last
            seat_id = ids[-1]
        try:
            notes = CoachNotes.model_validate_json(self.notes or "{}")
        except (ValueError, PokerError):
            raise PokerError("sit: these notes are not what coach_notes gave.") from None
        sitting = Sitting(world, seat_id)
        if sitting.lessons:
            sitting.lessons.restore(notes)
        caller.presenter = Presenter(world, sitting.hud, sitting)
        return seat_id


class CoachNotesArgs(Call):
    """Returns text to store with a save, so that the coach's review and report continue after loading."""

    def answer(self, caller: Caller) -> str:
        lessons = caller.presenter and caller.presenter.lessons
        return (lessons.kept if lessons else CoachNotes()).model_dump_json(by_alias=True)


class PresentArgs(Call):
    """Returns all that the table shows.

    After `sit`, it also carries out `request` and lets `seconds` pass.
    """

    hud: StrictStr | None = None
    seconds: Seconds = 0
    speed: Annotated[float, Field(ge=0.1, le=1000)] = 1
    request: Request | None = None
    hint: StrictBool = False
    page: Page | None = None
    picked_id: PlayerId | None = None
    reveal_all: StrictBool = False
    if_changed: StrictBool = False

    def answer(self, caller: Caller) -> Presentation | None:
        if caller.seat_id and self.reveal_all:
            raise IllegalAction("A player may not read the other players' cards.")
        if caller.seat_id and self.page == "impressions":
            raise IllegalAction("A player may not reach into an NPC.")
        presenter = caller.presenter
        if presenter is None or self.hud is not None:
            hud = find_component(caller.world, self.hud, PokerHUD, caller.hud)[1]
            presenter = caller.presenter = presenter or Presenter(caller.world, hud)
            if presenter.hud is not hud:
                raise PokerError("present: it already follows another HUD.")
        if self.request:
            if presenter.sitting is None:
                raise PokerError("present: a request is for a player who has sat down. Call sit first.")
            getattr(presenter.sitting, self.request)()
        if self.hint:
            presenter.hint.ask()
        presenter.update(self.seconds, self.speed, self.page, self.reveal_all)
        shown = self.page, self.picked_id, self.reveal_all
        return (
            presenter.presentation(*shown) if presenter.has_changed(*shown) or not self.if_changed else None
        )
