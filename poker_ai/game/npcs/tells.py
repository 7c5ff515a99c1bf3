"""An NPC's tell, as an event."""

from poker_ai.brains.character.tells import PLAIN_HONESTY, give_tell
from poker_ai.brains.character.traits import Traits
from poker_ai.game.world import World
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.events import Tell


def tell(world: World, traits: Traits | None, context: NpcContext, seat_id: str, turn: int) -> None:
    honesty = PLAIN_HONESTY if traits is None else traits.honesty
    rng = world.stream("tells", seat_id, turn)
    if gesture := give_tell(context.hole_cards, context.community_cards, honesty, rng):
        world.bus.post("poker.tell", Tell(player_id=seat_id, tell=gesture))
