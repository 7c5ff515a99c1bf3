"""A poker table inside a game's own pygame loop. Needs: pip install "poker-ai-npc[window]".

python examples/pygame_table.py
"""

import pygame

from poker_ai import PokerAI, PokerBetting, PokerHUD, load_scene
from poker_ai.views.window import Choice, TableView

BANNER = 44  # pixels that the game keeps for itself
BUY_IN = 200


def main() -> None:
    world = load_scene("saloon", seed=7)
    betting = world.entity("Table")[PokerBetting]
    betting.pacing = "manual"  # the table waits for the view's animations
    betting.auto_deal, betting.hand_delay = True, 4
    for _, brain in world.query(PokerAI):
        brain.think_time = 0.8
    hud = world.spawn("Player", PokerHUD(seat_id="you"))[PokerHUD]
    purse = 1000

    @world.bus.on("poker.handOver")
    def rebuy(result) -> None:
        nonlocal purse
        for seat_id, stack in result.stacks.items():
            if stack == 0 and (seat_id != "you" or purse >= BUY_IN):
                purse -= BUY_IN if seat_id == "you" else 0
                world.bus.emit("poker.join", {"id": seat_id, "stack": BUY_IN})

    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode((1280, 720 + BANNER), pygame.RESIZABLE)
    font, clock = pygame.Font(None, 28), pygame.Clock()
    table = TableView(world, hud)
    table.menu = [Choice("Walk away", lambda: pygame.event.post(pygame.Event(pygame.QUIT)), "escape")]

    while True:
        dt = clock.tick(60) / 1000
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                print(f"You walk away after hand {hud.view.hand}.")
                return
            table.handle(event)  # False for an event that is the game's to use

        table.update(dt)
        if not table.busy:
            world.update(dt)

        screen.fill("#2b1d14")
        screen.blit(font.render(f"Dry Gulch, 11 p.m.    Purse: {purse}", True, "wheat"), (16, 13))
        table.draw(screen.subsurface(screen.get_rect().clip(screen.get_rect().move(0, BANNER))))
        pygame.display.flip()


if __name__ == "__main__":
    main()
    pygame.quit()
