"""A hand as a player speaks of it: what it has made with the board, and what it is drawing to."""

from functools import lru_cache
from typing import NamedTuple

from poker_ai.cards import CARDS, DECK_SIZE, HIGH_VALUES, Card, Cards, distinct_cards
from poker_ai.errors import CardError
from poker_ai.hands.evaluation import HandRank, rank_of
from poker_ai.hands.rank_names import RANK_NAMES, RANK_PLURALS
from poker_ai.hands.strength import hand_strength
from poker_ai.kernel.strength import best_run
from poker_ai.language import ENGLISH, Words, line

_ACE = 14
_RANK_BITS = tuple(1 << value - 2 for value in HIGH_VALUES[:DECK_SIZE])
_DRAW_PHRASES = {
    "nut_flush_draw": line("holding|the nut flush draw"),
    "flush_draw": line("holding|a flush draw"),
    "open_ended": line("holding|an open-ended straight draw"),
    "double_gutshot": line("holding|a double gutshot"),
    "one_ended": line("holding|a one-ended straight draw"),
    "gutshot": line("holding|a gutshot"),
    "backdoor_flush_draw": line("holding|a backdoor flush draw"),
}
_PAIRS = {
    "top": line("holding|top pair"),
    "middle": line("holding|middle pair"),
    "third": line("holding|third pair"),
    "fourth": line("holding|fourth pair"),
    "bottom": line("holding|bottom pair"),
}
# Each phrase has two forms, because English says "a nine-high" but "an eight-high".
_HIGH = {
    HandRank.STRAIGHT: (line("holding|a {rank}-high straight"), line("holding|an {rank}-high straight")),
    HandRank.FLUSH: (line("holding|a {rank}-high flush"), line("holding|an {rank}-high flush")),
    HandRank.STRAIGHT_FLUSH: (
        line("holding|a {rank}-high straight flush"),
        line("holding|an {rank}-high straight flush"),
    ),
}


class HandReading(NamedTuple):
    """What two hole cards have made with the board, and what they are drawing to.

    A pair that lies wholly on the board belongs to everyone, so it does not count towards `made`.
    """

    made: str
    """The made hand, such as `playing_the_board`, `high_card`, `pocket_pair`, `top_pair`, `set` or
    `flush`.
    """
    rank: HandRank
    """The category of the best five cards, even if they are all on the board."""
    made_phrase: str
    """The made hand in English, such as "top pair, king kicker"."""
    kicker: Card | None = None
    """The hole card that plays beside a pair or trips, or None."""
    draws: tuple[str, ...] = ()
    """The draws that use a hole card, such as `flush_draw`, `open_ended` or `gutshot`."""
    out_cards: tuple[Card, ...] = ()
    """The unseen cards that would complete a draw."""

    @property
    def outs(self) -> int:
        """The number of unseen cards that would complete a draw."""
        return len(self.out_cards)

    @property
    def draw_phrases(self) -> tuple[str, ...]:
        """Each of `draws` in English, such as "a gutshot"."""
        return tuple(ENGLISH(_DRAW_PHRASES[draw]) for draw in self.draws)

    @property
    def phrase(self) -> str:
        """A few words that can follow "I have": "top pair, king kicker", "a flush draw and a gutshot"."""
        return _with_draws(self, ENGLISH)

    def __str__(self) -> str:
        return self.phrase


def read_hand(hole: Cards, board: Cards = "") -> HandReading:
    """Describe two hole cards as a player would: what they have made, and what they are drawing to.

    Args:
        hole: The two hole cards.
        board: Three to five community cards, or none before the flop.

    Returns:
        The made hand, kicker, draws and outs, with a phrase for them.

    Raises:
        CardError: If there is a wrong number of cards, or one is unreadable, repeated or a joker.

    Examples:
        >>> from poker_ai import read_hand
        >>> read_hand("As Kd", "Ah 7c 2d").phrase
        'top pair, king kicker'
    """
    return _read(hole, board, ENGLISH)


@lru_cache(maxsize=64)  # one decision asks for the same phrase several times
def holding_phrase(hole: str, board: str, say: Words) -> str:
    """Return `HandReading.phrase` in the language of `say`."""
    return _with_draws(_read(hole, board, say), say)


def _with_draws(hand: HandReading, say: Words) -> str:
    draws = [say(_DRAW_PHRASES[draw]) for draw in hand.draws if draw != "backdoor_flush_draw"]
    if not draws or hand.made == "high_card":
        return say.listing(draws) if draws else hand.made_phrase
    if "," in hand.made_phrase:
        return say("holding|{made}, with {draws}", made=hand.made_phrase, draws=say.listing(draws))
    return say("holding|{made} with {draws}", made=hand.made_phrase, draws=say.listing(draws))


def _read(hole: Cards, board: Cards, say: Words) -> HandReading:
    mine, shared = distinct_cards(hole, "hole"), distinct_cards(board, "board")
    if len(mine) != 2:
        raise CardError(f"Expected 2 hole cards, received {len(mine)}.")
    if len(shared) not in (0, 3, 4, 5):
        raise CardError(f"Expected a board of 3 to 5 cards, or none, received {len(shared)}.")
    for card in mine:
        if card in shared:
            raise CardError(f"{card.code} is repeated: it is in the hand and on the board.")
    if HIGH_VALUES[mine[0]] < HIGH_VALUES[mine[1]]:
        mine.reverse()
    return _reading(say, *mine, *shared)


@lru_cache(maxsize=256)  # a brain and each HUD ask about the same cards
def _reading(say: Words, *cards: Card) -> HandReading:
    mine, shared = [*cards[:2]], [*cards[2:]]
    if not shared:
        return _before_the_flop(mine[0], mine[1], say)

    strength = hand_strength(mine + shared)
    rank = rank_of(strength)
    if len(shared) == 5 and strength == hand_strength(shared):
        return HandReading("playing_the_board", rank, say("holding|only the board"))
    made, phrase, kicker = _made_hand(mine, shared, rank, say)
    if len(shared) == 5 or rank >= HandRank.FLUSH:
        return HandReading(made, rank, phrase, kicker)
    return HandReading(made, rank, phrase, kicker, *_draws(mine, shared, rank))


def _before_the_flop(high: Card, low: Card, say: Words) -> HandReading:
    if high.rank == low.rank:
        phrase = say("holding|pocket {ranks}", ranks=say(RANK_PLURALS[high.high_value]))
        return HandReading("pocket_pair", HandRank.PAIR, phrase)
    form = (
        line("holding|{high}-{low} suited") if high.suit == low.suit else line("holding|{high}-{low} offsuit")
    )
    phrase = say(form, high=say(RANK_NAMES[high.high_value]), low=say(RANK_NAMES[low.high_value]))
    return HandReading("high_card", HandRank.HIGH_CARD, phrase)


def _made_hand(
    hole: list[Card], board: list[Card], rank: HandRank, say: Words
) -> tuple[str, str, Card | None]:
    if rank in (HandRank.STRAIGHT, HandRank.FLUSH, HandRank.STRAIGHT_FLUSH, HandRank.ROYAL_FLUSH):
        return rank.name.lower(), _five_card_phrase(hole, board, rank, say), None

    mine, shared = [HIGH_VALUES[card] for card in hole], sorted([HIGH_VALUES[card] for card in board])
    values = mine + shared
    by_worth = sorted(set(values), key=lambda value: (values.count(value), value), reverse=True)
    sets = by_worth[: 2 if rank in (HandRank.TWO_PAIR, HandRank.FULL_HOUSE) else 1 if rank else 0]
    own = [value for value in sets if value in mine]
    names = [say(RANK_PLURALS[value]) for value in sets]

    if rank is HandRank.FULL_HOUSE:
        return "full_house", say("holding|{first} full of {second}", first=names[0], second=names[1]), None
    if not own and mine[0] == mine[1]:
        ranks = say(RANK_PLURALS[mine[0]])
        return "high_card", say("holding|pocket {ranks} that do not play as a pair", ranks=ranks), None
    if not own:
        return "high_card", say("holding|{rank} high", rank=say(RANK_NAMES[mine[0]])), None
    if rank is HandRank.FOUR_OF_A_KIND:
        return "four_of_a_kind", say("holding|quad {ranks}", ranks=names[0]), None
    if len(own) == 2:
        form = line("holding|two pair, {first} and {second}")
        if own == sorted(set(shared), reverse=True)[:2]:
            form = line("holding|top two pair, {first} and {second}")
        return "two_pair", say(form, first=names[0], second=names[1]), None
    if mine[0] == mine[1]:
        name = say(RANK_PLURALS[mine[0]])
        if rank is HandRank.THREE_OF_A_KIND:
            return "set", say("holding|a set of {ranks}", ranks=name), None
        if mine[0] > shared[-1]:
            return "overpair", say("holding|an overpair of {ranks}", ranks=name), None
        if mine[0] < shared[0]:
            return "underpair", say("holding|an underpair of {ranks}", ranks=name), None
        return "pocket_pair", say("holding|pocket {ranks}", ranks=name), None

    if rank is HandRank.THREE_OF_A_KIND:
        made, phrase = "trips", say("holding|trip {ranks}", ranks=names[0])
    else:
        place = "top" if own[0] == shared[-1] else "bottom" if own[0] == shared[0] else "middle"
        above, below = (len({v for v in shared if side * (v - own[0]) > 0}) for side in (1, -1))
        spoken = ("third", "fourth")[above - 2] if above > below > 0 else place
        made, phrase = f"{place}_pair", say(_PAIRS[spoken])
    kicker = hole[mine[0] == own[0]]
    room = 5 - sum(values.count(value) for value in sets)
    # The kicker plays only if it beats the board card that would otherwise be in the best five.
    rivals = sorted({value for value in shared if value not in sets}, reverse=True)
    if len(rivals) >= room and HIGH_VALUES[kicker] <= rivals[room - 1]:
        return made, say("holding|{made}, no kicker", made=phrase), None
    name = say(RANK_NAMES[HIGH_VALUES[kicker]])
    return made, say("holding|{made}, {rank} kicker", made=phrase, rank=name), kicker


def _five_card_phrase(hole: list[Card], board: list[Card], rank: HandRank, say: Words) -> str:
    if rank is HandRank.ROYAL_FLUSH:
        return say("holding|a royal flush")
    cards = hole + board
    if rank is not HandRank.STRAIGHT:
        suit = sorted([card // 13 for card in cards])[len(cards) // 2]  # the flush suit sorts into the middle
        cards = [card for card in cards if card // 13 == suit]
    if rank is HandRank.FLUSH:
        # What tells one flush from another is the hole card, so that is what players name.
        best = max(HIGH_VALUES[card] for card in hole if card in cards)
        if _is_nut(best, cards):
            return say("holding|the nut flush")
        if any(HIGH_VALUES[card] > best for card in cards):
            return say("holding|a flush with the {rank}", rank=say(RANK_NAMES[best]))
        high = best
    else:
        high = best_run(_ranks(cards)).bit_length() + 4
    return say(_HIGH[rank][high in (8, _ACE)], rank=say(RANK_NAMES[high]))


def _is_nut(value: int, suited: list[Card]) -> bool:
    """Whether every higher card of the suit is among `suited`, so that no opponent can hold one."""
    return sum(HIGH_VALUES[card] > value for card in suited) == _ACE - value


def _ranks(cards: list[Card]) -> int:
    return sum({_RANK_BITS[card] for card in cards})


def _draws(hole: list[Card], board: list[Card], rank: HandRank) -> tuple[tuple[str, ...], tuple[Card, ...]]:
    cards = hole + board
    draws: list[str] = []
    outs: set[int] = set()
    backdoor = False
    for card in hole:  # the higher first
        suit = card // 13
        suited = [other for other in cards if other // 13 == suit]
        backdoor |= len(suited) == 3 == len(board)
        if len(suited) == 4 and not draws:
            draws.append("nut_flush_draw" if _is_nut(HIGH_VALUES[card], suited) else "flush_draw")
            outs.update(range(13 * suit, 13 * suit + 13))

    if rank < HandRank.STRAIGHT:
        held, shared = _ranks(cards), _ranks(board)
        # The keys are ranks as `Card.rank` numbers them. A card is an out only if it gives this hand a better
        # straight than it gives the board alone.
        runs = {
            out: run
            for out, bit in enumerate(_RANK_BITS[:13])
            if (run := best_run(held | bit)) and run > best_run(shared | bit)
        }
        suits = [card // 13 for card in board]  # a fifth of one suit would give everyone a flush
        outs.update(out + 13 * suit for out in runs for suit in range(4) if suits.count(suit) < 4)
        if len(runs) > 1:
            both_ends = any((out + 5) % 13 in runs for out in runs if out <= 8)
            draws.append("open_ended" if both_ends else "double_gutshot")
        elif runs:
            [(out, run)] = runs.items()
            lowest = run.bit_length() - 1
            draws.append("one_ended" if out in (lowest, (lowest + 4) % 13) else "gutshot")
    if backdoor:
        draws.append("backdoor_flush_draw")
    unseen = sorted(outs.difference(cards), key=lambda card: (-HIGH_VALUES[card], card))
    return tuple(draws), tuple([CARDS[card] for card in unseen])
