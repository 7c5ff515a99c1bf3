"""The words in a HUD's view, made from its plain data."""

from poker_ai.brains.answers import BET, CALL, RAISE
from poker_ai.game.hud.view import HudAction, HudButton, HudSeat, HudView
from poker_ai.hands import evaluate_hand
from poker_ai.hands.evaluation import describe
from poker_ai.hands.reading import holding_phrase
from poker_ai.language import Words, line
from poker_ai.table import BOARD_SIZES, STREETS
from poker_ai.text import plain

ACTIONS = {
    "fold": line("action|fold"),
    "check": line("action|check"),
    "call": line("action|call"),
    "bet": line("action|bet"),
    "raise": line("action|raise"),
    "all_in": line("action|all-in"),
}
_WITH_AMOUNTS = {
    "call": line("action|call {amount}"),
    "bet": line("action|bet {amount}"),
    "raise": line("action|raise to {amount}"),
    "all_in": line("action|all-in {amount}"),
}
_MOODS = {
    "calm": line("mood|calm"),
    "confident": line("mood|confident"),
    "annoyed": line("mood|annoyed"),
    "tilted": line("mood|tilted"),
}
_TELLS = {
    "glances_at_chips": line("tell|glances at chips"),
    "leans_forward": line("tell|leans forward"),
    "hands_tremble": line("tell|hands tremble"),
    "holds_breath": line("tell|holds breath"),
    "rechecks_cards": line("tell|rechecks cards"),
    "stares_you_down": line("tell|stares you down"),
}


def action_label(say: Words, action: str, amount: float = 0) -> str:
    if amount and action in _WITH_AMOUNTS:
        return say(_WITH_AMOUNTS[action], amount=say.number(amount))
    return say(ACTIONS[action]) if action in ACTIONS else plain(say.given(action.replace("_", "-")))


def move_label(say: Words, move: HudAction) -> str:
    return action_label(say, "all_in" if move.all_in else move.action, move.amount)


def button_label(view: HudView, button: HudButton) -> str:
    say = view.words
    if button.action is CALL and view.context is not None:
        is_all_in = view.context.stack is not None and 0 < view.context.stack <= button.cost
        form = line("action|call {amount}, all-in") if is_all_in else _WITH_AMOUNTS[CALL]
        return say(form, amount=say.number(button.cost))
    return action_label(say, BET if button.action is RAISE and view.opens_the_betting else button.action)


def mood_label(say: Words, mood: str) -> str:
    return say(_MOODS[mood]) if mood in _MOODS else say.given(mood, "mood")


def tell_label(say: Words, tell: str) -> str:
    return say(_TELLS[tell]) if tell in _TELLS else say.given(tell.replace("_", " "), "tell")


def holding_label(view: HudView, seat: HudSeat) -> str | None:
    """Describe a seat's hand.

    A folded hand is described on the board it was folded on, unless it is shown.
    """
    board = view.board
    if seat.folded and not seat.shown:
        streets = [
            move.street for move in view.actions if move.player_id == seat.id and move.action == "fold"
        ]
        board = board[: BOARD_SIZES[STREETS.index(streets[0])]] if streets else board
    readable = len(seat.cards) == 2 and not set(seat.cards) & set(board)
    return holding_phrase(" ".join(seat.cards), " ".join(board), view.words) if readable else None


def relabel(view: HudView, say: Words) -> None:
    """Put a view into a language. Reasoning and talk stay as they were said."""
    view._words = say
    for button in view.buttons:
        button.label = button_label(view, button)
    for move in view.actions:
        move.label = move_label(say, move)
    last_moves = {move.player_id: move.label for move in view.actions}
    for seat in view.seats:
        seat.last_action = seat.last_action and last_moves.get(seat.id, seat.last_action)
        seat.mood_label, seat.tell_label = (
            mood_label(say, seat.mood),
            seat.tell and tell_label(say, seat.tell),
        )
        if len(seat.best_cards) == 5:
            seat.holding = describe(evaluate_hand(seat.best_cards), say)
        elif seat.holding:
            seat.holding = holding_label(view, seat)
