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
    """Keeps `view` ready to draw: what `seat_id` may know, or with no seat what a spectator may.

    `reveal_all` shows every card and thought.
    """

    seat_id: PlayerId | None = None
    reveal_all: bool = False
    view: HudView = Field(default_factory=HudView)

    @model_validator(mode="after")
    def _view_is_the_seats(self) -> Self:
        if (self.view.seat_id, self.view.reveal_all) != (self.seat_id, self.reveal_all):
            narrow(self.view, self.seat_id, self.reveal_all)
        return self


@register_component
class PokerHUDSealed(Component):
    """The other seats' reasoning in this hand. It lies beside the HUD, so that the HUD holds no secret."""

    reasoning: dict[PlayerId, StrategyReasoning] = Field(default={}, repr=False)
