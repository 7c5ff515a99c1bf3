"""Changes that keep a document well formed, so that it gets past the syntax and into the rules."""

import json
import re

NUMBERS = [0, 1, -1, 2, 3, 5, 10, 11, 52, 200, 0.5, 2.0, -0.0, 1e-320, 1e18, 1e308]
NUMBERS += [10**15, 10**15 + 1, 2**53, 2**53 + 1, 2**64, 10**400]
TEXTS = [
    "",
    " ",
    "you",
    "npc0",
    "npc1",
    "As",
    "As Ks",
    "2c 3c 4c",
    "red_joker",
    "fold",
    "raise",
    "all_in",
    "call",
]
TEXTS += ["pro", "manual", "fixed-limit", "pot-limit", "river", "hand-1", "$tuple", "$pairs", "$integer"]
TEXTS += ["\ud800", "\0", "\x1b[2J", "İ", "²", "x" * 201, "model_config", "__class__", "self"]
VALUES = [None, True, False, [], {}, [[]], [None], {"": None}, *NUMBERS, *TEXTS]

_TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)


def mutate_json(data, rng, donors):
    """Each line of `data` is a JSON document. Change a value in one, or move, drop or borrow a line."""
    try:
        documents = [json.loads(line) for line in data.splitlines()]
    except (ValueError, RecursionError):
        documents = []
    spare = [json.loads(line) for line in rng.choice(donors).splitlines()]
    documents = documents or spare
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        if len(documents) > 1 and rng.random() < 0.3:
            documents.insert(rng.randrange(len(documents)), _copy(rng.choice(rng.choice((documents, spare)))))
            del documents[rng.randrange(len(documents))]
        elif places := list(_places(rng.choice(documents))):
            _change(*rng.choice(places), rng, [place for document in spare for place in _places(document)])
    return "\n".join(map(json.dumps, documents)).encode()


def mutate_tokens(data, rng, donors):
    """Replace, drop, repeat or swap words, numbers and lines of text."""
    text, spare = (each.decode(errors="ignore") for each in (data, rng.choice(donors)))
    split = _TOKEN.findall if rng.random() < 0.7 or "\n" not in text else lambda each: each.splitlines(True)
    tokens, borrowed = split(text) or [""], split(spare) or [""]
    for _ in range(rng.choice((1, 1, 2, 4))):
        here, there = rng.randrange(len(tokens)), rng.randrange(len(tokens))
        if tokens[here][:1].isdigit() and rng.random() < 0.8:
            tokens[here] = str(
                rng.choice([*NUMBERS, "inf", "nan", "1e999999999", "0.001", rng.randrange(300)])
            )
        elif rng.random() < 0.25:
            tokens[here], tokens[there] = tokens[there], tokens[here]
        else:
            tokens[here] = rng.choice(("", tokens[here] * 2, rng.choice(borrowed), rng.choice(TEXTS)))
    return "".join(tokens).encode(errors="surrogatepass")


def mutate_bytes(data, rng, donors):
    """What a fuzzer does by itself, for the run that has none."""
    changed, at = bytearray(data), rng.randint(0, len(data))
    changed[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
    return bytes(changed)


def _copy(value):
    return json.loads(json.dumps(value))


def _places(value):
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def _change(parent, key, rng, spare):
    old, chance = parent[key], rng.random()
    alike = [each[name] for each, name in spare if name == key]
    if chance < 0.08:
        del parent[key]
    elif chance < 0.2 and isinstance(parent, list):
        parent.insert(rng.randint(0, len(parent)), _copy(old))
    elif chance < 0.2 and spare:
        donor, name = rng.choice(spare)
        parent[rng.choice((str(name), str(name), rng.choice(TEXTS)))] = _copy(rng.choice((donor[name], old)))
    elif chance < 0.4 and alike:
        parent[key] = _copy(rng.choice(alike))
    elif chance < 0.85 and isinstance(old, bool):
        parent[key] = not old
    elif chance < 0.85 and isinstance(old, (int, float)):
        parent[key] = rng.choice((old + 1, old - 1, rng.choice(NUMBERS), rng.choice(NUMBERS)))
    elif chance < 0.85 and isinstance(old, str):
        parent[key] = rng.choice(TEXTS)
    else:
        parent[key] = _copy(rng.choice(VALUES))
