"""A grudge, from 0 to 1: the wish to play back at one player, which fades."""

from collections.abc import Mapping

from poker_ai.brains.character.mood import FULL_BLOW, STINGS_AT

SHOWN_A_BLUFF = 0.6  # the blow of being shown a bluff, where 1 is the worst blow
FADE = 0.94  # what is left after each hand; half is gone in eleven
SETTLED = 0.5  # the share of a grudge that is left after winning a big pot from that player
FORGOTTEN = 0.05
WORTH_SAYING = 0.2

Grudges = dict[str, float]  # by player


def resent(grudges: Grudges, player_id: str, blow: float, proneness: float) -> None:
    """Add to a grudge. The square root of `proneness` lets even a steady player hold a small one."""
    _keep(grudges, player_id, grudges.get(player_id, 0.0) + blow * proneness**0.5)


def after_hand(grudges: Grudges, won: float, rival_id: str | None, proneness: float) -> None:
    """Fade every grudge, and add to one after a big loss.

    `won` is the NPC's result in big blinds. The rival is the player who won those chips from the NPC, or who
    lost most of them to it.
    """
    for player_id, grudge in [*grudges.items()]:
        settled = player_id == rival_id and won >= STINGS_AT
        _keep(grudges, player_id, grudge * (SETTLED if settled else FADE))
    if rival_id is not None and won <= -STINGS_AT:
        resent(grudges, rival_id, min(-won / FULL_BLOW, 1.0), proneness)


def felt_toward(grudges: Mapping[str, float], rivals: list[str]) -> float:
    """The mean grudge against these rivals, rounded to tenths so that turns can share cached results."""
    return round(sum([grudges.get(id, 0.0) for id in rivals]) / len(rivals), 1) if rivals else 0.0


def _keep(grudges: Grudges, player_id: str, grudge: float) -> None:
    if grudge >= FORGOTTEN:
        grudges[player_id] = round(min(grudge, 1.0), 4)
    else:
        grudges.pop(player_id, None)
