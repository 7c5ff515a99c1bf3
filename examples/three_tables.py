"""A tournament of 27 NPCs. Each table is a world; they are kept level, and break up as players go out.

python examples/three_tables.py
"""

import math

from poker_ai import PokerAI, PokerBetting, World

PLAYERS, SEATS, STACK = 27, 9, 1500
PAYOUTS = [1000, 650, 450, 350, 250]
CAST = ["pro", "tight_aggressive", "loose_aggressive", "rock", "calling_station", "maniac", "trapper"]
LEVELS = [
    {"hands": 8, "smallBlind": big // 2, "bigBlind": big, "bigBlindAnte": big}
    for big in (50, 80, 120, 200, 300, 500, 800, 1200, 2000, 4000)
]


class Table:
    def __init__(self, number, stacks, on_busted):
        self.number, self.stacks = number, stacks
        self.world = World(f"table {number}")  # the seed
        seats = [{"id": id, "stack": stack} for id, stack in stacks.items()]
        self.props = PokerBetting(seats=seats, blind_schedule=LEVELS, payouts=PAYOUTS, showdown="muck")
        self.world.spawn("Table", self.props)
        self.world.bus.on("poker.handOver", lambda result: self.stacks.update(result.stacks))
        self.world.bus.on("poker.busted", on_busted)
        for id in stacks:
            self.give_a_brain(id)

    def __len__(self):
        return len(self.stacks)

    def give_a_brain(self, id):
        self.world.spawn(id, PokerAI(seat_ids=[id], personality=id.split()[0]))

    def seat(self, id, stack):
        self.stacks[id] = stack
        self.give_a_brain(id)
        self.world.bus.emit("poker.join", {"id": id, "stack": stack})

    def unseat(self, id):
        self.world.bus.emit("poker.leave", {"playerId": id})
        self.world.despawn(id)
        return self.stacks.pop(id)

    def play_a_hand(self, other_stacks):
        self.props.other_stacks = other_stacks  # so the brains know how near the prizes are
        self.world.bus.emit("poker.dealRequest")
        for id in [id for id, stack in self.stacks.items() if not stack]:
            self.unseat(id)


class Tournament:
    def __init__(self):
        self.prizes = {}
        ids = [f"{CAST[number % len(CAST)]} {number + 1}" for number in range(PLAYERS)]
        self.tables = [
            Table(at // SEATS + 1, dict.fromkeys(ids[at : at + SEATS], STACK), self.on_busted)
            for at in range(0, PLAYERS, SEATS)
        ]

    @property
    def players_left(self):
        return sum(map(len, self.tables))

    def on_busted(self, busted):
        self.prizes[busted.player_id] = busted.prize  # his place counts the players in `otherStacks`
        print(f"{busted.place:2}. {busted.player_id}, knocked out by {' and '.join(busted.by_ids)}")

    def move_one(self, source):
        id, target = next(reversed(source.stacks)), min(self.tables, key=len)
        target.seat(id, source.unseat(id))
        print(f"    {id} moves from table {source.number} to table {target.number}")

    def break_and_balance(self):
        while len(self.tables) > math.ceil(self.players_left / SEATS):
            broken = min(self.tables, key=len)
            self.tables.remove(broken)
            print(f"    Table {broken.number} breaks")
            while broken.stacks:
                self.move_one(broken)
        while len(fullest := max(self.tables, key=len)) > len(min(self.tables, key=len)) + 1:
            self.move_one(fullest)

    def play(self):
        while self.players_left > 1:
            for table in self.tables:
                others = [other for other in self.tables if other is not table]
                table.play_a_hand([stack for other in others for stack in other.stacks.values()])
            self.break_and_balance()
        ((winner, chips),) = self.tables[0].stacks.items()
        self.prizes[winner] = PAYOUTS[0]
        print(f" 1. {winner}, with all {chips:,} chips\n")

    def pay(self):
        for id, prize in reversed(self.prizes.items()):
            if prize:
                print(f"{id} wins {prize:g}")


if __name__ == "__main__":
    tournament = Tournament()
    tournament.play()
    tournament.pay()
