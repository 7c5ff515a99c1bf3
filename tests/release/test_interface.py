import pytest

from tests.release.interface import RELEASED, facts


@pytest.fixture(scope="module")
def then_and_now():
    pytest.importorskip("pygame")
    return set(RELEASED.read_text(encoding="utf-8").splitlines()), facts()


def test_every_released_name_argument_field_default_and_flag_is_kept(then_and_now):
    then, now = then_and_now
    assert len(then) > 1000
    assert sorted(fact for fact in then - now if " needs " not in fact) == []


def test_nothing_released_needs_more_than_it_did(then_and_now):
    then, now = then_and_now
    released = {fact.split(" needs ")[0] for fact in then} | {fact.split(" takes ")[0] for fact in then}
    released |= {fact.split(" is written ")[0].rpartition(".")[0] for fact in then}
    more = [fact for fact in now - then if " needs " in fact and fact.split(" needs ")[0] in released]
    results = ("ChoiceReview ",)  # only we make these, so they may gain fields
    assert sorted(fact for fact in more if not fact.startswith(results)) == []
