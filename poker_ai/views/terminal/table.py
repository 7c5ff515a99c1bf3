"""The table in character cells. Nothing on it is told by colour alone."""

from typing import Literal

from rich.cells import cell_len

from poker_ai.cards import short_card
from poker_ai.game.hud.labels import mood_label
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.presenter.wording import brief, called, format_cards, prizes, status, time_to_act
from poker_ai.views.places import Place, places
from poker_ai.views.terminal.canvas import Canvas, card_style, fit

WIDTH, HEIGHT = 80, 24  # the least screen that it needs
BOTTOM = 16  # the first row below the table

_FELT, _RAIL, _BET = "color(151) on color(22)", "color(136)", "bold color(227) on color(22)"
_BACK = "color(111) on color(25)"
_MOODS = {"confident": "cyan", "annoyed": "yellow", "tilted": "bold red"}
_RAIL_TOP, _RAIL_BOTTOM, _FELT_WIDTH = 4, 12, 44
_SIDE_SEAT, _END_SEAT = 17, 20  # cells wide


def draw_table(canvas: Canvas, view: HudView) -> None:
    left = (canvas.width - _FELT_WIDTH) // 2
    _draw_felt(canvas, left)
    _draw_board(canvas, view)
    for seat, place in places(view):
        _draw_seat(canvas, view, seat, place, left)


def _draw_felt(canvas: Canvas, left: int) -> None:
    inside = _FELT_WIDTH - 2
    canvas.put(left, _RAIL_TOP, f"╭{'─' * inside}╮", _RAIL)
    canvas.put(left, _RAIL_BOTTOM, f"╰{'─' * inside}╯", _RAIL)
    for y in range(_RAIL_TOP + 1, _RAIL_BOTTOM):
        canvas.put(canvas.put(canvas.put(left, y, "│", _RAIL), y, " " * inside, _FELT), y, "│", _RAIL)


def _draw_board(canvas: Canvas, view: HudView) -> None:
    middle = canvas.width // 2
    for at in range(5):
        x = middle - 12 + 5 * at
        if at < len(view.board):
            card = short_card(view.board[at])
            canvas.put(x, 8, f" {card}".ljust(4), card_style(card))
        elif peeked := view.peeked_board[at - len(view.board) :][:1]:
            canvas.put(x, 8, f"({short_card(peeked[0])})", f"italic {_FELT}")
        else:
            canvas.put(x, 8, " ·· ", _FELT)
    canvas.put(middle - 13, 7, f"╭{'─' * 24}╮", _FELT)
    canvas.put(middle - 13, 9, f"╰{'─' * 24}╯", _FELT)
    for x in (middle - 13, middle + 12):
        canvas.put(x, 8, "│", _FELT)
    canvas.put(middle - 14, 10, prizes(view), _FELT, width=28, align="centre")
    if view.pot:
        canvas.put(
            middle - 12,
            7,
            f" {view.words('Pot {amount}', amount=view.words.number(view.pot))} ",
            f"bold {_FELT} color(231)",
            width=24,
            align="centre",
        )


def _draw_seat(canvas: Canvas, view: HudView, seat: HudSeat, place: Place, left: int) -> None:
    align: Literal["left", "centre", "right"]
    middle, bet = canvas.width // 2, brief(view.words, seat.bet) if seat.bet else ""
    if place.side in ("top", "bottom"):
        width, align = _END_SEAT, "centre"
        x = middle + round(place.along * (_END_SEAT + 1)) - width // 2
        y, bet_y = (1, _RAIL_TOP + 1) if place.side == "top" else (_RAIL_BOTTOM + 1, _RAIL_BOTTOM - 1)
        canvas.put(middle + round(place.along * 15) - 4, bet_y, bet, _BET, width=8, align="centre")
    else:
        width, y, on_left = _SIDE_SEAT, 7 + 2 * round(place.along), place.side == "left"
        x, align = (left - width - 1, "right") if on_left else (left + _FELT_WIDTH + 1, "left")
        bet_x = left + 2 if on_left else left + _FELT_WIDTH - 8
        canvas.put(bet_x, y + 1, bet, _BET, width=6, align="left" if on_left else "right")
    for row, parts in enumerate(_seat_rows(view, seat, width)):
        parts = [(text, style) for text, style in parts if text]
        spare = max(width - sum(cell_len(text) + 1 for text, _ in parts) + 1, 0)
        at = x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        for text, style in parts:
            at = canvas.put(at, y + row, text, style, width=x + width - at) + 1


def _seat_rows(view: HudView, seat: HudSeat, width: int) -> list[list[tuple[str, str]]]:
    say, tone = view.words, "" if seat.in_hand else "dim"
    marker, button = (
        "▶" * (seat.id == view.to_act),
        f"({say('dealer button|D')})" * (seat.id == view.button_id),
    )
    you = f" ({say('name|you')})" * (seat.id == view.seat_id and seat.name.lower() != "you")
    name = (
        fit(called(say, seat.name), width - 2 * len(marker) - cell_len(button) - bool(button) - cell_len(you))
        + you
    )
    cards = [(format_cards(seat.cards), tone)] if seat.cards else [("░░", _BACK)] * 2
    if seat.peeked and not seat.cards:
        cards[: len(seat.peeked)] = [(f"({format_cards(seat.peeked)})", "italic")]
    if not (seat.in_hand or seat.shown):
        cards = []
    stack = "" if seat.stack is None else say.number(seat.stack)
    doing = f"{say('status|to act')} {time_to_act(view)}".rstrip() if marker else status(view, seat)
    mood = mood_label(say, seat.mood)
    mood = mood if seat.mood != "calm" and cell_len(doing + mood) + 3 <= width else ""
    return [
        [(marker, "bold yellow"), (name, "bold reverse" if marker else tone or "bold"), (button, "yellow")],
        [*cards, (stack if len(stack) <= width - 8 else brief(say, seat.stack or 0), tone)],
        [
            (doing, "bold green" if seat.won else tone or "cyan"),
            (mood and f"({mood})", _MOODS.get(seat.mood, "")),
        ],
    ]
