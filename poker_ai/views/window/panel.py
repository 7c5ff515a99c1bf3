"""The side panel: why a brain acted, and the story of the hand."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Surface

from poker_ai.brains.holdings import STARTING_HANDS
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.presenter import wording
from poker_ai.presenter.narration import StoryLine
from poker_ai.presenter.thoughts import Odds, ThoughtView
from poker_ai.views.window import art, theme
from poker_ai.views.window.painter import Painter

MARGIN, LINE, WORTH_WIDTH = 17, 19, 64
MAX_BARS, MAX_SUMMARY_LINES, LEAST_GRID, LEGEND_LINE = 5, 5, 130, 14


class Panel:
    """Draws the panel's sections from the top down. `y` is where the next one starts."""

    def __init__(self, paint: Painter, box: FRect, view: HudView) -> None:
        self.paint, self.view, self.say = paint, view, view.words
        self.box = box.inflate(-2 * MARGIN, -2 * MARGIN + 8)
        self.y = self.box.y
        paint.box(box, paint.colours.panel)
        paint.box(FRect(box.x, box.y, 1, box.h), paint.colours.well)

    def thought(self, thought: ThoughtView, opponent: str | None, on_pick: Callable[[str], None]) -> None:
        self._heading(thought)
        self.paragraph(thought.summary, self.paint.colours.text, 13.5)
        self._moves(thought)
        if thought.odds:
            self._odds(thought.odds)
        if thought.ranges:
            self._range(thought, opponent, on_pick)

    def own_hand(self, seat: HudSeat) -> None:
        self._section(self.say("You have"))
        self.paragraph(f"{wording.format_cards(seat.cards)}: {seat.holding}", self.paint.colours.text, 14)

    def paragraph(self, text: str, ink: theme.Colour, size: float = 13) -> None:
        lines = self.paint.wrap(text, size, self.box.w)
        lines[MAX_SUMMARY_LINES - 1 :] = [" ".join(lines[MAX_SUMMARY_LINES - 1 :])]
        for line in filter(None, lines):
            self.paint.text(line, (self.box.x, self.y + LINE / 2), size, ink, width=self.box.w)
            self.y += LINE

    def story(self, lines: list[StoryLine], footnote: str) -> None:
        paint, box = self.paint, self.box
        notes = paint.wrap(footnote, 12, box.w)
        foot = box.bottom - 17 * len(notes)
        if foot < self.y + 6:
            return
        for at, note in enumerate(notes):
            paint.text(note, (box.x, foot + 17 * (at + 0.5)), 12, paint.colours.faint)
        room = int((foot - self.y - 44) // LINE)
        if room >= 2 and lines:
            self._section(self.say("This hand"))
            rows = [(row, line.kind) for line in lines[-room:] for row in paint.wrap(line.text, 13, box.w)]
            inks = {"move": paint.colours.soft, "result": paint.colours.accent, "news": paint.colours.call}
            inks["stakes"] = paint.colours.faint
            inks["talk"] = theme.mix(paint.colours.text, paint.colours.accent, 0.35)
            for row, kind in rows[-room:]:
                self.paragraph(row, inks.get(kind, paint.colours.text))

    def _section(self, title: str) -> FRect:
        self.y += 32 if self.y > self.box.y else 22
        return self.paint.text(
            title.upper(), (self.box.x, self.y - 12), 11, self.paint.colours.faint, width=self.box.w - 60
        )

    def _heading(self, thought: ThoughtView) -> None:
        paint, box, seat = self.paint, self.box, self.view.seat(thought.player_id)
        for which, card in enumerate(thought.cards):
            paint.put(art.card(paint, card, 40), (box.x + which * 43, self.y), "topleft")
        x = box.x + 96
        mood = paint.words(
            thought.mood, 12, theme.MOODS.get(seat.mood if seat else "", paint.colours.faint), 90
        )
        taken = paint.put(mood, (box.right, self.y + 10), "midright")
        paint.text(thought.title, (x, self.y + 9), 17, width=box.right - x - taken.w - 6)
        ink = theme.mix(paint.colours.of_action(thought.action), theme.WHITE, 0.35)
        paint.text(wording.capital(thought.move), (x, self.y + 30), 14, ink, width=box.right - x)
        about = thought.about
        for at, row in enumerate(about):
            ink = paint.colours.faint if at else paint.colours.soft
            paint.text(wording.capital(row), (x, self.y + 48 + 16 * at), 12, ink, width=box.right - x)
        self.y += 66 + 12 * (len(about) > 1)

    def _bar(self, track: FRect, share: float, colour: theme.Colour) -> None:
        self.paint.box(track, self.paint.colours.well, track.h / 2)
        if share >= 0.005:
            length = max(round(track.w * min(share, 1)), track.h)
            self.paint.box(FRect(track.topleft, (length, track.h)), colour, track.h / 2)

    def _odds(self, odds: Odds) -> None:
        paint, box, equity, price = self.paint, self.box, odds.equity, odds.price
        self.y += 8
        if equity is not None:
            track, colour = FRect(box.x, self.y + 4, box.w, 10), paint.colours.call
            if price:
                colour = paint.colours.win if equity >= price else paint.colours.all_in
            self._bar(track, equity, colour)
            if price:
                mark = FRect(track.x + track.w * min(max(price, 0), 1) - 1.5, track.y - 4, 3, 18)
                paint.box(mark, theme.WHITE, 1.5)
            self.y += 20
        self.paragraph(" · ".join(filter(None, [odds.equity_text, odds.price_text])), paint.colours.soft)

    def _moves(self, thought: ThoughtView) -> None:
        paint, box, rows = self.paint, self.box, thought.moves[:MAX_BARS]
        if not rows:
            return
        self._section(thought.chance_heading)
        paint.text(
            thought.worth_heading.upper(), (box.right, self.y - 12), 11, paint.colours.faint, "midright"
        )
        right = box.right - WORTH_WIDTH * bool(thought.worth_heading)
        indent = min(max([56.0, *(paint.measure(row.label, 13) for row in rows)]), 100) + 4
        for row in rows:
            y = self.y + LINE / 2
            paint.text(row.worth, (box.right, y), 13, paint.colours.text, "midright", WORTH_WIDTH - 6)
            paint.text(row.label, (box.x, y), 13, paint.colours.soft, width=indent - 3)
            if row.chance is not None:
                track = FRect(box.x + indent, y - 5, right - box.x - indent - 44, 10)
                self._bar(track, row.chance, paint.colours.of_action(row.action))
                paint.text(row.chance_text, (right, y), 13, paint.colours.soft, "midright", 42)
            self.y += LINE

    def _range(self, thought: ThoughtView, picked: str | None, on_pick: Callable[[str], None]) -> None:
        paint, box, ids = self.paint, self.box, [card.player_id for card in thought.ranges]
        at = ids.index(picked) if picked in ids else 0
        reading = thought.ranges[at]
        self._section(reading.title)
        if len(ids) > 1:
            button = FRect(box.right - 92, self.y - 22, 92, 19)
            hovered = paint.spot("next range", button, partial(on_pick, ids[(at + 1) % len(ids)]))
            paint.box(button, paint.colours.edge if hovered else paint.colours.well, 10)
            paint.text(
                self.say("{number} of {total} · next", number=at + 1, total=len(ids)),
                button.center,
                11,
                paint.colours.soft,
                "center",
            )
        lists = [wording.capital(", ".join(reading.likely[:count])) for count in (3, 2, 1)]
        likely = next((kinds for kinds in lists if paint.measure(kinds, 12) <= box.w), lists[-1])
        self.paragraph(likely, paint.colours.soft, 12)
        legend = paint.wrap(thought.legend, 11, box.w)
        side = min(box.w, box.bottom - self.y - 6 - LEGEND_LINE * len(legend))
        if side >= LEAST_GRID and len(reading.weights) == len(STARTING_HANDS):
            weights = tuple(reading.weights)
            grid = paint.sprite(("range", round(side), weights), lambda: _grid(paint, weights, side))
            self.y = paint.put(grid, (box.centerx, self.y + 2), "midtop").bottom + 4
            for row in legend:
                paint.text(row, (box.x, self.y + LEGEND_LINE / 2), 11, paint.colours.faint, width=box.w)
                self.y += LEGEND_LINE


def _grid(paint: Painter, weights: tuple[float, ...], side: float) -> Surface:
    """Draw the 169 starting hands, each brighter the better it fits the opponent's play."""
    cell = max(paint.px(side) // 13, 2)
    grid = Surface((13 * cell - 1, 13 * cell - 1))
    grid.fill(paint.colours.panel)
    glare = 1 - 0.65 * min(max(min(weights), 0.0), 1.0)  # a range of any two cards says little, so it is dim
    for at, (name, weight) in enumerate(zip(STARTING_HANDS, weights, strict=True)):
        fit = min(max(weight, 0.0), 1.0) * glare
        rect = pygame.Rect(at % 13 * cell, at // 13 * cell, cell - 1, cell - 1)
        grid.fill(
            theme.mix(theme.mix(paint.colours.panel, paint.colours.well, 0.7), paint.colours.accent, fit),
            rect,
        )
        if cell >= 14:
            ink = (
                paint.colours.ink if fit > 0.45 else paint.colours.text if fit > 0.15 else paint.colours.faint
            )
            label = name if cell >= 26 else name[:2]
            words = paint.words(label, cell / paint.scale * (0.36 if cell >= 26 else 0.46), ink)
            grid.blit(words, words.get_rect(center=rect.center))
    return grid
