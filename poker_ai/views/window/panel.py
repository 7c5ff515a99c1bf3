"""The side panel: why a brain acted, and the story of the hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect, Surface

from poker_ai.brains.holdings import STARTING_HANDS
from poker_ai.game.hud.labels import action_label, mood_label
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.views import wording
from poker_ai.views.narration import StoryLine
from poker_ai.views.window import art, theme
from poker_ai.views.window.painter import Painter

MARGIN, LINE, WORTH_WIDTH = 17, 19, 64
MAX_BARS, MAX_SUMMARY_LINES, LEAST_GRID = 5, 5, 130


@dataclass(frozen=True)
class Musing:
    """Reasoning to show: an NPC's, or the coach's for the player's own seat."""

    seat: HudSeat
    reasoning: StrategyReasoning
    title: str
    move: str  # what it led to
    action: str
    mood: str = ""


class Panel:
    """Draws from the top down."""

    def __init__(self, paint: Painter, box: FRect, view: HudView) -> None:
        self.paint, self.view, self.say = paint, view, view.words
        self.box = box.inflate(-2 * MARGIN, -2 * MARGIN + 8)
        self.y = self.box.y
        paint.box(box, paint.colours.panel)
        paint.box(FRect(box.x, box.y, 1, box.h), paint.colours.well)

    def thought(self, thought: Musing, opponent: str | None, on_pick: Callable[[str], None]) -> None:
        self._heading(thought)
        self.paragraph(thought.reasoning.summary, self.paint.colours.text, 13.5)
        self._equity(thought.reasoning)
        self._chances(
            wording.chances(self.view, thought.seat, thought.reasoning),
            wording.worth(self.say, thought.reasoning),
        )
        self._range(thought.reasoning, opponent, on_pick)

    def own_hand(self, seat: HudSeat) -> None:
        self._section(self.say("You have"))
        self.paragraph(f"{wording.spell(seat.cards)}: {seat.holding}", self.paint.colours.text, 14)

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
            inks["talk"] = theme.mix(paint.colours.text, paint.colours.accent, 0.35)
            for row, kind in rows[-room:]:
                self.paragraph(row, inks.get(kind, paint.colours.text))

    def _section(self, title: str) -> FRect:
        self.y += 32 if self.y > self.box.y else 22
        return self.paint.text(
            title.upper(), (self.box.x, self.y - 12), 11, self.paint.colours.faint, width=self.box.w - 60
        )

    def _heading(self, thought: Musing) -> None:
        paint, box, seat = self.paint, self.box, thought.seat
        for which, card in enumerate(seat.cards[:2]):
            paint.put(art.card(paint, card, 40), (box.x + which * 43, self.y), "topleft")
        x = box.x + 96
        mood = paint.words(
            thought.mood and mood_label(self.say, thought.mood),
            12,
            theme.MOODS.get(seat.mood, paint.colours.faint),
            90,
        )
        taken = paint.put(mood, (box.right, self.y + 10), "midright")
        paint.text(thought.title, (x, self.y + 9), 17, width=box.right - x - taken.w - 6)
        ink = theme.mix(paint.colours.of_action(thought.action), theme.WHITE, 0.35)
        paint.text(wording.capital(thought.move), (x, self.y + 30), 14, ink, width=box.right - x)
        about = wording.about_hand(self.view, seat, thought.reasoning)
        for at, row in enumerate(about):
            ink = paint.colours.faint if at else paint.colours.soft
            paint.text(wording.capital(row), (x, self.y + 48 + 16 * at), 12, ink, width=box.right - x)
        self.y += 66 + 12 * (len(about) > 1)

    def _bar(self, track: FRect, share: float, colour: theme.Colour) -> None:
        self.paint.box(track, self.paint.colours.well, track.h / 2)
        if share >= 0.005:
            length = max(round(track.w * min(share, 1)), track.h)
            self.paint.box(FRect(track.topleft, (length, track.h)), colour, track.h / 2)

    def _equity(self, reasoning: StrategyReasoning) -> None:
        paint, box, equity, price = self.paint, self.box, reasoning.equity, wording.bar_to_clear(reasoning)
        if equity is None:
            return
        self._section(self.say("Equity against price"))
        track = FRect(box.x, self.y + 2, box.w, 12)
        colour = (
            paint.colours.call
            if not price
            else paint.colours.win
            if equity >= price
            else paint.colours.all_in
        )
        self._bar(track, equity, colour)
        paint.text(
            self.say("Wins {equity}", equity=self.say.percent(equity)),
            (box.x, self.y + 28),
            13,
            theme.mix(colour, theme.WHITE, 0.25),
        )
        needs = "" if reasoning.pot_odds else self.say("Nothing to call")
        needs = self.say("Needs {needed} to call", needed=self.say.percent(price)) if price else needs
        paint.text(
            needs,
            (box.right, self.y + 28),
            13,
            paint.colours.text if price else paint.colours.faint,
            "midright",
        )
        if price:
            paint.box(
                FRect(track.x + track.w * min(max(price, 0), 1) - 1.5, track.y - 4, 3, 20), theme.WHITE, 1.5
            )
        self.y += 36

    def _chances(self, chances: list[tuple[str, float]], worth: list[str]) -> None:
        paint, box = self.paint, self.box
        if chances:
            title = self._section(self.say("Chance of each action"))
            paint.text(
                self.say("Worth").upper() * any(worth),
                (box.right, title.centery),
                11,
                paint.colours.faint,
                "midright",
            )
        right = box.right - WORTH_WIDTH * any(worth)
        labels = [wording.capital(action_label(self.say, word)) for word, _ in chances[:MAX_BARS]]
        indent = min(max([56.0, *(paint.measure(label, 13) for label in labels)]), 100) + 4
        for (word, chance), chips, label in zip(chances, worth, labels, strict=False):
            y = self.y + LINE / 2
            paint.text(chips, (box.right, y), 13, paint.colours.soft, "midright", WORTH_WIDTH - 6)
            paint.text(label, (box.x, y), 13, paint.colours.soft, width=indent - 3)
            self._bar(
                FRect(box.x + indent, y - 5, right - box.x - indent - 44, 10),
                chance,
                paint.colours.of_action(word),
            )
            paint.text(self.say.percent(chance), (right, y), 13, anchor="midright", width=42)
            self.y += LINE

    def _range(
        self, reasoning: StrategyReasoning, picked: str | None, on_pick: Callable[[str], None]
    ) -> None:
        paint, box, ranges = self.paint, self.box, reasoning.ranges or {}
        ids = wording.opponents_read(self.view, reasoning)
        if not ids:
            return
        at = ids.index(picked) if picked in ids else 0
        reading = ranges[ids[at]]
        self._section(wording.puts_on(self.view, ids[at]))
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
        lists = [wording.capital(wording.likeliest(self.say, reading, count)) for count in (3, 2, 1)]
        likely = next((kinds for kinds in lists if paint.measure(kinds, 12) <= box.w), lists[-1])
        side = min(box.w, box.bottom - self.y - 6 - LINE)
        if side >= LEAST_GRID and len(reading.weights) == len(STARTING_HANDS):
            weights = tuple(reading.weights)
            grid = paint.sprite(("range", round(side), weights), lambda: _grid(paint, weights, side))
            self.y = paint.put(grid, (box.centerx, self.y + 2), "midtop").bottom + 4
        self.paragraph(likely, paint.colours.soft, 12)


def _grid(paint: Painter, weights: tuple[float, ...], side: float) -> Surface:
    """The 169 starting hands, each as bright as it fits the opponent's play."""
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
