import re

import pokerkit
import pytest

from poker_ai.errors import HistoryError
from poker_ai.history import parse_histories, replay_history

# One hand in each format that PokerKit converts: Cy raises to 6, and the blinds fold.
CONVERTED = {
    "PokerStars": """PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2020/01/02 3:04:05 ET
Table 'Elm' 6-max Seat #3 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Cy ($100 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Cy: raises $4 to $6
Ann: folds
Bob: folds
""",
    "Full Tilt Poker": """Full Tilt Poker Game #1: Table Elm - $1/$2 - No Limit Hold'em - 3:04:05 ET
Seat 1: Ann ($100)
Seat 2: Bob ($100)
Seat 3: Cy ($100)
Ann posts the small blind of $1
Bob posts the big blind of $2
The button is in seat #3
Cy raises to $6
Ann folds
Bob folds
""",
    "partypoker": """Game #1 starts.
***** Hand History for Game 1 *****
$200 USD NL Texas Hold'em - Thursday
Seat 3 is the button
Seat 1: Ann ( $100 USD )
Seat 2: Bob ( $100 USD )
Seat 3: Cy ( $100 USD )
Ann posts small blind [$1 USD].
Bob posts big blind [$2 USD].
Cy raises [$6 USD]
Ann folds
Bob folds
""",
}
OPENINGS = {
    "PokerStars": "\ufeff\r\nPokerStars Zoom Hand #1:  Hold'em No Limit",
    "iPoker": '<?xml version="1.0"?>\n<session sessioncode="1">\n<game gamecode="2">',
    "Ongame": "***** History for hand R5-1-2 *****",
    "Absolute Poker": "Stage #1: Holdem  No Limit $2",
    "888poker": "#Game No : 1\n***** 888poker Hand History for Game 1 *****",
    "GGPoker": "Poker Hand #HD1: Hold'em No Limit ($1/$2)",
    "Winamax": "Winamax Poker - CashGame - HandId: #1-2-3",
    "Ignition or Bovada": "Ignition Hand #1 TBL#2 HOLDEM No Limit",
    "the Winning Poker Network": "Game Hand #1 - Tournament #2 - Holdem(No Limit)",
    "a poker site": "Elm Room, hand 1\nSeat 1: Ann (100)",
}


def refusal(text):
    with pytest.raises(HistoryError) as refused:
        list(parse_histories(text))
    return str(refused.value)


@pytest.mark.parametrize("site", OPENINGS)
def test_a_sites_own_history_is_named(site):
    message = refusal(OPENINGS[site])
    assert f"in the format of {site}." in message and "PokerKit" in message
    assert all(hasattr(pokerkit.HandHistory, name) for name in re.findall(r"H\.(\w+)", message))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("site", CONVERTED)
def test_the_advice_converts_a_sites_history(site):
    text = CONVERTED[site] + "\n\n\n"
    assert site in refusal(text)
    code = re.search(r"save (.*) as a \.phhs", refusal(text))[1]
    (hand,) = parse_histories(eval(code, {"H": pokerkit.HandHistory, "text": text}))
    assert (hand.ids, replay_history(hand).stacks) == (["Ann", "Bob", "Cy"], [99, 98, 103])


def test_phh_with_a_slip_is_not_taken_for_the_sites_text_that_it_quotes(phh):
    assert "TOML" in refusal(phh("p3 f", _source=f"'''\n{CONVERTED['PokerStars']}"))
