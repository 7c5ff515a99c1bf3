"""Keeping the hands that a table plays, as histories."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from poker_ai.cards import parse_cards
from poker_ai.ecs import BaseWorld
from poker_ai.errors import HistoryError
from poker_ai.files import FilePath
from poker_ai.game.director.announcer import Announcer
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.world import World
from poker_ai.history import HandHistory, HistoryAction, HistoryWriter, open_histories
from poker_ai.history.actions import format_action
from poker_ai.history.writing import NO_POT_LIMIT
from poker_ai.protocol import events as ev
from poker_ai.protocol.fields import decimals_of
from poker_ai.table import ActionType, Limits, Stakes, Structure

MISSED_START = "a hand that was under way when recording began, or whose poker.handStarted named no seats."


@contextmanager
def save_hands(world: BaseWorld, path: FilePath) -> Iterator[HistoryWriter]:
    """Write each hand that is played inside the block to a `.phhs` file, with everybody's cards."""
    if any(table.structure is Structure.POT_LIMIT for _, table in world.query(PokerBetting)):
        raise HistoryError(f"{path}: {NO_POT_LIMIT}")
    with open_histories(path) as writer:
        recorder = Recorder(world, writer.add, writer.leave_out)
        try:
            yield writer
        finally:
            recorder.stop()


class Recorder:
    """Listens to a world's table from its next deal on, and calls `on_hand(history)` as each hand ends.

    For a hand whose start it did not hear, it calls `on_missed(reason)` instead.
    """

    def __init__(
        self,
        world: BaseWorld,
        on_hand: Callable[[HandHistory], object],
        on_missed: Callable[[str], object] = lambda reason: None,
    ) -> None:
        self._bus, self._on_hand, self._on_missed = world.bus, on_hand, on_missed
        self._draft: _Draft | None = None
        self._listeners: dict[str, Callable[[Any], None]] = {
            "poker.handStarted": self._on_hand_started,
            "poker.handOver": self._on_hand_over,
            **dict.fromkeys(_Draft.EVENTS, self._on_play),
        }
        for name, listener in self._listeners.items():
            self._bus.on(name, listener)

    def catch_up(self, table: TableState) -> None:
        """Take up the hand that our director has in play, as after a load."""
        if table.play is not None:
            aside = World(0)
            listener = Recorder(aside, self._on_hand)
            aside.bus.off("poker.chips", listener._on_play)  # those would be of now, and not of each move
            Announcer(aside.bus, table.match).hand_so_far(table.play)
            self._draft = listener._draft

    def stop(self) -> None:
        for name, listener in self._listeners.items():
            self._bus.off(name, listener)

    def _on_hand_started(self, event: ev.HandStarted) -> None:
        self._draft = _Draft(event) if event.seats else None  # a game's own director may not say who plays

    def _on_play(self, event: ev.Event) -> None:
        if self._draft:
            self._draft.hear(event)

    def _on_hand_over(self, event: ev.HandOver) -> None:
        draft, self._draft = self._draft, None
        if draft:
            for id in ev.about_to_show(self._bus.pending()):
                draft.show_by_choice(id)
            self._on_hand(draft.finish(event))
        else:
            self._on_missed(MISSED_START)


class _Draft:
    EVENTS = (
        "poker.holeCards",
        "poker.chips",
        "poker.actionTaken",
        "poker.board",
        "poker.cardsShown",
        "poker.mucked",
    )

    def __init__(self, start: ev.HandStarted) -> None:
        seats = [seat for seat in start.seats if seat.stack and seat.id not in (start.left_out or ())]
        first_id = start.big_blind_id if len(seats) == 2 else start.small_blind_id or start.big_blind_id
        first = [seat.id for seat in seats].index(first_id or "")
        self._start, self._seats = start, seats[first:] + seats[:first]
        self._places = {seat.id: place for place, seat in enumerate(self._seats)}
        self._live = set(self._places)
        self._actions: list[HistoryAction] = []
        self._raises: dict[int, float] = {}  # by place in `_actions`, until the smallest coin is known
        self._board = 0
        self._chips: ev.ChipsMoved | None = None

    def hear(self, event: ev.Event) -> None:
        match event:
            case ev.ChipsMoved():
                self._chips = event
            case ev.ActionTaken():
                self._actions.append(self._choice(event))
            case ev.HoleCards():
                self._actions.append(HistoryAction("dh", self._places[event.player_id], _cards(event.cards)))
            case ev.CardsShown():
                self._actions.append(HistoryAction("sm", self._places[event.player_id], _cards(event.cards)))
            case ev.Mucked():
                self._live.discard(event.player_id)
                self._actions.append(HistoryAction("muck", self._places[event.player_id]))
            case ev.Board():
                self._actions.append(HistoryAction("db", 0, _cards(event.cards[self._board :])))
                self._board = len(event.cards)

    def show_by_choice(self, player_id: str) -> None:
        """Other readers refuse to see a hand that was given up, so that one goes in a comment."""
        place = self._places.get(player_id)
        told = {action.verb: action for action in self._actions if action.place == place}
        if "dh" in told and "sm" not in told:
            shown = told["dh"]._replace(verb="sm")
            comment = HistoryAction("", note=format_action(shown, 0))
            self._actions.append(shown if player_id in self._live else comment)

    def finish(self, result: ev.HandOver) -> HandHistory:
        start, seats = self._start, self._seats
        forced = [start.small_blind, start.big_blind, start.ante, start.big_blind_ante]
        before, after = [seat.stack for seat in seats], [result.stacks[seat.id] for seat in seats]
        decimals = decimals_of([*forced, *before, *after, *self._raises.values()])

        def chips(amounts: Iterable[float]) -> tuple[int, ...]:
            return tuple([round(amount * 10**decimals) for amount in amounts])

        for place, total in zip(self._raises, chips(self._raises.values()), strict=True):
            self._actions[place] = HistoryAction("cbr", self._actions[place].place, raise_to=total)
        small_blind, big_blind, ante, big_blind_ante = chips(forced)
        stakes = Stakes(small_blind, big_blind, ante, big_blind_ante, Structure(start.structure))
        small = self._places.get(start.small_blind_id or "")
        names = [seat.name or seat.id for seat in seats]
        return HandHistory(
            limits=Limits(stakes.structure, stakes.limits.min_bet, stakes.limits.big_bet),
            forced=tuple(stakes.forced(len(seats), small, self._places[start.big_blind_id or ""])),
            starting_stacks=chips(before),
            actions=tuple(self._actions),
            players=tuple(names if len(set(names)) == len(names) else self._places),
            finishing_stacks=chips(after),
            decimals=decimals,
            dead_small_blind=small is None,
            details={"hand": start.hand},
            where=f"hand {start.hand}",
        )

    def _choice(self, taken: ev.ActionTaken) -> HistoryAction:
        place = self._places[taken.player_id]
        if taken.action is ActionType.FOLD:
            self._live.discard(taken.player_id)
            return HistoryAction("f", place)
        if taken.raise_to is None:
            return HistoryAction("cc", place)
        if self._nobody_can_pay_more(taken.player_id):  # other readers refuse it, and it all comes back
            note = f"a raise to {taken.raise_to}, which nobody had the chips to call"
            return HistoryAction("cc", place, note=note)
        self._raises[len(self._actions)] = taken.raise_to
        return HistoryAction("cbr", place)

    def _nobody_can_pay_more(self, raiser: str) -> bool:
        if self._chips is None:
            return False
        stacks, bets = self._chips.stacks, self._chips.bets
        price = max(bets.values())
        return all(stacks[id] + bets[id] <= price for id in self._live if id != raiser)


def _cards(deck_ids: list[str]) -> tuple[int, ...]:
    return tuple(parse_cards(deck_ids))
