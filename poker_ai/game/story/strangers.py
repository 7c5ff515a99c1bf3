"""Who takes the chair of an NPC who has lost his chips."""

from collections.abc import Container

from poker_ai.seeds import Stream

GOES_HOME = 1 / 3  # the chance that a busted NPC is replaced, rather than buys in again
STRANGERS = ("Belle", "Cole", "Hattie", "Jesse", "Lottie", "Mae", "Otis", "Pearl", "Silas", "Tess", "Virgil")


def stranger_for(whim: Stream, present: Container[str | None]) -> str | None:
    """The name of whoever sits down in a busted NPC's place, or None if he buys in again."""
    if whim() >= GOES_HOME:
        return None
    return whim.choice([name for name in STRANGERS if name not in present])
