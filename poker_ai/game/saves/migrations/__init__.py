"""Bringing an older save up to date, one version at a time.

A step works on plain JSON and imports no model, because the models change and the step must stay the same.
"""

from collections.abc import Callable
from typing import Any

from poker_ai.game.saves.migrations.from_4 import from_4
from poker_ai.game.saves.values import pack


def _from_1(save: dict[str, Any]) -> None:
    """Version 2 tags numbers too large for a double, and adds fields to the table, memory and menus."""
    save["earlierHands"] = 0
    for entity in save["entities"]:
        entity["components"] = [[name, pack(props, name)] for name, props in entity["components"]]
        if entity["table"]:
            _table_from_1(entity["table"])
        if minds := entity["minds"]:
            minds["memory"] |= {"forced": 0, "wagers": [], "lastHand": None}
            for seat in minds["seats"]:
                seat["bluffing"] = False
            for player in minds["memory"]["players"]:
                player["wagers"] = {}
            for thought in minds["thoughts"]:
                thought["menu"] = pack(_menu_from_1(thought["menu"]), "a menu")
    for queued in save["pending"]:
        if queued["event"] == "poker.actionRequired":
            queued["data"] = _menu_from_1(queued["data"])
        if queued["event"].startswith("poker."):
            queued["data"] = pack(queued["data"], queued["event"])


def _table_from_1(table: dict[str, Any]) -> None:
    table |= {"departed": [], "waited": 0, "unshown": [], "seatsChanged": False}
    table["levels"] = {"seconds": 0, "ends": [], "announced": 0}
    for chair in table["chairs"]:
        chair |= {"rebuys": 0, "sittingOut": False, "owesBlind": False, "leftOut": False}
    for booked in table["joining"]:
        booked["sittingOut"] = False
    if table["hand"]:
        table["hand"] |= {"payouts": [], "otherStacks": [], "losersMuck": False, "willShow": []}


def _menu_from_1(menu: dict[str, Any]) -> dict[str, Any]:
    """Version 1 wrote a 0 for a pot or a cost that the director had not told."""
    context = menu.get("context")
    if context and not context.get("pot") and not context.get("costToCall"):
        context.pop("costToCall", None)
    return {**menu, "spellings": None}


def _from_2(save: dict[str, Any]) -> None:
    """Version 3 counts a thought's steps."""
    for minds in filter(None, [entity["minds"] for entity in save["entities"]]):
        for thought in minds["thoughts"]:
            thought["steps"] = 0


def _from_3(save: dict[str, Any]) -> None:
    """Version 4 has a language, and the story: grudges, scripts, moments and talk."""
    save |= {"language": "en", "story": None}
    for entity in save["entities"]:
        for seat in entity["minds"]["seats"] if entity["minds"] else ():
            seat |= {"staged": False, "grudges": {}, "script": []}
            seat["remarks"] = {"hands": 0, "said": {}, "blindsRaised": []}


STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_1, 2: _from_2, 3: _from_3, 4: from_4}
