import pytest

from poker_ai import EventError, TurnAction, World


@pytest.fixture
def bus():
    return World().bus


def test_everyone_hears_the_question_before_the_answer(bus):
    heard = []
    bus.on("ask", lambda _: bus.emit("answer"))
    bus.on("*", lambda name, _: heard.append(name))
    bus.emit("ask")
    assert heard == ["ask", "answer"]


def test_long_exchange_does_not_overflow_the_stack(bus):
    heard = []

    @bus.on("ping")
    def pong(count):
        heard.append(count)
        if count < 20_000:
            bus.emit("ping", count + 1)

    bus.emit("ping", 1)
    assert len(heard) == 20_000


def test_one_listeners_exception_is_reported_and_silences_nobody(bus, caplog):
    heard = []
    bus.on("door", lambda _: 1 / 0)
    bus.on("door", heard.append)
    bus.on("poker.error", lambda error: heard.append(error.message))
    bus.emit("door", "opened")
    assert heard == ["opened", "ZeroDivisionError: division by zero"]
    assert caplog.records[0].exc_info


def test_listener_that_fails_on_everything_does_not_loop(bus):
    errors = []
    bus.on("*", lambda name, event: 1 / 0)
    bus.on("poker.error", errors.append)
    bus.emit("door")
    assert len(errors) == 1


def test_bus_goes_on_after_an_interrupt(bus):
    heard = []

    @bus.once("door")
    def interrupt(_):
        bus.emit("queued", 1)
        raise KeyboardInterrupt

    bus.on("queued", heard.append)
    with pytest.raises(KeyboardInterrupt):
        bus.emit("door")
    bus.emit("queued", 2)
    assert heard == [1, 2]


@pytest.mark.parametrize("name", ["door.opened", "error", "new_listener", "pokerface"])
def test_games_own_events_pass_untouched(bus, name):
    payload, heard = object(), []
    bus.emit(name, "nobody listens")
    bus.on(name, heard.append)
    bus.on("other", print)
    bus.emit(name, payload)
    assert heard == [payload]


def test_once_off_and_order(bus):
    heard = []
    bus.once("tick", lambda _: heard.append("once"))
    always = bus.on("tick", lambda _: heard.append("always"))
    bus.on("tick", lambda _: heard.append("early"), order=-1)
    bus.emit("tick")
    bus.emit("tick")
    bus.off("tick", always)
    bus.off("tick", always)
    bus.emit("tick")
    assert heard == ["early", "once", "always", "early", "always", "early"]


def test_payload_is_a_dict_in_either_case_or_a_model(bus):
    heard = []
    bus.on("poker.turnAction", heard.append)
    bus.emit("poker.turnAction", {"action": "RAISE", "raiseTo": 8.0})
    bus.emit("poker.turnAction", {"action": "raise", "raise_to": 8})
    bus.emit("poker.turnAction", TurnAction(action="raise", raise_to=8))
    bus.emit(TurnAction(action="raise", raiseTo=8))
    assert [event.to_wire() for event in heard] == [{"action": "raise", "raiseTo": 8}] * 4


@pytest.mark.parametrize(
    ("name", "payload", "message"),
    [
        ("poker.dealRequets", None, 'Did you mean "poker.dealRequest"'),
        ("Poker.chips", {}, 'Did you mean "poker.chips"'),
        ("", None, "needs a name"),
        (None, None, "needs a name"),
        ("poker.turnAction", None, '"action" is missing'),
        ("poker.turnAction", "fold", "should be a dict"),
        ("poker.turnAction", {"action": "flod"}, 'Did you mean "fold"'),
        ("poker.turnAction", {"action": "raise", "raisTo": 8}, 'Did you mean "raiseTo"'),
        ("poker.turnAction", {"action": "raise", "raiseTo": -8}, "raiseTo"),
        ("poker.turnAction", {"action": "raise", "raiseTo": True}, "should be a number"),
        ("poker.turnAction", {"action": "raise", "raiseTo": 10**5000}, "raiseTo"),
        ("poker.dealRequest", {"holeCards": {"a": "As Kx"}}, "no suit"),
        ("poker.dealRequest", {"holeCards": {"a": "As"}}, "two cards"),
        ("poker.dealRequest", {"holeCards": {"a": "As Kh"}, "board": "As"}, "A♠ is given twice"),
        ("poker.join", {"id": "a", "stack": 0}, "stack"),
        ("poker.showdown.request", {"hands": {"a": "As Kh"}, "board": []}, "5 to 7"),
        ("poker.actionRequired", {"playerId": "a", "actions": []}, "at least 1"),
        ("poker.actionRequired", {"playerId": "a", "actions": ["fold"], "context": {}}, "holeCards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_misspelt_name_or_malformed_payload_raises_at_once(bus, name, payload, message):
    with pytest.raises(EventError, match=message):
        bus.emit(name, payload)


def test_listener_that_could_never_be_called_is_refused(bus):
    async def later(event): ...

    for name, listener in [("poker.actiontaken", print), ("door", "print"), ("door", later)]:
        with pytest.raises(EventError):
            bus.on(name, listener)


def test_on_after_once_is_heard_every_time(bus):
    heard = []
    bus.once("knock", heard.append)
    bus.on("knock", heard.append)
    for number in range(3):
        bus.emit("knock", number)
    assert heard == [0, 1, 2]


@pytest.mark.parametrize("listen", ["on", "once"])
def test_a_listener_that_is_removed_during_delivery_is_silent(bus, listen):
    heard = []
    bus.on("knock", lambda _: bus.off("knock", heard.append))
    getattr(bus, listen)("knock", heard.append)
    bus.emit("knock")
    assert heard == []


def test_a_listener_that_returns_a_coroutine_is_an_error(bus):
    async def later(_):
        pass

    errors = []
    bus.on("poker.error", errors.append)
    bus.on("knock", lambda event: later(event))
    bus.emit("knock")
    assert len(errors) == 1 and "bus.attach" in errors[0].message
