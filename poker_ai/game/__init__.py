"""Poker on the bus: a folder for each thing that listens to it."""

import poker_ai.game.director.system  # importing a system registers it
import poker_ai.game.hud.system
import poker_ai.game.npcs.system
import poker_ai.game.seat_ids
import poker_ai.game.story.starter  # noqa: F401
