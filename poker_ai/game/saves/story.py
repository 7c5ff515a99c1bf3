"""The hand that moments are found in, and the table's talk, into a save and back."""

from dataclasses import asdict

from poker_ai.game.saves.format import SavedChatter, SavedStory, SavedWatch
from poker_ai.game.story.system import StorySystem
from poker_ai.game.story.talk import Chatter
from poker_ai.game.story.watching import SeenMove, WatchedHand
from poker_ai.game.world import World

_BY_SEAT = ("names", "began_with", "stacks", "hole", "shown")  # their order counts, so they are kept as pairs


def save_story(world: World) -> SavedStory | None:
    story = world.system(StorySystem)
    if story is None:
        return None
    hand = asdict(story.hand)
    hand |= {name: list(hand[name].items()) for name in _BY_SEAT}
    return SavedStory(
        hand=SavedWatch(**hand), chatter=SavedChatter(**asdict(story.talk.chatter)), left=story.left
    )


def restore_story(world: World, saved: SavedStory) -> None:
    world.follow_the_story()
    story = world.system(StorySystem)
    assert story is not None
    hand = dict(saved.hand)
    hand |= {name: dict(hand[name]) for name in _BY_SEAT}
    story.hand = WatchedHand(**{**hand, "moves": [SeenMove(*move) for move in saved.hand.moves]})
    story.talk.chatter, story.left = Chatter(**dict(saved.chatter)), saved.left
