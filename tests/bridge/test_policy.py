import pytest

from poker_ai import policy
from tests.bridge.other_end import OtherEnd, named


def ask(end, **args):
    [menu] = named(end.send("poker.dealRequest"), "poker.actionRequired")
    [(_, answer)] = end.send(
        "world.call",
        {"function": "policy", "args": {"actions": menu["actions"], "context": menu["context"], **args}},
    )
    return menu, answer


@pytest.mark.parametrize("personality", [None, "maniac", {"quirks": [{"id": "a", "do": {"action": "call"}}]}])
def test_another_engine_gets_the_policy_that_python_does(personality):
    menu, answer = ask(OtherEnd(), personality=personality)
    plan, told = policy(menu["actions"], menu["context"], personality), answer["value"]
    assert [tuple(each.values()) for each in told["options"]] == [
        (*each, plan.row[each], plan.values[each]) for each in plan.options
    ]
    assert told["probabilities"] == plan.probabilities and told["values"]["fold"] == 0
    assert told["reasoning"]["equity"] == plan.equity


def test_it_opens_no_file_and_a_seat_may_ask_only_about_pro():
    assert "takes no file" in ask(OtherEnd(), personality="boss.toml")[1]["message"]
    assert "reach into an NPC" in ask(OtherEnd(seat="you"), personality="rock")[1]["reason"]
    assert "value" in ask(OtherEnd(seat="you"))[1]
