"""What an NPC may talk about, and when. Each is a `code` of `poker.say`, and a list of lines in a voice."""

TOPICS = {
    "greeting.new": "Its first hand at a table, to a player whom it does not know",
    "greeting.again": "The same, to one whom it has played before",
    "greeting.grudge": "The same, to one against whom it has a grudge",
    # A moment has up to three speakers: `self` is its `playerId`, `rival` is its `againstId`, and `onlooker`
    # is a player who is out of the hand.
    "all_in.self": "It has bet, raised or called all its chips",
    "all_in.rival": "Its one opponent has",
    "all_in.onlooker": "Somebody else has",
    "double_up.self": "It has doubled its chips",
    "double_up.rival": "A player has doubled his through it",
    "double_up.onlooker": "Somebody else has doubled his",
    "big_pot.self": "It has won a big pot, perhaps with no showdown",
    "big_pot.rival": "It has lost one",
    "big_pot.onlooker": "Somebody else has won one",
    "bad_beat.self": "It was far ahead, and lost to a lucky card",
    "bad_beat.rival": "It had the lucky card",
    "bad_beat.onlooker": "To the loser of one",
    "cooler.self": "Its very strong hand met a better",
    "cooler.rival": "It had the better",
    "cooler.onlooker": "To the loser of one",
    "bluff_caught.self": "Its bluff was called",
    "bluff_caught.rival": "It called a bluff",
    "bluff_shown.self": "It has shown a bluff that worked",
    "bluff_shown.rival": "It folded to a bluff, and was shown it",
    "bluff_shown.onlooker": "To somebody else who has shown one",
    "hero_call.self": "It called a large bet with little, and won",
    "hero_call.rival": "A player did that to it",
    "hero_call.onlooker": "To somebody else who has",
    "chop.self": "It has split a pot",
    "knockout.self": "It has taken a player's last chip",
    "knockout.rival": "It has lost its own, and may or may not buy in again",
    "knockout.onlooker": "To somebody else who has knocked a player out",
    "bubble.onlooker": "The next player out wins no prize, and all the rest win one",
    "heads_up.self": "It and one other are left",
    "mood.confident": "Its mood has become that",
    "mood.annoyed": "Its mood has become that",
    "mood.tilted": "Its mood has become that",
    "mood.calm": "It has got over being annoyed",
    "grudge.nursed": "To a player against whom it has a grudge, as a hand begins",
    "grudge.settled": "It has won a good pot from him",
    "read.raises_blind": "He has just raised its blind, and has done so {count} times",
    "read.bluffs": "It has seen {count} bluffs of his",
    "read.folds": "He has just folded to a bet, as he mostly does",
    "read.calls": "He has just called a bet, and seldom folds to one",
    "read.bets": "He has just bet, as he mostly does when he could check",
    "read.loose": "He plays most of his hands",
    "read.tight": "He plays few, and has just raised",
    "pot.won": "It has won an ordinary pot, perhaps with no showdown",
    "pot.lost": "It has lost an ordinary showdown",
    "idle.table": "Small talk, as a hand begins at a table that has been quiet",
    "tell.strong": "With a tell that seems strong, just before it checks, calls or raises",
    "tell.weak": "With one that seems weak",
}

_TO_NOBODY = ("mood.", "idle.", "tell.", "bubble.", "all_in.self", "pot.won")


def placeholders_for(topic: str) -> list[str]:
    """The placeholders that a topic's lines may use. `name` is the player who is spoken to."""
    return ["name"] * (not topic.startswith(_TO_NOBODY)) + ["count"] * ("{count}" in TOPICS[topic])
