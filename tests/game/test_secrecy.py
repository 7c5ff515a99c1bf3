"""Change only the cards that a seat never sees, and nothing that he can hear or ask for changes."""

import json
import random

import pytest
from hypothesis import given, settings, strategies as st

from poker_ai import Decision, PokerBetting, PokerHUD, load_scene, register_strategy
from poker_ai.bridge import Bridge
from poker_ai.cards import DECK_IDS
from poker_ai.game.director.state import TableState
from poker_ai.presenter.lessons import Lessons
from tests.bridge.other_end import OtherEnd, line

IDS = ["you", "a", "b", "c", "d"]
NAMES = [None, "Ada", "Ada", "ada", "You", "you", "a", "b"]
QUESTIONS = [
    line("world.get", {"component": "PokerHUD"}),
    line("world.call", {"function": "coach", "args": {"difficulty": "hard"}}),
    line("world.call", {"function": "present"}),
    *(
        line("world.call", {"function": "review_hand", "args": {"player": who, "difficulty": "hard"}})
        for who in ("you", "a", "Ada")
    ),
]


def blabs(available, context):
    """Acts alike with any cards, and gives them away in its reasoning."""
    action = context.rng.choice(["fold", "fold", "call", "call", "call", "raise"])
    return Decision(
        action,
        reasoning={
            "summary": f"I hold {context.hole_cards}.",
            "peeked": context.known and context.known.cards,
            "purpose": "bluff",
        },
    )


class Evening:
    """Six hands in which people come, go and sit out. Only `deals` differs between two of one seed."""

    def __init__(self, seed, deals=None):
        self.rng, self.heard, self.deals, self.seen = random.Random(seed), [], deals or [], []
        seats = [
            {"id": id, "name": self.rng.choice(NAMES), "stack": self.rng.choice([8, 60])} for id in IDS[:4]
        ]
        table = {"seats": seats, "rebuy": {"stack": 40}, "showdown": self.rng.choice(["all", "muck"])}
        table |= self.rng.choice([{}, {}, {"payouts": [2, 1]}])
        brain = {"personality": "blabs", "voice": "maniac"}
        self.world = load_scene({"Table": {"components": {"PokerBetting": table, "PokerAI": brain}}}, seed)
        self.bridge, self.table = Bridge(self.world, "you"), self.world.entity("Table")[TableState]
        self.spectator = self.world.spawn("Spectator", PokerHUD())[PokerHUD]
        hud = self.world.entity("Player")[PokerHUD]
        self.lessons = Lessons(self.world, hud, "you", "hard")  # the solver would only make it slower
        self.world.bus.on("*", self.note_what_is_seen)
        for number in range(6):
            self.come_and_go()
            if self.table.match.can_deal(bool(table.get("payouts"))):
                self.play(random.Random(f"{seed} {number}"))

    def note_what_is_seen(self, name, event):
        if name == "poker.mucked":  # that it was beaten is public
            self.seen[-1].update(self.deals[len(self.seen) - 1]["holeCards"][event.player_id])
        elif name in ("poker.board", "poker.cardsShown", "poker.cardsRevealed") or (
            name == "poker.peeked" and event.player_id == "you"
        ):
            self.seen[-1].update(event.cards)

    def come_and_go(self):
        rng, emit = self.rng, self.world.bus.emit
        for _ in range(rng.randint(0, 2)):
            request = rng.choice(["sitOut", "sitIn", "sitIn", "leave", "join", "join", "show"])
            if request == "join":
                emit("poker.join", {"id": rng.choice(IDS), "stack": 30, "name": rng.choice(NAMES)})
            else:
                emit(f"poker.{request}", {"playerId": rng.choice([*IDS, "you"])})

    def play(self, dealer):
        if len(self.deals) == len(self.seen):
            ids = self.table.match.next_players(bool(self.world.entity("Table")[PokerBetting].payouts))
            deck = dealer.sample(DECK_IDS[:52], 52)
            self.deals.append({"holeCards": {id: [deck.pop(), deck.pop()] for id in ids}, "board": deck[:5]})
        deal = self.deals[len(self.seen)]
        self.seen.append({*deal["holeCards"].get("you", ())})
        rule = self.rng.choice([{}, {}, {}, {"straddle": 4}, {"bombPot": 3}])
        self.world.bus.emit("poker.dealRequest", deal | rule)
        while self.table.play:
            self.grant_a_perk(deal)
            self.ask()
            self.come_and_go()
            action = self.rng.choice(["fold", "all_in", *["check", "call"] * 4])
            self.heard.append(self.bridge.answer(line("poker.turnAction", {"action": action})))
        self.lessons.work(None)
        self.ask()

    def grant_a_perk(self, deal):
        """Anybody may peek at anything. Only what `you` see counts as seen."""
        id, of_id = self.rng.choice(IDS), self.rng.choice([*IDS, None])
        peek = {"playerId": id, "ofId": of_id, "count": self.rng.randint(1, 3)}
        self.world.bus.emit("poker.peek", peek)
        if id in deal["holeCards"]:  # it is refused, with the names of his cards
            self.world.bus.emit("poker.replaceCard", {"playerId": id, "card": deal["board"][0]})

    def ask(self):
        self.heard += [self.bridge.answer(question) for question in QUESTIONS]
        self.heard += [self.spectator.model_dump_json(), self.lessons.last_hand(), self.lessons.tally.luck]

    def with_other_hidden_cards(self):
        others = []
        for deal, seen in zip(self.deals, self.seen, strict=True):
            hidden = [card for card in DECK_IDS[:52] if card not in seen]
            swap = dict(zip(hidden, hidden[7:] + hidden[:7], strict=True))
            holes = {id: [swap.get(card, card) for card in cards] for id, cards in deal["holeCards"].items()}
            others.append({"holeCards": holes, "board": [swap.get(card, card) for card in deal["board"]]})
        return others


@settings(max_examples=30)
@given(st.integers(0, 10**6))
@pytest.mark.slow
def test_hidden_cards_change_nothing_that_a_seat_or_a_spectator_hears_or_is_told(seed):
    register_strategy("blabs", blabs)
    first = Evening(seed)
    assert not any(b'"source":"listener' in heard for heard in first.heard if isinstance(heard, bytes))
    assert Evening(seed, first.with_other_hidden_cards()).heard == first.heard


def test_a_player_who_sat_out_is_not_given_the_hand_of_an_npc_with_his_name():
    seats = [
        {"id": id, "name": name, "stack": 100} for id, name in (("a", "Ada"), ("b", "Bo"), ("you", "Ada"))
    ]
    end = OtherEnd({"Table": {"components": {"PokerBetting": {"seats": seats}}}}, "you")
    end.send("poker.sitOut", {"playerId": "you"})
    assert "poker.handOver" in dict(end.send("poker.dealRequest"))
    assert end.send("world.call", {"function": "review_hand"}) == [("world.result", {"value": []})]


def test_a_hud_with_no_seat_is_a_spectators_until_it_is_told_to_reveal_all():
    world = load_scene("saloon", seed=7)
    hud = world.spawn("HUD", PokerHUD())[PokerHUD]
    world.bus.emit("poker.dealRequest")
    assert hud.view.to_act == "you" and hud.view.actions and not hud.view.buttons
    assert "_of_" not in json.dumps(hud.to_wire()) and not any(seat.reasoning for seat in hud.view.seats)
    hud.reveal_all = True
    world.update(0)
    assert all(seat.cards for seat in hud.view.seats) and hud.view.seat("npc2").reasoning and hud.view.buttons
    hud.reveal_all = False
    assert "_of_" not in json.dumps(hud.to_wire()) and not any(seat.reasoning for seat in hud.view.seats)
