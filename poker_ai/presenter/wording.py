"""Short labels and phrases about a `HudView`, which every view shares."""

import math

from poker_ai.cards import short_card
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.language import Words, line
from poker_ai.language.words import Plain
from poker_ai.text import plain

STRUCTURES = {
    "no-limit": line("no-limit"),
    "pot-limit": line("pot-limit"),
    "fixed-limit": line("fixed-limit"),
}
# The names that the product gives a seat.
STOCK_NAMES = line("name|You"), line("name|you"), line("name|Guest")
_ORDINALS = {1: line("{place}st"), 2: line("{place}nd"), 3: line("{place}rd")}


def format_cards(cards: list[str]) -> str:
    return " ".join(short_card(card) for card in cards)


def signed(say: Words, amount: float) -> str:
    return ("+" if amount >= 0 else "-") + say.number(abs(amount))


def brief(say: Words, amount: float, from_: float = 1e5) -> str:
    """Abbreviate amounts of `from_` or more: `1,250` stays as it is, and 1,250,000 becomes `1.25M`."""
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
    """Say a line in the third person (`Doc calls`), or in the second if the name is "You" (`You call`)."""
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
