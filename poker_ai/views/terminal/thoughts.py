"""Reasoning as a few lines of text."""

from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.presenter.lessons import THINKING, Hint
from poker_ai.presenter.thoughts import ThoughtView, hint_of, thought_of
from poker_ai.presenter.wording import format_cards


def thoughts_of(view: HudView, seat: HudSeat) -> list[str]:
    """Return a seat's reasoning as lines: a heading, the summary, and any odds and opponent's range."""
    thought = thought_of(view, seat)
    if thought is None:
        return []
    who = (
        view.words("{name}, feeling {mood}", name=thought.title, mood=thought.mood)
        if thought.mood
        else thought.title
    )
    about = ", ".join(filter(None, [format_cards(thought.cards), "; ".join(thought.about)]))
    return [f"{who}: {about}", f'"{thought.summary}"', *_figures(thought)]


def hint_lines(view: HudView, hint: Hint) -> list[str]:
    thought = hint_of(view, hint.advice) if hint.advice else None
    if thought is None:
        return [view.words(THINKING)] * hint.is_pending
    return [view.words("Hint: {move}", move=thought.move), thought.summary, *_figures(thought)]


def _figures(thought: ThoughtView) -> list[str]:
    odds = [thought.odds.equity_text, thought.odds.price_text] if thought.odds else []
    chances = [f"{row.label.lower()} {row.chance_text}" for row in thought.moves if row.chance_text]
    worths = [f"{row.label.lower()} {row.worth}" for row in thought.moves if row.worth]
    lines = [
        " · ".join(filter(None, [*odds, _listed(thought.chance_heading, chances)])),
        _listed(thought.worth_heading, worths),
        *(_listed(card.title, card.likely) for card in thought.ranges[:1]),
    ]
    return [line for line in lines if line]


def _listed(heading: str, items: list[str]) -> str:
    return f"{heading}: {', '.join(items)}" if items else ""
