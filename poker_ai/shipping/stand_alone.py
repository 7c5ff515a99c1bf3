"""The program in a desktop bundle: `poker-ai serve`, with a scene of its own."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from poker_ai.bridge import SEED_WARNING, claim_standard_streams, serve
from poker_ai.errors import PokerError
from poker_ai.files.output import OutputError
from poker_ai.shipping.unloading import open_bridge
from poker_ai.text import plain


def main(cargo: Path, words: list[str]) -> int:
    parser = ArgumentParser(
        "serve", description="Serve a poker scene as JSON Lines on standard input and output."
    )
    parser.add_argument("scene", nargs="?", help="another scene than the bundled one: a name or a file")
    parser.add_argument("--seed", help="the same seed gives the same game")
    parser.add_argument("--seat", metavar="ID", help="the other end is this player, and no more")
    parser.add_argument("--language", metavar="CODE", help="what a player reads")
    parser.add_argument("--version", action="version", version=_version())
    # Skip a leading "serve", which a client written for `poker-ai serve` passes.
    asked = parser.parse_args(words[words[:1] == ["serve"] :])
    source, sink = claim_standard_streams()
    if asked.seat is not None and asked.seed is not None:
        print(SEED_WARNING, file=sys.stderr)
    try:
        serve(open_bridge(cargo, **vars(asked)), source, sink)
    except (PokerError, OutputError) as error:
        print(*map(plain, str(error).split("\n")), sep="\n", file=sys.stderr)
        return 2
    except (BrokenPipeError, KeyboardInterrupt) as ending:
        return 141 if isinstance(ending, BrokenPipeError) else 130
    return 0


def _version() -> str:
    from poker_ai import __version__, kernel

    return f"poker-ai {__version__} (kernel: {kernel.path()})"


if __name__ == "__main__":
    sys.exit(main(Path(__file__).with_name("cargo"), sys.argv[1:]))
