"""The functions that `world.call` reaches. None takes a file path, and a client can call no others."""

from typing import Annotated, Any, cast

from pydantic import Field, StrictStr

from poker_ai.brains.character.files import names_a_file
from poker_ai.brains.sentences import retold
from poker_ai.bridge import coach_calls
from poker_ai.bridge.call import Call, Caller
from poker_ai.bridge.seat_limits import check_equity, check_policy
from poker_ai.errors import IllegalAction, PokerError
from poker_ai.game.saves.characters import export_character, habits, import_character
from poker_ai.hands import read_hand
from poker_ai.hands.reading import holding_phrase
from poker_ai.history import format_history
from poker_ai.models import Count, Model
from poker_ai.odds import calculate_equity, icm
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import (
    Action,
    Amount,
    Amounts,
    AnyDifficulty,
    DeckIds,
    Difficulty,
    PlayerId,
)
from poker_ai.protocol.reasoning import StrategyReasoning

MOST_ACTIONS = 20
_NOT_FROM_OUTSIDE = dict.fromkeys(("rng", "memory", "grudges", "notes", "npc_standing", "plays_as"))


class EquityAnswer(Model):
    equities: list[float]
    wins: list[float]
    ties: list[float]
    exact: bool
    standard_error: float


class CalculateEquityArgs(Call):
    """Each player is a hand, a range or "random". Without `trials`, the equity is calculated exactly."""

    players: Annotated[list[StrictStr | list[StrictStr | Count]], Field(fail_fast=True)]
    board: DeckIds = []
    dead: DeckIds = []
    trials: Count | None = None
    seed: StrictStr | Count | None = None
    threads: Count = 1

    def answer(self, caller: Caller) -> EquityAnswer:
        if caller.seat_id:
            check_equity(self.players, self.board, self.dead, self.trials, self.threads)
        return EquityAnswer(**calculate_equity(**dict(self))._asdict())


class Reading(Model):
    """What a hand makes, with its draws and outs. `phrase` is in the world's language."""

    made: str
    rank: str
    made_phrase: str
    phrase: str
    kicker: str | None
    draws: list[str]
    out_cards: list[str]
    outs: int


class ReadHandArgs(Call):
    hole: DeckIds
    board: DeckIds = []

    def answer(self, caller: Caller) -> Reading:
        hand = read_hand(self.hole, self.board)
        return Reading(
            made=hand.made,
            rank=hand.rank.name.lower(),
            made_phrase=hand.made_phrase,
            phrase=holding_phrase(" ".join(self.hole), " ".join(self.board), caller.world.words),
            kicker=None if hand.kicker is None else hand.kicker.deck_id,
            draws=list(hand.draws),
            out_cards=[card.deck_id for card in hand.out_cards],
            outs=hand.outs,
        )


class PolicyOption(Model):
    action: Action
    raise_to: Amount | None
    chance: float
    value: float


class PolicyAnswer(Model):
    """`probabilities` and `values` are by action. `reasoning` is for the likeliest of the `options`."""

    options: list[PolicyOption]
    probabilities: dict[str, float]
    values: dict[str, float]
    reasoning: StrategyReasoning


class PolicyArgs(Call):
    """`actions` and `context` are those sent with a turn's legal moves.

    `personality` is a name, or the contents of a personality file.
    """

    actions: Annotated[list[Action], Field(min_length=1, max_length=MOST_ACTIONS)]
    context: NpcContext
    personality: StrictStr | dict[str, Any] | None = None
    difficulty: AnyDifficulty = Difficulty.NORMAL

    def answer(self, caller: Caller) -> PolicyAnswer:
        from poker_ai.brains.policy import policy  # imported late, because it loads the brain

        if names_a_file(self.personality):
            raise PokerError(
                "policy: a call takes no file. Give the personality's name, or what its file holds."
            )
        if caller.seat_id:
            check_policy(self.personality, self.context)
        context = self.context.model_copy(update={**_NOT_FROM_OUTSIDE, "difficulty": self.difficulty})
        plan = policy(self.actions, context, self.personality)
        row, values = plan.row, plan.values
        by_value = sorted(values, key=values.__getitem__)
        return PolicyAnswer(
            options=[
                PolicyOption(**each._asdict(), chance=row[each], value=values[each]) for each in plan.options
            ],
            probabilities=plan.probabilities,
            values={each.action.value: values[each] for each in by_value},
            reasoning=retold(
                cast(StrategyReasoning, plan.explain(max(row, key=row.__getitem__)).reasoning),
                caller.world.words,
            ),
        )


class HandHistoriesArgs(Call):
    """Returns the PHH text of the table's latest hands, with everybody's cards. Players are named by id."""

    def answer(self, caller: Caller) -> str:
        if caller.seat_id:
            raise IllegalAction("A player may not read the other players' cards.")
        hands = enumerate(caller.last_hand.histories, 1)
        return "\n".join([f"[{number}]\n{format_history(history)}" for number, history in hands])


class LearnPersonalityArgs(Call):
    """`histories` is PHH text. Without it, the table's latest hands are used, and `player` is a seat's id."""

    histories: StrictStr | None = None
    player: PlayerId
    difficulty: AnyDifficulty = Difficulty.NORMAL

    def answer(self, caller: Caller) -> dict[str, Any]:
        from poker_ai.lab.ghosts.learning import learn_personality

        if caller.seat_id:
            raise IllegalAction("Learning a ghost would hold the table up, so only the game may ask for it.")
        histories = caller.last_hand.histories if self.histories is None else self.histories
        return learn_personality(histories, self.player, difficulty=self.difficulty)


class IcmArgs(Call):
    stacks: Amounts
    payouts: Amounts

    def answer(self, caller: Caller) -> list[float]:
        return icm(self.stacks, self.payouts)


class AboutAnNpc(Call):
    seat_id: PlayerId


class KnownHabits(Model):
    hands: int
    vpip: float
    pfr: float
    bets: float
    folds_to_bet: float
    shown_bluffs: float


class HabitsArgs(AboutAnNpc):
    def answer(self, caller: Caller) -> dict[str, KnownHabits]:
        known = habits(caller.world, self.seat_id)
        return {id: KnownHabits.model_validate(his, from_attributes=True) for id, his in known.items()}


class ExportCharacterArgs(AboutAnNpc):
    def answer(self, caller: Caller) -> dict[str, Any]:
        return export_character(caller.world, self.seat_id)


class ImportCharacterArgs(AboutAnNpc):
    character: dict[str, Any]

    def answer(self, caller: Caller) -> None:
        import_character(caller.world, self.character, self.seat_id)


CALLS: dict[str, type[Call]] = {
    "coach": coach_calls.CoachArgs,
    "calculate_equity": CalculateEquityArgs,
    "read_hand": ReadHandArgs,
    "review_hand": coach_calls.ReviewHandArgs,
    "find_leaks": coach_calls.FindLeaksArgs,
    "session_report": coach_calls.SessionReportArgs,
    "coach_notes": coach_calls.CoachNotesArgs,
    "sit": coach_calls.SitArgs,
    "present": coach_calls.PresentArgs,
    "policy": PolicyArgs,
    "hand_histories": HandHistoriesArgs,
    "learn_personality": LearnPersonalityArgs,
    "icm": IcmArgs,
    "habits": HabitsArgs,
    "export_character": ExportCharacterArgs,
    "import_character": ImportCharacterArgs,
}
RESULTS: dict[str, Any] = {name: call.answer.__annotations__["return"] for name, call in CALLS.items()}


def call(caller: Caller, function: str, args: dict[str, Any]) -> object:
    if caller.seat_id is not None and issubclass(CALLS[function], AboutAnNpc):
        raise IllegalAction("A player may not reach into an NPC.")
    return CALLS[function].read(args, function).answer(caller)
