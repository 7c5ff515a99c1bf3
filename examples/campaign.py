"""Three evenings with a cast that remembers you. Each run plays one, and keeps all in one file.

python examples/campaign.py campaign.json           you choose the moves
python examples/campaign.py campaign.json --auto    the coach chooses them
"""

import json
import sys
from pathlib import Path

from poker_ai import (
    PokerAI,
    PokerBetting,
    PokerHUD,
    World,
    coach,
    export_character,
    grudges,
    habits,
    import_character,
    short_hand,
)

CAST = {"Doc": "trapper", "Kate": "loose_aggressive", "Bill": "maniac"}
EVENINGS = [("The Dry Gulch", 2), ("The Riverboat", 4), ("The Governor's Table", 10)]  # and the big blind
HANDS = 12
NEW_GAME = {"evening": 0, "purse": 0, "skill": 0.3, "cast": {}}


def open_table(campaign):
    place, blind = EVENINGS[campaign["evening"]]
    print(f"\n{place}. The cast's skill is {campaign['skill']:.2f}.")
    world = World(place)  # the seed
    seats = [{"id": id, "stack": 100 * blind} for id in (*CAST, "You")]
    world.spawn(
        "Table", PokerBetting(seats=seats, small_blind=blind // 2, big_blind=blind, reset_stacks=True)
    )
    for id, personality in CAST.items():
        brain = PokerAI(seat_ids=[id], personality=personality, voice=personality)
        world.spawn(id, brain)
        if id in campaign["cast"]:
            import_character(world, campaign["cast"][id], id)
            print(f"{id} remembers {habits(world, id)['You'].hands} hands of yours.")
        brain.skill = campaign["skill"]
    world.bus.on("poker.say", lambda line: print(f'  {line.player_id}: "{line.text}"'))
    world.bus.on("poker.handOver", lambda result: print(f"The pot goes to {result.winner_id}."))
    return world


def stage_the_finale(world):
    """Bill loses his temper and shoves into your kings. He is ahead until the river."""
    print("The last hand. Bill has had enough of you.")
    world.bus.emit("poker.setMood", {"playerId": "Bill", "mood": "tilted"})
    world.bus.emit("poker.script", {"playerId": "Bill", "moves": [{"action": "all_in"}]})
    for id in "Doc", "Kate":
        world.bus.emit("poker.script", {"playerId": id, "moves": [{"action": "fold"}]})
    return {"holeCards": {"Bill": "AsAh", "You": "KsKh"}, "board": ["9c", "5d", "2c", None, "Kd"]}


def choose(hud):
    view = hud.view
    if "--auto" in sys.argv:
        advice = coach(hud)
        return view.button(advice.action).press(advice.raise_to)
    print(f"You have {short_hand(view.seat('You').cards)} on [{short_hand(view.board)}]. Pot {view.pot}.")
    choices = {button.label[0]: button for button in view.buttons}
    while (key := input(f"{', '.join(button.label for button in view.buttons)}? ")[:1]) not in choices:
        pass
    return choices[key].press()


def play_an_evening(campaign):
    world = open_table(campaign)
    hud = world.spawn("HUD", PokerHUD(seat_id="You"))[PokerHUD]
    for hand in range(1, HANDS + 1):
        finale = hand == HANDS and campaign["evening"] == len(EVENINGS) - 1
        world.bus.emit("poker.dealRequest", stage_the_finale(world) if finale else {})
        while hud.view.buttons:
            world.bus.emit(choose(hud))
    won = hud.view.seat("You").net
    enemies = [id for id in CAST if "You" in grudges(world, id)]
    print(f"You go home with {won:+}. Bearing a grudge: {', '.join(enemies) or 'nobody'}.")
    step = max(-0.25, min(won / hud.view.big_blind / 200, 0.25))  # winning makes them better
    return {
        "evening": campaign["evening"] + 1,
        "purse": campaign["purse"] + won,
        "skill": max(0.0, min(campaign["skill"] + step, 1.0)),
        "cast": {id: export_character(world, id) for id in CAST},
    }


def main(path):
    campaign = json.loads(path.read_bytes()) if path.exists() else NEW_GAME
    if campaign["evening"] < len(EVENINGS):
        campaign = play_an_evening(campaign)
        draft = path.with_name(f"{path.name}.new")  # so that a crash cannot leave half a save
        draft.write_text(json.dumps(campaign))
        draft.replace(path)
    if campaign["evening"] == len(EVENINGS):
        print(f"The campaign is over. Your purse: {campaign['purse']:+}.")


if __name__ == "__main__":
    paths = [word for word in sys.argv[1:] if word != "--auto"]
    main(Path(paths[0] if paths else "campaign.json"))
