"""The words that both playable views say about a HUD's view."""

import math

from poker_ai.cards import short_card
from poker_ai.game.hud.coach import Advice
from poker_ai.game.hud.labels import action_label
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.language import Words, line
from poker_ai.language.words import Plain
from poker_ai.protocol.reasoning import RangeReading, StrategyReasoning
from poker_ai.text import plain

TIERS = {
    "premium": line("premium starting hand"),
    "strong": line("strong starting hand"),
    "moderate": line("moderate starting hand"),
    "weak": line("weak starting hand"),
    "trash": line("trash starting hand"),
}
STRUCTURES = {
    "no-limit": line("no-limit"),
    "pot-limit": line("pot-limit"),
    "fixed-limit": line("fixed-limit"),
}
# The names that the product gives a seat, and those of the scenes that ship.
STOCK_NAMES = line("name|You"), line("name|you"), line("name|Guest")
SCENES = line("Saloon"), line("Tournament"), line("Heads-up")
_ORDINALS = {1: line("{place}st"), 2: line("{place}nd"), 3: line("{place}rd")}


def spell(cards: list[str]) -> str:
    return " ".join(short_card(card) for card in cards)


def signed(say: Words, amount: float) -> str:
    return ("+" if amount >= 0 else "-") + say.number(abs(amount))


def brief(say: Words, amount: float, from_: float = 1e5) -> str:
    """Chips where room is short: `1,250`, but `1.25M`."""
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if amount >= max(size, from_):
            return say.number(amount / size, ".4g") + letter
    return say.number(amount)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(say: Words, number: int) -> str:
    return say(_ORDINALS.get(0 if number % 100 // 10 == 1 else number % 10, line("{place}th")), place=number)


def called(say: Words, name: str) -> str:
    return say.given(name, "name")


def structure(say: Words, name: str) -> str:
    return say(STRUCTURES[name]) if name in STRUCTURES else plain(say.given(name))


def hand_number(view: HudView) -> str:
    return view.words("Hand {hand}", hand=view.hand) if view.hand else ""


def name_of(view: HudView, seat_id: str) -> str:
    seat = view.seat(seat_id)
    return seat.name if seat else plain(seat_id)


def does(say: Words, name: str, of_him: str, of_you: str, /, **values: Plain) -> str:
    """`Doc calls`, but `You call`."""
    return say(of_you, **values) if name.lower() == "you" else say(of_him, name=called(say, name), **values)


def stakes(view: HudView) -> str:
    """`Blinds 25/50, ante 50`, with the structure if it is not no-limit."""
    say, parts = view.words, []
    if view.big_blind:
        small, big = say.number(view.small_blind, ","), say.number(view.big_blind, ",")
        parts.append(say("Blinds {small}/{big}", small=small, big=big))
    if ante := view.ante or view.big_blind_ante:
        parts.append(say("ante {amount}", amount=say.number(ante, ",")))
    if view.structure != "no-limit":
        parts.append(structure(say, view.structure))
    return ", ".join(parts)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def next_level(view: HudView) -> str:
    """When the blinds go up, as in `up in 3 hands`."""
    hands, seconds = view.level_hands_left, view.level_seconds_left
    if hands is None and seconds is None:
        return ""
    if seconds:
        return view.words("up in {time}", time=minutes(seconds))
    hands = (hands or 0) + (view.phase != "playing")
    if hands <= 1:
        return view.words("up next hand")
    return view.words.counting("up in {count} hand", "up in {count} hands", hands)


def prizes(view: HudView, most: int = 3) -> str:
    say = view.words
    amounts = [*(brief(say, prize) for prize in view.payouts[:most]), *["…"] * (len(view.payouts) > most)]
    form = line("Prizes {amounts}") if len(amounts) > 1 else line("Prize {amounts}")
    return say(form, amounts=" / ".join(amounts)) if amounts else ""


def time_to_act(view: HudView) -> str:
    seconds = view.turn_seconds_left
    return view.words("{seconds} s", seconds=view.words.number(math.ceil(seconds))) if seconds else ""


def status(view: HudView, seat: HudSeat) -> str:
    """The word or two under a seat."""
    if seat.won:
        return view.words("status|won {amount}", amount=view.words.number(seat.won))
    state = _state(view, seat)
    return (seat.last_action or "") if state is None else state and view.words(state)


def last_move(view: HudView, seat: HudSeat) -> str:
    """The action that `status` names, if it names one."""
    moves = [move for move in view.actions if move.player_id == seat.id]
    if seat.all_in and seat.in_hand and view.phase != "over":
        return "all_in"
    return moves[-1].action if moves and seat.last_action and _state(view, seat) is None else ""


def _state(view: HudView, seat: HudSeat) -> str | None:
    if seat.sitting_out and seat.stack:
        return line("status|sitting out")
    if seat.folded or seat.mucked:
        return line("status|muck") if seat.mucked else line("status|fold")
    if not seat.in_hand:
        return line("status|out") if seat.stack == 0 else line("status|waiting") if seat.left_out else ""
    if view.phase == "over":
        return line("status|busted") if seat.stack == 0 else ""
    if seat.all_in:
        return line("action|all-in")
    if seat.last_action is None and not view.board:
        blinds = {
            view.small_blind_id: line("status|small blind"),
            view.big_blind_id: line("status|big blind"),
        }
        return blinds.get(seat.id, "")
    return None


def advised(view: HudView, advice: Advice) -> str:
    """The coach's move, as in `raise to 12`."""
    button = view.button(advice.action)
    if advice.raise_to is None:
        return button.label if button else action_label(view.words, advice.action)
    return action_label(view.words, "bet" if view.opens_the_betting else "raise", advice.raise_to)


def about_hand(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[str]:
    """What a hand was when it was reasoned about, and its tier."""
    holding = reasoning.holding or (
        seat.holding if _street_of(view, seat, reasoning) == view.street else None
    )
    tier = view.words(TIERS[reasoning.tier]) if reasoning.tier in TIERS else view.words.given(reasoning.tier)
    return [plain(part) for part in (holding, tier) if part]


def chances(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[tuple[str, float]]:
    """The chance of each action, with a raise that would open the betting called a bet."""
    given = reasoning.probabilities or {}
    opens = "check" in given and _street_of(view, seat, reasoning) != "preflop"
    return [("bet" if opens and word == "raise" else word, p) for word, p in given.items()]


def worth(say: Words, reasoning: StrategyReasoning) -> list[str]:
    """Beside each of `chances`, the chips that the action is worth, or nothing where that is not known."""
    values, roughly = reasoning.values or {}, "~" * bool(reasoning.values_estimated)

    def spelt(chips: float) -> str:
        size = say.number(abs(chips), ".1f") if abs(chips) < 100 else brief(say, round(abs(chips)))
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
    say, moves = view.words, []
    for (word, chance), chips in zip(chances(view, seat, reasoning), worth(say, reasoning), strict=True):
        moves.append(f"{action_label(say, word)} {say.percent(chance)}" + f" ({chips})" * (len(chips) > 1))
    parts = [", ".join(moves)]
    if reasoning.equity is not None:
        needed = bar_to_clear(reasoning)
        form = line("Equity {equity}, needing {needed}") if needed else line("Equity {equity}")
        parts.insert(0, say(form, equity=say.percent(reasoning.equity), needed=say.percent(needed or 0)))
    return plain(capital(" · ".join(filter(None, parts))))


def _street_of(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> str:
    """The street of a seat's own reasoning, which is its last move's. The coach's is about this one."""
    streets = [action.street for action in view.actions if action.player_id == seat.id]
    return streets[-1] if streets and reasoning is seat.reasoning else view.street


def puts_on(view: HudView, seat_id: str) -> str:
    say = view.words
    if seat_id == view.seat_id:
        return say("Puts you on")
    return say("Puts {name} on", name=called(say, name_of(view, seat_id))[:16])


def likeliest(say: Words, reading: RangeReading, count: int = 3) -> str:
    kinds = list(reading.likely.items())[:count]
    return plain(", ".join(f"{say.given(kind, 'range')} {say.percent(chance)}" for kind, chance in kinds))


def opponents_read(view: HudView, reasoning: StrategyReasoning) -> list[str]:
    """The seats that a brain has put on a range. The one who bet last is first, as he matters most."""
    wagers = {
        action.player_id: (action.action != "call", at)
        for at, action in enumerate(view.actions)
        if action.amount
    }
    return sorted(reasoning.ranges or (), key=lambda id: wagers.get(id, (False, -1)), reverse=True)
