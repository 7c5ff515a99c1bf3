"""Drawing one frame of the table: seats, cards and chips, placed by the current animation beat."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from poker_ai.game.hud.labels import mood_label, tell_label
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.presenter import narration, wording
from poker_ai.views.places import places
from poker_ai.views.window import art, theme
from poker_ai.views.window.layout import ABOVE, BELOW, BOARD_CARD, HOLE_CARD, OWN_CARD, Layout, SeatBoxes
from poker_ai.views.window.motion import Motion, Pile
from poker_ai.views.window.painter import Painter, Point

DEALING = 0.75  # the share of the deal animation after which visible cards are turned face up
PEEKED = 170  # the alpha of a card that only this seat has seen
IN_THE_AIR = 0.3  # the share of the dealing time that each card spends in flight


def ease(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


def between(start: Point, end: Point, progress: float) -> Point:
    return start[0] + (end[0] - start[0]) * ease(progress), start[1] + (end[1] - start[1]) * ease(progress)


class TableStage:
    def __init__(self, paint: Painter, layout: Layout, view: HudView, motion: Motion) -> None:
        self.paint, self.layout, self.view, self.motion, self.beat = paint, layout, view, motion, motion.now
        self.boxes = {seat.id: layout.seat(place) for seat, place in places(view)}
        self.seats = [seat for seat in view.seats if seat.id in self.boxes]
        self.unit = view.small_blind or view.big_blind or 1
        self.winning = {card for seat in view.seats if seat.won for card in seat.best_cards}

    def draw(self, focus: str | None, on_pick: Callable[[str], None]) -> None:
        self._pot()
        self._board()
        for seat in self.seats:
            boxes = self.boxes[seat.id]
            self._hole_cards(seat, boxes)
            hovered = seat.reasoning and self.paint.spot(
                f"seat {seat.id}", boxes.whole, partial(on_pick, seat.id)
            )
            self._plate(seat, boxes.plate, bool(hovered) or seat.id == focus)
            self._captions(seat, boxes.plate)
            if bet := self.beat.chips.bets.get(seat.id):
                self._chips(bet, boxes.bet.center)
        for seat_id, source, target, amount in self.beat.flights:
            if seat_id in self.boxes:
                start, end = self._pile(seat_id, source), self._pile(seat_id, target)
                self._chips(amount, between(start, end, self.beat.progress))

    @property
    def worth_seeing(self) -> list[FRect]:
        """The areas that a speech bubble should not hide. An area is repeated to give it more weight."""
        parts = [self.layout.board, self.layout.board, self.layout.pot.inflate(80, 0)]
        for seat in self.seats:
            plate, bet = self.boxes[seat.id].plate, self.boxes[seat.id].bet
            cards = FRect(0, 0, 2 * OWN_CARD + 6, ABOVE).move_to(midbottom=plate.midtop)
            parts += [plate, plate, plate, FRect(plate.bottomleft, (plate.w, BELOW)).inflate(-30, 0)]
            parts += [bet] * bool(seat.bet) + [cards] * (1 + 2 * bool(seat.cards))
        return parts

    def _card(
        self, deck_id: str | None, at: Point, width: float, turned: float = 1.0, alpha: int = 255
    ) -> None:
        """Draw a card that is `turned` of the way from its back to its face."""
        paint = self.paint
        sprite = art.card(paint, deck_id if turned > 0.5 else None, width)
        box = FRect(0, 0, width, width * art.CARD_SHAPE).move_to(center=at)
        if deck_id and 0 < turned < 1:
            narrowed = max(round(sprite.get_width() * abs(2 * ease(turned) - 1)), 1)
            sprite = pygame.transform.smoothscale(sprite, (narrowed, sprite.get_height()))
        elif alpha == 255:
            paint.box(box.move(0, 2), theme.BLACK, 6, alpha=110, blur=4)
        drawn = paint.put(sprite, at, alpha=alpha)
        if deck_id and self.winning and deck_id not in self.winning and turned >= 1:
            paint.box(drawn, theme.BLACK, width * 0.11, alpha=105)

    def _board(self) -> None:
        beat, board, cards = self.beat, self.view.board, self.layout.board
        if prizes := wording.prizes(self.view):
            self.paint.text(
                prizes, (cards.centerx, cards.bottom + 14), 12, self.paint.colours.soft, "center", cards.w
            )
        for which in range(5):
            at = self.layout.board_card(which)
            slot = FRect(0, 0, BOARD_CARD, BOARD_CARD * art.CARD_SHAPE).move_to(center=at)
            self.paint.box(slot, theme.BLACK, 7, alpha=30)
            if which < min(beat.board, len(board)):
                self._card(board[which], at, BOARD_CARD)
            elif 0 <= which - len(board) < len(self.view.peeked_board):
                self._card(self.view.peeked_board[which - len(board)], at, BOARD_CARD, alpha=PEEKED)
        for which in range(beat.board, min(beat.board + beat.turned, len(board))):
            step = beat.progress * (beat.turned + 1) - (which - beat.board)  # 1 to slide in, and 1 to turn
            if step > 0:
                at = between(self.layout.pot.center, self.layout.board_card(which), step)
                self._card(board[which], at, BOARD_CARD, step - 1, round(255 * ease(2 * step)))

    def _pot(self) -> None:
        paint, box, chips = self.paint, self.layout.pot, self.beat.chips
        if self.view.phase == "over":
            for text in narration.results(self.view)[:1]:
                paint.pill(text, box.center, 16, theme.BLACK, paint.colours.accent, box.w + 110, 150)
            return
        moving = sum(flight.amount for flight in self.beat.flights if flight.target != "stack")
        if total := chips.middle + sum(chips.bets.values()) + moving:
            pot = paint.say("Pot {amount}", amount=paint.say.number(total))
            label = paint.pill(pot, box.center, 17, theme.BLACK, paint.colours.text, 220, 95)
            if chips.middle:
                paint.put(
                    art.chips(paint, chips.middle, self.unit, 3), (label.x - 8, label.bottom), "bottomright"
                )

    def _pile(self, seat_id: str, pile: Pile) -> Point:
        boxes = self.boxes[seat_id]
        return {"stack": boxes.plate, "bet": boxes.bet, "pot": self.layout.pot}[pile].center

    def _chips(self, amount: float, at: Point) -> None:
        paint = self.paint
        piles = art.chips(paint, amount, self.unit, 2 if amount < 1000 else 1)
        words = paint.words(wording.brief(paint.say, amount), 15, paint.colours.text)
        half = (piles.get_width() + words.get_width()) / paint.scale / 2 + 3
        paint.put(piles, (at[0] - half, at[1] + 11), "bottomleft")
        paint.put(words, (at[0] + half, at[1] + 2), "midright")

    def _hole_cards(self, seat: HudSeat, boxes: SeatBoxes) -> None:
        beat, own = self.beat, seat.id == self.view.seat_id
        width, dealer = OWN_CARD if own else HOLE_CARD, self.layout.board.center
        folding = self.motion.is_to_come("fold", seat.id)
        now = beat.progress if beat.seat_id == seat.id else 0.0
        dealt_in = [other.id for other in self.seats if other.in_hand or other.folded or other.mucked]
        for which in range(2):
            at, card = boxes.card(which, width), seat.cards[which] if len(seat.cards) == 2 else None
            if beat.kind == "deal" and seat.id in dealt_in:
                place = (which * len(dealt_in) + dealt_in.index(seat.id)) / max(2 * len(dealt_in) - 1, 1)
                flown = (beat.progress / DEALING - place * (1 - IN_THE_AIR)) / IN_THE_AIR
                if flown > 0:
                    turned = 0.0 if seat.shown and not own else (beat.progress - DEALING) / (1 - DEALING)
                    self._card(card, between(dealer, at, flown), width, turned)
            elif (seat.folded or seat.mucked) and card:  # dim folded cards that the viewer may see
                drawn = self.paint.put(art.card(self.paint, card, width), at)
                self.paint.box(drawn, self.paint.colours.room, width * 0.1, alpha=175)
            elif folding:
                self._card(None, between(at, dealer, now * 0.6), width, alpha=round(255 * (1 - now)))
            elif seat.in_hand and not card and which < len(seat.peeked):
                self._card(seat.peeked[which], at, width, alpha=PEEKED)
            elif seat.in_hand:
                secret = not self.view.reveal_all and not own and self.motion.is_to_come("show", seat.id)
                self._card(card, at, width, (now if beat.kind == "show" else 0.0) if secret else 1.0)

    def _plate(self, seat: HudSeat, plate: FRect, picked: bool) -> None:
        paint, lit = self.paint, seat.in_hand or self.view.phase == "idle"
        acting = seat.id == self.view.to_act and self.beat.kind != "deal"
        accent = paint.colours.accent if acting else paint.colours.win if seat.won else None
        paint.box(plate.move(0, 0 if accent else 3), accent or theme.BLACK, 24, alpha=150, blur=8)
        paint.box(plate, paint.colours.plate, 24)
        own = seat.id == self.view.seat_id
        colour = paint.colours.paper if own else theme.FACES[sum(map(ord, seat.id)) % len(theme.FACES)]
        rim = accent or (paint.colours.soft if picked else paint.colours.edge if lit else paint.colours.well)
        paint.box(plate, rim, 24, line=2 if accent or picked else 1.2)
        picture = paint.skin.portrait(seat)
        face = art.portrait(paint, picture, 42) if picture else art.face(paint, colour, seat.mood, 36)
        paint.put(face, (plate.x + 24, plate.centery), alpha=255 if lit else 110)
        x, room = plate.x + 50, plate.w - 62
        paint.text(
            wording.called(paint.say, seat.name),
            (x, plate.y + 16),
            14,
            paint.colours.text if lit else paint.colours.faint,
            width=room,
        )
        stack = self.beat.chips.stacks.get(seat.id, seat.stack)
        if stack is not None:
            paint.text(
                wording.brief(paint.say, stack, 1e8),
                (x, plate.y + 34),
                15,
                paint.colours.accent if lit else paint.colours.faint,
                width=room,
            )
        if seat.id == self.view.button_id:
            reach = (OWN_CARD if own else HOLE_CARD) + 17
            disc = FRect(0, 0, 22, 22).move_to(center=(plate.centerx + reach, plate.y - 14))
            paint.box(disc.move(0, 2), theme.BLACK, 11, alpha=140, blur=2)
            paint.box(disc, paint.colours.paper, 11)
            paint.text(paint.say("dealer button|D"), disc.center, 13, paint.colours.ink, "center")

    def _captions(self, seat: HudSeat, plate: FRect) -> None:
        """Under the plate: the last move, and then what the hand makes, a tell or a mood."""
        paint, view = self.paint, self.view
        doing, y = wording.status(view, seat), plate.bottom + 9
        fill, ink = paint.colours.of_action(wording.last_move(view, seat)), theme.WHITE
        if seat.won:
            fill, ink = paint.colours.win, paint.colours.ink
        elif seat.id == view.to_act:
            doing = (
                paint.say("status|your turn") if seat.id == view.seat_id else paint.say("status|thinking…")
            )
            fill, ink = paint.colours.accent, paint.colours.ink
            if clock := wording.time_to_act(view):
                doing = f"{doing} · {clock}"
        elif fill == paint.colours.fold:
            fill, ink = paint.colours.well, paint.colours.soft
        if doing and self.beat.kind != "deal":
            paint.pill(wording.capital(doing), (plate.centerx, y), 12, fill, ink, plate.w)
            y += 19
        else:
            y += 4
        hidden = self.beat.kind == "deal" or self.beat.board < len(view.board)
        if seat.best_cards and seat.holding:
            text, ink = seat.holding, paint.colours.text
        elif seat.tell and seat.in_hand:
            text, ink = tell_label(paint.say, seat.tell), paint.colours.accent
        elif seat.mood != "calm":
            text, ink = mood_label(paint.say, seat.mood), theme.MOODS.get(seat.mood, paint.colours.soft)
        elif seat.id == view.seat_id and seat.in_hand and seat.holding and not hidden:
            text, ink = seat.holding, paint.colours.text
        else:
            return
        size = 11.5 if paint.measure(text, 11.5) <= plate.w + 4 else 10.5
        paint.pill(wording.capital(text), (plate.centerx, y), size, theme.BLACK, ink, plate.w + 24, 150)
