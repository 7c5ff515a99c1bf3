"""Two people and an NPC at an asyncio server, with a turn clock. One dawdles; the other's connection drops.

python examples/two_people.py

It listens on this computer only, and takes each caller's word for his name. A real server checks a login.
"""

import asyncio
import json
from contextlib import suppress

from poker_ai import EventError, PokerAI, PokerBetting, World, may_hear

FRAME, HANDS, PEOPLE = 1 / 60, 8, ("ann", "bob")


class Server:
    def __init__(self):
        self.world, self.writers, self.hands = World(seed=7), {}, 0
        seats = [{"id": id, "stack": 200} for id in (*PEOPLE, "doc")]
        rules = {"turn_time": 0.5, "showdown": "muck", "rebuy": {"stack": 200}}
        self.world.spawn("Table", PokerBetting(seats=seats, auto_deal=True, hand_delay=0.2, **rules))
        self.world.spawn("Doc", PokerAI(seat_ids=["doc"], personality="pro", think_time=0.05))
        self.bus = self.world.bus
        self.bus.on("*", self.pass_on)
        self.bus.on("poker.timedOut", lambda event: print(f"{event.player_id} is out of time"))
        self.bus.on("poker.handStarted", self.on_hand_started)
        self.bus.on("poker.handOver", self.on_hand_over)

    def pass_on(self, name, event):
        for id, writer in self.writers.items():
            if may_hear(id, event):  # never another seat's cards, menu or reasoning
                writer.write(json.dumps([name, event.to_wire()]).encode() + b"\n")

    def on_hand_started(self, started):
        away = "".join(f", without {id}" for id in started.left_out or ())
        print(f"Hand {started.hand}{away}")

    def on_hand_over(self, result):
        self.hands += 1
        print(f"  {result.winner_id} wins: {result.stacks}")

    async def serve(self, reader, writer):
        id = (await reader.readline()).decode().strip()
        if id in PEOPLE and id not in self.writers:
            self.writers[id] = writer
            self.bus.emit("poker.sitIn", {"playerId": id})
            print(f"{id} connects")
            try:
                await self.take_moves(id, reader)
            finally:  # he keeps his chair and his chips, and nobody waits for him
                del self.writers[id]
                print(f"{id} is gone")
                self.bus.emit("poker.sitOut", {"playerId": id})
        writer.close()

    async def take_moves(self, id, reader):
        with suppress(ConnectionError, ValueError, TypeError, EventError):  # nonsense ends the connection too
            async for line in reader:
                self.bus.emit("poker.turnAction", {**json.loads(line), "playerId": id})

    async def run(self):
        while len(self.writers) < len(PEOPLE):
            await asyncio.sleep(FRAME)
        while self.hands < HANDS:
            self.world.update(FRAME)
            await asyncio.sleep(FRAME)
        for writer in self.writers.values():
            writer.close()


async def person(id, port, dawdles_in=None, drops_in=None):
    """Stands for a player's own program. It checks or calls."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"{id}\n".encode())
    hand = 0
    async for line in reader:
        name, event = json.loads(line)
        if name == "poker.handStarted":
            hand = event["hand"]
        elif name == "poker.actionRequired" and hand == drops_in:
            break
        elif name == "poker.actionRequired" and hand != dawdles_in:
            move = {"action": "check" if "check" in event["actions"] else "call", "turnId": event["turnId"]}
            writer.write(json.dumps(move).encode() + b"\n")
    writer.close()


async def with_a_bad_connection(id, port, server):
    await person(id, port, drops_in=3)
    while server.hands < 4:
        await asyncio.sleep(FRAME)
    await person(id, port)


async def main():
    server = Server()
    async with await asyncio.start_server(server.serve, "127.0.0.1", 0) as listening:
        port = listening.sockets[0].getsockname()[1]
        people = person("ann", port, dawdles_in=1), with_a_bad_connection("bob", port, server)
        await asyncio.gather(server.run(), *people)


if __name__ == "__main__":
    asyncio.run(main())
