"""A game told line by line, with each NPC's reasoning beside its move."""

import textwrap
from collections.abc import Iterable, Mapping

from rich.cells import cell_len
from rich.text import Text

from poker_ai.cards import short_card
from poker_ai.game.hud.labels import action_label, mood_label, tell_label
from poker_ai.language import ENGLISH, Words, line
from poker_ai.presenter.thoughts import shown_equity
from poker_ai.presenter.wording import called, ordinal
from poker_ai.protocol import events as ev
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType
from poker_ai.text import plain
from poker_ai.tracking import HandTracker

LEGEND = line(
    "Beside each move: the cards, their tier, equity (the player's own estimate of winning, "
    "where it explains the move) and pot odds (the equity at which a call breaks even). Below: why."
)
_STREETS = {"preflop": line("Preflop"), "flop": line("Flop"), "turn": line("Turn"), "river": line("River")}
_TIERS = (
    line("tier|premium"),
    line("tier|strong"),
    line("tier|moderate"),
    line("tier|weak"),
    line("tier|trash"),
)
_POTS = {  # won, and split
    "only": (line("Pot of {amount} to {names}"), line("Pot of {amount} split by {names}")),
    "main": (line("Main pot of {amount} to {names}"), line("Main pot of {amount} split by {names}")),
    "side": (line("Side pot of {amount} to {names}"), line("Side pot of {amount} split by {names}")),
}
_MOVE_WIDTH = 20
_WIDEST_NAME = 24


class Commentary:
    """Turns the table's events into lines. Names go in as text, never as markup or terminal codes."""

    def __init__(self, tracker: HandTracker, say: Words = ENGLISH) -> None:
        self._tracker, self._say = tracker, say
        self._names: dict[str, str] = {}  # includes players who have left, for the standings
        self._reasons: dict[str, StrategyReasoning] = {}
        self._broke: set[str] = set()
        self._name_width = 0
        self._learn_names()

    def introduce(self, brains: Mapping[str, str]) -> list[Text]:
        """Who plays, with how many chips, and with which brain."""
        stacks = self._tracker.hand.stacks
        cast = [
            self._about(id, f"{self._chips(stacks[id]):>9}  {plain(brain)}") for id, brain in brains.items()
        ]
        return [*cast, Text(), *(Text(row, "dim") for row in textwrap.wrap(self._say(LEGEND), 78))]

    def chip_counts(self, stacks: Mapping[str, float]) -> list[Text]:
        """The stacks, largest first."""
        return [
            self._about(id, f"{self._chips(stacks[id]):>9}")
            for id in sorted(stacks, key=lambda id: -stacks[id])
        ]

    def hear(self, event: object) -> list[Text]:
        """Return the lines that describe one event. Many events have none."""
        say = self._say
        match event:
            case ev.Reasoning():
                self._reasons[event.player_id] = event.reasoning
            case ev.HandStarted():
                return self._hand_started(event)
            case ev.ActionTaken():
                return self._action(event)
            case ev.Board():
                street = (say(_STREETS[event.street]), "bold")
                return [
                    Text.assemble(
                        street,
                        "  ",
                        _cards(event.cards),
                        " · ",
                        say("pot {amount}", amount=self._chips(self._tracker.hand.pot)),
                    )
                ]
            case ev.CardsShown() | ev.CardsRevealed():
                return [
                    self._about(
                        event.player_id, _suited(say("status|show {cards}", cards=_cards(event.cards).plain))
                    )
                ]
            case ev.Mucked():
                return [self._about(event.player_id, say("status|muck"))]
            case ev.TimedOut():
                return [self._about(event.player_id, say("out of time"))]
            case ev.Busted():
                form = (
                    line("knocked out by {names}, in {place} place")
                    if event.by_ids
                    else line("knocked out, in {place} place")
                )
                text = say(form, names=self._list(event.by_ids), place=ordinal(say, event.place))
                return [self._about(event.player_id, text)]
            case ev.ShowdownResolved():
                hands = [self._about(id, plain(hand.description)) for id, hand in event.hands.items()]
                return [Text(say("Showdown"), "bold"), *hands]
            case ev.HandOver():
                return self._hand_over(event)
            case ev.Tell():
                return [
                    self._about(
                        event.player_id,
                        Text(say("(tell: {tell})", tell=tell_label(say, plain(event.tell))), "magenta"),
                    )
                ]
            case ev.MoodChanged():
                return [
                    self._about(
                        event.player_id,
                        Text(say("(mood: {mood})", mood=mood_label(say, plain(event.mood))), "magenta"),
                    )
                ]
            case ev.PhaseBegan():
                return [
                    self._about(event.player_id, Text(say("(phase: {id})", id=plain(event.id)), "magenta"))
                ]
            case ev.Peeked():
                cards = _cards(event.cards).plain
                return [self._about(event.player_id, _suited(say("status|peek at {cards}", cards=cards)))]
            case ev.Say():
                return [self._about(event.player_id, Text(f'"{plain(event.text)}"', "italic yellow"))]
            case ev.Seats():
                return self._seats(event)
            case ev.MatchOver():
                return self._match_over(event)
            case ev.ErrorRaised():
                return [
                    Text(
                        "  "
                        + plain(
                            say("Error in {source}: {message}", source=event.source, message=event.message)
                        ),
                        "red",
                    )
                ]
        return []

    def _seats(self, event: ev.Seats) -> list[Text]:
        say = self._say
        lines = [
            self._about(id, say("left with {amount}", amount=self._chips(chips)))
            for id, chips in event.left.items()
        ]
        self._learn_names()
        for seat in event.seats:
            if seat.stack and seat.id in self._broke:
                self._broke.remove(seat.id)
                lines.append(
                    self._about(seat.id, say("buys in again for {amount}", amount=self._chips(seat.stack)))
                )
        return lines

    def _match_over(self, event: ev.MatchOver) -> list[Text]:
        say, prizes = self._say, event.prizes or {}
        lines = [
            Text(),
            Text(say("Match over. Winner: {name}", name=self._list(event.standings[:1])), "bold"),
        ]
        for id in [id for id in event.standings if id in event.places]:
            form = line("place {place}, prize {amount}") if id in prizes else line("place {place}")
            lines.append(
                self._about(id, say(form, place=event.places[id], amount=say.number(prizes.get(id, 0))))
            )
        return lines

    def _hand_started(self, event: ev.HandStarted) -> list[Text]:
        self._learn_names()
        say, chips = self._say, self._chips
        stakes = [say("blinds {small}/{big}", small=chips(event.small_blind), big=chips(event.big_blind))]
        stakes += [say("ante {amount}", amount=chips(event.ante))] * bool(event.ante)
        stakes += [say("big-blind ante {amount}", amount=chips(event.big_blind_ante))] * bool(
            event.big_blind_ante
        )
        if event.straddle:
            stakes.append(
                say(
                    "{name} straddles {amount}",
                    name=self._name(event.straddle_id or ""),
                    amount=chips(event.straddle),
                )
            )
        if event.bomb_pot:
            stakes = [say("bomb pot: everyone pays {amount}", amount=chips(event.bomb_pot))]
        roles = {
            say("status|button"): event.button_id,
            say("status|small blind"): event.small_blind_id,
            say("status|big blind"): event.big_blind_id,
        }
        holders = " · ".join(
            f"{role}: {self._name(id) if id else say('name|none')}" for role, id in roles.items()
        )
        stacks = ", ".join(f"{self._name(seat.id)} {chips(seat.stack)}" for seat in event.seats if seat.stack)
        return [
            Text(),
            Text(f"─── {say('Hand {hand}', hand=event.hand)} · {', '.join(stakes)} ───", "bold cyan"),
            Text(stacks, "dim"),
            Text.assemble((say(_STREETS["preflop"]), "bold"), f"  {holders}"),
        ]

    def _action(self, event: ev.ActionTaken) -> list[Text]:
        say = self._say
        if event.raise_to is not None:
            move = action_label(say, "bet" if self._tracker.hand.is_a_bet(-1) else "raise", event.raise_to)
        else:
            move = action_label(say, event.action, event.paid)
        move += f", {action_label(say, 'all_in')}" if event.all_in else ""
        style = "" if event.action is ActionType.FOLD else "bold"
        why = self._reasons.pop(event.player_id, None)
        if why is None:
            return [self._about(event.player_id, Text(move, style))]
        odds = say(
            "equity {equity}  pot odds {odds}",
            equity=_percent(shown_equity(why, event.action)),
            odds=_percent(why.pot_odds),
        )
        figures = f" {plain(say.given(why.tier, 'tier')):<8}  {odds}"
        hand = _suited(plain(why.hand).ljust(6))
        return [
            self._about(event.player_id, Text(f"{move:<{_MOVE_WIDTH}} ", style), hand, figures),
            Text(f"{'':{self._name_width + 4}}{plain(why.summary)}", "dim italic"),
        ]

    def _hand_over(self, event: ev.HandOver) -> list[Text]:
        self._broke = {id for id, stack in event.stacks.items() if not stack}
        say = self._say
        lines = [
            self._about(id, say("{amount} uncalled, returned", amount=self._chips(chips)))
            for id, chips in event.returned.items()
        ]
        for place, pot in enumerate(event.pots):
            form = _POTS["side" if place else "main" if len(event.pots) > 1 else "only"][
                len(pot.winner_ids) > 1
            ]
            lines.append(
                Text(
                    say(form, amount=self._chips(pot.amount), names=self._list(pot.winner_ids)), "bold green"
                )
            )
        return lines

    def _chips(self, amount: float) -> str:
        return self._say.number(amount, ",")

    def _learn_names(self) -> None:
        seated = {id: called(self._say, plain(name or id)) for id, name in self._tracker.hand.seats.items()}
        self._names |= seated
        self._name_width = min(max(map(cell_len, seated.values()), default=0), _WIDEST_NAME)

    def _name(self, id: str) -> str:
        return self._names.get(id) or plain(id)

    def _list(self, ids: list[str]) -> str:
        return self._say.listing(map(self._name, ids)) if ids else ""

    def _about(self, id: str, *parts: str | Text) -> Text:
        name = self._name(id)
        return Text.assemble(f"  {name}{' ' * (self._name_width - cell_len(name))}  ", *parts)


def _percent(share: float | None) -> str:
    return f"{'-':>4}" if share is None else f"{share:>4.0%}"


def _cards(cards: Iterable[str]) -> Text:
    return _suited(" ".join(map(short_card, cards)))


def _suited(glyphs: str) -> Text:
    text = Text(glyphs)
    text.highlight_regex("(?:10|[2-9JQKA])[♥♦]", "red")
    return text
