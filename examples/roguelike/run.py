"""A roguelike run: three bosses from text files, a shop of perks, and last of all your own ghost.

python examples/roguelike/run.py           you choose the moves
python examples/roguelike/run.py --auto    the coach chooses them
"""

import sys
from pathlib import Path

from poker_ai import PokerAI, PokerBetting, PokerHUD, Recorder, World, coach, learn_personality, short_hand

BOSSES = {"Clerk": "the_clerk.toml", "Widow": "the_widow.toml", "Baron": "the_baron.toml", "Ghost": None}
SHOP = {  # the price in coins, and what it does
    "mirror": (3, "see one of the boss's cards in every hand"),
    "marked deck": (2, "see the turn before it comes"),
    "sleeve": (2, "swap a deuce or a three, once a hand"),
    "bounty": (1, "take 4 more chips from the boss for each pot that you win"),
    "dynamite": (1, "make every fifth hand a bomb pot"),
}
LIVES, COINS_FOR_A_WIN = 3, 3
BLINDS = [{"smallBlind": blind // 2, "bigBlind": blind, "hands": 12} for blind in (2, 4, 8, 16, 32)]
AUTO = "--auto" in sys.argv


def ask(question, choices):
    while (answer := input(f"{question} ").strip().lower()[:1]) not in choices:
        print(f"Type one of: {' '.join(choices)}")
    return answer


def go_shopping(perks, coins):
    """Returns the coins that are left."""
    while offers := [name for name, (price, _) in SHOP.items() if price <= coins and name not in perks]:
        print(f"\nThe shop. Your coins: {coins}.")
        for number, name in enumerate(offers, 1):
            print(f"  {number}. The {name}, for {SHOP[name][0]}: {SHOP[name][1]}.")
        numbers = [str(number) for number in range(1, len(offers) + 1)]
        if not (answer := numbers[-1] if AUTO else ask("Buy which? Enter to leave.", ["", *numbers])):
            break
        perks.add(name := offers[int(answer) - 1])
        coins -= SHOP[name][0]
        print(f"You buy the {name}.")
    return coins


def grant_perks(world, boss, perks):
    """Each perk is a listener that sends a request."""
    emit, swapped = world.bus.emit, set()

    @world.bus.on("poker.handStarted")
    def at_the_deal(started):
        swapped.clear()
        if "mirror" in perks:
            emit("poker.peek", {"playerId": "You", "ofId": boss})

    @world.bus.on("poker.holeCards")
    def from_the_sleeve(dealt):
        low = [card for card in dealt.cards if short_hand([card])[0] in "23"]
        if "sleeve" in perks and dealt.player_id == "You" and low and not swapped:
            swapped.add(low[0])
            emit("poker.replaceCard", {"playerId": "You", "card": low[0]})

    @world.bus.on("poker.board")
    def on_the_flop(board):
        if "marked deck" in perks and board.street == "flop":
            emit("poker.peek", {"playerId": "You"})

    @world.bus.on("poker.handOver")
    def collect_the_bounty(result):
        if "bounty" in perks and result.winner_id == "You" and result.stacks[boss]:
            emit("poker.adjustChips", {"playerId": "You", "amount": min(4, result.stacks[boss])})
            emit("poker.adjustChips", {"playerId": boss, "amount": -4})


def narrate(world, boss):
    on = world.bus.on
    on("poker.say", lambda line: print(f'  {line.player_id}: "{line.text}"'))
    on("poker.tell", lambda tell: print(f"  The {boss} {tell.tell.replace('_', ' ')}."))
    on("poker.cardsShown", lambda shown: print(f"  {shown.player_id}: {short_hand(shown.cards)}"))
    on("poker.handOver", lambda result: print(f"The pot goes to {result.winner_id}. Stacks: {result.stacks}"))


def choose(hud, boss):
    view = hud.view
    if AUTO:
        advice = coach(hud)  # which uses what you have peeked at
        return view.button(advice.action).press(advice.raise_to)
    for aside in view.asides:
        print(f"  {aside.text}")
    print(f"You have {short_hand(view.seat('You').cards)} on [{short_hand(view.board)}]. Pot {view.pot}.")
    choices = {button.label[0]: button for button in view.buttons}
    last_move = view.seat(boss).last_action
    labels = ", ".join(button.label for button in view.buttons)
    button = choices[ask(f"{boss}: {last_move or 'waiting'}. {labels}?", choices)]
    if button.min_raise_to is None:
        return button.press()
    return button.press(min(button.min_raise_to + view.pot // 2, button.max_raise_to))


def fight(boss, personality, perks, histories, seed):
    """Play heads-up until one has all the chips. Did you win?"""
    print(f"\n=== The {boss} ===")
    world = World(seed)
    seats = [{"id": boss, "stack": 100}, {"id": "You", "stack": 100}]
    world.spawn("Table", PokerBetting(seats=seats, blind_schedule=BLINDS))
    world.spawn(boss, PokerAI(seat_ids=[boss], personality=personality))
    hud = world.spawn("HUD", PokerHUD(seat_id="You"))[PokerHUD]
    Recorder(world, histories.append)
    grant_perks(world, boss, perks)
    narrate(world, boss)
    while not hud.view.standings:
        is_a_bomb_pot = "dynamite" in perks and hud.view.hand % 5 == 4
        world.bus.emit("poker.dealRequest", {"bombPot": 3 * hud.view.big_blind} if is_a_bomb_pot else {})
        while hud.view.buttons:
            world.bus.emit(choose(hud, boss))
    return hud.view.standings[0] == "You"


def main(seed):
    perks, histories, coins, lives = set(), [], 0, LIVES
    for boss, file in BOSSES.items():
        if file:
            personality = Path(__file__).with_name(file)
        else:
            personality = learn_personality(histories, "You")
            print(
                "\nYour ghost has studied {hands} hands, and is {sure:.0%} sure of you.".format(
                    **personality["learnt"]
                )
            )
        while not fight(boss, personality, perks, histories, f"{seed} {boss} {lives}"):
            lives -= 1
            print(f"The {boss} has beaten you. Lives left: {lives}.")
            if not lives:
                return
        if file:
            coins = go_shopping(perks, coins + COINS_FOR_A_WIN)
    print("You have beaten yourself. The run is over.")


if __name__ == "__main__":
    main(next((word for word in sys.argv[1:] if word != "--auto"), "run"))
