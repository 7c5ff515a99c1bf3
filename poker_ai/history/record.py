"""One recorded hand, in the table's own terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from poker_ai.errors import HistoryError
from poker_ai.history.actions import CHOICES, HistoryAction
from poker_ai.history.amounts import read_amount, to_exact_chips
from poker_ai.table import Forced, Limits


@dataclass(frozen=True, slots=True)
class HandHistory:
    """One recorded hand, as `read_histories` and `parse_histories` give it.

    Players are listed from the button's left round to the button, and a "place" is an index in that order.
    Amounts are whole chips: see `decimals`.
    """

    limits: Limits
    """The betting structure and its bet sizes."""
    forced: tuple[Forced, ...]
    """Each player's antes and blind."""
    starting_stacks: tuple[int, ...]
    actions: tuple[HistoryAction, ...]
    """Every deal, move and show, in order."""
    players: tuple[str, ...] | None = None
    """The players' names, if they are recorded."""
    finishing_stacks: tuple[int | Fraction | None, ...] | None = None
    """The stacks after the hand, if they are recorded. A stack that is not known is None."""
    late_posts: frozenset[int] = frozenset()
    """The places of players who posted a blind out of position, which does not change who acts first."""
    dead_small_blind: bool = False
    """Whether nobody posted the small blind, so that the first player is the big blind."""
    rake: int = 0
    """The chips that the house took, if they are recorded."""
    decimals: int = 0
    """The decimal places of the file's money. With 2, one chip here is 0.01 in the file."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """The file's other fields, by name."""
    where: str = field(default="the hand", compare=False)
    """How error messages name this hand."""

    @property
    def ids(self) -> list[str]:
        """A unique id for each player: the recorded name, or else p1, p2 and so on."""
        ids: list[str] = []
        for place in range(len(self.starting_stacks)):
            name = (self.players and self.players[place]) or f"p{place + 1}"
            while name in ids:
                name += f" (p{place + 1})"
            ids.append(name)
        return ids

    @property
    def blinds(self) -> tuple[int, int]:
        """The table's small and big blind, leaving out straddles and late posts.

        A dead small blind still has a size. Pot limit records it, and otherwise it is half the big blind.
        """
        small, big = sorted(self._first_two_blinds)
        big = big or self.limits.min_bet
        if self.dead_small_blind:
            small = self.limits.both_blinds - big if self.limits.both_blinds else big // 2
        return small, big

    @property
    def big_blind_place(self) -> int:
        """The big blind's place: 1, or 0 if the hand is heads-up or the small blind is dead."""
        first, second = self._first_two_blinds
        return 0 if len(self.forced) == 2 or first > second else 1

    @property
    def _first_two_blinds(self) -> list[int]:
        return [0 if place in self.late_posts else self.forced[place].blind for place in (0, 1)]

    @property
    def opener(self) -> int:
        """The place of the first to act: the player after the big blind, or after the largest straddle."""
        blinds = [0 if place in self.late_posts else dues.blind for place, dues in enumerate(self.forced)]
        # With equal blinds heads-up, programs disagree on who starts, so use the first recorded move.
        if len(blinds) == 2 and blinds[0] == blinds[1]:
            return next((each.place for each in self.actions if each.verb in CHOICES), 1)
        return (max(range(len(blinds)), key=lambda place: (blinds[place], place)) + 1) % len(blinds)

    @property
    def winnings(self) -> list[int | Fraction] | None:
        """What each player collected after rake, if the file says so in a form that can be used."""
        amounts = self.details.get("winnings")
        if not isinstance(amounts, list) or len(amounts) != len(self.starting_stacks):
            return None
        try:
            return [to_exact_chips(read_amount(amount, "winnings"), self.decimals) for amount in amounts]
        except HistoryError:
            return None

    @property
    def hole_cards(self) -> list[list[int]]:
        """Each player's cards as integers, as far as any deal or show in the record reveals them."""
        known: list[list[int]] = [[] for _ in self.starting_stacks]
        for action in self.actions:
            if action.verb in ("dh", "sm") and action.place < len(known):
                cards = known[action.place]
                cards += [card for card in action.cards if card is not None and card not in cards]
        return known
