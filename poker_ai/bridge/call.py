"""What a function of `world.call` is, and what it is told of its caller."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from poker_ai.bridge.last_hand import LastHand
from poker_ai.errors import EventError
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.world import World
from poker_ai.models import Model

if TYPE_CHECKING:
    from poker_ai.presenter.presentation import Presenter


@dataclass
class Caller:
    """It lasts as long as its world."""

    world: World
    last_hand: LastHand
    seat_id: str | None = None  # if he is one player
    hud: PokerHUD | None = None  # and then, his
    presenter: "Presenter | None" = None


class Call(Model):
    _error = EventError
    _noun = "argument"

    def answer(self, caller: Caller) -> object:
        raise NotImplementedError
