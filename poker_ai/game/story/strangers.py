"""Who takes the chair of an NPC who has lost his chips."""

from collections.abc import Container

from poker_ai.seeds import Stream

GOES_HOME = 1 / 3  # the chance that a busted NPC is replaced, rather than buys in again
STRANGERS = ("Belle", "Cole", "Hattie", "Jesse", "Lottie", "Mae", "Otis", "Pearl", "Silas", "Tess", "Virgil")


def stranger_for(rng: Stream, present: Container[str | None]) -> str | None:
    """Return the name of a stranger who replaces a busted NPC, or None if the NPC buys in again."""
    if rng() >= GOES_HOME:
        return None
    return rng.choice([name for name in STRANGERS if name not in present])
