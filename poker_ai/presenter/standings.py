"""A tournament's places and prizes."""

from poker_ai.game.hud.view import HudView
from poker_ai.models import Model
from poker_ai.presenter.wording import called, next_level, ordinal


class StandingsRow(Model):
    """For a player who is still in, `place` and `prize` are those that he would have if it ended now."""

    player_id: str
    place: str
    name: str
    chips: str
    prize: str


class Standings(Model):
    title: str
    headings: list[str]
    rows: list[StandingsRow]


def standings_of(view: HudView, players_elsewhere: int = 0, *, goes_on: bool = True) -> Standings | None:
    """Return the standings, or None in a cash game.

    Players who are still in are ranked by their chips, which during a hand are those that they started it
    with.
    """
    if not (view.payouts or view.level):
        return None
    say = view.words
    chips = {
        seat.id: (seat.began_with if view.phase == "playing" else seat.stack) or 0 for seat in view.seats
    }
    rows = []
    for at, seat in enumerate(sorted(view.seats, key=lambda seat: (-chips[seat.id], seat.place or 0)), 1):
        place = seat.place or (None if players_elsewhere else at)
        prize = seat.prize if seat.place else view.payouts[at - 1] if place and at <= len(view.payouts) else 0
        rows.append(
            StandingsRow(
                player_id=seat.id,
                place=ordinal(say, place) if place else "",
                name=called(say, seat.name),
                chips=say.number(chips[seat.id]) if chips[seat.id] else say("status|out"),
                prize=say.number(prize) if prize else "",
            )
        )
    level = say("Level {level}", level=view.level) if view.level else ""
    title = say("Standings") if view.standings else say("Standings so far")
    return Standings(
        title=" · ".join(
            filter(None, [title, level, next_level(view) if goes_on and not view.standings else ""])
        ),
        headings=[say("heading|Place"), say("heading|Player"), say("heading|Chips"), say("heading|Prize")],
        rows=rows,
    )
