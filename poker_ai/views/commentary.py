"""A game told line by line, with each NPC's reasoning beside its move."""

from collections.abc import Iterable, Mapping

from rich.cells import cell_len
from rich.text import Text

from poker_ai.cards import short_card
from poker_ai.game.hud.view import format_chips
from poker_ai.protocol import events as ev
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType
from poker_ai.text import plain
from poker_ai.views.wording import ordinal

LEGEND = (
    "Beside each move: the cards, their tier, equity (the player's own estimate of",
    "winning) and pot odds (the equity at which a call breaks even). Below: why.",
)
_MOVE_WIDTH = 20
_WIDEST_NAME = 24


class Commentary:
    """Turns the table's events into lines. Names go in as text, never as markup or terminal codes."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._departed: dict[str, str] = {}  # their names, for the standings
        self._reasons: dict[str, StrategyReasoning] = {}
        self._broke: set[str] = set()
        self._pot: float = 0
        self._street_has_bet = False

    def introduce(self, seats: Iterable[ev.SeatSpec], brains: Mapping[str, str]) -> list[Text]:
        """Who plays, with how many chips, and with which brain."""
        seats = list(seats)
        self._learn_names(seats)
        cast = [self._about(seat.id, f"{seat.stack:>9,}  {plain(brains[seat.id])}") for seat in seats]
        return [*cast, Text(), *(Text(line, "dim") for line in LEGEND)]

    def chip_counts(self, stacks: Mapping[str, float]) -> list[Text]:
        """The stacks, largest first."""
        return [self._about(id, f"{stacks[id]:>9,}") for id in sorted(stacks, key=lambda id: -stacks[id])]

    def hear(self, event: object) -> list[Text]:
        """What there is to say of one event, which is often nothing."""
        match event:
            case ev.ChipsMoved():
                self._pot = event.pot
            case ev.Reasoning():
                self._reasons[event.player_id] = event.reasoning
            case ev.HandStarted():
                return self._hand_started(event)
            case ev.ActionTaken():
                return self._action(event)
            case ev.Board():
                self._street_has_bet = False
                street = (event.street.title(), "bold")
                return [Text.assemble(street, "  ", _cards(event.cards), f" · pot {self._pot:,}")]
            case ev.CardsShown() | ev.CardsRevealed():
                return [self._about(event.player_id, "show ", _cards(event.cards))]
            case ev.Mucked():
                return [self._about(event.player_id, "muck")]
            case ev.TimedOut():
                return [self._about(event.player_id, "out of time")]
            case ev.Busted():
                by = f" by {self._list(event.by_ids)}" if event.by_ids else ""
                return [self._about(event.player_id, f"knocked out{by}, in {ordinal(event.place)} place")]
            case ev.ShowdownResolved():
                hands = [self._about(id, plain(hand.description)) for id, hand in event.hands.items()]
                return [Text("Showdown", "bold"), *hands]
            case ev.HandOver():
                return self._hand_over(event)
            case ev.Tell():
                return [self._about(event.player_id, _cue("tell", event.tell))]
            case ev.MoodChanged():
                return [self._about(event.player_id, _cue("mood", event.mood))]
            case ev.Seats():
                gone = [self._about(id, f"left with {chips:,}") for id, chips in event.left.items()]
                self._departed |= {id: self._names[id] for id in event.left if id in self._names}
                self._learn_names(event.seats)
                back = [seat for seat in event.seats if seat.stack and seat.id in self._broke]
                self._broke -= {seat.id for seat in back}
                return [*gone, *(self._about(seat.id, f"buys in again for {seat.stack:,}") for seat in back)]
            case ev.MatchOver():
                prizes = {id: f", prize {format_chips(won)}" for id, won in (event.prizes or {}).items()}
                places = [
                    self._about(id, f"place {event.places.get(id, '?')}", prizes.get(id, ""))
                    for id in event.standings
                ]
                return [
                    Text(),
                    Text(f"Match over. Winner: {self._list(event.standings[:1])}", "bold"),
                    *places,
                ]
            case ev.ErrorRaised():
                return [Text(plain(f"  Error in {event.source}: {event.message}"), "red")]
        return []

    def _hand_started(self, event: ev.HandStarted) -> list[Text]:
        self._learn_names(event.seats)
        self._street_has_bet = True
        stakes = f"blinds {event.small_blind:,}/{event.big_blind:,}"
        stakes += f", ante {event.ante:,}" if event.ante else ""
        stakes += f", big-blind ante {event.big_blind_ante:,}" if event.big_blind_ante else ""
        roles = {
            "button": event.button_id,
            "small blind": event.small_blind_id,
            "big blind": event.big_blind_id,
        }
        holders = " · ".join(f"{role}: {self._name(id) if id else 'none'}" for role, id in roles.items())
        stacks = ", ".join(f"{self._name(seat.id)} {seat.stack:,}" for seat in event.seats if seat.stack)
        return [
            Text(),
            Text(f"─── Hand {event.hand} · {stakes} ───", "bold cyan"),
            Text(stacks, "dim"),
            Text.assemble(("Preflop", "bold"), f"  {holders}"),
        ]

    def _action(self, event: ev.ActionTaken) -> list[Text]:
        move = str(event.action)
        if event.raise_to is not None:
            move = f"{'raise to' if self._street_has_bet else 'bet'} {event.raise_to:,}"
            self._street_has_bet = True
        elif event.paid:
            move += f" {event.paid:,}"
        move += ", all-in" if event.all_in else ""
        style = "" if event.action is ActionType.FOLD else "bold"
        why = self._reasons.pop(event.player_id, None)
        if why is None:
            return [self._about(event.player_id, Text(move, style))]
        figures = f" {plain(why.tier):<8}  equity {_percent(why.equity)}  pot odds {_percent(why.pot_odds)}"
        hand = _suited(plain(why.hand).ljust(6))
        return [
            self._about(event.player_id, Text(f"{move:<{_MOVE_WIDTH}} ", style), hand, figures),
            Text(f"{'':{self._name_width + 4}}{plain(why.summary)}", "dim italic"),
        ]

    def _hand_over(self, event: ev.HandOver) -> list[Text]:
        self._broke = {id for id, stack in event.stacks.items() if not stack}
        lines = [self._about(id, f"{chips:,} uncalled, returned") for id, chips in event.returned.items()]
        for place, pot in enumerate(event.pots):
            name = "Side pot" if place else "Main pot" if len(event.pots) > 1 else "Pot"
            verb = "split by" if len(pot.winner_ids) > 1 else "to"
            lines.append(Text(f"{name} of {pot.amount:,} {verb} {self._list(pot.winner_ids)}", "bold green"))
        return lines

    def _learn_names(self, seats: Iterable[ev.SeatSpec]) -> None:
        self._names = {seat.id: plain(seat.name or seat.id) for seat in seats}

    def _name(self, id: str) -> str:
        return self._names.get(id) or self._departed.get(id) or plain(id)

    def _list(self, ids: Iterable[str]) -> str:
        return " and ".join(map(self._name, ids))

    @property
    def _name_width(self) -> int:
        return min(max(map(cell_len, self._names.values()), default=0), _WIDEST_NAME)

    def _about(self, id: str, *parts: str | Text) -> Text:
        name = self._name(id)
        return Text.assemble(f"  {name}{' ' * (self._name_width - cell_len(name))}  ", *parts)


def _cue(kind: str, word: str) -> Text:
    return Text(f"({kind}: {plain(word).replace('_', ' ')})", "magenta")


def _percent(share: float | None) -> str:
    return f"{'-':>4}" if share is None else f"{share:>4.0%}"


def _cards(cards: Iterable[str]) -> Text:
    return _suited(" ".join(map(short_card, cards)))


def _suited(glyphs: str) -> Text:
    text = Text(glyphs)
    text.highlight_regex("(?:10|[2-9JQKA])[♥♦]", "red")
    return text
