"""Random perks and house rules for a table of the soak, and the check that no card is dealt twice."""

import random
from collections import Counter

from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.world import World
from poker_ai.lab.soak.audit import Audit, Fault
from poker_ai.protocol import events as ev
from poker_ai.table import Structure

AT_A_TURN, AT_A_DEAL = 0.02, 0.04  # the chance of each perk, and of each house rule
MOST_SWAPS = 20  # in a hand, so that the deck never runs out


class Perks:
    """Sends random legal perk requests, and checks each answer against the events before and after it."""

    def __init__(self, world: World, audit: Audit, counts: Counter[str], rng: random.Random) -> None:
        self._world, self._audit, self._counts, self._rng = world, audit, counts, rng
        self._begin()
        world.bus.on("poker.handStarted", self._begin)
        world.bus.on("poker.holeCards", self._on_hole_cards)
        world.bus.on("poker.board", self._on_board)
        world.bus.on("poker.peeked", self._on_peeked)
        world.bus.on("poker.cardsShown", self._on_shown)
        world.bus.on("poker.currentTurn", self._on_turn)

    def house_rule(self, props: PokerBetting) -> dict[str, int]:
        """Return the payload of a `poker.dealRequest`, which sometimes has a bomb pot or a straddle."""
        rng, big = self._rng, props.big_blind
        if rng.random() < AT_A_DEAL:
            return {"bombPot": rng.randint(1, 5 * big)}
        if rng.random() < AT_A_DEAL and not props.blind_schedule:
            return {
                "straddle": 2 * big
                if props.structure is Structure.FIXED_LIMIT
                else rng.randint(2 * big, 5 * big)
            }
        return {}

    def between_hands(self) -> None:
        """Sometimes give or take chips, always leaving at least one so that a hand can be dealt."""
        funded = [id for id, stack in self._audit.stacks.items() if stack]
        if funded and self._rng.random() < AT_A_DEAL:
            id = self._rng.choice(funded)
            self._adjust(id, self._rng.randint(1 - self._audit.stacks[id], 50))

    def _adjust(self, id: str, amount: int) -> None:
        self._counts["adjustments"] += 1
        self._audit.expect_an_adjustment(id, amount)
        self._world.bus.emit("poker.adjustChips", {"playerId": id, "amount": amount})

    def _begin(self, started: ev.HandStarted | None = None) -> None:
        self._holes: dict[str, list[str]] = {}
        self._seen: set[str] = set()
        self._board: list[str] = []
        self._coming: list[str] = []  # the board, as far as anybody has peeked at it
        self._swaps = 0
        if started:
            self._counts.update(straddles=bool(started.straddle), bomb_pots=bool(started.bomb_pot))

    def _on_turn(self, turn: ev.CurrentTurn) -> None:
        rng, bus, [(_, table)] = self._rng, self._world.bus, self._world.query(TableState)
        if (
            turn.player_id is None
            or table.play is None
            or len(bus.pending()) > 1
            or rng.random() >= 3 * AT_A_TURN
        ):
            # If more than this turn's menu is queued, the table may move on before the request arrives.
            return
        id, other = rng.sample([*table.play.live_hands], 2)
        perk = rng.choice(("peek", "swap", "chips"))
        if perk == "chips":
            stack = self._audit.stacks[id]
            self._adjust(id, rng.choice((rng.randint(-stack, stack), -3 * stack, 1)))
        elif perk == "swap" and self._swaps < MOST_SWAPS:
            bus.emit("poker.replaceCard", {"playerId": id, "card": rng.choice(self._holes[id])})
        else:
            of_id = other if len(self._board) == 5 else rng.choice((other, None))
            bus.emit("poker.peek", {"playerId": id, "ofId": of_id, "count": rng.randint(1, 5)})

    def _on_hole_cards(self, dealt: ev.HoleCards) -> None:
        before = self._holes.get(dealt.player_id, [])
        new = [card for card in dealt.cards if card not in before]
        if len(new) != (1 if before else 2):
            raise Fault(f"{dealt.player_id} had {before}, and was dealt {dealt.cards}")
        self._swaps += bool(before)
        self._counts["swaps"] += bool(before)
        self._holes[dealt.player_id] = dealt.cards
        self._deal(new, *self._coming)

    def _on_board(self, board: ev.Board) -> None:
        self._check_the_board(board.cards)
        self._deal(board.cards[len(self._board) :])
        self._board = board.cards

    def _on_peeked(self, peeked: ev.Peeked) -> None:
        self._counts["peeks"] += 1
        if peeked.of_id is None:
            self._check_the_board([*self._board, *peeked.cards])
        elif peeked.cards != self._holes[peeked.of_id][: len(peeked.cards)]:
            raise Fault(f"a peek showed {peeked.cards}, where {peeked.of_id} has {self._holes[peeked.of_id]}")

    def _on_shown(self, shown: ev.CardsShown) -> None:
        if shown.cards != self._holes[shown.player_id]:
            raise Fault(
                f"{shown.player_id} showed {shown.cards}, but was dealt {self._holes[shown.player_id]}"
            )

    def _check_the_board(self, cards: list[str]) -> None:
        if any(card != known for card, known in zip(cards, self._coming, strict=False)):
            raise Fault(f"the board was seen as {self._coming}, and then as {cards}")
        self._coming = max(self._coming, cards, key=len)

    def _deal(self, cards: list[str], *elsewhere: str) -> None:
        if not {*self._seen, *elsewhere}.isdisjoint(cards) or len({*cards}) < len(cards):
            raise Fault(f"a card of {cards} was dealt twice")
        self._seen.update(cards)
