from poker_ai.errors import quote, suggest


def test_name_that_was_begun_is_offered_before_one_that_looks_alike():
    assert suggest("poker.deal", ["poker.tell", "poker.dealRequest"]) == 'Did you mean "poker.dealRequest"?'


def test_nested_value_is_quoted_briefly():
    assert len(quote([[["a long enough word"] * 9] * 9] * 9)) < 130
