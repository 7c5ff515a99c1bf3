"""Coverage-guided fuzzing, which needs `pip install atheris`: python -m tests.fuzz [PARSER ...] [--seconds N]

The corpus is kept in `--folder` for the next run. An input that finds a fault is written there too, and
`--replay FILE` runs it again, with no need of atheris.
"""

import argparse
import importlib
import pkgutil
import random
import subprocess
import sys
from pathlib import Path

PARSERS = ("cards", "ranges", "scenes", "saves", "phh", "eqph", "bridge")
NOT_FUZZED = ("poker_ai.__main__", "poker_ai.lab", "poker_ai.cli", "poker_ai.views")
RAW_SHARE = 0.15  # of the mutations, left to libFuzzer's own changes of bytes
SECONDS_PER_INPUT = 20


def fuzz(name, seconds, folder):
    import atheris

    with atheris.instrument_imports(include=["poker_ai"]):
        package = importlib.import_module("poker_ai")
        for module in pkgutil.iter_modules(package.__path__, "poker_ai."):
            if module.name not in NOT_FUZZED:
                importlib.import_module(module.name)
        from tests.fuzz.harnesses import HARNESSES

        harness, corpus = HARNESSES[name], folder / name
        donors = harness.samples()
        corpus.mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(donors):
            (corpus / f"sample-{number}").write_bytes(sample)
            harness.run(sample)  # so that modules which are imported on first use are instrumented too

    def mutate(data, max_size, seed):
        rng = random.Random(seed)
        if rng.random() < RAW_SHARE:
            return atheris.Mutate(data, max_size)
        return harness.mutate(data, rng, donors)[:max_size]

    options = {
        "max_total_time": seconds,
        "timeout": SECONDS_PER_INPUT,
        "max_len": max(256, 2 * max(map(len, donors))),
        "rss_limit_mb": 8192,  # a run under atheris grows by the input, where the harness alone stays flat
        "len_control": 0,
        "mutate_depth": 2,  # most changes spoil a document, and further ones would be wasted on it
        "artifact_prefix": f"{folder}/{name}-",
        "print_final_stats": 1,
    }
    words = [f"-{option}={value}" for option, value in options.items()]
    atheris.Setup([name, str(corpus), *words], harness.run, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("parsers", nargs="*", help=f"any of {', '.join(PARSERS)}; left out, each in turn")
    parser.add_argument("--seconds", type=int, default=60, help="for each parser")
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"))
    parser.add_argument("--replay", type=Path, metavar="FILE")
    asked = parser.parse_args()
    names = asked.parsers or PARSERS
    if not set(names) <= set(PARSERS) or (asked.replay and len(names) > 1):
        parser.error(f"name {'one' if asked.replay else 'any'} of {', '.join(PARSERS)}")
    if asked.replay:
        from tests.fuzz.harnesses import HARNESSES

        print("taken" if HARNESSES[names[0]].run(asked.replay.read_bytes()) else "refused")
    elif len(names) == 1:
        fuzz(names[0], asked.seconds, asked.folder)
    else:  # libFuzzer ends the process that it runs in
        options = ["--seconds", str(asked.seconds), "--folder", str(asked.folder)]
        failed = [
            name for name in names if subprocess.call([sys.executable, "-m", "tests.fuzz", name, *options])
        ]
        sys.exit(f"Faults in: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
