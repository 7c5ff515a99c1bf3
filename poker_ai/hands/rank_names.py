"""The ranks in words, by ace-high value."""

from poker_ai.language import line

RANK_NAMES = {
    2: line("rank|two"),
    3: line("rank|three"),
    4: line("rank|four"),
    5: line("rank|five"),
    6: line("rank|six"),
    7: line("rank|seven"),
    8: line("rank|eight"),
    9: line("rank|nine"),
    10: line("rank|ten"),
    11: line("rank|jack"),
    12: line("rank|queen"),
    13: line("rank|king"),
    14: line("rank|ace"),
}
RANK_PLURALS = {
    2: line("rank|twos"),
    3: line("rank|threes"),
    4: line("rank|fours"),
    5: line("rank|fives"),
    6: line("rank|sixes"),
    7: line("rank|sevens"),
    8: line("rank|eights"),
    9: line("rank|nines"),
    10: line("rank|tens"),
    11: line("rank|jacks"),
    12: line("rank|queens"),
    13: line("rank|kings"),
    14: line("rank|aces"),
}
