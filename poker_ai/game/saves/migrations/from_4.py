"""Version 5 tracks the hand in one place, remembers the prizes given out, and has spectators' HUDs.

Version 4 kept a part of the hand in each HUD, in the story and in each NPC's memory. They are joined here.
"""

from collections import Counter
from typing import Any

Json = dict[str, Any]

_STREETS = ("preflop", "flop", "turn", "river")
_BOARD_SIZES = (0, 3, 4, 5)
_KINDS = ("fold", "stay", "wager")
_OF_THE_START = ("hand", "smallBlind", "bigBlind", "ante", "bigBlindAnte", "structure", "payouts")
_POSITIONS = ("buttonId", "smallBlindId", "bigBlindId")
# Version 4's memory stored only a size bucket for each bet or raise. These are the buckets' upper bounds, as
# multiples of the pot.
_BET_SIZES, _RAISE_SIZES = (0.25, 1.4, 4, 12, 40, 80), (0.8, 3.2, 8, 20, 50, 100)
_BIG_BET, _BIG_RAISE, _LARGE_POT = 1.4, 4, 13


def from_4(save: Json) -> None:
    save |= {"carried": 0, "unfinished": None, "tracked": _tracked_hand(save)}
    if save["story"]:
        save["story"]["told"] = save["story"].pop("hand")["told"]
    for entity in save["entities"]:
        components = dict(entity["components"])
        # In version 4, a HUD with no seat showed everything.
        if (hud := components.get("PokerHUD")) and hud.get("seatId") is None:
            hud["revealAll"] = hud.setdefault("view", {})["revealAll"] = True
        if entity["table"]:
            entity["table"]["finishes"] = _finishes(entity["table"], components.get("PokerBetting", {}))
        if minds := entity["minds"]:
            minds["memory"] = minds["memory"]["players"]
            for thought in minds["thoughts"]:
                thought["props"] = None


def _finishes(table: Json, props: Json) -> Json:
    """The places that had been announced, and their prizes."""
    payouts, elsewhere = props.get("payouts") or [], sum(map(bool, props.get("otherStacks") or ()))
    chairs = [chair for chair in table["chairs"] if not chair["gone"]]
    ranks = {gone["id"]: (0, gone["hand"], gone["byChoice"], gone["chips"]) for gone in table["departed"]}
    ranks |= {
        chair["id"]: (chair["stack"], chair["bustedIn"], False, chair["bustedWith"]) for chair in chairs
    }
    is_over = bool(payouts) and table["hands"] and not elsewhere and sum([c["stack"] > 0 for c in chairs]) < 2
    places = {
        id: 1 + elsewhere + sum([other > rank for other in ranks.values()])
        for id, rank in ranks.items()
        if is_over or not (rank[0] or rank[2])
    }
    tied = Counter(places.values())
    shares = {id: sum(payouts[place - 1 :][: tied[place]]) / tied[place] for id, place in places.items()}
    prizes = {id: share for id, share in shares.items() if share}
    return {
        "places": [*map(list, places.items())],
        "prizes": [*map(list, prizes.items())],
        "paidPlaces": sorted({places[id] + behind for id in prizes for behind in range(tied[places[id]])}),
        "unlisted": [] if is_over else [*prizes],
    }


def _tracked_hand(save: Json) -> Json | None:
    entities = save["entities"]
    views = [
        p["view"] for e in entities for name, p in e["components"] if name == "PokerHUD" and p.get("view")
    ]
    memories = [entity["minds"]["memory"] for entity in entities if entity["minds"]]
    table = next((entity["table"] for entity in entities if entity["table"]), None)
    story = save["story"]["hand"] if save["story"] and not save["story"]["hand"]["missed"] else None
    if not (views or memories or table or story):
        return None
    hand: Json = {"start": {"hand": 0}, "phase": "idle", "whole": False, "toldChips": bool(table), "pot": 0}
    hand |= {name: [] for name in ("sittingOut", "players", "folded", "board", "moves", "shows", "pots")}
    by_seat = ("seats", "stacks", "bets", "beganWith", "hole", "revealed", "won")
    hand |= {name: {} for name in by_seat}
    if table:
        _take_from_the_table(hand, table)
    if story:
        _take_from_the_story(hand, story)
    for view in [view for view in views if view.get("seats")]:
        _take_from_a_view(hand, view)
    in_play = next((memory for memory in memories if memory["choices"]), None)
    if counter := in_play or next((memory["lastHand"] for memory in memories if memory["lastHand"]), None):
        hand["phase"] = "playing" if in_play else "over"
        if not hand["moves"]:
            _take_from_a_memory(hand, counter)
    named = [*hand["players"], *hand["hole"], *(each[0] for each in (*hand["moves"], *hand["shows"]))]
    hand["players"] = [*dict.fromkeys(named)]
    hand["folded"] = [*{*hand["folded"], *(move[0] for move in hand["moves"] if move[3] == "fold")}]
    hand["folded"].sort()
    if hand["phase"] == "playing":
        hand["seats"] |= {id: None for id in hand["players"] if id not in hand["seats"]}
    return hand | {name: [*map(list, hand[name].items())] for name in by_seat}


def _take_from_the_table(hand: Json, table: Json) -> None:
    chairs = [chair for chair in table["chairs"] if not chair["gone"]]
    hand["start"]["hand"] = table["hands"]
    hand["phase"] = "playing" if table["hand"] else "over" if table["hands"] else "idle"
    hand["seats"] = {chair["id"]: chair["name"] for chair in chairs}
    hand["stacks"] = {chair["id"]: chair["stack"] for chair in chairs}
    hand["sittingOut"] = [chair["id"] for chair in chairs if chair["sittingOut"]]


def _take_from_the_story(hand: Json, story: Json) -> None:
    hand["start"] |= {"bigBlind": story["bigBlind"], "bigBlindId": story["blindId"]}
    hand["start"] |= {"structure": "fixed-limit"} if story["scale"] < 1 else {}
    # Version 4 stored only the number of prizes.
    hand["start"] |= {"payouts": [1] * min(int(story["paidPlaces"]), 2000)}
    hand |= {name: dict(story[name]) for name in ("beganWith", "hole")}
    hand |= {"board": story["board"], "pot": story["pot"], "players": [*hand["beganWith"]]}
    hand["seats"] = hand["seats"] or dict(story["names"])
    hand["stacks"] |= {} if story["over"] else dict(story["stacks"])
    hand["shows"] = [[id, _BOARD_SIZES.index(len(story["board"])), cards] for id, cards in story["shown"]]
    if story["over"] or story["moves"] or hand["players"]:
        hand["phase"] = "over" if story["over"] else "playing"
    for id, cards, kind, paid, pot, all_in in story["moves"]:
        action = {"fold": "fold", "wager": "raise"}.get(kind, "call" if paid else "check")
        hand["moves"].append([id, _BOARD_SIZES.index(cards), action, kind, paid, paid, pot, all_in, False])


def _take_from_a_view(hand: Json, view: Json) -> None:
    seats, street = view["seats"], _BOARD_SIZES.index(len(view["board"]))
    hand["start"] = {name: view[name] for name in (*_OF_THE_START, *_POSITIONS) if name in view}
    hand["start"]["leftOut"] = [seat["id"] for seat in seats if seat.get("leftOut")]
    hand |= {name: view[name] for name in ("phase", "board", "pot", "toldChips")}
    hand["pots"] = [[pot["amount"], pot["winnerIds"]] for pot in view["pots"]]
    hand["seats"] = {seat["id"]: hand["seats"].get(seat["id"]) or seat["name"] for seat in seats}
    hand["sittingOut"] = [seat["id"] for seat in seats if seat.get("sittingOut")]
    hand["folded"] = [seat["id"] for seat in seats if seat["folded"]]
    hand["shows"] = [[s["id"], street, s["cards"]] for s in seats if s["shown"] and s["inHand"]]
    hand["shows"] += [[seat["id"], street, None] for seat in seats if seat.get("mucked")]
    hand["revealed"] = {s["id"]: s["cards"] for s in seats if s["shown"] and not s["inHand"]}
    hand["hole"] |= {seat["id"]: seat["cards"] for seat in seats if len(seat["cards"]) == 2}
    dealt_in = [
        s for s in seats if view["phase"] != "idle" and (s["inHand"] or s["folded"] or s.get("mucked"))
    ]
    hand["players"] += [seat["id"] for seat in dealt_in]
    hand["beganWith"] |= {seat["id"]: seat["beganWith"] for seat in dealt_in if seat["beganWith"]}
    for ours, its in ("stacks", "stack"), ("bets", "bet"), ("won", "won"):
        hand[ours] = {seat["id"]: seat[its] for seat in seats if seat[its] is not None}


def _take_from_a_memory(hand: Json, counter: Json) -> None:
    """Invent moves that memory will count just as it counted the real ones, whose amounts were not saved."""
    last_street, forced = _BOARD_SIZES.index(len(counter["board"])), counter["forced"] or 1
    entered = iter([did for _, tally, did in counter["facts"] if tally == "entered"])
    big = iter([did for _, tally, did in counter["facts"] if tally in ("bet_big", "raised_big")])
    wagers = [None] * (len(counter["choices"]) - len(counter["wagers"])) + counter["wagers"]
    street = raises = 0
    for at, ((id, spot, choice), wager) in enumerate(zip(counter["choices"], wagers, strict=True)):
        if wager:
            on = _STREETS.index(wager[1].split()[0])
        else:  # version 1 stored no street, so infer a new one when a player faces no bet after there was one
            on = min(street + (spot == "unbet" and (raises > 0 or not street)), last_street)
        street, raises, kind = on, raises * (on == street), _KINDS[int(choice)]
        pot = _LARGE_POT * forced if wager and wager[1].endswith("large") and at else forced
        pays = next(entered, False) if not street else spot != "unbet"
        action, paid = {"fold": "fold", "wager": "raise"}.get(kind, "call" if pays else "check"), 0.0
        if kind == "wager":
            sizes, limit = (
                _BET_SIZES if street and not raises else _RAISE_SIZES,
                _BIG_BET if street else _BIG_RAISE,
            )
            size = sizes[int(wager[2]) - 1] if wager else 1
            paid = pot * (max(size, limit / 0.98) if next(big, False) else min(size, limit)) * 0.99
            raises += 1
        hand["moves"].append([id, street, action, kind, paid, paid, pot, False, False])
    hand["board"] = max(hand["board"], counter["board"], key=len)
    hand["pot"] = hand["pot"] or (counter["pot"] if hand["phase"] == "playing" else 0)
    hand["shows"] = hand["shows"] or [[id, last_street, cards] for id, cards in counter["shown"].items()]
