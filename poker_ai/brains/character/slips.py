"""Finding the quirks and phases that can never fire, or that do not mean what they seem to."""

from collections.abc import Collection, Iterator, Sequence

from poker_ai.brains.character.quirks import Quirk, When, draws_meant
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.holdings import IS_PAIR, STARTING_HAND_OF
from poker_ai.errors import quote, suggest
from poker_ai.table import STREETS, ActionType

FIRST_COMPARED = 200  # each quirk is compared with only the first this many, so the check takes linear time
LIKE_A_PERCENTAGE = 10

_SEATS_NEEDED = {"cutoff": 4, "early": 5, "middle": 6}
_NEED_A_POCKET_PAIR = {"pocket_pair", "overpair", "underpair", "set"}
_NEED_TWO_RANKS = {"top_pair", "middle_pair", "bottom_pair", "two_pair", "trips"}
_PAY_TO_PLAY = {"early", "middle", "cutoff", "button", "small_blind"}
_PAST_DRAWING = {"flush", "full_house", "four_of_a_kind", "straight_flush", "royal_flush"}
_NOTHING_MADE = {"high_card", "playing_the_board"}


def personality_slips(traits: Traits, seated: Collection[str] | None = None) -> Iterator[str]:
    """Yield a message for each mistake. `seated` has the ids at the NPC's table, if they are known."""
    for quirks in traits.quirks, *(phase.quirks for phase in traits.phases):
        for at, quirk in enumerate(quirks):
            causes = (
                _impossible(quirk.when, seated),
                _with_no_move(quirk),
                _hidden(quirk, quirks[: min(at, FIRST_COMPARED)]),
            )
            if cause := next((cause for each in causes for cause in each), None):
                yield f"the quirk {quote(quirk.id)} can never fire: {cause}"
    for phase in traits.phases:
        if cause := next(_impossible(phase.when, seated), None):
            yield f"the phase {quote(phase.id)} can never begin: {cause}"
    quirks = (*traits.quirks, *(quirk for phase in traits.phases for quirk in phase.quirks))
    for id, when in [
        *((each.id, each.when) for each in quirks),
        *((each.id, each.when) for each in traits.phases),
    ]:
        if max(when.stack_below or 0, when.stack_above or 0) >= LIKE_A_PERCENTAGE:
            yield f"{quote(id)}: a stack is counted as a share of its first one, so half of it is 0.5."


def _impossible(when: When, seated: Collection[str] | None) -> Iterator[str]:
    for name, above, below in [
        ("equity", when.equity_above, when.equity_below),
        ("pot", when.pot_above, when.pot_below),
        ("stack", when.stack_above, when.stack_below),
    ]:
        if below is not None and below <= (above or 0):
            yield f"no {name} is above {above or 0:g} and below {below:g}."
    if when.equity_above == 1:
        yield "no equity is above 1."
    if when.pot_below is not None and when.pot_below <= 1:
        yield "a pot is never below one big blind."
    if when.position == ("button",) and when.in_position is False:
        yield "the button is always in position."
    yield from _impossible_cards(when)
    if seated is not None:
        if when.against and not any(id in seated for id in when.against):
            yield f"{quote(when.against[0])} has no seat. {suggest(when.against[0], seated)}"
        if when.opponents and min(when.opponents) >= len(seated):
            yield f"a table of {len(seated)} never has {min(when.opponents)} opponents."
        if when.position and all(_SEATS_NEEDED.get(each, 0) > len(seated) for each in when.position):
            yield f"a table of {len(seated)} has no {when.position[0]} seat."


def _impossible_cards(when: When) -> Iterator[str]:
    streets, made = {*(when.street or STREETS)}, {*(when.made or ())}
    if when.missed_draw:
        if not (streets := streets & {"river"}):
            yield "a draw is only missed on the river."
        if made and not made & _NOTHING_MADE:
            yield "a hand that has missed its draw has made nothing."
    if when.draw:
        is_backdoor = draws_meant(when.draw) == ("backdoor_flush_draw",)
        if not (streets := streets & ({"flop"} if is_backdoor else {"flop", "turn"})):
            yield f"there is such a draw only on the flop{'' if is_backdoor else ' and the turn'}."
        if made and made <= _PAST_DRAWING:
            yield f"a hand that has made a {min(made)} has no draw."
    if made and streets == {"preflop"} and not made & {"high_card", "pocket_pair"}:
        yield "before the flop, made is only high_card or pocket_pair."
    if made == {"playing_the_board"} and "river" not in streets:
        yield "a hand plays the board only on the river."
    if when.hand:
        pairs = {*IS_PAIR[STARTING_HAND_OF][when.hand_weights > 0].tolist()}
        if not pairs:
            yield "its hand has no weight on any cards."
        elif made and made <= (
            _NEED_TWO_RANKS if pairs == {True} else _NEED_A_POCKET_PAIR if pairs == {False} else set()
        ):
            yield f"none of its hands can make {min(made)}."


def _with_no_move(quirk: Quirk) -> Iterator[str]:
    when, action = quirk.when, quirk.do.action
    if not quirk.chance:
        yield "its chance is 0."
    if action is ActionType.CHECK and when.facing and "nothing" not in when.facing:
        yield 'nobody can check against a bet. The action "call" checks too, when that is free.'
    if (
        action is ActionType.FOLD
        and when.facing == ("nothing",)
        and "preflop" not in (when.street or STREETS)
    ):
        yield "with no bet to face, there is nothing to fold to."
    if (
        action is ActionType.CHECK
        and when.street == ("preflop",)
        and {*(when.position or ("big_blind",))} <= _PAY_TO_PLAY
    ):
        yield 'before the flop only the big blind can check. The action "call" limps.'
    if _kind_of(quirk) == "raise" and when.facing == ("all_in",) and when.opponents == (1,):
        yield "nobody can raise a lone opponent who is all-in."


def _hidden(quirk: Quirk, earlier: Sequence[Quirk]) -> Iterator[str]:
    """Yield a message for each earlier quirk that fits whenever this one does.

    The first quirk that fits decides, even if its `chance` or `spend` then leaves the move unchanged.
    """
    when, kind = quirk.when, _kind_of(quirk)
    is_free = when.facing == ("nothing",) and (when.missed_draw or "preflop" not in (when.street or STREETS))
    also_possible = ["call", kind, *["check"] * bool(is_free), *["all_in"] * (kind == "raise")]
    for other in earlier:
        can_move_too = _kind_of(other) in also_possible
        if other.chance and can_move_too and _covers(other.when, quirk.when):
            yield f"{quote(other.id)} comes first, and fits whenever it does."


def _kind_of(quirk: Quirk) -> str:
    return (
        "all_in" if quirk.do.is_all_in else "raise" if quirk.do.action is ActionType.BET else quirk.do.action
    )


def _covers(wider: When, narrower: When) -> bool:
    for name in wider.asked:
        wide, narrow = getattr(wider, name), getattr(narrower, name)
        if name == "street" and narrower.missed_draw:
            narrow = ("river",)
        if narrow is None:
            return False
        if name == "hand":
            holds = bool((wider.hand_weights[narrower.hand_weights > 0] == 1).all())
        elif name.endswith(("_above", "_below")):
            holds = narrow >= wide if name.endswith("_above") else narrow <= wide
        else:
            holds = (
                {*narrow} <= {*wide}
                if isinstance(wide, tuple) and isinstance(narrow, tuple)
                else narrow == wide
            )
        if not holds:
            return False
    return True
