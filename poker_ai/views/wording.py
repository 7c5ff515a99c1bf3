"""The sentences that both playable views say about a HUD's view."""

import math
from typing import Literal, NamedTuple

from poker_ai.cards import short_card
from poker_ai.game.hud.coach import Advice
from poker_ai.game.hud.view import HudAction, HudSeat, HudView, format_chips
from poker_ai.protocol.reasoning import RangeReading, StrategyReasoning
from poker_ai.table import BOARD_SIZES, STREETS
from poker_ai.table.finishes import prizes_by_place
from poker_ai.text import plain


class StoryLine(NamedTuple):
    text: str
    kind: Literal["move", "street", "result", "news"] = "move"


def spell(cards: list[str]) -> str:
    return " ".join(short_card(card) for card in cards)


def signed(amount: float) -> str:
    return ("+" if amount >= 0 else "-") + format_chips(abs(amount))


def brief(amount: float, from_: float = 1e5) -> str:
    """Chips where room is short: `1,250`, but `1.25M`."""
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if amount >= max(size, from_):
            return f"{amount / size:.4g}{letter}"
    return format_chips(amount)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(0 if number % 100 // 10 == 1 else number % 10, 'th') }"


def name_of(view: HudView, seat_id: str) -> str:
    seat = view.seat(seat_id)
    return seat.name if seat else plain(seat_id)


def does(name: str, verb: str) -> str:
    """`Doc calls`, but `You call`."""
    if name.lower() == "you":
        return f"You {verb}"
    return f"{name} {verb}{'es' if verb.endswith(('o', 'sh')) else 's'}"


def gesture(tell: str) -> str:
    return tell.replace("_", " ")


def stakes(view: HudView) -> str:
    """`Blinds 25/50, ante 50`, with the structure if it is not no-limit."""
    parts = [f"Blinds {view.small_blind:,}/{view.big_blind:,}"] if view.big_blind else []
    if ante := view.ante or view.big_blind_ante:
        parts.append(f"ante {ante:,}")
    if view.structure != "no-limit":
        parts.append(plain(view.structure))
    return ", ".join(parts)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def next_level(view: HudView) -> str:
    """When the blinds go up, as in `up in 3 hands`."""
    hands, seconds = view.level_hands_left, view.level_seconds_left
    if hands is None and seconds is None:
        return ""
    if seconds:
        return f"up in {minutes(seconds)}"
    hands = (hands or 0) + (view.phase != "playing")
    return f"up in {hands:,} hands" if hands > 1 else "up next hand"


def prizes(view: HudView, most: int = 3) -> str:
    amounts = [*map(brief, view.payouts[:most]), *["…"] * (len(view.payouts) > most)]
    return f"Prize{'s' * (len(amounts) > 1)} {' / '.join(amounts)}" if amounts else ""


def time_to_act(view: HudView) -> str:
    return f"{math.ceil(view.turn_seconds_left):,} s" if view.turn_seconds_left else ""


def status(view: HudView, seat: HudSeat) -> str:
    """The word or two under a seat."""
    if seat.won:
        return f"won {format_chips(seat.won)}"
    if seat.sitting_out and seat.stack:
        return "sitting out"
    if seat.folded or seat.mucked:
        return "muck" if seat.mucked else "fold"
    if not seat.in_hand:
        return "out" if seat.stack == 0 else "waiting" if seat.left_out else ""
    if view.phase == "over":
        return "busted" if seat.stack == 0 else ""
    if seat.all_in:
        return "all-in"
    if seat.last_action is None and not view.board:
        return {view.small_blind_id: "small blind", view.big_blind_id: "big blind"}.get(seat.id, "")
    return seat.last_action or ""


def story(view: HudView) -> list[StoryLine]:
    """The hand so far, a line for each thing that happened."""
    lines = []
    for street, size in zip(STREETS, BOARD_SIZES, strict=True):
        if 0 < size <= len(view.board):
            lines.append(StoryLine(f"{street.capitalize()}: {spell(view.board[:size])}", "street"))
        lines += [StoryLine(_move(action)) for action in view.actions if action.street == street]
    if view.phase == "over":
        for seat in view.seats:
            if seat.shown:
                holding = f": {seat.holding}" if seat.holding else ""
                lines.append(StoryLine(f"{does(seat.name, 'show')} {spell(seat.cards)}{holding}"))
            elif seat.mucked:
                lines.append(StoryLine(does(seat.name, "muck")))
        lines += [StoryLine(text, "result") for text in results(view)]
        lines += [StoryLine(text, "news") for text in _finishes(view)]
    return lines


def _finishes(view: HudView) -> list[str]:
    """In a tournament, who has just gone out or won, and with what prize."""
    places = {seat.id: seat.place for seat in view.seats if seat.place and seat.began_with}
    won = prizes_by_place(places, view.payouts)
    return [
        f"{does(name_of(view, id), 'finish')} {ordinal(places[id])}"
        + (f", for a prize of {format_chips(won[id])}" if id in won else "")
        for id in sorted(places, key=lambda id: -places[id])
        if view.level or view.payouts
    ]


def results(view: HudView) -> list[str]:
    """Who won what, the main pot first. Pots that went the same way are told as one."""
    totals: dict[tuple[str, ...], float] = {}
    for pot in view.pots:
        if winners := tuple(sorted(pot.winner_ids, key=lambda id: (id != view.seat_id, id))):
            totals[winners] = totals.get(winners, 0) + pot.amount
    lines: list[str] = []
    for winners, amount in totals.items():
        *others, last = (name_of(view, id) for id in winners)
        who = f"{', '.join(others)} and {last} split" if others else does(last, "win")
        seat = view.seat(winners[0])
        holding = f": {seat.holding}" if seat and seat.best_cards else ""
        lines.append(f"{who} {format_chips(amount)}{' on the side' if lines else ''}{holding}")
    return lines


def _move(action: HudAction) -> str:
    verb, _, rest = action.label.partition(" ")
    if action.all_in:
        verb, rest = (
            ("call", f"all-in for {rest}") if action.action == "call" else ("go", f"all-in for {rest}")
        )
    move = f"{does(action.name, verb)} {rest.removesuffix(' for ')}".rstrip()
    aside = "out of time" if action.timed_out else action.tell and gesture(action.tell)
    return f"{move} ({aside})" if aside else move


def advised(view: HudView, advice: Advice) -> str:
    """The coach's move, as in `raise to 12`."""
    button = view.button(advice.action)
    label = button.label if button else advice.action.value
    if advice.raise_to is None:
        return label
    return f"{'bet' if label == 'bet' else 'raise to'} {advice.raise_to:,}"


def about_hand(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[str]:
    """What a hand was when it was reasoned about, and its tier."""
    holding = reasoning.holding or (
        seat.holding if _street_of(view, seat, reasoning) == view.street else None
    )
    return [plain(part) for part in (holding, reasoning.tier and f"{reasoning.tier} starting hand") if part]


def chances(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[tuple[str, float]]:
    """The chance of each action, with a raise that would open the betting called a bet."""
    given = reasoning.probabilities or {}
    opens = "check" in given and _street_of(view, seat, reasoning) != "preflop"
    return [("bet" if opens and word == "raise" else word.replace("_", "-"), p) for word, p in given.items()]


def worth(reasoning: StrategyReasoning) -> list[str]:
    """Beside each of `chances`, the chips that the action is worth, or nothing where that is not known."""
    values, roughly = reasoning.values or {}, "~" * bool(reasoning.values_estimated)

    def spelt(chips: float) -> str:
        size = f"{abs(chips):.1f}" if abs(chips) < 100 else brief(round(abs(chips)))
        return f"{roughly}{'+' if chips > 0 else '-'}{size}"

    return [
        spelt(values[word]) if values.get(word) else "0" * (word in values)
        for word in reasoning.probabilities or {}
    ]


def bar_to_clear(reasoning: StrategyReasoning) -> float | None:
    """The equity that a choice turned on. None if it turned on something else."""
    equity, price = reasoning.equity, reasoning.pot_odds
    if reasoning.needed or equity is None or not price or not reasoning.args:
        return reasoning.needed or price
    return price if (round(equity, 2) < round(price, 2)) == (reasoning.args.get("move") == "fold") else None


def odds(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> str:
    """Equity against the price, and the chance and worth of each action."""
    each = zip(chances(view, seat, reasoning), worth(reasoning), strict=True)
    parts = [
        ", ".join(f"{word} {chance:.0%}" + f" ({chips})" * (len(chips) > 1) for (word, chance), chips in each)
    ]
    if reasoning.equity is not None:
        price = f", needing {needed:.0%}" if (needed := bar_to_clear(reasoning)) else ""
        parts.insert(0, f"Equity {reasoning.equity:.0%}{price}")
    return plain(capital(" · ".join(filter(None, parts))))


def _street_of(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> str:
    """The street of a seat's own reasoning, which is its last move's. The coach's is about this one."""
    streets = [action.street for action in view.actions if action.player_id == seat.id]
    return streets[-1] if streets and reasoning is seat.reasoning else view.street


def puts_on(view: HudView, seat_id: str) -> str:
    return f"Puts {'you' if seat_id == view.seat_id else name_of(view, seat_id)[:16]} on"


def likeliest(reading: RangeReading, count: int = 3) -> str:
    return plain(", ".join(f"{kind} {chance:.0%}" for kind, chance in list(reading.likely.items())[:count]))


def opponents_read(view: HudView, reasoning: StrategyReasoning) -> list[str]:
    """The seats that a brain has put on a range. The one who bet last is first, as he matters most."""
    wagers = {
        action.player_id: (action.action != "call", at)
        for at, action in enumerate(view.actions)
        if action.amount
    }
    return sorted(reasoning.ranges or (), key=lambda id: wagers.get(id, (False, -1)), reverse=True)
