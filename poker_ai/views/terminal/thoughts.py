"""Reasoning as a few lines of text."""

from poker_ai.game.hud.coach import coach
from poker_ai.game.hud.labels import mood_label
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.views import wording


def thoughts_of(view: HudView, seat: HudSeat) -> list[str]:
    """A heading, the summary, the odds and the read, as far as the seat's reasoning has them."""
    if seat.reasoning is None:
        return []
    about = "; ".join(wording.about_hand(view, seat, seat.reasoning))
    who = wording.called(view.words, seat.name)
    if seat.mood != "calm":
        who = view.words("{name}, feeling {mood}", name=who, mood=mood_label(view.words, seat.mood))
    return [f"{who}: {seat.reasoning.hand}, {about}", *_body(view, seat, seat.reasoning)]


def hint(hud: PokerHUD) -> list[str]:
    view, advice, seat = hud.view, coach(hud), hud.view.seat(hud.view.to_act)
    if advice is None or seat is None:
        return []
    heading = view.words("Hint: a pro would {move}", move=wording.advised(view, advice))
    return [heading, *_body(view, seat, advice.reasoning)]


def _body(view: HudView, seat: HudSeat, reasoning: StrategyReasoning) -> list[str]:
    lines = [f'"{reasoning.summary}"', wording.odds(view, seat, reasoning)]
    for id in wording.opponents_read(view, reasoning)[:1]:
        if kinds := wording.likeliest(view.words, (reasoning.ranges or {})[id]):
            lines.append(f"{wording.puts_on(view, id)}: {kinds}")
    return [line for line in lines if line]
