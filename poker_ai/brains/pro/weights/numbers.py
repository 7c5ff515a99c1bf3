"""The sound policy's numbers. `numbers.json` has their values, and `tuning/numbers.py` fits them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Numbers:
    # Before the flop, with no raise yet. Shares are of all hands.
    button_opens: float  # with the two blinds behind
    cutoff_opens: float
    hijack_opens: float
    lojack_opens: float  # with five behind
    each_earlier_seat: float  # opens this much of what the next does
    opens_raised: float  # the share of those that raise rather than limp
    small_blind_enters: float
    small_blind_raises: float
    big_blind_raises: float  # over a limper
    heads_up_enters: float  # from the button, with a raise
    dead_money_loosens: float  # log odds of entering, for each factor of e by which antes swell the pot
    limper_tightens: float  # log odds of raising, for each limper
    offsuit_limps_less: float  # log odds: behind a limper the big offsuit cards raise or fold
    range_edge: float  # log odds: hands this near the edge of a range are played only sometimes

    # Short stacks. Depths are in big blinds, and sizes in multiples of the bet.
    solved_up_to: float
    deep_from: float  # between the two, the solver and the deep policy are blended
    short_size: float
    short_size_out_of_position: float
    short_size_per_limper: float
    least_depth_to_raise: float  # times that raise: with less, the only raise is all-in
    least_depth_to_call: float  # times a raise: with less and players behind, it goes all-in or folds
    doubt_if_solved: float  # of the usual doubt

    # Prizes, where the solver does not decide. A premium is the equity that they ask above the pot odds.
    stack_still_at_risk: float  # the share of the chips behind that a pot with cards to come may cost
    opens_by_premium: float  # doublings of an opening range, for each unit of premium
    raises_by_premium: float  # log odds of raising, for the same

    # Sizes before the flop, in multiples of the bet.
    open_size: float
    small_blind_size: float
    over_limpers_size: float  # and one more for each
    three_bet_size: float
    four_bet_size: float
    out_of_position_size: float  # times either
    large_open: float  # big blinds: a larger one is raised as a three-bet is
    commits: float  # a raise of this share of the stack may as well be all of it

    # Facing a raise before the flop. Margins are of equity.
    sharpen: float  # the fit is to many players, and so is vaguer than any one of them
    raise_lean: float  # log odds: gives back the rare re-raises that sharpening takes away
    price_edge: float  # how finely a price is judged
    margin_behind: float  # for each player still to act
    margin_deep: float  # if there will be betting after the flop
    margin_behind_cheap: float  # for each player still to act, against a tiny raise
    usual_price: float  # pot odds: any better count for half, or a tiny raise would be a cliff
    least_realised: float  # of its equity, by the most awkward hand
    least_realised_last: float  # when it will act last
    bluff_equity: float  # what a weak hand still has when it is called
    preflop_cap: float  # times the defence that keeps such a bluff from profiting
    worth_it_before_flop: float  # of the price: the floor makes no hand with less equity call
    floor_all_in: float  # log odds from that defence
    floor_deep: float
    floor_deep_heads_up: float  # a raiser then has far more hands to bluff with

    # After the flop. Those in log odds bring the network back to the professionals, where self-play moved it.
    more_flop_bets: float  # at a table of three or more
    more_turn_bets: float
    more_river_bets: float
    more_raises: float  # too few would invite light bets
    river_cap: float  # times the minimum defence
    earlier_cap: float  # with a pot or more still to bet
    flop_floor: float  # log odds from that defence, so that a tiny bet is nearly always called
    turn_floor: float
    river_floor: float
    flop_floor_heads_up: float
    turn_floor_heads_up: float
    river_floor_heads_up: float
    floor_in_a_crowd: float  # added to those for a huge bet, if others had the chance to call it as well
    never_worth_it: float  # of the price: the floor makes no hand with less equity call
    beats_value: float  # a hand that loses to less than this times the defence is beyond any cap

    # Reading a move. A doubt is the share of a range that is left as it was, since nobody else is `pro`.
    doubt_before_flop: float
    doubt_after_flop: float
    doubt_halves_at: float  # pots: the larger a raise, the more it is believed
    usual_spread: float  # past this many times the usual size of a raise before the flop,
    size_tells: float  # a range shrinks by this power of the size
    any_size: float  # of a short stack's raises: a size that it uses less says little of the hand
    odd_shove: float  # the weight left to the rest of a raiser's range
    rare_call: float  # of a range: a call that `pro` makes more seldom, like a limp, says little
    rare_lead: float  # of a range: nor does a bet that it makes more seldom than this
