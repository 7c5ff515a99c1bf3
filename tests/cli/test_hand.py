import json


def test_hand_says_what_it_is_its_draws_and_its_outs(poker_ai_command):
    assert poker_ai_command("hand", "AsKs", "--board", "Qs7h2s").stdout.splitlines() == [
        "A♠K♠ on Q♠7♥2♠: ace high.",
        "Best five: A♠ K♠ Q♠ 7♥ 2♠ (Ace high)",
        "Draws: the nut flush draw",
        "9 outs: J♠ 10♠ 9♠ 8♠ 7♠ 6♠ 5♠ 4♠ 3♠",
        "One comes by the river 35% of the time.",
    ]


def test_a_hand_before_the_flop_has_a_tier(poker_ai_command):
    facts = json.loads(poker_ai_command("hand", "As", "Ks", "--json").stdout)
    assert (facts["tier"], facts["phrase"], facts["outs"]) == ("premium", "ace-king suited", 0)


def test_a_repeated_card_exits_2(poker_ai_command):
    done = poker_ai_command("hand", "AsKs", "--board", "As7h2s")
    assert (done.returncode, done.stderr) == (2, "As is repeated: it is in the hand and on the board.\n")
