"""Reasoning, ready to draw: an NPC's for its last move, or the coach's for a hint."""

from poker_ai.game.hud.coach import Advice
from poker_ai.game.hud.labels import action_label, mood_label
from poker_ai.game.hud.view import HudAction, HudSeat, HudView
from poker_ai.language import Words, line
from poker_ai.models import Model
from poker_ai.presenter.wording import brief, called, capital, name_of
from poker_ai.protocol.reasoning import RangeReading, StrategyReasoning
from poker_ai.text import plain

TIERS = {
    "premium": line("premium starting hand"),
    "strong": line("strong starting hand"),
    "moderate": line("moderate starting hand"),
    "weak": line("weak starting hand"),
    "trash": line("trash starting hand"),
}
_WHEN = {
    "preflop": line("{move} before the flop"),
    "flop": line("{move} on the flop"),
    "turn": line("{move} on the turn"),
    "river": line("{move} on the river"),
}
_GRID_LEGEND = line(
    "Each square is two starting cards, and brighter is likelier. "
    "Above the diagonal they share a suit. T is a ten."
)


class MoveRow(Model):
    """One action that was weighed. A hint has no `chance`, and a plug-in may give no `worth`."""

    action: str
    label: str
    chance: float | None
    chance_text: str
    worth: str


class Odds(Model):
    """`price` is how often a call must win. `equity` is how often the hand wins, if that is the reason."""

    equity: float | None
    equity_text: str
    price: float | None
    price_text: str


class RangeCard(Model):
    """The range that the brain puts one opponent on. `weights` are for the 13 by 13 grid."""

    player_id: str
    title: str
    likely: list[str]
    weights: list[float]


class ThoughtView(Model):
    """One decision's reasoning. All its text is in the world's language, and safe to print."""

    player_id: str
    title: str
    move: str
    action: str
    cards: list[str]
    mood: str
    about: list[str]
    summary: str
    odds: Odds | None
    moves: list[MoveRow]
    chance_heading: str
    worth_heading: str
    ranges: list[RangeCard]
    """The opponents' ranges. The last player to bet or raise comes first, as his range matters most."""
    legend: str


def latest_thought(view: HudView, picked_id: str | None = None) -> ThoughtView | None:
    """Return the picked seat's latest reasoning, or else the latest reasoning that is visible."""
    picked = [move for move in view.actions if move.player_id == picked_id]
    for move in reversed([*view.actions, *picked]):
        if (seat := view.seat(move.player_id)) and seat.reasoning:
            return _behind(view, seat, seat.reasoning, move)
    return None


def thought_of(view: HudView, seat: HudSeat) -> ThoughtView | None:
    thought = latest_thought(view, seat.id) if seat.reasoning else None
    return thought if thought and thought.player_id == seat.id else None


def hint_of(view: HudView, advice: Advice) -> ThoughtView | None:
    """Return the coach's advice as a `ThoughtView`.

    The brain's probabilities are left out, because the simplest good move may not be its likeliest.
    """
    say, seat, why = view.words, view.seat(view.to_act), advice.reasoning
    if seat is None:
        return None
    figures = why.model_copy(update={"probabilities": None})
    told = {"title": say("The coach would"), "move": advised(view, advice), "summary": advice.lesson}
    return _thought(view, seat, figures, advice.action, view.street).model_copy(update=told)


def advised(view: HudView, advice: Advice) -> str:
    """The coach's move, as in `raise to 12`."""
    button = view.button(advice.action)
    if advice.raise_to is None:
        return button.label if button else action_label(view.words, advice.action)
    return action_label(view.words, "bet" if view.opens_the_betting else "raise", advice.raise_to)


def shown_equity(reasoning: StrategyReasoning, action: str) -> float | None:
    """Return the equity to show, or None if it would mislead.

    It is shown if it is the reason for the move, or if comparing it with the pot odds leads to the same
    choice of whether to fold.
    """
    equity, price, args = reasoning.equity, reasoning.needed or reasoning.pot_odds, reasoning.args
    if equity is None or not price:
        return equity if args is None or "equity" in args else None
    return equity if (round(equity, 2) < round(price, 2)) == (action == "fold") else None


def _behind(view: HudView, seat: HudSeat, reasoning: StrategyReasoning, move: HudAction) -> ThoughtView:
    say, thought = view.words, _thought(view, seat, reasoning, move.action, move.street)
    thought.move = say(_WHEN[move.street], move=move.label)
    thought.action = "all_in" if move.all_in else move.action
    thought.mood = mood_label(say, seat.mood) if seat.mood != "calm" else ""
    return thought


def _thought(view: HudView, seat: HudSeat, why: StrategyReasoning, action: str, street: str) -> ThoughtView:
    say, moves = view.words, _moves(view, why, street)
    holding = why.holding or (seat.holding if street == view.street else None)
    tier = say(TIERS[why.tier]) if why.tier in TIERS else say.given(why.tier)
    unit = line("Worth, in big blinds") if view.big_blind else line("Worth, in chips")
    return ThoughtView(
        player_id=seat.id,
        title=called(say, seat.name),
        move="",
        action=action,
        cards=seat.cards[:2],
        mood="",
        about=[plain(part) for part in (holding, tier if street == "preflop" else None) if part],
        summary=plain(why.summary),
        odds=_odds(say, why, action),
        moves=moves,
        chance_heading=say("How often") if why.probabilities else "",
        worth_heading=say(unit) if any(row.worth for row in moves) else "",
        ranges=[_range(view, id, (why.ranges or {})[id]) for id in _opponents_read(view, why)],
        legend=say(_GRID_LEGEND),
    )


def _odds(say: Words, why: StrategyReasoning, action: str) -> Odds | None:
    equity, price = shown_equity(why, action), why.needed or why.pot_odds or None
    form = line("A call must win {price}")
    if why.needed:
        form = line("A call must win {price}, or {needed} for the prizes")
    shares = {"price": say.percent(why.pot_odds or 0), "needed": say.percent(why.needed or 0)}
    odds = Odds(
        equity=equity,
        equity_text="" if equity is None else say("Wins {equity}", equity=say.percent(equity)),
        price=price,
        price_text=say(form, **shares) if price else "",
    )
    return odds if price or equity is not None else None


def _moves(view: HudView, why: StrategyReasoning, street: str) -> list[MoveRow]:
    say, chances, values = view.words, why.probabilities or {}, why.values or {}
    words = [*chances] or sorted(values, key=lambda word: (word != "fold", word not in ("check", "call")))
    opens = "check" in words and street != "preflop"
    return [
        MoveRow(
            action=(action := "bet" if opens and word == "raise" else word),
            label=capital(action_label(say, action)),
            chance=chances.get(word),
            chance_text=say.percent(chances[word]) if word in chances else "",
            worth=_worth(say, values[word] / (view.big_blind or 1)) if word in values else "",
        )
        for word in words
    ]


def _worth(say: Words, amount: float) -> str:
    size = say.number(abs(amount), ".1f") if abs(amount) < 100 else brief(say, round(abs(amount)))
    return f"{'+' if amount > 0 else '-'}{size}" if round(amount, 1) else "0"


def _range(view: HudView, id: str, reading: RangeReading) -> RangeCard:
    say = view.words
    title = say("What {name} may hold", name=called(say, name_of(view, id))[:16])
    likely = [f"{say.given(kind, 'range')} {say.percent(chance)}" for kind, chance in reading.likely.items()]
    return RangeCard(
        player_id=id,
        title=say("What you may hold") if id == view.seat_id else title,
        likely=[plain(each) for each in likely[:3]],
        weights=reading.weights,
    )


def _opponents_read(view: HudView, reasoning: StrategyReasoning) -> list[str]:
    wagers = {
        action.player_id: (action.action != "call", at)
        for at, action in enumerate(view.actions)
        if action.amount
    }
    return sorted(reasoning.ranges or (), key=lambda id: wagers.get(id, (False, -1)), reverse=True)
