"""How a player plays: the figures that poker trackers show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from poker_ai.history import HandHistory, Replay, replay_history
from poker_ai.lab.feel import count_ending
from poker_ai.models import Model
from poker_ai.table import ActionType, Hand

FOLD, CALL, RAISE = ActionType.FOLD, ActionType.CALL, ActionType.RAISE

_OPENS_FROM_THE_BUTTON = ("open_button", "open_cutoff", "open_hijack")
_BET_SIZES = ("", "flop_bet_size", "turn_bet_size", "river_bet_size")


class Style(Model):
    """How a player plays, in the statistics that poker trackers show.

    Rates are in percent, and sizes are medians. A figure is None if its spot never came up. To "open" is to
    raise when nobody has yet called or raised before the flop.
    """

    hands: int
    """How many hands the player was dealt."""
    vpip: float | None = None
    """How often the player chose to put chips in before the flop."""
    pfr: float | None = None
    """How often the player raised before the flop."""
    three_bet: float | None = None
    """How often the player re-raised when facing one raise before the flop."""
    open_utg: float | None = None
    """How often the player opened from under the gun, which here is any seat before the hijack."""
    open_hijack: float | None = None
    """How often the player opened from two seats before the button."""
    open_cutoff: float | None = None
    """How often the player opened from the seat before the button."""
    open_button: float | None = None
    """How often the player opened from the button."""
    open_small_blind: float | None = None
    """How often the player opened from the small blind."""
    continuation_bet: float | None = None
    """How often the player, as the last raiser before the flop, made the first bet on the flop."""
    fold_to_continuation_bet: float | None = None
    """How often the player folded to a continuation bet."""
    showdowns_per_flop: float | None = None
    """How often the player reached the showdown after seeing the flop."""
    aggression_factor: float | None = None
    """Bets and raises divided by calls, after the flop. This is a ratio, not a percentage."""
    open_size: float | None = None
    """The total of an opening raise, in big blinds."""
    three_bet_size: float | None = None
    """The total of a three-bet, as a multiple of the raise that it faced."""
    flop_bet_size: float | None = None
    """The first bet on the flop, as a fraction of the pot."""
    turn_bet_size: float | None = None
    """The first bet on the turn, as a fraction of the pot."""
    river_bet_size: float | None = None
    """The first bet on the river, as a fraction of the pot."""
    samples: dict[str, int] = {}
    """How many observations each figure rests on, by the figure's camelCase name."""


@dataclass(slots=True)
class StyleCounts:
    """What a `Style` is worked out from. Counts from different hands can be added together."""

    chances: Counter[str] = field(default_factory=Counter)
    times: Counter[str] = field(default_factory=Counter)
    sizes: Counter[tuple[str, float]] = field(default_factory=Counter)

    def note(self, figure: str, did: bool) -> None:
        self.chances[figure] += 1
        self.times[figure] += did

    def note_size(self, figure: str, size: float) -> None:
        self.sizes[figure, _rounded(size)] += 1

    def add(self, other: "StyleCounts") -> None:
        self.chances.update(other.chances)
        self.times.update(other.times)
        self.sizes.update(other.sizes)

    def style(self) -> Style:
        figures = {name: round(100 * self.times[name] / count, 2) for name, count in self.chances.items()}
        samples = dict(self.chances)
        if figures.pop("aggression_factor", None) is not None:  # counted as raises among raises and calls
            raises = self.times["aggression_factor"]
            if calls := samples["aggression_factor"] - raises:
                figures["aggression_factor"] = round(raises / calls, 2)
        sizes = defaultdict(list)
        for (name, size), count in sorted(self.sizes.items()):
            sizes[name].append((size, count))
        for name, counted in sizes.items():
            samples[name] = sum(count for _, count in counted)
            figures[name] = _median(counted, samples[name])
        by_wire_name = {
            field.alias or name: samples[name]
            for name, field in Style.model_fields.items()
            if name in samples
        }
        return Style.model_validate({"hands": self.chances["vpip"], **figures, "samples": by_wire_name})


class StyleBook:
    """The counts of every player in some histories, by name."""

    def __init__(self) -> None:
        self.hands = 0
        self.endings: Counter[str] = Counter()
        self._counts: dict[str, StyleCounts] = defaultdict(StyleCounts)

    def add(self, replay: Replay) -> None:
        self.hands += 1
        counts = [self._counts[player.id] for player in replay.hand.players]
        big_blind, dead = replay.history.blinds[1], replay.history.dead_small_blind
        count_hand(replay.hand, big_blind, counts, finished=replay.finished, dead_small_blind=dead)
        if replay.finished:
            count_ending(replay.hand, big_blind, self.endings)

    def styles(self) -> dict[str, Style]:
        """Each player's style, those with most hands first."""
        styles = {name: counts.style() for name, counts in self._counts.items()}
        return dict(sorted(styles.items(), key=lambda entry: (-entry[1].hands, entry[0])))

    def pooled(self, names: Iterable[str]) -> Style:
        """The style of these players, taken as one."""
        total = StyleCounts()
        for name in names:
            total.add(self._counts[name])
        return total.style()


def player_styles(histories: Iterable[HandHistory]) -> dict[str, Style]:
    """Measure the style of each player in some hand histories.

    Args:
        histories: The hands, as `read_histories` gives them.

    Returns:
        Each player's style by name, starting with the player who has the most hands.

    Raises:
        HistoryError: A hand has an action that the rules forbid.
    """
    book = StyleBook()
    for history in histories:
        book.add(replay_history(history))
    return book.styles()


def count_hand(
    hand: Hand,
    big_blind: int,
    counts: Sequence[StyleCounts],
    *,
    finished: bool = True,
    dead_small_blind: bool = False,
) -> None:
    """Add a hand that has been played to its players' counts, which are in the order of its players."""
    by_id = {player.id: each for player, each in zip(hand.players, counts, strict=True)}
    opens = dict(zip(by_id, _open_figures(len(by_id), dead_small_blind), strict=True))
    put_in = sum([player.paid for player in hand.players]) + sum(hand.returned.values())
    pot, this_street, raises = put_in - sum([taken.paid for taken in hand.history]), 0, 0
    saw_flop, price, raiser, entered, facing_continuation = set(by_id), big_blind, None, False, False
    for id, street, action, paid, raise_to, _ in hand.history:
        if street != this_street:
            this_street, raises = street, 0
        mine = by_id[id]
        if street:
            may_continue = street == 1 and not raises and id == raiser
            if may_continue:
                mine.note("continuation_bet", action is RAISE)
            elif street == 1 and facing_continuation:
                mine.note("fold_to_continuation_bet", action is FOLD)
            if action is RAISE:
                facing_continuation = may_continue
                if not raises and pot:
                    mine.note_size(_BET_SIZES[street], paid / pot)
            if action is RAISE or action is CALL:
                mine.note("aggression_factor", action is RAISE)
        else:
            if figure := "three_bet" if raises == 1 else not entered and opens[id]:
                mine.note(figure, action is RAISE)
            if raise_to is not None:
                if not entered or raises == 1:
                    mine.note_size("three_bet_size" if raises else "open_size", raise_to / price)
                raiser, price = id, raise_to
            if action is FOLD:
                saw_flop.discard(id)
            entered = entered or action is CALL or action is RAISE
        pot, raises = pot + paid, raises + (action is RAISE)
    before_the_flop = {(taken.player_id, taken.action) for taken in hand.history if not taken.street}
    for player, mine in zip(hand.players, counts, strict=True):
        raised = (player.id, RAISE) in before_the_flop
        mine.note("vpip", raised or (player.id, CALL) in before_the_flop)
        mine.note("pfr", raised)
        if hand.street and player.id in saw_flop and (finished or player.folded):
            mine.note("showdowns_per_flop", hand.live > 1 and not player.folded)


@lru_cache
def _open_figures(players: int, dead_small_blind: bool) -> tuple[str, ...]:
    """Return the `Style` field that counts an open raise from each place, or "" for the big blind.

    Any seat before the hijack is under the gun.
    """
    if players == 2:
        return "", "open_button"
    blinds = ("",) if dead_small_blind else ("open_small_blind", "")
    from_the_button = (*_OPENS_FROM_THE_BUTTON, *["open_utg"] * players)[: players - len(blinds)]
    return *blinds, *reversed(from_the_button)


def _rounded(size: float) -> float:
    """Round a size to about three digits, so that the number of distinct sizes to count stays bounded."""
    return round(size, 2) if size < 10 else float(f"{size:.3g}")


def _median(counted: list[tuple[float, int]], total: int) -> float:
    middle, passed = [], 0
    for size, count in counted:
        middle += [size for rank in ((total - 1) // 2, total // 2) if passed <= rank < passed + count]
        passed += count
    return round(sum(middle) / 2, 3)
