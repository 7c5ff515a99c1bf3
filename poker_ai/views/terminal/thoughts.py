"""Reasoning as a few lines of text."""

from poker_ai.game.hud.coach import coach
from poker_ai.game.hud.system import PokerHUD
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.views import wording


def thoughts_of(view: HudView, seat: HudSeat) -> list[str]:
    """A heading, the summary, the odds and the read, as far as the seat's reasoning has them."""
    if seat.reasoning is None:
        return []
    about = "; ".join(wording.about_hand(view, seat, seat.reasoning))
    mood = "" if seat.mood == "calm" else f", feeling {seat.mood}"
    return [f"{seat.name}{mood}: {seat.reasoning.hand}, {about}", *_body(view, seat, seat.reasoning)]


def hint(hud: PokerHUD) -> list[str]:
    view, advice, seat = hud.view, coach(hud), hud.view.seat(hud.view.to_act)
    if advice is None or seat is None:
        return []
    return [f"Hint: a pro would {wording.advised(view, advice)}", *_body(view, seat, advice.reasoning)]


def _body(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[str]:
    lines = [f'"{reasoning.summary}"', wording.odds(view, seat, reasoning)]
    for id in wording.opponents_read(view, reasoning)[:1]:
        if kinds := wording.likeliest((reasoning.ranges or {})[id]):
            lines.append(f"{wording.puts_on(view, id)}: {kinds}")
    return [line for line in lines if line]
