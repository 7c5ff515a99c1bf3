"""Saving and restoring the state of table talk, and the moments already announced."""

from dataclasses import asdict

from poker_ai.game.saves.format import SavedChatter, SavedStory
from poker_ai.game.story.system import StorySystem
from poker_ai.game.story.talk import Chatter
from poker_ai.game.world import World


def save_story(world: World) -> SavedStory | None:
    story = world.system(StorySystem)
    if story is None:
        return None
    return SavedStory(told=story.told, chatter=SavedChatter(**asdict(story.talk.chatter)), left=story.left)


def restore_story(world: World, saved: SavedStory) -> None:
    story = world.add_system(StorySystem())
    story.told, story.talk.chatter, story.left = saved.told, Chatter(**dict(saved.chatter)), saved.left
