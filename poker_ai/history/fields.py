"""From one hand's PHH fields to a `HandHistory`."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from poker_ai.errors import HistoryError, PokerError, quote
from poker_ai.history.actions import HistoryAction, UnplayableHand, parse_action, unplayable
from poker_ai.history.amounts import (
    UNKNOWN_STACK,
    WrittenAmount,
    decimals_for,
    read_amount,
    to_chips,
    to_exact_chips,
)
from poker_ai.history.inference import with_all_ins, with_recorded_antes
from poker_ai.history.record import HandHistory
from poker_ai.table import MAX_CHIPS, MAX_SEATS, Forced, Limits, Structure

VARIANTS = {"NT": Structure.NO_LIMIT, "FT": Structure.FIXED_LIMIT}
OTHER_GAMES = {
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha hi-lo",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud hi-lo",
    "FR": "razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "fixed-limit deuce-to-seven triple draw",
    "FB": "badugi",
}
FIELDS = frozenset(
    {
        *("variant", "ante_trimming_status", "antes", "blinds_or_straddles", "min_bet", "small_bet"),
        *("big_bet", "starting_stacks", "actions", "players", "finishing_stacks", "_rake"),
    }
)


def history_from(fields: Mapping[str, Any], where: str) -> HandHistory:
    try:
        return _history(fields, where)
    except UnplayableHand:
        raise
    except HistoryError as failure:
        raise HistoryError(f"{where}: {failure}") from None


def _history(fields: Mapping[str, Any], where: str) -> HandHistory:
    structure = _structure(_required(fields, "variant"))
    stacks = _stacks(fields, "starting_stacks", None)
    count = len(stacks)
    if not 2 <= count <= MAX_SEATS:
        raise HistoryError(f"starting_stacks should have 2 to {MAX_SEATS} players, not {count}.")
    antes = [read_amount(ante, "each of antes") for ante in _array(fields, "antes", count)]
    blinds = [
        read_amount(blind, "each of blinds_or_straddles", signed=True)
        for blind in _array(fields, "blinds_or_straddles", count)
    ]
    if count == 2:  # heads-up, PHH still lists the small blind first, although p1 is the big blind
        antes, blinds = antes[::-1], blinds[::-1]
    bet_names = ("min_bet", "min_bet") if structure is Structure.NO_LIMIT else ("small_bet", "big_bet")
    bets = [read_amount(_required(fields, name), name) for name in bet_names]
    if not all(bets):
        raise HistoryError(f"{bet_names[bets.index(0)]} should be more than 0.")
    if 0 in stacks:
        raise HistoryError(f"p{stacks.index(0) + 1} has no chips. Each of starting_stacks is more than 0.")
    results = _stacks(fields, "finishing_stacks", count) if "finishing_stacks" in fields else None
    rake = read_amount(fields.get("_rake", 0), "_rake")
    lines = _actions(_array(fields, "actions", None), where)

    decimals = decimals_for(
        [*antes, *blinds, *bets, rake, *filter(None, stacks), *(size for _, size in lines if size)],
        filter(None, results or ()),
    )

    def chips(amount: WrittenAmount) -> int:
        return to_chips(amount, decimals)

    if sum([chips(stack) for stack in stacks if stack]) > MAX_CHIPS:
        raise HistoryError(f"starting_stacks come to more than the limit of {MAX_CHIPS} chips.")
    straddled = any(abs(chips(blind)) > chips(bets[0]) for blind in blinds)
    # With uneven antes, `ante_trimming_status` is always false. Trimming matters only if a player is short of
    # the ante, so when nobody is, treat the antes as trimmed, as our table does.
    uneven, short = len(set(antes)) > 1, any(stack < min(antes) for stack in stacks if stack)
    dues = [*map(chips, antes)], [*map(chips, blinds)]
    history = HandHistory(
        limits=Limits(structure, chips(bets[0]), chips(bets[1]), straddle_is_a_raise=straddled),
        forced=_forced(*dues, _trims_antes(fields) or (uneven and not short)),
        starting_stacks=tuple([UNKNOWN_STACK if stack is None else chips(stack) for stack in stacks]),
        actions=tuple([action._replace(raise_to=chips(size)) if size else action for action, size in lines]),
        players=_players(fields, count),
        finishing_stacks=None
        if results is None
        else tuple([None if stack is None else to_exact_chips(stack, decimals) for stack in results]),
        late_posts=frozenset([place for place, blind in enumerate(blinds) if blind < 0]),
        dead_small_blind=count > 2 and blinds[0] > 0 >= blinds[1],
        rake=chips(rake),
        decimals=decimals,
        details={name: value for name, value in fields.items() if name not in FIELDS},
        where=where,
    )
    if uneven and short and "ante_trimming_status" in fields:
        history = with_recorded_antes(history, _forced(*dues, trims=True))
    return with_all_ins(history)


def _structure(variant: object) -> Structure:
    code = variant.strip().upper() if isinstance(variant, str) else ""
    if code not in VARIANTS:
        game = OTHER_GAMES.get(code, "no game that PHH knows")
        raise HistoryError(
            f'the variant {quote(variant)} is {game}. Only Texas hold\'em is played: "NT" or "FT".'
        )
    return VARIANTS[code]


def _required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        near = get_close_matches(name, [key for key in fields if key not in FIELDS and len(key) < 50], 1, 0.8)
        hint = f" Is {quote(near[0])} meant to be it?" if near else ""
        raise HistoryError(f"the field {quote(name)} is missing.{hint}")
    return fields[name]


def _array(fields: Mapping[str, Any], name: str, count: int | None) -> list[Any]:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise HistoryError(f"{name} should be an array, not {quote(values)}.")
    if count is not None and len(values) != count:
        raise HistoryError(f"{name} has {len(values)} entries, but starting_stacks has {count}.")
    return values


def _stacks(fields: Mapping[str, Any], name: str, count: int | None) -> list[WrittenAmount | None]:
    """Read a list of stacks. One that the site did not record is `inf` in PHH, and None here."""
    return [
        None
        if isinstance(stack, Decimal) and stack.is_infinite() and stack > 0
        else read_amount(stack, f"each of {name}")
        for stack in _array(fields, name, count)
    ]


def _players(fields: Mapping[str, Any], count: int) -> tuple[str, ...] | None:
    if "players" not in fields:
        return None
    names = _array(fields, "players", count)
    for name in names:
        if not isinstance(name, str):
            raise HistoryError(f"each of players should be a name in quotes, not {quote(name)}.")
    return tuple(names)


def _actions(lines: list[Any], where: str) -> list[tuple[HistoryAction, WrittenAmount]]:
    actions = []
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise HistoryError(f"action {number} should be text in quotes, not {quote(line)}.")
        try:
            actions.append(parse_action(line))
        except PokerError as failure:
            raise unplayable(where, number, line, failure) from None
    return actions


def _trims_antes(fields: Mapping[str, Any]) -> bool:
    """Whether a player who is short of the ante wins only as much of each other ante as he paid."""
    trims = fields.get("ante_trimming_status", False)
    if not isinstance(trims, bool):
        raise HistoryError(f"ante_trimming_status should be true or false, not {quote(trims)}.")
    return trims


def _forced(antes: list[int], blinds: list[int], trims: bool) -> tuple[Forced, ...]:
    """Split PHH's antes and blinds into each player's forced bets. A negative blind is a late post.

    The smallest ante is everyone's. Any excess is a big-blind ante from the big blind, or else dead money.
    """
    shared = min(antes)
    trimmed = shared if trims else 0
    big = 0 if len(antes) == 2 or blinds[0] > max(blinds[1], 0) else 1
    return tuple(
        Forced(trimmed, shared - trimmed, abs(blind), ante - shared)
        if place == big
        else Forced(trimmed, ante - trimmed, abs(blind))
        for place, (ante, blind) in enumerate(zip(antes, blinds, strict=True))
    )
