"""The components of a HUD."""

from typing import Self

from pydantic import Field, model_validator

from poker_ai.ecs import Component, register_component
from poker_ai.game.hud.follow import narrow
from poker_ai.game.hud.view import HudView
from poker_ai.protocol.fields import PlayerId
from poker_ai.protocol.reasoning import StrategyReasoning


@register_component
class PokerHUD(Component):
    """A component that keeps `view` up to date with what one seat, or a spectator, may know of the table."""

    seat_id: PlayerId | None = None
    """The seat whose view this is, or None for a spectator."""
    reveal_all: bool = False
    """Whether to show every player's cards and reasoning, as a designer would want."""
    view: HudView = Field(default_factory=HudView)
    """The table, ready to draw. It is updated in place as events arrive."""

    @model_validator(mode="after")
    def _view_is_the_seats(self) -> Self:
        if (self.view.seat_id, self.view.reveal_all) != (self.seat_id, self.reveal_all):
            narrow(self.view, self.seat_id, self.reveal_all)
        return self


@register_component
class PokerHUDSealed(Component):
    """The other seats' reasoning in this hand.

    It is a separate component so that the HUD holds no secrets.
    """

    reasoning: dict[PlayerId, StrategyReasoning] = Field(default={}, repr=False)
