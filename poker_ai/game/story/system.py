"""The system that finds moments and has NPCs talk. `starter.py` starts it."""

from collections.abc import Iterable, Iterator

from poker_ai.brains.character.tells import STRONG_TELLS, WEAK_TELLS
from poker_ai.ecs import System
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from poker_ai.game.npcs.system import PokerAISystem
from poker_ai.game.story import cues, moments
from poker_ai.game.story.cues import Cue, Speakers
from poker_ai.game.story.talk import Chatter, Talk
from poker_ai.game.world import World
from poker_ai.protocol import events as ev
from poker_ai.tracking import TrackedHand

_OF_PLAY = (ev.HandStarted, ev.ActionTaken, ev.Board, ev.CardsRevealed, ev.HandOver, ev.Busted)
_OF_NPCS = (ev.MoodChanged, ev.Tell, ev.Moment)
_TELLS = {**dict.fromkeys(STRONG_TELLS, "tell.strong"), **dict.fromkeys(WEAK_TELLS, "tell.weak")}


class StorySystem(System):
    """Emits moments and table talk straight after the event that causes them, ahead of any queued menu."""

    world: World
    order = -15  # after the NPCs update their moods, and before a game's listener can save

    def start(self) -> None:
        self._tracker = tracker_of(self.world)
        self._tracker.on_begin.append(self._on_begin)
        self.told: list[str] = []  # the monster and knockout moments already announced in this hand
        self.talk = Talk(self.world, Chatter())
        self.left = 0  # players left in the match at the last count
        for model in (*_OF_PLAY, *_OF_NPCS):
            self.bus.on(model.event_name, self._hear, order=self.order)

    @property
    def hand(self) -> TrackedHand:
        return self._tracker.hand

    def _on_begin(self, hand: TrackedHand) -> None:
        self.told = []
        if hand.phase == "playing":
            self.talk.next_hand(self._speakers())

    def _hear(self, event: ev.Event) -> None:
        found = [*self._moments(event)]
        public = [each for each in found if each.audience == "public"]
        said = self._lines(event, bool(public))
        self.bus.interject([(each.event_name, each) for each in (*found, *said)])

    def _moments(self, event: ev.Event) -> Iterator[ev.Moment]:
        hand = self.hand
        if isinstance(event, ev.ActionTaken):
            yield from moments.after_a_move(hand)
        elif isinstance(event, ev.Board):
            yield from moments.after_a_street(hand, self.told)
        elif isinstance(event, ev.CardsRevealed):
            yield from moments.after_a_show(hand, event)
        elif isinstance(event, ev.HandStarted):
            self.left = 0 if len(hand.began_with) + self._elsewhere > self.left else self.left
            yield from self._stage(hand.began_with, knocked_out=False)
        elif isinstance(event, ev.HandOver):
            yield from moments.after_the_hand(hand, event)
            if not self.world.query(TableState):  # a game's own director need not send `poker.busted`
                for id in [id for id in hand.players if event.stacks.get(id) == 0]:
                    yield from self._knockout(
                        id, [winner for ids, _ in moments.shares_of(hand) for winner in ids]
                    )
        elif isinstance(event, ev.Busted):
            yield from self._knockout(event.player_id, event.by_ids)

    def _knockout(self, id: str, by_ids: list[str]) -> Iterator[ev.Moment]:
        hand = self.hand
        if by_ids and f"out {id}" not in self.told:
            self.told.append(f"out {id}")
            yield moments.moment(hand, "knockout", by_ids[0], id, hand.began_with.get(id, 0))
            if not any(isinstance(event, ev.Busted) for _, event in self.bus.pending()):
                yield from self._stage(hand.stacks, knocked_out=True)

    def _stage(self, stacks: dict[str, float], *, knocked_out: bool) -> Iterator[ev.Moment]:
        """Yield a moment when the match reaches the bubble or heads-up. Its player is the chip leader."""
        ranked = sorted([id for id, stack in stacks.items() if stack], key=stacks.__getitem__)
        left = len(ranked) + self._elsewhere
        hand, before, self.left = self.hand, self.left, left
        if left != before and len(ranked) > 1:
            if left == sum(map(bool, hand.start.payouts or ())) + 1 > 2:
                yield moments.moment(hand, "bubble", ranked[-1], ranked[0], stacks[ranked[0]])
            if left == 2 and knocked_out:
                yield moments.moment(hand, "heads_up", ranked[-1], ranked[0], stacks[ranked[0]])

    @property
    def _elsewhere(self) -> int:
        return sum([table.players_elsewhere for _, table in self.world.query(PokerBetting)])

    def _lines(self, event: ev.Event, had_a_moment: bool) -> list[ev.Say]:
        if isinstance(event, ev.Board):
            return []
        speakers = self._speakers()
        if not speakers:
            return []
        return self.talk.answer(self._cues(event, speakers, had_a_moment), speakers, self.hand.seats)

    def _cues(self, event: ev.Event, speakers: Speakers, had_a_moment: bool) -> Iterable[Cue]:
        hand, chatter = self.hand, self.talk.chatter
        match event:
            case ev.Moment() if event.audience == "public":
                return cues.of_a_moment(event, hand, speakers)
            case ev.HandStarted():
                newcomers, chatter.greeted = [id for id in speakers if id not in chatter.greeted], [*speakers]
                people = [id for id in hand.players if not self.world.npcs.holds(id)]
                return cues.of_a_deal(hand, speakers, newcomers, people)
            case ev.Tell() if event.tell in _TELLS:
                chatter.tell = event.player_id, _TELLS[event.tell]
            case ev.ActionTaken():
                tell, chatter.tell = chatter.tell, None
                slip = [Cue(*tell)] if tell and tell[0] == event.player_id else []
                noticed = [*cues.of_a_move(hand, speakers)]
                return [] if had_a_moment else [*slip, *noticed]
            case ev.HandOver() if not had_a_moment:
                return cues.of_a_result(hand, speakers)
            case ev.MoodChanged() if hand.phase == "over" and hand.stacks.get(event.player_id) != 0:
                has_only_faded = (event.was, event.mood) in (("confident", "calm"), ("tilted", "annoyed"))
                return [] if has_only_faded else [Cue(event.player_id, f"mood.{event.mood}")]
        return []

    def _speakers(self) -> Speakers:
        brains = self.world.system(PokerAISystem)
        held = [(id, brains.holder(id)) for id in self.hand.players] if brains else []
        return {id: brain for id, brain in held if brain and brain.props.voice}
