"""A tracked hand, written as a history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from poker_ai.cards import parse_cards
from poker_ai.history import HandHistory, HistoryAction
from poker_ai.history.actions import format_action
from poker_ai.history.peeks import PEEKS, format_peek
from poker_ai.protocol import events as ev
from poker_ai.protocol.fields import decimals_of
from poker_ai.table import BOARD_SIZES, Stakes, Structure
from poker_ai.tracking import SeenMove, TrackedHand

MISSED_START = "a hand whose poker.handStarted was not heard, or did not name its seats and its big blind."


def why_not_written(hand: TrackedHand) -> str | None:
    """Return why a hand cannot be written faithfully as a history, or None if it can."""
    start = hand.start
    blinds_have_seats = {start.big_blind_id, start.small_blind_id or start.big_blind_id} <= {*hand.players}
    if not (
        hand.whole and blinds_have_seats and hand.began_with.keys() == {*hand.players} <= hand.seats.keys()
    ):
        return MISSED_START
    if hand.swaps:
        return "a hand in which a card was swapped, which PHH cannot say."
    if start.bomb_pot:
        return "a bomb pot, which PHH cannot say."
    if start.straddle and (len(hand.players) == 2 or start.small_blind_id is None):
        return "a straddle heads-up or with no small blind, which PHH cannot say."
    return None


def history_of(
    hand: TrackedHand, result: ev.HandOver, names: Mapping[str, str], will_show: Sequence[str]
) -> HandHistory:
    """`names` is what to call each player, and `will_show` are those who have asked to show their cards."""
    start = hand.start
    first_id = start.big_blind_id if len(hand.players) == 2 else start.small_blind_id or start.big_blind_id
    first = hand.players.index(first_id or "")
    places = {id: place for place, id in enumerate(hand.players[first:] + hand.players[:first])}
    forced = [start.small_blind, start.big_blind, start.ante, start.big_blind_ante, start.straddle or 0]
    before = [hand.began_with[id] for id in places]
    after = [result.stacks[id] for id in places] if result.stacks.keys() >= places.keys() else []
    decimals = decimals_of([*forced, *before, *after, *(m.total for m in hand.moves if m.kind == "wager")])

    def chips(amounts: Iterable[float]) -> tuple[int, ...]:
        return tuple([round(amount * 10**decimals) for amount in amounts])

    small_blind, big_blind, ante, big_blind_ante, straddle = chips(forced)
    stakes = Stakes(
        small_blind, big_blind, ante, big_blind_ante, Structure(start.structure), straddle=straddle
    )
    small = places.get(start.small_blind_id or "")
    return HandHistory(
        limits=replace(stakes.limits, raise_cap=None),  # PHH records no cap
        forced=tuple(stakes.forced(len(places), small, places[start.big_blind_id or ""])),
        starting_stacks=chips(before),
        actions=(*_play(hand, places, 10**decimals), *_shown_by_choice(hand, places, will_show)),
        players=tuple([names[id] for id in places]),
        finishing_stacks=chips(after) or None,
        decimals=decimals,
        dead_small_blind=small is None,
        details={"hand": start.hand, **({PEEKS: _peeks(hand, places)} if hand.peeks else {})},
        where=f"hand {start.hand}",
    )


def _peeks(hand: TrackedHand, places: Mapping[str, int]) -> list[str]:
    known = [peek for peek in hand.peeks if peek.player_id in places and peek.of_id in (None, *places)]
    return [
        format_peek(places[id], None if of_id is None else places[of_id], _cards(cards), moves)
        for id, of_id, cards, _, moves in known
    ]


def _play(hand: TrackedHand, places: Mapping[str, int], unit: int) -> Iterator[HistoryAction]:
    for id, cards in hand.hole.items():
        yield HistoryAction("dh", places[id], _cards(cards))
    for street in range(hand.street + 1):
        if street:
            yield HistoryAction("db", 0, _cards(hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]))
        yield from [
            _choice(move, places[move.player_id], unit) for move in hand.moves if move.street == street
        ]
        for id, shown_on, cards in hand.shows:
            if shown_on == street:
                yield HistoryAction("sm" if cards else "muck", places[id], _cards(cards))


def _choice(move: SeenMove, place: int, unit: int) -> HistoryAction:
    if move.kind != "wager":
        return HistoryAction("f" if move.kind == "fold" else "cc", place)
    if move.uncallable:  # other PHH readers reject such a raise, and its extra chips are returned anyway
        return HistoryAction("cc", place, note=f"a raise to {move.total}, which nobody had the chips to call")
    return HistoryAction("cbr", place, raise_to=round(move.total * unit))


def _shown_by_choice(
    hand: TrackedHand, places: Mapping[str, int], ids: Sequence[str]
) -> Iterator[HistoryAction]:
    """Yield voluntary shows.

    Other PHH readers reject showing a folded or mucked hand, so that is a comment.
    """
    for id in ids:
        if id in hand.hole and id not in hand.shown:
            shown = HistoryAction("sm", places[id], _cards(hand.hole[id]))
            given_up = id in hand.folded or id in hand.mucked
            yield HistoryAction("", note=format_action(shown, 0)) if given_up else shown


def _cards(deck_ids: list[str]) -> tuple[int, ...]:
    return tuple(parse_cards(deck_ids))
