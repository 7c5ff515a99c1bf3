"""Playing one block of deals: the unit of work, and the span of a strategy's memory."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from poker_ai.cards import DECK_IDS, DECK_SIZE, draw_cards
from poker_ai.errors import PokerError, StrategyError
from poker_ai.game.bus import Failure
from poker_ai.game.director.hand_eval import PokerHandEval
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import HandInPlay, TableState
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory, format_history
from poker_ai.lab.arena.all_in import winnings
from poker_ai.lab.arena.luck import adjusted_winnings
from poker_ai.lab.arena.plan import BIG_BLIND, SMALL_BLIND, Plan, distinct_labels
from poker_ai.lab.arena.quirks import QuirkCounts, count_quirk
from poker_ai.lab.arena.watching import Watcher
from poker_ai.lab.faults import Faults
from poker_ai.lab.feel import count_ending
from poker_ai.lab.interrupts import defer_interrupts
from poker_ai.lab.styles import StyleCounts, count_hand
from poker_ai.protocol import events as ev
from poker_ai.seeds import Seed, Stream, derive_seed


@dataclass(slots=True)
class BlockResult:
    """Lists by player are in the order of the plan's names."""

    styles: list[StyleCounts]
    faults: list[Faults]
    quirks: list[QuirkCounts]
    # For each deal, each player's gain summed over the rotations.
    sets: list[list[int]] = field(default_factory=list)
    endings: Counter[str] = field(default_factory=Counter)
    histories: list[str] = field(default_factory=list)
    interrupted: bool = False
    # For each sit-and-go, each player's finishing place.
    places: list[list[int]] = field(default_factory=list)


class Block(ABC):
    """Plays a block, with a world for each rotation of the seats so that no brain sees a deal twice."""

    def __init__(self, plan: Plan, number: int) -> None:
        self._plan, self._number = plan, number
        self._ids = [f"player{place}" for place in range(1, len(plan.names) + 1)]
        self.result = BlockResult(
            [StyleCounts() for _ in self._ids], [Faults() for _ in self._ids], [Counter() for _ in self._ids]
        )
        self._styles = dict(zip(self._ids, self.result.styles, strict=True))
        self._histories: list[HandHistory] = []
        self._play: HandInPlay | None = None
        self._watchers: dict[World, Watcher] = {}
        self._fired: list[tuple[HandInPlay, Watcher, ev.Reasoning]] = []  # in the set under way
        # Rotation keeps the same neighbours, and sitting on a weak player's left wins chips, so shuffle the
        # seats.
        seating = draw_cards(self._stream("seats"), len(self._ids), range(len(self._ids)))
        self._tables = [
            self._build_table(seating[turn:] + seating[:turn], turn) for turn in range(plan.rotations)
        ]

    def play(self, should_stop: Callable[[], bool] = bool) -> BlockResult:
        """Play the block. The result depends only on the plan and block number, and has whole sets only."""
        try:
            for deal in range(self._plan.deals_in(self._number)):
                self._play_set(deal, should_stop)
        except KeyboardInterrupt:
            self.result.interrupted = True
        except SystemExit:
            raise StrategyError("A strategy called sys.exit, so the arena cannot go on.") from None
        return self.result

    @abstractmethod
    def _play_set(self, deal: int, should_stop: Callable[[], bool]) -> None: ...

    @abstractmethod
    def _betting(self, seats: list[ev.SeatSpec]) -> PokerBetting: ...

    def _deal(self, label: int) -> tuple[list[list[str]], list[int]]:
        """Two cards for each chair, and the shuffled rest of the deck, whose top five are the board."""
        cards = draw_cards(self._stream("cards", label), DECK_SIZE)
        holes = [[DECK_IDS[card] for card in cards[at : at + 2]] for at in range(0, 2 * len(self._ids), 2)]
        return holes, cards[2 * len(holes) :]

    def _count(self, plays: Iterable[HandInPlay]) -> None:
        for play in plays:
            hand, big_blind = play.hand, play.stakes.big_blind
            counts = [self._styles[player.id] for player in hand.players]
            count_hand(hand, big_blind, counts, dead_small_blind=play.positions.small_blind_id is None)
            count_ending(hand, big_blind, self.result.endings)
        for play, watcher, event in self._fired:
            id = event.player_id
            counts_of_quirks = self.result.quirks[self._ids.index(id)]
            count_quirk(counts_of_quirks, watcher.quirks[id], event.reasoning, id in play.face_up)
        self._fired.clear()

    def _stream(self, *labels: Seed) -> Stream:
        return Stream.of(self._plan.seed, "arena", self._number, *labels)

    def _build_table(self, seating: list[int], turn: int) -> tuple[World, list[str]]:
        plan, ids, labels = self._plan, self._ids, distinct_labels(self._plan.names)
        seats = [ev.SeatSpec(id=ids[player], stack=plan.stack, name=labels[player]) for player in seating]
        world = World(derive_seed(plan.seed, "table", self._number, turn))
        state = world.spawn("Table", PokerHandEval(), self._betting(seats))[TableState]
        for player, props in enumerate(plan.props):
            # Identical players share a PokerAI, so public habits are counted once.
            if props not in plan.props[:player]:
                seat_ids = [id for id, other in zip(ids, plan.props, strict=True) if other == props]
                world.spawn(ids[player], PokerAI.read({**props, "seatIds": seat_ids}, plan.names[player]))

        def hold_hand(_: ev.HandStarted) -> None:
            self._play = state.play

        world.bus.on("poker.handStarted", hold_hand)
        world.bus.on_failure = self._blame
        self._watchers[world] = Watcher(world, ids, for_luck=plan.duplicate and not plan.payouts)
        if plan.keep_hands:
            Recorder(world, self._histories.append)
        return world, [seat.id for seat in seats]

    def _play_hand(self, world: World, holes: dict[str, list[str]], undealt: list[int]) -> HandInPlay:
        self._play, board = None, [DECK_IDS[card] for card in undealt[:5]]
        watcher = self._watchers[world]
        watcher.begin_hand()
        world.bus.post(
            "poker.dealRequest",
            ev.DealRequest.model_construct(hole_cards=holes, board=[*board], straddle=None, bomb_pot=None),
        )
        play = self._finished_hand()
        self._fired += [(play, watcher, event) for event in watcher.reasons]
        return play

    def _finished_hand(self) -> HandInPlay:
        if self._play is None or self._play.hand.pot or self._play.hand.actor:
            causes = "".join(f" {faults.first}" for faults in self.result.faults if faults.first)
            raise PokerError(f"A hand in block {self._number + 1} could not be finished.{causes}")
        return self._play

    def _blame(self, failure: Failure) -> None:
        actor = self._play.hand.actor if self._play else None
        culprit = failure.player_id or (actor.id if actor else self._ids[0])
        self.result.faults[self._ids.index(culprit)].note(failure)


class CashBlock(Block):
    """Every hand starts from the same stacks."""

    def _betting(self, seats: list[ev.SeatSpec]) -> PokerBetting:
        return PokerBetting(
            seats=seats,
            small_blind=SMALL_BLIND,
            big_blind=BIG_BLIND,
            structure=self._plan.structure,
            reset_stacks=True,
        )

    def _play_set(self, deal: int, should_stop: Callable[[], bool]) -> None:
        if should_stop():
            raise KeyboardInterrupt
        holes, undealt = self._deal(deal)
        self._histories.clear()
        plays = [
            self._play_hand(world, dict(zip(ids, holes, strict=True)), undealt) for world, ids in self._tables
        ]
        gains = [
            adjusted_winnings(play, watcher.chances, self._stream("luck", deal).getrandbits(64))
            if watcher.takes_out_luck
            else winnings(play, undealt if self._plan.duplicate else None)
            for play, watcher in zip(plays, self._watchers.values(), strict=True)
        ]
        label = {"_block": self._number + 1, "_deal": self._number * self._plan.block + deal + 1}
        texts = [format_history(replace(history, details=label)) for history in self._histories]
        with defer_interrupts():
            self._count(plays)
            self.result.sets.append([sum([gain[id] for gain in gains]) for id in self._ids])
            self.result.histories += texts
