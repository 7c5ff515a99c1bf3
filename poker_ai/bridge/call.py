"""The base class of the functions that `world.call` reaches, and the state that each is given."""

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
    """The bridge's client, as a function sees it. Loading a save replaces both the world and this object."""

    world: World
    last_hand: LastHand
    seat_id: str | None = None  # set if the client is limited to one seat
    hud: PokerHUD | None = None  # that seat's HUD
    presenter: "Presenter | None" = None


class Call(Model):
    _error = EventError
    _noun = "argument"

    def answer(self, caller: Caller) -> object:
        raise NotImplementedError
