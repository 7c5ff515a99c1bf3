"""Recognising a poker site's own hand history by its first lines, to say how to convert it to PHH."""

import re

_OPENING = 2000  # characters
# How each site's hands begin, and the method of PokerKit's `HandHistory` that reads them, if it has one.
_SITES = {
    "PokerStars": (r"PokerStars .*(?:Hand|Game) #", "from_pokerstars"),
    "Full Tilt Poker": (r"Full ?Tilt ?Poker.* Game #", "from_full_tilt_poker"),
    "888poker": (r"\*+ (?:888|Pacific|Cassava).* Hand History", None),
    "partypoker": (r"\*+ Hand History for Game|Game #\d+ starts", "from_partypoker"),
    "iPoker": (r"<(?:session session|game game)code=", "from_ipoker_network"),
    "Ongame": (r"\*+ History for hand", "from_ongame_network"),
    "Absolute Poker": (r"Stage #\d", "from_absolute_poker"),
    "GGPoker": (r"Poker Hand #", None),
    "Winamax": (r"Winamax Poker -", None),
    "Ignition or Bovada": (r"(?:Ignition|Bovada|Bodog)\S* Hand #", None),
    "the Winning Poker Network": (r"Game Hand #\d|Game started at:|Hand #\d+ - ", None),
    "a poker site": (r"\*\*\* HOLE CARDS \*\*\*|Seat #?\d+: .*\d", None),
}


def site_advice(text: str) -> str | None:
    """Return advice on converting the text to PHH if it is a poker site's history, or else None."""
    if re.search(r"^[ \t]*variant[ \t]*=", text[:_OPENING], re.MULTILINE):
        return None  # this is PHH with a mistake in it, and it may quote a site's text
    for site, (opening, method) in _SITES.items():
        if re.search(rf"^[ \t]*(?:{opening})", text[:_OPENING], re.MULTILINE | re.IGNORECASE):
            found = f"is not PHH, but a hand history in the format of {site}."
            if method is None:
                known = ", ".join(name for name, (_, reader) in _SITES.items() if reader)
                return f"{found} PokerKit (pip install pokerkit) converts only the formats of {known}."
            return (
                f"{found} PokerKit (pip install pokerkit) converts no-limit cash hands: with H = "
                f"pokerkit.HandHistory, save H.dumps_all(H.{method}(text)) as a .phhs file."
            )
    return None
