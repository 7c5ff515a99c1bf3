"""The ways that the betting before the flop can go on from one turn, when stacks are short.

The actor folds or makes a move. The first opponent who then goes on meets him alone, beside those who have
no choice left. If that opponent raises, the actor calls or folds. So the tree is a short list of endings.
"""

from typing import NamedTuple

from poker_ai.solver.prizes import Prizes

NOBODY = -1


class Standing(NamedTuple):
    """A turn before the flop. Seats run from the button's left round to the button."""

    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    paid: tuple[int, ...]  # antes included
    dead: tuple[int, ...]  # the part of `paid` that nobody has to match
    live: tuple[bool, ...]
    actor: int
    waiting: tuple[int, ...]  # who would still have a choice if he only checked or called, in turn
    price: int
    big_blind: int
    raiser: int  # the last, or NOBODY
    prizes: Prizes | None

    def total(self, seat: int) -> int:
        return self.stacks[seat] + self.bets[seat]

    def opponents(self) -> list[int]:
        """In turn."""
        count = len(self.live)
        return [seat % count for seat in range(self.actor + 1, self.actor + count) if self.live[seat % count]]

    def all_in_or_fold(self) -> tuple[int, ...]:
        """The moves of an actor who puts in all or nothing. He may still check."""
        reach = min(self.total(self.actor), max(map(self.total, self.opponents())))
        most = max(reach, self.price)
        return (self.price, most) if self.bets[self.actor] == self.price < most else (most,)

    def after_a_fold(self) -> "Standing":
        live = tuple([live and seat != self.actor for seat, live in enumerate(self.live)])
        return self._replace(live=live, actor=self.waiting[0], waiting=self.waiting[1:])


class Ending(NamedTuple):
    move: int  # the actor's, as a place in his moves
    rival: int  # or NOBODY, if all have folded
    total: int  # the bet that both must match
    crowd: tuple[int, ...]  # the others who are in
    chosen: bool  # by the rival. If not, this is what is left when nobody chooses to go on
    reopens: bool = False  # the rival has raised, so the actor may fold
    free: bool = False  # the rival would pay nothing to stay, and so never folds


class Sizes(NamedTuple):
    over_a_limp: float  # big blinds
    least_depth: float  # times such a raise: with less, a raise is all-in
    commits: float  # the share of a stack past which nobody only calls


def endings(standing: Standing, moves: tuple[int, ...], sizes: Sizes) -> list[Ending]:
    """`moves` are the totals that the actor may bet. The endings of a move are in turn, the unchosen last."""
    found = []
    opponents = standing.opponents()
    all_in = tuple([seat for seat in opponents if not standing.stacks[seat]])
    for move, total in enumerate(moves):
        raises = total > standing.price
        choosers = [seat for seat in opponents if seat not in all_in] if raises else standing.waiting
        inside = [seat for seat in opponents if seat not in choosers]
        for seat in choosers:
            reach = min(standing.total(seat), standing.total(standing.actor))
            free = standing.bets[seat] >= total
            # A call with chips left is for him who has acted, or is last: the tree has no raise behind it.
            closes = seat == choosers[-1] or seat not in standing.waiting
            if free or total >= reach or (closes and total < sizes.commits * reach):
                found.append(Ending(move, seat, total, tuple(inside), True, False, free))
            small = round(sizes.over_a_limp * total)
            if free and standing.raiser == NOBODY and small * sizes.least_depth <= reach:
                found.append(Ending(move, seat, small, all_in, True, True, free))
            if reach > total:
                found.append(Ending(move, seat, reach, all_in, True, True, free))
        found.append(unchosen(standing, move, total, inside))
    return found


def unchosen(standing: Standing, move: int, total: int, inside: list[int]) -> Ending:
    """The rival is he who has most at stake."""
    rival = max(inside, key=lambda seat: (standing.bets[seat], seat == standing.raiser), default=NOBODY)
    return Ending(move, rival, total, tuple([seat for seat in inside if seat != rival]), False)
