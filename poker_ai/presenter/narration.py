"""The hand so far, told line by line."""

import math
from typing import Literal, NamedTuple

from poker_ai.cards import HIGH_VALUES
from poker_ai.game.hud.labels import tell_label
from poker_ai.game.hud.view import HudAction, HudLine, HudSeat, HudView
from poker_ai.hands import HandRank, evaluate_hand
from poker_ai.hands.rank_names import RANK_NAMES
from poker_ai.language import line
from poker_ai.presenter.wording import called, does, format_cards, name_of, ordinal
from poker_ai.table import BOARD_SIZES, STREETS

DEALT = {"flop": line("Flop: {cards}"), "turn": line("Turn: {cards}"), "river": line("River: {cards}")}

# The third-person and second-person line for each move. "last call" is a call that is all-in.
_MOVES = {
    "fold": (line("{name} folds"), line("You fold")),
    "check": (line("{name} checks"), line("You check")),
    "call": (line("{name} calls"), line("You call")),
    "call amount": (line("{name} calls {amount}"), line("You call {amount}")),
    "bet": (line("{name} bets"), line("You bet")),
    "bet amount": (line("{name} bets {amount}"), line("You bet {amount}")),
    "raise": (line("{name} raises"), line("You raise")),
    "raise amount": (line("{name} raises to {amount}"), line("You raise to {amount}")),
    "last call": (line("{name} calls all-in"), line("You call all-in")),
    "last call amount": (line("{name} calls all-in for {amount}"), line("You call all-in for {amount}")),
    "all_in": (line("{name} goes all-in"), line("You go all-in")),
    "all_in amount": (line("{name} goes all-in for {amount}"), line("You go all-in for {amount}")),
}
_SMALL_BLIND = line("{name} posts the small blind of {amount}"), line("You post the small blind of {amount}")
_BIG_BLIND = line("{name} posts the big blind of {amount}"), line("You post the big blind of {amount}")
_ANTE = line("{name} pays the ante of {amount}"), line("You pay the ante of {amount}")


class StoryLine(NamedTuple):
    text: str
    kind: Literal["move", "stakes", "street", "result", "news", "talk"] = "move"


def story(view: HudView) -> list[StoryLine]:
    say, lines = view.words, [StoryLine(text, "stakes") for text in _forced_bets(view)]
    for street, size in zip(STREETS, BOARD_SIZES, strict=True):
        if 0 < size <= len(view.board):
            lines.append(StoryLine(say(DEALT[street], cards=format_cards(view.board[:size])), "street"))
        moves = [
            (at, StoryLine(_move(view, each)))
            for at, each in enumerate(view.actions)
            if each.street == street
        ]
        said = [each for each in view.talk if each.street == street and not each.after_hand]
        talk = [(each.moves - 0.5, spoken(view, each)) for each in said]
        asides = [
            (each.moves - 0.6, StoryLine(each.text, "news")) for each in view.asides if each.street == street
        ]
        lines += [told for _, told in sorted([*moves, *talk, *asides], key=lambda pair: pair[0])]
    if view.phase == "over":
        lines += [StoryLine(text) for text in (*_returned(view), *_showdown(view))]
        lines += [StoryLine(text, "result") for text in results(view)]
        lines += [StoryLine(text, "news") for text in _finishes(view)]
    return lines + [spoken(view, each) for each in view.talk if each.after_hand]


def spoken(view: HudView, said: HudLine) -> StoryLine:
    return StoryLine(
        view.words('{name}: "{line}"', name=called(view.words, said.name), line=said.text), "talk"
    )


def results(view: HudView) -> list[str]:
    """Who won what, the main pot first. Pots that went the same way are told as one."""
    say, totals = view.words, dict[tuple[str, ...], float]()
    for pot in view.pots:
        if winners := tuple(sorted(pot.winner_ids, key=lambda id: (id != view.seat_id, id))):
            totals[winners] = totals.get(winners, 0) + pot.amount
    lines: list[str] = []
    for winners, chips in totals.items():
        names, amount = [name_of(view, id) for id in winners], say.number(chips)
        if len(names) > 1:
            form = line("{names} split {amount} on the side") if lines else line("{names} split {amount}")
            text = say(form, names=say.listing(called(say, name) for name in names), amount=amount)
        elif lines:
            forms = line("{name} wins {amount} on the side"), line("You win {amount} on the side")
            text = does(say, names[0], *forms, amount=amount)
        else:
            text = does(say, names[0], line("{name} wins {amount}"), line("You win {amount}"), amount=amount)
        seat = view.seat(winners[0])
        lines.append(f"{text}: {_hand_shown(view, seat)}" if seat and seat.best_cards else text)
    return lines


def _forced_bets(view: HudView) -> list[str]:
    """Describe the antes and blinds.

    A short stack pays its ante, then its blind, and last a big-blind ante. A straddle is told separately, in
    `view.asides`.
    """
    say, lines = view.words, list[str]()
    if view.phase == "idle" or view.bomb_pot:
        return lines
    if view.ante:
        lines.append(say("Everyone pays an ante of {amount}", amount=say.number(view.ante)))
    for seat_id, dues in (
        (view.small_blind_id, [(view.small_blind, _SMALL_BLIND)]),
        (view.big_blind_id, [(view.big_blind, _BIG_BLIND), (view.big_blind_ante, _ANTE)]),
    ):
        if seat := view.seat(seat_id):
            left = math.inf if seat.began_with is None else seat.began_with - view.ante
            for due, forms in dues:
                if (paid := min(due, left)) > 0:
                    lines.append(does(say, seat.name, *forms, amount=say.number(paid)))
                left -= due
    return lines


def _returned(view: HudView) -> list[str]:
    say = view.words
    forms = (
        line("{name} takes back {amount}, which nobody called"),
        line("You take back {amount}, which nobody called"),
    )
    return [
        does(say, seat.name, *forms, amount=say.number(seat.returned)) for seat in view.seats if seat.returned
    ]


def _hand_shown(view: HudView, seat: HudSeat) -> str:
    """Name a shown hand, adding the deciding kicker if another shown hand has the same name."""
    alike = [each for each in view.seats if each.best_cards and each.holding == seat.holding]
    if len(seat.best_cards) != 5 or any(len(each.best_cards) != 5 for each in alike):
        return seat.holding or ""
    mine, *others = (
        [HIGH_VALUES[card] for card in evaluate_hand(each.best_cards).cards] for each in (seat, *alike)
    )
    parting = [next(at for at in range(5) if mine[at] != his[at]) for his in others if his != mine]
    if not parting:
        return seat.holding or ""
    is_a_flush = evaluate_hand(seat.best_cards).rank is HandRank.FLUSH
    form = line("{hand}, then {rank}") if is_a_flush else line("{hand}, {rank} kicker")
    return view.words(form, hand=seat.holding or "", rank=view.words(RANK_NAMES[mine[max(parting)]]))


def _showdown(view: HudView) -> list[str]:
    say, lines = view.words, []
    for seat in view.seats:
        if seat.shown:
            forms = line("{name} shows {cards}"), line("You show {cards}")
            text = does(say, seat.name, *forms, cards=format_cards(seat.cards))
            lines.append(f"{text}: {_hand_shown(view, seat)}" if seat.holding else text)
        elif seat.mucked:
            lines.append(does(say, seat.name, line("{name} mucks"), line("You muck")))
    return lines


def _finishes(view: HudView) -> list[str]:
    """In a tournament, who has just gone out or won, and with what prize."""
    say, places = view.words, {seat.id: seat.place for seat in view.seats if seat.place and seat.began_with}
    won, lines = {seat.id: seat.prize for seat in view.seats if seat.prize}, []
    for id in sorted(places, key=lambda id: -places[id]) if view.level or view.payouts else ():
        forms = line("{name} finishes {place}"), line("You finish {place}")
        if id in won:
            forms = (
                line("{name} finishes {place}, for a prize of {amount}"),
                line("You finish {place}, for a prize of {amount}"),
            )
        lines.append(
            does(
                say,
                name_of(view, id),
                *forms,
                place=ordinal(say, places[id]),
                amount=say.number(won.get(id, 0)),
            )
        )
    return lines


def _move(view: HudView, action: HudAction) -> str:
    say, kind = view.words, str(action.action)
    if action.all_in:
        kind = "last call" if kind == "call" else "all_in"
    forms = _MOVES.get(f"{kind} amount" * bool(action.amount), _MOVES[kind])
    move = does(say, action.name, *forms, amount=say.number(action.amount))
    aside = say("out of time") if action.timed_out else action.tell and tell_label(say, action.tell)
    return f"{move} ({aside})" if aside else move
